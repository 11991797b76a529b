//! Defines and expands macros.

use super::lexer::{Kind, Token, measure, spell};
use super::{Input, Preprocessor};
use crate::limits;
use crate::source::{Problem, Result, Span, error, wrong_argument_count};
use std::rc::Rc;

pub struct Macro {
    span: Span,
    /// `None` for a macro that takes no brackets.
    parameters: Option<Vec<Rc<str>>>,
    is_variadic: bool,
    body: Vec<Token>,
}

impl Macro {
    fn parameter(&self, token: &Token) -> Option<usize> {
        self.parameters
            .as_ref()?
            .iter()
            .position(|name| *name == token.text)
    }
}

impl Preprocessor<'_, '_> {
    /// define: name ("(" parameters ")")? token*
    pub(super) fn define(&mut self, directive: &Token, line: &[Token]) -> Result<()> {
        let Some((name, mut body)) = line
            .split_first()
            .filter(|(name, _)| name.kind == Kind::Name)
        else {
            return error(directive.span, "`#define` needs a name");
        };
        let (mut parameters, mut is_variadic) = (None, false);
        if body
            .first()
            .is_some_and(|open| open.is("(") && !open.follows_space)
        {
            let Some(close) = body.iter().position(|token| token.is(")")) else {
                return error(body[0].span, "this list of parameters never ends");
            };
            let mut names = Vec::new();
            for parameter in body[1..close]
                .split(|token| token.is(","))
                .filter(|_| close > 1)
            {
                let name = match parameter {
                    [dots] if dots.is("...") => "__VA_ARGS__".into(),
                    [name] if name.kind == Kind::Name => name.text.clone(),
                    [name, dots] if name.kind == Kind::Name && dots.is("...") => name.text.clone(),
                    _ => {
                        return error(
                            body[0].span.to(body[close].span),
                            "expected names with commas between them",
                        );
                    }
                };
                is_variadic = parameter.last().is_some_and(|last| last.is("..."));
                names.push(name);
            }
            (parameters, body) = (Some(names), &body[close + 1..]);
        }
        if let Some(paste) = [body.first(), body.last()]
            .into_iter()
            .flatten()
            .find(|end| end.is("##"))
        {
            return error(paste.span, "`##` needs a token on each side");
        }
        let new = Rc::new(Macro {
            span: name.span,
            parameters,
            is_variadic,
            body: body.to_vec(),
        });
        if let Some(old) = self.macros.get(&name.text) {
            if self.context.sources.is_built_in(new.span)
                && !self.context.sources.is_built_in(old.span)
            {
                return Ok(());
            }
            if spell(&old.body) != spell(&new.body) && !self.context.sources.is_built_in(old.span) {
                let problem = Problem::new(
                    name.span,
                    format!("macro `{}` is defined again, differently", name.text),
                );
                self.context
                    .warn(problem.see(old.span, "first defined here"));
            }
        }
        self.macros.insert(name.text.clone(), new);
        Ok(())
    }

    /// Returns `token` if it stands for itself. Otherwise puts its expansion at the front of
    /// `input`.
    pub(super) fn expand(
        &mut self,
        mut token: Token,
        input: &mut Vec<Input>,
    ) -> Result<Option<Token>> {
        if token.kind != Kind::Name || token.frozen {
            return Ok(Some(token));
        }
        let Some(definition) = self.macros.get(&token.text).cloned() else {
            return Ok(Some(self.place_macro(token)));
        };
        // A program's `#define size 8` must not reach into vxcc's headers.
        if self.context.sources.is_built_in(token.span)
            && !self.context.sources.is_built_in(definition.span)
        {
            return Ok(Some(token));
        }
        if self.expanding.contains(&token.text) {
            token.frozen = true;
            return Ok(Some(token));
        }
        let mut arguments = Vec::new();
        if definition.parameters.is_some() {
            let next = input
                .iter()
                .rev()
                .find(|item| !matches!(item, Input::EndOfMacro(_)));
            if !matches!(next, Some(Input::Token(open) | Input::Expanded(open)) if open.is("(")) {
                return Ok(Some(token));
            }
            arguments = self.arguments(&token, &definition, input)?;
        }
        let mut expansion = self.substitute(&token, &definition, &arguments)?;
        match (expansion.first_mut(), input.last_mut()) {
            (Some(first), _) => first.place_like(&token),
            (None, Some(Input::Token(next))) => {
                next.follows_space |= token.follows_space && !next.starts_line
            }
            _ => {}
        }
        self.count_tokens(expansion.len() + 1, token.span)?;
        self.expanding.insert(token.text.clone());
        input.push(Input::EndOfMacro(token.text));
        input.extend(expansion.into_iter().rev().map(Input::Expanded));
        Ok(None)
    }

    /// `__LINE__` and `__FILE__`.
    fn place_macro(&self, token: Token) -> Token {
        let (kind, text) = match &*token.text {
            "__LINE__" => {
                let shift = self.line_shifts.get(&token.span.file).copied().unwrap_or(0);
                (
                    Kind::Number,
                    (self.context.sources.line(token.span) as i64 + shift).to_string(),
                )
            }
            "__FILE__" => {
                // The name alone, so that a ROM does not depend on the folder where it was built.
                let path = &self.context.sources.file(token.span.file).path;
                (
                    Kind::String,
                    quote(&path.file_name().unwrap_or_default().to_string_lossy()),
                )
            }
            _ => return token,
        };
        Token {
            kind,
            text: text.into(),
            ..token
        }
    }

