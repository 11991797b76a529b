//! Why a CPU has stopped for good. Where it stops is often far from where it went wrong.

use vectrex_emulator::Probe;
use vectrex_spec::entries::entry;
use vectrex_spec::memory::{BIOS, SYSTEM_ROM};

/// The free BIOS fills its gaps with this opcode, which locks the CPU up.
pub(crate) const HALT: u8 = 0x14;

/// What stopped the CPU.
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

/// The free BIOS halts where a console has the header of its built-in game.
pub(crate) fn has_free_bios(probe: Probe<'_>) -> bool {
    probe.peek(SYSTEM_ROM) == HALT
}

/// Whether a jump to `address` asks for a part of the built-in game that is not there. The free
/// BIOS keeps code of its own in that space, which must not run in its place.
pub(crate) fn is_missing_from_game(probe: Probe<'_>, address: u16) -> bool {
    (SYSTEM_ROM..BIOS).contains(&address) && has_free_bios(probe) && entry(address).is_none()
}

/// Whether the instruction at `address` is RTS, RTI, or PULS with PC. An interrupt's handler and a
/// timer's routine go back into the middle of the system ROM that way.
pub(crate) fn is_return(probe: Probe<'_>, address: u16) -> bool {
    const PULS: u8 = 0x35;
    const RTS: u8 = 0x39;
    const RTI: u8 = 0x3B;
    matches!(probe.peek(address), PULS | RTS | RTI)
}
