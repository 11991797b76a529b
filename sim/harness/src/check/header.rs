//! The header, as the original BIOS would treat it. Ours is more patient with a title tune.

use vectrex_spec::memory::SYSTEM_ROM;

use super::bios_calls::text_problem;
use super::log::Log;
use super::report::{Kind, Severity};
use crate::{Header, HeaderError};

const YEAR_END: u16 = 10;
const TUNE_POINTER: u16 = 11;
const FIRST_TITLE_LINE: u16 = 13;
/// The BIOS's thirteen, the built-in game's, and an address that every BIOS reads as silence.
const BUILT_IN_TUNES: [u16; 15] = [
    0xFD0D, 0xFD1D, 0xFD81, 0xFDD3, 0xFE38, 0xFE76, 0xFEC6, 0xFEF8, 0xFF26, 0xFF44, 0xFF62, 0xFF7A,
    0xFF8F, 0xED77, 0xFEE6,
];

/// Returns whether the BIOS can start the cartridge.
pub(super) fn check(bank: &[u8], log: &mut Log) -> bool {
    let header = match Header::parse(bank) {
        Ok(header) => header,
        Err(error) => {
            let address = match error {
                HeaderError::Missing => 0,
                HeaderError::Year => YEAR_END,
                HeaderError::Unfinished => FIRST_TITLE_LINE,
            };
            log.add(Kind::Header, Severity::Fault, address, || {
                format!("a console would not start this cartridge: {error}")
            });
            return false;
        }
    };
    let tune = u16::from_be_bytes([0, 1].map(|offset| bank[usize::from(TUNE_POINTER + offset)]));
    if tune >= SYSTEM_ROM && !BUILT_IN_TUNES.contains(&tune) {
        log.add(Kind::Header, Severity::Advice, TUNE_POINTER, || {
            format!("the title tune at ${tune:04X} is in the system ROM, but is not one that every BIOS has")
        });
    } else if tune < SYSTEM_ROM && !tune_ends(bank, tune) {
        log.add(Kind::Header, Severity::Fault, TUNE_POINTER, || {
            format!("the title tune at ${tune:04X} has no end in the ROM, and a console waits for it to end")
        });
    }
    let mut address = FIRST_TITLE_LINE;
    for line in &header.title {
        if let Some((kind, message)) = text_problem(line.as_bytes(), bank[usize::from(address)]) {
            let (kind, severity) = if kind == Kind::ShortString {
                (kind, Severity::Fault)
            } else {
                (Kind::Header, Severity::Advice)
            };
            log.add(kind, severity, address, || {
                format!("the title line {message}")
            });
        }
        address += line.len() as u16 + 5;
    }
    true
}

/// After two addresses, each event is notes up to one with bit 7 clear, then a duration whose bit 7
/// ends the tune.
fn tune_ends(bank: &[u8], tune: u16) -> bool {
    let mut bytes = bank.iter().skip(usize::from(tune) + 4);
    while bytes.any(|note| note & 0x80 == 0) {
        if bytes.next().is_some_and(|duration| duration & 0x80 != 0) {
            return true;
        }
    }
    false
}
