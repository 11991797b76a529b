//! Reads and writes bit-fields, with shifts and masks on the byte, word or long that holds them.
//! That is the field's *unit*.

use super::Lowering;
use super::place::Place;
use crate::check::record::BitField;
use crate::check::types::Type;
use crate::ir::Operator::{And, Or, ShiftLeft, ShiftRight};
use crate::ir::{Operand, Operator, Sign, Width};

impl Lowering<'_> {
    pub(super) fn read_bit_field(&mut self, place: &Place, bits: BitField) -> Operand {
        let unit = self.load(bits.unit, place.address, place.ty.is_volatile());
        self.extract(unit, bits, &place.ty)
    }

    /// Gives what the field then holds, which may be only the low bits of `value`.
    pub(super) fn write_bit_field(
        &mut self,
        place: &Place,
        bits: BitField,
        value: Operand,
    ) -> Operand {
        let is_volatile = place.ty.is_volatile();

        let value = self.resize(value, width_of_field(&place.ty), Sign::Unsigned, bits.unit);
        let shifted = self.with_constant(ShiftLeft, bits, value, bits.shift);
        let field = self.with_constant(And, bits, shifted, bits.mask());

        let old_unit = self.load(bits.unit, place.address, is_volatile);
        let other_bits = bits.unit.mask() & !bits.mask();
        let neighbours = self.with_constant(And, bits, old_unit, other_bits);

        let new_unit = self.binary(Or, bits.unit, neighbours, field);
        self.store(bits.unit, place.address, new_unit, is_volatile);
        self.extract(field, bits, &place.ty)
    }

    /// The number of type `ty` that a field of `unit` holds.
    fn extract(&mut self, unit: Operand, bits: BitField, ty: &Type) -> Operand {
        let field = match ty.sign() {
            // Going down from the top fills the bits above it with its sign.
            Sign::Signed => {
                let other_bits = bits.unit.bits() - bits.count;
                let at_top = self.with_constant(ShiftLeft, bits, unit, other_bits - bits.shift);
                self.with_constant(ShiftRight(Sign::Signed), bits, at_top, other_bits)
            }
            Sign::Unsigned => {
                let at_bottom =
                    self.with_constant(ShiftRight(Sign::Unsigned), bits, unit, bits.shift);
                self.with_constant(And, bits, at_bottom, bits.mask() >> bits.shift)
            }
        };
        self.resize(field, bits.unit, ty.sign(), width_of_field(ty))
    }

    /// `value operator constant`, at the width of the field's unit.
    fn with_constant(
        &mut self,
        operator: Operator,
        bits: BitField,
        value: Operand,
        constant: u32,
    ) -> Operand {
        self.binary(operator, bits.unit, value, Operand::Constant(constant))
    }
}

fn width_of_field(ty: &Type) -> Width {
    ty.width().expect("a bit-field is an integer")
}
