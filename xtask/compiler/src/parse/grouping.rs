//! Warns where C groups operators otherwise than most readers do, as in `flags & 1 == 0`.
//!
//! The tree does not show where the source had brackets, so this is done while parsing.

use super::Parser;
use crate::check::tree::Expression;

/// One side of a binary operator.
pub struct Side<'a> {
    pub value: Expression,
    /// Its own outermost operator, if that is binary or `!` and stands outside any brackets.
    pub operator: Option<&'a str>,
}

impl Side<'_> {
    fn is_comparison(&self) -> bool {
        matches!(self.operator, Some("==" | "!=" | "<" | "<=" | ">" | ">="))
    }

    fn is_sum(&self) -> bool {
        matches!(self.operator, Some("+" | "-"))
    }
}

impl Parser<'_, '_> {
    /// `operator` is about to join the two sides.
    pub(super) fn check_grouping(&mut self, left: &Side, operator: &str, right: &Side) {
        let whole = left.value.span.to(right.value.span);
        let is_bitwise = matches!(operator, "&" | "|" | "^");

        // `a == 1 & b == 2` means what it says, so only a comparison on one side is suspect.
        if is_bitwise && left.is_comparison() != right.is_comparison() {
            let message = format!("the comparison is made before the `{operator}`; add brackets");
            self.checker.advise(whole, message);
        }

        // `!flags & 4`
        if operator == "&" && left.operator == Some("!") && right.value.is_constant() {
            let message = "the `!` is applied before the `&`; add brackets";
            self.checker.advise(whole, message);
        }

        // `0 < x < 9`
        if matches!(operator, "<" | "<=" | ">" | ">=") && left.is_comparison() {
            let message = "this compares the truth of a comparison; join two of them with `&&`";
            self.checker.advise(whole, message);
        }

        // `1 << n + 1`
        if matches!(operator, "<<" | ">>") && (left.is_sum() || right.is_sum()) {
            let message = format!("the sum is made before the `{operator}`; add brackets");
            self.checker.suggest(whole, &message);
        }
    }
}
