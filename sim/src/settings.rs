//! The settings file. A user's need hold only what differs from `default-settings.toml`, and is
//! never written to.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gilrs::Button;
use minifb::Key;
use serde::Deserialize;
use vectrex_display::Look;

use crate::{explain, files};

const DEFAULTS: &str = include_str!("default-settings.toml");
const FORMAT: u32 = 1;
pub const BRIGHTNESS: RangeInclusive<f32> = 0.1..=8.0;

#[rustfmt::skip]
const KEYS: &[Key] = {
    use Key::*;
    &[
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Down, Left, Right, Up,
        Apostrophe, Backquote, Backslash, Comma, Equal, LeftBracket, Minus, Period, RightBracket,
        Semicolon, Slash,
        Backspace, Delete, End, Enter, Escape, Home, Insert, PageDown, PageUp, Pause, Space, Tab,
        LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt,
        NumPad0, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8, NumPad9,
        NumPadDot, NumPadSlash, NumPadAsterisk, NumPadMinus, NumPadPlus, NumPadEnter,
    ]
};

#[rustfmt::skip]
const BUTTONS: &[Button] = {
    use Button::*;
    &[
        South, East, North, West, C, Z, LeftTrigger, LeftTrigger2, RightTrigger, RightTrigger2,
        Select, Start, Mode, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight,
    ]
};

/// What a key or a pad's button can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    #[serde(rename = "button_1")]
    Button1,
    #[serde(rename = "button_2")]
    Button2,
    #[serde(rename = "button_3")]
    Button3,
    #[serde(rename = "button_4")]
    Button4,
    P2Left,
    P2Right,
    P2Up,
    P2Down,
    #[serde(rename = "p2_button_1")]
    P2Button1,
    #[serde(rename = "p2_button_2")]
    P2Button2,
    #[serde(rename = "p2_button_3")]
    P2Button3,
    #[serde(rename = "p2_button_4")]
    P2Button4,
    Help,
    SaveState,
    NextSlot,
    LoadState,
    Reset,
    RecordGif,
    RecordWav,
    Screenshot,
    RecordInput,
    FrameBudget,
    Pause,
    Step,
    FastForward,
    Rewind,
    Overlay,
    Plain,
    Dimmer,
    Brighter,
    Quieter,
    Louder,
    Mute,
    NextGame,
    PreviousGame,
    Quit,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "this must be a name in quotes, or a list of them"
)]
enum Names {
    One(String),
    Many(Vec<String>),
}

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    height: Option<usize>,
    brightness: Option<f32>,
    plain: Option<bool>,
    overlay: Option<bool>,
    volume: Option<f32>,
    pause_without_focus: Option<bool>,
    dead_zone: Option<f32>,
    #[serde(default)]
    keys: BTreeMap<Action, Names>,
    #[serde(default)]
    pad: BTreeMap<Action, Names>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub height: usize,
    pub look: Look,
    pub overlay: bool,
    pub volume: f32,
    pub pause_without_focus: bool,
    pub dead_zone: f32,
    pub keys: Vec<(Key, Action)>,
    pub pad: Vec<(Button, Action)>,
}

