//! What the harness knows of a BIOS besides its entries: its variables, its strings, and how the
//! free one differs from the original.

use std::ops::RangeInclusive;

use vectrex_emulator::Probe;
use vectrex_spec::entries::entry;
use vectrex_spec::memory::{BIOS, SYSTEM_ROM};

use crate::opcode::HALT;

/// Addresses in RAM, which are the same in every BIOS.
pub(crate) mod variable {
    /// The bit at which `Joy_Analog` stops refining a stick's position.
    pub const STICK_PRECISION: u16 = 0xC81A;
    /// How many more vectors of a list to draw. Other routines use it as scratch.
    pub const COUNT: u16 = 0xC823;
    pub const TEXT_HEIGHT: u16 = 0xC82A;
    /// The address of the string that is being printed.
    pub const STRING_POINTER: u16 = 0xC82C;
    pub const FRAME_PERIOD: u16 = 0xC83D;
    /// Bit 7 asks for a new explosion.
    pub const EXPLOSION_FLAG: u16 = 0xC867;
}

/// The characters that can be printed. From $60 on they are icons, not ASCII's small letters.
pub(crate) const FONT: RangeInclusive<u8> = 0x20..=0x6F;

/// The characters of the string at `address`. Any byte with bit 7 set ends it.
pub(crate) fn string_at(probe: Probe<'_>, address: u16) -> impl Iterator<Item = u8> {
    (0..=u16::MAX)
        .map(move |offset| probe.peek(address.wrapping_add(offset)))
        .take_while(u8::is_ascii)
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
