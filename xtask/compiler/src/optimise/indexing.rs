//! Indexes an array of words by adding the index twice, in place of doubling it.
//!
//! ```text
//! v1:Word = Extend(Unsigned):Byte v0                v1:Word = Extend(Unsigned):Byte v0
//! v2:Word = ShiftLeft v1, 1             becomes     v2:Word = Add base, v1
//! v3:Word = Add base, v2                            v3:Word = Add v2, v1
//! ```
//!
//! `abx` adds the byte in B to X, and two of those are faster than a 16-bit shift and a sum. That
//! holds only if B and X are free, so the pass is speculative.
//!
//! It relies on simplifying to have turned a multiplication by 2 into a shift.

use crate::ir::Operand::Constant;
use crate::ir::Operator::{Add, ShiftLeft};
use crate::ir::Sign::Unsigned;
use crate::ir::Width::{Byte, Word};
use crate::ir::{Builder, Definitions, Function, Module, Op, Operand};

/// `base + 2 * index`, where the index is an extended byte.
struct WordElement {
    base: Operand,
    index: Operand,
}

pub fn add_twice(function: &mut Function, _: &Module) -> bool {
    let definitions = function.definitions();

    let mut changed = false;
    for block in function.blocks.ids() {
        for mut instruction in function.take_instructions(block) {
            if function.result_width(&instruction) == Some(Word)
                && let Some(element) = as_word_element(&instruction.op, &definitions)
            {
                let mut builder = Builder::new(function, block, instruction.span);
                let halfway = builder.binary(Add, Word, element.base, element.index);
                instruction.op = Op::Binary(Add, halfway, element.index);
                changed = true;
            }
            function.blocks[block].instructions.push(instruction);
        }
    }
    changed
}

fn as_word_element(op: &Op, definitions: &Definitions) -> Option<WordElement> {
    let Op::Binary(Add, left, right) = *op else {
        return None;
    };

    for (base, offset) in [(right, left), (left, right)] {
        if let Some(&Op::Binary(ShiftLeft, index, Constant(1))) = definitions.of(offset)
            && let Some(Op::Extend(Unsigned, Byte, _)) = definitions.of(index)
        {
            return Some(WordElement { base, index });
        }
    }
    None
}
