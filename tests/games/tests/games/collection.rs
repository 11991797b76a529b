//! The four games behind a menu, on one cartridge of two banks.

use rotor_cart::{COLLECTION, GAMES};
use rotor_game_tests::mame::{Mame, SECOND};
use rotor_game_tests::{Cabinet, TestCabinet, bios};
use vectrex_harness::check::{Plan, check};
use vectrex_harness::{Controller, Options, Session};
use vectrex_spec::debug::DebugFile;

/// In the menu's order, each with what the menu says of it, and its bank.
const SHELF: [(&str, &str, u8); 4] = [
    ("rotor", "TURN TO SORT", 1),
    ("numeris", "ADD AND CARRY", 0),
    ("timewaste", "LINE UP FIVE", 0),
    ("labyrinth", "SLIDE TO EXIT", 0),
];
const ALL_BUTTONS: Controller = Controller {
    buttons: 0x0F,
    ..Controller::REST
};
const HIGH_SCORE: u16 = 0xCBEB;

fn at_the_menu() -> Cabinet {
    let options = Cabinet::with_noise(Options::default());
    let mut session = Session::with_options(COLLECTION.rom, &bios().unwrap(), &options).unwrap();
    session.add_symbols(COLLECTION.symbols).unwrap();

    let mut cabinet = Cabinet::new(session);
    cabinet.start_checks();
    cabinet.booted().unwrap()
}

/// The pushes that lead from one game of the menu to another.
fn way(from: usize, to: usize) -> impl Iterator<Item = Controller> {
    let pushes = [(1, Controller::RIGHT), (2, Controller::DOWN)].into_iter();
    pushes.filter_map(move |(bit, push)| ((from ^ to) & bit != 0).then_some(push))
}

fn point_at(cabinet: &mut Cabinet, game: usize) {
    let chosen = cabinet.session.value("chosen").unwrap() as usize;
    for push in way(chosen, game) {
        cabinet.tap(push);
    }
    assert!(cabinet.shows(SHELF[game].1), "{:?}", cabinet.lines());
}

fn start(cabinet: &mut Cabinet, game: usize) {
    point_at(cabinet, game);
    cabinet.press(4);
    cabinet.wait_for_line(5, "HOLD BUTTONS").unwrap();

    let is_running = |cabinet: &Cabinet| cabinet.session.program() == Some(SHELF[game].0);
    cabinet.wait_until(110, "game", is_running).unwrap();
    cabinet.wait(20);
}

fn leave(cabinet: &mut Cabinet) {
    cabinet.hold(ALL_BUTTONS, 80);
    cabinet.hold(Controller::REST, 2);
    assert_eq!(cabinet.session.program(), Some("collection"));
}

#[test]
fn the_menu_starts_each_game_and_four_buttons_lead_back() {
    assert_eq!(GAMES.len(), SHELF.len());
    let mut cabinet = at_the_menu();
    for (game, (name, idea, bank)) in SHELF.into_iter().enumerate() {
        start(&mut cabinet, game);
        assert_eq!(cabinet.session.console().probe().bank(), Some(bank));
        let mut alone = Cabinet::with_game(name, Options::default()).unwrap();
        alone.wait(20);
        assert_eq!(cabinet.lines(), alone.lines());

        // A slip of the fingers ends no game.
        cabinet.hold(ALL_BUTTONS, 45);
        cabinet.hold(Controller::REST, 2);
        cabinet.hold(ALL_BUTTONS, 45);
        assert_eq!(cabinet.session.program(), Some(name));

        leave(&mut cabinet);
        assert!(cabinet.shows(idea), "{:?}", cabinet.lines());
    }
    cabinet.check_findings().unwrap();
}

#[test]
fn each_game_keeps_its_best_score_through_the_others_and_through_a_reset() {
    let scores = ["  4711", "999900", "    10", "     0"];
    let mut cabinet = at_the_menu();
    for (game, score) in scores.iter().enumerate() {
        start(&mut cabinet, game);
        assert_eq!(cabinet.bios_high_score(), "0");
        cabinet
            .session
            .console_mut()
            .poke(HIGH_SCORE, score.as_bytes());

        if game % 2 == 0 {
            leave(&mut cabinet);
        } else {
            cabinet.session.reset();
            cabinet.boot().unwrap();
        }
        assert!(cabinet.shows(SHELF[game].1), "{:?}", cabinet.lines());
    }

    // A game with no score yet has no such line.
    cabinet.wait(130);
    assert!(cabinet.shows("PRESS 4"), "{:?}", cabinet.lines());
    for (game, score) in scores[..3].iter().enumerate() {
        point_at(&mut cabinet, game);
        cabinet
            .wait_for_line(130, &format!("BEST {}", score.trim()))
            .unwrap();
    }
    start(&mut cabinet, 0);
    cabinet.wait_for_line(600, "BEST 4711").unwrap();
    cabinet.check_findings().unwrap();
}

