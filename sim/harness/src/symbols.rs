//! Names for addresses, from any number of symbol files.

use std::sync::Arc;

use vectrex_spec::entries::entry;
use vectrex_spec::symbols::{Symbol, SymbolFile};

use crate::Error;

#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    files: Vec<Arc<SymbolFile>>,
}

/// The name as C spells it.
pub(crate) fn plain_name(symbol: &Symbol) -> &str {
    symbol.name.strip_prefix('_').unwrap_or(&symbol.name)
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

    /// Takes a C name or an assembly label.
    pub fn get(&self, name: &str) -> Result<&Symbol, Error> {
        let c_name = self
            .all()
            .find(|symbol| symbol.name.strip_prefix('_') == Some(name));
        c_name
            .or_else(|| self.all().find(|symbol| symbol.name == name))
            .ok_or_else(|| Error::UnknownName(name.into()))
    }

    pub fn containing(&self, address: u16) -> Option<&Symbol> {
        self.files.iter().find_map(|file| file.containing(address))
    }

    pub fn line_at(&self, address: u16) -> Option<(&str, u32)> {
        self.files.iter().find_map(|file| file.line_at(address))
    }

    /// `main`, `main+12`, `Wait_Recal` or `$0123`.
    pub fn describe(&self, address: u16) -> String {
        match (entry(address), self.containing(address)) {
            (Some(entry), _) => entry.name.into(),
            (_, Some(symbol)) if symbol.address == address => plain_name(symbol).into(),
            (_, Some(symbol)) => format!("{}+{}", plain_name(symbol), address - symbol.address),
            _ => format!("${address:04X}"),
        }
    }
}
