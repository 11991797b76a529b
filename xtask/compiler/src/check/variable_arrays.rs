//! Arrays of variable length, which become plain C.
//!
//! They lie in the free RAM after the program's variables, and so grow towards the stack. That way
//! their functions keep frames of a fixed size, and are optimised like any other.
//!
//! ```text
//! void f(int n) {             void f(int n) {
//!                                 base = end;
//!     char row[n];     ->         size = n; row = base; end = row + size;
//!     ...                         ...
//! }                               end = base;
//!                             }
//! ```
//!
//! An array starts where the last one in scope ends. So one in a loop takes the same place in each
//! round, and nothing needs doing at the end of a block.

use super::Checker;
use super::scope::Meaning;
use super::tree::{Expression, Node, Statement};
use super::types::Type;
use crate::ir::{Object, SlotId};
use crate::library::VARIABLE_ARRAYS_END;
use crate::sorted::SortedMap;
use crate::source::{Result, Span};
use std::rc::Rc;

/// Those of the function being read.
#[derive(Default)]
pub struct VariableArrays {
    /// Keeps where the free RAM started when the function was called.
    base: Option<SlotId>,
    /// From the slot with an array's address, to the one with its size in bytes.
    sizes: SortedMap<SlotId, SlotId>,
}

/// What a function with such arrays must do besides its body.
pub struct Bookkeeping {
    pub on_entering: Expression,
    pub on_leaving: Expression,
}

impl Checker<'_, '_> {
    /// Declares `name` as an array of `length` elements. Gives the statement that finds it room.
    pub fn declare_variable_array(
        &mut self,
        name: &Rc<str>,
        ty: Type,
        length: Expression,
        span: Span,
    ) -> Result<Statement> {
        let element = ty.element().expect("only an array has a length");
        let element_size = self.size_of(element, span)?;
        let length = self.integer_operand(length, "[]")?;
        let length = self.convert(length, &Type::UNSIGNED);
        let bytes = self.binary("*", length, element_size)?;
        let free = self.first_free_address(span)?;

        let pointer = element.pointer();
        let start = self.locals.push(pointer.clone());
        let size = self.locals.push(Type::UNSIGNED);
        self.bind(name, Meaning::Local(start), ty, span)?;
        self.variable_arrays.sizes.insert(start, size);

        let span = self.in_scope(span);
        let new_end = self.binary("+", word(start, span), word(size, span))?;
        let end = self.end_of_arrays(span);
        let mut statements = Vec::new();
        for (target, value) in [
            (word(size, span), bytes),
            (word(start, span), free),
            (end, new_end),
        ] {
            statements.push(Statement::Expression(self.assign(target, value)?));
        }

        // A debugger shows it as a pointer.
        self.note_local(name, &pointer, Object::Slot(start));
        Ok(Statement::Block(statements))
    }

    fn first_free_address(&mut self, span: Span) -> Result<Expression> {
        let mut arrays = self.variable_arrays.sizes.iter().rev();
        if let Some((&start, &size)) = arrays.find(|(start, _)| self.scopes.has_local(**start)) {
            return self.binary("+", word(start, span), word(size, span));
        }

        let base = &mut self.variable_arrays.base;
        let base = *base.get_or_insert_with(|| self.locals.push(Type::UNSIGNED));
        Ok(word(base, span))
    }

    fn end_of_arrays(&mut self, span: Span) -> Expression {
        let symbol = self.module.external(VARIABLE_ARRAYS_END, span);
        Expression::new(Node::Global(symbol), Type::UNSIGNED, span)
    }

    /// What the name of a local variable of type `ty` stands for.
    pub(super) fn local(&self, slot: SlotId, ty: Type, span: Span) -> Expression {
        if !self.variable_arrays.sizes.contains_key(&slot) {
            return Expression::new(Node::Local(slot), ty, span);
        }
        let start = Expression::new(Node::Local(slot), ty.pointer(), span);
        Expression::new(Node::Dereference(Box::new(start)), ty, span)
    }

    /// `sizeof operand`, if that is an array of variable length.
    pub fn variable_size(&mut self, operand: &Expression) -> Option<Expression> {
        let Node::Dereference(start) = &operand.node else {
            return None;
        };
        let Node::Local(start) = start.node else {
            return None;
        };

        let size = word(*self.variable_arrays.sizes.get(&start)?, operand.span);
        self.cast(size, &Type::UNSIGNED, operand.span).ok()
    }

    /// For the end of a function. `None` if it has no such array.
    pub fn finish_variable_arrays(&mut self, span: Span) -> Result<Option<Bookkeeping>> {
        let Some(base) = std::mem::take(&mut self.variable_arrays).base else {
            return Ok(None);
        };
        let end = self.end_of_arrays(span);
        Ok(Some(Bookkeeping {
            on_entering: self.assign(word(base, span), end.clone())?,
            on_leaving: self.assign(end, word(base, span))?,
        }))
    }
}

/// A slot that holds an address or a size, as a number.
fn word(slot: SlotId, span: Span) -> Expression {
    Expression::new(Node::Local(slot), Type::UNSIGNED, span)
}
