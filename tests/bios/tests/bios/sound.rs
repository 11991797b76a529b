//! The sound chip, tunes and explosions.

use rotor_bios_tests::Rig;

use crate::{Call, DATA, rig};

/// Each tune's address, and the frames that it lasts.
pub const TUNES: [(u16, usize); 14] = [
    (0xFD0D, 78),
    (0xFD1D, 220),
    (0xFD81, 300),
    (0xFDD3, 256),
    (0xFE38, 396),
    (0xFE76, 396),
    (0xFEC6, 200),
    (0xFEF8, 96),
    (0xFF26, 155),
    (0xFF44, 92),
    (0xFF62, 141),
    (0xFF7A, 104),
    (0xFF8F, 24),
    (0xED77, 250),
];

/// Addresses that cartridges give as a tune in order to have none. The second lies within code.
pub const SILENT_TUNES: [(u16, usize); 2] = [(0xFEE6, 0), (0xF600, 0)];

/// Each envelope's address, and the [`total_volume`] of the original's.
pub const ENVELOPES: [(u16, u32); 8] = [
    (0xED8F, 352),
    (0xFD69, 134),
    (0xFDC3, 109),
    (0xFE28, 150),
    (0xFE66, 131),
    (0xFEB2, 108),
    (0xFEE8, 414),
    (0xFF16, 216),
];

/// The work buffer, in the order of the chip's registers.
fn wanted(rig: &Rig) -> Vec<u8> {
    rig.peek(0xC83F, 14).into_iter().rev().collect()
}

/// Returns the work buffer of each frame while the tune plays.
pub fn play(rig: &mut Rig, tune: u16) -> Vec<Vec<u8>> {
    rig.poke(0xC856, &[1]);
    let frame = |_| {
        rig.with(|r| (r.dp, r.u) = (0xC8, tune)).call(0xF687);
        (rig.peek(0xC856, 1) != [0]).then(|| wanted(rig))
    };
    (0..1000).map_while(frame).collect()
}

/// The sum of a note's volumes over 40 frames.
pub fn total_volume(rig: &mut Rig, envelope: u16) -> u32 {
    let [high, low] = envelope.to_be_bytes();
    rig.poke(DATA, &[high, low, 0xFE, 0xB6, 24, 40, 0, 0x80]);
    let frames = play(rig, DATA);
    frames.iter().map(|frame| u32::from(frame[8])).sum()
}

#[test]
fn every_envelope_is_within_a_tenth_as_loud_as_the_originals() {
    for (address, original) in ENVELOPES {
        let ours = total_volume(&mut rig(), address);
        assert!(
            ours.abs_diff(original) <= original / 10,
            "${address:04X}: {ours}"
        );
    }
}

#[test]
fn the_silent_tunes_end_at_once() {
    for (address, frames) in SILENT_TUNES {
        assert_eq!(play(&mut rig(), address).len(), frames, "${address:04X}");
    }
}

#[test]
fn every_built_in_tune_is_heard_and_lasts_its_time() {
    for (address, frames) in TUNES {
        let played = play(&mut rig(), address);
        assert_eq!(played.len(), frames, "${address:04X}");
        assert!(
            played[0][7] != 0x3F && played[0][8] >= 12,
            "${address:04X} starts in silence"
        );
    }
}

#[test]
fn notes_take_the_voices_in_turn_and_follow_the_envelope() {
    let mut rig = rig();
    let (a4, a5, noise) = (26, 38, 0x45);
    rig.poke(
        DATA,
        &[0xC9, 0x20, 0xFE, 0xB6, a4, 2, a5 | 0x80, noise, 1, a4, 0x80],
    );
    rig.poke(0xC920, &[[0xFA, 0x50].as_slice(), &[0; 14]].concat());
    let played = play(&mut rig, DATA);
    assert_eq!(
        played.iter().map(|frame| &frame[..11]).collect::<Vec<_>>(),
        [
            [213, 0, 0, 0, 0, 0, 0, 0x3E, 15, 0, 0],
            [213, 0, 0, 0, 0, 0, 0, 0x3E, 10, 0, 0],
            [213, 0, 0, 0, 107, 0, 5, 0x2A, 5, 15, 15],
        ]
    );
    assert_eq!(wanted(&rig), [0, 0, 0, 0, 0, 0, 0, 0x3F, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn the_note_table_is_equal_tempered() {
    for index in 0..63 {
        let period =
            (93_750.0 / (440.0 * 2f64.powf((f64::from(index) - 26.0) / 12.0))).round() as u16;
        assert_eq!(rig().console.probe().peek16(0xFC8D + 2 * index), period);
    }
}

#[test]
fn do_sound_writes_only_what_differs_and_undoes_sound_byte() {
    let mut rig = rig();
    assert_eq!(
        rig.with(|r| (r.a, r.b) = (8, 9)).call(0xF256).psg_writes,
        [(8, 9)]
    );
    rig.poke(0xC84C, &[0x55]);
    assert_eq!(rig.call(0xF289).psg_writes, [(8, 0), (0, 0x55)]);
    assert_eq!(rig.console.probe().psg_registers()[0], 0x55);
    assert_eq!(rig.call(0xF289).psg_writes, []);
}

/// Channel A's volume in each of `frames` frames of an explosion.
fn explosion_volumes(explosion: [u8; 4], frames: usize) -> Vec<u8> {
    let mut rig = rig();
    rig.poke(DATA, &explosion);
    rig.poke(0xC867, &[0x80]);
    let frame = |_| {
        rig.with(|r| (r.dp, r.u) = (0xC8, DATA)).call(0xF92E);
        wanted(&rig)[8]
    };
    (0..frames).map(frame).collect()
}

#[test]
fn an_explosion_fades_or_swells_and_is_silenced_unless_it_lands_on_zero() {
    assert_eq!(explosion_volumes([0x08, 0, 0, 40], 6), [15, 11, 5, 0, 0, 0]);
    assert_eq!(explosion_volumes([0x08, 0, 1, 40], 6), [0, 4, 10, 15, 0, 0]);
    assert_eq!(explosion_volumes([0x08, 0, 1, 127], 4), [0, 15, 15, 15]);
}
