//! `if`, `else` and `endif`.

use super::cursor::Cursor;
use super::statement::Statement;
use super::{Assembler, Parsed};
use crate::expr::{Expr, Term};
use crate::object::Span;

pub(super) struct Condition {
    pub span: Span,
    /// Whether the lines are being assembled.
    active: bool,
    /// Whether `else` will make them so.
    pending: bool,
    seen_else: bool,
}

pub(super) const TESTS: [&str; 9] = [
    "if", "ifne", "ifeq", "ifgt", "ifge", "iflt", "ifle", "ifdef", "ifndef",
];

impl Assembler<'_, '_> {
    pub(super) fn skipping(&self) -> bool {
        self.conditions
            .last()
            .is_some_and(|condition| !condition.active)
    }

    /// Returns whether the statement was a conditional one.
    pub(super) fn conditional(&mut self, statement: &mut Statement) -> Parsed<bool> {
        let keyword = statement.keyword.clone();
        if !(TESTS.contains(&keyword.as_str())
            || ["else", "endif", "endc"].contains(&keyword.as_str()))
        {
            return Ok(false);
        }
        let skipping = self.skipping();
        if !skipping {
            self.scope
                .start_line(self.object.blocks[self.block].items.len(), self.location());
            self.label(statement)?;
        }
        let unopened = || {
            statement
                .operation
                .fault(format!("`{keyword}` has no `if`"))
        };
        match keyword.as_str() {
            "endif" | "endc" => _ = self.conditions.pop().ok_or_else(unopened)?,
            "else" => {
                let condition = self.conditions.last_mut().ok_or_else(unopened)?;
                if std::mem::replace(&mut condition.seen_else, true) {
                    return Err(statement
                        .operation
                        .fault("this condition already has an `else`"));
                }
                condition.active = condition.pending;
                self.check_after_else(statement.operand);
            }
            _ => {
                // Opened even if its test is faulty, so that its `endif` still matches.
                let outcome = (!skipping).then(|| self.test(&keyword, &mut statement.operand));
                self.conditions.push(Condition {
                    span: self.span(statement.operation.columns.clone()),
                    active: matches!(outcome, Some(Ok(true))),
                    pending: matches!(outcome, Some(Ok(false))),
                    seen_else: false,
                });
                outcome.transpose()?;
            }
        }
        Ok(true)
    }

    fn test(&mut self, keyword: &str, cursor: &mut Cursor) -> Parsed<bool> {
        let holds = match keyword {
            "ifdef" | "ifndef" => {
                let mut defined = self.is_defined(cursor.name()?.text);
                while cursor.eat("|") {
                    defined |= self.is_defined(cursor.name()?.text);
                }
                defined == (keyword == "ifdef")
            }
            "ifeq" => self.tested_value(cursor)? == 0,
            "ifgt" => self.tested_value(cursor)? > 0,
            "ifge" => self.tested_value(cursor)? >= 0,
            "iflt" => self.tested_value(cursor)? < 0,
            "ifle" => self.tested_value(cursor)? <= 0,
            _ => self.tested_value(cursor)? != 0,
        };
        self.finish_operand(cursor)?;
        Ok(holds)
    }

    fn tested_value(&mut self, cursor: &mut Cursor) -> Parsed<i32> {
        if self.pragmas.undefined_condition_is_zero {
            let mut ahead = *cursor;
            let Expr(mut terms) = self.expression(&mut ahead)?;
            for term in &mut terms {
                if let Term::Symbol(symbol) = *term
                    && self.forgive_if_undefined(symbol)
                {
                    *term = Term::Number(0);
                }
            }
            if let Some(value) = self.known_number(&Expr(terms)) {
                *cursor = ahead;
                return Ok(value);
            }
        }
        self.constant(cursor)
    }
}
