//! Random statements.

use super::expression::is_shift;
use super::integer::{BYTES_AND_WORDS, Integer, S8, S32, U8, U16, U32};
use super::{Generator, Shape, Variable};

impl Generator {
    pub(super) fn body(&mut self, length: u32) {
        for _ in 0..self.random.u32(1..4) {
            self.local();
        }
        (0..length).for_each(|_| self.statement(2));
    }

    fn local(&mut self) {
        let ty = self.any_type();
        let array = self
            .variable(|variable| variable.is_writable && matches!(variable.shape, Shape::Array(_)));
        match (self.random.u32(..8), array) {
            (0, _) => {
                let given = if self.is_portable {
                    4
                } else {
                    self.random.u32(1..5)
                };
                let values: Vec<_> = (0..given).map(|_| self.operand(1).text).collect();
                let name = self.declare("b", ty, Shape::Array(4));
                self.line(format!("{ty} {name}[4] = {{{}}};", values.join(", ")));
            }
            (1, Some(array)) => {
                let (element, name) = (
                    self.part_of(&array, 1).text,
                    self.declare("q", array.ty, Shape::Pointer),
                );
                self.line(format!("{} *{name} = &{element};", array.ty));
            }
            _ => {
                let (value, name) = (self.operand(1).text, self.declare("v", ty, Shape::Scalar));
                self.line(format!("{ty} {name} = {value};"));
            }
        }
    }

    fn block(&mut self, depth: u32) {
        let outer = self.variables.len();
        self.line("{");
        if self.one_in(4) {
            self.local();
        }
        (0..self.random.u32(1..3)).for_each(|_| self.statement(depth));
        self.line("}");
        self.variables.truncate(outer);
    }

    fn statement(&mut self, depth: u32) {
        match self.random.u32(if depth == 0 { 7 } else { 0 }..18) {
            0..=2 => {
                let test = self.test(1);
                self.line(format!("if ({test})"));
                self.block(depth - 1);
                if self.one_in(2) {
                    self.line("else");
                    self.block(depth - 1);
                }
            }
            3..=5 => self.counted_loop(depth - 1),
            6 => self.switch(depth - 1),
            7 if self.loop_depth > 0 => {
                let (test, jump) = (self.test(1), self.pick(&["break", "continue"]));
                self.line(format!("if ({test}) {jump};"));
            }
            8 if !self.is_pure => {
                let value = self.expression(2);
                self.emit(&value.text, value.ty);
            }
            9 if !self.is_pure && !self.functions.is_empty() && self.loop_depth < 2 => {
                let function = self.pick(&self.functions.clone());
                let call = self.call(&function, 1);
                if self.one_in(2) {
                    self.emit(&call, function.result)
                } else {
                    self.line(call + ";")
                }
            }
            10 if !self.is_pure && self.one_in(2) => {
                let (name, to, from) = (
                    self.variables[0].name.clone(),
                    self.index(4, 1),
                    self.index(4, 1),
                );
                self.line(format!("{name}[{to}] = {name}[{from}];"));
            }
            11 if !self.is_pure && !self.is_portable => self.idiom(),
            _ => self.assignment(),
        }
    }

    fn assignment(&mut self) {
        let Some(variable) = self.variable(|variable| variable.is_writable) else {
            return self.line(";");
        };
        let target = self.part_of(&variable, 1);
        let line = match self.random.u32(..7) {
            0 => format!("{}{};", target.text, self.pick(&["++", "--"])),
            1..=3 => {
                let (operator, value) = self.operation(&target, 1);
                let (name, ty) = if is_shift(operator) {
                    ("UPDATE_SHIFT", target.ty)
                } else {
                    ("UPDATE", self.common(&target, &value))
                };
                let loses_sign = "/%".contains(operator) && target.ty == S8
                    || operator == ">>" && target.ty == S32;
                if self.is_portable && (value.is_negative_byte || loses_sign) {
                    return self.line(";");
                }
                format!("{name}({ty}, {}, {operator}, {});", target.text, value.text)
            }
            _ => format!("{} = {};", target.text, self.operand(3).text),
        };
        self.line(line);
    }

