//! Our BIOS beside the original, whose path is in `ROTOR_ORIGINAL_BIOS`. Both are only run, never
//! looked into.

use std::ops::Range;

use rayon::prelude::*;
use rotor_bios_tests::{CARTRIDGE, IDLE, Outcome, Rig, STACK_TOP, via};
use vectrex_emulator::Options;
use vectrex_emulator::cpu::{Registers, flag};

use crate::entries::{ENTRIES, Entry};
use crate::inputs::Input;
use crate::sound::{ENVELOPES, SILENT_TUNES, TUNES, total_volume};

const CASES: u64 = 2000;
/// What is our own on purpose: the built-in game's sounds, its stars, the font and the tunes. Other
/// notes take Do_Sound another time.
const ARTWORK: [Range<usize>; 4] = [
    0xED5A..0xED9F,
    0xEDE0..0xEE20,
    0xF9F4..0xFC24,
    0xFD0D..0xFF9F,
];
const DEAD_STACK: Range<u16> = STACK_TOP - 32..STACK_TOP;

pub fn original() -> Vec<u8> {
    let path = std::env::var("ROTOR_ORIGINAL_BIOS")
        .expect("ROTOR_ORIGINAL_BIOS must name the original BIOS");
    std::fs::read(path).unwrap()
}

/// The original with our artwork, then ours, so that they can be compared stroke by stroke.
pub fn both() -> [Vec<u8>; 2] {
    let mut original = original();
    for addresses in ARTWORK {
        let bytes = addresses.start - 0xE000..addresses.end - 0xE000;
        original[bytes.clone()].copy_from_slice(&rotor_cart::BIOS[bytes]);
    }
    [original, rotor_cart::BIOS.to_vec()]
}

fn ram_differences(rigs: &[Rig; 2], ignored: &[Range<u16>]) -> Vec<String> {
    let bytes = (0xC800..).zip(rigs[0].console.ram().iter().zip(rigs[1].console.ram()));
    bytes
        .filter(|(address, (theirs, ours))| {
            theirs != ours && !ignored.iter().any(|range| range.contains(address))
        })
        .map(|(address, (theirs, ours))| format!("${address:04X} is {ours:02X}, not {theirs:02X}"))
        .collect()
}

/// Below the stack pointer, the same bytes must be written, with the same values. Only a return
/// address into the system ROM may differ, since the routines inside lie where they like.
fn dead_stack_differences(rigs: &[Rig; 2], [theirs, ours]: &[Outcome; 2]) -> Vec<String> {
    if theirs.stack_written != ours.stack_written {
        return vec![format!(
            "the stack bytes written are {:b}, not {:b}",
            ours.stack_written, theirs.stack_written
        )];
    }
    let mut exempt = vec![0xC800..DEAD_STACK.start, DEAD_STACK.end..0xCC00];
    for address in STACK_TOP - theirs.stack_used..STACK_TOP {
        if rigs.iter().all(|rig| rig.peek(address, 1)[0] >= 0xE0) {
            exempt.push(address..address + 2);
        }
    }
    ram_differences(rigs, &exempt)
}

fn differences(rigs: &mut [Rig; 2], outcomes: &[Outcome; 2]) -> Vec<String> {
    let [theirs, ours] = outcomes;
    let mut found = ram_differences(rigs, &[DEAD_STACK]);
    found.extend(dead_stack_differences(rigs, outcomes));
    let mut compare = |what: &str, theirs: String, ours: String| {
        found.extend((theirs != ours).then(|| format!("{what} is {ours:.300}, not {theirs:.300}")));
    };

    compare(
        "the time",
        theirs.cycles.to_string(),
        ours.cycles.to_string(),
    );

    // Only DAA reads the half carry, and only straight after an addition.
    let [their_registers, our_registers] = [theirs, ours].map(|outcome| Registers {
        cc: outcome.registers.cc & !flag::H,
        ..outcome.registers
    });
    compare(
        "the CPU",
        format!("{their_registers:X?}"),
        format!("{our_registers:X?}"),
    );
    for register in [
        via::PORT_B,
        via::PORT_A,
        via::DDR_B,
        via::DDR_A,
        via::SCALE,
        via::ACR,
        via::PCR,
    ] {
        let [theirs, ours] = rigs
            .each_ref()
            .map(|rig| format!("{:02X}", rig.via(register)));
        compare(&format!("VIA register {register}"), theirs, ours);
    }
    compare(
        "the sound",
        format!("{:?}", theirs.psg_writes),
        format!("{:?}", ours.psg_writes),
    );
    let (their_strokes, our_strokes) = (&theirs.strokes, &ours.strokes);
    compare(
        "the number of strokes",
        their_strokes.len().to_string(),
        our_strokes.len().to_string(),
    );
    if let Some((theirs, ours)) = their_strokes
        .iter()
        .zip(our_strokes)
        .find(|(theirs, ours)| theirs != ours)
    {
        compare("a stroke", format!("{theirs:?}"), format!("{ours:?}"));
    }
    // Where the beam was left, how bright, and with what reference, shows in one more line.
    let [their_next, our_next] = rigs.each_mut().map(|rig| {
        rig.poke(0xC823, &[0, 0]);
        (rig.registers().dp, rig.registers().a, rig.registers().b) = (0xD0, 9, 7);
        format!("{:?}", rig.call(0xF3DF).strokes)
    });
    compare("the next line", their_next, our_next);
    found
}

