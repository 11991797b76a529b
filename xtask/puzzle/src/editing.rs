//! Changing a designer's file, and leaving the rest of it as it was saved.

use toml_edit::{DocumentMut, Item, TableLike, Value};

/// Comments and layout stay. `None` if the file is not TOML, or `edit` gives none.
pub(crate) fn edited(
    file: &[u8],
    edit: impl FnOnce(&mut DocumentMut) -> Option<()>,
) -> Option<Vec<u8>> {
    rewritten(file, |text| {
        let mut document: DocumentMut = text.parse().ok()?;
        edit(&mut document)?;
        Some(document.to_string())
    })
}

/// Line endings and a byte order mark stay. So does a code page, since it may have been guessed
/// wrongly.
pub(crate) fn rewritten(
    file: &[u8],
    rewrite: impl FnOnce(String) -> Option<String>,
) -> Option<Vec<u8>> {
    let (text, encoding) = rotor_text::decode_with_encoding(file);
    let written = rewrite(text)?;

    // The encoder writes neither UTF-16 nor a mark.
    let encode = |text: &str| match file {
        [0xFF, 0xFE, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text),
    };
    let mark = match file {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0xEF, 0xBB, 0xBF, ..] => "\u{FEFF}",
        _ => "",
    };

    let holds = |sign: &str| {
        let unit = encode(sign);
        file.chunks(unit.len()).any(|present| present == unit)
    };
    let ending = match (holds("\r"), holds("\n")) {
        (true, true) => "\r\n",
        (true, false) => "\r",
        (false, _) => "\n",
    };
    Some(encode(&format!("{mark}{}", written.replace('\n', ending))))
}

/// Keys may be in any letter case.
pub(crate) fn item<'t>(table: &'t mut dyn TableLike, wanted: &str) -> Option<&'t mut Item> {
    let (_, item) = table
        .iter_mut()
        .find(|(key, _)| key.eq_ignore_ascii_case(wanted))?;
    Some(item)
}

/// The spaces and comments round it stay.
pub(crate) fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

pub(crate) fn set(document: &mut DocumentMut, key: &str, value: Value) -> Option<()> {
    match item(document.as_table_mut(), key) {
        Some(present) => replace(present.as_value_mut()?, value),
        None => document[key] = Item::Value(value),
    }
    Some(())
}
