//! The header, as the original BIOS would treat it. Ours is more patient with a title tune.
//!
//! A finding here has the address of the byte at fault, and not that of an instruction.

use vectrex_spec::header::{FIRST_TITLE_LINE, TUNE, TUNES, YEAR_END};
use vectrex_spec::memory::SYSTEM_ROM;

use super::log::Log;
use super::report::{Kind, Severity};
use super::text::{TextProblem, find_problem};
use crate::header::title_line_size;
use crate::{Header, HeaderError};

const BUILT_IN_GAMES_TUNE: u16 = 0xED77;
/// No tune starts here, but every BIOS reads it as a silent one.
const SILENT_TUNE: u16 = 0xFEE6;

/// A tune starts with the addresses of its envelope and its vibrato.
const TUNE_HEADING: usize = 4;
/// In a note, this bit says that another sounds with it.
const ANOTHER_NOTE: u8 = 0x80;
/// In a duration, this bit ends the tune.
const END_OF_TUNE: u8 = 0x80;

/// Returns whether the BIOS can start the cartridge.
pub(super) fn check(bank: &[u8], log: &mut Log) -> bool {
    match Header::parse(bank) {
        Ok(header) => {
            check_tune(bank, log);
            check_title(bank, &header.title, log);
            true
        }
        Err(error) => {
            report_unreadable(error, log);
            false
        }
    }
}

fn report_unreadable(error: HeaderError, log: &mut Log) {
    let offset = match error {
        HeaderError::Missing => 0,
        HeaderError::Year => YEAR_END,
        HeaderError::Unfinished => FIRST_TITLE_LINE,
    };
    log.add(Kind::Header, Severity::Fault, offset as u16, || {
        format!("a console would not start this cartridge: {error}")
    });
}

fn check_tune(bank: &[u8], log: &mut Log) {
    let tune = u16::from_be_bytes([bank[TUNE], bank[TUNE + 1]]);
    let is_in_every_bios =
        TUNES.contains(&tune) || matches!(tune, BUILT_IN_GAMES_TUNE | SILENT_TUNE);

    if tune >= SYSTEM_ROM && !is_in_every_bios {
        log.add(Kind::Header, Severity::Advice, TUNE as u16, || {
            format!(
                "the title tune at ${tune:04X} is in the system ROM, but is not one that every \
                 BIOS has"
            )
        });
    } else if tune < SYSTEM_ROM && !tune_ends(bank, tune) {
        log.add(Kind::Header, Severity::Fault, TUNE as u16, || {
            format!(
                "the title tune at ${tune:04X} has no end in the ROM, and a console waits for it \
                 to end"
            )
        });
    }
}

/// After its heading, a tune is chords. Each is one or more notes, and then a duration.
fn tune_ends(bank: &[u8], tune: u16) -> bool {
    let mut bytes = bank.iter().skip(usize::from(tune) + TUNE_HEADING);
    while let Some(note) = bytes.next() {
        let ends_chord = note & ANOTHER_NOTE == 0;
        if ends_chord
            && let Some(duration) = bytes.next()
            && duration & END_OF_TUNE != 0
        {
            return true;
        }
    }
    false
}

fn check_title(bank: &[u8], title: &[String], log: &mut Log) {
    let mut offset = FIRST_TITLE_LINE;
    for line in title {
        let height = bank[offset].cast_signed();
        if let Some(TextProblem { kind, message }) = find_problem(line.as_bytes(), height) {
            let address = offset as u16;
            let message = || format!("the title line {message}");

            // Any other problem only spoils how the title looks.
            if kind == Kind::ShortString {
                log.add(kind, Severity::Fault, address, message);
            } else {
                log.add(Kind::Header, Severity::Advice, address, message);
            }
        }
        offset += title_line_size(line);
    }
}
