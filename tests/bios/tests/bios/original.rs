//! Our BIOS beside the original, whose path is in `ROTOR_ORIGINAL_BIOS`. Both are only run, never
//! looked into.

use std::ops::Range;

use rotor_bios_tests::{CARTRIDGE, IDLE, Outcome, Rig, STACK_TOP, via};
use vectrex_emulator::{Options, Stroke};

use crate::entries::{ENTRIES, Entry};
use crate::inputs::Input;

const CASES: u64 = 2000;
const FONT: Range<usize> = 0x19F4..0x1C24;
/// Scratch bytes, and what is below the stack pointer.
const UNDEFINED_RAM: [Range<u16>; 3] = [0xC834..0xC836, 0xC83C..0xC83D, STACK_TOP - 32..STACK_TOP];

fn original() -> Vec<u8> {
    let path = std::env::var("ROTOR_ORIGINAL_BIOS")
        .expect("ROTOR_ORIGINAL_BIOS must name the original BIOS");
    std::fs::read(path).unwrap()
}

/// The original, then ours. Both get our font, so that text can be compared stroke by stroke.
pub fn both() -> [Vec<u8>; 2] {
    let mut original = original();
    original[FONT].copy_from_slice(&rotor_cart::BIOS[FONT]);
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

/// A glyph that ends in a lit dot leaves the beam on between the rows of its text. Ours reaches the
/// next row in one step where the original takes two, so only the sweeps are compared.
fn comparable(entry: &Entry, strokes: &[Stroke]) -> Vec<Stroke> {
    if !(entry.name.starts_with("Print") || entry.name.starts_with("Display")) {
        return strokes.to_vec();
    }
    let sweeps = strokes
        .iter()
        .filter(|stroke| stroke.from.y == stroke.to.y && stroke.from.x != stroke.to.x);
    sweeps
        .map(|stroke| Stroke::new(stroke.from, stroke.to, stroke.intensity, stroke.duration))
        .collect()
}

fn differences(entry: &Entry, rigs: &mut [Rig; 2], [theirs, ours]: &[Outcome; 2]) -> Vec<String> {
    let mut found = ram_differences(rigs, &UNDEFINED_RAM);
    let mut compare = |what: &str, theirs: String, ours: String| {
        found.extend((theirs != ours).then(|| format!("{what} is {ours:.300}, not {theirs:.300}")));
    };
    let registers = |Outcome { registers: r, .. }: &Outcome| {
        [
            r.a.into(),
            r.b.into(),
            r.x,
            r.y,
            r.u,
            r.s,
            r.dp.into(),
            (r.cc & 1).into(),
            (r.cc & 0x50).into(),
        ]
    };
    let names = ["A", "B", "X", "Y", "U", "S", "DP", "C", "I and F"];
    for ((name, theirs), ours) in names
        .into_iter()
        .zip(registers(theirs))
        .zip(registers(ours))
    {
        if !entry.undefined.contains(name) {
            compare(name, format!("{theirs:X}"), format!("{ours:X}"));
        }
    }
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
    let [their_strokes, our_strokes] =
        [theirs, ours].map(|outcome| comparable(entry, &outcome.strokes));
    compare(
        "the number of strokes",
        their_strokes.len().to_string(),
        our_strokes.len().to_string(),
    );
    if let Some((theirs, ours)) = their_strokes
        .iter()
        .zip(&our_strokes)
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
    if !(theirs.cycles..=theirs.cycles * 11 / 10).contains(&ours.cycles) {
        found.push(format!(
            "it takes {} cycles, not {}",
            ours.cycles, theirs.cycles
        ));
    }
    found
}

/// Prints the range of costs, and returns the first few differences.
fn compare_entry(entry: &Entry, booted: &[Rig; 2]) -> Vec<String> {
    let (mut failures, mut costs) = (Vec::new(), Vec::new());
    for seed in 0..CASES {
        let (input, mut rigs) = (Input::new(entry, seed), booted.clone());
        let outcomes = rigs.each_mut().map(|rig| {
            input
                .call(entry, rig)
                .unwrap_or_else(|| panic!("{} hangs", entry.name))
        });
        let found = differences(entry, &mut rigs, &outcomes);
        failures.extend(
            (!found.is_empty())
                .then(|| format!("{}, seed {seed}: {}", entry.name, found.join("; "))),
        );
        costs.push(outcomes.map(|outcome| outcome.cycles as f64));
    }
    let percentages = || costs.iter().map(|[theirs, ours]| 100.0 * ours / theirs);
    let (least, most) = (
        percentages().fold(f64::MAX, f64::min),
        percentages().fold(0.0, f64::max),
    );
    println!(
        "{:18} {least:5.1}% to {most:5.1}% of the original's cycles; {} cases differ",
        entry.name,
        failures.len()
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
        .iter()
        .flat_map(|entry| compare_entry(entry, &booted))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs the original BIOS"]
fn original_leaves_the_same_state_at_the_cartridges_start() {
    let mut options = Options::default();
    options.ram_seed = Some(1);
    let mut rigs = both().map(|bios| Rig::power_on(CARTRIDGE, &bios, &options));
    for start in ["cold", "warm"] {
        assert!(rigs.iter_mut().all(|rig| rig.run_to(IDLE, 25_000_000)));
        let [theirs, ours] = rigs.each_mut().map(|rig| vectrex_emulator::cpu::Registers {
            cc: 0,
            ..*rig.registers()
        });
        assert_eq!(ours, theirs, "{start}");
        // The original's logo tune moves the vibratos on.
        assert_eq!(
            ram_differences(&rigs, &[0xC858..0xC85E, STACK_TOP - 32..STACK_TOP]),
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
    let rigs = both().map(|bios| Rig::booted(&bios));
    for (address, _) in crate::sound::TUNES {
        let [theirs, ours] = rigs
            .clone()
            .map(|mut rig| crate::sound::play(&mut rig, address).len());
        assert_eq!(ours, theirs, "${address:04X}");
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
        let [theirs, ours] = booted
            .clone()
            .map(|mut rig| crate::menu::select_game(&mut rig, limits, &presses));
        assert_eq!(ours, theirs, "limits {limits:?}, presses {presses:?}");
    }
}
