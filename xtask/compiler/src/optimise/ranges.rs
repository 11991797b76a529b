//! The least and the greatest number that each value can be, taking in the branches that lead to
//! each use.

use crate::ir::{
    BlockId, Condition, Exit, Flow, Function, Op, Operand, Operator, Sign, Table, Test, Value,
    Width,
};

/// The numbers from `low` to `high`, taken modulo the size of the width. So one range serves both
/// readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    low: i64,
    high: i64,
    width: Width,
}

impl Range {
    fn new(low: i64, high: i64, width: Width) -> Range {
        if high.saturating_sub(low) >= i64::from(width.mask()) {
            return Range::full(width);
        }
        let start = i64::from(width.wrap(low));
        Range {
            low: start,
            high: start + (high - low),
            width,
        }
    }

    fn full(width: Width) -> Range {
        Range {
            low: 0,
            high: width.mask().into(),
            width,
        }
    }

    /// Its bounds under one reading.
    pub fn read(self, sign: Sign) -> (i64, i64) {
        let (low, limits) = (
            self.width.read(self.low as u32, sign),
            self.width.bounds(sign),
        );
        let high = low + (self.high - self.low);
        if high <= limits.1 {
            (low, high)
        } else {
            limits
        }
    }

    pub fn lies_within(self, least: i64, greatest: i64) -> bool {
        let (low, high) = self.read(if least < 0 {
            Sign::Signed
        } else {
            Sign::Unsigned
        });
        least <= low && high <= greatest
    }

    /// It is the extension, with this sign, of something narrower.
    pub fn fits(self, narrower: Width, sign: Sign) -> bool {
        let (least, greatest) = narrower.bounds(sign);
        self.lies_within(least, greatest)
    }

    pub fn constant(self) -> Option<u32> {
        (self.low == self.high).then_some(self.low as u32)
    }

    fn narrowest(candidates: [Range; 2]) -> Range {
        if candidates[1].high - candidates[1].low < candidates[0].high - candidates[0].low {
            candidates[1]
        } else {
            candidates[0]
        }
    }

    fn union(self, other: Range) -> Range {
        Range::narrowest([Sign::Unsigned, Sign::Signed].map(|sign| {
            let (a, b) = (self.read(sign), other.read(sign));
            Range::new(a.0.min(b.0), a.1.max(b.1), self.width)
        }))
    }

    /// What is left if `self condition other` holds. `None` if it cannot.
    fn given(self, condition: Condition, other: Range) -> Option<Range> {
        let within = |sign| {
            let ((mut low, mut high), (least, greatest)) = (self.read(sign), other.read(sign));
            match condition {
                Condition::Equal => (low, high) = (low.max(least), high.min(greatest)),
                Condition::NotEqual if least == greatest => {
                    (low, high) = (
                        low + i64::from(low == least),
                        high - i64::from(high == least),
                    )
                }
                Condition::NotEqual => {}
                Condition::Less(_) => high = high.min(greatest - 1),
                Condition::LessOrEqual(_) => high = high.min(greatest),
                Condition::Greater(_) => low = low.max(least + 1),
                Condition::GreaterOrEqual(_) => low = low.max(least),
            }
            (low <= high).then(|| Range::narrowest([Range::new(low, high, self.width), self]))
        };
        match condition.sign() {
            Some(sign) => within(sign),
            None => Some(Range::narrowest([
                within(Sign::Unsigned)?,
                within(Sign::Signed)?,
            ])),
        }
    }

