//! The bytes and cycles of instructions.
//!
//! The allocator prices many of them before they have any text, so they are worked out here and not
//! looked up by mnemonic. The test below holds them to the assembler's table.

use super::{Alu, Instruction, Mode, Opcode};
use crate::register::Register;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub bytes: u32,
    pub cycles: u32,
}

impl Cost {
    pub const fn new(bytes: u32, cycles: u32) -> Cost {
        Cost { bytes, cycles }
    }

    /// One figure for code that runs `frequency` times as often as code outside any loop, which
    /// counts as 2.
    pub fn weighed(self, frequency: u32) -> i64 {
        const BYTE_WEIGHT: u32 = 8;
        i64::from(self.bytes * BYTE_WEIGHT) + i64::from(self.cycles) * i64::from(frequency)
    }
}

impl Instruction {
    pub fn cost(&self) -> Cost {
        let with_mode = |bytes: u32, cycles: u32| {
            Cost::new(
                bytes + self.mode.cost().bytes,
                cycles + self.mode.cost().cycles,
            )
        };
        let with_operand = |register: Register, is_prefixed: bool, is_slow: bool| {
            let (size, prefix) = (register.size() as u32, u32::from(is_prefixed));
            let cycles = 1 + size + prefix + u32::from(is_slow);
            if self.mode.is_memory() {
                with_mode(1 + prefix, cycles + 2)
            } else {
                Cost::new(1 + prefix + size, cycles)
            }
        };
        match self.opcode {
            Opcode::Alu(Alu::Load, register) | Opcode::Store(register) => {
                with_operand(register, register == Register::Y, false)
            }
            Opcode::Alu(alu, register) => {
                let is_word = register.size() == 2;
                with_operand(
                    register,
                    is_word && alu == Alu::Compare && register != Register::X,
                    is_word,
                )
            }
            Opcode::LoadAddress(_) | Opcode::ResetStack => with_mode(1, 4),
            Opcode::Accumulator(..) | Opcode::SignExtend => Cost::new(1, 2),
            Opcode::Memory(_) => with_mode(1, 6),
            Opcode::Transfer { .. } => Cost::new(2, 6),
            Opcode::ExchangeAccumulators => Cost::new(2, 8),
            Opcode::Push(registers) | Opcode::Pull(registers) => {
                Cost::new(2, 5 + registers.size() as u32)
            }
            Opcode::MoveStack(bytes) => Instruction {
                opcode: Opcode::ResetStack,
                mode: Mode::Stack(bytes),
                ..*self
            }
            .cost(),
            Opcode::Multiply => Cost::new(1, 11),
            Opcode::AddBToX => Cost::new(1, 3),
            Opcode::Call { .. } => with_mode(1, 7),
            Opcode::Assembly(_) => Cost::new(0, 0),
        }
    }
}