#[test]
fn every_frame_of_the_menu_is_in_time() {
    let mut cabinet = at_the_menu();
    for game in [1, 2, 3, 0] {
        point_at(&mut cabinet, game);
        cabinet.wait(400);
    }
    println!("worst frame: {} cycles", cabinet.worst_frame);
    cabinet.check_frames().unwrap();
    cabinet.check_findings().unwrap();
}

#[test]
fn random_play_stays_in_its_bank_and_never_hears_of_a_save_chip() {
    let mut random = fastrand::Rng::with_seed(18);
    for (game, (name, _, bank)) in SHELF.into_iter().enumerate() {
        let mut cabinet = at_the_menu();
        start(&mut cabinet, game);
        for _ in 0..250 {
            let controller = Controller {
                x: [0, 0, -128, 127][random.usize(..4)],
                y: [0, 0, -128, 127][random.usize(..4)],
                buttons: [0, 0, 1, 2, 4, 8, 8, 9][random.usize(..8)],
            };
            cabinet.hold(controller, random.u32(1..8));

            assert_eq!(
                cabinet.session.console().probe().bank(),
                Some(bank),
                "{name}"
            );
            let lines = cabinet.lines().concat();
            for word in ["SAVE", "CHIP", "SWITCH OFF"] {
                assert!(!lines.contains(word), "{name}: {lines}");
            }
        }
        cabinet.check_findings().unwrap();
    }
}

#[test]
fn timewastes_help_offers_no_save() {
    let mut cabinet = at_the_menu();
    start(&mut cabinet, 2);
    cabinet.tap(Controller::UP);
    for _ in 0..3 {
        cabinet.press(4);
        cabinet.wait(10);
    }
    assert!(cabinet.shows("2 HIDE"), "{:?}", cabinet.lines());
}

#[test]
fn the_check_finds_nothing_and_counts_the_variables_of_one_game_at_a_time() {
    let mut plan = Plan::default();
    plan.frames = Some(600);
    let report = check(
        COLLECTION.rom,
        &bios().unwrap(),
        &[COLLECTION.symbols],
        &plan,
    )
    .unwrap();
    assert_eq!(report.findings, []);
    assert!(report.ram_bytes + usize::from(report.stack_bytes) <= 874);
}

#[test]
#[ignore = "needs MAME"]
fn mame_plays_each_game_of_the_collection() {
    let menu = at_the_menu();
    let mut mame = Mame::with_rom(COLLECTION.rom, COLLECTION.symbols).unwrap();
    mame.boot().unwrap();

    let mut chosen = 0;
    for (game, (name, ..)) in SHELF.into_iter().enumerate() {
        for push in way(chosen, game) {
            mame.tap(push).unwrap();
        }
        mame.tap(Controller::button(4)).unwrap();
        mame.wait(3 * SECOND).unwrap();
        chosen = game;

        // The last text that the BIOS printed is on one of that game's pages.
        let mut ours = at_the_menu();
        start(&mut ours, game);
        mame.use_names_of(&ours.session);
        let text = u16::from_be_bytes([mame.ram()[0x2C], mame.ram()[0x2D]]);
        let debug: DebugFile = COLLECTION.symbols.parse().unwrap();
        let program = debug.parts[game + 1].program.as_ref().unwrap();
        assert!(
            program.name == name && program.rom.contains(&text),
            "{name}: {text:04X}"
        );
        assert!(
            ours.session.describe(text).starts_with("page_"),
            "{name}: {text:04X}"
        );

        // It answers the stick, and goes on into a game.
        mame.tap(Controller::DOWN).unwrap();
        assert_eq!(mame.word("menu_chosen").unwrap(), 1, "{name}");
        mame.tap(Controller::UP).unwrap();
        for _ in 0..4 {
            mame.tap(Controller::button(4)).unwrap();
            mame.wait(SECOND).unwrap();
        }
        let before = mame.word("frame_count").unwrap();
        mame.wait(10 * SECOND).unwrap();
        let frames = mame.word("frame_count").unwrap() - before;
        assert!((495..=501).contains(&frames), "{name}: {frames}");

        mame.hold(ALL_BUTTONS, 2 * SECOND).unwrap();
        mame.wait(5).unwrap();
        mame.use_names_of(&menu.session);
        assert_eq!(mame.word("chosen").unwrap(), game, "{name}");
        assert!(
            (40..70).contains(&mame.word("frame_count").unwrap()),
            "{name}"
        );
    }
}
