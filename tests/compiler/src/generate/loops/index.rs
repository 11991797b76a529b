//! Indexes made from counters, each with all the values that it can have.
//!
//! A step is written bare if its result fits the type in which every compiler does it, and after a
//! cast to a wider type if not. So the text means the same with any size of `int`.

use super::Generator;
use crate::generate::integer::{BYTES_AND_WORDS, Integer, S16, S32};
use std::collections::BTreeSet;
use vectrex_compiler::Dialect;

struct Index {
    text: String,
    ty: Integer,
    values: BTreeSet<i64>,
}

impl Index {
    fn least(&self) -> i64 {
        *self.values.first().expect("a counter has a value")
    }

    fn spread(&self) -> i64 {
        self.values.last().expect("a counter has a value") - self.least()
    }

    fn mapped(&self, function: impl Fn(i64) -> i64) -> BTreeSet<i64> {
        self.values.iter().map(|&value| function(value)).collect()
    }

    fn cast(self, ty: Integer) -> Index {
        if ty == self.ty {
            return self;
        }
        Index {
            text: format!("({ty}){}", self.text),
            ty,
            values: self.mapped(|value| ty.wrap(value)),
        }
    }
}

impl Generator {
    /// An expression whose value is from `first` to `last`.
    pub(super) fn index(&mut self, first: i64, last: i64) -> String {
        let room = last - first;
        let mut index = self.any_index();

        // Masking would tell the optimiser the bounds, so it is the last resort.
        for _ in 0..4 {
            if index.spread() > room {
                index = self.any_index();
            }
        }
        if index.spread() > room {
            index = if index.least() >= 0 && self.random.bool() {
                self.operation(index, "%", room + 1, |value| value % (room + 1))
            } else {
                let mask = (1 << (room + 1).ilog2()) - 1;
                self.operation(index, "&", mask, |value| value & mask)
            };
        }

        // Faults gather at the ends of an array.
        let latest = last - index.spread();
        let anywhere = self.random.i64(first..=latest);
        let unbiased = index.least().clamp(first, latest);
        let bias = self.pick(&[first, latest, anywhere, unbiased]) - index.least();
        self.biased(index, bias).text
    }

    fn any_counter(&mut self) -> Index {
        let counter = self.pick(&self.scope.counters.clone());
        Index {
            text: counter.name,
            ty: counter.ty,
            values: counter.values.into_iter().collect(),
        }
    }

    fn any_index(&mut self) -> Index {
        let mut index = self.any_counter();
        for _ in 0..self.pick(&[0, 0, 1, 1, 2, 3]) {
            index = self.changed(index);
        }
        index
    }

    fn changed(&mut self, index: Index) -> Index {
        let factor = self.pick(&[2, 2, 3, 4, 5, 8]);
        match self.random.u32(..8) {
            0 => self.operation(index, "*", factor, |value| value * factor),
            1 => self.operation(index, "/", factor, |value| value / factor),
            2 => self.operation(index, ">>", 1, |value| value >> 1),
            3 => {
                let bias = self.random.i64(-2..=2) - index.least();
                self.biased(index, bias)
            }
            4 => {
                // This brings the values of a counter that wraps together again.
                let bias = self.pick(&[-200, -128, 16, 56, 128]);
                let ty = self.pick(&BYTES_AND_WORDS);
                self.biased(index, bias).cast(ty)
            }
            5 => {
                let from = index.least() + index.spread();
                let constant = Index {
                    text: index.ty.literal(from),
                    ty: index.ty,
                    values: BTreeSet::from([from]),
                };
                self.combined(constant, "-", index, |left, right| left - right)
            }
            6 => {
                let other = self.any_counter();
                self.combined(index, "+", other, |left, right| left + right)
            }
            _ => {
                let other = self.any_counter();
                self.combined(index, "-", other, |left, right| left - right)
            }
        }
    }

    fn biased(&mut self, index: Index, bias: i64) -> Index {
        if bias == 0 {
            return index;
        }
        let operator = if bias < 0 { "-" } else { "+" };
        self.operation(index, operator, bias.abs(), |value| value + bias)
    }

    /// ISO C makes an `int` of a byte by itself, and the host makes one of a word too.
    fn promoted(&self, mut index: Index) -> Index {
        if self.dialect == Dialect::C99 && index.ty.bits == 8 {
            index.ty = S16;
        }
        index
    }

    /// `constant` is not negative.
    fn operation(
        &mut self,
        index: Index,
        operator: &str,
        constant: i64,
        function: impl Fn(i64) -> i64,
    ) -> Index {
        let index = self.promoted(index);
        let values = index.mapped(function);
        let ty = type_for(index.ty, &[&index.values, &values, &[constant].into()]);

        let constant = if S16.holds(constant) {
            constant.to_string()
        } else {
            ty.literal(constant)
        };
        Index {
            text: format!("({} {operator} {constant})", index.cast(ty).text),
            ty,
            values,
        }
    }

    fn combined(
        &mut self,
        left: Index,
        operator: &str,
        right: Index,
        function: impl Fn(i64, i64) -> i64,
    ) -> Index {
        let left = self.promoted(left);
        let right = self.promoted(right);
        let mut values = BTreeSet::new();
        for &other in &right.values {
            values.extend(left.mapped(|value| function(value, other)));
        }

        let ty = type_for(left.ty, &[&left.values, &right.values, &values]);
        Index {
            text: format!(
                "({} {operator} {})",
                left.cast(ty).text,
                right.cast(ty).text
            ),
            ty,
            values,
        }
    }
}

/// `preferred` if it holds all the numbers, or else the narrowest signed type that does.
fn type_for(preferred: Integer, sets: &[&BTreeSet<i64>]) -> Integer {
    let holds_all = |ty: &Integer| sets.iter().copied().flatten().all(|&value| ty.holds(value));
    [preferred, S16, S32]
        .into_iter()
        .find(holds_all)
        .expect("three steps cannot take a counter beyond a long")
}
