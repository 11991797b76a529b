//! Reports what the compiled functions do with the stack and whom they call, from which `stack`
//! works out a bound once the program has been linked.

use super::CompiledFunction;
use super::machine::{Addressing, Blocks, Exit, RETURN_ADDRESS_SIZE};
use crate::ir::{Definition, ENTRY, Module, Object, Op, Operand, Symbol, SymbolId};
use crate::stack::{CallGraph, CallSite, Callee, StackUse};

/// `used` are the symbols that the program can reach.
pub fn build(module: &Module, used: &[SymbolId], functions: &[CompiledFunction]) -> CallGraph {
    let label = |symbol: SymbolId| module.symbols[symbol].label.clone();
    let mut graph = CallGraph::default();

    // What inline assembly does with the stack shows only in the linked bytes.
    for function in functions {
        if !function.has_assembly {
            let usage = stack_use(&function.blocks, module);
            graph.functions.push((label(function.symbol), usage));
        }
    }
    for symbol in address_taken(module, used) {
        graph.address_taken.push(label(symbol));
    }
    for &symbol in used {
        if module.symbols[symbol].is_interrupt {
            graph.interrupts.push(label(symbol));
        }
    }
    graph
}

/// Compiled code reaches a block with the same depth by every path, so one visit is enough.
fn stack_use(blocks: &Blocks, module: &Module) -> StackUse {
    let mut usage = StackUse::default();
    let mut is_visited = blocks.alike(false);
    let mut pending = vec![(ENTRY, 0u32)];

    while let Some((id, mut depth)) = pending.pop() {
        if is_visited[id] {
            continue;
        }
        is_visited[id] = true;

        for instruction in &blocks[id].instructions {
            depth = depth.saturating_add_signed(instruction.stack_growth());
            usage.deepest = usage.deepest.max(depth);
            if instruction.is_call() {
                usage.calls.push(CallSite {
                    depth: depth + RETURN_ADDRESS_SIZE as u32,
                    callee: callee_at(instruction.mode, module),
                });
            }
        }

        if let Exit::TailCall(target) = blocks[id].exit {
            let callee = callee_at(target, module);
            usage.calls.push(CallSite { depth, callee });
        }
        for next in blocks[id].exit.targets() {
            pending.push((next, depth));
        }
    }
    usage
}

fn callee_at(target: Addressing, module: &Module) -> Callee {
    let Addressing::Absolute(address) = target else {
        return Callee::Pointer;
    };
    let Some(symbol) = address.symbol else {
        return Callee::Address(address.offset as u16);
    };
    match module.symbols[symbol].definition {
        Definition::Fixed(address) => Callee::Address(address),
        _ => Callee::Label(module.symbols[symbol].label.clone()),
    }
}

/// The symbols that `caller` calls by name, once for each call.
pub fn direct_callees(caller: &Symbol) -> Vec<SymbolId> {
    let Some(function) = caller.function() else {
        return Vec::new();
    };
    let mut callees = Vec::new();
    for instruction in function.instructions() {
        if let Op::Call(call) = &instruction.op
            && let Operand::Address(Object::Symbol(callee), _) = call.target
        {
            callees.push(callee);
        }
    }
    callees
}

/// The functions that `users` name other than to call them, apart from interrupt handlers.
pub fn address_taken(module: &Module, users: &[SymbolId]) -> Vec<SymbolId> {
    let mut other_uses = module.symbols.alike(0);
    for &user in users {
        for named in module.symbols[user].references() {
            other_uses[named] += 1;
        }
        for callee in direct_callees(&module.symbols[user]) {
            other_uses[callee] -= 1;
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
