mod frames;
mod model;
mod screen;

use anyhow::{Result, ensure};
use rotor_game_tests::mame::Mame;
use rotor_game_tests::rotor::stick;
use rotor_game_tests::{Cabinet, TestCabinet, from_hex, level_files};
use rotor_puzzle::Budget;
use rotor_puzzle::Direction::{self, *};
use rotor_puzzle::labyrinth::Action::{self, *};
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_rom::Style;
use vectrex_harness::{Controller, Options};

use self::model::Picture;

const TUTORIAL: usize = 0;

fn level(index: usize) -> Result<Labyrinth> {
    Ok(Labyrinth::parse(&level_files("labyrinth")?[index].bytes)?)
}

fn solution(index: usize) -> Result<Vec<Action>> {
    let solution = level(index)?.solve(Labyrinth::USUAL_STATES, &Budget::untimed())?;
    Ok(solution.escape.unwrap().actions)
}

fn input(action: Action) -> Controller {
    match action {
        Walk(way) => stick(way),
        Slide(way) => stick(way).with(Controller::button(2)),
    }
}

/// The cartridge and the model, side by side.
#[derive(Clone)]
struct Pair {
    cabinet: Cabinet,
    model: Picture,
}

impl Pair {
    fn start(index: usize) -> Result<Self> {
        let mut cabinet = Cabinet::with_game("labyrinth", Options::default())?;
        cabinet.pick(if index == TUTORIAL { 2 } else { 1 });
        if index != TUTORIAL {
            cabinet.pick(index - 1);
        }
        Self::enter(cabinet, index)
    }

    fn enter(mut cabinet: Cabinet, index: usize) -> Result<Self> {
        let level = level(index)?;
        cabinet.wait_for_line(5, &level.printable_name())?;
        cabinet.wait(62);
        let pair = Self {
            cabinet,
            model: Picture::of(&level),
        };
        pair.compare().map(|()| pair)
    }

    fn compare(&self) -> Result<()> {
        let shown = screen::read(
            &self.cabinet,
            self.model.tiles.len() as i32,
            self.model.tiles[0].len() as i32,
        )?;
        ensure!(
            shown == self.model,
            "the screen shows\n{shown:?}, but the rules give\n{:?}",
            self.model
        );
        Ok(())
    }

    /// Returns whether the player has left, and then checks the result.
    fn act(&mut self, action: Action) -> Result<bool> {
        self.cabinet.tap(input(action));
        if !self.model.act(action) {
            self.cabinet.wait(4);
            return self.compare().map(|()| false);
        }
        self.cabinet.wait(100);
        let Picture {
            taken,
            diamonds,
            slides,
            ..
        } = self.model;
        let expected = [
            format!("{taken}/{diamonds} DIAMONDS"),
            format!("SLIDES {slides}"),
            format!("SCORE {}", self.model.score()),
        ];
        assert_eq!(
            (self.cabinet.lines(), screen::stars(&self.cabinet, 52)),
            (expected.into(), self.model.stars())
        );
        Ok(true)
    }

    fn play(&mut self, actions: &[Action]) -> Result<bool> {
        actions
            .iter()
            .try_fold(false, |_, &action| self.act(action))
    }
}

#[test]
fn a_designers_level_takes_every_place_after_the_tutorial() -> Result<()> {
    let trial_levels = &level_files("labyrinth")?[2..3];
    let rom = rotor_game_tests::build("labyrinth", Style::default(), Some(trial_levels))?;
    let mut cabinet = Cabinet::start(&rom, Options::default())?;
    cabinet.pick(1);
    assert_eq!(cabinet.lines()[..4], ["HALLWAY"; 4]);
    cabinet.pick(3);
    Pair::enter(cabinet, 2).map(drop)
}

#[test]
fn a_whole_game_with_every_diamond_gets_three_stars_each_and_is_saved() -> Result<()> {
    let mut cabinet = Cabinet::with_checks("labyrinth")?;
    cabinet.pick(0);
    let mut total = 0;
    for index in 1..=4 {
        let mut pair = Pair::enter(cabinet, index)?;
        assert!(pair.play(&solution(index)?)?);
        assert_eq!(pair.model.stars(), 3);
        total += pair.model.score();
        cabinet = pair.cabinet;
        cabinet.press(1);
    }
    // Diamonds and the fewest slides: 5 in 4, 7 in 8, 9 in 11 and 10 in 13.
    assert_eq!(total, 160 + 320 + 930 + 1575);
    cabinet.wait(100);
    assert_eq!(cabinet.lines(), ["FREE AT LAST", "TOTAL 2985", "NEW BEST"]);
    assert_eq!(cabinet.bios_high_score(), "2985");
    println!("worst frame: {} cycles", cabinet.worst_frame);
    cabinet.check_findings()?;
    cabinet.check_frames()?;

    let mut cabinet = Cabinet::with_saves("labyrinth", &cabinet.saves())?;
    assert!(cabinet.shows("BEST 2985"));
    cabinet.pick(1);
    assert_eq!(
        (cabinet.shows("BEST 160"), screen::stars(&cabinet, -42)),
        (true, 3)
    );
    cabinet.check_frames()
}

