//! Why no turns sort a position, in the simplest terms that apply.

use crate::board::Board;
use crate::position::Position;

/// Numbers and cells are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolvable {
    #[error("no chain of rotors carries {number} from cell {cell} to its own")]
    Stranded { number: usize, cell: usize },
    #[error(
        "parity: the numbers are an odd count of swaps from sorted, and a rotor of odd size \
         always makes an even count"
    )]
    Parity,
    #[error("the rotors reach only {order} orders of the numbers, and this is not one of them")]
    Unreachable { order: u128 },
}

/// `position` is not among the `order` positions that the board's turns reach.
pub(super) fn find(board: &Board, order: u128, position: Position) -> Unsolvable {
    let islands: Vec<Vec<usize>> = (0..board.cells()).map(|cell| island(board, cell)).collect();

    for (cell, island) in islands.iter().enumerate() {
        let number = position.number_in(cell);
        if !island.contains(&number) {
            return Unsolvable::Stranded {
                number: number + 1,
                cell: cell + 1,
            };
        }
    }

    for island in &islands {
        let mut rotors = board
            .rotors()
            .iter()
            .filter(|ring| island.contains(&ring[0]));
        let keeps_parity = rotors.all(|ring| ring.len() % 2 == 1);
        if keeps_parity && position.is_odd_on(island) {
            return Unsolvable::Parity;
        }
    }

    Unsolvable::Unreachable { order }
}

/// The cells that chains of rotors join to this one.
fn island(board: &Board, cell: usize) -> Vec<usize> {
    let travel = board.travel(&[cell]);
    (0..board.cells())
        .filter(|&other| travel[other].is_some())
        .collect()
}
