//! What the bound on the stack needs to know of compiled functions.

use super::machine::{Blocks, Exit, Immediate, Mode, Opcode};
use crate::ir::{Definition, ENTRY, Module, Object, Op, Operand, SymbolId};
use crate::stack::{Callee, StackUse};

pub fn stack_use(blocks: &Blocks, module: &Module) -> StackUse {
    let callee = |mode: Mode| match mode {
        Mode::Absolute(Immediate {
            symbol: None,
            offset,
        }) => Callee::Address(offset as u16),
        Mode::Absolute(Immediate {
            symbol: Some(symbol),
            ..
        }) => match module.symbols[symbol].definition {
            Definition::Fixed(address) => Callee::Address(address),
            _ => Callee::Label(module.symbols[symbol].label.clone()),
        },
        _ => Callee::Pointer,
    };
    let (mut usage, mut is_seen, mut pending) = (
        StackUse::default(),
        blocks.alike(false),
        vec![(ENTRY, 0u32)],
    );
    while let Some((id, mut depth)) = pending.pop() {
        if std::mem::replace(&mut is_seen[id], true) {
            continue;
        }
        for instruction in &blocks[id].instructions {
            depth = depth.saturating_add_signed(instruction.stack_growth());
            usage.deepest = usage.deepest.max(depth);
            if let Opcode::Call { .. } = instruction.opcode {
                usage.calls.push((depth + 2, callee(instruction.mode)));
            }
        }
        if let Exit::TailCall(mode) = blocks[id].exit {
            usage.calls.push((depth, callee(mode)));
        }
        pending.extend(
            blocks[id]
                .exit
                .targets()
                .into_iter()
                .map(|next| (next, depth)),
        );
    }
    usage
}

/// The functions that `users` name other than to call them, apart from interrupt handlers.
pub fn address_taken(module: &Module, users: &[SymbolId]) -> Vec<SymbolId> {
    let mut other_uses = module.symbols.alike(0);
    for user in users.iter().map(|&user| &module.symbols[user]) {
        user.references()
            .into_iter()
            .for_each(|used| other_uses[used] += 1);
        for instruction in user
            .function()
            .iter()
            .flat_map(|function| function.instructions())
        {
            if let Op::Call(call) = &instruction.op
                && let Operand::Address(Object::Symbol(callee), _) = call.target
            {
                other_uses[callee] -= 1;
            }
        }
    }

    let mut taken = Vec::new();
    for &id in users {
        let symbol = &module.symbols[id];
        let is_function = symbol.is_function || symbol.function().is_some();
        if is_function && !symbol.is_interrupt && other_uses[id] > 0 {
            taken.push(id);
        }
    }
    taken
}
