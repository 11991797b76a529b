//! Calls that the BIOS mishandles, or that its revisions handle differently.

use std::ops::RangeInclusive;

use vectrex_emulator::Probe;
use vectrex_emulator::cpu::Registers;
use vectrex_spec::entries::{Entry, entry};
use vectrex_spec::memory::BIOS;

use super::log::Log;
use super::report::Kind;
use crate::lock_up::is_return;

const MISC_COUNT: u16 = 0xC823;
const STICK_PRECISION: u16 = 0xC81A;
const TEXT_HEIGHT: u16 = 0xC82A;
const STRING_POINTER: u16 = 0xC82C;
const FRAME_PERIOD: u16 = 0xC83D;
const EXPLOSION_FLAG: u16 = 0xC867;
/// Every entry that prints arrives here, with the string's address in RAM.
const PRINT: u16 = 0xF498;
const INTERRUPT_VECTORS: [u16; 4] = [0xCBF2, 0xCBF5, 0xCBF8, 0xCBFB];

/// The DP that the entries in each range need. The others take any.
const DIRECT_PAGES: [(RangeInclusive<u16>, u8); 14] = [
    (0xE7B5..=0xE7D2, 0xC8),
    (0xEA5D..=0xEACF, 0xD0),
    (0xED07..=0xED0A, 0xD0),
    (0xF1A2..=0xF1A2, 0xD0),
    (0xF1B4..=0xF312, 0xD0),
    (0xF34F..=0xF498, 0xD0),
    (0xF593..=0xF593, 0xC8),
    (0xF5EF..=0xF603, 0xC8),
    (0xF62B..=0xF663, 0xC8),
    (0xF687..=0xF742, 0xC8),
    (0xF835..=0xF835, 0xD0),
    (0xF92E..=0xF92E, 0xC8),
    (0xF9CA..=0xF9CA, 0xC8),
    (0xFF9F..=0xFF9F, 0xD0),
];

/// Whether the cartridge's instruction at `from` has jumped to an entry, rather than returned from
/// an interrupt.
pub(super) fn is_call(probe: Probe<'_>, from: u16) -> bool {
    const RTI: u8 = 0x3B;
    probe.peek(from) != RTI
}

/// The cartridge's instruction at `from` has entered the system ROM.
pub(super) fn check_target(probe: Probe<'_>, from: u16, log: &mut Log) {
    let pc = probe.registers().pc;
    if pc >= BIOS && entry(pc).is_none() && !is_return(probe, from) {
        log.advise(Kind::BiosMisuse, || {
            format!("${pc:04X} is not an entry of the BIOS, so what runs there differs from one BIOS to another")
        });
    }
}

pub(super) fn check_call(probe: Probe<'_>, beam_is_zeroed: bool, log: &mut Log) {
    let Registers { pc, dp, .. } = *probe.registers();
    let Some(&Entry { name, .. }) = entry(pc) else {
        return;
    };
    if let Some((_, needed)) = DIRECT_PAGES
        .iter()
        .find(|(entries, needed)| entries.contains(&pc) && *needed != dp)
    {
        log.fault(Kind::DirectPage, || {
            format!("{name} needs DP = ${needed:02X}, and is called with ${dp:02X}")
        });
    }
    if let Some(problem) = misuse(name, probe) {
        log.fault(Kind::BiosMisuse, || format!("{name} {problem}"));
    }
    // The built-in game's entries all move first.
    let draws_from_here = pc >= BIOS
        && (name.starts_with("Draw_") || name.starts_with("Mov_Draw") || name == "Print_Str");
    if draws_from_here && beam_is_zeroed {
        log.fault(Kind::BiosMisuse, || {
            format!("{name} is called while the beam is held at the centre, and shows only a dot: call a Moveto first")
        });
    }
}

