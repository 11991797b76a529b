//! Encodes the placed items into the ROM image, and checks that everything fits.

use super::Memory;
use super::layout::{Layout, Placed, PlacedBlock, Region};
use crate::diagnostic::Diagnostic;
use crate::encode::Form;
use crate::expr::Expr;
use crate::object::ItemKind;

const MAX_DIAGNOSTICS: usize = 50;

pub(super) struct Image {
    pub bytes: Vec<u8>,
    /// By block and item, where in `bytes` it went.
    pub offsets: Vec<Vec<Option<usize>>>,
}

struct Builder<'a> {
    layout: &'a Layout<'a>,
    memory: &'a Memory,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// The length of lwasm's raw output so far, in which items follow one another whatever their
    /// addresses.
    raw_length: usize,
}

/// Returns the image and warnings.
pub(super) fn build(
    layout: &Layout,
    memory: &Memory,
) -> Result<(Image, Vec<Diagnostic>), Vec<Diagnostic>> {
    let mut builder = Builder {
        layout,
        memory,
        errors: Vec::new(),
        warnings: Vec::new(),
        raw_length: 0,
    };
    let offsets: Vec<Vec<Option<usize>>> = layout
        .blocks
        .iter()
        .map(|block| builder.offsets(block))
        .collect();
    let items = || {
        let blocks = layout.blocks.iter().zip(&offsets);
        blocks.flat_map(|(block, offsets)| {
            block
                .items
                .iter()
                .zip(offsets)
                .map(move |(placed, offset)| (block, placed, *offset))
        })
    };
    let length = items()
        .filter_map(|(_, placed, offset)| Some(offset? + placed.size as usize))
        .max()
        .unwrap_or(0);
    builder.check_totals(length);
    if !builder.errors.is_empty() {
        return Err(builder.errors);
    }
    let mut bytes = vec![memory.fill; length];
    let mut owners: Vec<Option<(usize, &Placed)>> = vec![None; length];
    for (block, placed, offset) in items() {
        builder.check_operand(block.object, placed);
        let Some(offset) = offset else { continue };
        let range = offset..offset + placed.size as usize;
        if let Some(&(object, earlier)) = owners[range.clone()].iter().flatten().next() {
            let error = layout.objects[block.object].error(
                format!("this overlaps other bytes at ${:04X}", placed.address),
                &placed.item.span,
            );
            builder.errors.push(error.with_note(
                "they come from here",
                layout.objects[object].place(&earlier.item.span),
            ));
            break;
        }
        owners[range.clone()].fill(Some((block.object, placed)));
        bytes[range].copy_from_slice(&builder.encode(block.object, placed));
    }
    if builder.errors.is_empty() {
        Ok((Image { bytes, offsets }, builder.warnings))
    } else {
        Err(builder.errors)
    }
}

fn is_reserved(placed: &Placed) -> bool {
    matches!(placed.item.kind, ItemKind::Fill { value: None, .. })
}

