//! The words that start a declaration: storage, qualifiers, base types, structs and enums.

use super::Parser;
use crate::check::tree::Expression;
use crate::check::types::{Kind, Record, Type};
use crate::check::{LayoutBuilder, Meaning, Storage};
use crate::ir::{Sign, Width};
use crate::preprocess::literal::{NO_FLOATS, NO_LONG_LONG};
use crate::source::{Result, Span, error};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub is_inline: bool,
    pub is_interrupt: bool,
    pub is_naked: bool,
    pub omits_return: bool,
    pub never_returns: bool,
    /// It stays in the ROM even if nothing uses it.
    pub is_kept: bool,
    pub is_gcc_call: bool,
}

pub struct Specifiers {
    pub ty: Type,
    pub storage: Storage,
    pub modifiers: Modifiers,
}

fn starts_declaration(word: &str) -> bool {
    matches!(
        word,
        "void"
            | "_Bool"
            | "char"
            | "short"
            | "int"
            | "long"
            | "signed"
            | "unsigned"
            | "float"
            | "double"
            | "struct"
            | "union"
            | "enum"
            | "const"
            | "volatile"
            | "restrict"
            | "typedef"
            | "extern"
            | "static"
            | "auto"
            | "register"
            | "inline"
            | "_Noreturn"
            | "interrupt"
            | "__norts__"
            | "__gcccall"
            | "__attribute__"
            | "_CMOC_fpir_"
    )
}

pub fn is_keyword(word: &str) -> bool {
    starts_declaration(word)
        || matches!(
            word,
            "if" | "else"
                | "while"
                | "do"
                | "for"
                | "switch"
                | "case"
                | "default"
                | "break"
                | "continue"
                | "goto"
                | "return"
                | "sizeof"
                | "asm"
                | "_Static_assert"
        )
}

impl Parser<'_, '_> {
    pub(super) fn type_follows(&self, ahead: usize) -> bool {
        let word = &self.peek_at(ahead).text;
        starts_declaration(word) || self.checker.typedef(word).is_some()
    }

