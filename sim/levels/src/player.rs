//! A player of ROTOR, who checks the picture after each move.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rotor_puzzle::{Budget, Direction, Playable, Position, Solver, Turn};
use vectrex_harness::Controller;

use crate::{Cabinet, Number, ResultCard, Screen};

/// 0.25 s, the longest that a turn may take.
const FRAMES_PER_TURN: u32 = 12;
/// A new screen takes this long to unfold.
const FRAMES_PER_TRANSITION: u32 = 9;
/// From a round's last turn to its card, and from there until the last second has been counted.
const FRAMES_TO_RESULT: u32 = 75;
const FRAMES_OF_COUNT: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameMode {
    Arcade,
    Training,
}

pub fn stick(way: Direction) -> Controller {
    [
        Controller::UP,
        Controller::DOWN,
        Controller::LEFT,
        Controller::RIGHT,
    ][way as usize]
}

#[derive(Clone)]
pub struct Player {
    pub cabinet: Cabinet,
    pub levels: Arc<[Playable]>,
    /// The level that the player takes to be on, counted from 0.
    pub index: usize,
}

impl Player {
    pub fn new(cabinet: Cabinet, levels: Vec<Playable>) -> Self {
        Self {
            cabinet,
            levels: levels.into(),
            index: 0,
        }
    }

    /// From the title.
    pub fn open_menu(&mut self) -> Result<()> {
        self.cabinet.press(1);
        self.await_menu(5)
    }

    pub fn await_menu(&mut self, most_frames: u32) -> Result<()> {
        self.cabinet.wait_until(most_frames, "menu", |cabinet| {
            cabinet.shows("ARCADE") || cabinet.shows("TRAINING")
        })?;
        self.cabinet.wait(FRAMES_PER_TRANSITION);
        Ok(())
    }

    /// Returns the frames that it took.
    pub fn wait_until(
        &mut self,
        most_frames: u32,
        what: &str,
        test: impl Fn(Screen) -> bool,
    ) -> Result<u32> {
        let level = &self.levels[self.index];
        self.cabinet.wait_until(most_frames, what, |cabinet| {
            let strokes = cabinet.session.strokes();
            test(Screen { strokes, level })
        })
    }

    pub fn level(&self) -> &Playable {
        &self.levels[self.index]
    }

