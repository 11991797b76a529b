mod player;
mod screens;

use anyhow::Result;
use rotor_game_tests::glyphs::{self, Area};
use rotor_game_tests::mame::Mame;
use rotor_game_tests::{Cabinet, TestCabinet, from_hex};
use vectrex_harness::{Controller, Options};

use self::player::{Block, Player};

fn playing() -> Result<Player> {
    Ok(Player::start(Cabinet::with_game(
        "numeris",
        Options::default(),
    )?))
}

fn after(digits: &str, value: u8, column: usize) -> Result<(Player, Vec<String>)> {
    let mut player = playing()?;
    player.arrange(digits, 0, value)?;
    let sums = player.drop_in(column)?;
    Ok((player, sums))
}

/// The rules, as arithmetic. Gives the well and its points, or `None` for an overflow.
fn model(well: u32, value: u32, column: usize) -> Option<(u32, u32)> {
    let well = well + (value << (3 * (5 - column)));
    let points = [(0o555555, 100), (0o666666, 200), (0o777777, 500)]
        .into_iter()
        .find(|level| level.0 == well);
    (well <= 0o777777).then_some((well, points.map_or(0, |level| level.1)))
}

#[test]
fn a_block_of_1_to_4_appears_over_the_fifth_column_of_an_empty_well() -> Result<()> {
    let player = playing()?;
    assert!(matches!(
        player.block(),
        Some(Block {
            value: 1..=4,
            column: 4,
            row: 9
        })
    ));
    assert_eq!(
        (player.digits(), player.heights(), player.score()),
        ("000000".into(), "000000".into(), Some(0))
    );
    Ok(())
}

#[test]
fn the_worked_examples_add_up_and_show_their_sums_in_octal() -> Result<()> {
    for (before, value, column, expected, shown) in [
        ("000013", 2, 5, "000015", &["3+2=5"][..]),
        ("000015", 4, 5, "000021", &["5+4=11", "1+1=2"]),
        ("037777", 1, 4, "040007", &["7+1=10", "3+1=4"]),
    ] {
        let (player, sums) = after(before, value, column)?;
        assert_eq!([player.digits(), player.heights()], [expected; 2]);
        assert_eq!(sums, shown);
    }
    Ok(())
}

#[test]
fn only_level_fives_sixes_and_sevens_score_and_then_drop_to_1_to_4() -> Result<()> {
    for (before, points) in [
        ("333332", 0),
        ("444443", 0),
        ("555554", 100),
        ("666665", 200),
        ("777776", 500),
        ("455554", 0),
    ] {
        let (player, _) = after(before, 1, 5)?;
        assert_eq!(player.score(), Some(points), "{before}");
        assert!(
            points == 0
                || player
                    .digits()
                    .bytes()
                    .all(|digit| (b'1'..=b'4').contains(&digit)),
            "{}",
            player.digits()
        );
        assert_eq!(player.heights(), player.digits());
    }
    assert_eq!(
        after("555547", 4, 5)?.0.score(),
        Some(0),
        "no score on the way to 555553"
    );
    assert_eq!(
        after("555553", 4, 5)?.0.score(),
        Some(0),
        "nor for passing through 555555"
    );
    Ok(())
}

#[test]
fn only_a_carry_out_of_the_leftmost_column_ends_the_game() -> Result<()> {
    assert_eq!(after("677777", 4, 5)?.0.digits(), "700003");
    assert!(after("400000", 4, 0)?.0.is_over());
    assert!(after("777775", 4, 5)?.0.is_over());
    Ok(())
}

#[test]
fn a_row_falls_faster_from_1000_4000_and_8000_points() -> Result<()> {
    for (score, seconds) in [
        (900, 0.67),
        (1000, 0.5),
        (3900, 0.5),
        (4000, 0.33),
        (7900, 0.33),
        (8000, 0.17),
    ] {
        let mut player = playing()?;
        player.arrange("000000", score, 1)?;
        let mut frames_to = |row| {
            (0..400).find(|_| {
                player.0.wait(1);
                player.block().unwrap().row == row
            })
        };
        frames_to(8);
        let per_row = f64::from(frames_to(2).unwrap() + 1) / 50.0 / 6.0;
        assert!((per_row - seconds).abs() < 0.008, "{per_row} s at {score}");
    }
    Ok(())
}

