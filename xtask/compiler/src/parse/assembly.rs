//! Inline assembly: rebuilds its lines from tokens, and finds the C names in them.

use super::{Kind, Parser, Token};
use crate::check::Meaning;
use crate::check::tree::Expression;
use crate::check::types;
use crate::ir::{AssemblyLine, Fragment, Object};
use crate::preprocess::{literal, spell};
use crate::source::{Result, Span, error};
use std::rc::Rc;

fn is_register(name: &str) -> bool {
    ["a", "b", "d", "x", "y", "u", "s", "cc", "dp", "pc", "pcr"]
        .iter()
        .any(|register| name.eq_ignore_ascii_case(register))
}

impl Parser<'_, '_> {
    pub(super) fn at_assembly(&self) -> bool {
        self.at("asm") && (self.peek_at(1).is("{") || self.peek_at(1).is("("))
    }

    /// assembly: "asm" "{" line* "}" | "asm" "(" string ("," (string | name))? ")" ";"
    pub(super) fn assembly(&mut self) -> Result<Rc<[AssemblyLine]>> {
        let keyword = self.advance();
        if self.advance().is("(") {
            return self.single_instruction(keyword.span);
        }
        let mut lines = Vec::new();
        let mut is_first = true;
        while !self.eat("}") {
            let first = self.peek();
            if first.kind == Kind::End {
                return error(keyword.span, "this `asm` block is never closed");
            }
            let shares_opening_line = std::mem::take(&mut is_first) && !first.starts_line;
            let start = self.position;
            let mut in_comment = first.is("*") && first.starts_line;
            let mut end = start;
            while self.position == start
                || !self.peek().starts_line && self.peek().kind != Kind::End
            {
                if self.at("}") && (!in_comment || shares_opening_line) {
                    break;
                }
                in_comment |= self.advance().is(";");
                end += usize::from(!in_comment);
            }
            if first.follows_blank_line {
                lines.push(AssemblyLine {
                    span: first.span,
                    fragments: Vec::new(),
                });
            }
            if end > start {
                lines.push(self.assembly_line(&self.tokens[start..end])?);
            }
        }
        Ok(lines.into())
    }

