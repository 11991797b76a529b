//! The statements inside loops. All arithmetic on data is cast to a word without a sign, in which
//! every compiler wraps alike.

use super::table::Place;
use super::{COMMON_TYPES, Generator};

impl Generator {
    pub(super) fn add_to_sum(&mut self, value: &str) {
        self.line(format!("sum = sum * 3u + (u16){value};"));
    }

    pub(super) fn statements(&mut self) {
        for _ in 0..self.pick(&[1, 1, 2, 2, 3]) {
            self.statement();
        }
    }

    fn statement(&mut self) {
        match self.random.u32(..16) {
            0..=1 if self.can_nest() => self.counted_statement(),
            2 => self.guarded_statements(),
            3..=5 => self.store(),
            6 => self.update(),
            7 => self.store_between_reads(),
            8 => self.through_an_address(),
            9 => self.choice_of_constants(),
            10 if self.scope.may_continue => self.early_exit(),
            _ => {
                let place = self.place(false);
                self.add_to_sum(&place.text);
            }
        }
    }

    fn value(&mut self) -> String {
        match self.random.u32(..4) {
            0 => "sum".to_owned(),
            1 => self.pick(&self.scope.counters.clone()).name,
            2 => self.random.u8(..).to_string(),
            _ => self.place(false).text,
        }
    }

    fn store(&mut self) {
        let Place { text, ty } = self.place(true);
        let value = self.value();
        self.line(format!("{text} = ({ty}){value};"));
    }

    fn update(&mut self) {
        let Place { text, ty } = self.place(true);
        let operator = self.pick(&["++", "--", "+=", "-=", "^="]);
        if operator.ends_with('=') {
            let value = self.value();
            self.line(format!("{text} {operator} ({ty}){value};"));
        } else {
            self.line(format!("{text}{operator};"));
        }
    }

    /// The store may or may not change what is read, often through another name.
    fn store_between_reads(&mut self) {
        let place = self.place(false);
        self.add_to_sum(&place.text);
        self.store();
        self.add_to_sum(&place.text);
    }

    fn through_an_address(&mut self) {
        let Place { text, ty } = self.place(true);
        let pointer = self.new_name("q");
        self.line(format!("{{\n{ty} *{pointer} = &{text};"));
        self.add_to_sum(&format!("*{pointer}"));
        self.update();
        self.line(format!("*{pointer} ^= ({ty})sum;\n}}"));
    }

    /// One constant serves as a bound and as a value, which may be of another type.
    fn choice_of_constants(&mut self) {
        let counter = self.pick(&self.scope.counters.clone());
        let bound = self.pick(&counter.values);
        let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        let test = format!("{} {operator} {}", counter.name, counter.ty.literal(bound));

        let ty = self.pick(&COMMON_TYPES);
        let chosen = self.new_name("c");
        let same_bits = self.pick(&[bound, bound & 0xFF]);
        let other = ty.literal(self.random.i64(0..100));
        self.line(format!("{{\n{ty} {chosen} = {};", ty.literal(same_bits)));
        self.line(format!("if ({test}) {chosen} = {other};"));
        self.add_to_sum(&chosen);
        self.line("}");
    }

    fn early_exit(&mut self) {
        let place = self.place(false);
        let exit = self.pick(&["break", "continue"]);
        self.line(format!("if (({} & 3) == 1) {exit};", place.text));
    }
}
