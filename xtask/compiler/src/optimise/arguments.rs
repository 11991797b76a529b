//! Specialises a function to what all of its callers agree on: a constant argument, or that the
//! result is not wanted.
//!
//! ```text
//! static int move(int by) { return x += by; }                 static int move(int by) { x += 2; }
//! move(2);                                        becomes     move(2);
//! move(2);                                                    move(2);
//! ```
//!
//! The calls stay as they are: the code generator drops an argument that its callee does not use.
//!
//! It relies on seeing every call, and on cleaning to have taken the result from each call that
//! does not use it.

use crate::ir::{Call, Exit, Function, Module, Object, Op, Operand, SymbolId, Table};

/// What all the calls of one function have in common.
#[derive(Clone, Default)]
struct Agreement {
    /// For each parameter, the constant that every call passes, if there is one.
    constants: Vec<Option<Operand>>,
    is_result_used: bool,
}

pub fn specialise(module: &mut Module) {
    let used = module.reachable();
    let all_calls_are_seen = module.only_called_directly(&used);
    let agreements = find_agreements(module, &used);

    for symbol in used {
        if all_calls_are_seen[symbol]
            && let Some(agreement) = &agreements[symbol]
        {
            module.edit_function(symbol, |function, _| agreement.apply_to(function));
        }
    }
}

/// `None` for a symbol that none of `callers` calls.
fn find_agreements(module: &Module, callers: &[SymbolId]) -> Table<SymbolId, Option<Agreement>> {
    let mut agreements = module.symbols.alike(None);
    for &symbol in callers {
        let Some(caller) = module.symbols[symbol].function() else {
            continue;
        };

        for instruction in caller.instructions() {
            if let Op::Call(call) = &instruction.op
                && let Some(callee) = module.callee(caller, instruction)
            {
                let agreement = agreements[callee].get_or_insert_with(|| Agreement::of(call));
                agreement.keep_common_constants(call);
                agreement.is_result_used |= instruction.result.is_some();
            }
        }
    }
    agreements
}

/// The argument, if it means the same inside the callee. The address of a slot does not.
fn as_constant(argument: Operand) -> Option<Operand> {
    match argument {
        Operand::Constant(_) | Operand::Address(Object::Symbol(_), _) => Some(argument),
        Operand::Value(_) | Operand::Address(Object::Slot(_), _) => None,
    }
}

impl Agreement {
    fn of(first_call: &Call) -> Agreement {
        let mut agreement = Agreement::default();
        for &(_, argument) in &first_call.arguments {
            agreement.constants.push(as_constant(argument));
        }
        agreement
    }

    fn keep_common_constants(&mut self, call: &Call) {
        for (constant, &(_, argument)) in self.constants.iter_mut().zip(&call.arguments) {
            if *constant != Some(argument) {
                *constant = None;
            }
        }
    }

    fn apply_to(&self, function: &mut Function) {
        for block in function.blocks.values_mut() {
            for instruction in &mut block.instructions {
                if let Op::Parameter(index) = instruction.op
                    && let Some(constant) = self.constants[index]
                {
                    instruction.op = Op::Copy(constant);
                }
            }

            if !self.is_result_used && matches!(block.exit, Exit::Return(_)) {
                block.exit = Exit::Return(None);
            }
        }
    }
}
