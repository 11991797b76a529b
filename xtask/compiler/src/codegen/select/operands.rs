//! Turns operands of the IR into the sources and places of steps, taking in the values that were
//! folded. What a step cannot take directly is first put in a new variable, by a step of its own.

use super::{Selector, variable_of};
use crate::codegen::machine::Immediate;
use crate::codegen::operand::{Address, Base, Extension, Halves, Place, Source, Variable};
use crate::ir::{Object, Op, Operand, Sign, Width};

/// The most elaborate address that a folded load may bring into a step, which has only so many
/// registers to work it out in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LoadLimit {
    /// A global or a slot, which takes no register.
    Fixed,
    /// A pointer plus a constant, which takes an index register.
    Pointer,
    /// Any address, which may take an accumulator too.
    Indexed,
}

impl LoadLimit {
    fn allows(self, address: Address) -> bool {
        let needed = match (address.base, address.index) {
            (_, Some(_)) => LoadLimit::Indexed,
            (Base::Variable(_), None) => LoadLimit::Pointer,
            (Base::None | Base::Slot(_), None) => LoadLimit::Fixed,
        };
        needed <= self
    }

    fn without_index(self) -> LoadLimit {
        self.min(LoadLimit::Pointer)
    }
}

impl Selector<'_> {
    /// The operation that defines an operand, if that is left for its user to do.
    pub(super) fn folded(&self, operand: Operand) -> Option<Op> {
        match operand {
            Operand::Value(value) if self.is_folded[value] => self.definitions[value].clone(),
            _ => None,
        }
    }

    pub(super) fn source(&mut self, operand: Operand, width: Width, limit: LoadLimit) -> Source {
        match operand {
            Operand::Constant(bits) => Source::Plain(Place::number(bits as i16)),
            Operand::Address(Object::Symbol(symbol), offset) => {
                Source::constant(Immediate::address(symbol, offset))
            }
            Operand::Address(Object::Slot(slot), offset) => Source::SlotAddress(slot, offset),
            Operand::Value(value) => match self.folded(operand) {
                None => Source::variable(variable_of(value)),
                // A sum that was folded into an address, which has had no room for it.
                Some(op @ Op::Binary(..)) => {
                    let temporary = self.new_variable(width);
                    self.compute(&op, width, Place::whole(temporary));
                    Source::variable(temporary)
                }
                Some(op) => self.source_for_op(&op, width, limit),
            },
        }
    }

    /// The source for a load, or for an operation that only rearranges bytes.
    pub(super) fn source_for_op(&mut self, op: &Op, width: Width, limit: LoadLimit) -> Source {
        match *op {
            Op::Load {
                address,
                is_volatile,
            } => {
                let mut address = self.address(address);
                address.is_volatile = is_volatile;

                let memory = Source::Plain(Place::Memory(address));
                if limit.allows(address) {
                    memory
                } else {
                    Source::variable(self.in_variable(memory, width))
                }
            }
            Op::Extend(sign, _, byte) => {
                let extension = self.extension(sign, byte);
                let byte = self.place(byte, Width::Byte, limit.without_index());
                Source::Extended(extension, byte)
            }
            Op::Join(high, low) => Source::Pair {
                high: self.place(high, Width::Byte, LoadLimit::Fixed),
                low: self.place(low, Width::Byte, LoadLimit::Fixed),
            },
            Op::Truncate(_, word) => Source::Plain(self.halves(word, limit).low),
            Op::High(word) => Source::Plain(self.halves(word, limit).high),
            Op::Copy(operand) => self.source(operand, width, limit),
            _ => unreachable!("no other operation is folded"),
        }
    }

    pub(super) fn extension(&self, sign: Sign, byte: Operand) -> Extension {
        let range = self.ranges.at(byte, Width::Byte, self.block);
        if range.lies_within(0, i8::MAX.into()) {
            return Extension::Either;
        }
        match sign {
            Sign::Signed => Extension::Signed,
            Sign::Unsigned => Extension::Unsigned,
        }
    }

    fn halves(&mut self, word: Operand, limit: LoadLimit) -> Halves {
        // A mode such as `b,x` cannot reach the second byte.
        let source = self.source(word, Width::Word, limit.without_index());
        match source.halves() {
            Some(halves) => halves,
            None => Halves::of_variable(self.in_variable(source, Width::Word)),
        }
    }

    pub(super) fn place(&mut self, operand: Operand, width: Width, limit: LoadLimit) -> Place {
        match self.source(operand, width, limit) {
            Source::Plain(place) => place,
            other => Place::whole(self.in_variable(other, width)),
        }
    }

    /// A variable that holds `source`: a new one, unless it is a variable already.
    pub(super) fn in_variable(&mut self, source: Source, width: Width) -> Variable {
        if let Some(variable) = source.whole_variable() {
            return variable;
        }
        let temporary = self.new_variable(width);
        self.add_move(width, Place::whole(temporary), source);
        temporary
    }
}