    fn apply(self, operator: Operator, other: Range) -> Range {
        let width = self.width;
        let spanning = |corners: [i64; 4]| {
            Range::new(
                corners.into_iter().min().unwrap_or(0),
                corners.into_iter().max().unwrap_or(0),
                width,
            )
        };
        let ((low, high), (least, greatest)) =
            (self.read(Sign::Unsigned), other.read(Sign::Unsigned));
        let all_bits_to = |number: i64| (number as u64 + 1).next_power_of_two() as i64 - 1;
        let times = |c: i64, d: i64| {
            Range::narrowest([Sign::Unsigned, Sign::Signed].map(|sign| {
                let (a, b) = self.read(sign);
                let corners = [
                    a.checked_mul(c),
                    a.checked_mul(d),
                    b.checked_mul(c),
                    b.checked_mul(d),
                ];
                if corners.contains(&None) {
                    Range::full(width)
                } else {
                    spanning(corners.map(Option::unwrap_or_default))
                }
            }))
        };
        match operator {
            Operator::Add => Range::new(self.low + other.low, self.high + other.high, width),
            Operator::Subtract => Range::new(self.low - other.high, self.high - other.low, width),
            Operator::Multiply => Range::narrowest([
                times(least, greatest),
                times(other.read(Sign::Signed).0, other.read(Sign::Signed).1),
            ]),
            Operator::ShiftLeft if greatest < 32 => times(1 << least, 1 << greatest),
            Operator::And => Range::new(0, high.min(greatest), width),
            Operator::Or => Range::new(low.max(least), all_bits_to(high | greatest), width),
            Operator::Xor => Range::new(0, all_bits_to(high | greatest), width),
            Operator::ShiftRight(sign) => {
                let ((a, b), (c, d)) = (self.read(sign), (least.min(32), greatest.min(32)));
                spanning([a >> c, a >> d, b >> c, b >> d])
            }
            Operator::Divide(sign) | Operator::Remainder(sign) => {
                let ((a, b), (c, d)) = (self.read(sign), other.read(sign));
                match (operator, c.max(1)) {
                    _ if c < 0 || d == 0 => Range::full(width),
                    (Operator::Divide(_), c) => spanning([a / c, a / d, b / c, b / d]),
                    _ => Range::new(a.clamp(1 - d, 0), b.clamp(0, d - 1), width),
                }
            }
            Operator::Carry | Operator::Borrow => Range::new(0, 1, width),
            Operator::ShiftLeft | Operator::RotateLeft => Range::full(width),
        }
    }
}

pub struct Ranges<'a> {
    flow: &'a Flow,
    /// `None` until some path is found to reach the value.
    ranges: Table<Value, Option<Range>>,
    /// For each value, the blocks from which on a test of it is known to hold.
    facts: Table<Value, Vec<(BlockId, Condition, Operand)>>,
}

/// The test that holds on going from a block with this exit to `to`.
fn test_on_edge(exit: &Exit, to: BlockId) -> Option<Test> {
    let &Exit::Branch { test, yes, no } = exit else {
        return None;
    };
    (yes != no).then_some(Test {
        condition: if to == yes {
            test.condition
        } else {
            test.condition.negated()
        },
        ..test
    })
}

fn both_ways(test: Test) -> [(Operand, Condition, Operand); 2] {
    [
        (test.left, test.condition, test.right),
        (test.right, test.condition.swapped(), test.left),
    ]
}

