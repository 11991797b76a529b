//! An order of the numbers on a board, which is also the permutation that produces it from the
//! sorted order.

/// The most cells that the solver takes. 32! still fits a `u128`.
pub const MAX_CELLS: usize = 32;

/// The number in each cell, both counted from 0. Cells past the board's last hold their own number.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Position(pub(crate) [u8; MAX_CELLS]);

/// Why a list of numbers is no position of a board.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("the position has {given} numbers, but the board has {cells} cells")]
    Length { given: usize, cells: usize },
    #[error("the position holds {number}, but the numbers run from 1 to {cells}")]
    Range { number: usize, cells: usize },
    #[error("the position holds {0} twice")]
    Repeated(usize),
}

impl Position {
    pub const SORTED: Self = {
        let mut numbers = [0; MAX_CELLS];
        let mut cell = 0;
        while cell < MAX_CELLS {
            numbers[cell] = cell as u8;
            cell += 1;
        }
        Self(numbers)
    };

    /// Reads the numbers as a player sees them, counted from 1.
    pub fn from_numbers(numbers: &[usize], cells: usize) -> Result<Self, PositionError> {
        if numbers.len() != cells || cells > MAX_CELLS {
            return Err(PositionError::Length {
                given: numbers.len(),
                cells,
            });
        }
        let mut position = Self::SORTED;
        for (cell, &number) in numbers.iter().enumerate() {
            if !(1..=cells).contains(&number) {
                return Err(PositionError::Range { number, cells });
            }
            if numbers[..cell].contains(&number) {
                return Err(PositionError::Repeated(number));
            }
            position.0[cell] = number as u8 - 1;
        }
        Ok(position)
    }

    /// The numbers as a player sees them, counted from 1.
    pub fn numbers(&self, cells: usize) -> Vec<usize> {
        self.0[..cells]
            .iter()
            .map(|&number| usize::from(number) + 1)
            .collect()
    }

    pub(crate) fn number_in(&self, cell: usize) -> usize {
        self.0[cell].into()
    }

    pub(crate) fn cell_of(&self, number: usize) -> usize {
        self.inverse().number_in(number)
    }

    /// This position after the turns that make `next` from a sorted board.
    pub(crate) fn then(&self, next: &Self) -> Self {
        // The remainder changes nothing, but spares a check of the index.
        Self(std::array::from_fn(|cell| {
            self.0[usize::from(next.0[cell]) % MAX_CELLS]
        }))
    }

    pub(crate) fn inverse(&self) -> Self {
        let mut inverse = Self::SORTED;
        for (cell, &number) in self.0.iter().enumerate() {
            inverse.0[usize::from(number)] = cell as u8;
        }
        inverse
    }

    /// Whether the numbers in these cells are an odd count of swaps from ascending order.
    pub(crate) fn is_odd_on(&self, cells: &[usize]) -> bool {
        // Each swap of neighbours changes the count of pairs that are out of order by one.
        let mut is_odd = false;
        for (index, &cell) in cells.iter().enumerate() {
            for &earlier in &cells[..index] {
                is_odd ^= self.0[earlier] > self.0[cell];
            }
        }
        is_odd
    }
}
