//! `cargo xtask solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rotor_puzzle::{Budget, Level, Position, Solution, Solver, Unsolvable};
use rotor_rom::files;
use serde_json::json;

use crate::Verdict;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cargo xtask solve cart/rotor/levels/01-bubble-sort.toml --position 4,1,3,2"
)]
pub struct Arguments {
    /// A level file, with any board of up to 32 cells
    file: PathBuf,
    /// The number in each cell, in reading order
    #[arg(long, value_name = "3,1,2")]
    position: String,
    /// After this long, settle for a solution that may not be the shortest
    #[arg(long, default_value_t = Budget::default().search_time.as_secs() as u32)]
    seconds: u32,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let level = Level::parse(&files::read(&arguments.file)?)
        .with_context(|| files::shown(&arguments.file))?;
    let number = |word: &str| {
        word.parse()
            .map_err(|_| anyhow!("--position holds {word:?}, which is not a number"))
    };
    let words = arguments
        .position
        .split([',', ' ', '[', ']'])
        .filter(|word| !word.is_empty());
    let position = Position::from_numbers(
        &words.map(number).collect::<Result<Vec<_>>>()?,
        level.board.cells(),
    )?;
    let budget = Budget {
        search_time: Duration::from_secs(arguments.seconds.into()),
        ..Budget::default()
    };
    let outcome = Solver::new(&level.board, budget).solve(position);
    writeln!(
        out,
        "{}",
        if arguments.json {
            as_json(&outcome)
        } else {
            as_text(&outcome)
        }
    )?;
    Ok(Verdict::of(outcome.is_ok()))
}

fn as_json(outcome: &Result<Solution, Unsolvable>) -> String {
    match outcome {
        Ok(Solution { turns, optimal }) => {
            let turns = turns.iter().map(|turn| json!({ "rotor": turn.rotor + 1, "clockwise": turn.clockwise }));
            json!({ "solvable": true, "optimal": optimal, "turns": Vec::from_iter(turns) })
        }
        Err(reason) => json!({ "solvable": false, "optimal": false, "turns": [], "reason": reason.to_string() }),
    }
    .to_string()
}

fn as_text(outcome: &Result<Solution, Unsolvable>) -> String {
    match outcome {
        Ok(Solution { turns, .. }) if turns.is_empty() => "Already sorted.".to_owned(),
        Ok(Solution { turns, optimal }) => {
            let quality = if *optimal {
                "the fewest possible"
            } else {
                "perhaps not the fewest (the search timed out)"
            };
            let mut text = format!(
                "{} turn{}, {quality}:",
                turns.len(),
                if turns.len() == 1 { "" } else { "s" }
            );
            for turn in turns {
                let direction = if turn.clockwise {
                    "clockwise"
                } else {
                    "counter-clockwise"
                };
                text += &format!("\n  rotor {} {direction}", turn.rotor + 1);
            }
            text
        }
        Err(reason) => format!("Unsolvable: {reason}."),
    }
}
