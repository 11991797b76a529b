//! A level as the editor holds it, to and from its file. It need not be sound.

use anyhow::{Result, anyhow};
use rotor_puzzle::labyrinth::{HOLE, Labyrinth, SIDE, SOLID, Tile, has_path, letter_for};
use rotor_puzzle::{Direction, Level, Numerals};
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum Draft {
    Rotor(Board),
    Labyrinth(Maze),
}

/// The keys of ROTOR's level file, but that cells are counted from 0.
#[derive(Clone, Deserialize, Serialize)]
pub struct Board {
    name: String,
    lesson: String,
    seconds: Option<usize>,
    par: Option<usize>,
    numerals: String,
    cells: Vec<[f64; 2]>,
    rotors: Vec<Vec<usize>>,
}

/// The keys of Labyrinth's, but that columns and rows are counted from 0.
#[derive(Clone, Deserialize, Serialize)]
pub struct Maze {
    name: String,
    lesson: String,
    tiles: Vec<Vec<String>>,
    start: [usize; 2],
    exit: Exit,
}

#[derive(Clone, Deserialize, Serialize)]
struct Exit {
    side: char,
    along: usize,
}

/// The order in which the editor spells a tile.
const CLOCKWISE: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];

impl Draft {
    /// `name` is the file's, for messages.
    pub fn read(name: &str, file: &[u8]) -> Result<Self> {
        let draft = match Level::parse(file) {
            Ok(level) => Ok(Draft::Rotor(Board::of(&level))),
            Err(_) if Labyrinth::claims(file) => {
                Labyrinth::parse(file).map(|level| Draft::Labyrinth(Maze::of(&level)))
            }
            Err(problem) => Err(problem),
        };
        draft.map_err(|problem| anyhow!(problem.in_file(name)))
    }

    pub fn name(&self) -> &str {
        let (Draft::Rotor(Board { name, .. }) | Draft::Labyrinth(Maze { name, .. })) = self;
        name
    }

    /// Each key has one line.
    pub fn to_file(&self) -> String {
        let lines = match self {
            Draft::Rotor(board) => board.lines(),
            Draft::Labyrinth(maze) => maze.lines(),
        };
        lines.join("\n") + "\n"
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text.replace(char::is_control, " ")).to_string()
}

fn heading(name: &str, lesson: &str) -> Vec<String> {
    let mut lines = vec![format!("name = {}", quoted(name))];
    if !lesson.is_empty() {
        lines.push(format!("lesson = {}", quoted(lesson)));
    }
    lines
}

impl Board {
    pub fn of(level: &Level) -> Self {
        let mut styles = Numerals::NAMES.into_iter();
        let style = styles.find(|&(_, numerals)| numerals == level.numerals);
        Board {
            name: level.name.clone().unwrap_or_default(),
            lesson: level.lesson.clone(),
            seconds: level.seconds,
            par: level.par,
            numerals: style.unwrap_or_default().0.into(),
            cells: level.cells.clone(),
            rotors: level.board.rotors().to_vec(),
        }
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = heading(&self.name, &self.lesson);
        if let Some(seconds) = self.seconds {
            lines.push(format!("seconds = {seconds}"));
        }
        if let Some(par) = self.par {
            lines.push(format!("par = {par}"));
        }
        if self.numerals != "arabic" {
            lines.push(format!("numerals = {}", quoted(&self.numerals)));
        }

        let mut rotors = self.rotors.clone();
        for cell in rotors.iter_mut().flatten() {
            *cell += 1;
        }
        lines.push(format!("cells = {:?}", self.cells));
        lines.push(format!("rotors = {rotors:?}"));
        lines
    }
}

impl Maze {
    fn of(level: &Labyrinth) -> Self {
        let mut tiles = Vec::new();
        for row in level.tiles.chunks(SIDE).take(level.rows) {
            tiles.push(
                row[..level.columns]
                    .iter()
                    .map(|&tile| spelled(tile))
                    .collect(),
            );
        }

        let (cell, way) = level.exit;
        let along = match way {
            Direction::Up | Direction::Down => cell % SIDE,
            Direction::Left | Direction::Right => cell / SIDE,
        };
        let side = letter_for(way);

        Maze {
            name: level.name.clone(),
            lesson: level.lesson.clone(),
            tiles,
            start: [level.start % SIDE, level.start / SIDE],
            exit: Exit { side, along },
        }
    }

    fn lines(&self) -> Vec<String> {
        let rows = Vec::from_iter(self.tiles.iter().map(|row| quoted(&row.join(" "))));
        let exit = format!("{} {}", self.exit.side, self.exit.along + 1);

        let mut lines = heading(&self.name, &self.lesson);
        lines.push(format!("tiles = [{}]", rows.join(", ")));
        lines.push(format!("start = {:?}", self.start.map(|index| index + 1)));
        lines.push(format!("exit = {}", quoted(&exit)));
        lines
    }
}

fn spelled(tile: Tile) -> String {
    match tile {
        SOLID => "#".into(),
        HOLE => ".".into(),
        _ => {
            let paths = CLOCKWISE.into_iter().filter(|&way| has_path(tile, way));
            paths.map(letter_for).collect()
        }
    }
}
