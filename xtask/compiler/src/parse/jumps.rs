//! Labels, and the statements that go somewhere else: `goto`, `break`, `continue` and `return`.

use super::Parser;
use crate::check::tree::{Expression, LabelId, Statement};
use crate::check::types::Type;
use crate::ir::Id;
use crate::preprocess::Token;
use crate::source::{Result, Span, error};
use std::collections::HashMap;
use std::rc::Rc;

/// The labels of one function: those that it names, and those made for its loops and switches.
#[derive(Default)]
pub struct Labels {
    pub count: usize,
    named: HashMap<Rc<str>, NamedLabel>,
}

struct NamedLabel {
    id: LabelId,
    first_seen: Span,
    /// False while only a `goto` has named it.
    is_placed: bool,
}

impl Labels {
    pub fn add(&mut self) -> LabelId {
        let id = LabelId::new(self.count);
        self.count += 1;
        id
    }

    /// The label of this name. It is added if it is new, since a `goto` may come before its label.
    fn named(&mut self, name: &Token) -> &mut NamedLabel {
        let if_new = NamedLabel {
            id: self.add(),
            first_seen: name.span,
            is_placed: false,
        };
        self.named.entry(name.text.clone()).or_insert(if_new)
    }

    /// For the end of the function.
    pub fn check_all_are_placed(&self) -> Result<()> {
        let missing = self.named.iter().filter(|(_, label)| !label.is_placed);
        let Some((name, label)) = missing.min_by_key(|(_, label)| label.id) else {
            return Ok(());
        };
        let message = format!("there is no label `{name}` in this function");
        error(label.first_seen, message)
    }
}

impl Parser<'_, '_> {
    /// named-label: name ":"
    pub(super) fn named_label(&mut self) -> Result<LabelId> {
        let name = self.expect_identifier()?;
        self.expect(":")?;

        let label = self.function.labels.named(name);
        if label.is_placed {
            let message = format!("there is already a label `{}`", name.text);
            return error(name.span, message);
        }
        label.is_placed = true;
        Ok(label.id)
    }

    /// jump: ("break" | "continue" | "goto" name) ";"
    pub(super) fn jump_statement(&mut self) -> Result<Statement> {
        let keyword = self.advance();
        let target = match &*keyword.text {
            "break" => self.function.break_label,
            "continue" => self.function.continue_label,
            _ => {
                let name = self.expect_identifier()?;
                Some(self.function.labels.named(name).id)
            }
        };
        let Some(target) = target else {
            let message = format!("`{}` is not inside a loop", keyword.text);
            return error(keyword.span, message);
        };

        self.expect(";")?;
        Ok(Statement::Goto(target, keyword.span))
    }

    /// return: "return" expression? ";"
    pub(super) fn return_statement(&mut self) -> Result<Statement> {
        let keyword = self.expect("return")?;
        let keyword = self.checker.in_scope(keyword);
        let value = self.optional_expression_then(";")?;
        let result = self.function.result.clone().unwrap_or(Type::VOID);

        let Some(value) = value else {
            if !result.is_void() {
                let message = format!("this function should return `{result}`");
                self.checker.warn(keyword, message);
            }
            return Ok(Statement::Return(None, keyword));
        };

        let value = self.convert_result(value, &result)?;
        Ok(Statement::Return(Some(value), keyword))
    }

    fn convert_result(&mut self, value: Expression, result: &Type) -> Result<Expression> {
        // `return f();` is allowed where both functions are `void`.
        if result.is_void() {
            if !value.ty.is_void() {
                return error(value.span, "a `void` function cannot return a value");
            }
            return Ok(value);
        }

        // After the promotions a value is wider than CMOC would find it, so its type says nothing.
        let is_wider = !self.checker.rules.promotes_to_int && value.ty.width() > result.width();
        if is_wider && value.ty.is_integer() && !value.is_constant() {
            let fault = "rejects returning a wider type without a cast";
            self.checker.unportable(value.span, fault);
        }
        self.checker.convert_for_assignment(value, result)
    }
}
