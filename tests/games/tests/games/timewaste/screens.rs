//! What the screens show besides the rules: the panel, paths, frames, cards and the demonstration.

use anyhow::Result;
use rotor_game_tests::{Cabinet, TestCabinet};
use vectrex_harness::{Controller, Options};

use super::arranged;
use super::model::{Board, Piece, cells};
use super::player::Player;

fn at_title() -> Result<Player> {
    Ok(Player(Cabinet::with_checks("timewaste")?))
}

#[test]
fn the_panel_shows_the_level_the_best_and_the_prices_of_what_is_for_sale() -> Result<()> {
    for (level, expected) in [
        (1, ["1", "0", "15", "10"]),
        (2, ["2", "0", "", ""]),
        (3, ["3", "0", "10", ""]),
        (5, ["5", "0", "8", "2"]),
    ] {
        assert_eq!(Player::at_level(level)?.panel(), expected);
    }

    let mut player = arranged(&["a"], 1234)?;
    player.give_up(2);
    player.settle()?;
    assert_eq!(player.panel()[1], "1234");
    Ok(())
}

#[test]
fn the_cursor_follows_the_stick_while_a_move_is_shown() -> Result<()> {
    let mut player = arranged(&["a"], 0)?;
    player.pick((0, 0))?;
    player.go_to((0, 8));
    player.0.press(4);
    player.0.tap(Controller::DOWN);
    player.0.tap(Controller::DOWN);
    assert_eq!(player.cursor(), None);
    assert_eq!(player.path().first(), Some(&(0, 8)));

    player.settle()?;
    assert_eq!(player.cursor(), Some(((2, 8), false)));
    assert_eq!(player.board().kind((0, 8)), Some(1));
    player.0.check_frames()
}

#[test]
fn a_held_piece_shows_a_shortest_path_to_the_cursor_and_then_takes_it() -> Result<()> {
    let mut player = arranged(&["ab", ".b", ".b", "", "", "", "", "c", ".c"], 0)?;
    player.pick((0, 0))?;
    player.go_to((8, 0));
    player.0.wait(30);
    assert_eq!(player.path(), [], "it is walled off");

    player.go_to((0, 2));
    let way_round = [
        (0, 2),
        (1, 2),
        (2, 2),
        (3, 2),
        (3, 1),
        (3, 0),
        (2, 0),
        (1, 0),
        (0, 0),
    ];
    assert_eq!(player.path(), way_round);

    player.0.press(4);
    let mut ends = Vec::new();
    for _ in 0..30 {
        ends.extend(player.path().pop());
        player.0.wait(1);
    }
    ends.dedup();
    ends.reverse();
    assert_eq!(ends, way_round[1..8]);
    Ok(())
}

/// Every count of pieces and of frames is a different plan of what there is time to draw.
fn draw_boards_of_every_size(seed: u64) -> Result<()> {
    let start = Player::at_level(1)?;
    let mut random = fastrand::Rng::with_seed(seed);

    for pieces in (2..=80).step_by(3) {
        for framed_percent in [0, 10, 40, 99] {
            let mut places = Vec::from_iter(cells().filter(|&cell| cell != (4, 5)));
            random.shuffle(&mut places);
            let mut board = Board::default();
            for &cell in &places[..pieces] {
                let kind = random.u8(1..=22);
                let framed = random.u8(..100) < framed_percent;
                board.0.insert(cell, Piece::Shape { kind, framed });
            }
            board.0.insert((4, 4), Piece::Bomb);

            let mut player = Player(start.0.clone());
            player.arrange(&board, 8888);
            assert_eq!((player.board(), player.score()), (board.clone(), 8888));
            let is_framed = |piece: &&Piece| matches!(piece, Piece::Shape { framed: true, .. });
            let framed = board.0.values().filter(is_framed).count();
            if pieces <= 32 && framed <= 14 {
                assert_eq!(player.boxes(), framed, "there is time for a box round each");
            }

            let strokes = player.0.session.strokes().len();
            for _ in 0..20 {
                player.0.wait(1);
                assert_eq!(player.0.session.strokes().len(), strokes);
            }
            player.play(((4, 4), (4, 5)))?;
            player.0.check_frames()?;
        }
    }
    Ok(())
}

#[test]
fn any_board_is_drawn_steadily_and_in_time_with_every_frame_marked() -> Result<()> {
    draw_boards_of_every_size(0)
}

#[test]
#[ignore = "plays 500 boards"]
fn slow_any_board_is_drawn_in_time_with_many_seeds() -> Result<()> {
    (1..=5).try_for_each(draw_boards_of_every_size)
}

/// The rules work in the time that drawing leaves, so a fuller panel must not starve them.
#[test]
fn a_move_of_one_step_is_over_within_a_second_on_any_board() -> Result<()> {
    for rows in 0..=8 {
        let mut board = Board::parse(&["abcabcabc", "defdefdef", "ghighighi"].repeat(3)[..rows]);
        board.0.insert((8, 0), Piece::Joker);
        let mut player = Player::at_level(1)?;
        player.arrange(&board, 0);
        player.pick((8, 0))?;
        player.go_to((8, 1));

        let start = player.0.session.frame().number;
        player.pick((8, 1))?;
        let frames = player.0.session.frame().number - start;

        // A slower build is allowed longer frames, and as many more of them.
        assert!(frames <= 50 * player.0.frame_limit / 30_000, "{frames}");
    }
    Ok(())
}

