//! Storing what a search found in the designer's own file.

use toml_edit::{Array, DocumentMut, Item, Table, Value, value};

use super::FORMAT_VERSION;
use crate::board::Turn;
use crate::coach::Stage;
use crate::proof::Playable;

/// The file with this level's par, deals and coach in place of any earlier ones. `None` if the file
/// is not TOML.
pub fn with_findings(file: &[u8], level: &Playable) -> Option<Vec<u8>> {
    edited(file, |document| {
        for (key, number) in [("par", level.par), ("version", FORMAT_VERSION)] {
            let is_present = document
                .iter()
                .any(|(present, _)| present.eq_ignore_ascii_case(key));
            if !is_present {
                document[key] = value(number as i64);
            }
        }
        document.retain(|key, _| !key.eq_ignore_ascii_case("found"));
        document["found"] = Item::Table(findings(level));
        Some(())
    })
}

/// Comments and layout stay. `None` if the file is not TOML, or `edit` gives none.
pub(super) fn edited(
    file: &[u8],
    edit: impl FnOnce(&mut DocumentMut) -> Option<()>,
) -> Option<Vec<u8>> {
    rewritten(file, |text| {
        let mut document: DocumentMut = text.parse().ok()?;
        edit(&mut document)?;
        Some(document.to_string())
    })
}

/// Line endings stay. So does a code page, since it may have been guessed wrongly.
pub(super) fn rewritten(
    file: &[u8],
    rewrite: impl FnOnce(String) -> Option<String>,
) -> Option<Vec<u8>> {
    let (text, encoding) = rotor_text::decode_with_encoding(file);
    let mut written = rewrite(text)?;
    if file.contains(&b'\r') {
        written = written.replace('\n', "\r\n");
    }
    Some(encoding.encode(&written))
}

fn findings(level: &Playable) -> Table {
    let stages = &level.coach.stages;
    let seeds: Array = level
        .deals
        .seeds
        .iter()
        .map(|&seed| i64::from(seed))
        .collect();
    let order: Array = stages.iter().map(|stage| stage.number as i64 + 1).collect();

    let mut found = Table::new();
    let heading = "\n# Written by `rotor levels --write`.\n";
    found.decor_mut().set_prefix(heading);
    found["scramble"] = value(level.deals.scramble as i64);
    if level.deals.salt != 0 {
        found["salt"] = value(i64::from(level.deals.salt));
    }
    found["deals"] = value(seeds);
    found["coach_order"] = value(order);
    found["coach_words"] = value(rows_of_words(stages));
    found
}

/// A line for each stage.
fn rows_of_words(stages: &[Stage]) -> Array {
    let mut rows = Array::new();
    for stage in stages {
        let words: Array = stage.words.iter().map(|word| spelled(word)).collect();
        rows.push_formatted(Value::from(words).decorated("\n    ", ""));
    }
    rows.set_trailing_comma(true);
    rows.set_trailing("\n");
    rows
}

fn spelled(word: &[Turn]) -> String {
    let turns: Vec<String> = word.iter().map(Turn::to_string).collect();
    turns.join(" ")
}
