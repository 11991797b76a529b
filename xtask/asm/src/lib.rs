//! The 6809 assembler and linker. Internal to Rotor: its items may change in any release.
//!
//! [`assemble`] turns lwasm, as09 or ASxxxx text into an [`Object`], whose instructions are not
//! encoded yet. [`link`] can therefore choose the shortest forms across the whole program, and
//! needs no relocations.
//!
//! This crate knows nothing of C, reads no file, prints nothing, and never panics on input.
//!
//! ```
//! use vectrex_asm::{Memory, Options, assemble, link, no_includes};
//!
//! let source = "loop lda #$7F\n bra loop";
//! let object = assemble("demo.asm", source, &Options::default(), &mut no_includes).unwrap();
//! let program = link(&[object], &Memory::CARTRIDGE).unwrap();
//! assert_eq!(program.image, [0x86, 0x7F, 0x20, 0xFC]);
//! ```

mod diagnostic;
mod encode;
mod expr;
mod link;
mod object;
mod parse;
mod rel;

pub use diagnostic::{Diagnostic, Note, Place, Severity};
pub use link::{
    Banks, DEBUG_COMMENT, DEBUG_HEADING, HEADER_SECTION, Memory, Program, link, section_of_bank,
};
pub use object::Object;
pub use parse::{Dialect, Loader, Options, assemble, no_includes};
pub use rel::rel_to_assembly;
pub use vectrex_spec::opcodes::Mode;
pub use vectrex_spec::symbols::{NumberType, Symbol, SymbolFile, SymbolFileError, SymbolKind};
pub use vectrex_spec::{Disassembly, disassemble};
