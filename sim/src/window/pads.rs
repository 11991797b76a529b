//! Gamepads. Each takes the first free port when it is plugged in, and keeps it until it is
//! unplugged.

use gilrs::{Axis, EventType, Gilrs};
use vectrex_emulator::Controller;

use super::controls::{Controls, Source};
use super::hud::Hud;
use crate::settings::Settings;

pub struct Pads {
    /// None on a system without support for pads, which is no error.
    gilrs: Option<Gilrs>,
    ports: [Option<gilrs::GamepadId>; 2],
}

impl Pads {
    pub fn open() -> Self {
        Pads {
            gilrs: Gilrs::new().ok(),
            ports: [None; 2],
        }
    }

    pub fn read(&mut self, settings: &Settings, controls: &mut Controls, hud: &mut Hud) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let port = self.ports.iter().position(|&pad| pad == Some(event.id));
            if let (
                Some(port),
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _),
            ) = (port, event.event)
                && let Some(&(_, action)) = settings.pad.iter().find(|binding| binding.0 == button)
            {
                controls.set(
                    Source::Pad(port, button),
                    action,
                    matches!(event.event, EventType::ButtonPressed(..)),
                );
            }
        }
        let connected: Vec<_> = gilrs.gamepads().map(|(id, _)| id).collect();
        for port in assign(&mut self.ports, &connected) {
            controls.unplug(port);
            hud.say(match self.ports[port] {
                Some(id) => format!("Controller {}: {}", port + 1, gilrs.gamepad(id).name()),
                None => format!("Controller {} unplugged", port + 1),
            });
        }
        for (stick, id) in controls.sticks.iter_mut().zip(self.ports) {
            let Some(pad) = id.map(|id| gilrs.gamepad(id)) else {
                continue;
            };
            let [x, y] = [Axis::LeftStickX, Axis::LeftStickY]
                .map(|axis| deflection(pad.value(axis), settings.dead_zone));
            *stick = Controller { x, y, buttons: 0 };
        }
    }
}

/// Frees the ports of pads that have gone, fills free ones, and returns those that changed.
fn assign<Id: Copy + PartialEq>(ports: &mut [Option<Id>; 2], connected: &[Id]) -> Vec<usize> {
    let before = *ports;
    for port in 0..2 {
        let waiting = connected
            .iter()
            .copied()
            .find(|&id| !ports.contains(&Some(id)));
        ports[port] = ports[port].filter(|id| connected.contains(id)).or(waiting);
    }
    (0..2).filter(|&port| ports[port] != before[port]).collect()
}

/// Rises from 0 at the edge of the dead zone to the full range.
fn deflection(value: f32, dead_zone: f32) -> i8 {
    (((value.abs() - dead_zone).max(0.0) / (1.0 - dead_zone)).copysign(value) * 128.0) as i8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_keeps_its_port_while_others_come_and_go() {
        let mut ports = [None; 2];
        assert_eq!(
            (assign(&mut ports, &['a', 'b', 'c']), ports),
            (vec![0, 1], [Some('a'), Some('b')])
        );
        assert_eq!(
            (assign(&mut ports, &['b']), ports),
            (vec![0], [None, Some('b')])
        );
        assert_eq!(
            (assign(&mut ports, &['b', 'c']), ports),
            (vec![0], [Some('c'), Some('b')])
        );
    }

    #[test]
    fn the_stick_is_still_in_its_dead_zone_and_reaches_both_ends() {
        assert_eq!(
            [-1.0, -0.2, 0.1, 0.625, 1.0].map(|value| deflection(value, 0.25)),
            [-128, 0, 0, 64, 127]
        );
    }
}
