//! The directives of ASxxxx. Most are another spelling of one that lwasm has.

use crate::link::HEADER_SECTION;
use crate::parse::cursor::Cursor;
use crate::parse::output::CODE_BLOCK;
use crate::parse::statement::Statement;
use crate::parse::{Assembler, Parsed};

/// The linker's section for one of gcc6809's areas.
pub fn section_of_area(area: &str) -> &str {
    match area {
        ".text" | "_CODE" => "code",
        ".data" => "rwdata",
        ".bss" | "_DATA" => "bss",
        ".cartridge" | "cartridge" => HEADER_SECTION,
        other => other.trim_start_matches('.'),
    }
}

/// The directive of lwasm that does the same.
fn counterpart(directive: &str) -> Option<&'static str> {
    let same = match directive {
        ".byte" | ".db" | ".fcb" => "fcb",
        ".word" | ".dw" | ".fdb" => "fdb",
        ".blkb" | ".ds" | ".rmb" | ".rs" => "rmb",
        ".blkw" => "rmd",
        ".ascii" | ".str" | ".fcc" => ".ascii",
        ".asciz" | ".strz" => "fcn",
        ".ascis" | ".strs" => "fcs",
        ".even" | ".bndry" => "align",
        ".globl" => "export",
        ".org" => "org",
        ".include" => "include",
        ".end" => "end",
        // These three are vxcc's.
        ".loc" => ".loc",
        ".predefine" => ".predefine",
        ".syntax" => ".syntax",
        _ => return None,
    };
    Some(same)
}

impl Assembler<'_, '_> {
    pub(super) fn asxxxx_directive(&mut self, statement: &mut Statement) -> Parsed {
        if let Some(same) = counterpart(&statement.keyword) {
            statement.keyword = same.to_owned();
            if !self.naming_directive(statement)? && !self.data_directive(statement)? {
                self.control_directive(statement)?;
            }
            return Ok(());
        }

        match statement.keyword.as_str() {
            ".area" => return self.start_area(&mut statement.operand),
            // Only `*` chooses the direct page, and the linker has its own map of memory.
            ".setdp" | ".bank" => {}
            // These only shape a printed listing.
            ".module" | ".title" | ".sbttl" | ".list" | ".nlist" | ".page" => {}
            _ => {
                let name = statement.operation.text;
                let message = format!("unknown instruction or directive `{name}`");
                return Err(statement.fault(message));
            }
        }
        statement.operand.take_rest();
        Ok(())
    }

    /// `.area name ["(" option,* ")"]`
    fn start_area(&mut self, cursor: &mut Cursor) -> Parsed {
        let name = cursor.name()?;
        let mut section = section_of_area(name.text);
        let mut is_absolute = false;

        if cursor.eat("(") {
            let options = cursor.take_while(|character| character != ')');
            cursor.expect(")")?;
            for option in options.to_ascii_lowercase().replace(' ', "").split(',') {
                match option {
                    "abs" => is_absolute = true,
                    "bank=ram" if section != "rwdata" => section = "bss",
                    _ => {}
                }
            }
        }

        if is_absolute {
            self.block = CODE_BLOCK;
        } else {
            self.start_block_in(section);
        }
        Ok(())
    }
}
