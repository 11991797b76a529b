//! Seeded inputs for the entries: noise in every register and variable, then whatever structure an
//! entry needs.

use fastrand::Rng;
use rotor_bios_tests::{Outcome, Rig};
use vectrex_emulator::cpu::Registers;

use crate::entries::Entry;

const RAM: u16 = 0xC800;
/// Where X and U point.
const AT_X: u16 = 0xC940;
const AT_U: u16 = 0xCA80;
const MISC_COUNT: u16 = 0xC823;

pub struct Input {
    pub rng: Rng,
    pub registers: Registers,
    pub pushed: Vec<u8>,
    ram: Vec<u8>,
    scale: u8,
    buttons: u8,
    sticks: [i8; 4],
}

impl Input {
    pub fn new(entry: &Entry, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let dp = entry.direct_page.unwrap_or_else(|| rng.u8(..));
        let (a, b) = (byte(&mut rng), byte(&mut rng));
        let registers = Registers {
            a,
            b,
            x: AT_X,
            y: rng.u16(..),
            u: AT_U,
            dp,
            cc: rng.u8(..),
            ..Registers::default()
        };
        let ram = (0..0x400).map(|_| byte(&mut rng)).collect();
        let scale = if rng.bool() { rng.u8(..) } else { rng.u8(..24) };
        let mut input = Self {
            rng,
            registers,
            pushed: Vec::new(),
            ram,
            scale,
            buttons: 0,
            sticks: [0; 4],
        };
        input.set(MISC_COUNT, &[0]);
        input.set(0xC83D, &30_000u16.to_le_bytes());
        input.set(0xC87B, &[0xC8, 0x7D]);
        let size = input.text_size();
        input.set(0xC82A, &size);
        (entry.prepare)(&mut input);
        input
    }

    pub fn call(&self, entry: &Entry, rig: &mut Rig) -> Option<Outcome> {
        rig.poke(RAM, &self.ram);
        rig.poke(0xD004, &[self.scale]);
        rig.hold(self.buttons, self.sticks);
        *rig.registers() = Registers {
            pc: rig.registers().pc,
            ..self.registers
        };
        rig.try_jump(entry.address, &self.pushed, 200_000)
    }

    fn set(&mut self, address: u16, bytes: &[u8]) {
        self.ram[usize::from(address - RAM)..][..bytes.len()].copy_from_slice(bytes);
    }

    fn pick(&mut self, choices: &[u8]) -> u8 {
        choices[self.rng.usize(..choices.len())]
    }

    fn text_size(&mut self) -> [u8; 2] {
        [self.rng.i8(-16..0) as u8, self.rng.u8(20..80)]
    }
}

/// Any byte, but often a small one or one at the end of a range.
fn byte(rng: &mut Rng) -> u8 {
    match rng.u8(..8) {
        0 => [0, 0, 1, 0x7F, 0x80, 0xFF][rng.usize(..6)],
        1 => rng.i8(-12..12) as u8,
        _ => rng.u8(..),
    }
}

pub fn nothing(_: &mut Input) {}

pub fn controllers(input: &mut Input) {
    input.buttons = input.rng.u8(..);
    input.sticks = [(); 4].map(|()| byte(&mut input.rng) as i8);
    let sources = [1, 3, 5, 7].map(|source| input.pick(&[source, source, source, 0, 1]));
    input.set(0xC81F, &sources);
    let resolution = input.pick(&[0, 0, 0, 1, 2, 4, 8, 0x10, 0x20, 0x40]);
    input.set(0xC81A, &[resolution]);
}

/// Puts a count in each place from which an entry takes one.
pub fn counted_list(input: &mut Input) {
    let count = input.rng.u8(..6);
    input.registers.a = count;
    input.set(MISC_COUNT, &[count]);
    input.set(AT_X, &[count]);
}

fn triples(input: &mut Input, flags: &[u8], ends: &[u8]) {
    let count = input.rng.u16(1..6);
    for index in 0..=count {
        let flag = input.pick(if index < count { flags } else { ends });
        input.set(AT_X + 3 * index, &[flag]);
    }
}

