//! `-Wgives-byte`: shows where CMOC's byte arithmetic may give another result than ISO C.
//!
//! `c = a + b` on bytes is the same in both, since only the low byte is kept. The carry that CMOC
//! drops matters once the sum is widened, divided, tested or compared. In ISO C no operator gives
//! a byte, so none of these checks finds anything there.

use crate::Warning;
use crate::check::Checker;
use crate::check::tree::{Expression, Node, Operands};
use crate::check::types::Type;
use crate::ir::Operator;
use crate::source::Span;

impl Checker<'_, '_> {
    /// For an operand that is about to be used in a way that depends on more than its low byte.
    pub fn check_lost_bits(&mut self, operand: &Expression) {
        if may_have_lost_bits(operand) {
            let message =
                "this gives a byte, where ISO C would give an `int`; cast an operand or the result";
            self.warn_gives_byte(operand.span, message);
        }
    }

    /// For the sides of a comparison that is about to be made in `ty`.
    pub fn check_comparison_keeps_values(
        &mut self,
        left: &Expression,
        right: &Expression,
        ty: &Type,
        span: Span,
    ) {
        // Beside an unsigned word or long, ISO C drops the sign too.
        let is_wide_unsigned = |side: &Expression| !side.ty.is_byte() && !side.ty.is_signed();
        if is_wide_unsigned(left) || is_wide_unsigned(right) {
            return;
        }

        let may_change = |side: &Expression| match side.constant() {
            Some(value) => !ty.can_hold(value),
            None => side.ty.is_signed() && !ty.is_signed(),
        };
        if may_change(left) || may_change(right) {
            let message =
                "this compares in an unsigned or narrower type than ISO C would; cast one side";
            self.warn_gives_byte(span, message);
        }
    }

    /// For the sides of a `?:` that is about to give `ty`.
    pub fn check_choice_keeps_values(
        &mut self,
        yes: &Expression,
        no: &Expression,
        ty: &Type,
        span: Span,
    ) {
        let is_too_large = |side: &Expression| side.constant() > Some(i8::MAX.into());
        if ty.is_byte() && ty.is_signed() && (is_too_large(yes) || is_too_large(no)) {
            let message = "this gives a signed byte, so a constant above 127 turns negative";
            self.warn_gives_byte(span, message);
        }
    }

    fn warn_gives_byte(&mut self, span: Span, message: &str) {
        self.context
            .warn_on_request(Warning::GivesByte, span, message);
    }
}

/// Whether this is a byte whose value in ISO C might not fit in one.
fn may_have_lost_bits(expression: &Expression) -> bool {
    if !expression.ty.is_byte() {
        return false;
    }

    match &expression.node {
        Node::Binary(operator, operands) => operation_may_lose_bits(*operator, operands),
        Node::Choice(choice) => may_have_lost_bits(&choice.yes) || may_have_lost_bits(&choice.no),
        _ => false,
    }
}

fn operation_may_lose_bits(operator: Operator, operands: &Operands) -> bool {
    let Operands { left, right } = operands;
    match operator {
        Operator::Add | Operator::Subtract | Operator::Multiply | Operator::ShiftLeft => true,
        Operator::And if clears_high_byte(left) || clears_high_byte(right) => false,
        // This is how the tree has `~`, which in ISO C sets the high byte of an unsigned operand.
        Operator::Xor if !left.ty.is_signed() && right.constant() == Some(u8::MAX.into()) => true,
        _ => may_have_lost_bits(left) || may_have_lost_bits(right),
    }
}

/// Whether an `&` with this operand would leave a high byte of zero in ISO C too.
fn clears_high_byte(mask: &Expression) -> bool {
    match mask.constant() {
        Some(value) => value >= 0,
        None => !mask.ty.is_signed() && !may_have_lost_bits(mask),
    }
}
