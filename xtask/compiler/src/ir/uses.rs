//! Which of a program's symbols are used, and which functions are used only by calling them.

use super::{Frame, Function, Instruction, Module, Object, Op, SymbolId, Table, named_objects};

impl Module {
    /// Every symbol that the program can reach. Each comes after those that it names, as far as
    /// recursion allows, so callees come before their callers.
    pub fn reachable(&self) -> Vec<SymbolId> {
        enum Visit {
            Enter(SymbolId),
            Leave(SymbolId),
        }

        let mut order = Vec::new();
        let mut is_seen = self.symbols.alike(false);

        // Lists go on the stack backwards, so that their first is visited first.
        let mut pending: Vec<_> = self.roots().into_iter().rev().map(Visit::Enter).collect();
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(symbol) if is_seen[symbol] => {}
                Visit::Enter(symbol) => {
                    is_seen[symbol] = true;
                    pending.push(Visit::Leave(symbol));

                    let references = self.symbols[symbol].references();
                    pending.extend(references.into_iter().rev().map(Visit::Enter));
                }
                Visit::Leave(symbol) => order.push(symbol),
            }
        }
        order
    }

    /// The symbols that are used from outside C.
    pub fn roots(&self) -> Vec<SymbolId> {
        let mut roots = Vec::new();
        for (id, symbol) in self.symbols.iter() {
            if symbol.is_exposed {
                roots.push(id);
            }
        }

        for outer in &self.assembly {
            for object in named_objects(&outer.assembly.lines) {
                if let Object::Symbol(symbol) = object {
                    roots.push(symbol);
                }
            }
        }
        roots
    }

    /// How often the definitions of `users` name each symbol.
    pub fn reference_counts(&self, users: &[SymbolId]) -> Table<SymbolId, u32> {
        let mut counts = self.symbols.alike(0);
        for &user in users {
            for used in self.symbols[user].references() {
                counts[used] += 1;
            }
        }
        counts
    }

    /// Marks the functions whose every use, by `users` or from outside C, is a call that
    /// [`Module::callee`] accepts. All their callers are in view, so the way of calling them can be
    /// changed.
    pub fn only_called_directly(&self, users: &[SymbolId]) -> Table<SymbolId, bool> {
        // Count every use, and then take the calls away.
        let mut other_uses = self.reference_counts(users);
        for root in self.roots() {
            other_uses[root] += 1;
        }

        for &user in users {
            let Some(caller) = self.symbols[user].function() else {
                continue;
            };
            for instruction in caller.instructions() {
                if let Some(callee) = self.callee(caller, instruction) {
                    other_uses[callee] -= 1;
                }
            }
        }

        self.symbols
            .iter()
            .map(|(id, symbol)| symbol.function().is_some() && other_uses[id] == 0)
            .collect()
    }

    /// The function that `instruction` calls by name, if it is an ordinary one that is defined in
    /// this program, and the call agrees with the definition.
    pub fn callee(&self, caller: &Function, instruction: &Instruction) -> Option<SymbolId> {
        let Op::Call(call) = &instruction.op else {
            return None;
        };

        let symbol = call.named_target()?;
        let callee = self.symbols[symbol].function()?;
        if callee.frame != Frame::Free || callee.is_interrupt {
            return None;
        }

        // A declaration in another file, or a cast, can make them differ.
        let given = call.arguments.iter().map(|(piece, _)| piece.width());
        let taken = callee.parameters.iter().map(|piece| piece.width());
        let wanted = caller.result_width(instruction);
        let result_agrees = wanted.is_none() || wanted == callee.result;
        if given.eq(taken) && result_agrees {
            Some(symbol)
        } else {
            None
        }
    }
}
