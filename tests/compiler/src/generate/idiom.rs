//! Statements in the shapes that single passes look for, and that chance would seldom make.

use super::expression::Typed;
use super::integer::{BYTES_AND_WORDS, Integer, S8, S16, S32, TYPES, U8, U16, U32};
use super::{Generator, Shape};

impl Generator {
    pub(super) fn idiom(&mut self) {
        let outer = self.variables.len();
        self.line("{");
        match self.random.u32(..9) {
            0 => self.quotient_and_remainder(),
            1 => self.widening_product(),
            2 => self.single_bit(),
            3 => self.local_table(),
            4 => self.switch_of_constants(),
            5 => self.long_update(),
            6 => self.field_of_bits(),
            7 => self.neighbouring_fields(),
            _ => self.nested_loops(),
        }
        self.line("}");
        self.variables.truncate(outer);
    }

    /// A variable of this type that the optimiser knows little about.
    fn unknown(&mut self, ty: Integer) -> Typed {
        let first = self.expression(1).text;
        let second = self.constant(ty);
        let name = self.new_name("u");
        self.line(format!(
            "volatile {ty} hidden_{name} = ({ty}){first} ^ {second};"
        ));
        self.line(format!("{ty} {name} = hidden_{name};"));
        self.typed(name, ty)
    }

    fn cast(&self, value: &Typed, ty: Integer) -> Typed {
        self.typed(format!("(({ty}){})", value.text), ty)
    }

    fn emit_result(&mut self, left: &Typed, operator: &str, right: &Typed) {
        let result = self.combine(left, operator, right);
        self.emit(&result.text, result.ty);
    }

    fn quotient_and_remainder(&mut self) {
        let ty = self.pick(&TYPES);
        let dividend = self.unknown(ty);
        let divisor = if self.random.bool() {
            self.number_among(&[3, 4, 10, 60, 127])
        } else {
            let ty = self.pick(&TYPES);
            let any = self.unknown(ty);
            self.combine(&any, "|", &self.number(1))
        };

        for operator in self.pick(&[["/", "%"], ["%", "/"]]) {
            self.emit_result(&dividend, operator, &divisor);
        }
    }

    fn widening_product(&mut self) {
        let (narrow, wide) = self
            .pick::<(&[Integer], _)>(&[(&[U8, S8], [S16, U16]), (&BYTES_AND_WORDS, [S32, U32])]);
        let product_type = self.pick(&wide);
        let [left, right] = [(); 2].map(|()| {
            let ty = self.pick(narrow);
            let factor = self.unknown(ty);
            self.cast(&factor, product_type)
        });
        self.emit_result(&left, "*", &right);
    }

    fn single_bit(&mut self) {
        let ty = self.pick(&[U8, U16]);
        let any = self.unknown(U8);
        let count = self.combine(&any, "&", &self.number(ty.bits - 1));

        // Half of the time, nothing shows that the count is small.
        let name = self.new_name("n");
        let qualifier = self.pick(&["", "volatile "]);
        self.line(format!("{qualifier}u8 {name} = {};", count.text));
        self.emit_result(&self.cast(&self.number(1), ty), "<<", &self.typed(name, U8));
    }

    fn local_table(&mut self) {
        let ty = self.any_type();
        let length = self.pick(&[4, 8, 16]);
        let given = self.random.u32(1..=length);
        let values: Vec<_> = (0..given).map(|_| self.constant(ty)).collect();
        let name = self.new_name("t");
        self.line(format!(
            "{ty} {name}[{length}] = {{{}}};",
            values.join(", ")
        ));

        for _ in 0..2 {
            let index = self.index(length, 1);
            self.emit(&format!("{name}[{index}]"), ty);

            // A later write must keep it out of ROM.
            if self.one_in(4) {
                let index = self.index(length, 0);
                let value = self.constant(ty);
                self.line(format!("{name}[{index}] = {value};"));
            }
        }
    }

