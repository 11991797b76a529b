//! The code generator works out the bytes and cycles of an instruction by rule. They must be those
//! of the assembler's table.

use vectrex_asm::{Memory, assemble, disassemble, link, no_includes};
use vectrex_compiler::testing::Alu::*;
use vectrex_compiler::testing::Register::{A, B, D, U, X, Y};
use vectrex_compiler::testing::Unary::*;
use vectrex_compiler::testing::{
    Addressing, Immediate, Instruction, Opcode, Register, Registers, Unary, text_of,
};

const REGISTERS: [Register; 6] = [A, B, D, X, Y, U];
const UNARIES: [Unary; 11] = [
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

fn check(opcodes: &[Opcode], mode: Addressing) {
    for opcode in opcodes {
        let instruction = Instruction::new(opcode.clone(), mode, Default::default());
        let text = text_of(&instruction);
        let object = assemble("test.s", &text, &Default::default(), &mut no_includes).unwrap();
        let image = link(&[object], &Memory::CARTRIDGE).unwrap().image;
        let decoded = disassemble(&image, 0).unwrap();

        let cost = instruction.cost();
        assert_eq!(cost.bytes, decoded.length as u32, "{text}");
        assert_eq!(cost.cycles, decoded.cycles.into(), "{text}");
    }
}

/// Those that can take an immediate operand.
fn reading_opcodes() -> Vec<Opcode> {
    let mut opcodes = vec![Opcode::Alu(Add, D), Opcode::Alu(Subtract, D)];
    let sums = [Add, AddWithCarry, Subtract, SubtractWithCarry];
    for alu in sums.into_iter().chain([And, Or, Xor, Bit]) {
        opcodes.extend([Opcode::Alu(alu, A), Opcode::Alu(alu, B)]);
    }
    for register in REGISTERS {
        opcodes.extend([Opcode::Alu(Load, register), Opcode::Alu(Compare, register)]);
    }
    opcodes
}

/// Those that can take an address.
fn memory_opcodes() -> Vec<Opcode> {
    let mut opcodes = reading_opcodes();
    opcodes.extend(UNARIES.map(Opcode::UnaryMemory));
    opcodes.extend(REGISTERS.map(Opcode::Store));
    opcodes.push(Opcode::Call {
        reads: Registers::NONE,
        changes: Registers::NONE,
        unreliable: Registers::NONE,
    });
    opcodes
}

#[test]
fn with_no_operand() {
    let mut opcodes = vec![
        Opcode::Multiply,
        Opcode::SignExtend,
        Opcode::AddBToX,
        Opcode::ExchangeAccumulators,
        Opcode::Transfer { from: D, to: Y },
        Opcode::Pull(Registers::ALL),
    ];
    opcodes.extend(UNARIES.map(|unary| Opcode::UnaryRegister(unary, B)));
    opcodes.extend([-129, -17, -16, 2, 16, 128].map(Opcode::MoveStack));
    opcodes.extend(REGISTERS.map(|register| Opcode::Push(register.set())));
    check(&opcodes, Addressing::Inherent);
}

#[test]
fn with_a_number_or_an_address() {
    check(&reading_opcodes(), Addressing::number(1));

    let address = Addressing::Absolute(Immediate::number(0x1234));
    check(&memory_opcodes(), address);
}

#[test]
fn with_an_index() {
    let mut opcodes = memory_opcodes();
    opcodes.extend(Register::INDEX.map(Opcode::LoadAddress));
    opcodes.push(Opcode::ResetStack);

    for (offset, base) in [(A, X), (B, Y), (D, U)] {
        check(&opcodes, Addressing::AccumulatorOffset { offset, base });
    }
    for offset in [-129, -128, -17, -16, 0, 1, 15, 16, 127, 128] {
        check(&opcodes, Addressing::Stack(offset));
        check(&opcodes, Addressing::StackIndirect(offset));
        check(&opcodes, Addressing::Indexed(Y, Immediate::number(offset)));
    }
    for step in [1, 2] {
        check(&opcodes, Addressing::Pop(step));
        check(&opcodes, Addressing::PostIncrement(X, step));
        check(&opcodes, Addressing::PreDecrement(U, step));
    }
}
