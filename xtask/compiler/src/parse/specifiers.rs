//! The words that start a declaration, in any order: its storage class, its base type, qualifiers
//! such as `const`, and modifiers such as `inline`.

use super::{Parser, keywords};
use crate::check::Storage;
use crate::check::Wanted;
use crate::check::types::{Qualifiers, Type, TypeKind};
use crate::ir::{Sign, Width};
use crate::preprocess::literal::{NO_FLOATS, NO_LONG_LONG};
use crate::sorted::sort;
use crate::source::{Result, Span, error};

pub struct Specifiers {
    /// With its qualifiers. Each declarator derives its own type from this.
    pub ty: Type,
    pub storage: Storage,
    pub modifiers: Modifiers,
}

/// What a declaration says of a function, apart from its type.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    /// `inline`
    pub is_inline: bool,
    /// `_Noreturn`
    pub never_returns: bool,
    /// `interrupt`: it returns with `rti`.
    pub is_interrupt: bool,
    /// `asm`: it holds only assembly, and gets no frame.
    pub is_naked: bool,
    /// `__norts__`: an `asm` function that does not even get an `rts`.
    pub omits_return: bool,
    /// `__gcccall`: it takes its first arguments in registers.
    pub is_gcc_call: bool,
    /// `__cmoccall`: it takes them all on the stack, whatever is usual.
    pub is_cmoc_call: bool,
    /// The attribute `naked`, which is much like `asm`.
    pub has_naked_attribute: bool,
    /// The attribute `noinline`.
    pub is_never_inlined: bool,
    /// The attribute `used`: it stays in the ROM even if nothing uses it.
    pub is_kept: bool,
}

/// What the specifiers have said of the base type so far.
enum BaseType<'a> {
    Unsaid,
    /// Keywords such as `unsigned` and `long`. More may follow.
    Words(Vec<&'a str>),
    /// A struct, a union, an enum or a typedef.
    Whole(Type),
}

