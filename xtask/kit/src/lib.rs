//! What vxcc adds to a game's own sources: the library behind `<vectrex/game.h>`, and the art and
//! music behind `assets.h`. Internal to Rotor: its items may change in any release.
//!
//! [`build`] and [`translate`] stand in for the compiler's own. A program that builds without the
//! kit is built without it, so a stray file in its folder can change nothing. Otherwise a `survey`
//! finds which names it uses, and only those take up ROM.

mod files;
mod library;
mod survey;
mod svg;
mod ym;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use rotor_assets::HEADER_MARK;
use rotor_assets::art::Stroke;
use rotor_assets::{Bundle, Fit, Imported, Importer, Kind};
use vectrex_compiler::{
    Cartridge, Diagnostic, Dialect, Failure, Options, Reader, Stage, Translation,
};

use files::{ASSETS_HEADER, Files, GAME_HEADER};
use survey::Survey;

/// Drawings often hold the photograph that they were traced from.
const SVG_MIB: u64 = 16;
const YM_MIB: u64 = 2;

pub struct Built {
    pub cartridge: Cartridge,
    /// A line on the cost of each figure and recording.
    pub report: Vec<String>,
}

/// Whether an input is art or music.
pub fn is_asset(path: &Path) -> bool {
    Kind::of(path).is_some()
}

pub fn build(inputs: &[PathBuf], options: &Options, disk: &dyn Reader) -> Result<Built, Failure> {
    let options = &offering_headers(options);
    let mut sources = sources_among(inputs);
    let mut plain_failure = None;
    if sources.len() == inputs.len() {
        match vectrex_compiler::build(&sources, options, disk) {
            Ok(cartridge) => {
                let report = Vec::new();
                return Ok(Built { cartridge, report });
            }
            Err(failure) => plain_failure = Some(failure),
        }
    }

    let survey = Survey::of(&sources, options, disk);
    if let Some(failure) = plain_failure
        && !survey.wants_anything()
    {
        return Err(failure);
    }

    let mut kit = Kit::for_program(inputs, &survey, options, disk)?;
    sources.extend(kit.add_sources(&survey));
    let mut cartridge = vectrex_compiler::build(&sources, &kit.options, &kit.files)?;

    cartridge.files_read = kit.files.read_from_disk();
    cartridge.warnings.extend(kit.warnings()?);
    if let Some(build) = &mut cartridge.debug.build {
        let sources = &mut build.sources;
        sources.retain(|(name, _)| !files::is_own(Path::new(name)));
    }
    let report = kit.bundle.report;
    Ok(Built { cartridge, report })
}

/// Takes one of the `inputs` part of the way. It gets only the kit's headers.
pub fn translate(
    path: &Path,
    inputs: &[PathBuf],
    stage: Stage,
    options: &Options,
    disk: &dyn Reader,
) -> Result<Translation, Failure> {
    let options = &offering_headers(options);
    let failure = match vectrex_compiler::translate(path, stage, options, disk) {
        Ok(translation) => return Ok(translation),
        Err(failure) => failure,
    };
    let survey = Survey::of(&[path.to_owned()], options, disk);
    if !survey.wants_anything() {
        return Err(failure);
    }

    let kit = Kit::for_program(inputs, &survey, options, disk)?;
    let mut translation = vectrex_compiler::translate(path, stage, &kit.options, &kit.files)?;
    translation.files_read = kit.files.read_from_disk();
    Ok(translation)
}

/// The name and the text of each header that vxcc gives this program, for an editor to read.
pub fn headers(
    inputs: &[PathBuf],
    options: &Options,
    disk: &dyn Reader,
) -> Result<Vec<(&'static str, String)>, Failure> {
    let mut survey = Survey::of(&sources_among(inputs), options, disk);
    survey.wants_assets = true;
    let kit = Kit::for_program(inputs, &survey, options, disk)?;

    let built_in =
        vectrex_compiler::headers(options.dialect).map(|(name, text)| (name, text.to_owned()));
    let mut headers = Vec::from_iter(built_in);
    if options.dialect != Dialect::Gcc6809 {
        headers.push((GAME_HEADER, library::HEADER.to_owned()));
    }
    headers.push((ASSETS_HEADER, kit.bundle.header()));
    Ok(headers)
}

/// So that the compiler can suggest the kit's headers to a program that lacks or misspells them.
fn offering_headers(options: &Options) -> Options {
    let mut options = options.clone();
    if options.dialect != Dialect::Gcc6809 {
        options.other_headers = &[(GAME_HEADER, library::HEADER), (ASSETS_HEADER, "")];
    }
    options
}

