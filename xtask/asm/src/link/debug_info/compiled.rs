//! Reads what a compiler has said of its code, and gives that addresses.
//!
//! It speaks in comments, so that any assembler still takes its output:
//!
//! ```text
//! ;: point               what follows is point 0, the next such is point 1, and so on
//!         inc >_count
//! ;: assembly            a point that a person wrote, whose every line is a statement
//!         nop
//! ;: end                 what follows is in no point
//! ;: label _count 0      label 0 stands for this address and offset
//! ;: source 1C291CA3 game.c
//! ;: global count 0 memory:0000 game.c
//! ```
//!
//! All other records are those of a debug file. But code is counted in points, and the address of
//! data is the number of a label.

use std::collections::HashMap;
use std::ops::Range;

use vectrex_spec::debug::{Part, name_and_crc32};
use vectrex_spec::source::{
    Global, Local, Piece, Place, Scope, ScopeKind, Shape, Source, SourceReader, Twin, Type,
    add_range,
};

use super::{DEBUG_COMMENT, DEBUG_HEADING, Located};
use crate::diagnostic::Diagnostic;
use crate::link::placement::Placement;
use crate::object::{ItemKind, Object, Span};

const DAMAGED: &str = "this debug information is damaged; compile its source again";

struct Point {
    lines: Range<usize>,
    is_written: bool,
}

#[derive(Clone, Copy)]
struct Label {
    address: u16,
    bank: Option<u8>,
}

pub(super) struct Description<'a> {
    pub sources: Vec<(String, u32)>,
    source: Source,
    points: Vec<Point>,
    /// `None` for one that is not in the program.
    labels: Vec<Option<Label>>,
    instructions: &'a [Located],
}

impl<'a> Description<'a> {
    /// `instructions` are the object's.
    pub fn of(
        index: usize,
        placement: &Placement,
        instructions: &'a [Located],
    ) -> Result<Self, Box<Diagnostic>> {
        let object = &placement.objects[index];
        let damaged = |line: usize| {
            let columns = 0..object.lines[line].text.len();
            Box::new(object.error(DAMAGED, &Span { line, columns }))
        };

        let mut description = Description {
            sources: Vec::new(),
            source: Source::default(),
            points: Vec::new(),
            labels: Vec::new(),
            instructions,
        };
        let mut lines = object.lines.iter();
        if !lines.any(|line| &*line.text == DEBUG_HEADING) {
            return Ok(description);
        }

        let labels = labels_by_name(index, placement);
        let mut reader = SourceReader::default();
        for (number, line) in object.lines.iter().enumerate() {
            if let Some(record) = line.text.strip_prefix(DEBUG_COMMENT) {
                let outcome = description.read(record, number, &labels, &mut reader);
                outcome.ok_or_else(|| damaged(number))?;
            }
        }
        description.source = reader.finish().ok_or_else(|| damaged(0))?;
        description.rename_files(object);
        Ok(description)
    }

    fn rename_files(&mut self, object: &Object) {
        for (name, _) in &mut self.sources {
            *name = object.source_name(name).to_string();
        }
        for global in &mut self.source.globals {
            global.file = object.source_name(&global.file);
        }
        for scope in &mut self.source.scopes {
            if let ScopeKind::Inlined { call_file, .. } = &mut scope.kind {
                *call_file = object.source_name(call_file);
            }
            for twin in &mut scope.twins {
                twin.file = object.source_name(&twin.file);
            }
        }
    }

    fn read(
        &mut self,
        record: &str,
        line: usize,
        labels: &HashMap<&str, Label>,
        reader: &mut SourceReader,
    ) -> Option<()> {
        let (keyword, rest) = record.split_once(' ').unwrap_or((record, ""));
        match keyword {
            "vxcc" => {}
            "point" | "assembly" | "end" => {
                if let Some(last) = self.points.last_mut() {
                    last.lines.end = last.lines.end.min(line);
                }
                if keyword != "end" {
                    self.points.push(Point {
                        lines: line..usize::MAX,
                        is_written: keyword == "assembly",
                    });
                }
            }
            "label" => {
                let (name, offset) = rest.split_once(' ')?;
                let offset = offset.parse().ok()?;
                self.labels.push(labels.get(name).map(|label| Label {
                    address: label.address.wrapping_add_signed(offset),
                    bank: label.bank,
                }));
            }
            "source" => self.sources.push(name_and_crc32(rest)?),
            _ => reader.read(record)?,
        }
        Some(())
    }

    /// Whether the compiler has said if a statement starts on this line.
    pub fn covers(&self, line: usize) -> bool {
        let after = self
            .points
            .partition_point(|point| point.lines.start <= line);
        let nearest = self.points[..after].last();
        nearest.is_some_and(|point| point.lines.contains(&line) && !point.is_written)
    }

