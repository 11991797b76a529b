//! Tail merging, or cross-jumping: where two blocks end alike, both jump to one copy of the ending.
//!
//! ```text
//! one   ldb #1                     one   ldb #1
//!       stb >state                       bra tail
//!       puls u,pc      becomes     two   ldb #2
//! two   ldb #2                     tail  stb >state
//!       stb >state                       puls u,pc
//!       puls u,pc
//! ```
//!
//! It runs after the frame is built, so that equal instructions mean the same and epilogues can be
//! shared too.

use super::jumps;
use super::machine::{Block, Blocks, Exit, flow_of};
use crate::ir::BlockId;
use crate::source::Mark;

/// To bound the time, a block is compared with at most this many others that have the same exit.
const MOST_COMPARED: usize = 24;
/// Those are looked for among this many.
const MOST_SEARCHED: usize = 8 * MOST_COMPARED;

/// In a loop, the cycles of the added jump must buy this many more bytes.
const EXTRA_SAVING_IN_LOOP: u32 = 4;
/// What a tail call takes beyond the short branch that would replace it, at best.
const TAIL_CALL_SAVING: u32 = 2;

/// The ending that a block has in common with `other`.
struct CommonTail {
    other: BlockId,
    instructions: usize,
    bytes: u32,
}

/// With `-g`, an instruction or an exit that now does the work of another too.
pub struct Merge {
    pub kept: Mark,
    pub dropped: Mark,
}

pub fn merge_tails(blocks: &mut Blocks) -> Vec<Merge> {
    let flow = flow_of(blocks);
    let loop_depths = flow.loop_depths();

    let mut merges = Vec::new();
    let mut candidates = Vec::new();
    for &id in flow.order.iter().rev() {
        // Once a block jumps to a shared tail, the rest of it may match another that does.
        while let Some(tail) = longest_common_tail(blocks, id, &candidates)
            && is_worth_merging(&tail, &blocks[id].exit, loop_depths[id])
        {
            note_merges(&blocks[id], &blocks[tail.other], &tail, &mut merges);
            candidates.push(split_off_tail(blocks, id, &tail));
        }
        candidates.push(id);
    }
    jumps::simplify(blocks);
    merges
}

fn longest_common_tail(blocks: &Blocks, id: BlockId, candidates: &[BlockId]) -> Option<CommonTail> {
    let recent = candidates.iter().rev().take(MOST_SEARCHED);
    let with_same_exit = recent.filter(|&&other| blocks[other].exit == blocks[id].exit);
    with_same_exit
        .take(MOST_COMPARED)
        .map(|&other| common_tail(blocks, id, other))
        .max_by_key(|tail| tail.bytes)
}

fn common_tail(blocks: &Blocks, id: BlockId, other: BlockId) -> CommonTail {
    let mut tail = CommonTail {
        other,
        instructions: 0,
        bytes: 0,
    };
    if let Exit::TailCall(_) = blocks[id].exit {
        tail.bytes += TAIL_CALL_SAVING;
    }

    let ours = blocks[id].instructions.iter().rev();
    let theirs = blocks[other].instructions.iter().rev();
    for (instruction, counterpart) in ours.zip(theirs) {
        if !instruction.does_the_same_as(counterpart) || instruction.is_assembly() {
            break;
        }
        tail.instructions += 1;
        tail.bytes += instruction.cost().bytes;
    }
    tail
}

fn is_worth_merging(tail: &CommonTail, exit: &Exit, loop_depth: u32) -> bool {
    let mut least_saving = match exit {
        Exit::None | Exit::Table(_) => return false,
        // The new jump only takes the place of the old.
        Exit::Jump(_) => 1,
        _ => 2,
    };
    if loop_depth > 0 {
        least_saving += EXTRA_SAVING_IN_LOOP;
    }
    tail.bytes >= least_saving
}

fn note_merges(dropped: &Block, kept: &Block, tail: &CommonTail, merges: &mut Vec<Merge>) {
    let mut note = |dropped: Mark, kept: Mark| {
        if dropped != Mark::NONE {
            merges.push(Merge { kept, dropped });
        }
    };

    let pairs = std::iter::zip(
        dropped.instructions.iter().rev(),
        kept.instructions.iter().rev(),
    );
    for (dropped, kept) in pairs.take(tail.instructions) {
        note(dropped.span.mark, kept.span.mark);
        note(dropped.absorbed, kept.span.mark);
    }
    if matches!(kept.exit, Exit::TailCall(_) | Exit::Branch { .. }) {
        note(dropped.exit_span.mark, kept.exit_span.mark);
    }
}

/// Moves the common tail to a new block, which it gives.
fn split_off_tail(blocks: &mut Blocks, id: BlockId, tail: &CommonTail) -> BlockId {
    let other = &blocks[tail.other];
    let tail_start = other.instructions.len() - tail.instructions;
    let mut shared = Block {
        instructions: other.instructions[tail_start..].to_vec(),
        exit: other.exit.clone(),
        exit_span: other.exit_span,
    };
    for instruction in &mut shared.instructions {
        instruction.span.mark.make_vague();
    }
    shared.exit_span.mark.make_vague();
    let shared = blocks.push(shared);

    for shortened in [id, tail.other] {
        let block = &mut blocks[shortened];
        block
            .instructions
            .truncate(block.instructions.len() - tail.instructions);
        block.exit = Exit::Jump(shared);
        block.exit_span.mark.make_vague();
    }
    shared
}
