//! Does arithmetic in half the width where the result fits in that, or where only its lower half is
//! used.
//!
//! It only wraps each narrowed operation in truncations and an extension. Simplifying then cancels
//! those that meet.

use super::Ranges;
use super::bounds::{Accesses, IndexedObject};
use super::ranges::Range;
use crate::ir::{
    BlockId, Exit, Flow, Function, Instruction, Module, Object, Op, Operand, Operator, Sign, Table,
    Test, Value, Width,
};

/// Any offset into an object of this size suits the 6809's signed indexing by a byte.
const SMALL_OBJECT: usize = 128;

struct Narrower<'a> {
    module: &'a Module,
    ranges: Ranges<'a>,
    accesses: Accesses,
    definitions: Table<Value, Option<Op>>,
    needs_upper_half: Table<Value, bool>,
    changed: bool,
}

pub fn narrow(function: &mut Function, module: &Module) -> bool {
    let flow = Flow::of(function);
    let (ranges, definitions) = (Ranges::of(function, &flow), function.definitions());
    let needs_upper_half = upper_halves_needed(function, &definitions);
    let mut narrower = Narrower {
        module,
        accesses: Accesses::of(function, &flow, &ranges),
        ranges,
        definitions,
        needs_upper_half,
        changed: false,
    };
    let mut narrowed_phis = Vec::new();
    for &id in &flow.order {
        let mut instructions = std::mem::take(&mut function.blocks[id].instructions);
        let rest = instructions.split_off(
            instructions
                .iter()
                .take_while(|instruction| instruction.op.is_phi())
                .count(),
        );
        let mut extensions = Vec::new();
        for (position, phi) in instructions.iter_mut().enumerate() {
            let Some((value, sign)) = phi.result.and_then(|value| {
                Some((value, narrower.extension_for(function, value, &phi.op, id)?))
            }) else {
                continue;
            };
            let half = function.widths[value].half();
            let narrow = function.widths.push(half);
            extensions.push(Instruction {
                result: phi.result.replace(narrow),
                op: Op::Extend(sign, half, Operand::Value(narrow)),
                span: phi.span,
            });
            narrowed_phis.push((id, position, function.widths[value]));
        }
        function.blocks[id].instructions = [instructions, extensions].concat();
        for mut instruction in rest {
            let exit_span = std::mem::replace(&mut function.blocks[id].exit_span, instruction.span);
            if let Some(op) = narrower.rewrite(function, &instruction, id) {
                (instruction.op, narrower.changed) = (op, true);
            }
            function.blocks[id].exit_span = exit_span;
            function.blocks[id].instructions.push(instruction);
        }
        narrower.exit(function, id);
    }
    for &(id, position, width) in &narrowed_phis {
        let Op::Phi(mut inputs) = function.blocks[id].instructions[position].op.clone() else {
            continue;
        };
        for (source, input) in inputs.iter_mut() {
            *input = function.append(*source, width.half(), Op::Truncate(width, *input));
        }
        function.blocks[id].instructions[position].op = Op::Phi(inputs);
    }
    narrower.changed || !narrowed_phis.is_empty()
}

fn upper_halves_needed(
    function: &Function,
    definitions: &Table<Value, Option<Op>>,
) -> Table<Value, bool> {
    let passes_demand_on =
        |op: &Op| op.is_phi() || matches!(op, Op::Binary(operator, ..) if operator.is_modular());
    let mut pending = Vec::new();
    for block in function.blocks.values() {
        for instruction in block
            .instructions
            .iter()
            .filter(|one| !passes_demand_on(&one.op) && !matches!(one.op, Op::Truncate(..)))
        {
            instruction
                .op
                .operands(|operand| pending.extend(operand.value()));
        }
        block
            .exit
            .operands(|operand| pending.extend(operand.value()));
    }
    let mut needed = function.widths.alike(false);
    while let Some(value) = pending.pop() {
        if let Some(op) = definitions[value]
            .as_ref()
            .filter(|op| !std::mem::replace(&mut needed[value], true) && passes_demand_on(op))
        {
            op.operands(|operand| pending.extend(operand.value()));
        }
    }
    needed
}

fn fitting_sign(ranges: &[Range], narrower: Width) -> Option<Sign> {
    [Sign::Unsigned, Sign::Signed]
        .into_iter()
        .find(|&sign| ranges.iter().all(|range| range.fits(narrower, sign)))
}

