//! Decides which values to fold: those that need no variable, because the step that uses them can
//! take their whole definition as an operand.
//!
//! ```text
//!                      without folding                  with it
//! a load               lda >speed / pshs a / addb ,s+   addb >speed
//! an address           leau 3,x / ldb ,u                ldb 3,x
//! an update            ldb ,x / incb / stb ,x           inc ,x
//! a test of bits       andb #4 / tstb                   bitb #4
//! ```
//!
//! A folded value is computed where it is used, and once for each use. This relies on `schedule` to
//! have put definitions next to their uses.

use crate::ir::{
    BlockId, Condition, Exit, Flow, Function, Instruction, Op, Operand, Operator, Table, Value,
    Width,
};
use crate::optimise::Aliases;

/// Where an instruction stands. A block's exit counts as standing after its last instruction.
#[derive(Clone, Copy, PartialEq)]
struct Position {
    block: BlockId,
    index: usize,
}

pub fn folded_values(
    function: &Function,
    flow: &Flow,
    definitions: &Table<Value, Option<Op>>,
) -> Table<Value, bool> {
    let mut folder = Folder {
        function,
        definitions,
        uses: uses_of_values(function),
        aliases: Aliases::of(function),
        loop_depths: flow.loop_depths(),
        is_folded: function.widths.alike(false),
        access_counts: function.widths.alike(None),
    };

    // Going backwards settles the users of a value before the value itself.
    for &block in flow.order.iter().rev() {
        for (index, instruction) in function.blocks[block].instructions.iter().enumerate().rev() {
            if let Some(value) = instruction.result {
                folder.decide(value, &instruction.op, Position { block, index });
            }
        }
    }
    folder.is_folded
}

fn uses_of_values(function: &Function) -> Table<Value, Vec<Position>> {
    let mut uses = function.widths.alike(Vec::new());
    for (block, contents) in function.blocks.iter() {
        let mut note_use = |operand: Operand, index: usize| {
            if let Some(value) = operand.value() {
                uses[value].push(Position { block, index });
            }
        };
        for (index, instruction) in contents.instructions.iter().enumerate() {
            instruction.op.operands(|operand| note_use(operand, index));
        }
        contents
            .exit
            .operands(|operand| note_use(operand, contents.instructions.len()));
    }
    uses
}

struct Folder<'a> {
    function: &'a Function,
    definitions: &'a Table<Value, Option<Op>>,
    uses: Table<Value, Vec<Position>>,
    aliases: Aliases,
    loop_depths: Table<BlockId, u32>,
    is_folded: Table<Value, bool>,
    /// For a sum that is folded into addresses, how many loads and stores go through it.
    access_counts: Table<Value, Option<usize>>,
}

