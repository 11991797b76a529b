//! Blocks, how they end, and the functions that they make up.

use super::{
    BlockId, Condition, Convention, ENTRY, Instruction, Op, Operand, Piece, SlotId, Table, Value,
    Width,
};
use crate::source::Span;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub condition: Condition,
    pub width: Width,
    pub left: Operand,
    pub right: Operand,
}

/// How a block ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Exit {
    Jump(BlockId),
    Branch {
        test: Test,
        yes: BlockId,
        no: BlockId,
    },
    Switch {
        width: Width,
        value: Operand,
        cases: Vec<(u32, BlockId)>,
        default: BlockId,
    },
    /// Goes to the target that a byte numbers. The byte is known to be in range.
    Table {
        index: Operand,
        targets: Vec<BlockId>,
    },
    /// Goes to `next`. The other edges are never taken: they stand for the jumps that inline
    /// assembly makes.
    Fork {
        next: BlockId,
        side_entries: Vec<BlockId>,
    },
    Return(Option<Operand>),
    #[default]
    Unreachable,
}

impl Exit {
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Exit::Branch { test, .. } => {
                visit(&mut test.left);
                visit(&mut test.right);
            }
            Exit::Switch { value, .. }
            | Exit::Table { index: value, .. }
            | Exit::Return(Some(value)) => visit(value),
            Exit::Jump(_) | Exit::Fork { .. } | Exit::Return(None) | Exit::Unreachable => {}
        }
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        self.clone().operands_mut(|operand| visit(*operand));
    }

    pub fn targets_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        match self {
            Exit::Jump(target) => visit(target),
            Exit::Branch { yes, no, .. } => [yes, no].into_iter().for_each(visit),
            Exit::Switch { cases, default, .. } => cases
                .iter_mut()
                .map(|(_, target)| target)
                .chain([default])
                .for_each(visit),
            Exit::Table { targets, .. } => targets.iter_mut().for_each(visit),
            Exit::Fork { next, side_entries } => {
                visit(next);
                side_entries.iter_mut().for_each(visit);
            }
            Exit::Return(_) | Exit::Unreachable => {}
        }
    }

    /// Each one once.
    pub fn targets(&self) -> Vec<BlockId> {
        let mut targets = Vec::new();
        self.clone().targets_mut(|target| {
            if !targets.contains(target) {
                targets.push(*target);
            }
        });
        targets
    }

    pub fn retarget(&mut self, from: BlockId, to: BlockId) {
        self.targets_mut(|target| *target = if *target == from { to } else { *target });
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    pub exit_span: Span,
}

impl Block {
    pub fn phi_count(&self) -> usize {
        self.instructions
            .iter()
            .take_while(|instruction| instruction.op.is_phi())
            .count()
    }

    pub fn phis_mut(&mut self) -> impl Iterator<Item = &mut Vec<(BlockId, Operand)>> {
        self.instructions
            .iter_mut()
            .filter_map(|instruction| match &mut instruction.op {
                Op::Phi(inputs) => Some(inputs),
                _ => None,
            })
    }

    pub fn rename_predecessor(&mut self, from: BlockId, to: BlockId) {
        self.phis_mut()
            .flatten()
            .filter(|(source, _)| *source == from)
            .for_each(|(source, _)| *source = to);
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        self.instructions
            .iter()
            .for_each(|instruction| instruction.op.operands(&mut visit));
        self.exit.operands(visit);
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        self.instructions
            .iter_mut()
            .for_each(|instruction| instruction.op.operands_mut(&mut visit));
        self.exit.operands_mut(visit);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub size: u16,
    /// Set for a place among the arguments that the caller pushed: how far it is past the first.
    pub argument_offset: Option<u16>,
}

/// What a function's entry and exit must look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Frame {
    #[default]
    Free,
    /// It reads its arguments where the caller pushed them, as one with `...` does.
    StackArguments,
    /// CMOC's frame, with U pointing at it: inline assembly expects that, and `longjmp` finds its
    /// variables there.
    Pointer,
    /// An `asm` function: nothing is added but the return, if that.
    Naked { returns: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub blocks: Table<BlockId, Block>,
    pub widths: Table<Value, Width>,
    pub slots: Table<SlotId, Slot>,
    pub parameters: Vec<Piece>,
    pub result: Option<Width>,
    pub convention: Convention,
    pub frame: Frame,
    /// The labels in its inline assembly at which other assembly may enter it.
    pub entry_labels: BTreeSet<String>,
    pub is_interrupt: bool,
    /// Its source is vxcc's own, which users cannot open.
    pub is_library: bool,
    pub span: Span,
}

impl Function {
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.values().flat_map(|block| &block.instructions)
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        self.blocks
            .values()
            .for_each(|block| block.operands(&mut visit));
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        self.blocks
            .values_mut()
            .for_each(|block| block.operands_mut(&mut visit));
    }

    /// Assembly may jump between its blocks and keep values in registers, so such a function is
    /// left as written. One that calls `setjmp` counts too.
    pub fn has_assembly(&self) -> bool {
        matches!(self.frame, Frame::Pointer | Frame::Naked { .. })
    }

    pub fn use_counts(&self) -> Table<Value, u32> {
        let mut counts = self.widths.alike(0);
        self.operands(|operand| {
            if let Some(value) = operand.value() {
                counts[value] += 1;
            }
        });
        counts
    }

    /// The block that defines each value.
    pub fn defining_blocks(&self) -> Table<Value, BlockId> {
        let mut homes = self.widths.alike(ENTRY);
        for (id, block) in self.blocks.iter() {
            block
                .instructions
                .iter()
                .filter_map(|instruction| instruction.result)
                .for_each(|value| homes[value] = id);
        }
        homes
    }

    pub fn definitions(&self) -> Table<Value, Option<Op>> {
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
        let (value, span) = (self.widths.push(width), self.blocks[block].exit_span);
        self.blocks[block].instructions.push(Instruction {
            result: Some(value),
            op,
            span,
        });
        Operand::Value(value)
    }

    /// Puts an empty block on the edge between two blocks.
    pub fn split_edge(&mut self, from: BlockId, to: BlockId) -> BlockId {
        let exit_span = self.blocks[from].exit_span;
        let middle = self.blocks.push(Block {
            instructions: Vec::new(),
            exit: Exit::Jump(to),
            exit_span,
        });
        self.blocks[from].exit.retarget(to, middle);
        self.blocks[to].rename_predecessor(from, middle);
        middle
    }
}

/// The operand that a phi takes on coming from `block`.
pub fn input_from(inputs: &[(BlockId, Operand)], block: BlockId) -> Operand {
    inputs
        .iter()
        .find(|(source, _)| *source == block)
        .expect("a phi has an input for each predecessor")
        .1
}
