//! Reads the buttons and stick directions that follow `press`, `hold` and `release`.

use vectrex_emulator::Controller;

use super::Parsed;
use super::words::number;
use crate::script::command::Inputs;

const ADVICE: &str =
    "use 1 to 4, left, right, up, down, x=N or y=N, after `p2.` for the second controller";

/// `inputs = ([p1. | p2.] input)...`
///
/// `input = 1 | 2 | 3 | 4 | left | right | up | down | x=NUMBER | y=NUMBER`
pub(super) fn inputs(words: &[&str]) -> Parsed<[Inputs; 2]> {
    if words.is_empty() {
        return Err(format!("no input is named: {ADVICE}"));
    }

    let mut first = Inputs::default();
    let mut second = Inputs::default();
    for word in words {
        let lower_case = word.to_ascii_lowercase();
        let (inputs, name) = match lower_case.split_once('.') {
            Some(("p1", name)) => (&mut first, name),
            Some(("p2", name)) => (&mut second, name),
            _ => (&mut first, lower_case.as_str()),
        };

        match name {
            "1" => add_button(inputs, 1),
            "2" => add_button(inputs, 2),
            "3" => add_button(inputs, 3),
            "4" => add_button(inputs, 4),
            "left" => push_stick(&mut inputs.x, i8::MIN),
            "right" => push_stick(&mut inputs.x, i8::MAX),
            "up" => push_stick(&mut inputs.y, i8::MAX),
            "down" => push_stick(&mut inputs.y, i8::MIN),
            _ => match name.split_once('=') {
                Some(("x", value)) => push_stick(&mut inputs.x, stick_position(value)?),
                Some(("y", value)) => push_stick(&mut inputs.y, stick_position(value)?),
                _ => return Err(format!("`{word}` is not an input: {ADVICE}")),
            },
        }
    }
    Ok([first, second])
}

fn add_button(inputs: &mut Inputs, button: u8) {
    inputs.buttons |= Controller::button(button).buttons;
}

/// Pushes add up, so opposite directions cancel.
fn push_stick(axis: &mut Option<i8>, amount: i8) {
    *axis = Some(axis.unwrap_or(0).saturating_add(amount));
}

fn stick_position(word: &str) -> Parsed<i8> {
    Ok(number(word, i8::MIN.into()..=i8::MAX.into())? as i8)
}
