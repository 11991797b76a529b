//! Places in the source. Every token, expression and instruction carries one, so they are small.

/// The number of a file among the [`Sources`](super::Sources).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileId(pub(super) u32);

/// A run of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    /// Just past the last byte.
    pub end: u32,
}

impl Span {
    /// No bytes, before the first of the file.
    pub fn start_of(file: FileId) -> Span {
        Span {
            file,
            start: 0,
            end: 0,
        }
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
