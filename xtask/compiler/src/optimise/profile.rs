//! Guesses how often each function and each block runs, from the shape of the program alone.
//!
//! What counts on a Vectrex is the time that one frame takes. So a *rate* is in runs for each frame:
//!
//! ```text
//! set_up();                       seldom, since it is outside the loop of frames
//! for (;;) {
//!     Wait_Recal();               1
//!     if (hit) explode();         1/2
//!     for (...) draw(i);          as many as a loop is taken to run
//! }
//! ```
//!
//! A function that unseen code may call is taken to run once a frame.

use crate::ir::{
    BlockId, Definition, ENTRY, Flow, Function, Instruction, Loop, Module, Op, SymbolId, Table,
};
use vectrex_spec::entries::WAIT_RECAL;

/// How many rounds a loop is taken to run.
const ROUNDS: f32 = 5.0;
/// The rate of the code before and after a loop of frames.
const SELDOM: f32 = 1.0 / 64.0;
/// Loops within loops are seldom all long, and a frame has no time for more.
const HIGHEST_RATE: f32 = 64.0;

pub struct Profile {
    /// Of each function's calls.
    rates: Table<SymbolId, f32>,
    /// Marks the functions that may wait for the next frame.
    waits: Table<SymbolId, bool>,
}

impl Profile {
    pub fn of(module: &Module) -> Profile {
        let used = module.reachable();
        let is_only_called = module.only_called_directly(&used);
        let rate_from_outside = |&is_only_called: &bool| if is_only_called { 0.0 } else { 1.0 };
        let mut profile = Profile {
            rates: is_only_called.values().map(rate_from_outside).collect(),
            waits: module.symbols.alike(false),
        };

        // Callees come first in this list.
        for &symbol in &used {
            profile.waits[symbol] = match &module.symbols[symbol].definition {
                Definition::Fixed(address) => *address == WAIT_RECAL,
                Definition::Function(function) => {
                    function.instructions().any(|one| profile.may_wait(one))
                }
                _ => false,
            };
        }
        for &symbol in used.iter().rev() {
            if let Some(function) = module.symbols[symbol].function() {
                profile.add_calls(symbol, function);
            }
        }
        profile
    }

    /// The rate of each block of `function`, which is the definition of `symbol`.
    pub fn block_rates(
        &self,
        symbol: SymbolId,
        function: &Function,
        flow: &Flow,
    ) -> Table<BlockId, f32> {
        let loops = flow.loops();
        let counts_frames: Vec<_> = loops
            .iter()
            .map(|loop_| self.waits_in(loop_, function))
            .collect();
        let mut innermost = function.blocks.alike(None);
        for (index, loop_) in loops.iter().enumerate().rev() {
            for &block in &loop_.blocks {
                innermost[block] = Some(index);
            }
        }

        let mut rates = function.blocks.alike(0.0f32);
        rates[ENTRY] = if counts_frames.contains(&true) {
            SELDOM
        } else {
            self.rates[symbol]
        };

        // A loop is left about as often as it is entered.
        let mut leaving_rates = vec![SELDOM; loops.len()];
        for &block in &flow.order {
            let around = innermost[block];
            if let Some(index) = around.filter(|&index| loops[index].header == block) {
                if counts_frames[index] {
                    rates[block] = 1.0;
                } else {
                    leaving_rates[index] = rates[block];
                    rates[block] = HIGHEST_RATE.min(rates[block] * ROUNDS);
                }
            }

            // Each way that stays in the loop is as likely as another.
            let loop_left_by = |next| around.filter(|&index| !loops[index].contains(next));
            let successors = &flow.successors[block];
            let ways_on = successors
                .iter()
                .filter(|&&next| loop_left_by(next).is_none())
                .count();
            for &next in successors {
                if flow.dominates(next, block) {
                    continue;
                }
                rates[next] = match loop_left_by(next) {
                    Some(index) => rates[next].max(leaving_rates[index]),
                    None => rates[next] + rates[block] / ways_on as f32,
                };
            }
        }
        rates
    }

    fn waits_in(&self, loop_: &Loop, function: &Function) -> bool {
        let blocks = loop_.blocks.iter().map(|&block| &function.blocks[block]);
        let mut instructions = blocks.flat_map(|block| &block.instructions);
        instructions.any(|instruction| self.may_wait(instruction))
    }

    fn add_calls(&mut self, caller: SymbolId, function: &Function) {
        let flow = Flow::of(function);
        let block_rates = self.block_rates(caller, function, &flow);
        for &block in &flow.order {
            for callee in function.blocks[block]
                .instructions
                .iter()
                .filter_map(callee_of)
            {
                self.rates[callee] = HIGHEST_RATE.min(self.rates[callee] + block_rates[block]);
            }
        }
    }

    fn may_wait(&self, instruction: &Instruction) -> bool {
        callee_of(instruction).is_some_and(|callee| self.waits[callee])
    }
}

fn callee_of(instruction: &Instruction) -> Option<SymbolId> {
    match &instruction.op {
        Op::Call(call) => call.named_target(),
        _ => None,
    }
}
