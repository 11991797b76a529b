//! The 6522 Versatile Interface Adapter: two ports, two timers, a shift register and an interrupt
//! output.
//!
//! It knows nothing of what its [`Pins`] are wired to. It does not tick: each access first catches
//! up with the events that have fallen due. Source: the 6522 data sheet, with the shift register's
//! timing as observed on consoles.

mod shift;
mod timers;

use crate::NEVER;
use crate::state::v1;
use shift::{ShiftMode, ShiftRegister};
use timers::{Timer1, Timer2};

/// The outside of the chip. Outputs are reported in order of time, and may repeat a level. Inputs
/// float high.
pub(crate) trait Pins {
    fn port_a(&mut self, now: u64, levels: u8);
    /// PB0-PB6.
    fn port_b(&mut self, now: u64, levels: u8);
    fn pb7(&mut self, now: u64, high: bool);
    /// Timer 1 has moved PB7, half a cycle before `now`.
    fn pb7_timed_out(&mut self, now: u64, high: bool);
    fn ca2(&mut self, now: u64, high: bool);
    fn cb2(&mut self, now: u64, high: bool);
    /// Not a pin: a real chip can stall when a byte starts before the last one is out.
    fn shift_started(&mut self, now: u64, by_read: bool);
    fn read_a(&self) -> u8;
    fn read_b(&self, now: u64) -> u8;
}

pub(crate) mod register {
    pub const ORB: u8 = 0;
    pub const ORA: u8 = 1;
    pub const DDRB: u8 = 2;
    pub const DDRA: u8 = 3;
    pub const T1CL: u8 = 4;
    pub const T1CH: u8 = 5;
    pub const T1LL: u8 = 6;
    pub const T1LH: u8 = 7;
    pub const T2CL: u8 = 8;
    pub const T2CH: u8 = 9;
    pub const SR: u8 = 10;
    pub const ACR: u8 = 11;
    pub const PCR: u8 = 12;
    pub const IFR: u8 = 13;
    pub const IER: u8 = 14;

    /// Whether reading this register changes anything.
    #[inline(always)]
    pub fn notices_reads(register: u8) -> bool {
        matches!(register, ORA | T1CL | T2CL | SR)
    }
}
use register::*;

const FLAG_CA1: u8 = 0x02;
const FLAG_SHIFT: u8 = 0x04;
const FLAG_TIMER2: u8 = 0x20;
const FLAG_TIMER1: u8 = 0x40;

const ACR_LATCH_A: u8 = 0x01;
const ACR_SHIFT_MODE: u8 = 0x1C;
const ACR_COUNT_PULSES: u8 = 0x20;
const ACR_FREE_RUN: u8 = 0x40;
const ACR_TIMER_ON_PB7: u8 = 0x80;

/// Modes of CA2 (PCR bits 1-3) and CB2 (bits 5-7). The others leave the pin high.
const HANDSHAKE: u8 = 4;
const PULSE: u8 = 5;
const HELD_LOW: u8 = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Via {
    ora: u8,
    orb: u8,
    ddra: u8,
    ddrb: u8,
    acr: u8,
    pcr: u8,
    ifr: u8,
    ier: u8,
    timer1: Timer1,
    timer2: Timer2,
    shift: ShiftRegister,
    latched_a: u8,
    ca1_low: bool,
    ca2_handshaking: bool,
    cb2_handshaking: bool,
    next_event: u64,
    /// Neither timer has an event before this cycle.
    timers_due: u64,
    /// The cycle in which each timer last set its flag. It matters only within that cycle, so a
    /// stored state does without it.
    timer1_flagged: u64,
    timer2_flagged: u64,
    /// The cycle in which the IRQ pin last fell.
    irq_since: u64,
}

impl Via {
    /// Makes every pin an input and disables interrupts. The timers' counts survive.
    pub fn reset(&mut self, now: u64, pins: &mut impl Pins) {
        for register in [DDRA, DDRB, ORA, ORB, ACR, PCR] {
            self.write(now, register, 0, pins);
        }
        (self.ifr, self.ier) = (0, 0);
    }

    /// Until this cycle no flag is set and no pin moves, unless the chip is touched.
    #[inline(always)]
    pub fn next_event(&self) -> u64 {
        self.next_event
    }

    /// Before this cycle none of these flags is set, unless the chip is touched.
    #[inline(always)]
    pub fn first_flag(&self, flags: u8) -> u64 {
        match flags {
            _ if self.flags() & flags != 0 => 0,
            FLAG_TIMER1 => self.timer1.due(),
            FLAG_TIMER2 => self.timer2.due(),
            _ => self.next_event,
        }
    }

    pub fn nothing_due_before(&self, cycle: u64) -> bool {
        [self.timer1.due(), self.timer2.due(), self.shift.due]
            .iter()
            .all(|&due| due >= cycle)
    }

