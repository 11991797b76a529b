//! The listing: each source line with its address, first bytes and cycles.

use std::fmt::Write;

use super::image::Image;
use super::layout::Layout;
use crate::object::ItemKind;
use vectrex_spec::disassemble;

const BYTES_SHOWN: usize = 6;

#[derive(Clone, Default)]
struct Row {
    address: Option<i32>,
    bytes: Vec<u8>,
    cycles: Option<u8>,
}

pub(super) fn write(layout: &Layout, image: &Image) -> String {
    let mut rows: Vec<Vec<Row>> = layout
        .objects
        .iter()
        .map(|object| vec![Row::default(); object.lines.len()])
        .collect();
    for (block, offsets) in layout.blocks.iter().zip(&image.offsets) {
        for (placed, offset) in block.items.iter().zip(offsets) {
            let row = &mut rows[block.object][placed.item.span.line];
            row.address.get_or_insert(placed.address);
            let bytes = offset.map_or(&[][..], |offset| {
                &image.bytes[offset..offset + placed.size as usize]
            });
            row.bytes.extend(bytes.iter().take(BYTES_SHOWN + 1));
            if matches!(placed.item.kind, ItemKind::Operation(_)) {
                row.cycles =
                    disassemble(bytes, placed.address as u16).map(|decoded| decoded.cycles);
            }
        }
    }
    let mut listing = String::from("addr  bytes        cycles   line  source\n");
    let mut current_file = None;
    for (object, rows) in layout.objects.iter().zip(rows) {
        // Most of a library is not in the program.
        for (line, row) in object
            .lines
            .iter()
            .zip(rows)
            .filter(|(_, row)| !object.library || row.address.is_some())
        {
            if line.caller.is_none()
                && current_file.replace(&line.source().file) != Some(&line.source().file)
            {
                let _ = writeln!(listing, "\n; {}", line.source().file);
            }
            let address = row
                .address
                .map_or(String::new(), |address| format!("{:04X}", address as u16));
            let mut bytes: String = row
                .bytes
                .iter()
                .take(BYTES_SHOWN)
                .map(|byte| format!("{byte:02X}"))
                .collect();
            bytes.extend((row.bytes.len() > BYTES_SHOWN).then_some('+'));
            let cycles = row
                .cycles
                .map_or(String::new(), |cycles| cycles.to_string());
            let expanded = if line.caller.is_some() { '>' } else { ' ' };
            let text = format!(
                "{address:4}  {bytes:13} {cycles:>5} {:>6}{expanded} {}",
                line.source().line,
                line.text
            );
            let _ = writeln!(listing, "{}", text.trim_end());
        }
    }
    listing
}
