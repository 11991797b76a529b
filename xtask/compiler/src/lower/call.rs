//! Both ends of a call. Longs and structs travel as words and bytes, and come back through a hidden
//! first argument.

use super::Builder;
use super::place::{Place, pieces};
use crate::check::tree::Expression;
use crate::check::types::Type;
use crate::ir::{Call, Convention, Frame, Op, Operand, Piece, Slot, Width};
use crate::source::{Result, error};

/// The pieces in which a value of type `ty` is passed, each with its offset in the value.
fn pieces_of(ty: &Type) -> Vec<(u32, Piece)> {
    let size = ty.size().unwrap_or(0);
    let piece = |width| match width {
        Width::Byte if size == 1 => Piece::Byte(ty.sign()),
        Width::Byte => Piece::PackedByte,
        _ if size == 2 => Piece::Word,
        _ => Piece::InnerWord,
    };
    pieces(size)
        .map(|(offset, width)| (offset, piece(width)))
        .collect()
}

impl Builder<'_> {
    pub(super) fn receive_parameters(&mut self) -> Result<()> {
        let definition = self.definition;
        let mut parameters: Vec<_> = definition
            .locals
            .iter()
            .take(definition.parameter_count)
            .map(|(slot, ty)| (slot, ty.clone()))
            .collect();
        if definition.result.is_returned_in_memory() {
            let slot = self.function.slots.push(Slot {
                size: 2,
                argument_offset: None,
            });
            parameters.insert(0, (slot, definition.result.pointer()));
            self.result_address = Some(Operand::slot(slot));
        }
        let is_naked = matches!(definition.frame, Frame::Naked { .. });
        if definition.convention == Convention::Gcc && definition.frame == Frame::StackArguments {
            return error(
                definition.span,
                "a `__gcccall` function cannot take a struct or `...`",
            );
        }
        let stay_on_stack = definition.frame != Frame::Free
            && (definition.convention == Convention::Cmoc || is_naked);
        let mut received = Vec::new();
        for (slot, ty) in parameters {
            let size = self.function.slots[slot].size;
            if stay_on_stack {
                self.function.slots[slot].argument_offset =
                    Some(self.argument_bytes.wrapping_add(u16::from(size == 1)));
            }
            self.argument_bytes =
                self.argument_bytes
                    .wrapping_add(if size == 1 { 2 } else { size });
            let mut values = Vec::new();
            for (_, piece) in pieces_of(&ty) {
                let index = self.function.parameters.len();
                self.function.parameters.push(piece);
                values.extend(
                    (!stay_on_stack).then(|| self.compute(piece.width(), Op::Parameter(index))),
                );
            }
            received.push((
                Place {
                    address: Operand::slot(slot),
                    ty,
                    bits: None,
                },
                values,
            ));
        }
        for (place, values) in received {
            let value = match values[..] {
                [whole] => whole,
                [high, low] => self.compute(Width::Long, Op::Join(high, low)),
                _ => continue,
            };
            self.write(&place, value);
        }
        Ok(())
    }

    /// Gives the operand for the function's exit, unless the result goes to memory.
    pub(super) fn give_result(&mut self, result: &Expression) -> Option<Operand> {
        let value = self.value(result);
        let Some(kept) = self.result_address else {
            return result.ty.width().map(|_| value);
        };
        let address = self.compute(
            Width::Word,
            Op::Load {
                address: kept,
                is_volatile: false,
            },
        );
        self.write(
            &Place {
                address,
                ty: result.ty.unqualified(),
                bits: None,
            },
            value,
        );
        None
    }

    pub(super) fn call(
        &mut self,
        function: &Expression,
        given: &[Expression],
        whole: &Expression,
    ) -> Operand {
        let mut arguments = Vec::new();
        for argument in given.iter().rev() {
            let value = self.value(argument);
            for (offset, piece) in pieces_of(&argument.ty).into_iter().rev() {
                arguments.push((
                    piece,
                    self.piece_of(value, &argument.ty, offset, piece.width()),
                ));
            }
        }
        let result = &whole.ty;
        let result_address = result
            .is_returned_in_memory()
            .then(|| self.temporary(result.size().unwrap_or(0)));
        arguments.extend(result_address.map(|address| (Piece::Word, address)));
        arguments.reverse();
        let convention = function
            .ty
            .pointee()
            .and_then(Type::signature)
            .map_or(Convention::Cmoc, |own| own.convention.clone());
        let call = Op::Call(Box::new(Call {
            target: self.value(function),
            arguments,
            convention,
        }));
        self.span = whole.span;
        match result.width().filter(|_| result_address.is_none()) {
            Some(width) => self.compute(width, call),
            None => {
                self.perform(call);
                result_address.map_or(Operand::Constant(0), |address| {
                    self.read(&Place {
                        address,
                        ty: result.clone(),
                        bits: None,
                    })
                })
            }
        }
    }

    fn piece_of(&mut self, value: Operand, ty: &Type, offset: u32, width: Width) -> Operand {
        match ty.width() {
            None => {
                let address = self.offset(value, offset);
                self.compute(
                    width,
                    Op::Load {
                        address,
                        is_volatile: ty.is_volatile,
                    },
                )
            }
            Some(Width::Long) if offset == 0 => self.compute(width, Op::High(value)),
            Some(Width::Long) => self.compute(width, Op::Truncate(Width::Long, value)),
            Some(_) => value,
        }
    }
}
