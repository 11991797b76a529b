//! `solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rotor_levels::LevelFile;
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{Budget, GaveUp, Level, NoSolution, Position, Solution, Solver};
use serde_json::{Value, json};

use crate::{Verdict, level_files};

/// `--seconds 0` asks for a quick answer, not for none.
const LEAST_TIME: Duration = Duration::from_millis(500);

const EXAMPLES: &str = "\
Examples:
  rotor solve mine.toml --position 4,1,3,2
  rotor solve my-labyrinth.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A level file: a labyrinth, or any board of up to 32 cells
    file: PathBuf,
    /// The number in each cell, in reading order. A labyrinth takes none
    #[arg(long, value_name = "3,1,2")]
    position: Option<String>,
    /// After this long, settle for a solution that may not be the shortest
    #[arg(long, default_value_t = Budget::USUAL_SEARCH_TIME.as_secs() as u32)]
    seconds: u32,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    ensure!(
        !arguments.file.is_dir(),
        "{} is a folder, and this takes one level file",
        rotor_files::shown(&arguments.file)
    );
    let file = level_files::read(&arguments.file)?;
    let budget = Budget {
        search_time: Duration::from_secs(arguments.seconds.into()).max(LEAST_TIME),
        ..crate::budget()
    };

    let level = match Level::parse(&file.bytes) {
        Ok(level) => level,
        Err(_) if Labyrinth::claims(&file.bytes) => return escape(&file, arguments, &budget, out),
        Err(problem) => bail!(problem.in_file(&file.name)),
    };
    let list = arguments.position.as_deref();
    let list = list.context("give the number in each cell, such as --position 3,1,2")?;
    let position = Position::from_numbers(&numbers(list)?, level.board.cells())?;
    let outcome = Solver::new(&level.board, budget).solve(position);

    if arguments.json {
        writeln!(out, "{}", as_json(&outcome))?;
    } else {
        writeln!(out, "{}", as_text(&outcome))?;
    }
    Ok(Verdict::of(outcome.is_ok()))
}

fn escape(
    file: &LevelFile,
    arguments: &Arguments,
    budget: &Budget,
    out: &mut impl Write,
) -> Result<Verdict> {
    ensure!(
        arguments.position.is_none(),
        "{} is a labyrinth, which is solved from its start: leave out --position",
        file.name
    );
    let level =
        Labyrinth::parse(&file.bytes).map_err(|problem| anyhow!(problem.in_file(&file.name)))?;

    let answer = level.answer(budget)?;
    if arguments.json {
        writeln!(out, "{}", serde_json::to_string(&answer)?)?;
    } else {
        writeln!(out, "{answer}")?;
    }
    Ok(Verdict::of(answer.escape.is_ok()))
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
