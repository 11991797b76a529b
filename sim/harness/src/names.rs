//! What a session knows from its symbols: names for addresses, and variables by their names.

use crate::symbols::{Site, is_in_cartridge};
use crate::{Call, Error, Session};

impl Session {
    /// Learns the names in a symbol file or a debug file: the cartridge's, the BIOS's, or each in
    /// turn.
    pub fn add_symbols(&mut self, text: &str) -> Result<(), Error> {
        let mut symbols = self.symbols.clone();
        symbols.add(text, self.console().rom())?;
        self.symbols = symbols;
        Ok(())
    }

    /// A call with its arguments decoded, and with names for the addresses among them.
    pub fn describe_call(&self, call: &Call) -> String {
        let mut text = String::new();
        let symbols = self.symbols.seen_from(Site {
            bank: call.bank,
            address: call.from,
        });
        call.write(&mut text, &symbols)
            .expect("a String takes any text");
        text
    }

    /// An address by name, as `main+12`, or else as `$0123`. It is taken to be in the bank that
    /// shows.
    pub fn describe(&self, address: u16) -> String {
        self.symbols.describe(address)
    }

    /// The source file and line of the instruction at `address`.
    pub fn source_line(&self, address: u16) -> Option<(&str, u32)> {
        self.symbols.line_at(address)
    }

    /// Like [`describe`](Self::describe), for an address in the bank that a [`Call`], a finding or
    /// a probe gave.
    pub fn describe_in(&self, bank: Option<u8>, address: u16) -> String {
        let viewpoint = Site {
            bank,
            ..self.symbols.viewpoint()
        };
        self.symbols.seen_from(viewpoint).describe(address)
    }

    /// Like [`source_line`](Self::source_line), for an instruction in this bank.
    pub fn source_line_in(&self, bank: Option<u8>, address: u16) -> Option<(&str, u32)> {
        self.symbols.line_in(bank, address)
    }

    /// The bank of a function or a table. None if it is there whichever bank shows.
    pub fn bank_of(&self, name: &str) -> Result<Option<u8>, Error> {
        let (symbol, bank) = self.symbols.get(name)?;
        Ok(bank.filter(|_| is_in_cartridge(symbol.address)))
    }

    /// The name of the program that is running, if the debug file is of a cartridge with several.
    #[doc(hidden)]
    pub fn program(&self) -> Option<&str> {
        Some(&self.symbols.program()?.name)
    }

    /// The address of a C variable or function, or of an assembly label.
    pub fn address_of(&self, name: &str) -> Result<u16, Error> {
        let (symbol, _) = self.symbols.get(name)?;
        Ok(symbol.address)
    }

    /// The bytes of a variable or a table.
    pub fn variable(&self, name: &str) -> Result<Vec<u8>, Error> {
        let (symbol, bank) = self.symbols.get(name)?;
        let address = symbol.address;
        // A bare label has no size, and stands for one byte.
        Ok(self
            .bytes(Site { bank, address }, symbol.size.max(1))
            .collect())
    }

    /// A variable of up to four bytes, as an unsigned number.
    pub fn value(&self, name: &str) -> Result<u32, Error> {
        let bytes = self.variable(name)?;
        if bytes.len() > size_of::<u32>() {
            return Err(Error::Size(name.into(), bytes.len()));
        }
        Ok(big_endian(bytes))
    }

    /// Overwrites the start of a variable. Numbers are big-endian.
    pub fn set_variable(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let (symbol, _) = self.symbols.get(name)?;
        if bytes.len() > symbol.size.max(1).into() {
            return Err(Error::Size(name.into(), symbol.size.into()));
        }

        let address = symbol.address;
        self.console_mut().poke(address, bytes);
        Ok(())
    }

    /// The unsigned number in up to four bytes of memory.
    pub(crate) fn number_at(&self, site: Site, width: u16) -> u32 {
        big_endian(self.bytes(site, width))
    }

    fn bytes(&self, site: Site, count: u16) -> impl Iterator<Item = u8> {
        let probe = self.console().probe();
        let bank = site.bank.or(probe.bank()).unwrap_or(0);
        (0..count).map(move |offset| probe.peek_in(bank, site.address.wrapping_add(offset)))
    }
}

fn big_endian(bytes: impl IntoIterator<Item = u8>) -> u32 {
    let mut value = 0;
    for byte in bytes {
        value = (value << 8) | u32::from(byte);
    }
    value
}
