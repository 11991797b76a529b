//! Puts the bodies of small functions in place of calls to them.

use crate::ir::{
    Block, BlockId, ENTRY, Exit, Flow, Function, Instruction, Module, Object, Op, Operand,
    SymbolId, Table,
};

/// A function called from one place is inlined up to this size. Larger ones get better registers on
/// their own.
const ONLY_CALL_SIZE: usize = 40;
/// In a loop, a function may be this much larger than a call of it.
const LOOP_ALLOWANCE: usize = 4;
const LARGEST_CALLER: usize = 300;
/// Inlined slots stay on the stack for as long as the caller runs.
const MOST_SLOT_BYTES: u16 = 4;

pub struct Inliner {
    /// Inlining its one call makes it unused.
    is_called_once: Table<SymbolId, bool>,
}

fn size(function: &Function) -> usize {
    let weight = |instruction: &Instruction| match &instruction.op {
        Op::Parameter(_) | Op::Phi(_) | Op::Extend(..) | Op::Truncate(..) => 0,
        Op::Call(call) => 1 + call.arguments.len(),
        Op::Store { value, .. } => 1 + usize::from(value.value().is_none()),
        _ => 1,
    };
    let exit_weight = |block: &Block| match &block.exit {
        Exit::Branch { .. } => 2,
        Exit::Switch { cases, .. } => 2 * cases.len(),
        _ => 0,
    };
    function.instructions().map(weight).sum::<usize>()
        + function.blocks.values().map(exit_weight).sum::<usize>()
}

fn slot_bytes(function: &Function) -> u16 {
    let mut sizes = function.slots.alike(0);
    function.operands(|operand| {
        if let Operand::Address(Object::Slot(slot), _) = operand {
            sizes[slot] = function.slots[slot].size;
        }
    });
    sizes
        .values()
        .fold(0, |total, &size| total.saturating_add(size))
}

impl Inliner {
    pub fn new(module: &Module, order: &[SymbolId]) -> Inliner {
        let mut uses = module.symbols.alike(0);
        order
            .iter()
            .flat_map(|&user| module.symbols[user].references())
            .for_each(|used| uses[used] += 1);
        Inliner {
            is_called_once: module
                .only_called_directly(order)
                .iter()
                .map(|(symbol, &is_direct)| is_direct && uses[symbol] == 1)
                .collect(),
        }
    }

    /// Calls that arrive with an inlined body are not looked at again, so recursion ends.
    pub fn inline_calls(&self, function: &mut Function, module: &Module) -> bool {
        if function.has_assembly() {
            return false;
        }
        let flow = Flow::of(function);
        let (depths, mut total, mut changed) = (flow.loop_depths(), size(function), false);
        for &id in &flow.order {
            for position in (0..function.blocks[id].instructions.len()).rev() {
                let Some(symbol) =
                    module.callee(function, &function.blocks[id].instructions[position])
                else {
                    continue;
                };
                let Some(callee) = module.symbols[symbol].function() else {
                    continue;
                };
                let (own, call_size) = (size(callee), 1 + callee.parameters.len());
                let allowed = if self.is_called_once[symbol] {
                    ONLY_CALL_SIZE
                } else {
                    call_size + if depths[id] > 0 { LOOP_ALLOWANCE } else { 0 }
                };
                if own <= allowed
                    && (own <= call_size || total + own <= LARGEST_CALLER)
                    && slot_bytes(callee) <= MOST_SLOT_BYTES
                {
                    inline(function, id, position, callee);
                    (total, changed) = (total + own, true);
                }
            }
        }
        changed
    }
}

fn inline(function: &mut Function, id: BlockId, position: usize, callee: &Function) {
    let block = &mut function.blocks[id];
    let rest = Block {
        instructions: block.instructions.split_off(position + 1),
        exit: std::mem::take(&mut block.exit),
        exit_span: block.exit_span,
    };
    let Some(Instruction {
        result,
        op: Op::Call(call),
        span,
    }) = block.instructions.pop()
    else {
        return;
    };
    let after = function.blocks.push(rest);
    for target in function.blocks[after].exit.targets() {
        function.blocks[target].rename_predecessor(id, after);
    }
    let values: Table<_, _> = callee
        .widths
        .values()
        .map(|&width| function.widths.push(width))
        .collect();
    let slots: Table<_, _> = callee
        .slots
        .values()
        .map(|&slot| function.slots.push(slot))
        .collect();
    let (order, mut blocks) = (Flow::of(callee).order, callee.blocks.alike(ENTRY));
    order
        .iter()
        .for_each(|&old| blocks[old] = function.blocks.push(Block::default()));
    let mut results = Vec::new();
    for &old in &order {
        let mut copy = callee.blocks[old].clone();
        copy.operands_mut(|operand| match operand {
            Operand::Value(value) => *value = values[*value],
            Operand::Address(Object::Slot(slot), _) => *slot = slots[*slot],
            _ => {}
        });
        copy.exit.targets_mut(|target| *target = blocks[*target]);
        copy.phis_mut()
            .flatten()
            .for_each(|(source, _)| *source = blocks[*source]);
        let place = |own| if callee.is_library { span } else { own };
        copy.exit_span = place(copy.exit_span);
        for instruction in &mut copy.instructions {
            instruction.span = place(instruction.span);
            instruction.result = instruction.result.map(|value| values[value]);
            if let Op::Parameter(index) = instruction.op {
                instruction.op = Op::Copy(call.arguments[index].1);
            }
        }
        if let Exit::Return(value) = copy.exit {
            results.push((blocks[old], value.unwrap_or(Operand::Constant(0))));
            copy.exit = Exit::Jump(after);
        }
        function.blocks[blocks[old]] = copy;
    }
    (function.blocks[id].exit, function.blocks[id].exit_span) = (Exit::Jump(blocks[ENTRY]), span);
    if result.is_some() {
        function.blocks[after].instructions.insert(
            0,
            Instruction {
                result,
                op: Op::Phi(results),
                span,
            },
        );
    }
}
