//! What the VIA's pins are connected to: the DAC and its sample-and-holds, the PSG, the controllers
//! and the save chip.

use crate::beam::{Beam, Motion};
use crate::controller::Controller;
use crate::psg::Psg;
use crate::save_chip::Eeprom;
use crate::speaker::Speaker;
use crate::state::v1;
use crate::via::Pins;

const MUX_OFF: u8 = 0x01;
const MUX_CHANNEL: u8 = 0x06;
const PSG_CONTROL: u8 = 0x18;
const PSG_READ: u8 = 0x08;
const PSG_WRITE: u8 = 0x10;
const PSG_LATCH: u8 = 0x18;
const COMPARATOR: u8 = 0x20;
const CARTRIDGE_LINE: u8 = 0x40;
/// In half cycles. The pin is low for the count plus 1.5 cycles, but emulators that were tuned
/// against consoles move the beam for the count plus 3 or so. Chains of small vectors, such as
/// VecMan's maze, are the wrong size without it.
const RAMP_OVERRUN: u64 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Wiring {
    pub beam: Beam,
    pub psg: Psg,
    pub speaker: Speaker,
    pub controllers: [Controller; 2],
    pub eeprom: Option<Eeprom>,
    port_a: u8,
    port_b: u8,
    /// The DAC feeds the x integrator directly. The other three levels are held on capacitors.
    dac: i8,
    y_hold: i8,
    zero_hold: i8,
    brightness: u8,
    ramping: bool,
    zeroing: bool,
    lit: bool,
}

impl Wiring {
    pub fn new(beam: Beam, eeprom: Option<Eeprom>) -> Self {
        Wiring {
            beam,
            psg: Psg::default(),
            speaker: Speaker::default(),
            controllers: [Controller::default(); 2],
            eeprom,
            port_a: 0xFF,
            port_b: 0x7F,
            dac: -1,
            y_hold: 0,
            zero_hold: 0,
            brightness: 0,
            ramping: false,
            zeroing: false,
            lit: false,
        }
    }

    /// Low where a button is down.
    pub fn button_lines(&self) -> u8 {
        !((self.controllers[0].buttons & 0x0F) | (self.controllers[1].buttons << 4))
    }

    /// Passes port A to the DAC, and to whatever port B has selected. These are levels, not
    /// strobes.
    #[inline]
    fn propagate(&mut self, now: u64) {
        self.dac = self.port_a as i8;
        if self.port_b & PSG_CONTROL != 0 {
            self.talk_to_psg(now);
        }
        if self.port_b & MUX_OFF == 0 {
            match (self.port_b & MUX_CHANNEL) >> 1 {
                0 => self.y_hold = self.dac,
                1 => self.zero_hold = self.dac,
                2 => {
                    self.brightness = self.dac.max(0) as u8;
                    self.cb2(now, self.lit);
                }
                _ => self.speaker.set_dac(now, self.dac, &mut self.psg),
            }
        }
        if self.ramping {
            self.steer(now, 0);
        }
    }

    #[inline(never)]
    fn talk_to_psg(&mut self, now: u64) {
        match self.port_b & PSG_CONTROL {
            PSG_LATCH => self.psg.latch(self.port_a),
            PSG_WRITE => {
                self.speaker.catch_up(now, &mut self.psg);
                self.psg.write(self.port_a);
            }
            _ => self.dac = self.read_a() as i8,
        }
    }

    #[inline]
    fn steer(&mut self, now: u64, extra_delay: u64) {
        let moving = self.ramping && !self.zeroing;
        let speed =
            [self.dac, self.y_hold].map(|level| i16::from(level) - i16::from(self.zero_hold));
        self.beam.steer(
            2 * now,
            extra_delay,
            Motion {
                speed: if moving { speed } else { [0; 2] },
                zeroing: self.zeroing,
            },
        );
    }
}

impl Pins for Wiring {
    #[inline]
    fn port_a(&mut self, now: u64, levels: u8) {
        self.port_a = levels;
        self.propagate(now);
    }

    #[inline]
    fn port_b(&mut self, now: u64, levels: u8) {
        if (levels ^ self.port_b) & CARTRIDGE_LINE != 0
            && let Some(eeprom) = &mut self.eeprom
        {
            eeprom.edge(now, levels & CARTRIDGE_LINE != 0);
        }
        self.port_b = levels;
        self.propagate(now);
    }

    #[inline]
    fn pb7(&mut self, now: u64, high: bool) {
        self.ramping = !high;
        self.steer(now, 0);
    }

    #[inline]
    fn pb7_timed_out(&mut self, now: u64, high: bool) {
        self.ramping = !high;
        self.steer(now, RAMP_OVERRUN);
    }

    #[inline]
    fn ca2(&mut self, now: u64, high: bool) {
        self.zeroing = !high;
        self.steer(now, 0);
    }

    #[inline]
    fn cb2(&mut self, now: u64, high: bool) {
        self.lit = high;
        self.beam
            .light(2 * now, if high { self.brightness } else { 0 });
    }

    fn read_a(&self) -> u8 {
        let psg_drives = self.port_b & PSG_CONTROL == PSG_READ;
        if psg_drives {
            self.port_a & self.psg.read(self.button_lines())
        } else {
            self.port_a
        }
    }

    fn read_b(&self, now: u64) -> u8 {
        let channel = (self.port_b & MUX_CHANNEL) >> 1;
        let controller = self.controllers[usize::from(channel / 2)];
        let axis = if channel.is_multiple_of(2) {
            controller.x
        } else {
            controller.y
        };
        let mut levels = 0xFF;
        if axis <= self.dac {
            levels &= !COMPARATOR;
        }
        if self
            .eeprom
            .as_ref()
            .is_some_and(|eeprom| eeprom.pulls_low(now))
        {
            levels &= !CARTRIDGE_LINE;
        }
        levels
    }
}

// To and from a stored state.

impl From<Wiring> for v1::Wiring {
    fn from(wiring: Wiring) -> Self {
        Self {
            beam: wiring.beam.into(),
            psg: wiring.psg.into(),
            speaker: wiring.speaker.into(),
            controllers: wiring.controllers.map(Into::into),
            eeprom: wiring.eeprom.map(Into::into),
            port_a: wiring.port_a,
            port_b: wiring.port_b,
            dac: wiring.dac,
            y_hold: wiring.y_hold,
            zero_hold: wiring.zero_hold,
            brightness: wiring.brightness,
            ramping: wiring.ramping,
            zeroing: wiring.zeroing,
            lit: wiring.lit,
        }
    }
}

impl From<v1::Wiring> for Wiring {
    fn from(stored: v1::Wiring) -> Self {
        Self {
            beam: stored.beam.into(),
            psg: stored.psg.into(),
            speaker: stored.speaker.into(),
            controllers: stored.controllers.map(Into::into),
            eeprom: stored.eeprom.map(Into::into),
            port_a: stored.port_a,
            port_b: stored.port_b,
            dac: stored.dac,
            y_hold: stored.y_hold,
            zero_hold: stored.zero_hold,
            brightness: stored.brightness,
            ramping: stored.ramping,
            zeroing: stored.zeroing,
            lit: stored.lit,
        }
    }
}
