//! Collects the values of an initialiser, where later ones may replace earlier ones.
//!
//! ```c
//! struct Point points[] = { [0] = { 1, 2 }, [0] = { 3 } };
//! ```
//!
//! gives `{ 3, 0 }`: braces, a string, or another member of a union start their object afresh
//! (C99 6.7.8, paragraph 19).

use crate::check::tree::{Expression, Initialiser};
use crate::check::types::{Record, Type};
use std::collections::HashMap;
use std::ops::Range;

enum Event {
    Value(Initialiser),
    /// What came earlier for these bytes is forgotten.
    Restart(Range<usize>),
}

#[derive(Default)]
pub(super) struct Values {
    events: Vec<Event>,
    /// Past the last byte that has had a value.
    end: usize,
    /// The member that was last given a value, for each union by its offset and type.
    union_members: HashMap<(u32, *const Record), u32>,
}

fn bytes_of(part: &Initialiser) -> Range<usize> {
    let size = match part.bits {
        Some(bits) => bits.unit.size() as u32,
        None => part.value.ty.size().unwrap_or(0),
    };
    part.offset as usize..(part.offset + size) as usize
}

impl Values {
    pub fn push(&mut self, part: Initialiser) {
        self.end = self.end.max(bytes_of(&part).end);
        self.events.push(Event::Value(part));
    }

    /// `size` is `None` for an array of no stated length.
    pub fn restart(&mut self, offset: u32, size: Option<u32>) {
        let start = offset as usize;
        let end = size.map_or(self.end, |size| self.end.min(start + size as usize));
        if start < end {
            self.events.push(Event::Restart(start..end));
        }
    }

    pub fn choose_member(&mut self, offset: u32, union: &Record, member: u32) {
        let earlier = self.union_members.insert((offset, union), member);
        if earlier.is_some_and(|earlier| earlier != member) {
            self.restart(offset, union.layout.get().map(|layout| layout.size));
        }
    }

    /// The values that count, to be stored in this order over zeros.
    pub fn finish(self) -> Vec<Initialiser> {
        let mut is_forgotten = vec![false; self.end];
        let mut reversed = Vec::new();

        // Going backwards, each value meets only the restarts that follow it.
        for event in self.events.into_iter().rev() {
            let part = match event {
                Event::Value(part) => part,
                Event::Restart(bytes) => {
                    is_forgotten[bytes].fill(true);
                    continue;
                }
            };

            let bytes = bytes_of(&part);
            if !bytes.is_empty() && !is_forgotten[bytes.clone()].contains(&false) {
                continue;
            }

            // A struct that was copied whole keeps all but its restarted members.
            for offset in bytes.filter(|&offset| is_forgotten[offset]) {
                reversed.push(Initialiser {
                    offset: offset as u32,
                    bits: None,
                    value: Expression::integer(0, Type::BYTE, part.value.span),
                });
            }
            reversed.push(part);
        }

        reversed.reverse();
        reversed
    }
}
