//! Runs a Vectrex cartridge without a window, for tests and tools.
//!
//! A [`Session`] steps a console frame by frame, presses its buttons, and reports what was drawn,
//! printed and called. It knows the BIOS's entry points, but nothing of any one game, of pixels or
//! of files.
//!
//! The rest works on a session: a [`Player`] runs a [`Script`] against it, a [`Profile`] or an
//! [`InstructionTrace`] observes it, and [`check`](mod@check) looks for what would fail on a
//! console. What these pages do not show is no part of the stable interface.
//!
//! ```no_run
//! use vectrex_harness::{Controller, Session};
//!
//! let (rom, bios) = (std::fs::read("game.bin")?, std::fs::read("bios.bin")?);
//! let mut session = Session::new(&rom, &bios)?;
//! session.add_symbols(&std::fs::read_to_string("game.sym")?)?;
//! session.boot()?;
//! session.tap(Controller::button(4));
//! assert!(session.next_frame().busy_cycles <= 30_000);
//! assert!(session.texts().any(|printed| printed.text == "READY"));
//! assert_eq!(session.value("lives")?, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod astray;
mod bios;
mod calls;
pub mod check;
mod effective_address;
mod frame;
mod header;
#[doc(hidden)]
pub mod inspect;
mod names;
mod opcode;
mod profile;
mod script;
mod session;
mod symbols;
mod trace;
mod watch;

#[doc(hidden)]
pub use astray::{LockUp, StrayJump, index_outside_array};
pub use calls::{Call, Text};
pub use frame::Frame;
pub use header::{Header, HeaderError};
#[doc(inline)]
pub use inspect::Caller;
pub use profile::{Profile, Routine};
pub use script::{Player, Script, ScriptError, Step};
pub use session::Session;
pub use trace::InstructionTrace;
/// The core, so that a test needs only this crate.
pub use vectrex_emulator as emulator;
pub use vectrex_emulator::{Controller, Options, Point, Stroke};

/// Why a session could not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The ROM or the BIOS has an impossible size.
    #[error(transparent)]
    Load(#[from] vectrex_emulator::Error),
    /// The symbol file cannot be read, for this reason.
    #[error("{0}")]
    Symbols(String),
    /// No symbol has this name.
    #[error("no variable or label is named `{0}`")]
    UnknownName(String),
    /// The variable has this size, which does not suit the request.
    #[error("`{0}` has {1} bytes")]
    Size(String, usize),
    /// What was waited for did not happen in this many cycles.
    #[error("{0} within {1} cycles")]
    Timeout(&'static str, u64),
}
