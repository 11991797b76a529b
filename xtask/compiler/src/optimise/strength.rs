//! Strength reduction: multiplies and divides by constants without calling the runtime.
//!
//! ```text
//! word * 10           becomes     ((word << 2) + word) << 1
//! signed_word / 4     becomes     (signed_word + (signed_word < 0 ? 3 : 0)) >> 2
//! byte / 10           becomes     byte * 205 >> 11
//! ```
//!
//! It runs late, since other passes can reason about a division but not about these forms. It
//! relies on longs having been split, and on simplifying to have made shifts of the easy cases:
//! multiplying by a power of two, and dividing by one without a sign.

use super::costly::{Costly, replace_costly};
use crate::ir::Operand::Constant;
use crate::ir::Operator::{Add, And, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::Width::{Byte, Word};
use crate::ir::{Builder, Function, Module, Op, Operand};

/// Each place that a word is shifted takes two instructions, so a larger factor is left to a call.
const LARGEST_SHIFTED_FACTOR: u32 = 15;

pub fn reduce(function: &mut Function, _: &Module) -> bool {
    replace_costly(function, cheaper_op)
}

fn cheaper_op(builder: &mut Builder, costly: Costly) -> Option<Op> {
    let constant = costly.right.constant().filter(|&constant| constant > 1)?;

    match costly.operator {
        Multiply => multiply_by_shifting(builder, costly, constant),
        Divide(_) => Some(Op::Copy(quotient(builder, costly, constant)?)),
        // a % b is a - a / b * b.
        Remainder(_) => {
            let quotient = quotient(builder, costly, constant)?;
            let multiple = builder.binary(Multiply, costly.width, quotient, costly.right);
            Some(Op::Binary(Subtract, costly.left, multiple))
        }
        _ => None,
    }
}

/// For a word, and a small factor with two bits set.
fn multiply_by_shifting(builder: &mut Builder, costly: Costly, factor: u32) -> Option<Op> {
    let is_simple_factor = factor.count_ones() == 2 && factor <= LARGEST_SHIFTED_FACTOR;

    // The 6809's `mul` takes two bytes, and beats any shifting.
    let suits_mul = costly.left_range.fits(Byte, Unsigned);
    if costly.width != Word || !is_simple_factor || suits_mul {
        return None;
    }

    let lower_bit = factor.trailing_zeros();
    let upper_bit = factor.ilog2();
    let gap = Constant(upper_bit - lower_bit);

    let shifted = builder.binary(ShiftLeft, Word, costly.left, gap);
    let sum = builder.binary(Add, Word, shifted, costly.left);
    Some(Op::Binary(ShiftLeft, sum, Constant(lower_bit)))
}

fn quotient(builder: &mut Builder, costly: Costly, divisor: u32) -> Option<Operand> {
    let is_signed = matches!(costly.operator, Divide(Signed) | Remainder(Signed));
    let is_positive_power = divisor.is_power_of_two() && divisor < costly.width.sign_bit();

    if is_signed && is_positive_power {
        Some(divide_by_shifting(builder, costly, divisor))
    } else if !is_signed && costly.width == Byte {
        divide_by_multiplying(builder, costly, divisor)
    } else {
        None
    }
}

/// A shift rounds down, but C rounds towards zero. So a negative number first gets all but one of
/// the divisor added.
fn divide_by_shifting(builder: &mut Builder, costly: Costly, power: u32) -> Operand {
    let width = costly.width;
    let top_bit = Constant(width.bits() - 1);

    let ones_if_negative = builder.binary(ShiftRight(Signed), width, costly.left, top_bit);
    let bias = builder.binary(And, width, ones_if_negative, Constant(power - 1));
    let biased = builder.binary(Add, width, costly.left, bias);
    builder.binary(ShiftRight(Signed), width, biased, Constant(power.ilog2()))
}

fn divide_by_multiplying(builder: &mut Builder, costly: Costly, divisor: u32) -> Option<Operand> {
    let greatest_dividend = costly.left_range.read(Unsigned).high as u32;
    let reciprocal = Reciprocal::find(divisor, greatest_dividend)?;

    let dividend = builder.extend_byte(Unsigned, costly.left);
    let product = builder.binary(Multiply, Word, dividend, Constant(reciprocal.factor));

    // Taking the upper byte does the first eight places of the shift.
    let upper_byte = builder.upper_half(Word, product);
    let rest_of_shift = Constant(reciprocal.shift - Byte.bits());
    Some(builder.binary(ShiftRight(Unsigned), Byte, upper_byte, rest_of_shift))
}

/// A little over one divided by some divisor, as the fraction `factor / 2^shift`.
struct Reciprocal {
    factor: u32,
    shift: u32,
}

impl Reciprocal {
    /// Searches for one whose factor is a byte, and that gives the right quotient for every
    /// dividend that can occur.
    fn find(divisor: u32, greatest_dividend: u32) -> Option<Reciprocal> {
        for shift in Byte.bits()..Word.bits() {
            let factor = (1u32 << shift).div_ceil(divisor);
            let is_exact_for = |dividend: u32| (dividend * factor) >> shift == dividend / divisor;

            if factor <= Byte.mask() && (0..=greatest_dividend).all(is_exact_for) {
                return Some(Reciprocal { factor, shift });
            }
        }
        None
    }
}