    #[inline(always)]
    pub fn interrupts_enabled(&self) -> bool {
        self.ier != 0
    }

    #[inline(always)]
    pub fn irq(&self) -> bool {
        self.ifr & self.ier != 0
    }

    /// The CPU takes a cycle to synchronise its IRQ input, so it misses an interrupt that comes in
    /// an instruction's last cycle.
    pub fn irq_has_reached_cpu(&self, now: u64) -> bool {
        self.irq() && self.irq_since < now
    }

    #[inline(always)]
    fn raise(&mut self, time: u64, flag: u8) {
        // Events that are caught up with together may come out of order.
        if self.ier & flag != 0 {
            std::hint::cold_path();
            if !self.irq() || time < self.irq_since {
                self.irq_since = time;
            }
        }
        self.ifr |= flag;
    }

    fn enable_interrupts(&mut self, now: u64, flags: u8) {
        if !self.irq() && self.ifr & flags != 0 {
            self.irq_since = now;
        }
        self.ier |= flags;
    }

    #[inline(always)]
    pub fn flags(&self) -> u8 {
        self.ifr | (u8::from(self.irq()) << 7)
    }

    /// What [`flags`](Self::flags) would give after catching up, which takes longer. Only the
    /// `wanted` bits need be right.
    #[inline(always)]
    pub fn flags_at(&self, now: u64, wanted: u8) -> u8 {
        if wanted == FLAG_TIMER1 && self.timer1.due() <= now {
            return FLAG_TIMER1;
        }
        if now < self.next_event {
            return self.flags();
        }

        let mut flags = self.ifr;
        if self.timer1.due() <= now {
            flags |= FLAG_TIMER1;
        }
        if self.timer2.due() <= now {
            flags |= FLAG_TIMER2;
        }
        if self.shift.is_complete(now, self.shift_mode()) {
            flags |= FLAG_SHIFT;
        }
        flags | (u8::from(flags & self.ier != 0) << 7)
    }

    pub fn timer2_counter(&self, now: u64) -> u16 {
        self.timer2.counter(now)
    }

    #[inline(always)]
    pub fn pb6(&self) -> bool {
        (self.orb | !self.ddrb) & 0x40 != 0
    }

    #[inline(always)]
    pub fn catch_up(&mut self, now: u64, pins: &mut impl Pins) {
        if self.next_event > now {
            return;
        }
        if self.timers_due <= now {
            self.run_timers(now, pins);
        } else if self.shift.has_bit_due() || !self.shift_mode().sends_one_byte() {
            self.run_shift_register(now, pins);
        } else {
            self.finish_byte();
            self.next_event = self.timers_due;
        }
    }

    #[inline(never)]
    fn run_shift_register(&mut self, now: u64, pins: &mut impl Pins) {
        self.shift_until(now, pins);
        self.schedule_shift();
    }

    #[inline(never)]
    fn run_timers(&mut self, now: u64, pins: &mut impl Pins) {
        if self.timer2.due() <= now {
            self.timer2_flagged = self.timer2.due();
            self.timer2.expire();
            self.raise(self.timer2_flagged, FLAG_TIMER2);
        }
        while self.timer1.due() <= now {
            let time = self.timer1.due();
            self.shift_until(time.saturating_sub(1), pins);
            self.timer1_flagged = time;
            self.timer1.expire();
            self.raise(time, FLAG_TIMER1);
            pins.pb7_timed_out(time, self.pb7());
        }
        self.shift_until(now, pins);
        self.schedule();
    }

    #[inline(always)]
    fn shift_until(&mut self, now: u64, pins: &mut impl Pins) {
        while self.shift.due <= now {
            let time = self.shift.due;
            if self.shift.has_bit_due() {
                pins.cb2(time, self.shift.send_bit());
            } else if self.shift_mode().sends_one_byte() {
                return self.finish_byte();
            } else {
                self.finish_otherwise();
            }
        }
    }

    #[inline(always)]
    fn finish_byte(&mut self) {
        let time = std::mem::replace(&mut self.shift.due, NEVER);
        self.raise(time, FLAG_SHIFT);
    }

    #[cold]
    fn finish_otherwise(&mut self) {
        let mode = self.shift_mode();
        if mode.repeats() {
            return self.shift.repeat(mode, self.timer2.low_latch);
        }

        let time = self.shift.due;
        self.shift.stop(0xFF * u8::from(self.cb2()));
        self.raise(time, FLAG_SHIFT);
    }

    #[inline(always)]
    fn schedule(&mut self) {
        self.timers_due = self.timer1.due().min(self.timer2.due());
        self.schedule_shift();
    }

