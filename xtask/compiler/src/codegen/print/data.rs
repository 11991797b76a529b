//! Writes the program's variables and constants.

use super::Printer;
use crate::codegen::machine::Immediate;
use crate::ir::{Data, Section, Sign, Symbol, SymbolId};
use crate::sorted::{SortedSet, sort};
use vectrex_asm::{HEADER_SECTION, NumberType};

/// Variables that start as zero. They take no room in ROM.
const ZEROED_SECTION: &str = "bss";
const SECTIONS: [&str; 4] = [HEADER_SECTION, "rodata", "rwdata", ZEROED_SECTION];

const POINTER_SIZE: usize = 2;
const BYTES_PER_LINE: usize = 16;

/// `None` for what is no variable.
fn section_of(symbol: &Symbol) -> Option<&'static str> {
    let data = symbol.data()?;
    match symbol.section {
        Section::Header => Some(HEADER_SECTION),
        Section::Unsaid | Section::Rom | Section::RomUnlessWritten => Some(data.section()),
    }
}

impl Printer<'_> {
    pub(super) fn data_sections(&mut self, used: &[SymbolId]) {
        // Symbols are numbered in the order in which the source first names them.
        let mut symbols = used.to_vec();
        sort(&mut symbols);

        // A constant that follows another is written with it.
        let module = self.module;
        let followers: SortedSet<_> = used
            .iter()
            .filter_map(|&id| module.symbols[id].followed_by)
            .collect();
        symbols.retain(|symbol| !followers.contains(symbol));

        for section in SECTIONS {
            if section != HEADER_SECTION {
                self.enter_section(None, section);
            }
            for &symbol in &symbols {
                if section_of(&module.symbols[symbol]) == Some(section) {
                    self.run_of_variables(symbol, section);
                }
            }
            self.end_section();
        }
    }

    /// A variable, and those that must follow it.
    fn run_of_variables(&mut self, first: SymbolId, section: &'static str) {
        let symbols = &self.module.symbols;
        let run: Vec<_> =
            std::iter::successors(Some(first), |&id| symbols[id].followed_by).collect();

        let is_optional = run.iter().all(|&id| self.is_optional(id));
        if is_optional {
            self.start_optional_section(first, section);
        } else {
            self.enter_section(symbols[first].bank, section);
        }

        for id in run {
            if let Some(data) = symbols[id].data() {
                self.variable(id, data);
            }
        }
        if is_optional {
            self.end_section();
        }
    }

    fn variable(&mut self, symbol: SymbolId, data: &Data) {
        let symbol = &self.module.symbols[symbol];
        self.source_location(symbol.span);

        // The symbol file passes this on, so that tools can show the variable's value.
        if let Some((width, sign)) = data.element {
            let number_type = NumberType {
                bytes: width.size() as u8,
                is_signed: sign == Sign::Signed,
            };
            self.line(".type", format_args!("{},{number_type}", symbol.label));
        }

        self.label(&symbol.label);
        if data.section() == ZEROED_SECTION {
            self.line("rmb", data.bytes.len());
        } else {
            self.contents(data);
        }
    }

    fn contents(&mut self, data: &Data) {
        let mut written = 0;
        for (&position, pointer) in data.pointers.iter() {
            if written < position {
                self.bytes(&data.bytes[written..position]);
            }
            let address = Immediate::address(pointer.target, pointer.offset);
            self.line("fdb", self.expression(address));
            written = position + POINTER_SIZE;
        }
        self.bytes(&data.bytes[written..]);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for row in bytes.chunks(BYTES_PER_LINE) {
            let numbers: Vec<_> = row.iter().map(|byte| format!("${byte:02X}")).collect();
            self.line("fcb", numbers.join(","));
        }
    }
}
