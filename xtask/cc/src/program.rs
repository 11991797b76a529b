//! The C files of a build, as one program.

use crate::context::Context;
use crate::header::{Header, Music};
use crate::inputs::Assembled;
use crate::ir::Module;
use crate::library::{self, Routine};
use crate::source::{FileId, Problem};
use crate::stack::CallGraph;
use crate::{Failure, codegen, optimise, parse, preprocess};
use std::collections::HashSet;

/// DP belongs to the BIOS, so a label in the first page of ROM must not be reached by direct addressing.
const PREAMBLE: &str = "        pragma  autobranchlength,autojump,noforwardrefmax,undefextern\n        setdp   -1\n";

pub struct Program {
    pub module: Module,
    /// That of the file that defines `main`.
    pub header: Option<Header>,
}

impl Program {
    pub fn new() -> Program {
        let mut module = Module::default();
        Routine::declare_all(&mut module);
        Program { module, header: None }
    }

    pub fn add(&mut self, context: &mut Context, file: FileId) {
        let is_library = context.sources.file(file).built_in;
        let tokens = preprocess::preprocess(context, file).map_err(|problem| vec![problem]);
        match tokens.and_then(|tokens| parse::parse(&tokens, context, &mut self.module, is_library)) {
            Ok(header) if self.header.is_none() && self.defines("_main") => self.header = Some(header),
            Ok(_) => {}
            Err(problems) => problems.into_iter().for_each(|problem| context.error(problem)),
        }
    }

    fn defines(&self, label: &str) -> bool {
        self.module
            .find(label)
            .is_some_and(|symbol| self.module.symbols[symbol].is_external && self.module.symbols[symbol].is_defined())
    }

    fn expose(&mut self, label: &str) {
        if let Some(symbol) = self.module.find(label) {
            self.module.symbols[symbol].is_exposed = true;
        }
    }

    pub fn expose_start(&mut self) {
        self.expose("_main");
        if let Some(Header { music: Music::Label(tune), .. }) = &self.header {
            self.expose(&tune.clone());
        }
    }

    /// Shows the use of each name that nothing defines. Where assembly might define it, the linker has the last word.
    pub fn report_missing(&self, context: &mut Context, assembled: &Assembled) {
        let module = &self.module;
        let used: Vec<_> = module.reachable().into_iter().map(|symbol| &module.symbols[symbol]).collect();
        if !module.assembly.is_empty()
            || used.iter().any(|user| user.function().is_some_and(|function| function.has_assembly()))
        {
            return;
        }
        let mut reported = HashSet::new();
        for (symbol, span) in used.iter().flat_map(|user| user.places_of_references()) {
            let (missing, is_named) = (&module.symbols[symbol], |label: &str| {
                library::ASSEMBLY_SOURCES.iter().any(|(_, text)| text.contains(&format!(" {label}")))
            });
            if !missing.is_defined()
                && missing.label.starts_with('_')
                && reported.insert(symbol)
                && !assembled.mentioned.contains(&missing.label)
                && !is_named(&missing.label)
            {
                context.error(Problem::new(span, format!("`{}` is declared, but no file defines it", missing.name())));
            }
        }
    }

    /// Exposes what assembly names, and reads the C library if anything is still missing.
    pub fn add_library(&mut self, context: &mut Context, assembled: &Assembled) {
        let expose_wanted = |program: &mut Program| {
            program.expose_start();
            for label in assembled.mentioned.iter().filter(|label| program.defines(label)).collect::<Vec<_>>() {
                program.expose(label);
            }
        };
        expose_wanted(self);
        let is_missing = |label: &String| {
            label.starts_with('_') && !self.defines(label) && !context.defined_by_program.contains(label)
        };
        let used = self
            .module
            .reachable()
            .into_iter()
            .map(|symbol| &self.module.symbols[symbol])
            .filter(|symbol| !symbol.is_defined());
        if used.map(|symbol| &symbol.label).chain(&assembled.mentioned).any(is_missing) {
            let own = self.module.symbols.values().filter(|symbol| symbol.is_external && symbol.is_defined());
            context.defined_by_program.extend(own.map(|symbol| symbol.label.clone()));
            for &source in library::C_SOURCES {
                let file = context.load_built_in(source);
                self.add(context, file);
            }
            expose_wanted(self);
        }
    }

    /// `is_whole` when no other file can add variables.
    pub fn assembly(&mut self, context: &mut Context, is_whole: bool) -> Result<(String, CallGraph), Failure> {
        optimise::optimise(&mut self.module, context.options.optimisation);
        let (text, graph) =
            codegen::generate(&self.module, &context.sources, context.options.optimisation).map_err(|problem| {
                context.error(problem);
                context.failure()
            })?;
        let used: Vec<_> = self.module.reachable().into_iter().map(|symbol| &self.module.symbols[symbol]).collect();
        let is_whole = is_whole && self.module.assembly.is_empty() && used.iter().all(|symbol| symbol.label != "_sbrk");
        let may_have = |section: &str| {
            !is_whole || used.iter().filter_map(|symbol| symbol.data()).any(|data| data.section() == section)
        };
        let start_up = self.header.as_ref().map(|header| header.start_up(may_have)).unwrap_or_default();
        Ok((format!("{PREAMBLE}{start_up}{text}"), graph))
    }
}
