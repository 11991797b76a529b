//! Works out the bytes of variables that exist before the program starts.

use super::Checker;
use super::tree::{Expression, Initialiser, Node};
use super::types::Type;
use crate::ir::{Data, Definition, Operator, Pointer, SymbolId, Width, big_endian};
use crate::source::{Result, Span, error};

/// A number, or an address plus a number.
#[derive(Clone, Copy)]
struct Constant {
    base: Option<SymbolId>,
    number: i64,
}

impl Checker<'_, '_> {
    pub fn define_data(
        &mut self,
        symbol: SymbolId,
        ty: &Type,
        parts: Option<&[Initialiser]>,
        span: Span,
    ) -> Result<()> {
        let size = self.size_of(ty, span)?.constant().unwrap_or(0) as usize;
        let (is_constant, element) = (ty.is_const && !ty.is_volatile, ty.innermost_element());
        let element = element.width().map(|width| (width, element.sign()));
        let mut data = Data {
            bytes: vec![0; size],
            is_constant,
            element,
            ..Data::default()
        };
        parts
            .into_iter()
            .flatten()
            .try_for_each(|part| self.store(&mut data, part))?;
        if parts.is_some() && !data.is_constant {
            self.unportable(
                span,
                "never initialises a writable static variable; make it `const`, or assign it in code",
            );
        } else if !data.pointers.is_empty() {
            self.unportable(
                span,
                "cannot put a table of pointers in ROM; use offsets, or a `switch`",
            );
        }
        self.define(symbol, Definition::Data(data), span)
    }

    fn store(&self, data: &mut Data, part: &Initialiser) -> Result<()> {
        let not_constant = || error(part.value.span, "a static variable needs a constant value");
        let start = part.offset as usize;
        let size = part.bits.map_or(part.value.ty.size().unwrap_or(0), |bits| {
            bits.unit.size() as u32
        }) as usize;
        // Only a flexible array member reaches past the end.
        data.bytes.resize(data.bytes.len().max(start + size), 0);
        let bytes = &mut data.bytes[start..start + size];
        if part.value.ty.width().is_none() {
            let Some((source, from)) = self.constant_object(&part.value) else {
                return not_constant();
            };
            bytes
                .iter_mut()
                .zip(&source.bytes[from..])
                .for_each(|(to, from)| *to = *from);
            data.pointers.extend(
                source
                    .pointers
                    .range(from..from + size)
                    .map(|(at, pointer)| (start + at - from, *pointer)),
            );
            return Ok(());
        }
        let Some(constant) = self.evaluate(&part.value) else {
            return not_constant();
        };
        let mut number = constant.number as u32;
        data.pointers.remove(&start);
        if let Some(target) = constant.base {
            if part.bits.is_some() {
                return not_constant();
            }
            data.pointers.insert(
                start,
                Pointer {
                    target,
                    offset: std::mem::take(&mut number) as i16,
                },
            );
        }
        if let Some(bits) = part.bits {
            number = big_endian(bytes) & !bits.mask() | number << bits.shift & bits.mask();
        }
        bytes.copy_from_slice(&number.to_be_bytes()[4 - size..]);
        Ok(())
    }

    /// The bytes from where `pointer` points to the end of that object, if they are known now.
    pub(super) fn constant_bytes_at(&self, pointer: &Expression) -> Option<&[u8]> {
        let Constant { base, number } = self.evaluate(pointer)?;
        let data = self.module.symbols[base?]
            .data()
            .filter(|data| data.is_constant && data.pointers.is_empty())?;
        data.bytes.get(usize::try_from(number).ok()?..)
    }

    /// The constant data in which an lvalue lies, and where.
    fn constant_object(&self, object: &Expression) -> Option<(&Data, usize)> {
        let Constant { base, number } = self.locate(object)?;
        let data = self.module.symbols[base?]
            .data()
            .filter(|data| data.is_constant)?;
        let start = usize::try_from(number).ok()?;
        (start + object.ty.size()? as usize <= data.bytes.len()).then_some((data, start))
    }

    fn locate(&self, object: &Expression) -> Option<Constant> {
        match &object.node {
            Node::Global(symbol) => Some(Constant {
                base: Some(*symbol),
                number: 0,
            }),
            Node::Dereference(pointer) => self.evaluate(pointer),
            Node::Member {
                record,
                offset,
                bits: None,
            } => self.locate(record).map(|start| Constant {
                number: start.number + i64::from(*offset),
                ..start
            }),
            _ => None,
        }
    }

    /// Goes beyond ISO C, as CMOC and gcc do, in reading `const` variables.
    fn evaluate(&self, expression: &Expression) -> Option<Constant> {
        let (width, sign) = (expression.ty.width()?, expression.ty.sign());
        let plain = |bits: u32| {
            Some(Constant {
                base: None,
                number: width.read(bits, sign),
            })
        };
        match &expression.node {
            Node::Integer { value, .. } => plain(*value as u32),
            Node::AddressOf(object) => self.locate(object),
            Node::Cast { operand, .. } => match self.evaluate(operand)? {
                Constant { base: None, number } => plain(number as u32),
                address => (width == Width::Word).then_some(address),
            },
            Node::Conditional(parts) => {
                let test = self.evaluate(&parts[0])?;
                self.evaluate(
                    &parts[if test.base.is_some() || test.number != 0 {
                        1
                    } else {
                        2
                    }],
                )
            }
            Node::Binary(operator, sides) => {
                let (left, right) = (self.evaluate(&sides[0])?, self.evaluate(&sides[1])?);
                let base = match (operator, left.base, right.base) {
                    (_, None, None) => None,
                    (Operator::Subtract, first, second) if first == second => None,
                    (Operator::Add | Operator::Subtract, base, None)
                    | (Operator::Add, None, base) => base,
                    _ => return None,
                };
                Some(Constant {
                    base,
                    ..plain(operator.evaluate(
                        width,
                        width.wrap(left.number),
                        width.wrap(right.number),
                    )?)?
                })
            }
            _ => {
                let (data, start) = self.constant_object(expression)?;
                match data.pointers.get(&start) {
                    Some(pointer) if width == Width::Word => Some(Constant {
                        base: Some(pointer.target),
                        number: pointer.offset.into(),
                    }),
                    Some(_) => None,
                    None => plain(big_endian(&data.bytes[start..][..width.size() as usize])),
                }
            }
        }
    }
}
