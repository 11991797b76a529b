//! Evaluates the expression of an `#if`, after its macros are expanded.
//!
//! Its arithmetic has 64 bits, whatever the sizes of the program's types.

use super::{Token, TokenKind, literal, precedence};
use crate::dialect::Rules;
use crate::limits;
use crate::source::{Result, Span, error};
use rotor_text::Encoding;

/// An error about the expression as a whole points at `directive`.
pub fn is_true(expression: &[Token], directive: Span) -> Result<bool> {
    let mut evaluator = Evaluator {
        rest: expression,
        directive,
        depth: 0,
        is_live: true,
    };
    let value = evaluator.conditional()?;

    if let Some(extra) = evaluator.rest.first() {
        let message = format!("expected an operator, found `{}`", extra.text);
        return error(extra.span, message);
    }
    Ok(value.is_true())
}

#[derive(Clone, Copy)]
struct Integer {
    bits: i64,
    is_unsigned: bool,
}

impl Integer {
    fn signed(value: impl Into<i64>) -> Integer {
        Integer {
            bits: value.into(),
            is_unsigned: false,
        }
    }

    fn is_true(self) -> bool {
        self.bits != 0
    }
}

struct Evaluator<'t> {
    /// The tokens that are still to be read.
    rest: &'t [Token],
    directive: Span,
    /// How many brackets and prefix operators are open.
    depth: usize,
    /// False on the side of `&&`, `||` or `?:` that does not count, where dividing by zero is
    /// harmless.
    is_live: bool,
}

impl Evaluator<'_> {
    /// conditional: binary ("?" conditional ":" conditional)?
    fn conditional(&mut self) -> Result<Integer> {
        let test = self.binary(precedence::WEAKEST)?;
        if !self.eat("?") {
            return Ok(test);
        }

        let yes = self.live_if(test.is_true(), |this| this.nested(Self::conditional))?;
        self.expect(":")?;
        let no = self.live_if(!test.is_true(), |this| this.nested(Self::conditional))?;

        let chosen = if test.is_true() { yes } else { no };
        Ok(Integer {
            bits: chosen.bits,
            is_unsigned: yes.is_unsigned || no.is_unsigned,
        })
    }

    /// binary: unary (operator unary)*
    ///
    /// Stops before an operator whose precedence is below `weakest`.
    fn binary(&mut self, weakest: u8) -> Result<Integer> {
        let mut left = self.unary()?;

        while let Some(operator) = self.rest.first()
            && let Some(strength) = precedence::of(&operator.text)
            && strength >= weakest
        {
            self.rest = &self.rest[1..];
            let right_counts = match &*operator.text {
                "&&" => left.is_true(),
                "||" => !left.is_true(),
                _ => true,
            };
            let right = self.live_if(right_counts, |this| this.binary(strength + 1))?;

            match apply(&operator.text, left, right) {
                Some(value) => left = value,
                None if self.is_live => return error(operator.span, "division by zero"),
                None => {}
            }
        }
        Ok(left)
    }

    /// unary: ("+" | "-" | "~" | "!") unary | "(" conditional ")" | primary
    fn unary(&mut self) -> Result<Integer> {
        let Some(token) = self.rest.split_off_first() else {
            let message = "this condition ends where a value should follow";
            return error(self.directive, message);
        };

        match &*token.text {
            operator @ ("+" | "-" | "~" | "!") => {
                let operand = self.nested(Self::unary)?;
                Ok(apply_prefix(operator, operand))
            }
            "(" => {
                let inner = self.nested(Self::conditional)?;
                self.expect(")")?;
                Ok(inner)
            }
            _ => primary(token),
        }
    }

    /// Reads the next token if it has this text.
    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest.first().is_some_and(|next| next.is(text));
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if !self.eat(text) {
            return error(self.directive, format!("this condition lacks a `{text}`"));
        }
        Ok(())
    }

    /// Reads a rule that may contain itself, within the limit that protects the stack.
    fn nested(&mut self, rule: fn(&mut Self) -> Result<Integer>) -> Result<Integer> {
        if self.depth == limits::NESTING {
            let limit = limits::NESTING;
            let message = format!("this condition is nested more than {limit} deep");
            return error(self.directive, message);
        }

        self.depth += 1;
        let value = rule(self);
        self.depth -= 1;
        value
    }

    /// Reads an operand whose value matters only if it `counts`.
    fn live_if(
        &mut self,
        counts: bool,
        rule: impl FnOnce(&mut Self) -> Result<Integer>,
    ) -> Result<Integer> {
        let was_live = self.is_live;
        self.is_live = was_live && counts;
        let value = rule(self);
        self.is_live = was_live;
        value
    }
}

/// primary: number | character | name
fn primary(token: &Token) -> Result<Integer> {
    match token.kind {
        TokenKind::Number => {
            let number = literal::number(token)?;
            Ok(Integer {
                bits: number.value as i64,
                is_unsigned: number.is_unsigned,
            })
        }
        TokenKind::Character => {
            let quoted = literal::quoted(token, Encoding::UTF_8, &Rules::ISO)?;
            let byte = quoted.bytes.last().copied().unwrap_or(0);
            Ok(Integer::signed(byte as i8))
        }
        // A name that is still here is no macro, and C counts it as zero.
        TokenKind::Name => Ok(Integer::signed(0)),
        _ => {
            let message = format!("expected a value, found `{}`", token.text);
            error(token.span, message)
        }
    }
}

fn apply_prefix(operator: &str, operand: Integer) -> Integer {
    let bits = match operator {
        "!" => return Integer::signed(!operand.is_true()),
        "-" => operand.bits.wrapping_neg(),
        "~" => !operand.bits,
        _ => operand.bits,
    };
    Integer { bits, ..operand }
}

/// `None` for a division by zero.
fn apply(operator: &str, left: Integer, right: Integer) -> Option<Integer> {
    let is_unsigned = match operator {
        "<<" | ">>" => left.is_unsigned,
        _ => left.is_unsigned || right.is_unsigned,
    };

    // 128 bits hold both the signed and the unsigned numbers, so one set of operators serves both.
    let widen = |value: Integer| {
        if is_unsigned {
            i128::from(value.bits as u64)
        } else {
            i128::from(value.bits)
        }
    };
    let left = widen(left);
    let right = widen(right);
    let shift_count = right.rem_euclid(i64::BITS.into());

    let truth = |holds: bool| Some(Integer::signed(holds));
    let result = match operator {
        "||" => return truth(left != 0 || right != 0),
        "&&" => return truth(left != 0 && right != 0),
        "==" => return truth(left == right),
        "!=" => return truth(left != right),
        "<" => return truth(left < right),
        ">" => return truth(left > right),
        "<=" => return truth(left <= right),
        ">=" => return truth(left >= right),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "<<" => left << shift_count,
        ">>" => left >> shift_count,
        "+" => left + right,
        "-" => left - right,
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    };

    let bits = result as i64;
    Some(Integer { bits, is_unsigned })
}
