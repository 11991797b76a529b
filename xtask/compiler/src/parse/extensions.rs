//! GNU's and C11's words that mean something only where a program has not declared them, since
//! older programs may use them as names.

use super::Parser;
use crate::check::tree::Expression;
use crate::check::types::Type;
use crate::preprocess::Token;
use crate::source::{Result, Span};

/// The first release had no such keywords or functions, so a program may call its own before it
/// has declared it.
const LATER_NAMES: [&str; 8] = [
    "typeof",
    "static_assert",
    "div",
    "isprint",
    "isxdigit",
    "snprintf",
    "strncat",
    "vsnprintf",
];

/// Those of the later names that these tokens define as functions.
pub fn later_names_defined(tokens: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    // The token before each bracket that is open.
    let mut called = Vec::new();

    for three in tokens.windows(3) {
        let [before, token, after] = three else {
            continue;
        };
        if token.is("(") {
            called.push(&*before.text);
        } else if token.is(")")
            && let Some(name) = called.pop()
            && after.is("{")
            && LATER_NAMES.contains(&name)
            && !names.contains(&name)
        {
            names.push(name);
        }
    }
    names
}

impl Parser<'_, '_> {
    /// Whether the token at this position is `word`, used as a keyword.
    fn is_keyword_at(&self, position: usize, word: &str) -> bool {
        let Some([token, next, ..]) = self.tokens.get(position..) else {
            return false;
        };
        token.is(word)
            && next.is("(")
            && self.checker.scopes.lookup(word).is_none()
            && !self.own_functions.contains(&word)
    }

    pub(super) fn at_static_assert(&self) -> bool {
        self.at("_Static_assert") || self.is_keyword_at(self.position, "static_assert")
    }

    pub(super) fn is_typeof_at(&self, position: usize) -> bool {
        self.token_at(position).is("__typeof__") || self.is_keyword_at(position, "typeof")
    }

    /// typeof: "typeof" "(" (type-name | expression) ")"
    pub(super) fn type_of(&mut self) -> Result<Type> {
        let keyword = self.advance();
        self.checker.unportable(keyword.span, "has no `typeof`");

        self.expect("(")?;
        let ty = if self.at_type() {
            self.type_name()?
        } else {
            self.expression()?.ty
        };
        self.expect(")")?;
        Ok(ty)
    }

    /// types-compatible: "(" type-name "," type-name ")"
    ///
    /// It follows `__builtin_types_compatible_p`, which stands at `start`.
    pub(super) fn types_compatible(&mut self, start: Span) -> Result<Expression> {
        self.expect("(")?;
        let first = self.type_name()?;
        self.expect(",")?;
        let second = self.type_name()?;
        self.expect(")")?;

        let are_compatible = first.matches(&second).into();
        let int = self.checker.int();
        Ok(Expression::integer(are_compatible, int, self.since(start)))
    }
}