pub fn flagged_list(input: &mut Input) {
    triples(input, &[0, 0xFF, 0xFF, 0xCC, 0xA5], &[1, 2, 0x7F]);
}

pub fn mode_list(input: &mut Input) {
    triples(input, &[0, 2, 0x7F, 0x80, 0xFF], &[1]);
}

pub fn grid_list(input: &mut Input) {
    input.registers.y = AT_X;
    let [first, last] = [0, 0x20].map(|end| end | input.pick(&[0, 0x80]) | input.rng.u8(2..6));
    input.set(AT_X, &[first]);
    input.set(AT_X + 1 + u16::from(first & 15), &[last]);
}

/// Two records, each of `prefix` bytes (size, then position) and text, then a 0.
pub fn text(input: &mut Input, prefix: usize) {
    let mut bytes = Vec::new();
    for _ in 0..2 {
        let [height, width] = input.text_size();
        bytes.extend(&[height, width, input.rng.u8(1..), input.rng.u8(..)][4 - prefix..]);
        for _ in 0..input.rng.usize(..12) {
            bytes.push(input.rng.u8(0x20..0x70));
        }
        bytes.push(input.rng.u8(0x80..));
    }
    bytes.push(0);
    input.set(AT_U, &bytes);
    input.set(0xC82C, &AT_U.to_be_bytes());
}

pub fn ships(input: &mut Input) {
    input.registers.a = input.rng.u8(0x60..0x70);
}

/// Register 7 is left out here and below: it can turn the buttons' port around.
pub fn sound_register(input: &mut Input) {
    input.registers.a = input.pick(&[0, 1, 5, 6, 8, 10, 11, 13]);
}

pub fn sound_list(input: &mut Input) {
    let count = input.rng.u16(..5);
    for index in 0..=count {
        let register = if index < count {
            input.rng.u8(8..14)
        } else {
            input.rng.u8(0x80..)
        };
        input.set(AT_U + 2 * index, &[register]);
    }
}

pub fn sound_buffer(input: &mut Input) {
    for register in 0..14 {
        if input.rng.bool() {
            for address in [RAM + register, AT_X + register, 0xC84C - register] {
                input.set(address, &[0x3F]);
            }
        }
    }
}

/// A tune at U, and a player that is idle, about to start, or somewhere in it.
pub fn tune(input: &mut Input) {
    let (envelope, vibrato, events) = (AT_X, AT_X + 16, AT_U + 4);
    input.set(AT_U, &[envelope, vibrato].map(u16::to_be_bytes).concat());
    let notes = input.rng.u16(1..4);
    for index in 0..notes {
        let note = input.rng.u8(..0x80) | if index + 1 < notes { 0x80 } else { 0 };
        input.set(events + index, &[note]);
    }
    let duration = input.rng.u8(..0xA0);
    input.set(events + notes, &[duration]);
    input.set(
        0xC84D,
        &[0xFC8D, envelope, vibrato, events]
            .map(u16::to_be_bytes)
            .concat(),
    );
    let state = [
        input.rng.u8(..3),
        input.pick(&[0, 1, 0x80, 0x80, 0x80, 0x80]),
        input.rng.u8(..3),
    ];
    input.set(0xC855, &state);
    for voice in 0..3 {
        let (phase, step) = (input.rng.u8(..8 + voice), input.rng.u8(..48).min(31));
        input.set(0xC858 + 2 * u16::from(voice), &[phase]);
        input.set(0xC85E + u16::from(voice), &[step]);
    }
}

