//! Copies, clears and initialises whole objects, such as arrays and structs.

use super::Lowering;
use super::place::Place;
use crate::check::tree::Initialiser;
use crate::check::types::Type;
use crate::ir::{Operand, Width};
use crate::library::Routine;
use std::ops::Range;

/// Up to this many bytes are copied or cleared on the spot. More are left to the runtime.
const UNROLLED_BYTES: u32 = 8;

/// As much of an object as one load or store can move.
pub struct Chunk {
    pub offset: u32,
    pub width: Width,
}

/// Covers `size` bytes with words, and a byte if one is left.
pub fn chunks(size: u32) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    let mut offset = 0;
    while offset < size {
        let width = if size - offset == 1 {
            Width::Byte
        } else {
            Width::Word
        };
        chunks.push(Chunk { offset, width });
        offset += width.size() as u32;
    }
    chunks
}

impl Lowering<'_> {
    /// Fills `target` from `source`, which is at least as large.
    pub(super) fn copy(&mut self, target: &Place, source: &Place) {
        let size = target.ty.size().unwrap_or(0);
        if size > UNROLLED_BYTES {
            let arguments = [target.address, source.address, Operand::Constant(size)];
            self.perform(Routine::Copy.call(self.module, &arguments));
            return;
        }

        for Chunk { offset, width } in chunks(size) {
            let from = self.add_offset(source.address, offset);
            let value = self.load(width, from, source.ty.is_volatile());
            let to = self.add_offset(target.address, offset);
            self.store(width, to, value, target.ty.is_volatile());
        }
    }

    /// The value of a struct is its address, which does not show that it is volatile. So a small
    /// one is read into a copy at once. A large one is read by a call, which is never left out.
    pub(super) fn read_aggregate(&mut self, place: &Place) -> Operand {
        let size = place.ty.size().unwrap_or(0);
        if !place.ty.is_volatile() || !place.ty.is_record() || size > UNROLLED_BYTES {
            return place.address;
        }

        let address = self.function.add_temporary(size as u16);
        self.copy(&Place::new(address, place.ty.unqualified()), place);
        address
    }

    /// Gives its first value to the variable of type `whole` at `start`.
    pub(super) fn initialise(&mut self, start: Operand, whole: &Type, parts: &[Initialiser]) {
        // What the parts leave out is zero. One run is cleared for all the gaps, even if that takes
        // in some bytes that are then set.
        let gaps = extent_of_gaps(whole, parts);
        let first_gap = self.add_offset(start, gaps.start);
        self.clear(first_gap, gaps.end - gaps.start);

        for part in parts {
            let value = self.value(&part.value);

            // Whether the store is volatile depends on the variable, not on the value.
            let mut ty = part.value.ty.unqualified();
            ty.qualifiers.is_volatile = whole.is_volatile();
            let place = Place {
                address: self.add_offset(start, part.offset),
                ty,
                bits: part.bits,
            };
            self.write(&place, value);
        }
    }

    fn clear(&mut self, start: Operand, size: u32) {
        if size > UNROLLED_BYTES {
            let arguments = [start, Operand::Constant(size)];
            self.perform(Routine::Clear.call(self.module, &arguments));
            return;
        }

        let is_volatile = false;
        for Chunk { offset, width } in chunks(size) {
            let address = self.add_offset(start, offset);
            self.store(width, address, Operand::Constant(0), is_volatile);
        }
    }
}

/// From the first byte that the parts do not wholly set, to the last.
fn extent_of_gaps(whole: &Type, parts: &[Initialiser]) -> Range<u32> {
    let mut is_gap = vec![true; whole.size().unwrap_or(0) as usize];
    for part in parts {
        // A bit-field keeps the other bits of its bytes, so those must be cleared first.
        if part.bits.is_some() {
            continue;
        }
        let bytes = is_gap.iter_mut().skip(part.offset as usize);
        for byte in bytes.take(part.size() as usize) {
            *byte = false;
        }
    }

    let first = is_gap.iter().position(|&gap| gap);
    let last = is_gap.iter().rposition(|&gap| gap);
    match (first, last) {
        (Some(first), Some(last)) => first as u32..last as u32 + 1,
        _ => 0..0,
    }
}
