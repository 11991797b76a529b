//! Records, which are structs and unions, and their members. `layout` gives the members their
//! places.

use super::types::Type;
use crate::ir::Width;
use std::cell::OnceCell;
use std::rc::Rc;

/// There is one for each tag in each scope, shared by every type that names it. Two records are
/// the same type only if they are the same object.
pub struct Record {
    /// As in messages: `struct board`.
    pub name: String,
    pub is_union: bool,
    /// Empty until the closing brace has been read. Pointers to the record may exist before that.
    pub body: OnceCell<RecordBody>,
}

#[derive(Default)]
pub struct RecordBody {
    pub members: Vec<Member>,
    /// In bytes.
    pub size: u32,
    /// The greatest [`Type::depth`] of its members.
    pub depth: usize,
}

#[derive(Clone)]
pub struct Member {
    /// `None` for an anonymous struct or union, whose own members count as the outer record's.
    pub name: Option<Rc<str>>,
    pub ty: Type,
    /// In bytes, from the start of the record.
    pub offset: u32,
    pub bits: Option<BitField>,
}

/// Some bits of the byte, word or long at a member's offset.
#[derive(Clone, Copy)]
pub struct BitField {
    /// What must be loaded to reach all its bits.
    pub unit: Width,
    /// How many bits of the unit lie below it.
    pub shift: u32,
    /// How many bits it has, which is at least one.
    pub count: u32,
}

impl BitField {
    /// Its bits within the unit.
    pub fn mask(self) -> u32 {
        let ones = u32::MAX >> (u32::BITS - self.count);
        ones << self.shift
    }
}

impl Record {
    /// `None` while it is incomplete.
    pub fn size(&self) -> Option<u32> {
        Some(self.body.get()?.size)
    }

    pub fn members(&self) -> &[Member] {
        match self.body.get() {
            Some(body) => &body.members,
            None => &[],
        }
    }

    /// The members that lead to `name`: any anonymous ones that it lies within, then itself.
    pub fn path_to(&self, name: &str) -> Option<Vec<PathStep<'_>>> {
        for (index, member) in self.members().iter().enumerate() {
            let step = PathStep { index, member };
            if member.name.as_deref() == Some(name) {
                return Some(vec![step]);
            }

            if member.name.is_none()
                && let Some(anonymous) = member.ty.record()
                && let Some(mut path) = anonymous.path_to(name)
            {
                path.insert(0, step);
                return Some(path);
            }
        }
        None
    }
}

pub struct PathStep<'r> {
    /// The member's position among those of its record.
    pub index: usize,
    pub member: &'r Member,
}
