mod model;
mod player;
mod rules;
mod saves;
mod screens;

use std::collections::BTreeSet;

use anyhow::Result;
use rotor_game_tests::mame::Mame;
use vectrex_harness::Controller;

use self::model::{Board, Cell, Piece, cells};
use self::player::{LEGEND, Player};

/// Level 1 with this position and score.
fn arranged(rows: &[&str], score: u16) -> Result<Player> {
    let mut player = Player::at_level(1)?;
    player.arrange(&Board::parse(rows), score);
    Ok(player)
}

#[test]
fn the_shapes_the_joker_and_the_bomb_are_easy_to_tell_apart() {
    let ink = |outline: &player::Outline| {
        let [left, bottom] = [0, 1].map(|axis| {
            outline
                .iter()
                .map(|line| line[axis].min(line[axis + 2]))
                .min()
                .unwrap()
        });
        let point = |line: &[i32; 4], step: i32| {
            [(0, left), (1, bottom)].map(|(axis, edge)| {
                (16 * (line[axis] - edge) + (line[axis + 2] - line[axis]) * step + 16) / 32
            })
        };
        BTreeSet::from_iter(
            outline
                .iter()
                .flat_map(|line| (0..=16).map(move |step| point(line, step))),
        )
    };
    let inks = Vec::from_iter(LEGEND[..25].iter().map(ink));
    for (first, second) in (0..25).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let differing = inks[first].symmetric_difference(&inks[second]).count();
        assert!(
            differing >= 3,
            "kinds {first} and {second} differ in {differing} of 25 squares"
        );
    }
}

/// The move that puts a piece beside most of its like.
fn greedy_move(board: &Board, random: &mut fastrand::Rng) -> (Cell, Cell) {
    let mut moves = board.moves();
    random.shuffle(&mut moves);
    let worth = |&(from, to): &(Cell, Cell)| {
        let run = |at: Cell, way: Cell| {
            let alike = |step: &i32| {
                let cell = (at.0 + step * way.0, at.1 + step * way.1);
                cell != from
                    && board.0.contains_key(&cell)
                    && board
                        .kind(cell)
                        .is_none_or(|kind| Some(kind) == board.kind(from))
            };
            (1..).take_while(alike).count() as i32
        };
        let longest = |at| {
            [(0, 1), (1, 0), (1, 1), (1, -1)]
                .map(|way| run(at, way) + run(at, (-way.0, -way.1)))
                .into_iter()
                .max()
                .unwrap()
        };
        3 * longest(to) - 2 * longest(from)
    };
    moves.into_iter().max_by_key(worth).unwrap()
}

#[test]
fn long_random_play_agrees_with_the_model_move_by_move() -> Result<()> {
    // Each level's shapes, chance of a frame, and prices of a bomb and a joker.
    let levels = [
        (5, 0, [15, 10]),
        (7, 0, [0, 0]),
        (5, 40, [10, 0]),
        (4, 10, [20, 30]),
        (12, 0, [8, 2]),
    ];
    let (mut purchases, mut games_over, mut points) = (0, 0, 0);
    let mut long_games = 0;
    for (level, (kinds, framed_percent, prices)) in (1..).zip(levels) {
        let (mut player, mut random) = (
            Player::at_level(level)?,
            fastrand::Rng::with_seed(level as u64),
        );
        let (mut board, mut score, mut came) = (player.board(), 0, Vec::new());
        for _ in 0..70 {
            let ware = random.usize(..2);
            if (1..=score).contains(&prices[ware]) && random.u8(..3) == 0 {
                let arrivals = player.buy(ware)?;
                let (cell, bought) = arrivals[0];
                assert_eq!(bought, [Piece::Bomb, Piece::Joker][ware]);
                assert!(matches!(
                    board.0.insert(cell, bought),
                    Some(Piece::Shape { framed: false, .. })
                ));
                score = score - prices[ware]
                    + board.clear_lines()
                    + board.receive(&arrivals[1..], false);
                purchases += 1;
            } else {
                let chosen = greedy_move(&board, &mut random);
                let arrivals = player.play(chosen)?;
                score += board.play(chosen, &arrivals);
                came.extend(arrivals.iter().map(|(_, piece)| *piece));
            }
            if board.0.len() == 81 {
                assert_eq!(player.result()?, score);
                games_over += 1;
                break;
            }
            assert_eq!(
                (player.board(), player.score()),
                (board.clone(), score),
                "level {level}"
            );
        }
        points += score;
        let seen = BTreeSet::from_iter(came.iter().map(|piece| {
            if let Piece::Shape { kind, .. } = piece {
                *kind
            } else {
                0
            }
        }));
        let shapes = BTreeSet::from_iter(1..=kinds);
        assert!(seen.is_subset(&shapes), "level {level}: {seen:?}");
        if came.len() >= 60 {
            assert_eq!(seen, shapes, "level {level}");
            long_games += 1;
        }

        let framed = 100
            * came
                .iter()
                .filter(|piece| matches!(piece, Piece::Shape { framed: true, .. }))
                .count()
            / came.len();

        // Four standard deviations, and one for rounding. A level with no frames must have none.
        let variance = framed_percent * (100 - framed_percent) / came.len();
        let tolerance = framed_percent.min(4 * variance.isqrt() + 1);
        assert!(
            framed.abs_diff(framed_percent) <= tolerance,
            "level {level}: {framed}% framed"
        );
        player.0.check_frames()?;
    }
    assert!(
        long_games >= 3,
        "{long_games} games were long enough to show every shape"
    );
    assert!(
        purchases >= 3 && games_over >= 1 && points > 30,
        "{purchases} purchases, {games_over} games over, {points} points"
    );
    Ok(())
}

