//! The `vxcc` program: reads its command line, calls the library, and writes what comes back.

mod arguments;

use arguments::Arguments;
use rotor_chips::Format;
use rotor_files::{Disk, FileKind, Guard};
use rotor_kit::HEADER_MARK;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use vectrex_compiler::{Banks, Cartridge, Diagnostic, Failure, Memory, Options, Project, Stage};

enum Error {
    Build(Failure),
    /// Bad usage, or a file that cannot be written.
    Other(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error::Other(error.to_string())
    }
}

/// A file that is to be written.
struct Product {
    path: PathBuf,
    kind: FileKind,
    bytes: Vec<u8>,
}

impl Product {
    fn new(path: PathBuf, kind: FileKind, bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref().to_vec();
        Product { path, kind, bytes }
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::read();
    let outcome = with_deep_stack(|| match arguments.stage() {
        Some(stage) => translate_each(&arguments, stage),
        None => build(&arguments),
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Build(failure)) => {
            match wrong_dialect(&arguments).filter(|_| !failure.has_unreadable_input) {
                Some(cause) => report(&arguments, &[cause]),
                None => report(&arguments, &failure.diagnostics),
            }
            ExitCode::from(if failure.has_unreadable_input { 2 } else { 1 })
        }
        Err(Error::Other(message)) => {
            report(&arguments, &[Diagnostic::error(message, None)]);
            ExitCode::from(2)
        }
    }
}

/// Files of a project for gcc6809 that are named one by one are read in the default dialect. If
/// they then fail, their own errors would only mislead.
fn wrong_dialect(arguments: &Arguments) -> Option<Diagnostic> {
    if arguments.names_dialect() || arguments.inputs.iter().any(|input| input.is_dir()) {
        return None;
    }

    let mut c_files = arguments
        .inputs
        .iter()
        .filter(|input| has_ending(input, &["c"]));
    let refusal = c_files.find_map(|file| Project::refuse_part(file, &Disk).err())?;
    let note = "to build single files of it, give -std=gcc6809";
    Some(Diagnostic::error(refusal.to_string(), None).with_note(note, None))
}

/// The main thread has less stack than the compiler may need.
fn with_deep_stack(work: impl FnOnce() -> Result<(), Error> + Send) -> Result<(), Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(vectrex_compiler::STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|cause| {
                Error::Other(format!("cannot start the compiler's thread: {cause}"))
            })?;
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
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

/// The inputs as one project, with each folder's sources in its place.
fn project_of(inputs: &[PathBuf]) -> io::Result<Project> {
    let mut whole = Project::default();
    for input in inputs {
        if !input.is_dir() {
            whole.sources.push(input.clone());
            continue;
        }

        let part = Project::read(input, &Disk)?;
        whole.sources.extend(part.sources);
        whole.include_folders.extend(part.include_folders);
        whole.defines.extend(part.defines);
        whole.dialect = whole.dialect.or(part.dialect);
    }
    Ok(whole)
}

/// Where the ROM goes without `-o`.
fn usual_output(first_input: &Path) -> io::Result<PathBuf> {
    if !first_input.is_dir() {
        return Ok(named_after(first_input, "bin"));
    }

    // A folder may be given as `.`, and a dot in its name starts no ending.
    let folder = first_input.canonicalize()?;
    let name = folder.file_name().unwrap_or("game".as_ref());
    Ok(Path::new(name).with_added_extension("bin"))
}

fn build(arguments: &Arguments) -> Result<(), Error> {
    let project = project_of(&arguments.inputs)?;
    let inputs = [project.sources.clone(), archives(arguments)?].concat();
    let options = arguments.options(&project);
    write_headers(arguments, &inputs, &options)?;

    let built = rotor_kit::build(&inputs, &options, &Disk).map_err(Error::Build)?;
    let mut cartridge = built.cartridge;
    report(arguments, &cartridge.warnings);
    let output = match &arguments.output {
        Some(output) => output.clone(),
        None => usual_output(&arguments.inputs[0])?,
    };

    let image = Format::named_by(&output).encode(&cartridge.image);
    let mut products = vec![Product::new(output.clone(), FileKind::Rom, image)];
    let is_device = output.exists() && !output.is_file();
    if !is_device && output.extension().is_none_or(|ending| ending != "sym") {
        let path = output.with_extension("sym");
        products.push(Product::new(path, FileKind::Symbols, &cartridge.symbols));
    }

    let debug_path = output.with_extension("dbg");
    let has_debug_file = !is_device && output != debug_path;
    let needs_debug_file = cartridge.banks.is_some() || cartridge.debug.build.is_some();
    if has_debug_file && needs_debug_file {
        if let Some(build) = &mut cartridge.debug.build {
            build.folder = std::env::current_dir()?.display().to_string();
        }
        let text = cartridge.debug.to_string();
        products.push(Product::new(debug_path.clone(), FileKind::Debug, text));
    }
    if arguments.intermediate {
        products.extend(intermediates(arguments, &inputs, &output, &cartridge)?);
    }
    if arguments.deps {
        products.push(make_rule(&output, &cartridge.files_read));
    }

    write_all(&products, &cartridge.files_read)?;
    if has_debug_file && !needs_debug_file {
        remove_stale_debug_file(&debug_path)?;
    }

    if arguments.verbose {
        print(&summary(&output, &inputs, &cartridge, &options.memory))?;
        for line in &built.report {
            print(&format!("  {line}\n"))?;
        }
    }
    Ok(())
}

/// Those that `-l` names.
fn archives(arguments: &Arguments) -> Result<Vec<PathBuf>, Error> {
    let mut archives = Vec::new();
    for name in &arguments.libraries {
        let file = format!("lib{name}.a");
        let folders = arguments.library_folders.iter();
        let mut candidates = folders.map(|folder| folder.join(&file));
        let Some(path) = candidates.find(|path| path.is_file()) else {
            let message = format!("cannot find {file}; name its folder with -L");
            return Err(Error::Other(message));
        };
        archives.push(path);
    }
    Ok(archives)
}

/// The listing, and the assembly if any of it was compiled.
fn intermediates(
    arguments: &Arguments,
    inputs: &[PathBuf],
    output: &Path,
    cartridge: &Cartridge,
) -> Result<Vec<Product>, Error> {
    if let Some(folder) = &arguments.intdir {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::Other(format!("cannot make {}: {cause}", folder.display())))?;
    }
    let path = |ending| match &arguments.intdir {
        Some(folder) => folder.join(named_after(output, ending)),
        None => output.with_extension(ending),
    };

