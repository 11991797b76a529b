//! Tells a function what all of its callers agree on: a constant argument, or that the result is
//! not wanted.

use crate::ir::{Exit, Module, Object, Op, Operand};

pub fn specialise(module: &mut Module) {
    let order = module.reachable();
    let is_in_sight = module.only_called_directly(&order);
    let mut constants = module.symbols.alike(None::<Vec<Option<Operand>>>);
    let mut is_result_used = module.symbols.alike(false);
    for caller in order
        .iter()
        .filter_map(|&symbol| module.symbols[symbol].function())
    {
        for instruction in caller.instructions() {
            let (Some(callee), Op::Call(call)) =
                (module.callee(caller, instruction), &instruction.op)
            else {
                continue;
            };
            let is_constant = |operand: &Operand| {
                matches!(
                    operand,
                    Operand::Constant(_) | Operand::Address(Object::Symbol(_), _)
                )
            };
            let given: Vec<_> = call
                .arguments
                .iter()
                .map(|(_, argument)| Some(*argument).filter(is_constant))
                .collect();
            let agreed = constants[callee].get_or_insert_with(|| given.clone());
            agreed
                .iter_mut()
                .zip(given)
                .for_each(|(agreed, given)| *agreed = agreed.filter(|_| *agreed == given));
            is_result_used[callee] |= instruction.result.is_some();
        }
    }
    for symbol in order.into_iter().filter(|&symbol| is_in_sight[symbol]) {
        module.edit_function(symbol, |function, _| {
            for block in function.blocks.values_mut() {
                for instruction in &mut block.instructions {
                    if let Op::Parameter(index) = instruction.op
                        && let Some(constant) =
                            constants[symbol].as_ref().and_then(|agreed| agreed[index])
                    {
                        instruction.op = Op::Copy(constant);
                    }
                }
                if let (Exit::Return(result), false) = (&mut block.exit, is_result_used[symbol]) {
                    *result = None;
                }
            }
        });
    }
}
