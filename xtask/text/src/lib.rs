//! Files as a library sees them: a [`Reader`] that its caller lends it, and the text of a file's
//! bytes, however it was saved.
//!
//! Internal to Rotor: nothing here is a stable interface. It touches no disk.

mod reader;

pub use reader::{InMemory, Reader};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// How a file stored its characters.
#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// The bytes that such a file holds for `text`. Those for a UTF-16 file are UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let (bytes, ..) = self.0.encode(text);
        bytes.into_owned()
    }
}

/// Every line ending becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = decode_with_encoding(bytes);
    text
}

pub fn decode_with_encoding(bytes: &[u8]) -> (String, Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);

    // DOS editors end a file with Ctrl-Z, and a CRLF file that was converted once more has CR CR
    // LF.
    let text = text
        .trim_end_matches('\u{1A}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    (text, Encoding(encoding))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_the_same_however_it_was_saved() {
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            Vec::from_iter("\u{FEFF}café\r\n\r\nb".encode_utf16().flat_map(unit))
        };
        for saved in [
            &b"caf\xC3\xA9\n\nb"[..],
            b"\xEF\xBB\xBFcaf\xC3\xA9\r\n\r\nb",
            b"caf\xE9\r\rb\x1A",
            b"caf\xE9\r\r\n\r\r\nb",
            &utf16(u16::to_le_bytes),
            &utf16(u16::to_be_bytes),
        ] {
            assert_eq!(decode(saved), "café\n\nb", "{saved:?}");
        }
    }

    /// The bytes are those of the code pages' published tables.
    #[test]
    fn names_saved_by_windows_keep_their_letters() {
        for (saved, name) in [
            (&b"Bob\x92s \x8Aip"[..], "Bob’s Šip"),
            (b"Gr\xF6\xDFe", "Größe"),
            (b"Ni\xF1o", "Niño"),
            (b"\xC9toile filante", "Étoile filante"),
            (b"Nine \x96 \x93ten\x94", "Nine – “ten”"),
            (b"\xCA\xE0\xF0\xF3\xF1\xE5\xEB\xFC", "Карусель"),
        ] {
            let file = [b"name = \"", saved, b"\"\n"].concat();
            let (text, encoding) = decode_with_encoding(&file);
            assert_eq!(text, format!("name = \"{name}\"\n"));
            assert_eq!(encoding.encode(&text), file);
        }
    }
}
