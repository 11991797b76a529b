//! Visits all the parts of a function's tree.

use super::tree::{Expression, Node, Statement};

#[derive(Clone, Copy)]
pub enum Part<'t> {
    Statement(&'t Statement),
    Expression(&'t Expression),
}

impl<'t> Part<'t> {
    /// This part and all within it, in the order of the source. Each comes before its own parts.
    pub fn descendants(self) -> impl Iterator<Item = Part<'t>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            let children = match part {
                Part::Statement(statement) => of_statement(statement),
                Part::Expression(expression) => of_expression(expression),
            };
            pending.extend(children.into_iter().rev());
            Some(part)
        })
    }
}

fn of_statement(statement: &Statement) -> Vec<Part<'_>> {
    match statement {
        Statement::Expression(only) | Statement::Return(Some(only), _) => {
            vec![Part::Expression(only)]
        }
        Statement::Block(statements) => statements.iter().map(Part::Statement).collect(),
        Statement::If(test, yes, no) => {
            let mut parts = vec![Part::Expression(test), Part::Statement(yes)];
            parts.extend(no.as_deref().map(Part::Statement));
            parts
        }
        Statement::Loop(own) => {
            let mut parts = Vec::from_iter(own.test.iter().chain(&own.step).map(Part::Expression));
            parts.push(Part::Statement(&own.body));
            parts
        }
        Statement::Switch { value, body, .. } => {
            vec![Part::Expression(value), Part::Statement(body)]
        }
        Statement::Label(_)
        | Statement::Goto(..)
        | Statement::Return(None, _)
        | Statement::Assembly(_) => Vec::new(),
    }
}

fn of_expression(expression: &Expression) -> Vec<Part<'_>> {
    match &expression.node {
        Node::Dereference(only)
        | Node::AddressOf(only)
        | Node::Member { record: only, .. }
        | Node::Cast { operand: only, .. } => vec![Part::Expression(only)],
        Node::Binary(_, sides)
        | Node::Compare(_, sides)
        | Node::And(sides)
        | Node::Or(sides)
        | Node::Comma(sides)
        | Node::Assign { sides, .. } => sides.iter().map(Part::Expression).collect(),
        Node::Conditional(parts) => parts.iter().map(Part::Expression).collect(),
        Node::Call {
            function,
            arguments,
        } => {
            let mut parts = vec![Part::Expression(function)];
            parts.extend(arguments.iter().map(Part::Expression));
            parts
        }
        Node::Initialised(_, parts) => parts
            .iter()
            .map(|part| Part::Expression(&part.value))
            .collect(),
        Node::Statements(statements, last) => {
            let mut parts = Vec::from_iter(statements.iter().map(Part::Statement));
            parts.extend(last.as_deref().map(Part::Expression));
            parts
        }
        Node::Integer { .. }
        | Node::Global(_)
        | Node::Local(_)
        | Node::Current
        | Node::FurtherArguments => Vec::new(),
    }
}
