//! The switches that `pragma` sets, and each dialect's defaults.

use super::cursor::Cursor;
use super::{Assembler, Dialect, Parsed};

pub(super) struct Pragmas {
    pub auto_branch_length: bool,
    pub auto_jump: bool,
    pub c_escapes: bool,
    pub dollar_is_local: bool,
    pub drop_zero_offset: bool,
    pub forward_reference_is_widest: bool,
    pub pc_as_pcr: bool,
    pub place_org: bool,
    pub spaces_in_operands: bool,
    pub symbol_case: bool,
    pub undefined_condition_is_zero: bool,
    pub undefined_is_external: bool,
}

impl Pragmas {
    pub fn of(dialect: Dialect) -> Self {
        let as09 = dialect == Dialect::As09;
        Self {
            auto_branch_length: as09,
            auto_jump: as09,
            c_escapes: as09,
            dollar_is_local: true,
            drop_zero_offset: true,
            forward_reference_is_widest: !as09,
            pc_as_pcr: as09,
            place_org: as09,
            spaces_in_operands: as09,
            symbol_case: true,
            undefined_condition_is_zero: false,
            undefined_is_external: false,
        }
    }

    /// as09's `opt` and `noopt`.
    pub fn optimise(&mut self, on: bool) {
        self.auto_branch_length = on;
        self.auto_jump = on;
        self.drop_zero_offset = on;
    }

    /// Returns whether the name is known.
    fn set(&mut self, name: &str, on: bool) -> bool {
        match name {
            "autobranchlength" => self.auto_branch_length = on,
            "autojump" => self.auto_jump = on,
            "cescapes" => self.c_escapes = on,
            "condundefzero" => self.undefined_condition_is_zero = on,
            "dollarlocal" => self.dollar_is_local = on,
            "dollarnotlocal" => self.dollar_is_local = !on,
            "forwardrefmax" => self.forward_reference_is_widest = on,
            "index0tonone" => self.drop_zero_offset = on,
            "newsource" => self.spaces_in_operands = on,
            "oldsource" => self.spaces_in_operands = !on,
            "pcaspcr" => self.pc_as_pcr = on,
            "placeorg" => self.place_org = on,
            "symbolcase" => self.symbol_case = on,
            "symbolnocase" => self.symbol_case = !on,
            "undefextern" | "importundefexport" => self.undefined_is_external = on,
            // These change only the listing, or ask for what is always so.
            "6809" | "list" | "listcode" | "expandcond" | "c" | "cc" | "cd" | "ct" | "shadow"
            | "operandsizewarning" => {}
            _ => return false,
        }
        true
    }
}

impl Assembler<'_, '_> {
    /// `pragma name,noname,…`
    pub(super) fn pragma(&mut self, cursor: &mut Cursor) -> Parsed {
        loop {
            let start = cursor.position;
            let name = cursor.word().to_ascii_lowercase();
            if !(self.pragmas.set(&name, true)
                || name
                    .strip_prefix("no")
                    .is_some_and(|name| self.pragmas.set(name, false)))
            {
                return Err(super::Fault::new(
                    format!("unknown pragma `{name}`"),
                    cursor.since(start),
                ));
            }
            if !cursor.eat_comma() {
                return Ok(());
            }
        }
    }
}
