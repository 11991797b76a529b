//! What the screens show besides the rules: marks, lessons, awards and cards.

use anyhow::{Context, Result};
use rotor_game_tests::glyphs::Area;
use rotor_game_tests::{Cabinet, TestCabinet};

use super::player::{Player, TRANSITION};
use super::playing;

#[test]
fn the_scoring_heights_the_edge_and_the_readouts_are_marked() -> Result<()> {
    let mut player = playing()?;
    let marks = [(5, "100"), (6, "200"), (7, "500")].map(|(row, text)| (row, text.to_owned()));
    assert_eq!(player.marks(), marks);
    assert!(player.0.reads("SCORE") && player.next_value().is_some());

    let mut throbs = |digits| {
        player.arrange(digits, 0, 1).unwrap();
        let before = player.edge()[0].intensity;
        player.0.wait(5);
        player.edge()[0].intensity != before
    };
    assert!(!throbs("300000") && throbs("400000"));

    // One block from scoring, the lines outlast their points, and the nearest lasts longest.
    player.arrange("555554", 4000, 1)?;
    assert_eq!(player.marks(), [5, 6, 7].map(|row| (row, String::new())));
    player.arrange("666665", 4000, 1)?;
    assert_eq!(player.marks()[0].0, 6);
    Ok(())
}

/// Each count of blocks and of digits leaves time for different marks and labels.
fn draw_wells_of_every_size(seed: u64) -> Result<()> {
    let start = playing()?;
    let mut random = fastrand::Rng::with_seed(seed);
    let mut worst = 0;
    for blocks in 0..=42 {
        for score in [0, 800, 8800, 888_800] {
            let mut heights = [b'0'; 6];
            for _ in 0..blocks {
                let open = Vec::from_iter((0..6).filter(|&column| heights[column] < b'7'));
                heights[random.choice(open).unwrap()] += 1;
            }

            let mut player = start.clone();
            player.0.wait(random.u32(..26));
            player.arrange(str::from_utf8(&heights)?, score, random.u8(2..=4))?;
            player.drop_in(4)?;
            player
                .0
                .check_frames()
                .context(format!("{blocks} blocks, {score} points"))?;
            worst = worst.max(player.0.worst_frame);
        }
    }
    println!("worst frame: {worst} cycles");
    Ok(())
}

#[test]
fn any_well_is_drawn_in_time_while_a_block_falls_and_adds_up() -> Result<()> {
    draw_wells_of_every_size(0)
}

#[test]
#[ignore = "plays 1,700 wells"]
fn slow_any_well_is_drawn_in_time_with_many_seeds() -> Result<()> {
    (1..=10).try_for_each(draw_wells_of_every_size)
}

#[test]
fn a_greater_award_is_celebrated_for_longer() -> Result<()> {
    let mut lengths = Vec::new();
    for (digits, points) in [("555554", "100"), ("666665", "200"), ("777776", "500")] {
        let mut player = Player::start(Cabinet::with_checks("numeris")?);
        player.arrange(digits, 0, 1)?;
        player.release_over(5)?;

        let shows_points = |cabinet: &Cabinet| {
            let mut middle = Area::on_page(-55, 55, -22, 24).strokes(cabinet.session.strokes());
            middle.retain(|stroke| stroke.intensity == 0x7F);
            rotor_game_tests::glyphs::read(&middle) == points
        };
        player.0.wait_until(100, points, shows_points)?;
        lengths.push(
            player
                .0
                .wait_until(200, "well", |cabinet| !shows_points(cabinet))?,
        );
        player.0.check_findings()?;
    }
    assert!(lengths.is_sorted() && lengths[2] > 2 * 50, "{lengths:?}");
    Ok(())
}