    fn arguments(
        &mut self,
        name: &Token,
        definition: &Macro,
        input: &mut Vec<Input>,
    ) -> Result<Vec<Vec<Token>>> {
        let wanted = definition.parameters.as_ref().map_or(0, Vec::len);
        let mut arguments = vec![Vec::new()];
        let mut depth = 0;
        loop {
            let mut token = match input.pop() {
                Some(Input::Token(token) | Input::Expanded(token)) => token,
                Some(Input::EndOfMacro(name)) => {
                    self.expanding.remove(&name);
                    continue;
                }
                _ => {
                    return error(
                        name.span,
                        format!("the call of macro `{}` has no closing `)`", name.text),
                    );
                }
            };
            self.count_tokens(1, name.span)?;
            token.frozen |= self.expanding.contains(&token.text);
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            let takes_the_rest = definition.is_variadic && arguments.len() == wanted;
            if depth == 0 {
                break;
            } else if depth == 1 && token.is(",") && !takes_the_rest {
                arguments.push(Vec::new());
            } else if let Some(argument) = arguments
                .last_mut()
                .filter(|_| !(depth == 1 && token.is("(")))
            {
                token.follows_space |= std::mem::take(&mut token.starts_line);
                argument.push(token);
            }
        }
        if wanted == 0 && arguments.len() == 1 && arguments[0].is_empty() {
            arguments.clear();
        }
        if definition.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let message = format!(
                "macro `{}` {}",
                name.text,
                wrong_argument_count(wanted, arguments.len())
            );
            return Err(Problem::new(name.span, message).see(definition.span, "defined here"));
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        name: &Token,
        definition: &Macro,
        arguments: &[Vec<Token>],
    ) -> Result<Vec<Token>> {
        let mut result: Vec<Token> = Vec::new();
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut body = definition.body.iter().peekable();
        let (mut pasting, mut left_is_empty) = (false, false);
        while let Some(token) = body.next() {
            if token.is("##") {
                pasting = true;
                continue;
            }
            let quoted = body
                .peek()
                .and_then(|next| definition.parameter(next))
                .filter(|_| token.is("#"));
            let mut piece = if let Some(index) = quoted {
                body.next();
                vec![Token::new(
                    Kind::String,
                    &quote(&spell(&arguments[index])),
                    name.span,
                )]
            } else if let Some(index) = definition.parameter(token) {
                let is_rest = definition.is_variadic && index + 1 == arguments.len();
                if pasting && is_rest && result.last().is_some_and(|comma| comma.is(",")) {
                    // GNU's `, ## __VA_ARGS__` drops the comma when nothing follows it.
                    result.truncate(result.len() - usize::from(arguments[index].is_empty()));
                    pasting = false;
                }
                if pasting || body.peek().is_some_and(|next| next.is("##")) {
                    arguments[index].clone()
                } else if let Some(tokens) = &expanded[index] {
                    tokens.clone()
                } else {
                    expanded[index]
                        .insert(self.expand_all(&arguments[index], name.span)?)
                        .clone()
                }
            } else {
                vec![Token {
                    span: name.span,
                    ..token.clone()
                }]
            };
            self.count_tokens(
                piece.iter().map(|token| 1 + token.text.len() / 64).sum(),
                name.span,
            )?;
            if let Some(first) = piece.first_mut() {
                first.place_like(token);
            }
            let is_empty = piece.is_empty();
            if let Some(left) = result
                .last_mut()
                .filter(|_| pasting && !left_is_empty && !is_empty)
            {
                paste(left, &piece.remove(0))?;
            }
            result.append(&mut piece);
            left_is_empty = is_empty && (left_is_empty || !pasting);
            pasting = false;
        }
        Ok(result)
    }

    /// Expands every macro in `tokens`, reading nothing beyond them.
    pub(super) fn expand_all(&mut self, tokens: &[Token], span: Span) -> Result<Vec<Token>> {
        if self.argument_depth == limits::NESTING {
            return error(
                span,
                format!("macro calls are nested more than {} deep", limits::NESTING),
            );
        }
        self.argument_depth += 1;
        let mut input: Vec<Input> = tokens.iter().rev().cloned().map(Input::Expanded).collect();
        let mut output = Vec::new();
        while let Some(item) = input.pop() {
            match item {
                Input::Token(token) | Input::Expanded(token)
                    if self.in_condition && token.is("defined") =>
                {
                    output.push(self.defined(token, &mut input)?);
                }
                Input::Token(token) | Input::Expanded(token) => {
                    output.extend(self.expand(token, &mut input)?)
                }
                Input::EndOfMacro(name) => drop(self.expanding.remove(&name)),
                Input::EndOfFile { .. } => {}
            }
        }
        self.argument_depth -= 1;
        Ok(output)
    }

    /// "defined" (name | "(" name ")")
    fn defined(&mut self, keyword: Token, input: &mut Vec<Input>) -> Result<Token> {
        let mut next = || match input.pop() {
            Some(Input::Expanded(token)) => Ok(token),
            _ => error(keyword.span, "`defined` needs the name of a macro"),
        };
        let mut name = next()?;
        if name.is("(") {
            name = next()?;
            next()?;
        }
        Ok(Token::new(
            Kind::Number,
            if self.is_defined(&name) { "1" } else { "0" },
            keyword.span,
        ))
    }

    pub(super) fn is_defined(&self, name: &Token) -> bool {
        self.macros.contains_key(&name.text) || name.is("__LINE__") || name.is("__FILE__")
    }
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn paste(left: &mut Token, right: &Token) -> Result<()> {
    let text = format!("{}{}", left.text, right.text);
    let (kind, length) = measure(&text);
    if length != text.len() {
        return error(
            left.span,
            format!(
                "joining `{}` and `{}` does not make one token",
                left.text, right.text
            ),
        );
    }
    (left.kind, left.text, left.frozen) = (kind, text.into(), false);
    Ok(())
}
