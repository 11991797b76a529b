//! Operands: the addressing modes, each with its own bus cycles.

use super::{Bus, Cpu, Registers};

/// The addressing mode, as bits 4 and 5 of an opcode give it.
pub(super) const IMMEDIATE: u8 = 0;
pub(super) const DIRECT: u8 = 1;
pub(super) const INDEXED: u8 = 2;

#[inline(always)]
pub(super) fn read16(bus: &mut impl Bus, address: u16) -> u16 {
    u16::from_be_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
}

impl Cpu {
    #[inline(always)]
    pub(super) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let pc = self.registers.pc;
        self.registers.pc = pc.wrapping_add(1);
        bus.fetch(pc)
    }

    #[inline(always)]
    pub(super) fn fetch16(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_be_bytes([self.fetch(bus), self.fetch(bus)])
    }

    /// A cycle in which the CPU reads the next byte of the program and ignores it.
    #[inline(always)]
    pub(super) fn look_ahead(&self, bus: &mut impl Bus) {
        bus.fetch(self.registers.pc);
    }

    #[inline(always)]
    pub(super) fn address(&mut self, bus: &mut impl Bus, mode: u8) -> u16 {
        let address = match mode {
            DIRECT => u16::from_be_bytes([self.registers.dp, self.fetch(bus)]),
            INDEXED => return self.indexed(bus),
            _ => self.fetch16(bus),
        };
        bus.idle(1);
        address
    }

    #[inline(always)]
    pub(super) fn operand(&mut self, bus: &mut impl Bus, mode: u8) -> u8 {
        if mode == IMMEDIATE {
            return self.fetch(bus);
        }
        let address = self.address(bus, mode);
        bus.read(address)
    }

    #[inline(always)]
    pub(super) fn operand16(&mut self, bus: &mut impl Bus, mode: u8) -> u16 {
        if mode == IMMEDIATE {
            return self.fetch16(bus);
        }
        let address = self.address(bus, mode);
        read16(bus, address)
    }

    #[inline(always)]
    fn index_register(&mut self, postbyte: u8) -> &mut u16 {
        match (postbyte >> 5) & 3 {
            0 => &mut self.registers.x,
            1 => &mut self.registers.y,
            2 => &mut self.registers.u,
            _ => &mut self.registers.s,
        }
    }

    #[inline(always)]
    pub(super) fn indexed(&mut self, bus: &mut impl Bus) -> u16 {
        let postbyte = self.fetch(bus);
        let Registers { x, y, u, s, .. } = self.registers;
        let base = [x, y, u, s][usize::from(postbyte >> 5) & 3];
        if postbyte & 0x80 == 0 {
            return self.offset(bus, base, ((postbyte << 3) as i8 >> 3) as u16, 1); // n5,R
        }
        self.other_indexed(bus, postbyte, base)
    }

    #[inline(never)]
    fn other_indexed(&mut self, bus: &mut impl Bus, postbyte: u8, base: u16) -> u16 {
        let address = match postbyte & 0x0F {
            0x0 => {
                *self.index_register(postbyte) = self.offset(bus, base, 1, 2); // ,R+
                base
            }
            0x1 => {
                *self.index_register(postbyte) = self.offset(bus, base, 2, 3); // ,R++
                base
            }
            0x2 => {
                *self.index_register(postbyte) = base.wrapping_sub(1); // ,-R
                self.offset(bus, base, -1i16 as u16, 2)
            }
            0x3 => {
                *self.index_register(postbyte) = base.wrapping_sub(2); // ,--R
                self.offset(bus, base, -2i16 as u16, 3)
            }
            0x4 => self.offset(bus, base, 0, 0), // ,R
            0x5 => self.offset(bus, base, self.registers.b as i8 as u16, 1), // B,R
            0x6 => self.offset(bus, base, self.registers.a as i8 as u16, 1), // A,R
            0x8 => {
                let offset = self.fetch(bus) as i8 as u16; // n8,R
                self.offset(bus, base, offset, 0)
            }
            0x9 => {
                let offset = self.fetch16(bus); // n16,R
                bus.idle(3);
                base.wrapping_add(offset)
            }
            0xB => {
                self.look_ahead(bus); // D,R
                bus.fetch(self.registers.pc.wrapping_add(1));
                bus.idle(3);
                base.wrapping_add(self.registers.d())
            }
            0xC => {
                let offset = self.fetch(bus) as i8 as u16; // n8,PC
                bus.idle(1);
                self.registers.pc.wrapping_add(offset)
            }
            0xD => {
                let offset = self.fetch16(bus); // n16,PC
                bus.idle(4);
                self.registers.pc.wrapping_add(offset)
            }
            0xF => {
                let address = self.fetch16(bus); // [n16]
                bus.idle(1);
                address
            }
            // Undefined postbytes: this follows MAME, and is not confirmed on a chip.
            _ => 0,
        };
        if postbyte & 0x10 == 0 {
            return address;
        }
        let target = read16(bus, address);
        bus.idle(1);
        target
    }

    #[inline(always)]
    fn offset(&self, bus: &mut impl Bus, base: u16, offset: u16, idle_cycles: u8) -> u16 {
        self.look_ahead(bus);
        bus.idle(idle_cycles);
        base.wrapping_add(offset)
    }
}