    fn switch_of_constants(&mut self) {
        let ty = self.any_type();
        let global = self
            .variable(|one| one.name.starts_with('g'))
            .expect("there are globals");
        let (name, ty) = if self.random.bool() {
            (global.name, global.ty)
        } else {
            let name = self.new_name("c");
            self.line(format!("{ty} {name} = 1;"));
            (name, ty)
        };

        let switched = self.pick(&BYTES_AND_WORDS);
        let value = self.unknown(switched).text;
        self.line(format!("switch ({value} & 7) {{"));
        let mut case = self.random.u32(..3);
        for _ in 0..self.random.u32(3..7) {
            let constant = self.constant(ty);
            self.line(format!("case {case}: {name} = {constant}; break;"));
            case += self.pick(&[1, 1, 1, 2]);
        }
        if self.random.bool() {
            let constant = self.constant(ty);
            self.line(format!("default: {name} = {constant};"));
        }
        self.line("}");
        self.emit(&name, ty);
    }

    fn long_update(&mut self) {
        let ty = self.pick(&[S32, U32]);
        let values = [(); 2].map(|()| self.constant(ty));
        let name = self.declare("l", ty, Shape::Array(2));
        self.line(format!(
            "static {ty} {name}[2] = {{{}}};",
            values.join(", ")
        ));

        for _ in 0..2 {
            let amount = match self.random.u32(..3) {
                0 => self.constant(ty),
                1 => format!("{name}[{}]", self.index(2, 0)),
                _ => {
                    let narrower = self.pick(&TYPES);
                    format!("({ty}){}", self.unknown(narrower).text)
                }
            };
            let depth = self.random.u32(..2);
            let index = self.index(2, depth);
            let operator = self.pick(&["+", "-"]);
            self.line(format!(
                "UPDATE({ty}, {name}[{index}], {operator}, {amount});"
            ));
        }
        self.emit(&format!("{name}[0]"), ty);
        self.emit(&format!("{name}[1]"), ty);
    }

    /// As a bit-field is, but with masks that need not fit it.
    fn field_of_bits(&mut self) {
        let ty = self.pick(&BYTES_AND_WORDS);
        let mut field = self.unknown(ty);
        let count = self.number_among(&[1, 2, 3, 4, 5, 6, 7]);
        field = self.combine(&field, ">>", &count);
        for _ in 0..self.random.u32(..4) {
            let operator = self.pick(&["&", "&", "+", "|", "^"]);
            let constant = self.number_among(&[1, 2, 3, 6, 7, 15, 126]);
            field = self.combine(&field, operator, &constant);
        }

        if self.random.bool() {
            self.emit_result(&field, "<<", &count);
        } else {
            let wanted = self.random.u32(..4);
            self.emit(
                &format!("TEST({}, {}, ==, {wanted})", field.ty, field.text),
                U8,
            );
        }
    }

    /// Several stores in a row to one byte or word, which the debugger's tests can also see.
    fn neighbouring_fields(&mut self) {
        let global = self
            .variable(|one| one.name.starts_with('g'))
            .expect("there are globals");
        let (name, ty) = (global.name, global.ty);
        for _ in 0..self.random.u32(2..5) {
            let mask = self.pick(&[3, 12, 15, 48, 112]);
            let field = if self.random.bool() {
                format!("({ty}){}", self.random.u32(..128))
            } else {
                format!("OP({ty}, {name}, +, ({ty})1)")
            };
            let others = format!("({ty})~({ty}){mask}");
            self.line(format!(
                "{name} = ({ty})({name} & {others}) | ({ty})({field} & {mask});"
            ));
        }
    }

    fn nested_loops(&mut self) {
        let ty = self.any_type();
        let counter = self.pick(&BYTES_AND_WORDS);
        let name = self.new_name("m");
        let width = self.random.u32(2..5);
        let visited = self.pick(&[width, width, width - 1]);
        let constant = self.constant(ty);

        self.line(format!(
            "static {ty} {name}[3][{width}]; {counter} row, column;"
        ));
        self.line("for (row = 0; row < 3; row++)");
        self.line(format!("for (column = 0; column < {visited}; column++)"));
        self.line(format!("UPDATE({ty}, {name}[row][column], ^, {constant});"));
        for row in 0..3 {
            let column = self.random.u32(..width);
            self.emit(&format!("{name}[{row}][{column}]"), ty);
        }
    }
}
