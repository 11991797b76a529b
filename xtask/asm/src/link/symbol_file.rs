//! Collects the symbol file from the settled layout.

use super::Memory;
use super::layout::{Layout, PlacedBlock};
use crate::object::{Definition, ItemKind};
use vectrex_spec::symbols::{LineRange, Symbol, SymbolFile, SymbolKind};

pub(super) fn build(layout: &Layout, memory: &Memory) -> SymbolFile {
    let (mut symbols, mut lines) = (Vec::new(), Vec::new());
    for block in &layout.blocks {
        add_labels(layout, block, memory, &mut symbols);
        add_lines(layout, block, &mut lines);
    }
    for (object, values) in layout
        .objects
        .iter()
        .zip(&layout.values)
        .filter(|(object, _)| !object.library)
    {
        for (symbol, value) in object.symbols.iter().zip(values) {
            if let (Definition::Equate(_), true, Some(value)) =
                (&symbol.definition, symbol.listed, value)
            {
                symbols.push(Symbol {
                    name: symbol.name.clone(),
                    address: *value as u16,
                    size: 0,
                    kind: SymbolKind::Constant,
                    number_type: symbol.number_type,
                });
            }
        }
    }
    SymbolFile::new(symbols, lines)
}

/// Walks backwards, so that each label finds the size and kind of what follows it. Labels at one
/// address share both.
fn add_labels(layout: &Layout, block: &PlacedBlock, memory: &Memory, symbols: &mut Vec<Symbol>) {
    let first = symbols.len();
    let (mut size, mut is_code, mut just_labelled) = (0u16, false, false);
    for placed in block.items.iter().rev() {
        match placed.item.kind {
            ItemKind::Label(id) => {
                let symbol = &layout.objects[block.object].symbols[id];
                let kind = match (is_code, memory.is_rom(placed.address)) {
                    (true, _) => SymbolKind::Code,
                    (false, true) => SymbolKind::Data,
                    (false, false) => SymbolKind::Variable,
                };
                if symbol.listed {
                    let (name, address) = (symbol.name.clone(), placed.address as u16);
                    symbols.push(Symbol {
                        name,
                        address,
                        size,
                        kind,
                        number_type: symbol.number_type,
                    });
                    just_labelled = true;
                }
            }
            ItemKind::Org(_) => (size, is_code) = (0, false),
            ref kind => {
                size = if std::mem::take(&mut just_labelled) {
                    0
                } else {
                    size
                }
                .saturating_add(placed.size as u16);
                is_code = matches!(kind, ItemKind::Operation(_));
            }
        }
    }
    symbols[first..].reverse();
}

fn add_lines(layout: &Layout, block: &PlacedBlock, lines: &mut Vec<LineRange>) {
    let object = &layout.objects[block.object];
    for placed in block
        .items
        .iter()
        .filter(|placed| matches!(placed.item.kind, ItemKind::Operation(_)))
    {
        let position = object.lines[object.outermost(placed.item.span.line)].source();
        let (address, size) = (placed.address as u16, placed.size as u16);
        match lines.last_mut() {
            Some(last)
                if last.address.wrapping_add(last.size) == address
                    && last.line == position.line
                    && last.file == position.file =>
            {
                last.size = last.size.saturating_add(size);
            }
            _ => lines.push(LineRange {
                address,
                size,
                file: position.file.clone(),
                line: position.line,
            }),
        }
    }
}
