//! Expressions, from the operators that bind least to those that bind most. Their simplest operands
//! are in `primary`.

use super::Parser;
use super::grouping::Side;
use crate::check::tree::{Expression, Gives};
use crate::limits;
use crate::preprocess::{Token, precedence};
use crate::source::{Result, Span, error};

const COMPOUND_ASSIGNMENTS: [&str; 10] =
    ["+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="];

impl<'a> Parser<'a, '_> {
    /// expression: assignment ("," assignment)*
    pub(super) fn expression(&mut self) -> Result<Expression> {
        let mut value = self.assignment()?;
        while self.eat(",") {
            let next = self.assignment()?;
            value = self.checker.comma(value, next);
            check_depth(&value)?;
        }
        Ok(value)
    }

    /// assignment: conditional (("=" | "+=" | "-=" | ...) assignment)?
    pub(super) fn assignment(&mut self) -> Result<Expression> {
        let start = self.position;
        let target = self.conditional()?;

        if self.eat("=") {
            let value = self.nested(Self::assignment)?;
            self.last_assignment = start..self.position;
            return self.checker.assign(target, value);
        }

        if COMPOUND_ASSIGNMENTS.contains(&&*self.peek().text) {
            let operator = self.advance().text.trim_end_matches('=');
            let operand = self.nested(Self::assignment)?;
            return self
                .checker
                .update(operator, target, operand, Gives::NewValue);
        }
        Ok(target)
    }

    /// constant: conditional
    pub(super) fn constant(&mut self) -> Result<i64> {
        let expression = self.nested(Self::conditional)?;
        require_constant(&expression)
    }

    /// conditional: binary ("?" expression ":" conditional)?
    pub(super) fn conditional(&mut self) -> Result<Expression> {
        let test = self.binary(precedence::WEAKEST)?.value;
        if !self.eat("?") {
            return Ok(test);
        }

        let yes = self.nested(Self::expression)?;
        self.expect(":")?;
        let no = self.nested(Self::conditional)?;
        self.checker.choice(test, yes, no)
    }

    /// binary: unary (operator unary)*
    ///
    /// Stops before an operator whose precedence is below `weakest`.
    fn binary(&mut self, weakest: u8) -> Result<Side<'a>> {
        let operator = if self.at("!") { Some("!") } else { None };
        let value = self.unary()?;
        let mut left = Side { value, operator };

        while let Some(strength) = precedence::of(&self.peek().text)
            && strength >= weakest
        {
            // The right side takes only what binds tighter, so `a - b - c` is `(a - b) - c`.
            let operator = &*self.advance().text;
            let right = self.binary(strength + 1)?;
            self.check_grouping(&left, operator, &right);

            left.value = self.checker.binary(operator, left.value, right.value)?;
            left.operator = Some(operator);
            check_depth(&left.value)?;
        }
        Ok(left)
    }

    /// unary: cast | sizeof | prefix | primary postfix*
    fn unary(&mut self) -> Result<Expression> {
        match &*self.peek().text {
            "(" if self.at_bracketed_type() => self.nested(Self::cast),
            "sizeof" => self.size_of(),
            "+" | "-" | "~" | "!" | "*" | "&" | "++" | "--" => self.prefix(),
            _ => {
                let primary = self.primary()?;
                self.postfixes(primary)
            }
        }
    }

    fn at_bracketed_type(&self) -> bool {
        self.at("(") && self.starts_type(self.position + 1)
    }

    /// cast: "(" floating-type ")" unary | "(" type-name ")" (unary | compound-literal postfix*)
    fn cast(&mut self) -> Result<Expression> {
        let start = self.expect("(")?;
        if self.eat_floating_type() {
            self.expect(")")?;
            let operand = self.unary()?;
            return self.checker.cast_to_floating(&operand, self.since(start));
        }

        let ty = self.type_name()?;
        self.expect(")")?;

        if self.at("{") {
            let literal = self.compound_literal(ty, start)?;
            return self.postfixes(literal);
        }
        let operand = self.unary()?;
        self.checker.cast(operand, &ty, self.since(start))
    }

    /// floating-type: "float" | "long"? "double"
    fn eat_floating_type(&mut self) -> bool {
        if self.at("long") && self.peek_second().is("double") {
            self.advance();
        }
        self.eat("float") || self.eat("double")
    }

    /// sizeof: "sizeof" ("(" type-name ")" | unary)
    fn size_of(&mut self) -> Result<Expression> {
        let start = self.expect("sizeof")?;
        let ty = if self.at_bracketed_type() {
            self.expect("(")?;
            let ty = self.nested(Self::type_name)?;
            self.expect(")")?;
            ty
        } else {
            let operand = self.nested(Self::unary)?;
            if let Some(size) = self.checker.variable_size(&operand) {
                return Ok(size);
            }
            operand.ty
        };
        self.checker.size_of(&ty, self.since(start))
    }

    /// prefix: ("+" | "-" | "~" | "!" | "*" | "&" | "++" | "--") unary
    fn prefix(&mut self) -> Result<Expression> {
        let operator = self.advance();
        let operand = self.nested(Self::unary)?;
        let span = self.since(operator.span);

        match &*operator.text {
            "*" => self.checker.dereference(operand, span),
            "&" => self.checker.address_of(operand, span),
            "++" | "--" => self.step_by_one(operator, operand, Gives::NewValue, span),
            arithmetic => self.checker.unary(arithmetic, operand, span),
        }
    }

    /// postfix: subscript | call | "." member | "->" member | "++" | "--"
    ///
    /// Applies as many as there are to `value`.
    fn postfixes(&mut self, mut value: Expression) -> Result<Expression> {
        loop {
            let start = value.span;
            value = match &*self.peek().text {
                "[" => self.subscript(value)?,
                "(" => self.call(value)?,
                "." => {
                    self.advance();
                    self.member(value)?
                }
                "->" => {
                    self.advance();
                    let record = self.checker.dereference(value, start)?;
                    self.member(record)?
                }
                "++" | "--" => {
                    let operator = self.advance();
                    self.step_by_one(operator, value, Gives::OldValue, operator.span)?
                }
                _ => return Ok(value),
            };
            check_depth(&value)?;
        }
    }

    /// subscript: "[" expression "]"
    fn subscript(&mut self, array: Expression) -> Result<Expression> {
        self.expect("[")?;
        let index = self.nested(Self::expression)?;
        self.expect("]")?;

        if let Some(name) = self.checker.name_if_checked(&array, &index) {
            self.function.checked_arrays.insert(array.span, name);
        }

        // `a[i]` is `*(a + i)`.
        let span = self.since(array.span);
        let address = self.checker.binary("+", array, index)?;
        self.checker.dereference(address, span)
    }

    /// call: "(" arguments
    fn call(&mut self, function: Expression) -> Result<Expression> {
        self.expect("(")?;
        let arguments = self.nested(Self::arguments)?;
        let span = self.since(function.span);
        self.checker.call(function, arguments, span)
    }

    /// arguments: assignment,* ")"
    fn arguments(&mut self) -> Result<Vec<Expression>> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return self.unexpected("`,` or `)`");
            }
            arguments.push(self.assignment()?);
        }
        Ok(arguments)
    }

    /// member: name
    fn member(&mut self, record: Expression) -> Result<Expression> {
        let name = self.expect_identifier()?;
        self.checker.member(record, &name.text, name.span)
    }

    /// `++` is `+= 1`, and `--` is `-= 1`. The 1 is said to stand at `span`.
    fn step_by_one(
        &mut self,
        operator: &Token,
        target: Expression,
        gives: Gives,
        span: Span,
    ) -> Result<Expression> {
        let arithmetic = if operator.is("++") { "+" } else { "-" };
        let one = Expression::integer(1, self.checker.int(), span);
        self.checker.update(arithmetic, target, one, gives)
    }
}

pub fn require_constant(expression: &Expression) -> Result<i64> {
    match expression.constant() {
        Some(value) => Ok(value),
        None => error(expression.span, "expected a constant integer"),
    }
}

/// A chain such as `a + b + c` is read by a loop, so the limit on nesting does not see it. But its
/// tree is as deep as the chain is long, and later stages walk that by recursion.
fn check_depth(expression: &Expression) -> Result<()> {
    if expression.depth > limits::EXPRESSION_DEPTH {
        let limit = limits::EXPRESSION_DEPTH;
        let message = format!("this expression chains more than {limit} operators");
        return error(expression.span, message);
    }
    Ok(())
}
