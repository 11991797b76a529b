//! Warnings that depend on where control can go. They come before the optimiser, which would hide
//! their causes.

use super::Builder;
use super::frame_pointer::lost_frame_pointer;
use crate::check::tree::{Expression, Node};
use crate::check::types::Kind;
use crate::ir::{BlockId, Exit, Flow, Instruction, Object, Op, Operand, Operator, SlotId};
use crate::source::{Problem, Span};
use std::collections::{HashMap, HashSet};

/// What the blocks do to one variable. Taking its address counts as a write.
#[derive(Clone, Default)]
struct Accesses {
    /// In the order of the flow: each block's first read, if it comes before that block's writes.
    reads: Vec<(BlockId, Span)>,
    writes: HashSet<BlockId>,
}

impl Builder<'_> {
    /// For an object that is read or written. Only taking the address past an array's end is legal.
    pub(super) fn check_indices(&mut self, object: &Expression) {
        let pointer = match &object.node {
            Node::Member { record, .. } => return self.check_indices(record),
            Node::Dereference(pointer) => pointer,
            _ => return,
        };
        let Node::Binary(Operator::Add, sides) = &pointer.node else {
            return;
        };
        let Node::AddressOf(array) = &sides[0].node else {
            return;
        };
        let (&Kind::Array(_, Some(length)), Some(size)) = (&array.ty.kind, array.ty.size()) else {
            return;
        };
        // Older C ends a struct with `items[1]` where C99 has `items[]`.
        let is_flexible = length <= 1 && matches!(array.node, Node::Member { .. });
        if !is_flexible
            && sides[1]
                .constant()
                .is_some_and(|distance| u32::from(distance as u16) >= size)
        {
            let message = format!("this index is outside the array, whose length is {length}");
            self.warnings_if_reached
                .push((self.block, Problem::new(object.span, message)));
        }
        self.check_indices(array);
    }

    /// Gives the warnings, and whether the function can return. The present block must be its last.
    pub(super) fn review(&mut self) -> (Vec<Problem>, bool) {
        let blocks = &self.function.blocks;
        let goes_on = |block: BlockId| {
            !blocks[block]
                .instructions
                .iter()
                .any(|one| self.never_returns(one))
        };
        let successors = |block| {
            if goes_on(block) {
                blocks[block].exit.targets()
            } else {
                Vec::new()
            }
        };
        let flow = Flow::new(blocks.ids().map(successors).collect());
        let returns = |block| {
            flow.is_reachable(block)
                && goes_on(block)
                && matches!(blocks[block].exit, Exit::Return(_))
        };
        let reached = self
            .warnings_if_reached
            .iter()
            .filter(|(block, _)| flow.is_reachable(*block));
        let mut warnings: Vec<_> = reached.map(|(_, warning)| warning.clone()).collect();
        // Assembly may set a variable, leave a result in D, or return by itself.
        if self.function.has_assembly() {
            warnings.extend(lost_frame_pointer(&self.function));
            return (warnings, true);
        }
        warnings.extend(self.unset_variables(&flow));
        let result = &self.definition.result;
        if returns(self.block) && !result.is_void() && !self.definition.is_main {
            let message = format!("this function can reach its end without returning `{result}`");
            warnings.push(Problem::new(self.definition.closing_brace, message));
        }
        warnings.sort_by_key(|warning| warning.span.start);
        (warnings, blocks.ids().any(returns))
    }

    fn never_returns(&self, instruction: &Instruction) -> bool {
        let Op::Call(call) = &instruction.op else {
            return false;
        };
        matches!(call.target, Operand::Address(Object::Symbol(callee), 0) if self.module.symbols[callee].never_returns)
    }

    fn unset_variables(&self, flow: &Flow) -> Vec<Problem> {
        let mut accesses = self.accesses(flow);
        let warning = |(slot, name, declared): &(SlotId, _, Span)| {
            let read = first_unset_read(accesses.remove(slot)?, flow)?;
            Some(
                Problem::new(read, format!("`{name}` is read before it is set"))
                    .see(*declared, "declared here"),
            )
        };
        self.definition
            .unset_scalars
            .iter()
            .filter_map(warning)
            .collect()
    }

    fn accesses(&self, flow: &Flow) -> HashMap<SlotId, Accesses> {
        let (mut all, uses) = (
            HashMap::<SlotId, Accesses>::new(),
            self.function.use_counts(),
        );
        for &id in &flow.order {
            let block = &self.function.blocks[id];
            for instruction in &block.instructions {
                instruction.op.operands(|operand| {
                    let Operand::Address(Object::Slot(slot), _) = operand else {
                        return;
                    };
                    let own = all.entry(slot).or_default();
                    // `(void)unused;` reads nothing.
                    let is_used = instruction.result.is_some_and(|value| uses[value] > 0);
                    if !matches!(instruction.op, Op::Load { .. }) {
                        own.writes.insert(id);
                    } else if is_used
                        && !own.writes.contains(&id)
                        && own.reads.last().is_none_or(|last| last.0 != id)
                    {
                        own.reads.push((id, instruction.span));
                    }
                });
            }
        }
        all
    }
}

/// A read that no write can come before, on any path. A write that only follows it, as in
/// `sum += n`, does not count.
fn first_unset_read(Accesses { reads, mut writes }: Accesses, flow: &Flow) -> Option<Span> {
    for (reader, span) in reads {
        let (mut pending, mut seen) = (flow.predecessors[reader].clone(), HashSet::new());
        loop {
            let Some(block) = pending.pop() else {
                return Some(span);
            };
            if flow.dominates(reader, block) || !seen.insert(block) {
                continue;
            }
            if writes.contains(&block) {
                break;
            }
            pending.extend(&flow.predecessors[block]);
        }
        // Later searches can stop here, which keeps them short.
        writes.insert(reader);
    }
    None
}
