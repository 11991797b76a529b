//! What a check reports. `rotor check --json` prints these types as they are, so their names are
//! stable.

use serde::Serialize;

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
    /// Hardly any picture showed anything.
    BlankScreen,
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
    /// The cartridge's instruction: within the BIOS, the one that called it. For the header, the
    /// byte at fault.
    pub address: u16,
    /// The first occurrence, in words.
    pub message: String,
    /// The run of the first occurrence, counted from 1; 0 for the header and for a blank screen,
    /// which belong to none.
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
    /// Bytes of the cartridge's 874 that hold variables: those in the symbols, and any others seen
    /// in use.
    pub ram_bytes: usize,
    /// The most frames in a row that drew without setting the intensity, which leaks away on a
    /// console.
    pub frames_without_intensity: u32,
    /// In the order of the registers.
    pub hardware_access: Vec<HardwareAccess>,
}

impl Report {
    /// Whether any finding is a fault.
    pub fn has_faults(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.severity == Severity::Fault)
    }
}
