//! vxcc's headers and its runtime. They are part of the program, so that there is nothing to
//! install beside it.

mod routines;

use crate::Dialect;
pub use routines::{Routine, bit_table};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct BuiltInFile {
    /// Its path within the crate's `include` or `runtime` folder.
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltInFile {
    /// The angle brackets tell it from a file on the user's disk.
    pub fn name_in_messages(self) -> String {
        format!("<{}>", self.name)
    }
}

/// Embeds a file from a folder of this crate.
macro_rules! embed {
    ($folder:literal, $name:literal) => {
        BuiltInFile {
            name: $name,
            text: include_str!(concat!("../../", $folder, "/", $name)),
        }
    };
}

const HEADERS: &[BuiltInFile] = &[
    embed!("include", "assert.h"),
    embed!("include", "cmoc.h"),
    embed!("include", "gcc6809/gcc.h"),
    embed!("include", "gcc6809/macro.h"),
    embed!("include", "gcc6809/variables.h"),
    embed!("include", "gcc6809/vectrex.h"),
    embed!("include", "limits.h"),
    embed!("include", "setjmp.h"),
    embed!("include", "stdarg.h"),
    embed!("include", "stdbool.h"),
    embed!("include", "stddef.h"),
    embed!("include", "stdint.h"),
    embed!("include", "vectrex.h"),
    embed!("include", "vectrex/bios.h"),
    embed!("include", "vectrex/entries.h"),
    embed!("include", "vectrex/stdlib.h"),
    embed!("include", "vectrex/types.h"),
    embed!("include", "vectrex/variables.h"),
];

const COMMON_SOURCES: [BuiltInFile; 4] = [
    embed!("runtime", "assert.c"),
    embed!("runtime", "convert.c"),
    embed!("runtime", "numbers.c"),
    embed!("runtime", "string.c"),
];

/// Always assembled. The linker takes only what the program uses.
pub const ASSEMBLY_SOURCES: &[BuiltInFile] = &[
    embed!("runtime", "arithmetic.asm"),
    embed!("runtime", "long.asm"),
    embed!("runtime", "memory.asm"),
    embed!("runtime", "system.asm"),
];

/// The variable of the runtime that says where the next array of variable length goes.
pub const VARIABLE_ARRAYS_END: &str = "vx.variable_arrays_end";

/// Whose programs the headers and functions are for. The standard ones are in both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    Cmoc,
    Gcc6809,
}

impl Library {
    /// Read only if the program uses something that it does not define.
    pub fn c_sources(self) -> impl Iterator<Item = BuiltInFile> {
        let own = match self {
            Library::Cmoc => embed!("runtime", "vectrex.c"),
            Library::Gcc6809 => embed!("runtime", "gcc6809.c"),
        };
        COMMON_SOURCES.into_iter().chain([own])
    }

    /// The other names that its headers go by, each with the header's own.
    fn aliases(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Library::Cmoc => &[
                ("ctype.h", "cmoc.h"),
                ("string.h", "cmoc.h"),
                ("vectrex/compatibility.h", "vectrex.h"),
                // Programs written for 8bitworkshop leave out the folder.
                ("bios.h", "vectrex/bios.h"),
                ("stdlib.h", "vectrex/stdlib.h"),
            ],
            Library::Gcc6809 => &[
                ("ctype.h", "cmoc.h"),
                ("string.h", "cmoc.h"),
                ("stdlib.h", "cmoc.h"),
                ("gcc.h", "gcc6809/gcc.h"),
                ("macro.h", "gcc6809/macro.h"),
                ("vectrex.h", "gcc6809/vectrex.h"),
            ],
        }
    }

    /// The header that an `#include` of this name gets. Its letter case does not matter.
    pub fn header(self, name: &str) -> Option<BuiltInFile> {
        let name = name.to_ascii_lowercase();
        let alias = self.aliases().iter().find(|(alias, _)| *alias == name);
        let own_name = alias.map_or(name.as_str(), |(_, own_name)| own_name);

        let mut headers = HEADERS.iter().copied();
        headers.find(|header| header.name == own_name)
    }
}

/// Each name that a program can include, with the text that it gets, for an editor to read.
pub fn headers(dialect: Dialect) -> impl Iterator<Item = (&'static str, &'static str)> {
    let library = dialect.rules().library;
    let mut names = BTreeSet::from_iter(HEADERS.iter().map(|header| header.name));
    names.extend(library.aliases().iter().map(|&(alias, _)| alias));
    names.retain(|name| library == Library::Gcc6809 || !name.starts_with("gcc6809/"));

    let with_text = move |name| Some((name, library.header(name)?.text));
    names.into_iter().filter_map(with_text)
}
