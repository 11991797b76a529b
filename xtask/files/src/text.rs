//! From the bytes of a text file to its text.

/// UTF-16 by its byte order mark, UTF-8, or else Latin-1. Every line ending becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(
            bytes.as_chunks().0.iter().copied().map(unit),
        ))
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).map_or_else(
            |_| rest.iter().copied().map(char::from).collect(),
            str::to_owned,
        ),
    };
    // DOS editors end a file with Ctrl-Z, and a CRLF file that was converted once more has CR CR
    // LF.
    text.trim_end_matches('\u{1A}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
