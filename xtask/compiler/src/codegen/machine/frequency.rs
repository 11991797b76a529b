//! Guesses how often each block runs, so that cycles count for more inside loops.

use crate::ir::{BlockId, Flow, Table};

/// The frequency of code outside any loop.
pub const ONCE_PER_CALL: u32 = 2;
/// The last also serves for loops that are nested deeper still.
const BY_LOOP_DEPTH: [u32; 4] = [ONCE_PER_CALL, 12, 48, 128];

/// Each loop is taken to run a few times, and a block that an iteration can skip half as often.
pub fn frequencies(flow: &Flow) -> Table<BlockId, u32> {
    let mut frequencies = Table::default();
    for &depth in flow.loop_depths().values() {
        let depth = (depth as usize).min(BY_LOOP_DEPTH.len() - 1);
        frequencies.push(BY_LOOP_DEPTH[depth]);
    }

    // Inner loops come first, and only a block's innermost loop has a say.
    let mut is_done = frequencies.alike(false);
    for loop_ in flow.loops() {
        for &block in &loop_.blocks {
            if is_done[block] {
                continue;
            }
            is_done[block] = true;

            let always_runs = loop_
                .latches
                .iter()
                .all(|&latch| flow.dominates(block, latch));
            if !always_runs {
                frequencies[block] /= 2;
            }
        }
    }
    frequencies
}
