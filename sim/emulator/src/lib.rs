//! A Vectrex core: 6809, 6522, AY-3-8912, analog beam, controllers and cartridge slot.
//!
//! It reads no file and no clock, has no global state and is deterministic. It knows nothing of
//! pixels, of the BIOS's routines or of any one game: ROMs go in as bytes, and [`Stroke`]s and
//! samples come out. What these pages do not show is no part of the stable interface.
//!
//! ```
//! use vectrex_emulator::{BIOS_SIZE, Console, Options};
//!
//! let bios = [0; BIOS_SIZE]; // its reset vector is $0000
//! let rom = [0x7C, 0xC8, 0x80, 0x20, 0xFE]; // INC $C880, then BRA to itself
//! let mut console = Console::new(&rom, &bios, &Options::default())?;
//! console.run(100);
//! assert_eq!(console.ram()[0x80], 1);
//! # Ok::<(), vectrex_emulator::Error>(())
//! ```

#![warn(missing_docs)]

mod accessory;
#[doc(hidden)]
pub mod analog;
mod beam;
mod board;
mod console;
mod controller;
pub mod cpu;
mod loops;
mod memory;
mod observed;
mod observer;
mod picture;
mod psg;
mod readings;
mod save_chip;
mod speaker;
mod sprint;
mod state;
mod trail;
mod via;
mod wiring;

pub use accessory::{Accessory, Filter};
pub use console::{Console, Options, Stop};
pub use controller::Controller;
pub use memory::Banking;
#[doc(hidden)]
pub use observer::Region;
pub use observer::{Observer, Probe};
pub use picture::{Drawing, Picture, Point, Stroke};
#[doc(hidden)]
pub use readings::Readings;
pub use save_chip::SaveChip;
pub use state::State;

/// Cycles a second, for the CPU, the VIA and the PSG alike.
pub const CLOCK_HZ: u64 = vectrex_spec::CLOCK_HZ;
/// Cycles in a frame at the conventional 50 Hz.
pub const FRAME_CYCLES: u64 = vectrex_spec::FRAME_CYCLES;
/// Samples a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// Bytes of RAM.
pub const RAM_SIZE: usize = vectrex_spec::memory::RAM_SIZE;
/// Bytes of system ROM, $E000-$FFFF.
pub const BIOS_SIZE: usize = vectrex_spec::memory::SYSTEM_ROM_SIZE;
/// Bytes in the largest cartridge.
pub const MAX_ROM_SIZE: usize = 256 * 1024;

/// The time of an event that is not coming. It leaves room to add to it, and survives as a JSON
/// number.
const NEVER: u64 = 1 << 53;

/// Why a console cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The BIOS has this many bytes.
    #[error("a BIOS has {BIOS_SIZE} bytes, and this has {0}")]
    BiosSize(usize),
    /// The ROM has this many bytes.
    #[error("the largest cartridge has {MAX_ROM_SIZE} bytes, and this has {0}")]
    RomTooLarge(usize),
    /// Cartridge RAM was asked for from and to these addresses.
    #[error("cartridge RAM must run upwards within $0000-$BFFF, and this is ${0:04X}-${1:04X}")]
    CartridgeRam(u16, u16),
    /// No console could have been in this state.
    #[error("the saved state is inconsistent")]
    ImpossibleState,
}

/// SplitMix64. Recordings hold only the seed, so this sequence must never change.
fn random_bytes(mut state: u64) -> impl FnMut() -> u8 {
    move || {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        ((mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB) >> 56) as u8
    }
}
