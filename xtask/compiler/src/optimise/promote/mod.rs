//! Promotion: turns variables that live in stack slots into SSA values.
//!
//! ```text
//! b1: StoreByte &s0+0, 1                    b1: Jump b3
//!     Jump b3                               b2: Jump b3
//! b2: StoreByte &s0+0, 2       becomes      b3: v0:Byte = Phi[1, 2] 1, 2
//!     Jump b3                                   Return v0
//! b3: v0:Byte = Load &s0+0
//!     Return v0
//! ```
//!
//! The method is that of Cytron et al.: put a phi wherever two stores to a variable can meet, then
//! replace each load by the nearest store or phi that dominates it. Each member of a struct becomes
//! a variable of its own.
//!
//! It relies on simplifying to have folded each member's offset into its slot's address, and on
//! cleaning to have removed the blocks that cannot be reached.

mod notes;

use crate::ir::{
    BlockId, ENTRY, Flow, Function, Instruction, Module, Object, Op, Operand, SlotId, Value, Width,
};
use crate::sorted::SortedMap;
use std::collections::HashMap;

/// What a variable holds before its first store. C leaves that open.
const UNSET: Operand = Operand::Constant(0);

/// A part of a slot that is loaded and stored as a whole.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Variable {
    slot: SlotId,
    offset: i16,
}

/// The width of each variable, in the order of their addresses.
type Variables = SortedMap<Variable, Width>;

/// A load or a store of a variable.
struct Access {
    variable: Variable,
    width: Width,
    /// `None` for a load.
    stored: Option<Operand>,
}

/// A phi that has its value, but no inputs yet.
struct NewPhi {
    variable: Variable,
    block: BlockId,
    value: Value,
}

pub fn promote(function: &mut Function, _: &Module) -> bool {
    if function.has_assembly() {
        return false;
    }
    let variables = promotable_variables(function);
    if variables.is_empty() {
        return false;
    }

    let flow = Flow::of(function);
    let phis = place_phis(function, &flow, &variables);
    notes::bind(function, &flow, &variables, &phis);

    let mut contents = Contents {
        flow: &flow,
        latest: HashMap::new(),
    };
    for phi in &phis {
        contents.set(phi.variable, phi.block, Operand::Value(phi.value));
    }

    // In this order a block's dominators are finished before it asks what they hold.
    for &block in &flow.order {
        replace_accesses(function, block, &variables, &mut contents);
    }

    insert_phis(function, &phis, &mut contents);
    true
}

/// `None` unless the instruction loads or stores at a fixed place in a slot, and is not volatile.
fn access_by(instruction: &Instruction, function: &Function) -> Option<Access> {
    let access = |address, width, stored| match address {
        Operand::Address(Object::Slot(slot), offset) => Some(Access {
            variable: Variable { slot, offset },
            width,
            stored,
        }),
        _ => None,
    };

    match instruction.op {
        Op::Load {
            address,
            is_volatile: false,
        } => access(address, function.result_width(instruction)?, None),
        Op::Store {
            address,
            width,
            value,
            is_volatile: false,
        } => access(address, width, Some(value)),
        _ => None,
    }
}

/// The variables of those slots that are only ever loaded and stored, always in the same pieces.
fn promotable_variables(function: &Function) -> Variables {
    let mut variables = Variables::new();
    let mut access_counts = function.slots.alike(0);
    let mut must_stay = function.slots.alike(false);

    for instruction in function.instructions() {
        let Some(access) = access_by(instruction, function) else {
            continue;
        };
        let slot = access.variable.slot;
        access_counts[slot] += 1;

        // A union may be written at one width and read at another.
        let first_width = *variables.get_or_insert(access.variable, access.width);
        must_stay[slot] |= access.width != first_width;
    }

    // Or its members may overlap.
    for ((variable, width), next) in variables.iter().zip(variables.keys().skip(1)) {
        let end = i32::from(variable.offset) + width.size();
        if variable.slot == next.slot && end > i32::from(next.offset) {
            must_stay[variable.slot] = true;
        }
    }

    // Any other use of a slot's address lets a pointer reach it. An argument's slot is filled by
    // the caller, with no store here.
    let use_counts = function.slot_use_counts();
    for (id, slot) in function.slots.iter() {
        let address_escapes = use_counts[id] > access_counts[id];
        must_stay[id] |= address_escapes || slot.argument_offset.is_some();
    }

    let mut promotable = Variables::new();
    for (&variable, &width) in variables.iter() {
        if !must_stay[variable.slot] {
            promotable.insert(variable, width);
        }
    }
    promotable
}

