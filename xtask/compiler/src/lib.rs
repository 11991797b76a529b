//! vxcc, a C compiler for Vectrex cartridges. Internal to Rotor: its items may change in any
//! release.
//!
//! All C files of a build become one program, which passes through these stages: `preprocess`,
//! `parse` with `check`, `lower` to the `ir`, `optimise`, and `codegen` to assembly text.
//! `vectrex-asm` assembles and links that with the program's own assembly and the runtime.
//!
//! This crate knows nothing of any game or of the emulator. It gets its files from the caller's
//! [`Reader`], and prints nothing: problems with the input come back as diagnostics.

mod build;
mod check;
mod codegen;
mod context;
mod dialect;
mod header;
mod inputs;
mod ir;
mod library;
mod limits;
mod lower;
mod optimise;
mod options;
mod parse;
mod preprocess;
mod program;
mod register;
mod source;
mod stack;
#[doc(hidden)]
pub mod testing;

pub use build::{Cartridge, Failure, Stage, Translation, build, translate};
pub use dialect::Dialect;
pub use limits::STACK_BYTES;
pub use optimise::pass_names;
pub use options::{Optimisation, Options, Warning};
pub use rotor_text::{InMemory, Reader};
pub use stack::StackBound;
pub use vectrex_asm::{Diagnostic, Memory};
