//! From a level file's bytes to a `Level`, or to the line that is wrong.

use std::ops::RangeInclusive;

use toml_edit::{Item, TableLike, Value};

use super::{FORMAT_VERSION, Found, Level, Numerals};
use crate::board::{Board, MAX_ROTORS, Turn};
use crate::coach::{Coach, Stage};
use crate::deals::Deals;
use crate::position::MAX_CELLS;
use crate::reader::{Reader, Result};

const KEYS: [&str; 9] = [
    "name", "lesson", "seconds", "numerals", "cells", "rotors", "par", "version", "found",
];
/// Far enough from overflow that sums and squares of coordinates stay finite.
const MAX_COORDINATE: f64 = 1e12;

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
            par,
            _,
            found,
        ] = self.fields(table, KEYS)?;
        let cells = self.cells(self.required(cells, "cells")?)?;
        let board = self.board(self.required(rotors, "rotors")?, cells.len())?;
        let text = |item, key| {
            self.optional(item, key)?
                .map(|value| self.string(value, key))
                .transpose()
        };
        let count = |item, key: &str| {
            self.optional(item, key)?
                .map(|value| self.whole(value, &format!("`{key}`"), 0..=99_999))
                .transpose()
        };
        Ok(Level {
            name: text(name, "name")?,
            lesson: text(lesson, "lesson")?.unwrap_or_default(),
            seconds: count(seconds, "seconds")?,
            numerals: self
                .optional(numerals, "numerals")?
                .map(|v| self.numerals(v))
                .transpose()?
                .unwrap_or_default(),
            par: count(par, "par")?,
            found: found.map(|found| self.found(found)).transpose()?,
            cells,
            board,
        })
    }

    fn cells(&self, value: &Value) -> Result<Vec<[f64; 2]>> {
        let cell = |(index, cell): (usize, &Value)| {
            let coordinate = |value: &Value| {
                let number = value
                    .as_float()
                    .or(value.as_integer().map(|whole| whole as f64));
                number.filter(|number| number.abs() <= MAX_COORDINATE)
            };
            let pair: Option<Vec<f64>> = cell
                .as_array()
                .and_then(|pair| pair.iter().map(coordinate).collect());
            pair.and_then(|pair| pair.try_into().ok()).ok_or_else(|| {
                let shown = self.excerpt(cell);
                self.error(
                    cell.span(),
                    format!(
                        "cell {} is {shown}, but must be [x, y], two finite numbers",
                        index + 1
                    ),
                )
            })
        };
        self.list(value, "`cells`", 2..=MAX_CELLS)?
            .into_iter()
            .enumerate()
            .map(cell)
            .collect()
    }

    fn board(&self, value: &Value, cells: usize) -> Result<Board> {
        let rotor = |(index, rotor): (usize, &Value)| {
            let mut ring = Vec::new();
            for entry in self.list(rotor, &format!("rotor {}", index + 1), 2..=MAX_CELLS)? {
                let cell =
                    self.whole(entry, &format!("a cell of rotor {}", index + 1), 1..=cells)?;
                if ring.contains(&(cell - 1)) {
                    return Err(self.error(
                        entry.span(),
                        format!("rotor {} lists cell {cell} twice", index + 1),
                    ));
                }
                ring.push(cell - 1);
            }
            Ok(ring)
        };
        let rotors = self
            .list(value, "`rotors`", 1..=MAX_ROTORS)?
            .into_iter()
            .enumerate()
            .map(rotor);
        Ok(Board::new(cells, rotors.collect::<Result<_>>()?))
    }

    fn numerals(&self, value: &Value) -> Result<Numerals> {
        let name = self.string(value, "numerals")?;
        let style = Numerals::NAMES
            .into_iter()
            .find(|style| style.0.eq_ignore_ascii_case(&name));
        let message =
            || format!("`numerals` is {name:?}, but must be \"arabic\", \"roman\" or \"dice\"");
        style
            .map(|style| style.1)
            .ok_or_else(|| self.error(value.span(), message()))
    }

    /// Only the shape is checked: findings that an edit to the board has outdated must still be
    /// replaceable.
    fn found(&self, item: &Item) -> Result<Found> {
        let table = item
            .as_table_like()
            .ok_or_else(|| self.error(item.span(), "`found` must be a table"))?;
        if let Some((key, item)) = table.iter().find(|(key, _)| KEYS.contains(key)) {
            return Err(self.error(
                item.span(),
                format!("`{key}` has ended up inside [found]: move it above that"),
            ));
        }
        let [scramble, deals, order, words] =
            self.fields(table, ["scramble", "deals", "coach_order", "coach_words"])?;
        let numbers = |item, key: &str, range: RangeInclusive<usize>| -> Result<Vec<usize>> {
            let entries = self.list(self.required(item, key)?, &format!("`{key}`"), 0..=256)?;
            entries
                .into_iter()
                .map(|entry| self.whole(entry, &format!("an entry of `{key}`"), range.clone()))
                .collect()
        };
        let deals = Deals {
            scramble: self.whole(self.required(scramble, "scramble")?, "`scramble`", 0..=255)?,
            seeds: numbers(deals, "deals", 0..=255)?
                .into_iter()
                .map(|seed| seed as u8)
                .collect(),
        };
        let order = numbers(order, "coach_order", 1..=MAX_CELLS)?;
        let rows = self.list(
            self.required(words, "coach_words")?,
            "`coach_words`",
            order.len()..=order.len(),
        )?;
        let stage = |(number, row): (usize, &Value)| {
            let words = self
                .list(row, "a row of `coach_words`", 0..=MAX_CELLS)?
                .into_iter()
                .map(|word| self.word(word));
            Ok(Stage {
                number: number - 1,
                words: words.collect::<Result<_>>()?,
            })
        };
        Ok(Found {
            deals,
            coach: Coach {
                stages: order
                    .into_iter()
                    .zip(rows)
                    .map(stage)
                    .collect::<Result<_>>()?,
            },
        })
    }

    fn word(&self, value: &Value) -> Result<Vec<Turn>> {
        let turn = |text: &str| {
            let rotor: usize = text.strip_suffix(['+', '-'])?.parse().ok()?;
            Some(Turn {
                rotor: rotor.checked_sub(1)?,
                clockwise: text.ends_with('+'),
            })
        };
        let turns = value
            .as_str()
            .and_then(|word| word.split_whitespace().map(turn).collect());
        turns.ok_or_else(|| {
            self.error(
                value.span(),
                "a coach's word must be turns such as \"2+ 1-\"",
            )
        })
    }
}
