//! Finds an addressing mode for an operand, and emits whatever must come before it.
//!
//! ```text
//! [p + 3], p in X          3,x
//! [p], p spilled           [2,s]    or    ldx 2,s / ,x
//! [table + i], i in B      ldx #table / b,x    or, if i may pass 127,    ldx #table / abx / ,x
//! ```

use super::{Attempt, Emitter, Mark, require};
use crate::codegen::machine::{Addressing, Immediate, Instruction, Opcode};
use crate::codegen::operand::{Address, Base, Extension, Index, Part, Place, Source, Variable};
use crate::codegen::steps::RegisterLoad;
use crate::ir::Width;
use crate::register::Register::{self, B, D, X};
use crate::source::Span;

/// An operand's addressing mode. It is good for as long as its registers keep what they held at
/// `since`.
#[derive(Clone, Copy)]
pub struct Located {
    mode: Addressing,
    since: Mark,
    is_volatile: bool,
}

impl Located {
    pub fn plus(self, bytes: i16) -> Option<Located> {
        let mode = self.mode.plus(bytes)?;
        Some(Located { mode, ..self })
    }
}

/// An address that this step has worked out already.
#[derive(Clone, Copy)]
pub struct KnownAddress {
    address: Address,
    located: Located,
}

impl Emitter<'_> {
    /// A mode that means what it should with the registers as they are now.
    pub(super) fn located_here(&self, mode: Addressing) -> Located {
        Located {
            mode,
            since: self.mark(),
            is_volatile: false,
        }
    }

    pub(super) fn emit_located(&mut self, opcode: Opcode, operand: Located) -> Attempt {
        self.require_unchanged(operand.mode.registers(), operand.since)?;
        self.add(Instruction {
            is_volatile: operand.is_volatile,
            ..Instruction::new(opcode, operand.mode, Span::default())
        })
    }

    /// Whether locating a place may take instructions, and registers for them to work in.
    pub(super) fn takes_work_to_locate(&self, place: Place) -> bool {
        let Place::Memory(address) = place else {
            return false;
        };
        if address.index.is_some() {
            return true;
        }
        match address.base {
            Base::Variable(base) => !self.context.registers[base].is_some_and(Register::is_index),
            Base::None | Base::Slot(_) => false,
        }
    }

    /// Fails for a place that is in a register, which no addressing mode can name.
    pub(super) fn locate(&mut self, place: Place) -> Attempt<Located> {
        match place {
            Place::Constant(value) => Ok(self.located_here(Addressing::Immediate(value))),
            Place::Variable(variable, part) => {
                require(self.context.registers[variable].is_none())?;
                let slot = self.context.plan.spill_slot(variable);
                let offset = if part == Part::Low { 1 } else { 0 };
                Ok(self.located_here(Addressing::Frame(slot, offset)))
            }
            Place::Memory(address) => {
                let mut newest_first = self.known_addresses.iter().rev();
                if let Some(located) = newest_first.find_map(|known| self.reuse(known, address)) {
                    return Ok(located);
                }
                let mode = self.mode_for(address)?;
                let mut located = self.located_here(mode);
                located.is_volatile = address.is_volatile;
                self.known_addresses.push(KnownAddress { address, located });
                Ok(located)
            }
        }
    }

    /// An earlier mode serves again if its registers are intact and `address` is a constant away.
    fn reuse(&self, known: &KnownAddress, address: Address) -> Option<Located> {
        let distance = address
            .displacement
            .offset
            .wrapping_sub(known.address.displacement.offset);
        let mut moved = known.address;
        moved.displacement = moved.displacement.plus(distance);

        let is_intact = self.is_unchanged(known.located.mode.registers(), known.located.since);
        if moved != address || !is_intact {
            return None;
        }
        known.located.plus(distance)
    }

    fn mode_for(&mut self, address: Address) -> Attempt<Addressing> {
        let displacement = address.displacement;
        match (address.base, address.index) {
            (Base::None, None) => Ok(Addressing::Absolute(displacement)),
            (Base::Slot(slot), None) => Ok(Addressing::Frame(slot, displacement.offset)),
            (Base::Variable(pointer), None) => self.mode_through_pointer(pointer, displacement),
            (_, Some(index)) => self.mode_with_index(address, index),
        }
    }

    fn mode_through_pointer(
        &mut self,
        pointer: Variable,
        displacement: Immediate,
    ) -> Attempt<Addressing> {
        let register = self.context.registers[pointer];

        // `[2,s]` needs no register, but cannot add a displacement.
        if register.is_none() && displacement == Immediate::ZERO && self.maybe() {
            return Ok(Addressing::FrameIndirect(
                self.context.plan.spill_slot(pointer),
            ));
        }

        // `ldx #table`, then `d,x`, avoids the slow `tfr d,x`.
        if register == Some(D) && displacement.symbol.is_some() && self.maybe() {
            return self.mode_for_sum(Source::constant(displacement), Source::variable(pointer));
        }

        let base = self.load_index_register(Source::variable(pointer))?;
        Ok(Addressing::Indexed(base, displacement))
    }

    fn mode_with_index(&mut self, address: Address, index: Index) -> Attempt<Addressing> {
        // A fixed base takes in the displacement. After a pointer, it is left over.
        let mut left_over = Immediate::ZERO;
        let mut base = match address.base {
            Base::None => Source::constant(address.displacement),
            Base::Slot(slot) => Source::SlotAddress(slot, address.displacement.offset),
            Base::Variable(pointer) => {
                left_over = address.displacement;
                Source::variable(pointer)
            }
        };
        let mut offset = match index {
            Index::Word(word) => Source::variable(word),
            Index::Byte(byte, extension) => Source::Extended(extension, Place::whole(byte)),
        };

        // Of two words, either can go in the index register.
        if matches!((address.base, index), (Base::Variable(_), Index::Word(_))) && self.maybe() {
            std::mem::swap(&mut base, &mut offset);
        }

        let sum = self.mode_for_sum(base, offset)?;
        if let Addressing::Indexed(register, _) = sum {
            return Ok(Addressing::Indexed(register, left_over));
        }
        if left_over == Immediate::ZERO && !self.maybe() {
            return Ok(sum);
        }

        // Finishing the sum with `leax b,x` allows a displacement, and frees the accumulator.
        let register = self.choose_index_register();
        self.emit(Opcode::LoadAddress(register), sum)?;
        Ok(Addressing::Indexed(register, left_over))
    }

    /// A mode whose address is the sum of two words. It is good until the next instruction.
    pub(super) fn mode_for_sum(&mut self, base: Source, offset: Source) -> Attempt<Addressing> {
        let offset = match offset {
            Source::Plain(Place::Constant(constant)) => {
                let register = self.load_index_register(base)?;
                return Ok(Addressing::Indexed(register, constant));
            }
            // `abx` is the only way to add an unsigned byte without widening it.
            Source::Extended(Extension::Unsigned | Extension::Either, byte) if self.maybe() => {
                self.load_both(
                    RegisterLoad::new(X, base),
                    RegisterLoad::new(B, Source::Plain(byte)),
                )?;
                self.busy |= X;
                self.emit_inherent(Opcode::AddBToX)?;
                return Ok(Addressing::at(X));
            }
            // `a,x` and `b,x` take a signed one.
            Source::Extended(Extension::Signed | Extension::Either, byte) => {
                let byte = Source::Plain(byte);
                RegisterLoad::new(self.register_for(byte, Width::Byte), byte)
            }
            word => RegisterLoad::new(D, word),
        };

        let base = RegisterLoad::new(self.index_register_for(base), base);
        self.load_both(base, offset)?;
        Ok(Addressing::AccumulatorOffset {
            offset: offset.register,
            base: base.register,
        })
    }
}
