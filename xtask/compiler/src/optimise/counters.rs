//! Finds the counters of a loop: the variables that change by a constant in each round. Textbooks
//! call them basic induction variables.
//!
//! ```text
//! b1: v0:Byte = Phi[0, 1] 0, v1       the counter, which starts at 0
//!     v1:Byte = Add v0, 2             its next value, a step of 2 further
//!     Branch Less(Unsigned):Byte v1 10 b1 b2
//! ```
//!
//! It relies on preheaders, and on simplifying to have turned `i - 1` into `i + -1`.

use super::Ranges;
use crate::ir::{
    BlockId, Definitions, Flow, Function, Instruction, Loop, Op, Operand, Operator, Table, Value,
    Width, input_from,
};

/// The blocks that every round of a loop with one entry and one latch passes through.
#[derive(Clone, Copy)]
pub struct LoopBlocks {
    pub preheader: BlockId,
    pub header: BlockId,
    /// The block that goes back to the header.
    pub latch: BlockId,
}

#[derive(Clone, Copy)]
pub struct Counter {
    /// Its value in this round.
    pub phi: Value,
    /// Its value in the next round.
    pub next: Value,
    pub width: Width,
    pub start: Operand,
    pub step: i64,
    pub blocks: LoopBlocks,
}

/// What the passes over counters know of a function, from before they changed it.
pub struct LoopAnalysis<'a> {
    pub ranges: Ranges<'a>,
    flow: &'a Flow,
    definitions: Definitions,
    defining_blocks: Table<Value, BlockId>,
}

impl<'a> LoopAnalysis<'a> {
    pub fn of(function: &Function, flow: &'a Flow) -> LoopAnalysis<'a> {
        LoopAnalysis {
            ranges: Ranges::of(function, flow),
            flow,
            definitions: function.definitions(),
            defining_blocks: function.defining_blocks(),
        }
    }

    /// A loop with several entries or several latches is taken to have none.
    pub fn counters(&self, function: &Function, loop_: &Loop) -> Vec<Counter> {
        let Some(preheader) = loop_.only_entry(self.flow) else {
            return Vec::new();
        };
        let [latch] = loop_.latches[..] else {
            return Vec::new();
        };
        let blocks = LoopBlocks {
            preheader,
            header: loop_.header,
            latch,
        };

        let in_header = function.blocks[loop_.header].instructions.iter();
        in_header
            .filter_map(|instruction| self.as_counter(function, instruction, blocks))
            .collect()
    }

    fn as_counter(
        &self,
        function: &Function,
        instruction: &Instruction,
        blocks: LoopBlocks,
    ) -> Option<Counter> {
        let Op::Phi(inputs) = &instruction.op else {
            return None;
        };
        let phi = instruction.result?;

        // What comes round from the latch must be the phi itself, plus a constant.
        let next = input_from(inputs, blocks.latch);
        let &Op::Binary(Operator::Add, stepped, step) = self.definitions.of(next)? else {
            return None;
        };
        if stepped != Operand::Value(phi) {
            return None;
        }

        let width = function.widths[phi];
        Some(Counter {
            phi,
            next: next.value()?,
            width,
            start: input_from(inputs, blocks.preheader),
            step: width.signed(step.constant()?),
            blocks,
        })
    }

    /// Whether an operand is known before the loop starts, and so is the same in every round.
    pub fn is_invariant(&self, operand: Operand, loop_: &Loop) -> bool {
        let Operand::Value(value) = operand else {
            return true;
        };
        match self.defining_blocks.get(value) {
            Some(&block) => !loop_.contains(block),
            // The pass made this value itself, perhaps inside the loop.
            None => false,
        }
    }
}

/// The two values of a counter that has just been added.
pub struct NewCounter {
    pub current: Operand,
    pub next: Operand,
}

impl LoopBlocks {
    /// Gives the loop one more counter. `start` must be known by the end of the preheader.
    pub fn add_counter(
        self,
        function: &mut Function,
        width: Width,
        start: Operand,
        step: i64,
    ) -> NewCounter {
        let phi = function.widths.push(width);
        let current = Operand::Value(phi);

        let step = Operand::Constant(width.wrap(step));
        let next = function.append(self.latch, width, Op::Binary(Operator::Add, current, step));

        let inputs = vec![(self.preheader, start), (self.latch, next)];
        let header = &mut function.blocks[self.header];
        let instruction = Instruction::defining(phi, Op::Phi(inputs), header.exit_span);
        header.instructions.insert(0, instruction);

        NewCounter { current, next }
    }
}