impl<'a> Ranges<'a> {
    pub fn of(function: &Function, flow: &'a Flow) -> Ranges<'a> {
        /// A value that is tested more often than this has its later tests ignored, to bound the
        /// time taken.
        const MOST_FACTS: usize = 24;
        let mut analysis = Ranges {
            flow,
            ranges: function.widths.alike(None),
            facts: function.widths.alike(Vec::new()),
        };
        for &id in &flow.order {
            let [source] = flow.predecessors[id][..] else {
                continue;
            };
            for (subject, condition, other) in test_on_edge(&function.blocks[source].exit, id)
                .into_iter()
                .flat_map(both_ways)
            {
                if let Some(value) = subject
                    .value()
                    .filter(|&value| analysis.facts[value].len() < MOST_FACTS)
                {
                    analysis.facts[value].push((id, condition, other));
                }
            }
        }
        let mut growths = function.widths.alike(0);
        while analysis.sweep(function, Some(&mut growths)) {}
        for _ in 0..2 {
            analysis.sweep(function, None);
        }
        analysis
    }

    /// With `growths`, ranges only grow, and those of phis in ever larger jumps. Without, they may
    /// shrink back.
    fn sweep(&mut self, function: &Function, mut growths: Option<&mut Table<Value, u32>>) -> bool {
        let mut changed = false;
        for &id in &self.flow.order {
            for instruction in &function.blocks[id].instructions {
                let Some(value) = instruction.result else {
                    continue;
                };
                let Some(mut new) =
                    self.evaluate(function, &instruction.op, function.widths[value], id)
                else {
                    continue;
                };
                match (self.ranges[value], &mut growths) {
                    (Some(old), Some(growths)) if old != new => {
                        new = old.union(new);
                        growths[value] += u32::from(new != old);
                        if new != old && (instruction.op.is_phi() || growths[value] > 12) {
                            new = widen(old, new, growths[value]);
                        }
                    }
                    (Some(old), None) => new = Range::narrowest([old, new]),
                    _ => {}
                }
                changed |= self.ranges[value].replace(new) != Some(new);
            }
        }
        changed
    }

    fn evaluate(
        &self,
        function: &Function,
        op: &Op,
        width: Width,
        block: BlockId,
    ) -> Option<Range> {
        let at = |operand, width| self.reached(operand, width, block);
        Some(match *op {
            Op::Copy(source) => at(source, width)?,
            Op::Binary(operator, left, right) => at(left, width)?.apply(
                operator,
                at(
                    right,
                    if operator.is_shift() {
                        Width::Byte
                    } else {
                        width
                    },
                )?,
            ),
            Op::Extend(sign, from, source) => {
                let (low, high) = at(source, from)?.read(sign);
                Range::new(low, high, width)
            }
            Op::Truncate(from, source) => {
                at(source, from).map(|wide| Range::new(wide.low, wide.high, width))?
            }
            Op::High(source) => at(source, width.double()).map(|wide| {
                Range::new(wide.low >> width.bits(), wide.high >> width.bits(), width)
            })?,
            Op::Join(high, low) => {
                let (high, low, shift) = (
                    at(high, width.half())?,
                    at(low, width.half())?.read(Sign::Unsigned),
                    width.half().bits(),
                );
                Range::new(
                    (high.low << shift) + low.0,
                    (high.high << shift) + low.1,
                    width,
                )
            }
            Op::Phi(ref inputs) => {
                let along = |&(source, input): &(BlockId, Operand)| {
                    // A constant has no width of its own, so the 200 of a test of words would
                    // otherwise pass for the 200 of a byte, which may mean -56.
                    let tests = test_on_edge(&function.blocks[source].exit, block)
                        .filter(|test| test.width == width)
                        .into_iter()
                        .flat_map(both_ways);
                    let mut own = tests.filter(|(subject, ..)| *subject == input);
                    own.try_fold(
                        self.reached(input, width, source)?,
                        |range, (_, condition, other)| {
                            range.given(condition, self.reached(other, width, source)?)
                        },
                    )
                };
                inputs.iter().filter_map(along).reduce(Range::union)?
            }
            _ => Range::full(width),
        })
    }

    fn anywhere(&self, operand: Operand, width: Width) -> Option<Range> {
        match operand {
            Operand::Constant(bits) => Some(Range::new(bits.into(), bits.into(), width)),
            Operand::Address(..) => Some(Range::full(width)),
            Operand::Value(value) => self
                .ranges
                .get(value)
                .copied()
                .unwrap_or(Some(Range::full(width))),
        }
    }

    /// `None` if no path has been found on which `block` sees the operand.
    fn reached(&self, operand: Operand, width: Width, block: BlockId) -> Option<Range> {
        let facts = operand
            .value()
            .and_then(|value| self.facts.get(value))
            .into_iter()
            .flatten();
        let mut holding = facts.filter(|(from, ..)| self.flow.dominates(*from, block));
        holding.try_fold(
            self.anywhere(operand, width)?,
            |range, &(_, condition, other)| range.given(condition, self.anywhere(other, width)?),
        )
    }

    pub fn at(&self, operand: Operand, width: Width, block: BlockId) -> Range {
        self.reached(operand, width, block)
            .unwrap_or(Range::full(width))
    }

    /// The range on leaving `from` for `to`.
    pub fn along(
        &self,
        function: &Function,
        operand: Operand,
        width: Width,
        (from, to): (BlockId, BlockId),
    ) -> Range {
        self.evaluate(function, &Op::Phi(vec![(from, operand)]), width, to)
            .unwrap_or(Range::full(width))
    }

    /// Whether a test at the end of `block` is sure to hold, or sure to fail.
    pub fn decide(&self, test: Test, block: BlockId) -> Option<bool> {
        decide(
            test.condition,
            self.at(test.left, test.width, block),
            self.at(test.right, test.width, block),
        )
    }
}

pub fn decide(condition: Condition, left: Range, right: Range) -> Option<bool> {
    let can_hold = |condition| left.given(condition, right).is_some();
    (can_hold(condition) != can_hold(condition.negated())).then(|| can_hold(condition))
}

/// Moves the end that grew to the next of a few bounds, at which loops tend to stop.
fn widen(old: Range, new: Range, growths: u32) -> Range {
    const STOPS: [i64; 13] = [
        -0x8000_0000,
        -0x8000,
        -128,
        -1,
        0,
        1,
        126,
        127,
        254,
        255,
        0x7FFE,
        0x7FFF,
        0xFFFE,
    ];
    let sign = if new.read(Sign::Unsigned) == new.width.bounds(Sign::Unsigned) {
        Sign::Signed
    } else {
        Sign::Unsigned
    };
    let ((old_low, old_high), (mut low, mut high), (least, greatest)) =
        (old.read(sign), new.read(sign), new.width.bounds(sign));
    if growths > 16 {
        return Range::full(new.width);
    }
    if low < old_low {
        low = STOPS
            .into_iter()
            .rev()
            .find(|&stop| stop <= low)
            .unwrap_or(least)
            .max(least);
    }
    if high > old_high {
        high = STOPS
            .into_iter()
            .find(|&stop| stop >= high)
            .unwrap_or(greatest)
            .min(greatest);
    }
    Range::new(low, high, new.width)
}
