//! Finds which blocks dominate which.
//!
//! One block *dominates* another if every path from the entry to the other passes through it. The
//! nearest such block is the *immediate dominator*, and those links make a tree with the entry at
//! its root.

use super::{BlockId, ENTRY, Table};
use std::ops::Range;

/// Uses the iteration of Cooper, Harvey and Kennedy: a block's immediate dominator is the nearest
/// common ancestor of its predecessors.
///
/// `order` is the reverse postorder, and `position` gives each block's place in it.
pub fn immediate_dominators(
    order: &[BlockId],
    position: &Table<BlockId, Option<usize>>,
    predecessors: &Table<BlockId, Vec<BlockId>>,
) -> Table<BlockId, BlockId> {
    let mut dominator = position.alike(ENTRY);
    let mut is_known = position.alike(false);
    is_known[ENTRY] = true;

    let mut changed = true;
    while changed {
        changed = false;
        for &block in &order[1..] {
            // In the first round, a predecessor that closes a loop has no dominator yet.
            let sources = predecessors[block].iter().rev().copied();
            let common = sources
                .filter(|&source| is_known[source])
                .reduce(|first, second| common_ancestor(first, second, &dominator, position))
                .unwrap_or(ENTRY);

            changed |= !is_known[block] || dominator[block] != common;
            dominator[block] = common;
            is_known[block] = true;
        }
    }
    dominator
}

/// A dominator comes earlier in the order, so whichever block is later must move up.
fn common_ancestor(
    mut first: BlockId,
    mut second: BlockId,
    dominator: &Table<BlockId, BlockId>,
    position: &Table<BlockId, Option<usize>>,
) -> BlockId {
    while first != second {
        if position[first] > position[second] {
            first = dominator[first];
        } else {
            second = dominator[second];
        }
    }
    first
}

/// Says in constant time whether one block dominates another.
///
/// The blocks are numbered so that each is directly followed by all those below it in the tree.
pub struct DominatorTree {
    /// The immediate dominator of each block.
    pub parents: Table<BlockId, BlockId>,
    /// The numbers of each block and of those below it. Its own is the first.
    subtrees: Table<BlockId, Range<usize>>,
}

impl DominatorTree {
    pub fn new(order: &[BlockId], parents: Table<BlockId, BlockId>) -> DominatorTree {
        let mut sizes = parents.alike(1);
        for &block in order[1..].iter().rev() {
            sizes[parents[block]] += sizes[block];
        }

        // Each block takes the next run of numbers that is free within its dominator's.
        let mut subtrees = parents.alike(0..0);
        let mut next_free = parents.alike(1);
        subtrees[ENTRY] = 0..sizes[ENTRY];
        for &block in &order[1..] {
            let start = next_free[parents[block]];
            next_free[parents[block]] += sizes[block];

            subtrees[block] = start..start + sizes[block];
            next_free[block] = start + 1;
        }
        DominatorTree { parents, subtrees }
    }

    /// A block counts as its own ancestor. `below` must be reachable.
    pub fn is_ancestor(&self, above: BlockId, below: BlockId) -> bool {
        self.subtrees[above].contains(&self.subtrees[below].start)
    }
}
