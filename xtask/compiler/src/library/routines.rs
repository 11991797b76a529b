//! The routines that compiled code calls for the work that the 6809 has no instruction for, and the
//! registers that each one uses.
//!
//! They are written in assembly, in the crate's `runtime` folder. The table here must agree with
//! those files.

use crate::ir::Operator::{self, Divide, Multiply, Remainder, ShiftLeft, ShiftRight};
use crate::ir::Sign::{self, Signed, Unsigned};
use crate::ir::{
    Call, Convention, Module, Op, Operand, Piece, RegisterConvention, SymbolId, Width,
};
use crate::register::Register::{self, A, B, D, U, X};
use crate::source::Span;
use std::rc::Rc;

/// Of every label. It holds a dot, so that no C name can give the same label.
const PREFIX: &str = "vx.";

/// The runtime's tables of `1 << n`, for each `n` up to the width itself.
const BIT_TABLES: [(Width, &str); 2] = [(Width::Byte, "vx.bits_8"), (Width::Word, "vx.bits_16")];

#[derive(Clone, Copy, PartialEq)]
pub enum Routine {
    /// Takes the address to copy to, the address to copy from, and the number of bytes.
    Copy,
    /// Takes an address and the number of bytes.
    Clear,
    /// Gives a word. The 6809's `mul` does that only for bytes with no sign.
    MultiplySignedBytes,
    /// Takes a byte with a sign and one without, and gives a word.
    MultiplyMixedBytes,
    /// Multiplies two words to a long. Takes the address of eight bytes, and one factor. The other
    /// is in the second word there, and the product comes in the last two.
    MultiplyWordsToLong(Sign),
    /// Takes an index, the length of its array and the address of the array's name. It never
    /// returns.
    IndexOutside,
    /// Takes the two operands. Longs do not fit in registers, so X points at the left one, which
    /// the result replaces. A long right operand follows it in memory.
    Arithmetic(Operator, Width),
}

struct Row {
    routine: Routine,
    /// Its label, without the prefix that all of them have.
    name: &'static str,
    takes: &'static [Register],
    gives: Option<Register>,
    changes: &'static [Register],
    /// Roughly, for typical operands.
    cycles: u32,
}

/// The division of bytes or words leaves both quotient and remainder, so two rows share its name.
#[rustfmt::skip]
const ROUTINES: &[Row] = &[
    //  Routine                       Name               Takes       Gives    Changes     Cycles
    row(Routine::Copy,                "copy_bytes",      &[X, U, D], None,    &[D, X, U], 300),
    row(Routine::Clear,               "clear_bytes",     &[X, D],    None,    &[D, X],    200),
    row(Routine::MultiplySignedBytes, "multiply_s8",     &[A, B],    Some(D), &[D],       30),
    row(Routine::MultiplyMixedBytes,  "multiply_su8",    &[A, B],    Some(D), &[D],       25),
    row(widening(Unsigned),           "multiply_u16_32", &[X, D],    None,    &[D],       130),
    row(widening(Signed),             "multiply_s16_32", &[X, D],    None,    &[D],       150),
    row(Routine::IndexOutside,        "index_outside",   &[D, X, U], None,    &[],        0),

    row(byte(Divide(Unsigned)),       "divide_u8",       &[B, A],    Some(B), &[D],       220),
    row(byte(Remainder(Unsigned)),    "divide_u8",       &[B, A],    Some(A), &[D],       220),
    row(byte(Divide(Signed)),         "divide_s8",       &[B, A],    Some(B), &[D],       270),
    row(byte(Remainder(Signed)),      "divide_s8",       &[B, A],    Some(A), &[D],       270),
    row(byte(ShiftLeft),              "shift_left_8",    &[B, A],    Some(B), &[D],       35),
    row(byte(ShiftRight(Unsigned)),   "shift_right_u8",  &[B, A],    Some(B), &[D],       35),
    row(byte(ShiftRight(Signed)),     "shift_right_s8",  &[B, A],    Some(B), &[D],       35),

    row(word(Multiply),               "multiply_16",     &[D, X],    Some(D), &[D],       90),
    row(word(Divide(Unsigned)),       "divide_u16",      &[X, D],    Some(X), &[D, X],    450),
    row(word(Remainder(Unsigned)),    "divide_u16",      &[X, D],    Some(D), &[D, X],    450),
    row(word(Divide(Signed)),         "divide_s16",      &[X, D],    Some(X), &[D, X],    600),
    row(word(Remainder(Signed)),      "divide_s16",      &[X, D],    Some(D), &[D, X],    600),
    row(word(ShiftLeft),              "shift_left_16",   &[X, B],    Some(D), &[D],       70),
    row(word(ShiftRight(Unsigned)),   "shift_right_u16", &[X, B],    Some(D), &[D],       70),
    row(word(ShiftRight(Signed)),     "shift_right_s16", &[X, B],    Some(D), &[D],       70),

    row(long(Multiply),               "multiply_32",     &[X],       None,    &[D],       400),
    row(long(Divide(Unsigned)),       "divide_u32",      &[X],       None,    &[D],       3000),
    row(long(Remainder(Unsigned)),    "remainder_u32",   &[X],       None,    &[D],       3000),
    row(long(Divide(Signed)),         "divide_s32",      &[X],       None,    &[D],       3000),
    row(long(Remainder(Signed)),      "remainder_s32",   &[X],       None,    &[D],       3000),
    row(long(ShiftLeft),              "shift_left_32",   &[X, B],    None,    &[B],       130),
    row(long(ShiftRight(Unsigned)),   "shift_right_u32", &[X, B],    None,    &[B],       130),
    row(long(ShiftRight(Signed)),     "shift_right_s32", &[X, B],    None,    &[B],       130),
];

