//! The instruction set, decoded by the rows and columns of the data sheet's opcode map.
//!
//! The opcode is a const parameter, so the compiler does the decoding, and leaves a short stretch of
//! code for each opcode.

use seq_macro::seq;

use super::addressing::{Operand, mode_of};
use super::flag::{E, F, I, Z};
use super::stack::{self, Stack};
use super::{Activity, Bus, Core, Registers, vector};

pub(crate) const NO_PREFIX: u8 = 0;
pub(crate) const PAGE_2: u8 = 0x10;
pub(crate) const PAGE_3: u8 = 0x11;

const BEQ: u8 = 0x27;

/// A run of prefixes is one instruction. Cutting it off keeps a ROM that is full of them from
/// hanging the host.
const MOST_PREFIXES: u32 = 256;

impl Core<'_> {
    /// Runs the instruction at PC, whatever the interrupt lines say.
    pub(super) fn execute(&mut self, bus: &mut impl Bus) {
        let mut next = Some(self.fetch(bus));
        while let Some(opcode) = next {
            next = seq!(OPCODE in 0..=255 {
                match opcode {
                    #(OPCODE => self.after_opcode::<OPCODE>(bus),)*
                }
            });
        }
    }

    /// The rest of an instruction. A prefix may give back another opcode, to be run in its place.
    #[inline(always)]
    pub(crate) fn after_opcode<const OPCODE: u8>(&mut self, bus: &mut impl Bus) -> Option<u8> {
        if const { OPCODE == PAGE_2 || OPCODE == PAGE_3 } {
            return self.prefixed(bus, OPCODE);
        }

        let operand = self.locate(bus, const { mode_of(OPCODE) });
        self.first_page::<OPCODE>(bus, operand);
        None
    }

    /// For a caller that has seen which instruction it is.
    #[inline(always)]
    pub(crate) fn skip_opcode(&mut self, bus: &mut impl Bus, prefix: u8) {
        if prefix != NO_PREFIX {
            self.fetch(bus);
        }
        self.fetch(bus);
    }

    /// The rest of such an instruction, once its operand is found. A prefixed one must be a long
    /// branch or work on a word.
    #[inline(always)]
    pub(crate) fn operate<const PREFIX: u8, const OPCODE: u8>(
        &mut self,
        bus: &mut impl Bus,
        operand: Operand,
    ) {
        if const { PREFIX == NO_PREFIX } {
            self.first_page::<OPCODE>(bus, operand);
        } else if const { OPCODE >> 4 == 2 } {
            self.long_branch(bus, OPCODE);
        } else {
            self.prefixed_word_operation(bus, PREFIX, OPCODE & 0xCF, operand);
        }
    }

    #[inline(always)]
    fn first_page<const OPCODE: u8>(&mut self, bus: &mut impl Bus, operand: Operand) {
        match const { OPCODE >> 4 } {
            0x3 if const { OPCODE <= 0x33 } => self.load_address::<OPCODE>(bus, operand.address()),
            0x1 | 0x3 => self.miscellaneous::<OPCODE>(bus),
            0x2 => self.branch::<OPCODE>(bus),
            0x4 | 0x5 => self.unary_on_accumulator::<OPCODE>(bus),
            0x0 | 0x6 | 0x7 => self.unary_on_memory::<OPCODE>(bus, operand.address()),
            _ if const { OPCODE & 0x0F == 3 || OPCODE & 0x0F >= 0xC } => {
                self.word_operation::<OPCODE>(bus, operand)
            }
            _ => self.byte_operation::<OPCODE>(bus, operand),
        }
    }

    #[inline(always)]
    fn branch<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        let offset = self.fetch(bus) as i8;
        bus.idle(1);
        if self.cpu.registers.condition(OPCODE) {
            // This keeps it a branch for the host too, which tells it what instruction comes next.
            std::hint::black_box(());
            self.jump_by(offset as u16);
            if const { OPCODE == BEQ } && matches!(offset, -5 | -4) {
                bus.tight_loop(&self.cpu.registers, self.pc);
            }
        }
    }

    #[inline(always)]
    fn jump_by(&mut self, offset: u16) {
        self.jump(self.pc.wrapping_add(offset));
    }

    #[inline(always)]
    fn call(&mut self, bus: &mut impl Bus, target: u16) {
        self.push16(bus, Stack::System, self.pc);
        self.jump(target);
    }

    /// A for rows $4x and $8x-$Bx, B for rows $5x and $Cx-$Fx.
    #[inline(always)]
    fn accumulator<const OPCODE: u8>(&mut self) -> &mut u8 {
        if const { OPCODE >> 4 == 5 || OPCODE >= 0xC0 } {
            &mut self.cpu.registers.b
        } else {
            &mut self.cpu.registers.a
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
        *self.accumulator::<OPCODE>() = self.cpu.registers.unary(OPCODE & 0x0F, value);
    }

    #[inline(always)]
    fn unary_on_memory<const OPCODE: u8>(&mut self, bus: &mut impl Bus, address: u16) {
        match const { OPCODE & 0x0F } {
            0xE => self.jump(address), // JMP
            0xD => {
                self.cpu.registers.test(bus.read(address)); // TST
                bus.idle(2);
            }
            0xF => {
                bus.dummy_read(address); // CLR reads first, which the VIA notices
                self.look_ahead(bus);
                bus.write(address, self.cpu.registers.unary(0xF, 0));
            }
            column => {
                let value = bus.read(address);
                self.look_ahead(bus);
                bus.write(address, self.cpu.registers.unary(column, value));
            }
        }
    }

    #[inline(always)]
    fn byte_operation<const OPCODE: u8>(&mut self, bus: &mut impl Bus, operand: Operand) {
        if const { OPCODE & 0x0F == 7 }
            && let Operand::At(address) = operand
        {
            let value = *self.accumulator::<OPCODE>(); // ST
            return bus.write(address, self.cpu.registers.test(value));
        }

        let right = self.load(bus, operand);
        let left = *self.accumulator::<OPCODE>();
        let registers = &mut self.cpu.registers;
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
    fn word_operation<const OPCODE: u8>(&mut self, bus: &mut impl Bus, operand: Operand) {
        match const { OPCODE & 0xCF } {
            0x83 => {
                let right = self.arithmetic_operand(bus, operand); // SUBD
                let difference = self.cpu.registers.subtract16(self.cpu.registers.d(), right);
                self.cpu.registers.set_d(difference);
            }
            0xC3 => {
                let right = self.arithmetic_operand(bus, operand); // ADDD
                let sum = self.cpu.registers.add16(self.cpu.registers.d(), right);
                self.cpu.registers.set_d(sum);
            }
            0x8C => {
                let right = self.arithmetic_operand(bus, operand); // CMPX
                self.cpu.registers.subtract16(self.cpu.registers.x, right);
            }
            0x8D if const { OPCODE == 0x8D } => {
                let offset = self.fetch(bus) as i8 as u16; // BSR
                bus.idle(3);
                self.call(bus, self.pc.wrapping_add(offset));
            }
            0x8D => {
                self.look_ahead(bus); // JSR
                bus.idle(1);
                self.call(bus, operand.address());
            }
            0x8E => self.cpu.registers.x = self.load_and_test16(bus, operand),
            0x8F => self.store16(bus, operand, self.cpu.registers.x),
            0xCC => {
                let value = self.load_and_test16(bus, operand);
                self.cpu.registers.set_d(value);
            }
            0xCD if const { OPCODE == 0xCD } => self.pause(bus, Activity::LockedUp),
            0xCD => self.store16(bus, operand, self.cpu.registers.d()),
            0xCE => self.cpu.registers.u = self.load_and_test16(bus, operand),
            _ => self.store16(bus, operand, self.cpu.registers.u),
        }
    }

    #[inline(always)]
    fn arithmetic_operand(&mut self, bus: &mut impl Bus, operand: Operand) -> u16 {
        let value = self.load16(bus, operand);
        self.look_ahead(bus);
        value
    }

    #[inline(always)]
    fn load_and_test16(&mut self, bus: &mut impl Bus, operand: Operand) -> u16 {
        let value = self.load16(bus, operand);
        self.cpu.registers.test16(value)
    }

    #[inline(always)]
    fn store16(&mut self, bus: &mut impl Bus, operand: Operand, value: u16) {
        let [high, low] = self.cpu.registers.test16(value).to_be_bytes();
        match operand {
            Operand::At(address) => {
                bus.write(address, high);
                bus.write(address.wrapping_add(1), low);
            }
            // Undocumented: the low byte overwrites the second byte of the operand.
            Operand::Immediate => {
                self.fetch(bus);
                bus.write(self.pc, low);
                self.jump_by(1);
            }
        }
    }

    /// LEAX, LEAY, LEAS and LEAU.
    #[inline(always)]
    fn load_address<const OPCODE: u8>(&mut self, bus: &mut impl Bus, address: u16) {
        bus.idle(1);
        match const { OPCODE } {
            0x30 => self.cpu.registers.x = address,
            0x31 => self.cpu.registers.y = address,
            0x32 => {
                self.cpu.registers.s = address;
                self.cpu.nmi_armed = true;
            }
            _ => self.cpu.registers.u = address,
        }
        if const { OPCODE <= 0x31 } {
            self.cpu.registers.set_flag(Z, address == 0);
        }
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
                self.call(bus, self.pc.wrapping_add(offset));
            }

            0x18 => {
                // Undocumented: shifts the flags, masked by the next opcode.
                let cc = self.cpu.registers.cc;
                self.cpu.registers.cc = ((cc & bus.fetch(self.pc)) << 1) | ((cc & Z) >> 1);
            }
            0x19 => self.cpu.registers.decimal_adjust(),
            0x1A => self.cpu.registers.cc |= self.flag_operand(bus), // ORCC
            0x1C => self.cpu.registers.cc &= self.flag_operand(bus), // ANDCC
            0x1D => self.cpu.registers.sign_extend(),
            0x1E => self.exchange(bus),
            0x1F => self.transfer(bus),

            0x34 => self.push(bus, Stack::System),
            0x35 => self.pull(bus, Stack::System),
            0x36 => self.push(bus, Stack::User),
            0x37 => self.pull(bus, Stack::User),

            0x38 => {
                bus.idle(1); // undocumented: a slower ANDCC
                self.cpu.registers.cc &= self.flag_operand(bus);
            }
            0x39 => {
                let address = self.pull16(bus, Stack::System); // RTS
                self.jump(address);
                self.touch_stack(bus, Stack::System);
            }
            0x3A => {
                bus.idle(1); // ABX
                let Registers { x, b, .. } = self.cpu.registers;
                self.cpu.registers.x = x.wrapping_add(b.into());
            }

            0x3B => {
                self.pull_list(bus, Stack::System, stack::CC); // RTI
                let rest = if self.cpu.registers.cc & E != 0 {
                    stack::EVERYTHING & !stack::CC
                } else {
                    stack::PC
                };
                self.pull_list(bus, Stack::System, rest);
                self.touch_stack(bus, Stack::System);
            }
            0x3C => {
                self.cpu.registers.cc &= self.flag_operand(bus); // CWAI
                self.cpu.registers.cc |= E;
                self.save(bus, stack::EVERYTHING);
                self.pause(bus, Activity::Waiting);
            }
            0x3D => {
                bus.idle(9);
                self.cpu.registers.multiply();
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

    #[inline(always)]
    fn transfer(&mut self, bus: &mut impl Bus) {
        let pair = self.fetch(bus);
        bus.idle(4);

        self.cpu.registers.pc = self.pc;
        self.cpu.registers.transfer(pair >> 4, pair);
        self.jump(self.cpu.registers.pc);
        self.cpu.nmi_armed |= pair & 0x0F == 4;
    }

    #[inline(always)]
    fn exchange(&mut self, bus: &mut impl Bus) {
        let pair = self.fetch(bus);
        bus.idle(6);

        self.cpu.registers.pc = self.pc;
        self.cpu.registers.exchange(pair >> 4, pair);
        self.jump(self.cpu.registers.pc);
    }

    /// The first of several prefixes counts. Returns an opcode that has no meaning after it: the
    /// chip runs that as if unprefixed.
    #[inline(always)]
    fn prefixed(&mut self, bus: &mut impl Bus, prefix: u8) -> Option<u8> {
        let mut opcode = self.fetch(bus);
        let mut prefixes = 1;
        while matches!(opcode, PAGE_2 | PAGE_3) {
            if prefixes == MOST_PREFIXES {
                return None;
            }
            opcode = self.fetch(bus);
            prefixes += 1;
        }

        let without_mode = if opcode >= 0x80 {
            opcode & 0xCF
        } else {
            opcode
        };
        match (prefix, without_mode) {
            (PAGE_2, 0x20..=0x2F) => self.long_branch(bus, opcode),
            (_, 0x3E | 0x3F) => self.prefixed_trap(bus, prefix, opcode),
            (_, 0x83 | 0x8C | 0xC3) | (PAGE_2, 0x8E | 0x8F | 0xCE | 0xCF) => {
                let operand = self.locate(bus, mode_of(opcode));
                self.prefixed_word_operation(bus, prefix, without_mode, operand);
            }
            _ => return Some(opcode),
        }
        None
    }

    #[inline(always)]
    fn long_branch(&mut self, bus: &mut impl Bus, opcode: u8) {
        let offset = self.fetch16(bus);
        bus.idle(1);
        if self.cpu.registers.condition(opcode) {
            bus.idle(1);
            self.jump_by(offset);
        }
    }

    /// SWI2 and SWI3. Their undocumented neighbours leave E alone.
    #[inline(always)]
    fn prefixed_trap(&mut self, bus: &mut impl Bus, prefix: u8, opcode: u8) {
        let vector = match (prefix, opcode) {
            (PAGE_2, _) => vector::SWI2,
            (_, 0x3E) => vector::FIRQ,
            _ => vector::SWI3,
        };
        self.look_ahead(bus);
        self.trap(bus, if opcode == 0x3F { E } else { 0 }, 0, vector);
    }

    #[inline(always)]
    fn prefixed_word_operation(
        &mut self,
        bus: &mut impl Bus,
        prefix: u8,
        operation: u8,
        operand: Operand,
    ) {
        let Registers { y, u, s, .. } = self.cpu.registers;
        let register = match (prefix, operation) {
            (PAGE_2, 0x83 | 0xC3) => self.cpu.registers.d(),
            (PAGE_2, 0x8C..=0x8F) => y,
            (_, 0x83 | 0xC3) => u,
            _ => s,
        };
        if operation & 0x0F == 0x0F {
            return self.store16(bus, operand, register); // STY, STS
        }

        let value = self.load16(bus, operand);
        match operation {
            0x8E => self.cpu.registers.y = self.cpu.registers.test16(value),
            0xCE => {
                self.cpu.registers.s = self.cpu.registers.test16(value);
                self.cpu.nmi_armed = true;
            }
            0xC3 => {
                self.look_ahead(bus); // undocumented: an addition that keeps only its flags
                self.cpu.registers.add16(register, value);
            }
            _ => {
                self.look_ahead(bus); // CMPD, CMPY, CMPU, CMPS
                self.cpu.registers.subtract16(register, value);
            }
        }
    }
}
