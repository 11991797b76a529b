//! Draws the suspects on every console, and reports those that fail.

use vectrex_emulator::analog::Variation;

use super::causes::{CAUSES, Cause};
use super::measure::Flaw;
use super::{ConsoleCheck, Suspect};
use crate::check::log::Log;
use crate::check::parallel::on_all_cores;
use crate::check::report::{Comparison, Consoles, Finding, Kind, Severity};

/// A flaw is a fault if it shows on at least one console in this many, and otherwise advice.
const ONE_IN_FOR_A_FAULT: u32 = 10;

/// How one suspect fared on all consoles.
struct Trial<'a> {
    cause: &'a Cause,
    suspect: &'a Suspect,
    /// The consoles on which it is past the cause's limit.
    failed_on: Vec<u64>,
    worst: Flaw,
    worst_console: u64,
}

impl ConsoleCheck {
    /// Logs the findings. There is no result if no console was asked for.
    pub fn judge(&self, log: &mut Log) -> Option<Consoles> {
        if self.count == 0 {
            return None;
        }

        let mut accused = Vec::new();
        for (cause, suspects) in CAUSES.iter().zip(&self.suspects) {
            accused.extend(suspects.iter().map(|suspect| (cause, suspect)));
        }
        let tried = on_all_cores(accused, &|(cause, suspect)| self.try_out(cause, suspect));
        let mut trials: Vec<Trial<'_>> = tried.into_iter().flatten().collect();
        trials.sort_by(|a, b| b.share_of_limit().total_cmp(&a.share_of_limit()));

        let mut fragile: Vec<u64> = Vec::new();
        for trial in trials.iter().filter(|trial| !trial.failed_on.is_empty()) {
            fragile.extend(&trial.failed_on);
            log.push(trial.finding(self.count), &trial.suspect.culprit.calls);
        }
        fragile.sort_unstable();
        fragile.dedup();

        Some(Consoles {
            tried: self.count,
            fragile: fragile.len() as u32,
            worst_mm: (self.furthest_out() * 10.0).round() / 10.0,
            worst_pictures: worst_of_each_cause(&trials),
        })
    }

    /// Each console's number is its seed, so that `--console` shows it.
    fn consoles(&self) -> impl Iterator<Item = (u64, Variation)> {
        (1..=u64::from(self.count)).map(|seed| (seed, Variation::of_console(seed)))
    }

    fn try_out<'a>(&self, cause: &'a Cause, suspect: &'a Suspect) -> Option<Trial<'a>> {
        let mut failed_on = Vec::new();
        let mut worst: Option<(Flaw, u64)> = None;

        for (seed, console) in self.consoles() {
            let Some(flaw) = cause.flaw(&suspect.picture, console) else {
                continue;
            };
            if flaw.millimetres > cause.limit {
                failed_on.push(seed);
            }
            if worst.is_none_or(|(worst, _)| flaw.millimetres > worst.millimetres) {
                worst = Some((flaw, seed));
            }
        }

        let (worst, worst_console) = worst?;
        Some(Trial {
            cause,
            suspect,
            failed_on,
            worst,
            worst_console,
        })
    }

    /// In millimetres, with all of a console's faults together.
    fn furthest_out(&self) -> f32 {
        let furthest_of = |suspect: &Suspect| {
            let consoles = self.consoles().map(|(_, console)| console.adjusted());
            let flaws = consoles.filter_map(|console| suspect.picture.out_of_place(&console));
            flaws.map(|flaw| flaw.millimetres).fold(0.0, f32::max)
        };
        let suspects = self.suspects.iter().flatten().collect();
        let distances = on_all_cores(suspects, &furthest_of);
        distances.into_iter().fold(0.0, f32::max)
    }
}

fn worst_of_each_cause(trials: &[Trial<'_>]) -> Vec<Comparison> {
    let mut shown = Vec::new();
    let mut comparisons = Vec::new();
    for trial in trials {
        if !shown.contains(&trial.cause.fault) && trial.worst.millimetres > 0.0 {
            shown.push(trial.cause.fault);
            comparisons.push(trial.comparison());
        }
    }
    comparisons
}

impl Trial<'_> {
    fn share_of_limit(&self) -> f32 {
        self.worst.millimetres / self.cause.limit
    }

    fn finding(&self, tried: u32) -> Finding {
        let failed = self.failed_on.len() as u32;
        let severity = if failed >= tried.div_ceil(ONE_IN_FOR_A_FAULT) {
            Severity::Fault
        } else {
            Severity::Advice
        };

        let Cause { effect, remedy, .. } = self.cause;
        let effect = effect.replace("{}", &format!("up to {:.1} mm", self.worst.millimetres));
        let console = self.worst_console;
        let message =
            format!("on {failed} of {tried} consoles {effect} (--console {console}): {remedy}");

        Finding {
            kind: Kind::Fragile,
            severity,
            address: self.suspect.culprit.site.address,
            bank: self.suspect.culprit.site.bank,
            message,
            run: self.suspect.run,
            frame: self.suspect.frame,
            count: failed.into(),
            function: None,
            file: None,
            line: None,
            backtrace: Vec::new(),
        }
    }

    fn comparison(&self) -> Comparison {
        let tape = &self.suspect.picture.tape;
        let console = Variation::of_console(self.worst_console);
        Comparison {
            cause: self.cause.name,
            millimetres: self.worst.millimetres,
            limit: self.cause.limit,
            console: self.worst_console,
            at: self.worst.at,
            ideal: tape.strokes(&Variation::IDEAL),
            strokes: tape.strokes(&console.adjusted()),
        }
    }
}
