//! The pragmas that CMOC has for the Vectrex.

use super::{Kind, Parser};
use crate::header::Music;
use crate::ir::Convention;
use crate::source::{Result, error};
use vectrex_spec::header::{TUNES, YEAR_LENGTH};

const HEADER_PRAGMAS: [&str; 5] = [
    "vx_copyright",
    "vx_title",
    "vx_title_size",
    "vx_title_pos",
    "vx_music",
];

impl Parser<'_, '_> {
    pub(super) fn pragma(&mut self) -> Result<()> {
        self.advance();
        if self.peek().kind == Kind::PragmaEnd {
            self.advance();
            return Ok(());
        }
        let name = self.advance();
        if HEADER_PRAGMAS.contains(&&*name.text) {
            self.header.pragmas.push(name.span);
        }

        match &*name.text {
            "vx_copyright" => {
                self.header.copyright = self.header_text()?;
                if self.header.copyright.len() != YEAR_LENGTH {
                    let message = "a console refuses a cartridge unless this is four characters, such as \"2026\"";
                    return error(self.since(name.span), message);
                }
            }
            "vx_title" => {
                let start = self.peek().span;
                self.header.title = self.header_text()?;
                self.checker
                    .check_title(&self.header.title, self.since(start));
            }
            "vx_title_size" => {
                self.header.size = self.byte_pair()?;
                if self.header.size[0] == 0 {
                    return error(
                        self.since(name.span),
                        "a height of 0 would end the header; -8 is usual",
                    );
                }
            }
            "vx_title_pos" => self.header.position = self.byte_pair()?,
            "vx_music" => self.header.music = self.music()?,
            "push_calling_convention" => {
                let word = self.advance();
                let convention = match &*word.text {
                    "__gcccall" => Convention::Gcc,
                    "default" | "__cmoccall" => Convention::Cmoc,
                    _ => {
                        let message = "this is not `__gcccall`, so the usual convention is taken";
                        self.checker.advise(word.span, message);
                        Convention::Cmoc
                    }
                };
                self.conventions.push(convention);
            }
            "pop_calling_convention" => drop(self.conventions.pop()),
            "org" | "data" | "stack_space" => {
                return error(
                    name.span,
                    format!(
                        "`#pragma {}` cannot apply to a cartridge, whose layout is fixed",
                        name.text
                    ),
                );
            }
            other => {
                // `const_data` once asked for what is now always done: constants go to ROM.
                if other != "const_data" {
                    self.checker
                        .warn(name.span, format!("unknown pragma `{other}` is ignored"));
                }
                while !matches!(self.peek().kind, Kind::PragmaEnd | Kind::End) {
                    self.advance();
                }
            }
        }
        if self.peek().kind != Kind::PragmaEnd {
            return self.unexpected("the end of the pragma");
        }
        self.advance();
        Ok(())
    }

    fn header_text(&mut self) -> Result<Vec<u8>> {
        let start = self.peek().span;
        let text = self.string_bytes()?;
        if !text.is_ascii() {
            return error(
                start,
                "text in the header must be ASCII; the BIOS draws capitals, digits and signs",
            );
        }
        if text.contains(&b'\'') {
            self.checker
                .unportable(start, "cannot build a header that holds an apostrophe");
        }
        Ok(text)
    }

    fn byte_pair(&mut self) -> Result<[u8; 2]> {
        let first = self.header_byte()?;
        self.expect(",")?;
        Ok([first, self.header_byte()?])
    }

    fn header_byte(&mut self) -> Result<u8> {
        let (start, first) = (self.peek().span, self.position);
        let value = self.constant()?;
        if self.tokens[first..self.position]
            .iter()
            .any(|token| token.text.starts_with("0x"))
        {
            self.checker
                .unportable(start, "reads a hexadecimal number here as 0");
        }
        if (-128..=255).contains(&value) {
            Ok(value as u8)
        } else {
            error(self.since(start), format!("{value} does not fit in a byte"))
        }
    }

    fn music(&mut self) -> Result<Music> {
        if self.peek().kind != Kind::Name {
            return Ok(Music::Address(self.constant()? as u16));
        }
        let name = self.advance();
        match name.text.strip_prefix("vx_music_") {
            None => Ok(Music::Label(name.text.to_string())),
            Some(number) => match number
                .parse::<usize>()
                .ok()
                .and_then(|number| TUNES.get(number.checked_sub(1)?))
            {
                Some(&address) => Ok(Music::Address(address)),
                None => error(
                    name.span,
                    "the BIOS has the tunes vx_music_1 to vx_music_13",
                ),
            },
        }
    }
}