fn misuse(name: &str, probe: Probe<'_>) -> Option<&'static str> {
    let Registers { a, b, x, u, .. } = *probe.registers();
    let count = probe.peek(MISC_COUNT);
    let is_end_mark = |address: u16| probe.peek(address) as i8 > 0;
    let too_long = "takes at most 129 vectors, and draws only one of a longer list";
    Some(match name {
        "Draw_Line_d" | "Draw_VL_mode" if count != 0 => {
            "runs on through memory, because $C823 is not 0"
        }
        "Add_Score_a" | "Add_Score_d" if count != 0 => "adds $C823 as well, which is not 0",
        "Draw_VLc" | "Draw_VLcs" | "Mov_Draw_VLc_a" | "Mov_Draw_VLcs" if probe.peek(x) > 128 => {
            too_long
        }
        "Draw_VL_a" | "Draw_VL_ab" | "Mov_Draw_VL_a" | "Mov_Draw_VL_ab" if a > 128 => too_long,
        "Draw_VLp" | "Draw_VLp_b" | "Draw_VLp_7F" | "Draw_VLp_FF" if is_end_mark(x) => {
            "is given an empty list, and draws its end mark and whatever follows"
        }
        "Draw_Grid_VL" => "reads its list differently on later consoles",
        "Joy_Analog"
            if probe.peek(STICK_PRECISION) >= 0x80
                || probe.peek(STICK_PRECISION).count_ones() > 1 =>
        {
            "hangs, because $C81A is not 0 or a power of two up to $40"
        }
        "Explosion_Snd"
            if probe.peek(EXPLOSION_FLAG) >= 0x80
                && never_silenced(probe.peek16(u.wrapping_add(2))) =>
        {
            "never silences an explosion of speed 1 or 127 whose volume does not fade"
        }
        "Clear_x_b_a" | "Clear_x_b_80" if b as i8 <= 0 => {
            "also writes below X unless B is from 1 to 127"
        }
        "Wait_Recal" if probe.peek16(FRAME_PERIOD) == 0 => {
            "finds a frame period of 0: call Init_OS_RAM after clearing the BIOS's RAM"
        }
        _ => return None,
    })
}

fn never_silenced(volume_and_speed: u16) -> bool {
    matches!(volume_and_speed.to_be_bytes(), [1..=255, 1 | 127])
}

/// What is wrong with a line of text, if anything.
pub(super) fn text_problem(text: &[u8], height: u8) -> Option<(Kind, String)> {
    let shown = || {
        text.iter()
            .take(24)
            .copied()
            .map(char::from)
            .collect::<String>()
    };
    if text.len() < 2 {
        Some((
            Kind::ShortString,
            format!(
                "{:?} is under two characters, so it costs 15,000 cycles and throws the beam off the screen: pad it",
                shown()
            ),
        ))
    } else if let Some(code) = text.iter().find(|code| !(0x20..0x70).contains(*code)) {
        Some((
            Kind::BiosMisuse,
            format!(
                "{:?} holds ${code:02X}, which is not in the font: text is capitals, ended by $80",
                shown()
            ),
        ))
    } else {
        let height = height as i8;
        (!(-32..32).contains(&height)).then(|| {
            (
                Kind::BiosMisuse,
                format!(
                    "{:?} has a height of {height}, and late consoles take only -32 to 31",
                    shown()
                ),
            )
        })
    }
}

pub(super) fn check_text(probe: Probe<'_>, log: &mut Log) {
    if probe.registers().pc != PRINT {
        return;
    }
    let start = probe.peek16(STRING_POINTER);
    let text: Vec<u8> = (0..256)
        .map(|offset| probe.peek(start.wrapping_add(offset)))
        .take_while(u8::is_ascii)
        .collect();
    if let Some((kind, message)) = text_problem(&text, probe.peek(TEXT_HEIGHT)) {
        log.fault(kind, || message);
    }
}

/// The CPU has left the BIOS for `pc`, during a call to `called`.
pub(super) fn check_interrupt(pc: u16, called: u16, log: &mut Log) {
    if INTERRUPT_VECTORS.contains(&pc)
        && let Some(&Entry { name, .. }) = entry(called)
            .filter(|entry| entry.name.starts_with("Print") || entry.name.starts_with("Moveto"))
    {
        log.fault(Kind::BiosMisuse, || {
            format!(
                "{name} is interrupted, which spoils its timing and its scratch bytes: mask interrupts while drawing"
            )
        });
    }
}
