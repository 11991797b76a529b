use anyhow::Result;
use rotor_game_tests::from_hex;

use super::*;

/// Level 1 solved in 3 turns and a high score of 222, in the first slot. This sample of format 1
/// must always load.
const FORMAT_1: &str = include_str!("save-format-1.hex");
/// The same in format 2, with the music switched off.
const FORMAT_2: &str = include_str!("save-format-2.hex");

/// The title's high score, and level 1's stars and fewest turns.
fn records(mut player: Player) -> Result<(usize, usize, Option<usize>)> {
    let score = best_score(&mut player)?;
    player.open_menu()?;
    let (stars, turns) = level_record(&mut player);
    Ok((score, stars, turns))
}

/// Solves level 1 with this many turns to spare, and quits at the start of level 2. Returns the
/// score.
fn play_briefly(player: &mut Player, wasted_pairs: usize) -> Result<usize> {
    player.open_menu()?;
    player.start(GameMode::Arcade, 1)?;
    let solution = player.solution()?;
    (0..2 * wasted_pairs).try_for_each(|_| player.turn(solution[0]))?;
    player.finish(&solution)?;
    player.index += 1;
    player.await_play()?;
    let score = player.screen().score().unwrap();
    player.pause_and_pick(QUIT_ARCADE)?;
    Ok(score)
}

#[test]
fn the_high_score_and_best_turns_outlast_the_power() -> Result<()> {
    let mut player = with_chip(&[])?;
    let score = play_briefly(&mut player, 1)?;
    player.cabinet.wait(3 * SECOND);
    player.cabinet.check_frames()?;
    let mut player = with_chip(&player.cabinet.saves())?;
    assert_eq!(records(player.clone())?, (score, 2, Some(5)));

    let saved = player.cabinet.saves();
    play_briefly(&mut player, 2)?;
    player.cabinet.wait(3 * SECOND);
    assert_eq!(player.cabinet.saves(), saved, "a worse game writes nothing");
    Ok(())
}

#[test]
fn format_1_loads_with_stars_for_its_turns_and_is_kept_by_the_next_save() -> Result<()> {
    let mut player = with_chip(&from_hex(FORMAT_1)?)?;
    assert_eq!(records(player.clone())?, (222, 3, Some(3)));

    player.open_menu()?;
    player.start(GameMode::Training, 2)?;
    player.solve()?;
    player.cabinet.wait(8 * SECOND);
    let memory = player.cabinet.saves();
    assert_eq!(memory[64..68], [0, 222, 3, 4]);
    assert_eq!(memory[120..122], [b'R', 2]);
    assert_eq!(records(with_chip(&memory)?)?, (222, 3, Some(3)));
    Ok(())
}

#[test]
fn format_2_loads() -> Result<()> {
    let mut player = with_chip(&from_hex(FORMAT_2)?)?;
    assert_eq!(records(player.clone())?, (222, 3, Some(3)));
    player.open_menu()?;
    player.start(GameMode::Training, 1)?;
    player.chord(1, 4);
    assert!(player.cabinet.shows("MUSIC OFF"));
    Ok(())
}

#[test]
fn a_damaged_record_is_not_believed() -> Result<()> {
    for byte in [0, 2, 55, 58, 63] {
        let mut memory = from_hex(FORMAT_1)?;
        memory[byte] ^= 0x10;
        let cabinet = Cabinet::with_saves("rotor", &memory)?.replacing_records()?;
        let player = Player::new(cabinet, bundled_levels()?);
        assert_eq!(records(player)?, (0, 0, None), "byte {byte}");
    }
    Ok(())
}

#[test]
fn a_newer_record_is_left_alone() -> Result<()> {
    let mut player = with_chip(&record(3, 222, &[3]))?;
    let before = player.cabinet.saves();
    play_briefly(&mut player, 0)?;
    player.cabinet.wait(3 * SECOND);
    assert_eq!(player.cabinet.saves(), before);
    Ok(())
}

#[test]
fn the_game_is_the_same_with_the_chip_and_without() -> Result<()> {
    let mut players = [with_chip(&[])?, power_on(Options::default())?];
    let mut outcomes = Vec::new();
    for player in &mut players {
        player.open_menu()?;
        player.start(GameMode::Arcade, COTTAGE)?;
        player.solve()?;
        player.index += 1;
        player.await_play()?;
        outcomes.push((player.screen().score().unwrap(), player.position()?));
    }
    assert_eq!(outcomes[0], outcomes[1]);
    Ok(())
}

