//! Names, literals, members, calls and assignments.

use super::conversion::address;
use super::tree::{Expression, Node};
use super::types::{Kind, Signature, Type};
use super::{Checker, Meaning, Storage};
use crate::ir::{Convention, Definition, Sign, Width};
use crate::preprocess::literal::{NO_LONG_LONG, Number};
use crate::source::{Result, Span, error, wrong_argument_count};
use std::rc::Rc;

impl Checker<'_, '_> {
    pub fn name(&mut self, name: &str, span: Span) -> Result<Expression> {
        let Some(binding) = self.lookup(name).cloned() else {
            return error(span, format!("`{name}` is not declared"));
        };
        let node = match binding.meaning {
            Meaning::Enumerator(value) => return Ok(Expression::integer(value, binding.ty, span)),
            Meaning::Typedef => {
                return error(span, format!("expected a value, but `{name}` is a type"));
            }
            Meaning::Local(slot) => {
                self.unused_locals.remove(&slot);
                Node::Local(slot)
            }
            Meaning::Global(symbol) => match self.module.symbols[symbol].definition {
                // Such variables overlap, which the optimiser sees only in their addresses.
                Definition::Fixed(address) if binding.ty.signature().is_none() => {
                    Node::Dereference(Box::new(Expression::integer(
                        address.into(),
                        binding.ty.pointer(),
                        span,
                    )))
                }
                _ => {
                    self.relied_on
                        .entry(symbol)
                        .or_insert_with(|| binding.clone());
                    Node::Global(symbol)
                }
            },
        };
        Ok(Expression::new(node, binding.ty, span))
    }

    /// Old C takes an unknown name that is called for a function giving `int`.
    pub fn declare_by_calling(&mut self, name: &Rc<str>, span: Span) -> Result<()> {
        self.warn(span, format!("`{name}` is called before it is declared"));
        let signature = Signature {
            result: Type::INT,
            parameters: None,
            is_variadic: false,
            convention: Convention::Cmoc,
        };
        self.declare_global(
            name,
            Type::plain(Kind::Function(Rc::new(signature))),
            Storage::Extern,
            span,
        )
        .map(drop)
    }

    pub fn number(&mut self, number: &Number, span: Span) -> Result<Expression> {
        use {Sign::*, Width::*};
        if number.longs > 1 && number.value <= u32::MAX.into() {
            self.warn(span, "there is no `long long`, so this number is a `long`");
        }
        let may_lose_sign =
            number.is_unsigned || !number.is_decimal || self.rules.decimal_may_be_unsigned;
        let fits = |&(width, sign): &(Width, Sign)| {
            let is_allowed = if sign == Signed {
                !number.is_unsigned
            } else {
                may_lose_sign || width == Long
            };
            is_allowed
                && (number.longs == 0 || width == Long)
                && number.value <= width.bounds(sign).1 as u64
        };
        match [
            (Word, Signed),
            (Word, Unsigned),
            (Long, Signed),
            (Long, Unsigned),
        ]
        .into_iter()
        .find(fits)
        {
            None if number.longs > 1 => error(span, NO_LONG_LONG),
            Some((width, sign)) => Ok(Expression::integer(
                number.value as i64,
                Type::integer(width, sign),
                span,
            )),
            None => error(span, "this number does not fit in 32 bits"),
        }
    }

    pub fn character(&mut self, bytes: &[u8], span: Span) -> Result<Expression> {
        let [byte] = bytes else {
            return error(span, "a character constant holds exactly one byte");
        };
        let character = Expression::integer((*byte).into(), self.plain_char(), span);
        Ok(self.promoted(character))
    }

    pub fn string(&mut self, mut bytes: Vec<u8>, span: Span) -> Expression {
        bytes.push(0);
        let ty = self.plain_char().array(Some(bytes.len() as u32));
        Expression::new(Node::Global(self.module.string(bytes, span)), ty, span)
    }

    pub fn size_of(&self, ty: &Type, span: Span) -> Result<Expression> {
        match ty.size() {
            Some(size) => Ok(Expression::integer(size.into(), Type::UNSIGNED, span)),
            None => error(span, format!("the size of `{ty}` is not known here")),
        }
    }

    /// As in CMOC and gcc, `sizeof` and pointer arithmetic take `void` and functions for one byte.
    pub fn stride(&self, ty: &Type, span: Span) -> Result<Expression> {
        if ty.is_void() || ty.signature().is_some() {
            self.size_of(&Type::BYTE, span)
        } else {
            self.size_of(ty, span)
        }
    }

    pub fn address_of(&mut self, object: Expression, span: Span) -> Result<Expression> {
        if !object.is_lvalue() || object.is_bit_field() {
            return error(span, "this has no address");
        }
        let ty = object.ty.pointer();
        Ok(address(Expression { span, ..object }, ty))
    }

    pub fn dereference(&mut self, pointer: Expression, span: Span) -> Result<Expression> {
        let pointer = self.value(pointer);
        let Some(ty) = pointer.ty.pointee().cloned() else {
            return error(
                span,
                format!("expected a pointer or an array, found `{}`", pointer.ty),
            );
        };
        Ok(Expression::new(
            Node::Dereference(Box::new(pointer)),
            ty,
            span,
        ))
    }

