//! Measuring a level against the bundled ones.

use crate::advice::{Advice, AdviceKind};
use crate::board::Board;
use crate::level::Level;
use crate::problem::Problem;
use crate::proof::{Playable, Report, are_twins};

#[derive(Default)]
pub struct Yardstick {
    marks: Vec<Mark>,
}

struct Mark {
    name: String,
    board: Board,
    work: f64,
}

impl Yardstick {
    /// Adds the next bundled level, from a file that holds its findings.
    pub fn add(&mut self, file: &[u8]) -> Result<(), Problem> {
        let level = Level::parse(file)?;
        self.marks.push(Mark {
            work: work(&Playable::from_stored(&level)?),
            name: level.name.unwrap_or_default(),
            board: level.board,
        });
        Ok(())
    }

    /// Gives a level its rating, and advice if it is a bundled one under another name.
    pub fn measure(&self, board: &Board, report: &mut Report) {
        report.rating = report
            .playable
            .as_ref()
            .and_then(|level| self.rating(level));

        if let Some((number, name)) = self.twin_of(board)
            && report.name.as_deref() != Some(name)
        {
            let message = format!(
                "this is the bundled level {number}, {name}, turned, mirrored or renumbered; \
                 for a new puzzle, change how its rotors join"
            );
            report
                .advice
                .push(Advice::new(AdviceKind::Disguise, message));
        }
    }

    /// The place that it would have among the bundled levels, if they were in order of work.
    pub(crate) fn rating(&self, level: &Playable) -> Option<usize> {
        let work = work(level);
        let easier = self.marks.iter().filter(|mark| mark.work < work).count();
        (!self.marks.is_empty()).then(|| (easier + 1).min(self.marks.len()))
    }

    /// The number and the name of the bundled level that is the same puzzle.
    pub(crate) fn twin_of(&self, board: &Board) -> Option<(usize, &str)> {
        let mut numbered = (1..).zip(&self.marks);
        let (number, mark) = numbered.find(|(_, mark)| are_twins(board, &mark.board))?;
        Some((number, &mark.name))
    }
}

/// The coach's mean number of turns over the deals.
fn work(level: &Playable) -> f64 {
    let efforts = level.efforts();
    let turns: usize = efforts.iter().map(|effort| effort.turns).sum();
    turns as f64 / efforts.len() as f64
}