#[test]
fn a_power_cut_at_any_moment_of_a_save_leaves_the_old_record_or_the_new() -> Result<()> {
    // Both slots are in use, so the save overwrites a valid older record.
    let mut player = with_chip(&[])?;
    let old = (play_briefly(&mut player, 2)?, 1, Some(7));
    player.cabinet.wait(3 * SECOND);
    player.cabinet.pick(1);
    player.open_menu()?;
    player.start(GameMode::Training, 1)?;
    player.solve()?;
    let new = (old.0, 3, Some(3));

    // A 1-Wire slot is over 90 cycles long, so a cut every 40 falls within each.
    let mut remains = vec![player.cabinet.saves()];
    let console = player.cabinet.session.console_mut();
    for cut in 0..4 * 1_500_000 / 40 {
        console.run(40);
        // Each seed tears the row in another way.
        let memory = console.save_memory_after_power_cut(cut % 8).unwrap()[..128].to_vec();
        if !remains.contains(&memory) {
            remains.push(memory);
        }
    }
    assert!(
        remains.len() > 16,
        "only {} states of the chip",
        remains.len()
    );
    assert_eq!(records(with_chip(&remains[0])?)?, old);
    assert_eq!(records(with_chip(&player.cabinet.saves())?)?, new);
    for memory in remains {
        let found = records(with_chip(&memory)?)?;
        assert!(found == old || found == new, "{found:?} from {memory:02X?}");
    }
    Ok(())
}

#[test]
fn a_pack_shows_its_own_records_and_no_other_packs() -> Result<()> {
    let levels = bundled_levels()?;
    let with_pack = |first: usize, memory: &[u8]| -> Result<Player> {
        let own = levels[first..][..2].to_vec();
        let pack = rotor_tables::Pack {
            title: "MINE".into(),
            author: String::new(),
            levels: own
                .iter()
                .map(|level| rotor_tables::rotor::encode(level).unwrap())
                .collect(),
            puzzles: own.iter().map(rotor_tables::rotor::puzzle).collect(),
        };
        Ok(Player::new(
            Cabinet::with_pack("rotor", &pack, memory)?,
            own,
        ))
    };

    let mut player = with_pack(0, &[])?;
    play_briefly(&mut player, 0)?;
    player.cabinet.wait(3 * SECOND);
    let memory = player.cabinet.saves();

    let first_record = |mut player: Player| player.open_menu().map(|()| level_record(&mut player));
    assert_eq!(first_record(with_pack(0, &memory)?)?, (3, Some(3)));

    let mut other_pack = with_pack(1, &memory)?;
    other_pack.cabinet = other_pack.cabinet.replacing_records()?;
    assert_eq!(first_record(other_pack)?, (0, None));

    let bundled = Cabinet::with_saves("rotor", &memory)?.replacing_records()?;
    assert_eq!(
        first_record(Player::new(bundled, levels.clone()))?,
        (0, None)
    );
    Ok(())
}

#[test]
fn the_score_is_kept_as_each_level_is_solved() -> Result<()> {
    let mut player = with_chip(&[])?;
    player.open_menu()?;
    player.start(GameMode::Arcade, 1)?;
    let score = 100 - player.level().par + player.solve()?;
    player.cabinet.wait(8 * SECOND);
    assert_eq!(best_score(&mut with_chip(&player.cabinet.saves())?)?, score);
    Ok(())
}

/// A save goes on only in the time that frames have to spare, and many screens have none.
#[test]
fn the_busiest_result_is_saved_before_its_card_has_gone() -> Result<()> {
    for level in [1, 44, 48] {
        let mut player = with_chip(&[])?;
        player.open_menu()?;
        player.start(GameMode::Arcade, level)?;
        lengthen_header(&mut player)?;
        waste_turns(&mut player, 2)?;
        player.solve()?;
        let score = player.result()?.score.unwrap();
        assert_eq!(best_score(&mut with_chip(&player.cabinet.saves())?)?, score);
    }
    Ok(())
}

#[test]
fn the_musics_switch_is_saved_while_the_pause_lasts() -> Result<()> {
    let mut player = with_chip(&[])?;
    player.open_menu()?;
    player.start(GameMode::Training, 48)?;
    player.pause_and_pick(QUIT_TRAINING + 2)?;
    player.cabinet.wait(4 * SECOND);
    assert_eq!(player.cabinet.saves()[..58], record(2, 0x8000, &[])[..58]);
    Ok(())
}
