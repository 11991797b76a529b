//! Turns the arithmetic behind a load or a store into one of the 6809's addressing modes, which add
//! up to three parts for nothing: a *base* pointer, an *index* register, and a constant
//! *displacement*.
//!
//! ```text
//! (extend(i) + &table) + 2    becomes    no base, the byte index i, the displacement table+2
//! ```
//!
//! Only a *folded* value is taken apart. That is one which gets no instruction of its own, because
//! `folding.rs` has left it for its user to compute; `self.folded(value)` gives its operation. Any
//! other value is already in a variable, and is used whole.

use super::Selector;
use super::operands::LoadLimit;
use crate::codegen::operand::{Address, Base, Extension, Index, Variable};
use crate::ir::{Object, Op, Operand, Operator, Sign, Width};
use crate::sorted::sort_by_key;

/// The 6809's byte offsets are signed, so they reach this many bytes forwards.
const BYTE_OFFSET_REACH: i32 = 128;

impl Selector<'_> {
    /// The addressing mode that reaches the address in `operand`.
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
        sort_by_key(&mut terms, |term| !matches!(term, Operand::Address(..)));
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

    /// Puts one term of the sum into the cheapest part of the address that is still free.
    fn add_term(&mut self, address: &mut Address, term: Operand) {
        // A global's address is a constant. A slot, which is a local's room on the stack, is
        // reached from the stack pointer, so that becomes the base.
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

        // A byte that was widened only to be added can index as it is, from A or B.
        if let Some(Op::Extend(sign, _, byte)) = self.folded(term)
            && address.index.is_none()
        {
            // Below 128, a byte is the same with a sign or without, so the cheaper will do.
            let extension = if sign == Sign::Unsigned && self.ends_within_byte_offset(address) {
                Extension::Either
            } else {
                self.extension(sign, byte)
            };
            let byte = self.term_in_variable(byte, Width::Byte);
            address.index = Some(Index::Byte(byte, extension));
            return;
        }

        // Anything else is a word in a variable: the first is the base, and a second the index.
        let word = self.term_in_variable(term, Width::Word);
        if address.base == Base::None {
            address.base = Base::Variable(word);
        } else {
            address.index = Some(Index::Word(word));
        }
    }

    /// Adds a step that computes the term, unless it is a variable already. That step has the
    /// registers to itself, so it may load through any addressing mode.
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
