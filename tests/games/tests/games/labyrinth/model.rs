//! The rules on a grid of letters, written apart from both the cartridge and the solver.

use rotor_puzzle::Direction;
use rotor_puzzle::labyrinth::{Action, HOLE, Labyrinth, SIDE};

/// A tile is its paths, in the order NSWE, then `*` for a diamond. `#` is solid and `.` the hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub tiles: Vec<Vec<String>>,
    /// Row and column.
    pub player: (i32, i32),
    pub exit: ((i32, i32), char),
    pub taken: usize,
    pub diamonds: usize,
    pub slides: usize,
}

pub const WAYS: [(char, i32, i32); 4] = [('N', -1, 0), ('S', 1, 0), ('W', 0, -1), ('E', 0, 1)];

impl Picture {
    pub fn of(level: &Labyrinth) -> Self {
        let place = |cell: usize| ((cell / SIDE) as i32, (cell % SIDE) as i32);
        let tile = |cell: usize| match level.tiles[cell] {
            0 => "#".to_owned(),
            HOLE => ".".to_owned(),
            bits => {
                let paths: String = (0..4)
                    .filter(|way| bits >> way & 1 == 1)
                    .map(|way| WAYS[way].0)
                    .collect();
                if cell == level.start {
                    paths
                } else {
                    paths + "*"
                }
            }
        };
        let tiles: Vec<Vec<_>> = (0..level.rows)
            .map(|row| (0..level.columns).map(|c| tile(row * SIDE + c)).collect())
            .collect();
        let diamonds = tiles
            .iter()
            .flatten()
            .filter(|tile| tile.ends_with('*'))
            .count();
        let exit = (place(level.exit.0), WAYS[level.exit.1 as usize].0);
        Self {
            tiles,
            player: place(level.start),
            exit,
            taken: 0,
            diamonds,
            slides: 0,
        }
    }

    fn tile(&mut self, (row, column): (i32, i32)) -> Option<&mut String> {
        self.tiles
            .get_mut(usize::try_from(row).ok()?)?
            .get_mut(usize::try_from(column).ok()?)
    }

    /// Returns whether the player has walked out.
    pub fn act(&mut self, action: Action) -> bool {
        match action {
            Action::Walk(way) => return self.walk(way),
            Action::Slide(way) => self.slide(way),
        }
        false
    }

    fn walk(&mut self, way: Direction) -> bool {
        let (letter, down, right) = WAYS[way as usize];
        let back = WAYS
            .iter()
            .find(|other| (other.1, other.2) == (-down, -right))
            .unwrap()
            .0;
        let to = (self.player.0 + down, self.player.1 + right);
        if !self.tile(self.player).unwrap().contains(letter) {
            return false;
        }
        if let Some(tile) = self.tile(to).filter(|tile| tile.contains(back)) {
            self.taken += usize::from(tile.ends_with('*') && tile.pop().is_some());
            self.player = to;
            return false;
        }
        self.exit == (self.player, letter)
    }

    fn slide(&mut self, way: Direction) {
        let (_, down, right) = WAYS[way as usize];
        let mut cells = (0..4).flat_map(|row| (0..4).map(move |column| (row, column)));
        let hole = cells
            .find(|&cell| self.tile(cell).is_some_and(|tile| tile == "."))
            .unwrap();
        let from = (hole.0 - down, hole.1 - right);
        if let Some(tile) = self
            .tile(from)
            .map(|tile| std::mem::replace(tile, ".".into()))
        {
            *self.tile(hole).unwrap() = tile;
            self.slides += 1;
            self.player = if self.player == from {
                hole
            } else {
                self.player
            };
        }
    }

    pub fn stars(&self) -> usize {
        let percent = 100 * self.taken / self.diamonds;
        1 + usize::from(percent >= 50) + usize::from(percent == 100)
    }

    pub fn score(&self) -> usize {
        20 * 2usize.pow(self.taken as u32) / self.slides.max(1)
    }
}
