//! `while`, `do` and `for`. All three become one kind of statement, with two labels for `continue`
//! and `break` to go to:
//!
//! ```text
//! for (first; test; step) body    becomes    first; loop (test) { body; continue: step; } break:
//! ```

use super::Parser;
use crate::check::tree::{Expression, LabelId, Loop, Statement};
use crate::source::Result;

/// A loop's body, and the labels that it may jump to.
struct Body {
    statement: Statement,
    continue_label: LabelId,
    break_label: LabelId,
}

/// All of a loop but its body.
struct Control {
    first: Statement,
    test: Option<Expression>,
    tests_first: bool,
    step: Option<Expression>,
}

impl Parser<'_, '_> {
    /// loop: while | do | for
    pub(super) fn loop_statement(&mut self) -> Result<Statement> {
        // What a `for` declares ends with the loop.
        self.checker.scopes.enter();
        let statement = match &*self.peek().text {
            "while" => self.while_loop()?,
            "do" => self.do_loop()?,
            _ => self.for_loop()?,
        };
        self.checker.scopes.leave();
        Ok(statement)
    }

    /// while: "while" test statement
    fn while_loop(&mut self) -> Result<Statement> {
        self.expect("while")?;
        let test = self.test()?;
        let body = self.loop_body()?;

        let control = Control {
            first: Statement::EMPTY,
            test: Some(test),
            tests_first: true,
            step: None,
        };
        Ok(assemble_loop(control, body))
    }

    /// do: "do" statement "while" test ";"
    fn do_loop(&mut self) -> Result<Statement> {
        self.expect("do")?;
        let body = self.loop_body()?;
        self.expect("while")?;
        let test = self.test()?;
        self.expect(";")?;

        let control = Control {
            first: Statement::EMPTY,
            test: Some(test),
            tests_first: false,
            step: None,
        };
        Ok(assemble_loop(control, body))
    }

    /// for: "for" "(" (declaration | expression-statement) condition? ";" expression? ")" statement
    fn for_loop(&mut self) -> Result<Statement> {
        self.expect("for")?;
        self.expect("(")?;
        let first = if self.at_declaration() {
            self.declaration()?
        } else {
            self.expression_statement()?
        };

        let test = if self.at(";") {
            None
        } else {
            Some(self.condition()?)
        };
        self.expect(";")?;

        let step = self.optional_expression_then(")")?;
        let body = self.loop_body()?;

        let control = Control {
            first,
            test,
            tests_first: true,
            step,
        };
        Ok(assemble_loop(control, body))
    }

    /// Reads a statement in which `break` and `continue` belong to this loop.
    fn loop_body(&mut self) -> Result<Body> {
        let break_label = self.function.labels.add();
        let continue_label = self.function.labels.add();
        let outer_break = self.function.break_label.replace(break_label);
        let outer_continue = self.function.continue_label.replace(continue_label);

        // The outer labels come back even after an error, since parsing goes on.
        let statement = self.statement();
        self.function.break_label = outer_break;
        self.function.continue_label = outer_continue;

        Ok(Body {
            statement: statement?,
            continue_label,
            break_label,
        })
    }
}

fn assemble_loop(control: Control, body: Body) -> Statement {
    let repeated = Loop {
        test: control.test,
        tests_first: control.tests_first,
        step: control.step,
        body: body.statement,
        continue_label: body.continue_label,
    };
    Statement::Block(vec![
        control.first,
        Statement::Loop(Box::new(repeated)),
        Statement::Label(body.break_label),
    ])
}