#[test]
fn the_costliest_full_board_keeps_the_frame_rate_in_mid_animation() -> Result<()> {
    // Shapes of four vectors, framed wherever they need not move, under the score with the most
    // strokes.
    let shape = |(row, column): Cell| Piece::Shape {
        kind: [2, 5, 6][((row / 2 + column) % 3) as usize],
        framed: row > 0,
    };
    let mut worst = 0;
    for mover in [shape((0, 0)), Piece::Joker, Piece::Bomb] {
        let mut board = Board(cells().map(|cell| (cell, shape(cell))).collect());
        board.0.insert((0, 0), mover);
        board.0.remove(&(0, 1));
        board.0.extend((1..5).map(|row| {
            (
                (row, 1),
                Piece::Shape {
                    kind: 2,
                    framed: true,
                },
            )
        }));
        let mut player = Player::at_level(1)?;
        player.arrange(&board, 8888);
        assert_eq!(player.score(), 8888);
        // The music is at its busiest at the start of a bar, so this tries many moments.
        for delay in 0..12 {
            let mut player = Player(player.0.clone());
            player.0.wait(13 * delay);
            player.play(((0, 0), (0, 1)))?;
            player.buy(1)?;
            player.0.check_frames()?;
            worst = worst.max(player.0.worst_frame);
        }
    }
    println!("worst frame: {worst} cycles");
    Ok(())
}

#[test]
#[ignore = "needs MAME"]
fn mame_moves_pieces_and_clears_lines_as_the_rules_do() -> Result<()> {
    let read = |mame: &Mame| {
        let bytes = mame.variable("board")?;
        let piece = |(row, column): Cell| {
            Some(bytes[(11 + 10 * row + column) as usize]).filter(|&kind| kind != 0)
        };
        anyhow::Ok(Board(
            cells()
                .filter_map(|cell| {
                    Some((
                        cell,
                        Piece::Shape {
                            kind: piece(cell)?,
                            framed: false,
                        },
                    ))
                })
                .collect(),
        ))
    };
    let mut mame = Mame::start("timewaste")?;
    mame.boot()?;
    mame.tap(Controller::button(4))?;
    mame.wait(120)?;
    let (mut cursor, mut random, mut lines) = ((4, 4), fastrand::Rng::with_seed(1), 0);
    while lines < 2 {
        let (mut board, score) = (read(&mame)?, mame.variable("game")?[1]);
        let chosen = greedy_move(&board, &mut random);
        for (row, column) in [chosen.0, chosen.1] {
            (0..(row - cursor.0 + 9) % 9).try_for_each(|_| mame.tap(Controller::DOWN))?;
            (0..(column - cursor.1 + 9) % 9).try_for_each(|_| mame.tap(Controller::RIGHT))?;
            mame.tap(Controller::button(4))?;
            cursor = (row, column);
        }
        mame.wait(150)?;
        let moved = board.0.remove(&chosen.0).unwrap();
        board.0.insert(chosen.1, moved);
        let (points, gained, mut after) = (
            board.clear_lines(),
            mame.variable("game")?[1] - score,
            read(&mame)?,
        );
        // Without the screen, a line that new pieces complete cannot be told from the rest.
        if points > 0 || gained == 0 {
            let count = after.0.len();
            after.0.retain(|cell, _| board.0.contains_key(cell));
            assert_eq!(
                (u32::from(gained), count - after.0.len(), after),
                (points, if points > 0 { 0 } else { 3 }, board)
            );
        }
        lines += u32::from(points > 0);
    }
    Ok(())
}
