//! Storing a labyrinth's par in the designer's own file.

use super::Labyrinth;
use crate::editing::{edited, set};

impl Labyrinth {
    /// The file with this level's par in place of any earlier one. `None` if the file is not TOML,
    /// or the level has no par.
    pub fn with_par(&self, file: &[u8]) -> Option<Vec<u8>> {
        let par = self.par? as i64;
        edited(file, |document| set(document, "par", par.into()))
    }
}
