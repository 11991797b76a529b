mod arcade;
mod builds;
mod controls;
mod frames;
mod mame;
mod menu;
mod pixels;
mod saves;
mod training;

use std::sync::OnceLock;

use anyhow::Result;
use rotor_game_tests::rotor::{GameMode, Player, bundled_levels};
use rotor_game_tests::{Cabinet, TestCabinet};
use rotor_puzzle::Turn;
use vectrex_harness::Options;

const SECOND: u32 = 50;
/// Levels with something in particular to show: a triangle and a square; and four squares.
const COTTAGE: usize = 9;
const WINDOW: usize = 38;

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
    player.cabinet.wait((seconds - 1) * SECOND);
    player
        .cabinet
        .wait_for_line(SECOND + 2, "TIME UP")
        .map(drop)
}