fn sources_among(inputs: &[PathBuf]) -> Vec<PathBuf> {
    let sources = inputs.iter().filter(|input| !is_asset(input));
    sources.cloned().collect()
}

fn failure(message: String, has_unreadable_input: bool) -> Failure {
    Failure {
        diagnostics: vec![Diagnostic::error(message, None)],
        has_unreadable_input,
    }
}

struct Kit<'r> {
    files: Files<'r>,
    options: Options,
    bundle: Bundle,
}

impl<'r> Kit<'r> {
    /// With its two headers.
    fn for_program(
        inputs: &[PathBuf],
        survey: &Survey,
        options: &Options,
        disk: &'r dyn Reader,
    ) -> Result<Self, Failure> {
        let mut files = Files::over(disk);
        let assets = assets_of(inputs, survey, disk)?;
        let is_used = |name: &str| survey.has(name);
        let bundle = Bundle::of(&assets, &files, &files, &library::font(), &is_used)
            .map_err(|message| failure(message, false))?;

        files.add_header(GAME_HEADER, library::HEADER);
        files.add_header(ASSETS_HEADER, &bundle.header());
        Ok(Kit {
            files,
            options: files::with_own_headers(options),
            bundle,
        })
    }

    /// Returns what is to be linked with the program.
    fn add_sources(&mut self, survey: &Survey) -> Vec<PathBuf> {
        let mut sources = Vec::new();
        if survey.wants_library {
            let has_recording = self.bundle.has_recording;
            sources = library::add(&mut self.files, &mut self.options, survey, has_recording);
        }

        for (index, (path, assembly)) in self.bundle.assemblies.iter().enumerate() {
            // Files in different folders may have one name.
            let name = path.file_name().unwrap_or_default().display();
            sources.push(self.files.add(&format!("{index}/{name}.asm"), assembly));
        }
        sources
    }

    fn warnings(&self) -> Result<Vec<Diagnostic>, Failure> {
        let messages = self.bundle.warnings.iter();
        if self.options.warnings_are_errors && !self.bundle.warnings.is_empty() {
            return Err(Failure {
                diagnostics: messages.map(|text| Diagnostic::error(text, None)).collect(),
                has_unreadable_input: false,
            });
        }
        Ok(messages
            .map(|text| Diagnostic::warning(text, None))
            .collect())
    }
}

/// Those among the inputs, and if the program includes `assets.h`, those that lie beside a source.
fn assets_of(
    inputs: &[PathBuf],
    survey: &Survey,
    disk: &dyn Reader,
) -> Result<Vec<PathBuf>, Failure> {
    let mut assets = Vec::new();
    for input in inputs {
        if is_asset(input) {
            // One that the program does not use is never read, so a slip in its name would pass.
            if !disk.is_file(input) {
                let message = format!("cannot read {}: there is no such file", input.display());
                return Err(failure(message, true));
            }
            assets.push(input.clone());
        } else if survey.wants_assets
            && let Some(folder) = input.parent()
        {
            let beside = disk.list_by_ending(folder, "").unwrap_or_default();
            let is_wanted = |path: &PathBuf| is_asset(path) && disk.is_file(path);
            assets.extend(beside.into_iter().filter(is_wanted));
        }
    }

    let mut seen = HashSet::new();
    assets.retain(|path| seen.insert(disk.identity(path)));
    Ok(assets)
}

impl Importer for Files<'_> {
    fn drawing(&self, path: &Path, fit: Fit) -> Result<Imported<Vec<Stroke>>, String> {
        let bytes = self.read(path, SVG_MIB).map_err(|why| why.to_string())?;
        in_file(path, svg::import(&rotor_text::decode(&bytes), fit))
    }

    fn recording(&self, path: &Path, label: &str) -> Result<Imported<String>, String> {
        let bytes = self.read(path, YM_MIB).map_err(|why| why.to_string())?;
        in_file(path, ym::import(&bytes, label))
    }
}

/// Puts the file's name before an error, and before each warning.
fn in_file<T>(path: &Path, outcome: Result<Imported<T>, String>) -> Result<Imported<T>, String> {
    let named = |message: String| format!("{}: {message}", path.display());
    let mut imported = outcome.map_err(named)?;
    imported.warnings = imported.warnings.into_iter().map(named).collect();
    Ok(imported)
}
