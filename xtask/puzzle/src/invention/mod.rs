//! Inventing levels: sketching boards at random, and keeping those that prove with no advice.

mod sketch;

use std::ops::RangeInclusive;

use fastrand::Rng;

use self::sketch::{pick, sketch};
use crate::board::Board;
use crate::budget::{Budget, GaveUp};
use crate::layout::ScreenLayout;
use crate::level::shapes::Assembly;
use crate::level::{Level, with_findings};
use crate::point::Point;
use crate::proof::{self, Playable, Search, are_twins, prove};
use crate::search::Solver;
use crate::sorting::sort;
use crate::yardstick::Yardstick;

/// The search ends after so many sketches in a row, or so many proofs, have given no level.
const MOST_SKETCHES: usize = 30_000;
const MOST_PROOFS: usize = 150;
/// Boards with rotors of the same sizes are alike, even if they are joined in another way. One more
/// of a kind is allowed after each so many sketches that gave no level.
const SKETCHES_BEFORE_A_REPEAT: usize = 1_500;
/// In steps of the screen. With numbers any nearer, the rotors between them are tiny.
const LEAST_SPACING: f64 = 52.0;
/// The longest time, for the first proof.
const AMPLE_SECONDS: usize = 90;

const MATERIALS: [&str; 16] = [
    "Amber", "Brass", "Copper", "Coral", "Crystal", "Ebony", "Flint", "Glass", "Iron", "Ivory",
    "Jade", "Marble", "Onyx", "Pearl", "Silver", "Velvet",
];
const THINGS: [&str; 16] = [
    "Anchor", "Beetle", "Brooch", "Buckle", "Charm", "Comet", "Crest", "Crown", "Engine", "Kite",
    "Knot", "Lantern", "Locket", "Mask", "Moth", "Totem",
];

#[derive(Clone, Debug)]
pub struct Wish {
    pub cells: usize,
    /// As the yardstick rates levels.
    pub ratings: RangeInclusive<usize>,
    pub seed: u64,
}

impl Wish {
    /// A larger board takes too long to prove, to try many.
    pub const CELLS: RangeInclusive<usize> = 4..=12;
    /// Fewer than there are names.
    pub const MOST_LEVELS: usize = 100;
}

pub struct Inventor<'a> {
    wish: Wish,
    yardstick: &'a Yardstick,
    budget: Budget,
    random: Rng,
    /// Every board that has been proved, whether it was kept or not.
    tried: Vec<Board>,
    kept: Vec<Board>,
    names: Vec<String>,
    /// Of the sound boards, wished for or not.
    pub ratings_seen: Vec<usize>,
}

impl<'a> Inventor<'a> {
    pub fn new(wish: Wish, yardstick: &'a Yardstick, budget: Budget) -> Self {
        let mut random = Rng::with_seed(wish.seed);
        let mut names = Vec::new();
        while names.len() < Wish::MOST_LEVELS {
            let name = [&MATERIALS, &THINGS]
                .map(|words| pick(&mut random, words))
                .join(" ");
            if !names.contains(&name) {
                names.push(name);
            }
        }

        Self {
            wish,
            yardstick,
            budget,
            random,
            tried: Vec::new(),
            kept: Vec::new(),
            names,
            ratings_seen: Vec::new(),
        }
    }

    /// The name and the file of another level, or `None` if no more can be found.
    pub fn invent(&mut self) -> Result<Option<(String, Vec<u8>)>, GaveUp> {
        let Some(name) = self.names.pop() else {
            return Ok(None);
        };

        let last_proof = self.tried.len() + MOST_PROOFS;
        for attempt in 0..MOST_SKETCHES {
            if self.tried.len() == last_proof {
                break;
            }
            let Some(assembly) = sketch(&mut self.random, self.wish.cells) else {
                continue;
            };
            let draft = file(&name, "", AMPLE_SECONDS, &assembly);
            let level = Level::parse(draft.as_bytes()).expect("the inventor writes level files");
            if !self.is_new(&level, attempt / SKETCHES_BEFORE_A_REPEAT) {
                continue;
            }

            self.tried.push(level.board.clone());
            if let Some(playable) = self.try_out(&level)? {
                self.kept.push(level.board);
                let file = file(&name, &lesson(&playable), playable.seconds, &assembly);
                return Ok(with_findings(file.as_bytes(), &playable).map(|file| (name, file)));
            }
        }
        Ok(None)
    }

    /// The cheapest tests come first.
    fn is_new(&self, level: &Level, most_alike: usize) -> bool {
        let board = &level.board;
        let sizes = rotor_sizes(board);
        let is_alike = |other: &&Board| rotor_sizes(other) == sizes;

        self.kept.iter().filter(is_alike).count() <= most_alike
            && is_good_looking(level)
            && !self
                .tried
                .iter()
                .filter(is_alike)
                .any(|other| are_twins(board, other))
            && self.yardstick.twin_of(board).is_none()
    }

    /// The level with a time that suits it, if it is sound and as hard as is wished.
    fn try_out(&mut self, level: &Level) -> Result<Option<Playable>, GaveUp> {
        let mut solver = Solver::new(&level.board, self.budget.clone());
        let report = prove(level, &mut solver, Search::IfMissing)?;
        let is_sound = report.problems.is_empty() && report.advice.is_empty();
        let Some(mut playable) = report.playable.filter(|_| is_sound) else {
            return Ok(None);
        };

        let rating = self.yardstick.rating(&playable).unwrap_or(1);
        self.ratings_seen.push(rating);
        playable.seconds = report.suggested_seconds.unwrap_or(AMPLE_SECONDS);
        Ok(self.wish.ratings.contains(&rating).then_some(playable))
    }
}

fn is_good_looking(level: &Level) -> bool {
    let layout = ScreenLayout::fit(level);
    let is_roomy = |(index, &cell): (usize, &Point)| {
        let mut earlier = layout.cells[..index].iter();
        earlier.all(|&other| (cell - other).length() >= LEAST_SPACING)
    };
    layout.cells.iter().enumerate().all(is_roomy) && proof::is_plainly_drawn(level, &layout)
}

fn rotor_sizes(board: &Board) -> Vec<usize> {
    let mut sizes = Vec::from_iter(board.rotors().iter().map(Vec::len));
    sort(&mut sizes);
    sizes
}

/// How the coach begins.
fn lesson(level: &Playable) -> String {
    let first = level.coach.stages.iter().take(2);
    let numbers = Vec::from_iter(first.map(|stage| (stage.number + 1).to_string()));
    format!("Place {} first", numbers.join(" and "))
}

fn file(name: &str, lesson: &str, seconds: usize, board: &Assembly) -> String {
    let cells = Vec::from_iter(board.cells.iter().map(|[x, y]| format!("[{x}, {y}]")));
    let cells = cells.join(", ");

    let mut rotors = board.rotors.clone();
    for cell in rotors.iter_mut().flatten() {
        *cell += 1;
    }
    sort(&mut rotors);

    format!(
        "name = {name:?}\nlesson = {lesson:?}\nseconds = {seconds}\n\
         cells = [{cells}]\nrotors = {rotors:?}\n"
    )
}
