//! The corrections that problems offer, applied to the designer's own file.

use std::fmt;
use std::ops::Range;

use toml_edit::{Array, DocumentMut, RawString, Table, Value};

use crate::editing::{edited, item, replace, rewritten, set};

/// Cells and rotors are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    Set {
        key: &'static str,
        number: usize,
    },
    /// Names the level after its file.
    Name,
    /// Gives each cell its place in the reading order.
    Renumber {
        places: Vec<usize>,
    },
    Reorder {
        rotor: usize,
        cells: Vec<usize>,
    },
    Respell {
        /// Bytes of the text.
        span: Range<usize>,
        written: String,
        meant: String,
    },
    MoveAboveFound {
        key: String,
    },
}

/// What was done.
impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Set { key, number } => write!(f, "set `{key}` to {number}"),
            Self::Name => write!(f, "named the level after its file"),
            Self::Renumber { .. } => write!(f, "put the cells in reading order"),
            Self::Reorder { rotor, .. } => write!(f, "made rotor {} run clockwise", rotor + 1),
            Self::Respell { written, meant, .. } => write!(f, "changed `{written}` to `{meant}`"),
            Self::MoveAboveFound { key } => write!(f, "moved `{key}` above [found]"),
        }
    }
}

impl Fix {
    /// The corrected file, with its comments. `None` if it cannot be done, as where the cells come
    /// from shapes. `name` is for a level that has none.
    pub fn apply(&self, file: &[u8], name: &str) -> Option<Vec<u8>> {
        match self {
            Self::Set { key, number } => {
                edited(file, |table| set(table, key, (*number as i64).into()))
            }
            Self::Name => edited(file, |table| set(table, "name", name.into())),
            Self::Renumber { places } => edited(file, |table| renumber(table, places)),
            Self::Reorder { rotor, cells } => edited(file, |table| reorder(table, *rotor, cells)),
            Self::Respell { span, meant, .. } => {
                rewritten(file, |text| respell(text, span.clone(), meant))
            }
            Self::MoveAboveFound { key } => edited(file, |table| move_above_found(table, key)),
        }
    }
}

fn list<'t>(table: &'t mut Table, key: &str) -> Option<&'t mut Array> {
    item(table, key)?.as_array_mut()
}

fn cell_number(cell: usize) -> Value {
    (cell as i64 + 1).into()
}

fn reorder(document: &mut DocumentMut, rotor: usize, cells: &[usize]) -> Option<()> {
    let ring = list(document, "rotors")?.get_mut(rotor)?.as_array_mut()?;
    for (entry, &cell) in ring.iter_mut().zip(cells) {
        replace(entry, cell_number(cell));
    }
    Some(())
}

fn renumber(document: &mut DocumentMut, places: &[usize]) -> Option<()> {
    for ring in list(document, "rotors")?.iter_mut() {
        for entry in ring.as_array_mut()?.iter_mut() {
            let number = entry
                .as_integer()
                .or(entry.as_float().map(|float| float as i64))?;
            replace(entry, cell_number(*places.get(number as usize - 1)?));
        }
    }

    let cells = list(document, "cells")?;
    let mut lines = Line::split(cells);
    let old_lines = lines.clone();
    let has_a_line_each = lines.iter().all(|line| line.above.starts_with('\n'));
    for (old, &place) in old_lines.into_iter().zip(places) {
        // Where cells share a line, its comment is the row's, and stays with the line.
        if has_a_line_each {
            lines[place] = old;
        } else {
            replace(&mut lines[place].value, old.value);
        }
    }
    Line::join(lines, cells);
    Some(())
}

/// An entry of a list, with the comments that a reader would take to be its own. TOML gives the one
/// beside it to the next entry.
#[derive(Clone)]
struct Line {
    above: String,
    value: Value,
    beside: String,
}

impl Line {
    fn split(list: &Array) -> Vec<Self> {
        let mut lines: Vec<Self> = Vec::new();
        for value in list {
            let (beside, above) = at_line_break(value.decor().prefix());
            if let Some(previous) = lines.last_mut() {
                previous.beside = beside.into();
            }
            lines.push(Self {
                above: above.into(),
                value: value.clone(),
                beside: String::new(),
            });
        }
        if let Some(last) = lines.last_mut() {
            last.beside = at_line_break(Some(list.trailing())).0.into();
        }
        lines
    }

    fn join(lines: Vec<Self>, list: &mut Array) {
        let opening = list.get(0).and_then(|first| first.decor().prefix());
        let mut beside = at_line_break(opening).0.to_owned();
        let closing = at_line_break(Some(list.trailing())).1.to_owned();

        for (entry, line) in list.iter_mut().zip(lines) {
            replace(entry, line.value);
            entry.decor_mut().set_prefix(beside + &line.above);
            beside = line.beside;
        }

        // A comment must end before the bracket.
        let needs_break = beside.contains('#') && closing.is_empty();
        list.set_trailing(beside + if needs_break { "\n" } else { &closing });
    }
}

/// What is on the line before, and the rest.
fn at_line_break(text: Option<&RawString>) -> (&str, &str) {
    let text = text.and_then(RawString::as_str).unwrap_or_default();
    text.split_at(text.find('\n').unwrap_or(0))
}

/// In the text, since the key may be in any table. `None` if that would give a key twice.
fn respell(mut text: String, span: Range<usize>, meant: &str) -> Option<String> {
    text.get(span.clone())?;
    text.replace_range(span, meant);
    text.parse::<DocumentMut>().is_ok().then_some(text)
}

fn move_above_found(document: &mut DocumentMut, name: &str) -> Option<()> {
    if item(document.as_table_mut(), name).is_some() {
        return None;
    }
    let (key, value) = item(document.as_table_mut(), "found")?
        .as_table_mut()?
        .remove_entry(name)?;
    document.insert_formatted(&key, value);
    Some(())
}
