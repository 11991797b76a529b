//! The instructions that the compiler uses, and the registers, flags and memory that each touches.
//!
//! Jumps, branches and returns are not among them: those are the `Exit` of a block.

use super::{Addressing, flag};
use crate::ir::Assembly;
use crate::register::{Register, Registers};
use crate::source::{Mark, Span};
use std::rc::Rc;

/// An operation on a register and an operand, as in `addb 1,x`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Alu {
    Load,
    Add,
    AddWithCarry,
    Subtract,
    SubtractWithCarry,
    And,
    Or,
    Xor,
    /// Sets the flags as `Subtract` would, and leaves the register alone.
    Compare,
    /// Sets the flags as `And` would, and leaves the register alone.
    Bit,
}

/// An operation on one byte, in an accumulator (`incb`) or in memory (`inc 1,x`).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unary {
    Clear,
    Increment,
    Decrement,
    Negate,
    Complement,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    /// Through the carry, as is `RotateRight`.
    RotateLeft,
    RotateRight,
    Test,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Opcode {
    Alu(Alu, Register),
    Store(Register),
    /// `leax`, `leay` or `leau`
    LoadAddress(Register),
    UnaryRegister(Unary, Register),
    UnaryMemory(Unary),
    /// `tfr`
    Transfer {
        from: Register,
        to: Register,
    },
    /// `exg a,b`
    ExchangeAccumulators,
    Push(Registers),
    Pull(Registers),
    /// `leas n,s`
    MoveStack(i16),
    /// `leas` from another register
    ResetStack,
    /// `mul`: D = A * B
    Multiply,
    /// `sex`: fills A with the sign of B
    SignExtend,
    /// `abx`, which takes B as unsigned
    AddBToX,
    Nop,
    Call {
        /// The registers that hold arguments.
        reads: Registers,
        changes: Registers,
        /// Assembly in the callee may change these too. They need no saving, since every caller
        /// further up is as wary of them.
        unreliable: Registers,
    },
    /// A block of inline assembly.
    Assembly(Rc<Assembly>),
}

#[derive(Clone)]
pub struct Instruction {
    pub opcode: Opcode,
    pub mode: Addressing,
    /// Its access to memory must be neither dropped nor merged with another.
    pub is_volatile: bool,
    pub span: Span,
    /// With `-g`, that of a second store which has become half of this one.
    pub absorbed: Mark,
}

impl Instruction {
    pub fn new(opcode: Opcode, mode: Addressing, span: Span) -> Self {
        Instruction {
            opcode,
            mode,
            is_volatile: false,
            span,
            absorbed: Mark::NONE,
        }
    }

    /// An instruction that takes no operand.
    pub fn inherent(opcode: Opcode, span: Span) -> Self {
        Instruction::new(opcode, Addressing::Inherent, span)
    }

    /// Whether they differ only in the line of C that they come from.
    pub fn does_the_same_as(&self, other: &Instruction) -> bool {
        self.opcode == other.opcode
            && self.mode == other.mode
            && self.is_volatile == other.is_volatile
    }

    pub fn is_call(&self) -> bool {
        matches!(self.opcode, Opcode::Call { .. })
    }

    pub fn is_assembly(&self) -> bool {
        matches!(self.opcode, Opcode::Assembly(_))
    }

    /// Whether it may write anywhere that a pointer can reach.
    pub fn may_write_anywhere(&self) -> bool {
        self.is_call() || self.is_assembly()
    }

    /// The registers that it reads, those of its addressing mode included.
    pub fn reads(&self) -> Registers {
        let operands = match self.opcode {
            Opcode::Alu(Alu::Load, _) | Opcode::UnaryRegister(Unary::Clear, _) => Registers::NONE,
            Opcode::Alu(_, register)
            | Opcode::Store(register)
            | Opcode::UnaryRegister(_, register) => register.set(),
            Opcode::Transfer { from, .. } => from.set(),
            Opcode::ExchangeAccumulators | Opcode::Multiply => Register::D.set(),
            Opcode::Push(reads) | Opcode::Call { reads, .. } => reads,
            Opcode::SignExtend => Register::B.set(),
            Opcode::AddBToX => Register::B.set() | Register::X,
            Opcode::Assembly(_) => Registers::ALL,
            Opcode::LoadAddress(_)
            | Opcode::UnaryMemory(_)
            | Opcode::Pull(_)
            | Opcode::MoveStack(_)
            | Opcode::Nop
            | Opcode::ResetStack => Registers::NONE,
        };
        operands | self.mode.registers()
    }