    /// The same, where the timers have not changed.
    #[inline(always)]
    fn schedule_shift(&mut self) {
        self.next_event = self.timers_due.min(self.shift.due);
    }

    /// A timer that sets its flag in this very cycle wins.
    #[inline(always)]
    fn clear_flags(&mut self, now: u64, mut flags: u8) {
        if now == self.timer1_flagged {
            std::hint::cold_path();
            flags &= !FLAG_TIMER1;
        }
        if now == self.timer2_flagged {
            flags &= !FLAG_TIMER2;
        }
        self.ifr &= !flags;
    }

    #[inline(always)]
    fn shift_mode(&self) -> ShiftMode {
        ShiftMode((self.acr & ACR_SHIFT_MODE) >> 2)
    }

    #[inline(always)]
    fn pb7(&self) -> bool {
        if self.acr & ACR_TIMER_ON_PB7 != 0 {
            !self.timer1.output_low
        } else {
            (self.orb | !self.ddrb) & 0x80 != 0
        }
    }

    fn ca2(&self) -> bool {
        control_level((self.pcr >> 1) & 7, self.ca2_handshaking)
    }

    fn cb2(&self) -> bool {
        if self.shift_mode().shifts_out() {
            self.shift.output
        } else {
            control_level(self.pcr >> 5, self.cb2_handshaking)
        }
    }

    pub fn set_ca1(&mut self, now: u64, high: bool, pins: &mut impl Pins) {
        self.catch_up(now, pins);
        let changed = std::mem::replace(&mut self.ca1_low, !high) == high;
        if changed && high == (self.pcr & 1 != 0) {
            self.raise(now, FLAG_CA1);
            self.latched_a = pins.read_a();
            self.ca2_handshaking = false;
            pins.ca2(now, self.ca2());
        }
    }

    #[inline(always)]
    pub fn read(&mut self, now: u64, register: u8, pins: &mut impl Pins) -> u8 {
        self.catch_up(now, pins);
        match register {
            ORB => {
                let levels = (self.orb & self.ddrb) | (pins.read_b(now) & !self.ddrb);
                (levels & 0x7F) | (u8::from(self.pb7()) << 7)
            }
            DDRB => self.ddrb,
            DDRA => self.ddra,

            T1CL => {
                self.clear_flags(now, FLAG_TIMER1);
                self.timer1.counter(now) as u8
            }
            T1CH => (self.timer1.counter(now) >> 8) as u8,
            T1LL => self.timer1.latch() as u8,
            T1LH => (self.timer1.latch() >> 8) as u8,

            T2CL => {
                self.clear_flags(now, FLAG_TIMER2);
                self.timer2.counter(now) as u8
            }
            T2CH => (self.timer2.counter(now) >> 8) as u8,

            SR => {
                let value = self.shift.value(now, self.shift_mode(), self.cb2());
                self.start_shift(now, value);
                pins.shift_started(now, true);
                value
            }
            ACR => self.acr,
            PCR => self.pcr,
            IFR => self.flags(),
            IER => self.ier | 0x80,

            // Port A, with its handshake or without.
            _ => {
                let latched = self.acr & ACR_LATCH_A != 0 && self.ifr & FLAG_CA1 != 0;
                if register == ORA {
                    self.handshake_a(now, pins);
                }
                if latched {
                    self.latched_a
                } else {
                    pins.read_a()
                }
            }
        }
    }

    #[inline(always)]
    pub fn write(&mut self, now: u64, register: u8, value: u8, pins: &mut impl Pins) {
        self.catch_up(now, pins);
        match register {
            ORB => {
                self.set_port_b(now, value, self.ddrb, pins);
                self.handshake_b(now, pins);
            }
            DDRB => self.set_port_b(now, self.orb, value, pins),
            DDRA => {
                self.ddra = value;
                pins.port_a(now, self.ora | !self.ddra);
            }

            T1CL | T1LL => {
                let latch = (self.timer1.latch() & 0xFF00) | u16::from(value);
                self.timer1.set_latch(now, latch);
                self.schedule();
            }
            T1CH => {
                self.timer1.start(now, value);
                self.clear_flags(now, FLAG_TIMER1);
                self.schedule();
                pins.pb7(now, self.pb7());
            }
            T1LH => {
                let latch = u16::from_be_bytes([value, self.timer1.latch() as u8]);
                self.timer1.set_latch(now, latch);
                self.clear_flags(now, FLAG_TIMER1);
                self.schedule();
            }

            T2CL => self.timer2.low_latch = value,
            T2CH => {
                self.timer2
                    .start(now, u16::from_be_bytes([value, self.timer2.low_latch]));
                self.clear_flags(now, FLAG_TIMER2);
                self.schedule();
            }

            SR => {
                self.start_shift(now, value);
                pins.shift_started(now, false);
            }
            ACR => self.set_acr(now, value, pins),
            PCR => {
                self.pcr = value;
                pins.ca2(now, self.ca2());
                pins.cb2(now, self.cb2());
            }
            IFR => self.clear_flags(now, value),
            IER if value & 0x80 != 0 => self.enable_interrupts(now, value & 0x7F),
            IER => self.ier &= !value,

            // Port A, with its handshake or without.
            _ => {
                self.ora = value;
                pins.port_a(now, self.ora | !self.ddra);
                if register == ORA {
                    self.handshake_a(now, pins);
                }
            }
        }
    }

