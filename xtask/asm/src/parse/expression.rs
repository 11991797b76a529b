//! Expressions and numbers. lwasm and as09 differ in precedence and in a few spellings.

use super::cursor::{Cursor, Name, is_name_part, is_name_start};
use super::{Assembler, Dialect, Fault, Parsed};
use crate::expr::{Binary, Expr, Term, Unary};

const MAX_NESTING: usize = 64;

/// Spelling, meaning, and precedence in lwasm and in as09, longest spellings first. lwasm 4.21 has
/// no shifts or comparisons; they are accepted all the same.
const OPERATORS: [(&str, Binary, u8, u8); 22] = [
    ("||", Binary::LogicalOr, 1, 1),
    ("&&", Binary::LogicalAnd, 1, 2),
    ("<<", Binary::ShiftLeft, 8, 8),
    (">>", Binary::ShiftRight, 8, 8),
    ("<=", Binary::LessOrEqual, 7, 7),
    (">=", Binary::GreaterOrEqual, 7, 7),
    ("==", Binary::Equal, 6, 6),
    ("!=", Binary::NotEqual, 6, 6),
    ("<>", Binary::NotEqual, 6, 6),
    ("<", Binary::Less, 7, 7),
    (">", Binary::Greater, 7, 7),
    ("=", Binary::Equal, 6, 6),
    ("|", Binary::Or, 3, 3),
    ("!", Binary::Or, 3, 3),
    ("^", Binary::Xor, 3, 4),
    ("&", Binary::And, 3, 5),
    ("+", Binary::Add, 9, 9),
    ("-", Binary::Subtract, 9, 9),
    ("*", Binary::Multiply, 10, 10),
    ("/", Binary::Divide, 10, 10),
    ("\\", Binary::Divide, 10, 10),
    ("%", Binary::Remainder, 10, 10),
];
const UNARY_PRECEDENCE: u8 = 11;

