//! The preprocessor: from a file to the tokens that the parser reads. Pragmas for the parser stay
//! in the stream.

mod condition;
mod lexer;
pub mod literal;
mod macros;

pub use condition::precedence;
pub use lexer::{Kind, Token, spell};

use crate::context::Context;
use crate::inputs::find_in_any_case;
use crate::source::{FileId, Problem, Result, Span, error};
use crate::{Dialect, Warning, library, limits};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What is still to be read, kept last first so that includes and macros can push more.
enum Input {
    Token(Token),
    /// Came from a macro, so it cannot start a directive.
    Expanded(Token),
    EndOfMacro(Rc<str>),
    EndOfFile {
        outer_conditions: usize,
    },
}

/// An `#if` that has not met its `#endif`.
struct Condition {
    span: Span,
    is_active: bool,
    /// No later branch can be chosen.
    is_settled: bool,
    has_else: bool,
}

struct Preprocessor<'a, 'o> {
    context: &'a mut Context<'o>,
    macros: HashMap<Rc<str>, Rc<macros::Macro>>,
    pushed_macros: HashMap<Rc<str>, Vec<Option<Rc<macros::Macro>>>>,
    expanding: HashSet<Rc<str>>,
    conditions: Vec<Condition>,
    /// For each open file, how many conditions were open outside it.
    open_files: Vec<usize>,
    included_once: HashSet<PathBuf>,
    line_shifts: HashMap<FileId, i64>,
    token_count: usize,
    argument_depth: usize,
    in_condition: bool,
    output: Vec<Token>,
}

pub fn preprocess(context: &mut Context, file: FileId) -> Result<Vec<Token>> {
    let predefined = predefined_macros(context, context.sources.file(file).built_in);
    let predefined = context
        .sources
        .add(Path::new("<command line>"), predefined.as_bytes(), false);
    let mut preprocessor = Preprocessor {
        context,
        macros: HashMap::new(),
        pushed_macros: HashMap::new(),
        expanding: HashSet::new(),
        conditions: Vec::new(),
        open_files: Vec::new(),
        included_once: HashSet::new(),
        line_shifts: HashMap::new(),
        token_count: 0,
        argument_depth: 0,
        in_condition: false,
        output: Vec::new(),
    };
    preprocessor.run(predefined)?;
    preprocessor.run(file)?;
    let end = preprocessor.output.last().map_or(
        Span {
            file,
            start: 0,
            end: 0,
        },
        |last| last.span,
    );
    preprocessor.output.push(Token::new(Kind::End, "", end));
    Ok(preprocessor.output)
}

fn predefined_macros(context: &Context, for_library: bool) -> String {
    let options = context.options;
    let mut definitions = vec![
        "__VXCC__=1",
        "VECTREX=1",
        "__STDC__=1",
        "_CMOC_VERSION_=1098",
        "_CMOC_NO_RELOCATE_=1",
    ];
    definitions.push("__builtin_expect(value,likely)=(value)");
    if !for_library {
        definitions.extend((options.dialect == Dialect::C99).then_some("__STDC_VERSION__=199901L"));
        definitions.extend(options.unsigned_char.then_some("_CMOC_unsigned_char_=1"));
        definitions.extend(options.defines.iter().map(String::as_str));
    }
    let line = |definition: &&str| {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        format!("#define {name} {value}").replace(['\n', '\r'], " ") + "\n"
    };
    definitions.iter().map(line).collect()
}

impl Preprocessor<'_, '_> {
    fn run(&mut self, file: FileId) -> Result<()> {
        let mut input = Vec::new();
        self.open(
            file,
            Span {
                file,
                start: 0,
                end: 0,
            },
            &mut input,
        )?;
        while let Some(item) = input.pop() {
            match item {
                Input::Token(hash) if hash.starts_line && hash.is("#") => {
                    self.directive(&mut input)?
                }
                Input::Token(_) if !self.is_active() => {}
                Input::Token(token) | Input::Expanded(token) => {
                    let token = self.expand(token, &mut input)?;
                    self.output.extend(token);
                }
                Input::EndOfMacro(name) => drop(self.expanding.remove(&name)),
                Input::EndOfFile { outer_conditions } => {
                    if let Some(open) = self.conditions.get(outer_conditions) {
                        return error(open.span, "this condition has no `#endif`");
                    }
                    self.open_files.pop();
                }
            }
        }
        Ok(())
    }