/// Returns the first few differences.
fn compare_entry(entry: &Entry, booted: &[Rig; 2]) -> Vec<String> {
    let mut failures = Vec::new();
    let mut deepest = 0;
    for seed in 0..CASES {
        let (input, mut rigs) = (Input::new(entry, seed), booted.clone());
        let outcomes = rigs.each_mut().map(|rig| {
            input
                .call(entry, rig)
                .unwrap_or_else(|| panic!("{} hangs", entry.name))
        });
        deepest = deepest.max(outcomes[0].stack_used);

        let found = differences(&mut rigs, &outcomes);
        if !found.is_empty() {
            failures.push(format!("{}, seed {seed}: {}", entry.name, found.join("; ")));
        }
    }
    assert_eq!(
        deepest, entry.stack,
        "the stack recorded for {}",
        entry.name
    );
    failures.truncate(3);
    failures
}

#[test]
#[ignore = "needs the original BIOS"]
fn original_agrees_on_every_entry() {
    let mut booted = both().map(|bios| Rig::booted(&bios));
    booted.iter_mut().for_each(|rig| rig.ready_to_draw(0x7F));
    let failures: Vec<String> = ENTRIES
        .par_iter()
        .flat_map(|entry| compare_entry(entry, &booted))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs the original BIOS"]
fn original_leaves_the_same_state_at_the_cartridges_start() {
    let mut options = Options::default();
    options.ram_seed = Some(1);
    let mut rigs =
        [&original(), rotor_cart::BIOS].map(|bios| Rig::power_on(CARTRIDGE, bios, &options));
    for start in ["cold", "warm"] {
        assert!(rigs.iter_mut().all(|rig| rig.run_to(IDLE, 25_000_000)));
        let [theirs, ours] = rigs.each_mut().map(|rig| Registers {
            cc: 0,
            ..*rig.registers()
        });
        assert_eq!(ours, theirs, "{start}");
        // The original's logo tune moves the vibratos on.
        assert_eq!(
            ram_differences(&rigs, &[0xC858..0xC85E, DEAD_STACK]),
            [""; 0],
            "{start}"
        );
        let [theirs, ours] = rigs
            .each_ref()
            .map(|rig| *rig.console.probe().psg_registers());
        assert_eq!(ours, theirs, "{start}");
        rigs.iter_mut().for_each(|rig| rig.console.reset());
    }
}

#[test]
#[ignore = "needs the original BIOS"]
fn original_tunes_last_as_long() {
    let rigs = [&original(), rotor_cart::BIOS].map(Rig::booted);
    for (address, _) in TUNES.into_iter().chain(SILENT_TUNES) {
        let [theirs, ours] = rigs
            .clone()
            .map(|mut rig| crate::sound::play(&mut rig, address).len());
        assert_eq!(ours, theirs, "${address:04X}");
    }
}

#[test]
#[ignore = "needs the original BIOS"]
fn original_envelopes_are_as_loud_as_recorded() {
    let rig = Rig::booted(&original());
    for (address, volume) in ENVELOPES {
        assert_eq!(total_volume(&mut rig.clone(), address), volume);
    }
}

#[test]
#[ignore = "needs the original BIOS"]
fn original_menu_gives_the_same_choice_at_the_same_time() {
    let booted = both().map(|bios| Rig::booted(&bios));
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let limits = [rng.u8(..4), rng.u8(..5)];
        let buttons = [0, 0, 0, 0, 1, 1, 2, 2, 4, 4, 8, 3, 6, 0x10, 0x20];
        let presses: Vec<_> = (0..8)
            .map(|_| (buttons[rng.usize(..buttons.len())], rng.u32(1..40)))
            .collect();
        let mut rigs = booted.clone();
        // The original's logo tune has moved the vibratos on.
        let ram = rigs[0].console.ram().to_vec();
        rigs[1].poke(0xC800, &ram);
        let [theirs, ours] = rigs.each_mut().map(|rig| {
            let start = rig.console.cycle();
            let choice = crate::menu::select_game(rig, limits, &presses);
            (choice, *rig.registers(), rig.console.cycle() - start)
        });
        assert_eq!(ours, theirs, "limits {limits:?}, presses {presses:?}");
        assert_eq!(ram_differences(&rigs, &[DEAD_STACK]), [""; 0]);
    }
}
