//! From a script's text to its commands.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::str::FromStr;

use vectrex_emulator::Controller;

use super::{
    Base, Command, Comparison, Condition, FORMAT, Inputs, Named, Place, Script, ScriptError,
};
use crate::session::TAP_FRAMES;

const FRAMES_A_SECOND: f64 = 50.0;
/// A day.
const LONGEST_WAIT: u32 = 24 * 3600 * 50;
const DEFAULT_PATIENCE: u32 = 3000;

/// They are tried in this order, so that `<=` is not taken for `<`.
const COMPARISONS: [Comparison; 7] = [
    Comparison {
        spelling: "==",
        accepts: &[Equal],
    },
    Comparison {
        spelling: "!=",
        accepts: &[Less, Greater],
    },
    Comparison {
        spelling: "<=",
        accepts: &[Less, Equal],
    },
    Comparison {
        spelling: ">=",
        accepts: &[Equal, Greater],
    },
    Comparison {
        spelling: "<",
        accepts: &[Less],
    },
    Comparison {
        spelling: ">",
        accepts: &[Greater],
    },
    Comparison {
        spelling: "=",
        accepts: &[Equal],
    },
];

type Parsed<T> = Result<T, String>;

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut commands = Vec::new();
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
            let parsed = words(text).and_then(|words| command(&words));
            let parsed = parsed.map_err(|message| ScriptError { line, message })?;
            commands.extend(parsed.into_iter().map(|command| (line, command)));
        }
        Ok(Script { commands })
    }
}

/// Splits at spaces, up to a `#`. A quoted word keeps its opening quote, and is the only kind that
/// may hold either.
fn words(mut line: &str) -> Parsed<Vec<&str>> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start();
        let (word, rest) = match line.chars().next() {
            None | Some('#') => return Ok(words),
            Some('"') => {
                let end = 1 + line[1..].find('"').ok_or("the closing quote is missing")?;
                (&line[..end], &line[end + 1..])
            }
            _ => line.split_at(
                line.find(|c: char| c.is_whitespace() || c == '#')
                    .unwrap_or(line.len()),
            ),
        };
        words.push(word);
        line = rest;
    }
}

fn is(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}

/// Splits `... for 10` into the words before `keyword` and the time after it.
fn with_time<'a, 'b>(words: &'a [&'b str], keyword: &str) -> Parsed<(&'a [&'b str], Option<u32>)> {
    match words.iter().position(|word| is(word, keyword)) {
        Some(at) => Ok((&words[..at], Some(frames(&words[at + 1..])?))),
        None => Ok((words, None)),
    }
}

fn command(words: &[&str]) -> Parsed<Vec<Command>> {
    let Some((verb, rest)) = words.split_first() else {
        return Ok(Vec::new());
    };
    Ok(match (verb.to_ascii_lowercase().as_str(), rest) {
        ("format", [version]) if version.parse() == Ok(FORMAT) => Vec::new(),
        ("format", _) => {
            return Err(format!(
                "the script has format `{}`, and this release reads only format {FORMAT}",
                rest.join(" ")
            ));
        }
        (verb @ ("press" | "hold"), _) => {
            let (names, time) = with_time(rest, "for")?;
            let inputs = inputs(names)?;
            let held = |time| {
                vec![
                    Command::Hold(inputs),
                    Command::Wait(time),
                    Command::Release(inputs),
                ]
            };
            match (verb, time) {
                ("press", _) => [
                    held(time.unwrap_or(TAP_FRAMES)),
                    vec![Command::Wait(TAP_FRAMES)],
                ]
                .concat(),
                (_, Some(time)) => held(time),
                (_, None) => vec![Command::Hold(inputs)],
            }
        }
        ("release", []) => vec![Command::Release(
            [Named {
                x: Some(0),
                y: Some(0),
                buttons: 0xFF,
            }; 2],
        )],
        ("release", _) => vec![Command::Release(inputs(rest)?)],
        ("wait", [until, rest @ ..]) if is(until, "until") => {
            let (words, patience) = with_time(rest, "within")?;
            vec![Command::WaitUntil(
                condition(words)?,
                patience.unwrap_or(DEFAULT_PATIENCE),
            )]
        }
        ("wait", _) => vec![Command::Wait(frames(rest)?)],
        ("expect", [budget, cycles])
            if is(budget, "budget") && cycles.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            vec![Command::ExpectBudget(number(cycles, 0, i64::MAX)? as u64)]
        }
        ("expect", _) => vec![Command::Expect(condition(rest)?)],
        ("screenshot", [path]) if *path != "\"" => {
            vec![Command::Screenshot(path.trim_start_matches('"').into())]
        }
        ("screenshot", _) => {
            return Err("`screenshot` takes one file name, in quotes if it has spaces".into());
        }
        ("reset", []) => vec![Command::Reset],
        ("reset", _) => return Err("`reset` takes nothing".into()),
        _ => {
            return Err(format!(
                "`{verb}` is not a command: use press, hold, release, wait, expect, screenshot or reset"
            ));
        }
    })
}