    fn open(&mut self, file: FileId, from: Span, input: &mut Vec<Input>) -> Result<()> {
        if self.open_files.len() > limits::INCLUDE_DEPTH {
            let limit = limits::INCLUDE_DEPTH;
            return error(
                from,
                format!("includes are nested more than {limit} deep; does a file include itself?"),
            );
        }
        let text = self.context.sources.file(file).text.clone();
        let tokens = lexer::tokenise(&text, file)?;
        self.count_tokens(tokens.len().max(text.len() / 64) + 1, from)?;
        self.open_files.push(self.conditions.len());
        input.push(Input::EndOfFile {
            outer_conditions: self.conditions.len(),
        });
        input.extend(tokens.into_iter().rev().map(Input::Token));
        Ok(())
    }

    fn count_tokens(&mut self, count: usize, span: Span) -> Result<()> {
        self.token_count += count;
        if self.token_count > limits::TOKENS {
            return error(
                span,
                format!(
                    "includes and macros make more than {} tokens",
                    limits::TOKENS
                ),
            );
        }
        Ok(())
    }

    fn is_active(&self) -> bool {
        self.conditions
            .last()
            .is_none_or(|condition| condition.is_active)
    }

    fn directive(&mut self, input: &mut Vec<Input>) -> Result<()> {
        let mut line = Vec::new();
        while let Some(Input::Token(token)) =
            input.pop_if(|next| matches!(next, Input::Token(t) if !t.starts_line))
        {
            line.push(token);
        }
        let Some((name, rest)) = line.split_first() else {
            return Ok(());
        };
        self.check_nothing_is_left(name, rest);

        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let is_reached = self.is_active();
                let is_active = is_reached && self.test(name, rest)?;
                let is_settled = is_active || !is_reached;
                self.conditions.push(Condition {
                    span: name.span,
                    is_active,
                    is_settled,
                    has_else: false,
                });
            }
            "elif" | "else" | "endif" => self.continue_condition(name, rest)?,
            _ if !self.is_active() => {}
            "define" => self.define(name, rest)?,
            "undef" => drop(self.macros.remove(&macro_name(name, rest)?.text)),
            "include" => self.include(name, rest, input)?,
            "pragma" => self.pragma(name, rest),
            "error" => return error(name.span, format!("#error {}", spell(rest))),
            "warning" => self
                .context
                .warn(Problem::new(name.span, format!("#warning {}", spell(rest)))),
            "line" => {
                let Some(number) = self.expand_all(rest, name.span)?.into_iter().next() else {
                    return error(name.span, "`#line` needs a number");
                };
                let next_line = self.context.sources.line(name.span) as i64 + 1;
                self.line_shifts.insert(
                    name.span.file,
                    i64::from(literal::number(&number)?.value as u32) - next_line,
                );
            }
            // What another preprocessor leaves to mark lines.
            _ if name.kind == Kind::Number => {}
            unknown => return error(name.span, format!("`#{unknown}` is not a directive")),
        }
        Ok(())
    }

    /// `#ifdef A || B` tests only `A`, and `#else if` is a plain `#else`.
    fn check_nothing_is_left(&mut self, directive: &Token, rest: &[Token]) {
        let closes_branch = directive.is("else") || directive.is("endif");
        let enclosing = self.conditions.iter().rev().nth(usize::from(closes_branch));
        if enclosing.is_some_and(|condition| !condition.is_active) {
            return;
        }

        let first_is_string = rest.first().is_some_and(|first| first.kind == Kind::String);
        let used = match &*directive.text {
            "else" | "endif" => 0,
            "ifdef" | "ifndef" | "undef" => 1,
            "include" if first_is_string => 1,
            "include" => match rest.iter().position(|token| token.is(">")) {
                Some(closing) => closing + 1,
                None => return,
            },
            _ => return,
        };
        if let (Some(first), Some(last)) = (rest.get(used), rest.last()) {
            let message = format!("`#{}` ignores this", directive.text);
            self.context
                .advise(Problem::new(first.span.to(last.span), message));
        }
    }

    fn test(&mut self, directive: &Token, rest: &[Token]) -> Result<bool> {
        if directive.text.ends_with("def") {
            return Ok(self.is_defined(macro_name(directive, rest)?) == directive.is("ifdef"));
        }
        self.in_condition = true;
        let tokens = self.expand_all(rest, directive.span);
        self.in_condition = false;
        condition::holds(&tokens?, directive.span)
    }

    fn continue_condition(&mut self, name: &Token, rest: &[Token]) -> Result<()> {
        let is_in_this_file = self
            .open_files
            .last()
            .is_some_and(|&outer| self.conditions.len() > outer);
        let Some(mut condition) = self.conditions.pop().filter(|_| is_in_this_file) else {
            return error(
                name.span,
                format!("`#{}` has no `#if` before it", name.text),
            );
        };
        if name.is("endif") {
            return Ok(());
        }
        if condition.has_else {
            return error(name.span, format!("`#{}` follows `#else`", name.text));
        }
        condition.has_else = name.is("else");
        condition.is_active =
            !condition.is_settled && (condition.has_else || self.test(name, rest)?);
        condition.is_settled |= condition.is_active;
        self.conditions.push(condition);
        Ok(())
    }

    fn include(&mut self, directive: &Token, rest: &[Token], input: &mut Vec<Input>) -> Result<()> {
        let is_literal = rest
            .first()
            .is_some_and(|first| first.kind == Kind::String || first.is("<"));
        let operand = if is_literal {
            rest.to_vec()
        } else {
            self.expand_all(rest, directive.span)?
        };
        let span = rest
            .first()
            .zip(rest.last())
            .map_or(directive.span, |(first, last)| first.span.to(last.span));
        let text = spell(&operand).replace('\\', "/");
        let between = |open, close| {
            text.strip_prefix(open)?
                .split_once(close)
                .map(|(name, _)| name)
        };
        let Some(name) = between('"', '"').or(between('<', '>')) else {
            return error(span, "`#include` needs \"a file\" or <a file>");
        };
        let file = self.find_header(name, text.starts_with('"'), span)?;
        if self.included_once.contains(&self.context.identity(file)) {
            return Ok(());
        }
        self.open(file, span, input)
    }

    /// Looks beside the including file (for quotes), then in the `-I` folders, then among vxcc's
    /// own headers.
    fn find_header(&mut self, name: &str, is_quoted: bool, span: Span) -> Result<FileId> {
        let including = self.context.sources.file(span.file);
        let beside = including.path.parent().filter(|_| is_quoted);
        let folders = beside.into_iter().chain(
            self.context
                .options
                .include_folders
                .iter()
                .map(PathBuf::as_path),
        );
        let found = folders
            .filter(|_| !including.built_in)
            .find_map(|folder| find_in_any_case(self.context.reader, folder, name));
        if let Some(path) = found {
            return self
                .context
                .load(&path)
                .map_err(|reason| Problem::new(span, reason));
        }
        match library::header(name) {
            Some(header) => {
                if ["limits.h", "stdbool.h", "stddef.h", "stdint.h"].contains(&header.0) {
                    self.context.warn_on_request(
                        Warning::CmocPortability,
                        span,
                        &format!("CMOC has no <{name}>"),
                    );
                }
                Ok(self.context.load_built_in(header))
            }
            None if name == "stdio.h" => {
                error(span, "a Vectrex has no <stdio.h>; `sprintf` is in <cmoc.h>")
            }
            None => error(
                span,
                format!("cannot find `{name}`; name its folder with -I"),
            ),
        }
    }

    fn pragma(&mut self, directive: &Token, rest: &[Token]) {
        match rest {
            [once] if once.is("once") => {
                self.included_once
                    .insert(self.context.identity(once.span.file));
            }
            [action, _, name, _] if action.is("push_macro") || action.is("pop_macro") => {
                let name: Rc<str> = name.text.trim_matches('"').into();
                let saved = self.pushed_macros.entry(name.clone()).or_default();
                if action.is("push_macro") {
                    saved.push(self.macros.get(&name).cloned());
                } else if let Some(definition) = saved.pop() {
                    self.macros.remove(&name);
                    self.macros
                        .extend(definition.map(|definition| (name, definition)));
                }
            }
            _ => {
                self.output
                    .push(Token::new(Kind::Pragma, "#pragma", directive.span));
                self.output.extend_from_slice(rest);
                self.output
                    .push(Token::new(Kind::PragmaEnd, "", directive.span));
            }
        }
    }
}

fn macro_name<'a>(directive: &Token, rest: &'a [Token]) -> Result<&'a Token> {
    let name = rest.first().filter(|name| name.kind == Kind::Name);
    name.ok_or_else(|| {
        Problem::new(
            directive.span,
            format!("`#{}` needs the name of a macro", directive.text),
        )
    })
}
