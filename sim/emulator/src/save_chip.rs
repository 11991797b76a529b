//! The DS2431 and DS2430A 1-Wire EEPROMs. They see only the edges of one open-drain line.
//!
//! Source: the data sheets, with their typical timings. The lock bytes of the DS2431 are stored but
//! protect nothing, and the DS2430A's one-time register and overdrive speed are missing.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::state::v1;
use crate::{CLOCK_HZ, random_bytes};

const fn microseconds(count: u64) -> u64 {
    count * CLOCK_HZ / 1_000_000
}

const RESET: u64 = microseconds(480);
/// When, after a falling edge, the chip samples a bit or stops sending a 0.
const SAMPLE: u64 = microseconds(30);
const PRESENCE: u64 = microseconds(120);
const PROGRAMMING: u64 = microseconds(10_000);

/// The commands that choose a chip on the line.
const READ_ROM: u8 = 0x33;
const MATCH_ROM: u8 = 0x55;
const SKIP_ROM: u8 = 0xCC;
const SEARCH_ROM: u8 = 0xF0;

/// The commands that follow them.
const WRITE_SCRATCHPAD: u8 = 0x0F;
const COPY_SCRATCHPAD: u8 = 0x55;
const READ_SCRATCHPAD: u8 = 0xAA;
const READ_MEMORY: u8 = 0xF0;

/// The last offset in a DS2431's scratchpad, and so the mask for one.
const END_OF_ROW: u8 = 7;
/// Bits of the DS2431's status byte, above the offset of the last byte written.
const PARTIAL: u8 = 0x20;
const COPIED: u8 = 0x80;

/// A kind of save chip, wired to PB6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SaveChip {
    /// 128 bytes in rows of 8, then 16 bytes of registers.
    Ds2431,
    /// 32 bytes in one row.
    Ds2430a,
}

impl SaveChip {
    /// The size of its memory in bytes, registers included.
    #[doc(hidden)]
    pub fn size(self) -> usize {
        match self {
            SaveChip::Ds2431 => 144,
            SaveChip::Ds2430a => 32,
        }
    }

    fn row_size(self) -> usize {
        match self {
            SaveChip::Ds2431 => 8,
            SaveChip::Ds2430a => 32,
        }
    }

    /// Family code, serial number and check byte.
    fn identity(self) -> [u8; 8] {
        let mut bytes = [
            if self == SaveChip::Ds2431 { 0x2D } else { 0x14 },
            1,
            0,
            0,
            0,
            0,
            0,
            0,
        ];
        bytes[7] = crc(&bytes[..7], 0x8C) as u8;
        bytes
    }
}

/// 1-Wire's checks of 8 and 16 bits both start from 0 and shift right.
fn crc(bytes: &[u8], polynomial: u16) -> u16 {
    let shift = |crc: u16, _| (crc >> 1) ^ ((crc & 1) * polynomial);
    bytes
        .iter()
        .fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), shift))
}

fn with_crc16(bytes: &[u8]) -> Vec<u8> {
    [bytes, &(!crc(bytes, 0xA001)).to_le_bytes()].concat()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Ignoring everything until a reset.
    Idle,
    RomCommand,
    /// Waiting for the console's choice of this bit of the identity.
    Search(u8),
    MemoryCommand,
    /// Answering with alternate 0s and 1s.
    Copied,
}

/// A row that is being programmed.
#[derive(Clone, Debug)]
struct Programming {
    address: usize,
    old: Vec<u8>,
    ends: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Eeprom {
    kind: SaveChip,
    pub memory: Vec<u8>,
    scratchpad: [u8; 32],
    target: u16,
    status: u8,
    phase: Phase,
    received: Vec<u8>,
    /// The bits of a byte so far, from the top down, followed by a marker 1.
    incoming: u8,
    outgoing: VecDeque<bool>,
    fell_at: u64,
    pulls_low: std::ops::Range<u64>,
    programming: Option<Programming>,
}

impl Eeprom {
    pub fn new(kind: SaveChip) -> Self {
        Eeprom {
            kind,
            memory: vec![0xFF; kind.size()],
            scratchpad: [0xFF; 32],
            target: 0,
            status: PARTIAL,
            phase: Phase::Idle,
            received: Vec::new(),
            incoming: 0x80,
            outgoing: VecDeque::new(),
            fell_at: 0,
            pulls_low: 0..0,
            programming: None,
        }
    }

    pub fn pulls_low(&self, now: u64) -> bool {
        self.pulls_low.contains(&now)
    }

    /// Each byte of a row that is being programmed is left old, new, erased or arbitrary.
    pub fn lose_power(&mut self, now: u64, seed: u64) {
        let Some(row) = self.programming.take().filter(|row| now < row.ends) else {
            return;
        };
        let mut noise = random_bytes(seed);
        for (byte, old) in self.memory.iter_mut().skip(row.address).zip(row.old) {
            *byte = [old, *byte, 0xFF, noise()][usize::from(noise() % 4)];
        }
        self.phase = Phase::Idle;
    }

