//! The ways in which a session reports that a cartridge has gone astray.

use vectrex_emulator::Probe;
use vectrex_spec::debug::{INDEX_TRAP, UNSIGNED_INDEX};

/// What stopped the CPU for good. Where it stops is often far from where it went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LockUp {
    /// The opcode at this address.
    IllegalOpcode(u16),
    /// The cartridge jumped to this address in the system ROM, where the free BIOS has no entry.
    MissingEntry(u16),
    /// The cartridge had run past the end of its ROM, first at this address.
    PastRom(u16),
    /// The CPU had run off the end of the RAM.
    PastRam,
    /// A program built with `-fsanitize=bounds` has stopped itself.
    IndexOutsideArray,
}

const LONGEST_ARRAY_NAME: u16 = 40;

#[inline]
pub(crate) fn is_index_trap(probe: Probe<'_>, address: u16) -> bool {
    let mut expected = (0..).zip(INDEX_TRAP);
    expected.all(|(offset, &byte)| probe.peek(address.wrapping_add(offset)) == byte)
}

/// What the registers tell at such a trap.
pub fn index_outside_array(probe: Probe<'_>) -> String {
    let registers = probe.registers();
    let (index, start) = match probe.peek(registers.u) {
        UNSIGNED_INDEX => (i32::from(registers.d()), registers.u.wrapping_add(1)),
        _ => (i32::from(registers.d() as i16), registers.u),
    };

    let bytes = (0..LONGEST_ARRAY_NAME).map(|offset| probe.peek(start.wrapping_add(offset)));
    let name: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
    format!(
        "index {index} is outside `{}`, whose length is {}",
        name.escape_ascii(),
        registers.x
    )
}

/// A jump into the BIOS proper, $F000-$FFFF, at an address that is no entry. What runs there
/// differs from one BIOS to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrayJump {
    /// The address of the instruction that jumped.
    pub from: u16,
    /// Where it went.
    pub to: u16,
}
