//! Storing what a search found in the designer's own file.

use toml_edit::{Array, DocumentMut, Item, Table, Value, value};

use super::FORMAT_VERSION;
use crate::proof::Playable;

/// The file with this level's par, deals and coach in place of any earlier ones. Comments, layout
/// and line endings stay. `None` if the file is not TOML.
pub fn with_findings(file: &[u8], level: &Playable) -> Option<String> {
    let mut document: DocumentMut = rotor_files::decode(file).parse().ok()?;
    document.retain(|key, _| !key.eq_ignore_ascii_case("found"));
    for (key, number) in [("par", level.par), ("version", FORMAT_VERSION)] {
        if !document
            .iter()
            .any(|(present, _)| present.eq_ignore_ascii_case(key))
        {
            document[key] = value(number as i64);
        }
    }

    let stages = &level.coach.stages;
    let mut rows = Array::new();
    for stage in stages {
        let words = stage
            .words
            .iter()
            .map(|word| Vec::from_iter(word.iter().map(ToString::to_string)).join(" "));
        rows.push_formatted(Value::from(Array::from_iter(words)).decorated("\n    ", ""));
    }
    rows.set_trailing_comma(true);
    rows.set_trailing("\n");

    let mut found = Table::new();
    found
        .decor_mut()
        .set_prefix("\n# Written by `cargo xtask levels --write`.\n");
    found["scramble"] = value(level.deals.scramble as i64);
    found["deals"] = value(Array::from_iter(
        level.deals.seeds.iter().map(|&seed| i64::from(seed)),
    ));
    found["coach_order"] = value(Array::from_iter(
        stages.iter().map(|stage| stage.number as i64 + 1),
    ));
    found["coach_words"] = value(rows);
    document["found"] = Item::Table(found);

    let written = document.to_string();
    Some(if file.contains(&b'\r') {
        written.replace('\n', "\r\n")
    } else {
        written
    })
}
