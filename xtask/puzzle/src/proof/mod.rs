//! Proving a level: well formed, fair, and playable in time.

mod fairness;
mod form;
mod frame_cost;
mod legibility;
mod model;
mod overlap;
mod time;
mod twins;

use serde::Serialize;

pub use self::form::printable;
pub(crate) use self::form::{SECONDS, respelling};
pub use self::model::Effort;
pub(crate) use self::twins::are_twins;
pub use self::twins::find_twins;
use crate::advice::Advice;
use crate::board::Board;
use crate::budget::GaveUp;
use crate::coach::Coach;
use crate::deals::Deals;
use crate::layout::ScreenLayout;
use crate::level::{Found, Level, Numerals};
use crate::navigation::Navigation;
use crate::place::Subject;
use crate::position::Position;
use crate::problem::{Problem, ProblemKind, Unproved};
use crate::search::Solver;

/// A coach for a larger board takes seconds to find, so fewer orders of placing are tried.
const MOST_CELLS_FOR_EVERY_ORDER: usize = 12;
const ORDERS_FOR_A_LARGE_BOARD: usize = 2;
const RENEW: &str = "run `rotor levels --write` on this file";

/// All that the cartridge needs of a level.
#[derive(Clone, Debug)]
pub struct Playable {
    /// In the BIOS's font, as is `lesson`.
    pub name: String,
    pub lesson: String,
    pub seconds: usize,
    pub par: usize,
    pub numerals: Numerals,
    pub board: Board,
    pub layout: ScreenLayout,
    pub navigation: Navigation,
    /// The board is too busy to outline the rotors at rest.
    pub plain_rotors: bool,
    pub deals: Deals,
    pub coach: Coach,
}

impl Playable {
    /// Takes the file's findings on trust, as far as checking them would need a search.
    pub fn from_stored(level: &Level) -> Result<Self, Problem> {
        let layout = ScreenLayout::fit(level);
        if let Some(problem) = form::problems(level, &layout).into_iter().next() {
            return Err(problem);
        }

        let (Some(par), Some(found)) = (level.par, &level.found) else {
            let message = format!("the level has no par and deals yet; {RENEW}");
            return Err(Problem::new(ProblemKind::Deals, message));
        };
        found.deals.check_length(par).map_err(outdated)?;
        found.coach.verify(&level.board).map_err(outdated)?;
        Ok(Self::new(level, layout, par, found.clone()))
    }

    fn new(level: &Level, layout: ScreenLayout, par: usize, Found { deals, coach }: Found) -> Self {
        let mut playable = Self {
            name: form::printable(level.name.as_deref().unwrap_or_default()),
            lesson: form::printable(&level.lesson),
            seconds: level.seconds.unwrap_or(*SECONDS.end()),
            numerals: level.numerals,
            board: level.board.clone(),
            navigation: Navigation::of(&layout),
            plain_rotors: frame_cost::plain_rotors(level, &layout).unwrap_or(true),
            layout,
            par,
            deals,
            coach,
        };

        // Every level that is in time with either rule for the stick must stay so.
        if time::too_slow(&playable).is_some() {
            let other = Self {
                navigation: Navigation::straightest(&playable.layout),
                ..playable.clone()
            };
            if other.navigation.dead_end().is_none() && time::too_slow(&other).is_none() {
                playable = other;
            }
        }
        playable
    }

    /// What each deal takes, sorted as the coach does it. This needs no search.
    pub fn efforts(&self) -> Vec<Effort> {
        let deals = self.deals.positions(&self.board);
        deals.into_iter().map(|deal| self.effort(deal)).collect()
    }

    fn effort(&self, deal: Position) -> Effort {
        Effort::of(&self.board, &self.navigation, &self.coach, deal)
    }

    /// The least and the most turns that the coach asks for, over the deals.
    pub fn coach_turns(&self) -> [usize; 2] {
        let efforts = self.efforts();
        let turns = || efforts.iter().map(|effort| effort.turns);
        [turns().min(), turns().max()].map(Option::unwrap_or_default)
    }

    /// The time on the worst deal of the player who never stops.
    fn model_seconds(&self) -> f64 {
        let seconds = self.efforts().into_iter().map(Effort::seconds);
        seconds.fold(0.0, f64::max)
    }

    /// The time on the worst deal of the player who thinks before each word.
    pub fn thinking_seconds(&self) -> f64 {
        let seconds = self.efforts().into_iter().map(Effort::thinking_seconds);
        seconds.fold(0.0, f64::max)
    }
}

/// What is wrong with a level, as far as that can be told at once, with no search.
pub fn problems_of_form(level: &Level, layout: &ScreenLayout) -> Vec<Problem> {
    form::problems(level, layout)
}

/// Whether a level's file alone shows nothing to mend or to improve. That needs no search.
pub(crate) fn is_plainly_drawn(level: &Level, layout: &ScreenLayout) -> bool {
    form::problems(level, layout).is_empty() && legibility::advice(layout).is_empty()
}

/// When `prove` looks for deals and a coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Only if the file has none. Stored ones that fail are problems.
    IfMissing,
    /// Also if the stored ones fail.
    IfOutdated,
}

