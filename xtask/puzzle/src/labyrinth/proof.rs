//! Proving a labyrinth, and advice on it.

use serde::Serialize;

use super::{Escape, Figures, Labyrinth, frame_cost, score};
use crate::advice::{Advice, AdviceKind};
use crate::budget::{Budget, GaveUp};
use crate::problem::{Problem, ProblemKind};
use crate::proof::Report;

/// A labyrinth's own part of a report.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// With the par that the search found, whatever the file says.
    #[serde(skip)]
    pub level: Labyrinth,
    #[serde(skip)]
    pub escape: Option<Escape>,
    #[serde(flatten)]
    pub figures: Figures,
}

impl Labyrinth {
    /// The entry for `levels`.
    pub fn prove(file: &[u8], budget: &Budget) -> Result<Report, GaveUp> {
        let mut report = Report::default();
        let mut level = match Self::parse(file) {
            Ok(level) => level,
            Err(problem) => {
                report.problems.push(problem);
                return Ok(report);
            }
        };
        report.name = Some(level.name.clone());

        let solution = level.solve(Self::USUAL_STATES, budget)?;
        let figures = solution.figures;
        match &solution.escape {
            Ok(escape) => {
                report.par = Some(escape.slides());
                report.optimal = Some(escape.optimal);
                report.advice = level.advice(escape.slides(), figures);
            }
            Err(obstacle) => {
                let problem = Problem::new(ProblemKind::NoWayOut, obstacle.to_string());
                report.problems.push(problem);
            }
        }

        level.par = report.par;
        report.advice.extend(frame_cost::advice(&level));
        report.labyrinth = Some(Findings {
            level,
            escape: solution.escape.ok(),
            figures,
        });
        Ok(report)
    }

    fn advice(&self, par: usize, figures: Figures) -> Vec<Advice> {
        let mut advice = Vec::new();

        if figures.exit_slides == Some(0) {
            let message = "the player can walk out with no slide; break the path to the exit";
            advice.push(Advice::new(AdviceKind::OpenExit, message));
        }

        let perfect = score(self.diamonds(), par);
        if let Some(shortcut) = figures.best_score_missing_a_diamond
            && shortcut >= perfect
        {
            let comparison = if shortcut == perfect {
                "as much as taking them all".to_owned()
            } else {
                format!("and taking them all only {perfect}")
            };
            let message = format!(
                "leaving a diamond behind scores {shortcut}, {comparison}; \
                 make the last diamonds cheaper, or the way out dearer"
            );
            advice.push(Advice::new(AdviceKind::Shortcut, message));
        }

        if let Some(stored) = self.par.filter(|&stored| stored != par) {
            let message = format!(
                "the file says par {stored}, but the search finds {par}; \
                 run `levels --write` on it, or take `par` out"
            );
            advice.push(Advice::new(AdviceKind::OldPar, message));
        }
        advice
    }
}
