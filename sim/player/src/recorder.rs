//! Writes down a player's input as a script.

use std::fmt;

use vectrex_emulator::{Controller, Point};

/// Well within the day that a line of a script may last.
const MOST_FRAMES_A_LINE: u32 = 1_000_000;

/// Collects the input of each frame. `Display` gives a script that repeats it exactly, starting
/// from rest.
#[derive(Default)]
pub struct Recorder {
    events: Vec<Event>,
}

#[derive(Clone, Copy, PartialEq)]
struct Input {
    controllers: [Controller; 2],
    pen: Option<Point>,
}

#[derive(Clone, Copy)]
enum Event {
    Frames(Input, u32),
    Reset,
}

impl Recorder {
    /// Notes the input for a frame that is about to run.
    pub fn frame(&mut self, controllers: [Controller; 2], pen: Option<Point>) {
        let input = Input { controllers, pen };
        match self.events.last_mut() {
            Some(Event::Frames(last, count)) if *last == input && *count < MOST_FRAMES_A_LINE => {
                *count += 1
            }
            _ => self.events.push(Event::Frames(input, 1)),
        }
    }

    /// Notes a press of the reset button.
    pub fn reset(&mut self) {
        self.events.push(Event::Reset);
    }

    /// Forgets the last frame, and any reset after it, for a player who rewinds.
    pub fn take_back_frame(&mut self) {
        while let Some(Event::Reset) = self.events.last() {
            self.events.pop();
        }
        if let Some(Event::Frames(inputs, count @ 2..)) = self.events.pop() {
            self.events.push(Event::Frames(inputs, count - 1));
        }
    }
}

/// What a script calls each input that is not at rest.
fn names(controller: Controller) -> Vec<String> {
    let mut names = Vec::new();
    for (value, axis, low, high) in [
        (controller.x, "x", "left", "right"),
        (controller.y, "y", "down", "up"),
    ] {
        match value {
            0 => {}
            i8::MIN => names.push(low.into()),
            i8::MAX => names.push(high.into()),
            _ => names.push(format!("{axis}={value}")),
        }
    }

    for number in 1..=4 {
        if controller.buttons & Controller::button(number).buttons != 0 {
            names.push(number.to_string());
        }
    }
    names
}

impl fmt::Display for Recorder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "format 1")?;

        let mut pen = None;
        for &event in &self.events {
            let Event::Frames(input, count) = event else {
                writeln!(formatter, "reset")?;
                continue;
            };

            if input.pen != pen {
                pen = input.pen;
                match pen {
                    Some(Point { x, y }) => writeln!(formatter, "pen {x} {y}")?,
                    None => writeln!(formatter, "pen off")?,
                }
            }

            let [mut names, second] = input.controllers.map(names);
            for name in second {
                names.push(format!("p2.{name}"));
            }
            if names.is_empty() {
                writeln!(formatter, "wait {count}")?;
            } else {
                writeln!(formatter, "hold {} for {count}", names.join(" "))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use vectrex_harness::{Player, Session, Step};

    use super::*;

    fn controller(random: &mut fastrand::Rng) -> Controller {
        let [x, y] = [(); 2].map(|()| [0, i8::MIN, i8::MAX, random.i8(..)][random.usize(..4)]);
        Controller {
            x,
            y,
            buttons: random.u8(..16),
        }
    }

    fn replay(recorder: &Recorder) -> Vec<[Controller; 2]> {
        let mut session = Session::new(&[], rotor_cart::BIOS).unwrap();
        let (mut player, mut inputs) = (
            Player::new(recorder.to_string().parse().unwrap()),
            Vec::new(),
        );
        while player.advance(&mut session).unwrap() != Step::Done {
            inputs.push(session.console().controllers());
        }
        inputs
    }

    #[test]
    fn a_recording_repeats_the_input_that_was_not_taken_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut recorder, mut expected) = (Recorder::default(), Vec::new());
        for _ in 0..500 {
            let controllers = [controller(&mut random), controller(&mut random)];
            for _ in 0..random.usize(1..4) {
                recorder.frame(controllers, None);
                expected.push(controllers);
            }
            for _ in 0..random.usize(..3) {
                recorder.take_back_frame();
                expected.pop();
            }
        }
        assert_eq!(replay(&recorder), expected);
    }

    #[test]
    fn a_reset_goes_with_the_frame_before_it() {
        let mut recorder = Recorder::default();
        (0..3).for_each(|_| recorder.frame([Controller::REST; 2], None));
        recorder.reset();
        assert_eq!(recorder.to_string(), "format 1\nwait 3\nreset\n");
        recorder.take_back_frame();
        assert_eq!(recorder.to_string(), "format 1\nwait 2\n");
    }
}
