//! Comparisons, jump tables and calls.

use super::{Emitter, spill_slot};
use crate::codegen::machine::{Alu, Immediate, Mode, Opcode, Unary, When};
use crate::codegen::steps::{CallStep, Place, Reading, Source};
use crate::ir::{Condition, Piece, Sign, Width};
use crate::register::Register::{self, A, B, D, X};
use crate::register::Registers;

impl Emitter<'_> {
    pub(super) fn compare(
        &mut self,
        mut condition: Condition,
        width: Width,
        mut left: Source,
        mut right: Place,
        is_mask: bool,
    ) -> Option<()> {
        if right == Place::ZERO && !is_mask && condition.sign() != Some(Sign::Unsigned) {
            self.when = Some(match condition {
                Condition::Less(_) => When::Negative(true),
                Condition::GreaterOrEqual(_) => When::Negative(false),
                _ => When::Ordered(condition),
            });
            return self.test(width, left, condition.sign().is_none());
        }
        if let Some(place) = left
            .plain()
            .filter(|_| !matches!(right, Place::Constant(_)) && self.maybe())
        {
            (condition, left, right) = (condition.swapped(), Source::Plain(right), place);
        }
        self.when = Some(When::Ordered(condition));
        let register = self.register_for(left, width);
        let early = self.ready_early(right, width)?;
        self.load_source(register, left)?;
        let alu = match register {
            _ if is_mask => Alu::Bit,
            D => self.choose(&[Alu::Compare, Alu::Subtract]),
            _ => Alu::Compare,
        };
        self.combine(alu, register, right, early)
    }

    /// Its own register if it has one.
    fn register_for(&mut self, source: Source, width: Width) -> Register {
        match self
            .home_of_source(source)
            .filter(|home| home.size() == width.size())
        {
            Some(home) => home,
            None if width == Width::Byte => self.accumulator(),
            None => self.word_register(),
        }
    }

    /// Sets the flags as a comparison with zero would, the carry aside.
    fn test(&mut self, width: Width, value: Source, only_for_zero: bool) -> Option<()> {
        let in_memory = value
            .plain()
            .filter(|&place| self.home(place).is_none() && !matches!(place, Place::Constant(_)));
        if let Some(place) = in_memory.filter(|_| width == Width::Byte && self.maybe()) {
            let operand = self.locate(place)?;
            return self.apply(Opcode::Memory(Unary::Test), operand);
        }
        let register = self.register_for(value, width);
        self.load_source(register, value)?;
        match register {
            _ if in_memory.is_some() => Some(()),
            A | B => self.on_accumulator(Unary::Test, register, 1),
            X | Register::Y if only_for_zero && !self.surroundings.live.overlaps(register) => self
                .emit(
                    Opcode::LoadAddress(register),
                    Mode::Indexed(register, Immediate::ZERO),
                ),
            _ => self.emit(Opcode::Alu(Alu::Compare, register), Mode::number(0)),
        }
    }

    pub(super) fn dispatch(&mut self, index: Place) -> Option<()> {
        self.load(B, index)?;
        self.changes |= X;
        self.on_accumulator(Unary::ShiftLeft, B, 1)
    }

    pub(super) fn push(&mut self, piece: Piece, source: Source) -> Option<()> {
        let source = match (piece, source.number()) {
            (Piece::Byte(sign), Some(byte)) => Source::Plain(Place::Constant(Immediate::number(
                Width::Byte.read(byte as u32, sign) as i16,
            ))),
            (Piece::Byte(Sign::Signed), None) => Source::Extended(Reading::Signed, source.plain()?),
            (Piece::Byte(Sign::Unsigned), None) => {
                Source::Extended(Reading::Unsigned, source.plain()?)
            }
            _ => source,
        };
        let register = self.register_for(
            source,
            if piece == Piece::PackedByte {
                Width::Byte
            } else {
                Width::Word
            },
        );
        self.load_source(register, source)?;
        self.inherent(Opcode::Push(register.set()))
    }

    pub(super) fn call(&mut self, call: &CallStep) -> Option<()> {
        self.load_arguments(&call.arguments)?;
        let mode = match (call.target, self.home(call.target)) {
            (Place::Constant(address), _) => Mode::Absolute(address),
            (Place::Variable(pointer, _), None) => {
                Mode::FrameIndirect(spill_slot(self.surroundings.plan, pointer))
            }
            _ => {
                let loaded = self.instructions.len();
                let register = self.in_index_register(Source::Plain(call.target))?;
                self.unchanged(
                    call.arguments
                        .iter()
                        .map(|(register, _)| *register)
                        .collect(),
                    loaded,
                )?;
                Mode::Indexed(register, Immediate::ZERO)
            }
        };
        let reads: Registers = call
            .arguments
            .iter()
            .map(|(register, _)| *register)
            .collect();
        self.emit(
            Opcode::Call {
                reads,
                changes: call.changes,
                unreliable: call.unreliable,
            },
            mode,
        )?;
        if call.stack_bytes != 0 {
            self.inherent(Opcode::MoveStack(call.stack_bytes))?;
        }
        call.result
            .map_or(Some(()), |(register, to)| self.store(register, to))
    }

    fn load_arguments(&mut self, arguments: &[(Register, Source)]) -> Option<()> {
        let mut pending = arguments.to_vec();
        pending.sort_by_key(|&(register, _)| std::cmp::Reverse(register));
        if let [.., (B, for_b), (A, for_a)] = pending[..] {
            pending.truncate(pending.len() - 2);
            pending.push((D, Source::Pair(for_a.plain()?, for_b.plain()?)));
        }
        let mut loaded = Vec::new();
        while !pending.is_empty() {
            let is_still_read = |register: Register, other: &(Register, Source)| {
                let mut is_read = false;
                other.1.clone().places_mut(|place| {
                    is_read |= self
                        .home(*place)
                        .is_some_and(|home| home.set().overlaps(register))
                });
                is_read && other.0 != register
            };
            let next = pending.iter().position(|&(register, _)| {
                !pending.iter().any(|other| is_still_read(register, other))
            })?;
            let (register, source) = pending.remove(next);
            self.load_source(register, source)?;
            loaded.push((register, self.instructions.len()));
        }
        loaded
            .into_iter()
            .try_for_each(|(register, since)| self.unchanged(register.set(), since))
    }
}
