//! What the window says on top of the game: messages, the keys, and the frame budget.

use std::path::Path;

use anyhow::Result;
use vectrex_display::{SCREEN_UNITS, lettering};
use vectrex_emulator::{FRAME_CYCLES, Point, Stroke};
use vectrex_harness::Session;

use crate::settings::{Action, Settings, name_of};
use crate::{describe, tell};

const TOP: i32 = SCREEN_UNITS[1] as i32 / 2;
const LETTER: i32 = 600;
const LINE: i32 = 1300;
const LETTERS_A_LINE: usize = 54;
const INTENSITY: u8 = 110;
/// In turns of the main loop.
const MESSAGE_TIME: u32 = 110;
const ERROR_TIME: u32 = 500;
/// The terminal has the rest.
const MOST_PROBLEM_LINES: usize = 8;

const HELP: &[(&str, &[Action])] = {
    use Action::*;
    &[
        ("Stick", &[Left, Right, Up, Down]),
        ("Buttons 1 2 3 4", &[Button1, Button2, Button3, Button4]),
        ("Second stick", &[P2Left, P2Right, P2Up, P2Down]),
        (
            "Second buttons",
            &[P2Button1, P2Button2, P2Button3, P2Button4],
        ),
        ("", &[]),
        ("Previous, next game", &[PreviousGame, NextGame]),
        ("Pause, step a frame", &[Pause, Step]),
        ("Rewind (hold)", &[Rewind]),
        ("Fast-forward (hold)", &[FastForward]),
        ("Save, load state", &[SaveState, LoadState]),
        ("Next state slot", &[NextSlot]),
        ("Reset", &[Reset]),
        ("", &[]),
        ("Screenshot", &[Screenshot]),
        ("Record GIF, WAV", &[RecordGif, RecordWav]),
        ("Record input", &[RecordInput]),
        ("", &[]),
        ("Overlay", &[Overlay]),
        ("Glow or plain", &[Plain]),
        ("Dimmer, brighter", &[Dimmer, Brighter]),
        ("Quieter, louder", &[Quieter, Louder]),
        ("Mute", &[Mute]),
        ("Frame budget", &[FrameBudget]),
        ("", &[]),
        ("These keys", &[Help]),
        ("Quit", &[Quit]),
    ]
};

/// Strokes, and the bands of the screen to darken behind them, each from its top to its bottom in
/// units.
#[derive(Clone, Default, PartialEq)]
pub struct HudPicture {
    pub strokes: Vec<Stroke>,
    pub bands: Vec<[i32; 2]>,
}

impl HudPicture {
    fn write(&mut self, text: &str, x: i32, anchor: f32, top: i32) {
        self.strokes.extend(lettering(
            text,
            Point {
                x,
                y: top - (LINE + LETTER) / 2,
            },
            anchor,
            LETTER as f32,
            INTENSITY,
        ));
    }

    fn banner(&mut self, text: &str, top: i32) {
        self.write(text, 0, 0.5, top);
        self.bands.push([top, top - LINE]);
    }
}

#[derive(Default)]
pub struct Hud {
    message: Vec<String>,
    message_time: u32,
    /// Of a level file. It stays until it is mended.
    problem: Vec<String>,
    help: Option<HudPicture>,
    pub status: String,
    pub budget: bool,
}

fn keys_for(settings: &Settings, action: Action) -> String {
    let keys = settings.keys.iter().filter(|binding| binding.1 == action);
    keys.map(|binding| name_of(binding.0))
        .collect::<Vec<_>>()
        .join("/")
}

fn wrap(text: &str) -> Vec<String> {
    textwrap::wrap(text, LETTERS_A_LINE)
        .into_iter()
        .map(String::from)
        .collect()
}

impl Hud {
    pub fn say(&mut self, text: impl AsRef<str>) {
        (self.message, self.message_time) = (wrap(text.as_ref()), MESSAGE_TIME);
    }

    /// Says which key shows the rest, unless there is worse news.
    pub fn hint(&mut self, settings: &Settings) {
        if self.message.is_empty() {
            self.say(format!(
                "{} shows the keys",
                keys_for(settings, Action::Help)
            ));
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

    pub fn shows_help(&self) -> bool {
        self.help.is_some()
    }

    pub fn toggle_help(&mut self, settings: &Settings) {
        let mut help = HudPicture {
            strokes: Vec::new(),
            bands: vec![[TOP, -TOP]],
        };
        for (row, (job, actions)) in (0..).zip(HELP) {
            let keys: Vec<_> = actions
                .iter()
                .map(|&action| keys_for(settings, action))
                .collect();
            let top = (HELP.len() as i32 / 2 - row) * LINE;
            help.write(job, -15_000, 0.0, top);
            help.write(&keys.join("  "), -2500, 0.0, top);
        }
        self.help = self.help.is_none().then_some(help);
    }

    pub fn picture(&self, session: &Session) -> HudPicture {
        if let Some(help) = &self.help {
            return help.clone();
        }
        let mut picture = HudPicture::default();
        let mut lines = [&self.problem[..], &self.message].concat();
        lines.extend((!self.status.is_empty()).then(|| self.status.clone()));
        (1..)
            .zip(lines.iter().rev())
            .for_each(|(row, line)| picture.banner(line, row * LINE - TOP));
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