    /// The console has pulled the line low, or let it go.
    pub fn edge(&mut self, now: u64, high: bool) {
        if !high {
            // The line is also the chip's power supply.
            self.lose_power(now, now);
            if self.phase == Phase::Copied && self.outgoing.is_empty() {
                self.send(&[0xAA]);
            }
            self.fell_at = now;
            if self.outgoing.front() == Some(&false) {
                self.pulls_low = now..now + SAMPLE;
            }
        } else if now >= self.fell_at + RESET {
            self.enter(Phase::RomCommand);
            self.outgoing.clear();
            self.pulls_low = now + SAMPLE..now + SAMPLE + PRESENCE;
        } else if self.outgoing.pop_front().is_none() {
            self.receive_bit(now, now < self.fell_at + SAMPLE);
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.incoming) = (phase, 0x80);
        self.received.clear();
    }

    fn send(&mut self, bytes: &[u8]) {
        self.outgoing.extend(
            bytes
                .iter()
                .flat_map(|byte| (0..8).map(move |bit| (byte >> bit) & 1 != 0)),
        );
    }

    fn reply(&mut self, bytes: &[u8]) {
        self.send(bytes);
        self.enter(Phase::Idle);
    }

    fn identity_bit(&self, index: u8) -> bool {
        (u64::from_le_bytes(self.kind.identity()) >> (index % 64)) & 1 != 0
    }

    fn offer_search_bit(&mut self, index: u8) {
        self.outgoing
            .extend([self.identity_bit(index), !self.identity_bit(index)]);
        self.enter(Phase::Search(index));
    }

    fn receive_bit(&mut self, now: u64, bit: bool) {
        match self.phase {
            Phase::Idle | Phase::Copied => {}
            Phase::Search(index) if bit != self.identity_bit(index) => self.enter(Phase::Idle),
            Phase::Search(63..) => self.enter(Phase::MemoryCommand),
            Phase::Search(index) => self.offer_search_bit(index + 1),
            Phase::RomCommand | Phase::MemoryCommand => {
                let complete = self.incoming & 1 != 0;
                self.incoming = (self.incoming >> 1) | (u8::from(bit) << 7);
                if complete {
                    self.received
                        .push(std::mem::replace(&mut self.incoming, 0x80));
                    let command = self.received.clone();
                    match (self.phase, self.kind) {
                        (Phase::RomCommand, _) => self.rom_command(&command),
                        (_, SaveChip::Ds2431) => self.ds2431_command(now, &command),
                        (_, SaveChip::Ds2430a) => self.ds2430a_command(now, &command),
                    }
                }
            }
        }
    }

    /// This and the next two see a command again each time that it grows by a byte, and wait until
    /// it is whole.
    fn rom_command(&mut self, command: &[u8]) {
        let identity = self.kind.identity();
        match command {
            [SKIP_ROM] => self.enter(Phase::MemoryCommand),
            [READ_ROM] => {
                self.send(&identity);
                self.enter(Phase::MemoryCommand);
            }
            [MATCH_ROM, name @ ..] if name == identity => self.enter(Phase::MemoryCommand),
            [MATCH_ROM, name @ ..] if identity.starts_with(name) => {}
            [SEARCH_ROM] => self.offer_search_bit(0),
            _ => self.enter(Phase::Idle),
        }
    }

    fn ds2431_command(&mut self, now: u64, command: &[u8]) {
        match *command {
            [WRITE_SCRATCHPAD, low, high, ref data @ ..] => {
                self.target = u16::from_le_bytes([low, high]);
                self.write_scratchpad(data);

                // Only a write that reaches the row's end is answered.
                if self.status == END_OF_ROW {
                    self.reply(&with_crc16(command)[command.len()..]);
                }
            }
            [READ_SCRATCHPAD] => self.read_scratchpad(),
            [COPY_SCRATCHPAD, low, high, status] => self.copy_scratchpad(now, [low, high, status]),
            [READ_MEMORY, low, high] => {
                let start = usize::from(u16::from_le_bytes([low, high]));
                let data = self.memory.get(start..).unwrap_or_default().to_vec();
                self.reply(&data);
            }
            [WRITE_SCRATCHPAD | COPY_SCRATCHPAD | READ_MEMORY, ..] => {}
            _ => self.enter(Phase::Idle),
        }
    }

    /// Where in the scratchpad the target lies.
    fn first_offset(&self) -> u8 {
        self.target as u8 & END_OF_ROW
    }

    /// `data` is all that has come so far, of which only the last byte is new.
    fn write_scratchpad(&mut self, data: &[u8]) {
        let Some((&byte, earlier)) = data.split_last() else {
            self.status = PARTIAL | self.first_offset();
            return;
        };

        let offset = self.first_offset().wrapping_add(earlier.len() as u8) & END_OF_ROW;
        self.scratchpad[usize::from(offset)] = byte;
        self.status = offset;
        if offset != END_OF_ROW {
            self.status |= PARTIAL;
        }
    }

