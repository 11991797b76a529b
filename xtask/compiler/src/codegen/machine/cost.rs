//! The bytes and cycles of instructions, and of whole functions.
//!
//! The allocator prices many instructions before they have any text, so costs are worked out here
//! and not looked up by mnemonic. A test holds them to the assembler's table.

use super::{Addressing, Alu, Blocks, Exit, Instruction, Opcode, flow_of, frequencies};
use crate::ir::{BlockId, Module};
use crate::library::Routine;
use crate::register::Register;

/// Outside loops, where the frequency is 2, this makes a byte worth four cycles.
const BYTE_WEIGHT: u32 = 8;

/// `leax ,x`, `leas ,s` and their kind, without the cost of the addressing mode.
const LOAD_ADDRESS: Cost = Cost::new(1, 4);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cost {
    pub bytes: u32,
    pub cycles: u32,
}

impl Cost {
    pub const fn new(bytes: u32, cycles: u32) -> Cost {
        Cost { bytes, cycles }
    }

    /// Bytes and cycles as one figure, for code in a block of that frequency.
    pub fn weighed(self, frequency: u32) -> i64 {
        i64::from(self.bytes * BYTE_WEIGHT) + i64::from(self.cycles) * i64::from(frequency)
    }

    fn with_mode(self, mode: Addressing) -> Cost {
        let extra = mode_cost(mode);
        Cost::new(self.bytes + extra.bytes, self.cycles + extra.cycles)
    }
}

/// An estimate of a whole function's bytes and cycles, as one figure. `order`
/// is that in which the blocks are printed.
pub fn function_cost(blocks: &Blocks, order: &[BlockId], module: &Module) -> i64 {
    let frequencies = frequencies(&flow_of(blocks));

    let mut total = 0;
    for (position, &id) in order.iter().enumerate() {
        let block = &blocks[id];
        let frequency = frequencies[id];
        for instruction in &block.instructions {
            total += instruction.cost().weighed(frequency);
            if instruction.is_call() {
                total += callee_cost(instruction.mode, module).weighed(frequency);
            }
        }

        let following = order.get(position + 1).copied();
        total += exit_cost(&block.exit, following).weighed(frequency);
        if let Exit::TailCall(target) = block.exit {
            total += callee_cost(target, module).weighed(frequency);
        }
    }
    total
}

/// Two versions of a function differ only in their calls of the runtime, so no others need count.
fn callee_cost(target: Addressing, module: &Module) -> Cost {
    let Addressing::Absolute(address) = target else {
        return Cost::default();
    };
    let cycles = address
        .symbol
        .and_then(|callee| Routine::cycles(callee, module));
    Cost::new(0, cycles.unwrap_or(0))
}

fn exit_cost(exit: &Exit, following: Option<BlockId>) -> Cost {
    match *exit {
        Exit::Jump(target) if following == Some(target) => Cost::default(),
        // It needs a jump as well, which runs about half the time.
        Exit::Branch { yes, no, .. } if following != Some(yes) && following != Some(no) => {
            Cost::new(4, 4)
        }
        // Every call returns once, so only the cycles beyond those of `rts` count.
        Exit::PullAndReturn(registers) if registers.is_empty() => Cost::new(1, 0),
        Exit::PullAndReturn(registers) => Cost::new(2, registers.size() as u32),
        // The rest are taken to be a short branch.
        _ => Cost::new(2, 3),
    }
}

impl Instruction {
    pub fn cost(&self) -> Cost {
        match self.opcode {
            Opcode::Alu(alu, register) => alu_cost(alu, register, self.mode),
            Opcode::Store(register) => alu_cost(Alu::Load, register, self.mode),
            Opcode::LoadAddress(_) | Opcode::ResetStack => LOAD_ADDRESS.with_mode(self.mode),
            Opcode::MoveStack(bytes) => LOAD_ADDRESS.with_mode(Addressing::Stack(bytes)),
            Opcode::UnaryRegister(..) | Opcode::SignExtend | Opcode::Nop => Cost::new(1, 2),
            Opcode::UnaryMemory(_) => Cost::new(1, 6).with_mode(self.mode),
            Opcode::Transfer { .. } => Cost::new(2, 6),
            Opcode::ExchangeAccumulators => Cost::new(2, 8),
            Opcode::Push(registers) | Opcode::Pull(registers) => {
                Cost::new(2, 5 + registers.size() as u32)
            }
            Opcode::Multiply => Cost::new(1, 11),
            Opcode::AddBToX => Cost::new(1, 3),
            Opcode::Call { .. } => Cost::new(1, 7).with_mode(self.mode),
            // It is the same in every version of the function, so it decides nothing.
            Opcode::Assembly(_) => Cost::new(0, 0),
        }
    }
}

fn alu_cost(alu: Alu, register: Register, mode: Addressing) -> Cost {
    let has_prefix = matches!(
        (alu, register),
        (Alu::Load, Register::Y) | (Alu::Compare, Register::D | Register::Y | Register::U)
    );
    let opcode_bytes = if has_prefix { 2 } else { 1 };
    let operand_bytes = register.size() as u32;

    // Each byte read takes a cycle, and arithmetic on a word takes one more.
    let mut cycles = opcode_bytes + operand_bytes;
    if operand_bytes == 2 && alu != Alu::Load {
        cycles += 1;
    }

    if mode.is_memory() {
        Cost::new(opcode_bytes, cycles + 2).with_mode(mode)
    } else {
        Cost::new(opcode_bytes + operand_bytes, cycles)
    }
}

/// The bytes after the opcode, and the cycles beyond those of `,x`.
fn mode_cost(mode: Addressing) -> Cost {
    match mode {
        Addressing::Inherent | Addressing::Immediate(_) => Cost::new(0, 0),
        Addressing::Absolute(_) => Cost::new(2, 1),
        // A slot has no distance yet, and most are near.
        Addressing::Frame(..) => Cost::new(1, 1),
        Addressing::StackIndirect(0) => Cost::new(1, 3),
        Addressing::FrameIndirect(_) | Addressing::StackIndirect(-128..=127) => Cost::new(2, 4),
        Addressing::StackIndirect(_) => Cost::new(3, 7),
        Addressing::Stack(offset) => offset_cost(Some(offset)),
        Addressing::Indexed(_, offset) => offset_cost(offset.as_number()),
        Addressing::AccumulatorOffset { offset, .. } => match offset {
            Register::D => Cost::new(1, 4),
            _ => Cost::new(1, 1),
        },
        Addressing::Pop(step)
        | Addressing::PostIncrement(_, step)
        | Addressing::PreDecrement(_, step) => Cost::new(1, 1 + step as u32),
    }
}

/// A constant offset has 0, 5, 8 or 16 bits. `None` stands for an address, which has 16.
fn offset_cost(offset: Option<i16>) -> Cost {
    match offset {
        Some(0) => Cost::new(1, 0),
        Some(-16..=15) => Cost::new(1, 1),
        Some(-128..=127) => Cost::new(2, 1),
        _ => Cost::new(3, 4),
    }
}
