//! Places in the source. Every token, expression and instruction carries one, so they are small.

use std::hash::{Hash, Hasher};

/// The number of a file among the [`Sources`](super::Sources).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FileId(pub(super) u32);

/// A run of bytes in one file.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    /// Just past the last byte.
    pub end: u32,
    /// It only rides along, and is no part of the place.
    pub mark: Mark,
}

impl PartialEq for Span {
    fn eq(&self, other: &Span) -> bool {
        (self.file, self.start, self.end) == (other.file, other.start, other.end)
    }
}

impl Eq for Span {}

impl Hash for Span {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.file, self.start, self.end).hash(hasher);
    }
}

/// With `-g`, a number that ties code to what is known about it. Every pass keeps spans, and so
/// keeps these.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mark(u32);

impl Mark {
    pub const NONE: Mark = Mark(0);
    const VAGUE: u32 = 1 << 31;

    pub fn new(index: usize) -> Mark {
        Mark(index as u32 + 1)
    }

    pub fn index(self) -> Option<usize> {
        ((self.0 & !Mark::VAGUE) as usize).checked_sub(1)
    }

    /// Code that has been moved or merged still has a scope, but tells nothing of how far the
    /// program has got.
    pub fn make_vague(&mut self) {
        if *self != Mark::NONE {
            self.0 |= Mark::VAGUE;
        }
    }

    /// `None` if it is vague.
    pub fn exact_index(self) -> Option<usize> {
        self.index().filter(|_| self.0 & Mark::VAGUE == 0)
    }
}

impl Span {
    /// No bytes, before the first of the file.
    pub fn start_of(file: FileId) -> Span {
        Span {
            file,
            ..Span::default()
        }
    }

    pub fn marked(self, mark: Mark) -> Span {
        Span { mark, ..self }
    }

    /// From the start of `self` to the end of `last`. Includes and macros can leave the two in
    /// different files or out of order, and then it is just `self`.
    pub fn to(self, last: Span) -> Span {
        if self.file != last.file || self.start > last.start {
            return self;
        }
        let end = last.end;
        Span { end, ..self }
    }
}
