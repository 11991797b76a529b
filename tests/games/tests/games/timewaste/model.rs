//! The rules, written without regard to the cartridge.

use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Shape { kind: u8, framed: bool },
    Joker,
    Bomb,
}

/// Row and column.
pub type Cell = (i32, i32);

pub fn cells() -> impl Iterator<Item = Cell> {
    (0..9).flat_map(|row| (0..9).map(move |column| (row, column)))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board(pub std::collections::BTreeMap<Cell, Piece>);

impl Board {
    /// Rows from the top: `a` to `v` are shapes, capitals are framed, `*` is a joker and `@` a
    /// bomb.
    pub fn parse(rows: &[&str]) -> Self {
        let piece = |sign: char| match sign {
            '.' => None,
            '*' => Some(Piece::Joker),
            '@' => Some(Piece::Bomb),
            _ => Some(Piece::Shape {
                kind: sign.to_ascii_lowercase() as u8 - b'a' + 1,
                framed: sign.is_uppercase(),
            }),
        };
        let signs = (0..).zip(rows).flat_map(|(row, signs)| {
            (0..)
                .zip(signs.chars())
                .map(move |(column, sign)| ((row, column), sign))
        });
        Self(
            signs
                .filter_map(|(cell, sign)| Some((cell, piece(sign)?)))
                .collect(),
        )
    }

    /// The empty cells to which this piece can move.
    pub fn destinations(&self, from: Cell) -> BTreeSet<Cell> {
        let mut reached = BTreeSet::new();
        let mut edge = Vec::from_iter(
            self.0
                .get(&from)
                .filter(|piece| !matches!(piece, Piece::Shape { framed: true, .. }))
                .map(|_| from),
        );
        while let Some((row, column)) = edge.pop() {
            for next in [
                (row + 1, column),
                (row - 1, column),
                (row, column + 1),
                (row, column - 1),
            ] {
                if (0..9).contains(&next.0)
                    && (0..9).contains(&next.1)
                    && !self.0.contains_key(&next)
                    && reached.insert(next)
                {
                    edge.push(next);
                }
            }
        }
        reached
    }

    pub fn moves(&self) -> Vec<(Cell, Cell)> {
        self.0
            .keys()
            .flat_map(|&from| {
                self.destinations(from)
                    .into_iter()
                    .map(move |to| (from, to))
            })
            .collect()
    }

    /// Removes every piece that is one of five alike in a row, and returns their points.
    pub fn clear_lines(&mut self) -> u32 {
        let mut lined = BTreeSet::new();
        for ((row, column), (down, across)) in
            cells().flat_map(|cell| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| (cell, way)))
        {
            let five = [0, 1, 2, 3, 4].map(|step| (row + step * down, column + step * across));
            let fits = |kind| {
                five.iter().all(|cell| {
                    matches!(self.0.get(cell), Some(Piece::Joker)) || self.kind(*cell) == Some(kind)
                })
            };
            if fits(five.iter().find_map(|&cell| self.kind(cell)).unwrap_or(1)) {
                lined.extend(five);
            }
        }
        self.0.retain(|cell, _| !lined.contains(cell));
        (1..=lined.len() as u32)
            .map(|nth| nth.saturating_sub(4).max(1))
            .sum()
    }

    pub fn kind(&self, cell: Cell) -> Option<u8> {
        if let Piece::Shape { kind, .. } = self.0.get(&cell)? {
            Some(*kind)
        } else {
            None
        }
    }

    /// Makes a move, with the pieces that came after it, and returns its points.
    pub fn play(&mut self, (from, to): (Cell, Cell), arrivals: &[(Cell, Piece)]) -> u32 {
        let piece = self.0.remove(&from).unwrap();
        self.0.insert(to, piece);
        if piece == Piece::Bomb {
            self.0
                .retain(|cell, _| (cell.0 - to.0).abs() > 1 || (cell.1 - to.1).abs() > 1);
        }
        let points = self.clear_lines();
        points + self.receive(arrivals, points == 0)
    }

    /// Three pieces come if they are `due`, and again for as long as nothing can move.
    pub fn receive(&mut self, mut arrivals: &[(Cell, Piece)], mut due: bool) -> u32 {
        let mut points = 0;
        while (std::mem::take(&mut due) || self.moves().is_empty()) && self.0.len() < 81 {
            let new = arrivals
                .split_off(..3.min(81 - self.0.len()))
                .expect("too few new pieces");
            assert!(
                new.iter()
                    .all(|&(cell, piece)| self.0.insert(cell, piece).is_none()),
                "a new piece landed on another"
            );
            points += self.clear_lines();
        }
        assert_eq!(arrivals, [], "too many new pieces");
        points
    }
}