#[test]
fn the_stick_hurries_the_block_which_cannot_pass_a_wall_or_a_taller_column() -> Result<()> {
    let mut player = playing()?;
    player.arrange("000700", 0, 2)?;
    player.0.hold(Controller::DOWN, 15);
    assert_eq!(player.block().unwrap().row, 4);
    for (way, column) in [
        (Controller::LEFT, 4),
        (Controller::RIGHT, 5),
        (Controller::RIGHT, 5),
    ] {
        player.0.tap(way);
        assert_eq!(player.block().unwrap().column, column);
    }
    Ok(())
}

#[test]
fn a_pause_hides_the_well_and_holds_the_block() -> Result<()> {
    let mut player = playing()?;
    let block = player.block();
    player.0.press(1);
    player.0.wait(500);
    assert_eq!(
        (player.0.lines(), player.digits()),
        (
            ["RESUME", "QUIT", "HELP", "MUSIC ON"]
                .map(String::from)
                .into(),
            String::new()
        )
    );
    player.0.pick(0);
    assert_eq!(player.block(), block);
    player.0.press(1);
    player.0.pick(1);
    assert_eq!(player.result()?, 0);
    Ok(())
}

#[test]
fn the_button_that_pauses_resumes_from_any_item() -> Result<()> {
    for item in 0..4 {
        let mut player = playing()?;
        let block = player.block();
        player.0.press(1);
        (0..item).for_each(|_| player.0.tap(Controller::DOWN));
        player.0.press(1);
        player.0.wait(player::TRANSITION);
        assert_eq!((player.block(), player.0.lines()), (block, vec![]));
    }
    Ok(())
}

#[test]
fn taps_after_a_drop_steer_the_next_block_as_far_as_a_wall() -> Result<()> {
    for (way, column) in [(Controller::LEFT, 2), (Controller::RIGHT, 5)] {
        let mut player = playing()?;
        player.arrange("000000", 0, 4)?;
        player.0.press(4);
        player.0.tap(way);
        player.0.wait(6);
        player.0.tap(way);
        player.0.wait(30);
        assert_eq!(player.digits(), "000040");
        assert_eq!(player.block().unwrap().column, column);

        player.drop_in(column)?;
        assert_eq!(player.block().unwrap().column, 4);
    }
    Ok(())
}

#[test]
fn the_music_stays_off_after_a_restart() -> Result<()> {
    let mut memory = from_hex(include_str!("save-format-1.hex"))?;
    for (before, after) in [("MUSIC ON", "MUSIC OFF"), ("MUSIC OFF", "MUSIC ON")] {
        let cabinet = Cabinet::with_saves("numeris", &memory)?;
        assert_eq!(best_on_title(&cabinet)?, "78900");

        let mut player = Player::start(cabinet);
        player.0.press(1);
        player.0.wait(player::TRANSITION);
        assert!(player.0.shows(before));
        player.0.pick(3);
        player.0.wait(50);
        assert!(player.0.shows(after));
        player.0.check_frames()?;
        memory = player.0.saves();
    }
    Ok(())
}

#[test]
fn long_random_play_agrees_with_arithmetic_move_by_move() -> Result<()> {
    let (mut awards, mut values) = (0, [0; 5]);
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut cabinet = Cabinet::with_game("numeris", Options::default())?;
        cabinet.wait(1 + seed as u32);
        let mut player = Player::start(cabinet);
        let (mut well, mut score) = (0, 0);
        for _ in 0..150 {
            let (value, next) = (player.block().unwrap().value, player.next_value().unwrap());
            values[value as usize] += 1;
            // Mostly aim to level the columns, so that points are won.
            let digit = |column: usize| well >> (3 * (5 - column)) & 7;
            let level = (0..5).map(digit).max().unwrap().max(5);
            let tidy = (0..6)
                .find(|&column| digit(column) + value <= level)
                .unwrap_or(5);
            let column = if random.u8(..12) == 0 {
                random.usize(..6)
            } else {
                tidy
            };
            let sums = player.drop_in(column)?;
            assert_eq!(
                sums[0],
                format!("{}+{value}={:o}", digit(column), digit(column) + value),
                "seed {seed}"
            );
            let Some((sum, points)) = model(well, value, column) else {
                assert_eq!(player.result()?, score);
                break;
            };
            (well, score) = (sum, score + points);
            if points > 0 {
                awards += 1;
                well = u32::from_str_radix(&player.digits(), 8)?;
                assert!(
                    player
                        .digits()
                        .bytes()
                        .all(|digit| (b'1'..=b'4').contains(&digit))
                );
            }
            assert_eq!(
                [player.digits(), player.heights()],
                [format!("{well:06o}"), format!("{well:06o}")]
            );
            assert_eq!(
                (player.score(), player.block().unwrap().value),
                (Some(score), next)
            );
        }
        player.0.check_frames()?;
    }
    let blocks: u32 = values.iter().sum();
    assert!(
        awards >= 3 && values[1..].iter().all(|&count| count * 6 > blocks),
        "{awards} awards, values {values:?}"
    );
    Ok(())
}

