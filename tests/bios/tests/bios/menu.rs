//! Select_Game.

use rotor_bios_tests::{IDLE, Rig, STACK_TOP};

/// Holds each set of buttons for its number of frames, then none. Returns the choice and the frames
/// that it took.
pub fn select_game(
    rig: &mut Rig,
    [players, games]: [u8; 2],
    presses: &[(u8, u32)],
) -> (Vec<u8>, u16) {
    const WAIT_RECAL: u16 = 0xF192;
    rig.call(WAIT_RECAL);
    rig.poke(0xC825, &[0, 0]);
    rig.poke(STACK_TOP - 2, &IDLE.to_be_bytes());
    let registers = rig.registers();
    (registers.a, registers.b, registers.s, registers.pc) = (players, games, STACK_TOP - 2, 0xF7A9);
    let frames = presses
        .iter()
        .flat_map(|&(buttons, frames)| (0..frames).map(move |_| buttons));
    // Buttons change half way through a frame, while the BIOS only waits.
    for (index, buttons) in frames.chain([0; 300]).enumerate() {
        rig.hold(buttons, [0; 4]);
        if rig.run_to(IDLE, if index == 0 { 50_000 } else { 30_015 }) {
            assert_eq!(rig.registers().dp, 0xC8);
            return (rig.peek(0xC879, 2), rig.console.probe().peek16(0xC825));
        }
    }
    panic!("Select_Game did not return");
}

fn choice(limits: [u8; 2], taps: &[u8]) -> Vec<u8> {
    let presses: Vec<_> = taps
        .iter()
        .flat_map(|&buttons| [(0, 14), (buttons, 2)])
        .collect();
    select_game(&mut crate::rig(), limits, &presses).0
}

#[test]
fn buttons_step_and_wrap_the_choices() {
    assert_eq!(choice([2, 3], &[1, 2, 2, 8]), [2, 3]);
    assert_eq!(choice([2, 3], &[1, 1, 2, 2, 2, 8]), [1, 1]);
    assert_eq!(choice([2, 3], &[4, 8, 1]), [1, 3]);
    assert_eq!(choice([0, 3], &[1, 2, 8]), [0, 2]);
}

#[test]
fn it_waits_for_a_release_repeats_and_gives_up() {
    assert_eq!(
        select_game(&mut crate::rig(), [2, 9], &[]),
        (vec![1, 1], 243)
    );
    assert_eq!(
        select_game(&mut crate::rig(), [2, 9], &[(8, 30), (0, 12), (2, 30)]).0,
        [1, 4]
    );
}
