//! Directives that name things or steer the assembly.

use vectrex_spec::symbols::NumberType;

use super::cursor::{Cursor, Name};
use super::statement::Statement;
use super::{Assembler, Dialect, Fault, Parsed};
use crate::object::{Block, ItemKind, Section};

impl Assembler<'_, '_> {
    /// The directives whose label is not the address of their line. Returns whether the statement
    /// was one.
    pub(super) fn naming_directive(&mut self, statement: &mut Statement) -> Parsed<bool> {
        match statement.keyword.as_str() {
            "equ" | ".equ" | "=" | "set" | ".set" => {
                let variable = statement.keyword.ends_with("set")
                    || (statement.keyword == "=" && self.dialect == Dialect::As09);
                let name = statement.take_label()?;
                let value = self.expression(&mut statement.operand)?;
                self.equate(&name, value, variable)?;
            }
            "org" | ".org" => {
                let cursor = &mut statement.operand;
                let start = cursor.position;
                let address = self.expression(cursor)?;
                if matches!(self.object.blocks[self.block].section, Section::Named(_)) {
                    return Err(statement
                        .operation
                        .fault("`org` cannot be used in a section, which the linker places"));
                }
                self.emit(ItemKind::Org(address), cursor.since(start));
                self.label(statement)?;
            }
            "export" | ".globl" => self.each_name(statement, Self::export)?,
            "import" | "extern" | "external" => self.each_name(statement, Self::import)?,
            "macro" => self.start_macro(statement)?,
            "struct" => self.start_struct(statement)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `name export` or `export name,name,…`
    fn each_name(&mut self, statement: &mut Statement, apply: fn(&mut Self, &Name)) -> Parsed {
        if let Some(label) = statement.label.take() {
            apply(self, &label);
            statement.operand.take_rest();
            return Ok(());
        }
        loop {
            apply(self, &statement.operand.name()?);
            if !statement.operand.eat_comma() {
                return Ok(());
            }
        }
    }

    /// Returns whether the statement was one of these directives.
    pub(super) fn control_directive(&mut self, statement: &mut Statement) -> Parsed<bool> {
        let cursor = &mut statement.operand;
        match statement.keyword.as_str() {
            "section" | "sect" | ".area" => self.start_section(cursor)?,
            "endsection" | "endsect" | "code" => self.block = Self::CODE,
            "data" => self.block = Self::DATA,
            "bss" => self.block = Self::BSS,
            "setdp" | "direct" => self.declare_direct_page(cursor)?,
            "include" | "use" | ".include" => self.include(cursor)?,
            "pragma" => self.pragma(cursor)?,
            ".loc" => self.source_location(cursor)?,
            ".type" => self.declare_type(cursor)?,
            "opt" | "noopt" if self.dialect == Dialect::As09 => {
                self.pragmas.optimise(statement.keyword == "opt")
            }
            "exitm" => self.exit_macro(statement)?,
            "end" => self.end(),
            "endm" => return Err(statement.operation.fault("`endm` has no `macro`")),
            "error" | "fail" => return Err(statement.operation.fault(message(cursor))),
            "warning" => self.warn(message(cursor), statement.operation.columns.clone()),
            // These only shape a printed listing.
            "nam" | "ttl" | "title" | "pag" | "page" | "spc" | "list" | "nolist" | "opt"
            | ".module" => {
                cursor.take_rest();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn start_section(&mut self, cursor: &mut Cursor) -> Parsed {
        let mut name = cursor.name()?.text.trim_start_matches('.');
        if cursor.eat_comma() {
            let flag = cursor.name()?;
            if flag.text.eq_ignore_ascii_case("bss") {
                name = "bss";
            } else {
                let message = format!("the section flag `{}` is ignored", flag.text);
                self.advise(message, flag.columns);
            }
        }

        let location = self.unknown_location();
        self.block = self.object.blocks.len();
        self.locations.push(location);
        self.object.blocks.push(Block {
            section: Section::Named(name.to_owned()),
            items: Vec::new(),
        });
        Ok(())
    }

    /// `.type name,int8`: only the symbol file changes.
    fn declare_type(&mut self, cursor: &mut Cursor) -> Parsed {
        let name = cursor.name()?;
        cursor.expect_comma()?;
        let type_name = cursor.name()?;
        let number_type =
            NumberType::named(&type_name.text.to_ascii_lowercase()).ok_or_else(|| {
                type_name.fault("a type is int8, int16, int32, uint8, uint16 or uint32")
            })?;
        let symbol = self.symbol(&name);
        self.object.symbols[symbol].number_type = Some(number_type);
        Ok(())
    }

    /// A page, the address of one, or -1 for none.
    fn declare_direct_page(&mut self, cursor: &mut Cursor) -> Parsed {
        let start = cursor.position;
        self.direct_page = match self.constant(cursor)? {
            -1 => None,
            page @ 0..0x100 => Some(page as u8),
            address @ 0..0x10000 if address & 0xFF == 0 => Some((address >> 8) as u8),
            _ => {
                return Err(Fault::new(
                    "a direct page is from $00 to $FF, or -1 for none",
                    cursor.since(start),
                ));
            }
        };
        Ok(())
    }
}

fn message(cursor: &mut Cursor) -> String {
    cursor.take_rest().trim().trim_matches('"').to_owned()
}
