//! Chip images that come back as input: several plain games, one in each 32 KiB bank.

use vectrex_emulator::Banking;
use vectrex_spec::header;
use vectrex_spec::memory::PLAIN_ROM_SIZE;

use crate::cartridge::Cartridge;

/// With two, it may just as well be one game that switches its own banks.
const FEWEST_BANKS: usize = 4;

/// The games in such an image, without its repeats. Any other cartridge is its one game, as is
/// one whose `banking` the user has given.
pub fn games_in(cartridge: Cartridge, banking: Option<Banking>) -> Vec<Cartridge> {
    let mut banks = Vec::from_iter(cartridge.rom.chunks(PLAIN_ROM_SIZE));
    let is_switched = banking.is_none()
        && cartridge.rom.len().is_power_of_two()
        && banks.len() >= FEWEST_BANKS
        && banks.iter().all(|bank| header::is_at_start_of(bank));
    if !is_switched {
        return vec![cartridge];
    }

    while banks[..banks.len() / 2] == banks[banks.len() / 2..] {
        banks.truncate(banks.len() / 2);
    }

    let game = |(bank, rom): (usize, &[u8])| Cartridge {
        name: format!("{}, bank {bank}", cartridge.name),
        origin: cartridge.origin.clone(),
        rom: rom.to_vec(),
        symbols: None,
    };
    banks.into_iter().enumerate().map(game).collect()
}