#[test]
fn the_tutorial_waits_and_shows_a_sum_a_carry_a_rectangle_and_the_edge() -> Result<()> {
    let mut player = Player(Cabinet::with_checks("numeris")?);
    player.0.pick(1);
    player.0.wait(400);
    assert_eq!(player.block().unwrap().row, 9);

    player.release_over(5)?;
    player.0.wait(60);
    assert!(player.0.shows("GO TO THE 2") && player.digits() == "002000");

    for (task, column, sum, moral) in [
        ("GO TO THE 2", 2, "2+3=5", "BLOCKS ADD UP"),
        ("NOW THE 4", 3, "4+4=10", "8 CARRIES 1 LEFT"),
        ("ALL TO 5", 2, "2+3=5", "6 OR 7 PAY MORE"),
        ("AND THE 7?", 0, "7+1=10", "THAT IS GAME OVER"),
    ] {
        player.0.wait_for_line(200, task)?;
        player.0.wait(TRANSITION);
        let has_500 = |player: &Player| player.marks().contains(&(7, "500".into()));
        assert!(task == "ALL TO 5" || has_500(&player), "{task}");

        player.release_over(column)?;
        player
            .0
            .wait_until(20, sum, |cabinet| Player(cabinet.clone()).sum() == sum)?;
        player.0.wait_for_line(200, moral)?;
        assert!(has_500(&player), "{moral}: {:?}", player.marks());
    }
    player.0.wait_for_line(200, "TUTORIAL")?;
    println!(
        "worst frame of the tutorial: {} cycles",
        player.0.worst_frame
    );
    assert_eq!(player.0.bios_high_score(), "0");
    assert_eq!(player.0.saves(), Cabinet::with_checks("numeris")?.saves());
    player.0.check_findings()
}

#[test]
fn left_alone_the_title_plays_the_tutorial_until_a_button_is_pressed() -> Result<()> {
    let mut cabinet = Cabinet::with_checks("numeris")?;
    cabinet.wait_for_line(800, "BLOCKS ADD UP")?;
    let mut interrupted = cabinet.clone();
    cabinet.wait_for_line(1500, "THAT IS GAME OVER")?;
    cabinet.wait_for_line(200, "PLAY")?;

    interrupted.press(4);
    interrupted.wait(20);
    assert!(interrupted.shows("PLAY"));
    cabinet.check_findings()
}

#[test]
fn the_help_has_three_pages_and_returns_to_the_title() -> Result<()> {
    let mut cabinet = Cabinet::with_checks("numeris")?;
    cabinet.pick(2);
    for line in [
        "7 HIGH  500",
        "8 BLOCKS BECOME",
        "2 3 4  DROP",
        "DESIGNED BY YPRIT",
    ] {
        cabinet.wait(20);
        assert!(cabinet.shows(line), "{:?}", cabinet.lines());
        cabinet.pick(0);
    }
    cabinet.check_findings()
}

#[test]
fn the_music_comes_back_after_an_award_and_the_pause_switches_it_off() -> Result<()> {
    let is_heard = |player: &mut Player| {
        player.0.wait(30);
        player.0.session.console().probe().psg_registers()[8..10] != [0; 2]
    };
    let mut player = playing()?;
    player.arrange("555554", 0, 1)?;
    player.drop_in(5)?;
    assert!(is_heard(&mut player));

    player.0.press(1);
    player.0.pick(3);
    assert!(player.0.shows("MUSIC OFF") && !is_heard(&mut player));
    player.0.pick(0);
    assert!(player.0.shows("MUSIC ON") && is_heard(&mut player));
    Ok(())
}

#[test]
fn fireworks_keep_clear_of_the_results_words() -> Result<()> {
    let mut player = playing()?;
    player.arrange("700000", 900, 1)?;
    player.drop_in(0)?;
    player.result()?;

    let count = |cabinet: &Cabinet, area: Area| area.strokes(cabinet.session.strokes()).len();
    let words = |cabinet: &Cabinet| {
        [
            (-100, 100, 10, 120),
            (-42, 42, -55, 10),
            (-100, 100, -120, -55),
        ]
        .map(|(left, right, bottom, top)| count(cabinet, Area::on_page(left, right, bottom, top)))
    };
    let (first, mut rays) = (words(&player.0), 0);
    for _ in 0..256 {
        player.0.wait(1);
        assert_eq!(words(&player.0), first);
        rays += count(&player.0, Area::on_page(42, 100, -55, 10));
    }
    assert!(rays > 0 && player.0.shows("NEW BEST"));
    player.0.check_frames()
}

#[test]
fn a_score_earns_a_rank() -> Result<()> {
    for (score, rank) in [
        (200, "BIT"),
        (300, "NIBBLE"),
        (1000, "BYTE"),
        (7900, "WORD"),
        (8000, "GURU"),
    ] {
        let mut player = playing()?;
        player.arrange("700000", score, 1)?;
        player.drop_in(0)?;
        assert_eq!(player.result()?, score);
        assert!(player.0.shows(rank));
        player.0.wait(200);
        player.0.check_frames()?;
    }
    Ok(())
}
