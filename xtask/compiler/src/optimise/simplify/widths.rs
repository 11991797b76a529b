//! The rules for changes of width: those that meet cancel out, or become one.
//!
//! ```text
//! (char)(int)byte             becomes     byte
//! the high half of a join     becomes     the half that was put there
//! ```
//!
//! Narrowing and the splitting of longs both count on these. Each rule gives `None` if the
//! instruction has to stay as it is.

use super::Simplifier;
use crate::ir::Operand::Constant;
use crate::ir::Operator::ShiftRight;
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::{Op, Operand, Sign, Width};
use std::cmp::Ordering;

impl Simplifier<'_> {
    /// Extends or truncates, as the widths need. Only extending looks at the sign.
    pub(super) fn resize(
        &mut self,
        sign: Sign,
        from: Width,
        to: Width,
        source: Operand,
    ) -> Operand {
        match from.cmp(&to) {
            Ordering::Less => self.make(to, Op::Extend(sign, from, source)),
            Ordering::Equal => source,
            Ordering::Greater => self.make(to, Op::Truncate(from, source)),
        }
    }

    /// The lower half of an operand of the given width.
    pub(super) fn lower_half(&mut self, width: Width, whole: Operand) -> Operand {
        self.resize(Unsigned, width, width.half(), whole)
    }

    /// The upper half of an operand of the given width.
    pub(super) fn upper_half(&mut self, width: Width, whole: Operand) -> Operand {
        self.make(width.half(), Op::High(whole))
    }

    pub(super) fn simpler_extension(
        &mut self,
        sign: Sign,
        from: Width,
        to: Width,
        source: Operand,
    ) -> Option<Operand> {
        if let Constant(bits) = source {
            return Some(Constant(to.wrap(from.read(bits, sign))));
        }

        // Two extensions are one. After one without a sign the top bit is clear, so the sign of
        // the second makes no difference.
        match self.definition(source)? {
            Op::Extend(first_sign, narrowest, original)
                if first_sign == sign || first_sign == Unsigned =>
            {
                Some(self.resize(first_sign, narrowest, to, original))
            }
            _ => None,
        }
    }

    pub(super) fn simpler_truncation(
        &mut self,
        from: Width,
        to: Width,
        source: Operand,
    ) -> Option<Operand> {
        if let Constant(bits) = source {
            return Some(Constant(bits & to.mask()));
        }

        match self.definition(source) {
            Some(Op::Extend(sign, narrowest, original)) => {
                Some(self.resize(sign, narrowest, to, original))
            }
            Some(Op::Join(_, low)) => Some(self.resize(Unsigned, from.half(), to, low)),
            // Going from a long to a byte by way of a word lets the other rules meet each half.
            _ if to != from.half() => {
                let word = self.lower_half(from, source);
                Some(self.lower_half(from.half(), word))
            }
            _ => None,
        }
    }

    /// `half` is the width of the result.
    pub(super) fn simpler_upper_half(&mut self, half: Width, source: Operand) -> Option<Operand> {
        if let Constant(bits) = source {
            return Some(Constant(bits >> half.bits()));
        }

        match self.definition(source)? {
            Op::Join(high, _) => Some(high),
            Op::Extend(Unsigned, ..) => Some(Constant(0)),
            // Every bit of it is a copy of the original's top bit.
            Op::Extend(Signed, from, original) => {
                let top_bit = Constant(from.bits() - 1);
                let sign_bits = self.binary(ShiftRight(Signed), from, original, top_bit);
                Some(self.resize(Signed, from, half, sign_bits))
            }
            _ => None,
        }
    }

    pub(super) fn simpler_join(
        &mut self,
        width: Width,
        high: Operand,
        low: Operand,
    ) -> Option<Operand> {
        if let (Constant(high), Constant(low)) = (high, low) {
            return Some(Constant(high << width.half().bits() | low));
        }
        if high == Constant(0) {
            return Some(self.resize(Unsigned, width.half(), width, low));
        }

        // The two halves of one thing make that thing.
        match (self.definition(high)?, self.definition(low)?) {
            (Op::High(whole), Op::Truncate(_, same)) if whole == same => Some(whole),
            _ => None,
        }
    }
}
