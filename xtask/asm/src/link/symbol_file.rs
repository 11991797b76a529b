//! Collects the symbol file from the placed program.

use vectrex_spec::symbols::{LineRange, Symbol, SymbolFile, SymbolKind};

use super::Memory;
use super::placement::{PlacedBlock, Placement};
use crate::object::{Definition, ItemKind, Object};

pub(super) fn build(placement: &Placement, memory: &Memory) -> SymbolFile {
    let mut symbols = Vec::new();
    let mut lines = Vec::new();
    for block in &placement.blocks {
        symbols.extend(labels(placement.objects, block, memory));
        add_lines(placement.objects, block, &mut lines);
    }

    for (object, values) in placement.objects.iter().zip(&placement.values.by_object) {
        if !object.library {
            symbols.extend(constants(object, values));
        }
    }
    SymbolFile::new(symbols, lines)
}

/// A label's size and kind are those of what follows it, up to the next label that is listed. So
/// this walks backwards. Labels at one address share both.
fn labels(objects: &[Object], block: &PlacedBlock, memory: &Memory) -> Vec<Symbol> {
    let mut labels = Vec::new();
    let mut size = 0u16;
    let mut is_code = false;
    let mut size_is_taken = false;

    for placed in block.items.iter().rev() {
        match &placed.item.kind {
            ItemKind::Label(id) => {
                let symbol = &objects[placed.object].symbols[*id];
                if !symbol.listed {
                    continue;
                }

                let kind = if is_code {
                    SymbolKind::Code
                } else if memory.is_rom(placed.address) {
                    SymbolKind::Data
                } else {
                    SymbolKind::Variable
                };
                labels.push(Symbol {
                    name: symbol.name.clone(),
                    address: placed.address as u16,
                    size,
                    kind,
                    number_type: symbol.number_type,
                });
                size_is_taken = true;
            }
            ItemKind::Org(_) => {
                size = 0;
                is_code = false;
            }
            other => {
                if size_is_taken {
                    size = 0;
                    size_is_taken = false;
                }
                size = size.saturating_add(placed.size as u16);
                is_code = matches!(other, ItemKind::Operation(_));
            }
        }
    }

    labels.reverse();
    labels
}

fn constants(object: &Object, values: &[Option<i32>]) -> Vec<Symbol> {
    let mut constants = Vec::new();
    for (symbol, &value) in object.symbols.iter().zip(values) {
        let is_equate = matches!(symbol.definition, Definition::Equate(_));
        if let Some(value) = value
            && is_equate
            && symbol.listed
        {
            constants.push(Symbol {
                name: symbol.name.clone(),
                address: value as u16,
                size: 0,
                kind: SymbolKind::Constant,
                number_type: symbol.number_type,
            });
        }
    }
    constants
}

/// An instruction of a macro counts as the line that calls it. Neighbours from one line make one
/// range.
fn add_lines(objects: &[Object], block: &PlacedBlock, lines: &mut Vec<LineRange>) {
    for placed in &block.items {
        if !matches!(placed.item.kind, ItemKind::Operation(_)) {
            continue;
        }
        let object = &objects[placed.object];
        let source = object.lines[object.outermost(placed.item.span.line)].source();
        let address = placed.address as u16;
        let size = placed.size as u16;

        if let Some(last) = lines.last_mut()
            && last.address.wrapping_add(last.size) == address
            && last.line == source.line
            && last.file == source.file
        {
            last.size = last.size.saturating_add(size);
        } else {
            lines.push(LineRange {
                address,
                size,
                file: source.file.clone(),
                line: source.line,
            });
        }
    }
}
