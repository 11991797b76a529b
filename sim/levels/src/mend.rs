//! Making the corrections that a level's problems offer.

use anyhow::{Context, Result};
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{Budget, Level, Search, Yardstick};

use crate::proof::{LevelFile, Proof, Prover};

/// One for each rotor and each key would be far fewer.
const MOST_CORRECTIONS: usize = 100;
/// A level's name may be as long as a pack's title.
const LONGEST_NAME: usize = rotor_tables::Pack::LONGEST_TEXT;

/// Corrects the file for as long as a problem says how, and gives what was done. `stem` is its name
/// without folder or extension.
pub fn mend(file: &mut LevelFile, stem: &str, budget: &Budget) -> Result<Vec<String>> {
    let prover = Prover {
        budget,
        search: Search::IfOutdated,
        yardstick: &Yardstick::default(),
        progress: &(),
    };
    let name = if Labyrinth::claims(&file.bytes) {
        name_within(stem, Labyrinth::LONGEST_NAME)
    } else {
        name_after_file(stem)
    };

    // One correction can change or cure the other problems, so each is followed by a new proof.
    let mut changes = Vec::new();
    while changes.len() < MOST_CORRECTIONS {
        let proof = prover.prove(file.clone()).context(file.name.clone())?;
        let Some((change, bytes)) = correction(&proof, &name).or_else(|| renewal(&proof)) else {
            break;
        };
        changes.push(change);
        file.bytes = bytes;
    }
    Ok(changes)
}

fn correction(proof: &Proof, name: &str) -> Option<(String, Vec<u8>)> {
    let problems = proof.report.problems.iter();
    let mut fixes = problems.filter_map(|problem| problem.fix.as_ref());
    fixes.find_map(|fix| {
        let bytes = fix.apply(&proof.bytes, name)?;
        (bytes != proof.bytes).then(|| (fix.to_string(), bytes))
    })
}

/// Replaces findings that are outdated. A file that has none gets none.
fn renewal(proof: &Proof) -> Option<(String, Vec<u8>)> {
    let is_outdated = match &proof.report.playable {
        Some(level) => {
            let found = Level::parse(&proof.bytes).ok()?.found?;
            found.deals != level.deals || found.coach != level.coach
        }
        None => proof.has_advice(rotor_puzzle::AdviceKind::OldPar),
    };
    let bytes = proof.completed_file().filter(|_| is_outdated)?;
    Some(("renewed what the search had stored".into(), bytes))
}

/// "03-night_shift" gives "night shift".
pub fn name_after_file(stem: &str) -> String {
    name_within(stem, LONGEST_NAME)
}

fn name_within(stem: &str, longest: usize) -> String {
    let is_separator = |sign: char| matches!(sign, '-' | '_' | ' ');
    let mut words = Vec::from_iter(stem.split(is_separator).filter(|word| !word.is_empty()));
    if words.len() > 1 && words[0].bytes().all(|sign| sign.is_ascii_digit()) {
        words.remove(0);
    }

    let mut name = words.join(" ");
    while rotor_puzzle::printable(&name).len() > longest {
        name.pop();
    }
    if rotor_puzzle::printable(&name).trim().is_empty() {
        return "Untitled".into();
    }
    name.trim().into()
}
