//! Other people's cartridges, played under the original BIOS and under ours with the same input.

use vectrex_emulator::{Controller, FRAME_CYCLES, Point};
use vectrex_harness::Session;

const FRAMES: u32 = 3000;

/// The next frame's lines. `None` if the cartridge does not call Wait_Recal, so that pictures are
/// cut by the clock.
fn next_lines(session: &mut Session) -> Option<Vec<(Point, Point, u8)>> {
    let frame = session.next_frame();
    let restarted = |session: &Session| {
        session
            .calls()
            .iter()
            .any(|call| matches!(call.name, Some("Cold_Start" | "Warm_Start")))
    };
    if restarted(session) {
        // The title screens differ in look and length.
        session.boot().unwrap();
        session.next_frame();
        return None;
    }
    let is_paced = session
        .calls()
        .iter()
        .any(|call| call.name == Some("Wait_Recal"))
        && frame.cycles < 5 * FRAME_CYCLES;
    // The steps between rows of text are left out, as in the comparison of entries.
    let lines = session
        .strokes()
        .iter()
        .filter(|stroke| stroke.from.y == stroke.to.y || stroke.from.x != stroke.to.x);
    is_paced.then(|| {
        lines
            .map(|stroke| (stroke.from, stroke.to, stroke.intensity))
            .collect()
    })
}

/// Returns how many frames were compared, or what went wrong.
fn compare(rom: &[u8], bioses: &[Vec<u8>; 2]) -> Result<u32, String> {
    let mut sessions = bioses
        .each_ref()
        .map(|bios| Session::new(rom, bios).unwrap());
    sessions
        .iter_mut()
        .for_each(|session| session.boot().unwrap());
    // The original's logo has moved counters on, from which games take their seeds.
    let ram = sessions[0].console().ram().to_vec();
    sessions[1].console_mut().poke(0xC800, &ram);
    let mut rng = fastrand::Rng::with_seed(60);
    let (mut compared, mut differing, mut in_step) = (0, 0, false);
    for frame in 0..FRAMES {
        if frame % 16 == 0 {
            let [x, y] = [(); 2].map(|()| [-128, 0, 0, 127][rng.usize(..4)]);
            let buttons = if frame % 32 == 0 {
                [8, 8, 8, 1, 1, 2, 4, 0][rng.usize(..8)]
            } else {
                0
            };
            sessions
                .iter_mut()
                .for_each(|session| session.hold(Controller { x, y, buttons }));
        }
        let [theirs, ours] = sessions.each_mut().map(next_lines);
        if let Some(address) = sessions[1].locked_up_at() {
            return Err(format!("frame {frame} jumps to ${address:04X}"));
        }
        let paced = theirs.is_some() && ours.is_some();
        if std::mem::replace(&mut in_step, paced) && paced {
            compared += 1;
            differing += u32::from(theirs != ours);
        }
    }
    if differing == 0 {
        Ok(compared)
    } else {
        Err(format!("{differing} of {compared} frames differ"))
    }
}

/// Prints each cartridge's result. Nine in ten must agree in every frame that can be compared.
#[test]
#[ignore = "needs the original BIOS, and a folder of ROMs in ROTOR_CARTRIDGES"]
fn original_draws_the_same_for_other_cartridges() {
    let folder =
        std::env::var("ROTOR_CARTRIDGES").expect("ROTOR_CARTRIDGES must name a folder of ROMs");
    let bioses = crate::original::both();
    let agreement = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        let result = compare(&std::fs::read(&path).unwrap(), &bioses);
        println!("{}: {result:?}", path.display());
        result.is_ok()
    };
    let results: Vec<bool> = std::fs::read_dir(folder).unwrap().map(agreement).collect();
    let agreeing = results.iter().filter(|agrees| **agrees).count();
    assert!(
        agreeing > 0 && 10 * agreeing >= 9 * results.len(),
        "only {agreeing} of {} agree",
        results.len()
    );
}
