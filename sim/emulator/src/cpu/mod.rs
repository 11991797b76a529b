//! The Motorola 6809. It sees only a [`Bus`], on which every access takes a cycle, so timing
//! follows from traffic.
//!
//! Sources: the MC6809E data sheet; for undocumented opcodes and the addresses of dead cycles, the
//! single-step vectors of neetandev/m6809.
//!
//! ```
//! use vectrex_emulator::cpu::{Bus, Cpu};
//!
//! struct Rom([u8; 5]);
//!
//! impl Bus for Rom {
//!     fn read(&mut self, address: u16) -> u8 {
//!         self.0.get(usize::from(address)).copied().unwrap_or(0xFF)
//!     }
//!
//!     fn write(&mut self, _address: u16, _value: u8) {}
//! }
//!
//! let mut rom = Rom([0x86, 6, 0xC6, 7, 0x3D]); // LDA #6, LDB #7, MUL
//! let mut cpu = Cpu::default();
//! for _ in 0..3 {
//!     cpu.step(&mut rom);
//! }
//! assert_eq!(cpu.registers.d(), 42);
//! ```

mod addressing;
mod alu;
mod bus;
mod instructions;
mod registers;
mod stack;

use serde::{Deserialize, Serialize};

use crate::state::v1;
pub(crate) use addressing::{IMMEDIATE, Operand, mode_of};
pub use bus::Bus;
use flag::{E, F, I};
pub(crate) use instructions::{NO_PREFIX, PAGE_2, PAGE_3};
pub use registers::{Registers, flag};
use stack::Stack;

mod vector {
    pub const SWI3: u16 = 0xFFF2;
    pub const SWI2: u16 = 0xFFF4;
    pub const FIRQ: u16 = 0xFFF6;
    pub const IRQ: u16 = 0xFFF8;
    pub const SWI: u16 = 0xFFFA;
    pub const NMI: u16 = 0xFFFC;
    pub const RESET: u16 = 0xFFFE;
}

/// What the CPU is doing between two steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Activity {
    /// Running instructions.
    #[default]
    Running,
    /// In SYNC, until any interrupt line is asserted.
    Syncing,
    /// In CWAI, with its registers stacked, until an interrupt that is not masked.
    Waiting,
    /// Stopped until reset by opcode $14, $15 or $CD.
    LockedUp,
}

/// The processor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "v1::Cpu", into = "v1::Cpu")]
pub struct Cpu {
    /// May be read and set between steps.
    pub registers: Registers,
    activity: Activity,
    irq: bool,
    firq: bool,
    nmi_pending: bool,
    /// NMI is ignored from reset until the program first loads S.
    nmi_armed: bool,
}

impl Cpu {
    /// Masks interrupts, clears DP and takes the reset vector.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        *self = Cpu {
            registers: self.registers,
            irq: self.irq,
            firq: self.firq,
            ..Cpu::default()
        };
        self.registers.dp = 0;
        self.with_core(|core| core.take_vector(bus, I | F, vector::RESET));
    }

    /// Runs one instruction, enters one interrupt, or waits one cycle.
    pub fn step(&mut self, bus: &mut impl Bus) {
        if !self.attend(bus) {
            self.execute(bus);
        }
    }

    /// Sets the IRQ line, which is level-sensitive.
    pub fn set_irq(&mut self, asserted: bool) {
        self.irq = asserted;
    }

    /// Sets the FIRQ line, which is level-sensitive.
    pub fn set_firq(&mut self, asserted: bool) {
        self.firq = asserted;
    }

    /// Gives the NMI line a falling edge.
    pub fn trigger_nmi(&mut self) {
        self.nmi_pending |= self.nmi_armed;
    }

    /// Whether the CPU is running, waiting or locked up.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Stops the CPU until reset, as if it had fetched opcode $14 at PC.
    #[doc(hidden)]
    pub fn lock_up(&mut self) {
        self.registers.pc = self.registers.pc.wrapping_add(1);
        self.activity = Activity::LockedUp;
    }

    pub(crate) fn any_line_asserted(&self) -> bool {
        self.irq || self.firq || self.nmi_pending
    }

    /// Enters an interrupt or spends a cycle waiting. Returns false if an instruction should run
    /// instead.
    pub(crate) fn attend(&mut self, bus: &mut impl Bus) -> bool {
        match (self.activity, self.due_interrupt()) {
            (Activity::Running, None) => return false,
            (Activity::Running, Some((mask, vector))) => {
                self.with_core(|core| core.save_for_interrupt(bus, vector));
                self.enter_interrupt(bus, mask, vector);
            }
            (Activity::Waiting, Some((mask, vector))) => self.enter_interrupt(bus, mask, vector),
            (Activity::Syncing, _) if self.any_line_asserted() => {
                bus.idle(2);
                self.activity = Activity::Running;
            }
            _ => bus.idle(1),
        }
        true
    }

    /// The mask bits and the vector of the most urgent interrupt that may be taken.
    fn due_interrupt(&self) -> Option<(u8, u16)> {
        if self.nmi_pending {
            Some((I | F, vector::NMI))
        } else if self.firq && self.registers.cc & F == 0 {
            Some((I | F, vector::FIRQ))
        } else if self.irq && self.registers.cc & I == 0 {
            Some((I, vector::IRQ))
        } else {
            None
        }
    }

    fn enter_interrupt(&mut self, bus: &mut impl Bus, mask: u8, vector: u16) {
        self.nmi_pending = false;
        self.activity = Activity::Running;
        self.with_core(|core| core.take_vector(bus, mask, vector));
    }

    /// Runs the instruction at PC, whatever the interrupt lines say.
    fn execute(&mut self, bus: &mut impl Bus) {
        self.with_core(|core| core.execute(bus));
    }

    fn with_core(&mut self, work: impl FnOnce(&mut Core<'_>)) {
        let pc = self.registers.pc;
        let mut core = Core::new(self, pc);
        work(&mut core);
        self.registers.pc = core.pc;
    }
}

