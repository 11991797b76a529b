//! The operators on numbers and pointers.

use super::Checker;
use super::conversion::with_bareness;
use super::portability::loses_index;
use super::tree::{Expression, Node};
use super::types::Type;
use crate::Warning;
use crate::ir::{Condition, Operator, Sign, Width};
use crate::source::{Result, Span, error};

impl Checker<'_, '_> {
    /// The type of a comparison, `!`, `&&` or `||`.
    fn truth(&self) -> Type {
        if self.rules.truth_is_byte {
            Type::BYTE
        } else {
            Type::INT
        }
    }

    /// ISO C widens bytes and small bit-fields to `int` before any arithmetic. CMOC does not.
    pub fn promoted(&mut self, operand: Expression) -> Expression {
        let is_small_field =
            matches!(operand.node, Node::Member { bits: Some(bits), .. } if bits.count < 16);
        if self.rules.promotes_to_int && (operand.ty.is_byte() || is_small_field) {
            return self.convert(operand, &Type::INT);
        }
        let ty = Type::integer(width_of(&operand), operand.ty.sign());
        self.convert(operand, &ty)
    }

    fn integer_operand(&mut self, operand: Expression, operator: &str) -> Result<Expression> {
        if !operand.ty.is_integer() {
            return error(
                operand.span,
                format!("`{operator}` cannot take `{}` here", operand.ty),
            );
        }
        Ok(self.promoted(operand))
    }

    /// The type in which two promoted integers are combined.
    fn common_type(&self, left: &Expression, right: &Expression) -> Type {
        let (left_width, right_width) = (width_of(left), width_of(right));
        let widest = left_width.max(right_width);
        if !self.rules.left_operand_gives_sign || widest == Width::Long {
            let is_unsigned = [left, right]
                .iter()
                .any(|side| width_of(side) == widest && side.ty.sign() == Sign::Unsigned);
            return Type::integer(
                widest,
                if is_unsigned {
                    Sign::Unsigned
                } else {
                    Sign::Signed
                },
            );
        }
        let narrows = self.rules.small_constant_is_byte;
        if narrows && left_width == Width::Byte && counts_as_byte(right) {
            Type::integer(Width::Byte, left.ty.sign())
        } else if narrows && right_width == Width::Byte && counts_as_byte(left) {
            Type::integer(
                Width::Byte,
                if left.constant() < Some(0) {
                    Sign::Signed
                } else {
                    Sign::Unsigned
                },
            )
        } else {
            Type::integer(widest, left.ty.sign())
        }
    }

    /// `operator` is as written: `+`, `<<`, `<=`, `&&` and so on.
    pub fn binary(
        &mut self,
        operator: &str,
        left: Expression,
        right: Expression,
    ) -> Result<Expression> {
        let span = left.span.to(right.span);
        let (left, right) = (self.value(left), self.value(right));
        match (
            operator,
            left.ty.pointee().is_some(),
            right.ty.pointee().is_some(),
        ) {
            ("&&" | "||", ..) => return self.logical(operator == "&&", left, right, span),
            ("==" | "!=" | "<" | "<=" | ">" | ">=", ..) => {
                return self.compare(operator, left, right, span);
            }
            ("+", true, false) => return self.offset(Operator::Add, left, right, span),
            ("+", false, true) => return self.offset(Operator::Add, right, left, span),
            ("-", true, false) => return self.offset(Operator::Subtract, left, right, span),
            ("-", true, true) => return self.distance(left, right, span),
            _ => {}
        }
        let (left, right) = (
            self.integer_operand(left, operator)?,
            self.integer_operand(right, operator)?,
        );
        let is_shift = matches!(operator, "<<" | ">>");
        let ty = if is_shift {
            left.ty.unqualified()
        } else {
            self.common_type(&left, &right)
        };
        let operator = match operator {
            "+" => Operator::Add,
            "-" => Operator::Subtract,
            "*" => Operator::Multiply,
            "/" => Operator::Divide(ty.sign()),
            "%" => Operator::Remainder(ty.sign()),
            "&" => Operator::And,
            "|" => Operator::Or,
            "^" => Operator::Xor,
            "<<" => Operator::ShiftLeft,
            _ => Operator::ShiftRight(ty.sign()),
        };
        if !operator.is_modular() {
            [&left, &right]
                .into_iter()
                .for_each(|side| self.note_lost_bits(side));
        }
        if matches!(operator, Operator::Divide(_) | Operator::Remainder(_))
            && right.constant() == Some(0)
        {
            self.warn(span, "division by zero");
        }
        if matches!(operator, Operator::Or | Operator::Xor)
            && left.ty.is_byte()
            && !ty.is_byte()
            && right.constant().is_some()
        {
            self.unportable(
                span,
                "gets the high byte of this wrong; cast the byte to a wider type first",
            );
        }
        let (left, right) = (
            self.convert(left, &ty),
            self.convert(right, &if is_shift { Type::BYTE } else { ty.clone() }),
        );
        Ok(combine(operator, left, right, span))
    }