impl Mode {
    /// The bytes after the opcode, and the cycles beyond those of `,x`.
    fn cost(self) -> Cost {
        let offset = |offset: Option<i16>| match offset {
            Some(0) => Cost::new(1, 0),
            Some(-16..=15) => Cost::new(1, 1),
            Some(-128..=127) => Cost::new(2, 1),
            _ => Cost::new(3, 4),
        };
        match self {
            Mode::Inherent | Mode::Immediate(_) => Cost::new(0, 0),
            Mode::Absolute(_) => Cost::new(2, 1),
            // A slot has no distance yet, and most are near.
            Mode::Frame(..) => Cost::new(1, 1),
            Mode::StackIndirect(0) => Cost::new(1, 3),
            Mode::FrameIndirect(_) | Mode::StackIndirect(-128..=127) => Cost::new(2, 4),
            Mode::StackIndirect(_) => Cost::new(3, 7),
            Mode::Stack(distance) => offset(Some(distance)),
            Mode::Indexed(_, distance) => offset(distance.as_number()),
            Mode::Accumulator(Register::D, _) => Cost::new(1, 4),
            Mode::Accumulator(..) => Cost::new(1, 1),
            Mode::Pop(step) | Mode::PostIncrement(_, step) | Mode::PreDecrement(_, step) => {
                Cost::new(1, 1 + step as u32)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codegen::machine::{Block, Immediate, Unary};
    use crate::codegen::print::Printer;
    use crate::ir::{ENTRY, Module};
    use crate::register::Register::{A, B, D, U, X, Y};
    use crate::register::Registers;
    use crate::source::{Sources, Span};
    use vectrex_asm::{Memory, assemble, disassemble, link, no_includes};

    fn check(opcode: Opcode, mode: Mode) {
        let (mut module, mut sources) = (Module::default(), Sources::default());
        sources.add("test.c".as_ref(), b"", false);
        let function = module.private("test", Span::default());
        let instruction = Instruction::new(opcode, mode, Span::default());
        let blocks = [Block {
            instructions: vec![instruction.clone()],
            ..Block::default()
        }]
        .into_iter()
        .collect();
        let mut printer = Printer::new(&module, &sources);
        printer.function(function, &blocks, &[ENTRY]);
        let object = assemble(
            "test.s",
            &printer.text,
            &Default::default(),
            &mut no_includes,
        )
        .unwrap();
        let decoded = disassemble(&link(&[object], &Memory::CARTRIDGE).unwrap().image, 0).unwrap();
        assert_eq!(
            instruction.cost(),
            Cost::new(decoded.length as u32, decoded.cycles.into()),
            "{decoded}"
        );
    }

    fn indexed_modes() -> Vec<Mode> {
        let mut modes = vec![
            Mode::Accumulator(A, X),
            Mode::Accumulator(B, Y),
            Mode::Accumulator(D, U),
        ];
        for at in [-129, -128, -17, -16, 0, 1, 15, 16, 127, 128] {
            modes.extend([
                Mode::Stack(at),
                Mode::StackIndirect(at),
                Mode::Indexed(Y, Immediate::number(at)),
            ]);
        }
        for step in [1, 2] {
            modes.extend([
                Mode::Pop(step),
                Mode::PostIncrement(X, step),
                Mode::PreDecrement(U, step),
            ]);
        }
        modes
    }

    #[test]
    fn costs_are_those_of_the_assemblers_table() {
        use {Alu::*, Unary::*};
        let unaries = [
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
        ];
        let mut reading = vec![Opcode::Alu(Add, D), Opcode::Alu(Subtract, D)];
        for alu in [
            Add,
            AddWithCarry,
            Subtract,
            SubtractWithCarry,
            And,
            Or,
            Xor,
            Bit,
        ] {
            reading.extend([Opcode::Alu(alu, A), Opcode::Alu(alu, B)]);
        }
        let mut addressing = vec![Opcode::Call {
            reads: Registers::NONE,
            changes: Registers::NONE,
            unreliable: Registers::NONE,
        }];
        addressing.extend(unaries.map(Opcode::Memory));
        let mut inherent = vec![
            Opcode::Multiply,
            Opcode::SignExtend,
            Opcode::AddBToX,
            Opcode::ExchangeAccumulators,
        ];
        inherent.extend([
            Opcode::Transfer { from: D, to: Y },
            Opcode::Pull(Registers::ALL),
        ]);
        inherent.extend(unaries.map(|unary| Opcode::Accumulator(unary, B)));
        inherent.extend([-129, -17, -16, 2, 16, 128].map(Opcode::MoveStack));
        for register in [A, B, D, X, Y, U] {
            reading.extend([Opcode::Alu(Load, register), Opcode::Alu(Compare, register)]);
            addressing.push(Opcode::Store(register));
            inherent.push(Opcode::Push(register.set()));
        }
        addressing.extend(reading.clone());
        let indexing = [
            &addressing[..],
            &Register::INDEX.map(Opcode::LoadAddress),
            &[Opcode::ResetStack],
        ]
        .concat();
        for (opcodes, modes) in [
            (inherent, vec![Mode::Inherent]),
            (reading, vec![Mode::number(1)]),
            (addressing, vec![Mode::Absolute(Immediate::number(0x1234))]),
            (indexing, indexed_modes()),
        ] {
            for opcode in opcodes {
                modes.iter().for_each(|&mode| check(opcode.clone(), mode));
            }
        }
    }
}
