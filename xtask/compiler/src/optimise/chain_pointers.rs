//! Lets one pointer walk through two nested loops, where the inner ends just where it starts again.
//!
//! ```text
//! for (row = map; ...; row += 10)                 for (p = map; ...; )
//!     for (p = row, n = 10; n; n--)   becomes         for (n = 10; n; n--)
//!         *p++ = 0;                                       *p++ = 0;
//! ```
//!
//! It relies on `induction` to have made the pointers, and on `count_down` to have put the number of
//! rounds in plain sight.

use super::counters::{Counter, LoopAnalysis};
use super::preheaders::add_preheaders;
use crate::ir::Condition::NotEqual;
use crate::ir::Operand::{Constant, Value};
use crate::ir::{Exit, Flow, Function, Loop, Module, Op, Operand, Test};
use crate::sorted::SortedMap;

pub fn chain(function: &mut Function, _: &Module) -> bool {
    add_preheaders(function);
    let flow = Flow::of(function);
    // Finding the ranges takes most of the time.
    if flow.loop_depths().values().all(|&depth| depth < 2) {
        return false;
    }
    let analysis = LoopAnalysis::of(function, &flow);

    // Inner loops come first, so a counter that starts from another is met before that one.
    let mut finished: SortedMap<Operand, Finished> = SortedMap::new();
    let mut changed = false;
    for loop_ in flow.loops() {
        let counters = analysis.counters(function, &loop_);
        for outer in &counters {
            if let Some(inner) = finished.get(&Value(outer.phi))
                && outer.width.wrap(inner.distance) == outer.width.wrap(outer.step)
                && flow.dominates(inner.counter.blocks.latch, outer.blocks.latch)
            {
                carry_on_from(function, outer, &inner.counter);
                changed = true;
            }
        }

        let Some(rounds) = counters
            .iter()
            .find_map(|one| fixed_rounds(function, &flow, &loop_, one))
        else {
            continue;
        };
        for counter in counters {
            let distance = rounds * counter.step;
            finished.insert(counter.start, Finished { counter, distance });
        }
    }
    changed
}

/// A counter, and how far from its start it is when its loop ends.
struct Finished {
    counter: Counter,
    distance: i64,
}

/// How many rounds the loop runs, if `counter` counts them down and nothing else ends it.
fn fixed_rounds(function: &Function, flow: &Flow, loop_: &Loop, counter: &Counter) -> Option<i64> {
    let latch = counter.blocks.latch;
    let Exit::Branch { test, yes, no } = function.blocks[latch].exit else {
        return None;
    };
    let goes_on = Test::new(NotEqual, counter.width, Value(counter.next), Constant(0));
    if counter.step != -1 || test != goes_on || yes != loop_.header || loop_.contains(no) {
        return None;
    }

    for &block in &loop_.blocks {
        let stays_inside = flow.successors[block]
            .iter()
            .all(|&next| loop_.contains(next));
        if block != latch && !stays_inside {
            return None;
        }
    }

    // From 0 it would wrap round.
    let rounds = counter.start.constant().filter(|&rounds| rounds > 0)?;
    Some(rounds.into())
}

/// The outer counter's own step is left for cleaning to remove.
fn carry_on_from(function: &mut Function, outer: &Counter, inner: &Counter) {
    for instruction in &mut function.blocks[outer.blocks.header].instructions {
        if instruction.result == Some(outer.phi)
            && let Op::Phi(inputs) = &mut instruction.op
        {
            *inputs = vec![
                (outer.blocks.preheader, outer.start),
                (outer.blocks.latch, Value(inner.next)),
            ];
        }
    }
}