    pub fn unary(&mut self, operator: &str, operand: Expression, span: Span) -> Result<Expression> {
        if operator == "!" {
            let operand = self.condition(operand)?;
            let zero = Expression::integer(0, operand.ty.clone(), span);
            return Ok(self.comparison(Condition::Equal, operand, zero, span));
        }
        let mut operand = self.integer_operand(operand, operator)?;
        if operator == "-" && self.rules.negation_gives_sign && width_of(&operand) != Width::Long {
            let signed = Type::integer(width_of(&operand), Sign::Signed);
            operand = self.convert(operand, &signed);
        }
        let constant = |value| Expression::integer(value, operand.ty.unqualified(), span);
        Ok(match operator {
            "-" => combine(Operator::Subtract, constant(0), operand, span),
            "~" => {
                let ones = constant(-1);
                combine(Operator::Xor, operand, ones, span)
            }
            _ => combine(Operator::Or, constant(0), operand, span),
        })
    }

    fn compare(
        &mut self,
        operator: &str,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Result<Expression> {
        let (mut left, mut right) = (self.condition(left)?, self.condition(right)?);
        if loses_index(&left, &right) {
            self.unportable(
                span,
                "can lose the index in this comparison; copy the element to a variable first",
            );
        }
        let mut ty = Type::UNSIGNED;
        if left.ty.is_integer() && right.ty.is_integer() {
            (left, right) = (self.promoted(left), self.promoted(right));
            ty = self.common_type(&left, &right);
            if self.rules.either_side_makes_comparison_unsigned {
                ty = self.cmoc_comparison_type(&left, &right, &ty, span);
            }
        }
        let condition = match operator {
            "==" => Condition::Equal,
            "!=" => Condition::NotEqual,
            "<" => Condition::Less(ty.sign()),
            "<=" => Condition::LessOrEqual(ty.sign()),
            ">" => Condition::Greater(ty.sign()),
            _ => Condition::GreaterOrEqual(ty.sign()),
        };
        let (left, right) = (self.convert(left, &ty), self.convert(right, &ty));
        Ok(self.comparison(condition, left, right, span))
    }

    /// CMOC compares without sign if either side lacks one, however narrow that side is.
    fn cmoc_comparison_type(
        &mut self,
        left: &Expression,
        right: &Expression,
        common: &Type,
        span: Span,
    ) -> Type {
        let is_unsigned = [left, right]
            .iter()
            .any(|side| side.ty.sign() == Sign::Unsigned);
        let sign = if is_unsigned {
            Sign::Unsigned
        } else {
            Sign::Signed
        };
        // Unlike arithmetic, a comparison turns a constant into another number only for
        // `signed_variable < 200`.
        let is_signed_variable = self.rules.signed_variable_narrows_constant
            && matches!(left.node, Node::Local(_) | Node::Global(_))
            && !is_unsigned;
        let (least, greatest) = Width::Byte.bounds(sign);
        let would_change = |side: &Expression| {
            side.constant()
                .is_some_and(|value| !(least..=greatest).contains(&value))
        };
        let stays_wide = would_change(left) || would_change(right) && !is_signed_variable;
        let width = common.width().unwrap_or(Width::Word).max(if stays_wide {
            Width::Word
        } else {
            Width::Byte
        });
        if left.constant().is_some() && right.constant().is_some() && common.is_byte() {
            return Type::INT;
        }
        let (least, greatest) = width.bounds(sign);
        let changes = |side: &Expression| match side.constant() {
            Some(value) => !(least..=greatest).contains(&value),
            None => side.ty.sign() == Sign::Signed && is_unsigned,
        };
        let iso_agrees = [left, right]
            .iter()
            .any(|side| !side.ty.is_byte() && side.ty.sign() == Sign::Unsigned);
        if !iso_agrees && (changes(left) || changes(right)) {
            let message =
                "this compares in an unsigned or narrower type than ISO C would; cast one side";
            self.context
                .warn_on_request(Warning::GivesByte, span, message);
        }
        Type::integer(width, sign)
    }

    fn comparison(
        &self,
        condition: Condition,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        match left.constant().zip(right.constant()) {
            Some((a, b)) => Expression::integer(condition.orders(a, b).into(), self.truth(), span),
            None => Expression::new(
                Node::Compare(condition, Box::new([left, right])),
                self.truth(),
                span,
            ),
        }
    }

    fn logical(
        &mut self,
        is_and: bool,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Result<Expression> {
        let sides = [self.condition(left)?, self.condition(right)?];
        let [first, second] = sides
            .each_ref()
            .map(|side| side.constant().map(|value| value != 0));
        if let Some(known) =
            first.and_then(|first| if first == is_and { second } else { Some(first) })
        {
            return Ok(Expression::integer(known.into(), self.truth(), span));
        }
        let node = if is_and {
            Node::And(Box::new(sides))
        } else {
            Node::Or(Box::new(sides))
        };
        Ok(Expression::new(node, self.truth(), span))
    }

    pub fn conditional(
        &mut self,
        test: Expression,
        yes: Expression,
        no: Expression,
    ) -> Result<Expression> {
        let span = test.span.to(no.span);
        let (test, mut yes, mut no) = (self.condition(test)?, self.value(yes), self.value(no));
        let ty = if yes.ty.is_integer() && no.ty.is_integer() {
            (yes, no) = (self.promoted(yes), self.promoted(no));
            if (width_of(&yes) == Width::Long) != (width_of(&no) == Width::Long) {
                self.unportable(
                    span,
                    "gets a choice between a `long` and a narrower type wrong; cast that side",
                );
            }
            self.choice_type(&yes, &no, test.constant().is_some())
        } else if yes.ty.is_void() || no.ty.is_void() {
            Type::VOID
        } else if yes.ty.is_record() && yes.ty.matches(&no.ty) {
            let ty = yes.ty.clone();
            return Ok(Expression::new(
                Node::Conditional(Box::new([test, yes, no])),
                ty,
                span,
            ));
        } else if yes.ty.width().is_some() && no.ty.width().is_some() {
            let takes_second =
                yes.ty.is_integer() || yes.constant() == Some(0) && no.ty.pointee().is_some();
            if takes_second {
                no.ty.clone()
            } else {
                yes.ty.clone()
            }
        } else {
            return error(
                span,
                format!("the two sides of `?:` are `{}` and `{}`", yes.ty, no.ty),
            );
        };
        if ty.is_byte()
            && ty.sign() == Sign::Signed
            && [&yes, &no].iter().any(|side| side.constant() > Some(127))
        {
            self.context.warn_on_request(
                Warning::GivesByte,
                span,
                "this gives a signed byte, so a constant above 127 turns negative",
            );
        }
        let (yes, no) = (self.convert(yes, &ty), self.convert(no, &ty));
        Ok(match test.constant() {
            // The other side stays unless this one is constant, since it may hold a label.
            Some(0) if no.constant().is_some() => no,
            Some(value) if value != 0 && yes.constant().is_some() => yes,
            _ => Expression::new(Node::Conditional(Box::new([test, yes, no])), ty, span),
        })
    }

    fn choice_type(&self, yes: &Expression, no: &Expression, is_decided: bool) -> Type {
        if !self.rules.choice_has_type_of_one_side {
            return self.common_type(yes, no);
        }
        let widest = if width_of(no) > width_of(yes) {
            no
        } else {
            yes
        };
        match (counts_as_byte(yes), counts_as_byte(no)) {
            (true, true) if !is_decided => Type::integer(Width::Byte, yes.ty.sign()),
            (true, _) if no.ty.is_byte() => no.ty.unqualified(),
            (_, true) if yes.ty.is_byte() => yes.ty.unqualified(),
            _ => widest.ty.unqualified(),
        }
    }

    /// A pointer plus or minus a number of elements.
    fn offset(
        &mut self,
        operator: Operator,
        pointer: Expression,
        count: Expression,
        span: Span,
    ) -> Result<Expression> {
        let size = self.element_size(&pointer)?;
        let count = self.integer_operand(count, "[]")?;
        let bytes = combine(
            Operator::Multiply,
            self.convert(count, &Type::INT),
            size,
            span,
        );
        Ok(combine(operator, pointer, bytes, span))
    }

    fn element_size(&self, pointer: &Expression) -> Result<Expression> {
        self.stride(pointer.ty.pointee().unwrap_or(&pointer.ty), pointer.span)
    }

    fn distance(&mut self, left: Expression, right: Expression, span: Span) -> Result<Expression> {
        let size = self.element_size(&left)?;
        let bytes = combine(
            Operator::Subtract,
            self.convert(left, &Type::INT),
            self.convert(right, &Type::INT),
            span,
        );
        // The division is exact, so a shift does it whatever the sign.
        Ok(
            match size.constant().filter(|size| size.count_ones() == 1) {
                Some(power) => combine(
                    Operator::ShiftRight(Sign::Signed),
                    bytes,
                    Expression::integer(power.ilog2().into(), Type::BYTE, span),
                    span,
                ),
                None => combine(Operator::Divide(Sign::Signed), bytes, size, span),
            },
        )
    }
}

fn width_of(scalar: &Expression) -> Width {
    scalar.ty.width().unwrap_or(Width::Word)
}

fn counts_as_byte(operand: &Expression) -> bool {
    operand.is_bare_constant()
        && width_of(operand) == Width::Word
        && (Some(-128)..=Some(255)).contains(&operand.constant())
}

/// Applies `operator` in the type of `left`, at once if both sides are constant.
fn combine(operator: Operator, left: Expression, right: Expression, span: Span) -> Expression {
    let (ty, width) = (left.ty.unqualified(), width_of(&left));
    let constants = left.constant().zip(right.constant());
    match constants.and_then(|(a, b)| operator.evaluate(width, width.wrap(a), width.wrap(b))) {
        Some(bits) => with_bareness(
            Expression::integer(bits.into(), ty, span),
            left.is_bare_constant() && right.is_bare_constant(),
        ),
        None => Expression::new(Node::Binary(operator, Box::new([left, right])), ty, span),
    }
}
