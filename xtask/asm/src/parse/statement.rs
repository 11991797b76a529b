//! One line: its label, its operation, and what is left after the operand.

use vectrex_spec::opcodes::Instruction;

use super::cursor::{Cursor, Name, is_name_part, is_name_start};
use super::{Assembler, Parsed, Stop};

/// A source that uses one of these is written for as09.
const AS09_DIRECTIVES: [&str; 14] = [
    "db", "dw", "ds", "dd", "fcw", "direct", "code", "data", "bss", "cmap", "noopt", "local",
    "exitm", "label",
];

pub(super) struct Statement<'a> {
    pub label: Option<Name<'a>>,
    /// Its text is empty on a line without one.
    pub operation: Name<'a>,
    /// The operation in lower case.
    pub keyword: String,
    pub operand: Cursor<'a>,
}

impl<'a> Statement<'a> {
    /// `[label[:]] [operation [operand]]`. A label starts in column 0 or ends in a colon.
    fn split(text: &'a str, spaces_allowed: bool) -> Self {
        let mut cursor = Cursor::new(text, false);
        cursor.skip_spaces();
        let start = cursor.position;
        let mut after_label = cursor;
        let word = if after_label.eat("!") {
            "!"
        } else {
            after_label.take_while(is_name_part)
        };
        let columns = after_label.since(start);
        let has_colon = after_label.eat(":");
        let label = (!word.is_empty() && (start == 0 || has_colon)).then_some(Name {
            text: word,
            columns,
        });
        if label.is_some() {
            cursor = after_label;
            cursor.skip_spaces();
        }
        let start = cursor.position;
        let text = if cursor.eat("=") {
            "="
        } else {
            cursor.take_while(is_name_part)
        };
        let operation = Name {
            text,
            columns: cursor.since(start),
        };
        cursor.skip_spaces();
        cursor.spaces_allowed = spaces_allowed;
        Self {
            label,
            keyword: text.to_ascii_lowercase(),
            operation,
            operand: cursor,
        }
    }

    pub fn take_label(&mut self) -> Parsed<Name<'a>> {
        self.label.take().ok_or_else(|| {
            self.operation
                .fault(format!("`{}` needs a label in column 0", self.keyword))
        })
    }
}

impl Assembler<'_, '_> {
    pub(super) fn statement(&mut self, text: &str) -> Parsed {
        let mut statement = Statement::split(text, self.pragmas.spaces_in_operands);
        if self.open_macro.is_some() {
            return self.record_macro_line(&statement, text);
        }
        if self.conditional(&mut statement)? || self.skipping() {
            return Ok(());
        }
        if text.trim().is_empty() {
            self.scope.start_local_context();
            return Ok(());
        }
        if let Some(label) = statement
            .label
            .as_ref()
            .filter(|label| label.text != "!" && !label.text.starts_with(is_name_start))
        {
            return Err(label.fault("a label must start with a letter, `_` or `.`"));
        }
        self.scope
            .start_line(self.object.blocks[self.block].items.len(), self.location());
        if statement.keyword.is_empty() {
            self.check_lone_label(&statement, text);
            self.label(&mut statement)?;
            let is_comment =
                statement.operand.at_end() || statement.operand.rest().starts_with(['*', '#']);
            return if is_comment {
                Ok(())
            } else {
                Err(statement.operand.expected("an instruction or a directive"))
            };
        }
        self.operation(&mut statement)?;
        self.finish_operand(&statement.operand)
    }

    fn operation(&mut self, statement: &mut Statement) -> Parsed {
        if let Some(called) = self.find_macro(statement.operation.text) {
            self.label(statement)?;
            return self.call_macro(&called, statement);
        }
        let keyword = statement.keyword.as_str();
        let unlabelled_struct = keyword == "struct" && statement.label.is_none();
        if self.may_change_dialect && (AS09_DIRECTIVES.contains(&keyword) || unlabelled_struct) {
            self.stop = Some(Stop::NeedsAs09);
            return Ok(());
        }
        if self.open_struct.is_some() {
            return self.struct_member(statement);
        }
        if self.naming_directive(statement)? {
            return Ok(());
        }
        let label = statement.label.clone();
        self.label(statement)?;
        if let Some(instruction) = Instruction::find(&statement.keyword) {
            return self.instruction(instruction, statement);
        }
        if self.data_directive(statement)?
            || self.control_directive(statement)?
            || self.struct_instance(statement, label.as_ref())?
        {
            return Ok(());
        }
        Err(match label {
            Some(label) if Instruction::find(&label.text.to_ascii_lowercase()).is_some() => label
                .fault(format!(
                    "`{}` is in column 0, so it is read as a label: indent it",
                    label.text
                )),
            _ => statement.operation.fault(format!(
                "unknown instruction, directive or macro `{}`",
                statement.operation.text
            )),
        })
    }
}
