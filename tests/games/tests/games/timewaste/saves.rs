//! The save chip: high scores, the active level, and the boss key.

use anyhow::Result;
use rotor_game_tests::{Cabinet, TestCabinet, from_hex};

use super::model::Board;
use super::player::Player;

const POSITION: [&str; 9] = ["aB..*", "", "..@.v", "", "", "", "", "", "V.......c"];

fn with_saves(memory: &[u8]) -> Result<Player> {
    let mut cabinet = Cabinet::with_saves("timewaste", memory)?;
    cabinet.wait(10);
    Ok(Player(cabinet))
}

fn best(player: &mut Player) -> String {
    player.choose(1);
    let line = player.number_at(-71);
    player.press(1);
    line
}

/// Level 3 is active with a best of 4321, and the boss key has put away `POSITION` with 77 points.
fn sample() -> Result<Vec<u8>> {
    from_hex(include_str!("save-format-1.hex"))
}

#[test]
fn format_1_is_what_is_written() -> Result<()> {
    let mut player = with_saves(&[])?;
    player.choose(1);
    player.choose_level(3)?;
    player.start()?;
    player.arrange(&Board::parse(&POSITION), 4321);
    player.give_up(2);
    player.settle()?;
    player.arrange(&Board::parse(&POSITION), 77);
    player.press(2);
    player.0.wait(100);
    assert_eq!(player.0.saves(), sample()?);
    player.0.check_frames()
}

#[test]
fn format_1_opens_whole_and_its_game_is_offered_until_it_ends() -> Result<()> {
    let mut player = with_saves(&sample()?)?;
    assert!(player.0.shows("CONTINUE") && player.number_at(-39) == "3");
    assert_eq!(
        (best(&mut player), player.0.bios_high_score()),
        ("4321".into(), "4321".into())
    );
    player.start()?;
    assert_eq!(
        (player.board(), player.score()),
        (Board::parse(&POSITION), 77)
    );
    player.give_up(4);
    player.0.wait(100);
    assert!(with_saves(&player.0.saves())?.0.shows("PLAY"));
    player.0.check_frames()
}

#[test]
fn the_boss_key_blanks_at_once_even_in_a_move_or_a_dialog_and_says_when_it_has_saved() -> Result<()>
{
    for interrupted in [4, 1, 3] {
        let mut player = with_saves(&[])?;
        player.start()?;
        player.arrange(&Board::parse(&["a"]), 0);
        player.pick((0, 0))?;
        player.go_to((8, 8));
        player.press(interrupted);
        player.0.press(2);
        for _ in 0..20 {
            assert_eq!(player.0.session.strokes(), []);
            player.0.wait(1);
        }
        player.0.wait_for_line(100, "SAFE TO SWITCH OFF")?;
        assert_eq!(
            player.0.session.console().probe().psg_registers()[8..11],
            [0; 3]
        );
        let mut next_day = with_saves(&player.0.saves())?;
        next_day.start()?;
        player.press(2);
        player.settle()?;
        assert_eq!(next_day.board(), player.board());
        assert_eq!(player.board().0.len(), if interrupted == 4 { 4 } else { 1 });
        player.0.check_frames()?;
    }
    Ok(())
}

#[test]
fn the_music_stays_off_after_a_restart_whatever_the_number_of_levels() -> Result<()> {
    for levels in [2, 5, 20] {
        let text = format!(
            "TIMEWASTE\n{levels}\n{levels}\n{}",
            "5 5 0 0 0 0\n".repeat(levels)
        );
        let (pack, _) = rotor_tables::timewaste::pack("twcfg.txt", text.as_bytes()).unwrap();
        let mut memory = Vec::new();

        for (label, best) in [
            ("MUSIC ON", "0"),
            ("MUSIC OFF", "9999"),
            ("MUSIC ON", "9999"),
        ] {
            let mut player = Player(Cabinet::with_pack("timewaste", &pack, &memory)?);
            player.0.wait(10);
            assert_eq!(player.0.bios_high_score(), best);
            player.start()?;

            // The last level's score is the switch's neighbour.
            player.arrange(&Board::parse(&POSITION), 9999);
            player.give_up(2);
            player.settle()?;
            player.press(1);
            assert!(player.0.shows(label), "{levels} levels");
            player.choose(6);
            player.0.wait(250);
            player.0.check_frames()?;
            memory = player.0.saves();
        }
    }
    Ok(())
}

