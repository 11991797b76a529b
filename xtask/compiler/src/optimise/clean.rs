//! Removes what other passes leave behind: unreachable and empty blocks, and unused values.

use crate::ir::{Block, ENTRY, Exit, Flow, Function, Op, Operand, Table, Value, input_from};

pub fn clean(function: &mut Function) {
    super::side_entries::connect(function);
    drop_unreachable(function);
    drop_unused(function);
    if skip_empty_blocks(function) {
        drop_unreachable(function);
    }
    join_blocks(function);
}

fn drop_unreachable(function: &mut Function) {
    let flow = Flow::of(function);
    for id in function.blocks.ids() {
        let block = &mut function.blocks[id];
        if !flow.is_reachable(id) {
            *block = Block::default();
        } else if let [only] = flow.successors[id][..] {
            block.exit = Exit::Jump(only);
        }
        block
            .phis_mut()
            .for_each(|inputs| inputs.retain(|(source, _)| flow.predecessors[id].contains(source)));
    }
}

fn drop_unused(function: &mut Function) {
    let mut place = function.widths.alike(None);
    let mut pending: Vec<Value> = Vec::new();
    for block in function.blocks.values() {
        for instruction in &block.instructions {
            if let Some(value) = instruction.result {
                place[value] = Some(&instruction.op);
            }
            if instruction.op.has_effect() {
                instruction
                    .op
                    .operands(|operand| pending.extend(operand.value()));
            }
        }
        block
            .exit
            .operands(|operand| pending.extend(operand.value()));
    }
    let mut is_used = function.widths.alike(false);
    while let Some(value) = pending.pop() {
        if let Some(op) = place[value].filter(|_| !std::mem::replace(&mut is_used[value], true)) {
            op.operands(|operand| pending.extend(operand.value()));
        }
    }
    for block in function.blocks.values_mut() {
        block.instructions.retain(|instruction| {
            instruction.op.has_effect() || instruction.result.is_some_and(|value| is_used[value])
        });
        for call in block
            .instructions
            .iter_mut()
            .filter(|instruction| matches!(instruction.op, Op::Call(_)))
        {
            call.result = call.result.filter(|&value| is_used[value]);
        }
    }
}

fn skip_empty_blocks(function: &mut Function) -> bool {
    let Flow {
        order,
        mut predecessors,
        ..
    } = Flow::of(function);
    let mut changed = false;
    for &id in order[1..].iter().rev() {
        let (&Exit::Jump(target), []) = (
            &function.blocks[id].exit,
            &function.blocks[id].instructions[..],
        ) else {
            continue;
        };
        for source in std::mem::take(&mut predecessors[id]) {
            let is_already_source = predecessors[target].contains(&source);
            let differs =
                |inputs: &mut Vec<_>| input_from(inputs, source) != input_from(inputs, id);
            if target == id || is_already_source && function.blocks[target].phis_mut().any(differs)
            {
                predecessors[id].push(source);
                continue;
            }
            if !is_already_source {
                function.blocks[target]
                    .phis_mut()
                    .for_each(|inputs| inputs.push((source, input_from(inputs, id))));
                predecessors[target].push(source);
            }
            function.blocks[source].exit.retarget(id, target);
            changed = true;
        }
    }
    changed
}

fn join_blocks(function: &mut Function) {
    let flow = Flow::of(function);
    for &id in &flow.order {
        while let Exit::Jump(next) = function.blocks[id].exit
            && flow.predecessors[next].len() == 1
            && next != ENTRY
        {
            let mut absorbed = std::mem::take(&mut function.blocks[next]);
            for instruction in &mut absorbed.instructions {
                if let Op::Phi(inputs) = &instruction.op {
                    instruction.op = Op::Copy(inputs[0].1);
                }
            }
            absorbed
                .exit
                .targets()
                .into_iter()
                .for_each(|target| function.blocks[target].rename_predecessor(next, id));
            let block = &mut function.blocks[id];
            block.instructions.append(&mut absorbed.instructions);
            (block.exit, block.exit_span) = (absorbed.exit, absorbed.exit_span);
        }
    }
    let copies: Vec<_> = function
        .instructions()
        .filter_map(|one| {
            if let Op::Copy(source) = one.op {
                Some((one.result?, source))
            } else {
                None
            }
        })
        .collect();
    let mut replacements = function.widths.alike(None);
    copies
        .into_iter()
        .for_each(|(value, source)| replacements[value] = Some(source));
    function.blocks.values_mut().for_each(|block| {
        block
            .instructions
            .retain(|one| !matches!(one.op, Op::Copy(_)))
    });
    function.operands_mut(|operand| replace(operand, &replacements));
}

/// Follows a chain of replacements to its end.
pub fn replace(operand: &mut Operand, replacements: &Table<Value, Option<Operand>>) {
    while let Some(&Some(next)) = operand.value().and_then(|value| replacements.get(value)) {
        *operand = next;
    }
}
