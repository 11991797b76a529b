//! Branches and switches: decides those that are constant, and tests no more bytes than matter.

use super::Simplifier;
use crate::ir::Condition::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
use crate::ir::Operand::{Address, Constant};
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::{Exit, Object, Op, Operator, Test, Width};

impl Simplifier<'_> {
    pub(super) fn exit(&mut self, exit: Exit) -> Exit {
        match exit {
            Exit::Branch { test, yes, no } => match (self.outcome(test), self.simpler_test(test)) {
                (Some(holds), _) => Exit::Jump(if holds { yes } else { no }),
                (None, Some(test)) => self.exit(Exit::Branch { test, yes, no }),
                (None, None) => exit,
            },
            Exit::Switch {
                value: Constant(value),
                cases,
                default,
                ..
            } => Exit::Jump(
                cases
                    .iter()
                    .find(|(case, _)| *case == value)
                    .map_or(default, |(_, target)| *target),
            ),
            Exit::Switch {
                width,
                value,
                mut cases,
                default,
            } => {
                let Some(Op::Extend(sign, from, narrow)) = self.definition(value) else {
                    return Exit::Switch {
                        width,
                        value,
                        cases,
                        default,
                    };
                };
                cases.retain(|&(case, _)| width.wrap(from.read(case, sign)) == case);
                cases.iter_mut().for_each(|(case, _)| *case &= from.mask());
                Exit::Switch {
                    width: from,
                    value: narrow,
                    cases,
                    default,
                }
            }
            other => other,
        }
    }

    fn simpler_test(&mut self, test: Test) -> Option<Test> {
        let Test {
            condition,
            width,
            left,
            right,
        } = test;
        let against_zero = |condition| {
            Some(Test {
                condition,
                right: Constant(0),
                ..test
            })
        };
        if left.value().is_none() && left > right {
            return Some(Test {
                condition: condition.swapped(),
                width,
                left: right,
                right: left,
            });
        }
        match (condition, right.constant().map(|bits| width.signed(bits))) {
            (Greater(Unsigned), Some(0)) | (GreaterOrEqual(Unsigned), Some(1)) => {
                return against_zero(NotEqual);
            }
            (LessOrEqual(Unsigned), Some(0)) | (Less(Unsigned), Some(1)) => {
                return against_zero(Equal);
            }
            (Greater(Signed), Some(-1)) => return against_zero(GreaterOrEqual(Signed)),
            (LessOrEqual(Signed), Some(-1)) => return against_zero(Less(Signed)),
            (Less(Signed), Some(1)) => return against_zero(LessOrEqual(Signed)),
            (GreaterOrEqual(Signed), Some(1)) => return against_zero(Greater(Signed)),
            (Less(Signed) | GreaterOrEqual(Signed), Some(0)) if width == Width::Long => {
                return Some(Test {
                    width: Width::Word,
                    left: self.make(Width::Word, Op::High(left)),
                    ..test
                });
            }
            _ => {}
        }
        let is_zero_test = condition.sign().is_none() && right == Constant(0);
        match (self.definition(left)?, right, self.definition(right)) {
            (Op::Extend(sign, from, narrow), _, other) => {
                let right = match (right, other) {
                    (Constant(bits), _) if width.wrap(from.read(bits, sign)) == bits => {
                        Constant(bits & from.mask())
                    }
                    (_, Some(Op::Extend(its_sign, its_width, narrow)))
                        if (its_sign, its_width) == (sign, from) =>
                    {
                        narrow
                    }
                    _ => return None,
                };
                Some(Test {
                    condition: if sign == Unsigned {
                        condition.with_sign(Unsigned)
                    } else {
                        condition
                    },
                    width: from,
                    left: narrow,
                    right,
                })
            }
            (Op::Binary(Operator::Subtract | Operator::Xor, a, b), ..)
                if is_zero_test && self.is_used_once(left) =>
            {
                Some(Test {
                    left: a,
                    right: b,
                    ..test
                })
            }
            (Op::Binary(Operator::And, whole, Constant(mask)), ..)
                if is_zero_test && width > Width::Byte && mask & width.half().mask() == 0 =>
            {
                let (half, high) = (width.half(), self.make(width.half(), Op::High(whole)));
                Some(Test {
                    width: half,
                    left: self.binary(Operator::And, half, high, Constant(mask >> half.bits())),
                    ..test
                })
            }
            (Op::Binary(Operator::And, byte, Constant(0x80)), ..)
                if is_zero_test && width == Width::Byte =>
            {
                Some(Test {
                    condition: if condition == Equal {
                        GreaterOrEqual(Signed)
                    } else {
                        Less(Signed)
                    },
                    left: byte,
                    ..test
                })
            }
            _ => None,
        }
    }

    /// The result of a test, if it is the same wherever the linker puts things.
    fn outcome(&self, test: Test) -> Option<bool> {
        let is_equality = test.condition.sign().is_none();
        match (test.left, test.right) {
            (Constant(a), Constant(b)) => Some(test.condition.holds(test.width, a, b)),
            (left, right) if left == right => Some(test.condition.orders(0, 0)),
            (Address(first, a), Address(second, b)) if first == second => {
                // Outside its object an address may have wrapped round, and an object may lie
                // across $8000, where the sign changes.
                let keeps_order = test.condition.sign() == Some(Unsigned)
                    && self.is_within(first, a)
                    && self.is_within(first, b);
                (is_equality || keeps_order).then(|| test.condition.orders(a.into(), b.into()))
            }
            // The header is at address 0, so nothing else is.
            (Address(object, offset), Constant(0))
                if is_equality && self.is_within(object, offset) =>
            {
                Some(test.condition == NotEqual)
            }
            _ => None,
        }
    }

    /// Whether an offset is known to lie in its object, or just past the end.
    fn is_within(&self, object: Object, offset: i16) -> bool {
        let size = self.module.size_of(object, self.slots).unwrap_or(0);
        usize::try_from(offset).is_ok_and(|offset| offset <= size)
    }
}