impl Assembler<'_, '_> {
    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let mut expr = Expr::default();
        self.binary(cursor, 0, 0, &mut expr.0)?;
        Ok(expr)
    }

    /// An expression that decides how the source is read, and so cannot wait for the linker.
    pub(super) fn constant(&mut self, cursor: &mut Cursor) -> Parsed<i32> {
        let start = cursor.position;
        let expr = self.expression(cursor)?;
        self.known_number(&expr).ok_or_else(|| {
            let message = match expr.symbols().next() {
                Some(symbol) => {
                    format!(
                        "this value must be known here, and `{}` is not",
                        self.object.symbols[symbol].name
                    )
                }
                None => "division by zero".to_owned(),
            };
            Fault::new(message, cursor.since(start))
        })
    }

    /// `binary = unary (operator binary)*`, for the operators of at least the given precedence.
    fn binary(
        &mut self,
        cursor: &mut Cursor,
        least: u8,
        depth: usize,
        terms: &mut Vec<Term>,
    ) -> Parsed {
        if depth > MAX_NESTING {
            let message = format!("this expression is nested more than {MAX_NESTING} deep");
            return Err(Fault::new(message, cursor.position..cursor.position + 1));
        }
        self.unary(cursor, depth, terms)?;
        loop {
            let mut ahead = *cursor;
            let Some(&(_, operator, lwasm, as09)) =
                OPERATORS.iter().find(|operator| ahead.eat(operator.0))
            else {
                return Ok(());
            };
            let precedence = if self.dialect == Dialect::Lwasm {
                lwasm
            } else {
                as09
            };
            if precedence < least {
                return Ok(());
            }
            *cursor = ahead;
            self.binary(cursor, precedence + 1, depth + 1, terms)?;
            terms.push(Term::Binary(operator));
        }
    }

    /// `unary = "(" binary ")" | ("+" | "-" | "~" | "^" | "!") unary | ("hi" | "lo") binary |
    /// primary`
    fn unary(&mut self, cursor: &mut Cursor, depth: usize, terms: &mut Vec<Term>) -> Parsed {
        cursor.skip_gap();
        if cursor.eat("(") {
            self.binary(cursor, 0, depth + 1, terms)?;
            return cursor.expect(")");
        }
        // Sources written in the Vide IDE mark constants with `#` wherever they stand.
        if cursor.eat("+") || (self.dialect == Dialect::As09 && cursor.eat("#")) {
            return self.binary(cursor, UNARY_PRECEDENCE, depth + 1, terms);
        }
        let mut ahead = *cursor;
        let word = if self.dialect == Dialect::As09 {
            ahead.word()
        } else {
            ""
        };
        let (operator, precedence) = match word {
            "hi" | "HI" if !self.is_defined(word) => (Unary::High, 0),
            "lo" | "LO" if !self.is_defined(word) => (Unary::Low, 0),
            "" if ahead.eat("-") => (Unary::Negate, UNARY_PRECEDENCE),
            "" if ahead.eat("~") || ahead.eat("^") => (Unary::Complement, UNARY_PRECEDENCE),
            "" if ahead.eat("!") => (Unary::Not, UNARY_PRECEDENCE),
            _ => {
                terms.push(self.primary(cursor)?);
                return Ok(());
            }
        };
        *cursor = ahead;
        self.binary(cursor, precedence, depth + 1, terms)?;
        terms.push(Term::Unary(operator));
        Ok(())
    }

    /// `primary = number | character | name | "sizeof{" name "}" | "*"`
    fn primary(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        let start = cursor.position;
        let mut characters = cursor.rest().chars();
        let (first, second) = (
            characters.next().unwrap_or(' '),
            characters.next().unwrap_or(' '),
        );
        match first {
            '*' | '.' | '$'
                if first == '*'
                    || !(is_name_part(second) || (first == '$' && self.is_signed_hex(second))) =>
            {
                cursor.next();
                Ok(self.here(cursor.since(start)))
            }
            '\'' | '"' => self.characters(cursor).map(Term::Number),
            '0'..='9' | '$' | '%' | '&' => number(cursor).map(Term::Number),
            '@' if second.is_ascii_digit() => number(cursor).map(Term::Number),
            _ if is_name_start(first) => {
                let name = cursor.name()?;
                if name.text == "sizeof" && cursor.eat("{") {
                    let text = &format!("sizeof{{{}}}", cursor.name()?.text);
                    cursor.expect("}")?;
                    return Ok(self.reference(&Name {
                        text,
                        columns: cursor.since(start),
                    }));
                }
                Ok(self.reference(&name))
            }
            _ => Err(cursor.expected("a value")),
        }
    }

    /// lwasm reads `$-1` as a number, and as09 as the address before this one.
    fn is_signed_hex(&self, after_dollar: char) -> bool {
        self.dialect == Dialect::Lwasm && after_dollar == '-'
    }

    /// lwasm's `'A` and `"AB`, whose closing quote is optional, or as09's `'A'` and `"A"`.
    fn characters(&mut self, cursor: &mut Cursor) -> Parsed<i32> {
        let start = cursor.position;
        let bytes = if self.dialect == Dialect::As09 && cursor.peek() == Some('"') {
            cursor.string_bytes(true)?
        } else {
            let quote = cursor.next();
            let mut bytes = Vec::new();
            for _ in 0..if quote == Some('"') { 2 } else { 1 } {
                bytes.push(match cursor.next().filter(char::is_ascii) {
                    Some('\\') if self.dialect == Dialect::As09 => cursor.escape(),
                    Some(character) => character as u8,
                    None => {
                        return Err(Fault::new(
                            "expected an ASCII character after the quote",
                            cursor.since(start),
                        ));
                    }
                });
            }
            if cursor.peek() == quote {
                cursor.next();
            }
            bytes
        };
        if !(1..=4).contains(&bytes.len()) {
            return Err(Fault::new(
                "a string used as a number needs 1 to 4 characters",
                cursor.since(start),
            ));
        }
        Ok(bytes
            .iter()
            .fold(0, |value, &byte| value << 8 | i32::from(byte)))
    }
}

/// `$1F 0x1F 1Fh`, `%11 0b11 11b`, `@17 17o 17q`, `&10 10`, or `base#digits`.
fn number(cursor: &mut Cursor) -> Parsed<i32> {
    let start = cursor.position;
    let prefix = [("$", 16), ("%", 2), ("@", 8), ("&", 10)]
        .into_iter()
        .find(|(prefix, _)| cursor.eat(prefix));
    let negative = prefix.is_some() && cursor.eat("-");
    let word = cursor
        .take_while(|character| character.is_ascii_alphanumeric())
        .to_ascii_lowercase();
    let parse = |digits: Option<&str>, radix| u32::from_str_radix(digits?, radix).ok();
    let value = if let Some((_, radix)) = prefix {
        parse(Some(&word), radix)
    } else if cursor.peek() == Some('#') {
        cursor.next();
        let digits = cursor.take_while(|character| character.is_ascii_alphanumeric());
        word.parse()
            .ok()
            .filter(|radix| (2..=36).contains(radix))
            .and_then(|radix| parse(Some(digits), radix))
    } else {
        parse(Some(&word), 10)
            .or_else(|| parse(word.strip_prefix("0x"), 16))
            .or_else(|| parse(word.strip_suffix('h'), 16))
            .or_else(|| parse(word.strip_prefix("0b").or(word.strip_suffix('b')), 2))
            .or_else(|| parse(word.strip_suffix(['o', 'q']), 8))
    };
    let value = value.ok_or_else(|| {
        Fault::new(
            "this is not a number of at most 32 bits",
            cursor.since(start),
        )
    })? as i32;
    Ok(if negative {
        value.wrapping_neg()
    } else {
        value
    })
}
