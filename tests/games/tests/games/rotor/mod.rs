mod arcade;
mod builds;
mod coach;
mod controls;
mod frames;
mod mame;
mod map;
mod menu;
mod music;
mod picture;
mod pixels;
mod results;
mod saves;
mod training;
mod tutorial;

use std::sync::OnceLock;

use anyhow::Result;
use rotor_game_tests::glyphs::Area;
use rotor_game_tests::rotor::{GameMode, Player, bundled_levels};
use rotor_game_tests::{Cabinet, TestCabinet};
use rotor_puzzle::Turn;
use vectrex_harness::Options;

const SECOND: u32 = 50;
/// Levels with something in particular to show: a triangle and a square; and four squares.
const COTTAGE: usize = 9;
const WINDOW: usize = 38;
/// A new screen can be read after this many frames.
const TRANSITION: u32 = 9;

/// The title's menu, from the top.
const MAP: usize = 1;
const TUTORIAL: usize = 2;
const HELP: usize = 3;
/// The pause menu in training. Arcade mode's lacks the coach and the new deal.
const RESUME: usize = 0;
const COACH: usize = 1;
const NEW_DEAL: usize = 2;
const QUIT_TRAINING: usize = 3;
const QUIT_ARCADE: usize = 1;

fn power_on(options: Options) -> Result<Player> {
    Ok(Player::new(
        Cabinet::with_game("rotor", options)?,
        bundled_levels()?,
    ))
}

fn title() -> Player {
    static TITLE: OnceLock<Player> = OnceLock::new();
    TITLE
        .get_or_init(|| power_on(Options::default()).unwrap())
        .clone()
}

fn menu() -> Result<Player> {
    let mut player = title();
    player.open_menu()?;
    Ok(player)
}

fn playing(mode: GameMode, level: usize) -> Result<Player> {
    let mut player = menu()?;
    player.start(mode, level)?;
    Ok(player)
}

fn clockwise(rotor: usize) -> Turn {
    Turn {
        rotor,
        clockwise: true,
    }
}

/// Lets the clock run out, and stops on the screen that says so.
fn time_out(player: &mut Player) -> Result<()> {
    let seconds = player.screen().clock().unwrap() as u32;
    player.cabinet.wait(seconds * SECOND + SECOND / 2);
    await_words(player, SECOND, "TIME UP")
}

fn await_words(player: &mut Player, most_frames: u32, words: &str) -> Result<()> {
    let cabinet = &mut player.cabinet;
    cabinet.wait_until(most_frames, words, |cabinet| cabinet.reads(words))?;
    Ok(())
}

/// Makes turns that cancel out, about this many of them.
fn waste_turns(player: &mut Player, turns: usize) -> Result<()> {
    let first = player.solution()?[0];
    let back = Turn {
        clockwise: !first.clockwise,
        ..first
    };
    for _ in 0..turns / 2 {
        player.press_turn(first)?;
        player.press_turn(back)?;
    }
    player.cabinet.wait(SECOND);
    Ok(())
}

/// Gives an arcade game the longest figures that it can have: 12 lives, and a score of 8,889.
fn lengthen_header(player: &mut Player) -> Result<()> {
    Ok(player
        .cabinet
        .session
        .set_variable("game", &[0, 12, 0, 0x22, 0xB9])?)
}

/// A console whose save chip holds these bytes.
fn with_chip(memory: &[u8]) -> Result<Player> {
    Ok(Player {
        cabinet: Cabinet::with_saves("rotor", memory)?,
        ..title()
    })
}

/// The first slot of a save chip, made here from the format's description.
fn record(version: u8, high_score: u16, best_turns: &[u8]) -> Vec<u8> {
    let mut slot = high_score.to_be_bytes().to_vec();
    slot.extend(best_turns);
    slot.resize(56, 0);
    slot.extend([b'R', version, 1, 0, 0, 0]);

    let mut crc = 0xFFFF_u16;
    for &byte in &slot {
        crc ^= u16::from(byte) << 8;
        for _ in 0..8 {
            let polynomial = if crc & 0x8000 == 0 { 0 } else { 0x1021 };
            crc = crc << 1 ^ polynomial;
        }
    }
    slot.extend(crc.to_be_bytes());
    slot
}

/// The lines of the small stars in a part of the page, five to a star.
fn stars_in(player: &Player, area: Area) -> usize {
    area.strokes(player.screen().strokes).len() / 5
}

/// Waits for the title to show it.
fn best_score(player: &mut Player) -> Result<usize> {
    player
        .cabinet
        .wait_for_line(8 * SECOND, "UNOFFICIAL REMAKE")?;
    let line = player.cabinet.lines().pop().unwrap();
    Ok(line.trim_start_matches("BEST ").parse()?)
}

/// The stars and the fewest turns that the options show for their level.
fn level_record(player: &mut Player) -> (usize, Option<usize>) {
    player.cabinet.wait(3 * SECOND / 2);
    let stars = stars_in(player, Area::on_page(-18, 18, -76, -63));
    let turns = player.screen().read(Area::on_page(4, 40, -98, -84));

    // A level with no record goes on showing its name there.
    let shows_name = player.cabinet.lines().len() > 1;
    if shows_name {
        (0, None)
    } else {
        (stars, turns)
    }
}
