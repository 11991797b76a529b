//! Storing what a search found in the designer's own file.

use toml_edit::{Array, Item, RawString, Table, TableLike, Value, value};

use super::FORMAT_VERSION;
use crate::board::Turn;
use crate::coach::Stage;
use crate::editing::{edited, item, replace};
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
        match item(document.as_table_mut(), "found") {
            Some(stored) => renew(stored.as_table_like_mut()?, level)?,
            None => document["found"] = Item::Table(findings(level)),
        }
        Some(())
    })
}

/// In place, so that the designer's comments stay.
fn renew(stored: &mut dyn TableLike, level: &Playable) -> Option<()> {
    let mut found = findings(level);
    if item(stored, "salt").is_some() {
        found.entry("salt").or_insert(value(0));
    }

    for (key, new) in found {
        let mut new = new.into_value().ok()?;
        let Some(old) = item(stored, &key) else {
            stored.insert(&key, Item::Value(new));
            continue;
        };

        let old = old.as_value_mut()?;
        if !is_same(old, &new) {
            if let (Some(old), Some(new)) = (old.as_array(), new.as_array_mut()) {
                start_with_comments(new, &comments_within(old));
            }
            replace(old, new);
        }
    }
    Some(())
}

/// Whatever their layout.
fn is_same(old: &Value, new: &Value) -> bool {
    match (old.as_array(), new.as_array()) {
        (Some(old), Some(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(old, new))
        }
        (None, None) => old.as_integer() == new.as_integer() && old.as_str() == new.as_str(),
        _ => false,
    }
}

fn comments_within(list: &Array) -> Vec<String> {
    let mut comments = Vec::new();
    for entry in list {
        comments.extend(comments_in(entry.decor().prefix()));
        comments.extend(entry.as_array().map(comments_within).unwrap_or_default());
        comments.extend(comments_in(entry.decor().suffix()));
    }
    comments.extend(comments_in(Some(list.trailing())));
    comments
}

fn comments_in(space: Option<&RawString>) -> Vec<String> {
    let space = space.and_then(RawString::as_str).unwrap_or_default();
    let lines = space.lines().map(str::trim);
    lines
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

/// The entries that they stood beside are gone.
fn start_with_comments(list: &mut Array, comments: &[String]) {
    if comments.is_empty() {
        return;
    }
    let lines = format!("\n    {}\n    ", comments.join("\n    "));
    match list.get_mut(0) {
        Some(first) => first.decor_mut().set_prefix(lines),
        None => list.set_trailing(lines),
    }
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
