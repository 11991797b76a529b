//! With `-g`, turns C's types into those of a debug file.

use crate::check::record::Record;
use crate::check::types::{Type, TypeKind};
use std::collections::HashMap;
use std::rc::Rc;
use vectrex_spec::source::{self, BitField, Member, Shape, TypeId};

/// A record must fit in a line of assembly.
const LONGEST_NAME: usize = 250;

pub fn shortened(name: &str) -> String {
    name[..name.floor_char_boundary(LONGEST_NAME)].to_owned()
}

#[derive(Default)]
pub struct Types {
    list: Vec<source::Type>,
    known: HashMap<Identity, TypeId>,
    /// The pointers whose targets are not listed yet. Those must wait, since one may be a struct
    /// that holds the pointer.
    pointers: Vec<(TypeId, Type)>,
}

/// A name alone will not do, since each scope can give it its own meaning.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    name: String,
    is_signed: bool,
    /// What it shares with its copies: the spelling and the record of each type on the way down.
    parts: Vec<*const ()>,
}

impl Identity {
    fn of(ty: &Type) -> Identity {
        let mut parts = Vec::new();
        for part in std::iter::successors(Some(ty), |ty| ty.pointee().or(ty.element())) {
            let spelling = part
                .spelling
                .as_ref()
                .filter(|spelling| spelling.name != "char");
            parts.extend(spelling.map(|spelling| Rc::as_ptr(spelling).cast::<()>()));
            parts.extend(part.record().map(|record| Rc::as_ptr(record).cast::<()>()));
        }
        Identity {
            name: name_of(ty),
            is_signed: ty.is_signed(),
            parts,
        }
    }
}

impl Types {
    pub fn id_of(&mut self, ty: &Type) -> TypeId {
        let identity = Identity::of(ty);
        if let Some(&known) = self.known.get(&identity) {
            return known;
        }

        let shape = self.shape_of(ty);
        let size = match shape {
            Shape::Array { element, length } => self.list[element].size.saturating_mul(length),
            _ => clamped(ty.size().unwrap_or(0)),
        };
        let name = shortened(&identity.name);

        let id = self.list.len();
        self.list.push(source::Type { name, size, shape });
        self.known.insert(identity, id);
        self.pointers
            .extend(ty.pointee().map(|target| (id, target.clone())));
        id
    }

    pub fn finish(mut self) -> Vec<source::Type> {
        while let Some((pointer, target)) = self.pointers.pop() {
            self.list[pointer].shape = Shape::Pointer(self.id_of(&target));
        }
        self.list
    }

    fn shape_of(&mut self, ty: &Type) -> Shape {
        match &ty.kind {
            TypeKind::Void | TypeKind::Floating | TypeKind::Pointer(_) => Shape::Opaque,
            TypeKind::Function(_) => Shape::Function,
            TypeKind::Array { element, length } => Shape::Array {
                element: self.id_of(element),
                length: clamped(length.unwrap_or(0)),
            },
            TypeKind::Record(record) if record.size().is_none() => Shape::Opaque,
            TypeKind::Record(record) => Shape::Record(self.members(record, 0)),
            TypeKind::Bool | TypeKind::Integer(..) | TypeKind::NaturalEnum => shape_of_number(ty),
        }
    }

    /// The record lies `start` bytes into the one whose members these count as.
    fn members(&mut self, record: &Record, start: u32) -> Vec<Member> {
        let mut members = Vec::new();
        for member in record.members() {
            let offset = start + member.offset;
            let Some(name) = &member.name else {
                if let Some(anonymous) = member.ty.record() {
                    members.extend(self.members(anonymous, offset));
                }
                continue;
            };

            members.push(Member {
                name: shortened(name),
                type_id: self.id_of(&member.ty),
                offset: clamped(offset),
                bits: member.bits.map(|bits| BitField {
                    bytes: bits.unit.size() as u8,
                    shift: bits.shift as u8,
                    width: bits.count as u8,
                }),
            });
        }
        members
    }
}

fn clamped(number: u32) -> u16 {
    number.try_into().unwrap_or(u16::MAX)
}

fn shape_of_number(ty: &Type) -> Shape {
    let is_signed = ty.is_signed();
    match &ty.spelling {
        Some(spelling) if spelling.is_text => Shape::Character { is_signed },
        Some(spelling) if !spelling.enumerators.is_empty() => {
            let enumerators = spelling.enumerators.iter();
            let names = enumerators
                .map(|(name, value)| (shortened(name), *value))
                .collect();
            Shape::Enumeration { is_signed, names }
        }
        _ => Shape::Integer { is_signed },
    }
}

fn name_of(ty: &Type) -> String {
    let qualifier = if ty.is_const() && ty.is_integer() {
        "const "
    } else {
        ""
    };
    match (&ty.spelling, &ty.kind) {
        (Some(spelling), _) => format!("{qualifier}{}", spelling.name),
        (_, TypeKind::Pointer(target)) if target.is_pointer() => format!("{}*", name_of(target)),
        (_, TypeKind::Pointer(target)) => format!("{} *", name_of(target)),
        (_, TypeKind::Array { .. }) => {
            let mut lengths = String::new();
            let mut inner = ty;
            while let (Some(element), None) = (inner.element(), &inner.spelling) {
                let length = inner.length().map(|length| length.to_string());
                lengths += &format!("[{}]", length.unwrap_or_default());
                inner = element;
            }
            name_of(inner) + &lengths
        }
        _ if ty.is_byte() && ty.is_signed() && !ty.has_byte_int => {
            format!("{qualifier}signed char")
        }
        _ => ty.to_string(),
    }
}
