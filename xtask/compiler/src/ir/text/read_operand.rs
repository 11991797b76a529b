//! Reads operands from the IR's text, and looks up the names in them.

use super::cursor::Cursor;
use crate::ir::{BlockId, Module, Object, Operand, SlotId, SymbolId, Value, Width};
use crate::sorted::SortedSet;
use crate::source::{Result, Span};

/// The names that a line may use, and those that lines have used.
pub struct Scope<'m> {
    module: &'m Module,
    pub slots: SortedSet<SlotId>,
    /// Each with the line that uses it.
    pub used_values: Vec<(Value, Span)>,
    pub used_blocks: Vec<(BlockId, Span)>,
}

impl<'m> Scope<'m> {
    /// It starts with the program's symbols, and no slots.
    pub fn new(module: &'m Module) -> Scope<'m> {
        Scope {
            module,
            slots: SortedSet::new(),
            used_values: Vec::new(),
            used_blocks: Vec::new(),
        }
    }

    /// `vN | NUMBER | &OBJECT OFFSET`
    pub fn operand(&mut self, line: &mut Cursor) -> Result<Operand> {
        if line.is_at_id('v') {
            let value = Value(line.id('v')?);
            self.used_values.push((value, line.span));
            Ok(Operand::Value(value))
        } else if line.is_at_number() {
            Ok(Operand::Constant(line.number()?))
        } else if line.eat("&") {
            Ok(Operand::Address(self.object(line)?, offset(line)?))
        } else {
            line.expected("a value, a number or an address")
        }
    }

    pub fn two_operands(&mut self, line: &mut Cursor) -> Result<[Operand; 2]> {
        let first = self.operand(line)?;
        line.expect(",")?;
        Ok([first, self.operand(line)?])
    }

    /// `sN | LABEL`
    pub fn object(&self, line: &mut Cursor) -> Result<Object> {
        if !line.is_at_id('s') {
            return Ok(Object::Symbol(self.symbol(line)?));
        }

        let slot = SlotId(line.id('s')?);
        if !self.slots.contains(&slot) {
            return line.error(format!("s{} has no `slot` line", slot.0));
        }
        Ok(Object::Slot(slot))
    }

    pub fn symbol(&self, line: &mut Cursor) -> Result<SymbolId> {
        let label = line.label()?;
        match self.module.find(label) {
            Some(symbol) => Ok(symbol),
            None => line.error(format!("`{label}` has no `symbol` line")),
        }
    }
}

/// `+NUMBER | -NUMBER`
pub fn offset<T: TryFrom<i64>>(line: &mut Cursor) -> Result<T> {
    let offset = if line.eat("+") {
        i64::from(line.number::<u32>()?)
    } else if line.eat("-") {
        -i64::from(line.number::<u32>()?)
    } else {
        return line.expected("an offset such as `+0`");
    };

    match T::try_from(offset) {
        Ok(offset) => Ok(offset),
        Err(_) => line.error(format!("the offset {offset} is too large")),
    }
}

pub fn width_after_colon(line: &mut Cursor) -> Result<Width> {
    line.expect(":")?;
    line.one_of("a width", &Width::ALL)
}
