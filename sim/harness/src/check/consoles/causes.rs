//! Each analog fault: how its effect is measured, how much is too much, and what to do about it.
//!
//! The limits differ because the effects do. A figure that is a few millimetres from its place
//! passes unseen; a hook half that size stands out. Each is set so that the commercial
//! games, which are known to work, stay within it on nearly every console.

use vectrex_emulator::analog::{Fault, Variation};

use super::measure::{Flaw, Reference};

pub(super) struct Cause {
    pub fault: Fault,
    measure: fn(&Reference, &Variation) -> Option<Flaw>,
    /// In millimetres.
    pub limit: f32,
    /// A few words for a picture's caption.
    pub name: &'static str,
    /// What happens, with the distance in place of `{}`.
    pub effect: &'static str,
    pub remedy: &'static str,
}

impl Cause {
    /// The worst that this fault alone does to a picture on a console.
    pub fn flaw(&self, picture: &Reference, console: Variation) -> Option<Flaw> {
        (self.measure)(picture, &console.only(self.fault))
    }
}

#[rustfmt::skip]
pub(super) const CAUSES: [Cause; 9] = [
    // Voltages that are not quite what the program set.
    Cause {
        fault: Fault::Drift,
        measure: Reference::out_of_shape,
        limit: 4.0,
        name: "drift",
        effect: "the beam drifts, so that a figure or a line of text leans by {}",
        remedy: "zero the beam more often, and print shorter lines",
    },

    Cause {
        fault: Fault::Zeroing,
        measure: Reference::out_of_place,
        limit: 4.0,
        name: "short zeroing",
        effect: "the beam is released before it reaches the centre, so that this lands {} out",
        remedy: "zero it for at least 75 cycles",
    },

    Cause {
        fault: Fault::Holds,
        measure: Reference::out_of_place,
        limit: 5.0,
        name: "slow capacitor",
        effect: "y or the zero reference has not settled, or has leaked, so that this lands {} out",
        remedy: "sample y for 15 cycles, call Reset0Ref twice after reading the sticks, and print \
                 shorter lines",
    },

    // Signals that come a little early or late.
    Cause {
        fault: Fault::RampLength,
        measure: Reference::out_of_place,
        limit: 3.5,
        name: "ramp length",
        effect: "ramps last a cycle more or less, which adds up until this lands {} out",
        remedy: "use a larger scale with smaller vectors, or zero the beam more often",
    },

    Cause {
        fault: Fault::DacDelay,
        measure: Reference::hooked,
        limit: 2.0,
        name: "early DAC",
        effect: "the DAC changes before the ramp has ended, which bends or breaks a line by {}",
        remedy: "write to it no sooner than the scale + 9 cycles after starting a ramp",
    },

    Cause {
        // Each of many vectors may lose too little to show as a hook.
        fault: Fault::DacLead,
        measure: Reference::out_of_place,
        limit: 3.5,
        name: "cut vectors",
        effect: "the DAC changes during ramps and cuts them short, which adds up until this lands \
                 {} out",
        remedy: "write to it no sooner than the scale + 9 cycles after starting a ramp",
    },

    Cause {
        fault: Fault::Blanking,
        measure: Reference::out_of_shape,
        limit: 4.0,
        name: "blanking",
        effect: "the light changes while the beam moves fast, so that a line ends {} out",
        remedy: "let the beam come to rest first, or use a larger scale with smaller vectors",
    },

    // Parts that are driven past what they can do.
    Cause {
        fault: Fault::Stall,
        measure: Reference::wrongly_lit,
        limit: 15.0,
        name: "stall",
        effect: "the shift register stalls, so that {} of lines are wrongly lit or dark",
        remedy: "leave 18 cycles between accesses to it, and remember that CLR reads first",
    },

    Cause {
        fault: Fault::Limit,
        measure: Reference::out_of_place,
        limit: 20.0,
        name: "out of range",
        effect: "the beam goes further than the integrators can, so that this lands {} out",
        remedy: "zero the beam after any move far off the screen",
    },
];
