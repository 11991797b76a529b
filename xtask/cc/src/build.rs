//! Runs the stages in order, from source files to a cartridge.

use crate::context::Context;
use crate::header::{Header, Music};
use crate::inputs::{Assembled, has_extension, object_file};
use crate::ir::Module;
use crate::library::{self, Routine};
use crate::source::{FileId, Problem};
use crate::stack::{self, CallGraph, StackBound};
use crate::{Options, codegen, optimise, parse, preprocess};
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use vectrex_asm::{Diagnostic, decode_text};

#[derive(Clone, Debug)]
pub struct Cartridge {
    pub image: Vec<u8>,
    /// The text of the symbol file.
    pub symbols: String,
    pub listing: String,
    /// What the C files became.
    pub assembly: String,
    pub rom_used: usize,
    pub ram_used: usize,
    pub stack: StackBound,
    pub files_read: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// The errors, and the warnings met on the way.
    pub diagnostics: Vec<Diagnostic>,
    pub files_read: Vec<PathBuf>,
    /// One of the files that the caller named could not be read at all.
    pub has_unreadable_input: bool,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}

/// How far to take a single file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Preprocessed,
    Optimised,
    Assembly,
    Object,
}

#[derive(Clone, Debug)]
pub struct Translation {
    pub text: String,
    pub files_read: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// Compiles, assembles and links. A file is C if its name ends in `.c`.
pub fn build(paths: &[PathBuf], options: &Options) -> Result<Cartridge, Failure> {
    with_deep_stack(|| link(&mut Context::new(options), paths))
}

/// Takes one file part of the way. All that it exports stays visible, in CMOC's calling convention.
pub fn translate(path: &Path, stage: Stage, options: &Options) -> Result<Translation, Failure> {
    with_deep_stack(|| {
        let context = &mut Context::new(options);
        let text = if is_c(path) || stage == Stage::Preprocessed {
            translate_c(context, path, stage)?
        } else {
            wrap_assembly(context, path)?
        };
        context.check()?;
        Ok(Translation { text, files_read: context.files_read.clone(), warnings: context.diagnostics.clone() })
    })
}

/// The parser and lowering recurse as deep as the limits allow, which is more than a thread is sure to have.
fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
    let failure = |message: String| Failure {
        diagnostics: vec![Diagnostic::error(message, None)],
        files_read: Vec::new(),
        has_unreadable_input: false,
    };
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(128 << 20).spawn_scoped(scope, work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => Err(failure(format!("cannot start the compiler's thread: {cause}"))),
    })
}

fn is_c(path: &Path) -> bool {
    has_extension(path, &["c", "h", "i"])
}

fn unreadable(context: &mut Context, reason: String) -> Failure {
    context.diagnostics.push(Diagnostic::error(reason, None));
    context.has_unreadable_input = true;
    context.failure()
}

/// The C files of a build.
struct Program {
    module: Module,
    /// That of the file that defines `main`.
    header: Option<Header>,
}

impl Program {
    fn new() -> Program {
        let mut module = Module::default();
        Routine::declare_all(&mut module);
        Program { module, header: None }
    }

