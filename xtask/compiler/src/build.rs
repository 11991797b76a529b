//! Runs the stages in order, from source files to a cartridge.

use crate::context::{COMPILED_C, Context};
use crate::inputs::{Assembled, has_extension, object_file};
use crate::program::Program;
use crate::stack::{self, StackBound};
use crate::{Options, optimise, preprocess};
use rotor_text::Reader;
use std::fmt;
use std::path::{Path, PathBuf};
use vectrex_asm::Diagnostic;

#[derive(Clone, Debug)]
pub struct Cartridge {
    pub image: Vec<u8>,
    /// The text of the symbol file.
    pub symbols: String,
    pub listing: String,
    /// What the C files became.
    pub assembly: String,
    pub ram_used: usize,
    pub stack: StackBound,
    pub files_read: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// The errors, and the warnings met on the way.
    pub diagnostics: Vec<Diagnostic>,
    /// One of the files that the caller named could not be read at all.
    pub has_unreadable_input: bool,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(
            &self
                .diagnostics
                .iter()
                .map(Diagnostic::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

impl std::error::Error for Failure {}

/// How far to take a single file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Preprocessed,
    /// The IR after the first run of one of the [`pass_names`](crate::pass_names).
    AfterPass(&'static str),
    /// The IR that the code generator is given.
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

/// Compiles, assembles and links. A file is C if its name ends in `.c`, `.h` or `.i`.
pub fn build(
    paths: &[PathBuf],
    options: &Options,
    reader: &dyn Reader,
) -> Result<Cartridge, Failure> {
    link(&mut Context::new(options, reader), paths)
}

/// Takes one file part of the way. All that it exports stays visible, in CMOC's calling convention.
pub fn translate(
    path: &Path,
    stage: Stage,
    options: &Options,
    reader: &dyn Reader,
) -> Result<Translation, Failure> {
    let mut context = Context::new(options, reader);
    let text = if is_c(path) || stage == Stage::Preprocessed {
        translate_c(&mut context, path, stage)?
    } else if stage == Stage::Object {
        wrap_assembly(&mut context, path)?
    } else {
        let reason = format!(
            "{} is not C, so there is nothing to compile",
            path.display()
        );
        return Err(unreadable(&mut context, reason));
    };

    context.check()?;
    Ok(Translation {
        text,
        files_read: context.files_read,
        warnings: context.diagnostics,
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

fn link(context: &mut Context, paths: &[PathBuf]) -> Result<Cartridge, Failure> {
    let (mut program, mut assembled) = (Program::new(), Assembled::default());
    for path in paths {
        let read = match is_c(path) {
            true => context.load(path).map(|file| program.add(context, file)),
            false => context
                .read(path)
                .and_then(|bytes| assembled.add_file(context, path, &bytes)),
        };
        read.map_err(|reason| unreadable(context, reason))?;
    }
    context.check()?;
    let is_all_c = assembled.objects.is_empty();
    if is_all_c && program.header.is_none() {
        context
            .diagnostics
            .push(Diagnostic::error("no file defines `main`", None));
    }
    let runtime = Assembled::runtime(context);
    program.add_library(context, &assembled);
    program.review(context);
    program.report_missing(context, assembled.definitions().chain(runtime.exports()));
    context.check()?;
    let (assembly, graph) = program.assembly(context, is_all_c)?;
    assembled.add(context, COMPILED_C, &assembly, false);
    assembled.objects.extend(runtime.objects);
    context.check()?;
    let linked =
        vectrex_asm::link(&assembled.objects, &context.options.memory).map_err(|diagnostics| {
            context.diagnostics.extend(diagnostics);
            context.failure()
        })?;
    let stack = stack::bound(&linked, &assembled.objects, &graph);
    context.diagnostics.extend(header_fault(&linked.image));
    context.diagnostics.extend(stack_fault(
        &stack,
        linked.ram_used,
        context.options.memory.ram_size,
    ));
    context.diagnostics.extend(linked.warnings);
    context.check()?;
    Ok(Cartridge {
        symbols: linked.symbols.to_string(),
        image: linked.image,
        listing: linked.listing,
        assembly,
        ram_used: linked.ram_used,
        stack,
        files_read: std::mem::take(&mut context.files_read),
        warnings: std::mem::take(&mut context.diagnostics),
    })
}

fn header_fault(image: &[u8]) -> Option<Diagnostic> {
    if image.is_empty() {
        return Some(Diagnostic::error(
            "the sources give no bytes of ROM, so there is no cartridge",
            None,
        ));
    }
    (!vectrex_spec::header::is_at_start_of(image)).then(|| {
        Diagnostic::warning("the image does not start with a header, so a console will not run it", None).with_note(
            "C's `main` brings one; in assembly it starts at address 0 with \"g GCE \", four characters and $80",
            None,
        )
    })
}

fn stack_fault(stack: &StackBound, ram_used: usize, ram_size: usize) -> Option<Diagnostic> {
    let room = ram_size - ram_used;
    let message =
        format!("the stack needs {stack}, but the {ram_used} bytes of variables leave it {room}");
    matches!(stack, StackBound::Bytes(bytes) if *bytes as usize > room)
        .then(|| Diagnostic::warning(message, None))
}

fn translate_c(context: &mut Context, path: &Path, stage: Stage) -> Result<String, Failure> {
    let file = context
        .load(path)
        .map_err(|reason| unreadable(context, reason))?;
    if stage == Stage::Preprocessed {
        let tokens =
            preprocess::preprocess(context, file).map_err(|problem| context.error(problem));
        return Ok(preprocess::spell(&tokens.unwrap_or_default()) + "\n");
    }
    let mut program = Program::new();
    program.add(context, file);
    program.review_alone(context, file);
    context.check()?;
    for symbol in program.module.symbols.values_mut() {
        symbol.is_exposed |= symbol.is_external && symbol.is_defined();
    }
    program.expose_start();

    if let Stage::AfterPass(pass) = stage {
        let level = context.options.optimisation;
        if !optimise::pass_names(level).contains(&pass) {
            let reason = format!("`{pass}` is not a pass that runs at this level of optimisation");
            return Err(unreadable(context, reason));
        }
        optimise::optimise_until(&mut program.module, level, pass);
        return Ok(program.module.text());
    }

    let (assembly, _) = program.assembly(context, false)?;
    Ok(match stage {
        Stage::Optimised => program.module.text(),
        Stage::Object => object_file(&assembly),
        _ => assembly,
    })
}

/// An object file is assembly, so this only checks it. Its includes are read again at the link.
fn wrap_assembly(context: &mut Context, path: &Path) -> Result<String, Failure> {
    let text = rotor_text::decode(
        &context
            .read(path)
            .map_err(|reason| unreadable(context, reason))?,
    );
    Assembled::default().add(context, &path.display().to_string(), &text, false);
    Ok(object_file(&text))
}