/// The CPU at work. PC changes in nearly every cycle, so it is kept apart, where the host can hold
/// it in a register. Meanwhile that of `cpu` is stale.
pub(crate) struct Core<'a> {
    pub cpu: &'a mut Cpu,
    pub pc: u16,
    /// Whether PC has done anything but count up.
    pub has_jumped: bool,
}

impl<'a> Core<'a> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Cpu, pc: u16) -> Self {
        Core {
            cpu,
            pc,
            has_jumped: false,
        }
    }

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        self.pc = address;
        self.has_jumped = true;
    }

    fn save_for_interrupt(&mut self, bus: &mut impl Bus, vector: u16) {
        self.look_ahead(bus);
        self.look_ahead(bus);

        let is_fast = vector == vector::FIRQ;
        self.cpu.registers.set_flag(E, !is_fast);
        let list = if is_fast {
            stack::PC | stack::CC
        } else {
            stack::EVERYTHING
        };
        self.save(bus, list);
    }

    #[inline(always)]
    fn pause(&mut self, bus: &mut impl Bus, activity: Activity) {
        self.cpu.activity = activity;
        bus.paused();
    }

    #[inline(always)]
    fn save(&mut self, bus: &mut impl Bus, list: u8) {
        bus.idle(1);
        self.push_list(bus, Stack::System, list);
    }

    /// A software interrupt: sets the `entire` bit, stacks everything, then sets the `mask` bits.
    #[inline(always)]
    fn trap(&mut self, bus: &mut impl Bus, entire: u8, mask: u8, vector: u16) {
        self.cpu.registers.cc |= entire;
        self.save(bus, stack::EVERYTHING);
        self.take_vector(bus, mask, vector);
    }

    #[inline(always)]
    fn take_vector(&mut self, bus: &mut impl Bus, mask: u8, vector: u16) {
        self.cpu.registers.cc |= mask;
        bus.idle(1);
        self.jump(addressing::read16(bus, vector));
        bus.idle(1);
    }
}

// To and from a stored state.

impl From<Cpu> for v1::Cpu {
    fn from(cpu: Cpu) -> Self {
        Self {
            registers: cpu.registers.into(),
            activity: cpu.activity.into(),
            irq: cpu.irq,
            firq: cpu.firq,
            nmi_pending: cpu.nmi_pending,
            nmi_armed: cpu.nmi_armed,
        }
    }
}

impl From<v1::Cpu> for Cpu {
    fn from(stored: v1::Cpu) -> Self {
        Self {
            registers: stored.registers.into(),
            activity: stored.activity.into(),
            irq: stored.irq,
            firq: stored.firq,
            nmi_pending: stored.nmi_pending,
            nmi_armed: stored.nmi_armed,
        }
    }
}
