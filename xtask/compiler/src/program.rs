//! The C files of a build, as one program.

use crate::check::agreement::{self, SharedName};
use crate::context::Context;
use crate::header::{Header, Music};
use crate::inputs::Assembled;
use crate::ir::{Module, Symbol};
use crate::library::{self, Routine};
use crate::source::{FileId, Problem, Span};
use crate::stack::CallGraph;
use crate::{Failure, codegen, optimise, parse, preprocess};
use std::collections::HashSet;

/// DP belongs to the BIOS, so a label in the first page of ROM must not be reached by direct
/// addressing.
const PREAMBLE: &str =
    "        pragma  autobranchlength,autojump,noforwardrefmax,undefextern\n        setdp   -1\n";

const STRAY_PRAGMA: &str = "this pragma is ignored: it belongs in the file that defines `main`";

pub struct Program {
    pub module: Module,
    /// That of the file that defines `main`.
    pub header: Option<Header>,
    /// The header's pragmas in the other files.
    stray_pragmas: Vec<Span>,
    /// What each file takes the names that it shares to be.
    declarations: Vec<SharedName>,
}

impl Program {
    pub fn new() -> Program {
        let mut module = Module::default();
        Routine::declare_all(&mut module);
        Program {
            module,
            header: None,
            stray_pragmas: Vec::new(),
            declarations: Vec::new(),
        }
    }

    pub fn add(&mut self, context: &mut Context, file: FileId) {
        let is_library = context.sources.file(file).built_in;
        let tokens = preprocess::preprocess(context, file).map_err(|problem| vec![problem]);
        let parsed =
            tokens.and_then(|tokens| parse::parse(&tokens, context, &mut self.module, is_library));
        let parsed = match parsed {
            Ok(parsed) => parsed,
            Err(problems) => {
                for problem in problems {
                    context.error(problem);
                }
                return;
            }
        };

        self.declarations.extend(parsed.shared_names);
        if self.header.is_none() && self.defines("_main") {
            self.header = Some(parsed.header);
        } else {
            self.stray_pragmas.extend(parsed.header.pragmas);
        }
    }

    /// Warns of what no single file shows.
    pub fn review(&self, context: &mut Context) {
        agreement::compare(&self.declarations, &self.module, context);

        // A pragma in a shared header has its effect through the file that defines `main`.
        let Some(header) = &self.header else { return };
        for pragma in &self.stray_pragmas {
            if !header.pragmas.contains(pragma) {
                context.advise(Problem::new(*pragma, STRAY_PRAGMA));
            }
        }
    }

    /// The same for a file that is compiled alone, whose includes `main`'s file may share.
    pub fn review_alone(&self, context: &mut Context, file: FileId) {
        for pragma in self
            .stray_pragmas
            .iter()
            .filter(|pragma| pragma.file == file)
        {
            context.advise(Problem::new(*pragma, STRAY_PRAGMA));
        }
    }

    fn defines(&self, label: &str) -> bool {
        self.module.find(label).is_some_and(|symbol| {
            self.module.symbols[symbol].is_external && self.module.symbols[symbol].is_defined()
        })
    }

    fn expose(&mut self, label: &str) {
        if let Some(symbol) = self.module.find(label) {
            self.module.symbols[symbol].is_exposed = true;
        }
    }

    pub fn expose_start(&mut self) {
        self.expose("_main");
        if let Some(Header {
            music: Music::Label(tune),
            ..
        }) = &self.header
        {
            self.expose(&tune.clone());
        }
    }

    /// Shows the use of each name that nothing defines. Where assembly might define it, the linker
    /// has the last word.
    pub fn report_missing<'a>(
        &self,
        context: &mut Context,
        in_assembly: impl Iterator<Item = &'a str>,
    ) {
        let used = self.used_symbols();
        let has_inline_assembly = !self.module.assembly.is_empty()
            || used
                .iter()
                .filter_map(|user| user.function())
                .any(|function| function.has_assembly());
        if has_inline_assembly {
            return;
        }
        let (in_assembly, mut reported) = (in_assembly.collect::<HashSet<_>>(), HashSet::new());
        for (id, span) in used.iter().flat_map(|user| user.places_of_references()) {
            let symbol = &self.module.symbols[id];
            if !symbol.is_defined()
                && !in_assembly.contains(symbol.label.as_str())
                && reported.insert(id)
            {
                context.error(Problem::new(
                    span,
                    format!("`{}` is declared, but no file defines it", symbol.name()),
                ));
            }
        }
    }

    fn used_symbols(&self) -> Vec<&Symbol> {
        self.module
            .reachable()
            .into_iter()
            .map(|symbol| &self.module.symbols[symbol])
            .collect()
    }

    /// What assembly exports is exposed too, so that the linker sees a name that both define.
    fn expose_to(&mut self, assembled: &Assembled) {
        self.expose_start();
        for label in assembled.imports().chain(assembled.exports()) {
            if self.defines(label) {
                self.expose(label);
            }
        }
    }

    /// Exposes what assembly names, and reads the C library if anything is still missing.
    pub fn add_library(&mut self, context: &mut Context, assembled: &Assembled) {
        self.expose_to(assembled);
        let in_c = self
            .module
            .symbols
            .values()
            .filter(|symbol| symbol.is_external && symbol.is_defined());
        let defined: HashSet<_> = in_c
            .map(|symbol| symbol.label.as_str())
            .chain(assembled.exports())
            .collect();
        let wanted_by_c = self
            .used_symbols()
            .into_iter()
            .filter(|symbol| !symbol.is_defined());
        let is_missing = |label: &str| label.starts_with('_') && !defined.contains(label);
        if !wanted_by_c
            .map(|symbol| symbol.label.as_str())
            .chain(assembled.imports())
            .any(is_missing)
        {
            return;
        }
        context.defined_by_program = defined.into_iter().map(str::to_owned).collect();
        for &source in library::C_SOURCES {
            let file = context.load_built_in(source);
            self.add(context, file);
        }
        self.expose_to(assembled);
    }

    /// `is_whole` when no other file can add variables.
    pub fn assembly(
        &mut self,
        context: &mut Context,
        is_whole: bool,
    ) -> Result<(String, CallGraph), Failure> {
        optimise::optimise(&mut self.module, context.options.optimisation);
        let (text, graph) =
            codegen::generate(&self.module, &context.sources, context.options.optimisation)
                .map_err(|problem| {
                    context.error(problem);
                    context.failure()
                })?;
        let used = self.used_symbols();
        // sbrk keeps a variable in assembly.
        let is_whole = is_whole
            && self.module.assembly.is_empty()
            && used.iter().all(|symbol| symbol.label != "_sbrk");
        let may_have = |section: &str| {
            !is_whole
                || used
                    .iter()
                    .filter_map(|symbol| symbol.data())
                    .any(|data| data.section() == section)
        };
        let start_up = self
            .header
            .as_ref()
            .map(|header| header.start_up(may_have))
            .unwrap_or_default();
        Ok((format!("{PREAMBLE}{start_up}{text}"), graph))
    }
}