impl Narrower<'_> {
    /// How to extend the lower half of a phi or a modular operation, if that half will do.
    fn extension_for(
        &self,
        function: &Function,
        value: Value,
        op: &Op,
        block: BlockId,
    ) -> Option<Sign> {
        let (width, mut is_address) = (function.widths[value], false);
        op.operands(|operand| is_address |= matches!(operand, Operand::Address(..)));
        match fitting_sign(
            &[self.ranges.at(Operand::Value(value), width, block)],
            width.half(),
        ) {
            _ if width == Width::Byte || is_address => None,
            None if !self.needs_upper_half[value] => Some(Sign::Unsigned),
            sign => sign,
        }
    }

    fn rewrite(
        &self,
        function: &mut Function,
        instruction: &Instruction,
        block: BlockId,
    ) -> Option<Op> {
        let value = instruction
            .result
            .filter(|_| instruction.op.is_arithmetic())?;
        let (width, half) = (function.widths[value], function.widths[value].half());
        let range = |operand, width| self.ranges.at(operand, width, block);
        let is_positive = |operand, width: Width| {
            range(operand, width).lies_within(0, width.bounds(Sign::Signed).1)
        };
        if let Some(constant) = range(Operand::Value(value), width).constant() {
            return Some(Op::Copy(Operand::Constant(constant)));
        }
        let (operator, left, right) = match instruction.op {
            Op::Extend(Sign::Signed, from, source) if is_positive(source, from) => {
                return Some(Op::Extend(Sign::Unsigned, from, source));
            }
            Op::Binary(operator, left, right) => (operator, left, right),
            _ => return None,
        };
        let sides = [
            range(left, width),
            if operator.is_shift() {
                range(left, width)
            } else {
                range(right, width)
            },
        ];
        let sign = match (operator, right) {
            (Operator::And, Operand::Constant(mask))
                if mask.wrapping_add(1) & mask == 0 && sides[0].lies_within(0, mask.into()) =>
            {
                return Some(Op::Copy(left));
            }
            (Operator::Add, Operand::Address(object, offset)) => {
                let sum = IndexedObject {
                    value,
                    index: left,
                    offset,
                    block,
                };
                return self.index_in_bounds(function, &sum, object);
            }
            (
                Operator::Divide(sign) | Operator::Remainder(sign) | Operator::ShiftRight(sign),
                _,
            ) => {
                if sign == Sign::Signed
                    && sides
                        .iter()
                        .all(|side| side.lies_within(0, width.bounds(Sign::Signed).1))
                {
                    return Some(Op::Binary(operator.without_sign(), left, right));
                }
                let all = [sides[0], sides[1], range(Operand::Value(value), width)];
                Some(sign).filter(|&sign| {
                    width > Width::Byte && all.iter().all(|range| range.fits(half, sign))
                })?
            }
            _ if operator.is_modular() => {
                self.extension_for(function, value, &instruction.op, block)?
            }
            _ => return None,
        };
        let left = function.append(block, half, Op::Truncate(width, left));
        let right = if operator.is_shift() {
            right
        } else {
            function.append(block, half, Op::Truncate(width, right))
        };
        Some(Op::Extend(
            sign,
            half,
            function.append(block, half, Op::Binary(operator, left, right)),
        ))
    }

    /// Scales an index in a byte, if the array is so small that the program would otherwise be
    /// wrong.
    fn index_in_bounds(
        &self,
        function: &mut Function,
        sum: &IndexedObject,
        object: Object,
    ) -> Option<Op> {
        let size = self.module.size_of(object, &function.slots)?;
        let is_scaled = matches!(
            self.definitions[sum.index.value()?],
            Some(Op::Binary(Operator::ShiftLeft, ..))
        );
        let fits_a_byte = (1..=SMALL_OBJECT).contains(&size)
            && self.accesses.keep_index_in_bounds(sum, &self.ranges);
        if !is_scaled || !fits_a_byte {
            return None;
        }

        let truncation = Op::Truncate(Width::Word, sum.index);
        let byte = function.append(sum.block, Width::Byte, truncation);
        let extension = Op::Extend(Sign::Unsigned, Width::Byte, byte);
        let index = function.append(sum.block, Width::Word, extension);
        let base = Operand::Address(object, sum.offset);
        Some(Op::Binary(Operator::Add, index, base))
    }

    fn exit(&mut self, function: &mut Function, block: BlockId) {
        let Exit::Branch { test, yes, no } = function.blocks[block].exit else {
            return;
        };
        let (width, half) = (test.width, test.width.half());
        let sides = [test.left, test.right].map(|side| self.ranges.at(side, width, block));
        let exit = match (
            self.ranges.decide(test, block),
            fitting_sign(&sides, half).filter(|_| width > Width::Byte),
        ) {
            (Some(holds), _) => Exit::Jump(if holds { yes } else { no }),
            (None, Some(sign)) => {
                let [left, right] = [test.left, test.right]
                    .map(|side| function.append(block, half, Op::Truncate(width, side)));
                let condition = if sign == Sign::Unsigned {
                    test.condition.with_sign(sign)
                } else {
                    test.condition
                };
                Exit::Branch {
                    test: Test {
                        condition,
                        width: half,
                        left,
                        right,
                    },
                    yes,
                    no,
                }
            }
            (None, None) => return,
        };
        (function.blocks[block].exit, self.changed) = (exit, true);
    }
}
