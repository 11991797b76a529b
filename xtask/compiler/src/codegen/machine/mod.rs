//! 6809 code as data: instructions, their addressing modes, and blocks of them, with what each
//! costs, reads and changes.

mod addressing;
mod block;
mod cost;
mod frequency;
mod instruction;

pub use addressing::{Addressing, Immediate};
pub use block::{Block, Blocks, BranchCondition, Exit, MachineCode, flow_of};
pub use cost::{Cost, function_cost};
pub use frequency::{ONCE_PER_CALL, frequencies};
pub use instruction::{Alu, Instruction, Opcode, Unary};

/// Bytes that `jsr` pushes.
pub const RETURN_ADDRESS_SIZE: i32 = 2;

/// Bits of the condition code register. A set of flags is a `u8`.
pub mod flag {
    pub const NONE: u8 = 0;
    pub const CARRY: u8 = 1 << 0;
    pub const OVERFLOW: u8 = 1 << 1;
    pub const ZERO: u8 = 1 << 2;
    pub const NEGATIVE: u8 = 1 << 3;
    pub const ALL: u8 = CARRY | OVERFLOW | ZERO | NEGATIVE;
    pub const ALL_BUT_CARRY: u8 = ALL & !CARRY;
    pub const ALL_BUT_OVERFLOW: u8 = ALL & !OVERFLOW;
}