    /// The registers that it may change, the X of `,x+` included.
    pub fn changes(&self) -> Registers {
        let results = match self.opcode {
            Opcode::Alu(Alu::Compare | Alu::Bit, _) | Opcode::UnaryRegister(Unary::Test, _) => {
                Registers::NONE
            }
            Opcode::Alu(_, register)
            | Opcode::LoadAddress(register)
            | Opcode::UnaryRegister(_, register) => register.set(),
            Opcode::Transfer { to, .. } => to.set(),
            Opcode::ExchangeAccumulators | Opcode::Multiply => Register::D.set(),
            Opcode::Pull(changes) => changes,
            Opcode::Call {
                changes,
                unreliable,
                ..
            } => changes | unreliable,
            Opcode::SignExtend => Register::A.set(),
            Opcode::AddBToX => Register::X.set(),
            Opcode::Assembly(ref assembly) => assembly.spoils(),
            Opcode::Store(_)
            | Opcode::UnaryMemory(_)
            | Opcode::Push(_)
            | Opcode::MoveStack(_)
            | Opcode::Nop
            | Opcode::ResetStack => Registers::NONE,
        };

        if self.mode.has_side_effect() {
            results | self.mode.registers()
        } else {
            results
        }
    }

    pub fn reads_or_changes(&self, registers: impl Into<Registers>) -> bool {
        (self.reads() | self.changes()).overlaps(registers)
    }

    pub fn flags_read(&self) -> u8 {
        match self.opcode {
            Opcode::Alu(Alu::AddWithCarry | Alu::SubtractWithCarry, _)
            | Opcode::UnaryRegister(Unary::RotateLeft | Unary::RotateRight, _)
            | Opcode::UnaryMemory(Unary::RotateLeft | Unary::RotateRight) => flag::CARRY,
            Opcode::Assembly(_) => flag::ALL,
            _ => flag::NONE,
        }
    }

    pub fn flags_changed(&self) -> u8 {
        match self.opcode {
            Opcode::Alu(Alu::Load | Alu::And | Alu::Or | Alu::Xor | Alu::Bit, _)
            | Opcode::Store(_) => flag::ALL_BUT_CARRY,
            Opcode::UnaryRegister(unary, _) | Opcode::UnaryMemory(unary) => match unary {
                Unary::Increment | Unary::Decrement | Unary::Test => flag::ALL_BUT_CARRY,
                Unary::ShiftRight | Unary::ShiftRightSigned | Unary::RotateRight => {
                    flag::ALL_BUT_OVERFLOW
                }
                _ => flag::ALL,
            },
            Opcode::Alu(..) | Opcode::Call { .. } | Opcode::Assembly(_) => flag::ALL,
            // `leau` and `leas` change no flag.
            Opcode::LoadAddress(Register::X | Register::Y) => flag::ZERO,
            Opcode::Multiply => flag::ZERO | flag::CARRY,
            Opcode::SignExtend => flag::ZERO | flag::NEGATIVE,
            _ => flag::NONE,
        }
    }

    /// How many bytes it writes at the address of its mode.
    pub fn bytes_written(&self) -> i16 {
        match self.opcode {
            Opcode::Store(register) => register.size() as i16,
            Opcode::UnaryMemory(Unary::Test) => 0,
            Opcode::UnaryMemory(_) => 1,
            _ => 0,
        }
    }

    /// How many bytes deeper it leaves the stack.
    pub fn stack_growth(&self) -> i32 {
        match (&self.opcode, self.mode) {
            (Opcode::Push(registers), _) => registers.size(),
            (Opcode::Pull(registers), _) => -registers.size(),
            (&Opcode::MoveStack(bytes), _) | (_, Addressing::Pop(bytes)) => -i32::from(bytes),
            _ => 0,
        }
    }
}
