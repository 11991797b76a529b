//! Comments that start without a `;`.
//!
//! Whatever follows an operand and a space is a comment, so a missing comma or indent silently
//! drops part of a line. The bytes stay those that lwasm gives; this only warns.

use std::ops::Range;

use vectrex_spec::opcodes::Instruction;

use super::conditions::TESTS;
use super::cursor::Cursor;
use super::statement::Statement;
use super::{Assembler, Fault, Parsed};

const REGISTERS: [&str; 11] = ["a", "b", "d", "x", "y", "u", "s", "cc", "dp", "pc", "pcr"];
/// What may stand between the numbers and names of an operand.
const SEPARATORS: &str = "+-*/&|^~<>(),[]#";

/// What is left of a line, without the spaces around it and without a comment that has its `;`.
fn remainder<'a>(mut cursor: Cursor<'a>) -> (&'a str, Range<usize>) {
    cursor.skip_spaces();
    let start = cursor.position;
    let text = cursor.take_while(|character| character != ';').trim_end();
    (text, start..start + text.len())
}

fn is_literal(word: &str) -> bool {
    let is_hexadecimal =
        |digits: &str| !digits.is_empty() && digits.chars().all(|digit| digit.is_ascii_hexdigit());
    let is_quoted = word.len() > 1 && word.starts_with(['"', '\'']);
    let is_decimal = word.chars().all(|digit| digit.is_ascii_digit());
    let has_base = ["$", "%", "0x"]
        .iter()
        .any(|prefix| word.strip_prefix(prefix).is_some_and(is_hexadecimal));
    is_quoted || is_decimal || has_base
}

impl Assembler<'_, '_> {
    /// Looks at what follows an operand that has been read.
    pub(super) fn finish_operand(&mut self, cursor: &Cursor) -> Parsed {
        if cursor.at_end() || self.stop.is_some() {
            return Ok(());
        }

        let (comment, columns) = remainder(*cursor);
        let touches_operand = columns.start == cursor.position;
        let needs_semicolon = self.rules.spaced_operand_needs_semicolon && cursor.spaces_allowed;
        if touches_operand || needs_semicolon {
            return Err(Fault::new("unexpected text after the operand", columns));
        }

        let is_ruled_off = comment.starts_with("--") || comment.starts_with("//");
        if is_ruled_off {
            return Ok(());
        }
        if comment.starts_with(['+', '-', '/', '&', '|', ',']) {
            self.warn(
                "a space ends the operand, so this is only a comment",
                columns,
            );
        } else if self.looks_like_operand(comment) {
            let message =
                "this is taken as a comment: join it to the operand, or put `;` before it";
            self.advise(message, columns);
        }
        Ok(())
    }

    /// Whatever follows an instruction that takes no operand is a comment, as in `inca #2`.
    pub(super) fn check_after_inherent(&mut self, rest: Cursor) {
        let (comment, columns) = remainder(rest);
        let is_marked = comment.starts_with(['*', '-', '/']);
        if !is_marked && self.looks_like_operand(comment) {
            let message = "the instruction takes no operand, so this is taken as a comment";
            self.advise(message, columns);
        }
    }

    /// Whether it has numbers, registers or known names, and no other word.
    fn looks_like_operand(&self, comment: &str) -> bool {
        let words: Vec<&str> = comment
            .split(|character: char| character.is_whitespace() || SEPARATORS.contains(character))
            .filter(|word| !word.is_empty())
            .collect();
        let is_operand_part = |word: &&str| {
            let is_register = REGISTERS.contains(&word.to_ascii_lowercase().as_str());
            is_register || is_literal(word) || self.is_defined(word)
        };
        !words.is_empty() && words.iter().all(is_operand_part)
    }

    /// For a line that has no operation: its label may be an instruction that was not indented.
    pub(super) fn check_lone_label(&mut self, statement: &Statement, line: &str) {
        let Some(label) = &statement.label else {
            return;
        };
        let has_colon = line[label.columns.end..].starts_with(':');
        let is_operation = Instruction::find(&label.text.to_ascii_lowercase()).is_some()
            || self.find_macro(label.text).is_some();
        if has_colon || !is_operation {
            return;
        }

        let misread = format!("`{}` is in column 0, so it is read as a label", label.text);
        let columns = label.columns.clone();
        let (rest, _) = remainder(statement.operand);
        if rest.starts_with('#') && self.looks_like_operand(rest) {
            self.warn(
                format!("{misread}, and its operand as a comment: indent it"),
                columns,
            );
        } else if rest.starts_with('#') {
            self.advise(
                format!("{misread}, and the rest as a comment: indent it"),
                columns,
            );
        } else {
            self.advise(format!("{misread}: indent it, or add a colon"), columns);
        }
    }

    pub(super) fn check_after_else(&mut self, operand: Cursor) {
        let (comment, columns) = remainder(operand);
        let first_word = comment.split_whitespace().next().unwrap_or_default();
        if TESTS.contains(&first_word.to_ascii_lowercase().as_str()) {
            let message = "this is taken as a comment: a test after `else` needs a line of its own";
            self.advise(message, columns);
        }
    }
}