    pub fn screen(&self) -> Screen<'_> {
        Screen {
            strokes: self.cabinet.session.strokes(),
            level: self.level(),
        }
    }

    /// Sets the menu. `level` counts from 1.
    pub fn choose(&mut self, mode: GameMode, level: usize) -> Result<()> {
        if self.cabinet.shows("ARCADE") != (mode == GameMode::Arcade) {
            self.cabinet.press(1);
        }
        let offered = self
            .screen()
            .menu_level()
            .context("the menu shows no level")?;
        for _ in 0..level.abs_diff(offered) {
            self.cabinet.press(if level > offered { 2 } else { 3 });
        }
        self.index = level - 1;
        ensure!(
            self.screen().menu_level() == Some(level),
            "the menu did not step to level {level}"
        );
        Ok(())
    }

    /// From the menu to the first frame of play.
    pub fn start(&mut self, mode: GameMode, level: usize) -> Result<()> {
        self.choose(mode, level)?;
        self.cabinet.press(4);
        self.await_play().map(drop)
    }

    /// Waits for the level's name, then for the scramble to end. Returns the frames that this took.
    pub fn await_play(&mut self) -> Result<u32> {
        let number = self.index + 1;
        let name = self.level().name.trim().to_owned();
        let mut frames = self.cabinet.wait_for_line(600, &name)?;
        frames += self.wait_until(150, "opening card", |screen| {
            screen.opening_level() == Some(number)
        })?;
        Ok(frames + self.await_highlight()?)
    }

    /// Waits for the first frame of play.
    pub fn await_highlight(&mut self) -> Result<u32> {
        let level = &self.levels[self.index];
        self.cabinet
            .wait_until(300, "highlighted rotor", |cabinet| {
                let screen = Screen {
                    strokes: cabinet.session.strokes(),
                    level,
                };
                let is_highlighted = |rotor| {
                    screen
                        .rotor_intensity(rotor)
                        .is_some_and(|intensity| intensity > 0x60)
                };
                cabinet.lines().is_empty() && screen.active_rotor().is_some_and(is_highlighted)
            })
    }

    pub fn select(&mut self, rotor: usize) -> Result<()> {
        let from = self
            .screen()
            .active_rotor()
            .context("no rotor has the dot")?;
        for way in self
            .level()
            .navigation
            .route(from, rotor)
            .context("the stick has no way there")?
        {
            self.push(way);
        }
        ensure!(
            self.screen().active_rotor() == Some(rotor),
            "the stick did not reach rotor {}",
            rotor + 1
        );
        Ok(())
    }

    pub fn push(&mut self, way: Direction) {
        self.cabinet.tap(stick(way));
    }

    /// Presses for a turn, and does not wait for it.
    pub fn press_turn(&mut self, turn: Turn) -> Result<()> {
        self.select(turn.rotor)?;
        self.cabinet.press(if turn.clockwise { 4 } else { 3 });
        Ok(())
    }

    /// Makes a turn, and checks the order and the brightness of the numbers after it.
    pub fn turn(&mut self, turn: Turn) -> Result<()> {
        let expected = self.turned(&self.screen().order()?, turn);
        self.press_turn(turn)?;
        self.cabinet.wait(FRAMES_PER_TURN - 2);
        self.expect_order(&expected)
            .with_context(|| format!("after turn {turn}"))
    }

    /// The order after a turn, worked out from where the cells stand and not from how the rotor
    /// lists them.
    pub fn turned(&self, order: &[usize], turn: Turn) -> Vec<usize> {
        let layout = &self.level().layout;
        let bearing = |&cell: &usize| {
            let spoke = layout.cells[cell] - layout.centres[turn.rotor];
            if turn.clockwise {
                spoke.x.atan2(spoke.y)
            } else {
                spoke.y.atan2(spoke.x)
            }
        };
        let mut ring = self.level().board.rotors()[turn.rotor].clone();
        ring.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        let mut turned = order.to_vec();
        for (slot, &cell) in ring.iter().enumerate() {
            turned[ring[(slot + 1) % ring.len()]] = order[cell];
        }
        turned
    }

    /// The screen shows these numbers, and just those in their own place are bright.
    pub fn expect_order(&self, order: &[usize]) -> Result<()> {
        let expected = Vec::from_iter(order.iter().zip(1..).map(|(&value, cell)| Number {
            value,
            bright: value == cell,
        }));
        let shown = self.screen().numbers()?;
        ensure!(
            shown == expected,
            "the screen shows {shown:?}, not {expected:?}"
        );
        Ok(())
    }

    pub fn position(&self) -> Result<Position> {
        Ok(Position::from_numbers(
            &self.screen().order()?,
            self.level().board.cells(),
        )?)
    }

    /// A solver for this level that builds no large table for the sake of a few positions.
    pub fn solver(&self) -> Solver {
        Solver::new(
            &self.level().board,
            Budget {
                table_positions: 500_000,
                ..Budget::untimed()
            },
        )
    }

    /// The shortest solution of what is on the screen.
    pub fn solution(&self) -> Result<Vec<Turn>> {
        Ok(self.solver().solve(self.position()?)?.turns)
    }

    /// Makes these turns, the last of which sorts the board. Returns the seconds on the clock at
    /// its press.
    pub fn finish(&mut self, turns: &[Turn]) -> Result<usize> {
        let (&last, others) = turns.split_last().context("the board is sorted already")?;
        others.iter().try_for_each(|&turn| self.turn(turn))?;
        self.select(last.rotor)?;
        let seconds = self.screen().clock().context("the clock cannot be read")?;
        self.press_turn(last)?;

        let sorted = Vec::from_iter(1..=self.level().board.cells());
        self.cabinet.wait(FRAMES_PER_TURN - 2);
        self.expect_order(&sorted)?;
        Ok(seconds)
    }

    pub fn solve(&mut self) -> Result<usize> {
        self.finish(&self.solution()?)
    }

    /// From a round's last turn, waits until its card has shown all its stars and counted its
    /// seconds into the score.
    pub fn result(&mut self) -> Result<ResultCard> {
        self.wait_until(FRAMES_TO_RESULT, "result", |screen| {
            screen.result().is_some()
        })?;
        self.cabinet.wait(FRAMES_OF_COUNT);
        self.screen().result().context("the result cannot be read")
    }

    /// Buttons go down one after the other, as fingers do.
    pub fn chord(&mut self, first: u8, second: u8) {
        self.cabinet.hold(Controller::button(first), 3);
        self.cabinet.hold(
            Controller::button(first).with(Controller::button(second)),
            3,
        );
        self.cabinet.hold(Controller::REST, FRAMES_PER_TURN + 4);
    }

    /// Opens the pause menu and picks the item this far down.
    pub fn pause_and_pick(&mut self, item: usize) -> Result<()> {
        self.chord(1, 4);
        ensure!(
            self.cabinet.shows("RESUME"),
            "buttons 1 and 4 opened no menu"
        );
        (0..item).for_each(|_| self.push(Direction::Down));
        self.cabinet.press(2);
        self.cabinet.wait(FRAMES_PER_TRANSITION);
        Ok(())
    }
}
