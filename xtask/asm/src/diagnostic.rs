//! Errors and warnings as values, and their rendering.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// Shown as a warning, but of something that a sound program may have. So it does not fail a
    /// build that takes warnings for errors.
    Advice,
}

/// A stretch of one source line. It carries the line's text, so rendering needs no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    pub text: String,
    /// Byte offsets into `text`.
    pub columns: Range<usize>,
    /// The file and line that this one was generated from.
    pub origin: Option<(String, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub message: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Place>,
    pub notes: Vec<Note>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>, place: Option<Place>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            place,
            notes: Vec::new(),
        }
    }

    pub fn warning(message: impl Into<String>, place: Option<Place>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(message, place)
        }
    }

    #[must_use]
    pub fn with_note(mut self, message: impl Into<String>, place: Option<Place>) -> Self {
        self.notes.push(Note {
            message: message.into(),
            place,
        });
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its own place, and those of its notes.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        self.place
            .iter_mut()
            .chain(self.notes.iter_mut().filter_map(|note| note.place.as_mut()))
    }

    /// The message with its source line and a caret, without a final newline.
    pub fn render(&self, color: bool) -> String {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let title = level.primary_title(&self.message);
        let mut main = Group::with_title(title).elements(self.place.iter().map(snippet));
        if let Some(place) = &self.place
            && let Some((file, line)) = &place.origin
        {
            let origin = format!("this assembly comes from {file}:{line}");
            main = main.element(Level::NOTE.message(origin));
        }

        // A note with a place shows that line too, in a group of its own.
        let mut groups = Vec::new();
        for note in &self.notes {
            match &note.place {
                Some(place) => {
                    let title = Level::NOTE.primary_title(&note.message);
                    groups.push(title.element(snippet(place)));
                }
                None => main = main.element(Level::NOTE.message(&note.message)),
            }
        }
        groups.insert(0, main);

        let renderer = if color {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.render(&groups)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

fn snippet(place: &Place) -> Snippet<'_, Annotation<'_>> {
    let start = place.text.floor_char_boundary(place.columns.start);
    let end = place
        .text
        .ceil_char_boundary(place.columns.end.clamp(start, place.text.len()));
    Snippet::source(&place.text)
        .path(&place.file)
        .line_start(place.line as usize)
        .annotation(AnnotationKind::Primary.span(start..end))
}
