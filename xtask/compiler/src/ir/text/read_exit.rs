//! Reads the exits of blocks from the IR's text.

use super::cursor::Cursor;
use super::read_operand::{Scope, width_after_colon};
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::{BlockId, Condition, Exit, Test};
use crate::source::Result;

const CONDITIONS: &[Condition] = &[
    Condition::Equal,
    Condition::NotEqual,
    Condition::Less(Unsigned),
    Condition::Less(Signed),
    Condition::LessOrEqual(Unsigned),
    Condition::LessOrEqual(Signed),
    Condition::Greater(Unsigned),
    Condition::Greater(Signed),
    Condition::GreaterOrEqual(Unsigned),
    Condition::GreaterOrEqual(Signed),
];

impl Scope<'_> {
    /// A name, then operands and blocks with no commas between them.
    pub fn exit(&mut self, line: &mut Cursor) -> Result<Exit> {
        if line.eat("Jump") {
            Ok(Exit::Jump(self.target(line)?))
        } else if line.eat("Branch") {
            self.branch(line)
        } else if line.eat("Switch") {
            self.switch(line)
        } else if line.eat("Table") {
            Ok(Exit::Table {
                index: self.operand(line)?,
                targets: self.targets(line)?,
            })
        } else if line.eat("Fork") {
            Ok(Exit::Fork {
                next: self.target(line)?,
                side_entries: self.targets(line)?,
            })
        } else if line.eat("Return") {
            if line.is_at_end() {
                return Ok(Exit::Return(None));
            }
            Ok(Exit::Return(Some(self.operand(line)?)))
        } else if line.eat("Unreachable") {
            Ok(Exit::Unreachable)
        } else {
            line.expected("an exit such as `Jump`, to end the block")
        }
    }

    /// `CONDITION:WIDTH OPERAND OPERAND YES NO`
    fn branch(&mut self, line: &mut Cursor) -> Result<Exit> {
        let test = Test {
            condition: line.one_of("a condition such as `Less(Signed)`", CONDITIONS)?,
            width: width_after_colon(line)?,
            left: self.operand(line)?,
            right: self.operand(line)?,
        };
        Ok(Exit::Branch {
            test,
            yes: self.target(line)?,
            no: self.target(line)?,
        })
    }

    /// `[CONSTANT, ...]:WIDTH OPERAND BLOCK* DEFAULT`, with a block for each constant.
    fn switch(&mut self, line: &mut Cursor) -> Result<Exit> {
        let constants = line.list(Cursor::number)?;
        let width = width_after_colon(line)?;
        let value = self.operand(line)?;

        let mut cases = Vec::new();
        for constant in constants {
            cases.push((constant, self.target(line)?));
        }

        Ok(Exit::Switch {
            width,
            value,
            cases,
            default: self.target(line)?,
        })
    }

    fn target(&mut self, line: &mut Cursor) -> Result<BlockId> {
        let block = BlockId(line.id('b')?);
        self.used_blocks.push((block, line.span));
        Ok(block)
    }

    /// One block or more.
    fn targets(&mut self, line: &mut Cursor) -> Result<Vec<BlockId>> {
        let mut targets = vec![self.target(line)?];
        while !line.is_at_end() {
            targets.push(self.target(line)?);
        }
        Ok(targets)
    }
}