    let listing = Product::new(path("lst"), FileKind::Text, &cartridge.listing);
    if !inputs.iter().any(|input| has_ending(input, &["c"])) {
        return Ok(vec![listing]);
    }
    let assembly = Product::new(path("s"), FileKind::Assembly, &cartridge.assembly);
    Ok(vec![listing, assembly])
}

/// They are written before the build, since an editor is most wanted when that fails.
fn write_headers(
    arguments: &Arguments,
    inputs: &[PathBuf],
    options: &Options,
) -> Result<(), Error> {
    let Some(folder) = &arguments.headers else {
        return Ok(());
    };
    let headers = rotor_kit::headers(inputs, options, &Disk).map_err(Error::Build)?;

    for (name, _) in &headers {
        let path = folder.join(name);
        if std::fs::read(&path).is_ok_and(|old| !old.starts_with(HEADER_MARK.as_bytes())) {
            let path = path.display();
            return Err(Error::Other(format!(
                "{path} was not written by vxcc; give --headers a folder of its own"
            )));
        }
    }
    for (name, text) in &headers {
        let path = folder.join(name);
        rotor_files::create_parent(&path)?;
        rotor_files::update(&path, format!("{HEADER_MARK}\n{text}"))?;
    }
    Ok(())
}

/// `rotor` would take one from an earlier build in place of the new symbol file.
fn remove_stale_debug_file(path: &Path) -> Result<(), Error> {
    let is_ours = std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"vectrex-debug "));
    if is_ours {
        std::fs::remove_file(path)
            .map_err(|cause| Error::Other(format!("cannot remove {}: {cause}", path.display())))?;
    }
    Ok(())
}

