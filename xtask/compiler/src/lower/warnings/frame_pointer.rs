//! Warns of inline assembly that loses U, through which its function finds its variables and
//! returns.

use crate::ir::{AssemblyLine, Frame, Function, Object, Operand};
use crate::source::Problem;

/// Only where nothing in the function could be saving U, so that the warning is never a guess.
pub fn lost_frame_pointer(function: &Function) -> Option<Problem> {
    if function.frame != Frame::Pointer || !has_variables(function) {
        return None;
    }

    let mut lines = Vec::new();
    for instruction in function.instructions() {
        lines.extend(instruction.op.assembly().unwrap_or_default());
    }

    let first_change = lines.iter().find(|line| sets_u(line))?;
    if lines.iter().any(|line| may_save_u(line)) {
        return None;
    }

    let message =
        "this changes U, the function's frame pointer; put `pshs u` before it and `puls u` after";
    Some(Problem::new(first_change.span, message))
}

/// A function with no parameters and no variables does not use U.
fn has_variables(function: &Function) -> bool {
    let mut has_variables = !function.parameters.is_empty();
    function.operands(|operand| {
        has_variables |= matches!(operand, Operand::Address(Object::Slot(_), _));
    });
    has_variables
}

/// The operation and the words of its operand, in lower case.
fn instruction_words(line: &AssemblyLine) -> Vec<String> {
    let label_count = if line.label().is_some() { 1 } else { 0 };
    let words = line.words().into_iter().skip(label_count);
    words.map(|word| word.to_ascii_lowercase()).collect()
}

fn sets_u(line: &AssemblyLine) -> bool {
    let words = instruction_words(line);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    matches!(words[..], ["ldu" | "leau", ..] | ["tfr", _, "u", ..])
}

fn may_save_u(line: &AssemblyLine) -> bool {
    let words = instruction_words(line);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        // U is copied somewhere.
        ["stu", ..] | ["tfr", "u", ..] | ["leax" | "leay", "u", ..] => true,
        ["pshs" | "puls" | "exg", ..] => words.contains(&"u"),
        // U is moved by a known distance, or worked out again from S.
        ["leau", ..] => words.contains(&"s") || words.contains(&"u"),
        ["tfr", "s", "u", ..] => true,
        _ => false,
    }
}
