//! Warns of a comparison with a constant whose result is foregone: the type of the other side
//! decides it. `byte < 256` is always true, and `no_sign < 0` never is.

use crate::check::Checker;
use crate::check::tree::{Expression, Node};
use crate::source::Span;
use std::collections::HashSet;

struct Foregone<'t> {
    result: bool,
    /// The side that is not constant, before it was widened.
    variable: &'t Expression,
    range: ValueRange,
}

/// The values that an integer can have.
#[derive(Clone, Copy)]
struct ValueRange {
    least: i64,
    greatest: i64,
}

impl Checker<'_, '_> {
    /// A comparison whose span is among the `idle_range_checks` is only a matter of taste.
    pub(super) fn check_foregone(
        &mut self,
        comparison: &Expression,
        idle_range_checks: &HashSet<Span>,
    ) {
        let Some(found) = foregone(comparison) else {
            return;
        };

        let outcome = if found.result { "always" } else { "never" };
        let what = if found.variable.is_bit_field() {
            "the bit-field".to_owned()
        } else {
            format!("`{}`", found.variable.ty.unqualified())
        };
        let ValueRange { least, greatest } = found.range;
        let message =
            format!("this is {outcome} true, since {what} runs from {least} to {greatest}");

        let span = comparison.span;
        if idle_range_checks.contains(&span) {
            self.suggest(span, &message);
        } else {
            self.advise(span, format!("{message}; use another type, or a cast"));
        }
    }

    /// In `n >= 0 && n < 10` or `n < 0 || n > 9` with no sign, one half does no work and no harm.
    /// Gives the span of that half.
    pub(super) fn idle_half_of_range_check(&self, expression: &Expression) -> Option<Span> {
        let Node::Logical(connective, operands) = &expression.node else {
            return None;
        };

        // `a && b && c` is `(a && b) && c`, where the neighbour of `c` is `b`.
        let left = match &operands.left.node {
            Node::Logical(inner, chain) if inner == connective => &chain.right,
            _ => &operands.left,
        };
        let right = &operands.right;

        for (half, other_half) in [(left, right), (right, left)] {
            if let Some(found) = foregone(half)
                && found.result == connective.neutral()
                && self.compares(other_half, found.variable)
            {
                return Some(half.span);
            }
        }
        None
    }

    /// Whether `test` is a comparison with a side that is written as `variable` is.
    fn compares(&self, test: &Expression, variable: &Expression) -> bool {
        let Node::Compare(_, operands) = &test.node else {
            return false;
        };
        let text = |expression: &Expression| self.context.sources.text(expression.span);
        text(&operands.left) == text(variable) || text(&operands.right) == text(variable)
    }
}

fn foregone(comparison: &Expression) -> Option<Foregone<'_>> {
    let Node::Compare(condition, operands) = &comparison.node else {
        return None;
    };

    // Read it with the constant on the right.
    let (widened, condition, constant) = match operands.both().map(Expression::constant) {
        [None, Some(constant)] => (&operands.left, *condition, constant),
        [Some(constant), None] => (&operands.right, condition.swapped(), constant),
        _ => return None,
    };
    let variable = before_widening(widened);
    let range = range_of(variable)?;

    // The result can change only at the constant, so three values stand for all.
    let result = condition.orders(range.least, constant);
    let nearest = constant.clamp(range.least, range.greatest);
    for value in [nearest, range.greatest] {
        if condition.orders(value, constant) != result {
            return None;
        }
    }

    Some(Foregone {
        result,
        variable,
        range,
    })
}

/// Looks through the silent conversions that keep every value.
fn before_widening(mut value: &Expression) -> &Expression {
    while let Node::Cast {
        operand,
        is_written: false,
    } = &value.node
        && let Some(range) = range_of(operand)
        && value.ty.can_hold(range.least)
        && value.ty.can_hold(range.greatest)
    {
        value = operand;
    }
    value
}

/// `None` unless it is an integer.
fn range_of(value: &Expression) -> Option<ValueRange> {
    if !value.ty.is_integer() {
        return None;
    }

    let bits = match value.bit_field() {
        Some(field) => field.count,
        None if value.ty.is_bool() => 1,
        None => value.width().bits(),
    };
    let count: i64 = 1 << bits;
    let least = if value.ty.is_signed() { -count / 2 } else { 0 };
    let greatest = least + count - 1;
    Some(ValueRange { least, greatest })
}