const fn row(
    routine: Routine,
    name: &'static str,
    takes: &'static [Register],
    gives: Option<Register>,
    changes: &'static [Register],
    cycles: u32,
) -> Row {
    Row {
        routine,
        name,
        takes,
        gives,
        changes,
        cycles,
    }
}

const fn widening(sign: Sign) -> Routine {
    Routine::MultiplyWordsToLong(sign)
}

const fn byte(operator: Operator) -> Routine {
    Routine::Arithmetic(operator, Width::Byte)
}

const fn word(operator: Operator) -> Routine {
    Routine::Arithmetic(operator, Width::Word)
}

const fn long(operator: Operator) -> Routine {
    Routine::Arithmetic(operator, Width::Long)
}

impl Row {
    fn of(symbol: SymbolId, module: &Module) -> Option<&'static Row> {
        let name = module.symbols[symbol].label.strip_prefix(PREFIX)?;
        ROUTINES.iter().find(|row| row.name == name)
    }

    fn label(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }

    fn convention(&self) -> Convention {
        Convention::Registers(Rc::new(RegisterConvention {
            parameters: self.takes.to_vec(),
            result: self.gives,
            changes: self.changes.iter().copied().collect(),
            writes_through: X.set(),
        }))
    }
}

impl Routine {
    /// Gives each a symbol at the start, so that a pass can add a call without changing the module.
    pub fn declare_all(module: &mut Module) {
        for row in ROUTINES {
            module.external(&row.label(), Span::default());
        }
        for (_, label) in BIT_TABLES {
            module.external(label, Span::default());
        }
    }

    /// Whether `call` is of this routine.
    pub fn is_called_by(self, call: &Call, module: &Module) -> bool {
        let Some(symbol) = call.named_target() else {
            return false;
        };
        Row::of(symbol, module).is_some_and(|row| row.routine == self)
    }

    /// About how long the routine with this symbol takes. `None` for any other symbol.
    pub fn cycles(symbol: SymbolId, module: &Module) -> Option<u32> {
        Some(Row::of(symbol, module)?.cycles)
    }

    /// The operation that calls it.
    pub fn call(self, module: &Module, operands: &[Operand]) -> Op {
        let row = ROUTINES.iter().find(|row| row.routine == self);
        let row = row.expect("the runtime has every operator that the 6809 lacks");
        let symbol = module.find(&row.label());
        let symbol = symbol.expect("the routines are declared first");

        let mut arguments = Vec::new();
        for (register, &operand) in row.takes.iter().zip(operands) {
            let piece = match register {
                A | B => Piece::PackedByte,
                _ => Piece::Word,
            };
            arguments.push((piece, operand));
        }

        Op::Call(Box::new(Call {
            target: Operand::symbol(symbol),
            arguments,
            convention: row.convention(),
        }))
    }
}

/// The address of the table of `1 << n`, if there is one for this width.
pub fn bit_table(width: Width, module: &Module) -> Option<Operand> {
    let (_, label) = BIT_TABLES.iter().find(|&&(of, _)| of == width)?;
    module.find(label).map(Operand::symbol)
}
