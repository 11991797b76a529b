//! Statements. `break`, `continue` and `case` become jumps and labels here.

use super::{Kind, Parser};
use crate::check::tree::{Expression, LabelId, LoopStatement, Statement};
use crate::check::types::{Signature, Type};
use crate::ir::{Id, Sign, SlotId};
use crate::source::{Problem, Result, Span, error};
use std::collections::BTreeMap;
use std::rc::Rc;

struct NamedLabel {
    id: LabelId,
    first_seen: Span,
    is_placed: bool,
}

struct OpenSwitch {
    ty: Type,
    cases: BTreeMap<i64, (LabelId, Span)>,
    default: Option<LabelId>,
}

#[derive(Default)]
pub struct FunctionState {
    pub name: Rc<str>,
    pub label_count: usize,
    pub is_variadic: bool,
    /// It holds assembly or calls `setjmp`.
    pub needs_frame_pointer: bool,
    pub unset_scalars: Vec<(SlotId, Rc<str>, Span)>,
    result: Option<Type>,
    labels: BTreeMap<Rc<str>, NamedLabel>,
    break_to: Option<LabelId>,
    continue_to: Option<LabelId>,
    switch: Option<OpenSwitch>,
}

impl FunctionState {
    pub fn new(name: Rc<str>, signature: &Signature) -> Self {
        let (result, is_variadic) = (Some(signature.result.clone()), signature.is_variadic);
        FunctionState {
            name,
            result,
            is_variadic,
            ..FunctionState::default()
        }
    }

    fn new_label(&mut self) -> LabelId {
        self.label_count += 1;
        LabelId::new(self.label_count - 1)
    }

    fn named_label(&mut self, name: &Rc<str>, span: Span) -> &mut NamedLabel {
        let id = self.new_label();
        self.labels.entry(name.clone()).or_insert(NamedLabel {
            id,
            first_seen: span,
            is_placed: false,
        })
    }

    pub fn check_labels(&self) -> Result<()> {
        match self.labels.iter().find(|(_, label)| !label.is_placed) {
            Some((name, label)) => error(
                label.first_seen,
                format!("there is no label `{name}` in this function"),
            ),
            None => Ok(()),
        }
    }
}

impl Parser<'_, '_> {
    pub(super) fn block(&mut self) -> Result<Vec<Statement>> {
        self.checker.enter_scope();
        let statements = self.block_items()?;
        self.checker.leave_scope();
        Ok(statements)
    }

