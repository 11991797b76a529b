//! Expressions.

use super::initialiser::check_within;
use super::precedence::Operand;
use super::{Kind, Parser};
use crate::check::tree::{Expression, Node, Statement};
use crate::check::types::Type;
use crate::limits;
use crate::preprocess::{literal, precedence};
use crate::source::{Result, Span, error};

impl<'a> Parser<'a, '_> {
    /// expression: assignment ("," assignment)*
    pub(super) fn expression(&mut self) -> Result<Expression> {
        let mut value = self.assignment()?;
        while self.eat(",") {
            let next = self.assignment()?;
            value = within_depth(self.checker.comma(value, next))?;
        }
        Ok(value)
    }

    /// assignment: conditional (assignment-operator assignment)?
    pub(super) fn assignment(&mut self) -> Result<Expression> {
        let start = self.position;
        let target = self.conditional()?;
        let operator = &*self.peek().text;
        if !matches!(
            operator,
            "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>="
        ) {
            return Ok(target);
        }
        self.advance();
        let value = self.nested(Self::assignment)?;
        match &operator[..operator.len() - 1] {
            "" => {
                self.last_assignment = start..self.position;
                self.checker.assign(target, value)
            }
            operator => self.checker.update(operator, target, value, false),
        }
    }

    pub(super) fn constant(&mut self) -> Result<i64> {
        Ok(self.constant_expression()?.constant().unwrap_or(0))
    }

    pub(super) fn constant_expression(&mut self) -> Result<Expression> {
        let value = self.nested(Self::conditional)?;
        if value.constant().is_some() {
            Ok(value)
        } else {
            error(value.span, "expected a constant integer")
        }
    }

    /// conditional: binary ("?" expression ":" conditional)?
    fn conditional(&mut self) -> Result<Expression> {
        let test = self.binary(1)?.value;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.nested(Self::expression)?;
        self.expect(":")?;
        let no = self.nested(Self::conditional)?;
        self.checker.conditional(test, yes, no)
    }

    /// binary: unary (operator unary)*, by precedence
    fn binary(&mut self, weakest: u8) -> Result<Operand<'a>> {
        let starts_with_not = self.at("!");
        let mut left = Operand {
            value: self.unary()?,
            operator: starts_with_not.then_some("!"),
        };

        while let Some(strength) = precedence::of(&self.peek().text)
            && strength >= weakest
        {
            let operator = &*self.advance().text;
            let right = self.binary(strength + 1)?;
            self.check_grouping(&left, operator, &right);

            let value = self.checker.binary(operator, left.value, right.value)?;
            left = Operand {
                value: within_depth(value)?,
                operator: Some(operator),
            };
        }
        Ok(left)
    }

    /// unary: prefix-operator unary | "sizeof" (unary | "(" type ")") | "(" type ")" unary |
    /// postfix
    fn unary(&mut self) -> Result<Expression> {
        let first = self.peek();
        if first.is("(") && self.type_follows(1) {
            return self.nested(Self::cast);
        }
        if !matches!(
            &*first.text,
            "+" | "-" | "~" | "!" | "*" | "&" | "++" | "--" | "sizeof"
        ) {
            let primary = self.primary()?;
            return self.postfix(primary);
        }
        self.advance();
        if first.is("sizeof") && self.at("(") && self.type_follows(1) {
            self.advance();
            let ty = self.nested(Self::type_name)?;
            let span = first.span.to(self.expect(")")?);
            return self.checker.stride(&ty, span);
        }
        let operand = self.nested(Self::unary)?;
        let span = self.since(first.span);
        match &*first.text {
            "sizeof" => self.checker.stride(&operand.ty, span),
            "*" => self.checker.dereference(operand, span),
            "&" => self.checker.address_of(operand, span),
            step @ ("++" | "--") => self.checker.update(
                &step[1..],
                operand,
                Expression::integer(1, Type::INT, span),
                false,
            ),
            operator => self.checker.unary(operator, operand, span),
        }
    }

    /// cast: "(" type ")" (unary | "{" initialisers "}" postfix)
    fn cast(&mut self) -> Result<Expression> {
        let start = self.expect("(")?;
        let ty = self.type_name()?;
        self.expect(")")?;
        if self.at("{") {
            let literal = self.compound_literal(ty, start)?;
            return self.postfix(literal);
        }
        let operand = self.unary()?;
        self.checker.cast(operand, &ty, self.since(start))
    }

    fn compound_literal(&mut self, mut ty: Type, start: Span) -> Result<Expression> {
        self.checker
            .unportable(self.since(start), "has no compound literals");
        let parts = self.initialiser(&mut ty)?;
        let span = self.since(start);
        self.checker.size_of(&ty, span)?;
        if !self.checker.at_file_scope() {
            check_within(&ty, &parts)?;
            return Ok(Expression::new(
                Node::Initialised(self.checker.locals.push(ty.clone()), parts),
                ty,
                span,
            ));
        }
        let symbol = self.checker.module.private("literal", span);
        self.checker.define_data(symbol, &ty, Some(&parts), span)?;
        Ok(Expression::new(Node::Global(symbol), ty, span))
    }

    /// postfix: primary ("[" expression "]" | "(" assignment,* ")" | "." name | "->" name | "++" |
    /// "--")*
    fn postfix(&mut self, mut value: Expression) -> Result<Expression> {
        while matches!(&*self.peek().text, "[" | "(" | "." | "->" | "++" | "--") {
            let (start, operator) = (value.span, self.advance());
            value = within_depth(match &*operator.text {
                "[" => {
                    let index = self.nested(Self::expression)?;
                    let span = start.to(self.expect("]")?);
                    let address = self.checker.binary("+", value, index)?;
                    self.checker.dereference(address, span)?
                }
                "(" => {
                    let arguments = self.nested(Self::arguments)?;
                    self.checker.call(value, arguments, self.since(start))?
                }
                "." | "->" => {
                    let record = if operator.is(".") {
                        value
                    } else {
                        self.checker.dereference(value, start)?
                    };
                    let name = self.identifier()?;
                    self.checker.member(record, &name.text, name.span)?
                }
                step => self.checker.update(
                    &step[1..],
                    value,
                    Expression::integer(1, Type::INT, operator.span),
                    true,
                )?,
            })?;
        }
        Ok(value)
    }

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

    /// primary: number | character | string+ | name | "(" expression ")" | "(" block ")"
    fn primary(&mut self) -> Result<Expression> {
        let token = self.peek();
        match token.kind {
            Kind::Number => {
                let number = literal::number(self.advance())?;
                self.checker.number(&number, token.span)
            }
            Kind::Character => {
                let bytes = self.quoted_bytes()?;
                self.checker.character(&bytes, token.span)
            }
            Kind::String => {
                let bytes = self.string_bytes()?;
                Ok(self.checker.string(bytes, self.since(token.span)))
            }
            _ if self.at_identifier() => self.name(),
            _ if self.eat("(") => {
                let inner = self.nested(if self.at("{") {
                    Self::statement_expression
                } else {
                    Self::expression
                })?;
                Ok(Expression {
                    span: token.span.to(self.expect(")")?),
                    ..inner
                })
            }
            _ => self.unexpected("a value"),
        }
    }

    fn name(&mut self) -> Result<Expression> {
        let token = self.advance();
        // `setjmp` returns twice, so its caller must keep each variable in a place of its own in
        // memory.
        self.function.needs_frame_pointer |= token.is("setjmp");
        if self.checker.lookup(&token.text).is_none() {
            if token.is("__func__") || token.is("__FUNCTION__") {
                return Ok(self
                    .checker
                    .string(self.function.name.as_bytes().to_vec(), token.span));
            } else if token.is("__further_arguments") {
                if !self.function.is_variadic {
                    return error(token.span, "`va_start` needs a function that takes `...`");
                }
                return Ok(Expression::new(
                    Node::FurtherArguments,
                    self.checker.plain_char().pointer(),
                    token.span,
                ));
            } else if self.at("(") {
                self.checker.declare_by_calling(&token.text, token.span)?;
            }
        }
        self.checker.name(&token.text, token.span)
    }

    fn quoted_bytes(&mut self) -> Result<Vec<u8>> {
        let token = self.advance();
        let encoding = self.checker.context.sources.file(token.span.file).encoding;
        let quoted = literal::quoted(token, encoding, self.checker.rules)?;

        if token.text.starts_with('L') {
            let message = "there are no wide characters, so the `L` is ignored";
            self.checker.advise(token.span, message);
        }
        for escape in quoted.unknown_escapes {
            let message = format!("`\\{escape}` is not an escape, so the backslash is ignored");
            self.checker.advise(token.span, message);
        }
        Ok(quoted.bytes)
    }

    /// Adjacent strings, joined.
    pub(super) fn string_bytes(&mut self) -> Result<Vec<u8>> {
        if self.peek().kind != Kind::String {
            return self.unexpected("a string");
        }
        let (start, mut bytes) = (self.peek().span, Vec::new());
        while self.peek().kind == Kind::String {
            let token = self.peek();
            bytes.extend(self.quoted_bytes()?);
            let escapes = || {
                token
                    .text
                    .split("\\\\")
                    .flat_map(|part| part.split('\\').skip(1))
            };
            if escapes().any(|escape| escape.starts_with(|first| ('1'..='7').contains(&first))) {
                self.checker.unportable(
                    token.span,
                    "knows only the octal escapes that start with 0; use `\\x`",
                );
            }
            let ends_in_hex = token.text.rsplit_once("\\x").is_some_and(|(_, digits)| {
                digits
                    .trim_end_matches('"')
                    .chars()
                    .all(|digit| digit.is_ascii_hexdigit())
            });
            if ends_in_hex
                && self.peek().kind == Kind::String
                && self.peek().text[1..].starts_with(|next: char| next.is_ascii_hexdigit())
            {
                self.checker.unportable(
                    token.span,
                    "lets a `\\x` escape run on into the next string",
                );
            }
            if bytes.len() >= limits::OBJECT_BYTES as usize {
                return error(
                    start,
                    format!("this string is longer than {} bytes", limits::OBJECT_BYTES),
                );
            }
        }
        Ok(bytes)
    }

    fn statement_expression(&mut self) -> Result<Expression> {
        let start = self.peek().span;
        if self.checker.at_file_scope() {
            return self.unexpected("a value");
        }
        self.checker
            .unportable(start, "has no statements inside expressions");
        let mut statements = self.block()?;
        let last = match statements.pop_if(|last| matches!(last, Statement::Expression(_))) {
            Some(Statement::Expression(last)) => Some(Box::new(self.checker.value(last))),
            _ => None,
        };
        let ty = last.as_ref().map_or(Type::VOID, |last| last.ty.clone());
        Ok(Expression::new(
            Node::Statements(statements, last),
            ty,
            self.since(start),
        ))
    }
}

fn within_depth(expression: Expression) -> Result<Expression> {
    if expression.depth > limits::EXPRESSION_DEPTH {
        return error(
            expression.span,
            format!(
                "this expression chains more than {} operators",
                limits::EXPRESSION_DEPTH
            ),
        );
    }
    Ok(expression)
}