    fn single_instruction(&mut self, span: Span) -> Result<Rc<[AssemblyLine]>> {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).replace(['\n', '\r'], " ");
        let mut fragments = vec![Fragment::Text(format!(
            "\t{}\t",
            text(self.string_bytes()?)
        ))];
        if self.eat(",") {
            if self.peek().kind == Kind::String {
                fragments.push(Fragment::Text(text(self.string_bytes()?)));
            } else {
                let name = self.identifier()?;
                let Some(fragment) = self.c_name(name, &mut &[][..])? else {
                    return error(name.span, format!("`{}` is not a C variable", name.text));
                };
                fragments.push(fragment);
            }
        }
        self.expect(")")?;
        self.expect(";")
            .map(|_| Rc::from([AssemblyLine { span, fragments }]))
    }

    /// line: label? operation operand
    fn assembly_line(&mut self, tokens: &[Token]) -> Result<AssemblyLine> {
        let first = &tokens[0];
        let field_end = |from: usize| {
            (from + 1..tokens.len())
                .find(|&at| tokens[at].follows_space)
                .unwrap_or(tokens.len())
        };
        let is_in_column_zero = first.starts_line && !first.follows_space;
        let has_label = is_in_column_zero || tokens[field_end(0) - 1].is(":");
        let operand_start = field_end(if has_label { field_end(0) } else { 0 });
        let indent = if has_label { "" } else { "\t" };
        let spaced = |token: &Token| {
            format!(
                "{}{}",
                if token.follows_space { " " } else { "" },
                token.text
            )
        };
        let head: String = tokens[..operand_start].iter().map(spaced).collect();
        let mut fragments = vec![Fragment::Text(format!("{indent}{}\t", head.trim_start()))];
        let operation = head.split_whitespace().last().unwrap_or_default();
        let is_lea = operation.to_ascii_lowercase().starts_with("lea");
        let mut rest = &tokens[operand_start..];
        let (mut previous, mut in_comment): (Option<&Token>, _) = (None, false);
        while let Some(token) = rest.split_off_first() {
            // In lwasm a space ends the operand, and a comment needs no `;`.
            in_comment |= token.follows_space
                && previous.is_some_and(|before| !before.is(",") && !before.is("#"));
            let has_colon =
                token.is(":") && rest.first().is_some_and(|name| name.kind == Kind::Name);
            let name = if has_colon {
                rest.split_off_first().unwrap_or(token)
            } else {
                token
            };
            let may_be_c =
                !in_comment && (has_colon || self.may_be_c_name(name, previous, rest.first()));
            match if may_be_c {
                self.c_name(name, &mut rest)?
            } else {
                None
            } {
                Some(fragment) => fragments.push(fragment),
                None if may_be_c && has_colon => {
                    return error(name.span, format!("`{}` is not a C variable", name.text));
                }
                None if has_colon => fragments.push(Fragment::Text(spaced(token) + &spaced(name))),
                None => fragments.push(Fragment::Text(spaced(token))),
            }
            previous = Some(name);
            // CMOC writes a global as `_name,pcr`, which is why `leax :name` works there.
            let ends_operand = rest.first().is_none_or(|next| next.follows_space);
            if is_lea
                && ends_operand
                && matches!(fragments[..], [_, Fragment::Object(Object::Symbol(_), _)])
            {
                fragments.push(Fragment::Text(",pcr".to_owned()));
            }
        }
        Ok(AssemblyLine {
            span: first.span.to(tokens[tokens.len() - 1].span),
            fragments,
        })
    }

    /// Whether a token without a colon is looked up in C: not a register, nor part of a label such
    /// as `@loop`.
    fn may_be_c_name(&self, token: &Token, previous: Option<&Token>, next: Option<&Token>) -> bool {
        let follows = |text| previous.is_some_and(|before| before.is(text));
        let is_part_of_label = (follows("@") || follows(".")) && !token.follows_space
            || next.is_some_and(|after| after.is("@"));
        // A local variable has no address that could be an immediate value.
        let is_local = self
            .checker
            .lookup(&token.text)
            .is_some_and(|found| matches!(found.meaning, Meaning::Local(_)));
        let is_immediate_local = is_local && follows("#");
        token.kind == Kind::Name
            && !is_register(&token.text)
            && !is_part_of_label
            && !is_immediate_local
    }

    /// c-name: name ("." name | "[" number "]")*, where a global may also go by its label, `_name`
    fn c_name(&mut self, name: &Token, rest: &mut &[Token]) -> Result<Option<Fragment>> {
        let by_label = || {
            self.checker
                .lookup(name.text.strip_prefix('_')?)
                .filter(|found| matches!(found.meaning, Meaning::Global(_)))
        };
        let Some(binding) = self.checker.lookup(&name.text).or_else(by_label).cloned() else {
            return Ok(None);
        };
        let object = match binding.meaning {
            Meaning::Typedef => return Ok(None),
            Meaning::Enumerator(value) => return Ok(Some(Fragment::Text(value.to_string()))),
            Meaning::Local(slot) => Object::Slot(slot),
            Meaning::Global(symbol) => Object::Symbol(symbol),
        };
        let (mut ty, mut offset) = (binding.ty, 0);
        loop {
            match *rest {
                [dot, member, after @ ..] if dot.is(".") && !dot.follows_space => {
                    let whole = Expression::integer(0, ty.pointer(), name.span);
                    let whole = self.checker.dereference(whole, name.span)?;
                    let part = self.checker.member(whole, &member.text, member.span)?;
                    ty = part.ty.clone();
                    offset += self
                        .checker
                        .address_of(part, member.span)?
                        .constant()
                        .unwrap_or(0) as i32;
                    *rest = after;
                }
                [open, after @ ..] if open.is("[") && !open.follows_space => {
                    let close = after.iter().position(|token| token.is("]")).unwrap_or(0);
                    let index = match &after[..close] {
                        [number] => literal::number(number)?.value as i16,
                        [minus, number] if minus.is("-") => {
                            (literal::number(number)?.value as i16).wrapping_neg()
                        }
                        other => {
                            return error(
                                open.span,
                                format!(
                                    "expected a number between `[` and `]`, found `{}`",
                                    spell(other)
                                ),
                            );
                        }
                    };
                    ty = if let types::Kind::Array(element, _) = &ty.kind {
                        (**element).clone()
                    } else {
                        self.checker.plain_char()
                    };
                    offset += i32::from(index.wrapping_mul(ty.size().unwrap_or(1) as i16));
                    *rest = &after[close + 1..];
                }
                _ => return Ok(Some(Fragment::Object(object, offset))),
            }
        }
    }
}
