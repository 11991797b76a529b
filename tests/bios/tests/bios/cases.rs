//! The small cartridges in `cases`, each with a habit that released games have. Every test here
//! runs under the original BIOS too, given its path.

use vectrex_asm::{Memory, Options, assemble, link};
use vectrex_harness::Session;

macro_rules! case {
    ($name:literal) => {
        include_str!(concat!("../../cases/", $name))
    };
}

/// Assembles a cartridge, which may include `head.inc` for its header.
pub fn build(source: &str) -> Vec<u8> {
    let mut include = |name: &str, _from: &str| Ok((name.into(), case!("head.inc").into()));
    let object = assemble("case.asm", source, &Options::default(), &mut include).unwrap();
    link(&[object], &Memory::CARTRIDGE).unwrap().image
}

fn reaches_its_end(source: &str, bios: &[u8]) -> bool {
    let mut session = Session::new(&build(source), bios).unwrap();
    session.boot().unwrap();
    session.run_frames(20);
    session.console().probe().peek(0xC880) == 1
}

/// Channel A's volume at the end of each of the next frames.
fn volumes(session: &mut Session, frames: usize) -> Vec<u8> {
    let mut next_volume = |_| {
        session.next_frame();
        session.console().probe().psg_registers()[8]
    };
    (0..frames).map(&mut next_volume).collect()
}

fn a_counter_below_the_stack_survives_moves_and_dots(bios: &[u8]) {
    assert!(reaches_its_end(case!("below-stack.asm"), bios));
}

fn clear_score_leaves_the_end_of_the_score_in_d(bios: &[u8]) {
    assert!(reaches_its_end(case!("clear-score.asm"), bios));
}

fn the_built_in_games_frame_routine_returns(bios: &[u8]) {
    assert!(reaches_its_end(case!("wait-bound.asm"), bios));
}

fn the_built_in_games_envelope_is_loud(bios: &[u8]) {
    let mut session = Session::new(&build(case!("envelope.asm")), bios).unwrap();
    session.boot().unwrap();
    let first_note = &volumes(&mut session, 13)[1..];
    assert!(
        first_note.iter().all(|volume| (9..=15).contains(volume)),
        "{first_note:?}"
    );
}

fn a_title_whose_tune_is_fee6_is_silent(bios: &[u8]) {
    let mut session = Session::new(&build(case!("title-fee6.asm")), bios).unwrap();
    // After a reset the original has no logo, with its tune.
    session.boot().unwrap();
    session.reset();
    session.run_frames(3);
    assert_eq!(volumes(&mut session, 120), [0; 120]);
}

macro_rules! under_both_bioses {
    ($($name:ident),*) => {
        mod free_bios {
            $(#[test]
            fn $name() {
                super::$name(rotor_cart::BIOS);
            })*
        }

        #[test]
        #[ignore = "needs the original BIOS"]
        fn original_passes_every_case() {
            let original = crate::original::original();
            $($name(&original);)*
        }
    };
}

under_both_bioses!(
    a_counter_below_the_stack_survives_moves_and_dots,
    clear_score_leaves_the_end_of_the_score_in_d,
    the_built_in_games_frame_routine_returns,
    the_built_in_games_envelope_is_loud,
    a_title_whose_tune_is_fee6_is_silent
);
