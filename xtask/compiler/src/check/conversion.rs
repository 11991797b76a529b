//! Conversions between types: those that C makes silently, and casts.

use super::Checker;
use super::tree::{Expression, Node};
use super::types::{Kind, Type};
use crate::Warning;
use crate::ir::{Condition, Operator, Sign};
use crate::source::{Result, Span, error};

impl Checker<'_, '_> {
    /// An expression used for its value: arrays and functions become pointers.
    pub fn value(&mut self, expression: Expression) -> Expression {
        let ty = match &expression.ty.kind {
            Kind::Array(element, _) => element.pointer(),
            Kind::Function(_) => expression.ty.pointer(),
            _ => return expression,
        };
        address(expression, ty)
    }

    /// An expression tested for being non-zero.
    pub fn condition(&mut self, expression: Expression) -> Result<Expression> {
        let expression = self.value(expression);
        self.note_lost_bits(&expression);
        if expression.ty.width().is_none() {
            return error(
                expression.span,
                format!("expected a number or a pointer, found `{}`", expression.ty),
            );
        }
        Ok(expression)
    }

    /// Converts between numbers and pointers, with no questions asked.
    pub fn convert(&mut self, operand: Expression, ty: &Type) -> Expression {
        let (span, ty) = (operand.span, ty.unqualified());
        if operand.ty.width() < ty.width() {
            self.note_lost_bits(&operand);
        }
        let qualifiers = |ty: &Type| {
            ty.pointee()
                .map(|target| (target.is_const, target.is_volatile, target.size()))
        };
        let becomes_bool = matches!(ty.kind, Kind::Bool) && !matches!(operand.ty.kind, Kind::Bool);
        match operand.node {
            Node::Integer { value, is_bare } if !ty.is_void() => with_bareness(
                Expression::integer(
                    if becomes_bool {
                        i64::from(value != 0)
                    } else {
                        value
                    },
                    ty,
                    span,
                ),
                is_bare,
            ),
            _ if becomes_bool => {
                let zero = Expression::integer(0, operand.ty.clone(), span);
                Expression::new(
                    Node::Compare(Condition::NotEqual, Box::new([operand, zero])),
                    ty,
                    span,
                )
            }
            _ if operand.ty.matches(&ty)
                && qualifiers(&operand.ty) == qualifiers(&ty)
                && !ty.is_void() =>
            {
                operand
            }
            _ => Expression::new(
                Node::Cast {
                    operand: Box::new(operand),
                    is_written: false,
                },
                ty,
                span,
            ),
        }
    }

    pub fn cast(&mut self, operand: Expression, ty: &Type, span: Span) -> Result<Expression> {
        let operand = self.value(operand);
        let is_scalar = operand.ty.width().is_some() && ty.width().is_some();
        if ty.is_record() && operand.ty.matches(ty) {
            return Ok(operand);
        }
        if !is_scalar && !ty.is_void() {
            return error(span, format!("cannot cast `{}` to `{ty}`", operand.ty));
        }
        let converted = self.convert(operand, ty);
        let operand = match converted.node {
            Node::Integer { .. } => {
                return Ok(with_bareness(Expression { span, ..converted }, false));
            }
            Node::Cast {
                operand,
                is_written: false,
            } => operand,
            _ => Box::new(converted),
        };
        Ok(Expression::new(
            Node::Cast {
                operand,
                is_written: true,
            },
            ty.unqualified(),
            span,
        ))
    }

    /// The conversion of an assignment, an argument or a result. As in CMOC, doubtful pointers only
    /// get a warning.
    pub fn assigned(&mut self, value: Expression, ty: &Type) -> Result<Expression> {
        let value = self.value(value);
        if ty.is_record() && value.ty.matches(ty) {
            return Ok(value);
        }
        if value.ty.width().is_none() || ty.width().is_none() {
            return error(value.span, format!("expected `{ty}`, found `{}`", value.ty));
        }
        let convention = |pointer: &Type| Some(pointer.pointee()?.signature()?.convention.clone());
        if convention(ty)
            .zip(convention(&value.ty))
            .is_some_and(|(wanted, found)| wanted != found)
        {
            return error(
                value.span,
                "this function takes its arguments another way; point to one of your own that calls it",
            );
        }
        let is_doubtful = match (ty.pointee(), value.ty.pointee()) {
            (Some(to), Some(from)) => {
                let differ_in_sign_only =
                    to.is_integer() && from.is_integer() && to.width() == from.width();
                let loses_const = from.is_const && !to.is_const;
                loses_const
                    || !(to.is_void() || from.is_void() || to.matches(from) || differ_in_sign_only)
            }
            (Some(_), None) => value.constant() != Some(0),
            (None, Some(_)) => !matches!(ty.kind, Kind::Bool),
            (None, None) => false,
        };
        if is_doubtful {
            self.warn(
                value.span,
                format!("`{}` is used as `{ty}` without a cast", value.ty),
            );
        }
        if let (Some(constant), Some(width)) = (value.constant(), ty.width())
            && value.is_bare_constant()
            && !matches!(ty.kind, Kind::Bool)
            && !(-i64::from(width.mask()) - 1..=i64::from(width.mask())).contains(&constant)
            // An unsigned constant with its top bit set, such as 0xFF00, is taken for a mask.
            && value.ty.width().is_some_and(|own| own.signed(constant as u32) >= 0 || constant < 0)
        {
            self.warn(value.span, format!("{constant} does not fit in `{ty}`"));
        }
        Ok(self.convert(value, ty))
    }

    /// Warns, on request, where the bits that CMOC's byte arithmetic drops would have mattered in
    /// ISO C.
    pub(super) fn note_lost_bits(&mut self, operand: &Expression) {
        if may_have_lost_bits(operand) {
            let message =
                "this gives a byte, where ISO C would give an `int`; cast an operand or the result";
            self.context
                .warn_on_request(Warning::GivesByte, operand.span, message);
        }
    }
}

fn may_have_lost_bits(expression: &Expression) -> bool {
    if let Node::Conditional(parts) = &expression.node {
        return expression.ty.is_byte() && parts[1..].iter().any(may_have_lost_bits);
    }
    let Node::Binary(operator, sides) = &expression.node else {
        return false;
    };
    let is_mask = |side: &Expression| {
        side.constant().map_or(
            side.ty.sign() == Sign::Unsigned && !may_have_lost_bits(side),
            |bits| bits >= 0,
        )
    };
    expression.ty.is_byte()
        && match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::ShiftLeft => true,
            Operator::And if sides.iter().any(is_mask) => false,
            Operator::Xor
                if expression.ty.sign() == Sign::Unsigned && sides[1].constant() == Some(255) =>
            {
                true
            }
            _ => sides.iter().any(may_have_lost_bits),
        }
}

pub(super) fn with_bareness(mut expression: Expression, bareness: bool) -> Expression {
    if let Node::Integer { is_bare, .. } = &mut expression.node {
        *is_bare = bareness;
    }
    expression
}

/// `&object`, as a pointer of type `ty`. An address that is a plain number, as in `offsetof`,
/// becomes that number.
pub(super) fn address(object: Expression, ty: Type) -> Expression {
    fn fixed(object: &Expression) -> Option<i64> {
        match &object.node {
            Node::Dereference(pointer) => pointer.constant(),
            Node::Member { record, offset, .. } => Some(fixed(record)? + i64::from(*offset)),
            _ => None,
        }
    }
    let span = object.span;
    match fixed(&object) {
        Some(value) => with_bareness(Expression::integer(value, ty, span), false),
        None => Expression::new(Node::AddressOf(Box::new(object)), ty, span),
    }
}
