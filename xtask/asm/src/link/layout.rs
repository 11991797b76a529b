//! Gives every item its address and size. Flexible operands start narrow and only widen, so the
//! process ends.

use std::collections::HashMap;

use super::Memory;
use super::resolve::{LOAD_SYMBOL, Resolved, Source};
use crate::diagnostic::Diagnostic;
use crate::encode::Width;
use crate::expr::{Expr, Value};
use crate::object::{Item, ItemKind, Object, Section};

/// Rounds of widening before every flexible operand is made wide, which keeps the time linear.
const MAX_WIDENINGS: usize = 32;
/// Passes allowed for `org` and `rmb` operands that depend on later addresses.
const MAX_PASSES: usize = 16;

pub(super) struct Placed<'a> {
    pub item: &'a Item,
    pub address: i32,
    pub size: i32,
    pub width: Width,
}

/// Where a block's bytes go. The order is that of placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Region {
    Absolute,
    AbsoluteRam,
    Rom,
    InitialisedRam,
    ZeroedRam,
}

pub(super) struct PlacedBlock<'a> {
    pub object: usize,
    pub region: Region,
    pub section: &'a str,
    pub items: Vec<Placed<'a>>,
}

pub(super) struct Layout<'a> {
    pub objects: &'a [Object],
    pub blocks: Vec<PlacedBlock<'a>>,
    /// By object and symbol; `None` for what was dropped, and after a division by zero.
    pub values: Vec<Vec<Option<i32>>>,
    /// Where the initial bytes of `rwdata` are in ROM, and where they go in RAM.
    pub load_address: i32,
    pub data_address: i32,
    pub ram_used: usize,
    /// The start and length of each section.
    sections: HashMap<&'a str, (i32, i32)>,
}

pub(super) fn settle<'a>(
    resolved: &Resolved<'a>,
    memory: &Memory,
) -> Result<Layout<'a>, Vec<Diagnostic>> {
    let objects = resolved.objects;
    let mut layout = Layout {
        objects,
        blocks: ordered_blocks(resolved),
        values: objects
            .iter()
            .map(|object| vec![None; object.symbols.len()])
            .collect(),
        load_address: 0,
        data_address: 0,
        ram_used: 0,
        sections: HashMap::new(),
    };
    for round in 0.. {
        let mut passes = 0;
        while let Some((object, symbol)) = layout.place(resolved, memory) {
            passes += 1;
            if passes > MAX_PASSES {
                let symbol = &objects[object].symbols[symbol];
                let message = format!(
                    "the value of `{}` does not settle: an `org` or a size depends on it",
                    symbol.name
                );
                return Err(vec![objects[object].error(message, &symbol.span)]);
            }
        }
        if !layout.widen(round >= MAX_WIDENINGS) {
            break;
        }
    }
    Ok(layout)
}

fn ordered_blocks<'a>(resolved: &Resolved<'a>) -> Vec<PlacedBlock<'a>> {
    let mut blocks = Vec::new();
    for (object, (owner, kept)) in resolved.objects.iter().zip(&resolved.kept).enumerate() {
        for (block, _) in owner.blocks.iter().zip(kept).filter(|(_, kept)| **kept) {
            let (region, section) = match &block.section {
                Section::Absolute => (Region::Absolute, ""),
                Section::AbsoluteRam => (Region::AbsoluteRam, ""),
                Section::Named(name) if name == "rwdata" => (Region::InitialisedRam, name.as_str()),
                Section::Named(name) if name == "bss" => (Region::ZeroedRam, name.as_str()),
                Section::Named(name) => (Region::Rom, name.as_str()),
            };
            let place = |item: &'a Item| {
                let width = if let ItemKind::Operation(operation) = &item.kind {
                    operation.width
                } else {
                    Width::Nothing
                };
                Placed {
                    item,
                    address: 0,
                    size: 0,
                    width,
                }
            };
            blocks.push(PlacedBlock {
                object,
                region,
                section,
                items: block.items.iter().map(place).collect(),
            });
        }
    }
    let rank = |section| match section {
        "start" => 0,
        "code" => 1,
        "rodata" => 3,
        _ => 2,
    };
    blocks.sort_by_key(|block| (block.region, rank(block.section), block.section));
    blocks
}

fn evaluate(values: &[Option<i32>], expr: &Expr) -> Option<i32> {
    expr.evaluate(|symbol| values[symbol].map(Value::number))
        .map(|value| value.offset)
}

