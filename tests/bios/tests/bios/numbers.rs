//! Arithmetic, memory, scores and hits, against models in Rust.

use std::f64::consts::PI;

use fastrand::Rng;

use crate::{Call, DATA, rig};

#[test]
fn random_gives_the_documented_sequence() {
    let mut rig = rig();
    rig.poke(0xC87D, &[0x12, 0x34, 0x56]);
    assert_eq!(
        [(); 5].map(|()| rig.call(0xF517).registers.a),
        [0x25, 0x4B, 0x96, 0x2C, 0x59]
    );
    assert_eq!(rig.call(0xF511).registers.a, 0xCA);
}

#[test]
fn angles_are_within_1_8_steps() {
    let mut rig = rig();
    for (y, x) in (-127..=127i8)
        .step_by(5)
        .flat_map(|y| (-127..=127i8).step_by(5).map(move |x| (y, x)))
    {
        let angle = rig
            .with(|r| (r.dp, r.a, r.b) = (0xC8, y as u8, x as u8))
            .call(0xF593)
            .registers
            .a;
        let exact = (f64::from(y).atan2(f64::from(x)) * 32.0 / PI).rem_euclid(64.0);
        assert!(
            (f64::from(angle) - exact).abs() <= 1.85,
            "({y}, {x}) gives {angle}"
        );
    }
}

#[test]
fn rotation_rounds_each_product() {
    let times_sine = |length: i8, angle: u8| {
        let sine = (f64::from(angle) * PI / 32.0).sin();
        let size = if angle % 32 == 16 {
            256.0
        } else {
            (256.0 * sine.abs()).round().min(255.0)
        };
        (f64::from(length) * size.copysign(sine) / 256.0).round() as i32
    };
    let (mut rig, mut rng) = (rig(), Rng::with_seed(1));
    for angle in 0..128 {
        let (y, x) = (rng.i8(..), rng.i8(..));
        rig.poke(DATA, &[y as u8, x as u8]);
        rig.with(|r| (r.a, r.b, r.x, r.u) = (angle, 0, DATA, DATA + 2))
            .call(0xF610);
        let expected = [
            times_sine(y, angle + 16) + times_sine(x, angle),
            times_sine(x, angle + 16) - times_sine(y, angle),
        ];
        assert_eq!(
            rig.peek(DATA + 2, 2),
            expected.map(|sum| sum as u8),
            "({y}, {x}) by {angle}"
        );
    }
    assert_eq!(
        rig.with(|r| (r.dp, r.a, r.b) = (0xC8, 100, 16))
            .call(0xF601)
            .registers
            .d(),
        0x009C
    );
    assert_eq!(
        rig.with(|r| r.set_d(0x6410)).call(0xF5FF).registers.d(),
        0x6400
    );
}

#[test]
fn scores_add_up_wrap_and_compare() {
    let (mut rig, mut rng, mut total) = (rig(), Rng::with_seed(2), 0);
    rig.poke(DATA + 8, b"500000\x80");
    rig.with(|r| r.x = DATA).call(0xF84F);
    for _ in 0..250 {
        let (small, large) = (rng.u8(..), rng.u32(..10_000));
        rig.with(|r| r.a = small).call(0xF85E);
        rig.with(|r| r.set_d(u16::from_str_radix(&large.to_string(), 16).unwrap()))
            .call(0xF87C);
        total = (total + u32::from(small) + large) % 1_000_000;
        assert_eq!(rig.peek(DATA, 6), format!("{total:6}").as_bytes());
        assert_eq!(
            rig.with(|r| r.u = DATA + 8).call(0xF8C7).registers.a,
            if total > 500_000 { 1 } else { 2 }
        );
    }
}

#[test]
fn a_hit_includes_the_edges() {
    let (mut rig, mut rng) = (rig(), Rng::with_seed(3));
    for _ in 0..2000 {
        let centre = [rng.i8(..), rng.i8(..)];
        let point = centre.map(|at| at.wrapping_add(rng.i8(-9..9)));
        let half = [rng.u8(..9), rng.u8(..9)];
        let word = |pair: [i8; 2]| u16::from_be_bytes(pair.map(|byte| byte as u8));
        let outcome = rig
            .with(|r| (r.y, r.x, r.a, r.b) = (word(centre), word(point), half[0], half[1]))
            .call(0xF8FF);
        let inside = (0..2).all(|axis| centre[axis].abs_diff(point[axis]) <= half[axis]);
        assert_eq!(
            outcome.registers.cc & 1 == 1,
            inside,
            "{point:?} in {centre:?} +- {half:?}"
        );
    }
}

#[test]
fn fills_copies_and_counters_touch_exactly_their_bytes() {
    // Entry, D, and the five bytes from X - 1, which start as 0 to 4. U points at 7, 8, 9.
    let cases = [
        (0xF53F, 0x0001, [0, 0, 0, 3, 4]),
        (0xF552, 0x0602, [0, 6, 6, 6, 4]),
        (0xF552, 0x0600, [6, 6, 6, 6, 6]),
        (0xF683, 0x0200, [0, 7, 8, 3, 4]),
        (0xF67F, 0x0200, [0, 7, 8, 9, 4]),
        (0xF563, 0x0001, [0, 0, 1, 3, 4]),
    ];
    for (entry, d, expected) in cases {
        let mut rig = rig();
        rig.poke(DATA - 1, &[0, 1, 2, 3, 4, 7, 8, 9]);
        rig.with(|r| r.set_d(d))
            .with(|r| (r.x, r.u) = (DATA, DATA + 4))
            .call(entry);
        assert_eq!(rig.peek(DATA - 1, 5), expected, "${entry:04X}");
    }
}
