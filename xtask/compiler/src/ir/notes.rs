//! With `-g`, the notes that say how far the program has got, and what its variables hold there.
//!
//! A block has a *note* at its start, at each statement, and on each side of each call. They lie
//! beside the instructions and not among them, so no pass can be swayed by one. An instruction
//! bears the *mark* of the note that it was written after.
//!
//! No pass moves a store or a call past another, or out of its block. So those always tell where
//! the notes stand, however the rest is rearranged. A pass that drops a store drops the notes that
//! would have shown it.
//!
//! Once a variable is promoted, each note has a *binding* for each of its bytes. A binding does not
//! count as a use: when its value goes, it goes too.

use super::{Block, BlockId, Function, Op, Operand, Sign, SlotId, Value, Width};
use crate::sorted::SortedMap;
use crate::source::Mark;

#[derive(Clone, PartialEq)]
pub struct Note {
    pub mark: Mark,
    /// That of the note at the start of its statement, which may be itself.
    pub statement: Mark,
    pub bindings: Vec<Binding>,
}

impl Note {
    /// One that is part of no statement.
    pub fn new(mark: Mark) -> Note {
        Note {
            mark,
            statement: Mark::NONE,
            bindings: Vec::new(),
        }
    }
}

/// One byte of a variable is one byte of something else. Bytes are counted from the lowest.
#[derive(Clone, Copy, PartialEq)]
pub struct Binding<H = Holder> {
    pub variable: SlotId,
    pub position: u8,
    pub holder: H,
    pub byte: u8,
    /// It is not that byte itself, but eight copies of its top bit.
    pub is_sign: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Operand(Operand),
    /// What this slot holds at the note. That lasts only from demotion to promotion.
    Demoted(SlotId),
}

impl<H> Binding<H> {
    pub fn held_by<Other>(self, holder: Other) -> Binding<Other> {
        Binding {
            variable: self.variable,
            position: self.position,
            holder,
            byte: self.byte,
            is_sign: self.is_sign,
        }
    }
}

impl Binding {
    pub fn value(&self) -> Option<Value> {
        match self.holder {
            Holder::Operand(operand) => operand.value(),
            Holder::Demoted(_) => None,
        }
    }

    /// Finds the same byte among the operands of its holder, which has this width. That can be done
    /// if the operation only rearranges bytes.
    fn look_through(self, op: &Op, width: Width) -> Option<Binding> {
        let size = width.size() as u8;
        let byte_of = |operand, byte| Binding {
            holder: Holder::Operand(operand),
            byte,
            ..self
        };

        Some(match *op {
            Op::Copy(source) | Op::Truncate(_, source) => byte_of(source, self.byte),
            Op::High(source) => byte_of(source, self.byte + size),
            Op::Join(_, low) if self.byte < size / 2 => byte_of(low, self.byte),
            Op::Join(high, _) => byte_of(high, self.byte - size / 2),
            Op::Extend(_, from, source) if self.byte < from.size() as u8 => {
                byte_of(source, self.byte)
            }
            Op::Extend(Sign::Unsigned, ..) => byte_of(Operand::Constant(0), 0),
            Op::Extend(Sign::Signed, from, source) => Binding {
                is_sign: true,
                ..byte_of(source, from.size() as u8 - 1)
            },
            _ => return None,
        })
    }
}

impl Block {
    /// The position among its notes of the one with this mark.
    pub fn note_position(&self, mark: Mark) -> Option<usize> {
        self.notes.iter().position(|note| note.mark == mark)
    }

    pub fn bindings_mut(&mut self) -> impl Iterator<Item = &mut Binding> {
        self.notes.iter_mut().flat_map(|note| &mut note.bindings)
    }

    /// Whatever renames values must do so here too.
    pub fn noted_operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for binding in self.bindings_mut() {
            if let Holder::Operand(operand) = &mut binding.holder {
                visit(operand);
            }
        }
    }

    /// Those of its notes, its instructions and its exit.
    pub fn marks_mut(&mut self, mut visit: impl FnMut(&mut Mark)) {
        for note in &mut self.notes {
            visit(&mut note.mark);
            visit(&mut note.statement);
        }
        for instruction in &mut self.instructions {
            visit(&mut instruction.span.mark);
        }
        visit(&mut self.exit_span.mark);
    }
}

impl Function {
    pub fn noted_operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for block in self.blocks.values_mut() {
            block.noted_operands_mut(&mut visit);
        }
    }

    /// For values that will not be computed, or not in full. Their bindings move to other values
    /// where they can.
    pub fn unbind(&mut self, is_gone: impl Fn(Value) -> bool) {
        if self.outline.is_none() {
            return;
        }

        let definitions = self.definitions();
        let rebind = |mut binding: Binding| {
            while let Some(value) = binding.value().filter(|&value| is_gone(value)) {
                binding = binding.look_through(definitions[value].as_ref()?, self.widths[value])?;
            }
            Some(binding)
        };
        for note in self.blocks.values_mut().flat_map(|block| &mut block.notes) {
            note.bindings = note.bindings.iter().copied().filter_map(rebind).collect();
        }
    }

    /// Gives the mark for a store that is added to the end of a block.
    pub fn note_end_of(&mut self, block: BlockId) -> Mark {
        let Some(outline) = &mut self.outline else {
            return Mark::NONE;
        };
        let block = &mut self.blocks[block];
        let mark = outline.add_mark_like(block.exit_span.mark);
        block.notes.push(Note::new(mark));
        mark
    }

    /// For a copy of one of its blocks, which may yet be joined to the original.
    pub fn mark_afresh(&mut self, copy: &mut Block) {
        let Some(outline) = &mut self.outline else {
            return;
        };
        let mut fresh = SortedMap::new();
        for note in &copy.notes {
            fresh.insert(note.mark, outline.add_mark_like(note.mark));
        }
        copy.marks_mut(|mark| *mark = *fresh.get(mark).unwrap_or(mark));
    }
}
