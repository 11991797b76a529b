//! TimeWaste's `twcfg.txt`, as a pack of the `Level`s that `cart/timewaste/game.h` describes.

use std::ops::RangeInclusive;

use crate::{Pack, bios_text};

const MARK: &str = "TIMEWASTE";
pub const MOST_LEVELS: u32 = 20;
const FIELDS: [(&str, RangeInclusive<u32>); 7] = [
    ("init_pieces", 1..=80),
    ("nr_types", 1..=22),
    ("framed%", 0..=99),
    ("price_bomb", 0..=999),
    ("price_joker", 0..=999),
    ("hiscore", 0..=9999),
    ("checksum", 0..=u32::MAX),
];
const PARAMETERS: usize = 5;
const LONGEST_NAME: usize = 12;

/// The save chip, its row, and what a suspended game takes of it. Each slot ends with a row of its
/// own.
const CHIP_BYTES: usize = 128;
const ROW: usize = 8;
const SUSPENDED_BYTES: usize = 72 + ROW;

#[derive(Debug, PartialEq, Eq)]
struct Level {
    parameters: [u32; PARAMETERS],
    high_score: u32,
    name: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
struct Config {
    levels: Vec<Level>,
    /// Counted from 1.
    active: u32,
    warnings: Vec<Remark>,
}

/// An error or a warning.
#[derive(Debug, PartialEq, Eq)]
struct Remark {
    line: usize,
    message: String,
}

impl Remark {
    fn new(line: usize, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { line, message }
    }
}

/// The levels, which have no title yet, and warnings. Those and the error start with
/// `name:line:column:`.
pub fn pack(name: &str, file: &[u8]) -> Result<(Pack, Vec<String>), String> {
    let placed = |Remark { line, message }| format!("{name}:{line}:1: {message}");
    let config = parse(&rotor_text::decode(file)).map_err(placed)?;

    let levels = config.levels.iter().map(|level| level.bytes(config.active));
    let pack = Pack {
        levels: levels.collect(),
        ..Pack::default()
    };
    Ok((pack, config.warnings.into_iter().map(placed).collect()))
}

/// Reads back a level of [`pack`]'s.
pub fn summary(level: &[u8]) -> Option<crate::Summary> {
    const BEFORE_NAME: usize = 11;

    let (heading, name) = level.split_first_chunk::<BEFORE_NAME>()?;
    let word = |at: usize| u16::from_be_bytes([heading[at], heading[at + 1]]);
    Some(crate::Summary {
        name: crate::texts_in(name).next()?,
        lesson: String::new(),
        numbers: vec![
            ("pieces", heading[0].into()),
            ("shapes", heading[1].into()),
            ("framed", heading[2].into()),
            ("bomb", word(4)),
            ("joker", word(6)),
        ],
    })
}

/// Whether the file starts as a `twcfg.txt` does.
pub fn claims(file: &[u8]) -> bool {
    let text = rotor_text::decode(file);
    let first = lines_that_count(&text).next();
    first.is_some_and(|(_, line)| line.eq_ignore_ascii_case(MARK))
}

/// With their numbers.
fn lines_that_count(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(text.lines().map(str::trim));
    numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The bytes of the high scores' record, and the levels that it has room for: 22 bits each, and 6
/// for the active one.
fn record_size(levels: usize) -> (usize, usize) {
    let bytes = (22 * levels + 6).div_ceil(8).next_multiple_of(ROW);
    (bytes, (8 * bytes - 6) / 22)
}

fn has_room_for_a_game(levels: usize) -> bool {
    2 * (record_size(levels).0 + ROW) + SUSPENDED_BYTES <= CHIP_BYTES
}

fn checksum(values: &[u32]) -> u32 {
    values
        .iter()
        .fold(0, |sum, value| (sum * 31 + value) % 65_521)
}

impl Level {
    fn bytes(&self, active: u32) -> Vec<u8> {
        let [pieces, kinds, framed, bomb, joker] = self.parameters;
        // Never 0, which is what a record holds before a level has a score.
        let fingerprint = checksum(&self.parameters) % 251 + 1;

        let mut bytes = Vec::from([pieces, kinds, framed, fingerprint].map(|byte| byte as u8));
        for word in [bomb, joker, self.high_score] {
            bytes.extend((word as u16).to_be_bytes());
        }
        bytes.push(active as u8 - 1);
        bytes.extend(bios_text(
            self.name.as_deref().unwrap_or(self.kind_of_game()),
        ));
        bytes
    }

    /// What a level without a name is called, by what most sets it apart.
    fn kind_of_game(&self) -> &'static str {
        let [pieces, kinds, framed, ..] = self.parameters;
        match (pieces, framed, kinds) {
            (40.., _, _) => "CROWDED",
            (_, 20.., _) => "FRAMED",
            (_, _, 9..) => "MANY SHAPES",
            (_, _, ..=5) => "FEW SHAPES",
            _ => "CLASSIC",
        }
    }
}

/// The name that a comment `# name: TEXT` between these two lines gives, if one does. Other readers
/// of the format skip it, so a faulty one is only a warning.
fn name_between(text: &str, after: usize, before: usize) -> Result<Option<String>, Remark> {
    let mut found = None;
    for (line, comment) in (1..before).zip(text.lines()).skip(after) {
        let comment = rotor_puzzle::printable(comment.trim().trim_start_matches('#').trim());
        let Some(name) = comment.strip_prefix("NAME:").map(str::trim) else {
            continue;
        };

        if !(1..=LONGEST_NAME).contains(&name.len()) {
            let message = format!("the name is not used: it needs 1 to {LONGEST_NAME} characters");
            return Err(Remark::new(line, message));
        }
        found = Some(name.to_owned());
    }
    Ok(found)
}

fn number(
    (line, text): (usize, &str),
    name: &str,
    range: &RangeInclusive<u32>,
) -> Result<u32, Remark> {
    if let Ok(value) = text.parse()
        && range.contains(&value)
    {
        return Ok(value);
    }

    let (least, most) = (range.start(), range.end());
    let message = format!("{name} is `{text:.20}`, and must be from {least} to {most}");
    Err(Remark::new(line, message))
}

/// A high score that lacks its checksum is reset, with a warning.
fn level(line: usize, text: &str, warnings: &mut Vec<Remark>) -> Result<Level, Remark> {
    let words = Vec::from_iter(text.split_whitespace());
    if !(FIELDS.len() - 1..=FIELDS.len()).contains(&words.len()) {
        let names = FIELDS.map(|(name, _)| name).join(" ");
        let count = words.len();
        let message = format!("a level has 6 or 7 numbers ({names}), and this has {count}");
        return Err(Remark::new(line, message));
    }

    let mut values = Vec::new();
    for (word, (name, range)) in words.into_iter().zip(&FIELDS) {
        values.push(number((line, word), name, range)?);
    }

    let (covered, given) = values.split_at(PARAMETERS + 1);
    let mut high_score = covered[PARAMETERS];
    if high_score != 0 && given != [checksum(covered)] {
        let message = "the high score is taken as 0, since its checksum does not match";
        warnings.push(Remark::new(line, message));
        high_score = 0;
    }

    Ok(Level {
        parameters: std::array::from_fn(|index| values[index]),
        high_score,
        name: None,
    })
}

fn parse(text: &str) -> Result<Config, Remark> {
    let last_line = text.lines().count().max(1);
    let mut lines = lines_that_count(text);
    let mut next = |what: &str| {
        let end = || Remark::new(last_line, format!("the file ends before {what}"));
        lines.next().ok_or_else(end)
    };

    let (line, mark) = next("the word TIMEWASTE")?;
    if !mark.eq_ignore_ascii_case(MARK) {
        return Err(Remark::new(line, "the first line must be TIMEWASTE"));
    }

    let what = "the number of levels";
    let (count_line, count) = next(what)?;
    let count = number((count_line, count), what, &(1..=MOST_LEVELS))?;

    let what = "the active level";
    let (mut line_before, active) = next(what)?;
    let active = number((line_before, active), what, &(1..=count))?;

    let mut levels = Vec::new();
    let mut warnings = Vec::new();
    for index in 1..=count {
        let (line, numbers) = next(&format!("level {index} of {count}"))?;
        let name = name_between(text, line_before, line).unwrap_or_else(|warning| {
            warnings.push(warning);
            None
        });
        levels.push(Level {
            name,
            ..level(line, numbers, &mut warnings)?
        });
        line_before = line;
    }

    if let Some((line, _)) = lines.next() {
        let message =
            format!("this is one level more than the {count} that line {count_line} announces");
        return Err(Remark::new(line, message));
    }
    if !has_room_for_a_game(levels.len()) {
        warnings.push(Remark::new(count_line, crowding(count)));
    }

    Ok(Config {
        levels,
        active,
        warnings,
    })
}

fn crowding(levels: u32) -> String {
    let most = (1..)
        .take_while(|&fewer| has_room_for_a_game(fewer))
        .count();
    format!(
        "the high scores of {levels} levels leave the save chip no room for the boss key's \
         game, which will not outlast power-off; {most} levels would"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_level(line: &str) -> Result<Config, Remark> {
        parse(&format!("# mine\nTIMEWASTE\n1\n1\n{line}"))
    }

    #[test]
    fn a_file_is_read_as_editors_save_it() {
        let config = parse(
            "timewaste \r\n\r\n  # caf\u{E9}\r\n2\r\n2\r\n1 1 0 0 0 0\r\n80\t22 99  999 999 0 5",
        )
        .unwrap();
        let parameters = Vec::from_iter(config.levels.iter().map(|level| level.parameters));
        assert_eq!(
            (config.active, parameters),
            (2, vec![[1, 1, 0, 0, 0], [80, 22, 99, 999, 999]])
        );
        assert_eq!(config.warnings, []);
    }

    #[test]
    fn a_comment_names_the_next_level_and_changes_nothing_else() {
        let text = "TIMEWASTE\n2\n2\n#Name:  Tea break\n# easy\n5 5 0 0 0 0\n5 5 0 0 0 0";
        let config = parse(text).unwrap();
        let [named, unnamed] = [0, 1].map(|index| config.levels[index].bytes(config.active));
        assert_eq!(named[..11], unnamed[..11]);
        assert_eq!(named[10..], *b"\x01TEA BREAK\x80");
        assert_eq!(unnamed[11..], *b"FEW SHAPES\x80");

        let accented = with_level("# name: Caf\u{E9}\n5 5 0 0 0 0").unwrap();
        assert_eq!(accented.levels[0].name.as_deref(), Some("CAFE"));

        for name in ["", "THIRTEEN LONG"] {
            let config = with_level(&format!("# name: {name}\n5 5 0 0 0 0")).unwrap();
            assert_eq!(
                (&config.levels[0].name, config.warnings[0].line),
                (&None, 5)
            );
        }
    }

    #[test]
    fn a_high_score_stands_only_with_its_checksum() {
        assert_eq!(
            with_level("5 7 0 20 30 123 46232").unwrap().levels[0].high_score,
            123
        );
        for line in [
            "5 7 0 20 30 123",
            "5 7 0 20 30 124 46232",
            "5 7 1 20 30 123 46232",
            "5 7 0 20 31 123 46232",
        ] {
            let config = with_level(line).unwrap();
            assert_eq!(
                (config.levels[0].high_score, config.warnings[0].line),
                (0, 5),
                "{line}"
            );
        }
    }

    #[test]
    fn a_bad_level_gives_its_line_and_the_allowed_range() {
        for (line, message) in [
            (
                "0 5 0 0 0 0",
                "init_pieces is `0`, and must be from 1 to 80",
            ),
            ("81 5 0 0 0 0", "from 1 to 80"),
            ("5 23 0 0 0 0", "nr_types is `23`, and must be from 1 to 22"),
            (
                "5 5 100 0 0 0",
                "framed% is `100`, and must be from 0 to 99",
            ),
            (
                "5 5 0 1000 0 0",
                "price_bomb is `1000`, and must be from 0 to 999",
            ),
            ("5 5 0 0 -1 0", "price_joker is `-1`"),
            ("5 5 0 0 0 x", "hiscore is `x`"),
            ("5 5 0 0 0", "this has 5"),
        ] {
            let Remark {
                line: at,
                message: fault,
            } = with_level(line).unwrap_err();
            assert!(at == 5 && fault.contains(message), "{line}: {fault}");
        }
    }

    #[test]
    fn a_bad_outline_gives_its_line() {
        for (text, line, message) in [
            ("", 1, "ends before the word TIMEWASTE"),
            ("#\nTIME", 2, "must be TIMEWASTE"),
            ("TIMEWASTE\n21", 2, "from 1 to 20"),
            (
                "TIMEWASTE\n2\n3",
                3,
                "the active level is `3`, and must be from 1 to 2",
            ),
            (
                "TIMEWASTE\n2\n1\n5 5 0 0 0 0",
                4,
                "ends before level 2 of 2",
            ),
            (
                "TIMEWASTE\n1\n1\n5 5 0 0 0 0\n5 5 0 0 0 0",
                5,
                "one level more",
            ),
        ] {
            let Remark {
                line: at,
                message: fault,
            } = parse(text).unwrap_err();
            assert!(
                at == line && fault.contains(message),
                "{text:?}: {at}: {fault}"
            );
        }
    }

    #[test]
    fn a_damaged_file_gives_levels_or_a_line() {
        let whole = include_bytes!("../../../cart/timewaste/twcfg.txt");
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut file = whole.to_vec();
            for _ in 0..3 {
                let place = random.usize(..file.len());
                file[place] = *random.choice(b"0123456789 #\n-\xE9").unwrap();
            }
            match pack("a", &file) {
                Ok((pack, _)) => assert!(pack.levels.iter().all(|level| summary(level).is_some())),
                Err(message) => assert!(message.starts_with("a:"), "{message}"),
            }
        }
    }

    #[test]
    fn high_scores_always_fit_and_crowding_out_the_game_is_a_warning() {
        let warnings = |levels| {
            parse(&format!(
                "TIMEWASTE\n{levels}\n1\n{}",
                "5 5 0 0 0 0\n".repeat(levels)
            ))
            .unwrap()
            .warnings
        };
        assert_eq!(warnings(5), []);
        assert!(
            warnings(6)[0]
                .message
                .contains("no room for the boss key's game")
        );
        assert_eq!([record_size(5), record_size(20)], [(16, 5), (56, 20)]);
    }
}
