//! Warns of valid C that hardly does what its author meant.
//!
//! It reads a function's finished tree, where the dialect's conversions are explicit.

use crate::check::Checker;
use crate::check::tree::{Expression, FunctionDefinition, Node, Statement};
use crate::check::walk::Part;
use crate::ir::{Condition, Frame, Operator};
use std::collections::HashSet;

impl Checker<'_, '_> {
    pub fn review(&mut self, function: &FunctionDefinition) {
        if function.is_library {
            return;
        }

        // An `&&` or `||` is visited before its sides, so these are found before they are needed.
        let mut idle_range_checks = HashSet::new();
        for part in Part::Statement(&function.body).descendants() {
            match part {
                Part::Statement(Statement::Expression(value)) => self.check_has_effect(value),
                Part::Statement(Statement::Return(Some(value), _)) => self.check_outlives(value),
                Part::Statement(_) => {}
                Part::Expression(expression) => {
                    if let Some(idle_half) = self.idle_half_of_range_check(expression) {
                        idle_range_checks.insert(idle_half);
                    }
                    self.check_foregone(expression, &idle_range_checks);
                    self.check_shift(expression);
                }
            }
        }

        // Assembly can reach a variable without naming it.
        if !matches!(function.frame, Frame::Pointer | Frame::Declared) {
            for local in std::mem::take(&mut self.expected_locals) {
                if !self.used_locals.contains(&local.slot) {
                    self.suggest(local.span, &format!("`{}` is never used", local.name));
                }
            }
        }
    }

    /// For an expression that stands alone as a statement, such as `x == 2;` or `redraw;`.
    fn check_has_effect(&mut self, value: &Expression) {
        // A macro that is switched off often leaves a constant or a cast to `void`.
        if value.is_constant() || value.ty.is_void() || has_effect(value) {
            return;
        }

        if matches!(value.node, Node::Compare(Condition::Equal, _)) {
            let message = "this comparison has no effect; to assign, write `=`";
            self.advise(value.span, message);
        } else if value.ty.is_function() {
            let message = "this has no effect; to call the function, add `()`";
            self.advise(value.span, message);
        } else {
            self.suggest(value.span, "this has no effect");
        }
    }

    /// For the value of a `return`.
    fn check_outlives(&mut self, result: &Expression) {
        if result.ty.is_pointer() && points_to_local(result) {
            let message = "this returns the address of a local variable, which ends with the \
                           function; make the variable `static`";
            self.warn(result.span, message);
        }
    }

    /// In CMOC's dialect a byte is not widened first, so `high << 8` is 0.
    fn check_shift(&mut self, expression: &Expression) {
        if let Node::Binary(Operator::ShiftLeft, operands) = &expression.node
            && let Some(count) = operands.right.constant()
            && count >= expression.width().bits().into()
        {
            let ty = &expression.ty;
            let message =
                format!("this shifts out every bit of `{ty}`; cast it to a wider type first");
            self.advise(expression.span, message);
        }
    }
}

fn has_effect(expression: &Expression) -> bool {
    let mut parts = Part::Expression(expression).descendants();
    parts.any(has_own_effect)
}

/// Whether this part does something, leaving aside the parts within it.
fn has_own_effect(part: Part) -> bool {
    let Part::Expression(expression) = part else {
        return true;
    };
    match &expression.node {
        Node::Assign(_) | Node::Call { .. } | Node::Initialised { .. } => true,
        // Reading a register of the hardware can change it.
        Node::Dereference(address) if address.is_constant() => true,
        _ => expression.ty.is_volatile(),
    }
}

fn points_to_local(pointer: &Expression) -> bool {
    match &pointer.node {
        Node::AddressOf(object) => is_local(object),
        Node::Cast { operand, .. } => points_to_local(operand),
        Node::Binary(Operator::Add | Operator::Subtract, sum) => points_to_local(&sum.left),
        Node::Choice(choice) => points_to_local(&choice.yes) || points_to_local(&choice.no),
        _ => false,
    }
}

/// Whether this is a variable on the stack, or a part of one.
fn is_local(object: &Expression) -> bool {
    match &object.node {
        Node::Local(_) | Node::Initialised { .. } => true,
        Node::Member { record, .. } => is_local(record),
        Node::Dereference(pointer) => points_to_local(pointer),
        _ => false,
    }
}