impl<'a> Parser<'a, '_> {
    /// Whether specifiers can start with the token at this position.
    pub(super) fn starts_type(&self, position: usize) -> bool {
        let word = &self.token_at(position).text;
        keywords::starts_declaration(word)
            || self.checker.scopes.typedef(word).is_some()
            || self.is_typeof_at(position)
    }

    pub(super) fn at_type(&self) -> bool {
        self.starts_type(self.position)
    }

    /// Whether a declaration starts here, even one whose type is misspelt.
    pub(super) fn at_declaration(&self) -> bool {
        self.at_type() || self.at_unknown_type()
    }

    /// Two names in a row can only be meant as a type and a variable.
    fn at_unknown_type(&self) -> bool {
        let is_undeclared = || self.checker.scopes.lookup(&self.peek().text).is_none();
        self.at_identifier() && keywords::is_identifier(self.peek_second()) && is_undeclared()
    }

    /// specifiers: (qualifier | modifier | storage-class | type-specifier)*
    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let start = self.peek().span;
        let mut qualifiers = Qualifiers::NONE;
        let mut modifiers = Modifiers::default();
        let mut storage = Storage::Unsaid;
        let mut base = BaseType::Unsaid;

        while self.eat_qualifier(&mut qualifiers)?
            || self.eat_modifier(&mut modifiers)
            || self.eat_storage_class(&mut storage)
            || self.eat_type_specifier(&mut base)?
        {}

        let ty = match base {
            // Old C takes a missing type for `int`.
            BaseType::Unsaid => self.checker.int(),
            BaseType::Words(words) => self.type_of_words(words, self.since(start))?,
            BaseType::Whole(ty) => ty,
        };
        Ok(Specifiers {
            ty: ty.qualified(qualifiers),
            storage,
            modifiers,
        })
    }

    /// qualifier: "const" | "volatile" | "restrict" | attribute+
    pub(super) fn eat_qualifier(&mut self, qualifiers: &mut Qualifiers) -> Result<bool> {
        if self.at("__attribute__") {
            self.attributes()?;
            return Ok(true);
        }

        let token = self.peek();
        match &*token.text {
            "const" => qualifiers.is_const = true,
            "volatile" => qualifiers.is_volatile = true,
            "restrict" => self.checker.unportable(token.span, "has no `restrict`"),
            _ => return Ok(false),
        }
        self.advance();
        Ok(true)
    }

    /// modifier: "inline" | "_Noreturn" | "interrupt" | "asm" | "__norts__" | "__gcccall"
    ///         | "__cmoccall"
    pub(super) fn eat_modifier(&mut self, modifiers: &mut Modifiers) -> bool {
        let token = self.peek();
        match &*token.text {
            "inline" => {
                modifiers.is_inline = true;
                self.checker.unportable(token.span, "has no `inline`");
            }
            "_Noreturn" => {
                modifiers.never_returns = true;
                self.checker.unportable(token.span, "has no `_Noreturn`");
            }
            "interrupt" => modifiers.is_interrupt = true,
            "asm" => modifiers.is_naked = true,
            "__norts__" => modifiers.omits_return = true,
            "__gcccall" | "_CMOC_fpir_" => modifiers.is_gcc_call = true,
            "__cmoccall" => modifiers.is_cmoc_call = true,
            _ => return false,
        }
        self.advance();
        true
    }

    /// storage-class: "typedef" | "extern" | "static" | "auto" | "register"
    fn eat_storage_class(&mut self, storage: &mut Storage) -> bool {
        if self.eat("auto") || self.eat("register") {
            return true;
        }

        let token = self.peek();
        let said = match &*token.text {
            "typedef" => Storage::Typedef,
            "extern" => Storage::Extern,
            "static" => Storage::Static,
            _ => return false,
        };
        self.advance();

        if *storage != Storage::Unsaid && *storage != said {
            let message = format!("`{}` replaces the storage class before it", token.text);
            self.checker.advise(token.span, message);
        }
        *storage = said;
        true
    }

    /// type-specifier: type-word | whole-type
    fn eat_type_specifier(&mut self, base: &mut BaseType<'a>) -> Result<bool> {
        let token = self.peek();
        if token.is("float") || token.is("double") {
            return error(token.span, NO_FLOATS);
        }

        let is_type_word = keywords::is_type_word(&token.text);
        match base {
            BaseType::Unsaid if is_type_word => *base = BaseType::Words(vec![&self.advance().text]),
            BaseType::Words(words) if is_type_word => words.push(&self.advance().text),
            BaseType::Unsaid => match self.eat_whole_type()? {
                Some(ty) => *base = BaseType::Whole(ty),
                None => return Ok(false),
            },
            // Once there is a type, even a typedef's name is the name that is being declared.
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// whole-type: record | enum | typeof | typedef-name
    fn eat_whole_type(&mut self) -> Result<Option<Type>> {
        let token = self.peek();
        if token.is("struct") || token.is("union") {
            return self.nested(Self::record).map(Some);
        }
        if token.is("enum") {
            return self.enumeration().map(Some);
        }
        if self.is_typeof_at(self.position) {
            return self.nested(Self::type_of).map(Some);
        }
        if let Some(ty) = self.checker.scopes.typedef(&token.text).cloned() {
            self.advance();
            return Ok(Some(ty));
        }

        if self.at_unknown_type() {
            let hint = self.checker.hint_for(&token.text, Wanted::Type);
            return error(token.span, format!("`{}` is not a type{hint}", token.text));
        }
        Ok(None)
    }

    /// The type that keywords such as `long unsigned int` make, in whatever order they come.
    fn type_of_words(&mut self, mut words: Vec<&str>, span: Span) -> Result<Type> {
        let stated_sign = remove_sign(&mut words);
        let sign = stated_sign.unwrap_or(Sign::Signed);
        let widths = self.checker.rules_at(span).integers;

        sort(&mut words);
        let ty = match words[..] {
            ["void"] if stated_sign.is_none() => Type::VOID,
            ["_Bool"] if stated_sign.is_none() => {
                self.checker.unportable(span, "has no `_Bool`");
                Type::plain(TypeKind::Bool)
            }
            ["char"] if stated_sign.is_none() => self.checker.plain_char(),
            ["char"] => Type::integer(Width::Byte, sign),
            [] | ["int"] | ["short"] | ["int", "short"] => self.checker.integer(widths[0], sign),
            ["long"] | ["int", "long"] => self.checker.integer(widths[1], sign),
            ["long", "long"] | ["int", "long", "long"] => match widths.get(2) {
                Some(&width) => self.checker.integer(width, sign),
                None => return error(span, NO_LONG_LONG),
            },
            _ => return error(span, "these words do not make a type"),
        };
        Ok(ty)
    }
}

/// Takes the first `signed` or `unsigned` out of the words.
fn remove_sign(words: &mut Vec<&str>) -> Option<Sign> {
    let is_sign = |word: &&str| matches!(*word, "signed" | "unsigned");
    let position = words.iter().position(is_sign)?;
    match words.remove(position) {
        "signed" => Some(Sign::Signed),
        _ => Some(Sign::Unsigned),
    }
}
