//! `__entry`, with which vxcc's headers describe a routine of the BIOS, so that C can call it with
//! no wrapper.
//!
//! ```c
//! uint8_t Read_Btns_Mask(uint8_t mask) __entry(0xF1B4, "a", "a", "d x");
//! ```
//!
//! says that it is at $F1B4, takes `mask` in A, gives its result in A, and changes D and X.

use super::Parser;
use crate::check::types::{Signature, Type};
use crate::ir::{Convention, RegisterConvention};
use crate::register::{Register, Registers};
use crate::source::{Result, Span, error};
use std::rc::Rc;

pub struct Entry {
    pub address: u16,
    /// The function's type, with the routine's own convention.
    pub ty: Type,
}

impl Parser<'_, '_> {
    /// entry: "__entry" "(" constant registers registers registers ")"
    ///
    /// It follows a declarator of type `declared`.
    pub(super) fn entry(&mut self, declared: &Type) -> Result<Entry> {
        let start = self.expect("__entry")?;
        self.expect("(")?;
        let address = self.constant()? as u16;
        let parameters = self.registers(start)?;
        let result = self.registers(start)?;
        let changed = self.registers(start)?;
        self.expect(")")?;

        let mut signature = match declared.signature() {
            Some(signature) if suits(signature, &parameters, &result) => {
                Signature::clone(signature)
            }
            _ => {
                let message = "each parameter and the result need one register of their own size";
                return error(self.since(start), message);
            }
        };

        let mut writes_through = Registers::NONE;
        for (ty, &register) in signature.known_parameters().iter().zip(&parameters) {
            if ty.pointee().is_some_and(|pointee| !pointee.is_const()) {
                writes_through |= register;
            }
        }

        let convention = RegisterConvention {
            writes_through,
            parameters,
            result: result.first().copied(),
            changes: changed.into_iter().chain(result).collect(),
        };
        signature.convention = Convention::Registers(Rc::new(convention));

        let ty = Type::function(signature);
        Ok(Entry { address, ty })
    }

    /// registers: "," strings
    fn registers(&mut self, entry_start: Span) -> Result<Vec<Register>> {
        self.expect(",")?;
        let bytes = self.string_bytes()?;

        let mut registers = Vec::new();
        for name in String::from_utf8_lossy(&bytes).split_whitespace() {
            let Some(register) = Register::named(name) else {
                let message = "the registers are a, b, d, x, y and u, with spaces between them";
                return error(self.since(entry_start), message);
            };
            registers.push(register);
        }
        Ok(registers)
    }
}

/// Whether a function of this signature can take and give its values in these registers.
fn suits(signature: &Signature, parameters: &[Register], result: &[Register]) -> bool {
    if !signature.has_prototype() || signature.is_variadic {
        return false;
    }
    let types = signature.known_parameters();
    if types.len() != parameters.len() {
        return false;
    }

    let mut taken = Registers::NONE;
    for (ty, &register) in types.iter().zip(parameters) {
        if !fills(ty, register) || taken.overlaps(register) {
            return false;
        }
        taken |= register;
    }

    match *result {
        [] => signature.result.is_void(),
        [register] => fills(&signature.result, register),
        _ => false,
    }
}

fn fills(ty: &Type, register: Register) -> bool {
    ty.width() == Some(register.width())
}
