//! With `-g`, describes the program in comments, which the linker turns into a debug file.
//!
//! `vectrex-asm`'s `link/debug_info/compiled.rs` has their form.

use super::Printer;
use super::types::{Types, shortened};
use crate::codegen::machine::Immediate;
use crate::codegen::trace::{Origin, Point, Trace};
use crate::ir::{Id, Object, Outline, ScopeId, ScopeKind, SymbolId};
use crate::source::Span;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;
use vectrex_asm::{DEBUG_COMMENT, DEBUG_HEADING};
use vectrex_spec::debug::on_one_line;
use vectrex_spec::source::{self, Global, Initial, Local, Piece, Place, Source, Twin, add_range};

/// What has been said so far.
#[derive(Default)]
pub struct Description {
    /// The symbols that the program can reach. The rest are left out of it.
    pub used: HashSet<SymbolId>,
    source: Source,
    types: Types,
    labels: Vec<Immediate>,
    point_count: u16,
    /// Where the scopes and labels of the present function start.
    first_scope: usize,
    first_label: u16,
    /// The last point, if the next instruction may be part of it.
    open_point: Option<Point>,
}

impl Printer<'_> {
    fn comment(&mut self, record: impl Display) {
        self.text += &format!("{DEBUG_COMMENT}{record}\n");
    }

    fn file_name(&self, span: Span) -> Arc<str> {
        self.sources.file(span.file).name().into()
    }

    /// Nothing can change a variable that is left out, so a debugger may show its first value.
    fn initial_if_left_out(&self, symbol: SymbolId) -> Initial {
        let is_left_out = !self.description.used.contains(&symbol);
        let Some(data) = self.module.symbols[symbol].data().filter(|_| is_left_out) else {
            return Initial::new();
        };

        let mut initial: Initial = data.bytes.iter().copied().map(Some).collect();
        for &position in data.pointers.keys() {
            initial[position..position + 2].fill(None);
        }
        initial
    }

    pub(super) fn begin_trace(&mut self, trace: &Trace) {
        let first_scope = self.description.source.scopes.len();
        self.description.first_scope = first_scope;
        self.description.first_label = self.description.labels.len() as u16;
        self.description.labels.extend(&trace.labels);

        for scope in trace.outline.scopes.values() {
            let mut variables = Vec::new();
            let kind = match &scope.kind {
                ScopeKind::Function(name) => source::ScopeKind::Function {
                    name: shortened(name),
                },
                ScopeKind::Inlined { name, call } => source::ScopeKind::Inlined {
                    name: shortened(name),
                    call_file: self.file_name(*call),
                    call_line: self.sources.line(*call) as u32,
                },
                ScopeKind::Variable(variable) => {
                    let ty = &self.declarations.local_types[variable.type_index];
                    let initial = match variable.home {
                        Object::Symbol(symbol) => self.initial_if_left_out(symbol),
                        Object::Slot(_) => Initial::new(),
                    };
                    variables.push(Local {
                        name: shortened(&variable.name),
                        type_id: self.description.types.id_of(ty),
                        places: Vec::new(),
                        initial,
                    });
                    source::ScopeKind::Block
                }
            };
            self.description.source.scopes.push(source::Scope {
                kind,
                parent: scope.parent.map(|parent| first_scope + parent.index()),
                code: Vec::new(),
                variables,
                twins: Vec::new(),
            });
        }
    }

    /// Comes before each instruction and exit.
    pub(super) fn point(&mut self, trace: &Trace, point: &Point, span: Span, is_assembly: bool) {
        let description = &mut self.description;
        if !is_assembly && description.open_point.as_ref() == Some(point) && !point.begins_statement
        {
            return;
        }
        description.open_point = (!is_assembly).then(|| Point {
            begins_statement: false,
            ..point.clone()
        });

        // A program with more points than this is too large to be linked.
        let number = description.point_count;
        description.point_count = number.saturating_add(1);
        let code = number..description.point_count;

        let scopes = &mut description.source.scopes[description.first_scope..];
        for scope in trace.outline.around(point.scope) {
            add_range(&mut scopes[scope.index()].code, code.clone());
        }
        for (scope, place) in &point.places {
            let place = with_labels_from(description.first_label, place);
            scopes[scope.index()].variables[0].add_place(code.clone(), place);
        }
        if point.begins_statement {
            description.source.statements.push(number);
        }
        self.comment(if is_assembly { "assembly" } else { "point" });

        let scope = point.scope;
        for &twin in &point.twins {
            self.add_twin(&trace.outline, Origin { scope, span }, twin, &code);
        }
    }

    /// Each function that is in progress at `own` gets the line that it would be at for `twin`.
    fn add_twin(&mut self, outline: &Outline, own: Origin, twin: Origin, code: &Range<u16>) {
        let own_frames = frames_of(outline, own);
        let twin_frames = frames_of(outline, twin);

        for (depth, own) in own_frames.iter().enumerate() {
            // Either may have more calls inlined round it, but the innermost two are counterparts.
            let is_innermost = depth + 1 == own_frames.len();
            let counterpart = if is_innermost {
                twin_frames.last()
            } else {
                twin_frames.get(depth)
            };
            let line_of = |frame: &Frame| (frame.span.file, self.sources.line(frame.span));
            let Some(other) = counterpart.filter(|other| line_of(other) != line_of(own)) else {
                continue;
            };

            let twin = Twin {
                code: code.clone(),
                function: shortened(other.function),
                file: self.file_name(other.span),
                line: self.sources.line(other.span) as u32,
            };
            let scope = self.description.first_scope + own.scope.index();
            self.description.source.scopes[scope].twins.push(twin);
        }
    }

    pub(super) fn end_trace(&mut self) {
        self.description.open_point = None;
        self.comment("end");
    }

    /// Comes after all the code.
    pub(super) fn describe_program(&mut self) {
        for global in &self.declarations.globals {
            let initial = self.initial_if_left_out(global.symbol);
            let file = self.file_name(self.module.symbols[global.symbol].span);
            let description = &mut self.description;
            description.source.globals.push(Global {
                name: shortened(&global.name),
                type_id: description.types.id_of(&global.ty),
                file,
                place: Some(Place::Memory(description.labels.len() as u16)),
                initial,
            });
            description
                .labels
                .push(Immediate::address(global.symbol, 0));
        }

        let mut description = std::mem::take(&mut self.description);
        for ty in &self.declarations.enums {
            description.types.id_of(ty);
        }
        description.source.types = description.types.finish();

        self.label(DEBUG_HEADING);
        for (name, crc32) in &self.declarations.sources {
            self.comment(format_args!("source {crc32:08X} {}", on_one_line(name)));
        }
        for label in description.labels {
            let name = self.expression(Immediate { offset: 0, ..label });
            self.comment(format_args!("label {name} {}", label.offset));
        }
        for record in description.source.to_string().lines() {
            self.comment(record);
        }
    }
}

/// A function or an inlined call, and how far it has got.
struct Frame<'o> {
    scope: ScopeId,
    function: &'o str,
    span: Span,
}

/// From the outermost.
fn frames_of(outline: &Outline, origin: Origin) -> Vec<Frame<'_>> {
    let mut frames = Vec::new();
    let mut span = origin.span;
    for scope in outline.around(origin.scope) {
        let (function, call) = match &outline.scopes[scope].kind {
            ScopeKind::Function(name) => (name, span),
            ScopeKind::Inlined { name, call } => (name, *call),
            ScopeKind::Variable(_) => continue,
        };
        frames.push(Frame {
            scope,
            function,
            span,
        });
        span = call;
    }
    frames.reverse();
    frames
}

/// A trace numbers its labels from 0, and the program has them from `first`.
fn with_labels_from(first: u16, place: &Place) -> Place {
    let mut place = place.clone();
    match &mut place {
        Place::Memory(label) => *label = label.saturating_add(first),
        Place::Pieces { pieces, .. } => {
            for piece in pieces {
                if let Piece::Address(label) = piece {
                    *label = label.saturating_add(first);
                }
            }
        }
        Place::Stack(_) | Place::Frame(_) => {}
    }
    place
}
