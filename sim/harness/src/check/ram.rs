//! From an address to a byte of RAM, for the checks that keep a flag for each.

use vectrex_spec::memory::{RAM, RAM_SIZE, VIA};

/// Where in RAM an address is, if it is in RAM or in its mirror.
pub(super) fn ram_offset(address: u16) -> Option<usize> {
    (RAM..VIA)
        .contains(&address)
        .then_some(usize::from(address) % RAM_SIZE)
}
