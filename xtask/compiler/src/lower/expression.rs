//! Expressions, as values and as branches.

use super::Builder;
use super::place::Place;
use crate::check::tree::{Expression, Node};
use crate::ir::{BlockId, Condition, Exit, Operand, Slot, Test, Width};

/// Stands for the value of a `void` expression.
const NOTHING: Operand = Operand::Constant(0);

impl Builder<'_> {
    pub(super) fn discard(&mut self, expression: &Expression) {
        match expression.node {
            Node::Initialised(..) => drop(self.place(expression)),
            _ => drop(self.value(expression)),
        }
    }

    /// The value of an aggregate is its address. Like CMOC, this takes the right operand first.
    pub(super) fn value(&mut self, expression: &Expression) -> Operand {
        let width = expression.ty.width().unwrap_or(Width::Word);
        match &expression.node {
            Node::Integer { value, .. } => Operand::Constant(width.wrap(*value)),
            Node::Global(_)
            | Node::Local(_)
            | Node::Dereference(_)
            | Node::Member { .. }
            | Node::Initialised(..) => {
                self.check_indices(expression);
                let place = self.place(expression);
                self.read(&place)
            }
            Node::AddressOf(object) => self.place(object).address,
            Node::Cast { operand, .. } => {
                let value = self.value(operand);
                match operand.ty.width().filter(|_| !expression.ty.is_void()) {
                    Some(from) => self.resize(value, from, operand.ty.sign(), width),
                    None => NOTHING,
                }
            }
            Node::Binary(operator, sides) => {
                let (right, left) = (self.value(&sides[1]), self.value(&sides[0]));
                self.binary(*operator, width, left, right)
            }
            Node::Compare(..) | Node::And(_) | Node::Or(_) => {
                let [yes, no] = [1, 0].map(|truth| {
                    Expression::integer(truth, expression.ty.clone(), expression.span)
                });
                self.choose(expression, &yes, &no)
            }
            Node::Conditional(parts) => self.choose(&parts[0], &parts[1], &parts[2]),
            Node::Comma(sides) => {
                self.discard(&sides[0]);
                self.value(&sides[1])
            }
            Node::Assign {
                sides,
                gives_old_value,
            } => self.assign(&sides[0], &sides[1], *gives_old_value).1,
            Node::Current => {
                let (place, _) = self
                    .targets
                    .pop()
                    .expect("`Current` stands only within an assignment");
                let value = self.read(&place);
                self.targets.push((place, Some(value)));
                value
            }
            Node::Call {
                function,
                arguments,
            } => self.call(function, arguments, expression),
            Node::Statements(statements, last) => {
                self.expression_depth += 1;
                for statement in statements {
                    self.statement(statement);
                }
                self.expression_depth -= 1;
                last.as_ref().map_or(NOTHING, |last| self.value(last))
            }
            Node::FurtherArguments => Operand::slot(self.function.slots.push(Slot {
                size: 0,
                argument_offset: Some(self.argument_bytes),
            })),
        }
    }

    pub(super) fn assign(
        &mut self,
        target: &Expression,
        value: &Expression,
        gives_old_value: bool,
    ) -> (Place, Operand) {
        self.check_indices(target);
        if !reads_target(value) {
            let value = self.value(value);
            let place = self.place(target);
            let new = self.write(&place, value);
            return (place, new);
        }
        let place = self.place(target);
        self.targets.push((place.clone(), None));
        let value = self.value(value);
        let old = self.targets.pop().and_then(|(_, old)| old);
        let new = self.write(&place, value);
        (place, old.filter(|_| gives_old_value).unwrap_or(new))
    }

    pub(super) fn choose(
        &mut self,
        test: &Expression,
        yes: &Expression,
        no: &Expression,
    ) -> Operand {
        let [yes_block, no_block, end] = [(); 3].map(|()| self.new_block());
        let ty = if yes.ty.is_record() {
            yes.ty.pointer()
        } else {
            yes.ty.unqualified()
        };
        let result = ty.size().map(|size| Place {
            address: self.temporary(size),
            ty,
            bits: None,
        });
        self.branch(test, yes_block, no_block);
        for (block, side) in [(yes_block, yes), (no_block, no)] {
            self.block = block;
            let value = self.value(side);
            if let Some(result) = &result {
                self.write(result, value);
            }
            self.enter(end);
        }
        result.map_or(NOTHING, |result| self.read(&result))
    }

    /// Ends the block by going to `yes` or `no`.
    pub(super) fn branch(&mut self, test: &Expression, yes: BlockId, no: BlockId) {
        let (condition, sides) = match &test.node {
            Node::Integer { value, .. } => {
                return self.finish_block(Exit::Jump(if *value != 0 { yes } else { no }));
            }
            Node::And(sides) | Node::Or(sides) => {
                let second = self.new_block();
                let (first_yes, first_no) = if matches!(test.node, Node::And(_)) {
                    (second, no)
                } else {
                    (yes, second)
                };
                self.branch(&sides[0], first_yes, first_no);
                self.block = second;
                return self.branch(&sides[1], yes, no);
            }
            Node::Compare(Condition::Equal, sides) if sides[1].constant() == Some(0) => {
                return self.branch(&sides[0], no, yes);
            }
            Node::Compare(condition, sides) => (*condition, (&sides[0], Some(&sides[1]))),
            _ => (Condition::NotEqual, (test, None)),
        };
        let right = sides
            .1
            .map_or(Operand::Constant(0), |right| self.value(right));
        let (left, width) = (
            self.value(sides.0),
            sides.0.ty.width().unwrap_or(Width::Word),
        );
        self.finish_block(Exit::Branch {
            test: Test {
                condition,
                width,
                left,
                right,
            },
            yes,
            no,
        });
    }
}

/// Whether this is the value of a `+=` or its kind.
fn reads_target(value: &Expression) -> bool {
    match &value.node {
        Node::Current => true,
        Node::Cast { operand, .. } => reads_target(operand),
        Node::Binary(_, sides) | Node::Compare(_, sides) => sides.iter().any(reads_target),
        _ => false,
    }
}
