//! Proving a level: well formed, fair, and playable in time.

mod form;
mod frame_cost;
mod twins;

use serde::Serialize;

pub(crate) use self::form::printable;
pub use self::twins::find_twins;
use crate::board::{Board, Turn};
use crate::coach::Coach;
use crate::deals::Deals;
use crate::layout::Layout;
use crate::level::{Level, Numerals};
use crate::navigation::Navigation;
use crate::problem::{Kind, Problem};
use crate::search::Solver;

/// The model player's pace, counting pushes of the stick as well as turns.
const INPUTS_PER_SECOND: f64 = 1.5;
/// The model player must finish within this share of the time.
const SHARE_OF_TIME: f64 = 0.9;
/// A coach for a larger board takes seconds to find, so fewer orders of placing are tried.
const MOST_CELLS_FOR_EVERY_ORDER: usize = 12;
const RENEW: &str = "run `cargo xtask levels --write` on this file";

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
    pub layout: Layout,
    pub navigation: Navigation,
    /// The board is too busy to outline the rotors at rest.
    pub plain_rotors: bool,
    pub deals: Deals,
    pub coach: Coach,
}

impl Playable {
    /// Takes the file's findings on trust, as far as checking them would need a search.
    pub fn from_stored(level: &Level) -> Result<Self, Problem> {
        let layout = Layout::fit(level);
        if let Some(problem) = form::problems(level, &layout).into_iter().next() {
            return Err(problem);
        }
        let (Some(par), Some(found)) = (level.par, &level.found) else {
            return Err(Problem::new(
                Kind::Deals,
                format!("the level has no par and deals yet; {RENEW}"),
            ));
        };
        found
            .deals
            .check_length(par)
            .and_then(|()| found.coach.verify(&level.board))
            .map_err(outdated)?;
        Ok(Self::new(
            level,
            layout,
            par,
            found.deals.clone(),
            found.coach.clone(),
        ))
    }

    fn new(level: &Level, layout: Layout, par: usize, deals: Deals, coach: Coach) -> Self {
        Self {
            name: form::printable(level.name.as_deref().unwrap_or_default()),
            lesson: form::printable(&level.lesson),
            seconds: level.seconds.unwrap_or_default(),
            numerals: level.numerals,
            board: level.board.clone(),
            navigation: Navigation::of(&layout),
            plain_rotors: frame_cost::plain_rotors(level, &layout).unwrap_or(true),
            layout,
            par,
            deals,
            coach,
        }
    }

    /// Turns and pushes of the stick, starting on the first rotor.
    fn inputs(&self, turns: &[Turn]) -> usize {
        let rotors = Vec::from_iter([0].into_iter().chain(turns.iter().map(|turn| turn.rotor)));
        let pushes = |pair: &[usize]| {
            self.navigation
                .route(pair[0], pair[1])
                .map_or(0, |route| route.len())
        };
        turns.len() + rotors.windows(2).map(pushes).sum::<usize>()
    }

    /// The model player's time on the worst deal: one number after another, as the coach does it.
    fn model_seconds(&self) -> f64 {
        let inputs = |position| self.inputs(&self.coach.solution(&self.board, position));
        self.deals
            .positions(&self.board)
            .into_iter()
            .map(inputs)
            .max()
            .unwrap_or(0) as f64
            / INPUTS_PER_SECOND
    }
}

/// When `prove` looks for deals and a coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Only if the file has none. Stored ones that fail are problems.
    IfMissing,
    /// Also if the stored ones fail.
    IfOutdated,
}

/// One entry of `cargo xtask levels --json`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub name: Option<String>,
    /// In decimal, since it may not fit a JSON number.
    pub order: Option<String>,
    pub diameter: Option<usize>,
    pub distance_counts: Option<Vec<u64>>,
    pub par: Option<usize>,
    /// For a labyrinth, whose par is the fewest tile moves found: whether none fewer will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    pub deals: Option<usize>,
    /// The seconds that the model player has left on the worst deal.
    pub margin: Option<f64>,
    /// In cycles, once every deal has been played on a cartridge.
    pub worst_frame: Option<u64>,
    pub problems: Vec<Problem>,
    /// Present once deals and a coach are known, even if the time is too short.
    #[serde(skip)]
    pub playable: Option<Playable>,
}

/// `solver` is one for the level's board.
pub fn prove(level: &Level, solver: &mut Solver, search: Search) -> Report {
    let layout = Layout::fit(level);
    let distance_counts = solver.distance_counts(&|_| {}).map(<[u64]>::to_vec);
    let mut report = Report {
        name: level.name.clone(),
        order: Some(solver.order().to_string()),
        diameter: distance_counts.as_ref().map(|counts| counts.len() - 1),
        distance_counts,
        par: level.par,
        problems: form::problems(level, &layout),
        ..Report::default()
    };
    if !report.problems.is_empty() {
        return report;
    }
    match complete(level, layout, solver, search) {
        Err(problem) => report.problems.push(problem),
        Ok(playable) => {
            let needed = playable.model_seconds();
            report.problems.extend(too_slow(needed, playable.seconds));
            report.margin = Some(((playable.seconds as f64 - needed) * 10.0).round() / 10.0);
            report.par = Some(playable.par);
            report.deals = Some(playable.deals.seeds.len());
            report.playable = Some(playable);
        }
    }
    report
}

fn complete(
    level: &Level,
    layout: Layout,
    solver: &mut Solver,
    search: Search,
) -> Result<Playable, Problem> {
    let board = &level.board;
    if let (Some(par), Some(found)) = (level.par, &level.found) {
        match found
            .deals
            .verify(board, solver, par)
            .and_then(|()| found.coach.verify(board))
        {
            Ok(()) => {
                return Ok(Playable::new(
                    level,
                    layout,
                    par,
                    found.deals.clone(),
                    found.coach.clone(),
                ));
            }
            Err(problem) if search == Search::IfMissing => return Err(outdated(problem)),
            Err(_) => {}
        }
    }
    let (par, deals) = Deals::find(board, solver, level.par)?;
    let coaches = Coach::candidates(
        board,
        if board.cells() > MOST_CELLS_FOR_EVERY_ORDER {
            2
        } else {
            usize::MAX
        },
    );
    let choices = coaches
        .into_iter()
        .map(|coach| Playable::new(level, layout.clone(), par, deals.clone(), coach));
    choices
        .min_by(|a, b| a.model_seconds().total_cmp(&b.model_seconds()))
        .ok_or_else(|| {
            Problem::new(
                Kind::Coach,
                "placing the last numbers takes too many turns to search; add a smaller rotor",
            )
        })
}

fn outdated(problem: Problem) -> Problem {
    Problem {
        message: format!("{problem}; {RENEW}"),
        ..problem
    }
}

fn too_slow(needed: f64, seconds: usize) -> Option<Problem> {
    let enough = (needed / SHARE_OF_TIME).ceil() as usize;
    let advice = match enough {
        _ if enough <= seconds => return None,
        ..=90 => format!("set `seconds` to {enough} or more"),
        _ => "no allowed time is enough, so use fewer numbers or add a rotor".to_owned(),
    };
    let pace = format!("placing one number at a time, at {INPUTS_PER_SECOND} inputs a second");
    Some(Problem::new(
        Kind::TooSlow,
        format!("{pace}, the worst deal takes {needed:.0} of the {seconds} s; {advice}"),
    ))
}
