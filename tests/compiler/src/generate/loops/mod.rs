//! Seeded random programs that index arrays in loops: with biases and strides, with counters that
//! wrap, through pointers that overlap, and into arrays of structs.
//!
//! The generator knows every value that each counter takes. So it can write `table[i - 200]` bare,
//! where the other generator would mask the index, and the access is still sure to be in bounds.

mod counter;
mod index;
mod statement;
mod table;

use super::integer::{Integer, S8, S16, S32, TYPES, U8, U16};
use counter::Counter;
use std::fmt::{Display, Write};
use table::{Member, Table};
use vectrex_compiler::Dialect;

/// Those of counters and of elements. Bytes and words come up most, as they do in games.
const COMMON_TYPES: [Integer; 8] = [U8, U8, S8, S16, S16, S16, U16, S32];

/// What the statement that is being written can use.
#[derive(Clone, Default)]
struct Scope {
    tables: Vec<Table>,
    counters: Vec<Counter>,
    /// The innermost loop steps its counter in its head, so `continue` cannot skip that.
    may_continue: bool,
}

struct Generator {
    random: fastrand::Rng,
    dialect: Dialect,
    seed: u64,
    names: u32,
    text: String,
    /// Of the program's one struct.
    members: Vec<Member>,
    scope: Scope,
}

/// Defines `void run_SEED(void)`. All its global names hold the seed, so that many programs can
/// share a file. Its variables fit the RAM of a console.
pub fn program(seed: u64, dialect: Dialect) -> String {
    let mut generator = Generator {
        random: fastrand::Rng::with_seed(seed),
        dialect,
        seed,
        names: 0,
        text: String::new(),
        members: Vec::new(),
        scope: Scope::default(),
    };
    generator.program();
    generator.text
}

impl Generator {
    fn line(&mut self, line: impl Display) {
        let _ = writeln!(self.text, "{line}");
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn new_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}_{}", self.names, self.seed)
    }

    /// A number that the optimiser can see half of the time. Use it once in an expression.
    fn maybe_hidden(&mut self, ty: Integer, number: i64) -> String {
        let literal = ty.literal(number);
        if self.random.bool() {
            return literal;
        }
        let hidden = format!("hidden_{ty}_{}", self.seed);
        format!("({hidden} = {literal}, {hidden})")
    }

    fn program(&mut self) {
        for ty in TYPES {
            self.line(format!("volatile {ty} hidden_{ty}_{};", self.seed));
        }
        self.global_tables();

        let mut calls = Vec::new();
        for _ in 0..3 {
            calls.extend(self.function());
        }

        self.line(format!("void run_{}(void) {{", self.seed));
        self.line("u16 sum = 0;");
        for call in calls {
            self.line(format!("emit_word({call});"));
        }
        for table in self.scope.tables.clone() {
            self.add_up(&table);
        }
        self.line("emit_word(sum);\n}");
    }

    /// Writes a function, and gives the calls to make of it.
    fn function(&mut self) -> Vec<String> {
        let outer = self.scope.clone();
        let name = self.new_name("f");

        // Both parameters point into one table, and each call overlaps them differently.
        let target = self.flat_table();
        let mut parameters = Vec::new();
        let mut arguments = vec![Vec::new(); self.random.usize(1..=2)];
        for _ in 0..self.pick(&[0, 0, 1, 2]) {
            let mut offsets = Vec::new();
            for call in &mut arguments {
                let offset = self.random.i64(target.first..=target.last);
                call.push(format!("{} + {offset}", target.name));
                offsets.push(offset);
            }
            let pointer = target.seen_from(self.new_name("p"), &offsets);
            parameters.push(self.pointer_declaration(&pointer));
            self.scope.tables.push(pointer);
        }
        if parameters.is_empty() {
            parameters.push("void".to_owned());
        }

        self.line(format!("u16 {name}({}) {{", parameters.join(", ")));
        self.line("u16 sum = 1;");
        let local = self.one_in(3).then(|| self.local_table());
        if self.one_in(3) {
            self.local_pointer();
        }
        for _ in 0..self.random.u32(1..=2) {
            self.counted_statement();
        }
        if let Some(local) = local {
            self.add_up(&local);
        }
        self.line("return sum;\n}");

        self.scope = outer;
        arguments
            .iter()
            .map(|call| format!("{name}({})", call.join(", ")))
            .collect()
    }
}
