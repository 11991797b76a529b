//! The instruction set, decoded by the rows and columns of the data sheet's opcode map.
//!
//! The opcode is a const parameter, so the compiler does the decoding and leaves one jump table.

use seq_macro::seq;

use super::addressing::{DIRECT, IMMEDIATE};
use super::flag::{E, F, I, Z};
use super::stack::{self, Stack};
use super::{Activity, Bus, Cpu, vector};

/// A run of prefixes is one instruction. Cutting it off keeps a ROM that is full of them from
/// hanging the host.
const MOST_PREFIXES: u32 = 256;

impl Cpu {
    /// Runs the instruction at PC, whatever the interrupt lines say.
    #[inline(always)]
    pub(crate) fn execute(&mut self, bus: &mut impl Bus) {
        let mut opcode = self.fetch(bus);
        loop {
            let unprefixed = seq!(OPCODE in 0..=255 {
                match opcode {
                    #(OPCODE => self.first_page::<OPCODE>(bus),)*
                }
            });
            match unprefixed {
                Some(next) => opcode = next,
                None => return,
            }
        }
    }

    /// Returns an opcode that followed a prefix and has no meaning there: the chip runs it as if
    /// unprefixed.
    #[inline(always)]
    fn first_page<const OPCODE: u8>(&mut self, bus: &mut impl Bus) -> Option<u8> {
        match const { OPCODE >> 4 } {
            0x1 if const { OPCODE <= 0x11 } => return self.prefixed(bus, OPCODE),
            0x1 | 0x3 => self.miscellaneous::<OPCODE>(bus),
            0x2 => self.branch::<OPCODE>(bus),
            0x4 | 0x5 => self.unary_on_accumulator::<OPCODE>(bus),
            0x0 | 0x6 | 0x7 => self.unary_on_memory::<OPCODE>(bus),
            _ if const { OPCODE & 0x0F == 3 || OPCODE & 0x0F >= 0xC } => {
                self.word_operation::<OPCODE>(bus)
            }
            _ => self.byte_operation::<OPCODE>(bus),
        }
        None
    }