fn summary(output: &Path, inputs: &[PathBuf], cartridge: &Cartridge, memory: &Memory) -> String {
    let Memory {
        rom_size, ram_size, ..
    } = memory;
    let rom = match cartridge.banks {
        Some(Banks {
            used_bytes: [first, second],
            shared_bytes,
            ..
        }) => format!(
            "bank 0 {first} and bank 1 {second} of {rom_size} bytes ({shared_bytes} are in both)"
        ),
        None => format!("ROM {} of {rom_size} bytes", cartridge.image.len()),
    };

    // Assembly often gives its variables addresses with `equ`, which reserves nothing.
    let is_all_assembly = !inputs
        .iter()
        .any(|input| has_ending(input, &["c", "o", "a"]));
    let ram = match cartridge.ram_used {
        0 if is_all_assembly => "RAM not counted, since the program reserves none".to_owned(),
        used => format!("RAM {used} of {ram_size} bytes"),
    };
    format!(
        "{}: {rom}, {ram}, stack {}\n",
        output.display(),
        cartridge.stack
    )
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    endings
        .iter()
        .any(|ending| own.eq_ignore_ascii_case(ending))
}

fn translate_each(arguments: &Arguments, stage: Stage) -> Result<(), Error> {
    let project = project_of(&arguments.inputs)?;
    let mut inputs = project.sources.clone();
    inputs.retain(|input| !rotor_kit::is_asset(input));
    let inputs = &inputs;
    let options = arguments.options(&project);
    write_headers(arguments, &project.sources, &options)?;

    if inputs.is_empty() {
        return Err(Error::Other(
            "art and music are built when a program is linked; name them then".to_owned(),
        ));
    }
    if arguments.output.is_some() && inputs.len() > 1 {
        return Err(Error::Other(
            "-o names one file, but each of these inputs would make its own".to_owned(),
        ));
    }
    if matches!(stage, Stage::Assembly | Stage::Object) {
        refuse_shared_output(inputs)?;
    }

    for input in inputs {
        let translation = rotor_kit::translate(input, &project.sources, stage, &options, &Disk)
            .map_err(Error::Build)?;
        report(arguments, &translation.warnings);
        let output = match (&arguments.output, stage) {
            (Some(output), _) => output.clone(),
            (None, Stage::Assembly) => named_after(input, "s"),
            (None, Stage::Object) => named_after(input, "o"),
            (None, Stage::Preprocessed | Stage::AfterPass(_) | Stage::Optimised) => {
                PathBuf::from("-")
            }
        };
        if output == Path::new("-") {
            print(&translation.text)?;
            continue;
        }

        let kind = match stage {
            Stage::Assembly => FileKind::Assembly,
            Stage::Object => FileKind::Object,
            Stage::Preprocessed | Stage::AfterPass(_) | Stage::Optimised => FileKind::Text,
        };
        let mut products = vec![Product::new(output.clone(), kind, &translation.text)];
        if arguments.deps {
            products.push(make_rule(&output, &translation.files_read));
        }
        let sources = [&inputs[..], &translation.files_read].concat();
        write_all(&products, &sources)?;
    }
    Ok(())
}

/// Outputs go to the current folder, so `a/game.c` and `b/game.c` would have the same one.
fn refuse_shared_output(inputs: &[PathBuf]) -> Result<(), Error> {
    for (index, input) in inputs.iter().enumerate() {
        let clashes = |other: &&PathBuf| *other != input && other.file_stem() == input.file_stem();
        if let Some(other) = inputs[..index].iter().find(clashes) {
            return Err(Error::Other(format!(
                "{} and {} would make files of the same name: compile each by itself, with -o",
                other.display(),
                input.display()
            )));
        }
    }
    Ok(())
}

fn named_after(path: &Path, ending: &str) -> PathBuf {
    Path::new(path.file_name().unwrap_or_default()).with_extension(ending)
}

fn make_rule(output: &Path, sources: &[PathBuf]) -> Product {
    let escaped = |path: &Path| {
        path.display()
            .to_string()
            .replace('$', "$$")
            .replace(' ', "\\ ")
            .replace('#', "\\#")
    };
    let names: Vec<_> = sources.iter().map(|source| escaped(source)).collect();
    let rule = format!("{}: {}\n", escaped(output), names.join(" "));
    Product::new(output.with_extension("d"), FileKind::Text, rule)
}

/// Writes none of the files if any of them would replace one that should be kept.
fn write_all(products: &[Product], sources: &[PathBuf]) -> io::Result<()> {
    let mut guard = Guard::new(sources);
    for product in products {
        guard.claim(&product.path, product.kind)?;
    }
    for product in products {
        rotor_files::write(&product.path, &product.bytes)?;
    }
    Ok(())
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
