//! Lays out structs and unions. Nothing is padded. Bit-fields fill bytes from the top bit down.

use super::types::{BitField, Kind, Layout, Member, Type};
use crate::ir::Width;
use crate::limits;
use crate::source::{Result, Span, error};
use std::collections::HashSet;
use std::rc::Rc;

#[derive(Default)]
pub struct LayoutBuilder {
    is_union: bool,
    layout: Layout,
    names: HashSet<Rc<str>>,
    next_bit: u32,
}

impl LayoutBuilder {
    pub fn new(is_union: bool) -> Self {
        LayoutBuilder {
            is_union,
            ..LayoutBuilder::default()
        }
    }

    pub fn add(
        &mut self,
        name: Option<Rc<str>>,
        ty: Type,
        bit_count: Option<i64>,
        span: Span,
    ) -> Result<()> {
        if let Some(name) = name
            .as_ref()
            .filter(|&name| !self.names.insert(name.clone()))
        {
            return error(span, format!("there is already a member `{name}`"));
        }
        if self.is_union {
            self.next_bit = 0;
        }
        let is_padding = name.is_none() && bit_count.is_some();
        let (offset, bits) = match bit_count {
            Some(count) => self.place_bits(&ty, count, is_padding, span)?,
            None => (self.place_whole(&ty, span)?, None),
        };
        let unit_end = bits.map_or(0, |bits| offset + bits.unit.size() as u32);
        self.layout.size = self
            .layout
            .size
            .max(self.next_bit.div_ceil(8))
            .max(unit_end);
        self.layout.depth = self.layout.depth.max(ty.depth());
        if self.layout.size > limits::OBJECT_BYTES {
            return error(
                span,
                format!(
                    "this makes the type larger than {} bytes",
                    limits::OBJECT_BYTES
                ),
            );
        }
        let ty = if bits.is_some() && matches!(ty.kind, Kind::NaturalEnum) {
            Type {
                kind: Type::UNSIGNED.kind,
                ..ty
            }
        } else {
            ty
        };
        if !is_padding {
            self.layout.members.push(Member {
                name,
                ty,
                offset,
                bits,
            });
        }
        Ok(())
    }

    fn place_whole(&mut self, ty: &Type, span: Span) -> Result<u32> {
        let size = match (&ty.kind, ty.size()) {
            (_, Some(size)) => size,
            (Kind::Array(_, None), _) => 0,
            _ => {
                return error(
                    span,
                    format!("a member cannot have the incomplete type `{ty}`"),
                );
            }
        };
        let offset = self.next_bit.div_ceil(8);
        self.next_bit = (offset + size) * 8;
        Ok(offset)
    }

    /// A field is read through the smallest unit that holds it, and starts a new byte rather than
    /// need a larger one.
    fn place_bits(
        &mut self,
        ty: &Type,
        count: i64,
        is_padding: bool,
        span: Span,
    ) -> Result<(u32, Option<BitField>)> {
        let Some(width) = ty.width().filter(|_| ty.is_integer()) else {
            return error(span, "a bit-field must be an integer");
        };
        if !(i64::from(!is_padding)..=i64::from(width.bits())).contains(&count) {
            return error(
                span,
                format!(
                    "a bit-field of type `{ty}` takes from 1 to {} bits",
                    width.bits()
                ),
            );
        }
        let count = count as u32;
        if count == 0 || self.next_bit % 8 + count > width.bits() {
            self.next_bit = self.next_bit.next_multiple_of(8);
        }
        let (offset, end) = (self.next_bit / 8, self.next_bit % 8 + count);
        let unit = [Width::Byte, Width::Word]
            .into_iter()
            .find(|unit| unit.bits() >= end)
            .unwrap_or(Width::Long);
        self.next_bit += count;
        Ok((
            offset,
            (count > 0).then(|| BitField {
                unit,
                shift: unit.bits() - end,
                count,
            }),
        ))
    }

    pub fn finish(self) -> Layout {
        self.layout
    }
}
