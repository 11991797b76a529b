//! Indexes an array of words by adding the index twice, which `abx` does faster than a 16-bit
//! shift.

use crate::ir::{Function, Instruction, Module, Op, Operand, Operator, Sign, Width};

pub fn add_twice(function: &mut Function, _: &Module) -> bool {
    let (definitions, mut changed) = (function.definitions(), false);
    let definition = |operand: Operand| definitions.get(operand.value()?)?.as_ref();
    let doubled_byte = |operand| match *definition(operand)? {
        Op::Binary(Operator::ShiftLeft, index, Operand::Constant(1))
            if matches!(
                definition(index)?,
                Op::Extend(Sign::Unsigned, Width::Byte, _)
            ) =>
        {
            Some(index)
        }
        _ => None,
    };
    for id in function.blocks.ids() {
        for mut instruction in std::mem::take(&mut function.blocks[id].instructions) {
            if let (&Op::Binary(Operator::Add, left, right), Some(Width::Word)) = (
                &instruction.op,
                instruction.result.map(|value| function.widths[value]),
            ) && let Some((index, base)) = doubled_byte(left)
                .zip(Some(right))
                .or(doubled_byte(right).zip(Some(left)))
            {
                let once = function.widths.push(Width::Word);
                function.blocks[id].instructions.push(Instruction {
                    result: Some(once),
                    op: Op::Binary(Operator::Add, base, index),
                    span: instruction.span,
                });
                (instruction.op, changed) =
                    (Op::Binary(Operator::Add, Operand::Value(once), index), true);
            }
            function.blocks[id].instructions.push(instruction);
        }
    }
    changed
}
