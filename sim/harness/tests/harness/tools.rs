//! The profile and the instruction trace.

use vectrex_harness::{InstructionTrace, Profile, Routine, Session};

use crate::{cartridge, playing};

/// Four frames, of which one dawdles for 100 turns and the rest for 1.
fn profile(mut session: Session) -> Profile {
    let mut profile = Profile::new(&session);
    for delay in [1u16, 100, 1, 1] {
        session.console_mut().poke(0xC881, &delay.to_be_bytes());
        session.run_until(u64::MAX, Some(&mut profile)).unwrap();
        profile.end_frame(&session);
    }
    profile
}

fn routine(profile: &Profile, name: &str) -> Routine {
    profile
        .routines()
        .into_iter()
        .find(|routine| routine.name == name)
        .unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn a_profile_that_starts_in_mid_play_has_all_of_its_first_frame() {
    let mut session = playing();
    let mut profile = Profile::new(&session);
    let mut means = Vec::new();
    for _ in 0..2 {
        session.run_until(u64::MAX, Some(&mut profile)).unwrap();
        profile.end_frame(&session);
        means.push(routine(&profile, "Wait_Recal").mean);
    }
    assert!(
        means[0] > 500.0 && (means[0] - means[1]).abs() < 10.0,
        "{means:?}"
    );
}

#[test]
fn a_profile_charges_each_busy_cycle_to_one_routine() {
    let profile = profile(playing());
    // LDX 6, then LEAX 5 and BNE 3 a turn, then RTS 5. The caller is BSR 7 and RTS 5.
    let (dawdle, think) = (routine(&profile, "dawdle"), routine(&profile, "think"));
    assert_eq!(
        (dawdle.worst, dawdle.mean, dawdle.calls),
        (811, 11.0 + 8.0 * 103.0 / 4.0, 1.0)
    );
    assert_eq!(
        (think.mean, think.mean_with_callees),
        (12.0, 12.0 + dawdle.mean)
    );
    assert!(
        routine(&profile, "Print_List_chk").bios && routine(&profile, "Wait_Recal").mean < 1000.0
    );
    assert_eq!(
        profile
            .routines()
            .iter()
            .map(|routine| routine.worst)
            .sum::<u64>(),
        profile.worst_frame().busy_cycles
    );
}

#[test]
fn a_bios_entry_that_waits_for_frames_is_charged_for_them() {
    let mut image = b"g GCE 2026\x80\xFF\x8F\xF8\x50\0\0MENU\x80\0".to_vec();
    // LDD #$0202, JSR Select_Game, BRA *
    image.extend([0xCC, 2, 2, 0xBD, 0xF7, 0xA9, 0x20, 0xFE]);
    let mut session = Session::new(&image, rotor_cart::BIOS).unwrap();
    session.boot().unwrap();

    // The first profile sees the call, and the second starts inside it.
    for _ in 0..2 {
        let mut profile = Profile::new(&session);
        for _ in 0..5 {
            session.run_until(u64::MAX, Some(&mut profile)).unwrap();
            profile.end_frame(&session);
        }
        let routines = profile.routines();
        assert_eq!(routines[0].name, "Select_Game");
        assert!(routines.iter().all(|other| other.name != "Wait_Recal"));
    }
}

#[test]
fn without_symbols_a_profile_follows_calls() {
    let mut bare = Session::new(&cartridge().image, rotor_cart::BIOS).unwrap();
    bare.run_frames(140);
    let name = format!("${:04X}", playing().address_of("dawdle").unwrap());
    assert_eq!(routine(&profile(bare), &name).worst, 811);
}

#[test]
fn a_trace_names_places_and_targets() {
    let (mut session, mut text) = (playing(), Vec::new());
    let mut trace = InstructionTrace::new(&session, &mut text);
    session.run_until(u64::MAX, Some(&mut trace)).unwrap();
    trace.finish().unwrap();
    let text = String::from_utf8(text).unwrap();
    let line = text
        .lines()
        .find(|line| line.contains(" think ") && line.contains("bsr"))
        .unwrap();
    assert!(
        line.contains("DP=D0") && line.ends_with("; dawdle ; test.asm:30"),
        "{line}"
    );
}
