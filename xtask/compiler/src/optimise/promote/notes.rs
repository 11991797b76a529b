//! With `-g`, tells each note what the variables that are being promoted hold there.
//!
//! Promotion itself looks only where a variable is read. A note may stand where two stores meet and
//! no phi is needed, and then the variable has no binding.

use super::{NewPhi, Variable, Variables, access_by, usages};
use crate::ir::{
    Binding, BlockId, ENTRY, Flow, Function, Holder, Note, Object, Operand, Outline, SlotId,
};
use std::collections::HashMap;

struct Binder<'a> {
    outline: &'a Outline,
    flow: &'a Flow,
    variables: &'a Variables,
    /// In each block, as far as that has been gone through. `None` for what is not known.
    latest: HashMap<(Variable, BlockId), Option<Operand>>,
}

/// The loads and stores must still be in place.
pub(super) fn bind(function: &mut Function, flow: &Flow, variables: &Variables, phis: &[NewPhi]) {
    let Some(outline) = &function.outline else {
        return;
    };
    let mut binder = Binder {
        outline,
        flow,
        variables,
        latest: HashMap::new(),
    };
    binder.forget_where_stores_meet(function);
    for phi in phis {
        binder
            .latest
            .insert((phi.variable, phi.block), Some(Operand::Value(phi.value)));
    }

    for &id in &flow.order {
        let notes = binder.bound_notes(function, id);
        function.blocks[id].notes = notes;
    }
}

impl Binder<'_> {
    fn forget_where_stores_meet(&mut self, function: &Function) {
        let frontiers = self.flow.dominance_frontiers();
        for (&variable, usage) in usages(function, self.flow, self.variables).iter() {
            let mut pending = usage.storing_blocks.clone();
            while let Some(storing_block) = pending.pop() {
                for &block in &frontiers[storing_block] {
                    if self.latest.insert((variable, block), None).is_none() {
                        pending.push(block);
                    }
                }
            }
        }
    }

    fn bound_notes(&mut self, function: &Function, id: BlockId) -> Vec<Note> {
        let block = &function.blocks[id];
        let mut notes = Vec::new();

        for instruction in &block.instructions {
            if let Some(access) = access_by(instruction, function)
                && access.stored.is_some()
                && self.variables.contains_key(&access.variable)
            {
                let before = block
                    .note_position(instruction.span.mark)
                    .map_or(0, |own| own + 1);
                while notes.len() < before {
                    notes.push(self.bound(&block.notes[notes.len()], id));
                }
                self.latest.insert((access.variable, id), access.stored);
            }
        }

        for note in &block.notes[notes.len()..] {
            notes.push(self.bound(note, id));
        }
        notes
    }

    fn bound(&mut self, note: &Note, block: BlockId) -> Note {
        let mut bindings = Vec::new();
        for &binding in &note.bindings {
            match binding.holder {
                Holder::Operand(_) => bindings.push(binding),
                Holder::Demoted(slot) => {
                    let holder = self.holder(slot, block);
                    bindings.extend(holder.map(|holder| binding.held_by(holder)));
                }
            }
        }

        let outline = self.outline;
        for (_, declared) in outline.variables_at(outline.scope_of(note.mark)) {
            if let (Object::Slot(slot), Some(width)) = (declared.home, declared.width)
                && self.variables.get(&Variable { slot, offset: 0 }) == Some(&width)
                && let Some(holder) = self.holder(slot, block)
            {
                bindings.extend((0..width.size() as u8).map(|byte| Binding {
                    variable: slot,
                    position: byte,
                    holder,
                    byte,
                    is_sign: false,
                }));
            }
        }
        Note { bindings, ..*note }
    }

    fn holder(&mut self, slot: SlotId, block: BlockId) -> Option<Holder> {
        let variable = Variable { slot, offset: 0 };
        let mut above = block;
        let content = loop {
            match self.latest.get(&(variable, above)) {
                Some(&content) => break content,
                None if above == ENTRY => break None,
                None => above = self.flow.dominator(above),
            }
        };
        self.latest.insert((variable, block), content);
        content.map(Holder::Operand)
    }
}
