//! Other builds of the same sources.

use anyhow::{Context, Result};
use rayon::prelude::*;
use rotor_game_tests::rotor::load_levels;
use rotor_puzzle::{Budget, Level, Search, Solver};
use rotor_rom::{Dialect, Optimisation, Recipe, Toolchain, files};

use super::*;

fn build(toolchain: Toolchain, trial_level: Option<&str>) -> Result<Player> {
    let work = tempfile::tempdir()?;
    let paths = [work.path().join("level.toml")];
    let mut levels = bundled_levels()?;
    if let Some(file) = trial_level {
        let level = Level::parse(file.as_bytes())?;
        let report = rotor_puzzle::prove(
            &level,
            &mut Solver::new(&level.board, Budget::untimed()),
            Search::IfMissing,
        )?;
        assert_eq!(report.problems, []);
        files::write(
            &paths[0],
            rotor_puzzle::with_findings(file.as_bytes(), &report.playable.unwrap()).unwrap(),
        )?;
        levels = load_levels(&paths)?;
    }
    let (cart, trial_levels) = (
        &rotor_game_tests::project("cart"),
        trial_level.map(|_| &paths[..]),
    );
    let rom = rotor_rom::build_game(&Recipe {
        cart,
        game: "rotor",
        toolchain,
        work: work.path(),
        trial_levels,
    })?;
    let mut player = Player::new(Cabinet::start(&rom.image, Options::default())?, levels);
    player.open_menu()?;
    Ok(player)
}

#[test]
fn a_designers_name_stays_text_on_the_cartridge() -> Result<()> {
    let file = "name = '*/ \"É\\ %s'\nseconds = 20\ncells = [[0,0],[1,0],[2,0],[3,0]]\nrotors = [[1,2],[2,3],[3,4]]";
    let mut player = build(Toolchain::default(), Some(file))?;
    assert!(
        player.cabinet.shows("*/ \"E\\ %S"),
        "{:?}",
        player.cabinet.lines()
    );
    player.cabinet.wait_for_line(3 * SECOND, "PAR 3")?;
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
    let mut player = build(Toolchain::default(), Some(&file))?;
    assert!(player.level().plain_rotors);
    player = arcade::play_every_level(player)?;
    player.cabinet.check_frames()
}

#[test]
#[ignore = "builds and plays six cartridges"]
fn slow_every_dialect_and_optimisation_level_plays_to_victory() -> Result<()> {
    let levels = [Optimisation::None, Optimisation::Basic, Optimisation::Full];
    let builds = levels.map(|optimisation| {
        [Dialect::Cmoc, Dialect::C99].map(|dialect| Toolchain::Vxcc {
            dialect,
            optimisation,
        })
    });
    builds.as_flattened().par_iter().try_for_each(|&toolchain| {
        let player = build(toolchain, None)
            .and_then(arcade::play_every_level)
            .with_context(|| format!("{toolchain:?}"))?;
        println!("{toolchain:?}: worst frame {}", player.cabinet.worst_frame);
        Ok(())
    })
}
