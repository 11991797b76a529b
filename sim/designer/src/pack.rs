//! `pack`: proving levels, and making a cartridge of them.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rotor_files::Guard;
use rotor_levels::{Credits, Game, LevelFile, Prebuilt, Proof};
use rotor_puzzle::{Report, Search};
use serde::Serialize;

use crate::{Games, Refused, Verdict, level_files, levels, outputs};

const EXAMPLES: &str = "\
Examples:
  rotor pack my-levels --title \"Night Shift\" --author Ada -o night-shift.bin
  rotor pack twcfg.txt --title Marathon -o marathon.bin";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Level files of one game, or folders of them, in the order of play; or TimeWaste's twcfg.txt
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Up to 20 characters [default: the name of the ROM file]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Up to 20 characters
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    author: String,
    /// The ROM file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

/// What `--json` prints. A field is null if it is not known.
#[derive(Default, Serialize)]
struct Summary {
    game: Option<&'static str>,
    title: Option<String>,
    author: Option<String>,
    output: Option<String>,
    bytes: Option<usize>,
    reason: Option<String>,
    warnings: Vec<String>,
    levels: Vec<Report>,
}

pub fn run(arguments: &Arguments, games: &dyn Games, out: &mut impl Write) -> Result<Verdict> {
    let outcome = write_rom(arguments, games);
    let output = rotor_files::shown(&arguments.output);
    if arguments.json {
        let summary = match &outcome {
            Ok((credits, packing)) => packing.summary(credits, output),
            Err(error) => Summary {
                reason: Some(format!("{error:#}")),
                ..Summary::default()
            },
        };
        writeln!(out, "{}", serde_json::to_string(&summary)?)?;
        let (_, packing) = outcome?;
        return Ok(Verdict::of(packing.rom.is_ok()));
    }

    let (credits, packing) = outcome?;
    write!(out, "{}", packing.account())?;
    if packing.has_unproved_level() {
        return Ok(Verdict::Failed);
    }
    let size = packing.rom?.image.len();
    writeln!(out, "wrote {output}: {}, {size} bytes", credits.title())?;
    Ok(Verdict::Fine)
}

/// Writes nothing if the levels make no cartridge.
fn write_rom(arguments: &Arguments, games: &dyn Games) -> Result<(Credits, Packing)> {
    let paths = level_files::paths(&arguments.files)?;
    outputs::claim_rom(Guard::new(&paths), &arguments.output)?;
    let title = arguments.title.clone();
    let title = title.unwrap_or_else(|| usual_title(&arguments.output));
    let credits = Credits::new(&title, &arguments.author)?;

    let packing = Packing::of(&paths, &credits, games)?;
    if let Ok(rom) = &packing.rom {
        rotor_files::update(&arguments.output, &rom.image)?;
    }
    Ok((credits, packing))
}

/// After a file or a folder.
pub fn usual_title(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    rotor_levels::name_after_file(&stem)
}

/// What came of trying to make a cartridge of some files.
pub struct Packing {
    pub game: Game,
    pub rom: Result<Prebuilt, Refused>,
    /// TimeWaste's levels have none.
    proofs: Vec<Proof>,
    /// About TimeWaste's levels, or the order of the files.
    warnings: Vec<String>,
}

impl Packing {
    /// Fails only if something could not be read, or the files are not all of one game.
    pub fn of(paths: &[PathBuf], credits: &Credits, games: &dyn Games) -> Result<Self> {
        let files = paths.iter().map(|path| level_files::read_any(path));
        let files: Vec<LevelFile> = files.collect::<Result<_>>()?;
        if files.iter().any(is_for_timewaste) {
            ensure!(
                files.len() == 1,
                "TimeWaste's levels are all in one file: give it alone"
            );
            return Self::of_settings(&files[0], credits, games);
        }

        let warnings = Vec::from_iter(level_files::advice_on_order(&files));
        let proofs = level_files::prove(files, &crate::budget(), Search::IfOutdated, games)?;
        let game = proofs.first().context("there is no level to pack")?.game;
        let problems = Vec::from_iter(proofs.iter().flat_map(Proof::problem_lines));
        let rom = if problems.is_empty() {
            if let Some(other) = proofs.iter().find(|proof| proof.game != game) {
                let (first, other) = (&proofs[0].name, &other.name);
                anyhow::bail!(
                    "{first} and {other} are for different games: give one game's levels"
                );
            }
            let rom = games
                .prebuilt(game)?
                .with_levels(&Vec::from_iter(&proofs), credits);
            rom.map_err(|error| Refused(error.to_string()))
        } else {
            Err(Refused(problems.join("\n")))
        };

        Ok(Self {
            game,
            rom,
            proofs,
            warnings,
        })
    }

    fn of_settings(file: &LevelFile, credits: &Credits, games: &dyn Games) -> Result<Self> {
        let game = Game::TimeWaste;
        let (rom, warnings) = match games.prebuilt(game)?.with_settings(file, credits) {
            Ok((rom, warnings)) => (Ok(rom), warnings),
            Err(error) => (Err(Refused(error.to_string())), Vec::new()),
        };
        Ok(Self {
            game,
            rom,
            proofs: Vec::new(),
            warnings,
        })
    }

    fn summary(&self, credits: &Credits, output: String) -> Summary {
        Summary {
            game: Some(self.game.name()),
            title: Some(credits.title().into()),
            author: Some(credits.author().into()),
            output: self.rom.is_ok().then_some(output),
            bytes: self.rom.as_ref().ok().map(|rom| rom.image.len()),
            reason: self.rom.as_ref().err().map(Refused::to_string),
            warnings: self.warnings.clone(),
            levels: levels::reports(&self.proofs),
        }
    }

    /// Then the [`account`](Self::account) says why there is no ROM.
    pub fn has_unproved_level(&self) -> bool {
        !self.proofs.iter().all(Proof::is_fine)
    }

    /// What was proved, with any problems, advice and warnings.
    pub fn account(&self) -> String {
        let mut account = match self.game {
            Game::TimeWaste => String::new(),
            _ => rotor_levels::table(&self.proofs),
        };
        for warning in &self.warnings {
            account += &format!("{warning}\n");
        }
        account
    }

    /// The advice and the warnings alone.
    pub fn notes(&self) -> Vec<String> {
        let advice = self.proofs.iter().flat_map(Proof::advice_lines);
        let warnings = self.warnings.iter().cloned();
        advice.chain(warnings).collect()
    }
}

/// A text file whose first line is wrong is best told so.
fn is_for_timewaste(file: &LevelFile) -> bool {
    let is_text = file.name.to_lowercase().ends_with(".txt");
    file.is_settings() || (is_text && !file.is_level())
}
