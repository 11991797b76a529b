//! The map of the levels.

use anyhow::Result;
use rotor_puzzle::Direction;

use super::*;

/// The feet of a chapter's numbers, as x and y, in their order.
const CORNERS: [(i32, i32); 6] = [
    (-38, 66),
    (38, 66),
    (76, 2),
    (38, -62),
    (-38, -62),
    (-76, 2),
];

/// The chapter, and each level's number and stars.
fn read_map(player: &mut Player) -> (Option<usize>, [(Option<usize>, usize); 6]) {
    player.cabinet.wait(TRANSITION);
    let screen = player.screen();
    let levels = CORNERS.map(|(x, y)| {
        let number = screen.read(Area::on_page(x - 12, x + 12, y - 1, y + 12));
        (
            number,
            stars_in(player, Area::on_page(x - 18, x + 18, y - 15, y - 2)),
        )
    });
    (screen.read(Area::on_page(-12, 12, -18, 6)), levels)
}

#[test]
fn the_map_gives_the_stars_of_a_record_that_the_first_release_stored() -> Result<()> {
    // Level 1 has a par of 3, and so does the coach.
    let mut player = with_chip(&record(1, 500, &[6, 4, 0, 200, 4]))?;
    player.cabinet.pick(MAP);
    let (chapter, levels) = read_map(&mut player);
    assert_eq!(chapter, Some(1));
    assert_eq!(levels.map(|(_, stars)| stars), [2, 3, 0, 1, 3, 0]);
    Ok(())
}

#[test]
fn the_stick_reaches_every_level_and_a_full_map_fits_its_frame() -> Result<()> {
    let pars = Vec::from_iter(title().levels.iter().map(|level| level.par as u8));
    let mut player = with_chip(&record(2, 0, &pars))?;
    player.cabinet.pick(MAP);

    for (index, level) in title().levels.iter().enumerate() {
        let first = index / 6 * 6 + 1;
        let levels = std::array::from_fn(|slot| (Some(first + slot), 3));
        assert_eq!(read_map(&mut player), (Some(index / 6 + 1), levels));
        assert_eq!(player.cabinet.reads("CHAPTER"), index % 6 == 0);
        player.cabinet.wait_for_line(2 * SECOND, &level.name)?;
        player.push(Direction::Right);
    }

    for way in [
        Direction::Up,
        Direction::Left,
        Direction::Down,
        Direction::Down,
    ] {
        player.push(way);
    }
    player.open_menu()?;
    assert_eq!(player.screen().menu_level(), Some(6));
    player.cabinet.check_frames()
}

#[test]
fn an_arcade_game_shows_the_map_as_it_enters_a_chapter() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 6)?;
    player.solve()?;
    await_words(&mut player, 7 * SECOND, "CHAPTER")?;
    assert_eq!(read_map(&mut player).0, Some(2));
    player.index += 1;
    player.await_play().map(drop)
}
