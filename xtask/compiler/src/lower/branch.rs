//! Expressions that decide where control goes: tests, `&&`, `||` and `?:`.
//!
//! A test is lowered as a branch, and never as a number that is then tested:
//!
//! ```text
//! if (a && !b) yes; else no;    becomes    if (a == 0) goto no; if (b != 0) goto no; goto yes;
//! ```
//!
//! Where C does want the number, the two ends of the branch store a 1 and a 0.

use super::Lowering;
use super::expression::NOTHING;
use super::place::Place;
use crate::check::tree::{Connective, Expression, Node};
use crate::ir::{BlockId, Condition, Exit, Operand, Test};

impl Lowering<'_> {
    /// Ends the present block, going to `yes` if the test is not zero and to `no` if it is.
    pub(super) fn branch(&mut self, test: &Expression, yes: BlockId, no: BlockId) {
        match &test.node {
            Node::Integer { value, .. } => self.end_block(Exit::decided(*value != 0, yes, no)),

            Node::Logical(connective, operands) => {
                let undecided = self.new_block();
                match connective {
                    Connective::And => self.branch(&operands.left, undecided, no),
                    Connective::Or => self.branch(&operands.left, yes, undecided),
                }
                self.block = undecided;
                self.branch(&operands.right, yes, no);
            }

            // This is also how the tree has `!`.
            Node::Compare(Condition::Equal, operands) if operands.right.constant() == Some(0) => {
                self.branch(&operands.left, no, yes);
            }

            Node::Compare(condition, operands) => {
                let right = self.value(&operands.right);
                let left = self.value(&operands.left);
                let test = Test::new(*condition, operands.left.width(), left, right);
                self.end_block(Exit::Branch { test, yes, no });
            }

            _ => {
                let value = self.value(test);
                let zero = Operand::Constant(0);
                let test = Test::new(Condition::NotEqual, test.width(), value, zero);
                self.end_block(Exit::Branch { test, yes, no });
            }
        }
    }

    /// The 1 or 0 that a comparison, `&&` or `||` gives.
    pub(super) fn truth_value(&mut self, test: &Expression) -> Operand {
        let one = Expression::integer(1, test.ty.clone(), test.span);
        let zero = Expression::integer(0, test.ty.clone(), test.span);
        self.choose(test, &one, &zero)
    }

    /// The value of `test ? yes : no`. The two sides meet in a slot, which the optimiser will turn
    /// into a phi.
    pub(super) fn choose(
        &mut self,
        test: &Expression,
        yes: &Expression,
        no: &Expression,
    ) -> Operand {
        let yes_block = self.new_block();
        let no_block = self.new_block();
        let end = self.new_block();
        let result = self.temporary_for_value_of(yes);

        self.branch(test, yes_block, no_block);
        for (block, side) in [(yes_block, yes), (no_block, no)] {
            self.block = block;
            let value = self.value(side);
            if let Some(result) = &result {
                self.write(result, value);
            }
            self.fall_into(end);
        }

        match result {
            Some(result) => self.read(&result),
            None => NOTHING,
        }
    }

    /// `None` if the expression is `void`.
    fn temporary_for_value_of(&mut self, expression: &Expression) -> Option<Place> {
        // The value of a struct is its address, so the struct itself is not copied.
        let ty = if expression.ty.is_record() {
            expression.ty.pointer()
        } else {
            expression.ty.unqualified()
        };
        let address = self.function.add_temporary(ty.size()? as u16);
        Some(Place::new(address, ty))
    }
}
