//! Functions: their blocks, their stack slots, and how they are entered.

use super::{
    Assembly, Block, BlockId, Builder, Convention, ENTRY, Exit, Instruction, Object, Op, Operand,
    Outline, Piece, Table, Value, Width, id,
};
use crate::source::Span;
use std::collections::HashSet;

id! {
    /// The text form writes it as `s3`.
    SlotId
}

/// A piece of the stack frame, such as a local variable.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    /// In bytes.
    pub size: u16,
    /// Set for a place among the arguments that the caller pushed: how far it is past the first.
    pub argument_offset: Option<u16>,
}

/// What a function's entry and exit must look like.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Frame {
    /// The code generator may do as it likes.
    #[default]
    Free,
    /// It reads its arguments where the caller pushed them, as one with `...` does.
    StackArguments,
    /// It keeps the convention that it is declared with, since its assembly may count on that.
    Declared,
    /// CMOC's frame, with U pointing at it: inline assembly expects that, and `longjmp` finds its
    /// variables there.
    Pointer,
    /// An `asm` function: nothing is added to its body, except `rts` if it `returns`.
    Naked { returns: bool },
}

#[derive(Clone, PartialEq)]
pub struct Function {
    /// A block that is no longer used stays here, empty, so that the others keep their numbers.
    pub blocks: Table<BlockId, Block>,
    /// The width of each value. Pushing onto this makes a new value.
    pub widths: Table<Value, Width>,
    pub slots: Table<SlotId, Slot>,
    pub parameters: Vec<Piece>,
    pub result: Option<Width>,
    pub convention: Convention,
    pub frame: Frame,
    /// The labels in its inline assembly at which other assembly may enter it.
    pub entry_labels: HashSet<String>,
    pub is_interrupt: bool,
    /// Its source is vxcc's own, which users cannot open.
    pub is_library: bool,
    pub span: Span,
    /// Only with `-g`, and then not for the library.
    pub outline: Option<Box<Outline>>,
}

/// The operation that defines each value, as it was when the table was made.
pub type Definitions = Table<Value, Option<Op>>;

impl Definitions {
    /// `None` for an operand that is no value, and for a value that is newer than the table.
    pub fn of(&self, operand: Operand) -> Option<&Op> {
        self.get(operand.value()?)?.as_ref()
    }
}

impl Function {
    /// Those of all its blocks, whether they can be reached or not.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.values().flat_map(|block| &block.instructions)
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        for block in self.blocks.values() {
            block.operands(&mut visit);
        }
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for block in self.blocks.values_mut() {
            block.operands_mut(&mut visit);
        }
    }

    /// CMOC's assembly may jump between its blocks and keep values in registers, so such a function
    /// is left as written. One that calls `setjmp` counts too.
    pub fn has_assembly(&self) -> bool {
        matches!(self.frame, Frame::Pointer | Frame::Naked { .. })
    }

    /// Its statements of assembly, in either style.
    pub fn assemblies(&self) -> impl Iterator<Item = &Assembly> {
        self.instructions()
            .filter_map(|instruction| match &instruction.op {
                Op::Assembly(assembly) => Some(&**assembly),
                _ => None,
            })
    }

    /// Whether it may do anything that its IR does not show.
    pub fn has_any_assembly(&self) -> bool {
        self.has_assembly() || self.assemblies().next().is_some()
    }

    /// The width of an instruction's result, if it has one.
    pub fn result_width(&self, instruction: &Instruction) -> Option<Width> {
        instruction.result.map(|value| self.widths[value])
    }

    /// How many operands name each value.
    pub fn use_counts(&self) -> Table<Value, u32> {
        let mut counts = self.widths.alike(0);
        self.operands(|operand| {
            if let Operand::Value(value) = operand {
                counts[value] += 1;
            }
        });
        counts
    }

    /// How many operands name each slot.
    pub fn slot_use_counts(&self) -> Table<SlotId, u32> {
        let mut counts = self.slots.alike(0);
        self.operands(|operand| {
            if let Operand::Address(Object::Slot(slot), _) = operand {
                counts[slot] += 1;
            }
        });
        counts
    }

    /// The block that defines each value.
    pub fn defining_blocks(&self) -> Table<Value, BlockId> {
        let mut defining_blocks = self.widths.alike(ENTRY);
        for (id, block) in self.blocks.iter() {
            for instruction in &block.instructions {
                if let Some(value) = instruction.result {
                    defining_blocks[value] = id;
                }
            }
        }
        defining_blocks
    }

    /// A copy of the operation that defines each value.
    pub fn definitions(&self) -> Definitions {
        let mut definitions = self.widths.alike(None);
        for instruction in self.instructions() {
            if let Some(value) = instruction.result {
                definitions[value] = Some(instruction.op.clone());
            }
        }
        definitions
    }

    /// Adds an instruction to the end of `block`, and gives its result.
    pub fn append(&mut self, block: BlockId, width: Width, op: Op) -> Operand {
        Builder::before_exit(self, block).compute(width, op)
    }

    /// Leaves a block with no instructions, and gives those that it had.
    pub fn take_instructions(&mut self, block: BlockId) -> Vec<Instruction> {
        std::mem::take(&mut self.blocks[block].instructions)
    }

    /// Adds a slot for the compiler's own use, and gives its address.
    pub fn add_temporary(&mut self, size: u16) -> Operand {
        let slot = self.slots.push(Slot {
            size,
            argument_offset: None,
        });
        Operand::slot(slot)
    }

    /// Puts an empty block on the edge between two blocks, and gives it.
    pub fn split_edge(&mut self, from: BlockId, to: BlockId) -> BlockId {
        let span = self.blocks[from].exit_span;
        let middle = self.blocks.push(Block::empty(Exit::Jump(to), span));

        self.blocks[from].exit.retarget(to, middle);
        self.blocks[to].rename_predecessor(from, middle);
        middle
    }

    /// For a pass that is putting a block's instructions back one by one, and needs a branch among
    /// them. Gives the block that is to get the rest.
    pub fn split_at_end(&mut self, id: BlockId) -> BlockId {
        self.split_block(id, self.blocks[id].instructions.len())
    }

    /// Moves a block's instructions from `position` on, and its exit, to a new block, and gives
    /// that. What is left jumps to it.
    pub fn split_block(&mut self, id: BlockId, position: usize) -> BlockId {
        let head = &mut self.blocks[id];
        let last_kept = head.instructions[..position].last();
        let last_note = last_kept.and_then(|last| head.note_position(last.span.mark));
        let tail = Block {
            notes: head.notes.split_off(last_note.map_or(0, |last| last + 1)),
            instructions: head.instructions.split_off(position),
            exit: std::mem::take(&mut head.exit),
            exit_span: head.exit_span,
        };
        let targets = tail.exit.targets();
        let tail = self.blocks.push(tail);

        self.blocks[id].exit = Exit::Jump(tail);
        for target in targets {
            self.blocks[target].rename_predecessor(id, tail);
        }
        tail
    }
}