    fn add(&mut self, context: &mut Context, file: FileId) {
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

    fn expose_start(&mut self) {
        self.expose("_main");
        if let Some(Header { music: Music::Label(tune), .. }) = &self.header {
            self.expose(&tune.clone());
        }
    }

    /// Shows the use of each name that nothing defines. Where assembly might define it, the linker has the last word.
    fn report_missing(&self, context: &mut Context, assembled: &Assembled) {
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

    /// `is_whole` when no other file can add variables.
    fn assembly(&mut self, context: &mut Context, is_whole: bool) -> Result<(String, CallGraph), Failure> {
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
        Ok((format!("        pragma  autobranchlength,autojump,noforwardrefmax,undefextern\n{start_up}{text}"), graph))
    }
}

fn link(context: &mut Context, paths: &[PathBuf]) -> Result<Cartridge, Failure> {
    let (mut program, mut assembled) = (Program::new(), Assembled::default());
    for path in paths {
        let read = match is_c(path) {
            true => context.load(path).map(|file| program.add(context, file)),
            false => context.read(path).and_then(|bytes| assembled.add_file(context, path, &bytes)),
        };
        read.map_err(|reason| unreadable(context, reason))?;
    }
    context.check()?;
    let is_all_c = assembled.objects.is_empty();
    if is_all_c && program.header.is_none() {
        context.diagnostics.push(Diagnostic::error("no file defines `main`", None));
    }
    add_library(context, &mut program, &assembled);
    program.report_missing(context, &assembled);
    context.check()?;
    let (assembly, graph) = program.assembly(context, is_all_c)?;
    assembled.add(context, "<compiled C>", &assembly, false);
    for (name, text) in library::ASSEMBLY_SOURCES {
        assembled.add(context, &format!("<{name}>"), &format!(" pragma undefextern,autojump\n{text}"), true);
    }
    context.check()?;
    let linked = vectrex_asm::link(&assembled.objects, &context.options.memory).map_err(|diagnostics| {
        context.diagnostics.extend(diagnostics);
        context.failure()
    })?;
    let (stack, room) = (stack::bound(&linked, &graph), context.options.memory.ram_size - linked.ram_used);
    if matches!(stack, StackBound::Bytes(bytes) if bytes as usize > room) {
        let message =
            format!("the stack needs {stack}, but the {} bytes of variables leave it {room}", linked.ram_used);
        context.diagnostics.push(Diagnostic::warning(message, None));
    }
    context.diagnostics.extend(linked.warnings);
    context.check()?;
    Ok(Cartridge {
        symbols: linked.symbols.to_string(),
        image: linked.image,
        listing: linked.listing,
        assembly,
        rom_used: linked.rom_used,
        ram_used: linked.ram_used,
        stack,
        files_read: std::mem::take(&mut context.files_read),
        warnings: std::mem::take(&mut context.diagnostics),
    })
}

/// Exposes what assembly names, and reads the C library if anything is still missing.
fn add_library(context: &mut Context, program: &mut Program, assembled: &Assembled) {
    let expose_wanted = |program: &mut Program| {
        program.expose_start();
        for label in assembled.mentioned.iter().filter(|label| program.defines(label)).collect::<Vec<_>>() {
            program.expose(label);
        }
    };
    expose_wanted(program);
    let is_missing = |label: &String| {
        label.starts_with('_') && !program.defines(label) && !context.defined_in_assembly.contains(label)
    };
    let used = program
        .module
        .reachable()
        .into_iter()
        .map(|symbol| &program.module.symbols[symbol])
        .filter(|symbol| !symbol.is_defined());
    if used.map(|symbol| &symbol.label).chain(&assembled.mentioned).any(is_missing) {
        for &source in library::C_SOURCES {
            let file = context.load_built_in(source);
            program.add(context, file);
        }
        expose_wanted(program);
    }
}

fn translate_c(context: &mut Context, path: &Path, stage: Stage) -> Result<String, Failure> {
    let file = context.load(path).map_err(|reason| unreadable(context, reason))?;
    if stage == Stage::Preprocessed {
        let tokens = preprocess::preprocess(context, file).map_err(|problem| context.error(problem));
        return Ok(preprocess::spell(&tokens.unwrap_or_default()) + "\n");
    }
    let mut program = Program::new();
    program.add(context, file);
    context.check()?;
    program
        .module
        .symbols
        .values_mut()
        .for_each(|symbol| symbol.is_exposed |= symbol.is_external && symbol.is_defined());
    program.expose_start();
    let (assembly, _) = program.assembly(context, false)?;
    let module = &program.module;
    let function_text =
        |symbol| Some(module.function_text(&module.symbols[symbol].label, module.symbols[symbol].function()?));
    Ok(match stage {
        Stage::Optimised => module.reachable().into_iter().filter_map(function_text).collect::<Vec<_>>().join("\n"),
        Stage::Object => object_file(&assembly),
        _ => assembly,
    })
}

/// An object file is assembly, so this only checks it. Its includes are read again at the link.
fn wrap_assembly(context: &mut Context, path: &Path) -> Result<String, Failure> {
    let text = decode_text(&context.read(path).map_err(|reason| unreadable(context, reason))?);
    Assembled::default().add(context, &path.display().to_string(), &text, false);
    Ok(object_file(&text))
}
