//! Macro definitions, and their expansion as text.

use std::collections::HashMap;
use std::rc::Rc;

use super::cursor::{Cursor, is_name_part};
use super::input::MAX_LINE_BYTES;
use super::statement::Statement;
use super::{Assembler, Dialect, Fault, Parsed, Stop};
use crate::object::{Position, Span};

pub(super) struct Macro {
    pub span: Span,
    name: String,
    /// as09's named parameters and `local` labels.
    parameters: Vec<String>,
    locals: Vec<String>,
    body: Vec<(Position, String)>,
}

/// What one call puts in place of each reference in the body.
struct Call<'a> {
    dialect: Dialect,
    name: &'a str,
    arguments: Vec<String>,
    words: HashMap<&'a str, String>,
    serial: u32,
}

fn names(cursor: &mut Cursor) -> Parsed<Vec<String>> {
    let mut names = Vec::new();
    while !cursor.at_end() && (names.is_empty() || cursor.eat_comma()) {
        names.push(cursor.name()?.text.to_owned());
    }
    Ok(names)
}

impl Assembler<'_, '_> {
    pub(super) fn find_macro(&self, name: &str) -> Option<Rc<Macro>> {
        if self.macros.is_empty() {
            None
        } else {
            self.macros.get(&self.macro_key(name)).cloned()
        }
    }

    fn macro_key(&self, name: &str) -> String {
        if self.dialect == Dialect::Lwasm {
            name.to_ascii_lowercase()
        } else {
            name.to_owned()
        }
    }

    pub(super) fn start_macro(&mut self, statement: &mut Statement) -> Parsed {
        let name = statement.take_label()?;
        let parameters = if self.dialect == Dialect::As09 {
            names(&mut statement.operand)?
        } else {
            Vec::new()
        };
        statement.operand.take_rest();
        let span = self.span(name.columns.clone());
        self.open_macro = Some(Macro {
            span,
            name: name.text.to_owned(),
            parameters,
            locals: Vec::new(),
            body: Vec::new(),
        });
        // Sources from the Vide IDE define a macro again in each file that uses it.
        match self
            .find_macro(name.text)
            .filter(|_| self.dialect == Dialect::Lwasm)
        {
            Some(earlier) => Err(Fault {
                note: Some(("first defined here", earlier.span.clone())),
                ..name.fault(format!("macro `{}` is defined twice", name.text))
            }),
            None => Ok(()),
        }
    }

    pub(super) fn record_macro_line(&mut self, statement: &Statement, text: &str) -> Parsed {
        let Some(open) = &mut self.open_macro else {
            return Ok(());
        };
        let position = self.object.lines[self.input.line].position.clone();
        match statement.keyword.as_str() {
            "endm" => {
                open.body.extend(
                    statement
                        .label
                        .as_ref()
                        .map(|label| (position, label.text.to_owned())),
                );
                if let Some(finished) = self.open_macro.take() {
                    self.macros
                        .insert(self.macro_key(&finished.name), Rc::new(finished));
                }
            }
            "local" if self.dialect == Dialect::As09 => {
                open.locals.extend(names(&mut { statement.operand })?)
            }
            _ => open.body.push((position, text.to_owned())),
        }
        Ok(())
    }

    pub(super) fn call_macro(&mut self, called: &Macro, statement: &mut Statement) -> Parsed {
        let columns = statement.operation.columns.clone();
        let arguments = split_arguments(&mut statement.operand, self.dialect);
        let outer_context = self.scope.context;
        let serial = self.scope.start_local_context();
        let given = arguments
            .iter()
            .cloned()
            .chain(std::iter::repeat(String::new()));
        let locals = called
            .locals
            .iter()
            .map(|local| (local.as_str(), format!(".{local}.{serial}")));
        let words: HashMap<_, _> = called
            .parameters
            .iter()
            .map(String::as_str)
            .zip(given)
            .chain(locals)
            .collect();
        self.count_bytes(words.len() * size_of::<String>(), columns.clone())?;
        let call = Call {
            dialect: self.dialect,
            name: &called.name,
            arguments,
            words,
            serial,
        };
        let (caller, open_conditions) = (self.input.line, self.conditions.len());
        self.nested(columns, |assembler| {
            for (position, text) in &called.body {
                if assembler.stop.is_some() {
                    break;
                }
                let expanded = call.expand(text);
                // A long line that expands to nothing still takes time.
                assembler.input.total_bytes += text.len().saturating_sub(expanded.len());
                assembler.read_line(position.clone(), &expanded, Some(caller));
            }
        })?;
        if self.stop.take_if(|stop| *stop == Stop::ExitMacro).is_some() {
            self.conditions.truncate(open_conditions);
        }
        self.scope.context = outer_context;
        Ok(())
    }

