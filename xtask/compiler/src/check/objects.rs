//! The expressions that lead to objects in memory: names, `&`, `*` and `.`, and their sizes.

use super::scope::{Binding, Meaning};
use super::tree::{Expression, Node};
use super::types::Type;
use super::{Checker, Wanted};
use crate::hints;
use crate::ir::{Definition, SymbolId};
use crate::preprocess::literal::NO_FLOATS;
use crate::source::{Result, Span, error};

impl Checker<'_, '_> {
    pub fn name(&mut self, name: &str, span: Span) -> Result<Expression> {
        let Some(binding) = self.scopes.lookup(name).cloned() else {
            let hint = self.hint_for(name, Wanted::Value);
            return error(span, format!("`{name}` is not declared{hint}"));
        };

        match binding.meaning {
            Meaning::Global(symbol) => Ok(self.global(symbol, binding, span)),
            Meaning::Local(slot) => {
                self.used_locals.insert(slot);
                Ok(self.local(slot, binding.ty, span))
            }
            Meaning::Enumerator(value) => Ok(Expression::integer(value, binding.ty, span)),
            Meaning::Typedef => error(span, format!("expected a value, but `{name}` is a type")),
        }
    }

    fn global(&mut self, symbol: SymbolId, binding: Binding, span: Span) -> Expression {
        let ty = binding.ty.clone();

        // The BIOS's variables overlap each other. The optimiser takes two symbols to be apart, so
        // it must be shown their addresses instead.
        if let Definition::Fixed(address) = self.module.symbols[symbol].definition
            && !ty.is_function()
            && !self.module.symbols[symbol].is_in_direct_page
        {
            let pointer = Expression::integer(address.into(), ty.pointer(), span);
            return Expression::new(Node::Dereference(Box::new(pointer)), ty, span);
        }

        self.relied_on.entry(symbol).or_insert(binding);
        Expression::new(Node::Global(symbol), ty, span)
    }

    /// `&object`
    pub fn address_of(&self, mut object: Expression, span: Span) -> Result<Expression> {
        if !object.is_lvalue() || object.is_bit_field() {
            return error(span, "this has no address");
        }

        object.span = span;
        let ty = object.ty.pointer();
        Ok(address_as(object, ty))
    }

    /// `*pointer`
    pub fn dereference(&self, pointer: Expression, span: Span) -> Result<Expression> {
        let pointer = pointer.decay();
        let Some(ty) = pointer.ty.pointee().cloned() else {
            let message = format!("expected a pointer or an array, found `{}`", pointer.ty);
            return error(span, message);
        };

        let node = Node::Dereference(Box::new(pointer));
        Ok(Expression::new(node, ty, span))
    }

    /// `object.name`, where `name_span` is that of the name alone.
    pub fn member(
        &self,
        mut object: Expression,
        name: &str,
        name_span: Span,
    ) -> Result<Expression> {
        let Some(record) = object.ty.record().cloned() else {
            let mut message = format!("expected a struct or a union, found `{}`", object.ty);
            if object.ty.pointee().is_some_and(Type::is_record) {
                message += "; use `->`";
            }
            return error(name_span, message);
        };
        let Some(path) = record.path_to(name) else {
            let members = record.members().iter();
            let hint = hints::spelling(name, members.filter_map(|member| member.name.as_deref()));
            let hint = hint.unwrap_or_default();
            let message = format!("`{}` has no member `{name}`{hint}", record.name);
            return error(name_span, message);
        };

        let span = object.span.to(name_span);
        for step in path {
            // The members of a `const` struct are `const`.
            let ty = step.member.ty.qualified(object.ty.qualifiers);
            let node = Node::Member {
                record: Box::new(object),
                offset: step.member.offset,
                bits: step.member.bits,
            };
            object = Expression::new(node, ty, span);
        }
        Ok(object)
    }

    /// The size of a type that must be complete here.
    pub fn require_size(&self, ty: &Type, span: Span) -> Result<u32> {
        match ty.size() {
            Some(size) => Ok(size),
            None if ty.is_floating() => error(span, NO_FLOATS),
            None => error(span, format!("the size of `{ty}` is not known here")),
        }
    }

    /// The value of `sizeof`, which is also how far a pointer moves for each element.
    pub fn size_of(&self, ty: &Type, span: Span) -> Result<Expression> {
        // As in CMOC and gcc, `void` and functions count as one byte.
        let size = if ty.is_void() || ty.is_function() {
            1
        } else {
            self.require_size(ty, span)?
        };
        let size_t = Type::UNSIGNED.named_as_in(self.rules);
        Ok(Expression::integer(size.into(), size_t, span))
    }
}

/// The address of `object`, as a pointer of type `ty`.
pub fn address_as(object: Expression, ty: Type) -> Expression {
    let span = object.span;
    match numeric_address(&object) {
        Some(address) => Expression::typed_integer(address, ty, span),
        None => Expression::new(Node::AddressOf(Box::new(object)), ty, span),
    }
}

/// The address of an object, if that is a plain number. This makes `offsetof` a constant.
fn numeric_address(object: &Expression) -> Option<i64> {
    match &object.node {
        Node::Dereference(pointer) => pointer.constant(),
        Node::Member { record, offset, .. } => Some(numeric_address(record)? + i64::from(*offset)),
        _ => None,
    }
}