#[test]
fn format_1_of_the_records_loads() -> Result<()> {
    let mut cabinet =
        Cabinet::with_saves("labyrinth", &from_hex(include_str!("save-format-1.hex"))?)?;
    assert!(cabinet.shows("BEST 1234"));
    cabinet.pick(1);
    cabinet.tap(Controller::UP);
    cabinet.tap(Controller::UP);
    assert_eq!(
        (cabinet.shows("BEST 256"), screen::stars(&cabinet, -42)),
        (true, 2)
    );
    Ok(())
}

#[test]
fn walking_out_ends_a_level_whatever_was_taken_and_no_slide_counts_as_one() -> Result<()> {
    let mut pair = Pair::start(4)?;
    assert!(pair.play(&[Walk(Right); 4])?);
    assert_eq!(
        (pair.model.taken, pair.model.stars(), pair.model.score()),
        (3, 1, 160)
    );
    Ok(())
}

#[test]
fn exactly_half_of_the_diamonds_gives_two_stars() -> Result<()> {
    // The player rides the middle tile to the gap, and leaves the other diamond behind.
    let mut pair = Pair::start(TUTORIAL)?;
    assert!(pair.play(&[Walk(Right), Slide(Right), Walk(Right)])?);
    assert_eq!(
        (pair.model.taken, pair.model.diamonds, pair.model.stars()),
        (1, 2, 2)
    );
    Ok(())
}

#[test]
fn long_random_play_agrees_with_the_rules_move_by_move() -> Result<()> {
    let (mut steps, mut rides) = (0, 0);
    for index in 0..=4 {
        let mut random = fastrand::Rng::with_seed(index as u64);
        let start = Pair::start(index)?;
        let mut pair = start.clone();
        for _ in 0..500 {
            let (way, before) = (Direction::ALL[random.usize(..4)], pair.model.player);
            let is_slide = random.u8(..3) == 0;
            if pair.act(if is_slide { Slide(way) } else { Walk(way) })? {
                pair.cabinet.check_frames()?;
                pair = start.clone();
            } else if pair.model.player != before {
                *(if is_slide { &mut rides } else { &mut steps }) += 1;
            }
        }
        pair.cabinet.check_frames()?;
    }
    assert!(steps > 100 && rides > 20, "{steps} steps, {rides} rides");
    Ok(())
}

#[test]
fn any_button_or_the_second_stick_slides() -> Result<()> {
    let mut pair = Pair::start(1)?;
    for (button, way) in [(1, Down), (3, Right), (4, Up)] {
        pair.cabinet.hold(Controller::button(button), 3);
        pair.cabinet
            .tap(stick(way).with(Controller::button(button)));
        pair.model.act(Slide(way));
    }
    for second in [Controller::LEFT, Controller::REST] {
        pair.cabinet
            .session
            .console_mut()
            .set_controllers([Controller::REST, second]);
        pair.cabinet.wait(6);
    }
    pair.model.act(Slide(Left));
    assert_eq!(pair.model.slides, 4);
    pair.compare()
}

#[test]
fn the_tutorial_gives_each_hint_when_it_is_needed() -> Result<()> {
    let mut pair = Pair::start(TUTORIAL)?;
    for (hint, action) in [
        ("THE STICK WALKS", Walk(Right)),
        ("SLIDE A TILE", Slide(Up)),
        ("TAKE THEM ALL,", Walk(Right)),
        ("FIND THE GAP", Walk(Right)),
    ] {
        assert!(pair.cabinet.shows(hint), "{:?}", pair.cabinet.lines());
        pair.act(action)?;
    }
    pair.cabinet.pick(0);
    assert_eq!(
        pair.cabinet.lines(),
        ["BEST 0", "START GAME", "LEVEL SELECT", "TUTORIAL", "HELP"]
    );
    pair.cabinet.pick(3);
    for heading in ["ESCAPE", "SCORE", "CONTROLS"] {
        assert_eq!(pair.cabinet.lines()[0], heading);
        pair.cabinet.pick(0);
    }
    pair.cabinet.check_frames()
}

#[test]
fn the_pause_menu_resumes_restarts_and_quits() -> Result<()> {
    let chord = Controller::button(1).with(Controller::button(4));
    let mut pair = Pair::start(2)?;
    pair.act(Slide(Up))?;
    pair.cabinet.tap(chord);
    pair.cabinet.pick(0);
    pair.compare()?;
    pair.cabinet.tap(chord);
    pair.cabinet.pick(1);
    let mut pair = Pair::enter(pair.cabinet, 2)?;
    pair.cabinet.tap(chord);
    pair.cabinet.pick(2);
    pair.cabinet.wait_for_line(2, "BACK").map(drop)
}

#[test]
#[ignore = "needs MAME"]
fn mame_plays_the_first_level_to_its_best_score() -> Result<()> {
    let mut mame = Mame::start("labyrinth")?;
    mame.boot()?;
    mame.tap(Controller::button(4))?;
    mame.wait(100)?;
    for action in solution(1)? {
        // MAME changes its inputs in mid-frame, so the button goes down first, as it does under a
        // thumb.
        let button = Controller {
            buttons: input(action).buttons,
            ..Controller::REST
        };
        [button, input(action), button]
            .into_iter()
            .try_for_each(|controller| mame.hold(controller, 3))?;
    }
    mame.wait(60)?;
    assert_eq!(mame.variable("records")?[2..4], [0, 160]);
    Ok(())
}
