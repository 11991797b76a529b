//! Blocks of instructions, and how they end.

use super::{Instruction, Mode, flag};
use crate::ir::{BlockId, Condition, Flow, Sign, Table};
use crate::register::{Register, Registers};
use crate::source::Span;

/// When a branch is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Ordered(Condition),
    /// Unlike "less than zero", this needs no clear overflow flag, so it can follow any arithmetic.
    Negative(bool),
}

impl When {
    pub fn negated(self) -> When {
        match self {
            When::Ordered(condition) => When::Ordered(condition.negated()),
            When::Negative(is) => When::Negative(!is),
        }
    }

    fn flags_read(self) -> u8 {
        match self {
            When::Negative(_) => flag::NEGATIVE,
            When::Ordered(condition) => match condition.sign() {
                None => flag::ZERO,
                Some(Sign::Unsigned) => flag::ZERO | flag::CARRY,
                Some(Sign::Signed) => flag::ALL - flag::CARRY,
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    Jump(BlockId),
    Branch(When, BlockId, BlockId),
    /// B holds twice the number of the target. Changes X.
    Table(Vec<BlockId>),
    /// Goes to the first. Only inline assembly jumps to the others.
    Fork(BlockId, Vec<BlockId>),
    /// With a result in these registers. Building the frame turns it into one of those below.
    Return(Registers),
    /// Pulls these registers and the program counter.
    PullAndReturn(Registers),
    ReturnFromInterrupt,
    TailCall(Mode),
    #[default]
    None,
}

impl Exit {
    pub fn targets_mut(&mut self) -> Vec<&mut BlockId> {
        match self {
            Exit::Jump(target) => vec![target],
            Exit::Branch(_, yes, no) => vec![yes, no],
            Exit::Table(targets) => targets.iter_mut().collect(),
            Exit::Fork(next, others) => std::iter::once(next).chain(others).collect(),
            _ => Vec::new(),
        }
    }

    /// Each one once.
    pub fn targets(&self) -> Vec<BlockId> {
        let mut targets = Vec::new();
        for &mut target in self.clone().targets_mut() {
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        targets
    }

    pub fn reads(&self) -> (Registers, u8) {
        match self {
            Exit::Branch(when, ..) => (Registers::NONE, when.flags_read()),
            Exit::Table(_) => (Register::B.set(), 0),
            Exit::Return(result) => (*result, 0),
            _ => (Registers::NONE, 0),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    pub exit_span: Span,
}

pub type Blocks = Table<BlockId, Block>;

pub fn flow_of(blocks: &Blocks) -> Flow {
    Flow::new(blocks.values().map(|block| block.exit.targets()).collect())
}

/// A guess: each loop runs a few times, and a block that a round can skip runs half as often.
pub fn frequencies(flow: &Flow) -> Table<BlockId, u32> {
    let mut frequencies: Table<BlockId, u32> = flow
        .loop_depths()
        .values()
        .map(|&depth| [2, 12, 48, 128][depth.min(3) as usize])
        .collect();
    let mut is_settled = frequencies.alike(false);
    for found in flow.loops() {
        for &block in found
            .blocks
            .iter()
            .filter(|&&block| !std::mem::replace(&mut is_settled[block], true))
        {
            frequencies[block] /= if found
                .latches
                .iter()
                .all(|&latch| flow.dominates(block, latch))
            {
                1
            } else {
                2
            };
        }
    }
    frequencies
}
