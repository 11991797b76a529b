//! `switch`, `case` and `default`.
//!
//! A `case` may stand anywhere within the body, even inside a loop. So it becomes a plain label
//! there, and the `switch` collects a list of them while its body is read.

use super::Parser;
use crate::check::tree::{Case, Expression, LabelId, Statement, Switch};
use crate::check::types::{Type, fits_some_byte};
use crate::sorted::sort_by_key;
use crate::source::{Problem, Result, Span, error};
use std::collections::HashMap;

/// A `switch` whose body is being read.
pub struct OpenSwitch {
    /// That of the value, after promotion.
    ty: Type,
    cases: HashMap<i64, CaseLabel>,
    default: Option<LabelId>,
}

struct CaseLabel {
    label: LabelId,
    span: Span,
}

impl OpenSwitch {
    /// A signed byte is allowed `case 0xFF`, which stands for -1.
    fn can_match(&self, value: i64) -> bool {
        if !self.ty.is_byte() {
            return true;
        }
        fits_some_byte(value) && (value >= 0 || self.ty.is_signed())
    }

    /// With no `default`, a value that has no case goes to `end`.
    fn finish(self, value: Expression, body: Statement, end: LabelId) -> Switch {
        let mut cases = Vec::new();
        for (value, CaseLabel { label, .. }) in self.cases {
            cases.push(Case { value, label });
        }
        sort_by_key(&mut cases, |case| case.value);

        Switch {
            value,
            cases,
            default: self.default.unwrap_or(end),
            body,
        }
    }
}

impl Parser<'_, '_> {
    /// switch: "switch" switch-value statement
    pub(super) fn switch_statement(&mut self) -> Result<Statement> {
        self.expect("switch")?;
        let mut value = self.switch_value()?;
        value.span = self.checker.in_scope(value.span);

        let end = self.function.labels.add();
        let outer_break = self.function.break_label.replace(end);
        self.function.switches.push(OpenSwitch {
            ty: value.ty.clone(),
            cases: HashMap::new(),
            default: None,
        });

        // It is closed even after an error, since parsing goes on.
        let body = self.statement();
        self.function.break_label = outer_break;
        let open = self.function.switches.pop().expect("it was pushed above");

        let switch = Statement::Switch(Box::new(open.finish(value, body?, end)));
        Ok(Statement::Block(vec![switch, Statement::Label(end)]))
    }

    /// switch-value: "(" expression ")"
    fn switch_value(&mut self) -> Result<Expression> {
        self.expect("(")?;
        let mut value = self.expression()?;
        self.expect(")")?;

        // As a condition, floating point would become its truth.
        if !value.ty.is_floating() {
            value = self.checker.condition(value)?;
        }
        if !value.ty.is_integer() {
            let message = format!("`switch` needs an integer, not `{}`", value.ty);
            return error(value.span, message);
        }
        Ok(self.checker.promote(value))
    }

    /// case-label: "case" constant ":"
    pub(super) fn case_label(&mut self) -> Result<LabelId> {
        let start = self.expect("case")?;
        let value = self.constant()?;
        self.expect(":")?;

        let span = self.since(start);
        let label = self.function.labels.add();
        let switch = self.innermost_switch(span)?;
        if !switch.can_match(value) {
            self.checker.warn(span, "no byte has this value");
            return Ok(label);
        }

        let value = switch.ty.wrap(value);
        if let Some(earlier) = switch.cases.insert(value, CaseLabel { label, span }) {
            let message = format!("there is already a case for {value}");
            return Err(Problem::new(span, message).see(earlier.span, "here"));
        }
        Ok(label)
    }

    /// default-label: "default" ":"
    pub(super) fn default_label(&mut self) -> Result<LabelId> {
        let start = self.expect("default")?;
        self.expect(":")?;

        let span = self.since(start);
        let label = self.function.labels.add();
        let switch = self.innermost_switch(span)?;
        if switch.default.is_some() {
            return error(span, "there is already a `default`");
        }
        switch.default = Some(label);
        Ok(label)
    }

    fn innermost_switch(&mut self, label: Span) -> Result<&mut OpenSwitch> {
        match self.function.switches.last_mut() {
            Some(switch) => Ok(switch),
            None => error(label, "this is not inside a `switch`"),
        }
    }
}
