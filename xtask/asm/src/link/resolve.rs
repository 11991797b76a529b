//! Joins imports to exports, finds the blocks that are in use, and orders the equates for
//! evaluation.

use std::collections::HashMap;

use crate::diagnostic::Diagnostic;
use crate::expr::{Expr, SymbolId};
use crate::object::{Definition, Object, Section, Span};

/// A symbol of the whole program: its object's index and its own.
pub(super) type Global = (usize, SymbolId);

const STANDARD_SECTIONS: [&str; 5] = ["start", "code", "rodata", "rwdata", "bss"];
pub(super) const LOAD_SYMBOL: &str = "s_rwdata_load";

/// Whether a name needs no `import`, because every link defines it.
pub(crate) fn is_linker_symbol(name: &str) -> bool {
    name == LOAD_SYMBOL
        || measured_section(name).is_some_and(|section| STANDARD_SECTIONS.contains(&section))
}

fn measured_section(name: &str) -> Option<&str> {
    name.strip_prefix("s_").or(name.strip_prefix("l_"))
}

/// How a symbol that is not a label gets its value.
pub(super) enum Source<'a> {
    Equate(&'a Expr),
    Import(Global),
    Linker(&'a str),
}

pub(super) struct Resolved<'a> {
    pub objects: &'a [Object],
    /// By object and block.
    pub kept: Vec<Vec<bool>>,
    /// Each comes after those that it depends on.
    pub derived: Vec<(Global, Source<'a>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Never,
    Open,
    Done,
}

struct Resolver<'a> {
    resolved: Resolved<'a>,
    exports: HashMap<&'a str, Global>,
    visits: Vec<Vec<Visit>>,
    unread_blocks: Vec<(usize, usize)>,
    errors: Vec<Diagnostic>,
}

pub(super) fn resolve(objects: &[Object]) -> Result<Resolved<'_>, Vec<Diagnostic>> {
    let kept = objects
        .iter()
        .map(|object| vec![false; object.blocks.len()])
        .collect();
    let mut resolver = Resolver {
        resolved: Resolved {
            objects,
            kept,
            derived: Vec::new(),
        },
        exports: HashMap::new(),
        visits: objects
            .iter()
            .map(|object| vec![Visit::Never; object.symbols.len()])
            .collect(),
        unread_blocks: Vec::new(),
        errors: Vec::new(),
    };
    resolver.collect_exports();
    for (index, object) in objects
        .iter()
        .enumerate()
        .filter(|(_, object)| !object.library)
    {
        (0..object.blocks.len()).for_each(|block| resolver.keep(index, block));
        for (id, symbol) in object.symbols.iter().enumerate() {
            if matches!(symbol.definition, Definition::Equate(_)) {
                resolver.visit((index, id), &symbol.span);
            }
        }
    }
    while let Some((object, block)) = resolver.unread_blocks.pop() {
        for item in &objects[object].blocks[block].items {
            for symbol in item.kind.expressions().flat_map(Expr::symbols) {
                resolver.visit((object, symbol), &item.span);
            }
        }
    }
    if resolver.errors.is_empty() {
        Ok(resolver.resolved)
    } else {
        Err(resolver.errors)
    }
}

impl<'a> Resolver<'a> {
    fn collect_exports(&mut self) {
        let objects = self.resolved.objects;
        for library in [false, true] {
            for (index, object) in objects
                .iter()
                .enumerate()
                .filter(|(_, object)| object.library == library)
            {
                for (id, symbol) in object.symbols.iter().enumerate() {
                    if !symbol.exported || !symbol.is_defined() {
                        continue;
                    }
                    let (first_object, first_id) =
                        *self.exports.entry(&symbol.name).or_insert((index, id));
                    if first_object != index && !library {
                        let first = objects[first_object]
                            .place(&objects[first_object].symbols[first_id].span);
                        let error = object.error(
                            format!("`{}` is defined in two files", symbol.name),
                            &symbol.span,
                        );
                        self.errors
                            .push(error.with_note("first defined here", first));
                    }
                }
            }
        }
    }

    fn keep(&mut self, object: usize, block: usize) {
        if !std::mem::replace(&mut self.resolved.kept[object][block], true) {
            self.unread_blocks.push((object, block));
        }
    }

    fn is_section(&self, name: &str) -> bool {
        let mut blocks = self
            .resolved
            .objects
            .iter()
            .flat_map(|object| &object.blocks);
        blocks.any(|block| matches!(&block.section, Section::Named(section) if section == name))
    }

    /// `None` for a label, whose block is then kept, and for a symbol that nothing defines, which
    /// is reported.
    fn source(&mut self, (object, id): Global, used_at: Option<&Span>) -> Option<Source<'a>> {
        let owner = &self.resolved.objects[object];
        let symbol = &owner.symbols[id];
        let name = symbol.name.as_str();
        match (&symbol.definition, self.exports.get(name)) {
            (Definition::Label { block }, _) => self.keep(object, *block),
            (Definition::Equate(expr), _) => return Some(Source::Equate(expr)),
            (Definition::Elsewhere, Some(&export)) => return Some(Source::Import(export)),
            _ if is_linker_symbol(name)
                || measured_section(name).is_some_and(|section| self.is_section(section)) =>
            {
                return Some(Source::Linker(name));
            }
            _ => self
                .errors
                .push(self.missing(name, owner, used_at.unwrap_or(&symbol.span))),
        }
        None
    }

    fn missing(&self, name: &str, user: &Object, used_at: &Span) -> Diagnostic {
        let written_in = |object: &Object| {
            let symbol = object
                .symbols
                .iter()
                .find(|symbol| symbol.name == name && symbol.is_defined())?;
            // Nobody can add an `export` to generated assembly.
            object
                .place(&symbol.span)
                .filter(|place| place.origin.is_none())
        };
        match self
            .resolved
            .objects
            .iter()
            .filter(|object| !object.library)
            .find_map(written_in)
        {
            Some(place) => user
                .error(
                    format!("{} defines `{name}`, but does not export it", place.file),
                    used_at,
                )
                .with_note(format!("add `export {name}` to this file"), Some(place)),
            None => user.error(format!("no file defines and exports `{name}`"), used_at),
        }
    }

    /// A depth-first walk with its own stack, since a chain of equates can be any length.
    fn visit(&mut self, first: Global, used_at: &Span) {
        let mut stack: Vec<(Global, Option<Source>)> = vec![(first, None)];
        while let Some((symbol @ (object, id), finished)) = stack.pop() {
            if let Some(source) = finished {
                self.visits[object][id] = Visit::Done;
                self.resolved.derived.push((symbol, source));
                continue;
            }
            match self.visits[object][id] {
                Visit::Done => continue,
                Visit::Open => {
                    let owner = &self.resolved.objects[object];
                    let looped = &owner.symbols[id];
                    self.errors.push(owner.error(
                        format!("`{}` is defined in terms of itself", looped.name),
                        &looped.span,
                    ));
                    self.visits[object][id] = Visit::Done;
                    continue;
                }
                Visit::Never => {}
            }
            let Some(source) = self.source(symbol, (symbol == first).then_some(used_at)) else {
                self.visits[object][id] = Visit::Done;
                continue;
            };
            let needs: Vec<Global> = match source {
                Source::Equate(expr) => expr.symbols().map(|id| (object, id)).collect(),
                Source::Import(export) => vec![export],
                Source::Linker(_) => Vec::new(),
            };
            self.visits[object][id] = Visit::Open;
            stack.push((symbol, Some(source)));
            stack.extend(needs.into_iter().map(|need| (need, None)));
        }
    }
}
