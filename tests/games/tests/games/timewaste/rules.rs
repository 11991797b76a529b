//! Each rule, from a position that shows it.

use anyhow::Result;
use rotor_game_tests::{Cabinet, TestCabinet};
use vectrex_harness::{Controller, Options};

use super::arranged;
use super::model::{Board, Piece};
use super::player::Player;

#[test]
fn each_level_deals_its_pieces_and_the_cursor_wraps() -> Result<()> {
    for (level, pieces) in [(1, 5), (2, 5), (3, 9), (5, 12)] {
        let player = Player::at_level(level)?;
        assert_eq!((player.board().0.len(), player.score()), (pieces, 0));
    }
    let mut player = Player::at_level(4)?;
    let mut board = player.board();
    assert!(
        board.0.len() > 40 && board.clear_lines() == 0 && player.score() == 0,
        "lines in the deal go for nothing"
    );
    (0..5).for_each(|_| player.0.tap(Controller::LEFT));
    (0..5).for_each(|_| player.0.tap(Controller::DOWN));
    assert_eq!(player.cursor(), Some(((0, 8), false)));
    Ok(())
}

#[test]
fn a_piece_needs_a_path_without_diagonals_and_can_be_put_down() -> Result<()> {
    let rows = ["a.b......", "..b......", "bb.......", "........C"];
    let mut player = arranged(&rows, 0)?;
    player.play(((0, 0), (2, 2)))?;
    assert_eq!(
        player.cursor(),
        Some(((2, 2), true)),
        "refused, and still held"
    );
    player.pick((0, 0))?;
    assert_eq!(
        (player.cursor(), player.board()),
        (Some(((0, 0), false)), Board::parse(&rows))
    );
    player.play(((3, 8), (4, 8)))?;
    assert_eq!(player.board(), Board::parse(&rows), "a framed piece stays");
    assert_eq!(
        player.play(((0, 0), (1, 1)))?.len(),
        3,
        "a move without a line brings three"
    );
    assert_eq!(player.board().kind((1, 1)), Some(1));
    Ok(())
}

#[test]
fn lines_score_one_for_each_of_five_and_then_two_three_and_so_on() -> Result<()> {
    // The piece at the bottom left moves to the centre.
    let cases: [(&[&str], u32); 10] = [
        (&["", "", "", "", "aaaa....."], 5),
        (&["", "", "", "", "aaaa.a..."], 7),
        (&["", "", "", "", "aAaa.aa.."], 10),
        (&["", "", "", "", "aaaa.aaaa"], 19),
        (&["....a", "....a", "....a", "....a"], 5),
        (&["a", ".a", "..a", "...a"], 5),
        (&["........a", ".......a", "......a", ".....a"], 5),
        (&["....a", "....a", "....a", "....a", "aaaa"], 19),
        (&["", "", "", "", "a*a*"], 5),
        (&["", "", "", "", "b*a*.a"], 5),
    ];
    for (rows, points) in cases {
        let mut rows = rows.to_vec();
        rows.resize(8, "");
        rows.push("a.......c");
        let (mut player, mut board) = (arranged(&rows, 100)?, Board::parse(&rows));
        let arrivals = player.play(((8, 0), (4, 4)))?;
        assert_eq!(board.play(((8, 0), (4, 4)), &arrivals), points, "{rows:?}");
        assert_eq!(
            (arrivals.len(), player.score(), player.board()),
            (0, 100 + points, board),
            "{rows:?}"
        );
    }
    Ok(())
}

#[test]
fn a_joker_ends_two_lines_of_different_shapes_and_a_bomb_ends_none() -> Result<()> {
    let mut player = arranged(&["aaaa.bbbb", "", "....*...c"], 0)?;
    player.play(((2, 4), (0, 4)))?;
    assert_eq!((player.score(), player.board().0.len()), (19, 1));
    let mut player = arranged(&["aa@a.a", "", "....a"], 0)?;
    assert_eq!(
        (player.play(((2, 4), (0, 4)))?.len(), player.score()),
        (3, 0)
    );
    Ok(())
}

#[test]
fn a_moved_bomb_destroys_itself_and_its_eight_neighbours_for_no_points() -> Result<()> {
    let mut player = arranged(&["c", ".aBc", "@..*d", ".abEa"], 0)?;
    let arrivals = player.play(((2, 0), (2, 2)))?;
    let mut expected = Board::parse(&["c", "", "....d", "....a"]);
    expected.0.extend(arrivals.iter().copied());
    assert_eq!(
        (arrivals.len(), player.score(), player.board()),
        (3, 0, expected)
    );
    Ok(())
}

