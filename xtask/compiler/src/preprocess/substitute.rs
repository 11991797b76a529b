//! Puts the arguments of a macro into its body, and applies the operators `#` and `##`.
//!
//! ```text
//! #define SHOW(x) show(#x, x, x ## _size)
//! #define N 3
//! SHOW(N)    becomes    show("N", 3, N_size)
//! ```
//!
//! An argument has its own macros expanded first, except beside one of those operators.

use super::define::Macro;
use super::expand::Argument;
use super::lexer::first_token;
use super::literal::quote;
use super::{BYTES_PER_TOKEN, Preprocessor, Token, TokenKind, spell};
use crate::source::{Result, Span, error};

/// One use of a macro, while its body is being copied.
struct Substitution<'m> {
    definition: &'m Macro,
    arguments: &'m [Argument],
    /// Each argument with its macros expanded, once the body has needed that.
    expanded_arguments: Vec<Option<Argument>>,
    /// Where the macro is used.
    span: Span,

    /// What is left of the body.
    rest: &'m [Token],
    result: Vec<Token>,
    /// A `##` has been read, and its right side has not yet been added.
    is_pasting: bool,
    /// The last thing added was an empty argument, so a `##` has nothing to join to.
    left_is_empty: bool,
}

impl Preprocessor<'_, '_> {
    /// Gives the tokens that replace the use of a macro at `span`.
    pub(super) fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Argument],
        span: Span,
    ) -> Result<Vec<Token>> {
        let mut substitution = Substitution {
            definition,
            arguments,
            expanded_arguments: vec![None; arguments.len()],
            span,
            rest: &definition.body,
            result: Vec::new(),
            is_pasting: false,
            left_is_empty: false,
        };

        while let Some(token) = substitution.rest.split_off_first() {
            if token.is("##") {
                substitution.is_pasting = true;
                continue;
            }

            let mut replacement = substitution.replacement_for(token, self)?;
            self.count_tokens(cost_of(&replacement), span)?;
            if let Some(first) = replacement.first_mut() {
                first.copy_spacing(token);
            }
            substitution.add(replacement)?;
        }
        Ok(substitution.result)
    }
}

impl Substitution<'_> {
    /// What a token of the body becomes. For a `#`, this also takes the parameter after it.
    fn replacement_for(
        &mut self,
        token: &Token,
        preprocessor: &mut Preprocessor,
    ) -> Result<Vec<Token>> {
        // Before anything but a parameter, `#` stays: in assembly it marks an immediate value.
        if token.is("#")
            && let Some(next) = self.rest.first()
            && let Some(index) = self.definition.parameter_index(next)
        {
            self.rest = &self.rest[1..];
            let text = quote(&spell(&self.arguments[index]));
            return Ok(vec![Token::new(TokenKind::String, &text, self.span)]);
        }

        let Some(index) = self.definition.parameter_index(token) else {
            let mut copy = token.clone();
            copy.span = self.span;
            return Ok(vec![copy]);
        };

        self.apply_comma_rule(index);
        let is_before_paste = self.rest.first().is_some_and(|next| next.is("##"));
        if self.is_pasting || is_before_paste {
            return Ok(self.arguments[index].clone());
        }

        if let Some(expanded) = &self.expanded_arguments[index] {
            return Ok(expanded.clone());
        }
        let expanded = preprocessor.expand_all(&self.arguments[index], self.span)?;
        self.expanded_arguments[index] = Some(expanded.clone());
        Ok(expanded)
    }

    /// GNU's `, ## __VA_ARGS__` joins nothing. It drops the comma if no argument follows it.
    fn apply_comma_rule(&mut self, index: usize) {
        let Some(parameters) = &self.definition.parameters else {
            return;
        };
        let follows_comma = self.result.last().is_some_and(|last| last.is(","));

        if self.is_pasting && follows_comma && parameters.takes_the_rest(index) {
            self.is_pasting = false;
            if self.arguments[index].is_empty() {
                self.result.pop();
            }
        }
    }

    /// Adds tokens to the result. After a `##`, the first of them joins the token before it.
    fn add(&mut self, mut tokens: Vec<Token>) -> Result<()> {
        let is_pasting = std::mem::take(&mut self.is_pasting);
        if tokens.is_empty() {
            // In `a ## empty ## b`, the `a` is still there for the `b` to join.
            if !is_pasting {
                self.left_is_empty = true;
            }
            return Ok(());
        }

        if is_pasting
            && !self.left_is_empty
            && let Some(left) = self.result.last_mut()
        {
            let right = tokens.remove(0);
            paste(left, &right)?;
        }
        self.result.append(&mut tokens);
        self.left_is_empty = false;
        Ok(())
    }
}

/// Makes one token of two.
fn paste(left: &mut Token, right: &Token) -> Result<()> {
    let text = format!("{}{}", left.text, right.text);
    let lexeme = first_token(&text);
    if lexeme.length != text.len() {
        let message = format!(
            "joining `{}` and `{}` does not make one token",
            left.text, right.text
        );
        return error(left.span, message);
    }

    left.kind = lexeme.kind;
    left.text = text.into();
    // It is a new name, so it may be expanded even if the old one was barred from that.
    left.is_frozen = false;
    Ok(())
}

/// What the tokens count for towards the limit on a file's tokens, which stops a runaway macro. A
/// long token counts as several, since pasting can double its length each time.
fn cost_of(tokens: &[Token]) -> usize {
    let cost_of_one = |token: &Token| 1 + token.text.len() / BYTES_PER_TOKEN;
    tokens.iter().map(cost_of_one).sum()
}
