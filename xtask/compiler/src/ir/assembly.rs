//! Inline assembly, which the compiler passes on as text and reads only for the names in it.

use super::Object;
use crate::register::{Register, Registers};
use crate::source::Span;

/// What a name in assembly may hold, besides letters and digits.
const NAME_PUNCTUATION: &str = "_.$@?";

/// One `asm` statement.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Assembly {
    pub lines: Vec<AssemblyLine>,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    /// Lines for lwasm, which may do anything. Their function is left as it is written.
    Cmoc,
    /// Lines for ASxxxx, which stand in optimised code as a call does.
    Gnu(RegisterUse),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RegisterUse {
    pub changes: Registers,
    /// It may change these without saying so. Its function does not save them, since that would
    /// move a frame which it may count on. Callers keep nothing in them instead.
    pub unreliable: Registers,
}

impl Assembly {
    pub fn cmoc(lines: Vec<AssemblyLine>) -> Assembly {
        let style = Style::Cmoc;
        Assembly { lines, style }
    }

    pub fn gnu(lines: Vec<AssemblyLine>, registers: RegisterUse) -> Assembly {
        let style = Style::Gnu(registers);
        Assembly { lines, style }
    }

    pub fn register_use(&self) -> RegisterUse {
        match self.style {
            Style::Cmoc => RegisterUse {
                changes: Registers::NONE,
                unreliable: Registers::KEPT,
            },
            Style::Gnu(registers) => registers,
        }
    }

    /// The registers that hold nothing of use after it.
    pub fn spoils(&self) -> Registers {
        match self.style {
            // U is the frame pointer, which it has to keep.
            Style::Cmoc => Registers::ALL - Register::U,
            Style::Gnu(registers) => registers.changes | registers.unreliable,
        }
    }

    /// How many bytes deeper the pushes and pulls of GNU's assembly leave the stack.
    pub fn stack_growth(&self) -> i32 {
        match self.style {
            Style::Cmoc => 0,
            Style::Gnu(_) => self.lines.iter().map(AssemblyLine::stack_growth).sum(),
        }
    }

    /// If so, it must not be copied.
    pub fn has_label(&self) -> bool {
        self.lines.iter().any(|line| line.label().is_some())
    }

    /// Visits the C variables and functions that it names.
    pub fn objects_mut(&mut self, mut visit: impl FnMut(&mut Object)) {
        for fragment in self.lines.iter_mut().flat_map(|line| &mut line.fragments) {
            if let Fragment::Object(object, _) = fragment {
                visit(object);
            }
        }
    }
}

/// Part of a line of inline assembly.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fragment {
    Text(String),
    /// A C name, plus an offset. It becomes a label, or a place in the frame.
    Object(Object, i32),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AssemblyLine {
    pub span: Span,
    /// The first holds the label, or a tab in its place, and the operation.
    pub fragments: Vec<Fragment>,
}

impl AssemblyLine {
    /// The label, constant or macro that it defines.
    pub fn label(&self) -> Option<&str> {
        let Some(Fragment::Text(head)) = self.fragments.first() else {
            return None;
        };

        // A line with no label starts with a tab, so its first word is empty.
        let first_word = head.split(separates_words).next();
        first_word.filter(|word| !word.is_empty())
    }

    /// In lower case.
    pub fn operation(&self) -> Option<String> {
        let position = usize::from(self.label().is_some());
        Some(self.words().get(position)?.to_ascii_lowercase())
    }

    fn stack_growth(&self) -> i32 {
        let sign = match self.operation().as_deref() {
            Some("pshs") => 1,
            Some("puls") => -1,
            _ => return 0,
        };

        let mut bytes = 0;
        for word in self.words() {
            let name = word.to_ascii_lowercase();
            bytes += match Register::named(&name) {
                Some(register) => register.size(),
                None if name == "pc" => 2,
                None if name == "cc" || name == "dp" => 1,
                None => 0,
            };
        }
        sign * bytes
    }

    /// Its label, its operation, and the names and numbers that follow, apart from C's names.
    pub fn words(&self) -> Vec<String> {
        let mut text = String::new();
        for fragment in &self.fragments {
            match fragment {
                Fragment::Text(part) => text.push_str(part),
                Fragment::Object(..) => text.push(' '),
            }
        }

        text.split(separates_words)
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }
}

/// Whether it can be part of a label or a number.
pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || NAME_PUNCTUATION.contains(character)
}

fn separates_words(character: char) -> bool {
    !is_in_word(character)
}

/// The C variables and functions that the lines name, with repeats.
pub fn named_objects(lines: &[AssemblyLine]) -> impl Iterator<Item = Object> {
    let fragments = lines.iter().flat_map(|line| &line.fragments);
    fragments.filter_map(|fragment| match fragment {
        Fragment::Object(object, _) => Some(*object),
        Fragment::Text(_) => None,
    })
}
