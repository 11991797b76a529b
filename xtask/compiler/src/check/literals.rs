//! The types of numbers, characters and strings.

use super::Checker;
use super::tree::{Expression, Node};
use super::types::Type;
use crate::preprocess::literal::{NO_LONG_LONG, Number};
use crate::source::{Result, Span, error};

impl Checker<'_, '_> {
    /// A number has the first type that holds it, of those that its spelling allows.
    pub fn number(&mut self, number: &Number, span: Span) -> Result<Expression> {
        let is_long_long = number.longs > 1;
        let Ok(value) = u32::try_from(number.value) else {
            if is_long_long {
                return error(span, NO_LONG_LONG);
            }
            return error(span, "this number does not fit in 32 bits");
        };
        if is_long_long {
            self.warn(span, "there is no `long long`, so this number is a `long`");
        }

        let value = i64::from(value);
        let may_be_word = number.longs == 0;
        let may_be_signed = !number.is_unsigned;
        let may_be_unsigned =
            number.is_unsigned || !number.is_decimal || self.rules.decimal_may_be_unsigned;

        let ty = if may_be_word && may_be_signed && Type::INT.can_hold(value) {
            Type::INT
        } else if may_be_word && may_be_unsigned && Type::UNSIGNED.can_hold(value) {
            Type::UNSIGNED
        } else if may_be_signed && Type::LONG.can_hold(value) {
            Type::LONG
        } else {
            Type::UNSIGNED_LONG
        };
        Ok(Expression::integer(value, ty, span))
    }

    /// A character is a plain `char`, which a dialect with the promotions makes an `int` at once.
    pub fn character(&mut self, bytes: &[u8], span: Span) -> Result<Expression> {
        let &[byte] = bytes else {
            return error(span, "a character constant holds exactly one byte");
        };
        let character = Expression::integer(byte.into(), self.plain_char(), span);
        Ok(self.promote(character))
    }

    /// A string is an array in ROM. This adds its closing zero.
    pub fn string(&mut self, mut bytes: Vec<u8>, span: Span) -> Expression {
        bytes.push(0);
        let ty = self.plain_char().array(Some(bytes.len() as u32));
        let symbol = self.module.string(bytes, span);
        Expression::new(Node::Global(symbol), ty, span)
    }
}
