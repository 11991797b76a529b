//! What a session knows from its symbols: names for addresses, and variables by their names.

use crate::{Call, Error, Session};

impl Session {
    /// Learns the names in a symbol file: the cartridge's, the BIOS's, or each in turn.
    pub fn add_symbols(&mut self, text: &str) -> Result<(), Error> {
        self.symbols.add(text)
    }

    /// A call with its arguments decoded, and with names for the addresses among them.
    pub fn describe_call(&self, call: &Call) -> String {
        let mut text = String::new();
        call.write(&mut text, &self.symbols)
            .expect("a String takes any text");
        text
    }

    /// An address by name, as `main+12`, or else as `$0123`.
    pub fn describe(&self, address: u16) -> String {
        self.symbols.describe(address)
    }

    /// The source file and line of the instruction at `address`.
    pub fn source_line(&self, address: u16) -> Option<(&str, u32)> {
        self.symbols.line_at(address)
    }

    /// The address of a C variable or function, or of an assembly label.
    pub fn address_of(&self, name: &str) -> Result<u16, Error> {
        Ok(self.symbols.get(name)?.address)
    }

    /// The bytes of a variable or a table.
    pub fn variable(&self, name: &str) -> Result<Vec<u8>, Error> {
        let symbol = self.symbols.get(name)?;
        // A bare label has no size, and stands for one byte.
        Ok(self.bytes(symbol.address, symbol.size.max(1)).collect())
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
        let symbol = self.symbols.get(name)?;
        if bytes.len() > symbol.size.max(1).into() {
            return Err(Error::Size(name.into(), symbol.size.into()));
        }

        let address = symbol.address;
        self.console_mut().poke(address, bytes);
        Ok(())
    }

    /// The unsigned number in up to four bytes of memory.
    pub(crate) fn number_at(&self, address: u16, width: u16) -> u32 {
        big_endian(self.bytes(address, width))
    }

    fn bytes(&self, address: u16, count: u16) -> impl Iterator<Item = u8> {
        let probe = self.console().probe();
        (0..count).map(move |offset| probe.peek(address.wrapping_add(offset)))
    }
}

fn big_endian(bytes: impl IntoIterator<Item = u8>) -> u32 {
    let mut value = 0;
    for byte in bytes {
        value = (value << 8) | u32::from(byte);
    }
    value
}