impl Settings {
    /// Reads the file that was asked for, or else the user's if they have one.
    pub fn load(chosen: Option<&Path>) -> Result<Self> {
        let usual = files::settings_path().ok().filter(|path| path.exists());
        let Some(path) = chosen.or(usual.as_deref()) else {
            return Self::parse("");
        };
        Self::parse(&files::read_text(path)?)
            .with_context(|| format!("cannot use the settings in {}", path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut settings = Settings::default();
        settings.apply(DEFAULTS)?;
        settings.apply(text)?;
        Ok(settings)
    }

    /// What the key does, if anything.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        let binding = self.keys.iter().find(|(bound, _)| *bound == key);
        binding.map(|&(_, action)| action)
    }

    fn apply(&mut self, text: &str) -> Result<()> {
        let format = toml::from_str::<Version>(text)
            .map_err(explain)?
            .format
            .unwrap_or(FORMAT);
        ensure!(
            format <= FORMAT,
            "they are from a newer release: they have format {format}, \
             and this reads format {FORMAT}"
        );
        let file: File = toml::from_str(text).map_err(explain)?;
        set(
            &mut self.height,
            "height",
            file.height,
            vectrex_display::HEIGHTS,
        )?;
        set(
            &mut self.look.brightness,
            "brightness",
            file.brightness,
            BRIGHTNESS,
        )?;
        set(&mut self.volume, "volume", file.volume, 0.0..=1.0)?;
        set(&mut self.dead_zone, "dead_zone", file.dead_zone, 0.0..=0.9)?;
        self.look.plain = file.plain.unwrap_or(self.look.plain);
        self.overlay = file.overlay.unwrap_or(self.overlay);
        self.pause_without_focus = file.pause_without_focus.unwrap_or(self.pause_without_focus);
        rebind(&mut self.keys, file.keys, KEYS).context("in [keys]")?;
        rebind(&mut self.pad, file.pad, BUTTONS).context("in [pad]")
    }
}

fn set<T: PartialOrd + Debug>(
    setting: &mut T,
    name: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<()> {
    if let Some(value) = value {
        ensure!(
            range.contains(&value),
            "`{name}` is {value:?}, and must be from {:?} to {:?}",
            range.start(),
            range.end()
        );
        *setting = value;
    }
    Ok(())
}

/// How the settings and the help screen spell a key or a button.
pub fn name_of(control: impl Debug) -> String {
    format!("{control:?}").replace("Key", "")
}

fn rebind<T: Copy + Debug + PartialEq>(
    bound: &mut Vec<(T, Action)>,
    chosen: BTreeMap<Action, Names>,
    known: &[T],
) -> Result<()> {
    bound.retain(|(_, action)| !chosen.contains_key(action));
    let mut taken = Vec::new();
    for (action, names) in chosen {
        let names = match names {
            Names::One(name) => vec![name],
            Names::Many(names) => names,
        };
        for name in names {
            let Some(&control) = known
                .iter()
                .find(|control| name_of(control).eq_ignore_ascii_case(name.trim()))
            else {
                bail!(
                    "`{name}` is not one of {}",
                    known.iter().map(name_of).collect::<Vec<_>>().join(", ")
                );
            };
            ensure!(!taken.contains(&control), "`{name}` is given two jobs");
            taken.push(control);
            bound.retain(|(other, _)| *other != control);
            bound.push((control, action));
        }
    }
    Ok(())
}

/// `rotor settings`.
pub fn print_defaults() -> Result<()> {
    Ok(files::print(format!(
        "# Keep the lines that you change in {}\n{DEFAULTS}",
        files::settings_path()?.display()
    ))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys_for(settings: &Settings, action: Action) -> Vec<Key> {
        settings
            .keys
            .iter()
            .filter(|binding| binding.1 == action)
            .map(|binding| binding.0)
            .collect()
    }

    #[test]
    fn a_rebound_key_loses_its_default_job() {
        let settings = Settings::parse("[keys]\nleft = 'a'\npause = ['space', '1']").unwrap();
        assert_eq!(keys_for(&settings, Action::Left), [Key::A]);
        assert_eq!(keys_for(&settings, Action::Button1), [Key::Z]);
        assert_eq!(keys_for(&settings, Action::Pause), [Key::Space, Key::Key1]);
        assert_eq!(keys_for(&settings, Action::SaveState), [Key::F2]);
    }

    #[test]
    fn format_1_still_opens() {
        let settings = Settings::parse(include_str!("../tests/samples/settings-1.toml")).unwrap();
        assert_eq!(
            (
                settings.height,
                settings.volume,
                settings.dead_zone,
                settings.overlay
            ),
            (600, 0.25, 0.3, false)
        );
        assert_eq!(
            settings.look,
            Look {
                brightness: 2.0,
                plain: true
            }
        );
        assert_eq!(keys_for(&settings, Action::P2Button4), [Key::NumPad4]);
        assert!(settings.pad.contains(&(Button::South, Action::Button4)));
        assert_eq!((settings.keys.len(), settings.pad.len()), (97, 19));
        assert_eq!(keys_for(&settings, Action::Quit), []);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("volum = 1", "unknown key `volum`"),
            (
                "volume = 70",
                "`volume` is 70.0, and must be from 0.0 to 1.0",
            ),
            ("brightness = nan", "`brightness` is NaN"),
            ("format = 2\nnovelty = 1", "newer release"),
            ("[keys]\njump = 'A'", "unknown name `jump`"),
            ("[keys]\nleft = 'Lefft'", "`Lefft` is not one of 0, 1"),
            ("[keys]\nleft = 7", "a name in quotes"),
            ("[pad]\nleft = 'South'\nright = 'south'", "two jobs"),
        ] {
            let message = format!("{:#}", Settings::parse(text).unwrap_err());
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
