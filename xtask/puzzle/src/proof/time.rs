//! Whether a level's time is enough for the model players, and what time would suit it.

use super::Playable;
use super::form::SECONDS;
use super::model::{Effort, INPUTS_PER_SECOND, SECONDS_OF_THOUGHT};
use crate::advice::{Advice, AdviceKind};
use crate::level::Fix;
use crate::problem::{Problem, ProblemKind};

/// The player who never stops must finish within this share of the time.
const SHARE_OF_TIME: f64 = 0.9;
/// The share that the thinking player needs in the middle of the bundled levels.
const USUAL_THINKING_SHARE: f64 = 0.55;
const ROUND_SECONDS: usize = 5;

/// To a tenth of a second.
pub(super) fn margin(needed: f64, level: &Playable) -> f64 {
    ((level.seconds as f64 - needed) * 10.0).round() / 10.0
}

pub(super) fn suggested(level: &Playable) -> usize {
    let seconds = (level.thinking_seconds() / USUAL_THINKING_SHARE) as usize;
    let round = seconds.next_multiple_of(ROUND_SECONDS);
    round.clamp(*SECONDS.start(), *SECONDS.end())
}

pub(super) fn missing(level: &Playable) -> Problem {
    let number = suggested(level);
    let message =
        format!("the key `seconds` is missing: `seconds = {number}` would suit this board");
    Problem::new(ProblemKind::TimeRange, message).mended_by(setting(number))
}

pub(super) fn setting(number: usize) -> Fix {
    Fix::Set {
        key: "seconds",
        number,
    }
}

pub(super) fn too_slow(level: &Playable) -> Option<Problem> {
    let needed = level.model_seconds();
    let enough = (needed / SHARE_OF_TIME).ceil() as usize;
    let seconds = level.seconds;
    if enough <= seconds {
        return None;
    }

    let fault = format!(
        "placing one number at a time, at {INPUTS_PER_SECOND} inputs a second, the worst deal \
         takes {needed:.0} of the {seconds} s"
    );
    let problem = |remedy: &str| Problem::new(ProblemKind::TooSlow, format!("{fault}; {remedy}"));
    if enough > *SECONDS.end() {
        return Some(problem(
            "no allowed time is enough, so use fewer numbers or add a rotor",
        ));
    }
    let remedy = format!("set `seconds` to {enough} or more");
    Some(problem(&remedy).mended_by(setting(suggested(level))))
}

pub(super) fn no_time_to_think(level: &Playable) -> Option<Advice> {
    let efforts = level.efforts();
    let is_lost = |effort: &&Effort| effort.thinking_seconds() > level.seconds as f64;
    let lost = efforts.iter().filter(is_lost).count();
    if lost == 0 {
        return None;
    }

    let enough = level.thinking_seconds().ceil() as usize;
    let remedy = if enough <= *SECONDS.end() {
        format!("set `seconds` to {enough} or more")
    } else {
        "use fewer numbers or add a rotor".to_owned()
    };
    let message = format!(
        "a player who thinks for {SECONDS_OF_THOUGHT} s before each sequence of turns loses \
         {lost} of the {} deals; {remedy}",
        efforts.len()
    );
    Some(Advice::new(AdviceKind::Thinking, message))
}
