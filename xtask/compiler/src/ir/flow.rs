//! A function's control-flow graph: which blocks lead to which.
//!
//! It is a snapshot. A pass that changes an exit or adds a block must make a new one.

use super::dominators::{DominatorTree, immediate_dominators};
use super::{BlockId, ENTRY, Function, Table};
use std::cell::OnceCell;

pub struct Flow {
    /// The reachable blocks in reverse postorder: each comes after its dominators, and the entry is
    /// first.
    pub order: Vec<BlockId>,
    /// Only the predecessors that can themselves be reached.
    pub predecessors: Table<BlockId, Vec<BlockId>>,
    pub successors: Table<BlockId, Vec<BlockId>>,
    /// Each block's position in `order`, if it can be reached.
    pub(super) position: Table<BlockId, Option<usize>>,
    /// Many passes never ask for it.
    tree: OnceCell<DominatorTree>,
}

impl Flow {
    pub fn of(function: &Function) -> Flow {
        let blocks = function.blocks.values();
        Flow::new(blocks.map(|block| block.exit.targets()).collect())
    }

    pub fn new(successors: Table<BlockId, Vec<BlockId>>) -> Flow {
        let order = reverse_postorder(&successors);

        let mut position = successors.alike(None);
        let mut predecessors = successors.alike(Vec::new());
        for (index, &block) in order.iter().enumerate() {
            position[block] = Some(index);
            for &next in &successors[block] {
                predecessors[next].push(block);
            }
        }

        Flow {
            order,
            predecessors,
            successors,
            position,
            tree: OnceCell::new(),
        }
    }

    fn tree(&self) -> &DominatorTree {
        self.tree.get_or_init(|| {
            let parents = immediate_dominators(&self.order, &self.position, &self.predecessors);
            DominatorTree::new(&self.order, parents)
        })
    }

    /// The last block that every path to this one passes through. The entry is its own.
    pub fn dominator(&self, block: BlockId) -> BlockId {
        self.tree().parents[block]
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.position[block].is_some()
    }

    /// Whether every path to `later` passes through `earlier`. A block dominates itself.
    pub fn dominates(&self, earlier: BlockId, later: BlockId) -> bool {
        self.is_reachable(later) && self.tree().is_ancestor(earlier, later)
    }

    /// For each block, the blocks where its dominance ends: those that it leads to, through blocks
    /// that it dominates, and that can also be reached without it.
    pub fn dominance_frontiers(&self) -> Table<BlockId, Vec<BlockId>> {
        let mut frontiers = self.successors.alike(Vec::new());
        for &join in &self.order {
            if self.predecessors[join].len() < 2 {
                continue;
            }

            for &predecessor in &self.predecessors[join] {
                // A block that has `join` already was passed on the way from another predecessor,
                // and so was everything above it.
                let mut block = predecessor;
                while block != self.dominator(join) && frontiers[block].last() != Some(&join) {
                    frontiers[block].push(join);
                    block = self.dominator(block);
                }
            }
        }
        frontiers
    }
}

/// Puts a branch's first target first, which keeps blocks close to the order of the source.
fn reverse_postorder(successors: &Table<BlockId, Vec<BlockId>>) -> Vec<BlockId> {
    enum Visit {
        Enter(BlockId),
        Leave(BlockId),
    }

    let mut order = Vec::new();
    let mut is_seen = successors.alike(false);

    // The walk keeps its own stack, since a function may be thousands of blocks deep.
    let mut pending = vec![Visit::Enter(ENTRY)];
    while let Some(visit) = pending.pop() {
        match visit {
            Visit::Enter(block) if is_seen[block] => {}
            Visit::Enter(block) => {
                is_seen[block] = true;
                pending.push(Visit::Leave(block));
                pending.extend(successors[block].iter().copied().map(Visit::Enter));
            }
            Visit::Leave(block) => order.push(block),
        }
    }

    order.reverse();
    order
}
