//! Keeps the inline assembly that C cannot reach, but other assembly can.
//!
//! ```text
//! asm { bne other }
//! return 1;
//! asm { other: }       a side entry: it stays, and so does all that follows from it
//! return 2;
//! ```
//!
//! A block whose labels no other block names is dropped like any unreachable code, so the two arms
//! of `if (DEBUG)` may use the same label.
//!
//! It relies on lowering to have listed every label of a function's assembly as an entry label.

use crate::ir::{
    AssemblyLine, BlockId, ENTRY, Exit, Function, Instruction, Module, OuterAssembly, Table,
};
use crate::sorted::sort;
use std::collections::HashSet;

/// Leaves each function only the entry labels that are named outside the blocks that define them.
pub fn drop_unnamed_labels(module: &mut Module) {
    let used = module.reachable();
    let mut wanted = HashSet::new();
    for OuterAssembly { assembly, .. } in &module.assembly {
        wanted.extend(names_wanted_by(&assembly.lines));
    }
    for &symbol in &used {
        if let Some(function) = module.symbols[symbol].function() {
            wanted.extend(assembly_of(function).flat_map(names_wanted_by));
        }
    }

    for symbol in used {
        module.edit_function(symbol, |function, _| {
            function.entry_labels.retain(|label| wanted.contains(label));
        });
    }
}

fn assembly_of(function: &Function) -> impl Iterator<Item = &[AssemblyLine]> {
    function
        .instructions()
        .filter_map(|instruction| instruction.op.assembly())
}

/// The names that a block uses and does not define, and those that it offers to other files.
fn names_wanted_by(lines: &[AssemblyLine]) -> Vec<String> {
    let own: HashSet<_> = lines.iter().filter_map(AssemblyLine::label).collect();
    let mut wanted = Vec::new();
    for line in lines {
        let words = line.words();
        let is_export = words.iter().any(|word| word.eq_ignore_ascii_case("export"));
        for word in words {
            if is_export || !own.contains(word.as_str()) {
                wanted.push(word);
            }
        }
    }
    wanted
}

/// Gives the function's entry an edge to each side entry that nothing else leads to.
pub fn connect(function: &mut Function) {
    if function.entry_labels.is_empty() {
        return;
    }
    let mut is_reached = function.blocks.alike(false);
    mark_reached(function, ENTRY, &mut is_reached);

    let mut side_entries = Vec::new();
    for label in labelled_places(function) {
        if !is_reached[label.block] {
            // What comes before the label in its block stays unreachable.
            let side_entry = function.split_block(label.block, label.position);
            side_entries.push(side_entry);

            is_reached.push(false);
            mark_reached(function, side_entry, &mut is_reached);
        }
    }

    if !side_entries.is_empty() {
        let end = function.blocks[ENTRY].instructions.len();
        let next = function.split_block(ENTRY, end);
        function.blocks[ENTRY].exit = Exit::Fork { next, side_entries };
    }
}

/// The first instruction of a block that defines an entry label.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LabelledPlace {
    start_in_source: u32,
    block: BlockId,
    position: usize,
}

/// In the order of the source, since one may run on into the next.
fn labelled_places(function: &Function) -> Vec<LabelledPlace> {
    let is_entry = |instruction| defines_entry_label(function, instruction);

    let mut places = Vec::new();
    for (id, block) in function.blocks.iter() {
        if let Some(position) = block.instructions.iter().position(is_entry) {
            places.push(LabelledPlace {
                start_in_source: block.instructions[position].span.start,
                block: id,
                position,
            });
        }
    }

    sort(&mut places);
    places
}

fn defines_entry_label(function: &Function, instruction: &Instruction) -> bool {
    let lines = instruction.op.assembly().unwrap_or_default();
    lines
        .iter()
        .filter_map(AssemblyLine::label)
        .any(|label| function.entry_labels.contains(label))
}

fn mark_reached(function: &Function, start: BlockId, is_reached: &mut Table<BlockId, bool>) {
    let mut pending = vec![start];
    while let Some(block) = pending.pop() {
        if !is_reached[block] {
            is_reached[block] = true;
            pending.extend(function.blocks[block].exit.targets());
        }
    }
}
