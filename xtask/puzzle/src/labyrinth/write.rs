//! Storing a labyrinth's par in the designer's own file.

use toml_edit::{DocumentMut, value};

use super::Labyrinth;

impl Labyrinth {
    /// The file with this level's par in place of any earlier one. Comments, layout, line endings
    /// and the code page stay. `None` if the file is not TOML, or the level has no par.
    pub fn with_par(&self, file: &[u8]) -> Option<Vec<u8>> {
        let (text, encoding) = rotor_text::decode_with_encoding(file);
        let mut document: DocumentMut = text.parse().ok()?;
        let mut par = value(self.par? as i64);

        let key = document
            .iter()
            .map(|(key, _)| key)
            .find(|key| key.eq_ignore_ascii_case("par"));
        let key = key.unwrap_or("par").to_owned();
        if let Some(old) = document.get(&key).and_then(|item| item.as_value()) {
            *par.as_value_mut()?.decor_mut() = old.decor().clone();
        }
        document[&key] = par;

        let mut written = document.to_string();
        if file.contains(&b'\r') {
            written = written.replace('\n', "\r\n");
        }
        Some(encoding.encode(&written))
    }
}