impl Folder<'_> {
    fn decide(&mut self, value: Value, op: &Op, at: Position) {
        if let Op::Binary(Operator::Add, left, right) = *op
            && let Some(accesses) = self.count_accesses(value, right)
            && self.is_worth_repeating(value, left, right, accesses, at)
        {
            self.access_counts[value] = Some(accesses);
            self.is_folded[value] = true;
            return;
        }

        self.is_folded[value] = match *op {
            // Widening again at each use costs less than holding a word.
            Op::Extend(..) => true,
            // Further away, these would keep more alive than their result.
            Op::Truncate(..) | Op::High(_) => self.is_used_only_later_in_block(value, at),
            Op::Join(..) => {
                self.is_used_only_later_in_block(value, at) && self.uses[value].len() == 1
            }
            Op::Load {
                address,
                is_volatile: false,
            } => self.can_delay_load(value, address, at),
            Op::Binary(operator, left, right) => {
                let next = Position {
                    index: at.index + 1,
                    ..at
                };
                self.uses[value] == [next]
                    && (self.is_update_in_place(value, [left, right], next)
                        || self.is_test_of_bits(value, operator, next)
                        || self.is_store_before_carry(next))
            }
            _ => false,
        };
    }

    /// `None` for a block's exit.
    fn instruction_at(&self, at: Position) -> Option<&Instruction> {
        self.function.blocks[at.block].instructions.get(at.index)
    }

    fn definition(&self, operand: Operand) -> Option<&Op> {
        self.definitions[operand.value()?].as_ref()
    }

    fn is_used_only_later_in_block(&self, value: Value, at: Position) -> bool {
        self.uses[value]
            .iter()
            .all(|used| used.block == at.block && used.index > at.index)
    }

    /// Whether memory stays the same from the load to the step that would take it in.
    fn can_delay_load(&self, value: Value, address: Operand, at: Position) -> bool {
        let Some(end) = self.index_of_consumer(value, at.block) else {
            return false;
        };
        let between = &self.function.blocks[at.block].instructions[at.index..end];
        between.iter().all(|other| match other.op {
            Op::Store {
                address: written,
                width,
                ..
            } => !self.aliases.may_overlap(written, width, address),
            _ => !other.op.has_effect(),
        })
    }

    /// The one instruction in `block` whose step would take in `value`, through any other folded
    /// values.
    fn index_of_consumer(&self, value: Value, block: BlockId) -> Option<usize> {
        let [only_use] = self.uses[value][..] else {
            return None;
        };
        if only_use.block != block {
            return None;
        }
        let Some(user) = self.instruction_at(only_use) else {
            return Some(only_use.index);
        };

        match user.result {
            // A phi reads its input at the end of another block.
            _ if user.op.is_phi() => None,
            Some(result) if self.is_folded[result] => self.index_of_consumer(result, block),
            _ => Some(only_use.index),
        }
    }

    /// Whether `user` stores `value` where one of its operands was loaded from.
    fn is_update_in_place(&self, value: Value, operands: [Operand; 2], user: Position) -> bool {
        let Some(user) = self.instruction_at(user) else {
            return false;
        };
        let Op::Store {
            address,
            value: stored,
            is_volatile: false,
            ..
        } = user.op
        else {
            return false;
        };
        let load = Op::load(address);
        let reads_old_value = operands
            .iter()
            .any(|&operand| self.definition(operand) == Some(&load));
        stored == Operand::Value(value) && reads_old_value
    }

    /// The arithmetic for such a store must come after its address, so that the carry lasts.
    fn is_store_before_carry(&self, user: Position) -> bool {
        let block = &self.function.blocks[user.block];
        matches!(block.exit, Exit::OnCarry { .. }) && user.index + 1 == block.instructions.len()
    }

    /// Whether `value` is an `and` of bytes, and `user` a branch on whether that is zero.
    fn is_test_of_bits(&self, value: Value, operator: Operator, user: Position) -> bool {
        let Exit::Branch { test, .. } = &self.function.blocks[user.block].exit else {
            return false;
        };
        let is_used_by_exit = self.instruction_at(user).is_none();
        let masks_byte = operator == Operator::And && self.function.widths[value] == Width::Byte;
        let tests_for_zero = matches!(test.condition, Condition::Equal | Condition::NotEqual)
            && test.right == Operand::Constant(0);
        is_used_by_exit && masks_byte && tests_for_zero
    }

    /// How many loads and stores have `sum` in their address. `None` if it has any other use.
    fn count_accesses(&self, sum: Value, right_term: Operand) -> Option<usize> {
        let itself = Operand::Value(sum);
        let mut accesses = 0;
        for &used in &self.uses[sum] {
            let user = self.instruction_at(used)?;
            accesses += match user.op {
                Op::Load { .. } => 1,
                Op::Store { address, value, .. } if address == itself && value != itself => 1,
                // An address has room for two terms and a constant, so of two sums in a row, one
                // must add a constant.
                Op::Binary(Operator::Add, _, term)
                    if term.constant().is_some() || right_term.constant().is_some() =>
                {
                    self.access_counts[user.result?]?
                }
                _ => return None,
            };
        }
        Some(accesses)
    }

    /// Whether doing `left + right` in every access is likely to beat holding it in a register.
    fn is_worth_repeating(
        &self,
        sum: Value,
        left: Operand,
        right: Operand,
        accesses: usize,
        at: Position,
    ) -> bool {
        // A constant offset is nearly free.
        if right.constant().is_some() {
            return true;
        }

        let uses = &self.uses[sum];
        let own_depth = self.loop_depths[at.block];
        if uses
            .iter()
            .any(|used| self.loop_depths[used.block] > own_depth)
        {
            return false;
        }

        let stays_in_block = uses.iter().all(|used| used.block == at.block);
        // Then only a byte has to be kept between the accesses.
        let indexes_object_by_byte = matches!(right, Operand::Address(..))
            && matches!(self.definition(left), Some(Op::Extend(..)));
        match accesses {
            1 => true,
            2 => stays_in_block || indexes_object_by_byte,
            _ => false,
        }
    }
}
