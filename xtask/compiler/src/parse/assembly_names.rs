//! Finds the C names in the operand of a line of inline assembly.
//!
//! `:name` must be a C name. Without the colon a name is C's only if C has declared it, and is
//! otherwise left to the assembler. Either may go on as in `:ship.position[1]`.

use super::Parser;
use crate::check::Meaning;
use crate::check::tree::Expression;
use crate::check::types::Type;
use crate::ir::{Fragment, Object};
use crate::preprocess::{Token, literal, spell};
use crate::source::{Result, Span, error};

const REGISTERS: [&str; 11] = ["a", "b", "d", "x", "y", "u", "s", "cc", "dp", "pc", "pcr"];

/// A part of a C variable.
struct Selected {
    ty: Type,
    /// In bytes, from the start of the variable.
    offset: i32,
}

impl Parser<'_, '_> {
    /// operand: (":" c-name | c-name | token)* comment?
    pub(super) fn assembly_operand(
        &mut self,
        operation: &str,
        mut rest: &[Token],
    ) -> Result<Vec<Fragment>> {
        let mut fragments = Vec::new();
        let mut previous = None;
        while let Some(token) = rest.first()
            && !starts_comment(previous, token)
        {
            rest = &rest[1..];
            fragments.push(self.operand_fragment(previous, token, &mut rest)?);
            previous = Some(token);
        }

        // CMOC writes a global as `_name,pcr`, which is why `leax :name` works there.
        let is_lea = operation.to_ascii_lowercase().starts_with("lea");
        if is_lea && matches!(fragments[..], [Fragment::Object(Object::Symbol(_), _)]) {
            fragments.push(Fragment::Text(",pcr".to_owned()));
        }

        // The rest is passed on, since it may not be a comment after all: only the assembler knows.
        fragments.extend(rest.iter().map(as_text));
        Ok(fragments)
    }

    /// What `token` becomes. If it starts a C name, the rest of that is taken from `rest`.
    fn operand_fragment(
        &mut self,
        previous: Option<&Token>,
        token: &Token,
        rest: &mut &[Token],
    ) -> Result<Fragment> {
        if token.is(":")
            && let [name, after @ ..] = *rest
            && name.is_name()
        {
            *rest = after;
            return self.required_c_name(name, rest);
        }

        if self.may_be_c_name(previous, token, rest.first())
            && let Some(fragment) = self.c_name(token, rest)?
        {
            return Ok(fragment);
        }
        Ok(as_text(token))
    }

    /// Whether a token without a colon is looked up in C.
    fn may_be_c_name(&self, previous: Option<&Token>, token: &Token, next: Option<&Token>) -> bool {
        let is_register = |register: &&str| token.text.eq_ignore_ascii_case(register);
        if !token.is_name() || REGISTERS.iter().any(is_register) {
            return false;
        }

        // The lexer cuts labels such as `@loop`, `.loop` and `loop@` in two.
        let follows = |text| previous.is_some_and(|before| before.is(text));
        let has_prefix = (follows("@") || follows(".")) && !token.follows_space;
        let has_suffix = next.is_some_and(|after| after.is("@"));
        if has_prefix || has_suffix {
            return false;
        }

        // A local variable has no address that could be an immediate value.
        let meaning = self.checker.scopes.meaning(&token.text);
        let is_local = matches!(meaning, Some(Meaning::Local(_)));
        !(is_local && follows("#"))
    }

    pub(super) fn required_c_name(
        &mut self,
        name: &Token,
        rest: &mut &[Token],
    ) -> Result<Fragment> {
        match self.c_name(name, rest)? {
            Some(fragment) => Ok(fragment),
            None => error(name.span, format!("`{}` is not a C variable", name.text)),
        }
    }