#[test]
fn the_fullest_well_keeps_the_frame_rate_in_mid_carry() -> Result<()> {
    let mut worst = 0;
    for (digits, value, column) in [
        ("777777", 4, 5),
        ("777776", 1, 5),
        ("666667", 4, 5),
        ("777777", 4, 0),
        ("000060", 4, 4),
        ("000040", 4, 4),
    ] {
        let mut player = Player::start(Cabinet::with_checks("numeris")?);
        player.arrange(digits, 888_800, value)?;
        player.drop_in(column)?;
        player.0.wait(60);
        player.0.check_frames()?;
        player.0.check_findings()?;
        worst = worst.max(player.0.worst_frame);
    }
    println!("worst frame: {worst} cycles");
    Ok(())
}

/// The best score on the title, where it takes turns with the credit.
fn best_on_title(cabinet: &Cabinet) -> Result<String> {
    let mut cabinet = cabinet.clone();
    cabinet.wait(140);
    assert!(cabinet.reads("BEST"));
    let mut line = Area::on_page(-70, 70, -106, -92).strokes(cabinet.session.strokes());
    let left = line.iter().map(|stroke| stroke.from.x).min().unwrap();
    line.retain(|stroke| stroke.from.x > left + 40 * 163);
    cabinet.check_frames()?;
    Ok(glyphs::read(&line))
}

#[test]
fn the_high_score_goes_to_the_bios_and_the_save_chip() -> Result<()> {
    let cabinet = Cabinet::with_saves("numeris", &from_hex(include_str!("save-format-1.hex"))?)?;
    assert_eq!(best_on_title(&cabinet)?, "78900", "format 1 loads");

    let mut player = Player::start(cabinet);
    player.arrange("777776", 888_300, 1)?;
    player.drop_in(5)?;
    let in_mid_game = player.0.clone();

    player.arrange("700000", 888_800, 1)?;
    player.drop_in(0)?;
    assert_eq!(player.result()?, 888_800);
    let mut hasty = player.0.clone();
    player.0.wait(200);
    assert!(player.0.shows("NEW BEST"));
    assert_eq!(player.0.bios_high_score(), "888800");
    player.0.check_frames()?;

    hasty.wait(20);
    hasty.press(4);
    hasty.wait(150);
    assert!(hasty.shows("PLAY"));

    for cabinet in [in_mid_game, player.0, hasty] {
        let next_day = Cabinet::with_saves("numeris", &cabinet.saves())?;
        assert_eq!(best_on_title(&next_day)?, "888800");
    }
    Ok(())
}

#[test]
#[ignore = "needs MAME"]
fn mame_adds_blocks_up_as_the_rules_do() -> Result<()> {
    let mut mame = Mame::start("numeris")?;
    mame.boot()?;
    mame.tap(Controller::button(4))?;
    let mut well = 0;
    for _ in 0..12 {
        well = model(well, mame.variable("block")?[0].into(), 5).unwrap().0;
        mame.tap(Controller::RIGHT)?;
        mame.tap(Controller::button(4))?;
        mame.wait_until(5, "next block", |mame| Ok(mame.variable("block")?[1] == 4))?;
        assert_eq!(
            mame.variable("well")?[..6]
                .iter()
                .fold(0, |sum, &digit| sum * 8 + u32::from(digit)),
            well
        );
    }
    Ok(())
}
