//! Lines, dots, text and the controllers, judged by the strokes and by the side effects that
//! cartridges trip over.

use rotor_bios_tests::{Outcome, Rig, via};

use crate::{Call, DATA, rig};

/// A scale at which the beam has stopped before it goes dark.
const SCALE: u8 = 20;

fn draw(entry: u16, d: u16, list: &[i8]) -> (Rig, Outcome) {
    let mut rig = rig();
    rig.poke(0xD004, &[SCALE]);
    rig.poke(
        DATA,
        &list.iter().map(|&byte| byte as u8).collect::<Vec<_>>(),
    );
    rig.with(|r| r.set_d(d)).registers().x = DATA;
    let outcome = rig.call(entry);
    (rig, outcome)
}

/// Each stroke as from y, from x, to y, to x, in components.
fn lines(outcome: &Outcome) -> Vec<[i32; 4]> {
    let components = |units: i32| (f64::from(units) / (f64::from(SCALE) + 3.0)).round() as i32;
    outcome
        .strokes
        .iter()
        .map(|s| [s.from.y, s.from.x, s.to.y, s.to.x].map(components))
        .collect()
}

#[test]
fn each_kind_of_list_draws_its_vectors_and_leaves_x_as_documented() {
    let (both, second) = (
        vec![[0, 0, 10, 20], [10, 20, -20, 60]],
        vec![[10, 20, -20, 60]],
    );
    let cases: [(u16, u16, &[i8], _, u16); 7] = [
        (0xF3CE, 0, &[1, 10, 20, -30, 40], &both, 5),
        (0xF3DA, 0x0100, &[10, 20, -30, 40], &both, 4),
        (0xF3AD, 0, &[1, 10, 20, -30, 40], &second, 5),
        (0xF410, 0, &[0, 10, 20, -1, -30, 40, 1], &second, 6),
        (0xF410, 0, &[-1, 10, 20, -1, -30, 40, 127], &both, 6),
        (0xF46E, 0, &[0, 10, 20, 2, -30, 40, 1], &second, 7),
        (0xF3DF, 0x0A14, &[], &vec![[0, 0, 10, 20]], 2),
    ];
    for (entry, d, list, expected, advance) in cases {
        let (rig, outcome) = draw(entry, d, list);
        assert_eq!(&lines(&outcome), expected, "${entry:04X}");
        assert_eq!(
            (outcome.registers.x, rig.peek(0xC823, 1)),
            (DATA + advance, vec![0]),
            "${entry:04X}"
        );
    }
}

#[test]
fn dots_are_relative_and_the_list_ends_zeroed() {
    let (rig, outcome) = draw(0xF2DE, 0, &[0, 10, 20, -1, -30, 40, 1]);
    assert_eq!(lines(&outcome), [[10, 20, 10, 20], [-20, 60, -20, 60]]);
    assert_eq!(rig.via(via::PCR), 0xCC);
}

#[test]
fn dashes_repeat_every_18_cycles() {
    let mut rig = rig();
    rig.poke(0xC829, &[0xF0]);
    let dashes = rig.with(|r| r.set_d(10)).call(0xF439).strokes;
    assert_eq!(
        (
            dashes[2].from.x - dashes[1].from.x,
            dashes[2].to.x - dashes[2].from.x
        ),
        (180, 80)
    );
}

#[test]
fn after_wait_recal_the_scale_is_ff_and_a_line_goes_nowhere() {
    let mut rig = rig();
    rig.call(0xF192);
    assert_eq!(rig.via(via::SCALE), 0xFF);
    assert_eq!(lines(&rig.with(|r| r.set_d(0x4040)).call(0xF3DF)), [[0; 4]]);
}

#[test]
fn a_dirty_counter_makes_draw_line_run_on() {
    let mut rig = rig();
    rig.poke(0xC823, &[2]);
    rig.poke(DATA, &[9; 6]);
    assert_eq!(
        rig.with(|r| (r.a, r.b, r.x) = (1, 1, DATA))
            .call(0xF3DF)
            .strokes
            .len(),
        3
    );
}

fn print(text: &[u8]) -> Outcome {
    let mut rig = rig();
    rig.poke(DATA, text);
    rig.poke(0xC82A, &[0xF8, 0x50]);
    rig.with(|r| r.u = DATA).call(0xF495)
}

#[test]
fn text_has_the_documented_pitch() {
    let outcome = print(b"\x6F\x6F\x6F\x80");
    assert_eq!((outcome.strokes.len(), outcome.registers.u), (21, DATA + 4));
    for (index, stroke) in (0..).zip(&outcome.strokes) {
        let offset = (stroke.from.x - outcome.strokes[0].from.x, stroke.from.y);
        assert_eq!(offset, (index % 3 * 18 * 0x50, index / 3 * 25 * -8));
    }
}

#[test]
fn a_one_character_string_costs_15_000_cycles() {
    assert!(print(b"A\x80").cycles.abs_diff(15_000) < 300);
}

#[test]
fn no_two_glyphs_are_alike() {
    let rig = rig();
    let glyph = |code: u16| {
        (0..7)
            .map(|row| rig.console.probe().peek(0xF9D4 + code + 0x50 * row))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (0x20..0x70)
            .map(glyph)
            .collect::<std::collections::HashSet<_>>()
            .len(),
        80
    );
    assert!(
        (0x20..0x60).flat_map(glyph).all(|row| row & 7 == 0),
        "letters are five dots wide"
    );
}

#[test]
fn buttons_report_new_presses_unless_masked() {
    let mut rig = rig();
    rig.hold(0x21, [0; 4]);
    assert_eq!(rig.call(0xF1BA).registers.a, 0x21);
    rig.hold(0x29, [0; 4]);
    rig.call(0xF1BA);
    assert_eq!(
        rig.peek(0xC80F, 11),
        [0x29, 0x21, 8, 0, 0, 0, 8, 0, 0, 0, 0]
    );
    assert_eq!(rig.with(|r| r.a = 0xFE).call(0xF1B4).registers.a, 0x01);
}

#[test]
fn sticks_read_as_three_positions_or_a_value() {
    let mut rig = rig();
    rig.hold(0, [100, -100, 50, -50]);
    rig.call(0xF1F8);
    assert_eq!(rig.peek(0xC81B, 4), [64, 0xC0, 0, 0]);
    rig.poke(0xC822, &[0]);
    rig.call(0xF1F5);
    assert_eq!(
        rig.peek(0xC81B, 4),
        [99, -101i8 as u8, 49, 0],
        "the greatest level below each, and one axis skipped"
    );
    rig.poke(0xC81A, &[0x80]);
    assert!(
        rig.try_call(0xF1F5, 100_000).is_none(),
        "this precision hangs the original too"
    );
}
