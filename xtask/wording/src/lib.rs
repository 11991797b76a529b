//! Puts serde's complaints about a TOML or JSON file in words for the file's author, who need not
//! know Rust: "expected f32" becomes "expected a number".
//!
//! Internal to Rotor. Each kind of file tests this with bad values of its own.

mod abridge;

use std::fmt::Display;

pub use abridge::abridged;

/// What serde says it expected, by how that starts, and what we say.
const EXPECTATIONS: &[(&str, &str)] = &[
    ("f32", "a number"),
    ("f64", "a number"),
    ("u8", "a whole number from 0 to 255"),
    ("u16", "a whole number from 0 to 65535"),
    ("u32", "a whole number from 0 to 4294967295"),
    ("u64", "a whole number, 0 or more"),
    ("usize", "a whole number, 0 or more"),
    ("i8", "a whole number from -128 to 127"),
    ("i16", "a whole number from -32768 to 32767"),
    ("i32", "a whole number"),
    ("i64", "a whole number"),
    ("a boolean", "true or false"),
    ("a string", "text in quotes"),
    ("a sequence", "a list in square brackets"),
    ("a map", "a table of keys and values"),
    ("struct ", "a table of keys and values"),
    ("enum ", "a name"),
];

/// The other phrases of serde's, and ours.
const PHRASES: &[(&str, &str)] = &[
    ("invalid type: ", "found "),
    ("invalid value: ", "found "),
    ("found string ", "found the text "),
    ("found integer ", "found "),
    ("found floating point ", "found "),
    ("found boolean ", "found "),
    ("found sequence", "found a list"),
    ("found map", "found a table"),
    ("` as i128", "`"),
    ("` as u128", "`"),
    ("invalid length ", "found a list of length "),
    ("expected an array of length ", "expected a list of length "),
    ("unknown field ", "unknown key "),
    ("missing field ", "missing key "),
    ("duplicate field ", "duplicate key "),
    ("unknown variant ", "unknown name "),
];

/// The error's message, reworded and abridged.
pub fn plain(error: impl Display) -> String {
    abridged(&reworded(error))
}

/// For what the web player links, which has no room for [`abridged`]. Only the last line is
/// reworded: those before it quote the file.
pub fn reworded(error: impl Display) -> String {
    let message = error.to_string();
    let message = message.trim_end();
    let last_line = message.rfind('\n').map_or(0, |newline| newline + 1);
    let (quotation, complaint) = message.split_at(last_line);

    let mut complaint = reword_expectation(complaint);
    for (theirs, ours) in PHRASES {
        complaint = complaint.replacen(theirs, ours, 1);
    }
    format!("{quotation}{complaint}")
}

fn reword_expectation(complaint: &str) -> String {
    let Some((found, expected)) = complaint.rsplit_once(", expected ") else {
        return complaint.into();
    };
    let known = EXPECTATIONS
        .iter()
        .find(|(theirs, _)| expected.starts_with(theirs));
    let Some((_, ours)) = known else {
        return complaint.into();
    };
    // JSON's errors end with their place.
    let place = expected.find(" at line ").map_or("", |at| &expected[at..]);
    format!("{found}, expected {ours}{place}")
}
