//! Collects the values of an initialiser, where later ones may replace earlier ones.
//!
//! ```c
//! struct Point points[] = { [0] = { 1, 2 }, [0] = { 3 } };
//! ```
//!
//! gives `{ 3, 0 }`: braces, a string, or another member of a union start their object afresh
//! (C99 6.7.8, paragraph 19).

use crate::check::record::Record;
use crate::check::tree::{Expression, Initialiser};
use crate::check::types::Type;
use std::collections::HashMap;
use std::ops::Range;

enum Event {
    Value(Initialiser),
    /// What came earlier for these bytes is forgotten.
    Restart(Range<usize>),
}

#[derive(Default)]
pub struct Values {
    /// In the order of the source.
    events: Vec<Event>,
    /// Past the last byte that has had a value.
    end: usize,
    /// The index of the member that was last given a value.
    union_members: HashMap<UnionPlace, u32>,
}

/// One union within the variable. Its offset is not enough, since a union may start with another.
#[derive(PartialEq, Eq, Hash)]
struct UnionPlace {
    offset: u32,
    /// Only compared, never followed.
    record: *const Record,
}

fn bytes_of(part: &Initialiser) -> Range<usize> {
    let start = part.offset as usize;
    start..start + part.size() as usize
}

impl Values {
    pub fn push(&mut self, part: Initialiser) {
        self.end = self.end.max(bytes_of(&part).end);
        self.events.push(Event::Value(part));
    }

    /// Forgets the values so far of the object at `offset`. `size` is `None` for an array of no
    /// stated length.
    pub fn restart(&mut self, offset: u32, size: Option<u32>) {
        let start = offset as usize;
        let end = match size {
            Some(size) => self.end.min(start + size as usize),
            None => self.end,
        };
        if start < end {
            self.events.push(Event::Restart(start..end));
        }
    }

    /// Notes that the next value goes to this member of the union at `offset`.
    pub fn choose_member(&mut self, offset: u32, record: &Record, member: u32) {
        let place = UnionPlace { offset, record };
        let earlier = self.union_members.insert(place, member);
        if earlier.is_some_and(|earlier| earlier != member) {
            self.restart(offset, record.size());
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
            let is_replaced = is_forgotten[bytes.clone()]
                .iter()
                .all(|&forgotten| forgotten);
            if is_replaced && !bytes.is_empty() {
                continue;
            }

            // A struct that was copied whole keeps all but its restarted members, which are
            // cleared after it.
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
