//! What all stages of one build share: its options, its files and its diagnostics.

use crate::library::BuiltIn;
use crate::source::{FileId, Problem, Sources, Span};
use crate::{Failure, Options, Warning, limits};
use rotor_text::Reader;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use vectrex_asm::{Diagnostic, Severity};

/// The name under which the assembler knows what the C files became.
pub const COMPILED_C: &str = "<compiled C>";

pub struct Context<'o> {
    pub options: &'o Options,
    pub reader: &'o dyn Reader,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    pub files_read: Vec<PathBuf>,
    /// The labels that the program itself defines, which the library must leave to it.
    pub defined_by_program: HashSet<String>,
    pub has_unreadable_input: bool,
    loaded: HashMap<(PathBuf, bool), FileId>,
    warned: HashSet<(Span, String)>,
    advised: HashSet<(Span, String)>,
}

impl<'o> Context<'o> {
    pub fn new(options: &'o Options, reader: &'o dyn Reader) -> Self {
        Context {
            options,
            reader,
            sources: Sources::default(),
            diagnostics: Vec::new(),
            files_read: Vec::new(),
            defined_by_program: HashSet::new(),
            has_unreadable_input: false,
            loaded: HashMap::new(),
            warned: HashSet::new(),
            advised: HashSet::new(),
        }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let bytes = self
            .reader
            .read(path, limits::FILE_MIB)
            .map_err(|error| error.to_string())?;
        if !self.files_read.iter().any(|known| known == path) {
            self.files_read.push(path.to_owned());
        }
        Ok(bytes)
    }

    pub fn load(&mut self, path: &Path) -> Result<FileId, String> {
        if let Some(&known) = self.loaded.get(&(path.to_owned(), false)) {
            return Ok(known);
        }
        let bytes = self.read(path)?;
        let file = self.sources.add(path, &bytes, false);
        self.loaded.insert((path.to_owned(), false), file);
        Ok(file)
    }

    /// The same for every path to one file.
    pub fn identity(&self, file: FileId) -> PathBuf {
        self.reader.identity(&self.sources.file(file).path)
    }

    pub fn load_built_in(&mut self, (name, text): BuiltIn) -> FileId {
        let add = || {
            self.sources
                .add(Path::new(&format!("<{name}>")), text.as_bytes(), true)
        };
        *self.loaded.entry((name.into(), true)).or_insert_with(add)
    }

    fn diagnostic(&self, problem: Problem) -> Diagnostic {
        let diagnostic = Diagnostic::error(problem.message, Some(self.sources.place(problem.span)));
        problem
            .related
            .into_iter()
            .fold(diagnostic, |diagnostic, (span, note)| {
                diagnostic.with_note(note, Some(self.sources.place(span)))
            })
    }

    pub fn error(&mut self, problem: Problem) {
        self.diagnostics.push(self.diagnostic(problem));
    }

    /// For what is wrong, but can be built.
    pub fn warn(&mut self, problem: Problem) {
        self.remark(Severity::Warning, problem);
    }

    /// For what is likely a mistake, but can be found in a sound program.
    pub fn advise(&mut self, problem: Problem) {
        self.remark(Severity::Advice, problem);
    }

    /// For a matter of taste, which only `-Wall` shows.
    pub fn suggest(&mut self, span: Span, message: &str) {
        if self.options.warnings.contains(&Warning::All) {
            self.advise(Problem::new(span, format!("{message} [-Wall]")));
        }
    }

    fn remark(&mut self, severity: Severity, problem: Problem) {
        if self.sources.is_built_in(problem.span) {
            return;
        }

        // Advice has a count of its own, so that it cannot crowd out what fails the build.
        let given = match severity {
            Severity::Advice => &mut self.advised,
            _ => &mut self.warned,
        };
        if given.len() < limits::WARNINGS && given.insert((problem.span, problem.message.clone())) {
            let diagnostic = self.diagnostic(problem);
            self.diagnostics.push(Diagnostic {
                severity,
                ..diagnostic
            });
        }
    }

    pub fn warn_on_request(&mut self, warning: Warning, span: Span, message: &str) {
        if self.options.warnings.contains(&warning) {
            self.warn(Problem::new(
                span,
                format!("{message} [-W{}]", warning.name()),
            ));
        }
    }

    /// Ends the build if there has been an error.
    pub fn check(&mut self) -> Result<(), Failure> {
        self.show_c_for_compiled_lines();
        for diagnostic in &mut self.diagnostics {
            let fails_build = match diagnostic.severity {
                Severity::Error => true,
                Severity::Warning => self.options.warnings_are_errors,
                Severity::Advice => self.options.advice_is_error,
            };
            if fails_build {
                diagnostic.severity = Severity::Error;
            }
        }

        if self.diagnostics.iter().any(Diagnostic::is_error) {
            Err(self.failure())
        } else {
            Ok(())
        }
    }

    /// The user has never seen the assembly that this build made of their C.
    fn show_c_for_compiled_lines(&mut self) {
        let places = self.diagnostics.iter_mut().flat_map(Diagnostic::places_mut);
        for place in places.filter(|place| place.file == COMPILED_C) {
            if let Some(in_c) = self.sources.origin_of(place) {
                *place = in_c;
            }
        }
    }

    pub fn failure(&mut self) -> Failure {
        self.show_c_for_compiled_lines();
        Failure {
            diagnostics: std::mem::take(&mut self.diagnostics),
            has_unreadable_input: self.has_unreadable_input,
        }
    }
}
