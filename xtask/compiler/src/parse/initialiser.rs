//! Initialisers, with designators and with braces left out. They become a flat list of parts.

use super::Parser;
use super::overrides::Values;
use crate::check::tree::{Expression, Initialiser, Node};
use crate::check::types::{BitField, Kind, Type};
use crate::limits;
use crate::source::{Result, error};

/// An object, or a part of one.
#[derive(Clone)]
struct Target {
    ty: Type,
    offset: u32,
    bits: Option<BitField>,
}

impl Target {
    fn part(&self, index: u32) -> Option<Target> {
        match &self.ty.kind {
            Kind::Array(element, length) => {
                let offset = self
                    .offset
                    .checked_add(index.checked_mul(element.size()?)?)?;
                let fits = index < length.unwrap_or(limits::OBJECT_BYTES)
                    && offset <= limits::OBJECT_BYTES;
                fits.then(|| Target {
                    ty: (**element).clone(),
                    offset,
                    bits: None,
                })
            }
            Kind::Record(record) => record.members().get(index as usize).map(|member| Target {
                ty: member.ty.clone(),
                offset: self.offset + member.offset,
                bits: member.bits,
            }),
            _ => (index == 0).then(|| self.clone()),
        }
    }

    fn is_aggregate(&self) -> bool {
        self.ty.is_array() || self.ty.is_record()
    }

    /// Whether `value` fills this whole, rather than its first part.
    fn takes(&self, value: &Expression) -> bool {
        match &self.ty.kind {
            Kind::Array(element, _) => {
                element.is_byte() && value.ty.is_array() && matches!(value.node, Node::Global(_))
            }
            Kind::Record(_) => value.ty.matches(&self.ty),
            _ => true,
        }
    }
}

/// The aggregates that the next value lies within, outermost first, each with the index of its
/// current part.
type Cursor = Vec<(Target, u32)>;

fn current(cursor: &Cursor) -> Option<Target> {
    cursor
        .last()
        .and_then(|(aggregate, index)| aggregate.part(*index))
}

/// Notes which member of each union the next value goes to.
fn choose_members(cursor: &Cursor, parts: &mut Values) {
    for (aggregate, index) in cursor {
        if let Kind::Record(record) = &aggregate.ty.kind
            && record.is_union
        {
            parts.choose_member(aggregate.offset, record, *index);
        }
    }
}

fn step(cursor: &mut Cursor) {
    while let Some((aggregate, index)) = cursor.last_mut() {
        let is_union = matches!(&aggregate.ty.kind, Kind::Record(record) if record.is_union);
        *index = if is_union { u32::MAX } else { *index + 1 };
        if cursor.len() == 1 || current(cursor).is_some() {
            return;
        }
        cursor.pop();
    }
}

/// A static variable grows to hold the values of a flexible array member, but one on the stack
/// cannot.
pub fn check_within(ty: &Type, parts: &[Initialiser]) -> Result<()> {
    match parts
        .iter()
        .find(|part| Some(part.offset) >= ty.size() && part.value.ty.size() != Some(0))
    {
        Some(part) => error(
            part.value.span,
            "only a static variable has room for an array member of no length",
        ),
        None => Ok(()),
    }
}

impl Parser<'_, '_> {
    /// initialiser: assignment | "{" (designator* "="? initialiser),* "}"
    ///
    /// Completes `ty` if it is an array of no stated length.
    pub(super) fn initialiser(&mut self, ty: &mut Type) -> Result<Vec<Initialiser>> {
        let start = self.peek().span;
        let mut parts = Values::default();
        let whole = Target {
            ty: ty.clone(),
            offset: 0,
            bits: None,
        };
        let length = if self.at("{") {
            self.braced(&whole, &mut parts)?
        } else {
            let value = self.assignment()?;
            self.fill(&whole, value, &mut parts)?
        };
        if let Kind::Array(element, None) = &ty.kind {
            *ty = element.array(Some(length));
            self.check_size(ty, start)?;
        }
        Ok(parts.finish())
    }

    /// Gives the number of elements up to the last one filled.
    fn braced(&mut self, whole: &Target, parts: &mut Values) -> Result<u32> {
        self.expect("{")?;
        if whole.is_aggregate() {
            parts.restart(whole.offset, whole.ty.size());
        }

        let (mut cursor, mut length) = (vec![(whole.clone(), 0)], 0);
        while !self.at("}") {
            let start = self.peek().span;
            let is_designated = self.at(".") || self.at("[");
            if is_designated {
                cursor.truncate(1);
                self.designators(&mut cursor)?;
            }
            let too_many = || {
                error(
                    start,
                    format!("there are too many values for `{}`", whole.ty),
                )
            };
            let Some(mut target) = current(&cursor) else {
                return too_many();
            };
            if self.at("{") {
                choose_members(&cursor, parts);
                self.nested(|parser| parser.braced(&target, parts))?;
            } else {
                let is_string = self.peek().kind == super::Kind::String;
                let value = self.assignment()?;
                if is_string
                    && length == 0
                    && !is_designated
                    && whole.ty.is_array()
                    && whole.takes(&value)
                {
                    length = self.fill(whole, value, parts)?;
                    self.eat(",");
                    break;
                }
                while target.is_aggregate() && !target.takes(&value) {
                    cursor.push((target, 0));
                    let Some(first) = current(&cursor) else {
                        return too_many();
                    };
                    target = first;
                }
                choose_members(&cursor, parts);
                self.fill(&target, value, parts)?;
            }
            length = length.max(cursor[0].1 + 1);
            step(&mut cursor);
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}").map(|_| length)
    }

    /// designator: "." name | "[" constant "]"
    fn designators(&mut self, cursor: &mut Cursor) -> Result<()> {
        self.checker
            .unportable(self.peek().span, "has no designated initialisers");
        let mut target = cursor.pop().map(|(whole, _)| whole);
        while self.at(".") || self.at("[") {
            let opening = self.advance();
            let path = match target.as_ref().map(|target| &target.ty.kind) {
                Some(Kind::Array(..)) if opening.is("[") => {
                    let index = self.constant()?;
                    self.expect("]")?;
                    usize::try_from(index).ok().map(|index| vec![index])
                }
                Some(Kind::Record(record)) if opening.is(".") => {
                    record.path_to(&self.identifier()?.text)
                }
                _ => None,
            };
            for &index in path.iter().flatten() {
                cursor.extend(target.map(|aggregate| (aggregate, index as u32)));
                target = current(cursor);
            }
            if path.is_none() || target.is_none() {
                return error(
                    self.since(opening.span),
                    "there is no such member or element",
                );
            }
        }
        self.expect("=").map(drop)
    }

    /// Gives the length of a string, if that is what `value` is.
    fn fill(&mut self, target: &Target, mut value: Expression, parts: &mut Values) -> Result<u32> {
        let mut length = value.ty.size().unwrap_or(0);
        match &target.ty.kind {
            Kind::Array(element, room) if target.takes(&value) => {
                if room.is_some_and(|room| room + 1 < length) {
                    return error(
                        value.span,
                        format!("this string is too long for `{}`", target.ty),
                    );
                }
                length = length.min(room.unwrap_or(length));
                value.ty = element.array(Some(length));
            }
            _ => value = self.checker.assigned(value, &target.ty)?,
        }
        if target.is_aggregate() {
            parts.restart(target.offset, target.ty.size());
        }
        parts.push(Initialiser {
            offset: target.offset,
            bits: target.bits,
            value,
        });
        Ok(length)
    }
}
