//! Seeded random C programs whose every result is defined. Each prints its variables as it goes.
//!
//! Divisors are never zero, indices and shift counts are in range, loops are counted, and only
//! statements have side effects. Signed arithmetic may wrap, which vxcc defines and `-fwrapv`
//! defines for gcc.

pub mod csmith;
mod expression;
mod idiom;
mod integer;
pub mod loops;
pub mod operands;
mod statement;

use integer::{Integer, TYPES};
use std::fmt::Write;
use vectrex_compiler::Dialect;

/// Goes before one or more programs.
pub const PRELUDE: &str = include_str!("prelude.h");

#[derive(Clone)]
enum Shape {
    Scalar,
    Array(u32),
    Pointer,
    /// An array of the program's struct.
    Records(u32),
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Integer,
    shape: Shape,
    is_writable: bool,
    /// For a loop counter: it is from 0 up to, but not including, this.
    bound: Option<u32>,
}

#[derive(Clone)]
struct Function {
    name: String,
    result: Integer,
    parameters: Vec<Integer>,
    /// It writes only its own variables, so it can be called within an expression.
    is_pure: bool,
}

struct Generator {
    random: fastrand::Rng,
    dialect: Dialect,
    /// What real CMOC lacks, or gets wrong, is left out.
    is_portable: bool,
    /// The types that this program favours.
    types: Vec<Integer>,
    record: String,
    /// Each member's name, its type, and whether it is a bit-field.
    members: Vec<(String, Integer, bool)>,
    variables: Vec<Variable>,
    functions: Vec<Function>,
    text: String,
    seed: u64,
    names: u32,
    loop_depth: u32,
    is_pure: bool,
}

/// Defines `void run_SEED(void)`. All its names hold the seed, so that many programs can share a
/// file.
pub fn program(seed: u64, dialect: Dialect, is_portable: bool) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let choices = [2, 4, 4, 4, 6][random.usize(..5)];
    let mut generator = Generator {
        types: (0..6).map(|_| TYPES[random.usize(..choices)]).collect(),
        random,
        dialect,
        is_portable,
        record: format!("struct r{seed}"),
        members: Vec::new(),
        variables: Vec::new(),
        functions: Vec::new(),
        text: String::new(),
        seed,
        names: 0,
        loop_depth: 0,
        is_pure: false,
    };
    generator.program();
    generator.text
}

impl Generator {
    fn line(&mut self, line: impl std::fmt::Display) {
        let _ = writeln!(self.text, "{line}");
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn any_type(&mut self) -> Integer {
        self.pick(&self.types.clone())
    }

    fn new_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}_{}", self.names, self.seed)
    }

    fn declare(&mut self, stem: &str, ty: Integer, shape: Shape) -> String {
        let name = self.new_name(stem);
        self.variables.push(Variable {
            name: name.clone(),
            ty,
            shape,
            is_writable: true,
            bound: None,
        });
        name
    }

    fn program(&mut self) {
        self.record_type();
        let mut setting_up = String::new();
        for index in 0..8 {
            setting_up += &self.global(index);
        }
        let globals = self.variables.clone();
        for _ in 0..self.random.u32(1..4) {
            self.function();
            self.variables.clone_from(&globals);
        }
        self.is_pure = false;
        self.line(format!("void run_{}(void) {{\n{setting_up}", self.seed));
        self.body(5);
        for function in self.functions.clone() {
            let call = self.call(&function, 1);
            self.emit(&call, function.result);
        }
        self.variables
            .clone()
            .iter()
            .for_each(|variable| self.emit_variable(variable));
        self.line("}");
    }

    fn record_type(&mut self) {
        self.line(format!("{} {{", self.record));
        for index in 0..self.random.u32(2..5) {
            let ty = self.any_type();
            let is_field = !self.is_portable && ty.bits < 32 && self.one_in(3);
            // ISO C does not say in what type a field that is wider than an `int` is worked on.
            let most_bits = if self.dialect == Dialect::Gcc6809 {
                8
            } else {
                ty.bits
            };
            let width = if is_field {
                format!(": {}", self.random.u32(1..most_bits))
            } else {
                String::new()
            };
            self.line(format!("{ty} m{index}{width};"));
            self.members.push((format!("m{index}"), ty, is_field));
        }
        self.line("};");
    }

    /// Gives the statements that set it, where CMOC would not.
    fn global(&mut self, index: u32) -> String {
        let (ty, length) = (self.any_type(), self.pick(&[2, 4, 5, 8, 12, 16]));
        let values: Vec<_> = (0..length).map(|_| self.constant(ty)).collect();
        if index == 0 {
            let name = self.declare("r", ty, Shape::Records(4));
            self.line(format!("{} {name}[4];", self.record));
            return String::new();
        }
        if index > 3 {
            let (name, qualifier) = (
                self.declare("g", ty, Shape::Scalar),
                self.pick(&["", "", "static ", "volatile "]),
            );
            self.line(format!("{qualifier}{ty} {name};"));
            return format!("{name} = {};\n", values[0]);
        }
        let name = self.declare("a", ty, Shape::Array(length));
        let is_constant = index == 1;
        self.variables
            .last_mut()
            .expect("it was just declared")
            .is_writable = !is_constant;
        let initialiser = if is_constant || !self.is_portable {
            format!(" = {{{}}}", values.join(", "))
        } else {
            String::new()
        };
        self.line(format!(
            "{}{ty} {name}[{length}]{initialiser};",
            if is_constant { "const " } else { "" }
        ));
        String::new()
    }

    fn function(&mut self) {
        let (name, result) = (self.new_name("f"), self.any_type());
        self.is_pure = self.one_in(2);
        if self.is_pure {
            self.variables
                .iter_mut()
                .for_each(|global| global.is_writable = false);
        }
        let parameters: Vec<_> = (0..self.random.u32(..6)).map(|_| self.any_type()).collect();
        let list: Vec<_> = parameters
            .iter()
            .map(|&ty| format!("{ty} {}", self.declare("p", ty, Shape::Scalar)))
            .collect();
        self.line(format!(
            "{result} {name}({}) {{",
            if list.is_empty() {
                "void".to_owned()
            } else {
                list.join(", ")
            }
        ));
        let length = self.random.u32(..5);
        self.body(length);
        let value = self.expression(2);
        let cast = if self.is_portable {
            format!("({result})")
        } else {
            String::new()
        };
        self.line(format!("return {cast}{};\n}}", value.text));
        let mut function = Function {
            name,
            result,
            parameters,
            is_pure: self.is_pure,
        };
        if self.one_in(5) {
            // Its address is taken, so it keeps the standard calling convention.
            let pointer = self.new_name("h");
            let types: Vec<_> = function.parameters.iter().map(Integer::to_string).collect();
            self.line(format!("{result} (*{pointer})({});", types.join(", ")));
            function.name = format!("({pointer} = {}, {pointer})", function.name);
        }
        self.functions.push(function);
    }
}
