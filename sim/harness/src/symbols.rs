//! Names for addresses, from any number of symbol files. The file that was added first wins.

use std::sync::Arc;

use vectrex_spec::entries::entry;
use vectrex_spec::symbols::{Symbol, SymbolFile, SymbolKind};

use crate::Error;

/// The compiler puts this before every name from C.
const C_PREFIX: char = '_';

#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    /// Shared, so that a session is cheap to clone.
    files: Vec<Arc<SymbolFile>>,
}

/// The name as C spells it.
pub(crate) fn plain_name(symbol: &Symbol) -> &str {
    symbol.name.strip_prefix(C_PREFIX).unwrap_or(&symbol.name)
}

impl Symbols {
    pub fn add(&mut self, text: &str) -> Result<(), Error> {
        let file = text
            .parse::<SymbolFile>()
            .map_err(|error| Error::Symbols(error.to_string()))?;
        self.files.push(Arc::new(file));
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.files.iter().flat_map(|file| file.symbols())
    }

    pub fn of_kind(&self, kind: SymbolKind) -> impl Iterator<Item = &Symbol> {
        self.all().filter(move |symbol| symbol.kind == kind)
    }

    /// Takes a C name or, failing that, an assembly label.
    pub fn get(&self, name: &str) -> Result<&Symbol, Error> {
        let is_c_name = |symbol: &&Symbol| symbol.name.strip_prefix(C_PREFIX) == Some(name);
        let is_label = |symbol: &&Symbol| symbol.name == name;

        let found = self
            .all()
            .find(is_c_name)
            .or_else(|| self.all().find(is_label));
        found.ok_or_else(|| Error::UnknownName(name.into()))
    }

    pub fn containing(&self, address: u16) -> Option<&Symbol> {
        self.files.iter().find_map(|file| file.containing(address))
    }

    pub fn line_at(&self, address: u16) -> Option<(&str, u32)> {
        self.files.iter().find_map(|file| file.line_at(address))
    }

    /// `main`, `main+12` or `Wait_Recal`.
    pub fn name_of(&self, address: u16) -> Option<String> {
        if let Some(entry) = entry(address) {
            return Some(entry.name.into());
        }

        let symbol = self.containing(address)?;
        let name = plain_name(symbol);
        match address - symbol.address {
            0 => Some(name.into()),
            offset => Some(format!("{name}+{offset}")),
        }
    }

    /// Its name, or else as in `$0123`.
    pub fn describe(&self, address: u16) -> String {
        self.name_of(address)
            .unwrap_or_else(|| format!("${address:04X}"))
    }
}