    /// block: "{" (declaration | statement)* "}"
    pub(super) fn block_items(&mut self) -> Result<Vec<Statement>> {
        let opening = self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.peek().kind == Kind::End {
                return error(opening, "this `{` is never closed");
            }
            statements.extend(self.recovering(Self::statement));
        }
        Ok(statements)
    }

    /// statement: label* unlabelled
    fn statement(&mut self) -> Result<Statement> {
        let mut statements = Vec::new();
        while let Some(label) = self.label()? {
            statements.push(Statement::Label(label));
        }
        if statements.is_empty() {
            return self.nested(Self::unlabelled);
        }
        if !self.at("}") {
            statements.push(self.nested(Self::unlabelled)?);
        }
        Ok(Statement::Block(statements))
    }

    /// label: (name | "case" constant | "default") ":"
    fn label(&mut self) -> Result<Option<LabelId>> {
        let token = self.peek();
        if self.at_identifier() && self.peek_at(1).is(":") {
            self.position += 2;
            let label = self.function.named_label(&token.text, token.span);
            if std::mem::replace(&mut label.is_placed, true) {
                return error(
                    token.span,
                    format!("there is already a label `{}`", token.text),
                );
            }
            return Ok(Some(label.id));
        }
        if !self.eat("case") && !self.eat("default") {
            return Ok(None);
        }
        let value = if token.is("case") {
            Some(self.constant()?)
        } else {
            None
        };
        let (span, label) = (token.span.to(self.expect(":")?), self.function.new_label());
        let Some(switch) = &mut self.function.switch else {
            return error(span, "this is not inside a `switch`");
        };
        let can_match = |value: i64| {
            !switch.ty.is_byte()
                || (-128..=255).contains(&value) && (value >= 0 || switch.ty.sign() == Sign::Signed)
        };
        match value {
            Some(value) if !can_match(value) => self.checker.warn(span, "no byte has this value"),
            Some(value) => {
                let value = switch.ty.wrap(value);
                if let Some((_, earlier)) = switch.cases.insert(value, (label, span)) {
                    return Err(
                        Problem::new(span, format!("there is already a case for {value}"))
                            .see(earlier, "here"),
                    );
                }
            }
            None if switch.default.replace(label).is_some() => {
                return error(span, "there is already a `default`");
            }
            None => {}
        }
        Ok(Some(label))
    }

    fn unlabelled(&mut self) -> Result<Statement> {
        let token = self.peek();
        match &*token.text {
            "{" => self.block().map(Statement::Block),
            "if" => self.if_statement(),
            "while" | "do" | "for" => self.loop_statement(),
            "switch" => self.switch_statement(),
            "break" | "continue" | "goto" => self.jump_statement(),
            "return" => self.return_statement(),
            _ if self.eat(";") => Ok(Statement::Block(Vec::new())),
            _ if token.kind == Kind::Pragma => self.pragma().map(|()| Statement::Block(Vec::new())),
            _ if self.at_assembly() => {
                self.function.needs_frame_pointer = true;
                self.assembly().map(Statement::Assembly)
            }
            _ if self.type_follows(0) || self.at_unknown_type() || token.is("_Static_assert") => {
                self.declaration()
            }
            _ => {
                let expression = self.expression()?;
                self.expect(";").map(|_| Statement::Expression(expression))
            }
        }
    }

    fn test(&mut self) -> Result<Expression> {
        self.expect("(")?;
        let test = self.condition()?;
        self.expect(")").map(|_| test)
    }

    fn condition(&mut self) -> Result<Expression> {
        let start = self.position;
        let test = self.expression()?;
        if self.last_assignment == (start..self.position) {
            self.checker.warn(
                test.span,
                "this condition assigns: write `==` to compare, or put it in more brackets",
            );
        }
        self.checker.condition(test)
    }

    /// if: "if" "(" expression ")" statement ("else" statement)?
    fn if_statement(&mut self) -> Result<Statement> {
        self.advance();
        let (test, yes) = (self.test()?, Box::new(self.statement()?));
        let no = if self.eat("else") {
            Some(Box::new(self.statement()?))
        } else {
            None
        };
        Ok(Statement::If(test, yes, no))
    }

    /// loop: "while" "(" expression ")" statement
    ///     | "do" statement "while" "(" expression ")" ";"
    ///     | "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement
    fn loop_statement(&mut self) -> Result<Statement> {
        let keyword = self.advance();
        let (mut statements, mut test, mut step) = (Vec::new(), None, None);
        self.checker.enter_scope();
        if keyword.is("while") {
            test = Some(self.test()?);
        } else if keyword.is("for") {
            self.expect("(")?;
            if self.type_follows(0) || self.at_unknown_type() {
                statements.push(self.declaration()?);
            } else {
                statements.extend(self.expression_before(";")?.map(Statement::Expression));
            }
            test = if self.at(";") {
                None
            } else {
                Some(self.condition()?)
            };
            self.expect(";")?;
            step = self.expression_before(")")?;
        }
        let (end, next) = (self.function.new_label(), self.function.new_label());
        let outer = (
            self.function.break_to.replace(end),
            self.function.continue_to.replace(next),
        );
        let body = self.statement();
        (self.function.break_to, self.function.continue_to) = outer;
        let body = body?;
        if keyword.is("do") {
            self.expect("while")?;
            test = Some(self.test()?);
            self.expect(";")?;
        }
        self.checker.leave_scope();
        statements.push(Statement::Loop(Box::new(LoopStatement {
            test,
            tests_first: !keyword.is("do"),
            step,
            body,
            next,
        })));
        statements.push(Statement::Label(end));
        Ok(Statement::Block(statements))
    }

    fn expression_before(&mut self, end: &str) -> Result<Option<Expression>> {
        let expression = if self.at(end) {
            None
        } else {
            Some(self.expression()?)
        };
        self.expect(end).map(|_| expression)
    }

    /// switch: "switch" "(" expression ")" statement
    fn switch_statement(&mut self) -> Result<Statement> {
        self.advance();
        self.expect("(")?;
        let value = self.expression()?;
        self.expect(")")?;
        let value = self.checker.condition(value)?;
        if !value.ty.is_integer() {
            return error(
                value.span,
                format!("`switch` needs an integer, not `{}`", value.ty),
            );
        }
        let (value, end) = (self.checker.promoted(value), self.function.new_label());
        let opened = OpenSwitch {
            ty: value.ty.clone(),
            cases: BTreeMap::new(),
            default: None,
        };
        let (outer_switch, outer_break) = (
            self.function.switch.replace(opened),
            self.function.break_to.replace(end),
        );
        let body = self.statement();
        self.function.break_to = outer_break;
        let switch = std::mem::replace(&mut self.function.switch, outer_switch)
            .expect("it was opened above");
        let cases = switch
            .cases
            .into_iter()
            .map(|(value, (label, _))| (value, label))
            .collect();
        let switch = Statement::Switch {
            value,
            cases,
            default: switch.default.unwrap_or(end),
            body: Box::new(body?),
        };
        Ok(Statement::Block(vec![switch, Statement::Label(end)]))
    }

    /// jump: ("break" | "continue" | "goto" name) ";"
    fn jump_statement(&mut self) -> Result<Statement> {
        let keyword = self.advance();
        let target = match &*keyword.text {
            "break" => self.function.break_to,
            "continue" => self.function.continue_to,
            _ => {
                let name = self.identifier()?;
                Some(self.function.named_label(&name.text, name.span).id)
            }
        };
        let Some(target) = target else {
            return error(
                keyword.span,
                format!("`{}` is not inside a loop", keyword.text),
            );
        };
        self.expect(";")
            .map(|_| Statement::Goto(target, keyword.span))
    }

    /// return: "return" expression? ";"
    fn return_statement(&mut self) -> Result<Statement> {
        let keyword = self.advance();
        let result = self.function.result.clone().unwrap_or(Type::VOID);
        let value = match self.expression_before(";")? {
            Some(value) if result.is_void() && value.ty.is_void() => Some(value),
            Some(value) if result.is_void() => {
                return error(value.span, "a `void` function cannot return a value");
            }
            Some(value) => {
                // ISO C's promotions make values wider than CMOC would find them.
                let is_wider =
                    !self.checker.rules.promotes_to_int && value.ty.width() > result.width();
                if is_wider && value.ty.is_integer() && value.constant().is_none() {
                    self.checker
                        .unportable(value.span, "rejects returning a wider type without a cast");
                }
                Some(self.checker.assigned(value, &result)?)
            }
            None if result.is_void() => None,
            None => {
                self.checker.warn(
                    keyword.span,
                    format!("this function should return `{result}`"),
                );
                None
            }
        };
        Ok(Statement::Return(value, keyword.span))
    }
}
