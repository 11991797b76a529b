//! Loop reversal: a counter that only ends its loop is replaced by one that runs down to zero.
//!
//! ```text
//! i = 0;                                      left = n;
//! do beep(); while (++i < n);     becomes     do beep(); while (--left != 0);
//! ```
//!
//! A decrement sets the 6809's zero flag, so the loop needs no comparison. But the number of rounds
//! must be worked out first, so the pass is speculative.
//!
//! It relies on loop rotation to have put the test in the latch, and on value ranges to show that
//! the counter starts short of its bound.

use super::counters::{Counter, LoopAnalysis};
use super::preheaders::add_preheaders;
use crate::ir::Condition::{Greater, Less, NotEqual};
use crate::ir::Operand::Constant;
use crate::ir::Operator::{Add, Subtract};
use crate::ir::{BlockId, Builder, Exit, Flow, Function, Module, Operand, Test};

/// A counter that does nothing else is used by its step, by its own phi, and by the test.
const USES_OF_A_MERE_COUNTER: u32 = 3;

/// The branch that ends a round, in one standard form.
struct LatchTest {
    /// Holds if there is another round. The counter is on its left, and the bound on its right.
    goes_on: Test,
    /// It looks at the counter after the step, as `++i < n` does, and not before, as `i++ < n`.
    is_after_step: bool,
    after_loop: BlockId,
}

pub fn count_down(function: &mut Function, _: &Module) -> bool {
    add_preheaders(function);
    let flow = Flow::of(function);
    let analysis = LoopAnalysis::of(function, &flow);
    let use_counts = function.use_counts();

    let mut changed = false;
    for loop_ in flow.loops() {
        for counter in analysis.counters(function, &loop_) {
            let Some(test) = latch_test(function, &counter) else {
                continue;
            };

            let uses = use_counts[counter.phi] + use_counts[counter.next];
            if uses == USES_OF_A_MERE_COUNTER
                && analysis.is_invariant(test.goes_on.right, &loop_)
                && stops_at_bound(&counter, &test, &analysis)
                && !counts_down_already(&counter, &test)
            {
                reverse(function, &counter, &test);
                changed = true;
            }
        }
    }
    changed
}

/// `None` unless the latch ends in a test of this counter.
fn latch_test(function: &Function, counter: &Counter) -> Option<LatchTest> {
    let Exit::Branch { test, yes, no } = function.blocks[counter.blocks.latch].exit else {
        return None;
    };

    let mut goes_on = test;
    let mut after_loop = no;
    if yes != counter.blocks.header {
        goes_on = test.negated();
        after_loop = yes;
    }

    let before_step = Operand::Value(counter.phi);
    let after_step = Operand::Value(counter.next);
    let has_counter_on_left = |test: &Test| test.left == before_step || test.left == after_step;
    let both_ways = [goes_on, goes_on.swapped()];
    let goes_on = both_ways.into_iter().find(has_counter_on_left)?;

    Some(LatchTest {
        goes_on,
        is_after_step: goes_on.left == after_step,
        after_loop,
    })
}

/// Whether the loop ends exactly when the counter equals the bound, so that the distance between
/// them is the number of rounds.
fn stops_at_bound(counter: &Counter, test: &LatchTest, analysis: &LoopAnalysis) -> bool {
    match (test.goes_on.condition, counter.step) {
        (NotEqual, 1 | -1) => true,
        // A counter that starts at or beyond its bound stops after one round.
        (Less(_), 1) | (Greater(_), -1) => {
            let starts_short = Test {
                left: counter.start,
                ..test.goes_on
            };
            let preheader = counter.blocks.preheader;
            analysis.ranges.decide(starts_short, preheader) == Some(true)
        }
        _ => false,
    }
}

fn counts_down_already(counter: &Counter, test: &LatchTest) -> bool {
    let ends_at_zero = test.goes_on.condition == NotEqual && test.goes_on.right == Constant(0);
    counter.step == -1 && test.is_after_step && ends_at_zero
}

/// The old counter is left unused, for cleaning to remove.
fn reverse(function: &mut Function, counter: &Counter, test: &LatchTest) {
    let blocks = counter.blocks;
    let width = counter.width;
    let bound = test.goes_on.right;

    let mut preheader = Builder::before_exit(function, blocks.preheader);
    let distance = if counter.step > 0 {
        preheader.binary(Subtract, width, bound, counter.start)
    } else {
        preheader.binary(Subtract, width, counter.start, bound)
    };

    // A test before the step sees the bound one round later.
    let extra_rounds = if test.is_after_step { 0 } else { 1 };
    let rounds = preheader.binary(Add, width, distance, Constant(extra_rounds));

    let rounds_left = blocks.add_counter(function, width, rounds, -1);
    function.blocks[blocks.latch].exit = Exit::Branch {
        test: Test::new(NotEqual, width, rounds_left.next, Constant(0)),
        yes: blocks.header,
        no: test.after_loop,
    };
}