    #[inline(always)]
    fn branch<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        let offset = self.fetch(bus) as i8;
        bus.idle(1);
        if self.registers.condition(OPCODE) {
            self.jump_by(offset as u16);
            if const { OPCODE == 0x27 } && matches!(offset, -5 | -4) {
                bus.tight_loop(&self.registers, offset.unsigned_abs());
            }
        }
    }

    #[inline(always)]
    fn jump_by(&mut self, offset: u16) {
        self.registers.pc = self.registers.pc.wrapping_add(offset);
    }

    #[inline(always)]
    fn call(&mut self, bus: &mut impl Bus, target: u16) {
        self.push16(bus, Stack::System, self.registers.pc);
        self.registers.pc = target;
    }

    /// A for rows $4x and $8x-$Bx, B for rows $5x and $Cx-$Fx.
    #[inline(always)]
    fn accumulator<const OPCODE: u8>(&mut self) -> &mut u8 {
        if const { OPCODE >> 4 == 5 || OPCODE >= 0xC0 } {
            &mut self.registers.b
        } else {
            &mut self.registers.a
        }
    }

    #[inline(always)]
    fn unary_on_accumulator<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        if const { OPCODE & 0x0F == 0xD } {
            bus.idle(1)
        } else {
            self.look_ahead(bus)
        }
        let value = *self.accumulator::<OPCODE>();
        *self.accumulator::<OPCODE>() = self.registers.unary(OPCODE & 0x0F, value);
    }

    #[inline(always)]
    fn unary_on_memory<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        let address = self.address(
            bus,
            const {
                if OPCODE < 0x10 {
                    DIRECT
                } else {
                    (OPCODE >> 4) & 3
                }
            },
        );
        match const { OPCODE & 0x0F } {
            0xE => self.registers.pc = address, // JMP
            0xD => {
                self.registers.test(bus.read(address)); // TST
                bus.idle(2);
            }
            0xF => {
                bus.dummy_read(address); // CLR reads first, which the VIA notices
                self.look_ahead(bus);
                bus.write(address, self.registers.unary(0xF, 0));
            }
            column => {
                let value = bus.read(address);
                self.look_ahead(bus);
                bus.write(address, self.registers.unary(column, value));
            }
        }
    }

    #[inline(always)]
    fn byte_operation<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        let mode = const { (OPCODE >> 4) & 3 };
        if const { OPCODE & 0x0F == 7 && (OPCODE >> 4) & 3 != IMMEDIATE } {
            let address = self.address(bus, mode); // ST
            let value = *self.accumulator::<OPCODE>();
            return bus.write(address, self.registers.test(value));
        }
        let right = self.operand(bus, mode);
        let left = *self.accumulator::<OPCODE>();
        let registers = &mut self.registers;
        let result = match const { OPCODE & 0x0F } {
            0x0 | 0x1 => registers.subtract(left, right, 0), // SUB, CMP
            0x2 => registers.subtract(left, right, registers.carry()), // SBC
            0x4 | 0x5 => registers.test(left & right),       // AND, BIT
            0x6 => registers.test(right),                    // LD
            0x7 => registers.test(left),                     // ST immediate, undocumented
            0x8 => registers.test(left ^ right),             // EOR
            0x9 => registers.add(left, right, registers.carry()), // ADC
            0xA => registers.test(left | right),             // OR
            _ => registers.add(left, right, 0),              // ADD
        };
        if const { !matches!(OPCODE & 0x0F, 0x1 | 0x5) } {
            *self.accumulator::<OPCODE>() = result;
        }
    }

    #[inline(always)]
    fn word_operation<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        let mode = const { (OPCODE >> 4) & 3 };
        match const { OPCODE & 0xCF } {
            0x83 => {
                let right = self.arithmetic_operand(bus, mode); // SUBD
                let difference = self.registers.subtract16(self.registers.d(), right);
                self.registers.set_d(difference);
            }
            0xC3 => {
                let right = self.arithmetic_operand(bus, mode); // ADDD
                let sum = self.registers.add16(self.registers.d(), right);
                self.registers.set_d(sum);
            }
            0x8C => self.compare16(bus, mode, |cpu| cpu.registers.x),
            0x8D if const { OPCODE == 0x8D } => {
                let offset = self.fetch(bus) as i8 as u16; // BSR
                bus.idle(3);
                self.call(bus, self.registers.pc.wrapping_add(offset));
            }
            0x8D => {
                let target = self.address(bus, mode); // JSR
                self.look_ahead(bus);
                bus.idle(1);
                self.call(bus, target);
            }
            0x8E => self.registers.x = self.load16(bus, mode),
            0x8F => self.store16(bus, mode, |cpu| cpu.registers.x),
            0xCC => {
                let value = self.load16(bus, mode);
                self.registers.set_d(value);
            }
            0xCD if const { OPCODE == 0xCD } => self.pause(bus, Activity::LockedUp),
            0xCD => self.store16(bus, mode, |cpu| cpu.registers.d()),
            0xCE => self.registers.u = self.load16(bus, mode),
            _ => self.store16(bus, mode, |cpu| cpu.registers.u),
        }
    }

    #[inline(always)]
    fn arithmetic_operand(&mut self, bus: &mut impl Bus, mode: u8) -> u16 {
        let operand = self.operand16(bus, mode);
        self.look_ahead(bus);
        operand
    }

    #[inline(always)]
    fn load16(&mut self, bus: &mut impl Bus, mode: u8) -> u16 {
        let value = self.operand16(bus, mode);
        self.registers.test16(value)
    }

    /// `register` is read after the operand, because an indexed mode may step it.
    #[inline(always)]
    fn compare16(&mut self, bus: &mut impl Bus, mode: u8, register: impl Fn(&Cpu) -> u16) {
        let right = self.arithmetic_operand(bus, mode);
        self.registers.subtract16(register(self), right);
    }

    #[inline(always)]
    fn store16(&mut self, bus: &mut impl Bus, mode: u8, register: impl Fn(&Cpu) -> u16) {
        if mode == IMMEDIATE {
            // Undocumented: the low byte overwrites the second byte of the operand.
            self.fetch(bus);
            bus.write(
                self.registers.pc,
                self.registers.test16(register(self)) as u8,
            );
            return self.jump_by(1);
        }
        let address = self.address(bus, mode);
        let [high, low] = self.registers.test16(register(self)).to_be_bytes();
        bus.write(address, high);
        bus.write(address.wrapping_add(1), low);
    }

    /// Rows $1x and $3x.
    #[inline(always)]
    fn miscellaneous<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        if const {
            matches!(
                OPCODE,
                0x12 | 0x13 | 0x19 | 0x1B | 0x1D | 0x39 | 0x3A | 0x3B | 0x3D | 0x3E | 0x3F
            )
        } {
            self.look_ahead(bus);
        }
        match const { OPCODE } {
            0x12 | 0x1B => {} // NOP, and an undocumented twin
            0x13 => self.pause(bus, Activity::Syncing),
            0x16 => {
                let offset = self.fetch16(bus); // LBRA
                bus.idle(2);
                self.jump_by(offset);
            }
            0x17 => {
                let offset = self.fetch16(bus); // LBSR
                bus.idle(4);
                self.call(bus, self.registers.pc.wrapping_add(offset));
            }
            0x18 => {
                // Undocumented: shifts the flags, masked by the next opcode.
                let cc = self.registers.cc;
                self.registers.cc = ((cc & bus.fetch(self.registers.pc)) << 1) | ((cc & Z) >> 1);
            }
            0x19 => self.registers.decimal_adjust(),
            0x1A => self.registers.cc |= self.flag_operand(bus), // ORCC
            0x1C => self.registers.cc &= self.flag_operand(bus), // ANDCC
            0x1D => self.registers.sign_extend(),
            0x1E => self.exchange(bus),
            0x1F => self.transfer(bus),
            0x30 => {
                self.registers.x = self.effective_address(bus);
                self.registers.set_flag(Z, self.registers.x == 0);
            }
            0x31 => {
                self.registers.y = self.effective_address(bus);
                self.registers.set_flag(Z, self.registers.y == 0);
            }
            0x32 => {
                self.registers.s = self.effective_address(bus);
                self.nmi_armed = true;
            }
            0x33 => self.registers.u = self.effective_address(bus),
            0x34 => self.push(bus, Stack::System),
            0x35 => self.pull(bus, Stack::System),
            0x36 => self.push(bus, Stack::User),
            0x37 => self.pull(bus, Stack::User),
            0x38 => {
                bus.idle(1); // undocumented: a slower ANDCC
                self.registers.cc &= self.flag_operand(bus);
            }
            0x39 => {
                self.registers.pc = self.pull16(bus, Stack::System); // RTS
                self.touch_stack(bus, Stack::System);
            }
            0x3A => {
                bus.idle(1); // ABX
                self.registers.x = self.registers.x.wrapping_add(self.registers.b.into());
            }
            0x3B => {
                self.pull_list(bus, Stack::System, stack::CC); // RTI
                let rest = if self.registers.cc & E != 0 {
                    stack::EVERYTHING & !stack::CC
                } else {
                    stack::PC
                };
                self.pull_list(bus, Stack::System, rest);
                self.touch_stack(bus, Stack::System);
            }
            0x3C => {
                self.registers.cc &= self.flag_operand(bus); // CWAI
                self.registers.cc |= E;
                self.save(bus, stack::EVERYTHING);
                self.pause(bus, Activity::Waiting);
            }
            0x3D => {
                bus.idle(9);
                self.registers.multiply();
            }
            0x3E => self.trap(bus, 0, 0, vector::RESET), // undocumented
            0x3F => self.trap(bus, E, I | F, vector::SWI),
            _ => self.pause(bus, Activity::LockedUp), // $14 and $15 enter the factory's test mode
        }
    }

    #[inline(always)]
    fn flag_operand(&mut self, bus: &mut impl Bus) -> u8 {
        let mask = self.fetch(bus);
        self.look_ahead(bus);
        mask
    }

    #[inline(always)]
    fn effective_address(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.indexed(bus);
        bus.idle(1);
        address
    }

    #[inline(always)]
    fn push(&mut self, bus: &mut impl Bus, stack: Stack) {
        let list = self.fetch(bus);
        bus.idle(2);
        self.touch_stack(bus, stack);
        self.push_list(bus, stack, list);
    }

    #[inline(always)]
    fn pull(&mut self, bus: &mut impl Bus, stack: Stack) {
        let list = self.fetch(bus);
        bus.idle(2);
        self.pull_list(bus, stack, list);
        self.touch_stack(bus, stack);
    }

    fn transfer(&mut self, bus: &mut impl Bus) {
        let pair = self.fetch(bus);
        bus.idle(4);
        self.registers
            .set_by_code(pair, self.registers.by_code(pair >> 4));
        self.nmi_armed |= pair & 0x0F == 4;
    }

    fn exchange(&mut self, bus: &mut impl Bus) {
        let pair = self.fetch(bus);
        bus.idle(6);
        let (first, second) = (
            self.registers.by_code(pair >> 4),
            self.registers.by_code(pair),
        );
        self.registers.set_by_code(pair, first);
        self.registers.set_by_code(pair >> 4, second);
    }

    /// Pages 2 ($10) and 3 ($11). The first of several prefixes counts.
    #[inline(never)]
    fn prefixed(&mut self, bus: &mut impl Bus, prefix: u8) -> Option<u8> {
        let opcode = (0..MOST_PREFIXES)
            .map(|_| self.fetch(bus))
            .find(|byte| !matches!(byte, 0x10 | 0x11))?;
        let mode = (opcode >> 4) & 3;
        match (
            prefix,
            if opcode >= 0x80 {
                opcode & 0xCF
            } else {
                opcode
            },
        ) {
            (0x10, 0x20..=0x2F) => {
                let offset = self.fetch16(bus);
                bus.idle(1);
                if self.registers.condition(opcode) {
                    bus.idle(1);
                    self.jump_by(offset);
                }
            }
            (_, 0x3E | 0x3F) => {
                // SWI2 and SWI3. Their undocumented neighbours leave E alone.
                let vector = match (prefix, opcode) {
                    (0x10, _) => vector::SWI2,
                    (_, 0x3E) => vector::FIRQ,
                    _ => vector::SWI3,
                };
                self.look_ahead(bus);
                self.trap(bus, if opcode == 0x3F { E } else { 0 }, 0, vector);
            }
            (0x10, 0x83) => self.compare16(bus, mode, |cpu| cpu.registers.d()),
            (0x10, 0x8C) => self.compare16(bus, mode, |cpu| cpu.registers.y),
            (0x11, 0x83) => self.compare16(bus, mode, |cpu| cpu.registers.u),
            (0x11, 0x8C) => self.compare16(bus, mode, |cpu| cpu.registers.s),
            (0x10, 0x8E) => self.registers.y = self.load16(bus, mode),
            (0x10, 0x8F) => self.store16(bus, mode, |cpu| cpu.registers.y),
            (0x10, 0xCE) => {
                self.registers.s = self.load16(bus, mode);
                self.nmi_armed = true;
            }
            (0x10, 0xCF) => self.store16(bus, mode, |cpu| cpu.registers.s),
            (_, 0xC3) => {
                // Undocumented: an addition that keeps only its flags.
                let right = self.arithmetic_operand(bus, mode);
                let left = if prefix == 0x10 {
                    self.registers.d()
                } else {
                    self.registers.u
                };
                self.registers.add16(left, right);
            }
            _ => return Some(opcode),
        }
        None
    }
}
