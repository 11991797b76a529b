//! Warns of a variable that is read before any path can have set it.
//!
//! One that only some paths set gets no warning, since the program may know that it takes no other.
//! A write that can only follow the read does not excuse it:
//!
//! ```c
//! int sum;
//! while (more()) sum += next();
//! ```

use crate::check::tree::NamedLocal;
use crate::ir::{BlockId, Flow, Function, Object, Op, Operand, SlotId};
use crate::sorted::{SortedMap, SortedSet};
use crate::source::{Problem, Span};

/// What the blocks do to one variable.
#[derive(Default)]
struct Accesses {
    /// In the order of the flow: each block's first read, if it comes before that block's writes.
    reads: Vec<Read>,
    /// Taking the variable's address counts as a write.
    writing_blocks: SortedSet<BlockId>,
}

struct Read {
    block: BlockId,
    span: Span,
}

/// Gives at most one warning for each of the `variables`.
pub fn reads_before_set(
    variables: &[NamedLocal],
    function: &Function,
    flow: &Flow,
) -> Vec<Problem> {
    let mut accesses_by_slot = find_accesses(function, flow);

    let mut warnings = Vec::new();
    for variable in variables {
        if let Some(accesses) = accesses_by_slot.remove(&variable.slot)
            && let Some(read) = accesses.first_unset_read(flow)
        {
            let message = format!("`{}` is read before it is set", variable.name);
            warnings.push(Problem::new(read, message).see(variable.span, "declared here"));
        }
    }
    warnings
}

fn find_accesses(function: &Function, flow: &Flow) -> SortedMap<SlotId, Accesses> {
    let use_counts = function.use_counts();
    let mut accesses_by_slot: SortedMap<SlotId, Accesses> = SortedMap::new();

    for &block in &flow.order {
        for instruction in &function.blocks[block].instructions {
            let is_load = matches!(instruction.op, Op::Load { .. });
            // `(void)unused;` loads a value, but does not really read it.
            let is_used = instruction
                .result
                .is_some_and(|value| use_counts[value] > 0);

            instruction.op.operands(|operand| {
                let Operand::Address(Object::Slot(slot), _) = operand else {
                    return;
                };
                let accesses = accesses_by_slot.get_or_insert(slot, Accesses::default());
                if !is_load {
                    accesses.writing_blocks.insert(block);
                } else if is_used {
                    accesses.note_read(block, instruction.span);
                }
            });
        }
    }
    accesses_by_slot
}

impl Accesses {
    fn note_read(&mut self, block: BlockId, span: Span) {
        let follows_write = self.writing_blocks.contains(&block);
        let follows_read = self.reads.last().is_some_and(|last| last.block == block);
        if !follows_write && !follows_read {
            self.reads.push(Read { block, span });
        }
    }

    fn first_unset_read(self, flow: &Flow) -> Option<Span> {
        let mut may_be_set_after = self.writing_blocks;
        for read in self.reads {
            if !can_come_after(read.block, &may_be_set_after, flow) {
                return Some(read.span);
            }
            // Later searches can stop here, which keeps them short.
            may_be_set_after.insert(read.block);
        }
        None
    }
}

/// Whether one of the `earlier` blocks can run before the first time that `block` does.
fn can_come_after(block: BlockId, earlier: &SortedSet<BlockId>, flow: &Flow) -> bool {
    let mut pending = flow.predecessors[block].clone();
    let mut is_seen = flow.predecessors.alike(false);

    while let Some(candidate) = pending.pop() {
        // What `block` dominates comes before it only on a second time round a loop.
        if flow.dominates(block, candidate) {
            continue;
        }
        if earlier.contains(&candidate) {
            return true;
        }
        if !is_seen[candidate] {
            is_seen[candidate] = true;
            pending.extend(&flow.predecessors[candidate]);
        }
    }
    false
}
