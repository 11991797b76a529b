//! The entries that cartridges borrow from the built-in game. Expected values are the original's.

use rotor_bios_tests::Rig;

use crate::{Call, DATA, rig};

/// A console on which `Random` gives `value` next.
fn about_to_draw(value: u8) -> Rig {
    let mut rig = rig();
    rig.poke(0xC87D, &[value >> 1, 0, value & 1]);
    rig
}

#[test]
fn a_speed_and_an_angle_become_steps_times_8_or_16() {
    for (entry, steps) in [(0xE7B5, (0x0040, 0x0138)), (0xE7D2, (0x0080, 0x0270))] {
        let mut rig = rig();
        let after = rig
            .with(|r| (r.dp, r.a, r.b) = (0xC8, 0xD8, 0xDE))
            .call(entry)
            .registers;
        assert_eq!((after.x, after.y), steps);
        assert_eq!(after.d(), 0xD8DE);
    }
}

#[test]
fn random_angles_keep_away_from_the_axes() {
    let angle = |random| about_to_draw(random).call(0xEA3E).registers.b;
    assert_eq!(
        [0, 3, 12, 13, 15, 16, 255].map(angle),
        [4, 7, 12, 9, 11, 20, 59]
    );
}

#[test]
fn a_random_place_is_drawn_again_until_x_is_on_the_screen() {
    let place = |random| about_to_draw(random).call(0xE98A).registers.d();
    assert_eq!([0x30, 0x32, 0x50].map(place), [0x3060, 0x32C8, 0x50A0]);
}

#[test]
fn a_shape_is_drawn_at_its_position_and_scale() {
    let line = |entry, y| {
        let mut rig = rig();
        rig.poke(DATA, &[0xFF, 10, 20, 1]);
        rig.poke(DATA + 8, &[30, 0xFF, 40, 0xFF]);
        rig.with(|r| (r.x, r.y, r.b) = (DATA, y, 97));
        let stroke = rig.call(entry).strokes[0];
        [stroke.from.y, stroke.from.x, stroke.to.y, stroke.to.x]
    };
    // A ramp lasts its scale and 3 cycles.
    let expected = [30 * 130, 40 * 130, 30 * 130 + 1000, 40 * 130 + 2000];
    assert_eq!(line(0xEA7F, 30 << 8 | 40), expected);
    assert_eq!(line(0xEA8D, DATA + 8), expected);
}

#[test]
fn a_timer_calls_its_routine_once_on_reaching_zero() {
    let mut rig = rig();
    rig.poke(DATA, &[0x0C, 0xFF, 0x39]); // inc <$FF, then rts
    rig.poke(0xC8A5, &[3, 0xC9, 0x00]);
    rig.poke(0xC8A8, b"  1250\x80");
    let calls_after_each_frame = [(); 5].map(|()| {
        rig.call(0xEAF0);
        rig.peek(0xC8FF, 1)[0]
    });
    assert_eq!(calls_after_each_frame, [0, 0, 1, 1, 1]);
}

#[test]
fn the_tables_that_narzod_reads_are_there() {
    assert_eq!(rig().peek(0xED9F, 4), [0xC8, 0xA8, 0xC8, 0xAF]);
    assert_eq!(rig().peek(0xEE33, 10), b"GAME OVER\x80");
}

#[test]
fn the_shot_falls_in_pitch_and_then_stops() {
    let mut rig = rig();
    rig.with(|r| r.u = 0xED5A).call(0xED07);
    let mut heard = Vec::new();
    for _ in 0..10 {
        let registers = *rig.console.probe().psg_registers();
        if registers[7] == 0x3D && registers[9] == 15 {
            heard.push(registers[2]);
        }
        rig.call(0xED0A);
    }
    assert_eq!(heard.len(), 5);
    assert!(heard.windows(2).all(|pair| pair[1] == pair[0] + 0x20));
}