#[test]
fn wares_cost_points_and_replace_a_plain_piece() -> Result<()> {
    let mut player = arranged(&["aBCD"], 24)?;
    assert_eq!(
        (player.buy(0)?, player.score()),
        (vec![((0, 0), Piece::Bomb)], 9)
    );
    player.buy(1)?;
    player.0.wait(10);
    assert!(player.0.shows("TOO FEW POINTS:") && player.number(44, 80, -69, -55) == "9");
    player.press(1);
    player.settle()?;
    assert_eq!(player.score(), 9);

    let mut player = arranged(&["AAbAA", "@"], 10)?;
    player.buy(1)?;
    assert_eq!(
        (player.score(), player.board()),
        (5, Board::parse(&["", "@"])),
        "the joker completes a line"
    );
    let mut player = Player::at_level(2)?;
    player.arrange(&Board::parse(&["a"]), 500);
    player.press(3);
    assert_eq!(
        player.0.lines(),
        ["BUY", "NO BOMBS", "NO JOKERS", "YOU HAVE"]
    );
    player.press(1);
    player.settle()?;
    assert_eq!(
        (player.buy(0)?, player.buy(1)?, player.score()),
        (vec![], vec![], 500),
        "not for sale"
    );
    Ok(())
}

const CROWDED: [&str; 9] = [
    "FGHIJFGHI",
    "HIJFGHIJF",
    "JFGHIJFGH",
    "GHIJFGHIJ",
    "IJFGHIJFG",
    "FGHIJFGHI",
    "HIJFGHIJF",
    "JFGHIJFGH",
    "GHIJFGHk.",
];

#[test]
fn new_pieces_that_complete_a_line_score_and_a_full_board_ends_the_game() -> Result<()> {
    let mut player = arranged(&CROWDED, 42)?;
    player.play(((8, 7), (8, 8)))?;
    assert_eq!(player.result()?, 42);
    let mut rows = CROWDED;
    rows[8] = "GHI****k.";
    let mut player = arranged(&rows, 0)?;
    let mut board = Board::parse(&rows);
    board.0.insert((8, 2), Piece::Bomb);
    player.arrange(&board, 0);
    player.play(((8, 7), (8, 8)))?;
    assert_eq!((player.score(), player.board().0.len()), (5, 76));
    Ok(())
}

#[test]
fn dialogs_can_be_cancelled_and_the_menu_changes_game_and_level() -> Result<()> {
    let rows = ["aaaa", "....a", "b"];
    let mut player = arranged(&rows, 50)?;
    for (button, line) in [(3, "YOU HAVE"), (1, "RESUME")] {
        player.press(button);
        assert!(player.0.shows(line), "{:?}", player.0.lines());
        player.0.tap(Controller::DOWN);
        player.press(1);
        player.settle()?;
        assert_eq!(player.board(), Board::parse(&rows));
    }
    player.play(((1, 4), (0, 4)))?;
    player.press(1);
    player.choose(1);
    assert_eq!([21, -1, -23].map(|y| player.number_at(y)), ["1", "5", "5"]);
    player.press(4);
    player.settle()?;
    player.give_up(2);
    player.settle()?;
    assert_eq!(
        (
            player.score(),
            player.board().0.len(),
            player.0.bios_high_score()
        ),
        (0, 5, "55".into())
    );
    player.press(1);
    player.choose(3);
    assert_eq!(player.number_at(-71), "55");
    player.choose_level(5)?;
    player.choose(1);
    player.settle()?;
    assert_eq!(player.board().0.len(), 12);
    player.0.check_frames()
}

#[test]
fn the_switches_sell_a_shuffle_and_drain_points_and_set_no_high_score() -> Result<()> {
    let mut player = Player(Cabinet::with_game("timewaste", Options::default())?);
    player.choose(2);
    assert!(player.0.shows("SHUFFLE OFF") && player.0.shows("HURRY OFF"));
    player.choose(0);
    player.choose(1);
    assert!(
        player.0.shows("SHUFFLE ON")
            && player.0.shows("HURRY ON")
            && player.0.shows("NO HIGH SCORES")
    );
    player.press(1);
    player.start()?;
    let before = Board::parse(&["abcde", "FG"]);
    player.arrange(&before, 100);
    player.buy(2)?;
    let after = player.board();
    let mut kinds = Vec::from_iter(after.0.keys().map(|&cell| after.kind(cell).unwrap()));
    kinds.sort_unstable();
    assert!(after != before && kinds == [1, 2, 3, 4, 5, 6, 7] && after.kind((1, 1)) == Some(7));
    assert_eq!(player.score(), 80);
    player.0.wait(1000);
    assert_eq!(player.score(), 78, "a point for each 10 seconds");
    player.give_up(4);
    assert_eq!(
        (player.result()?, player.0.bios_high_score()),
        (78, "0".into())
    );
    player.0.check_frames()
}
