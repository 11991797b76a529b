//! Turns operands of the IR into sources, places and addresses, taking in the values that were
//! folded.

use super::Selector;
use crate::codegen::machine::Immediate;
use crate::codegen::steps::{Action, Address, Base, Part, Place, Reading, Source, Variable};
use crate::ir::{Object, Op, Operand, Operator, Sign, Width};

/// How much addressing a folded load may bring into a step, which has only so many registers to do
/// it with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// A global or a slot.
    Fixed,
    Pointer,
    Indexed,
}

impl Selector<'_> {
    pub(super) fn folded(&self, operand: Operand) -> Option<Op> {
        operand
            .value()
            .filter(|&value| self.is_folded[value])
            .and_then(|value| self.definitions[value].clone())
    }

    pub(super) fn source(&mut self, operand: Operand, width: Width, reach: Reach) -> Source {
        let value = match operand {
            Operand::Constant(bits) => {
                return Source::Plain(Place::Constant(Immediate::number(bits as i16)));
            }
            Operand::Address(Object::Symbol(symbol), offset) => {
                return Source::Plain(Place::Constant(Immediate {
                    symbol: Some(symbol),
                    offset,
                }));
            }
            Operand::Address(Object::Slot(slot), offset) => {
                return Source::SlotAddress(slot, offset);
            }
            Operand::Value(value) => value,
        };
        match self.folded(operand) {
            None => Source::Plain(Place::whole(Variable(value.0))),
            Some(op @ Op::Binary(..)) => {
                let temporary = Place::whole(self.plan.widths.push(width));
                self.compute(&op, width, temporary);
                Source::Plain(temporary)
            }
            Some(op) => self.view(&op, width, reach),
        }
    }

    /// The source for a load, or for an operation that only rearranges bytes.
    pub(super) fn view(&mut self, op: &Op, width: Width, reach: Reach) -> Source {
        match *op {
            Op::Load {
                address,
                is_volatile,
            } => {
                let address = Address {
                    is_volatile,
                    ..self.address(address)
                };
                let needed = match address {
                    Address { index: Some(_), .. } => Reach::Indexed,
                    Address {
                        base: Base::Variable(_),
                        ..
                    } => Reach::Pointer,
                    _ => Reach::Fixed,
                };
                let memory = Source::Plain(Place::Memory(address));
                if needed <= reach {
                    memory
                } else {
                    Source::Plain(Place::whole(self.in_variable(memory, width)))
                }
            }
            Op::Extend(sign, _, byte) => Source::Extended(
                self.reading(sign, byte),
                self.place(byte, Width::Byte, reach.min(Reach::Pointer)),
            ),
            Op::Join(high, low) => Source::Pair(
                self.place(high, Width::Byte, Reach::Fixed),
                self.place(low, Width::Byte, Reach::Fixed),
            ),
            Op::Truncate(_, word) => Source::Plain(self.halves(word, reach).1),
            Op::High(word) => Source::Plain(self.halves(word, reach).0),
            Op::Copy(operand) => self.source(operand, width, reach),
            _ => unreachable!("{op:?} is never folded"),
        }
    }

    fn reading(&self, sign: Sign, byte: Operand) -> Reading {
        match sign {
            _ if self
                .ranges
                .at(byte, Width::Byte, self.block)
                .lies_within(0, 127) =>
            {
                Reading::Either
            }
            Sign::Signed => Reading::Signed,
            Sign::Unsigned => Reading::Unsigned,
        }
    }

    fn halves(&mut self, word: Operand, reach: Reach) -> (Place, Place) {
        let source = self.source(word, Width::Word, reach.min(Reach::Pointer));
        source.halves().unwrap_or_else(|| {
            let variable = self.in_variable(source, Width::Word);
            (
                Place::Variable(variable, Part::High),
                Place::Variable(variable, Part::Low),
            )
        })
    }

    pub(super) fn place(&mut self, operand: Operand, width: Width, reach: Reach) -> Place {
        let source = self.source(operand, width, reach);
        source
            .plain()
            .unwrap_or_else(|| Place::whole(self.in_variable(source, width)))
    }

    pub(super) fn in_variable(&mut self, source: Source, width: Width) -> Variable {
        if let Source::Plain(Place::Variable(variable, Part::Whole)) = source {
            return variable;
        }
        let temporary = self.plan.widths.push(width);
        self.add(Action::Move {
            width,
            to: Place::whole(temporary),
            from: source,
        });
        temporary
    }

    pub(super) fn address(&mut self, operand: Operand) -> Address {
        let mut address = Address::default();
        let mut terms = Vec::new();
        self.gather_terms(operand, &mut terms, &mut address.displacement);
        // A fixed base first, since at most two terms are left.
        terms.sort_by_key(|term| !matches!(term, Operand::Address(..)));
        for term in terms {
            match (term, self.folded(term)) {
                (Operand::Address(object, offset), _)
                    if address.base == Base::None && address.displacement.symbol.is_none() =>
                {
                    address.displacement = address.displacement.plus(offset);
                    match object {
                        Object::Symbol(symbol) => address.displacement.symbol = Some(symbol),
                        Object::Slot(slot) => address.base = Base::Slot(slot),
                    }
                }
                (_, Some(Op::Extend(sign, _, byte))) if address.index.is_none() => {
                    self.index_by_byte(&mut address, sign, byte)
                }
                _ => {
                    let source = self.source(term, Width::Word, Reach::Indexed);
                    let variable = self.in_variable(source, Width::Word);
                    if address.base == Base::None {
                        address.base = Base::Variable(variable);
                    } else {
                        address.index = Some((variable, None));
                    }
                }
            }
        }
        address
    }

    /// Splits a sum into a number and at most two other terms.
    fn gather_terms(&self, operand: Operand, terms: &mut Vec<Operand>, number: &mut Immediate) {
        match (operand, self.folded(operand)) {
            (Operand::Constant(bits), _) => *number = number.plus(bits as i16),
            (_, Some(Op::Binary(Operator::Add, rest, Operand::Constant(bits)))) => {
                *number = number.plus(bits as i16);
                self.gather_terms(rest, terms, number);
            }
            (_, Some(Op::Binary(Operator::Add, left, right))) => {
                terms.extend([left, right].map(|mut term| {
                    while let Some(Op::Binary(Operator::Add, rest, Operand::Constant(bits))) =
                        self.folded(term)
                    {
                        (*number, term) = (number.plus(bits as i16), rest);
                    }
                    term
                }))
            }
            _ => terms.push(operand),
        }
    }

    /// An index into an object of at most 128 bytes is below 128, so the 6809's signed offsets
    /// serve.
    fn index_by_byte(&mut self, address: &mut Address, sign: Sign, byte: Operand) {
        let object = match address.base {
            Base::Slot(slot) => Some(Object::Slot(slot)),
            _ => address.displacement.symbol.map(Object::Symbol),
        };
        let size = object.and_then(|object| self.module.size_of(object, &self.plan.slots));
        let is_small = sign == Sign::Unsigned
            && size.is_some_and(|size| size as i32 - i32::from(address.displacement.offset) <= 128);
        let reading = if is_small {
            Reading::Either
        } else {
            self.reading(sign, byte)
        };
        let source = self.source(byte, Width::Byte, Reach::Indexed);
        address.index = Some((self.in_variable(source, Width::Byte), Some(reading)));
    }
}
