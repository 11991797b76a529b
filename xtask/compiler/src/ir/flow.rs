//! The shape of a function's control flow: predecessors, dominators and loops.

use super::{BlockId, ENTRY, Function, Table};

pub struct Flow {
    /// The reachable blocks in reverse postorder: each after its dominators.
    pub order: Vec<BlockId>,
    /// Only the reachable ones.
    pub predecessors: Table<BlockId, Vec<BlockId>>,
    pub successors: Table<BlockId, Vec<BlockId>>,
    /// The entry is its own.
    pub dominator: Table<BlockId, BlockId>,
    rank: Table<BlockId, Option<usize>>,
    /// Each block's interval in a walk of the dominator tree.
    subtree: Table<BlockId, (usize, usize)>,
}

pub struct Loop {
    pub header: BlockId,
    /// In reverse postorder, the header first.
    pub blocks: Vec<BlockId>,
    /// The blocks that go back to the header.
    pub latches: Vec<BlockId>,
    members: Vec<BlockId>,
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.members.binary_search(&block).is_ok()
    }
}

impl Flow {
    pub fn of(function: &Function) -> Flow {
        Flow::new(
            function
                .blocks
                .values()
                .map(|block| block.exit.targets())
                .collect(),
        )
    }

    pub fn new(successors: Table<BlockId, Vec<BlockId>>) -> Flow {
        let order = reverse_postorder(&successors);
        let (mut predecessors, mut rank) = (successors.alike(Vec::new()), successors.alike(None));
        for (position, &block) in order.iter().enumerate() {
            rank[block] = Some(position);
            successors[block]
                .iter()
                .for_each(|&next| predecessors[next].push(block));
        }
        let (dominator, subtree) = (successors.alike(ENTRY), successors.alike((0, 0)));
        let mut flow = Flow {
            order,
            predecessors,
            successors,
            dominator,
            rank,
            subtree,
        };
        flow.find_dominators();
        flow
    }

    /// By the iteration of Cooper, Harvey and Kennedy.
    fn find_dominators(&mut self) {
        let mut is_known = self.rank.alike(false);
        is_known[ENTRY] = true;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                let known = self.predecessors[block]
                    .iter()
                    .rev()
                    .copied()
                    .filter(|&source| is_known[source]);
                let common = known.reduce(|mut a, mut b| {
                    while a != b {
                        let later = if self.rank[a] > self.rank[b] {
                            &mut a
                        } else {
                            &mut b
                        };
                        *later = self.dominator[*later];
                    }
                    a
                });
                let common = common.unwrap_or(ENTRY);
                changed |= !is_known[block] || self.dominator[block] != common;
                (self.dominator[block], is_known[block]) = (common, true);
            }
        }
        let mut sizes = self.rank.alike(1);
        self.order[1..]
            .iter()
            .rev()
            .for_each(|&block| sizes[self.dominator[block]] += sizes[block]);
        let mut next_free = self.rank.alike(1);
        self.subtree[ENTRY] = (0, sizes[ENTRY]);
        for &block in &self.order[1..] {
            let start = next_free[self.dominator[block]];
            next_free[self.dominator[block]] += sizes[block];
            (self.subtree[block], next_free[block]) = ((start, start + sizes[block]), start + 1);
        }
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank[block].is_some()
    }

    /// Every path to `later` passes through `earlier`. A block dominates itself.
    pub fn dominates(&self, earlier: BlockId, later: BlockId) -> bool {
        let (start, end) = self.subtree[earlier];
        self.is_reachable(later) && (start..end).contains(&self.subtree[later].0)
    }

    /// Inner loops come before those around them.
    pub fn loops(&self) -> Vec<Loop> {
        let mut loops = Vec::new();
        let mut last_seen_in = self.rank.alike(None);
        for &header in self.order.iter().rev() {
            let latches: Vec<_> = self.predecessors[header]
                .iter()
                .copied()
                .filter(|&from| self.dominates(header, from))
                .collect();
            if latches.is_empty() {
                continue;
            }
            let (mut members, mut pending) = (vec![header], latches.clone());
            last_seen_in[header] = Some(header);
            while let Some(block) = pending.pop() {
                if last_seen_in[block].replace(header) != Some(header) {
                    members.push(block);
                    pending.extend(&self.predecessors[block]);
                }
            }
            members.sort();
            let mut blocks = members.clone();
            blocks.sort_by_key(|&block| self.rank[block]);
            loops.push(Loop {
                header,
                blocks,
                latches,
                members,
            });
        }
        loops
    }

    /// How many loops are around each block.
    pub fn loop_depths(&self) -> Table<BlockId, u32> {
        let mut depths = self.rank.alike(0);
        self.loops()
            .iter()
            .flat_map(|found| &found.blocks)
            .for_each(|&block| depths[block] += 1);
        depths
    }
}

/// Takes a branch's first target first, which keeps blocks close to the order of the source.
fn reverse_postorder(successors: &Table<BlockId, Vec<BlockId>>) -> Vec<BlockId> {
    let (mut order, mut seen) = (Vec::new(), successors.alike(false));
    let mut pending = vec![(ENTRY, false)];
    while let Some((block, is_finished)) = pending.pop() {
        if is_finished {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block], true) {
            pending.push((block, true));
            pending.extend(successors[block].iter().map(|&next| (next, false)));
        }
    }
    order.reverse();
    order
}
