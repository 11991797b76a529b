//! The ways in which a block can end.

use super::{BlockId, Condition, Operand, Value, Width};

/// A comparison of two operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub condition: Condition,
    pub width: Width,
    pub left: Operand,
    pub right: Operand,
}

impl Test {
    pub fn new(condition: Condition, width: Width, left: Operand, right: Operand) -> Test {
        Test {
            condition,
            width,
            left,
            right,
        }
    }

    /// The test that holds exactly when this one does not.
    pub fn negated(self) -> Test {
        let condition = self.condition.negated();
        Test { condition, ..self }
    }

    /// The same test the other way round: `b > a` for `a < b`.
    pub fn swapped(self) -> Test {
        Test::new(self.condition.swapped(), self.width, self.right, self.left)
    }
}

/// Where control goes after a block's last instruction.
#[derive(Clone, Default, PartialEq)]
pub enum Exit {
    Jump(BlockId),
    Branch {
        test: Test,
        yes: BlockId,
        no: BlockId,
    },
    /// Branches on the carry of the sum or the difference that the block's last instruction stores.
    /// Only the code generator makes it, once nothing will move any more.
    OnCarry {
        yes: BlockId,
        no: BlockId,
    },
    Switch {
        width: Width,
        value: Operand,
        /// Each constant, and where it leads.
        cases: Vec<(u32, BlockId)>,
        default: BlockId,
    },
    /// A jump table: goes to the target that a byte numbers. The byte is known to be in range.
    Table {
        index: Operand,
        targets: Vec<BlockId>,
    },
    /// Goes to `next`. The other edges are never taken: they stand for the jumps that inline
    /// assembly makes.
    Fork {
        next: BlockId,
        side_entries: Vec<BlockId>,
    },
    Return(Option<Operand>),
    #[default]
    Unreachable,
}

impl Exit {
    /// What a branch to `yes` or `no` becomes once the outcome of its test is known.
    pub fn decided(holds: bool, yes: BlockId, no: BlockId) -> Exit {
        Exit::Jump(if holds { yes } else { no })
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        match self {
            Exit::Branch { test, .. } => {
                visit(test.left);
                visit(test.right);
            }
            Exit::Switch { value, .. } | Exit::Return(Some(value)) => visit(*value),
            Exit::Table { index, .. } => visit(*index),
            Exit::Jump(_)
            | Exit::OnCarry { .. }
            | Exit::Fork { .. }
            | Exit::Return(None)
            | Exit::Unreachable => {}
        }
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Exit::Branch { test, .. } => {
                visit(&mut test.left);
                visit(&mut test.right);
            }
            Exit::Switch { value, .. } | Exit::Return(Some(value)) => visit(value),
            Exit::Table { index, .. } => visit(index),
            Exit::Jump(_)
            | Exit::OnCarry { .. }
            | Exit::Fork { .. }
            | Exit::Return(None)
            | Exit::Unreachable => {}
        }
    }

    /// Adds the values among its operands to a list.
    pub fn push_used_values(&self, values: &mut Vec<Value>) {
        self.operands(|operand| values.extend(operand.value()));
    }

    /// Visits every mention of a block, so a block that two cases lead to is visited twice.
    pub fn targets_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        match self {
            Exit::Jump(target) => visit(target),
            Exit::Branch { yes, no, .. } | Exit::OnCarry { yes, no } => {
                visit(yes);
                visit(no);
            }
            Exit::Switch { cases, default, .. } => {
                for (_, target) in cases {
                    visit(target);
                }
                visit(default);
            }
            Exit::Table { targets, .. } => {
                for target in targets {
                    visit(target);
                }
            }
            Exit::Fork { next, side_entries } => {
                visit(next);
                for target in side_entries {
                    visit(target);
                }
            }
            Exit::Return(_) | Exit::Unreachable => {}
        }
    }

    /// The blocks that it can go to, without repeats.
    pub fn targets(&self) -> Vec<BlockId> {
        // Nearly every exit is one of these, and this runs for each block in each pass.
        match *self {
            Exit::Jump(target) => return vec![target],
            Exit::Branch { yes, no, .. } if yes != no => return vec![yes, no],
            Exit::Return(_) | Exit::Unreachable => return Vec::new(),
            _ => {}
        }

        let mut targets = Vec::new();
        self.clone().targets_mut(|target| {
            if !targets.contains(target) {
                targets.push(*target);
            }
        });
        targets
    }

    /// Makes every edge to `from` lead to `to`. Mending the phis of both is up to the caller.
    pub fn retarget(&mut self, from: BlockId, to: BlockId) {
        self.targets_mut(|target| {
            if *target == from {
                *target = to;
            }
        });
    }
}
