//! The ways in which a session reports that a cartridge has gone astray.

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
