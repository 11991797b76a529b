//! Warns of valid C that hardly does what its author meant. It reads a function's finished tree,
//! where the dialect's conversions are explicit. Mistakes that depend on where control can go are
//! found in `lower/warnings.rs`.

use super::Checker;
use super::tree::{Expression, FunctionDefinition, Node, Statement};
use super::types::{Kind, Type};
use super::walk::Part;
use crate::ir::{Condition, Frame, Operator, Sign};
use crate::source::Span;
use std::collections::HashSet;

/// A comparison with a constant, whose result the type of its other side decides.
struct Foregone<'t> {
    result: bool,
    /// That other side, before it was widened.
    variable: &'t Expression,
    least: i64,
    greatest: i64,
}

impl Checker<'_, '_> {
    pub fn review(&mut self, function: &FunctionDefinition) {
        if function.is_library {
            return;
        }

        let mut range_checks = HashSet::new();
        for part in Part::Statement(&function.body).descendants() {
            match part {
                Part::Statement(Statement::Expression(value)) => self.check_has_effect(value),
                Part::Statement(Statement::Return(Some(value), _)) => self.check_outlives(value),
                Part::Statement(_) => {}
                Part::Expression(expression) => {
                    range_checks.extend(self.spare_half_of_range_check(expression));
                    self.check_comparison(expression, &range_checks);
                    self.check_shift(expression);
                }
            }
        }

        // Assembly can reach a variable without naming it.
        if function.frame != Frame::Pointer {
            self.report_unused_locals();
        }
    }

    fn report_unused_locals(&mut self) {
        let mut unused = Vec::from_iter(self.unused_locals.drain());
        unused.sort_by_key(|(slot, _)| *slot);
        for (_, (name, span)) in unused {
            self.context
                .suggest(span, &format!("`{name}` is never used"));
        }
    }

    fn check_has_effect(&mut self, value: &Expression) {
        match value.node {
            Node::Compare(Condition::Equal, _) if !has_effect(value) => {
                self.advise(
                    value.span,
                    "this comparison has no effect; to assign, write `=`",
                );
            }
            // A macro that is switched off often leaves a constant or a cast to `void`.
            Node::Integer { .. } => {}
            _ if value.ty.is_void() || has_effect(value) => {}
            _ if value.ty.signature().is_some() => {
                self.advise(
                    value.span,
                    "this has no effect; to call the function, add `()`",
                );
            }
            _ => self.context.suggest(value.span, "this has no effect"),
        }
    }

    fn check_outlives(&mut self, result: &Expression) {
        if result.ty.pointee().is_some() && points_to_local(result) {
            let message = "this returns the address of a local variable, which ends with the \
                           function; make the variable `static`";
            self.warn(result.span, message);
        }
    }

    fn check_comparison(&mut self, comparison: &Expression, range_checks: &HashSet<Span>) {
        let Some(Foregone {
            result,
            variable,
            least,
            greatest,
        }) = foregone(comparison)
        else {
            return;
        };

        let outcome = if result { "always" } else { "never" };
        let what = if variable.is_bit_field() {
            "the bit-field".to_owned()
        } else {
            format!("`{}`", variable.ty.unqualified())
        };
        let message =
            format!("this is {outcome} true, since {what} runs from {least} to {greatest}");
        if range_checks.contains(&comparison.span) {
            self.context.suggest(comparison.span, &message);
        } else {
            self.advise(
                comparison.span,
                format!("{message}; use another type, or a cast"),
            );
        }
    }

    /// In `n >= 0 && n < 10` or `n < 0 || n > 9` with no sign, one half does no work and no harm.
    fn spare_half_of_range_check(&self, expression: &Expression) -> Option<Span> {
        let (sides, neutral) = match &expression.node {
            Node::And(sides) => (sides, true),
            Node::Or(sides) => (sides, false),
            _ => return None,
        };

        // `a && b && c` is `(a && b) && c`, where the neighbour of `c` is `b`.
        let left = match &sides[0].node {
            Node::And(inner) if neutral => &inner[1],
            Node::Or(inner) if !neutral => &inner[1],
            _ => &sides[0],
        };
        let right = &sides[1];

        let text = |side: &Expression| self.context.sources.text(side.span);
        for (spare, other) in [(left, right), (right, left)] {
            if let Some(found) = foregone(spare)
                && found.result == neutral
                && let Node::Compare(_, compared) = &other.node
                && compared
                    .iter()
                    .any(|side| text(side) == text(found.variable))
            {
                return Some(spare.span);
            }
        }
        None
    }

