//! Decides which values need no variable, because the step that uses them can take them as an
//! operand.

use crate::ir::{
    BlockId, Condition, Exit, Flow, Function, Op, Operand, Operator, Table, Value, Width,
};
use crate::optimise::Aliases;

#[derive(Clone, Copy)]
struct Use {
    block: BlockId,
    /// That of the exit is the number of instructions.
    position: usize,
}

pub fn folded_values(
    function: &Function,
    flow: &Flow,
    definitions: &Table<Value, Option<Op>>,
) -> Table<Value, bool> {
    let mut uses: Table<Value, Vec<Use>> = function.widths.alike(Vec::new());
    for (block, contents) in function.blocks.iter() {
        let mut note = |operand: Operand, position| {
            if let Some(value) = operand.value() {
                uses[value].push(Use { block, position });
            }
        };
        for (position, instruction) in contents.instructions.iter().enumerate() {
            instruction.op.operands(|operand| note(operand, position));
        }
        contents
            .exit
            .operands(|operand| note(operand, contents.instructions.len()));
    }
    let mut folder = Folder {
        function,
        definitions,
        uses,
        memory: Aliases::of(function),
        depths: flow.loop_depths(),
        is_folded: function.widths.alike(false),
        accesses: function.widths.alike(None),
    };
    for &block in flow.order.iter().rev() {
        for (position, instruction) in function.blocks[block].instructions.iter().enumerate().rev()
        {
            if let Some(value) = instruction.result {
                folder.is_folded[value] =
                    folder.folds(value, &instruction.op, Use { block, position });
            }
        }
    }
    folder.is_folded
}

struct Folder<'a> {
    function: &'a Function,
    definitions: &'a Table<Value, Option<Op>>,
    uses: Table<Value, Vec<Use>>,
    memory: Aliases,
    depths: Table<BlockId, u32>,
    is_folded: Table<Value, bool>,
    /// For a folded address, how many loads and stores go through it.
    accesses: Table<Value, Option<usize>>,
}

impl Folder<'_> {
    fn user(&self, at: Use) -> Option<(&Op, Option<Value>)> {
        self.function.blocks[at.block]
            .instructions
            .get(at.position)
            .map(|user| (&user.op, user.result))
    }

    fn folds(&mut self, value: Value, op: &Op, at: Use) -> bool {
        let uses = self.uses[value].clone();
        let is_local = uses
            .iter()
            .all(|used| used.block == at.block && used.position > at.position);
        match *op {
            Op::Extend(..) => true,
            Op::Truncate(..) | Op::High(_) => is_local,
            Op::Join(..) => is_local && uses.len() == 1,
            Op::Load {
                address,
                is_volatile: false,
            } => self.evaluated_at(value, at.block).is_some_and(|end| {
                let between = &self.function.blocks[at.block].instructions[at.position..end];
                between.iter().all(|other| match other.op {
                    Op::Store {
                        address: written,
                        width,
                        ..
                    } => !self.memory.may_overlap(written, width, address),
                    _ => !other.op.has_effect(),
                })
            }),
            Op::Binary(Operator::Add, left, right)
                if self.folds_into_addresses(value, left, right, at) =>
            {
                true
            }
            Op::Binary(operator, left, right) => {
                let [only] = uses[..] else { return false };
                let is_next = is_local && only.position == at.position + 1;
                let is_byte = self.function.widths[value] == Width::Byte;
                match (self.user(only), &self.function.blocks[at.block].exit) {
                    (
                        Some((
                            &Op::Store {
                                address,
                                value: stored,
                                is_volatile: false,
                                ..
                            },
                            _,
                        )),
                        _,
                    ) => {
                        let load = Some(Op::Load {
                            address,
                            is_volatile: false,
                        });
                        let is_old_value = |side: Operand| {
                            side.value()
                                .is_some_and(|side| self.definitions[side] == load)
                        };
                        is_next
                            && stored == Operand::Value(value)
                            && (is_old_value(left) || is_old_value(right))
                    }
                    (None, Exit::Branch { test, .. }) => {
                        let tests_for_zero =
                            matches!(test.condition, Condition::Equal | Condition::NotEqual)
                                && test.right == Operand::Constant(0);
                        is_next && is_byte && operator == Operator::And && tests_for_zero
                    }
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// The position of the one step in `block` that would take in `value`.
    fn evaluated_at(&self, value: Value, block: BlockId) -> Option<usize> {
        let [only] = self.uses[value][..] else {
            return None;
        };
        match self.user(only) {
            _ if only.block != block => None,
            Some((Op::Phi(_), _)) => None,
            Some((_, Some(user))) if self.is_folded[user] => self.evaluated_at(user, block),
            _ => Some(only.position),
        }
    }

    fn folds_into_addresses(
        &mut self,
        value: Value,
        left: Operand,
        right: Operand,
        at: Use,
    ) -> bool {
        let itself = Operand::Value(value);
        let count = |used: &Use| match self.user(*used)? {
            (Op::Load { .. }, _) => Some(1),
            (
                Op::Store {
                    address,
                    value: stored,
                    ..
                },
                _,
            ) => (*address == itself && *stored != itself).then_some(1),
            (Op::Binary(Operator::Add, _, Operand::Constant(_)), Some(sum)) => self.accesses[sum],
            (Op::Binary(Operator::Add, ..), Some(sum)) if right.constant().is_some() => {
                self.accesses[sum]
            }
            _ => None,
        };
        let Some(accesses) = self.uses[value].iter().map(count).sum::<Option<usize>>() else {
            return false;
        };
        let enters_a_loop = self.uses[value]
            .iter()
            .any(|used| self.depths[used.block] > self.depths[at.block]);
        let is_byte = |side: Operand| {
            side.value()
                .is_some_and(|side| matches!(self.definitions[side], Some(Op::Extend(..))))
        };
        let is_table = matches!(right, Operand::Address(..)) && is_byte(left);
        let is_local = self.uses[value].iter().all(|used| used.block == at.block);
        let is_worthwhile = right.constant().is_some()
            || !enters_a_loop && (accesses == 1 || accesses == 2 && (is_local || is_table));
        self.accesses[value] = is_worthwhile.then_some(accesses);
        is_worthwhile
    }
}
