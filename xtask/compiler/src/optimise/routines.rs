//! Replaces the operators that the 6809 lacks by calls to routines of the runtime.
//!
//! ```text
//! a / b               becomes     a call of the routine that divides words
//! a << n              becomes     a call of the routine that shifts words
//! a * b               becomes     (unsigned char)a * (unsigned char)b, if both fit in bytes
//! ```
//!
//! The last is what `mul` does. The code generator relies on finding it in just that form, so this
//! pass runs last and nothing simplifies after it. It relies on longs having been split.

use super::costly::{Costly, replace_costly};
use crate::ir::Operand::Constant;
use crate::ir::Operator::{Multiply, ShiftLeft, ShiftRight};
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::Width::{Byte, Word};
use crate::ir::{Builder, Function, Module, Op, Operand};
use crate::library::Routine::{self, MultiplyMixedBytes, MultiplySignedBytes};

pub fn call_routines(function: &mut Function, module: &Module) -> bool {
    replace_costly(function, |builder, costly| {
        legal_op(builder, module, costly)
    })
}

/// `None` if the code generator can do the operation as it is.
fn legal_op(builder: &mut Builder, module: &Module, costly: Costly) -> Option<Op> {
    let Costly { left, right, .. } = costly;
    let are_bytes = |left_sign, right_sign| {
        costly.left_range.fits(Byte, left_sign) && costly.right_range.fits(Byte, right_sign)
    };
    let mut call_with_bytes = |routine: Routine, words: [Operand; 2]| {
        let bytes = words.map(|word| lower_byte(builder, word));
        Some(routine.call(module, &bytes))
    };

    match costly.operator {
        ShiftLeft | ShiftRight(_) if right.constant().is_some() => None,
        Multiply if costly.width == Byte => None,
        Multiply if are_bytes(Unsigned, Unsigned) => {
            let left = as_extended_byte(builder, left);
            let right = as_extended_byte(builder, right);
            Some(Op::Binary(Multiply, left, right))
        }
        Multiply if are_bytes(Signed, Signed) => {
            call_with_bytes(MultiplySignedBytes, [left, right])
        }
        Multiply if are_bytes(Signed, Unsigned) => {
            call_with_bytes(MultiplyMixedBytes, [left, right])
        }
        Multiply if are_bytes(Unsigned, Signed) => {
            call_with_bytes(MultiplyMixedBytes, [right, left])
        }
        operator => {
            let routine = Routine::Arithmetic(operator, costly.width);
            Some(routine.call(module, &[left, right]))
        }
    }
}

/// A constant is folded here, since no simplifying follows.
fn lower_byte(builder: &mut Builder, word: Operand) -> Operand {
    match word {
        Constant(bits) => Constant(bits & Byte.mask()),
        _ => builder.lower_half(Word, word),
    }
}

/// The same number, in a form that shows it to be a byte.
fn as_extended_byte(builder: &mut Builder, word: Operand) -> Operand {
    match lower_byte(builder, word) {
        constant @ Constant(_) => constant,
        byte => builder.extend_byte(Unsigned, byte),
    }
}