/// How a variable is used across the blocks of the function.
#[derive(Default)]
struct Usage {
    storing_blocks: Vec<BlockId>,
    /// Some block loads it without having stored it first.
    crosses_blocks: bool,
}

fn usages(function: &Function, flow: &Flow, variables: &Variables) -> SortedMap<Variable, Usage> {
    let mut usages: SortedMap<Variable, Usage> = SortedMap::new();
    for &block in &flow.order {
        for instruction in &function.blocks[block].instructions {
            let Some(access) = access_by(instruction, function) else {
                continue;
            };
            if !variables.contains_key(&access.variable) {
                continue;
            }

            let usage = usages.get_or_insert(access.variable, Usage::default());
            if access.stored.is_some() {
                usage.storing_blocks.push(block);
            } else if usage.storing_blocks.last() != Some(&block) {
                usage.crosses_blocks = true;
            }
        }
    }
    usages
}

/// A store needs a phi at each block of its dominance frontier, which is where its path meets one
/// that has not passed through it.
fn place_phis(function: &mut Function, flow: &Flow, variables: &Variables) -> Vec<NewPhi> {
    let frontiers = flow.dominance_frontiers();
    let mut phis = Vec::new();

    // One table serves for all variables: a block is marked with the last that got a phi there.
    let mut has_phi_for = function.blocks.alike(None);
    for (&variable, usage) in usages(function, flow, variables).iter() {
        if !usage.crosses_blocks {
            continue;
        }

        let mut pending = usage.storing_blocks.clone();
        while let Some(storing_block) = pending.pop() {
            for &block in &frontiers[storing_block] {
                if has_phi_for[block] == Some(variable) {
                    continue;
                }
                has_phi_for[block] = Some(variable);

                let value = function.widths.push(variables[&variable]);
                phis.push(NewPhi {
                    variable,
                    block,
                    value,
                });

                // The phi sets the variable too, so it may need phis in its turn.
                pending.push(block);
            }
        }
    }
    phis
}

/// Removes a block's stores to the variables, and turns its loads into copies.
fn replace_accesses(
    function: &mut Function,
    block: BlockId,
    variables: &Variables,
    contents: &mut Contents,
) {
    for mut instruction in function.take_instructions(block) {
        if let Some(access) = access_by(&instruction, function)
            && variables.contains_key(&access.variable)
        {
            if let Some(stored) = access.stored {
                contents.set(access.variable, block, stored);
                continue;
            }
            instruction.op = Op::Copy(contents.get(access.variable, block));
        }
        function.blocks[block].instructions.push(instruction);
    }
}

/// Gives each phi what its variable holds at the end of each predecessor, and puts it in its block.
fn insert_phis(function: &mut Function, phis: &[NewPhi], contents: &mut Contents) {
    let flow = contents.flow;

    let mut by_block = function.blocks.alike(Vec::new());
    for phi in phis {
        let mut inputs = Vec::new();
        for &source in &flow.predecessors[phi.block] {
            inputs.push((source, contents.get(phi.variable, source)));
        }

        let span = function.blocks[phi.block].exit_span;
        by_block[phi.block].push(Instruction::defining(phi.value, Op::Phi(inputs), span));
    }

    for &block in &flow.order {
        let new_phis = std::mem::take(&mut by_block[block]);
        function.blocks[block].instructions.splice(..0, new_phis);
    }
}

/// What each variable holds in each block, as far as that block has been gone through.
struct Contents<'a> {
    flow: &'a Flow,
    latest: HashMap<(Variable, BlockId), Operand>,
}

impl Contents<'_> {
    fn set(&mut self, variable: Variable, block: BlockId, content: Operand) {
        self.latest.insert((variable, block), content);
    }

    /// A block that has neither a store nor a phi inherits from its immediate dominator.
    fn get(&mut self, variable: Variable, block: BlockId) -> Operand {
        let mut above = block;
        let content = loop {
            match self.latest.get(&(variable, above)) {
                Some(&content) => break content,
                None if above == ENTRY => break UNSET,
                None => above = self.flow.dominator(above),
            }
        };

        // The next search from here or below can stop early.
        self.set(variable, block, content);
        content
    }
}
