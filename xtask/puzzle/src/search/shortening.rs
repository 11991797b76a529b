//! Making a long solution shorter, when there is no time to find the shortest. Each stretch of it is
//! itself a puzzle, and a shallower one.

use super::deepening::Deepening;
use crate::board::{Board, Turn};
use crate::budget::{Deadline, GaveUp};
use crate::position::Position;

/// In turns. Each round's stretches are longer than the last one's, and take far longer to solve.
const FIRST_STRETCH: usize = 8;
const GROWTH: usize = 2;

/// It gives up, or ends with the shortest solution. Either way `turns` is the best so far.
pub(super) fn shorten(
    board: &Board,
    search: &mut Deepening,
    turns: &mut Vec<Turn>,
    deadline: &Deadline,
) -> Result<(), GaveUp> {
    let mut length = FIRST_STRETCH;
    while length < turns.len() {
        let mut start = 0;
        while start + length <= turns.len() {
            deadline.check()?;

            // What sorts the inverse of a stretch's effect has that same effect.
            let stretch = start..start + length;
            let effect = board.play(Position::SORTED, &turns[stretch.clone()]);
            turns.splice(stretch, search.solve_at_once(effect.inverse(), deadline)?);
            start += length / 2;
        }
        length += GROWTH;
    }

    let effect = board.play(Position::SORTED, turns);
    *turns = search.solve_at_once(effect.inverse(), deadline)?;
    Ok(())
}
