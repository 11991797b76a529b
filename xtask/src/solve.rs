//! `cargo xtask solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rotor_puzzle::{Budget, GaveUp, Level, NoSolution, Position, Solution, Solver};
use serde_json::{Value, json};

use crate::{Verdict, files};

/// `--seconds 0` asks for a quick answer, not for none.
const LEAST_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    cargo xtask solve cart/rotor/levels/01-bubble-sort.toml --position 4,1,3,2")]
pub struct Arguments {
    /// A level file, with any board of up to 32 cells
    file: PathBuf,
    /// The number in each cell, in reading order
    #[arg(long, value_name = "3,1,2")]
    position: String,
    /// After this long, settle for a solution that may not be the shortest
    #[arg(long, default_value_t = Budget::USUAL_SEARCH_TIME.as_secs() as u32)]
    seconds: u32,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let file = files::read(&arguments.file)?;
    let level = Level::parse(&file).with_context(|| files::shown(&arguments.file))?;
    let position = Position::from_numbers(&numbers(&arguments.position)?, level.board.cells())?;

    let budget = Budget {
        search_time: Duration::from_secs(arguments.seconds.into()).max(LEAST_TIME),
        ..crate::budget()
    };
    let outcome = Solver::new(&level.board, budget).solve(position);

    if arguments.json {
        writeln!(out, "{}", as_json(&outcome))?;
    } else {
        writeln!(out, "{}", as_text(&outcome))?;
    }
    Ok(Verdict::of(outcome.is_ok()))
}

fn numbers(list: &str) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    for word in list
        .split([',', ' ', '[', ']'])
        .filter(|word| !word.is_empty())
    {
        let Ok(number) = word.parse() else {
            bail!("--position holds {word:?}, which is not a number");
        };
        numbers.push(number);
    }
    Ok(numbers)
}

fn as_json(outcome: &Result<Solution, NoSolution>) -> Value {
    match outcome {
        Ok(solution) => {
            let mut turns = Vec::new();
            for turn in &solution.turns {
                turns.push(json!({ "rotor": turn.rotor + 1, "clockwise": turn.clockwise }));
            }
            json!({ "solvable": true, "optimal": solution.optimal, "turns": turns })
        }
        Err(reason) => json!({
            "solvable": matches!(reason, NoSolution::GaveUp(_)),
            "optimal": false,
            "turns": [],
            "reason": reason.to_string(),
        }),
    }
}

fn as_text(outcome: &Result<Solution, NoSolution>) -> String {
    match outcome {
        Ok(solution) => list_of_turns(solution),
        Err(NoSolution::Unsolvable(reason)) => format!("Unsolvable: {reason}."),
        Err(NoSolution::GaveUp(reason @ GaveUp::OutOfTime)) => {
            format!("It can be sorted, but {reason} before it found how. Give it more --seconds.")
        }
        Err(NoSolution::GaveUp(reason)) => format!("It can be sorted, but {reason}."),
    }
}

fn list_of_turns(solution: &Solution) -> String {
    let count = match solution.turns.len() {
        0 => return "Already sorted.".to_owned(),
        1 => "1 turn".to_owned(),
        count => format!("{count} turns"),
    };
    let quality = if solution.optimal {
        "the fewest possible"
    } else {
        "perhaps not the fewest (the search was cut short)"
    };

    let mut text = format!("{count}, {quality}:");
    for turn in &solution.turns {
        let direction = if turn.clockwise {
            "clockwise"
        } else {
            "counter-clockwise"
        };
        text += &format!("\n  rotor {} {direction}", turn.rotor + 1);
    }
    text
}
