//! Choosing deals that are about equal work. Equal par is not enough: a person sorts one number at
//! a time, as the coach does, and that can take four times as long on one deal as on another.

use std::collections::BTreeSet;

use super::form::SECONDS;
use super::{Effort, Playable};
use crate::advice::{Advice, AdviceKind};
use crate::budget::GaveUp;
use crate::deals::{Deals, VAST_ORDER};
use crate::search::Solver;
use crate::sorting::{sort, sort_by_key};

/// Deals are even if the coach's longest takes at most this many times the turns of its shortest.
const EVEN: f64 = 1.5;
/// A smaller board has too few deals to be held to that.
const FEWEST_CELLS_FOR_ADVICE: usize = 7;
/// The thinking player should need no more than this share of the longest time allowed.
const COMFORTABLE_SHARE: f64 = 0.8;
/// Only so many are tried without a table of distances, when each takes up to a few seconds. Nor
/// are more needed where few deals exist, since each salt then gives much the same ones.
const SOME_SALTS: u8 = 16;
const FEW_DEALS: u64 = 128;

#[derive(Clone, Copy)]
struct Candidate {
    seed: u8,
    effort: Effort,
}

/// How far a set of deals is from the ideal, the most important way first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Faults {
    unevenness: f64,
    /// In seconds.
    discomfort: f64,
}

impl Faults {
    const NONE: Self = Self {
        unevenness: 0.0,
        discomfort: 0.0,
    };

    fn of(efforts: &[Effort]) -> Self {
        let turns = || efforts.iter().map(|effort| effort.turns);
        let [least, most] = [turns().min(), turns().max()].map(|turns| turns.unwrap_or(1) as f64);
        let slowest = efforts.iter().map(|effort| effort.thinking_seconds());
        Self {
            unevenness: (most / least - EVEN).max(0.0),
            discomfort: (slowest.fold(0.0, f64::max) - comfortable_seconds()).max(0.0),
        }
    }
}

fn comfortable_seconds() -> f64 {
    COMFORTABLE_SHARE * *SECONDS.end() as f64
}

/// As many deals as the level has, at its par, and as even as can be found. None is slower than the
/// level's own slowest, so a time that was enough stays enough.
pub(super) fn even_deals(level: &Playable, solver: &mut Solver) -> Result<Deals, GaveUp> {
    let wanted = level.deals.seeds.len();
    let existing = solver.distance_counts().map(|counts| counts[level.par]);
    let last_salt = match existing {
        Some(existing) if existing == wanted as u64 => return Ok(level.deals.clone()),
        Some(existing) if existing <= FEW_DEALS => SOME_SALTS - 1,
        Some(_) => u8::MAX,
        None if solver.order() > VAST_ORDER => 0,
        None => SOME_SALTS - 1,
    };

    let mut best = level.deals.clone();
    let mut least_faults = Faults::of(&level.efforts());
    for salt in 0..=last_salt {
        if least_faults == Faults::NONE {
            break;
        }
        let candidates = match candidates(level, solver, salt) {
            Ok(candidates) => candidates,
            Err(GaveUp::OutOfTime) => break,
            Err(reason) => return Err(reason),
        };

        let mut comfortable = candidates.clone();
        comfortable.retain(|deal| deal.effort.thinking_seconds() <= comfortable_seconds());
        for run in runs(&comfortable, wanted).chain(runs(&candidates, wanted)) {
            let faults = Faults::of(&Vec::from_iter(run.iter().map(|deal| deal.effort)));
            if faults < least_faults {
                least_faults = faults;
                best.salt = salt;
                best.seeds = run.iter().map(|deal| deal.seed).collect();
            }
        }
    }

    // In order of work, a player could pick an easy deal by the frame that they start on.
    sort(&mut best.seeds);
    Ok(best)
}

/// The different deals at par that a salt gives, in order of the coach's turns.
fn candidates(level: &Playable, solver: &mut Solver, salt: u8) -> Result<Vec<Candidate>, GaveUp> {
    let every_seed = Deals {
        salt,
        seeds: (0..=u8::MAX).collect(),
        ..level.deals
    };
    let slowest = level.model_seconds();

    let mut candidates = Vec::new();
    let mut seen = BTreeSet::new();
    for (seed, deal) in (0..=u8::MAX).zip(every_seed.positions(&level.board)) {
        if seen.insert(deal) && solver.distance(deal)? == level.par {
            let effort = level.effort(deal);
            candidates.push(Candidate { seed, effort });
        }
    }
    candidates.retain(|deal| deal.effort.seconds() <= slowest);
    sort_by_key(&mut candidates, |deal| deal.effort.turns);
    Ok(candidates)
}

/// Each run of so many neighbours, from the middle outwards. The middle is the most typical: deals
/// that happen to suit the coach are no easier for a person with another way.
fn runs(candidates: &[Candidate], length: usize) -> impl Iterator<Item = &[Candidate]> {
    let mut runs = Vec::from_iter(candidates.windows(length).enumerate());
    let middle = runs.len() / 2;
    sort_by_key(&mut runs, |(start, _)| start.abs_diff(middle));
    runs.into_iter().map(|(_, run)| run)
}

pub(super) fn uneven_deals(level: &Playable, are_stored: bool) -> Option<Advice> {
    let is_even = Faults::of(&level.efforts()).unevenness == 0.0;
    if is_even || level.board.cells() < FEWEST_CELLS_FOR_ADVICE {
        return None;
    }

    let [least, most] = level.coach_turns();
    let remedy = if are_stored {
        "delete [found] to have even ones searched for, or try another `par`"
    } else {
        "try another `par`"
    };
    let message = format!(
        "the coach needs {least} turns on one deal and {most} on another, so luck moves the \
         score; {remedy}"
    );
    Some(Advice::new(AdviceKind::UnevenDeals, message))
}
