//! Reads one function from the IR's text: its heading, its properties and its blocks.

use super::FRAME_NAMES;
use super::cursor::Cursor;
use super::read_instruction::{convention, piece};
use super::read_operand::Scope;
use crate::ir::{
    Block, BlockId, Convention, ENTRY, Frame, Function, Id, Instruction, Module, Op, Slot, SlotId,
    Table, Value, Width, validate,
};
use crate::sorted::SortedSet;
use crate::source::{Result, error};
use std::collections::HashSet;

/// `function LABEL[PIECE, ...] -> RESULT`, then `PROPERTY*`, then `BLOCK+`
///
/// The heading has been read as far as its label.
pub fn read_function(module: &Module, mut heading: Cursor, lines: &[Cursor]) -> Result<Function> {
    let parameters = heading.list(piece)?;
    heading.expect("->")?;
    let result = heading.optional("a width", &Width::ALL)?;
    heading.expect_end()?;

    let mut reader = FunctionReader {
        function: Function {
            blocks: Table::default(),
            widths: Table::default(),
            slots: Table::default(),
            parameters,
            result,
            convention: Convention::Cmoc,
            frame: Frame::Free,
            entry_labels: HashSet::new(),
            is_interrupt: false,
            is_library: false,
            span: heading.span,
            outline: None,
        },
        scope: Scope::new(module),
        values: SortedSet::new(),
        blocks: SortedSet::new(),
    };

    let starts_block = |line: &Cursor| line.is_at_id('b');
    let first_block = lines.iter().position(starts_block);
    let (properties, blocks) = lines.split_at(first_block.unwrap_or(lines.len()));
    for &line in properties {
        reader.property(line)?;
    }
    for lines in blocks.chunk_by(|_, next| !starts_block(next)) {
        reader.block(lines[0], &lines[1..])?;
    }

    reader.check_names()?;
    validate(&reader.function)?;
    Ok(reader.function)
}

struct FunctionReader<'m> {
    function: Function,
    scope: Scope<'m>,
    /// Those that have been defined. The numbers in the text may have gaps.
    values: SortedSet<Value>,
    blocks: SortedSet<BlockId>,
}

/// Sets an entry of a table, which is first made long enough with copies of `filler`.
fn put<K: Id, V: Clone>(table: &mut Table<K, V>, key: K, value: V, filler: V) {
    while table.len() <= key.index() {
        table.push(filler.clone());
    }
    table[key] = value;
}

impl FunctionReader<'_> {
    /// `CONVENTION | frame NAME | interrupt | library | entry STRING | slot SLOT`
    fn property(&mut self, mut line: Cursor) -> Result<()> {
        if line.is_at("convention") {
            self.function.convention = convention(&mut line)?;
        } else if line.eat("frame") {
            self.function.frame = frame(&mut line)?;
        } else if line.eat("interrupt") {
            self.function.is_interrupt = true;
        } else if line.eat("library") {
            self.function.is_library = true;
        } else if line.eat("entry") {
            self.function.entry_labels.insert(line.string()?);
        } else if line.eat("slot") {
            self.slot(&mut line)?;
        } else {
            return line.expected("a property such as `slot`, or a block such as `b0:`");
        }
        line.expect_end()
    }

    /// `sN size NUMBER (argument OFFSET)?`
    fn slot(&mut self, line: &mut Cursor) -> Result<()> {
        let id = SlotId(line.id('s')?);
        if !self.scope.slots.insert(id) {
            return line.error(format!("s{} is declared twice", id.0));
        }

        let unused = Slot {
            size: 0,
            argument_offset: None,
        };
        let mut slot = unused;
        line.expect("size")?;
        slot.size = line.number()?;
        if line.eat("argument") {
            slot.argument_offset = Some(line.number()?);
        }

        put(&mut self.function.slots, id, slot, unused);
        Ok(())
    }

    /// `bN:`, then `INSTRUCTION*`, then `EXIT`
    fn block(&mut self, mut heading: Cursor, lines: &[Cursor]) -> Result<()> {
        let id = BlockId(heading.id('b')?);
        heading.expect(":")?;
        heading.expect_end()?;
        if !self.blocks.insert(id) {
            return heading.error(format!("b{} is defined twice", id.0));
        }

        let Some((&(mut last), instructions)) = lines.split_last() else {
            return heading.error(format!("b{} has no exit", id.0));
        };
        let mut block = Block::default();
        for &line in instructions {
            block.instructions.push(self.instruction(line)?);
        }

        block.exit = self.scope.exit(&mut last)?;
        block.exit_span = last.span;
        last.expect_end()?;

        put(&mut self.function.blocks, id, block, Block::default());
        Ok(())
    }

    /// `(vN:WIDTH =)? OPERATION`
    fn instruction(&mut self, mut line: Cursor) -> Result<Instruction> {
        let mut result = None;
        if line.is_at_id('v') {
            result = Some(self.result(&mut line)?);
        }
        let op = self.scope.op(&mut line)?;
        line.expect_end()?;

        match (&op, result) {
            (Op::Store { .. } | Op::Assembly(_) | Op::Nop, Some(_)) => {
                line.error("this operation has no result")
            }
            (Op::Store { .. } | Op::Assembly(_) | Op::Nop | Op::Call(_), None) | (_, Some(_)) => {
                let span = line.span;
                Ok(Instruction { result, op, span })
            }
            (_, None) => line.error("this operation needs a result, such as `v0:Word =`"),
        }
    }

    fn result(&mut self, line: &mut Cursor) -> Result<Value> {
        let value = Value(line.id('v')?);
        line.expect(":")?;
        let width = line.one_of("a width", &Width::ALL)?;
        line.expect("=")?;

        if !self.values.insert(value) {
            return line.error(format!("v{} is defined twice", value.0));
        }
        put(&mut self.function.widths, value, width, Width::Byte);
        Ok(value)
    }

    /// A value or a block may be used before its definition, so this waits until the end.
    fn check_names(&self) -> Result<()> {
        if !self.blocks.contains(&ENTRY) {
            return error(self.function.span, "the function has no b0 to start in");
        }

        for &(value, span) in &self.scope.used_values {
            if !self.values.contains(&value) {
                return error(span, format!("v{} is not defined", value.0));
            }
        }
        for &(block, span) in &self.scope.used_blocks {
            if !self.blocks.contains(&block) {
                return error(span, format!("b{} is not defined", block.0));
            }
        }
        Ok(())
    }
}

fn frame(line: &mut Cursor) -> Result<Frame> {
    for (name, frame) in FRAME_NAMES {
        if line.eat(name) {
            return Ok(frame);
        }
    }
    line.expected("a kind of frame, such as `Pointer`")
}