    #[inline(always)]
    fn set_port_b(&mut self, now: u64, output: u8, direction: u8, pins: &mut impl Pins) {
        let was_high = self.pb6();
        (self.orb, self.ddrb) = (output, direction);
        pins.port_b(now, (output | !direction) & 0x7F);
        if self.acr & ACR_TIMER_ON_PB7 == 0 {
            pins.pb7(now, self.pb7());
        }
        if self.acr & ACR_COUNT_PULSES != 0 && was_high && !self.pb6() && self.timer2.pulse() {
            self.raise(now, FLAG_TIMER2);
        }
    }

    #[inline(always)]
    fn start_shift(&mut self, now: u64, value: u8) {
        self.ifr &= !FLAG_SHIFT;
        self.shift
            .start(now, value, self.shift_mode(), self.timer2.low_latch);
        self.schedule_shift();
    }

    fn set_acr(&mut self, now: u64, value: u8, pins: &mut impl Pins) {
        if (self.acr ^ value) & ACR_SHIFT_MODE != 0 {
            self.shift
                .stop(self.shift.value(now, self.shift_mode(), self.cb2()));
        }
        self.acr = value;
        self.timer1.set_free_running(now, value & ACR_FREE_RUN != 0);
        self.timer2.count_pulses(now, value & ACR_COUNT_PULSES != 0);
        pins.pb7(now, self.pb7());
        pins.cb2(now, self.cb2());
        self.schedule();
    }

    #[inline(always)]
    fn handshake_a(&mut self, now: u64, pins: &mut impl Pins) {
        self.ifr &= !FLAG_CA1;
        if let mode @ (HANDSHAKE | PULSE) = (self.pcr >> 1) & 7 {
            std::hint::cold_path();
            self.ca2_handshaking = mode == HANDSHAKE;
            pins.ca2(now, false);
            pins.ca2(now + 1, self.ca2());
        }
    }

    #[inline(always)]
    fn handshake_b(&mut self, now: u64, pins: &mut impl Pins) {
        if let mode @ (HANDSHAKE | PULSE) = self.pcr >> 5
            && !self.shift_mode().shifts_out()
        {
            std::hint::cold_path();
            self.cb2_handshaking = mode == HANDSHAKE;
            pins.cb2(now, false);
            pins.cb2(now + 1, self.cb2());
        }
    }
}

fn control_level(mode: u8, handshaking: bool) -> bool {
    !(mode == HELD_LOW || (mode == HANDSHAKE && handshaking))
}

// To and from a stored state.

impl From<Via> for v1::Via {
    fn from(via: Via) -> Self {
        let irq_since = via.irq().then_some(via.irq_since);
        Self {
            ora: via.ora,
            orb: via.orb,
            ddra: via.ddra,
            ddrb: via.ddrb,
            acr: via.acr,
            pcr: via.pcr,
            ifr: via.ifr,
            ier: via.ier,
            timer1: via.timer1.into(),
            timer2: via.timer2.into(),
            shift: via.shift.into(),
            latched_a: via.latched_a,
            ca1_low: via.ca1_low,
            ca2_handshaking: via.ca2_handshaking,
            cb2_handshaking: via.cb2_handshaking,
            next_event: via.next_event,
            irq_since,
        }
    }
}

impl From<v1::Via> for Via {
    fn from(stored: v1::Via) -> Self {
        Self {
            ora: stored.ora,
            orb: stored.orb,
            ddra: stored.ddra,
            ddrb: stored.ddrb,
            acr: stored.acr,
            pcr: stored.pcr,
            ifr: stored.ifr,
            ier: stored.ier,
            timer1: stored.timer1.into(),
            timer2: stored.timer2.into(),
            shift: stored.shift.into(),
            latched_a: stored.latched_a,
            ca1_low: stored.ca1_low,
            ca2_handshaking: stored.ca2_handshaking,
            cb2_handshaking: stored.cb2_handshaking,
            next_event: stored.next_event,
            timers_due: stored.next_event,
            timer1_flagged: 0,
            timer2_flagged: 0,
            irq_since: stored.irq_since.unwrap_or(0),
        }
    }
}
