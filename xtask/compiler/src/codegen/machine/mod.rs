//! 6809 instructions as data: what each costs, reads and changes.

mod block;
mod cost;
mod mode;

pub use block::{Block, Blocks, Exit, When, flow_of, frequencies};
pub use cost::Cost;
pub use mode::{Immediate, Mode};

use crate::ir::AssemblyLine;
use crate::register::{Register, Registers};
use crate::source::Span;
use std::rc::Rc;

/// Combines an accumulator or an index register with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alu {
    Load,
    Add,
    AddWithCarry,
    Subtract,
    SubtractWithCarry,
    And,
    Or,
    Xor,
    Compare,
    Bit,
}

/// Acts on one byte, in an accumulator or in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Clear,
    Increment,
    Decrement,
    Negate,
    Complement,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    RotateLeft,
    RotateRight,
    Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    Alu(Alu, Register),
    Store(Register),
    LoadAddress(Register),
    Accumulator(Unary, Register),
    Memory(Unary),
    Transfer {
        from: Register,
        to: Register,
    },
    ExchangeAccumulators,
    Push(Registers),
    Pull(Registers),
    /// `leas`
    MoveStack(i16),
    /// `leas` from another register
    ResetStack,
    Multiply,
    SignExtend,
    AddBToX,
    Call {
        reads: Registers,
        changes: Registers,
        /// Assembly in the callee may change these too. They need no saving, since every caller
        /// further up is as wary of them.
        unreliable: Registers,
    },
    Assembly(Rc<[AssemblyLine]>),
}

/// Bits of the condition code register.
pub mod flag {
    pub const CARRY: u8 = 1;
    pub const OVERFLOW: u8 = 2;
    pub const ZERO: u8 = 4;
    pub const NEGATIVE: u8 = 8;
    pub const ALL: u8 = 15;
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub mode: Mode,
    pub is_volatile: bool,
    pub span: Span,
}

impl Instruction {
    pub fn new(opcode: Opcode, mode: Mode, span: Span) -> Self {
        Instruction {
            opcode,
            mode,
            is_volatile: false,
            span,
        }
    }

    pub fn does_the_same_as(&self, other: &Instruction) -> bool {
        self.opcode == other.opcode
            && self.mode == other.mode
            && self.is_volatile == other.is_volatile
    }

    pub fn reads(&self) -> Registers {
        self.mode.registers()
            | match self.opcode {
                Opcode::Alu(Alu::Load, _) | Opcode::Accumulator(Unary::Clear, _) => Registers::NONE,
                Opcode::Alu(_, register)
                | Opcode::Store(register)
                | Opcode::Accumulator(_, register) => register.set(),
                Opcode::Transfer { from, .. } => from.set(),
                Opcode::ExchangeAccumulators | Opcode::Multiply => Register::D.set(),
                Opcode::Push(reads) | Opcode::Call { reads, .. } => reads,
                Opcode::SignExtend => Register::B.set(),
                Opcode::AddBToX => Register::B.set() | Register::X,
                Opcode::Assembly(_) => Registers::ALL,
                Opcode::LoadAddress(_)
                | Opcode::Memory(_)
                | Opcode::Pull(_)
                | Opcode::MoveStack(_)
                | Opcode::ResetStack => Registers::NONE,
            }
    }

    pub fn changes(&self) -> Registers {
        let stepped = if self.mode.has_side_effect() {
            self.mode.registers()
        } else {
            Registers::NONE
        };
        stepped
            | match self.opcode {
                Opcode::Alu(Alu::Compare | Alu::Bit, _) | Opcode::Accumulator(Unary::Test, _) => {
                    Registers::NONE
                }
                Opcode::Alu(_, register)
                | Opcode::LoadAddress(register)
                | Opcode::Accumulator(_, register) => register.set(),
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
                Opcode::Assembly(_) => Registers::ALL - Register::U,
                Opcode::Store(_)
                | Opcode::Memory(_)
                | Opcode::Push(_)
                | Opcode::MoveStack(_)
                | Opcode::ResetStack => Registers::NONE,
            }
    }

    pub fn flags_read(&self) -> u8 {
        match self.opcode {
            Opcode::Alu(Alu::AddWithCarry | Alu::SubtractWithCarry, _) => flag::CARRY,
            Opcode::Accumulator(Unary::RotateLeft | Unary::RotateRight, _) => flag::CARRY,
            Opcode::Memory(Unary::RotateLeft | Unary::RotateRight) => flag::CARRY,
            Opcode::Assembly(_) => flag::ALL,
            _ => 0,
        }
    }

    pub fn flags_changed(&self) -> u8 {
        match self.opcode {
            Opcode::Alu(Alu::Load | Alu::And | Alu::Or | Alu::Xor | Alu::Bit, _)
            | Opcode::Store(_) => flag::ALL - flag::CARRY,
            Opcode::Accumulator(unary, _) | Opcode::Memory(unary) => match unary {
                Unary::Increment | Unary::Decrement | Unary::Test => flag::ALL - flag::CARRY,
                Unary::ShiftRight | Unary::ShiftRightSigned | Unary::RotateRight => {
                    flag::ALL - flag::OVERFLOW
                }
                _ => flag::ALL,
            },
            Opcode::Alu(..) | Opcode::Call { .. } | Opcode::Assembly(_) => flag::ALL,
            Opcode::LoadAddress(Register::X | Register::Y) => flag::ZERO,
            Opcode::Multiply => flag::ZERO | flag::CARRY,
            Opcode::SignExtend => flag::ZERO | flag::NEGATIVE,
            _ => 0,
        }
    }

    /// How many bytes it writes at the address of its mode.
    pub fn bytes_written(&self) -> i16 {
        match self.opcode {
            Opcode::Store(register) => register.size() as i16,
            Opcode::Memory(unary) => i16::from(unary != Unary::Test),
            _ => 0,
        }
    }

    /// How much deeper it leaves the stack.
    pub fn stack_growth(&self) -> i32 {
        match (&self.opcode, self.mode) {
            (Opcode::Push(registers), _) => registers.size(),
            (Opcode::Pull(registers), _) => -registers.size(),
            (&Opcode::MoveStack(bytes), _) | (_, Mode::Pop(bytes)) => -i32::from(bytes),
            _ => 0,
        }
    }
}
