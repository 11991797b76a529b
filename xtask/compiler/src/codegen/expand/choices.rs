//! The choices that a way of doing a step can make, and the backtracking that tries them all.

use super::Emitter;
use crate::codegen::operand::Source;
use crate::ir::Width;
use crate::register::Register::{self, A, B, D, X, Y};

/// The path of one attempt through the tree of choices. The next attempt replays the path, and
/// differs at the last choice that has an alternative left, as an odometer counts.
#[derive(Default)]
pub struct Choices {
    path: Vec<Choice>,
    /// How many of them this attempt has come to.
    reached: usize,
}

struct Choice {
    taken: usize,
    alternatives: usize,
}

impl Choices {
    /// Which of so many alternatives to take.
    fn next(&mut self, alternatives: usize) -> usize {
        if self.reached == self.path.len() {
            self.path.push(Choice {
                taken: 0,
                alternatives,
            });
        }
        let taken = self.path[self.reached].taken;
        self.reached += 1;
        taken
    }

    /// Moves on to the next path. Gives `false` if all have been tried.
    pub fn advance(&mut self) -> bool {
        // An attempt that was abandoned early would fail whatever it chose later.
        self.path.truncate(self.reached);
        self.reached = 0;

        while let Some(last) = self.path.last_mut() {
            last.taken += 1;
            if last.taken < last.alternatives {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

impl Emitter<'_> {
    /// Gives each alternative in turn, on successive attempts.
    pub(super) fn choose<T: Copy>(&mut self, alternatives: &[T]) -> T {
        match alternatives {
            [only] => *only,
            _ => alternatives[self.choices.next(alternatives.len())],
        }
    }

    /// Gives `false`, and `true` on a later attempt.
    pub(super) fn maybe(&mut self) -> bool {
        self.choose(&[false, true])
    }

    pub(super) fn choose_accumulator(&mut self) -> Register {
        self.choose(&[B, A])
    }

    /// An index register to work in.
    pub(super) fn choose_index_register(&mut self) -> Register {
        // An array, since this runs too often to allocate.
        let mut candidates = [X; Register::INDEX.len()];
        let mut count = 0;
        let mut has_idle = false;
        for register in Register::INDEX {
            // The first idle register is as good as any other. A busy one is worth trying too,
            // since the step may have finished with what it holds.
            let is_idle = !self.busy.overlaps(register);
            if self.must_survive().overlaps(register) || is_idle && has_idle {
                continue;
            }
            has_idle |= is_idle;
            candidates[count] = register;
            count += 1;
        }

        let chosen = if count > 0 {
            self.choose(&candidates[..count])
        } else {
            // All hold something live, so one will have to be saved.
            self.choose(&[X, Y])
        };
        self.busy |= chosen;
        chosen
    }

    pub(super) fn choose_register(&mut self, width: Width) -> Register {
        if width == Width::Byte {
            self.choose_accumulator()
        } else if self.maybe() {
            self.choose_index_register()
        } else {
            D
        }
    }

    /// The register that `source` is in already, if that has the right width, or else any that has.
    pub(super) fn register_for(&mut self, source: Source, width: Width) -> Register {
        match self.register_of_source(source) {
            Some(register) if register.size() == width.size() => register,
            _ => self.choose_register(width),
        }
    }

    /// The index register that `source` is in already, or else any.
    pub(super) fn index_register_for(&mut self, source: Source) -> Register {
        match self.register_of_source(source) {
            Some(register) if register.is_index() => register,
            _ => self.choose_index_register(),
        }
    }
}
