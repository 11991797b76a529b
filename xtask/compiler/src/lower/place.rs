//! Reading and writing objects: scalars, bit-fields and whole aggregates.

use super::Builder;
use crate::check::tree::{Expression, Initialiser, Node};
use crate::check::types::{BitField, Type};
use crate::ir::{Op, Operand, Operator, Sign, Width};
use crate::library::Routine;

/// Up to this many bytes are copied or cleared without a loop.
const UNROLLED_BYTES: u32 = 8;

#[derive(Clone)]
pub struct Place {
    pub address: Operand,
    pub ty: Type,
    pub bits: Option<BitField>,
}

/// Covers `size` bytes with words, and a byte if one is left.
pub fn pieces(size: u32) -> impl Iterator<Item = (u32, Width)> {
    (0..size).step_by(2).map(move |offset| {
        (
            offset,
            if offset + 1 == size {
                Width::Byte
            } else {
                Width::Word
            },
        )
    })
}

impl Builder<'_> {
    pub(super) fn place(&mut self, object: &Expression) -> Place {
        let mut field = None;
        let address = match &object.node {
            Node::Global(symbol) => Operand::symbol(*symbol),
            Node::Local(slot) => Operand::slot(*slot),
            Node::Dereference(pointer) => self.value(pointer),
            Node::Member {
                record,
                offset,
                bits,
            } => {
                field = *bits;
                let start = self.place(record).address;
                self.offset(start, *offset)
            }
            Node::Initialised(slot, parts) => {
                self.initialise(Operand::slot(*slot), &object.ty, parts);
                Operand::slot(*slot)
            }
            Node::Assign { sides, .. } => return self.assign(&sides[0], &sides[1], false).0,
            Node::Comma(sides) => {
                self.discard(&sides[0]);
                return self.place(&sides[1]);
            }
            Node::Conditional(parts) if !object.ty.is_record() => {
                let [yes, no] = [1, 2].map(|side| {
                    Expression::new(
                        Node::AddressOf(Box::new(parts[side].clone())),
                        object.ty.pointer(),
                        object.span,
                    )
                });
                self.choose(&parts[0], &yes, &no)
            }
            // The value of a struct is its address.
            _ => self.value(object),
        };
        Place {
            address,
            ty: object.ty.clone(),
            bits: field,
        }
    }

    pub(super) fn offset(&mut self, address: Operand, offset: u32) -> Operand {
        match address {
            _ if offset == 0 => address,
            Operand::Address(object, start) => {
                Operand::Address(object, start.wrapping_add(offset as i16))
            }
            _ => self.binary(
                Operator::Add,
                Width::Word,
                address,
                Operand::Constant(offset & 0xFFFF),
            ),
        }
    }

    pub(super) fn read(&mut self, place: &Place) -> Operand {
        let Some(width) = place.ty.width() else {
            return place.address;
        };
        let load = Op::Load {
            address: place.address,
            is_volatile: place.ty.is_volatile,
        };
        let Some(bits) = place.bits else {
            return self.compute(width, load);
        };
        let unit = self.compute(bits.unit, load);
        self.extract(unit, bits, &place.ty)
    }

    fn extract(&mut self, unit: Operand, bits: BitField, ty: &Type) -> Operand {
        let (width, spare) = (bits.unit, bits.unit.bits() - bits.count);
        let field = if ty.sign() == Sign::Signed {
            let at_top = self.binary(
                Operator::ShiftLeft,
                width,
                unit,
                Operand::Constant(spare - bits.shift),
            );
            self.binary(
                Operator::ShiftRight(Sign::Signed),
                width,
                at_top,
                Operand::Constant(spare),
            )
        } else {
            let at_bottom = self.binary(
                Operator::ShiftRight(Sign::Unsigned),
                width,
                unit,
                Operand::Constant(bits.shift),
            );
            self.binary(
                Operator::And,
                width,
                at_bottom,
                Operand::Constant(bits.mask() >> bits.shift),
            )
        };
        self.resize(field, width, ty.sign(), ty.width().unwrap_or(width))
    }

    /// Gives what the place then holds.
    pub(super) fn write(&mut self, place: &Place, value: Operand) -> Operand {
        let (address, is_volatile) = (place.address, place.ty.is_volatile);
        let Some(width) = place.ty.width() else {
            self.copy(address, value, place.ty.size().unwrap_or(0), is_volatile);
            return address;
        };
        let Some(bits) = place.bits else {
            self.perform(Op::Store {
                width,
                address,
                value,
                is_volatile,
            });
            return value;
        };
        let unit = bits.unit;
        let value = self.resize(value, width, Sign::Unsigned, unit);
        let shifted = self.binary(
            Operator::ShiftLeft,
            unit,
            value,
            Operand::Constant(bits.shift),
        );
        let field = self.binary(Operator::And, unit, shifted, Operand::Constant(bits.mask()));
        let old = self.compute(
            unit,
            Op::Load {
                address,
                is_volatile,
            },
        );
        let others = self.binary(
            Operator::And,
            unit,
            old,
            Operand::Constant(!bits.mask() & unit.mask()),
        );
        let value = self.binary(Operator::Or, unit, others, field);
        self.perform(Op::Store {
            width: unit,
            address,
            value,
            is_volatile,
        });
        self.extract(field, bits, &place.ty)
    }

    pub(super) fn resize(&mut self, value: Operand, from: Width, sign: Sign, to: Width) -> Operand {
        match from.cmp(&to) {
            std::cmp::Ordering::Less => self.compute(to, Op::Extend(sign, from, value)),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.compute(to, Op::Truncate(from, value)),
        }
    }

    pub(super) fn copy(&mut self, to: Operand, from: Operand, size: u32, is_volatile: bool) {
        if size > UNROLLED_BYTES {
            let call = Routine::Copy.call(self.module, &[to, from, Operand::Constant(size)]);
            return self.perform(call);
        }
        for (offset, width) in pieces(size) {
            let address = self.offset(from, offset);
            let value = self.compute(
                width,
                Op::Load {
                    address,
                    is_volatile,
                },
            );
            let address = self.offset(to, offset);
            self.perform(Op::Store {
                width,
                address,
                value,
                is_volatile,
            });
        }
    }

    fn initialise(&mut self, start: Operand, whole: &Type, parts: &[Initialiser]) {
        let mut is_covered = vec![false; whole.size().unwrap_or(0) as usize];
        for part in parts.iter().filter(|part| part.bits.is_none()) {
            let length = part.value.ty.size().unwrap_or(0) as usize;
            is_covered
                .iter_mut()
                .skip(part.offset as usize)
                .take(length)
                .for_each(|covered| *covered = true);
        }
        let first_gap = is_covered.iter().position(|covered| !covered).unwrap_or(0) as u32;
        let gap_size = is_covered
            .iter()
            .rposition(|covered| !covered)
            .map_or(0, |last| last as u32 + 1 - first_gap);
        let gap = self.offset(start, first_gap);
        if gap_size > UNROLLED_BYTES {
            let call = Routine::Clear.call(self.module, &[gap, Operand::Constant(gap_size)]);
            self.perform(call);
        } else {
            for (offset, width) in pieces(gap_size) {
                let address = self.offset(gap, offset);
                self.perform(Op::Store {
                    width,
                    address,
                    value: Operand::Constant(0),
                    is_volatile: false,
                });
            }
        }
        for part in parts {
            let value = self.value(&part.value);
            let ty = part
                .value
                .ty
                .unqualified()
                .qualified(false, whole.is_volatile);
            let place = Place {
                address: self.offset(start, part.offset),
                ty,
                bits: part.bits,
            };
            self.write(&place, value);
        }
    }
}