    fn read_scratchpad(&mut self) {
        let [low, high] = self.target.to_le_bytes();
        let written = usize::from(self.first_offset())..=usize::from(self.status & END_OF_ROW);

        // The checksum covers the command too.
        let mut message = vec![READ_SCRATCHPAD, low, high, self.status];
        message.extend(self.scratchpad.get(written).unwrap_or_default());
        self.reply(&with_crc16(&message)[1..]);
    }

    /// The program must repeat the target and the status, to show that it has read them back.
    fn copy_scratchpad(&mut self, now: u64, repeated: [u8; 3]) {
        let [low, high] = self.target.to_le_bytes();
        let is_whole_row = self.status & !COPIED == END_OF_ROW && self.first_offset() == 0;
        if repeated != [low, high, self.status] || !is_whole_row || self.target >= 0x90 {
            return self.enter(Phase::Idle);
        }

        self.status |= COPIED;
        self.program(now, self.target.into());
        self.enter(Phase::Copied);
    }

    fn ds2430a_command(&mut self, now: u64, command: &[u8]) {
        match *command {
            [WRITE_SCRATCHPAD, address, byte] => {
                self.scratchpad[usize::from(address % 32)] = byte;
                self.received = vec![WRITE_SCRATCHPAD, address.wrapping_add(1)];
            }
            // Reading memory goes through the scratchpad.
            [READ_MEMORY] => self
                .scratchpad
                .iter_mut()
                .zip(&self.memory)
                .for_each(|(copy, byte)| *copy = *byte),
            [READ_SCRATCHPAD | READ_MEMORY, address] => {
                // Addresses wrap. Eight laps are more than any program reads.
                let data: Vec<u8> = (0..256)
                    .map(|n| self.scratchpad[(usize::from(address) + n) % 32])
                    .collect();
                self.reply(&data);
            }
            [COPY_SCRATCHPAD, 0xA5] => {
                self.program(now, 0);
                self.enter(Phase::Idle);
            }
            [WRITE_SCRATCHPAD, ..] | [READ_SCRATCHPAD | COPY_SCRATCHPAD] => {}
            _ => self.enter(Phase::Idle),
        }
    }

    fn program(&mut self, now: u64, address: usize) {
        let size = self.kind.row_size();
        let Some(row) = self.memory.get_mut(address..address + size) else {
            return;
        };
        self.programming = Some(Programming {
            address,
            old: row.to_vec(),
            ends: now + PROGRAMMING,
        });
        row.copy_from_slice(&self.scratchpad[..size]);
    }
}

// To and from a stored state.

impl From<Eeprom> for v1::Eeprom {
    fn from(eeprom: Eeprom) -> Self {
        Self {
            kind: eeprom.kind.into(),
            memory: eeprom.memory,
            scratchpad: eeprom.scratchpad,
            target: eeprom.target,
            status: eeprom.status,
            phase: eeprom.phase.into(),
            received: eeprom.received,
            incoming: eeprom.incoming,
            outgoing: eeprom.outgoing.into(),
            fell_at: eeprom.fell_at,
            pulls_low: eeprom.pulls_low,
            programming: eeprom.programming.map(Into::into),
        }
    }
}

impl From<v1::Eeprom> for Eeprom {
    fn from(stored: v1::Eeprom) -> Self {
        Self {
            kind: stored.kind.into(),
            memory: stored.memory,
            scratchpad: stored.scratchpad,
            target: stored.target,
            status: stored.status,
            phase: stored.phase.into(),
            received: stored.received,
            incoming: stored.incoming,
            outgoing: stored.outgoing.into(),
            fell_at: stored.fell_at,
            pulls_low: stored.pulls_low,
            programming: stored.programming.map(Into::into),
        }
    }
}

impl From<Phase> for v1::Phase {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Idle => Self::Idle,
            Phase::RomCommand => Self::RomCommand,
            Phase::Search(bit) => Self::Search(bit),
            Phase::MemoryCommand => Self::MemoryCommand,
            Phase::Copied => Self::Copied,
        }
    }
}

impl From<v1::Phase> for Phase {
    fn from(stored: v1::Phase) -> Self {
        match stored {
            v1::Phase::Idle => Self::Idle,
            v1::Phase::RomCommand => Self::RomCommand,
            v1::Phase::Search(bit) => Self::Search(bit),
            v1::Phase::MemoryCommand => Self::MemoryCommand,
            v1::Phase::Copied => Self::Copied,
        }
    }
}

impl From<Programming> for v1::Programming {
    fn from(row: Programming) -> Self {
        Self {
            address: row.address,
            old: row.old,
            ends: row.ends,
        }
    }
}

impl From<v1::Programming> for Programming {
    fn from(stored: v1::Programming) -> Self {
        Self {
            address: stored.address,
            old: stored.old,
            ends: stored.ends,
        }
    }
}
