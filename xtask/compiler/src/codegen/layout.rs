//! Shortens the jumps between finished blocks, shares their common endings, and puts them in order.

use super::machine::{Block, Blocks, Cost, Exit, Opcode, flow_of, frequencies};
use crate::ir::{BlockId, ENTRY, Flow, Table};

/// Sends jumps past empty blocks, and joins blocks that always follow each other.
pub fn straighten(blocks: &mut Blocks) {
    let mut destination: Table<BlockId, BlockId> = blocks.ids().collect();
    for id in flow_of(blocks).order.into_iter().rev() {
        if let (Exit::Jump(target), []) = (&blocks[id].exit, &blocks[id].instructions[..]) {
            destination[id] = destination[*target];
        }
    }
    for block in blocks.values_mut() {
        block
            .exit
            .targets_mut()
            .into_iter()
            .for_each(|target| *target = destination[*target]);
        if let Exit::Branch(_, yes, no) = block.exit
            && yes == no
        {
            block.exit = Exit::Jump(yes);
        }
    }
    // A call that only a return follows can become a jump.
    for id in blocks.ids() {
        if let (&Exit::Jump(next), Some(Opcode::Call { .. })) = (
            &blocks[id].exit,
            blocks[id].instructions.last().map(|last| &last.opcode),
        ) && let (Exit::Return(_), []) = (&blocks[next].exit, &blocks[next].instructions[..])
        {
            blocks[id].exit = blocks[next].exit.clone();
        }
    }
    let flow = flow_of(blocks);
    for &id in &flow.order {
        while let Exit::Jump(next) = blocks[id].exit
            && flow.predecessors[next].len() == 1
            && next != id
        {
            let mut absorbed = std::mem::take(&mut blocks[next]);
            blocks[id].instructions.append(&mut absorbed.instructions);
            (blocks[id].exit, blocks[id].exit_span) = (absorbed.exit, absorbed.exit_span);
        }
    }
}

/// Where two blocks end alike, lets one jump into the other. In loops the jump's cycles must buy
/// more bytes.
pub fn share_endings(blocks: &mut Blocks) {
    /// Each block is compared with this many others that have the same exit.
    const NEIGHBOURS: usize = 24;
    let flow = flow_of(blocks);
    let depths = flow.loop_depths();
    let mut pending: Vec<_> = flow.order.iter().map(|&id| (id, depths[id])).collect();
    let mut seen: Vec<BlockId> = Vec::new();
    while let Some((id, depth)) = pending.pop() {
        let alike = seen
            .iter()
            .rev()
            .take(NEIGHBOURS * 8)
            .filter(|&&other| blocks[other].exit == blocks[id].exit)
            .take(NEIGHBOURS);
        let best = alike
            .map(|&other| (common_ending(&blocks[id], &blocks[other]), other))
            .max_by_key(|&((_, bytes), _)| bytes);
        let least_saving = match blocks[id].exit {
            Exit::Jump(_) => 1,
            Exit::None | Exit::Table(_) => u32::MAX,
            _ => 2,
        };
        let Some(((count, _), other)) = best.filter(|&((_, bytes), _)| {
            bytes >= least_saving.saturating_add(if depth > 0 { 4 } else { 0 })
        }) else {
            seen.push(id);
            continue;
        };
        let kept = blocks[other].instructions.len() - count;
        let ending = Block {
            instructions: blocks[other].instructions.split_off(kept),
            ..blocks[other].clone()
        };
        let ending = blocks.push(ending);
        let kept = blocks[id].instructions.len() - count;
        blocks[id].instructions.truncate(kept);
        (blocks[id].exit, blocks[other].exit) = (Exit::Jump(ending), Exit::Jump(ending));
        seen.push(ending);
        pending.push((id, depth));
    }
    straighten(blocks);
}

/// How many instructions, and how many bytes.
fn common_ending(first: &Block, second: &Block) -> (usize, u32) {
    let pairs = first
        .instructions
        .iter()
        .rev()
        .zip(second.instructions.iter().rev());
    let common = pairs
        .take_while(|(a, b)| a.does_the_same_as(b) && !matches!(a.opcode, Opcode::Assembly(_)));
    let exit_bytes = u32::from(matches!(first.exit, Exit::TailCall(_))) * 2;
    common.fold((0, exit_bytes), |(count, bytes), (instruction, _)| {
        (count + 1, bytes + instruction.cost().bytes)
    })
}

/// An estimate of the whole function's bytes and cycles, as one figure.
pub fn cost(blocks: &Blocks) -> i64 {
    let flow = flow_of(blocks);
    let frequencies = frequencies(&flow);
    let of_block = |&id: &BlockId| {
        let exit = match blocks[id].exit {
            // About half of these fall through.
            Exit::Jump(_) => Cost::new(1, 2),
            Exit::PullAndReturn(registers) => Cost::new(
                1 + u32::from(!registers.is_empty()),
                registers.size() as u32,
            ),
            _ => Cost::new(2, 3),
        };
        blocks[id]
            .instructions
            .iter()
            .map(|instruction| instruction.cost())
            .chain([exit])
            .map(|cost| cost.weighed(frequencies[id]))
            .sum::<i64>()
    };
    flow.order.iter().map(of_block).sum()
}

/// The reachable blocks, with each loop in one piece and its test at the bottom.
pub fn order(blocks: &Blocks) -> Vec<BlockId> {
    let flow = flow_of(blocks);
    let depths = flow.loop_depths();
    let mut successors = flow.successors.clone();
    // The first successor comes next: the one that stays in the loop, else the one that only this
    // block reaches.
    successors.values_mut().for_each(|next| {
        next.sort_by_key(|&block| {
            (
                std::cmp::Reverse(depths[block]),
                flow.predecessors[block].len() > 1,
            )
        })
    });
    let mut order = Flow::new(successors).order;
    for found in flow.loops() {
        let Some(start) = order
            .iter()
            .position(|&block| block == found.header)
            .filter(|_| found.header != ENTRY)
        else {
            continue;
        };
        let length = order[start..]
            .iter()
            .take_while(|&&block| found.contains(block))
            .count();
        let tests_first = matches!(blocks[found.header].exit, Exit::Branch(_, yes, no) if found.contains(yes) != found.contains(no));
        if tests_first && blocks[order[start + length - 1]].exit == Exit::Jump(found.header) {
            order[start..start + length].rotate_left(1);
        }
    }
    order
}
