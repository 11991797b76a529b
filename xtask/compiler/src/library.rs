//! The headers and the runtime, which are part of the program so that there is nothing to install
//! beside it.

use crate::ir::{
    Call, Convention, Module, Op, Operand, Operator, Piece, RegisterConvention, Sign, Width,
};
use crate::register::Register::{self, A, B, D, U, X};
use crate::source::Span;
use std::rc::Rc;

/// A file's name and text.
pub type BuiltIn = (&'static str, &'static str);

macro_rules! files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name)))),*]
    };
}

const HEADERS: &[BuiltIn] = files!("include":
    "cmoc.h", "limits.h", "setjmp.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h", "vectrex.h",
    "vectrex/bios.h", "vectrex/entries.h", "vectrex/stdlib.h", "vectrex/types.h", "vectrex/variables.h",
);

/// Read only if the program uses something that it does not define.
pub const C_SOURCES: &[BuiltIn] =
    files!("runtime": "convert.c", "numbers.c", "string.c", "vectrex.c");

pub const ASSEMBLY_SOURCES: &[BuiltIn] =
    files!("runtime": "arithmetic.asm", "long.asm", "memory.asm", "system.asm");

/// Other names that programs use. Those for 8bitworkshop leave out the folder.
const ALIASES: [(&str, &str); 5] = [
    ("ctype.h", "cmoc.h"),
    ("string.h", "cmoc.h"),
    ("bios.h", "vectrex/bios.h"),
    ("stdlib.h", "vectrex/stdlib.h"),
    ("vectrex/compatibility.h", "vectrex.h"),
];

pub fn header(name: &str) -> Option<BuiltIn> {
    let name = ALIASES
        .iter()
        .find(|(alias, _)| alias.eq_ignore_ascii_case(name))
        .map_or(name, |(_, own)| own);
    HEADERS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .copied()
}

/// What compiled code calls for the work that the 6809 has no instruction for.
#[derive(Clone, Copy, PartialEq)]
pub enum Routine {
    Copy,
    Clear,
    MultiplySignedBytes,
    Arithmetic(Operator, Width),
}

/// A routine, its label, and the registers that it takes, gives and changes. These agree with the
/// files in runtime/.
type Entry = (
    Routine,
    &'static str,
    &'static [Register],
    Option<Register>,
    &'static [Register],
);

const ROUTINES: &[Entry] = {
    use Operator::{Divide, Multiply, Remainder, ShiftLeft, ShiftRight};
    use Routine::Arithmetic;
    use Sign::{Signed, Unsigned};
    use Width::{Byte, Long, Word};
    &[
        (Routine::Copy, "copy_bytes", &[X, U, D], None, &[D, X, U]),
        (Routine::Clear, "clear_bytes", &[X, D], None, &[D, X]),
        (
            Routine::MultiplySignedBytes,
            "multiply_s8",
            &[A, B],
            Some(D),
            &[D],
        ),
        (
            Arithmetic(Divide(Unsigned), Byte),
            "divide_u8",
            &[B, A],
            Some(B),
            &[D],
        ),
        (
            Arithmetic(Remainder(Unsigned), Byte),
            "divide_u8",
            &[B, A],
            Some(A),
            &[D],
        ),
        (
            Arithmetic(Divide(Signed), Byte),
            "divide_s8",
            &[B, A],
            Some(B),
            &[D],
        ),
        (
            Arithmetic(Remainder(Signed), Byte),
            "divide_s8",
            &[B, A],
            Some(A),
            &[D],
        ),
        (
            Arithmetic(ShiftLeft, Byte),
            "shift_left_8",
            &[B, A],
            Some(B),
            &[D],
        ),
        (
            Arithmetic(ShiftRight(Unsigned), Byte),
            "shift_right_u8",
            &[B, A],
            Some(B),
            &[D],
        ),
        (
            Arithmetic(ShiftRight(Signed), Byte),
            "shift_right_s8",
            &[B, A],
            Some(B),
            &[D],
        ),
        (
            Arithmetic(Multiply, Word),
            "multiply_16",
            &[D, X],
            Some(D),
            &[D],
        ),
        (
            Arithmetic(Divide(Unsigned), Word),
            "divide_u16",
            &[X, D],
            Some(X),
            &[D, X],
        ),
        (
            Arithmetic(Remainder(Unsigned), Word),
            "divide_u16",
            &[X, D],
            Some(D),
            &[D, X],
        ),
        (
            Arithmetic(Divide(Signed), Word),
            "divide_s16",
            &[X, D],
            Some(X),
            &[D, X],
        ),
        (
            Arithmetic(Remainder(Signed), Word),
            "divide_s16",
            &[X, D],
            Some(D),
            &[D, X],
        ),
        (
            Arithmetic(ShiftLeft, Word),
            "shift_left_16",
            &[X, B],
            Some(D),
            &[D],
        ),
        (
            Arithmetic(ShiftRight(Unsigned), Word),
            "shift_right_u16",
            &[X, B],
            Some(D),
            &[D],
        ),
        (
            Arithmetic(ShiftRight(Signed), Word),
            "shift_right_s16",
            &[X, B],
            Some(D),
            &[D],
        ),
        (Arithmetic(Multiply, Long), "multiply_32", &[X], None, &[D]),
        (
            Arithmetic(Divide(Unsigned), Long),
            "divide_u32",
            &[X],
            None,
            &[D],
        ),
        (
            Arithmetic(Remainder(Unsigned), Long),
            "remainder_u32",
            &[X],
            None,
            &[D],
        ),
        (
            Arithmetic(Divide(Signed), Long),
            "divide_s32",
            &[X],
            None,
            &[D],
        ),
        (
            Arithmetic(Remainder(Signed), Long),
            "remainder_s32",
            &[X],
            None,
            &[D],
        ),
        (
            Arithmetic(ShiftLeft, Long),
            "shift_left_32",
            &[X, B],
            None,
            &[B],
        ),
        (
            Arithmetic(ShiftRight(Unsigned), Long),
            "shift_right_u32",
            &[X, B],
            None,
            &[B],
        ),
        (
            Arithmetic(ShiftRight(Signed), Long),
            "shift_right_s32",
            &[X, B],
            None,
            &[B],
        ),
    ]
};

/// No C name can give a label that holds a dot.
fn label(name: &str) -> String {
    format!("vx.{name}")
}

impl Routine {
    pub fn declare_all(module: &mut Module) {
        for (_, name, ..) in ROUTINES {
            module.external(&label(name), Span::default());
        }
    }

    pub fn call(self, module: &Module, arguments: &[Operand]) -> Op {
        let &(_, name, parameters, result, changes) = ROUTINES
            .iter()
            .find(|entry| entry.0 == self)
            .expect("the runtime has every operator that the 6809 lacks");
        let symbol = module
            .find(&label(name))
            .expect("the routines are declared first");
        let piece = |register: &Register| {
            if register.size() == 1 {
                Piece::PackedByte
            } else {
                Piece::Word
            }
        };
        let convention = RegisterConvention {
            parameters: parameters.to_vec(),
            result,
            changes: changes.iter().copied().collect(),
        };
        let arguments = parameters
            .iter()
            .map(piece)
            .zip(arguments.iter().copied())
            .collect();
        Op::Call(Box::new(Call {
            target: Operand::symbol(symbol),
            arguments,
            convention: Convention::Registers(Rc::new(convention)),
        }))
    }
}
