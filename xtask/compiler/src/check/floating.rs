//! Floating point, which exists only while compiling. Each operator works out its result at once,
//! and a cast or an assignment must make an integer of that:
//!
//! ```c
//! const signed char tilted[] = {(int)(40 * 0.7071), (int)(-40 * 0.7071)};
//! ```
//!
//! `float` and `double` both have 32 bits, as in CMOC and gcc6809.

use super::tree::{Expression, Node};
use super::types::{Type, TypeKind};
use super::{Checker, constant};
use crate::source::{Result, Span, error};

const NOT_CONSTANT: &str = "floating point works only on constants; use integers here, or fixed \
                            point in a `long`";

impl Expression {
    pub fn floating(value: f32, span: Span) -> Expression {
        Expression::new(Node::Floating(value), Type::plain(TypeKind::Floating), span)
    }
}

impl Checker<'_, '_> {
    /// The value of a constant number of any type.
    fn floating_value(&self, operand: &Expression) -> Result<f32> {
        if let Node::Floating(value) = operand.node {
            return Ok(value);
        }
        match constant::evaluate(operand, self.module) {
            Some(known) if known.base.is_none() && operand.ty.is_integer() => {
                Ok(known.number as f32)
            }
            _ => error(operand.span, NOT_CONSTANT),
        }
    }

    /// `(double)operand`
    pub fn cast_to_floating(&self, operand: &Expression, span: Span) -> Result<Expression> {
        Ok(Expression::floating(self.floating_value(operand)?, span))
    }

    /// `left operator right`, where at least one side is floating.
    pub(super) fn floating_binary(
        &self,
        operator: &str,
        left: &Expression,
        right: &Expression,
    ) -> Result<Expression> {
        let span = left.span.to(right.span);
        let first = self.floating_value(left)?;
        let second = self.floating_value(right)?;

        let number = |value| Ok(Expression::floating(value, span));
        let truth = |holds| Ok(self.truth_value(holds, span));
        match operator {
            "+" => number(first + second),
            "-" => number(first - second),
            "*" => number(first * second),
            "/" => number(first / second),
            "==" => truth(first == second),
            "!=" => truth(first != second),
            "<" => truth(first < second),
            "<=" => truth(first <= second),
            ">" => truth(first > second),
            ">=" => truth(first >= second),
            _ => error(span, format!("`{operator}` cannot take floating point")),
        }
    }

    /// `+`, `-` or `~` before a floating operand.
    pub(super) fn floating_unary(
        &self,
        operator: &str,
        operand: &Expression,
        span: Span,
    ) -> Result<Expression> {
        let value = self.floating_value(operand)?;
        match operator {
            "+" => Ok(Expression::floating(value, span)),
            "-" => Ok(Expression::floating(-value, span)),
            _ => error(span, format!("`{operator}` cannot take floating point")),
        }
    }

    /// A floating value that is tested, as a truth value.
    pub(super) fn floating_truth(&self, test: &Expression) -> Result<Expression> {
        Ok(self.truth_value(self.floating_value(test)? != 0.0, test.span))
    }

    /// `test ? yes : no`, where at least one side is floating.
    pub(super) fn floating_choice(
        &self,
        [test, yes, no]: [&Expression; 3],
        span: Span,
    ) -> Result<Expression> {
        let is_true = self.floating_value(test)? != 0.0;
        self.cast_to_floating(if is_true { yes } else { no }, span)
    }

    /// Drops the fraction. As in gcc, a value that does not fit becomes the nearest that does.
    pub(super) fn floating_to_integer(
        &mut self,
        operand: &Expression,
        ty: &Type,
    ) -> Result<Expression> {
        let span = operand.span;
        let value = self.floating_value(operand)?;
        let Some(width) = ty.width().filter(|_| ty.is_integer()) else {
            return error(span, format!("floating point cannot become `{ty}`"));
        };
        if ty.is_bool() {
            let truth = (value != 0.0).into();
            return Ok(Expression::typed_integer(truth, ty.unqualified(), span));
        }

        let (least, greatest) = width.bounds(ty.sign());
        let whole = value as i64;
        let nearest = whole.clamp(least, greatest);
        if nearest != whole || value.is_nan() {
            let message = format!("{value} does not fit in `{ty}`, and becomes {nearest}");
            self.warn(span, message);
        }
        Ok(Expression::typed_integer(nearest, ty.unqualified(), span))
    }
}
