//! From a level file's bytes to a `Level`, or to the line that is wrong.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item, TableLike, Value};

use super::{FORMAT_VERSION, Found, Level, MAX_FILE_BYTES, Numerals};
use crate::board::{Board, MAX_ROTORS, Turn};
use crate::coach::{Coach, Stage};
use crate::deals::Deals;
use crate::position::MAX_CELLS;
use crate::problem::{Kind, Problem};

const KEYS: [&str; 9] = ["name", "lesson", "seconds", "numerals", "cells", "rotors", "par", "version", "found"];
/// Far enough from overflow that sums and squares of coordinates stay finite.
const MAX_COORDINATE: f64 = 1e12;

type Result<T> = std::result::Result<T, Problem>;

impl Level {
    /// Reads a level file. It need not be playable, only describe a board.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Problem::new(Kind::Format, "the file is over 1 MiB, which no level needs"));
        }
        let text = decode(bytes);
        let reader = Reader { text: &text };
        let document = Document::parse(text.as_str())
            .map_err(|error| reader.error(error.span(), format!("not valid TOML: {}", error.message().trim())))?;
        reader.level(document.as_table())
    }
}

/// UTF-8 or UTF-16 by the byte order mark; without one, UTF-8 or else Latin-1.
pub(super) fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(rest.as_chunks().0.iter().map(|&pair| unit(pair))))
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            String::from_utf8(rest.to_vec()).unwrap_or_else(|_| rest.iter().copied().map(char::from).collect())
        }
    }
}

struct Reader<'a> {
    text: &'a str,
}