/// One entry of `rotor levels --json`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// As messages show it.
    pub file: String,
    pub name: Option<String>,
    /// In decimal, since it may not fit a JSON number.
    pub order: Option<String>,
    pub diameter: Option<usize>,
    pub distance_counts: Option<Vec<u64>>,
    pub par: Option<usize>,
    /// For a labyrinth, whose par is the fewest slides found: whether none fewer will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    pub deals: Option<usize>,
    /// The seconds that the model player has left on the worst deal.
    pub margin: Option<f64>,
    /// The same for a player who also thinks before each of the coach's words.
    pub thinking_margin: Option<f64>,
    /// The least and the most that the coach needs, over the deals.
    pub coach_turns: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested_seconds: Option<usize>,
    /// Its place among the bundled levels by the work that it takes, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<usize>,
    /// In cycles, once every deal has been played on a cartridge.
    pub worst_frame: Option<u64>,
    #[serde(flatten)]
    pub labyrinth: Option<crate::labyrinth::Findings>,
    pub problems: Vec<Problem>,
    pub advice: Vec<Advice>,
    /// Of any board that could be read, sound or not.
    #[serde(skip)]
    pub layout: Option<ScreenLayout>,
    /// Present once deals and a coach are known, even if the time is too short.
    #[serde(skip)]
    pub playable: Option<Playable>,
}

/// `solver` is one for the level's board.
pub fn prove(level: &Level, solver: &mut Solver, search: Search) -> Result<Report, GaveUp> {
    let layout = ScreenLayout::fit(level);
    solver.tabulate(&|_| {})?;
    let distance_counts = solver.distance_counts();

    let mut report = Report {
        name: level.name.clone(),
        order: Some(solver.order().to_string()),
        diameter: distance_counts.map(|counts| counts.len() - 1),
        distance_counts: distance_counts.map(<[u64]>::to_vec),
        par: level.par,
        problems: form::problems(level, &layout),
        layout: Some(layout.clone()),
        ..Report::default()
    };

    // To suggest a time takes the rest of the proof.
    let lacks_only_a_time = level.seconds.is_none() && report.problems.len() == 1;
    if !report.problems.is_empty() && !lacks_only_a_time {
        return Ok(report);
    }

    report.advice = legibility::advice(&layout);
    match make_playable(level, layout, solver, search) {
        Ok(mut playable) => {
            if lacks_only_a_time {
                playable.seconds = time::suggested(&playable);
                report.problems = vec![time::missing(&playable)];
            }
            let stored = level.found.as_ref().map(|found| &found.deals);
            let uneven = fairness::uneven_deals(&playable, stored == Some(&playable.deals));
            report.advice.extend(uneven);
            report.add(playable);
        }
        Err(Unproved::Problem(problem)) => report.problems.push(problem),
        Err(Unproved::GaveUp(reason)) => return Err(reason),
    }
    Ok(report)
}

impl Report {
    fn add(&mut self, playable: Playable) {
        self.problems.extend(time::too_slow(&playable));
        self.advice.extend(time::no_time_to_think(&playable));
        self.margin = Some(time::margin(playable.model_seconds(), &playable));
        self.thinking_margin = Some(time::margin(playable.thinking_seconds(), &playable));
        self.suggested_seconds = Some(time::suggested(&playable));

        self.coach_turns = Some(playable.coach_turns());
        self.par = Some(playable.par);
        self.deals = Some(playable.deals.seeds.len());
        self.playable = Some(playable);
    }
}

/// Checks the deals and the coach that the file holds, or searches for them.
fn make_playable(
    level: &Level,
    layout: ScreenLayout,
    solver: &mut Solver,
    search: Search,
) -> Result<Playable, Unproved> {
    if let (Some(par), Some(found)) = (level.par, &level.found) {
        match verify(&level.board, solver, par, found) {
            Ok(()) => return Ok(Playable::new(level, layout, par, found.clone())),
            Err(Unproved::Problem(_)) if search == Search::IfOutdated => {}
            Err(Unproved::Problem(problem)) => return Err(outdated(problem).into()),
            Err(gave_up) => return Err(gave_up),
        }
    }

    let board = &level.board;
    let (par, deals) = Deals::find(board, solver, level.par)?;
    let most_orders = if board.cells() > MOST_CELLS_FOR_EVERY_ORDER {
        ORDERS_FOR_A_LARGE_BOARD
    } else {
        usize::MAX
    };

    let mut choices = Vec::new();
    for coach in Coach::candidates(board, most_orders, &solver.budget().no_deadline())? {
        let deals = deals.clone();
        choices.push(Playable::new(
            level,
            layout.clone(),
            par,
            Found { deals, coach },
        ));
    }

    let quickest = choices
        .into_iter()
        .min_by(|a, b| a.model_seconds().total_cmp(&b.model_seconds()));
    let message = "placing the last numbers takes too many turns to search; add a smaller rotor";
    let quickest = quickest.ok_or_else(|| Problem::new(ProblemKind::Coach, message))?;

    let found = Found {
        deals: fairness::even_deals(&quickest, solver)?,
        coach: quickest.coach,
    };
    Ok(Playable::new(level, layout, par, found))
}

fn verify(board: &Board, solver: &mut Solver, par: usize, found: &Found) -> Result<(), Unproved> {
    found.deals.verify(board, solver, par)?;
    found.coach.verify(board)?;
    Ok(())
}

fn outdated(problem: Problem) -> Problem {
    Problem::new(problem.kind, format!("{problem}; {RENEW}")).about(Subject::Key("found"))
}
