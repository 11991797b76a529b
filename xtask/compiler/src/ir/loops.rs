//! Finds the natural loops of a function.
//!
//! An edge to a block that dominates its source closes a loop. That block is the loop's *header*,
//! and the source is a *latch*. A cycle that `goto` enters in two places has no header, and is not
//! seen as a loop.

use super::{BlockId, Flow, Table};

pub struct Loop {
    pub header: BlockId,
    /// In reverse postorder, the header first. Those of inner loops are included.
    pub blocks: Vec<BlockId>,
    /// The blocks that go back to the header.
    pub latches: Vec<BlockId>,
    /// The same blocks by number, for searching.
    sorted_blocks: Vec<BlockId>,
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.sorted_blocks.binary_search(&block).is_ok()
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
            latches.retain(|&source| self.dominates(header, source));
            if latches.is_empty() {
                continue;
            }

            let mut blocks = self.blocks_of_loop(header, &latches, &mut marks);
            let mut sorted_blocks = blocks.clone();
            sorted_blocks.sort();
            blocks.sort_by_key(|&block| self.position[block]);

            loops.push(Loop {
                header,
                blocks,
                latches,
                sorted_blocks,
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
