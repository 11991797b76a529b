//! Turns each switch into a jump table, a chain of tests, or a search that ends in those.

use crate::ir::{
    Block, BlockId, Condition, Exit, Function, Module, Op, Operand, Operator, Sign, Test, Width,
    input_from,
};

/// A table takes 11 bytes and two for each entry; a test takes four.
const FEWEST_FOR_TABLE: usize = 5;
const LONGEST_TABLE: u32 = 128;
const LONGEST_CHAIN: usize = 6;

struct Switch {
    width: Width,
    value: Operand,
    default: BlockId,
    /// The blocks made for it.
    blocks: Vec<BlockId>,
}

pub fn lower(function: &mut Function, _: &Module) -> bool {
    let mut changed = false;
    for id in function.blocks.ids() {
        let Exit::Switch {
            width,
            value,
            mut cases,
            default,
        } = function.blocks[id].exit.clone()
        else {
            continue;
        };
        let targets = function.blocks[id].exit.targets();
        cases.retain(|&(_, target)| target != default);
        cases.sort_unstable();
        let mut switch = Switch {
            width,
            value,
            default,
            blocks: vec![id],
        };
        switch.dispatch(function, id, &cases);
        for target in targets {
            let sources: Vec<_> = switch
                .blocks
                .iter()
                .copied()
                .filter(|&block| function.blocks[block].exit.targets().contains(&target))
                .collect();
            for inputs in function.blocks[target].phis_mut() {
                let input = input_from(inputs, id);
                inputs.retain(|&(source, _)| source != id);
                inputs.extend(sources.iter().map(|&source| (source, input)));
            }
        }
        changed = true;
    }
    changed
}

impl Switch {
    fn new_block(&mut self, function: &mut Function) -> BlockId {
        let block = function.blocks.push(Block {
            exit_span: function.blocks[self.blocks[0]].exit_span,
            ..Block::default()
        });
        self.blocks.push(block);
        block
    }

    fn dispatch(&mut self, function: &mut Function, block: BlockId, cases: &[(u32, BlockId)]) {
        let (Some(&(least, first_target)), Some(&(greatest, _))) = (cases.first(), cases.last())
        else {
            function.blocks[block].exit = Exit::Jump(self.default);
            return;
        };
        let width = self.width;
        let test = |condition, left, constant| Test {
            condition,
            width,
            left,
            right: Operand::Constant(constant),
        };
        let (other, spread) = (self.new_block(function), greatest - least);
        function.blocks[block].exit = if cases.len() >= FEWEST_FOR_TABLE
            && spread < LONGEST_TABLE.min(2 * cases.len() as u32)
        {
            // An unused entry is as short as the subtraction that would avoid it.
            let least = if least == 1 && greatest < LONGEST_TABLE {
                0
            } else {
                least
            };
            let position = function.append(
                block,
                width,
                Op::Binary(Operator::Subtract, self.value, Operand::Constant(least)),
            );
            let index = if width == Width::Byte {
                position
            } else {
                function.append(other, Width::Byte, Op::Truncate(width, position))
            };
            let target_for = |value| {
                cases
                    .iter()
                    .find(|(case, _)| *case == value)
                    .map_or(self.default, |(_, target)| *target)
            };
            function.blocks[other].exit = Exit::Table {
                index,
                targets: (least..=greatest).map(target_for).collect(),
            };
            Exit::Branch {
                test: test(
                    Condition::LessOrEqual(Sign::Unsigned),
                    position,
                    greatest - least,
                ),
                yes: other,
                no: self.default,
            }
        } else if cases.len() <= LONGEST_CHAIN {
            self.dispatch(function, other, &cases[1..]);
            Exit::Branch {
                test: test(Condition::Equal, self.value, least),
                yes: first_target,
                no: other,
            }
        } else {
            let ((lower, upper), below) =
                (cases.split_at(cases.len() / 2), self.new_block(function));
            self.dispatch(function, below, lower);
            self.dispatch(function, other, upper);
            Exit::Branch {
                test: test(Condition::Less(Sign::Unsigned), self.value, upper[0].0),
                yes: below,
                no: other,
            }
        };
    }
}
