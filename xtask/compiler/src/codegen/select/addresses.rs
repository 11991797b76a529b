//! Fits the folded sums that make up an address to the form `base + index + displacement`.
//!
//! ```text
//! (extend(i) + &table) + 2    becomes    no base, the byte index i, the displacement table+2
//! ```

use super::Selector;
use super::operands::LoadLimit;
use crate::codegen::operand::{Address, Base, Extension, Index, Variable};
use crate::ir::{Object, Op, Operand, Operator, Sign, Width};

/// The 6809's byte offsets are signed, so they reach this many bytes forwards.
const BYTE_OFFSET_REACH: i32 = 128;

impl Selector<'_> {
    pub(super) fn address(&mut self, operand: Operand) -> Address {
        let mut address = Address::default();

        // What is left after the constants is one term, or the sum of two.
        let rest = self.take_constants(operand, &mut address);
        if let Operand::Constant(bits) = rest {
            address.displacement = address.displacement.plus(bits as i16);
            return address;
        }
        let mut terms = match self.folded(rest) {
            Some(Op::Binary(Operator::Add, left, right)) => vec![
                self.take_constants(left, &mut address),
                self.take_constants(right, &mut address),
            ],
            _ => vec![rest],
        };

        // The address of an object goes first, while the base is still free for it.
        terms.sort_by_key(|term| !matches!(term, Operand::Address(..)));
        for term in terms {
            self.add_term(&mut address, term);
        }
        address
    }

    /// Moves the constants of `(rest + 1) + 2` into the displacement, and gives `rest`.
    fn take_constants(&self, mut sum: Operand, address: &mut Address) -> Operand {
        while let Some(Op::Binary(Operator::Add, rest, Operand::Constant(bits))) = self.folded(sum)
        {
            address.displacement = address.displacement.plus(bits as i16);
            sum = rest;
        }
        sum
    }

    fn add_term(&mut self, address: &mut Address, term: Operand) {
        if let Operand::Address(object, offset) = term
            && address.base == Base::None
            && address.displacement.symbol.is_none()
        {
            address.displacement = address.displacement.plus(offset);
            match object {
                Object::Symbol(symbol) => address.displacement.symbol = Some(symbol),
                Object::Slot(slot) => address.base = Base::Slot(slot),
            }
            return;
        }

        if let Some(Op::Extend(sign, _, byte)) = self.folded(term)
            && address.index.is_none()
        {
            let extension = if sign == Sign::Unsigned && self.ends_within_byte_offset(address) {
                Extension::Either
            } else {
                self.extension(sign, byte)
            };
            let byte = self.term_in_variable(byte, Width::Byte);
            address.index = Some(Index::Byte(byte, extension));
            return;
        }

        let word = self.term_in_variable(term, Width::Word);
        if address.base == Base::None {
            address.base = Base::Variable(word);
        } else {
            address.index = Some(Index::Word(word));
        }
    }

    fn term_in_variable(&mut self, term: Operand, width: Width) -> Variable {
        let source = self.source(term, width, LoadLimit::Indexed);
        self.in_variable(source, width)
    }

    /// Whether the address lies in an object that ends so soon that any index into it is below 128.
    fn ends_within_byte_offset(&self, address: &Address) -> bool {
        let object = match (address.base, address.displacement.symbol) {
            (Base::Slot(slot), _) => Object::Slot(slot),
            (_, Some(symbol)) => Object::Symbol(symbol),
            (_, None) => return false,
        };
        let Some(size) = self.module.size_of(object, &self.plan.slots) else {
            return false;
        };
        size as i32 - i32::from(address.displacement.offset) <= BYTE_OFFSET_REACH
    }
}
