//! Loops and guards, and the values that their counters take.

use super::{COMMON_TYPES, Generator};
use crate::generate::integer::Integer;

/// Counters pass close to these: the edges of the types, and a few numbers in between.
const LANDMARKS: [i64; 14] = [
    0, 0, 0, 10, 64, 128, 200, 256, 300, 1000, 32768, 40000, -128, -200,
];
/// None brings a byte back to its start within a loop's rounds, so `!=` can always end the loop.
const STEPS: [i64; 14] = [1, 1, 1, 1, 1, -1, -1, -1, 2, -2, 3, -5, 12, 100];
const DEEPEST_NESTING: usize = 2;

#[derive(Clone)]
pub struct Counter {
    pub name: String,
    pub ty: Integer,
    /// In the order in which it takes them.
    pub values: Vec<i64>,
}

/// A comparison with a constant on its right.
#[derive(Clone, Copy)]
struct Comparison {
    operator: &'static str,
    bound: i64,
}

impl Comparison {
    fn holds(self, value: i64) -> bool {
        match self.operator {
            "<" => value < self.bound,
            "<=" => value <= self.bound,
            ">" => value > self.bound,
            ">=" => value >= self.bound,
            _ => value != self.bound,
        }
    }
}

fn stepping(name: &str, step: i64) -> String {
    match step {
        1 => format!("{name}++"),
        -1 => format!("--{name}"),
        ..-1 => format!("{name} -= {}", -step),
        _ => format!("{name} += {step}"),
    }
}

impl Generator {
    pub(super) fn can_nest(&self) -> bool {
        self.scope.counters.len() < DEEPEST_NESTING
    }

    /// A statement that brings a new counter: a loop, or a block in which it has one value.
    pub(super) fn counted_statement(&mut self) {
        let outer = self.scope.clone();
        self.line("{");
        if self.one_in(5) {
            self.single_value();
        } else {
            self.counted_loop();
        }
        self.line("}");
        self.scope = outer;
    }

    fn new_counter(&mut self, rounds: i64, step: i64) -> Counter {
        let ty = self.pick(&COMMON_TYPES);
        let rounds_before = if self.random.bool() {
            0
        } else {
            self.random.i64(0..=rounds)
        };
        let start = self.pick(&LANDMARKS) - rounds_before * step;
        let counter = Counter {
            name: self.new_name("i"),
            ty,
            values: (0..rounds)
                .map(|round| ty.wrap(start + round * step))
                .collect(),
        };

        let start = self.maybe_hidden(ty, counter.values[0]);
        self.line(format!("{ty} {} = {start};", counter.name));
        self.scope.counters.push(counter.clone());
        counter
    }

    fn single_value(&mut self) {
        self.new_counter(1, 1);
        self.guarded_statements();
    }

    fn counted_loop(&mut self) {
        let most_rounds = self.pick(&[4, 4, 10, 10, 40]);
        let rounds = self.random.i64(1..=most_rounds);
        let step = self.pick(&STEPS);
        let counter = self.new_counter(rounds, step);
        let test = self.loop_test(&counter, step);

        let mut steps = stepping(&counter.name, step);
        if let Some(pointer_step) = self.walking_pointer(rounds) {
            steps += &format!(", {pointer_step}");
        }

        self.scope.may_continue = !self.one_in(3);
        if self.scope.may_continue {
            self.line(format!("for (; {test}; {steps}) {{"));
            self.statements();
            self.line("}");
        } else {
            self.line("do {");
            self.statements();
            self.line(format!("{steps};\n}} while ({test});"));
        }

        // A counter that is not read afterwards may be optimised away, so both cases are wanted.
        if self.one_in(4) {
            self.add_to_sum(&counter.name);
        }
    }

    /// A test that holds for each of the counter's values and fails for the next.
    fn loop_test(&mut self, counter: &Counter, step: i64) -> String {
        let Counter { name, ty, values } = counter;
        let last = values[values.len() - 1];
        let end = ty.wrap(last + step);

        let mut comparisons = Vec::new();
        for (operator, bound) in [
            ("!=", end),
            ("<", end),
            (">", end),
            ("<=", last),
            (">=", last),
        ] {
            let comparison = Comparison { operator, bound };
            if values.iter().all(|&value| comparison.holds(value)) && !comparison.holds(end) {
                comparisons.push(comparison);
            }
        }

        let Comparison { operator, bound } = self.pick(&comparisons);
        let limit = self.new_name("limit");
        let bound = self.maybe_hidden(*ty, bound);
        self.line(format!("{ty} {limit} = {bound};"));
        format!("{name} {operator} {limit}")
    }

    /// Declares a pointer that can move in each round, if the table that is tried has room, and
    /// gives the expression that moves it.
    fn walking_pointer(&mut self, rounds: i64) -> Option<String> {
        let target = self.flat_table();
        let stride = self.pick(&[1, 1, -1, 2, -3]);
        let room = target.last - target.first - rounds * i64::abs(stride);
        if room < 0 || self.random.bool() {
            return None;
        }

        let margin = self.random.i64(0..=room);
        let start = if stride > 0 {
            target.first + margin
        } else {
            target.last - margin
        };
        let pointer = self.declare_pointer(&target, &[start, start + (rounds - 1) * stride]);
        Some(stepping(&pointer.name, stride))
    }

    /// Statements that run only while the newest counter lies between two bounds.
    pub(super) fn guarded_statements(&mut self) {
        let outer = self.scope.clone();
        let mut counter = self.scope.counters.pop().expect("there is a counter");
        let ty = counter.ty;

        let inside = self.pick(&counter.values);
        let mut low = inside - self.random.i64(0..4);
        let mut high = inside + self.random.i64(0..4);
        if !ty.holds(low) || !ty.holds(high) {
            (low, high) = (inside, inside);
        }
        counter.values.retain(|value| (low..=high).contains(value));

        let name = &counter.name;
        let (low, high) = (ty.literal(low), ty.literal(high));
        self.line(format!("if ({name} >= {low} && {name} <= {high}) {{"));
        self.scope.counters.push(counter);
        self.statements();
        self.line("}");
        self.scope = outer;
    }
}
