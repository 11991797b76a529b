//! What is known of loads and stores at fixed addresses.
//!
//! ```text
//! const char sizes[] = {4, 9};
//! x = sizes[1];                       becomes     x = 9;
//! ```

use crate::ir::{Module, Object, Op, Operand, Width, big_endian};
use std::ops::Range;
use vectrex_spec::memory::{SYSTEM_ROM, VIA};

/// The addresses of the VIA, the chip that drives the beam and reads the controllers.
const HARDWARE: Range<u32> = VIA as u32..SYSTEM_ROM as u32;

/// CMOC ignores `volatile`, so programs written for it reach the hardware without saying so.
pub fn mark_hardware_volatile(op: &mut Op) {
    if let Op::Load {
        address,
        is_volatile,
    }
    | Op::Store {
        address,
        is_volatile,
        ..
    } = op
        && let Operand::Constant(address) = address
        && HARDWARE.contains(address)
    {
        *is_volatile = true;
    }
}

/// What a load gives, if it reads constant data at a known place.
pub fn constant_at(module: &Module, address: Operand, width: Width) -> Option<Operand> {
    let Operand::Address(Object::Symbol(symbol), offset) = address else {
        return None;
    };
    let data = module.symbols[symbol].data()?;
    if !data.is_constant {
        return None;
    }

    let start = usize::try_from(offset).ok()?;
    let end = start + width.size() as usize;

    // A pointer takes two bytes, so one that starts a byte earlier overlaps the load too.
    let mut pointers_read = data.pointers.range(start.saturating_sub(1)..end);
    match pointers_read.next() {
        None => Some(Operand::Constant(big_endian(data.bytes.get(start..end)?))),
        Some((&position, pointer)) if position == start && width == Width::Word => {
            let target = Object::Symbol(pointer.target);
            Some(Operand::Address(target, pointer.offset))
        }
        // Only the linker knows part of a pointer.
        Some(_) => None,
    }
}
