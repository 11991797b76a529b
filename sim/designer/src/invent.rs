//! `levels --invent`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};
use rotor_files::{Disk, Reader};
use rotor_puzzle::{Budget, Inventor, Wish};

use crate::{Games, Refused, level_files};

const RATINGS: RangeInclusive<usize> = 1..=48;
/// A difficulty that is given as a rating allows this much either way.
const LEEWAY: usize = 5;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Inventing")]
pub struct Arguments {
    /// Invent this many new levels for ROTOR, with a sheet to choose from
    #[arg(long, value_name = "COUNT", num_args = 0..=1, default_missing_value = "12")]
    #[arg(value_parser = whole_number(1..=Wish::MOST_LEVELS))]
    invent: Option<usize>,
    /// The numbers on each board, from 4 to 12
    #[arg(long, value_name = "COUNT", default_value_t = 8, requires = "invent")]
    #[arg(value_parser = whole_number(Wish::CELLS))]
    cells: usize,
    /// easy, medium, hard, or a rating from 1 to 48 [default: any]
    #[arg(long, value_name = "HOW", value_parser = ratings, requires = "invent")]
    difficulty: Option<RangeInclusive<usize>>,
    /// The same seed gives the same levels
    #[arg(long, value_name = "N", default_value_t = 1, requires = "invent")]
    seed: u64,
    /// The folder for the new levels and their sheet
    #[arg(
        short,
        long,
        value_name = "FOLDER",
        default_value = "invented",
        requires = "invent"
    )]
    output: PathBuf,
}

fn whole_number(range: RangeInclusive<usize>) -> RangedU64ValueParser<usize> {
    (*range.start() as u64..=*range.end() as u64).into()
}

fn ratings(difficulty: &str) -> Result<RangeInclusive<usize>, &'static str> {
    match difficulty.to_lowercase().as_str() {
        "easy" => Ok(1..=16),
        "medium" => Ok(17..=32),
        "hard" => Ok(33..=48),
        number => match number.parse() {
            Ok(rating) if RATINGS.contains(&rating) => {
                Ok(rating.saturating_sub(LEEWAY)..=rating + LEEWAY)
            }
            _ => Err("give easy, medium, hard, or a rating from 1 to 48"),
        },
    }
}

impl Arguments {
    pub fn is_wanted(&self) -> bool {
        self.invent.is_some()
    }

    pub fn is_met_by(&self, levels: usize) -> bool {
        self.invent.is_none_or(|wanted| levels == wanted)
    }

    pub fn usual_sheet(&self) -> Option<PathBuf> {
        self.is_wanted().then(|| self.output.join("sheet.svg"))
    }

    /// Gives the files' paths. It says so if it found fewer than were wanted.
    pub fn write_levels(&self, games: &dyn Games, budget: &Budget) -> Result<Vec<PathBuf>> {
        let wanted = self.invent.unwrap_or_default();
        let wish = Wish {
            cells: self.cells,
            ratings: self.difficulty.clone().unwrap_or(RATINGS),
            seed: self.seed,
        };
        let yardstick = crate::yardstick(games)?;
        let mut inventor = Inventor::new(wish, &yardstick, budget.clone());

        let style = ProgressStyle::with_template("inventing {wide_bar} {pos} of {len}, {elapsed}")?;
        let bar = ProgressBar::new(wanted as u64).with_style(style);
        let mut levels = Vec::new();
        while levels.len() < wanted
            && let Some((name, file)) = inventor.invent()?
        {
            let stem = name.to_lowercase().replace(' ', "-");
            let path = self
                .output
                .join(format!("{:02}-{stem}.toml", levels.len() + 1));
            levels.push((path, file));
            bar.inc(1);
        }
        bar.finish_and_clear();

        if levels.len() < wanted {
            let shortfall = self.shortfall(levels.len(), &inventor.ratings_seen);
            ensure!(!levels.is_empty(), Refused(shortfall));
            writeln!(io::stderr(), "{shortfall}")?;
        }
        store(&self.output, levels)
    }

    fn shortfall(&self, found: usize, ratings_seen: &[usize]) -> String {
        let wanted = self.invent.unwrap_or_default();
        let mut message = format!(
            "found only {found} of {wanted} new boards of {} cells",
            self.cells
        );
        if self.difficulty.is_some()
            && let (Some(least), Some(most)) =
                (ratings_seen.iter().min(), ratings_seen.iter().max())
        {
            message += &format!(" at that difficulty: those tried were rated {least} to {most}");
        }
        message + "; try other --cells"
    }
}

/// Nothing is written if any would replace a level that has been edited, or if the folder has other
/// levels, whose numbers and sheet these would take.
fn store(folder: &Path, levels: Vec<(PathBuf, Vec<u8>)>) -> Result<Vec<PathBuf>> {
    if folder.is_dir() {
        for present in Disk.list_by_ending(folder, ".toml")? {
            ensure!(
                levels.iter().any(|(path, _)| *path == present),
                "{} holds other levels already: choose another folder with -o",
                rotor_files::shown(folder)
            );
        }
    }
    for (path, file) in &levels {
        ensure!(
            !path.exists() || level_files::read(path)?.bytes == *file,
            "{} exists, so it is not overwritten: choose another folder with -o",
            rotor_files::shown(path)
        );
    }

    let mut paths = Vec::new();
    for (path, file) in levels {
        rotor_files::update(&path, file)?;
        paths.push(path);
    }
    Ok(paths)
}
