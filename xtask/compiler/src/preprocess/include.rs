//! `#include`: which file it names, and where that is looked for.

use super::directive::Directive;
use super::input::Input;
use super::token::span_of;
use super::{Preprocessor, TokenKind, spell};
use crate::paths::find_in_any_case;
use crate::source::{FileId, Result, Span, error};
use crate::{Warning, hints, library};
use std::path::PathBuf;

/// vxcc has these headers, and CMOC does not.
const NOT_IN_CMOC: [&str; 4] = ["limits.h", "stdbool.h", "stddef.h", "stdint.h"];

/// What follows `#include`.
struct HeaderName {
    /// With `/` between its folders.
    path: String,
    /// It stands in quotes, not in angle brackets.
    is_quoted: bool,
    span: Span,
}

impl Preprocessor<'_, '_> {
    /// include: "#" "include" header-name
    pub(super) fn include(&mut self, directive: Directive, input: &mut Input) -> Result<()> {
        let name = self.header_name(directive)?;
        let file = self.load_header(&name)?;

        if self.included_once.contains(&self.context.identity(file)) {
            return Ok(());
        }
        self.open_file(file, name.span, input)
    }

    /// header-name: string | "<" token* ">" | macros that give one of those
    fn header_name(&mut self, directive: Directive) -> Result<HeaderName> {
        let operands = directive.operands;
        let span = span_of(operands).unwrap_or(directive.span);
        let text = match operands.first() {
            Some(first) if first.kind == TokenKind::String || first.is("<") => spell(operands),
            _ => spell(&self.expand_all(operands, directive.span)?),
        };

        let Some(path) = between(&text, '"', '"').or(between(&text, '<', '>')) else {
            return error(span, "`#include` needs \"a file\" or <a file>");
        };
        Ok(HeaderName {
            path: path.replace('\\', "/"),
            is_quoted: text.starts_with('"'),
            span,
        })
    }

    /// The program's own headers come before vxcc's.
    fn load_header(&mut self, name: &HeaderName) -> Result<FileId> {
        match self.find_in_folders(name) {
            Some(path) => match self.context.load(&path) {
                Ok(file) => Ok(file),
                Err(reason) => error(name.span, reason),
            },
            None => self.load_built_in_header(name),
        }
    }

    /// Looks beside the including file if the name is quoted, then in the `-I` folders.
    fn find_in_folders(&self, name: &HeaderName) -> Option<PathBuf> {
        // vxcc's headers must get each other, even if the program has files of the same names.
        let including = self.context.sources.file(name.span.file);
        if including.built_in {
            return None;
        }

        let find_in = |folder| find_in_any_case(self.context.reader, folder, &name.path);
        if name.is_quoted
            && let Some(folder) = including.path.parent()
            && let Some(found) = find_in(folder)
        {
            return Some(found);
        }
        let folders = &self.context.options.include_folders;
        folders.iter().find_map(|folder| find_in(folder))
    }

    fn load_built_in_header(&mut self, name: &HeaderName) -> Result<FileId> {
        let HeaderName { path, span, .. } = name;
        let library = self.context.options.dialect.rules().library;
        let Some(header) = library.header(path) else {
            if path == "stdio.h" {
                let message = "a Vectrex has no <stdio.h>; `sprintf` is in <cmoc.h>";
                return error(*span, message);
            }
            let message = match self.spelling_hint(name) {
                Some(hint) => format!("cannot find `{path}`{hint} If not, name its folder with -I"),
                None => format!("cannot find `{path}`; name its folder with -I"),
            };
            return error(*span, message);
        };

        if NOT_IN_CMOC.contains(&header.name) {
            let message = format!("CMOC has no <{path}>");
            self.context
                .warn_on_request(Warning::CmocPortability, *span, &message);
        }
        Ok(self.context.load_built_in(header))
    }

    /// Looks among vxcc's headers, and those beside the including file.
    fn spelling_hint(&self, name: &HeaderName) -> Option<String> {
        let options = self.context.options;
        let including = &self.context.sources.file(name.span.file).path;
        let beside = self
            .context
            .reader
            .list_by_ending(including.parent()?, ".h");
        let beside = beside.unwrap_or_default();

        let mut known: Vec<&str> = Vec::new();
        known.extend(beside.iter().filter_map(|path| path.file_name()?.to_str()));
        for (header, _) in library::headers(options.dialect) {
            known.push(header);
        }
        known.extend(options.other_headers.iter().map(|&(header, _)| header));
        hints::spelling(&name.path, known.into_iter())
    }
}

/// If `text` starts with `open`, gives what follows up to the next `close`.
fn between(text: &str, open: char, close: char) -> Option<&str> {
    let (inside, _) = text.strip_prefix(open)?.split_once(close)?;
    Some(inside)
}
