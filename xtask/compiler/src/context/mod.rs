//! What all stages of one build share: its options, its `files` and its `diagnostics`.

mod diagnostics;
mod files;

pub use diagnostics::{COMPILED_C, Failure};

use crate::Options;
use crate::declarations::Declarations;
use crate::preprocess::Token;
use crate::source::{FileId, Sources};
use diagnostics::Shown;
use rotor_text::Reader;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use vectrex_asm::Diagnostic;

pub struct Context<'o> {
    pub options: &'o Options,
    /// The labels that the program itself defines, which the library must leave to it.
    pub defined_by_program: HashSet<String>,

    pub reader: &'o dyn Reader,
    pub sources: Sources,
    /// Of every kind, in the order of their first reading. A rule for make is written from these.
    pub files_read: Vec<PathBuf>,
    /// The program's C files, so that a header is decoded once however often it is included.
    loaded: HashMap<PathBuf, FileId>,
    /// The same for vxcc's own, by their names.
    loaded_built_in: HashMap<&'static str, FileId>,
    /// Of each file that has been included, since most are included by every C file.
    pub header_tokens: HashMap<FileId, Vec<Token>>,
    /// Those that the last C file left defined. A misspelt name may be one of them.
    pub macro_names: Vec<Rc<str>>,

    /// Empty without `-g`.
    pub declarations: Declarations,

    pub diagnostics: Vec<Diagnostic>,
    warnings_shown: HashSet<Shown>,
    advice_shown: HashSet<Shown>,
}

impl<'o> Context<'o> {
    pub fn new(options: &'o Options, reader: &'o dyn Reader) -> Self {
        Context {
            options,
            defined_by_program: HashSet::new(),
            reader,
            sources: Sources::default(),
            files_read: Vec::new(),
            loaded: HashMap::new(),
            loaded_built_in: HashMap::new(),
            header_tokens: HashMap::new(),
            macro_names: Vec::new(),
            declarations: Declarations::default(),
            diagnostics: Vec::new(),
            warnings_shown: HashSet::new(),
            advice_shown: HashSet::new(),
        }
    }
}
