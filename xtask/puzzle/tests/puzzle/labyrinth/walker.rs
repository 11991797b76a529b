//! The rules one step at a time, on the words of a file, sharing nothing with the solver.

use std::collections::{BTreeMap, HashSet, VecDeque};

use rotor_puzzle::Direction;
use rotor_puzzle::labyrinth::Action::{self, *};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Walker<'a> {
    columns: usize,
    tiles: Vec<&'a str>,
    has_diamond: Vec<bool>,
    cell: usize,
    taken: usize,
    exit: (usize, char),
}

fn letter(way: Direction) -> char {
    ['N', 'S', 'W', 'E'][way as usize]
}

impl<'a> Walker<'a> {
    /// It starts at the top left.
    pub fn new(rows: &[&'a str], (exit_cell, exit_way): (usize, Direction)) -> Self {
        let tiles: Vec<&str> = rows.iter().flat_map(|row| row.split(' ')).collect();
        let mut has_diamond: Vec<bool> = tiles.iter().map(|tile| !"#.".contains(tile)).collect();
        has_diamond[0] = false;
        Self {
            columns: tiles.len() / rows.len(),
            tiles,
            has_diamond,
            cell: 0,
            taken: 0,
            exit: (exit_cell, letter(exit_way)),
        }
    }

    fn beside(&self, cell: usize, way: Direction) -> Option<usize> {
        let (right, down) = [(0, -1), (0, 1), (-1, 0), (1, 0)][way as usize];
        let column = (cell % self.columns).checked_add_signed(right)?;
        let row = (cell / self.columns).checked_add_signed(down)?;
        let to = row * self.columns + column;
        (column < self.columns && to < self.tiles.len()).then_some(to)
    }

    fn after(&self, action: Action) -> Option<Self> {
        let mut next = self.clone();
        match action {
            Walk(way) => {
                next.cell = self.beside(self.cell, way)?;
                next.taken += usize::from(self.has_diamond[next.cell]);
                next.has_diamond[next.cell] = false;
                let paths_meet = self.tiles[self.cell].contains(letter(way))
                    && self.tiles[next.cell].contains(letter(way.opposite()));
                paths_meet.then_some(next)
            }
            Slide(way) => {
                let hole = self.tiles.iter().position(|&tile| tile == ".")?;
                let moved = self.beside(hole, way.opposite())?;
                next.tiles.swap(hole, moved);
                next.has_diamond.swap(hole, moved);
                next.cell = if self.cell == moved { hole } else { self.cell };
                Some(next)
            }
        }
    }

    fn can_leave(&self) -> bool {
        let (cell, path) = self.exit;
        self.cell == cell && self.tiles[cell].contains(path)
    }

    pub fn leaves_with_every_diamond(&self, actions: &[Action]) -> bool {
        let Some((&Walk(way), others)) = actions.split_last() else {
            return false;
        };
        let mut walker = self.clone();
        for &action in others {
            walker = walker.after(action).expect("each action is legal");
        }
        walker.can_leave() && letter(way) == self.exit.1 && !walker.has_diamond.contains(&true)
    }

    /// For each count of diamonds that the player can leave with. It tries everything.
    pub fn fewest_slides_by_diamonds(&self) -> BTreeMap<usize, usize> {
        let mut fewest = BTreeMap::new();
        let mut queue = VecDeque::from([(self.clone(), 0)]);
        let mut seen = HashSet::new();

        while let Some((walker, slides)) = queue.pop_front() {
            if !seen.insert(walker.clone()) {
                continue;
            }
            if walker.can_leave() {
                fewest.entry(walker.taken).or_insert(slides);
            }
            for way in Direction::ALL {
                if let Some(next) = walker.after(Walk(way)) {
                    queue.push_front((next, slides));
                }
                if let Some(next) = walker.after(Slide(way)) {
                    queue.push_back((next, slides + 1));
                }
            }
        }
        fewest
    }
}
