//! The files of one build, places in them, and the problems found there.

use rotor_text::Encoding;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use vectrex_asm::Place;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileId(u32);

/// A run of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn start_of(file: FileId) -> Span {
        Span {
            file,
            start: 0,
            end: 0,
        }
    }

    /// From the start of `self` to the end of `last`, where macros have left them in order.
    pub fn to(self, last: Span) -> Span {
        if self.file == last.file && self.start <= last.start {
            Span {
                end: last.end,
                ..self
            }
        } else {
            self
        }
    }
}

pub struct SourceFile {
    pub path: PathBuf,
    pub text: Rc<str>,
    /// Part of vxcc itself: it raises no warnings, and the user's own names take the place of its
    /// names.
    pub built_in: bool,
    /// A string in the ROM has the bytes that it has in the file.
    pub encoding: Encoding,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }
}

#[derive(Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    /// Takes a file in any encoding, with any line ending.
    pub fn add(&mut self, path: &Path, bytes: &[u8], built_in: bool) -> FileId {
        let (text, encoding) = rotor_text::decode_with_encoding(bytes);
        let line_starts = std::iter::once(0)
            .chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1))
            .collect();
        self.files.push(SourceFile {
            path: path.to_owned(),
            text: text.into(),
            built_in,
            encoding,
            line_starts,
        });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    pub fn is_built_in(&self, span: Span) -> bool {
        self.file(span.file).built_in
    }

    /// Empty where macros have left the span's ends out of order.
    pub fn text(&self, span: Span) -> &str {
        let bytes = span.start as usize..span.end as usize;
        self.file(span.file).text.get(bytes).unwrap_or_default()
    }

    pub fn place(&self, span: Span) -> Place {
        let (file, line) = (self.file(span.file), self.line(span));
        let start = file.line_starts[line - 1] as usize;
        let text = file.text[start..]
            .lines()
            .next()
            .unwrap_or_default()
            .to_owned();
        Place {
            file: file.name(),
            line: line as u32,
            text,
            columns: span.start as usize - start..(span.end as usize).saturating_sub(start),
            origin: None,
        }
    }

    /// The line of C that a line of assembly comes from. It marks the same name, or else all of the
    /// line.
    pub fn origin_of(&self, generated: &Place) -> Option<Place> {
        let (file, line) = generated.origin.clone()?;
        let source = self.files.iter().find(|source| source.name() == file)?;
        let text = source
            .text
            .lines()
            .nth((line as usize).checked_sub(1)?)?
            .to_owned();
        let marked = generated
            .text
            .get(generated.columns.clone())
            .unwrap_or_default();
        let find = |part: &str| {
            text.find(part)
                .filter(|_| !part.is_empty())
                .map(|start| start..start + part.len())
        };
        let columns = find(marked).or_else(|| find(marked.trim_start_matches(['#', '>', '_'])));
        let columns =
            columns.unwrap_or(text.len() - text.trim_start().len()..text.trim_end().len());
        Some(Place {
            file,
            line,
            text,
            columns,
            origin: None,
        })
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.file(span.file)
            .line_starts
            .partition_point(|&start| start <= span.start)
    }
}

/// An error or a warning about C source.
#[derive(Clone, Debug)]
pub struct Problem {
    pub span: Span,
    pub message: String,
    /// Another place that explains it, such as the first of two definitions.
    pub related: Option<(Span, String)>,
}

pub type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Problem {
            span,
            message: message.into(),
            related: None,
        }
    }

    pub fn see(self, span: Span, message: &str) -> Self {
        Problem {
            related: Some((span, message.to_owned())),
            ..self
        }
    }
}

pub fn error<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Problem::new(span, message))
}

/// Finishes a sentence about a call of a function or a macro.
pub fn wrong_argument_count(wanted: usize, given: usize) -> String {
    format!(
        "takes {wanted} argument{}, but has {given}",
        if wanted == 1 { "" } else { "s" }
    )
}
