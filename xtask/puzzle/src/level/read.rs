//! From a level file's bytes to a `Level`, or to the line that is wrong.

use std::ops::RangeInclusive;

use toml_edit::{Item, TableLike, Value};

use super::shapes::Assembly;
use super::{FORMAT_VERSION, Fix, Found, Level, Numerals};
use crate::board::{Board, MAX_ROTORS, Turn};
use crate::coach::{Coach, Stage};
use crate::deals::Deals;
use crate::position::MAX_CELLS;
use crate::proof::SECONDS;
use crate::reader::{Reader, Result};

const KEYS: [&str; 10] = [
    "name", "lesson", "seconds", "numerals", "cells", "rotors", "shapes", "par", "version", "found",
];
/// Far enough from overflow that sums and squares of coordinates stay finite.
const MAX_COORDINATE: f64 = 1e12;
/// The proof has the real limits on `seconds` and `par`, with advice.
const MAX_COUNT: usize = 99_999;
const MAX_BYTE: usize = u8::MAX as usize;

impl Level {
    /// Reads a level file. It need not be playable, only describe a board.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Reader::read(bytes, FORMAT_VERSION, Reader::level)
    }
}

impl Reader {
    fn level(&self, table: &dyn TableLike) -> Result<Level> {
        let [
            name,
            lesson,
            seconds,
            numerals,
            cells,
            rotors,
            shapes,
            par,
            _,
            found,
        ] = self.fields(table, KEYS)?;
        let Assembly { cells, rotors } = match (shapes, cells.or(rotors)) {
            (None, _) => self.listed(cells, rotors)?,
            (Some(shapes), None) => self.shapes(shapes)?,
            (Some(_), Some(other)) => {
                let message = "the board is given twice: keep `shapes`, or `cells` and `rotors`";
                return Err(self.error(other.span(), message));
            }
        };
        let board = Board::new(cells.len(), rotors);

        let times = format!("from {} to {}", SECONDS.start(), SECONDS.end());
        Ok(Level {
            name: self.optional_text(name, "name")?,
            lesson: self.optional_text(lesson, "lesson")?.unwrap_or_default(),
            seconds: self.optional_count(seconds, "seconds", &times)?,
            numerals: self.numerals(numerals)?,
            par: self.optional_count(par, "par", "of turns")?,
            found: found.map(|found| self.found(found)).transpose()?,
            cells,
            board,
        })
    }

    fn optional_text(&self, item: Option<&Item>, key: &str) -> Result<Option<String>> {
        let Some(value) = self.optional(item, key)? else {
            return Ok(None);
        };
        self.string(value, key).map(Some)
    }

    /// `wanted` says in a message which numbers will do.
    fn optional_count(
        &self,
        item: Option<&Item>,
        key: &str,
        wanted: &str,
    ) -> Result<Option<usize>> {
        let Some(value) = self.optional(item, key)? else {
            return Ok(None);
        };
        if let Ok(count) = self.whole(value, key, 0..=MAX_COUNT) {
            return Ok(Some(count));
        }

        let shown = self.excerpt(value);
        let mut message = format!("`{key}` is {shown}, but must be a whole number {wanted}");
        if value.is_str() {
            message += ", without quotes";
        }
        Err(self.error(value.span(), message))
    }

    fn cells(&self, value: &Value) -> Result<Vec<[f64; 2]>> {
        let mut cells = Vec::new();
        for (number, entry) in (1..).zip(self.list(value, "`cells`", 2..=MAX_CELLS)?) {
            let Some(cell) = coordinates(entry) else {
                let shown = self.excerpt(entry);
                let message =
                    format!("cell {number} is {shown}, but must be [x, y], two finite numbers");
                return Err(self.error(entry.span(), message));
            };
            cells.push(cell);
        }
        Ok(cells)
    }

    fn listed(&self, cells: Option<&Item>, rings: Option<&Item>) -> Result<Assembly> {
        let cells = self.cells(self.required(cells, "cells")?)?;
        let rings = self.required(rings, "rotors")?;

        let mut rotors = Vec::new();
        for (number, entry) in (1..).zip(self.list(rings, "`rotors`", 1..=MAX_ROTORS)?) {
            rotors.push(self.ring(entry, &format!("rotor {number}"), cells.len())?);
        }
        Ok(Assembly { cells, rotors })
    }

    /// The cells of one rotor, counted from 0.
    fn ring(&self, value: &Value, rotor: &str, cells: usize) -> Result<Vec<usize>> {
        let mut ring = Vec::new();
        for entry in self.list(value, rotor, 2..=MAX_CELLS)? {
            let cell = self.whole(entry, &format!("a cell of {rotor}"), 1..=cells)?;
            if ring.contains(&(cell - 1)) {
                return Err(self.error(entry.span(), format!("{rotor} lists cell {cell} twice")));
            }
            ring.push(cell - 1);
        }
        Ok(ring)
    }

