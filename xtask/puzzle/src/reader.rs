//! Reading a TOML file as people save it, with the line in every error.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item, TableLike, TomlError, Value};

use crate::level::Fix;
use crate::place::Place;
use crate::problem::{Problem, ProblemKind};

pub(crate) type Result<T> = std::result::Result<T, Problem>;
/// Bytes of the file's text.
pub(crate) type Span = Option<Range<usize>>;

/// How much of a wrong value a message quotes.
const EXCERPT_LENGTH: usize = 40;
const LAST_VERSION: usize = 9999;
/// What word processors put in place of straight ones.
const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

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
            text: rotor_text::decode(bytes),
        };
        let document =
            Document::parse(reader.text.as_str()).map_err(|error| reader.bad_syntax(&error))?;

        // The version comes first: a newer file's other keys may mean nothing here.
        reader.check_version(document.as_table(), newest)?;
        read(&reader, document.as_table())
    }

    fn bad_syntax(&self, error: &TomlError) -> Problem {
        let start = error.span().map_or(0, |span| span.start);
        let line = Place::within(&self.text, start).line;
        let line = self.text.lines().nth(line - 1).unwrap_or_default();

        // Between straight quotes, or in a comment, they are only text.
        let is_quoted = line.matches('"').count() >= 2 || line.matches('\'').count() >= 2;
        let is_at_fault = self
            .text
            .get(start..)
            .is_some_and(|rest| rest.starts_with(CURLY_QUOTES));
        let before_comment = line.split('#').next().unwrap_or_default();
        let is_odd_space = |sign: char| sign.is_whitespace() && !sign.is_ascii();

        let cause = if self.text.contains('\0') {
            "this file is not text"
        } else if before_comment
            .split(['"', '\''])
            .step_by(2)
            .any(|bare| bare.contains(is_odd_space))
        {
            "this line has a no-break space, or another odd one; type it again"
        } else if is_at_fault || (!is_quoted && before_comment.contains(CURLY_QUOTES)) {
            "this line has curly quotes; type straight ones (\")"
        } else {
            error.message().trim()
        };
        self.error(error.span(), format!("not valid TOML: {cause}"))
    }

    fn check_version(&self, table: &dyn TableLike, newest: usize) -> Result<()> {
        let entry = table
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case("version"));
        let Some(value) = self.optional(entry.map(|(_, item)| item), "version")? else {
            return Ok(());
        };

        let version = self.whole(value, "`version`", 1..=LAST_VERSION)?;
        if version > newest {
            let message =
                format!("format version {version} is newer than these tools, which read {newest}");
            return Err(self.error(value.span(), message));
        }
        Ok(())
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
                return Err(self.unknown_key(key, span, &keys));
            };
            if fields[index].replace(item).is_some() {
                return Err(self.error(span, format!("`{lower}` is given twice")));
            }
        }
        Ok(fields)
    }

    pub fn optional<'t>(&self, item: Option<&'t Item>, key: &str) -> Result<Option<&'t Value>> {
        match item {
            None => Ok(None),
            Some(Item::Value(value)) => Ok(Some(value)),
            Some(section) => {
                let message = format!("write `{key} = ...`, not a [{key}] section");
                Err(self.error(section.span(), message))
            }
        }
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
        let Some(list) = value.as_array() else {
            let message = format!("{what} is {}, but must be a list", self.excerpt(value));
            return Err(self.error(value.span(), message));
        };

        if !lengths.contains(&list.len()) {
            let (fewest, most) = lengths.into_inner();
            let message = format!(
                "{what} has {} entries, but takes {fewest} to {most}",
                list.len()
            );
            return Err(self.error(value.span(), message));
        }
        Ok(list.iter().collect())
    }

    /// `3.0` will do for 3.
    pub fn whole(&self, value: &Value, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let integer = match value.as_float() {
            Some(float) if float.fract() == 0.0 => Some(float as i64),
            _ => value.as_integer(),
        };
        if let Some(integer) = integer
            && let Ok(number) = usize::try_from(integer)
            && range.contains(&number)
        {
            return Ok(number);
        }

        let shown = self.excerpt(value);
        let (least, most) = range.into_inner();
        let message =
            format!("{what} is {shown}, but must be a whole number from {least} to {most}");
        Err(self.error(value.span(), message))
    }

    pub fn string(&self, value: &Value, key: &str) -> Result<String> {
        let text = value.as_str().map(|text| text.trim().to_owned());
        text.ok_or_else(|| self.error(value.span(), format!("`{key}` must be text in quotes")))
    }

    /// The start of a value as the file has it, on one line.
    pub fn excerpt(&self, value: &Value) -> String {
        let source = value.span().and_then(|span| self.text.get(span));
        let words: Vec<&str> = source.unwrap_or_default().split_whitespace().collect();
        words.join(" ").chars().take(EXCERPT_LENGTH).collect()
    }

    pub fn error(&self, span: Span, message: impl Display) -> Problem {
        match span {
            Some(span) => Problem::in_text(Place::within(&self.text, span.start), message),
            None => Problem::new(ProblemKind::Format, message.to_string()),
        }
    }

    fn unknown_key(&self, written: &str, span: Span, keys: &[&str]) -> Problem {
        let Some(&meant) = keys.iter().find(|key| is_slip_for(key, written)) else {
            let keys = keys.join(", ");
            return self.error(
                span,
                format!("unknown key `{written}`: the keys are {keys}"),
            );
        };

        let message = format!("unknown key `{written}`: did you mean `{meant}`?");
        self.error(span.clone(), message).mended_by(Fix::Respell {
            span: span.unwrap_or_default(),
            written: written.into(),
            meant: meant.into(),
        })
    }
}

/// A key with a slip in up to a third of its letters is taken to be meant.
pub(crate) fn is_slip_for(key: &str, written: &str) -> bool {
    let most_slips = key.len() / 3;
    let is_short_enough = written.chars().count() <= key.len() + most_slips;
    is_short_enough && strsim::damerau_levenshtein(key, &written.to_lowercase()) <= most_slips
}
