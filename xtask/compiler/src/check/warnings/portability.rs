//! `-Wcmoc-portability` for operators: the forms that CMOC 0.1.98 accepts, and builds wrongly.
//!
//! What CMOC refuses outright is reported where it is parsed.

use super::lost_index::loses_index;
use crate::check::Checker;
use crate::check::tree::Expression;
use crate::check::types::Type;
use crate::ir::{Operator, Width};
use crate::source::Span;

impl Checker<'_, '_> {
    /// `byte | 0x100`, where the result has type `ty`.
    pub fn check_bitwise_is_portable(
        &mut self,
        operator: Operator,
        left: &Expression,
        right: &Expression,
        ty: &Type,
        span: Span,
    ) {
        let sets_bits = matches!(operator, Operator::Or | Operator::Xor);
        if sets_bits && left.ty.is_byte() && right.is_constant() && !ty.is_byte() {
            let fault = "gets the high byte of this wrong; cast the byte to a wider type first";
            self.unportable(span, fault);
        }
    }

    /// `byte == array[index]`
    pub fn check_comparison_is_portable(
        &mut self,
        left: &Expression,
        right: &Expression,
        span: Span,
    ) {
        if loses_index(left, right) {
            let fault =
                "can lose the index in this comparison; copy the element to a variable first";
            self.unportable(span, fault);
        }
    }

    /// `test ? a_long : an_int`
    pub fn check_choice_is_portable(&mut self, yes: &Expression, no: &Expression, span: Span) {
        let is_long = |side: &Expression| side.width() == Width::Long;
        if is_long(yes) != is_long(no) {
            let fault = "gets a choice between a `long` and a narrower type wrong; cast that side";
            self.unportable(span, fault);
        }
    }

    /// `signed_byte /= n`, `negative_long >>= n` and `word += (char)-1`. `operator` has no `=`.
    pub fn check_update_is_portable(
        &mut self,
        operator: &str,
        target: &Type,
        operand: &Expression,
        span: Span,
    ) {
        let divides = matches!(operator, "/" | "%");
        let is_negative_byte =
            operand.ty.is_byte() && operand.constant().is_some_and(i64::is_negative);

        if divides && target.is_byte() && target.is_signed() {
            let fault = format!(
                "takes a signed byte as unsigned in `{operator}=`; write `a = a {operator} b`"
            );
            self.unportable(span, &fault);
        } else if operator == ">>" && target.matches(&Type::LONG) {
            let fault = "can get `>>=` on a negative `long` wrong; write `a = a >> b`";
            self.unportable(span, fault);
        } else if is_negative_byte && !target.is_byte() {
            let fault = "takes a negative byte constant as unsigned here; cast it to `int`";
            self.unportable(span, fault);
        }
    }
}