impl Builder<'_> {
    fn error(&mut self, object: usize, placed: &Placed, message: impl Into<String>) {
        if self.errors.len() < MAX_DIAGNOSTICS {
            self.errors
                .push(self.layout.objects[object].error(message, &placed.item.span));
        }
    }

    fn warn(&mut self, object: usize, placed: &Placed, message: String) {
        if self.warnings.len() < MAX_DIAGNOSTICS {
            self.warnings
                .push(self.layout.objects[object].warning(message, &placed.item.span));
        }
    }

    fn offsets(&mut self, block: &PlacedBlock) -> Vec<Option<usize>> {
        let mut after_org = true;
        let offset = |placed: &Placed| {
            after_org |= matches!(placed.item.kind, ItemKind::Org(_));
            (placed.size > 0)
                .then(|| self.offset(block, placed, std::mem::take(&mut after_org)))
                .flatten()
        };
        block.items.iter().map(offset).collect()
    }

    fn offset(&mut self, block: &PlacedBlock, placed: &Placed, after_org: bool) -> Option<usize> {
        let rom_start = i64::from(self.memory.rom_start);
        let address = i64::from(placed.address);
        let rom_address = match block.region {
            Region::Rom => address,
            Region::InitialisedRam => {
                address - i64::from(self.layout.data_address) + i64::from(self.layout.load_address)
            }
            Region::AbsoluteRam => return None,
            Region::ZeroedRam => {
                if !is_reserved(placed)
                    && !matches!(
                        placed.item.kind,
                        ItemKind::Fill { .. } | ItemKind::Align { .. }
                    )
                {
                    self.error(
                        block.object,
                        placed,
                        "`bss` only reserves room: put initial values in `rwdata`",
                    );
                }
                return None;
            }
            Region::Absolute if !self.layout.objects[block.object].places_org => {
                return self.raw_offset(block, placed, after_org);
            }
            Region::Absolute if is_reserved(placed) && !self.memory.is_rom(placed.address) => {
                return None;
            }
            Region::Absolute if after_org && !self.memory.is_rom(placed.address) => {
                self.error(
                    block.object,
                    placed,
                    format!("these bytes are at ${address:04X}, which is not in ROM"),
                );
                return None;
            }
            Region::Absolute => address,
        };
        usize::try_from(rom_address - rom_start).ok()
    }

    fn raw_offset(
        &mut self,
        block: &PlacedBlock,
        placed: &Placed,
        after_org: bool,
    ) -> Option<usize> {
        if self.raw_length == 0 && is_reserved(placed) {
            return None;
        }
        let offset = self.raw_length;
        self.raw_length += placed.size as usize;
        let lands_at = offset + usize::from(self.memory.rom_start);
        if after_org && self.memory.is_rom(placed.address) && lands_at != placed.address as usize {
            let message = format!(
                "this is assembled for ${:04X} but lands at ${lands_at:04X}: as in lwasm, `org` leaves no gap without `pragma placeorg`",
                placed.address
            );
            self.warn(block.object, placed, message);
        }
        Some(offset)
    }

    fn check_totals(&mut self, rom_used: usize) {
        for (name, used, size) in [
            ("ROM", rom_used, self.memory.rom_size),
            ("RAM", self.layout.ram_used, self.memory.ram_size),
        ] {
            if used > size {
                let message = format!(
                    "the program needs {used} bytes of {name}, {} more than the {size} there are",
                    used - size
                );
                self.errors.push(Diagnostic::error(message, None));
            }
        }
    }

    fn value(&mut self, object: usize, placed: &Placed, expr: &Expr) -> i32 {
        self.layout.evaluate(object, expr).unwrap_or_else(|| {
            self.error(object, placed, "division by zero");
            0
        })
    }

    /// The operands that shape the layout, which made the best of bad ones.
    fn check_operand(&mut self, object: usize, placed: &Placed) {
        match &placed.item.kind {
            ItemKind::Fill { count, .. } => match self.value(object, placed, count) {
                count @ ..0 => {
                    self.error(object, placed, format!("the count is negative: {count}"))
                }
                0..=0x10000 => {}
                count => self.error(
                    object,
                    placed,
                    format!("{count} bytes is more than the 6809 can address"),
                ),
            },
            ItemKind::Org(origin)
                if !(0..=0xFFFF).contains(&self.value(object, placed, origin)) =>
            {
                self.error(object, placed, "an address must be from $0000 to $FFFF");
            }
            _ => {}
        }
    }

    fn encode(&mut self, object: usize, placed: &Placed) -> Vec<u8> {
        let size = placed.size as usize;
        match &placed.item.kind {
            ItemKind::Operation(operation) => {
                let value = operation
                    .value
                    .as_ref()
                    .map_or(0, |expr| self.value(object, placed, expr));
                let mut bytes = Vec::new();
                let forgiven = operation.form == Form::Immediate
                    && self.layout.objects[object].forgives_immediates;
                match operation.encode(placed.width, value, placed.address, &mut bytes) {
                    Err(message) if forgiven => self.warn(object, placed, message),
                    Err(message) => self.error(object, placed, message),
                    Ok(()) => {}
                }
                bytes
            }
            ItemKind::Bytes(bytes) => bytes.clone(),
            ItemKind::Number { value: expr, .. } => {
                let value = self.value(object, placed, expr);
                if (size == 1 && !expr.fits_in_byte(value))
                    || (size == 2 && !(-0x10000..0x10000).contains(&value))
                {
                    self.warn(
                        object,
                        placed,
                        format!(
                            "{value} does not fit in {} bits, so its low bits are used",
                            size * 8
                        ),
                    );
                }
                value.to_be_bytes()[4 - size..].to_vec()
            }
            ItemKind::Fill {
                value: Some(value), ..
            }
            | ItemKind::Align { value, .. } => {
                vec![self.value(object, placed, value) as u8; size]
            }
            ItemKind::Fill { value: None, .. } | ItemKind::Label(_) | ItemKind::Org(_) => {
                vec![0; size]
            }
        }
    }
}
