mod frames;
mod levels;
mod model;
mod rules;
mod saves;
mod screens;

use anyhow::{Context, Result, ensure};
use rotor_game_tests::{Cabinet, TestCabinet, level_files};
use rotor_levels::labyrinth::screen::{self, Rating, Screen};
use rotor_levels::labyrinth::{
    FRAMES_TO_GLIDE, FRAMES_TO_RATE, FRAMES_TO_SET_OUT, enter_level, input,
};
use rotor_puzzle::Budget;
use rotor_puzzle::Direction::{self, *};
use rotor_puzzle::labyrinth::Action::{self, *};
use rotor_puzzle::labyrinth::{Detail, Labyrinth};
use rotor_tables::{Pack, labyrinth};
use vectrex_harness::{Controller, Options};

use self::model::Model;

const LEVELS: usize = 12;

/// Counted from 0.
fn level(index: usize) -> Result<Labyrinth> {
    Ok(Labyrinth::parse(&level_files("labyrinth")?[index].bytes)?)
}

/// The player starts at the top left. Its par is not proved.
fn own_level(rows: &[&str], exit: &str) -> Result<Labyrinth> {
    let file =
        format!("name = 'Mine'\ntiles = {rows:?}\nstart = [1, 1]\nexit = '{exit}'\npar = 28");
    Ok(Labyrinth::parse(file.as_bytes())?)
}

fn solution(level: &Labyrinth) -> Result<Vec<Action>> {
    let escape = level.answer(&Budget::untimed())?.escape;
    Ok(escape.ok().context("no solution")?.actions)
}

fn pack_of(levels: &[Labyrinth]) -> Pack {
    Pack {
        title: "MINE".into(),
        author: "ME".into(),
        levels: levels.iter().map(labyrinth::encode).collect(),
        puzzles: levels.iter().map(labyrinth::puzzle).collect(),
    }
}

fn chord(first: u8, second: u8) -> Controller {
    Controller::button(first).with(Controller::button(second))
}

fn title() -> Result<Cabinet> {
    Cabinet::with_game("labyrinth", Options::default())
}

/// The cartridge and the model, side by side.
#[derive(Clone)]
struct Pair {
    cabinet: Cabinet,
    level: Labyrinth,
    model: Model,
}

impl Pair {
    fn start(index: usize) -> Result<Self> {
        Self::enter(title()?, index, level(index)?)
    }

    fn with_own(level: Labyrinth) -> Result<Self> {
        let pack = pack_of(std::slice::from_ref(&level));
        Self::enter(Cabinet::with_pack("labyrinth", &pack, &[])?, 0, level)
    }

    /// From the title.
    fn enter(mut cabinet: Cabinet, index: usize, level: Labyrinth) -> Result<Self> {
        enter_level(&mut cabinet, index);
        Self::in_play(cabinet, level)
    }

    fn in_play(cabinet: Cabinet, level: Labyrinth) -> Result<Self> {
        let model = Model::of(&level);
        let pair = Self {
            cabinet,
            level,
            model,
        };
        pair.compare()?;
        Ok(pair)
    }

    fn screen(&self) -> Screen<'_> {
        Screen::new(self.cabinet.session.strokes(), &self.level)
    }

    fn compare(&self) -> Result<()> {
        let shown = self.screen().picture()?;
        let expected = &self.model.picture;
        ensure!(
            shown == *expected,
            "the screen shows\n{shown:?}, but the rules give\n{expected:?}"
        );

        let strokes = self.cabinet.session.strokes();
        let count = screen::slides(strokes);
        let detail = self.level.detail();
        if count.is_some() || detail >= Detail::Count {
            ensure!(count == Some(self.model.slides()), "{count:?} slides");
        }
        if detail >= Detail::Par {
            ensure!(screen::par(strokes) == self.level.par, "par is wrong");
        }
        Ok(())
    }

    /// Returns whether the player has left, and then checks the result.
    fn act(&mut self, action: Action) -> Result<bool> {
        self.cabinet.tap(input(action));
        let has_left = self.model.act(action);

        if has_left {
            self.cabinet.wait(FRAMES_TO_RATE);
            let shown = Rating::read(self.cabinet.session.strokes());
            let rating = self.model.rating();
            assert_eq!(shown, Some(rating));

            let is_perfect = rating.stars == 3 && rating.slides <= rating.par;
            assert!(
                self.cabinet
                    .reads(if is_perfect { "PERFECT" } else { "ESCAPED" })
            );
        } else {
            self.cabinet.wait(FRAMES_TO_GLIDE);
            self.compare()?;
        }
        Ok(has_left)
    }

    fn play(&mut self, actions: &[Action]) -> Result<bool> {
        let mut has_left = false;
        for &action in actions {
            has_left = self.act(action)?;
        }
        Ok(has_left)
    }

    fn solve(&mut self) -> Result<()> {
        ensure!(self.play(&solution(&self.level)?)?, "still inside");
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        self.cabinet.tap(chord(2, 3));
        let taken = self.model.rating().taken;
        self.model.undo();

        // Each diamond takes a frame to go back.
        let put_back = taken - self.model.rating().taken;
        self.cabinet.wait(put_back as u32 + FRAMES_TO_GLIDE);
        self.compare()
    }
}