    /// specifiers: (storage | qualifier | modifier | type-word | record | enum | typedef-name)*
    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let start = self.peek().span;
        let (mut storage, mut modifiers) = (Storage::Unsaid, Modifiers::default());
        let (mut named, mut words) = (None, Vec::new());
        let (mut is_const, mut is_volatile) = (false, false);
        loop {
            if self.qualifier(&mut is_const, &mut is_volatile)? || self.modifier(&mut modifiers) {
                continue;
            }
            let token = self.peek();
            let has_type = named.is_some() || !words.is_empty();
            match &*token.text {
                word @ ("typedef" | "extern" | "static") => {
                    let said = match word {
                        "typedef" => Storage::Typedef,
                        "extern" => Storage::Extern,
                        _ => Storage::Static,
                    };
                    if storage != Storage::Unsaid && storage != said {
                        let message = format!("`{word}` replaces the storage class before it");
                        self.checker.advise(token.span, message);
                    }
                    storage = said;
                }
                "auto" | "register" => {}
                "float" | "double" => return error(token.span, NO_FLOATS),
                word @ ("void" | "_Bool" | "char" | "short" | "int" | "long" | "signed"
                | "unsigned")
                    if named.is_none() =>
                {
                    words.push(word)
                }
                "struct" | "union" | "enum" if !has_type => {
                    named = Some(if token.is("enum") {
                        self.enumeration()?
                    } else {
                        self.nested(Self::record)?
                    });
                    continue;
                }
                word => match self.checker.typedef(word).filter(|_| !has_type) {
                    Some(ty) => named = Some(ty.clone()),
                    None if !has_type && self.at_unknown_type() => {
                        return error(token.span, format!("`{word}` is not a type"));
                    }
                    None => break,
                },
            }
            self.advance();
        }
        let ty = named.map_or_else(|| self.base_type(words, self.since(start)), Ok)?;
        Ok(Specifiers {
            ty: ty.qualified(is_const, is_volatile),
            storage,
            modifiers,
        })
    }

    /// Two names in a row can only be a type and a variable.
    pub(super) fn at_unknown_type(&self) -> bool {
        let next = self.peek_at(1);
        self.at_identifier()
            && self.checker.lookup(&self.peek().text).is_none()
            && next.kind == super::Kind::Name
            && !is_keyword(&next.text)
    }

    fn base_type(&mut self, mut words: Vec<&str>, span: Span) -> Result<Type> {
        let sign = words
            .iter()
            .position(|word| word.ends_with("signed"))
            .map(|at| words.remove(at));
        let integer = |width| {
            Type::integer(
                width,
                if sign == Some("unsigned") {
                    Sign::Unsigned
                } else {
                    Sign::Signed
                },
            )
        };
        words.sort_unstable();
        Ok(match (&words[..], sign) {
            (["void"], None) => Type::VOID,
            (["_Bool"], None) => {
                self.checker.unportable(span, "has no `_Bool`");
                Type::plain(Kind::Bool)
            }
            (["char"], None) => self.checker.plain_char(),
            (["char"], _) => integer(Width::Byte),
            ([] | ["int"] | ["short"] | ["int", "short"], _) => integer(Width::Word),
            (["long"] | ["int", "long"], _) => integer(Width::Long),
            ([.., "long", "long"], _) => return error(span, NO_LONG_LONG),
            _ => return error(span, "these words do not make a type"),
        })
    }

    /// qualifier: "const" | "volatile" | "restrict" | attribute
    pub(super) fn qualifier(
        &mut self,
        is_const: &mut bool,
        is_volatile: &mut bool,
    ) -> Result<bool> {
        let token = self.peek();
        match &*token.text {
            "const" => *is_const = true,
            "volatile" => *is_volatile = true,
            "restrict" => self.checker.unportable(token.span, "has no `restrict`"),
            "__attribute__" => return self.attributes().map(|()| true),
            _ => return Ok(false),
        }
        self.advance();
        Ok(true)
    }

    pub(super) fn modifier(&mut self, modifiers: &mut Modifiers) -> bool {
        let token = self.peek();
        match &*token.text {
            "inline" | "_Noreturn" => {
                modifiers.is_inline |= token.is("inline");
                modifiers.never_returns |= token.is("_Noreturn");
                self.checker
                    .unportable(token.span, &format!("has no `{}`", token.text));
            }
            "interrupt" => modifiers.is_interrupt = true,
            "asm" => modifiers.is_naked = true,
            "__norts__" => modifiers.omits_return = true,
            "__gcccall" | "_CMOC_fpir_" => modifiers.is_gcc_call = true,
            _ => return false,
        }
        self.advance();
        true
    }

    /// record: ("struct" | "union") name? ("{" members* "}")?
    fn record(&mut self) -> Result<Type> {
        let keyword = self.advance();
        self.attributes()?;
        let tag = if self.at("{") {
            None
        } else {
            Some(self.identifier()?)
        };
        let is_new_here = self.at("{") || self.at(";");
        let ty = tag
            .and_then(|tag| self.checker.tag(&tag.text, is_new_here))
            .unwrap_or_else(|| {
                let name = format!("{} {}", keyword.text, tag.map_or("{...}", |tag| &tag.text));
                let ty = Type::plain(Kind::Record(Rc::new(Record {
                    name,
                    is_union: keyword.is("union"),
                    layout: OnceCell::new(),
                })));
                if let Some(tag) = tag {
                    self.checker.declare_tag(tag.text.clone(), ty.clone());
                }
                ty
            });
        let span = self.since(keyword.span);
        let record = match &ty.kind {
            Kind::Record(record) if record.is_union == keyword.is("union") => record,
            _ => return error(span, format!("this tag does not name a {}", keyword.text)),
        };
        if self.eat("{") {
            let mut builder = LayoutBuilder::new(record.is_union);
            while !self.eat("}") {
                self.members(&mut builder)?;
            }
            if record.layout.set(builder.finish()).is_err() {
                return error(span, format!("`{}` is defined twice", record.name));
            }
            self.check_size(&ty, span)?;
        }
        Ok(ty)
    }

    /// members: specifiers (declarator? (":" constant)?),* ";"
    fn members(&mut self, builder: &mut LayoutBuilder) -> Result<()> {
        let start = self.peek().span;
        if !self.type_follows(0) && !self.at_unknown_type() {
            return self.unexpected("a member or `}`");
        }
        let mut specifiers = self.specifiers()?;
        if self.eat(";") {
            return if specifiers.ty.is_record() {
                builder.add(None, specifiers.ty, None, start)
            } else {
                Ok(())
            };
        }
        loop {
            let declared = self.declarator(&mut specifiers)?;
            let bit_count = if self.eat(":") {
                Some(self.constant()?)
            } else {
                None
            };
            if bit_count.is_some() {
                self.checker.unportable(
                    self.since(declared.span),
                    "ignores the width of a bit-field",
                );
            } else if declared.name.is_none() {
                return self.unexpected("a name");
            }
            builder.add(declared.name, declared.ty, bit_count, declared.span)?;
            if !self.eat(",") {
                return self.expect(";").map(drop);
            }
        }
    }

    /// enum: "enum" name? ("{" (name ("=" constant)?),* "}")?
    fn enumeration(&mut self) -> Result<Type> {
        let keyword = self.advance();
        self.enum_attributes()?;
        let tag = if self.at("{") {
            None
        } else {
            Some(self.identifier()?)
        };
        if !self.eat("{") {
            return Ok(tag
                .and_then(|tag| self.checker.tag(&tag.text, false))
                .filter(Type::is_integer)
                .unwrap_or(Type::INT));
        }
        if !self.checker.at_file_scope() {
            self.checker
                .unportable(keyword.span, "rejects an enum inside a function");
        }
        let (mut next, mut has_negative) = (0, false);
        while !self.at("}") {
            let name = self.identifier()?;
            let given = if self.eat("=") {
                Some(self.constant_expression()?)
            } else {
                None
            };
            let value = given
                .as_ref()
                .and_then(Expression::constant)
                .unwrap_or(next);
            let keeps_sign = self.checker.rules.enumerator_keeps_unsigned
                && given.is_some_and(|given| given.ty.matches(&Type::UNSIGNED));
            let ty = match value {
                -0x8000..=0x7FFF if !keeps_sign => Type::INT,
                0..=0xFFFF => Type::UNSIGNED,
                _ => {
                    return error(
                        name.span,
                        format!("{value} does not fit in an enum, which has 16 bits"),
                    );
                }
            };
            self.checker
                .bind(&name.text, Meaning::Enumerator(value), ty, name.span)?;
            (next, has_negative) = (value + 1, has_negative || value < 0);
            if !self.eat(",") {
                break;
            }
        }
        let ty = if has_negative {
            Type::INT
        } else {
            Type::plain(Kind::NaturalEnum)
        };
        if let Some(tag) = tag {
            self.checker.declare_tag(tag.text.clone(), ty.clone());
        }
        self.expect("}")?;
        self.enum_attributes()?;
        Ok(ty)
    }
}