impl Reader<'_> {
    fn level(&self, table: &dyn TableLike) -> Result<Level> {
        // The version comes first: a newer file's other keys may mean nothing here.
        if let Some(value) = table.get("version").and_then(Item::as_value) {
            let version = self.whole(value, "`version`", 1..=9999)?;
            if version > FORMAT_VERSION {
                let message =
                    format!("format version {version} is newer than these tools, which read {FORMAT_VERSION}");
                return Err(self.error(value.span(), message));
            }
        }
        let [name, lesson, seconds, numerals, cells, rotors, par, _, found] = self.fields(table, KEYS)?;
        let cells = self.cells(self.required(cells, "cells")?)?;
        let board = self.board(self.required(rotors, "rotors")?, cells.len())?;
        let text = |item, key| self.optional(item, key)?.map(|value| self.string(value, key)).transpose();
        let count = |item, key: &str| {
            self.optional(item, key)?.map(|value| self.whole(value, &format!("`{key}`"), 0..=99_999)).transpose()
        };
        Ok(Level {
            name: text(name, "name")?,
            lesson: text(lesson, "lesson")?.unwrap_or_default(),
            seconds: count(seconds, "seconds")?,
            numerals: self.optional(numerals, "numerals")?.map(|v| self.numerals(v)).transpose()?.unwrap_or_default(),
            par: count(par, "par")?,
            found: found.map(|found| self.found(found)).transpose()?,
            cells,
            board,
        })
    }

    fn cells(&self, value: &Value) -> Result<Vec<[f64; 2]>> {
        let cell = |(index, cell): (usize, &Value)| {
            let coordinate = |value: &Value| {
                let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
                number.filter(|number| number.abs() <= MAX_COORDINATE)
            };
            let pair: Option<Vec<f64>> = cell.as_array().and_then(|pair| pair.iter().map(coordinate).collect());
            pair.and_then(|pair| pair.try_into().ok()).ok_or_else(|| {
                let shown = self.excerpt(cell);
                self.error(
                    cell.span(),
                    format!("cell {} is {shown}, but must be [x, y], two finite numbers", index + 1),
                )
            })
        };
        self.list(value, "`cells`", 2..=MAX_CELLS)?.into_iter().enumerate().map(cell).collect()
    }

    fn board(&self, value: &Value, cells: usize) -> Result<Board> {
        let rotor = |(index, rotor): (usize, &Value)| {
            let mut ring = Vec::new();
            for entry in self.list(rotor, &format!("rotor {}", index + 1), 2..=MAX_CELLS)? {
                let cell = self.whole(entry, &format!("a cell of rotor {}", index + 1), 1..=cells)?;
                if ring.contains(&(cell - 1)) {
                    return Err(self.error(entry.span(), format!("rotor {} lists cell {cell} twice", index + 1)));
                }
                ring.push(cell - 1);
            }
            Ok(ring)
        };
        let rotors = self.list(value, "`rotors`", 1..=MAX_ROTORS)?.into_iter().enumerate().map(rotor);
        Ok(Board::new(cells, rotors.collect::<Result<_>>()?))
    }

    fn numerals(&self, value: &Value) -> Result<Numerals> {
        let name = self.string(value, "numerals")?;
        let style = Numerals::NAMES.into_iter().find(|style| style.0.eq_ignore_ascii_case(&name));
        let message = || format!("`numerals` is {name:?}, but must be \"arabic\", \"roman\" or \"dice\"");
        style.map(|style| style.1).ok_or_else(|| self.error(value.span(), message()))
    }

    /// Only the shape is checked: findings that an edit to the board has outdated must still be replaceable.
    fn found(&self, item: &Item) -> Result<Found> {
        let table = item.as_table_like().ok_or_else(|| self.error(item.span(), "`found` must be a table"))?;
        let [scramble, deals, order, words] =
            self.fields(table, ["scramble", "deals", "coach_order", "coach_words"])?;
        let numbers = |item, key: &str, range: RangeInclusive<usize>| -> Result<Vec<usize>> {
            let entries = self.list(self.required(item, key)?, &format!("`{key}`"), 0..=256)?;
            entries.into_iter().map(|entry| self.whole(entry, &format!("an entry of `{key}`"), range.clone())).collect()
        };
        let deals = Deals {
            scramble: self.whole(self.required(scramble, "scramble")?, "`scramble`", 0..=255)?,
            seeds: numbers(deals, "deals", 0..=255)?.into_iter().map(|seed| seed as u8).collect(),
        };
        let order = numbers(order, "coach_order", 1..=MAX_CELLS)?;
        let rows = self.list(self.required(words, "coach_words")?, "`coach_words`", order.len()..=order.len())?;
        let stage = |(number, row): (usize, &Value)| {
            let words =
                self.list(row, "a row of `coach_words`", 0..=MAX_CELLS)?.into_iter().map(|word| self.word(word));
            Ok(Stage { number: number - 1, words: words.collect::<Result<_>>()? })
        };
        Ok(Found { deals, coach: Coach { stages: order.into_iter().zip(rows).map(stage).collect::<Result<_>>()? } })
    }

    fn word(&self, value: &Value) -> Result<Vec<Turn>> {
        let turn = |text: &str| {
            let rotor: usize = text.strip_suffix(['+', '-'])?.parse().ok()?;
            Some(Turn { rotor: rotor.checked_sub(1)?, clockwise: text.ends_with('+') })
        };
        let turns = value.as_str().and_then(|word| word.split_whitespace().map(turn).collect());
        turns.ok_or_else(|| self.error(value.span(), "a coach's word must be turns such as \"2+ 1-\""))
    }

    /// The items for these keys, in any letter case. Any other key is an error.
    fn fields<'t, const N: usize>(&self, table: &'t dyn TableLike, keys: [&str; N]) -> Result<[Option<&'t Item>; N]> {
        let mut fields = [None; N];
        for (key, item) in table.iter() {
            let span = table.key(key).and_then(|key| key.span());
            let lower = key.to_lowercase();
            let Some(index) = keys.iter().position(|&known| known == lower) else {
                let advice = match keys.iter().find(|known| strsim::damerau_levenshtein(known, &lower) <= 2) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if KEYS.contains(&lower.as_str()) => "move it above [found]".to_owned(),
                    None => format!("the keys are {}", keys.join(", ")),
                };
                return Err(self.error(span, format!("unknown key `{key}`: {advice}")));
            };
            if fields[index].replace(item).is_some() {
                return Err(self.error(span, format!("`{lower}` is given twice")));
            }
        }
        Ok(fields)
    }

    fn optional<'t>(&self, item: Option<&'t Item>, key: &str) -> Result<Option<&'t Value>> {
        let not_a_value = |item: &Item| self.error(item.span(), format!("write `{key} = ...`, not a [{key}] section"));
        item.map(|item| item.as_value().ok_or_else(|| not_a_value(item))).transpose()
    }

    fn required<'t>(&self, item: Option<&'t Item>, key: &str) -> Result<&'t Value> {
        self.optional(item, key)?.ok_or_else(|| self.error(None, format!("the key `{key}` is missing")))
    }

    fn list<'t>(&self, value: &'t Value, what: &str, lengths: RangeInclusive<usize>) -> Result<Vec<&'t Value>> {
        let (fewest, most) = (lengths.start(), lengths.end());
        match value.as_array() {
            Some(list) if lengths.contains(&list.len()) => Ok(list.iter().collect()),
            Some(list) => {
                Err(self
                    .error(value.span(), format!("{what} has {} entries, but takes {fewest} to {most}", list.len())))
            }
            None => Err(self.error(value.span(), format!("{what} is {}, but must be a list", self.excerpt(value)))),
        }
    }

    fn whole(&self, value: &Value, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let exact = value.as_float().filter(|float| float.fract() == 0.0).map(|float| float as i64);
        let number = value.as_integer().or(exact).and_then(|number| usize::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (shown, (least, most)) = (self.excerpt(value), range.into_inner());
            self.error(value.span(), format!("{what} is {shown}, but must be a whole number from {least} to {most}"))
        })
    }

    fn string(&self, value: &Value, key: &str) -> Result<String> {
        let text = value.as_str().map(|text| text.trim().to_owned());
        text.ok_or_else(|| self.error(value.span(), format!("`{key}` must be text in quotes")))
    }

    fn excerpt(&self, value: &Value) -> String {
        let source = value.span().and_then(|span| self.text.get(span)).unwrap_or_default();
        source.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(40).collect()
    }

    fn error(&self, span: Option<Range<usize>>, message: impl Display) -> Problem {
        let line = |span: Range<usize>| 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let place = span.map(|span| format!("line {}: ", line(span))).unwrap_or_default();
        Problem::new(Kind::Format, format!("{place}{message}"))
    }
}
