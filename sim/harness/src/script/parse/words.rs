//! The smallest parts of a line: words, numbers and times.

use std::ops::RangeInclusive;

use vectrex_emulator::{CLOCK_HZ, FRAME_CYCLES};

use super::Parsed;

const FRAMES_A_SECOND: f64 = (CLOCK_HZ / FRAME_CYCLES) as f64;
const FRAMES_A_DAY: f64 = 24.0 * 3600.0 * FRAMES_A_SECOND;
const HEXADECIMAL_PREFIXES: [&str; 3] = ["$", "0x", "0X"];

/// Splits at spaces, up to a `#`. Only a quoted word may hold either. It keeps its opening quote,
/// which tells it from a keyword.
pub(super) fn split_into_words(line: &str) -> Parsed<Vec<&str>> {
    let ends_word = |character: char| character.is_whitespace() || character == '#';

    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        if let Some(after_quote) = rest.strip_prefix('"') {
            let length = after_quote
                .find('"')
                .ok_or("the closing quote is missing")?;
            words.push(&rest[..1 + length]);
            rest = &after_quote[length + 1..];
        } else {
            let length = rest.find(ends_word).unwrap_or(rest.len());
            words.push(&rest[..length]);
            rest = &rest[length..];
        }
        rest = rest.trim_start();
    }
    Ok(words)
}

/// What was between the quotes, if the word was quoted.
pub(super) fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix('"')
}

pub(super) fn is_keyword(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}

/// Decimal, or hexadecimal after `$` or `0x`.
pub(super) fn number(word: &str, allowed: RangeInclusive<i64>) -> Parsed<i64> {
    let hexadecimal = HEXADECIMAL_PREFIXES
        .iter()
        .find_map(|prefix| word.strip_prefix(prefix));
    let parsed = match hexadecimal {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => word.parse(),
    };

    let Ok(value) = parsed else {
        return Err(format!("`{word}` is not a whole number"));
    };
    if !allowed.contains(&value) {
        let (least, most) = allowed.into_inner();
        return Err(format!("`{word}` is not between {least} and {most}"));
    }
    Ok(value)
}

/// `time = 50 | 50 frames | 1.5s | 2 seconds`
pub(super) fn frames(words: &[&str]) -> Parsed<u32> {
    match count_frames(words) {
        Some(count) if (0.0..=FRAMES_A_DAY).contains(&count) => Ok(count as u32),
        _ => Err(format!(
            "`{}` is not a time of up to a day: give frames, as in `50`, or seconds, as in `1.5s`",
            words.join(" ")
        )),
    }
}

fn count_frames(words: &[&str]) -> Option<f64> {
    let (amount, unit) = match *words {
        [word] => word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len())),
        [amount, unit] => (amount, unit),
        _ => return None,
    };

    match unit.to_ascii_lowercase().as_str() {
        "" | "frame" | "frames" => {
            let frames: u64 = amount.parse().ok()?;
            Some(frames as f64)
        }
        "s" | "second" | "seconds" => {
            let seconds: f64 = amount.parse().ok()?;
            Some((seconds * FRAMES_A_SECOND).round())
        }
        _ => None,
    }
}
