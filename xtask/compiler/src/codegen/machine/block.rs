//! Basic blocks of instructions, how they end, and functions made of them.

use super::{Addressing, Instruction, flag};
use crate::ir::{BlockId, Condition, Flow, Sign, Slot, SlotId, Table};
use crate::register::{Register, Registers};
use crate::source::Span;

/// What the flags must show for a branch to be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BranchCondition {
    /// The outcome of a comparison: `beq`, `blt`, `bhi` and so on.
    Compared(Condition),
    /// `bmi`. Unlike "less than zero", it needs no clear overflow flag, so it can follow any
    /// arithmetic.
    Negative,
    /// `bpl`
    NotNegative,
}

impl BranchCondition {
    pub fn negated(self) -> Self {
        match self {
            Self::Compared(condition) => Self::Compared(condition.negated()),
            Self::Negative => Self::NotNegative,
            Self::NotNegative => Self::Negative,
        }
    }

    fn flags_read(self) -> u8 {
        match self {
            Self::Negative | Self::NotNegative => flag::NEGATIVE,
            Self::Compared(condition) => match condition.sign() {
                None => flag::ZERO,
                Some(Sign::Unsigned) => flag::ZERO | flag::CARRY,
                Some(Sign::Signed) => flag::ALL_BUT_CARRY,
            },
        }
    }
}

/// Where control goes after a block's last instruction.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Exit {
    Jump(BlockId),
    Branch {
        condition: BranchCondition,
        yes: BlockId,
        no: BlockId,
    },
    /// A jump table. B holds twice the number of the target. It changes X.
    Table(Vec<BlockId>),
    /// Goes to `next`. Only inline assembly jumps to the side entries.
    Fork {
        next: BlockId,
        side_entries: Vec<BlockId>,
    },
    /// With a result in these registers. Building the frame turns it into one of those below.
    Return(Registers),
    /// Pulls these registers and the program counter.
    PullAndReturn(Registers),
    ReturnFromInterrupt,
    /// Jumps to a function, which then returns to this one's caller.
    TailCall(Addressing),
    /// No instruction: control never gets here, or runs on into whatever follows.
    #[default]
    None,
}

impl Exit {
    pub fn targets_mut(&mut self) -> Vec<&mut BlockId> {
        match self {
            Exit::Jump(target) => vec![target],
            Exit::Branch { yes, no, .. } => vec![yes, no],
            Exit::Table(targets) => targets.iter_mut().collect(),
            Exit::Fork { next, side_entries } => {
                std::iter::once(next).chain(side_entries).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The blocks that it can lead to, without repeats.
    pub fn targets(&self) -> Vec<BlockId> {
        // Nearly every exit is one of these, and this runs for each block in each pass.
        match *self {
            Exit::Jump(target) => return vec![target],
            Exit::Branch { yes, no, .. } if yes != no => return vec![yes, no],
            _ => {}
        }

        let mut targets = Vec::new();
        for &mut target in self.clone().targets_mut() {
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        targets
    }

    pub fn is_table(&self) -> bool {
        matches!(self, Exit::Table(_))
    }

    pub fn registers_read(&self) -> Registers {
        match self {
            Exit::Table(_) => Register::B.set(),
            Exit::Return(result) => *result,
            _ => Registers::NONE,
        }
    }

    pub fn flags_read(&self) -> u8 {
        match self {
            Exit::Branch { condition, .. } => condition.flags_read(),
            _ => flag::NONE,
        }
    }
}

#[derive(Clone, Default)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    pub exit_span: Span,
}

pub type Blocks = Table<BlockId, Block>;

/// The control-flow graph.
pub fn flow_of(blocks: &Blocks) -> Flow {
    Flow::new(blocks.values().map(|block| block.exit.targets()).collect())
}

/// A function's instructions, before its frame is laid out.
pub struct MachineCode {
    pub blocks: Blocks,
    pub slots: Table<SlotId, Slot>,
    /// The slots from here on hold spilled variables, so no pointer reaches them.
    pub first_spill_slot: SlotId,
}