#[test]
fn the_title_and_the_result_leave_time_to_save() -> Result<()> {
    let mut player = with_saves(&sample()?)?;
    player.start()?;
    player.arrange(&Board::parse(&POSITION), 8888);
    player.give_up(4);
    player.0.wait(150);
    assert_eq!(best(&mut with_saves(&player.0.saves())?), "8888");

    player.press(4);
    player.choose(1);
    player.choose_level(5)?;
    player.0.wait(150);
    assert_eq!(with_saves(&player.0.saves())?.number_at(-39), "5");
    Ok(())
}

#[test]
fn a_power_cut_leaves_the_old_high_score_or_the_new_and_never_half_a_game() -> Result<()> {
    let mut player = with_saves(&sample()?)?;
    player.start()?;
    player.arrange(&Board::parse(&POSITION), 5000);
    player.press(1);
    player.choose(4);
    player.0.tap(vectrex_harness::Controller::DOWN);
    player.0.press(4);
    let mut memories = std::collections::BTreeSet::new();
    for seed in 0..2000 {
        let now = player.0.session.console().cycle();
        player.0.session.run_until(now + 2500, None);
        memories.insert(
            player
                .0
                .session
                .console()
                .save_memory_after_power_cut(seed)
                .unwrap()[..128]
                .to_vec(),
        );
    }
    let mut bests = std::collections::BTreeSet::new();
    for memory in &memories {
        let mut next = with_saves(memory)?;
        bests.insert(best(&mut next));
        if next.0.shows("CONTINUE") {
            next.start()?;
            assert_eq!((next.board(), next.score()), (Board::parse(&POSITION), 77));
        }
    }
    assert!(memories.len() > 20 && Vec::from_iter(bests) == ["4321", "5000"]);
    Ok(())
}

#[test]
fn changing_a_parameter_resets_that_levels_score_and_game() -> Result<()> {
    // The same ROM, but level 3 has another fingerprint, as a build gives it when a parameter
    // changes.
    let mut player = with_saves(&sample()?)?;
    let mut rom = player.0.session.console().rom().to_vec();
    let third_level = rom.windows(3).rposition(|bytes| bytes == [9, 5, 40]);
    rom[third_level.unwrap() + 3] ^= 1;
    let mut options = vectrex_harness::Options::default();
    options.save_chip = Some(vectrex_harness::emulator::SaveChip::Ds2431);
    player.0.session = vectrex_harness::Session::with_options(&rom, rotor_cart::BIOS, &options)?;
    player.0.session.console_mut().save_memory_mut().unwrap()[..128].copy_from_slice(&sample()?);
    player.0.boot()?;
    player.0.wait(10);
    assert!(player.0.shows("PLAY") && player.number_at(-39) == "3");
    assert_eq!(best(&mut player), "0");
    Ok(())
}

#[test]
fn a_pack_of_twenty_levels_keeps_their_scores_but_promises_no_game() -> Result<()> {
    let level = "# name: WWWWWWWWWWWW\n60 22 40 999 999 0\n";
    let text = format!("TIMEWASTE\n20\n20\n{}", level.repeat(20));
    let (pack, _) = rotor_tables::timewaste::pack("twcfg.txt", text.as_bytes()).unwrap();
    let power_on = |memory: &[u8]| {
        let mut cabinet = Cabinet::with_pack("timewaste", &pack, memory)?;
        cabinet.wait(10);
        anyhow::Ok(Player(cabinet))
    };

    let mut player = power_on(&[])?;
    assert_eq!(player.number_at(-39), "20");
    player.start()?;
    player.press(2);
    assert_eq!(player.0.lines(), ["PAUSED"]);
    player.press(4);
    player.settle()?;
    player.arrange(&Board::parse(&POSITION), 8888);
    player.give_up(4);
    player.0.wait(250);
    player.0.check_frames()?;

    let mut next_day = power_on(&player.0.saves())?;
    assert_eq!(best(&mut next_day), "8888");
    next_day.choose(1);
    next_day.choose_level(19)?;
    assert_eq!(best(&mut next_day), "0");
    next_day.0.check_frames()
}
