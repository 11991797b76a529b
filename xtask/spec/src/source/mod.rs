//! What `vxcc -g` adds to a [debug file](crate::debug): the program as its source has it.
//!
//! Nothing here is needed to unwind the stack. The tools follow each call as it is made, and keep
//! the caller's registers, which works for assembly and the BIOS too.

mod read;
mod write;

pub use read::SourceReader;

use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub types: Vec<Type>,
    /// What is declared outside functions.
    pub globals: Vec<Global>,
    /// A scope comes after the one that it is in.
    pub scopes: Vec<Scope>,
    /// The addresses at which a statement begins, in order. Steps and breakpoints stop only there.
    pub statements: Vec<u16>,
}

/// An index into [`Source::types`].
pub type TypeId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    /// As a programmer would write it: `uint8_t`, `Thing *`, `struct ship`, `char[20]`.
    pub name: String,
    /// In bytes. 0 for `void`, a function, and what is incomplete.
    pub size: u16,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `void`, or an incomplete type.
    Opaque,
    Function,
    Integer {
        is_signed: bool,
    },
    /// Plain `char`, whose arrays and pointers are shown as text.
    Character {
        is_signed: bool,
    },
    Enumeration {
        is_signed: bool,
        names: Vec<(String, i64)>,
    },
    Pointer(TypeId),
    Array {
        element: TypeId,
        length: u16,
    },
    /// A struct or a union. The members of an anonymous one are listed as its owner's.
    Record(Vec<Member>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub type_id: TypeId,
    pub offset: u16,
    pub bits: Option<BitField>,
}

/// Some bits of the big-endian number in `bytes` bytes from the member's offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    pub bytes: u8,
    /// How many bits lie below it.
    pub shift: u8,
    pub width: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Global {
    pub name: String,
    pub type_id: TypeId,
    /// Where it is defined. Two files may each have a `static` of one name.
    pub file: Arc<str>,
    /// None if it has been optimised out.
    pub place: Option<Place>,
    pub initial: Initial,
}

/// The bytes of a static variable that the ROM has no need of, and that so never changes. Those of
/// a pointer are `None`. It is empty for any other variable.
pub type Initial = Vec<Option<u8>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub kind: ScopeKind,
    /// An index into [`Source::scopes`]. None for a function.
    pub parent: Option<usize>,
    /// Its instructions, with those of the scopes in it.
    pub code: Vec<Range<u16>>,
    /// Parameters first, and then in the order declared. Static ones are here too.
    pub variables: Vec<Local>,
    /// Only a function or an inlined call has any.
    pub twins: Vec<Twin>,
}

/// Another line that some instructions of a scope stand for. The optimiser keeps one copy of two
/// like endings, and makes one store of two, so the address cannot tell which line is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twin {
    pub code: Range<u16>,
    pub function: String,
    pub file: Arc<str>,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Function {
        name: String,
    },
    /// A function's body in place of a call of it, or an assembly macro's in place of its use.
    Inlined {
        name: String,
        call_file: Arc<str>,
        call_line: u32,
    },
    Block,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Local {
    pub name: String,
    pub type_id: TypeId,
    /// Where it is just before each of these instructions runs. Elsewhere it is optimised out. What
    /// holds at a call must hold until that returns, given the registers as they were at the call.
    pub places: Vec<(Range<u16>, Place)>,
    pub initial: Initial,
}

/// Where a variable's value is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// All of it is at this address.
    Memory(u16),
    /// All of it is this far above S.
    Stack(i16),
    /// All of it is this far above U, in a function whose assembly may move S.
    Frame(i16),
    /// It is a number that is put together from these, high bytes first. If they are fewer bytes
    /// than its type has, it is extended.
    Pieces {
        pieces: Vec<Piece>,
        extends_sign: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Register(Register),
    Stack {
        offset: i16,
        bytes: u8,
    },
    Constant {
        value: u32,
        bytes: u8,
    },
    /// The address that is this far above S.
    StackAddress(i16),
    /// An address that the linker has chosen.
    Address(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    A,
    B,
    D,
    X,
    Y,
    U,
    S,
    Pc,
    Dp,
    Cc,
}

impl Register {
    pub const NAMES: [(&str, Register); 10] = [
        ("A", Register::A),
        ("B", Register::B),
        ("D", Register::D),
        ("X", Register::X),
        ("Y", Register::Y),
        ("U", Register::U),
        ("S", Register::S),
        ("PC", Register::Pc),
        ("DP", Register::Dp),
        ("CC", Register::Cc),
    ];

    pub fn bytes(self) -> u8 {
        match self {
            Register::A | Register::B | Register::Dp | Register::Cc => 1,
            _ => 2,
        }
    }
}

impl Piece {
    pub fn bytes(self) -> u8 {
        match self {
            Piece::Register(register) => register.bytes(),
            Piece::Stack { bytes, .. } | Piece::Constant { bytes, .. } => bytes,
            Piece::StackAddress(_) | Piece::Address(_) => 2,
        }
    }
}

impl Local {
    /// Says where it is during some code that follows all that has been given so far.
    pub fn add_place(&mut self, code: Range<u16>, place: Place) {
        match self.places.last_mut() {
            Some((last, same)) if last.end == code.start && *same == place => last.end = code.end,
            _ => self.places.push((code, place)),
        }
    }
}

/// Adds to the end of a list of ranges, and joins two that meet.
pub fn add_range(ranges: &mut Vec<Range<u16>>, next: Range<u16>) {
    match ranges.last_mut() {
        Some(last) if last.end == next.start => last.end = next.end,
        _ => ranges.push(next),
    }
}
