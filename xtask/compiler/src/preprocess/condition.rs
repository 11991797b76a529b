//! Evaluates the expression of an `#if`, after its macros are expanded.

use super::{Kind, Token, literal};
use crate::source::{Result, Span, error};
use crate::{Dialect, limits};
use rotor_text::Encoding;

/// How tightly a binary operator binds; the parser of C uses the same table.
pub fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => return None,
    })
}

pub fn holds(tokens: &[Token], directive: Span) -> Result<bool> {
    let mut reader = Reader {
        tokens,
        directive,
        depth: 0,
    };
    let value = reader.conditional(true)?;
    match reader.tokens.first() {
        Some(extra) => error(
            extra.span,
            format!("expected an operator, found `{}`", extra.text),
        ),
        None => Ok(value.bits != 0),
    }
}

#[derive(Clone, Copy)]
struct Integer {
    bits: i64,
    is_unsigned: bool,
}

fn signed(bits: impl Into<i64>) -> Integer {
    Integer {
        bits: bits.into(),
        is_unsigned: false,
    }
}

struct Reader<'a> {
    tokens: &'a [Token],
    directive: Span,
    depth: usize,
}

/// `evaluated` is false on the side of `&&`, `||` or `?:` that does not count, where dividing by
/// zero is harmless.
impl Reader<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.tokens.first().is_some_and(|next| next.is(text))
            && self.tokens.split_off_first().is_some()
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            Ok(())
        } else {
            error(self.directive, format!("this condition lacks a `{text}`"))
        }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Integer>) -> Result<Integer> {
        if self.depth == limits::NESTING {
            return error(
                self.directive,
                format!(
                    "this condition is nested more than {} deep",
                    limits::NESTING
                ),
            );
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, evaluated: bool) -> Result<Integer> {
        let test = self.binary(1, evaluated)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.nested(|reader| reader.conditional(evaluated && test.bits != 0))?;
        self.expect(":")?;
        let no = self.nested(|reader| reader.conditional(evaluated && test.bits == 0))?;
        Ok(Integer {
            bits: if test.bits != 0 { yes.bits } else { no.bits },
            is_unsigned: yes.is_unsigned || no.is_unsigned,
        })
    }

    fn binary(&mut self, weakest: u8, evaluated: bool) -> Result<Integer> {
        let mut left = self.unary(evaluated)?;
        while let Some(operator) = self.tokens.first()
            && let Some(strength) =
                precedence(&operator.text).filter(|&strength| strength >= weakest)
        {
            self.tokens = &self.tokens[1..];
            let decided =
                operator.is("&&") && left.bits == 0 || operator.is("||") && left.bits != 0;
            let right = self.binary(strength + 1, evaluated && !decided)?;
            left = match apply(&operator.text, left, right) {
                Some(value) => value,
                None if evaluated => return error(operator.span, "division by zero"),
                None => left,
            };
        }
        Ok(left)
    }

    fn unary(&mut self, evaluated: bool) -> Result<Integer> {
        let Some(token) = self.tokens.split_off_first() else {
            return error(
                self.directive,
                "this condition ends where a value should follow",
            );
        };
        let mut operand = || self.nested(|reader| reader.unary(evaluated));
        match (token.kind, &*token.text) {
            (Kind::Name, _) => Ok(signed(0)),
            (Kind::Number, _) => literal::number(token).map(|number| Integer {
                bits: number.value as i64,
                is_unsigned: number.is_unsigned,
            }),
            (Kind::Character, _) => Ok(signed(
                literal::quoted(token, Encoding::UTF_8, Dialect::C99)?
                    .bytes
                    .last()
                    .map_or(0, |&byte| byte as i8),
            )),
            (_, "+") => operand(),
            (_, "-") => operand().map(|value| Integer {
                bits: value.bits.wrapping_neg(),
                ..value
            }),
            (_, "~") => operand().map(|value| Integer {
                bits: !value.bits,
                ..value
            }),
            (_, "!") => operand().map(|value| signed(value.bits == 0)),
            (_, "(") => {
                let value = self.nested(|reader| reader.conditional(evaluated))?;
                self.expect(")").map(|()| value)
            }
            _ => error(
                token.span,
                format!("expected a value, found `{}`", token.text),
            ),
        }
    }
}

fn apply(operator: &str, left: Integer, right: Integer) -> Option<Integer> {
    let is_shift = matches!(operator, "<<" | ">>");
    let is_unsigned = left.is_unsigned || right.is_unsigned && !is_shift;
    let widen = |value: Integer| {
        if is_unsigned {
            i128::from(value.bits as u64)
        } else {
            i128::from(value.bits)
        }
    };
    let (a, b) = (widen(left), widen(right));
    let result = match operator {
        "||" => return Some(signed(a != 0 || b != 0)),
        "&&" => return Some(signed(a != 0 && b != 0)),
        "==" => return Some(signed(a == b)),
        "!=" => return Some(signed(a != b)),
        "<" => return Some(signed(a < b)),
        ">" => return Some(signed(a > b)),
        "<=" => return Some(signed(a <= b)),
        ">=" => return Some(signed(a >= b)),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "<<" => a << (b & 63),
        ">>" => a >> (b & 63),
        "+" => a + b,
        "-" => a - b,
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    };
    Some(Integer {
        bits: result as i64,
        is_unsigned,
    })
}
