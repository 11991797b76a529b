//! A control panel: an analog stick and four buttons.

use serde::{Deserialize, Serialize};

/// The state of one controller. The default is at rest.
///
/// ```
/// use vectrex_emulator::Controller;
///
/// let both = Controller::LEFT.with(Controller::button(4));
/// assert_eq!(both, Controller { x: -128, y: 0, buttons: 0b1000 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Controller {
    /// Right is positive.
    pub x: i8,
    /// Up is positive.
    pub y: i8,
    /// Bits 0 to 3 are buttons 1 to 4, set while down.
    pub buttons: u8,
}

impl Controller {
    /// Nothing touched.
    pub const REST: Self = Controller {
        x: 0,
        y: 0,
        buttons: 0,
    };
    /// The stick fully left.
    pub const LEFT: Self = Controller {
        x: i8::MIN,
        ..Self::REST
    };
    /// The stick fully right.
    pub const RIGHT: Self = Controller {
        x: i8::MAX,
        ..Self::REST
    };
    /// The stick fully up.
    pub const UP: Self = Controller {
        y: i8::MAX,
        ..Self::REST
    };
    /// The stick fully down.
    pub const DOWN: Self = Controller {
        y: i8::MIN,
        ..Self::REST
    };

    /// Button 1, 2, 3 or 4 down. Any other number presses nothing.
    pub const fn button(number: u8) -> Self {
        Controller {
            buttons: if matches!(number, 1..=4) {
                1 << (number - 1)
            } else {
                0
            },
            ..Self::REST
        }
    }

    /// Both at once. Opposite directions cancel, to within a step.
    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        Controller {
            x: self.x.saturating_add(other.x),
            y: self.y.saturating_add(other.y),
            buttons: self.buttons | other.buttons,
        }
    }
}