    /// In CMOC's dialect a byte is not widened first, so `high << 8` is 0.
    fn check_shift(&mut self, expression: &Expression) {
        let Node::Binary(Operator::ShiftLeft, sides) = &expression.node else {
            return;
        };
        let (Some(count), Some(width)) = (sides[1].constant(), expression.ty.width()) else {
            return;
        };
        if count >= width.bits().into() {
            let message = format!(
                "this shifts out every bit of `{}`; cast it to a wider type first",
                expression.ty
            );
            self.advise(expression.span, message);
        }
    }
}

fn has_effect(expression: &Expression) -> bool {
    Part::Expression(expression).descendants().any(|part| {
        let Part::Expression(inner) = part else {
            return true;
        };
        match &inner.node {
            Node::Assign { .. } | Node::Call { .. } | Node::Initialised(..) => true,
            // Reading a register of the hardware can change it.
            Node::Dereference(address) if address.constant().is_some() => true,
            _ => inner.ty.is_volatile,
        }
    })
}

fn points_to_local(pointer: &Expression) -> bool {
    match &pointer.node {
        Node::AddressOf(object) => is_local(object),
        Node::Cast { operand, .. } => points_to_local(operand),
        Node::Binary(Operator::Add | Operator::Subtract, sides) => points_to_local(&sides[0]),
        Node::Conditional(parts) => parts[1..].iter().any(points_to_local),
        _ => false,
    }
}

fn is_local(object: &Expression) -> bool {
    match &object.node {
        Node::Local(_) | Node::Initialised(..) => true,
        Node::Member { record, .. } => is_local(record),
        Node::Dereference(pointer) => points_to_local(pointer),
        _ => false,
    }
}

fn foregone(comparison: &Expression) -> Option<Foregone<'_>> {
    let Node::Compare(condition, sides) = &comparison.node else {
        return None;
    };
    let (widened, constant) = match (sides[0].constant(), sides[1].constant()) {
        (None, Some(constant)) => (&sides[0], constant),
        (Some(constant), None) => (&sides[1], constant),
        _ => return None,
    };

    let variable = before_widening(widened);
    let (least, greatest) = range_of(variable)?;
    let holds_for = |value: i64| match sides[0].constant() {
        Some(_) => condition.orders(constant, value),
        None => condition.orders(value, constant),
    };

    // The result can change only at the constant, so these three values stand for all.
    let result = holds_for(least);
    let is_foregone =
        holds_for(greatest) == result && holds_for(constant.clamp(least, greatest)) == result;
    is_foregone.then_some(Foregone {
        result,
        variable,
        least,
        greatest,
    })
}

/// Looks through the silent conversions that keep every value.
fn before_widening(mut value: &Expression) -> &Expression {
    while let Node::Cast {
        operand,
        is_written: false,
    } = &value.node
        && let Some((least, greatest)) = range_of(operand)
        && value.ty.wrap(least) == least
        && value.ty.wrap(greatest) == greatest
    {
        value = operand;
    }
    value
}

/// The least and greatest value of an integer.
fn range_of(value: &Expression) -> Option<(i64, i64)> {
    let ty: &Type = &value.ty;
    let width = ty.width().filter(|_| ty.is_integer())?;
    let bits = match (&value.node, &ty.kind) {
        (
            Node::Member {
                bits: Some(field), ..
            },
            _,
        ) => field.count,
        (_, Kind::Bool) => 1,
        _ => width.bits(),
    };
    Some(match ty.sign() {
        Sign::Unsigned => (0, (1 << bits) - 1),
        Sign::Signed => (-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
    })
}