/// An explosion at U, and one that is over or under way.
pub fn explosion(input: &mut Input) {
    let (bits, speed, channel) = (input.rng.u8(..0x40), input.rng.u8(1..20), input.rng.u8(..3));
    let [noise, volume] = [(); 2].map(|()| input.pick(&[0, 1, 0x8A]));
    input.set(AT_U, &[bits, noise, volume, speed]);
    input.set(0xC853, &[bits & 0x38, (bits | bits >> 3) & 7]);
    input.set(0xC858, &[bits, noise, volume, speed, channel, bits & 7]);
    let (flag, timer) = (input.pick(&[0, 0, 0, 0x80]), byte(&mut input.rng) & 0x7F);
    input.set(0xC867, &[flag]);
    input.set(0xC877, &[timer]);
}

pub fn pairs(input: &mut Input) {
    for flags in [0xC838, 0xC83A] {
        let value = input.pick(&[0, 0, 0x80, 0x80, 1, 0x81]);
        input.set(flags, &[value]);
    }
}

pub fn rotated_list(input: &mut Input) {
    input.registers.b = input.rng.u8(..6);
    input.set(MISC_COUNT, &[input.registers.b]);
    input.registers.u = if input.rng.bool() { AT_U } else { AT_X };
}

pub fn rotation_body(input: &mut Input, count: u8) {
    pairs(input);
    input.set(MISC_COUNT, &[count]);
    input.pushed = vec![input.rng.u8(..)];
}

fn score_value(rng: &mut Rng) -> u32 {
    let limit = 10u32.pow(rng.u32(..7));
    if rng.u8(..4) == 0 {
        limit - 1
    } else {
        rng.u32(..limit)
    }
}

/// A score at X and at U, a BCD number in D, and sometimes a carry.
pub fn scores(input: &mut Input) {
    for address in [AT_X, AT_U] {
        let score = format!("{:6}", score_value(&mut input.rng));
        input.set(address, &[score.as_bytes(), &[0x80]].concat());
    }
    let addend = score_value(&mut input.rng) % 10_000;
    input
        .registers
        .set_d(u16::from_str_radix(&addend.to_string(), 16).unwrap());
    let carry = input.pick(&[0, 0, 0, 1]);
    input.set(MISC_COUNT, &[carry]);
}

pub fn players_scores(input: &mut Input) {
    input.set(0xC8A8, b"  1250\x80987654\x80");
    let players = input.rng.u8(..2);
    input.set(0xC879, &[players]);
    let player = input.pick(&[0, 2]);
    input.set(0xC89B, &[player]);
}

/// The built-in game's four timers. Their routine counts its calls in the direct page.
pub fn timers(input: &mut Input) {
    const ROUTINE: [u8; 3] = [0x0C, 0xFF, 0x39]; // inc <$FF, then rts
    input.set(AT_X, &ROUTINE);
    let [high, low] = AT_X.to_be_bytes();
    for timer in 0..4 {
        let count = input.pick(&[0, 1, 1, 2, 0x80]);
        input.set(0xC89C + 3 * timer, &[count, high, low]);
    }
}

pub fn game_frame(input: &mut Input) {
    controllers(input);
    players_scores(input);
    timers(input);
    let sources = [input.pick(&[0, 1, 5]), input.pick(&[0, 3, 7])];
    input.set(0xC881, &sources);
}

/// A state of the random numbers that is not stuck.
pub fn live_seed(input: &mut Input) {
    let middle = input.rng.u8(1..);
    input.set(0xC87E, &[middle]);
}

pub fn padded_score(input: &mut Input) {
    let score = format!("{:06}", score_value(&mut input.rng));
    input.set(AT_X, score.as_bytes());
    input.registers.b = input.rng.u8(..5);
}

pub fn boxes(input: &mut Input) {
    let Input { rng, registers, .. } = input;
    let centre = [byte(rng), byte(rng)];
    registers.y = u16::from_be_bytes(centre);
    registers.x = u16::from_be_bytes(centre.map(|at| at.wrapping_add_signed(rng.i8(-12..12))));
    (registers.a, registers.b) = (rng.u8(..16), rng.u8(..16));
    let offset = [(); 2].map(|()| rng.i8(-4..4) as u8);
    input.set(AT_U, &offset);
}