#[test]
fn each_level_has_a_card_with_its_name() -> Result<()> {
    let mut player = at_title()?;
    player.choose(1);
    for name in ["TEA BREAK", "CLASSIC", "RED TAPE", "BACKLOG", "WILD CARDS"] {
        assert!(player.0.shows(name), "{:?}", player.0.lines());
        player.0.tap(Controller::RIGHT);
        player.0.wait(10);
    }
    player.0.tap(Controller::LEFT);
    player.0.wait(10);
    assert_eq!([-17, -39].map(|y| player.number_at(y)), ["12", "0"]);
    player.0.check_findings()
}

#[test]
fn a_new_game_another_level_and_quitting_all_ask_first() -> Result<()> {
    let rows = ["ab.c"];
    for item in [2, 3, 4] {
        let mut player = arranged(&rows, 7)?;
        player.press(1);
        player.choose(item);
        if item == 3 {
            player.choose_level(2)?;
        }
        assert!(player.0.shows("END THIS GAME?"));
        player.press(4);
        player.settle()?;
        assert_eq!((player.board(), player.score()), (Board::parse(&rows), 7));
    }
    Ok(())
}

#[test]
fn the_help_has_three_pages_and_returns_to_the_title() -> Result<()> {
    let mut player = at_title()?;
    player.choose(3);
    for line in [
        "A MOVE NEEDS A PATH",
        "FRAMED: STUCK",
        "3 BUY",
        "DESIGNED BY TICT",
    ] {
        assert!(player.0.shows(line), "{:?}", player.0.lines());
        player.press(4);
    }
    player.0.check_findings()
}

#[test]
fn the_boss_key_confirms_nothing_and_promises_no_save_without_a_chip() -> Result<()> {
    let mut player = Player(Cabinet::with_game("timewaste", Options::default())?);
    player.press(2);
    assert_eq!(player.0.lines(), ["PAUSED"]);
    player.press(2);
    assert!(player.0.shows("PLAY"));

    player.start()?;
    player.press(2);
    player.0.wait(20);
    assert_eq!(player.0.lines(), ["PAUSED"]);

    player.press(4);
    player.settle()?;
    player.give_up(4);
    player.0.wait(50);
    player.press(2);
    assert_eq!(player.0.lines(), ["PAUSED"]);
    Ok(())
}

#[test]
fn the_pause_menu_switches_the_music_off_and_on() -> Result<()> {
    let is_heard = |player: &mut Player| {
        player.0.wait(50);
        let probe = player.0.session.console().probe();
        probe.psg_registers()[8..11] != [0; 3]
    };
    let mut player = Player::at_level(1)?;
    assert!(is_heard(&mut player));
    player.press(1);
    player.choose(6);
    assert!(player.0.shows("MUSIC OFF") && !is_heard(&mut player));
    player.press(4);
    assert!(player.0.shows("MUSIC ON") && is_heard(&mut player));
    player.0.check_frames()
}

#[test]
fn a_score_earns_a_rank() -> Result<()> {
    for (score, rank) in [
        (49, "IDLER"),
        (50, "DAWDLER"),
        (150, "LOAFER"),
        (999, "SLACKER"),
        (8888, "LEGEND"),
    ] {
        let mut player = arranged(&["a"], score)?;
        player.give_up(4);
        assert_eq!(player.result()?, score.into());
        assert!(player.0.shows(rank) && player.0.shows("NEW BEST"));
        player.0.wait(300);
        player.0.check_frames()?;
    }

    let mut player = Player::at_level(1)?;
    player.give_up(4);
    assert_eq!(player.result()?, 0);
    assert!(!player.0.shows("NEW BEST") && player.number_at(-71) == "50");
    Ok(())
}

#[test]
fn left_alone_the_title_shows_a_line_being_made_and_sets_no_record() -> Result<()> {
    let mut player = at_title()?;
    player.0.wait_for_line(700, "PICK A PIECE")?;
    let mut interrupted = Player(player.0.clone());

    player.0.wait_for_line(600, "A MISS BRINGS 3")?;
    assert_eq!(player.score(), 5);
    player.0.wait(120);
    assert_eq!(player.board().0.len(), 3 + 3);
    player.0.wait_for_line(200, "PLAY")?;
    assert_eq!(player.0.bios_high_score(), "0");

    interrupted.press(4);
    assert!(interrupted.0.shows("PLAY"));
    player.0.check_findings()
}

#[test]
fn the_shop_and_the_statistics_have_time_for_their_longest_numbers() -> Result<()> {
    let text = "TIMEWASTE\n1\n1\n5 5 0 888 888 0";
    let (pack, _) = rotor_tables::timewaste::pack("twcfg.txt", text.as_bytes()).unwrap();
    let mut player = Player(Cabinet::with_pack("timewaste", &pack, &[])?);
    player.choose(2);
    player.press(4);
    player.press(1);
    player.start()?;

    // The score, the moves and the pieces cleared, then the most at once.
    let counts = [8888u16, 58888, 58888].map(u16::to_be_bytes).concat();
    player
        .0
        .session
        .set_variable("game", &[&counts[..], &[38]].concat())?;
    player.press(3);
    assert_eq!(
        [21, -23, -67].map(|y| player.number_at(y)),
        ["888", "20", "8888"]
    );
    player.0.wait(300);

    player
        .0
        .session
        .set_variable("game", &886u16.to_be_bytes())?;
    player.press(4);
    player.0.wait(300);
    assert!(player.0.shows("TOO FEW POINTS:"));

    player.press(1);
    player.settle()?;
    player.press(1);
    player.choose(1);
    assert_eq!(player.number_at(21), "58888");
    player.0.wait(300);
    println!("worst frame of a card: {} cycles", player.0.worst_frame);
    player.0.check_frames()
}
