//! From presses and releases, whenever they come, to the controllers of each frame.

use std::collections::{HashMap, HashSet};

use minifb::Key;
use vectrex_emulator::Controller;

use crate::settings::{Action, Settings};

/// The shortest press that a game sees. Some read the controller only every other frame.
const SHORTEST_PRESS: u8 = 2;
/// Presses that pile up beyond this, as in a pause, are dropped.
const MOST_WAITING: u8 = 4;

/// With one of these held, a key is a shortcut of the desktop's. The right Alt key is left out,
/// because many layouts need it for typing.
const SHORTCUT_KEYS: [Key; 3] = [Key::LeftAlt, Key::LeftSuper, Key::RightSuper];

#[derive(Clone, Copy)]
pub struct KeyEvent {
    pub key: Key,
    /// What a US keyboard has in the same place. It counts if `key` has no job.
    pub fallback: Option<Key>,
    pub down: bool,
}

impl KeyEvent {
    pub fn new(key: Key, down: bool) -> Self {
        KeyEvent {
            key,
            fallback: None,
            down,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Key(Key),
    /// A button of the pad in this port.
    Pad(usize, gilrs::Button),
}

/// One key or button. Every press reaches the game, however short, with a release before the next.
struct Latch {
    action: Action,
    down: bool,
    presses_waiting: u8,
    /// For how many frames the game has seen it down.
    seen: u8,
}

impl Latch {
    fn next_frame(&mut self) -> bool {
        let released = !self.down || self.presses_waiting > 0;
        self.seen = match self.seen {
            0 if self.presses_waiting == 0 => 0,
            0 => {
                self.presses_waiting -= 1;
                1
            }
            SHORTEST_PRESS.. if released => 0,
            seen => seen.saturating_add(1),
        };
        self.seen > 0
    }
}

#[derive(Default)]
pub struct Controls {
    shortcut_keys_held: HashSet<Key>,
    latches: HashMap<Source, Latch>,
    commands: Vec<Action>,
    /// The pads' analog sticks.
    pub sticks: [Controller; 2],
}

impl Controls {
    pub fn key(&mut self, event: KeyEvent, settings: &Settings) {
        let KeyEvent {
            key,
            fallback,
            down,
        } = event;
        let action = settings
            .action_of(key)
            .or_else(|| settings.action_of(fallback?));

        if action.is_none() && SHORTCUT_KEYS.contains(&key) {
            if down {
                self.shortcut_keys_held.insert(key);
            } else {
                self.shortcut_keys_held.remove(&key);
            }
        } else if down && !self.shortcut_keys_held.is_empty() {
            // Windows leaves this shortcut to us.
            if key == Key::F4 && self.shortcut_keys_held.contains(&Key::LeftAlt) {
                self.commands.push(Action::Quit);
            }
        } else if let Some(action) = action {
            self.set(Source::Key(fallback.unwrap_or(key)), action, down);
        }
    }

    pub fn set(&mut self, source: Source, action: Action, down: bool) {
        let latch = self.latches.entry(source).or_insert(Latch {
            action,
            down: false,
            presses_waiting: 0,
            seen: 0,
        });
        // A change of layout gives a key another job.
        latch.action = action;
        // A held key repeats its press.
        if !std::mem::replace(&mut latch.down, down) && down {
            latch.presses_waiting = MOST_WAITING.min(latch.presses_waiting + 1);
            if controller_input(action).is_none() {
                self.commands.push(action);
            }
        }
    }

    /// A window that has lost the focus will not hear of releases.
    pub fn release_keys(&mut self) {
        self.shortcut_keys_held.clear();
        self.latches
            .retain(|source, _| !matches!(source, Source::Key(_)));
    }

    pub fn unplug(&mut self, port: usize) {
        self.latches
            .retain(|source, _| !matches!(source, Source::Pad(at, _) if *at == port));
        self.sticks[port] = Controller::REST;
    }

    pub fn take_commands(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.commands)
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.latches
            .values()
            .any(|latch| latch.action == action && latch.down)
    }

    pub fn next_frame(&mut self) -> [Controller; 2] {
        let mut active: Vec<(usize, Controller)> = Vec::new();
        for (source, latch) in &mut self.latches {
            if let Some((port, input)) =
                controller_input(latch.action).filter(|_| latch.next_frame())
            {
                // The second pad works the second controller, whichever its button is bound to.
                let port = if matches!(source, Source::Pad(1, _)) {
                    1
                } else {
                    port
                };
                active.push((port, input));
            }
        }
        [0, 1].map(|port| {
            let holds = |input| active.contains(&(port, input));
            let axis = |less, more, analog| match (holds(less), holds(more)) {
                (true, false) => i8::MIN,
                (false, true) => i8::MAX,
                _ => analog,
            };
            Controller {
                x: axis(Controller::LEFT, Controller::RIGHT, self.sticks[port].x),
                y: axis(Controller::DOWN, Controller::UP, self.sticks[port].y),
                buttons: active
                    .iter()
                    .filter(|input| input.0 == port)
                    .fold(0, |all, input| all | input.1.buttons),
            }
        })
    }
}

/// The port and the input, if the action is a controller's.
fn controller_input(action: Action) -> Option<(usize, Controller)> {
    use Action::*;
    let input = match action {
        Left | P2Left => Controller::LEFT,
        Right | P2Right => Controller::RIGHT,
        Up | P2Up => Controller::UP,
        Down | P2Down => Controller::DOWN,
        Button1 | P2Button1 => Controller::button(1),
        Button2 | P2Button2 => Controller::button(2),
        Button3 | P2Button3 => Controller::button(3),
        Button4 | P2Button4 => Controller::button(4),
        _ => return None,
    };
    Some((usize::from((P2Left..=P2Button4).contains(&action)), input))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(events: &[(Key, bool)]) -> Controls {
        let mut controls = Controls::default();
        let settings = Settings::parse("").unwrap();
        for &(key, down) in events {
            controls.key(KeyEvent::new(key, down), &settings);
        }
        controls
    }

    fn buttons(controls: &mut Controls) -> [u8; 7] {
        std::array::from_fn(|_| controls.next_frame()[0].buttons)
    }

    #[test]
    fn two_taps_between_frames_are_two_presses() {
        let mut controls = after(&[
            (Key::F, true),
            (Key::F, false),
            (Key::F, true),
            (Key::F, false),
        ]);
        assert_eq!(buttons(&mut controls), [8, 8, 0, 8, 8, 0, 0]);
    }

    #[test]
    fn a_repeating_key_is_one_press_until_the_focus_goes() {
        let mut controls = after(&[
            (Key::A, true),
            (Key::A, true),
            (Key::P, true),
            (Key::P, true),
        ]);
        assert_eq!(buttons(&mut controls), [1; 7]);
        assert_eq!(controls.take_commands(), [Action::Pause]);
        controls.release_keys();
        assert_eq!(buttons(&mut controls), [0; 7]);
    }

    #[test]
    fn the_desktops_shortcuts_are_not_ours_and_alt_f4_quits() {
        let mut controls = after(&[
            (Key::LeftAlt, true),
            (Key::Tab, true),
            (Key::F4, true),
            (Key::LeftAlt, false),
            (Key::LeftSuper, true),
            (Key::M, true),
            (Key::LeftSuper, false),
            (Key::F2, true),
        ]);
        assert_eq!(controls.take_commands(), [Action::Quit, Action::SaveState]);
        assert!(!controls.is_held(Action::FastForward));
    }

    #[test]
    fn an_alt_key_with_a_job_is_an_ordinary_key() {
        let settings = Settings::parse("[keys]\nbutton_1 = 'LeftAlt'").unwrap();
        let mut controls = Controls::default();
        for key in [Key::LeftAlt, Key::S] {
            controls.key(KeyEvent::new(key, true), &settings);
        }
        assert_eq!(controls.next_frame()[0].buttons, 3);
    }

    #[test]
    fn keys_and_pads_reach_their_own_controllers() {
        let mut controls = after(&[
            (Key::Up, true),
            (Key::Left, true),
            (Key::Right, true),
            (Key::J, true),
        ]);
        controls.set(Source::Pad(1, gilrs::Button::South), Action::Button2, true);
        controls.sticks[1].y = 40;
        assert_eq!(
            controls.next_frame(),
            [
                Controller::UP,
                Controller {
                    x: -128,
                    y: 40,
                    buttons: 2
                }
            ]
        );
        controls.unplug(1);
        assert_eq!(controls.next_frame(), [Controller::UP, Controller::LEFT]);
    }
}
