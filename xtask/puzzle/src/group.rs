//! The group of reachable positions, as a stabiliser chain built by the Schreier-Sims method.
//!
//! Sort a board one cell at a time, never disturbing the cells that are done. The chain has a
//! *link* for each of those steps. A link knows which numbers can still get to its cell (its
//! *orbit*), and for each keeps one position that has it there (a *representative*). So the size of
//! the group is the product of the orbits' sizes, and a position is reachable if the links can sort
//! it.

use std::ops::Range;

use crate::board::Board;
use crate::position::{MAX_CELLS, Position};

/// Every reachable position is one product of a representative from each link, first link first.
pub(crate) struct Group {
    links: Vec<Link>,
}

/// The positions that leave the cells of all earlier links alone, told apart by the number in
/// `cell`.
struct Link {
    cell: usize,
    /// Their products make all of those positions.
    generators: Vec<Position>,
    representatives: Vec<Position>,
    /// Of the representatives.
    inverses: Vec<Position>,
    /// Which representative has each number in `cell`.
    index_by_number: [Option<u8>; MAX_CELLS],
}

impl Link {
    /// It starts with the sorted position alone.
    fn new(cell: usize) -> Self {
        let mut index_by_number = [None; MAX_CELLS];
        index_by_number[cell] = Some(0);
        Self {
            cell,
            generators: Vec::new(),
            representatives: vec![Position::SORTED],
            inverses: vec![Position::SORTED],
            index_by_number,
        }
    }
}

impl Group {
    pub fn of(board: &Board) -> Self {
        Self::with_base(board, &Vec::from_iter(0..board.cells()))
    }

    /// `base` lists every cell, in the order that the links fix them.
    pub fn with_base(board: &Board, base: &[usize]) -> Self {
        let links = base.iter().copied().map(Link::new).collect();
        let mut group = Self { links };
        for turn in board.turns() {
            group.add_generator(0, board.effect(turn));
        }
        group
    }

    fn add_generator(&mut self, depth: usize, generator: Position) {
        let is_known = self.split(generator, depth..self.depth()).is_some();
        if is_known {
            return;
        }

        self.links[depth].generators.push(generator);
        for index in 0..self.links[depth].representatives.len() {
            let product = generator.then(&self.links[depth].representatives[index]);
            self.add_product(depth, product);
        }
    }

    /// A product either extends the link's orbit, or yields a Schreier generator for the next link.
    fn add_product(&mut self, depth: usize, product: Position) {
        let link = &mut self.links[depth];
        let number = product.number_in(link.cell);
        if let Some(index) = link.index_by_number[number] {
            let leaves_cell_alone = link.inverses[usize::from(index)].then(&product);
            self.add_generator(depth + 1, leaves_cell_alone);
            return;
        }

        link.index_by_number[number] = Some(link.representatives.len() as u8);
        link.representatives.push(product);
        link.inverses.push(product.inverse());

        for index in 0..link.generators.len() {
            let further = self.links[depth].generators[index].then(&product);
            self.add_product(depth, further);
        }
    }

    /// The number of links.
    pub fn depth(&self) -> usize {
        self.links.len()
    }

    /// How many positions there are.
    pub fn order(&self) -> u128 {
        self.count(0..self.depth())
    }

    /// How many products the representatives of these links make.
    pub fn count(&self, links: Range<usize>) -> u128 {
        self.links[links]
            .iter()
            .map(|link| link.representatives.len() as u128)
            .product()
    }

    /// The cells that the number of link `depth` can reach while those of earlier links end at
    /// home.
    pub fn orbit(&self, depth: usize) -> impl Iterator<Item = usize> {
        let link = &self.links[depth];
        link.representatives
            .iter()
            .map(|position| position.number_in(link.cell))
    }

    pub fn contains(&self, position: Position) -> bool {
        self.split(position, 0..self.depth()).is_some()
    }

    /// Factors out the representatives of these links. Gives their product's rank (modulo the word
    /// size) and the remaining factor, or `None` for a position outside the group.
    pub fn split(&self, mut position: Position, links: Range<usize>) -> Option<(usize, Position)> {
        let mut rank = 0usize;
        for link in &self.links[links] {
            let index = usize::from(link.index_by_number[position.number_in(link.cell)]?);
            if index != 0 {
                position = link.inverses[index].then(&position);
            }
            rank = rank
                .wrapping_mul(link.representatives.len())
                .wrapping_add(index);
        }
        Some((rank, position))
    }

    /// The product that `split` gives this rank.
    pub fn product(&self, mut rank: usize, links: Range<usize>) -> Position {
        let mut product = Position::SORTED;
        for link in self.links[links].iter().rev() {
            let index = rank % link.representatives.len();
            if index != 0 {
                product = link.representatives[index].then(&product);
            }
            rank /= link.representatives.len();
        }
        product
    }
}
