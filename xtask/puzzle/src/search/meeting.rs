//! Bidirectional breadth-first search, for bringing some numbers home while the others go where
//! they will.

use rustc_hash::FxHashMap;

use crate::board::{Board, Turn};
use crate::position::Position;

/// Bounds the two searches together to about 300 MiB.
const MAX_POSITIONS: usize = 4_000_000;
const ANY_NUMBER: u8 = u8::MAX;

/// All positions near one end, each with the index of the turn that first reached it.
struct Ball {
    reached_by: FxHashMap<Position, Option<u8>>,
    rim: Vec<Position>,
}

impl Ball {
    fn around(centre: Position) -> Self {
        Self {
            reached_by: FxHashMap::from_iter([(centre, None)]),
            rim: vec![centre],
        }
    }

    fn way_to_centre(&self, board: &Board, mut position: Position) -> Vec<Turn> {
        let turns = board.turns();
        let mut way = Vec::new();
        while let Some(index) = self.reached_by[&position] {
            let back = turns[usize::from(index)].reversed();
            position = board.play(position, &[back]);
            way.push(back);
        }
        way
    }
}

/// The fewest turns that bring `numbers` home from `position`. `None` if that is impossible or too
/// far.
pub(crate) fn bring_home(
    board: &Board,
    position: Position,
    numbers: &[usize],
) -> Option<Vec<Turn>> {
    let blurred = |position: Position| {
        Position(position.0.map(|number| {
            if numbers.contains(&usize::from(number)) {
                number
            } else {
                ANY_NUMBER
            }
        }))
    };
    let effects: Vec<_> = board
        .turns()
        .into_iter()
        .map(|turn| board.effect(turn))
        .collect();
    let (mut start, mut goal) = (
        Ball::around(blurred(position)),
        Ball::around(blurred(Position::SORTED)),
    );
    let mut meeting = (start.rim == goal.rim).then(|| start.rim[0]);
    while meeting.is_none() {
        let (near, far) = if start.rim.len() <= goal.rim.len() {
            (&mut start, &goal)
        } else {
            (&mut goal, &start)
        };
        if near.rim.is_empty() {
            return None;
        }
        for from in std::mem::take(&mut near.rim) {
            for (index, effect) in effects.iter().enumerate() {
                let to = from.then(effect);
                near.reached_by.entry(to).or_insert_with(|| {
                    near.rim.push(to);
                    meeting = meeting.or(far.reached_by.contains_key(&to).then_some(to));
                    Some(index as u8)
                });
            }
            if meeting.is_some() {
                break;
            }
            if near.reached_by.len() + far.reached_by.len() > MAX_POSITIONS {
                return None;
            }
        }
    }
    let meeting = meeting?;
    let outward = start
        .way_to_centre(board, meeting)
        .into_iter()
        .rev()
        .map(Turn::reversed);
    Some(board.simplified(&Vec::from_iter(
        outward.chain(goal.way_to_centre(board, meeting)),
    )))
}
