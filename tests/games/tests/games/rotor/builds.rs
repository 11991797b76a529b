//! Other builds of the same sources, and packs of other levels.

use anyhow::{Context, Result};
use rayon::prelude::*;
use rotor_puzzle::Playable;
use rotor_rom::{Dialect, Edition, Optimisation, Style};

use super::*;

fn build(style: Style) -> Result<Player> {
    let rom = rotor_game_tests::build("rotor", style, Edition::Plain)?;
    open(&rom.image, bundled_levels()?)
}

fn pack(file: &str) -> Result<Player> {
    let (rom, mut proofs) = rotor_game_tests::pack(&[file])?;
    open(&rom.image, vec![proofs.remove(0).report.playable.unwrap()])
}

fn open(rom: &[u8], levels: Vec<Playable>) -> Result<Player> {
    let mut player = Player::new(Cabinet::start(rom, Options::default())?, levels);
    player.open_menu()?;
    Ok(player)
}

#[test]
fn a_designers_name_stays_text_on_the_cartridge() -> Result<()> {
    let file = "name = '*/ \"É\\ %s'\nseconds = 20\ncells = [[0,0],[1,0],[2,0],[3,0]]\n\
                rotors = [[1,2],[2,3],[3,4]]";
    let player = pack(file)?;
    assert!(
        player.cabinet.shows("*/ \"E\\ %S"),
        "{:?}",
        player.cabinet.lines()
    );
    arcade::play_every_level(player)?.cabinet.check_frames()
}

#[test]
#[ignore = "searches a board of 16! positions"]
fn slow_the_engine_takes_sixteen_numbers() -> Result<()> {
    let cells = Vec::from_iter((0..16).map(|cell| [cell % 4, cell / 4]));
    let rotors = Vec::from_iter(
        [1, 2, 3, 5, 6, 7, 9, 10, 11].map(|cell| [cell, cell + 1, cell + 5, cell + 4]),
    );
    let file = format!("name = 'Sixteen'\nseconds = 90\ncells = {cells:?}\nrotors = {rotors:?}");
    let mut player = pack(&file)?;
    assert!(player.level().plain_rotors);
    player = arcade::play_every_level(player)?;
    player.cabinet.check_frames()
}

#[test]
#[ignore = "builds and plays six cartridges"]
fn slow_every_dialect_and_optimisation_level_plays_to_victory() -> Result<()> {
    let levels = [Optimisation::None, Optimisation::Basic, Optimisation::Full];
    let builds = levels.map(|optimisation| {
        [Dialect::Cmoc, Dialect::C99].map(|dialect| Style {
            dialect,
            optimisation,
        })
    });
    builds.as_flattened().par_iter().try_for_each(|&style| {
        let player = build(style)
            .and_then(arcade::play_every_level)
            .with_context(|| format!("{style:?}"))?;
        println!("{style:?}: worst frame {}", player.cabinet.worst_frame);
        Ok(())
    })
}
