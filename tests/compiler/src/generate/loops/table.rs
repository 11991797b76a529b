//! Arrays, the pointers into them, and their elements.

use super::{COMMON_TYPES, Generator};
use crate::generate::integer::{Integer, S16};

/// A number, or an array of them, in a struct or as the element of a table.
#[derive(Clone, Copy)]
pub struct Member {
    ty: Integer,
    length: Option<i64>,
}

#[derive(Clone, Copy)]
enum Element {
    Numbers(Member),
    Record,
}

/// An array or a pointer, with the indexes that are sure to be in bounds.
#[derive(Clone)]
pub struct Table {
    pub name: String,
    pub first: i64,
    pub last: i64,
    element: Element,
    is_writable: bool,
}

/// An expression that names one number in a table.
pub struct Place {
    pub text: String,
    pub ty: Integer,
}

impl Member {
    fn bytes(self) -> i64 {
        self.ty.bytes() * self.length.unwrap_or(1)
    }

    fn brackets(self) -> String {
        self.length
            .map_or(String::new(), |length| format!("[{length}]"))
    }
}

impl Table {
    /// This table through a pointer that may stand at any of these indexes.
    pub fn seen_from(&self, name: String, offsets: &[i64]) -> Table {
        let lowest = offsets.iter().min().unwrap_or(&0);
        let highest = offsets.iter().max().unwrap_or(&0);
        Table {
            name,
            first: self.first - lowest,
            last: self.last - highest,
            ..self.clone()
        }
    }
}

impl Generator {
    fn any_number(&mut self) -> Member {
        Member {
            ty: self.pick(&COMMON_TYPES),
            length: None,
        }
    }

    fn any_row(&mut self) -> Member {
        Member {
            length: Some(self.random.i64(2..=4)),
            ..self.any_number()
        }
    }

    pub(super) fn global_tables(&mut self) {
        self.members = vec![self.any_number(), self.any_row(), self.any_number()];
        self.members.truncate(self.random.usize(2..=3));
        self.line(format!("struct record_{} {{", self.seed));
        for (position, member) in self.members.clone().into_iter().enumerate() {
            self.line(format!("{} m{position}{};", member.ty, member.brackets()));
        }
        self.line("};");

        // The 6809 reaches 128 bytes with a signed byte and 256 with an unsigned one, so the sizes
        // lie on both sides of those.
        let constant = Element::Numbers(self.any_number());
        self.declare_table(constant, &[8, 16, 40, 128, 200, 300], false);
        let small = Element::Numbers(self.any_number());
        self.declare_table(small, &[8, 16, 32], true);
        let large = Element::Numbers(self.any_number());
        self.declare_table(large, &[48, 124, 128, 132, 256, 260], true);
        let row = Element::Numbers(self.any_row());
        self.declare_table(row, &[32, 64], true);
        self.declare_table(Element::Record, &[64, 128, 160], true);
    }

    pub(super) fn local_table(&mut self) -> Table {
        let element = Element::Numbers(self.any_number());
        self.declare_table(element, &[8, 12], true)
    }

    /// It takes up to one of `sizes` bytes.
    fn declare_table(&mut self, element: Element, sizes: &[i64], is_writable: bool) -> Table {
        let (element_bytes, brackets) = match element {
            Element::Numbers(numbers) => (numbers.bytes(), numbers.brackets()),
            Element::Record => (
                self.members.iter().map(|member| member.bytes()).sum(),
                String::new(),
            ),
        };
        let length = self.pick(sizes) / element_bytes;
        let table = Table {
            name: self.new_name("a"),
            first: 0,
            last: length - 1,
            element,
            is_writable,
        };

        let values: Vec<_> = (0..length).map(|_| self.initialiser(element)).collect();
        self.line(format!(
            "{} {}[{length}]{brackets} = {{{}}};",
            self.element_type(&table),
            table.name,
            values.join(",")
        ));
        self.scope.tables.push(table.clone());
        table
    }

    fn initialiser(&mut self, element: Element) -> String {
        let mut parts = Vec::new();
        match element {
            Element::Record => {
                for member in self.members.clone() {
                    parts.push(self.initialiser(Element::Numbers(member)));
                }
            }
            Element::Numbers(Member { ty, length }) => {
                for _ in 0..length.unwrap_or(1) {
                    parts.push(ty.wrap(self.random.i64(-30000..30000)).to_string());
                }
                if length.is_none() {
                    return parts.concat();
                }
            }
        }
        format!("{{{}}}", parts.join(","))
    }

    fn element_type(&self, table: &Table) -> String {
        let qualifier = if table.is_writable { "" } else { "const " };
        match table.element {
            Element::Numbers(numbers) => format!("{qualifier}{}", numbers.ty),
            Element::Record => format!("{qualifier}struct record_{}", self.seed),
        }
    }

    /// One whose elements are not arrays, so that a plain pointer can stand for it.
    pub(super) fn flat_table(&mut self) -> Table {
        let mut tables = self.scope.tables.clone();
        tables.retain(|table| match table.element {
            Element::Numbers(numbers) => numbers.length.is_none(),
            Element::Record => true,
        });
        self.pick(&tables)
    }

    pub(super) fn pointer_declaration(&self, pointer: &Table) -> String {
        format!("{} *{}", self.element_type(pointer), pointer.name)
    }

    /// Declares a pointer that starts at the first of `offsets` in `target`, and will visit the
    /// others.
    pub(super) fn declare_pointer(&mut self, target: &Table, offsets: &[i64]) -> Table {
        let pointer = target.seen_from(self.new_name("p"), offsets);
        let start = self.maybe_hidden(S16, offsets[0]);
        let declaration = self.pointer_declaration(&pointer);
        self.line(format!("{declaration} = {} + {start};", target.name));
        self.scope.tables.push(pointer.clone());
        pointer
    }

    pub(super) fn local_pointer(&mut self) {
        let target = self.flat_table();
        let offset = self.random.i64(target.first..=target.last);
        self.declare_pointer(&target, &[offset]);
    }

    pub(super) fn place(&mut self, is_written: bool) -> Place {
        let mut tables = self.scope.tables.clone();
        tables.retain(|table| table.is_writable || !is_written);
        let table = self.pick(&tables);

        let index = self.index(table.first, table.last);
        let mut text = if self.one_in(5) {
            format!("(*({} + {index}))", table.name)
        } else {
            format!("{}[{index}]", table.name)
        };

        let numbers = match table.element {
            Element::Numbers(numbers) => numbers,
            Element::Record => {
                let position = self.random.usize(..self.members.len());
                text += &format!(".m{position}");
                self.members[position]
            }
        };
        if let Some(length) = numbers.length {
            text += &format!("[{}]", self.index(0, length - 1));
        }
        Place {
            text,
            ty: numbers.ty,
        }
    }

    /// Takes every number of an array into `sum`, if the program can have changed them.
    pub(super) fn add_up(&mut self, table: &Table) {
        if !table.is_writable {
            return;
        }
        let parts = match table.element {
            Element::Numbers(numbers) => vec![(String::new(), numbers)],
            Element::Record => (0..)
                .map(|position| format!(".m{position}"))
                .zip(self.members.clone())
                .collect(),
        };

        self.line(format!("for (s16 n = 0; n <= {}; n++) {{", table.last));
        for (member, numbers) in parts {
            let mut place = format!("{}[n]{member}", table.name);
            if let Some(length) = numbers.length {
                self.line(format!("for (u8 k = 0; k < {length}; k++)"));
                place += "[k]";
            }
            self.add_to_sum(&place);
        }
        self.line("}");
    }
}