    fn numerals(&self, item: Option<&Item>) -> Result<Numerals> {
        let Some(value) = self.optional(item, "numerals")? else {
            return Ok(Numerals::default());
        };

        let name = self.string(value, "numerals")?;
        for (known, numerals) in Numerals::NAMES {
            if known.eq_ignore_ascii_case(&name) {
                return Ok(numerals);
            }
        }
        let message = format!(r#"`numerals` is {name:?}, but must be "arabic", "roman" or "dice""#);
        Err(self.error(value.span(), message))
    }

    /// Only the shape is checked: findings that an edit to the board has outdated must still be
    /// replaceable.
    fn found(&self, item: &Item) -> Result<Found> {
        let Some(table) = item.as_table_like() else {
            return Err(self.error(item.span(), "`found` must be a table"));
        };

        // That is where a line added at the end of the file goes.
        if let Some((key, item)) = table.iter().find(|(key, _)| KEYS.contains(key)) {
            let message = format!("`{key}` has ended up inside [found]: move it above that");
            let fix = Fix::MoveAboveFound { key: key.into() };
            return Err(self.error(item.span(), message).mended_by(fix));
        }

        let [scramble, salt, seeds, order, words] = self.fields(
            table,
            ["scramble", "salt", "deals", "coach_order", "coach_words"],
        )?;
        Ok(Found {
            deals: self.deals(scramble, salt, seeds)?,
            coach: self.coach(order, words)?,
        })
    }

    fn deals(
        &self,
        scramble: Option<&Item>,
        salt: Option<&Item>,
        seeds: Option<&Item>,
    ) -> Result<Deals> {
        let scramble = self.required(scramble, "scramble")?;
        let scramble = self.whole(scramble, "`scramble`", 0..=MAX_BYTE)?;
        let salt = match self.optional(salt, "salt")? {
            Some(salt) => self.whole(salt, "`salt`", 0..=MAX_BYTE)? as u8,
            None => 0,
        };

        let seeds = self.numbers(seeds, "deals", 0..=MAX_BYTE)?;
        let seeds = seeds.into_iter().map(|seed| seed as u8).collect();
        Ok(Deals {
            scramble,
            salt,
            seeds,
        })
    }

    fn coach(&self, order: Option<&Item>, words: Option<&Item>) -> Result<Coach> {
        let order = self.numbers(order, "coach_order", 1..=MAX_CELLS)?;
        let rows = self.required(words, "coach_words")?;
        let rows = self.list(rows, "`coach_words`", order.len()..=order.len())?;

        let mut stages = Vec::new();
        for (number, row) in order.into_iter().zip(rows) {
            let mut words = Vec::new();
            for word in self.list(row, "a row of `coach_words`", 0..=MAX_CELLS)? {
                words.push(self.word(word)?);
            }
            stages.push(Stage {
                number: number - 1,
                words,
            });
        }
        Ok(Coach { stages })
    }

    fn numbers(
        &self,
        item: Option<&Item>,
        key: &str,
        range: RangeInclusive<usize>,
    ) -> Result<Vec<usize>> {
        let value = self.required(item, key)?;
        let mut numbers = Vec::new();
        for entry in self.list(value, &format!("`{key}`"), 0..=MAX_BYTE + 1)? {
            numbers.push(self.whole(entry, &format!("an entry of `{key}`"), range.clone())?);
        }
        Ok(numbers)
    }

    fn word(&self, value: &Value) -> Result<Vec<Turn>> {
        let turns = value
            .as_str()
            .and_then(|word| word.split_whitespace().map(turn).collect());
        turns.ok_or_else(|| {
            self.error(
                value.span(),
                r#"a coach's word must be turns such as "2+ 1-""#,
            )
        })
    }
}

fn coordinates(value: &Value) -> Option<[f64; 2]> {
    let mut numbers = Vec::new();
    for entry in value.as_array()? {
        let number = match entry.as_integer() {
            Some(whole) => whole as f64,
            None => entry.as_float()?,
        };
        if number.is_nan() || number.abs() > MAX_COORDINATE {
            return None;
        }
        numbers.push(number);
    }
    numbers.try_into().ok()
}

fn turn(text: &str) -> Option<Turn> {
    let rotor: usize = text.strip_suffix(['+', '-'])?.parse().ok()?;
    Some(Turn {
        rotor: rotor.checked_sub(1)?,
        clockwise: text.ends_with('+'),
    })
}