    /// Adds what lies in the part's bank.
    pub fn add_to(&self, part: &mut Part) {
        let bank = part.bank;
        let whole = &mut part.source;
        let first_type = whole.types.len();
        for type_ in &self.source.types {
            whole.types.push(renumbered(type_, first_type));
        }

        for global in &self.source.globals {
            let label = match global.place {
                Some(Place::Memory(number)) => self.label(number),
                _ => None,
            };
            if label.and_then(|label| label.bank) == bank {
                whole.globals.push(Global {
                    type_id: first_type + global.type_id,
                    place: label.map(|label| Place::Memory(label.address)),
                    ..global.clone()
                });
            }
        }

        let mut new_indices: Vec<Option<usize>> = Vec::new();
        for scope in &self.source.scopes {
            let mut code = Vec::new();
            for points in &scope.code {
                code.extend(self.code(points, bank));
            }
            if code.is_empty() {
                new_indices.push(None);
                continue;
            }

            new_indices.push(Some(whole.scopes.len()));
            let locate = |local| self.local(local, first_type, bank);
            whole.scopes.push(Scope {
                kind: scope.kind.clone(),
                parent: scope.parent.and_then(|parent| new_indices[parent]),
                code,
                variables: scope.variables.iter().map(locate).collect(),
                twins: self.twins(scope, bank),
            });
        }

        for &point in &self.source.statements {
            let code = self.code(&(point..point.saturating_add(1)), bank);
            whole.statements.extend(code.first().map(|code| code.start));
        }
    }

    fn label(&self, number: u16) -> Option<Label> {
        *self.labels.get(usize::from(number))?
    }

    /// The addresses of a run of points.
    fn code(&self, points: &Range<u16>, bank: Option<u8>) -> Vec<Range<u16>> {
        let mut code = Vec::new();
        let run = self.points.get(points.start.into()..points.end.into());
        let Some((first, last)) = run.and_then(|run| run.first().zip(run.last())) else {
            return code;
        };

        let position = |line| self.instructions.partition_point(|one| one.line < line);
        let within = position(first.lines.start)..position(last.lines.end);
        for instruction in &self.instructions[within] {
            if instruction.bank == bank {
                add_range(&mut code, instruction.start..instruction.end);
            }
        }
        code
    }

    fn twins(&self, scope: &Scope, bank: Option<u8>) -> Vec<Twin> {
        let mut located = Vec::new();
        for twin in &scope.twins {
            for code in self.code(&twin.code, bank) {
                located.push(Twin {
                    code,
                    ..twin.clone()
                });
            }
        }
        located
    }

    fn local(&self, local: &Local, first_type: usize, bank: Option<u8>) -> Local {
        let mut located = Local {
            name: local.name.clone(),
            type_id: first_type + local.type_id,
            places: Vec::new(),
            initial: local.initial.clone(),
        };
        for (points, place) in &local.places {
            if let Some(place) = self.place(place) {
                for code in self.code(points, bank) {
                    located.add_place(code, place.clone());
                }
            }
        }
        located
    }

    fn place(&self, place: &Place) -> Option<Place> {
        let mut place = place.clone();
        match &mut place {
            Place::Memory(number) => *number = self.label(*number)?.address,
            Place::Pieces { pieces, .. } => {
                for piece in pieces {
                    if let Piece::Address(number) = piece {
                        *number = self.label(*number)?.address;
                    }
                }
            }
            Place::Stack(_) | Place::Frame(_) => {}
        }
        Some(place)
    }
}

/// Those that the object defines or uses.
fn labels_by_name<'p>(index: usize, placement: &'p Placement) -> HashMap<&'p str, Label> {
    let symbols = &placement.objects[index].symbols;
    let mut banks = vec![None; symbols.len()];
    for block in &placement.blocks {
        for placed in block.items.iter().filter(|placed| placed.object == index) {
            if let ItemKind::Label(symbol) = placed.item.kind {
                banks[symbol] = block.bank();
            }
        }
    }

    let mut labels = HashMap::new();
    let values = &placement.values.by_object[index];
    for ((symbol, value), bank) in symbols.iter().zip(values).zip(banks) {
        if let Some(value) = *value {
            let address = value as u16;
            labels.insert(symbol.name.as_str(), Label { address, bank });
        }
    }
    labels
}

/// For a list that has `first` types before those of its own object.
fn renumbered(type_: &Type, first: usize) -> Type {
    let mut type_ = type_.clone();
    match &mut type_.shape {
        Shape::Pointer(id) | Shape::Array { element: id, .. } => *id += first,
        Shape::Record(members) => {
            for member in members {
                member.type_id += first;
            }
        }
        _ => {}
    }
    type_
}
