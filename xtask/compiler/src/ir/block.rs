//! Basic blocks: runs of instructions that are entered only at the top and left only at the end.

use super::{Exit, Instruction, Note, Object, Op, Operand, id};
use crate::source::Span;
use std::rc::Rc;

id! {
    /// The text form writes it as `b3`.
    BlockId
}

/// The block in which every function starts.
pub const ENTRY: BlockId = BlockId(0);

#[derive(Clone, Default, PartialEq)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    /// The C that the exit comes from.
    pub exit_span: Span,
    /// Only with `-g`.
    pub notes: Vec<Note>,
}

/// Each predecessor of a phi's block, and the operand that the phi takes on coming from there.
pub type PhiInputs = Vec<(BlockId, Operand)>;

impl Block {
    /// Visits the objects that its inline assembly names, which are not among its operands that can
    /// be replaced.
    pub fn assembly_objects_mut(&mut self, mut visit: impl FnMut(&mut Object)) {
        for instruction in &mut self.instructions {
            if let Op::Assembly(assembly) = &mut instruction.op {
                Rc::make_mut(assembly).objects_mut(&mut visit);
            }
        }
    }

    /// A block that has an exit and no instructions.
    pub fn empty(exit: Exit, exit_span: Span) -> Block {
        Block {
            instructions: Vec::new(),
            exit,
            exit_span,
            notes: Vec::new(),
        }
    }

    /// How many phis it starts with.
    pub fn phi_count(&self) -> usize {
        let instructions = self.instructions.iter();
        instructions.take_while(|first| first.op.is_phi()).count()
    }

    /// The inputs of each of its phis.
    pub fn phis_mut(&mut self) -> impl Iterator<Item = &mut PhiInputs> {
        let instructions = self.instructions.iter_mut();
        instructions.filter_map(|instruction| match &mut instruction.op {
            Op::Phi(inputs) => Some(inputs),
            _ => None,
        })
    }

    /// Tells its phis that what came from `from` now comes from `to`.
    pub fn rename_predecessor(&mut self, from: BlockId, to: BlockId) {
        for (source, _) in self.phis_mut().flatten() {
            if *source == from {
                *source = to;
            }
        }
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        for instruction in &self.instructions {
            instruction.op.operands(&mut visit);
        }
        self.exit.operands(visit);
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for instruction in &mut self.instructions {
            instruction.op.operands_mut(&mut visit);
        }
        self.exit.operands_mut(visit);
    }
}

/// The operand that a phi takes on coming from `block`.
pub fn input_from(inputs: &[(BlockId, Operand)], block: BlockId) -> Operand {
    let found = inputs.iter().find(|(source, _)| *source == block);
    let (_, input) = found.expect("a phi has an input for each predecessor");
    *input
}
