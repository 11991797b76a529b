//! A rig that calls one BIOS entry on an emulated console and records what a cartridge could
//! observe.
//!
//! It treats every BIOS as a black box: it never looks at the instructions, nor at where they are.

pub mod side_by_side;

use std::ops::ControlFlow;

use vectrex_emulator::cpu::Registers;
use vectrex_emulator::{Console, Controller, Drawing, Observer, Options, Probe, Stop, Stroke};

/// A header with the shortest tune, then `bra *`.
pub const CARTRIDGE: &[u8] =
    b"g GCE 2026\x80\x00\x18\xF8\x50\x20\xD0RIG\x80\x00\x20\xFE\xFE\xE8\xFE\xB6\x00\x80";
/// The address of that `bra *`, to which calls return.
pub const IDLE: u16 = 0x16;
pub const STACK_TOP: u16 = 0xCBEA;
/// What `jsr` costs.
const CALL_CYCLES: u64 = 8;

/// The VIA's registers, by number.
pub mod via {
    pub const PORT_B: usize = 0;
    pub const PORT_A: usize = 1;
    pub const DDR_B: usize = 2;
    pub const DDR_A: usize = 3;
    pub const SCALE: usize = 4;
    pub const ACR: usize = 11;
    pub const PCR: usize = 12;
}

/// What one call did.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub registers: Registers,
    /// The call and the return included.
    pub cycles: u64,
    /// Bytes written below the caller's stack pointer, the return address included.
    pub stack_used: u16,
    /// Which of those bytes were written: bit 0 is the first below the caller's stack pointer.
    pub stack_written: u64,
    pub psg_writes: Vec<(u8, u8)>,
    pub strokes: Vec<Stroke>,
    pub dark_moves: Vec<Stroke>,
}

#[derive(Clone, Default)]
struct Watcher {
    stop_at: u16,
    via: [u8; 16],
    psg_register: u8,
    psg_writes: Vec<(u8, u8)>,
    stack_written: u64,
}

impl Observer for Watcher {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        if probe.registers().pc == self.stop_at {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn write(&mut self, _cycle: u64, address: u16, value: u8) {
        if (STACK_TOP - 64..STACK_TOP).contains(&address) {
            self.stack_written |= 1 << (STACK_TOP - 1 - address);
        }
        if address & 0xF800 != 0xD000 {
            return;
        }
        let register = usize::from(address & 15);
        // The sound chip takes what is on port A when its control lines go idle.
        if register == via::PORT_B && (self.via[register] ^ value) & 0x18 != 0 {
            match self.via[register] & 0x18 {
                0x18 => self.psg_register = self.via[via::PORT_A],
                0x10 => self
                    .psg_writes
                    .push((self.psg_register, self.via[via::PORT_A])),
                _ => {}
            }
        }
        self.via[register] = value;
    }
}

#[derive(Clone)]
pub struct Rig {
    pub console: Console,
    watcher: Watcher,
}

impl Rig {
    pub fn power_on(cartridge: &[u8], bios: &[u8], options: &Options) -> Self {
        let mut console = Console::new(cartridge, bios, options).expect("the BIOS has 8192 bytes");
        console.set_drawing(Drawing::WithDarkMoves);
        Self {
            console,
            watcher: Watcher::default(),
        }
    }

    /// A console at the first instruction of [`CARTRIDGE`].
    pub fn booted(bios: &[u8]) -> Self {
        let mut rig = Self::power_on(CARTRIDGE, bios, &Options::default());
        assert!(
            rig.run_to(IDLE, 25_000_000),
            "the BIOS did not start the cartridge"
        );
        rig
    }

    /// Returns whether the address was reached within `cycles`.
    pub fn run_to(&mut self, address: u16, cycles: u64) -> bool {
        self.watcher.stop_at = address;
        let end = self.console.cycle() + cycles;
        loop {
            match self.console.run_until(end, &mut self.watcher) {
                Stop::Picture => {}
                stop => return stop == Stop::Observer,
            }
        }
    }

    pub fn registers(&mut self) -> &mut Registers {
        &mut self.console.cpu_mut().registers
    }

    /// The last value written to a VIA register.
    pub fn via(&self, register: usize) -> u8 {
        self.watcher.via[register]
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.watcher.write(0, address, byte);
        }
        self.console.poke(address, bytes);
    }

    pub fn peek(&self, address: u16, length: u16) -> Vec<u8> {
        (0..length)
            .map(|offset| self.console.probe().peek(address + offset))
            .collect()
    }

    /// Holds these buttons (bits 4-7 are the second pad's) and stick positions (x and y of each
    /// pad).
    pub fn hold(&mut self, buttons: u8, [x1, y1, x2, y2]: [i8; 4]) {
        self.console.set_controllers([
            Controller {
                x: x1,
                y: y1,
                buttons: buttons & 15,
            },
            Controller {
                x: x2,
                y: y2,
                buttons: buttons >> 4,
            },
        ]);
    }

    /// Restarts the frame timer, which ends the emulator's picture.
    fn end_picture(&mut self) {
        self.console.poke(0xD008, &30_000u16.to_le_bytes());
        self.console.run(1);
    }

    /// Calls an entry with the registers as they stand. `None` if it does not return within
    /// `cycles`.
    pub fn try_call(&mut self, entry: u16, cycles: u64) -> Option<Outcome> {
        self.try_jump(entry, &[], cycles)
    }

    /// Like [`Self::try_call`], with `pushed` on top of the return address.
    pub fn try_jump(&mut self, entry: u16, pushed: &[u8], cycles: u64) -> Option<Outcome> {
        self.end_picture();
        let stack = STACK_TOP - 2 - pushed.len() as u16;
        self.console
            .poke(stack, &[pushed, &IDLE.to_be_bytes()].concat());
        (self.registers().s, self.registers().pc) = (stack, entry);
        self.watcher.stack_written = (1 << (STACK_TOP - stack)) - 1;
        self.watcher.psg_writes.clear();
        let start = self.console.cycle();
        if !self.run_to(IDLE, cycles) {
            return None;
        }
        let cycles = self.console.cycle() - start + CALL_CYCLES;
        // The beam's motion lags the pins, and zeroing takes time.
        self.console.run(99);
        self.end_picture();
        Some(Outcome {
            registers: *self.console.registers(),
            cycles,
            stack_used: self.watcher.stack_written.ilog2() as u16 + 1,
            stack_written: self.watcher.stack_written,
            psg_writes: self.watcher.psg_writes.clone(),
            strokes: self.console.picture().strokes.clone(),
            dark_moves: self.console.picture().dark_moves.clone(),
        })
    }

    pub fn call(&mut self, entry: u16) -> Outcome {
        self.try_call(entry, 20_000_000)
            .unwrap_or_else(|| panic!("${entry:04X} did not return"))
    }

    /// Leaves the beam released at the centre, at full brightness and this scale.
    pub fn ready_to_draw(&mut self, scale: u8) {
        const RESET0REF_D0: u16 = 0xF34A;
        const INTENSITY_7F: u16 = 0xF2A9;
        const MOVETO_D: u16 = 0xF312;
        self.call(RESET0REF_D0);
        self.call(INTENSITY_7F);
        self.registers().set_d(0);
        self.call(MOVETO_D);
        self.poke(0xD004, &[scale]);
    }
}
