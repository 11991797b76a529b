//! What a check reports. `rotor check --json` prints these types as they are, so their names are
//! stable.

use serde::Serialize;
use vectrex_emulator::{Point, Stroke};

use crate::Caller;

/// What went wrong. JSON and `Display` spell these as `stack-overflow` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    // A new kind goes last: a program may have kept their order, or their numbers.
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

    /// The picture comes out visibly wrong on some of the consoles that were tried.
    Fragile,

    /// FIRQ was unmasked with no handler, and button 4 drives it.
    Firq,

    /// The save chip was worked outside its data sheet's timings.
    OneWire,

    /// PB6 was pulled low, which changes bank on some boards.
    BankLine,

    /// A program built with `-fsanitize=bounds` used an index outside its array.
    OutOfBounds,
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
    /// The cartridge's instruction: within the BIOS or the C library, the one that called it. For
    /// the header, the byte at fault.
    pub address: u16,
    /// The bank that showed, if the cartridge has banks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank: Option<u8>,
    /// The first occurrence, in words.
    pub message: String,
    /// The run of the first occurrence, counted from 1; 0 for the header and for a blank screen,
    /// which belong to none.
    pub run: u32,
    /// Its frame, counted from power-on.
    pub frame: u64,
    /// How often it happened, in all runs. For a fragile picture, on how many consoles.
    pub count: u64,
    /// The function or label that holds the address.
    pub function: Option<String>,
    /// Its source file.
    pub file: Option<String>,
    /// Its line.
    pub line: Option<u32>,
    /// That place at the first occurrence, and then each call that led there, as far as is known.
    pub backtrace: Vec<Caller>,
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

/// How the pictures came out on simulated consoles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Consoles {
    /// They are those of [`Options::console`](crate::Options::console), from 1 up to this.
    pub tried: u32,
    /// How many of them spoil a picture.
    pub fragile: u32,
    /// The furthest that anything lit landed from its place, but for a console's size and centre.
    pub worst_mm: f32,
    /// The worst picture for each cause, the most serious first.
    #[doc(hidden)]
    #[serde(skip)]
    pub worst_pictures: Vec<Comparison>,
}

// No distance is NaN.
impl Eq for Consoles {}

/// A picture on the ideal console and on another. It is not part of the stable interface.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub cause: &'static str,
    pub millimetres: f32,
    pub limit: f32,
    pub console: u64,
    /// Where the worst place belongs.
    pub at: Point,
    pub ideal: Vec<Stroke>,
    pub strokes: Vec<Stroke>,
}

/// The result of a check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Faults first, in the order in which they first happened. At most 20 of each kind.
    pub findings: Vec<Finding>,
    /// Pictures that the cartridge drew, in all runs.
    pub frames: u64,
    /// The most cycles that a frame was busy for.
    pub worst_frame_cycles: u64,
    /// The deepest stack, the BIOS's share included.
    pub stack_bytes: u16,
    /// The ROM's size without padding of $FF. With banks, the sum of theirs.
    pub rom_bytes: usize,
    /// The same for each bank. Empty if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bank_bytes: Vec<usize>,
    /// Bytes of the cartridge's 874 that hold variables: those in the symbols, and any others seen
    /// in use.
    pub ram_bytes: usize,
    /// The most frames in a row that drew without setting the intensity, which leaks away on a
    /// console.
    pub frames_without_intensity: u32,
    /// In the order of the registers.
    pub hardware_access: Vec<HardwareAccess>,
    /// None unless consoles were tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consoles: Option<Consoles>,
}

impl Report {
    /// Whether any finding is a fault.
    pub fn has_faults(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.severity == Severity::Fault)
    }
}
