//! A whole build: runs the stages in order, from source files to a cartridge.
//!
//! Each stage reports all the errors that it finds, and the build stops after the first stage that
//! has any.

use crate::assembled::{Assembled, Linked};
use crate::context::{COMPILED_C, Context, Failure};
use crate::library::Library;
use crate::program::{Compiled, Extent, Program};
use crate::sorted::{sort, sort_by_key};
use crate::stack::{self, StackBound};
use crate::{Options, paths};
use rotor_text::{InMemory, Reader};
use std::path::PathBuf;
use vectrex_asm::{Banks, Diagnostic, Object};
use vectrex_spec::debug::DebugFile;

#[derive(Clone, Debug)]
pub struct Cartridge {
    /// The bytes of the ROM.
    pub image: Vec<u8>,
    /// The text of the symbol file.
    pub symbols: String,
    /// The symbols of every bank, and what `-g` adds. The folder of its build is left empty.
    pub debug: DebugFile,
    pub banks: Option<Banks>,
    pub listing: String,
    /// What the C files became.
    pub assembly: String,
    /// In bytes, by variables.
    pub ram_used: usize,
    pub stack: StackBound,
    /// The sources and all that they include, apart from vxcc's own.
    pub files_read: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// A program that has been compiled and assembled, and has no addresses yet.
pub struct Unlinked {
    objects: Vec<Object>,
    compiled: Compiled,
    files_read: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

/// Compiles, assembles and links. A file is C if its name ends in `.c`, `.h` or `.i`.
pub fn build(
    paths: &[PathBuf],
    options: &Options,
    reader: &dyn Reader,
) -> Result<Cartridge, Failure> {
    let mut context = Context::new(options, reader);
    let unlinked = compile_in(&mut context, paths)?;
    unlinked.link_in(&mut context)
}

/// The first half of [`build`], for a program whose place in ROM is not known yet.
pub fn compile(
    paths: &[PathBuf],
    options: &Options,
    reader: &dyn Reader,
) -> Result<Unlinked, Failure> {
    compile_in(&mut Context::new(options, reader), paths)
}

fn compile_in(context: &mut Context, paths: &[PathBuf]) -> Result<Unlinked, Failure> {
    let mut program = Program::new();
    let mut assembled = Assembled::default();
    read_inputs(context, paths, &mut program, &mut assembled)?;

    let extent = if assembled.objects.is_empty() {
        Extent::Whole
    } else {
        Extent::Part
    };
    if extent == Extent::Whole && !program.has_main() {
        let error = Diagnostic::error("no file defines `main`", None);
        context.diagnostics.push(error);
    }

    let runtime = Assembled::runtime(context);
    complete_program(context, &mut program, &mut assembled, &runtime)?;

    let compiled = program.compile(context, extent)?;
    assembled.add(context, COMPILED_C, &compiled.assembly, Linked::Always);
    assembled.objects.extend(runtime.objects);

    // Libraries come last, as in other linkers. Vide's Arkos player clears two bytes past its own
    // variables, which must then be free.
    sort_by_key(&mut assembled.objects, Object::is_library);
    context.stop_if_failed()?;

    Ok(Unlinked {
        objects: assembled.objects,
        compiled,
        files_read: std::mem::take(&mut context.files_read),
        warnings: std::mem::take(&mut context.diagnostics),
    })
}

impl Unlinked {
    /// The second half of [`build`].
    pub fn link(self, options: &Options) -> Result<Cartridge, Failure> {
        self.link_in(&mut Context::new(options, &InMemory::default()))
    }

    fn link_in(self, context: &mut Context) -> Result<Cartridge, Failure> {
        context.diagnostics = self.warnings;
        let mut linked = match vectrex_asm::link(&self.objects, &context.options.memory) {
            Ok(linked) => linked,
            Err(diagnostics) => {
                context.diagnostics.extend(diagnostics);
                return Err(context.failure());
            }
        };

        let stack = stack::bound(&linked, &self.objects, &self.compiled.call_graph);
        check_header(context, &linked.image);
        check_stack(context, &stack, linked.ram_used);
        context.diagnostics.extend(linked.warnings);
        context.stop_if_failed()?;

        if let Some(build) = &mut linked.debug.build {
            build.rom_crc32 = crc32fast::hash(&linked.image);
            sort(&mut build.sources);
            build.sources.dedup();
        }

        Ok(Cartridge {
            image: linked.image,
            symbols: linked.symbols.to_string(),
            debug: linked.debug,
            banks: linked.banks,
            listing: linked.listing,
            assembly: self.compiled.assembly,
            ram_used: linked.ram_used,
            stack,
            files_read: self.files_read,
            warnings: std::mem::take(&mut context.diagnostics),
        })
    }
}

/// Parses the C files and assembles the others.
fn read_inputs(
    context: &mut Context,
    inputs: &[PathBuf],
    program: &mut Program,
    assembled: &mut Assembled,
) -> Result<(), Failure> {
    for path in inputs {
        if paths::is_c(path) {
            let file = context.load(path).map_err(|why| context.unreadable(why))?;
            program.add(context, file);
        } else if let Err(why) = assembled.add_file(context, path) {
            return Err(context.unreadable(why));
        }
    }
    context.stop_if_failed()
}

/// Adds what the C needs from the library, and checks that the files fit together.
fn complete_program(
    context: &mut Context,
    program: &mut Program,
    assembled: &mut Assembled,
    runtime: &Assembled,
) -> Result<(), Failure> {
    program.add_library(context, assembled);
    program.review(context);
    if context.options.dialect.rules().library == Library::Gcc6809 {
        let labels = program.bios_labels(assembled);
        assembled.add(context, "<BIOS labels>", &labels, Linked::IfUsed);
    }

    let in_assembly = assembled.definitions().chain(runtime.exports()).collect();
    program.report_missing(context, &in_assembly);
    if context.options.memory.has_banks {
        program.check_banks(context, assembled);
    }
    context.stop_if_failed()
}

fn check_header(context: &mut Context, image: &[u8]) {
    if image.is_empty() {
        let message = "the sources give no bytes of ROM, so there is no cartridge";
        context.diagnostics.push(Diagnostic::error(message, None));
    } else if !vectrex_spec::header::is_at_start_of(image) {
        let message = "the image does not start with a header, so a console will not run it";
        let note = "C's `main` brings one; in assembly it starts at address 0 with \"g GCE \", \
                    four characters and $80";
        let warning = Diagnostic::warning(message, None).with_note(note, None);
        context.diagnostics.push(warning);
    }
}

/// The stack has whatever RAM the variables leave.
fn check_stack(context: &mut Context, stack: &StackBound, ram_used: usize) {
    let room = context.options.memory.ram_size - ram_used;
    if let StackBound::Bytes(needed) = stack
        && *needed as usize > room
    {
        let message = format!(
            "the stack needs {stack}, but the {ram_used} bytes of variables leave it {room}"
        );
        context.diagnostics.push(Diagnostic::warning(message, None));
    }
}
