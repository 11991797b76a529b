//! What a build can be asked to do.

use crate::{Dialect, Syntax};
use std::path::PathBuf;
use vectrex_asm::Memory;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimisation {
    /// `-O0`: every variable stays in memory.
    None,
    /// `-O1`: every function stays whole.
    Basic,
    /// `-O2`
    #[default]
    Full,
}

/// The warnings that are given only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// What real CMOC refuses, or builds wrongly.
    CmocPortability,
    /// Where CMOC's byte arithmetic may give another result than ISO C's.
    GivesByte,
    /// Matters of taste, such as a variable that is never used.
    All,
}

impl Warning {
    /// As it follows `-W`.
    pub fn name(self) -> &'static str {
        match self {
            Warning::CmocPortability => "cmoc-portability",
            Warning::GivesByte => "gives-byte",
            Warning::All => "all",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    /// `-I`, in the order in which they are searched.
    pub include_folders: Vec<PathBuf>,
    /// `-D`: each is `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    /// `-U`: the macros that are not defined after all.
    pub undefines: Vec<String>,
    pub dialect: Dialect,
    /// `--syntax`: that of the assembly files. Without it, each one's is guessed.
    pub syntax: Option<Syntax>,
    /// Whether plain `char` has no sign, if `-funsigned-char` or `-fsigned-char` says.
    pub unsigned_char: Option<bool>,
    pub optimisation: Optimisation,
    pub warnings: Vec<Warning>,
    /// `-Werror`
    pub warnings_are_errors: bool,
    /// `-Werror=all`: so are the warnings that a sound program may have.
    pub advice_is_error: bool,
    /// The ROM and RAM that the program must fit in.
    pub memory: Memory,
    /// Bytes after the header that do nothing, so that a tool can give the built ROM a longer one.
    pub header_room: usize,
    /// `-g`: the debug file is to describe the source. The ROM stays the same.
    pub debug_info: bool,
    /// `-fsanitize=bounds`: an index outside its array stops the CPU.
    pub checks_bounds: bool,
    /// The name and text of each header that the caller would add if it were included, so that
    /// messages can suggest it.
    pub other_headers: &'static [(&'static str, &'static str)],
}

impl Options {
    pub(crate) fn char_is_unsigned(&self) -> bool {
        let usual = self.dialect.rules().char_is_unsigned;
        self.unsigned_char.unwrap_or(usual)
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            include_folders: Vec::new(),
            defines: Vec::new(),
            undefines: Vec::new(),
            dialect: Dialect::default(),
            syntax: None,
            unsigned_char: None,
            optimisation: Optimisation::default(),
            warnings: Vec::new(),
            warnings_are_errors: false,
            advice_is_error: false,
            memory: Memory::CARTRIDGE,
            header_room: 0,
            debug_info: false,
            checks_bounds: false,
            other_headers: &[],
        }
    }
}
