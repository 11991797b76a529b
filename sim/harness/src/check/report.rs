//! Findings, as they are collected and as they are reported.

use serde::Serialize;

use super::monitor::Monitor;
use crate::Session;
use crate::symbols::plain_name;

/// A crashed program can offend at thousands of addresses.
const MOST_OF_A_KIND: usize = 20;

/// What went wrong. JSON and `Display` spell these as `stack-overflow` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// The BIOS would not start the cartridge, or would show its title wrongly.
    Header,
    /// RAM was read or run before it was written.
    UninitialisedRead,
    /// The stack grew into variables.
    StackOverflow,
    /// A write to the cartridge or the system ROM.
    RomWrite,
    /// An address at which nothing answers, or two things do.
    UnmappedAccess,
    /// An instruction that is not in the data sheet.
    IllegalOpcode,
    /// A frame took over 30,000 cycles.
    FrameOverrun,
    /// A BIOS entry was called with the wrong DP.
    DirectPage,
    /// A string of fewer than two characters was printed.
    ShortString,
    /// Any other call that the BIOS mishandles.
    BiosMisuse,
    /// Drawing went on too long without zeroing the beam.
    Drift,
    /// The beam rested while lit.
    BurnIn,
    /// The buttons' port was made an output.
    PsgPort,
    /// A line left the screen.
    OffScreen,
    /// An expectation in the plan's script failed.
    Script,
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// It can fail on a console.
    Fault,
    /// It may look worse on some consoles.
    Advice,
}

/// One kind of trouble at one instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong.
    pub kind: Kind,
    /// How much it matters.
    pub severity: Severity,
    /// The cartridge's instruction: within the BIOS, the one that called it. For the header, the byte at fault.
    pub address: u16,
    /// The first occurrence, in words.
    pub message: String,
    /// The run of the first occurrence, counted from 1; 0 for what was found without running.
    pub run: u32,
    /// Its frame, counted from power-on.
    pub frame: u64,
    /// How often it happened, in all runs.
    pub count: u64,
    /// The function or label that holds the address.
    pub function: Option<String>,
    /// Its source file.
    pub file: Option<String>,
    /// Its line.
    pub line: Option<u32>,
}

/// A VIA register that the cartridge uses without going through the BIOS.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HardwareAccess {
    /// From $D000 to $D00F.
    pub register: u16,
    /// What it does in a Vectrex.
    pub name: &'static str,
    /// The first instruction that used it.
    pub address: u16,
    /// Reads and writes, in all runs.
    pub count: u64,
}

/// The result of a check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Faults first. At most 20 of each kind.
    pub findings: Vec<Finding>,
    /// Pictures that the cartridge drew, in all runs.
    pub frames: u64,
    /// The most cycles that a frame was busy for.
    pub worst_frame_cycles: u64,
    /// The deepest stack, the BIOS's share included.
    pub stack_bytes: u16,
    /// The ROM's size without padding of $FF.
    pub rom_bytes: usize,
    /// Bytes of the cartridge's 874 that hold variables: those in the symbols, and any others seen in use.
    pub ram_bytes: usize,
    /// The most frames in a row that drew without setting the intensity, which leaks away on a console.
    pub frames_without_intensity: u32,
    /// In the order of the registers.
    pub hardware_access: Vec<HardwareAccess>,
}

impl Report {
    pub(super) fn new(monitor: &Monitor, session: &Session) -> Self {
        let mut findings = monitor.log.findings.clone();
        findings.sort_by_key(|finding| (finding.severity, finding.kind));
        for finding in findings.iter_mut().filter(|finding| finding.run > 0) {
            finding.function = session.symbols.containing(finding.address).map(|symbol| plain_name(symbol).into());
            (finding.file, finding.line) =
                session.source_line(finding.address).map(|(file, line)| (file.into(), line)).unzip();
        }
        let rom = session.console().rom();
        Report {
            findings,
            frames: monitor.frames,
            worst_frame_cycles: monitor.timing.worst,
            stack_bytes: monitor.stack.deepest,
            rom_bytes: rom.iter().rposition(|&byte| byte != 0xFF).map_or(0, |last| last + 1),
            ram_bytes: monitor.stack.variable_bytes(),
            frames_without_intensity: monitor.beam.most_frames_without_intensity,
            hardware_access: monitor.hardware_access.iter().flatten().cloned().collect(),
        }
    }

    /// Whether any finding is a fault.
    pub fn has_faults(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Fault)
    }
}

/// Collects findings, and knows where the program is.
#[derive(Clone, Default)]
pub(super) struct Log {
    findings: Vec<Finding>,
    /// The cartridge's latest instruction.
    pub site: u16,
    pub run: u32,
    pub frame: u64,
}

impl Log {
    pub fn fault(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.add(kind, Severity::Fault, self.site, message);
    }

    pub fn advise(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.add(kind, Severity::Advice, self.site, message);
    }

    #[cold]
    pub fn add(&mut self, kind: Kind, severity: Severity, address: u16, message: impl FnOnce() -> String) {
        let mut alike = 0;
        for finding in self.findings.iter_mut().filter(|finding| (finding.kind, finding.severity) == (kind, severity)) {
            if finding.address == address {
                finding.count += 1;
                return;
            }
            alike += 1;
        }
        if alike < MOST_OF_A_KIND {
            let (run, frame, message) = (self.run, self.frame, message());
            self.findings.push(Finding {
                kind,
                severity,
                address,
                message,
                run,
                frame,
                count: 1,
                function: None,
                file: None,
                line: None,
            });
        }
    }
}
