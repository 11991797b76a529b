//! Binary operators: multiplication, and what `bytes` and `words` have in common.

use super::{Abandoned, Attempt, Emitter};
use crate::codegen::machine::{Alu, Opcode, Unary};
use crate::codegen::operand::{Place, Source};
use crate::codegen::steps::BinaryStep;
use crate::ir::{Operator, Sign, Width};
use crate::register::Register::{self, B, D};

impl Emitter<'_> {
    pub(super) fn binary(&mut self, mut step: BinaryStep) -> Attempt {
        if step.operator == Operator::Multiply {
            return self.multiply(step);
        }

        // A number is always best on the right, as an immediate operand.
        if step.operator.commutes() && step.right.as_number().is_none() && self.maybe() {
            std::mem::swap(&mut step.left, &mut step.right);
        }

        if step.width == Width::Byte {
            let left = step.left.plain().ok_or(Abandoned)?;
            let right = step.right.plain().ok_or(Abandoned)?;
            self.byte_operation(step.operator, step.to, left, right)
        } else {
            self.word_operation(step)
        }
    }

    /// `mul` takes two bytes. The optimiser has turned any wider product into a call.
    fn multiply(&mut self, step: BinaryStep) -> Attempt {
        let mut for_a = factor(step.right, step.width)?;
        let mut for_b = factor(step.left, step.width)?;
        if self.maybe() {
            std::mem::swap(&mut for_a, &mut for_b);
        }

        self.load_accumulators(for_a, for_b)?;
        self.emit_inherent(Opcode::Multiply)?;
        let product = if step.width == Width::Byte { B } else { D };
        self.store(product, step.to)
    }

    pub(super) fn emit_repeated(&mut self, repeated: Repeated, accumulator: Register) -> Attempt {
        for _ in 0..repeated.times {
            self.emit_unary(repeated.unary, accumulator)?;
        }
        Ok(())
    }
}

/// The byte that holds all of a factor's value.
fn factor(source: Source, width: Width) -> Attempt<Place> {
    let byte = match width {
        Width::Byte => source.plain(),
        _ => source.halves().map(|halves| halves.low),
    };
    byte.ok_or(Abandoned)
}

pub fn alu_for(operator: Operator) -> Attempt<Alu> {
    match operator {
        Operator::Add | Operator::Carry => Ok(Alu::Add),
        Operator::Subtract | Operator::Borrow => Ok(Alu::Subtract),
        Operator::And => Ok(Alu::And),
        Operator::Or => Ok(Alu::Or),
        Operator::Xor => Ok(Alu::Xor),
        _ => Err(Abandoned),
    }
}

/// An instruction with no operand, and how many times it is needed.
#[derive(Clone, Copy)]
pub struct Repeated {
    pub unary: Unary,
    pub times: i16,
}

impl Repeated {
    /// For an operation that changes nothing.
    const NOTHING: Repeated = Repeated::new(Unary::Test, 0);

    pub const fn new(unary: Unary, times: i16) -> Repeated {
        Repeated { unary, times }
    }

    /// What does `byte operator right` without naming `right`, as `incb` does `addb #1`.
    pub fn shortcut(operator: Operator, right: Place) -> Option<Repeated> {
        let constant = right.as_number()?;
        let repeated = match (operator, constant) {
            (Operator::Add, 1 | 2) => Repeated::new(Unary::Increment, constant),
            // As bytes, these are -2 and -1.
            (Operator::Add, 254 | 255) => Repeated::new(Unary::Decrement, 256 - constant),
            (Operator::Xor, 0xFF) => Repeated::new(Unary::Complement, 1),
            (Operator::And, 0) => Repeated::new(Unary::Clear, 1),
            (Operator::And, 0xFF) | (Operator::Or | Operator::Xor, 0) => Repeated::NOTHING,
            _ => Repeated::new(shift_for(operator)?, constant),
        };
        Some(repeated)
    }
}

/// The instruction that shifts a byte by one place.
pub fn shift_for(operator: Operator) -> Option<Unary> {
    match operator {
        Operator::ShiftLeft => Some(Unary::ShiftLeft),
        Operator::ShiftRight(Sign::Unsigned) => Some(Unary::ShiftRight),
        Operator::ShiftRight(Sign::Signed) => Some(Unary::ShiftRightSigned),
        _ => None,
    }
}
