//! Calls that the BIOS mishandles, or that its revisions handle differently.

use std::ops::RangeInclusive;

use vectrex_emulator::Probe;
use vectrex_emulator::cpu::Registers;
use vectrex_spec::entries::{Entry, entry, named};
use vectrex_spec::memory::BIOS;

use super::beam::BeamCheck;
use super::log::Log;
use super::report::Kind;
use crate::bios::variable;
use crate::opcode::is_return;

/// The jumps in RAM that the BIOS's vectors lead to: SWI2 and SWI3, FIRQ, IRQ, and SWI and NMI.
const INTERRUPT_HANDLERS: [u16; 4] = [0xCBF2, 0xCBF5, 0xCBF8, 0xCBFB];
/// A list's count is one less than its vectors, and is tested as a signed byte once decremented.
const LARGEST_COUNT: u8 = 128;

const RAM_PAGE: u8 = 0xC8;
const VIA_PAGE: u8 = 0xD0;

/// Neighbouring entries that need the same DP.
struct PageRule {
    entries: RangeInclusive<u16>,
    page: u8,
}

const fn needs(page: u8, first: &str, last: &str) -> PageRule {
    let entries = named(first).address..=named(last).address;
    PageRule { entries, page }
}

/// The other entries take any DP.
const PAGE_RULES: [PageRule; 14] = [
    needs(RAM_PAGE, "Displ8_xy", "Displ16_xy"),
    needs(VIA_PAGE, "Dot_y", "Display_Scores"),
    needs(VIA_PAGE, "Start_Sweep", "Sweep_Sound"),
    needs(VIA_PAGE, "Set_Refresh", "Set_Refresh"),
    needs(VIA_PAGE, "Read_Btns_Mask", "Moveto_d"),
    needs(VIA_PAGE, "Check0Ref", "Print_Str_ptr"),
    needs(RAM_PAGE, "Rise_Run_Angle", "Rise_Run_Angle"),
    needs(RAM_PAGE, "Get_Rise_Run", "Rise_Run_Len"),
    needs(RAM_PAGE, "Rot_VL_M_dft", "Xform_Rise"),
    needs(RAM_PAGE, "Init_Music_chk", "Stop_Music"),
    needs(VIA_PAGE, "Display_Option", "Display_Option"),
    needs(RAM_PAGE, "Explosion_Snd", "Explosion_Snd"),
    needs(RAM_PAGE, "Explosion_Volume", "Explosion_Volume"),
    needs(VIA_PAGE, "Draw_Grid_VL", "Draw_Grid_VL"),
];

/// The cartridge's instruction at `from` has entered the system ROM.
pub(super) fn check_target(probe: Probe<'_>, from: u16, log: &mut Log) {
    let pc = probe.registers().pc;
    if pc >= BIOS && entry(pc).is_none() && !is_return(probe, from) {
        log.advise(Kind::BiosMisuse, || {
            format!(
                "${pc:04X} is not an entry of the BIOS, so what runs there differs from one BIOS \
                 to another"
            )
        });
    }
}

/// If the cartridge has just called an entry, checks what that is given.
pub(super) fn check_call(probe: Probe<'_>, beam: &BeamCheck, log: &mut Log) {
    let Registers { pc, dp, .. } = *probe.registers();
    let Some(called) = entry(pc) else {
        return;
    };
    let name = called.name;

    if let Some(needed) = page_needed_by(called)
        && dp != needed
    {
        log.fault(Kind::DirectPage, || {
            format!("{name} needs DP = ${needed:02X}, and is called with ${dp:02X}")
        });
    }

    if let Some(problem) = misuse(name, probe) {
        log.fault(Kind::BiosMisuse, || format!("{name} {problem}"));
    }

    if beam.is_zeroed() && needs_beam_released(called) {
        log.fault(Kind::BiosMisuse, || {
            format!(
                "{name} is called while the beam is held at the centre, and shows only a dot: \
                 call a Moveto first"
            )
        });
    }
}

