//! Value range analysis: the least and the greatest number that each value can be, taking in the
//! branches that lead to each use.
//!
//! ```text
//! n = x & 15;              n is 0 to 15
//! if (n < 10)
//!     m = n * 3;           here n is 0 to 9, so m is 0 to 27
//! ```
//!
//! It sweeps over the function, letting ranges grow until none changes. Widening makes that quick
//! but overshoots, so a few more sweeps then let them shrink back.
//!
//! It relies on SSA: a value never changes, so what a branch shows of it stays true from there on.

mod arithmetic;
mod range;
mod widening;

pub use range::{Interval, Range, decide};

use crate::ir::{
    BlockId, Condition, Exit, Flow, Function, Instruction, Op, Operand, Table, Test, Value, Width,
};
use widening::widen;

/// A value that is tested more often than this has its later tests ignored, to bound the time.
const MOST_FACTS: usize = 24;
/// Every loop passes through a phi, so other values are widened only after this many growths.
const GROWTHS_BEFORE_WIDENING: u32 = 12;
const SHRINKING_SWEEPS: usize = 2;

/// What a branch has shown about a value: `value condition other` holds in every block that
/// `since` dominates.
#[derive(Clone, Copy)]
struct Fact {
    since: BlockId,
    condition: Condition,
    other: Operand,
}

pub struct Ranges<'a> {
    flow: &'a Flow,
    /// Each value's range where it is defined. `None` until some path is found to reach it.
    ranges: Table<Value, Option<Range>>,
    facts: Table<Value, Vec<Fact>>,
}

