//! Adds to a long where it lies in memory, or subtracts from it, a word at a time.
//!
//! ```text
//! score += points;        becomes     high word += the high word of points, unless that is 0;
//!                                     low word += the low word of points;
//!                                     if (that carried) high word += 1;
//! ```
//!
//! The carry is written as a comparison, which the code generator knows to take from the flags.
//!
//! It relies on simplifying to have given equal addresses the same operand, and runs before longs
//! are split.

use crate::ir::Condition::Less;
use crate::ir::Operand::Constant;
use crate::ir::Operator::{Add, Subtract};
use crate::ir::Sign::Unsigned;
use crate::ir::Width::{Long, Word};
use crate::ir::{
    Block, BlockId, Builder, Exit, Function, Instruction, Module, Op, Operand, Operator, Table,
    Test, Value,
};
use crate::source::Span;

/// `*address operator= amount`
#[derive(Clone, Copy)]
struct Update {
    address: Operand,
    operator: Operator,
    amount: Operand,
}

/// The values of one change to a word in memory.
struct Change {
    old: Operand,
    new: Operand,
}

pub fn update_in_place(function: &mut Function, _: &Module) -> bool {
    let has_longs = function.widths.values().any(|&width| width == Long);
    if !has_longs || function.has_any_assembly() {
        return false;
    }

    let use_counts = function.use_counts();
    let definitions = function.definitions();
    let mut changed = false;
    for mut block in function.blocks.ids() {
        for instruction in function.take_instructions(block) {
            let earlier = &function.blocks[block].instructions;
            let Some(update) = as_update(&instruction.op, earlier, &use_counts) else {
                function.blocks[block].instructions.push(instruction);
                continue;
            };

            let is_short = match update.amount {
                Constant(amount) => amount <= Word.mask(),
                amount => matches!(definitions.of(amount), Some(Op::Extend(Unsigned, ..))),
            };
            if !is_short {
                let mut builder = Builder::new(function, block, instruction.span);
                let high = builder.upper_half(Long, update.amount);
                change_word(&mut builder, update.address, update.operator, high);
            }
            block = change_low_word(function, block, update, instruction.span);
            changed = true;
        }
    }
    changed
}

/// `earlier` are the instructions before `store` in its block.
fn as_update(
    store: &Op,
    earlier: &[Instruction],
    use_counts: &Table<Value, u32>,
) -> Option<Update> {
    let &Op::Store {
        width: Long,
        address,
        value,
        is_volatile: false,
    } = store
    else {
        return None;
    };

    // Only since the last effect is memory sure to be as it was when it was read.
    let definition_for_one_use = |operand: Operand| {
        let value = operand.value().filter(|&value| use_counts[value] == 1)?;
        let mut recent = earlier.iter().rev().take_while(|one| !one.op.has_effect());
        Some(&recent.find(|one| one.result == Some(value))?.op)
    };
    let is_old_value =
        |operand| definition_for_one_use(operand).and_then(Op::plain_load_address) == Some(address);

    let (operator, amount) = match *definition_for_one_use(value)? {
        // Simplifying has made a sum of the subtraction of a constant.
        Op::Binary(Add, old, Constant(term)) if Long.signed(term) < 0 && is_old_value(old) => {
            (Subtract, Constant(term.wrapping_neg()))
        }
        Op::Binary(operator @ (Add | Subtract), old, amount) if is_old_value(old) => {
            (operator, amount)
        }
        Op::Binary(Add, amount, old) if is_old_value(old) => (Add, amount),
        _ => return None,
    };
    Some(Update {
        address,
        operator,
        amount,
    })
}

/// Ends `block` with a branch on the carry. Gives the block that carries on.
fn change_low_word(function: &mut Function, block: BlockId, update: Update, span: Span) -> BlockId {
    let mut builder = Builder::new(function, block, span);
    let address = builder.binary(Add, Word, update.address, Constant(Word.size() as u32));
    let amount = builder.lower_half(Long, update.amount);
    let change = change_word(&mut builder, address, update.operator, amount);

    // A sum that has wrapped round is less than its terms.
    let compared = if update.operator == Add {
        change.new
    } else {
        change.old
    };
    let test = Test::new(Less(Unsigned), Word, compared, amount);

    let rest = function.split_at_end(block);
    let carried = function.blocks.push(Block::empty(Exit::Jump(rest), span));
    let mut builder = Builder::new(function, carried, span);
    change_word(&mut builder, update.address, update.operator, Constant(1));

    function.blocks[block].exit_span = span;
    function.blocks[block].exit = Exit::Branch {
        test,
        yes: carried,
        no: rest,
    };
    rest
}

fn change_word(
    builder: &mut Builder,
    address: Operand,
    operator: Operator,
    amount: Operand,
) -> Change {
    let old = builder.compute(Word, Op::load(address));
    let new = builder.binary(operator, Word, old, amount);
    builder.perform(Op::store(Word, address, new));
    Change { old, new }
}
