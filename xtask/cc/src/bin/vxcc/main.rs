//! The `vxcc` program: reads its command line, calls the library, and writes what comes back.

mod arguments;

use arguments::Arguments;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use vectrex_cc::{Cartridge, Diagnostic, Failure, Memory, Stage};

enum Error {
    Build(Failure),
    /// Bad usage, or a file that cannot be written.
    Other(String),
}

fn main() -> ExitCode {
    let arguments = Arguments::read();
    let outcome = match arguments.stage() {
        Some(stage) => translate_each(&arguments, stage),
        None => build(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Build(failure)) => {
            report(&arguments, &failure.diagnostics);
            ExitCode::from(if failure.has_unreadable_input { 2 } else { 1 })
        }
        Err(Error::Other(message)) => {
            report(&arguments, &[Diagnostic::error(message, None)]);
            ExitCode::from(2)
        }
    }
}

fn report(arguments: &Arguments, diagnostics: &[Diagnostic]) {
    let in_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    for diagnostic in diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error() || !arguments.no_warnings)
    {
        // With standard error closed there is no one left to tell.
        let _ = writeln!(io::stderr(), "{}", diagnostic.render(in_colour));
    }
}

fn build(arguments: &Arguments) -> Result<(), Error> {
    let mut inputs = arguments.inputs.clone();
    for name in &arguments.libraries {
        let mut candidates = arguments
            .library_folders
            .iter()
            .map(|folder| folder.join(format!("lib{name}.a")));
        inputs.push(candidates.find(|path| path.is_file()).ok_or_else(|| {
            Error::Other(format!("cannot find lib{name}.a; name its folder with -L"))
        })?);
    }
    let cartridge = vectrex_cc::build(&inputs, &arguments.options()).map_err(Error::Build)?;
    report(arguments, &cartridge.warnings);
    let output = arguments
        .output
        .clone()
        .unwrap_or_else(|| named_after(&inputs[0], "bin"));
    let sources = &cartridge.files_read;
    write(&output, &cartridge.image, sources)?;
    if output.is_file() && output.extension().is_none_or(|ending| ending != "sym") {
        write(
            &output.with_extension("sym"),
            cartridge.symbols.as_bytes(),
            sources,
        )?;
    }
    if arguments.intermediate {
        if let Some(folder) = &arguments.intdir {
            std::fs::create_dir_all(folder).map_err(|cause| {
                Error::Other(format!("cannot make {}: {cause}", folder.display()))
            })?;
        }
        let beside = |ending| match &arguments.intdir {
            Some(folder) => folder.join(named_after(&output, ending)),
            None => output.with_extension(ending),
        };
        write(&beside("lst"), cartridge.listing.as_bytes(), sources)?;
        if inputs.iter().any(|input| {
            input
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("c"))
        }) {
            write(&beside("s"), cartridge.assembly.as_bytes(), sources)?;
        }
    }
    write_dependencies(arguments, &output, sources)?;
    if arguments.verbose {
        print(&summary(&output, &cartridge))
    } else {
        Ok(())
    }
}

fn summary(output: &Path, cartridge: &Cartridge) -> String {
    let Memory {
        rom_size, ram_size, ..
    } = Memory::CARTRIDGE;
    format!(
        "{}: ROM {} of {rom_size} bytes, RAM {} of {ram_size} bytes, stack {}\n",
        output.display(),
        cartridge.image.len(),
        cartridge.ram_used,
        cartridge.stack
    )
}

fn translate_each(arguments: &Arguments, stage: Stage) -> Result<(), Error> {
    if arguments.output.is_some() && arguments.inputs.len() > 1 {
        return Err(Error::Other(
            "-o names one file, but each of these inputs would make its own".to_owned(),
        ));
    }
    for input in &arguments.inputs {
        let translation =
            vectrex_cc::translate(input, stage, &arguments.options()).map_err(Error::Build)?;
        report(arguments, &translation.warnings);
        let output = match (&arguments.output, stage) {
            (Some(output), _) => output.clone(),
            (None, Stage::Assembly) => named_after(input, "s"),
            (None, Stage::Object) => named_after(input, "o"),
            (None, Stage::Preprocessed | Stage::Optimised) => PathBuf::from("-"),
        };
        if output == Path::new("-") {
            print(&translation.text)?;
        } else {
            write(
                &output,
                translation.text.as_bytes(),
                &translation.files_read,
            )?;
            write_dependencies(arguments, &output, &translation.files_read)?;
        }
    }
    Ok(())
}

fn named_after(path: &Path, ending: &str) -> PathBuf {
    Path::new(path.file_name().unwrap_or_default()).with_extension(ending)
}

fn write_dependencies(
    arguments: &Arguments,
    output: &Path,
    sources: &[PathBuf],
) -> Result<(), Error> {
    let escaped = |path: &Path| {
        path.display()
            .to_string()
            .replace('$', "$$")
            .replace(' ', "\\ ")
            .replace('#', "\\#")
    };
    let names: Vec<_> = sources.iter().map(|source| escaped(source)).collect();
    let rule = format!("{}: {}\n", escaped(output), names.join(" "));
    if arguments.deps {
        write(&output.with_extension("d"), rule.as_bytes(), sources)
    } else {
        Ok(())
    }
}

/// Replaces the file whole or not at all, and never one of the sources.
fn write(path: &Path, bytes: &[u8], sources: &[PathBuf]) -> Result<(), Error> {
    let existing = path.canonicalize().ok();
    if existing.is_some()
        && sources
            .iter()
            .any(|source| source.canonicalize().ok() == existing)
    {
        return Err(Error::Other(format!(
            "{} is one of the sources, so it is not overwritten",
            path.display()
        )));
    }
    rotor_files::write(path, bytes).map_err(|error| Error::Other(error.to_string()))
}

/// A reader that has had enough, such as `head`, is no error.
fn print(text: &str) -> Result<(), Error> {
    match rotor_files::print(text) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Other(error.to_string()))
        }
        _ => Ok(()),
    }
}
