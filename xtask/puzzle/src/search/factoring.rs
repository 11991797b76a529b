//! A solution of any reachable position, though not a shortest one, by Minkwitz's method.
//!
//! A *word* is a sequence of turns. The table holds, for each cell and each number that can get
//! there, a word that puts it there and leaves all earlier cells as they were. A solution is then
//! one word for each cell. The table is filled, and its words are made shorter, by trying products
//! of its own entries. A limit on their length, which grows only when it must, keeps them short.

use crate::board::{Board, Turn};
use crate::budget::{Deadline, GaveUp};
use crate::group::Group;
use crate::position::Position;

const FIRST_LENGTH_LIMIT: usize = 8;
/// Rounds after the table is complete. More of them shorten solutions little.
const POLISHING_ROUNDS: usize = 2;

pub(super) fn solve(
    board: &Board,
    group: &Group,
    position: Position,
    deadline: &Deadline,
) -> Result<Vec<Turn>, GaveUp> {
    let mut table = Table::new(board, group);
    while table.missing > 0 {
        let missing_before = table.missing;
        table.try_products(deadline)?;
        if table.missing == missing_before {
            table.raise_length_limit();
        }
    }

    for _ in 0..POLISHING_ROUNDS {
        table.raise_length_limit();
        match table.try_products(deadline) {
            Err(GaveUp::OutOfTime) => break,
            outcome => outcome?,
        }
    }
    Ok(table.solution(position))
}

/// Turns of one rotor in a row, as the places that it goes clockwise.
#[derive(Clone, Copy)]
struct Run {
    rotor: u8,
    places: u8,
    rotor_size: u8,
}

impl Run {
    /// Going the shorter way round.
    fn turns(self) -> usize {
        self.places.min(self.rotor_size - self.places).into()
    }

    fn inverse(self) -> Self {
        Self {
            places: self.rotor_size - self.places,
            ..self
        }
    }
}

#[derive(Clone)]
struct Word {
    /// The last comes first, since words grow at their start.
    runs_backwards: Vec<Run>,
    /// In turns.
    length: usize,
    effect: Position,
}

impl Word {
    const EMPTY: Self = Self {
        runs_backwards: Vec::new(),
        length: 0,
        effect: Position::SORTED,
    };

    fn clockwise(board: &Board, rotor: usize) -> Self {
        let run = Run {
            rotor: rotor as u8,
            places: 1,
            rotor_size: board.rotors()[rotor].len() as u8,
        };
        let clockwise = true;
        Self {
            runs_backwards: vec![run],
            length: 1,
            effect: board.effect(Turn { rotor, clockwise }),
        }
    }

    fn inverse(&self) -> Self {
        let runs = self.runs_backwards.iter().rev();
        Self {
            runs_backwards: runs.map(|run| run.inverse()).collect(),
            length: self.length,
            effect: self.effect.inverse(),
        }
    }

    /// Puts `first` before this word. Where they meet, runs of one rotor join or cancel.
    fn prepend(&mut self, first: &Word) {
        self.effect = first.effect.then(&self.effect);
        self.length += first.length;

        let mut incoming = &first.runs_backwards[..];
        while let Some((&run, rest)) = incoming.split_first()
            && let Some(met) = self.runs_backwards.pop_if(|met| met.rotor == run.rotor)
        {
            incoming = rest;
            self.length -= run.turns() + met.turns();

            let places = (run.places + met.places) % run.rotor_size;
            if places != 0 {
                let joined = Run { places, ..run };
                self.length += joined.turns();
                self.runs_backwards.push(joined);
            }
        }
        self.runs_backwards.extend_from_slice(incoming);
    }

    /// Like assigning a clone, but it keeps its memory.
    fn copy_from(&mut self, other: &Word) {
        self.runs_backwards.clone_from(&other.runs_backwards);
        self.length = other.length;
        self.effect = other.effect;
    }

