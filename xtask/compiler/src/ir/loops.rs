//! Finds the natural loops of a function.
//!
//! An edge to a block that dominates its source closes a loop. That block is the loop's *header*,
//! and the source is a *latch*. A cycle that `goto` enters in two places has no header, and is not
//! seen as a loop.

use super::{BlockId, Flow, Table};
use crate::sorted::{SortedSet, sort_by_key};

pub struct Loop {
    pub header: BlockId,
    /// In reverse postorder, the header first. Those of inner loops are included.
    pub blocks: Vec<BlockId>,
    /// The blocks that go back to the header.
    pub latches: Vec<BlockId>,
    /// The same blocks, for searching.
    members: SortedSet<BlockId>,
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.members.contains(&block)
    }

    /// The block outside the loop that leads to its header, if there is only one.
    pub fn only_entry(&self, flow: &Flow) -> Option<BlockId> {
        let sources = flow.predecessors[self.header].iter().copied();
        let entries: Vec<_> = sources.filter(|&source| !self.contains(source)).collect();
        match entries[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

impl Flow {
    /// Inner loops come before those around them.
    pub fn loops(&self) -> Vec<Loop> {
        let mut loops = Vec::new();

        // One table serves for all loops: a block is marked with the header that last reached it.
        let mut marks = self.position.alike(None);
        for &header in self.order.iter().rev() {
            let mut latches = self.predecessors[header].clone();

            // Only an edge that leads backwards can close a loop, and that is quicker to see.
            let leads_back = |source| self.position[source] >= self.position[header];
            latches.retain(|&source| leads_back(source) && self.dominates(header, source));
            if latches.is_empty() {
                continue;
            }

            let mut blocks = self.blocks_of_loop(header, &latches, &mut marks);
            let members = blocks.iter().copied().collect();
            sort_by_key(&mut blocks, |&block| self.position[block]);

            loops.push(Loop {
                header,
                blocks,
                latches,
                members,
            });
        }
        loops
    }

    /// Walks backwards from the latches as far as the header.
    fn blocks_of_loop(
        &self,
        header: BlockId,
        latches: &[BlockId],
        marks: &mut Table<BlockId, Option<BlockId>>,
    ) -> Vec<BlockId> {
        let mut blocks = vec![header];
        marks[header] = Some(header);

        let mut pending = latches.to_vec();
        while let Some(block) = pending.pop() {
            if marks[block] != Some(header) {
                marks[block] = Some(header);
                blocks.push(block);
                pending.extend(&self.predecessors[block]);
            }
        }
        blocks
    }

    /// How many loops are around each block.
    pub fn loop_depths(&self) -> Table<BlockId, u32> {
        let mut depths = self.position.alike(0);
        for loop_ in self.loops() {
            for block in loop_.blocks {
                depths[block] += 1;
            }
        }
        depths
    }
}
