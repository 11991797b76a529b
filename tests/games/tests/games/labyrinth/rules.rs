//! The rules and the controls, against the model.

use rayon::prelude::*;
use rotor_game_tests::mame::Mame;
use rotor_levels::stick;

use super::*;

/// For the light to reach twelve rooms.
const FRAMES_TO_LIGHT: u32 = 8;

#[derive(Default)]
struct Tally {
    steps: usize,
    rides: usize,
    diamonds_put_back: usize,
}

fn play_at_random(start: &Pair, seed: u64, moves: usize) -> Result<Tally> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut tally = Tally::default();
    let mut pair = start.clone();

    for _ in 0..moves {
        let way = Direction::ALL[random.usize(..4)];
        let player = pair.model.picture.player;
        let taken = pair.model.rating().taken;

        match random.u8(..10) {
            0 => {
                pair.undo()?;
                tally.diamonds_put_back += taken - pair.model.rating().taken;
            }
            1..4 => {
                pair.act(Slide(way))?;
                tally.rides += usize::from(pair.model.picture.player != player);
            }
            _ if pair.act(Walk(way))? => {
                pair.cabinet.check_frames()?;
                pair = start.clone();
            }
            _ => tally.steps += usize::from(pair.model.picture.player != player),
        }
    }
    pair.cabinet.check_frames()?;
    Ok(tally)
}

#[test]
fn random_play_agrees_with_the_rules_move_by_move() -> Result<()> {
    let large = ["ES EW ESW SW", "NES # NESW NS", "NE . NW N", "# # EW W"];
    let mut starts = vec![Pair::with_own(own_level(&large, "S 4")?)?];
    for index in 0..LEVELS {
        starts.push(Pair::start(index)?);
    }

    let tallies: Vec<Tally> = (starts.into_par_iter().enumerate())
        .map(|(seed, start)| play_at_random(&start, seed as u64, 160))
        .collect::<Result<_>>()?;
    let total = |part: fn(&Tally) -> usize| tallies.iter().map(part).sum::<usize>();
    assert!(total(|tally| tally.steps) > 100);
    assert!(total(|tally| tally.rides) > 20);
    assert!(total(|tally| tally.diamonds_put_back) > 3);
    Ok(())
}

#[test]
fn chevrons_show_which_tiles_can_slide_and_light_shows_where_the_player_can_walk() -> Result<()> {
    (0..LEVELS).into_par_iter().try_for_each(|index| {
        let mut pair = Pair::start(index)?;
        let mut actions = solution(&pair.level)?;
        actions.pop();

        for action in actions {
            pair.act(action)?;
            pair.cabinet.wait(FRAMES_TO_LIGHT);
            let screen = pair.screen();
            let chevrons = screen.chevrons(pair.model.hole());
            assert_eq!(chevrons, pair.model.ways_to_slide(), "level {index}");
            assert_eq!(screen.lit_rooms(), pair.model.rooms_within_reach());
        }
        Ok(())
    })
}

#[test]
fn walking_out_ends_a_level_whatever_was_taken_and_no_slide_counts_as_one() -> Result<()> {
    for (lower_row, stars) in [("N N .", 2), ("N N N", 1)] {
        let last_row = if stars == 2 { "# # #" } else { ". # #" };
        let level = own_level(&["E EW EW", lower_row, last_row], "E 1")?;
        let mut pair = Pair::with_own(level)?;
        assert!(pair.play(&[Walk(Right); 3])?);

        // Two diamonds of four are exactly half, and two of five are not.
        let rating = pair.model.rating();
        assert_eq!((rating.taken, rating.stars, rating.score), (2, stars, 80));
    }
    Ok(())
}

#[test]
fn any_button_or_the_second_stick_slides() -> Result<()> {
    let mut pair = Pair::with_own(own_level(&["ES W", "N ."], "E 1")?)?;
    for (button, way) in [(1, Down), (3, Right), (4, Up)] {
        let button = Controller::button(button);
        pair.cabinet.hold(button, 3);
        pair.cabinet.tap(stick(way).with(button));
        pair.model.act(Slide(way));
    }
    for second in [Controller::LEFT, Controller::REST] {
        let console = pair.cabinet.session.console_mut();
        console.set_controllers([Controller::REST, second]);
        pair.cabinet.wait(FRAMES_TO_GLIDE);
    }
    pair.model.act(Slide(Left));

    assert_eq!(pair.model.slides(), 4);
    pair.compare()
}

#[test]
fn the_last_hundred_slides_can_be_undone_and_no_more() -> Result<()> {
    let mut pair = Pair::with_own(own_level(&["ES EW W", "N # ."], "W 1")?)?;
    for (count, way) in (1..=140).zip([Down, Right, Up, Left].into_iter().cycle()) {
        pair.act(Slide(way))?;
        if count == 60 {
            pair.act(Walk(Right))?;
        }
    }
    assert_eq!(pair.model.rating().taken, 1);

    for _ in 0..100 {
        pair.undo()?;
    }
    pair.cabinet.tap(chord(2, 3));
    pair.cabinet.wait(FRAMES_TO_GLIDE);
    assert_eq!(pair.model.slides(), 40);
    pair.compare()
}

#[test]
#[ignore = "needs MAME"]
fn mame_plays_the_first_level_to_its_best_score() -> Result<()> {
    let mut mame = Mame::start("labyrinth")?;
    mame.boot()?;

    // The title, the story's three cards, and the level's.
    for _ in 0..5 {
        mame.tap(Controller::button(4))?;
        mame.wait(FRAMES_TO_SET_OUT)?;
    }
    for action in solution(&level(0)?)? {
        // MAME changes its inputs in mid-frame, so the button goes down first, as it does under a
        // thumb.
        let button = Controller {
            buttons: input(action).buttons,
            ..Controller::REST
        };
        for controller in [button, input(action), button] {
            mame.hold(controller, 3)?;
        }
    }

    mame.wait(60)?;
    assert_eq!(mame.variable("records")?[2..4], 640u16.to_be_bytes());
    Ok(())
}
