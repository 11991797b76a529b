//! Initialisers, with designators and with braces left out. They become a flat list of parts, each
//! a value and its offset:
//!
//! ```text
//! struct { char x, y; } points[3] = { 1, 2, [2].y = 3 };    gives    0: 1,  1: 2,  5: 3
//! ```
//!
//! The `cursor` knows where the next value goes, and `overrides` drops the values that later ones
//! replace.

mod cursor;
mod overrides;

use super::Parser;
use super::declarator::check_type_limits;
use crate::check::tree::{Expression, Initialiser};
use crate::check::types::Type;
use crate::preprocess::TokenKind;
use crate::source::{Result, Span, error};
use cursor::{Cursor, Subobject};
use overrides::Values;

impl Parser<'_, '_> {
    /// initialiser: assignment | braced
    ///
    /// Completes `ty` if it is an array of no stated length.
    pub(super) fn initialiser(&mut self, ty: &mut Type) -> Result<Vec<Initialiser>> {
        let start = self.peek().span;
        let whole = Subobject::whole(ty);
        let mut values = Values::default();

        let length = if self.at("{") {
            self.braced(&whole, &mut values)?
        } else {
            // Without braces, only a string can fill an array.
            let value = self.assignment()?;
            let length = string_length(&value);
            self.fill(&whole, value, &mut values)?;
            length
        };

        if let Some(element) = ty.element()
            && ty.lacks_length()
        {
            *ty = element.array(Some(length));
            check_type_limits(ty, start)?;
        }
        Ok(values.finish())
    }

    /// braced: "{" (designation? (braced | assignment)),* ","? "}"
    ///
    /// Gives the number of elements up to the last one filled.
    fn braced(&mut self, whole: &Subobject, values: &mut Values) -> Result<u32> {
        self.expect("{")?;
        if whole.is_aggregate() {
            values.restart(whole.offset, whole.ty.size());
        }

        let mut cursor = Cursor::at_start_of(whole);
        let mut length = 0;
        while !self.at("}") {
            let start = self.peek().span;
            let may_be_whole_string = length == 0 && self.at_kind(TokenKind::String);
            if self.at_designator() {
                cursor = self.designation(whole)?;
            }
            let Some(target) = cursor.target() else {
                return too_many_values(whole, start);
            };

            if self.at("{") {
                cursor.choose_union_members(values);
                self.nested(|parser| parser.braced(&target, values))?;
            } else {
                let value = self.assignment()?;

                // `char name[] = { "text" }` means the same as it would without the braces.
                if may_be_whole_string && whole.ty.is_array() && whole.is_filled_by(&value) {
                    length = string_length(&value);
                    self.fill(whole, value, values)?;
                    self.eat(",");
                    break;
                }

                let Some(target) = cursor.descend_to_fit(&value) else {
                    return too_many_values(whole, start);
                };
                cursor.choose_union_members(values);
                self.fill(&target, value, values)?;
            }

            length = length.max(cursor.outermost_index() + 1);
            cursor.advance();
            if !self.eat(",") {
                break;
            }
        }

        self.expect("}")?;
        Ok(length)
    }

    fn at_designator(&self) -> bool {
        self.at(".") || self.at("[")
    }

    /// designation: designator+ "="
    ///
    /// Gives a cursor at the part of `whole` that it names.
    fn designation(&mut self, whole: &Subobject) -> Result<Cursor> {
        let span = self.peek().span;
        self.checker
            .unportable(span, "has no designated initialisers");

        let mut cursor = Cursor::default();
        let mut target = whole.clone();
        while self.at_designator() {
            let start = self.peek().span;
            let path = self.designator(&target.ty)?;
            match path.and_then(|path| cursor.descend_along(target, &path)) {
                Some(part) => target = part,
                None => return error(self.since(start), "there is no such member or element"),
            }
        }

        self.expect("=")?;
        Ok(cursor)
    }

    /// designator: "." name | "[" constant "]"
    ///
    /// Gives the indices that lead to that part of an aggregate, if it can have such a part. There
    /// are several for a member of an anonymous member.
    fn designator(&mut self, aggregate: &Type) -> Result<Option<Vec<u32>>> {
        let opening = self.advance();

        if opening.is("[") && aggregate.is_array() {
            let index = self.constant()?;
            self.expect("]")?;
            return Ok(u32::try_from(index).ok().map(|index| vec![index]));
        }

        if opening.is(".")
            && let Some(record) = aggregate.record()
        {
            let name = self.expect_identifier()?;
            if let Some(path) = record.path_to(&name.text) {
                return Ok(Some(path.iter().map(|step| step.index as u32).collect()));
            }
        }
        Ok(None)
    }

    /// Gives one value to the whole of `target`.
    fn fill(&mut self, target: &Subobject, value: Expression, values: &mut Values) -> Result<()> {
        let value = match target.ty.element() {
            Some(element) if target.is_filled_by(&value) => fit_string(value, element, &target.ty)?,
            _ => self.checker.convert_for_assignment(value, &target.ty)?,
        };

        if target.is_aggregate() {
            values.restart(target.offset, target.ty.size());
        }
        values.push(Initialiser {
            offset: target.offset,
            bits: target.bits,
            value,
        });
        Ok(())
    }
}

/// With its closing zero.
fn string_length(string: &Expression) -> u32 {
    string.ty.size().unwrap_or(0)
}

/// Gives a string the type of as much of it as goes into `array`. Its closing zero may be left out.
fn fit_string(mut string: Expression, element: &Type, array: &Type) -> Result<Expression> {
    let length = string_length(&string);
    let room = array.length().unwrap_or(length);
    if length > room + 1 {
        let message = format!("this string is too long for `{array}`");
        return error(string.span, message);
    }

    string.ty = element.array(Some(length.min(room)));
    Ok(string)
}

fn too_many_values<T>(whole: &Subobject, span: Span) -> Result<T> {
    error(
        span,
        format!("there are too many values for `{}`", whole.ty),
    )
}

/// A static variable grows to hold the values of a flexible array member, but one on the stack
/// cannot.
pub fn check_fits_on_stack(ty: &Type, parts: &[Initialiser]) -> Result<()> {
    let size = ty.size().unwrap_or(0);
    for part in parts {
        if part.offset >= size && part.size() > 0 {
            let message = "only a static variable has room for an array member of no length";
            return error(part.value.span, message);
        }
    }
    Ok(())
}
