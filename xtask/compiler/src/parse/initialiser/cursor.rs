//! Where the next value between a pair of braces goes.
//!
//! An *aggregate* is an array, a struct or a union. The braces round an inner one may be left out,
//! and its values then run on from those before. So the cursor is a path: in
//! `int grid[2][2] = { 1, 2, 3 }` it visits `[0][0]`, `[0][1]` and `[1][0]`.

use super::overrides::Values;
use crate::check::record::BitField;
use crate::check::tree::{Expression, Node};
use crate::check::types::{Type, TypeKind};
use crate::limits;

/// An index at which no aggregate has a part.
const PAST_THE_END: u32 = u32::MAX;

/// The variable that is being initialised, or a part of it.
#[derive(Clone)]
pub struct Subobject {
    pub ty: Type,
    /// In bytes, from the start of the variable.
    pub offset: u32,
    pub bits: Option<BitField>,
}

impl Subobject {
    pub fn whole(ty: &Type) -> Subobject {
        Subobject {
            ty: ty.clone(),
            offset: 0,
            bits: None,
        }
    }

    pub fn is_aggregate(&self) -> bool {
        self.ty.is_array() || self.ty.is_record()
    }

    fn is_union(&self) -> bool {
        self.ty.record().is_some_and(|record| record.is_union)
    }

    /// Whether `value` is meant for the whole of this, rather than for its first part.
    pub fn is_filled_by(&self, value: &Expression) -> bool {
        match &self.ty.kind {
            TypeKind::Array { element, .. } => {
                let is_string = value.ty.is_array() && matches!(value.node, Node::Global(_));
                element.is_byte() && is_string
            }
            TypeKind::Record(_) => value.ty.matches(&self.ty),
            _ => true,
        }
    }

    /// Its element or member at this position, if it has so many.
    fn part(&self, index: u32) -> Option<Subobject> {
        match &self.ty.kind {
            TypeKind::Array { element, length } => {
                let distance = index.checked_mul(element.size()?)?;
                let offset = self.offset.checked_add(distance)?;

                // An array of no stated length ends where the 6809's memory does.
                let length = length.unwrap_or(limits::OBJECT_BYTES);
                if index >= length || offset > limits::OBJECT_BYTES {
                    return None;
                }
                Some(Subobject {
                    ty: Type::clone(element),
                    offset,
                    bits: None,
                })
            }
            TypeKind::Record(record) => {
                let member = record.members().get(index as usize)?;
                Some(Subobject {
                    ty: member.ty.clone(),
                    offset: self.offset + member.offset,
                    bits: member.bits,
                })
            }
            // A scalar is its own only part, as in `int n = { 1 }`.
            _ if index == 0 => Some(self.clone()),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Cursor {
    /// The aggregates that the next value lies within. The first is the one with the braces.
    levels: Vec<Level>,
}

struct Level {
    aggregate: Subobject,
    /// Which of its parts the cursor is at, or within.
    index: u32,
}

impl Cursor {
    pub fn at_start_of(whole: &Subobject) -> Cursor {
        let mut cursor = Cursor::default();
        cursor.descend(whole.clone(), 0);
        cursor
    }

    /// What the cursor is at. `None` once it has passed the last part.
    pub fn target(&self) -> Option<Subobject> {
        let innermost = self.levels.last()?;
        innermost.aggregate.part(innermost.index)
    }

    /// Which part of the aggregate with the braces the cursor is at, or within.
    pub fn outermost_index(&self) -> u32 {
        self.levels[0].index
    }

    /// Goes into `aggregate`, which the cursor is at, by one level for each index. Gives the part
    /// that it comes to, if there is one.
    pub fn descend_along(&mut self, aggregate: Subobject, path: &[u32]) -> Option<Subobject> {
        let mut target = aggregate;
        for &index in path {
            target = self.descend(target, index)?;
        }
        Some(target)
    }

    /// Where braces are left out, goes into first parts until it is at one that `value` fills.
    pub fn descend_to_fit(&mut self, value: &Expression) -> Option<Subobject> {
        let mut target = self.target()?;
        while !target.is_filled_by(value) {
            target = self.descend(target, 0)?;
        }
        Some(target)
    }

    fn descend(&mut self, aggregate: Subobject, index: u32) -> Option<Subobject> {
        self.levels.push(Level { aggregate, index });
        self.target()
    }

    /// Moves to the next part. It leaves each inner aggregate that is full, but never the braces.
    pub fn advance(&mut self) {
        while let Some(innermost) = self.levels.last_mut() {
            // One value fills a union.
            if innermost.aggregate.is_union() {
                innermost.index = PAST_THE_END;
            } else {
                innermost.index += 1;
            }

            if self.levels.len() == 1 || self.target().is_some() {
                return;
            }
            self.levels.pop();
        }
    }

    /// Tells `values` which member the next value goes to, for each union that it lies within.
    pub fn choose_union_members(&self, values: &mut Values) {
        for Level { aggregate, index } in &self.levels {
            if let Some(record) = aggregate.ty.record()
                && record.is_union
            {
                values.choose_member(aggregate.offset, record, *index);
            }
        }
    }
}