    pub(super) fn exit_macro(&mut self, statement: &Statement) -> Parsed {
        if self.object.lines[self.input.line].caller.is_none() {
            return Err(statement.operation.fault("`exitm` is outside any macro"));
        }
        self.stop = Some(Stop::ExitMacro);
        Ok(())
    }
}

/// Splits at commas. lwasm protects a comma or a space with `\`; as09 with quotes or brackets.
fn split_arguments(cursor: &mut Cursor, dialect: Dialect) -> Vec<String> {
    if cursor.at_end() {
        return Vec::new();
    }
    let (mut arguments, mut argument) = (Vec::new(), String::new());
    let (mut quoted, mut depth) = (false, 0);
    while let Some(character) = cursor.peek() {
        if !quoted && (character == ';' || (character.is_whitespace() && !cursor.spaces_allowed)) {
            break;
        }
        cursor.next();
        match (dialect, character) {
            (_, ',') if !quoted && depth == 0 => {
                arguments.push(std::mem::take(&mut argument).trim().to_owned());
                continue;
            }
            (Dialect::Lwasm, '\\') => {
                argument.extend(cursor.next());
                continue;
            }
            (Dialect::As09, '"') => quoted = !quoted,
            (Dialect::As09, '(' | '[') if !quoted => depth += 1,
            (Dialect::As09, ')' | ']') if !quoted => depth -= 1,
            _ => {}
        }
        argument.push(character);
    }
    arguments.push(argument.trim().to_owned());
    arguments
}

impl Call<'_> {
    /// Stops once the line is too long to be accepted anyway.
    fn expand(&self, text: &str) -> String {
        let mut cursor = Cursor::new(text, false);
        let (mut expanded, mut quoted) = (String::new(), false);
        while expanded.len() <= MAX_LINE_BYTES {
            let word = cursor.take_while(is_name_part);
            expanded += self
                .words
                .get(word)
                .filter(|_| !quoted)
                .map_or(word, String::as_str);
            if let Some(replacement) = self.reference(&mut cursor) {
                expanded += &replacement;
                continue;
            }
            let Some(character) = cursor.next() else {
                break;
            };
            quoted ^= character == '"';
            expanded.push(character);
        }
        expanded
    }

    /// Reads `\1`, `{1}`, `\0`, `\#`, `\*` or `\?`, if one is next.
    fn reference(&self, cursor: &mut Cursor) -> Option<String> {
        let mut ahead = *cursor;
        let argument = |number: usize| match (number, self.dialect) {
            (0, Dialect::Lwasm) => self.name.to_owned(),
            (0, Dialect::As09) => self.arguments.len().to_string(),
            _ => self.arguments.get(number - 1).cloned().unwrap_or_default(),
        };
        let replacement = match (ahead.next()?, self.dialect) {
            ('\\', _) => match ahead.next()? {
                '#' => self.arguments.len().to_string(),
                '*' => self.arguments.join(","),
                '?' => format!("{:04}", self.serial),
                digit => argument(digit.to_digit(10)? as usize),
            },
            ('{', Dialect::Lwasm) => {
                let number = ahead
                    .take_while(|digit| digit.is_ascii_digit())
                    .parse()
                    .ok()?;
                ahead.eat("}").then(|| argument(number))?
            }
            _ => return None,
        };
        *cursor = ahead;
        Some(replacement)
    }
}