    fn counted_loop(&mut self, depth: u32) {
        let (ty, bound, name, outer) = (
            self.pick(&BYTES_AND_WORDS),
            self.pick(&[2, 4, 4, 5, 8]),
            self.new_name("i"),
            self.variables.len(),
        );
        let limit = if self.one_in(3) {
            format!("({ty})((u8){} % {})", self.expression(1).text, bound + 1)
        } else {
            bound.to_string()
        };
        self.line(format!("{{ {ty} {name}, n{name} = {limit};"));
        let walked = self.variable(|variable| {
            matches!(variable.shape, Shape::Array(length) if length >= bound)
                && variable.is_writable
        });
        let (start, step) = (self.random.u32(..2), self.random.u32(1..4));
        let (head, tail) = match (self.random.u32(..7), walked) {
            (0, _) => (format!("{name} = n{name}; while ({name}--)"), String::new()),
            (1, _) if ty.is_signed => (
                format!("for ({name} = n{name} - 1; {name} >= 0; {name}--)"),
                String::new(),
            ),
            (2, _) => (
                format!("for ({name} = {start}; {name} < n{name}; {name} += {step})"),
                String::new(),
            ),
            (3, _) => (
                format!("{name} = 0; do"),
                format!("while (++{name} < n{name});"),
            ),
            (4, Some(array)) => {
                let pointer = self.declare("w", array.ty, Shape::Pointer);
                (
                    format!(
                        "{} *{pointer} = {}; for ({name} = 0; {name} != n{name}; {name}++, \
                         {pointer}++)",
                        array.ty, array.name
                    ),
                    String::new(),
                )
            }
            _ => (
                format!("for ({name} = {start}; {name} < n{name}; {name}++)"),
                String::new(),
            ),
        };
        self.line(head);
        self.variables.push(Variable {
            name,
            ty,
            shape: Shape::Scalar,
            is_writable: false,
            bound: Some(bound),
        });
        self.loop_depth += 1;
        self.block(depth);
        self.loop_depth -= 1;
        self.variables.truncate(outer);
        self.line(tail + "}");
    }

    fn switch(&mut self, depth: u32) {
        let (value, spread) = (self.expression(1).text, self.pick(&[1, 1, 2, 9]));
        self.line(format!(
            "switch ({value} & {}) {{",
            if spread < 9 { 15 } else { 127 }
        ));
        let mut case = self.random.u32(..3);
        for _ in 0..self.random.u32(1..10) {
            self.line(format!("case {case}:"));
            case += self.random.u32(1..=spread);
            match self.random.u32(..6) {
                0 => self.block(depth),
                1 | 2 => self.line(";"),
                _ => self.assignment(),
            }
            if !self.one_in(4) {
                self.line("break;");
            }
        }
        if self.one_in(2) {
            self.line("default:");
            self.assignment();
        }
        self.line("}");
    }

    pub(super) fn emit(&mut self, value: &str, ty: Integer) {
        let (size, unsigned) = match ty.bits {
            8 => ("byte", U8),
            16 => ("word", U16),
            _ => ("long", U32),
        };
        self.line(format!("emit_{size}(({unsigned}){value});"));
    }

    pub(super) fn emit_variable(&mut self, variable: &Variable) {
        let name = &variable.name;
        match variable.shape {
            Shape::Array(_) if !variable.is_writable => {}
            Shape::Scalar => self.emit(name, variable.ty),
            Shape::Pointer => self.emit(&format!("*{name}"), variable.ty),
            Shape::Array(length) | Shape::Records(length) => {
                self.line(format!("{{ u8 k; for (k = 0; k < {length}; k++) {{"));
                if matches!(variable.shape, Shape::Array(_)) {
                    self.emit(&format!("{name}[k]"), variable.ty);
                } else {
                    for (member, ty, _) in self.members.clone() {
                        self.emit(&format!("{name}[k].{member}"), ty);
                    }
                }
                self.line("} }");
            }
        }
    }
}
