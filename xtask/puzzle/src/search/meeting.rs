//! Bidirectional breadth-first search, for bringing some numbers home while the others go where
//! they will. It grows a ball of positions round the start and another round the goal, until they
//! meet.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::board::{Board, Turn};
use crate::budget::{Deadline, GaveUp};
use crate::position::Position;

/// Bounds the two balls together to about 300 MiB.
const MAX_POSITIONS: usize = 4_000_000;
/// Stands for each number that does not matter, so that positions which differ only in those are
/// one.
const ANY_NUMBER: u8 = u8::MAX;

/// The fewest turns that bring `numbers` home from `position`. `None` if that is impossible or too
/// far.
pub(crate) fn bring_home(
    board: &Board,
    position: Position,
    numbers: &[usize],
    deadline: &Deadline,
) -> Result<Option<Vec<Turn>>, GaveUp> {
    let turns = board.turns().into_iter();
    let effects: Vec<Position> = turns.map(|turn| board.effect(turn)).collect();
    let mut start = Ball::around(keeping_only(numbers, position));
    let mut goal = Ball::around(keeping_only(numbers, Position::SORTED));
    if start.rim == goal.rim {
        return Ok(Some(Vec::new()));
    }

    let meeting = loop {
        // The ball with the smaller rim is the cheaper to grow.
        let growth = if start.rim.len() <= goal.rim.len() {
            start.grow(&goal, &effects, deadline)?
        } else {
            goal.grow(&start, &effects, deadline)?
        };
        match growth {
            Growth::Met(position) => break position,
            Growth::Ended => return Ok(None),
            Growth::Grew => {}
        }
    };

    let back_to_start = start.way_to_centre(board, meeting);
    let mut way: Vec<Turn> = back_to_start
        .into_iter()
        .rev()
        .map(Turn::reversed)
        .collect();
    way.extend(goal.way_to_centre(board, meeting));
    Ok(Some(board.simplified(&way)))
}

fn keeping_only(numbers: &[usize], mut position: Position) -> Position {
    for number in &mut position.0 {
        if !numbers.contains(&usize::from(*number)) {
            *number = ANY_NUMBER;
        }
    }
    position
}

/// All positions within some distance of a centre.
struct Ball {
    /// The index of the turn that first reached each. The centre has none.
    reached_by: FxHashMap<Position, Option<u8>>,
    /// The farthest of them.
    rim: Vec<Position>,
}

enum Growth {
    Grew,
    Met(Position),
    /// There is nowhere left to go, or no room to go on.
    Ended,
}

impl Ball {
    fn around(centre: Position) -> Self {
        Self {
            reached_by: FxHashMap::from_iter([(centre, None)]),
            rim: vec![centre],
        }
    }

    /// Adds the positions that are one turn farther out.
    fn grow(
        &mut self,
        other: &Ball,
        effects: &[Position],
        deadline: &Deadline,
    ) -> Result<Growth, GaveUp> {
        if self.rim.is_empty() {
            return Ok(Growth::Ended);
        }

        for (step, from) in std::mem::take(&mut self.rim).into_iter().enumerate() {
            deadline.check_now_and_then(step)?;
            self.reached_by.try_reserve(effects.len())?;
            self.rim.try_reserve(effects.len())?;

            for (turn_index, effect) in effects.iter().enumerate() {
                let to = from.then(effect);
                let Entry::Vacant(entry) = self.reached_by.entry(to) else {
                    continue;
                };
                entry.insert(Some(turn_index as u8));
                self.rim.push(to);
                if other.reached_by.contains_key(&to) {
                    return Ok(Growth::Met(to));
                }
            }

            if self.reached_by.len() + other.reached_by.len() > MAX_POSITIONS {
                return Ok(Growth::Ended);
            }
        }
        Ok(Growth::Grew)
    }

    fn way_to_centre(&self, board: &Board, mut position: Position) -> Vec<Turn> {
        let turns = board.turns();
        let mut way = Vec::new();
        while let Some(turn_index) = self.reached_by[&position] {
            let back = turns[usize::from(turn_index)].reversed();
            position = board.play(position, &[back]);
            way.push(back);
        }
        way
    }
}
