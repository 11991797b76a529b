//! What the preprocessor has still to read. An include or a macro puts more at the front, so
//! neither needs recursion.

use super::Token;
use std::rc::Rc;

pub enum Item {
    /// A token as a file has it.
    Written(Token),
    /// A token that came from a macro, so it cannot start a directive.
    Expanded(Token),
    /// Follows the expansion of this macro, which may then be expanded again.
    EndOfMacro(Rc<str>),
    EndOfFile,
}

#[derive(Default)]
pub struct Input {
    /// The next item is the last.
    reversed: Vec<Item>,
}

impl Input {
    /// An input that holds only these tokens, with no directives among them.
    pub fn of(tokens: &[Token]) -> Input {
        let reversed = tokens.iter().rev().cloned().map(Item::Expanded).collect();
        Input { reversed }
    }

    pub fn insert_file(&mut self, tokens: Vec<Token>) {
        self.reversed.push(Item::EndOfFile);
        for token in tokens.into_iter().rev() {
            self.reversed.push(Item::Written(token));
        }
    }

    pub fn insert_expansion(&mut self, macro_name: Rc<str>, tokens: Vec<Token>) {
        self.reversed.push(Item::EndOfMacro(macro_name));
        for token in tokens.into_iter().rev() {
            self.reversed.push(Item::Expanded(token));
        }
    }

    pub fn take(&mut self) -> Option<Item> {
        self.reversed.pop()
    }

    pub fn take_rest_of_line(&mut self) -> Vec<Token> {
        let is_on_line =
            |item: &mut Item| matches!(item, Item::Written(token) if !token.starts_line);

        let mut line = Vec::new();
        while let Some(Item::Written(token)) = self.reversed.pop_if(is_on_line) {
            line.push(token);
        }
        line
    }

    /// Whether the next token has this text. It may lie past the end of a macro, but not of a file.
    pub fn next_token_is(&self, text: &str) -> bool {
        for item in self.reversed.iter().rev() {
            match item {
                Item::Written(token) | Item::Expanded(token) => return token.is(text),
                Item::EndOfMacro(_) => {}
                Item::EndOfFile => return false,
            }
        }
        false
    }

    /// Puts a space before the next token, if that is written further along the same line.
    pub fn insert_space(&mut self) {
        if let Some(Item::Written(next)) = self.reversed.last_mut()
            && !next.starts_line
        {
            next.follows_space = true;
        }
    }
}