/// Decimal, or hexadecimal after `$` or `0x`.
fn number(word: &str, least: i64, most: i64) -> Parsed<i64> {
    let value = match ["$", "0x", "0X"]
        .iter()
        .find_map(|prefix| word.strip_prefix(prefix))
    {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => word.parse(),
    };
    match value {
        Ok(value) if (least..=most).contains(&value) => Ok(value),
        Ok(_) => Err(format!("`{word}` is not between {least} and {most}")),
        Err(_) => Err(format!("`{word}` is not a whole number")),
    }
}

/// `50`, `50 frames`, `1.5s` or `2 seconds`.
fn frames(words: &[&str]) -> Parsed<u32> {
    let (amount, unit) = match *words {
        [word] => word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len())),
        [amount, unit] => (amount, unit),
        _ => ("", ""),
    };
    let count = match unit.to_ascii_lowercase().as_str() {
        "" | "frame" | "frames" => amount.parse::<u64>().ok().map(|count| count as f64),
        "s" | "second" | "seconds" => amount
            .parse::<f64>()
            .ok()
            .map(|seconds| (seconds * FRAMES_A_SECOND).round()),
        _ => None,
    };
    let count = count.filter(|count| (0.0..=LONGEST_WAIT.into()).contains(count));
    count.map(|count| count as u32).ok_or_else(|| {
        format!(
            "`{}` is not a time of up to a day: give frames, as in `50`, or seconds, as in `1.5s`",
            words.join(" ")
        )
    })
}

fn inputs(words: &[&str]) -> Parsed<Inputs> {
    const KNOWN: &str =
        "use 1 to 4, left, right, up, down, x=N or y=N, after `p2.` for the second controller";
    if words.is_empty() {
        return Err(format!("no input is named: {KNOWN}"));
    }
    let mut inputs = Inputs::default();
    for word in words {
        let lower = word.to_ascii_lowercase();
        let (port, name) = match lower.split_once('.') {
            Some(("p1", name)) => (0, name),
            Some(("p2", name)) => (1, name),
            _ => (0, lower.as_str()),
        };
        let named = &mut inputs[port];
        // Opposite directions cancel.
        let push =
            |axis: &mut Option<i8>, by: i8| *axis = Some(axis.unwrap_or(0).saturating_add(by));
        match (name, name.split_once('=')) {
            ("1" | "2" | "3" | "4", _) => {
                named.buttons |= Controller::button(name.as_bytes()[0] - b'0').buttons
            }
            ("left", _) => push(&mut named.x, i8::MIN),
            ("right", _) => push(&mut named.x, i8::MAX),
            ("up", _) => push(&mut named.y, i8::MAX),
            ("down", _) => push(&mut named.y, i8::MIN),
            (_, Some(("x", value))) => push(&mut named.x, number(value, -128, 127)? as i8),
            (_, Some(("y", value))) => push(&mut named.y, number(value, -128, 127)? as i8),
            _ => return Err(format!("`{word}` is not an input: {KNOWN}")),
        }
    }
    Ok(inputs)
}

fn condition(words: &[&str]) -> Parsed<Condition> {
    let text = |wanted, word: &str| {
        Ok(Condition::Text {
            wanted,
            text: word[1..].into(),
        })
    };
    match *words {
        [boot] if is(boot, "boot") => return Ok(Condition::Booted),
        [keyword, quoted] if is(keyword, "text") && quoted.starts_with('"') => {
            return text(true, quoted);
        }
        [no, keyword, quoted] if is(no, "no") && is(keyword, "text") && quoted.starts_with('"') => {
            return text(false, quoted);
        }
        _ => {}
    }
    let joined = words.join(" ");
    let split =
        |comparison: &Comparison| Some((*comparison, joined.split_once(comparison.spelling)?));
    let Some((comparison, (left, right))) = COMPARISONS.iter().find_map(split) else {
        return Err(
            "this is not a condition: write `lives == 3`, `text \"A\"`, `no text \"A\"` or `boot`"
                .into(),
        );
    };
    Ok(Condition::Compare(
        place(left.trim())?,
        comparison,
        number(right.trim(), i32::MIN.into(), u32::MAX.into())?,
    ))
}

fn place(spelling: &str) -> Parsed<Place> {
    let (rest, width) = match spelling.split_once(':') {
        Some((rest, width)) => (rest, Some(number(width, 1, 4)? as u16)),
        None => (spelling, None),
    };
    let (name, index) = match rest.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
        Some((name, index)) => (name, Some(number(index.trim(), 0, 0x3FFF)? as u16)),
        None => (rest, None),
    };
    let base = if name.starts_with(|c: char| c == '$' || c.is_ascii_digit()) {
        Base::Address(number(name, 0, 0xFFFF)? as u16)
    } else if !name.is_empty() && !name.contains([' ', '[', ']']) {
        Base::Name(name.into())
    } else {
        return Err(format!(
            "`{spelling}` is not a variable: write `score`, `board[3]`, `times[2]:2` or `$C80F`"
        ));
    };
    Ok(Place {
        spelling: spelling.into(),
        base,
        index,
        width,
    })
}
