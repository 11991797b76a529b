//! The two operators that give the value of one of their operands: `?:` and the comma.

use super::Checker;
use super::tree::{Choice, Expression, Node, Operands};
use super::types::Type;
use crate::source::{Result, Span, error};

impl Checker<'_, '_> {
    /// `test ? yes : no`
    pub fn choice(
        &mut self,
        test: Expression,
        yes: Expression,
        no: Expression,
    ) -> Result<Expression> {
        let span = test.span.to(no.span);
        let test = self.condition(test)?;

        // An array or a function stands for its address.
        let mut yes = yes.decay();
        let mut no = no.decay();

        if yes.ty.is_floating() || no.ty.is_floating() {
            return self.floating_choice([&test, &yes, &no], span);
        }
        if yes.ty.is_record() && yes.ty.matches(&no.ty) {
            let ty = yes.ty.clone();
            return Ok(choose(Choice { test, yes, no }, ty, span));
        }

        let ty = if yes.ty.is_integer() && no.ty.is_integer() {
            yes = self.promote(yes);
            no = self.promote(no);
            // The dialects differ here: see `choice_has_type_of_one_side` in `dialect.rs`. Real
            // CMOC builds some of these wrongly, which `-Wcmoc-portability` warns of.
            self.check_choice_is_portable(&yes, &no, span);
            self.choice_type(&test, &yes, &no)
        } else if yes.ty.is_void() || no.ty.is_void() {
            Type::VOID
        } else if yes.ty.is_scalar() && no.ty.is_scalar() {
            pointer_choice_type(&yes, &no)
        } else {
            let message = format!("the two sides of `?:` are `{}` and `{}`", yes.ty, no.ty);
            return error(span, message);
        };
        self.check_choice_keeps_values(&yes, &no, &ty, span);

        let yes = self.convert(yes, &ty);
        let no = self.convert(no, &ty);
        Ok(choose(Choice { test, yes, no }, ty, span))
    }

    /// `first, second`
    pub fn comma(&self, first: Expression, second: Expression) -> Expression {
        let second = second.decay();
        let ty = second.ty.clone();
        let span = first.span.to(second.span);
        Expression::new(Node::Comma(Operands::boxed(first, second)), ty, span)
    }
}

/// At least one side is a pointer. The first gives the type, unless it is a number or is null.
fn pointer_choice_type(yes: &Expression, no: &Expression) -> Type {
    let is_null = yes.constant() == Some(0);
    if yes.ty.is_integer() || (is_null && no.ty.is_pointer()) {
        no.ty.clone()
    } else {
        yes.ty.clone()
    }
}

/// Gives a constant where C needs one: if the test and the side that it picks are both constant.
/// In any other case both sides stay, since the one that is not picked may hold a label, inside
/// a `({ ... })`.
fn choose(choice: Choice, ty: Type, span: Span) -> Expression {
    match choice.test.constant() {
        Some(0) if choice.no.is_constant() => choice.no,
        Some(test) if test != 0 && choice.yes.is_constant() => choice.yes,
        _ => Expression::new(Node::Choice(Box::new(choice)), ty, span),
    }
}
