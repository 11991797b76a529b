//! Switch lowering: turns each switch into exits that the 6809 has instructions for.
//!
//! ```text
//! cases 1, 2, 3, 4, 5, 6          a jump table, after a test that the value is within it
//! cases 1, 50, 99                 a chain of tests, one for each case
//! many scattered cases            a binary search that ends in those two
//! ```
//!
//! It runs before longs are split, which then takes care of any test of a long that it makes.

use crate::ir::Condition::{Equal, Less, LessOrEqual};
use crate::ir::Operand::Constant;
use crate::ir::Sign::Unsigned;
use crate::ir::{
    Block, BlockId, Condition, Exit, Function, Module, Op, Operand, Operator, Test, Width,
    input_from,
};
use crate::sorted::sort_by_key;

/// A table takes 11 bytes and two for each entry; a test takes four.
const FEWEST_FOR_TABLE: usize = 5;
/// So at least half of a table's entries must be cases.
const MOST_ENTRIES_PER_CASE: u32 = 2;
/// The index is doubled in a byte.
const LONGEST_TABLE: u32 = 128;
/// More cases than this are split in two first, which saves time but takes one more test.
const LONGEST_CHAIN: usize = 6;

#[derive(Clone, Copy)]
struct Case {
    constant: u32,
    target: BlockId,
}

pub fn lower(function: &mut Function, _: &Module) -> bool {
    let mut changed = false;
    for block in function.blocks.ids() {
        let exit = function.blocks[block].exit.clone();
        let Exit::Switch {
            width,
            value,
            ref cases,
            default,
        } = exit
        else {
            continue;
        };

        let mut switch = Switch {
            function,
            width,
            value,
            default,
            origin: block,
            blocks: vec![block],
        };
        switch.dispatch(block, &cases_in_order(cases, default));
        for target in exit.targets() {
            switch.mend_phis(target);
        }
        changed = true;
    }
    changed
}

/// A case that leads where the default does needs no test.
fn cases_in_order(cases: &[(u32, BlockId)], default: BlockId) -> Vec<Case> {
    let mut ordered = Vec::new();
    for &(constant, target) in cases {
        if target != default {
            ordered.push(Case { constant, target });
        }
    }

    sort_by_key(&mut ordered, |case| case.constant);
    ordered
}

/// The lowering of one switch.
struct Switch<'a> {
    function: &'a mut Function,
    width: Width,
    value: Operand,
    default: BlockId,
    /// The block that ended in the switch.
    origin: BlockId,
    /// That block, and those that have been made for the switch.
    blocks: Vec<BlockId>,
}

impl Switch<'_> {
    /// Gives `block` an exit that picks among the cases, which are in order.
    fn dispatch(&mut self, block: BlockId, cases: &[Case]) {
        let exit = if cases.is_empty() {
            Exit::Jump(self.default)
        } else if suits_a_table(cases) {
            self.jump_table(block, cases)
        } else if cases.len() <= LONGEST_CHAIN {
            self.chain_of_tests(cases)
        } else {
            self.binary_search(cases)
        };
        self.function.blocks[block].exit = exit;
    }

    fn jump_table(&mut self, block: BlockId, cases: &[Case]) -> Exit {
        let mut first = cases[0].constant;
        let last = cases[cases.len() - 1].constant;

        // An unused entry is as short as the subtraction that would avoid it.
        if first == 1 && last < LONGEST_TABLE {
            first = 0;
        }

        let mut targets = vec![self.default; (last - first + 1) as usize];
        for case in cases {
            targets[(case.constant - first) as usize] = case.target;
        }

        let subtraction = Op::Binary(Operator::Subtract, self.value, Constant(first));
        let position = self.function.append(block, self.width, subtraction);

        let table = self.new_block();
        let mut index = position;
        if self.width != Width::Byte {
            let truncation = Op::Truncate(self.width, position);
            index = self.function.append(table, Width::Byte, truncation);
        }
        self.function.blocks[table].exit = Exit::Table { index, targets };

        // A value below the first case wraps round to a large position, so one test is enough.
        Exit::Branch {
            test: self.test(position, LessOrEqual(Unsigned), last - first),
            yes: table,
            no: self.default,
        }
    }

    fn chain_of_tests(&mut self, cases: &[Case]) -> Exit {
        let rest = self.new_block();
        self.dispatch(rest, &cases[1..]);

        Exit::Branch {
            test: self.test(self.value, Equal, cases[0].constant),
            yes: cases[0].target,
            no: rest,
        }
    }

    fn binary_search(&mut self, cases: &[Case]) -> Exit {
        let (lower_cases, upper_cases) = cases.split_at(cases.len() / 2);

        let upper = self.new_block();
        let lower = self.new_block();
        self.dispatch(lower, lower_cases);
        self.dispatch(upper, upper_cases);

        Exit::Branch {
            test: self.test(self.value, Less(Unsigned), upper_cases[0].constant),
            yes: lower,
            no: upper,
        }
    }

    fn test(&self, operand: Operand, condition: Condition, constant: u32) -> Test {
        Test::new(condition, self.width, operand, Constant(constant))
    }

    fn new_block(&mut self) -> BlockId {
        let span = self.function.blocks[self.origin].exit_span;
        let empty = Block::empty(Exit::Unreachable, span);

        let block = self.function.blocks.push(empty);
        self.blocks.push(block);
        block
    }

    /// What a target's phis took from the switch, they now take from each block that leads there.
    fn mend_phis(&mut self, target: BlockId) {
        let blocks = &mut self.function.blocks;
        let mut sources = self.blocks.clone();
        sources.retain(|&source| blocks[source].exit.targets().contains(&target));

        for inputs in blocks[target].phis_mut() {
            let input = input_from(inputs, self.origin);
            inputs.retain(|&(source, _)| source != self.origin);
            inputs.extend(sources.iter().map(|&source| (source, input)));
        }
    }
}

fn suits_a_table(cases: &[Case]) -> bool {
    let spread = cases[cases.len() - 1].constant - cases[0].constant;
    let is_dense = spread < MOST_ENTRIES_PER_CASE * cases.len() as u32;
    cases.len() >= FEWEST_FOR_TABLE && spread < LONGEST_TABLE && is_dense
}