fn page_needed_by(called: &Entry) -> Option<u8> {
    let rule = PAGE_RULES
        .iter()
        .find(|rule| rule.entries.contains(&called.address))?;
    Some(rule.page)
}

/// Whether the entry draws without first ending the zeroing, as a `Moveto` does.
fn needs_beam_released(called: &Entry) -> bool {
    let name = called.name;
    let draws = name.starts_with("Draw_") || name.starts_with("Mov_Draw") || name == "Print_Str";

    // The built-in game's entries all move first.
    draws && called.address >= BIOS
}

/// What the entry will do wrong with these arguments, as the rest of a sentence that starts with
/// its name.
fn misuse(name: &str, probe: Probe<'_>) -> Option<&'static str> {
    const TOO_LONG: &str = "takes at most 129 vectors, and draws only one of a longer list";

    let Registers { a, b, x, .. } = *probe.registers();
    let leftover_count = probe.peek(variable::COUNT);
    let first_in_list = probe.peek(x);

    let problem = match name {
        "Draw_Line_d" | "Draw_VL_mode" if leftover_count != 0 => {
            "runs on through memory, because $C823 is not 0"
        }
        "Add_Score_a" | "Add_Score_d" if leftover_count != 0 => {
            "adds $C823 as well, which is not 0"
        }
        "Draw_VLc" | "Draw_VLcs" | "Mov_Draw_VLc_a" | "Mov_Draw_VLcs"
            if first_in_list > LARGEST_COUNT =>
        {
            TOO_LONG
        }
        "Draw_VL_a" | "Draw_VL_ab" | "Mov_Draw_VL_a" | "Mov_Draw_VL_ab" if a > LARGEST_COUNT => {
            TOO_LONG
        }
        "Draw_VLp" | "Draw_VLp_b" | "Draw_VLp_7F" | "Draw_VLp_FF" if is_end_mark(first_in_list) => {
            "is given an empty list, and draws its end mark and whatever follows"
        }
        "Draw_Grid_VL" => "reads its list differently on later consoles",
        "Joy_Analog" if !is_stick_precision(probe.peek(variable::STICK_PRECISION)) => {
            "hangs, because $C81A is not 0 or a power of two up to $40"
        }
        "Explosion_Snd" if starts_endless_explosion(probe) => {
            "never silences an explosion of speed 1 or 127 whose volume does not fade"
        }
        "Clear_x_b_a" | "Clear_x_b_80" if !(1..=127).contains(&b) => {
            "also writes below X unless B is from 1 to 127"
        }
        "Wait_Recal" if probe.peek16(variable::FRAME_PERIOD) == 0 => {
            "finds a frame period of 0: call Init_OS_RAM after clearing the BIOS's RAM"
        }
        _ => return None,
    };
    Some(problem)
}

/// In a list of patterns and vectors, a positive pattern is the end.
fn is_end_mark(pattern: u8) -> bool {
    pattern.cast_signed() > 0
}

fn is_stick_precision(value: u8) -> bool {
    value == 0 || (value.is_power_of_two() && value <= 0x40)
}

/// U points to four bytes, of which the last two give the volume's course and the speed.
fn starts_endless_explosion(probe: Probe<'_>) -> bool {
    let is_starting = probe.peek(variable::EXPLOSION_FLAG) & 0x80 != 0;
    let [volume_course, speed] = probe
        .peek16(probe.registers().u.wrapping_add(2))
        .to_be_bytes();
    let fades = volume_course == 0;
    is_starting && !fades && matches!(speed, 1 | 127)
}

/// The CPU has left the BIOS for `pc`, during a call to `last_entry`.
pub(super) fn check_interrupt(pc: u16, last_entry: u16, log: &mut Log) {
    if !INTERRUPT_HANDLERS.contains(&pc) {
        return;
    }
    let Some(&Entry { name, .. }) = entry(last_entry) else {
        return;
    };

    if name.starts_with("Print") || name.starts_with("Moveto") {
        log.fault(Kind::BiosMisuse, || {
            format!(
                "{name} is interrupted, which spoils its timing and its scratch bytes: mask \
                 interrupts while drawing"
            )
        });
    }
}
