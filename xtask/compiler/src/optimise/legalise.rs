//! Replaces the operators that the 6809 lacks: by cheaper ones where a constant allows, else by
//! calls to the runtime.

use super::Ranges;
use crate::ir::Operand::Constant;
use crate::ir::Operator::{Add, And, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::Width::{Byte, Word};
use crate::ir::{BlockId, Flow, Function, Module, Op, Operand, Operator, Width};
use crate::library::Routine;

struct Rewriter<'a> {
    function: &'a mut Function,
    ranges: &'a Ranges<'a>,
    block: BlockId,
}

type Rule<'m> = &'m dyn Fn(&mut Rewriter, Operator, Width, Operand, Operand) -> Option<Op>;

fn rewrite(function: &mut Function, rule: Rule) -> bool {
    let is_costly = |op: &Op| {
        matches!(
            op,
            Op::Binary(
                Multiply | Divide(_) | Remainder(_) | ShiftLeft | ShiftRight(_),
                ..
            )
        )
    };
    if !function
        .instructions()
        .any(|instruction| is_costly(&instruction.op))
    {
        return false;
    }
    let flow = Flow::of(function);
    let (ranges, mut changed) = (Ranges::of(function, &flow), false);
    for &block in &flow.order {
        let exit_span = function.blocks[block].exit_span;
        for mut instruction in std::mem::take(&mut function.blocks[block].instructions) {
            function.blocks[block].exit_span = instruction.span;
            if let (&Op::Binary(operator, left, right), Some(width)) = (
                &instruction.op,
                instruction.result.map(|value| function.widths[value]),
            ) && let Some(op) = rule(
                &mut Rewriter {
                    function,
                    ranges: &ranges,
                    block,
                },
                operator,
                width,
                left,
                right,
            ) {
                (instruction.op, changed) = (op, true);
            }
            function.blocks[block].instructions.push(instruction);
        }
        function.blocks[block].exit_span = exit_span;
    }
    changed
}

pub fn strengthen(function: &mut Function, _: &Module) -> bool {
    rewrite(function, &|rewriter, operator, width, left, right| {
        let constant = right.constant().filter(|&constant| constant > 1)?;
        let quotient = match operator {
            Multiply if width == Word && !(rewriter.is_byte(left) && constant < 256) => {
                return rewriter.multiply_by_shifting(left, constant);
            }
            Divide(Signed) | Remainder(Signed)
                if constant.is_power_of_two() && constant < width.sign_bit() =>
            {
                rewriter.halve_towards_zero(width, left, constant)
            }
            Divide(Unsigned) | Remainder(Unsigned) if width == Byte => {
                rewriter.divide_by_multiplying(left, constant)?
            }
            _ => return None,
        };
        Some(match operator {
            Divide(_) => Op::Copy(quotient),
            _ => Op::Binary(
                Subtract,
                left,
                rewriter.binary(Multiply, width, quotient, right),
            ),
        })
    })
}

/// Runs last, since the code generator relies on the form in which it leaves a multiplication of
/// two bytes.
pub fn call_routines(function: &mut Function, module: &Module) {
    rewrite(function, &|rewriter, operator, width, left, right| {
        let is_signed_byte = |side| {
            rewriter
                .ranges
                .at(side, Word, rewriter.block)
                .fits(Byte, Signed)
        };
        Some(match operator {
            Multiply if width == Byte => return None,
            Multiply if rewriter.is_byte(left) && rewriter.is_byte(right) => Op::Binary(
                Multiply,
                rewriter.as_extended_byte(left),
                rewriter.as_extended_byte(right),
            ),
            Multiply if is_signed_byte(left) && is_signed_byte(right) => {
                Routine::MultiplySignedBytes
                    .call(module, &[rewriter.low_byte(left), rewriter.low_byte(right)])
            }
            ShiftLeft | ShiftRight(_) if right.constant().is_some() => return None,
            Multiply | Divide(_) | Remainder(_) | ShiftLeft | ShiftRight(_) => {
                Routine::Arithmetic(operator, width).call(module, &[left, right])
            }
            _ => return None,
        })
    });
}

impl Rewriter<'_> {
    fn binary(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        right: Operand,
    ) -> Operand {
        self.function
            .append(self.block, width, Op::Binary(operator, left, right))
    }

    fn is_byte(&self, word: Operand) -> bool {
        self.ranges.at(word, Word, self.block).fits(Byte, Unsigned)
    }

    fn low_byte(&mut self, word: Operand) -> Operand {
        word.constant().map_or_else(
            || {
                self.function
                    .append(self.block, Byte, Op::Truncate(Word, word))
            },
            |bits| Constant(bits & 0xFF),
        )
    }

    fn as_extended_byte(&mut self, word: Operand) -> Operand {
        let byte = self.low_byte(word);
        if word.constant().is_some() {
            byte
        } else {
            self.function
                .append(self.block, Word, Op::Extend(Unsigned, Byte, byte))
        }
    }

    /// For a small constant with two bits set.
    fn multiply_by_shifting(&mut self, left: Operand, constant: u32) -> Option<Op> {
        (constant.count_ones() == 2 && constant < 16).then_some(())?;
        let lower = constant.trailing_zeros();
        let shifted = self.binary(ShiftLeft, Word, left, Constant(constant.ilog2() - lower));
        Some(Op::Binary(
            ShiftLeft,
            self.binary(Add, Word, shifted, left),
            Constant(lower),
        ))
    }

    /// A shift rounds down, so a negative number first gets all but one of the divisor added.
    fn halve_towards_zero(&mut self, width: Width, left: Operand, power: u32) -> Operand {
        let signs = self.binary(ShiftRight(Signed), width, left, Constant(width.bits() - 1));
        let bias = self.binary(And, width, signs, Constant(power - 1));
        let biased = self.binary(Add, width, left, bias);
        self.binary(ShiftRight(Signed), width, biased, Constant(power.ilog2()))
    }

    /// Searches for a byte to multiply by and a shift that give the quotient of every dividend that
    /// can occur.
    fn divide_by_multiplying(&mut self, left: Operand, divisor: u32) -> Option<Operand> {
        let greatest = self.ranges.at(left, Byte, self.block).read(Unsigned).1 as u32;
        let candidates = (8..16).map(|shift| ((1u32 << shift).div_ceil(divisor), shift));
        let (factor, shift) =
            candidates
                .filter(|&(factor, _)| factor < 256)
                .find(|&(factor, shift)| {
                    (0..=greatest).all(|n| (n * factor) >> shift == n / divisor)
                })?;
        let wide = self
            .function
            .append(self.block, Word, Op::Extend(Unsigned, Byte, left));
        let product = self.binary(Multiply, Word, wide, Constant(factor));
        let high = self.function.append(self.block, Byte, Op::High(product));
        Some(self.binary(ShiftRight(Unsigned), Byte, high, Constant(shift - 8)))
    }
}
