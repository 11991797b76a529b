//! From presses and releases, whenever they come, to the controllers of each frame.

use std::collections::{HashMap, HashSet};

use minifb::Key;
use rotor_player::Latch;
use vectrex_emulator::Controller;

use super::mouse::MouseButton;
use crate::settings::{Action, Settings};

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

    pub fn source(self) -> Source {
        Source::Key(self.fallback.unwrap_or(self.key))
    }

    pub fn action(self, settings: &Settings) -> Option<Action> {
        let by_place = || settings.keys.action_of(self.fallback?);
        settings.keys.action_of(self.key).or_else(by_place)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Key(Key),
    /// A button of the pad in this port.
    Pad(usize, gilrs::Button),
    Mouse(MouseButton),
}

/// A key or a button, and its job.
struct Control {
    action: Action,
    latch: Latch,
}

#[derive(Default)]
pub struct Controls {
    /// Every key and button that is down, whatever its job.
    down: HashSet<Source>,
    latches: HashMap<Source, Control>,
    commands: Vec<Action>,
    /// The pads' analog sticks.
    pub sticks: [Controller; 2],
}

impl Controls {
    /// Notes a press or a release, and returns whether it is news. A held key repeats its press.
    pub fn hear(&mut self, source: Source, down: bool) -> bool {
        if down {
            self.down.insert(source)
        } else {
            self.down.remove(&source)
        }
    }

    /// The same, but a key that is pressed as part of a shortcut is dealt with here.
    pub fn hear_key(&mut self, event: KeyEvent, settings: &Settings) -> bool {
        let is_modifier =
            |key| self.is_down(Source::Key(key)) && settings.keys.action_of(key).is_none();
        let is_shortcut = SHORTCUT_KEYS.into_iter().any(is_modifier);
        let has_alt = is_modifier(Key::LeftAlt) || is_modifier(Key::RightAlt);
        if !self.hear(event.source(), event.down) {
            return false;
        }
        if !event.down {
            return true;
        }

        match event.key {
            Key::Enter | Key::NumPadEnter if has_alt => self.commands.push(Action::FullScreen),
            // Windows leaves this shortcut to us.
            Key::F4 if has_alt => self.commands.push(Action::Quit),
            _ => return !is_shortcut,
        }
        false
    }

    pub fn is_down(&self, source: Source) -> bool {
        self.down.contains(&source)
    }

    pub fn set(&mut self, source: Source, action: Action, down: bool) {
        let latch = Latch::default();
        let control = self
            .latches
            .entry(source)
            .or_insert(Control { action, latch });

        // A change of layout gives a key another job.
        control.action = action;
        let is_new_press = control.latch.set(down);
        if is_new_press && !action.is_held() {
            self.commands.push(action);
        }
    }

    /// For when the menu opens: nothing that is down now, or is waiting, is meant for the game.
    pub fn let_go(&mut self) {
        self.latches.clear();
    }

    /// A window that has lost the focus will not hear of releases.
    pub fn release_keys(&mut self) {
        self.forget(|source| !matches!(source, Source::Pad(..)));
    }

    fn forget(&mut self, is_lost: impl Fn(Source) -> bool) {
        self.down.retain(|&source| !is_lost(source));
        self.latches.retain(|&source, _| !is_lost(source));
    }

    pub fn unplug(&mut self, port: usize) {
        self.forget(|source| matches!(source, Source::Pad(at, _) if at == port));
        self.sticks[port] = Controller::REST;
    }

    pub fn take_commands(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.commands)
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.latches
            .values()
            .any(|control| control.action == action && control.latch.is_down())
    }

    pub fn next_frame(&mut self) -> [Controller; 2] {
        let mut held = [Vec::new(), Vec::new()];
        for (source, control) in &mut self.latches {
            let is_down = control.latch.next_frame();
            if is_down && let Some((port, input)) = controller_input(control.action) {
                // The second pad works the second controller, whichever its button is bound to.
                let is_second_pad = matches!(source, Source::Pad(1, _));
                held[if is_second_pad { 1 } else { port }].push(input);
            }
        }
        [0, 1].map(|port| combine(&held[port], self.sticks[port]))
    }
}

/// Opposite directions cancel, and leave that axis to the analog stick.
fn combine(held: &[Controller], stick: Controller) -> Controller {
    let axis = |less, more, analog| match (held.contains(&less), held.contains(&more)) {
        (true, false) => i8::MIN,
        (false, true) => i8::MAX,
        _ => analog,
    };
    Controller {
        x: axis(Controller::LEFT, Controller::RIGHT, stick.x),
        y: axis(Controller::DOWN, Controller::UP, stick.y),
        buttons: held.iter().fold(0, |all, input| all | input.buttons),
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
        with_settings("", events)
    }

    fn with_settings(text: &str, events: &[(Key, bool)]) -> Controls {
        let mut controls = Controls::default();
        let settings = Settings::parse(text).unwrap();
        for &(key, down) in events {
            let event = KeyEvent::new(key, down);
            if controls.hear_key(event, &settings)
                && let Some(action) = event.action(&settings)
            {
                controls.set(event.source(), action, down);
            }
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
    fn enter_is_button_4_and_with_either_alt_key_only_full_screen() {
        assert_eq!(buttons(&mut after(&[(Key::Enter, true)])), [8; 7]);
        for alt in [Key::LeftAlt, Key::RightAlt] {
            let mut controls = after(&[(alt, true), (Key::Enter, true), (Key::Enter, true)]);
            assert_eq!(controls.take_commands(), [Action::FullScreen]);
            assert_eq!(buttons(&mut controls), [0; 7]);
        }
    }

    #[test]
    fn an_alt_key_with_a_job_is_an_ordinary_key() {
        let events = [(Key::LeftAlt, true), (Key::S, true)];
        let mut controls = with_settings("[keys]\nbutton_1 = 'LeftAlt'", &events);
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