    fn turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        for run in self.runs_backwards.iter().rev() {
            let turn = Turn {
                rotor: run.rotor.into(),
                clockwise: usize::from(run.places) == run.turns(),
            };
            turns.extend(std::iter::repeat_n(turn, run.turns()));
        }
        turns
    }
}

#[derive(Clone)]
struct Entry {
    word: Word,
    inverse: Word,
    /// Its products have not been tried under the present limit.
    is_new: bool,
}

impl Entry {
    fn new(word: Word) -> Self {
        Self {
            inverse: word.inverse(),
            word,
            is_new: true,
        }
    }
}

struct Table {
    /// By cell, then by the number that the word puts there.
    entries: Vec<Vec<Option<Entry>>>,
    /// How many more it needs, which the group tells.
    missing: usize,
    /// One turn of each rotor, each way.
    generators: Vec<Word>,
    length_limit: usize,
}

impl Table {
    fn new(board: &Board, group: &Group) -> Self {
        let mut generators = Vec::new();
        for rotor in 0..board.rotors().len() {
            let word = Word::clockwise(board, rotor);
            generators.push(word.inverse());
            generators.push(word);
        }

        // A number that is in its cell already needs no word.
        let cells = board.cells();
        let missing = (0..cells).map(|cell| group.orbit(cell).count() - 1).sum();
        Self {
            entries: vec![vec![None; cells]; cells],
            missing,
            generators,
            length_limit: FIRST_LENGTH_LIMIT,
        }
    }

    /// Products that were too long may now do, so every entry is worth trying again.
    fn raise_length_limit(&mut self) {
        self.length_limit += self.length_limit / 2;
        for entry in self.entries.iter_mut().flatten().flatten() {
            entry.is_new = true;
        }
    }

    /// One round: offers each new entry times each known word.
    fn try_products(&mut self, deadline: &Deadline) -> Result<(), GaveUp> {
        let mut known = self.generators.clone();
        let mut new = self.generators.clone();
        for entry in self.entries.iter_mut().flatten().flatten() {
            known.push(entry.word.clone());
            if std::mem::take(&mut entry.is_new) {
                new.push(entry.word.clone());
            }
        }

        let mut product = Word::EMPTY;
        for last in &new {
            deadline.check()?;
            self.offer(&mut last.clone());
            self.offer(&mut last.inverse());

            for first in &known {
                if first.length + last.length <= self.length_limit {
                    product.copy_from(last);
                    product.prepend(first);
                    self.offer(&mut product);
                }
            }
        }
        Ok(())
    }

    /// Enters a word for the first cell that it changes, if it is the shortest yet. Undoing that
    /// change with the table's word leaves a word for a later cell, which is offered in turn.
    fn offer(&mut self, word: &mut Word) {
        for (cell, entries) in self.entries.iter_mut().enumerate() {
            let number = word.effect.number_in(cell);
            if number == cell {
                continue;
            }

            let Some(entry) = &mut entries[number] else {
                entries[number] = Some(Entry::new(word.clone()));
                self.missing -= 1;
                return;
            };
            if word.length < entry.word.length {
                let longer = std::mem::replace(entry, Entry::new(word.clone()));
                *word = longer.word;
            }

            if entry.word.length + word.length > self.length_limit {
                return;
            }
            word.prepend(&entry.inverse);
        }
    }

    /// The table must be complete.
    fn solution(&self, position: Position) -> Vec<Turn> {
        // Undoing the position's inverse one cell at a time builds a word whose effect is the
        // position. The solution is that word backwards.
        let mut scramble = Word::EMPTY;
        let mut rest = position.inverse();
        for (cell, entries) in self.entries.iter().enumerate() {
            if let Some(entry) = &entries[rest.number_in(cell)] {
                scramble.prepend(&entry.inverse);
                rest = entry.inverse.effect.then(&rest);
            }
        }
        scramble.inverse().turns()
    }
}