    pub fn member(&mut self, mut object: Expression, name: &str, span: Span) -> Result<Expression> {
        let Kind::Record(record) = &object.ty.kind else {
            let hint = if object.ty.pointee().is_some_and(Type::is_record) {
                "; use `->`"
            } else {
                ""
            };
            return error(
                span,
                format!("expected a struct or a union, found `{}`{hint}", object.ty),
            );
        };
        let Some(path) = record.path_to(name) else {
            return error(span, format!("`{}` has no member `{name}`", record.name));
        };
        for index in path {
            let Kind::Record(record) = &object.ty.kind else {
                break;
            };
            let member = record.members()[index].clone();
            let (ty, span) = (
                member
                    .ty
                    .qualified(object.ty.is_const, object.ty.is_volatile),
                object.span.to(span),
            );
            object = Expression::new(
                Node::Member {
                    record: Box::new(object),
                    offset: member.offset,
                    bits: member.bits,
                },
                ty,
                span,
            );
        }
        Ok(object)
    }

    pub fn call(
        &mut self,
        function: Expression,
        given: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        if matches!(function.node, Node::Global(symbol) if self.module.symbols[symbol].is_interrupt)
        {
            return error(
                span,
                "an `interrupt` function cannot be called, since it returns with `rti`",
            );
        }
        let function = self.value(function);
        let Some(signature) = function.ty.pointee().and_then(Type::signature).cloned() else {
            return error(
                function.span,
                format!("expected a function, found `{}`", function.ty),
            );
        };
        let parameters = signature.parameters.as_deref().unwrap_or_default();
        let takes_more = signature.is_variadic || signature.parameters.is_none();
        if given.len() < parameters.len() || given.len() > parameters.len() && !takes_more {
            return error(
                span,
                format!(
                    "this function {}",
                    wrong_argument_count(parameters.len(), given.len())
                ),
            );
        }
        if signature.result.size().is_none() && !signature.result.is_void() {
            return error(
                span,
                format!(
                    "the size of the result, `{}`, is not known here",
                    signature.result
                ),
            );
        }
        let mut arguments = Vec::new();
        for (index, argument) in given.into_iter().enumerate() {
            let argument = self.value(argument);
            self.size_of(&argument.ty, argument.span)?;
            arguments.push(match parameters.get(index) {
                Some(ty) => self.assigned(argument, ty)?,
                None if argument.ty.is_byte() => self.convert(argument, &Type::INT),
                None => argument,
            });
        }
        self.check_printed_text(&function, &arguments);
        self.check_format(&function, &arguments);
        Ok(Expression::new(
            Node::Call {
                function: Box::new(function),
                arguments,
            },
            signature.result.unqualified(),
            span,
        ))
    }

    pub fn assign(&mut self, target: Expression, value: Expression) -> Result<Expression> {
        let span = target.span.to(value.span);
        self.check_writable(&target)?;
        let value = self.assigned(value, &target.ty)?;
        let ty = target.ty.unqualified();
        Ok(Expression::new(
            Node::Assign {
                sides: Box::new([target, value]),
                gives_old_value: false,
            },
            ty,
            span,
        ))
    }

    /// `target += value` and its kind; `++` and `--` too.
    pub fn update(
        &mut self,
        operator: &str,
        target: Expression,
        value: Expression,
        gives_old_value: bool,
    ) -> Result<Expression> {
        let (ty, span) = (target.ty.unqualified(), target.span.to(value.span));
        self.check_writable(&target)?;
        if matches!(operator, "/" | "%") && ty.is_byte() && ty.sign() == Sign::Signed {
            self.unportable(
                span,
                &format!(
                    "takes a signed byte as unsigned in `{operator}=`; write `a = a {operator} b`"
                ),
            );
        } else if operator == ">>" && ty.matches(&Type::integer(Width::Long, Sign::Signed)) {
            self.unportable(
                span,
                "can get `>>=` on a negative `long` wrong; write `a = a >> b`",
            );
        } else if !ty.is_byte()
            && value.ty.is_byte()
            && value.constant().is_some_and(|constant| constant < 0)
        {
            self.unportable(
                span,
                "takes a negative byte constant as unsigned here; cast it to `int`",
            );
        }
        let mut current = Expression::new(Node::Current, ty.clone(), target.span);
        if self.rules.promotes_to_int
            && matches!(target.node, Node::Member { bits: Some(bits), .. } if bits.count < 16)
        {
            current = self.convert(current, &Type::INT);
        }
        let value = self.binary(operator, current, value)?;
        let value = self.convert(value, &ty);
        Ok(Expression::new(
            Node::Assign {
                sides: Box::new([target, value]),
                gives_old_value,
            },
            ty,
            span,
        ))
    }

    fn check_writable(&mut self, target: &Expression) -> Result<()> {
        if !target.is_lvalue() || target.ty.is_array() || target.ty.size().is_none() {
            return error(target.span, "this cannot be assigned to");
        }
        if target.ty.is_const {
            return error(target.span, "this is `const`, so it cannot be changed");
        }
        Ok(())
    }

    pub fn comma(&mut self, first: Expression, second: Expression) -> Expression {
        let second = self.value(second);
        let (ty, span) = (second.ty.clone(), first.span.to(second.span));
        Expression::new(Node::Comma(Box::new([first, second])), ty, span)
    }
}
