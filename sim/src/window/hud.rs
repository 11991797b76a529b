//! What the window says on top of the game: messages, and the frame budget.

use std::path::Path;

use anyhow::Result;
use vectrex_display::{SCREEN_UNITS, lettering};
use vectrex_emulator::{FRAME_CYCLES, Point, Stroke};
use vectrex_harness::Session;

use crate::{describe, tell};

const TOP: i32 = SCREEN_UNITS[1] as i32 / 2;
const LETTER: i32 = 600;
const LINE: i32 = 1300;
const LETTERS_A_LINE: usize = 54;
const INTENSITY: u8 = 110;
/// In turns of the main loop.
const MESSAGE_TIME: u32 = 110;
const HINT_TIME: u32 = 250;
const ERROR_TIME: u32 = 500;
/// The terminal has the rest.
const MOST_PROBLEM_LINES: usize = 8;

/// Strokes, and the bands of the screen to darken behind them, each from its top to its bottom in
/// units.
#[derive(Clone, Default, PartialEq)]
pub struct HudPicture {
    pub strokes: Vec<Stroke>,
    pub bands: Vec<[i32; 2]>,
}

impl HudPicture {
    /// At the foot of the screen.
    fn of_lines(lines: &[String]) -> Self {
        let mut picture = HudPicture::default();
        for (row, line) in (1..).zip(lines.iter().rev()) {
            picture.banner(line, row * LINE - TOP);
        }
        picture
    }

    fn banner(&mut self, text: &str, top: i32) {
        let y = top - (LINE + LETTER) / 2;
        let letters = lettering(text, Point { x: 0, y }, 0.5, LETTER as f32, INTENSITY);
        self.strokes.extend(letters);
        self.bands.push([top, top - LINE]);
    }
}

#[derive(Default)]
pub struct Hud {
    message: Vec<String>,
    message_time: u32,
    /// Of a level file. It stays until it is mended.
    problem: Vec<String>,
    pub status: String,
    pub budget: bool,
}

fn wrap(text: &str) -> Vec<String> {
    textwrap::wrap(text, LETTERS_A_LINE)
        .into_iter()
        .map(String::from)
        .collect()
}

impl Hud {
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.message = wrap(text.as_ref());
        self.message_time = MESSAGE_TIME;
    }

    pub fn clear_message(&mut self) {
        self.message.clear();
    }

    /// Says this, unless there is other news.
    pub fn hint(&mut self, text: &str) {
        if self.message.is_empty() {
            self.say(text);
            self.message_time = HINT_TIME;
        }
    }

    pub fn wrote(&mut self, path: &Path) {
        let message = format!("Wrote {}", path.display());
        tell(&message);
        self.say(message);
    }

    /// Like an error, a warning stays for long, and is written to the terminal.
    pub fn warn(&mut self, message: &str) {
        self.alert("note", message);
    }

    /// An error does not end the game. It is shown, and written to the terminal.
    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.alert("error", &describe(&error));
        }
    }

    pub fn show_problem(&mut self, error: &anyhow::Error) {
        let message = describe(error);
        tell(&message);
        self.problem = wrap(&message);
        self.problem.truncate(MOST_PROBLEM_LINES);
    }

    pub fn clear_problem(&mut self) {
        if !self.problem.is_empty() {
            tell("Proved.");
        }
        self.problem.clear();
    }

    fn alert(&mut self, label: &str, message: &str) {
        if wrap(message) != self.message {
            tell(format_args!("{label}: {message}"));
        }
        self.say(message);
        self.message_time = ERROR_TIME;
    }

    pub fn tick(&mut self) {
        self.message_time = self.message_time.saturating_sub(1);
        if self.message_time == 0 {
            self.message.clear();
        }
    }

    /// What the menu does not hide.
    pub fn message_picture(&self) -> HudPicture {
        HudPicture::of_lines(&self.message)
    }

    /// All but the budget.
    pub fn status_picture(&self) -> HudPicture {
        let mut lines = [&self.problem[..], &self.message].concat();
        lines.extend((!self.status.is_empty()).then(|| self.status.clone()));
        HudPicture::of_lines(&lines)
    }

    pub fn picture(&self, session: &Session) -> HudPicture {
        let mut picture = self.status_picture();
        if self.budget {
            let (busy, strokes) = (session.frame().busy_cycles, session.strokes().len());
            let verdict = if busy > FRAME_CYCLES { "LATE" } else { "" };
            picture.banner(
                &format!("{busy:5} of {FRAME_CYCLES} cycles {verdict:4} {strokes:4} strokes"),
                TOP,
            );
        }
        picture
    }
}
