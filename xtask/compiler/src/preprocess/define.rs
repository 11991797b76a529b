//! `#define`: reads a macro, and decides whether it replaces another of the same name.

use super::directive::Directive;
use super::{Preprocessor, Token, spell};
use crate::source::{Problem, Result, Span, error};
use std::rc::Rc;

pub struct Macro {
    /// That of its name in the `#define`.
    pub span: Span,
    /// `None` for a macro that takes no brackets.
    pub parameters: Option<Parameters>,
    pub body: Vec<Token>,
}

#[derive(Default)]
pub struct Parameters {
    pub names: Vec<Rc<str>>,
    /// The last of them takes all further arguments, with their commas.
    pub is_variadic: bool,
}

impl Parameters {
    /// Whether the parameter at this position is the one that takes all further arguments.
    pub fn takes_the_rest(&self, index: usize) -> bool {
        self.is_variadic && index + 1 == self.names.len()
    }
}

impl Macro {
    /// The position of the parameter that a token of the body names, if it names one.
    pub fn parameter_index(&self, token: &Token) -> Option<usize> {
        let names = &self.parameters.as_ref()?.names;
        names.iter().position(|name| *name == token.text)
    }
}

impl Preprocessor<'_, '_> {
    /// define: "#" "define" name parameters? token*
    pub(super) fn define(&mut self, directive: Directive) -> Result<()> {
        let mut rest = directive.operands;
        let name = match rest.split_off_first() {
            Some(name) if name.is_name() => name,
            _ => return error(directive.span, "`#define` needs a name"),
        };

        // After a space, as in `#define A (1)`, a bracket is part of the body.
        let parameters = match rest.first() {
            Some(open) if open.is("(") && !open.follows_space => Some(parameters(&mut rest)?),
            _ => None,
        };

        for end in [rest.first(), rest.last()].into_iter().flatten() {
            if end.is("##") {
                return error(end.span, "`##` needs a token on each side");
            }
        }

        let definition = Macro {
            span: name.span,
            parameters,
            body: rest.to_vec(),
        };
        self.add_macro(&name.text, definition);
        Ok(())
    }

    /// The program's macro wins over one of vxcc's headers, whichever comes first, and in silence.
    fn add_macro(&mut self, name: &Rc<str>, new: Macro) {
        if let Some(old) = self.macros.get(name)
            && !self.context.sources.is_built_in(old.span)
        {
            if self.context.sources.is_built_in(new.span) {
                return;
            }
            if spell(&old.body) != spell(&new.body) {
                let message = format!("macro `{name}` is defined again, differently");
                let problem = Problem::new(new.span, message).see(old.span, "first defined here");
                self.context.warn(problem);
            }
        }
        self.macros.insert(name.clone(), Rc::new(new));
    }

    pub(super) fn is_defined(&self, name: &Token) -> bool {
        let is_by_position = matches!(&*name.text, "__LINE__" | "__FILE__" | "__COUNTER__");
        is_by_position || self.macros.contains_key(&name.text)
    }
}

/// parameters: "(" (name | "..." | name "..."),* ")"
///
/// Takes them off the front of `rest`.
fn parameters(rest: &mut &[Token]) -> Result<Parameters> {
    let opening = rest[0].span;
    let Some(close) = rest.iter().position(|token| token.is(")")) else {
        return error(opening, "this list of parameters never ends");
    };
    let span = opening.to(rest[close].span);
    let list = &rest[1..close];
    *rest = &rest[close + 1..];

    let mut parameters = Parameters::default();
    if list.is_empty() {
        return Ok(parameters);
    }

    for parameter in list.split(|token| token.is(",")) {
        let name = match parameter {
            [name] if name.is_name() => name.text.clone(),
            [dots] if dots.is("...") => "__VA_ARGS__".into(),
            // GNU's way to give the further arguments a name.
            [name, dots] if name.is_name() && dots.is("...") => name.text.clone(),
            _ => return error(span, "expected names with commas between them"),
        };
        parameters.names.push(name);
    }
    parameters.is_variadic = list.last().is_some_and(|last| last.is("..."));
    Ok(parameters)
}
