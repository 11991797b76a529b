//! Writes down a player's input as a script.

use std::fmt;

use vectrex_emulator::Controller;

use super::{FORMAT, Inputs};

/// Collects the input of each frame. `Display` gives a script that repeats it exactly, starting from rest.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    events: Vec<Event>,
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Frames(Inputs, u64),
    Reset,
}

impl Recorder {
    /// Notes the controllers for a frame that is about to run.
    pub fn frame(&mut self, controllers: [Controller; 2]) {
        match self.events.last_mut() {
            Some(Event::Frames(inputs, count)) if *inputs == controllers && *count < 1_000_000 => *count += 1,
            _ => self.events.push(Event::Frames(controllers, 1)),
        }
    }

    /// Notes a press of the reset button.
    pub fn reset(&mut self) {
        self.events.push(Event::Reset);
    }

    /// Forgets the last frame, and any reset after it, for a player who rewinds.
    pub fn take_back_frame(&mut self) {
        while self.events.pop_if(|event| matches!(event, Event::Reset)).is_some() {}
        if let Some(Event::Frames(inputs, count @ 2..)) = self.events.pop() {
            self.events.push(Event::Frames(inputs, count - 1));
        }
    }
}

fn names(controller: Controller) -> impl Iterator<Item = String> {
    let axis = |value: i8, name: &str, [low, high]: [&str; 2]| match value {
        0 => None,
        i8::MIN => Some(low.into()),
        i8::MAX => Some(high.into()),
        _ => Some(format!("{name}={value}")),
    };
    let buttons = (1..=4).filter(move |&number| controller.buttons & Controller::button(number).buttons != 0);
    let axes = [axis(controller.x, "x", ["left", "right"]), axis(controller.y, "y", ["down", "up"])];
    axes.into_iter().flatten().chain(buttons.map(|number| number.to_string()))
}

impl fmt::Display for Recorder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "format {FORMAT}")?;
        self.events.iter().try_for_each(|event| {
            let Event::Frames([first, second], count) = *event else { return writeln!(formatter, "reset") };
            let names: Vec<_> = names(first).chain(names(second).map(|name| format!("p2.{name}"))).collect();
            if names.is_empty() {
                writeln!(formatter, "wait {count}")
            } else {
                writeln!(formatter, "hold {} for {count}", names.join(" "))
            }
        })
    }
}
