//! Warnings that depend on where control can go. They are found straight after lowering, since the
//! optimiser would hide their causes.

mod frame_pointer;
mod indices;
mod unset;

use super::Lowering;
use crate::ir::{BlockId, Exit, Flow, Instruction, Op};
use crate::sorted::sort_by_key;
use crate::source::Problem;

/// A warning that is dropped if its code can never run, as under `if (0)`.
pub struct WarningIfReached {
    block: BlockId,
    warning: Problem,
}

pub struct Review {
    pub warnings: Vec<Problem>,
    pub can_return: bool,
}

impl Lowering<'_> {
    /// For when the whole function has been lowered, and the present block is that of its closing
    /// brace.
    pub(super) fn review(&self) -> Review {
        let flow = self.flow_that_stops_at_dead_ends();

        let mut warnings = Vec::new();
        for WarningIfReached { block, warning } in &self.warnings_if_reached {
            if flow.is_reachable(*block) {
                warnings.push(warning.clone());
            }
        }

        // Assembly may set a variable, leave a result in D, or return by itself.
        if self.function.has_any_assembly() {
            warnings.extend(frame_pointer::lost_frame_pointer(&self.function));
            return Review {
                warnings,
                can_return: true,
            };
        }

        let variables = &self.definition.unset_scalars;
        warnings.extend(unset::reads_before_set(variables, &self.function, &flow));
        warnings.extend(self.missing_result(&flow));
        sort_by_key(&mut warnings, |warning| warning.span.start);

        let mut blocks = self.function.blocks.ids();
        Review {
            warnings,
            can_return: blocks.any(|block| self.returns_from(block, &flow)),
        }
    }

    fn missing_result(&self, flow: &Flow) -> Option<Problem> {
        let result = &self.definition.result;
        if result.is_void() || self.definition.is_main || !self.returns_from(self.block, flow) {
            return None;
        }

        let message = format!("this function can reach its end without returning `{result}`");
        Some(Problem::new(self.definition.closing_brace, message))
    }

    /// The function's flow, without the edges that leave a dead end.
    fn flow_that_stops_at_dead_ends(&self) -> Flow {
        let successors = |id| {
            if self.is_dead_end(id) {
                Vec::new()
            } else {
                self.function.blocks[id].exit.targets()
            }
        };
        Flow::new(self.function.blocks.ids().map(successors).collect())
    }

    /// Whether control can reach this block, get through it, and return.
    fn returns_from(&self, block: BlockId, flow: &Flow) -> bool {
        let ends_in_return = matches!(self.function.blocks[block].exit, Exit::Return(_));
        ends_in_return && flow.is_reachable(block) && !self.is_dead_end(block)
    }

    /// Whether the block calls a function that never returns, such as `exit`.
    fn is_dead_end(&self, block: BlockId) -> bool {
        let instructions = &self.function.blocks[block].instructions;
        instructions.iter().any(|one| self.never_returns(one))
    }

    fn never_returns(&self, instruction: &Instruction) -> bool {
        if let Op::Call(call) = &instruction.op
            && let Some(callee) = call.named_target()
        {
            return self.module.symbols[callee].never_returns;
        }
        false
    }
}