    /// c-name: name selector*
    ///
    /// Takes the selectors from `rest`. Gives `None` if C has no value of that name.
    fn c_name(&mut self, name: &Token, rest: &mut &[Token]) -> Result<Option<Fragment>> {
        let Some(binding) = self.checker.scopes.lookup(self.name_in_c(&name.text)) else {
            return Ok(None);
        };
        let object = match binding.meaning {
            Meaning::Local(slot) => Object::Slot(slot),
            Meaning::Global(symbol) => Object::Symbol(symbol),
            Meaning::Enumerator(value) => return Ok(Some(Fragment::Text(value.to_string()))),
            Meaning::Typedef => return Ok(None),
        };

        let mut ty = binding.ty.clone();
        let mut offset = 0;
        while let Some(part) = self.eat_selector(&ty, name.span, rest)? {
            ty = part.ty;
            offset += part.offset;
        }
        Ok(Some(Fragment::Object(object, offset)))
    }

    /// A global may also go by its label, `_name`.
    fn name_in_c<'n>(&self, written: &'n str) -> &'n str {
        let scopes = &self.checker.scopes;
        if scopes.lookup(written).is_none()
            && let Some(name) = written.strip_prefix('_')
            && let Some(Meaning::Global(_)) = scopes.meaning(name)
        {
            return name;
        }
        written
    }

    /// selector: "." name | "[" index "]"
    ///
    /// Takes one from `rest` if it follows with no space, and gives that part of a `whole`.
    fn eat_selector(
        &self,
        whole: &Type,
        span: Span,
        rest: &mut &[Token],
    ) -> Result<Option<Selected>> {
        match *rest {
            [dot, member, after @ ..] if dot.is(".") && !dot.follows_space => {
                *rest = after;
                self.select_member(whole, member, span).map(Some)
            }
            [open, after @ ..] if open.is("[") && !open.follows_space => {
                let close = after.iter().position(|token| token.is("]")).unwrap_or(0);
                let index = index_between_brackets(&after[..close], open.span)?;
                *rest = &after[close + 1..];
                Ok(Some(self.select_element(whole, index)))
            }
            _ => Ok(None),
        }
    }

    /// As `offsetof` does, this takes the address of the member in a struct at address 0.
    fn select_member(&self, whole: &Type, name: &Token, span: Span) -> Result<Selected> {
        let null = Expression::integer(0, whole.pointer(), span);
        let record = self.checker.dereference(null, span)?;
        let member = self.checker.member(record, &name.text, name.span)?;

        let ty = member.ty.clone();
        let address = self.checker.address_of(member, name.span)?;
        let offset = address.constant().unwrap_or(0) as i32;
        Ok(Selected { ty, offset })
    }

    /// Anything but an array is indexed by its bytes, so `:word[1]` is the low byte of a word.
    fn select_element(&self, whole: &Type, index: i16) -> Selected {
        let ty = match whole.element() {
            Some(element) => element.clone(),
            None => self.checker.plain_char(),
        };
        let size = ty.size().unwrap_or(1) as i16;
        let offset = index.wrapping_mul(size).into();
        Selected { ty, offset }
    }
}

/// index: "-"? number
fn index_between_brackets(tokens: &[Token], opening: Span) -> Result<i16> {
    match tokens {
        [number] => Ok(literal::number(number)?.value as i16),
        [minus, number] if minus.is("-") => {
            let magnitude = literal::number(number)?.value as i16;
            Ok(magnitude.wrapping_neg())
        }
        _ => {
            let found = spell(tokens);
            let message = format!("expected a number between `[` and `]`, found `{found}`");
            error(opening, message)
        }
    }
}

/// In lwasm a space ends the operand, and a comment needs no `;`.
fn starts_comment(previous: Option<&Token>, token: &Token) -> bool {
    let Some(previous) = previous else {
        return false;
    };
    token.follows_space && !previous.is(",") && !previous.is("#")
}

fn as_text(token: &Token) -> Fragment {
    let space = if token.follows_space { " " } else { "" };
    Fragment::Text(format!("{space}{}", token.text))
}