impl<'a> Ranges<'a> {
    pub fn of(function: &Function, flow: &'a Flow) -> Ranges<'a> {
        let mut analysis = Ranges {
            flow,
            ranges: function.widths.alike(None),
            facts: facts_from_branches(function, flow),
        };

        let mut growths = function.widths.alike(0);
        let mut has_grown = true;
        while has_grown {
            has_grown = analysis.grow(function, &mut growths);
        }

        for _ in 0..SHRINKING_SWEEPS {
            analysis.shrink(function);
        }
        analysis
    }

    /// The range of an operand that is used in `block`.
    pub fn at(&self, operand: Operand, width: Width, block: BlockId) -> Range {
        let range = self.in_block(operand, width, block);
        range.unwrap_or(Range::full(width))
    }

    /// The range of an operand on leaving `from` for `to`.
    pub fn on_edge(
        &self,
        function: &Function,
        operand: Operand,
        width: Width,
        from: BlockId,
        to: BlockId,
    ) -> Range {
        let range = self.along_edge(function, operand, width, from, to);
        range.unwrap_or(Range::full(width))
    }

    /// Whether a test at the end of `block` is sure to hold, or sure to fail.
    pub fn decide(&self, test: Test, block: BlockId) -> Option<bool> {
        let left = self.at(test.left, test.width, block);
        let right = self.at(test.right, test.width, block);
        decide(test.condition, left, right)
    }

    /// One sweep in which ranges only grow. Says whether any did, and counts each value's growths.
    fn grow(&mut self, function: &Function, growths: &mut Table<Value, u32>) -> bool {
        let mut has_grown = false;
        for (block, value, op) in definitions_in_order(function, self.flow) {
            let Some(mut range) = self.evaluate(function, op, function.widths[value], block) else {
                continue;
            };

            if let Some(old) = self.ranges[value]
                && old != range
            {
                range = old.union(range);
                if range != old {
                    growths[value] += 1;
                    if op.is_phi() || growths[value] > GROWTHS_BEFORE_WIDENING {
                        range = widen(old, range, growths[value]);
                    }
                }
            }

            has_grown |= self.ranges[value] != Some(range);
            self.ranges[value] = Some(range);
        }
        has_grown
    }

    /// One sweep in which ranges only shrink. All are true by now, so any range that is worked out
    /// from them is true too.
    fn shrink(&mut self, function: &Function) {
        for (block, value, op) in definitions_in_order(function, self.flow) {
            if let Some(new) = self.evaluate(function, op, function.widths[value], block) {
                let old = self.ranges[value].unwrap_or(new);
                self.ranges[value] = Some(old.or_narrower(new));
            }
        }
    }

    /// The range of an operation's result, or `None` if no path to it has been found.
    fn evaluate(
        &self,
        function: &Function,
        op: &Op,
        width: Width,
        block: BlockId,
    ) -> Option<Range> {
        let range_of = |operand, width| self.in_block(operand, width, block);

        let range = match *op {
            Op::Copy(source) => range_of(source, width)?,
            Op::Binary(operator, left, right) => {
                let left = range_of(left, width)?;
                let right = range_of(right, operator.right_width(width))?;
                left.apply(operator, right)
            }
            Op::Extend(sign, from, source) => range_of(source, from)?.extended(sign, width),
            Op::Truncate(from, source) => range_of(source, from)?.truncated(width),
            Op::High(source) => range_of(source, width.double())?.upper_half(width),
            Op::Join(upper, lower) => {
                let upper = range_of(upper, width.half())?;
                let lower = range_of(lower, width.half())?;
                Range::joined(upper, lower, width)
            }
            // An edge that no path has been found to take adds nothing.
            Op::Phi(ref inputs) => inputs
                .iter()
                .filter_map(|&(from, input)| self.along_edge(function, input, width, from, block))
                .reduce(Range::union)?,
            _ => Range::full(width),
        };
        Some(range)
    }

    /// The range of an operand, without the help of any branch.
    fn anywhere(&self, operand: Operand, width: Width) -> Option<Range> {
        match operand {
            Operand::Constant(bits) => Some(Range::new(bits.into(), bits.into(), width)),
            Operand::Address(..) => Some(Range::full(width)),
            Operand::Value(value) => match self.ranges.get(value) {
                Some(&range) => range,
                // A pass has made this value since the analysis.
                None => Some(Range::full(width)),
            },
        }
    }

    /// `None` if no path has been found on which `block` sees the operand.
    fn in_block(&self, operand: Operand, width: Width, block: BlockId) -> Option<Range> {
        let mut range = self.anywhere(operand, width)?;

        let facts = operand.value().and_then(|value| self.facts.get(value));
        for fact in facts.into_iter().flatten() {
            if self.flow.dominates(fact.since, block) {
                range = range.given(fact.condition, self.anywhere(fact.other, width)?)?;
            }
        }
        Some(range)
    }

    /// `None` if no path has been found that takes the edge.
    fn along_edge(
        &self,
        function: &Function,
        operand: Operand,
        width: Width,
        from: BlockId,
        to: BlockId,
    ) -> Option<Range> {
        let mut range = self.in_block(operand, width, from)?;

        // A constant has no width of its own, so the 200 of a test of words would otherwise pass
        // for the 200 of a byte, which may mean -56.
        if let Some(test) = test_on_edge(function, from, to)
            && test.width == width
        {
            for test in [test, test.swapped()] {
                if test.left == operand {
                    range = range.given(test.condition, self.in_block(test.right, width, from)?)?;
                }
            }
        }
        Some(range)
    }
}

/// Each value with its block and its operation. Only a phi comes before something that it uses.
fn definitions_in_order<'f>(
    function: &'f Function,
    flow: &'f Flow,
) -> impl Iterator<Item = (BlockId, Value, &'f Op)> {
    flow.order.iter().flat_map(|&block| {
        let instructions = function.blocks[block].instructions.iter();
        instructions.filter_map(move |Instruction { result, op, .. }| Some((block, (*result)?, op)))
    })
}

/// A block that is reached only by one side of a branch knows how the test came out.
fn facts_from_branches(function: &Function, flow: &Flow) -> Table<Value, Vec<Fact>> {
    let mut facts = function.widths.alike(Vec::new());
    for &block in &flow.order {
        let [only_source] = flow.predecessors[block][..] else {
            continue;
        };
        let Some(test) = test_on_edge(function, only_source, block) else {
            continue;
        };

        // A test says something of both its sides.
        for test in [test, test.swapped()] {
            if let Operand::Value(value) = test.left
                && facts[value].len() < MOST_FACTS
            {
                facts[value].push(Fact {
                    since: block,
                    condition: test.condition,
                    other: test.right,
                });
            }
        }
    }
    facts
}

/// The test that holds on going from one block to another.
fn test_on_edge(function: &Function, from: BlockId, to: BlockId) -> Option<Test> {
    match function.blocks[from].exit {
        Exit::Branch { yes, no, .. } if yes == no => None,
        Exit::Branch { test, yes, .. } if to == yes => Some(test),
        Exit::Branch { test, .. } => Some(test.negated()),
        _ => None,
    }
}
