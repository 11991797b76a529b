//! Reaching operands: addressing modes, loads, stores and copies.

use super::{Emitter, spill_slot};
use crate::codegen::machine::{Alu, Immediate, Instruction, Mode, Opcode, Unary};
use crate::codegen::steps::{Address, Base, Part, Place, Reading, Source};
use crate::ir::Width;
use crate::register::Register::{self, A, B, D, X};
use crate::register::Registers;
use crate::source::Span;

/// An addressing mode, good for as long as its registers keep what they held after the first
/// `since` instructions.
#[derive(Clone, Copy)]
pub struct Located {
    pub mode: Mode,
    since: usize,
    is_volatile: bool,
}

impl Located {
    pub fn plus(self, bytes: i16) -> Option<Located> {
        Some(Located {
            mode: self.mode.plus(bytes)?,
            ..self
        })
    }
}

impl Emitter<'_> {
    pub(super) fn unchanged(&self, registers: Registers, since: usize) -> Option<()> {
        let is_intact = !self.changes.overlaps(registers)
            || self.instructions[since..]
                .iter()
                .all(|later| !later.changes().overlaps(registers));
        is_intact.then_some(())
    }

    pub(super) fn now(&self, mode: Mode) -> Located {
        Located {
            mode,
            since: self.instructions.len(),
            is_volatile: false,
        }
    }

    pub(super) fn apply(&mut self, opcode: Opcode, operand: Located) -> Option<()> {
        self.unchanged(operand.mode.registers(), operand.since)?;
        self.add(Instruction {
            opcode,
            mode: operand.mode,
            is_volatile: operand.is_volatile,
            span: Span::default(),
        })
    }

    /// The register in which a place lives. For a half of an index register, that is the whole.
    pub(super) fn home(&self, place: Place) -> Option<Register> {
        let Place::Variable(variable, part) = place else {
            return None;
        };
        Some(match (self.surroundings.homes[variable]?, part) {
            (D, Part::High) => A,
            (D, Part::Low) => B,
            (register, _) => register,
        })
    }

    pub(super) fn home_of_source(&self, source: Source) -> Option<Register> {
        self.home(source.plain()?)
    }

    /// It takes instructions, or a register, to reach.
    pub(super) fn needs_preparing(&self, place: Place) -> bool {
        match place {
            Place::Memory(Address { index: Some(_), .. }) => true,
            Place::Memory(Address {
                base: Base::Variable(base),
                ..
            }) => !self.surroundings.homes[base].is_some_and(Register::is_index),
            _ => false,
        }
    }

    /// The mode of a place that is not a register.
    pub(super) fn locate(&mut self, place: Place) -> Option<Located> {
        match place {
            Place::Constant(immediate) => Some(self.now(Mode::Immediate(immediate))),
            Place::Variable(variable, _) if self.surroundings.homes[variable].is_some() => None,
            Place::Variable(variable, part) => Some(self.now(Mode::Frame(
                spill_slot(self.surroundings.plan, variable),
                (part == Part::Low).into(),
            ))),
            Place::Memory(address) => {
                let reused = self.prepared.and_then(|(known, located)| {
                    let shift = address
                        .displacement
                        .offset
                        .wrapping_sub(known.displacement.offset);
                    self.unchanged(located.mode.registers(), located.since)?;
                    located.plus(shift).filter(|_| {
                        address
                            == Address {
                                displacement: known.displacement.plus(shift),
                                ..known
                            }
                    })
                });
                if reused.is_some() {
                    return reused;
                }
                let mode = self.address(address)?;
                let located = Located {
                    is_volatile: address.is_volatile,
                    ..self.now(mode)
                };
                self.prepared = Some((address, located));
                Some(located)
            }
        }
    }

    fn address(&mut self, address: Address) -> Option<Mode> {
        let displacement = address.displacement;
        let (mut base, rest) = match (address.base, address.index) {
            (Base::None, None) => return Some(Mode::Absolute(displacement)),
            (Base::Slot(slot), None) => return Some(Mode::Frame(slot, displacement.offset)),
            (Base::Variable(pointer), None) => {
                if self.surroundings.homes[pointer].is_none()
                    && displacement == Immediate::ZERO
                    && self.maybe()
                {
                    return Some(Mode::FrameIndirect(spill_slot(
                        self.surroundings.plan,
                        pointer,
                    )));
                }
                let pointer = Source::Plain(Place::whole(pointer));
                if self.home_of_source(pointer) == Some(D)
                    && displacement.symbol.is_some()
                    && self.maybe()
                {
                    return self.sum(Source::Plain(Place::Constant(displacement)), pointer);
                }
                return Some(Mode::Indexed(
                    self.in_index_register(pointer)?,
                    displacement,
                ));
            }
            (Base::None, _) => (
                Source::Plain(Place::Constant(displacement)),
                Immediate::ZERO,
            ),
            (Base::Slot(slot), _) => (
                Source::SlotAddress(slot, displacement.offset),
                Immediate::ZERO,
            ),
            (Base::Variable(pointer), _) => (Source::Plain(Place::whole(pointer)), displacement),
        };
        let (index, reading) = address.index?;
        let mut index = reading.map_or(Source::Plain(Place::whole(index)), |reading| {
            Source::Extended(reading, Place::whole(index))
        });
        if reading.is_none() && matches!(address.base, Base::Variable(_)) && self.maybe() {
            (base, index) = (index, base);
        }
        match self.sum(base, index)? {
            Mode::Indexed(register, _) => Some(Mode::Indexed(register, rest)),
            mode if rest == Immediate::ZERO && !self.maybe() => Some(mode),
            mode => {
                let register = self.scratch();
                self.emit(Opcode::LoadAddress(register), mode)
                    .map(|()| Mode::Indexed(register, rest))
            }
        }
    }

    /// A mode whose address is the sum of two words, good until the next instruction.
    pub(super) fn sum(&mut self, base: Source, offset: Source) -> Option<Mode> {
        let accumulator = match offset {
            Source::Plain(Place::Constant(constant)) => {
                return Some(Mode::Indexed(self.in_index_register(base)?, constant));
            }
            Source::Extended(reading, byte) if reading != Reading::Signed && self.maybe() => {
                self.load_both((X, base), (B, Source::Plain(byte)))?;
                self.busy |= X;
                return self
                    .inherent(Opcode::AddBToX)
                    .map(|()| Mode::Indexed(X, Immediate::ZERO));
            }
            Source::Extended(Reading::Signed | Reading::Either, byte) => {
                let register = self
                    .home(byte)
                    .filter(|home| home.size() == 1)
                    .unwrap_or_else(|| self.accumulator());
                (register, Source::Plain(byte))
            }
            _ => (D, offset),
        };
        let register = self
            .home_of_source(base)
            .filter(|home| home.is_index())
            .unwrap_or_else(|| self.scratch());
        self.load_both((register, base), accumulator)
            .map(|()| Mode::Accumulator(accumulator.0, register))
    }

    /// Loads two registers, in either order.
    pub(super) fn load_both(
        &mut self,
        mut first: (Register, Source),
        mut second: (Register, Source),
    ) -> Option<()> {
        let is_fixed = |(_, source): (Register, Source)| {
            matches!(
                source,
                Source::Plain(Place::Constant(_)) | Source::SlotAddress(..)
            )
        };
        if is_fixed(first) || !is_fixed(second) && self.maybe() {
            (first, second) = (second, first);
        }
        self.load_source(first.0, first.1)?;
        let loaded = self.instructions.len();
        self.load_source(second.0, second.1)?;
        self.unchanged(first.0.set(), loaded)
    }

    pub(super) fn in_index_register(&mut self, source: Source) -> Option<Register> {
        let register = self
            .home_of_source(source)
            .filter(|home| home.is_index())
            .unwrap_or_else(|| self.scratch());
        self.load_source(register, source).map(|()| register)
    }

    pub(super) fn transfer(&mut self, from: Register, to: Register) -> Option<()> {
        if from == to {
            Some(())
        } else if from.is_index() && to.is_index() {
            self.emit(
                Opcode::LoadAddress(to),
                Mode::Indexed(from, Immediate::ZERO),
            )
        } else {
            self.inherent(Opcode::Transfer { from, to })
        }
    }

    pub(super) fn load(&mut self, register: Register, place: Place) -> Option<()> {
        let Some(home) = self.home(place) else {
            if place == Place::ZERO && register.size() == 1 {
                return self.inherent(Opcode::Accumulator(Unary::Clear, register));
            }
            let operand = self.locate(place)?;
            return self.apply(Opcode::Alu(Alu::Load, register), operand);
        };
        self.unchanged(home.set(), 0)?;
        match place {
            Place::Variable(_, part) if home.size() > register.size() => {
                self.transfer(home, D)?;
                self.transfer(if part == Part::High { A } else { B }, register)
            }
            _ => self.transfer(home, register),
        }
    }

    pub(super) fn load_source(&mut self, register: Register, source: Source) -> Option<()> {
        match source {
            Source::Plain(place) => return self.load(register, place),
            Source::SlotAddress(slot, offset) => {
                let index = if register.is_index() {
                    register
                } else {
                    self.scratch()
                };
                self.emit(Opcode::LoadAddress(index), Mode::Frame(slot, offset))?;
                return self.transfer(index, register);
            }
            Source::Extended(Reading::Signed, byte) => {
                self.load(B, byte)?;
                self.inherent(Opcode::SignExtend)?;
            }
            Source::Extended(_, low) => self.load_accumulators(Place::ZERO, low)?,
            Source::Pair(high, low) => self.load_accumulators(high, low)?,
        }
        self.transfer(D, register)
    }

    pub(super) fn load_accumulators(&mut self, for_a: Place, for_b: Place) -> Option<()> {
        if (self.home(for_a), self.home(for_b)) == (Some(B), Some(A)) {
            self.unchanged(D.set(), 0)?;
            return self.inherent(Opcode::ExchangeAccumulators);
        }
        self.load_both((A, Source::Plain(for_a)), (B, Source::Plain(for_b)))
    }

    /// Puts what was just computed in `register` where it belongs.
    pub(super) fn store(&mut self, register: Register, to: Place) -> Option<()> {
        if let Some(home) = self.home(to) {
            return self.transfer(register, home);
        }
        let computed = self.instructions.len();
        let destination = self.locate(to)?;
        self.unchanged(register.set(), computed)?;
        self.apply(Opcode::Store(register), destination)
    }

    pub(super) fn word_register(&mut self) -> Register {
        if self.maybe() { self.scratch() } else { D }
    }

    pub(super) fn copy(&mut self, width: Width, to: Place, from: Source) -> Option<()> {
        if let Some(home) = self.home(to) {
            return self.load_source(home, from);
        }
        let is_volatile = matches!(to, Place::Memory(address) if address.is_volatile);
        // `clr` reads before it writes, which hardware may notice.
        if from.number() == Some(0) && width == Width::Byte && !is_volatile && !self.maybe() {
            let destination = self.locate(to)?;
            return self.apply(Opcode::Memory(Unary::Clear), destination);
        }
        let early = if self.needs_preparing(to) && self.maybe() {
            Some(self.locate(to)?)
        } else {
            None
        };
        let register = match self
            .home_of_source(from)
            .filter(|home| home.size() == width.size())
        {
            Some(home) if !self.needs_preparing(to) || !self.maybe() => home,
            _ if width == Width::Byte => self.accumulator(),
            _ => self.word_register(),
        };
        self.load_source(register, from)?;
        match early {
            Some(destination) => self.apply(Opcode::Store(register), destination),
            None => self.store(register, to),
        }
    }

    /// Readies the right operand of an instruction before the left is loaded. The 6809 cannot
    /// combine two registers, so one in a register goes by way of the stack. `None` inside means
    /// that it is to be located afterwards.
    pub(super) fn ready_early(&mut self, place: Place, width: Width) -> Option<Option<Located>> {
        match self.home(place) {
            Some(home) if home.size() == width.size() => {
                self.unchanged(home.set(), 0)?;
                self.inherent(Opcode::Push(home.set()))?;
                Some(Some(self.now(Mode::Pop(home.size() as i16))))
            }
            Some(_) => None,
            None if matches!(place, Place::Memory(_))
                && (!self.needs_preparing(place) || self.maybe()) =>
            {
                self.locate(place).map(Some)
            }
            None => Some(None),
        }
    }

    /// Applies `alu` to `register`, which was just loaded, and an operand from `ready_early`.
    pub(super) fn combine(
        &mut self,
        alu: Alu,
        register: Register,
        place: Place,
        early: Option<Located>,
    ) -> Option<()> {
        let loaded = self.instructions.len();
        let operand = early.or_else(|| self.locate(place))?;
        self.unchanged(register.set(), loaded)?;
        self.apply(Opcode::Alu(alu, register), operand)
    }
}
