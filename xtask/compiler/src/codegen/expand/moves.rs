//! Loads, stores and copies: getting values into the registers that an instruction needs, and
//! results to where they belong.

use super::addresses::Located;
use super::{Attempt, Emitter, START_OF_STEP, require};
use crate::codegen::machine::{Addressing, Alu, Opcode, Unary};
use crate::codegen::operand::{Extension, Index, Part, Place, Source};
use crate::codegen::steps::RegisterLoad;
use crate::ir::Width;
use crate::register::Register::{self, A, B, D};

/// The right operand of an instruction, while the left is being loaded.
pub enum RightOperand {
    Ready(Located),
    /// It is to be located afterwards.
    Deferred(Place),
}

impl Emitter<'_> {
    pub(super) fn transfer(&mut self, from: Register, to: Register) -> Attempt {
        if from == to {
            Ok(())
        } else if from.is_index() && to.is_index() {
            // `leau ,x` is two cycles quicker than `tfr x,u`.
            self.emit(Opcode::LoadAddress(to), Addressing::at(from))
        } else {
            self.emit_inherent(Opcode::Transfer { from, to })
        }
    }

    pub(super) fn load(&mut self, register: Register, place: Place) -> Attempt {
        if place == Place::ZERO && register.size() == 1 {
            return self.emit_unary(Unary::Clear, register);
        }
        let Some(holder) = self.register_of(place) else {
            let operand = self.locate(place)?;
            return self.emit_located(Opcode::Alu(Alu::Load, register), operand);
        };

        self.require_unchanged(holder, START_OF_STEP)?;
        match place {
            // The only way to one byte of an index register is through D.
            Place::Variable(_, part) if holder.size() > register.size() => {
                let half = if part == Part::High { A } else { B };
                self.transfer(holder, D)?;
                self.transfer(half, register)
            }
            _ => self.transfer(holder, register),
        }
    }

    pub(super) fn load_source(&mut self, register: Register, source: Source) -> Attempt {
        match source {
            Source::Plain(place) => self.load(register, place),
            Source::SlotAddress(slot, offset) => {
                // There is no `lead`.
                let index = if register.is_index() {
                    register
                } else {
                    self.choose_index_register()
                };
                self.emit(Opcode::LoadAddress(index), Addressing::Frame(slot, offset))?;
                self.transfer(index, register)
            }
            Source::Extended(Extension::Signed, byte) => {
                self.load(B, byte)?;
                self.emit_inherent(Opcode::SignExtend)?;
                self.transfer(D, register)
            }
            Source::Extended(Extension::Unsigned | Extension::Either, byte) => {
                self.load_accumulators(Place::ZERO, byte)?;
                self.transfer(D, register)
            }
            Source::Pair { high, low } => {
                self.load_accumulators(high, low)?;
                self.transfer(D, register)
            }
        }
    }

    /// Gives an index register that holds `source`.
    pub(super) fn load_index_register(&mut self, source: Source) -> Attempt<Register> {
        let register = self.index_register_for(source);
        self.load_source(register, source)?;
        Ok(register)
    }

    pub(super) fn load_accumulators(&mut self, for_a: Place, for_b: Place) -> Attempt {
        let are_crossed = self.register_of(for_a) == Some(B) && self.register_of(for_b) == Some(A);
        if are_crossed {
            self.require_unchanged(D, START_OF_STEP)?;
            return self.emit_inherent(Opcode::ExchangeAccumulators);
        }

        // In `p[i] * q[j]`, each address needs all of D, so one byte waits on the stack.
        if has_word_index(for_a) && has_word_index(for_b) && self.maybe() {
            self.load(A, for_a)?;
            self.emit_inherent(Opcode::Push(A.set()))?;
            self.load(B, for_b)?;
            return self.emit(Opcode::Alu(Alu::Load, A), Addressing::Pop(1));
        }

        self.load_both(
            RegisterLoad::new(A, Source::Plain(for_a)),
            RegisterLoad::new(B, Source::Plain(for_b)),
        )
    }

    /// Loads two registers, in either order, since one load may overwrite what the other needs.
    pub(super) fn load_both(
        &mut self,
        mut first: RegisterLoad,
        mut second: RegisterLoad,
    ) -> Attempt {
        // A value that no register goes into can always wait until last.
        let should_swap = is_fixed(first.source) || !is_fixed(second.source) && self.maybe();
        if should_swap {
            std::mem::swap(&mut first, &mut second);
        }

        self.load_source(first.register, first.source)?;
        let first_loaded = self.mark();
        self.load_source(second.register, second.source)?;
        self.require_unchanged(first.register, first_loaded)
    }

    /// Puts what was just computed in `register` where it belongs.
    pub(super) fn store(&mut self, register: Register, to: Place) -> Attempt {
        if let Some(destination) = self.register_of(to) {
            return self.transfer(register, destination);
        }
        let computed = self.mark();
        let destination = self.locate(to)?;
        self.require_unchanged(register, computed)?;
        self.emit_located(Opcode::Store(register), destination)
    }

    /// The step `to = from`.
    pub(super) fn copy(&mut self, width: Width, to: Place, from: Source) -> Attempt {
        if let Some(destination) = self.register_of(to) {
            return self.load_source(destination, from);
        }

        // `clr` reads before it writes, which hardware may notice.
        let is_volatile = matches!(to, Place::Memory(address) if address.is_volatile);
        let can_clear = width == Width::Byte && from.as_number() == Some(0) && !is_volatile;
        if can_clear && !self.maybe() {
            let destination = self.locate(to)?;
            return self.emit_located(Opcode::UnaryMemory(Unary::Clear), destination);
        }

        // The address and the value may compete for registers, so try either first.
        let address_takes_work = self.takes_work_to_locate(to);
        let mut early_destination = None;
        if address_takes_work && self.maybe() {
            early_destination = Some(self.locate(to)?);
        }

        // For the same reason, it may pay to move the value out of the register that it is in.
        let register = match self.register_of_source(from) {
            Some(holder)
                if holder.size() == width.size() && !(address_takes_work && self.maybe()) =>
            {
                holder
            }
            _ => self.choose_register(width),
        };
        self.load_source(register, from)?;

        match early_destination {
            Some(destination) => self.emit_located(Opcode::Store(register), destination),
            None => self.store(register, to),
        }
    }

    /// Loads `left` into `register`, and applies `alu` to that and `right`.
    pub(super) fn load_and_apply(
        &mut self,
        alu: Alu,
        register: Register,
        left: Source,
        right: Place,
    ) -> Attempt {
        let right = self.prepare_operand(right, register.width())?;
        self.load_source(register, left)?;
        self.apply(alu, register, right)
    }

    /// Does what the right operand of an instruction needs before the left is loaded, which might
    /// overwrite it.
    pub(super) fn prepare_operand(&mut self, place: Place, width: Width) -> Attempt<RightOperand> {
        // The 6809 cannot combine two registers, so one goes by way of the stack:
        // `pshs a`, then `addb ,s+`.
        if let Some(holder) = self.register_of(place) {
            require(holder.size() == width.size())?;
            self.require_unchanged(holder, START_OF_STEP)?;
            self.emit_inherent(Opcode::Push(holder.set()))?;
            let on_stack = self.located_here(Addressing::Pop(holder.size() as i16));
            return Ok(RightOperand::Ready(on_stack));
        }

        // An address that takes work is tried both before the left operand and after it.
        if place.is_memory() && (!self.takes_work_to_locate(place) || self.maybe()) {
            return Ok(RightOperand::Ready(self.locate(place)?));
        }
        Ok(RightOperand::Deferred(place))
    }

    pub(super) fn finish_operand(&mut self, operand: RightOperand) -> Attempt<Located> {
        match operand {
            RightOperand::Ready(located) => Ok(located),
            RightOperand::Deferred(place) => self.locate(place),
        }
    }

    /// Applies `alu` to `register`, which was just loaded, and a prepared operand.
    pub(super) fn apply(&mut self, alu: Alu, register: Register, operand: RightOperand) -> Attempt {
        let loaded = self.mark();
        let operand = self.finish_operand(operand)?;
        self.require_unchanged(register, loaded)?;
        self.emit_located(Opcode::Alu(alu, register), operand)
    }
}

/// Whether it is the same whatever the registers hold.
fn is_fixed(source: Source) -> bool {
    matches!(
        source,
        Source::Plain(Place::Constant(_)) | Source::SlotAddress(..)
    )
}

fn has_word_index(place: Place) -> bool {
    matches!(place, Place::Memory(address) if matches!(address.index, Some(Index::Word(_))))
}
