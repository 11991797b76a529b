//! Keeps a read through a pointer whose result the source throws away, as in `(void)*timer;`.
//!
//! ```text
//! v1:Byte = Load v0         becomes     v1:Byte = VolatileLoad v0
//! Return                                Return
//! ```
//!
//! Such a read can only be meant for its effect: reading a register of the VIA clears a flag.
//! Programs written for CMOC do not say `volatile`, and the address may turn out to be the VIA's
//! only after cleaning would have removed the load.
//!
//! It relies on running before any other pass, while every unused load is one that the source has.

use crate::ir::{Function, Module, Op, Operand};

pub fn keep(function: &mut Function, _: &Module) -> bool {
    let use_counts = function.use_counts();
    let mut changed = false;

    for block in function.blocks.values_mut() {
        for instruction in &mut block.instructions {
            let Op::Load {
                address,
                is_volatile,
            } = &mut instruction.op
            else {
                continue;
            };

            // `(void)name;` only quiets a warning.
            let is_variable = matches!(address, Operand::Address(..));
            let is_used = instruction
                .result
                .is_some_and(|value| use_counts[value] > 0);
            if !is_variable && !is_used && !*is_volatile {
                *is_volatile = true;
                changed = true;
            }
        }
    }
    changed
}
