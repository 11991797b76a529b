//! vxcc, a C compiler for Vectrex cartridges. Internal to Rotor: its items may change in any
//! release.
//!
//! All C files of a build become one program, which passes through these stages: `preprocess`,
//! `parse` with `check`, `lower` to the `ir`, `optimise`, and `codegen` to assembly text.
//! `vectrex-asm` assembles and links that with the program's own assembly and the runtime.
//! [`build()`] runs all of that, and is the place to start reading.
//!
//! This crate knows nothing of any game or of the emulator. It gets its files from the caller's
//! [`Reader`], and prints nothing: problems with the input come back as diagnostics.

mod assembled;
mod assembly_hints;
mod banks;
mod build;
mod check;
mod codegen;
mod context;
mod declarations;
mod dialect;
mod header;
mod hints;
mod ir;
mod library;
mod limits;
mod lower;
mod object_file;
mod optimise;
mod options;
mod parse;
mod paths;
mod preprocess;
mod program;
mod project;
mod register;
mod sorted;
mod source;
mod stack;
#[doc(hidden)]
pub mod testing;
mod translate;

pub use build::{Cartridge, Unlinked, build, compile};
pub use context::Failure;
pub use dialect::Dialect;
pub use library::headers;
pub use limits::STACK_BYTES;
pub use optimise::pass_names;
pub use options::{Optimisation, Options, Warning};
pub use project::Project;
pub use rotor_text::{InMemory, Reader};
pub use stack::StackBound;
pub use translate::{Stage, Translation, translate};
pub use vectrex_asm::{Banks, Diagnostic, Dialect as Syntax, Memory};
