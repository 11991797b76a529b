//! How the parser looks at tokens and moves past them, and what it says of one that it did not
//! expect.

use super::{Parser, keywords};
use crate::preprocess::{Token, TokenKind};
use crate::source::{Result, Span, error};

impl<'a> Parser<'a, '_> {
    /// The next token.
    pub(super) fn peek(&self) -> &'a Token {
        &self.tokens[self.position]
    }

    /// The token after the next.
    pub(super) fn peek_second(&self) -> &'a Token {
        self.token_at(self.position + 1)
    }

    /// Past the end of the file, that end is seen again.
    pub(super) fn token_at(&self, position: usize) -> &'a Token {
        &self.tokens[position.min(self.tokens.len() - 1)]
    }

    /// The token that was read last, or the first if none has been.
    pub(super) fn previous(&self) -> &'a Token {
        &self.tokens[self.position.saturating_sub(1)]
    }

    /// Reads the next token. It never moves past the end of the file.
    pub(super) fn advance(&mut self) -> &'a Token {
        let token = self.peek();
        if token.kind != TokenKind::End {
            self.position += 1;
        }
        token
    }

    pub(super) fn at(&self, text: &str) -> bool {
        self.peek().is(text)
    }

    pub(super) fn at_kind(&self, kind: TokenKind) -> bool {
        self.peek().kind == kind
    }

    /// Whether the next token is a name that is not a keyword.
    pub(super) fn at_identifier(&self) -> bool {
        keywords::is_identifier(self.peek())
    }

    /// Reads the next token if it has this text.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.at(text);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Reads the next token, which must have this text, and gives its span.
    pub(super) fn expect(&mut self, text: &str) -> Result<Span> {
        if !self.at(text) {
            return self.unexpected(&format!("`{text}`"));
        }
        Ok(self.advance().span)
    }

    pub(super) fn expect_identifier(&mut self) -> Result<&'a Token> {
        if !self.at_identifier() {
            return self.unexpected("a name");
        }
        Ok(self.advance())
    }

    /// From `start` to the last token read.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    /// Fails, saying that the next token is not what was `wanted`.
    pub(super) fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let found = self.peek();

        // What is missing at the end of a line is best shown there, not on the next line.
        let span = if wanted == "`;`" && found.starts_line {
            self.previous().span
        } else {
            found.span
        };
        error(
            span,
            format!("expected {wanted}, found {}", describe(found)),
        )
    }
}

fn describe(token: &Token) -> String {
    match token.kind {
        TokenKind::End => "the end of the file".to_owned(),
        TokenKind::PragmaEnd => "the end of the line".to_owned(),
        _ if token.is("\"") || token.is("'") => "a quote that is never closed".to_owned(),
        _ => {
            // Characters that cannot be seen are escaped, but quotes read better as they are.
            let escaped = token.text.escape_debug().to_string();
            let text = escaped.replace("\\\"", "\"").replace("\\'", "'");
            format!("`{text}`")
        }
    }
}
