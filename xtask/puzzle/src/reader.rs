//! Reading a TOML file as people save it, with the line in every error.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item, TableLike, Value};

use crate::problem::{Kind, Problem};

pub(crate) type Result<T> = std::result::Result<T, Problem>;

pub(crate) struct Reader {
    text: String,
}

impl Reader {
    /// Hands the file's top table to `read`, unless its `version` is past `newest`.
    pub fn read<T>(
        bytes: &[u8],
        newest: usize,
        read: impl Fn(&Self, &dyn TableLike) -> Result<T>,
    ) -> Result<T> {
        let reader = Self {
            text: rotor_files::decode(bytes),
        };
        let document = Document::parse(reader.text.as_str()).map_err(|error| {
            reader.error(
                error.span(),
                format!("not valid TOML: {}", error.message().trim()),
            )
        })?;
        // The version comes first: a newer file's other keys may mean nothing here.
        let version = document
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case("version"))
            .map(|(_, item)| item);
        if let Some(value) = reader.optional(version, "version")? {
            let version = reader.whole(value, "`version`", 1..=9999)?;
            if version > newest {
                let message = format!(
                    "format version {version} is newer than these tools, which read {newest}"
                );
                return Err(reader.error(value.span(), message));
            }
        }
        read(&reader, document.as_table())
    }

    /// The items for these keys, in any letter case. Any other key is an error.
    pub fn fields<'t, const N: usize>(
        &self,
        table: &'t dyn TableLike,
        keys: [&str; N],
    ) -> Result<[Option<&'t Item>; N]> {
        let mut fields = [None; N];
        for (key, item) in table.iter() {
            let span = table.key(key).and_then(|key| key.span());
            let lower = key.to_lowercase();
            let Some(index) = keys.iter().position(|&known| known == lower) else {
                let is_near =
                    |known: &&&str| strsim::damerau_levenshtein(known, &lower) <= known.len() / 3;
                let advice = match keys.iter().find(is_near) {
                    Some(near) => format!("did you mean `{near}`?"),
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

    pub fn optional<'t>(&self, item: Option<&'t Item>, key: &str) -> Result<Option<&'t Value>> {
        let not_a_value = |item: &Item| {
            self.error(
                item.span(),
                format!("write `{key} = ...`, not a [{key}] section"),
            )
        };
        item.map(|item| item.as_value().ok_or_else(|| not_a_value(item)))
            .transpose()
    }

    pub fn required<'t>(&self, item: Option<&'t Item>, key: &str) -> Result<&'t Value> {
        self.optional(item, key)?
            .ok_or_else(|| self.error(None, format!("the key `{key}` is missing")))
    }

    pub fn list<'t>(
        &self,
        value: &'t Value,
        what: &str,
        lengths: RangeInclusive<usize>,
    ) -> Result<Vec<&'t Value>> {
        let (fewest, most) = (lengths.start(), lengths.end());
        match value.as_array() {
            Some(list) if lengths.contains(&list.len()) => Ok(list.iter().collect()),
            Some(list) => Err(self.error(
                value.span(),
                format!(
                    "{what} has {} entries, but takes {fewest} to {most}",
                    list.len()
                ),
            )),
            None => Err(self.error(
                value.span(),
                format!("{what} is {}, but must be a list", self.excerpt(value)),
            )),
        }
    }

    pub fn whole(&self, value: &Value, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let exact = value
            .as_float()
            .filter(|float| float.fract() == 0.0)
            .map(|float| float as i64);
        let number = value
            .as_integer()
            .or(exact)
            .and_then(|number| usize::try_from(number).ok());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (shown, (least, most)) = (self.excerpt(value), range.into_inner());
                self.error(
                    value.span(),
                    format!("{what} is {shown}, but must be a whole number from {least} to {most}"),
                )
            })
    }

    pub fn string(&self, value: &Value, key: &str) -> Result<String> {
        let text = value.as_str().map(|text| text.trim().to_owned());
        text.ok_or_else(|| self.error(value.span(), format!("`{key}` must be text in quotes")))
    }

    pub fn excerpt(&self, value: &Value) -> String {
        let source = value
            .span()
            .and_then(|span| self.text.get(span))
            .unwrap_or_default();
        source
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(40)
            .collect()
    }

    pub fn error(&self, span: Option<Range<usize>>, message: impl Display) -> Problem {
        let line = |span: Range<usize>| {
            1 + self
                .text
                .bytes()
                .take(span.start)
                .filter(|&byte| byte == b'\n')
                .count()
        };
        let place = span
            .map(|span| format!("line {}: ", line(span)))
            .unwrap_or_default();
        Problem::new(Kind::Format, format!("{place}{message}"))
    }
}