/// Sets the block's addresses and labels. Returns the address after it, and a label that moved.
fn place_block(
    block: &mut PlacedBlock,
    mut address: i32,
    values: &mut [Option<i32>],
) -> (i32, Option<usize>) {
    let mut moved = None;
    for placed in &mut block.items {
        placed.size = match &placed.item.kind {
            ItemKind::Label(symbol) => {
                if values[*symbol].replace(address) != Some(address) {
                    moved = moved.or(Some(*symbol));
                }
                0
            }
            ItemKind::Org(origin) => {
                address = evaluate(values, origin).unwrap_or(0);
                0
            }
            ItemKind::Operation(operation) => operation.size(placed.width),
            ItemKind::Bytes(bytes) => bytes.len() as i32,
            ItemKind::Number { size, .. } => (*size).into(),
            ItemKind::Fill { count, .. } => evaluate(values, count).unwrap_or(0).max(0),
            ItemKind::Align { boundary, .. } => address.wrapping_neg().rem_euclid(*boundary),
        };
        placed.address = address;
        address = address.saturating_add(placed.size);
    }
    (address, moved)
}

impl Layout<'_> {
    pub fn evaluate(&self, object: usize, expr: &Expr) -> Option<i32> {
        evaluate(&self.values[object], expr)
    }

    /// One pass over all items and symbols. Returns a symbol whose value changed, if any did.
    fn place(&mut self, resolved: &Resolved, memory: &Memory) -> Option<(usize, usize)> {
        let mut moved = None;
        let absolute_count = self
            .blocks
            .partition_point(|block| block.region < Region::Rom);
        let (absolute, sections) = self.blocks.split_at_mut(absolute_count);
        for block in absolute.iter_mut() {
            let (_, label) = place_block(block, 0, &mut self.values[block.object]);
            moved = moved.or(label.map(|label| (block.object, label)));
        }
        let (mut rom, mut ram) = first_free_addresses(absolute, memory);
        self.data_address = ram;
        self.sections.clear();
        for block in sections {
            let next = if block.region == Region::Rom {
                &mut rom
            } else {
                &mut ram
            };
            let (end, label) = place_block(block, *next, &mut self.values[block.object]);
            let (start, length) = self.sections.entry(block.section).or_insert((*next, 0));
            (*length, *next) = (end - *start, end);
            moved = moved.or(label.map(|label| (block.object, label)));
        }
        self.load_address = rom;
        self.ram_used = (ram - i32::from(memory.ram_start)) as usize;
        self.sections
            .entry("rwdata")
            .or_insert((self.data_address, 0));
        self.sections.entry("bss").or_insert((ram, 0));
        moved.or(self.derive(resolved))
    }

    fn derive(&mut self, resolved: &Resolved) -> Option<(usize, usize)> {
        let mut moved = None;
        for &((object, symbol), ref source) in &resolved.derived {
            let value = match *source {
                Source::Equate(expr) => self.evaluate(object, expr),
                Source::Import((exporter, export)) => self.values[exporter][export],
                Source::Linker(LOAD_SYMBOL) => Some(self.load_address),
                Source::Linker(name) => {
                    let (start, length) = self
                        .sections
                        .get(&name[2..])
                        .copied()
                        .unwrap_or((self.load_address, 0));
                    Some(if name.starts_with("s_") {
                        start
                    } else {
                        length
                    })
                }
            };
            if std::mem::replace(&mut self.values[object][symbol], value) != value {
                moved = moved.or(Some((object, symbol)));
            }
        }
        moved
    }

    /// Widens the operands that do not fit, or all. Returns whether any changed.
    fn widen(&mut self, all: bool) -> bool {
        let mut changed = false;
        for block in &mut self.blocks {
            for placed in &mut block.items {
                let ItemKind::Operation(operation) = &placed.item.kind else {
                    continue;
                };
                let Some(expr) = operation.value.as_ref().filter(|_| operation.flexible) else {
                    continue;
                };
                let value = evaluate(&self.values[block.object], expr).filter(|_| !all);
                let needed = value.map_or(Width::Word, |value| {
                    operation.width_for(value, placed.address)
                });
                changed |= needed > placed.width;
                placed.width = placed.width.max(needed);
            }
        }
        changed
    }
}

/// Where sections start in ROM and in RAM: after whatever `org` has put at the start of each.
fn first_free_addresses(absolute: &[PlacedBlock], memory: &Memory) -> (i32, i32) {
    let (rom_start, ram_start) = (i32::from(memory.rom_start), i32::from(memory.ram_start));
    let items = || {
        absolute
            .iter()
            .flat_map(|block| &block.items)
            .filter(|placed| placed.size > 0)
    };
    let end_within = |start: i32, size: usize| {
        let inside = items()
            .filter(|placed| (start..start.saturating_add(size as i32)).contains(&placed.address));
        inside
            .map(|placed| placed.address.saturating_add(placed.size))
            .max()
            .unwrap_or(start)
    };
    let rom_start_is_taken = items().any(|placed| placed.address == rom_start);
    let rom = if rom_start_is_taken {
        end_within(rom_start, memory.rom_size)
    } else {
        rom_start
    };
    (rom, end_within(ram_start, memory.ram_size))
}
