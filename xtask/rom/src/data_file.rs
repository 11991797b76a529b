//! A file that a build turns into a table: a level, line art or settings.

use std::fmt::Display;
use std::path::Path;

use rotor_text::Reader;

use crate::Error;

#[derive(Clone, Debug, Default)]
pub struct DataFile {
    /// As messages show it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl DataFile {
    /// No level or picture has reason to be larger.
    pub const MOST_MIB: u64 = 1;

    pub(crate) fn read(reader: &dyn Reader, path: &Path) -> Result<Self, Error> {
        Ok(Self {
            name: path.display().to_string(),
            bytes: reader.read(path, Self::MOST_MIB)?,
        })
    }

    pub(crate) fn text(&self) -> String {
        rotor_text::decode(&self.bytes)
    }

    pub(crate) fn fault(&self, message: impl Display) -> Error {
        Error::Source(format!("{}: {message}", self.name))
    }
}
