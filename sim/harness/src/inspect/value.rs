//! What an expression stands for: a type, and the place where its bytes are.

use std::ops::Range;

use vectrex_emulator::{Console, Probe};
use vectrex_spec::debug::READS_SOURCE;
use vectrex_spec::memory::{RAM, SYSTEM_ROM, VIA};
use vectrex_spec::source::{BitField, Initial, Register, Shape};

use super::types::{Number, Type};
use super::{Outcome, write_register};
use crate::symbols::Site;

pub(super) const OPTIMISED_OUT: &str = "optimised out";

#[derive(Clone)]
pub struct Value<'a> {
    pub(super) probe: Probe<'a>,
    pub(super) type_: Type<'a>,
    pub(super) home: Home,
}

#[derive(Clone, Debug)]
pub(super) enum Home {
    Memory(Site),
    Bits(Site, BitField),
    /// With what it holds.
    Register(Register, u16),
    /// It has been worked out, or gathered from several places.
    Nowhere(i64),
    /// An array or a struct that the program never uses, so that only the debug file has it.
    Unused(Initial),
    OptimisedOut,
}

impl Home {
    /// For a variable, or a part of one, that has these bytes and is not in the program.
    pub fn unused(bytes: &[Option<u8>], type_: &Type) -> Home {
        if bytes.is_empty() {
            return Home::OptimisedOut;
        }
        match type_.as_number() {
            Some(_) => big_endian(bytes).map_or(Home::OptimisedOut, Home::Nowhere),
            None => Home::Unused(bytes.to_vec()),
        }
    }
}

fn big_endian(bytes: &[Option<u8>]) -> Option<i64> {
    let mut number = 0;
    for &byte in bytes {
        number = (number << 8) | i64::from(byte?);
    }
    Some(number)
}

/// The same as [`Value::piece`], in what has only these bytes.
fn unused_piece(
    whole: &[Option<u8>],
    type_: &Type,
    offset: i64,
    bits: Option<BitField>,
) -> Option<Home> {
    let rest = whole.get(usize::try_from(offset).ok()?..)?;
    let Some(field) = bits else {
        return Some(Home::unused(rest.get(..type_.size().into())?, type_));
    };

    let lowered = big_endian(rest.get(..field.bytes.into())?)? >> field.shift;
    let is_signed = type_.as_number()?.is_signed;
    Some(Home::Nowhere(extend(
        lowered,
        field.width.into(),
        is_signed,
    )))
}

/// What it takes to give a variable another value.
#[derive(Clone, Debug)]
pub enum Change {
    Memory(u16, Vec<u8>),
    Register(Register, u16),
}

impl Change {
    pub fn apply(&self, console: &mut Console) {
        match *self {
            Change::Memory(address, ref bytes) => console.poke(address, bytes),
            Change::Register(register, value) => {
                write_register(&mut console.cpu_mut().registers, register, value);
            }
        }
    }
}

/// The low bits of a number, as a number of that width.
pub(super) fn extend(value: i64, bits: u32, is_signed: bool) -> i64 {
    let unused = i64::BITS - bits.clamp(1, i64::BITS);
    if is_signed {
        (value << unused) >> unused
    } else {
        ((value << unused) as u64 >> unused) as i64
    }
}

pub(super) fn read_memory(probe: Probe<'_>, site: Site, bytes: u16) -> i64 {
    let bank = site.bank.or(probe.bank()).unwrap_or(0);
    let mut value = 0;
    for offset in 0..bytes {
        let byte = read_byte(probe, bank, site.address.wrapping_add(offset));
        value = (value << 8) | i64::from(byte);
    }
    value
}

/// What the CPU would read there, but with no effect on the VIA.
fn read_byte(probe: Probe<'_>, bank: u8, address: u16) -> u8 {
    if READS_SOURCE && (VIA..SYSTEM_ROM).contains(&address) {
        let registers = probe.readings().via;
        return registers[usize::from(address) % registers.len()];
    }
    probe.peek_in(bank, address)
}

impl<'a> Value<'a> {
    pub(super) fn with(&self, type_: Type<'a>, home: Home) -> Self {
        let probe = self.probe;
        Value { probe, type_, home }
    }

    pub fn type_name(&self) -> String {
        self.type_.name()
    }

    pub fn is_signed(&self) -> bool {
        self.type_
            .as_number()
            .is_some_and(|number| number.is_signed)
    }

    pub fn is_pointer(&self) -> bool {
        self.type_.target().is_some()
    }

    pub fn is_bit_field(&self) -> bool {
        matches!(self.home, Home::Bits(..))
    }

    pub fn is_optimised_out(&self) -> bool {
        matches!(self.home, Home::OptimisedOut)
    }

    /// That of a table which is in only one.
    pub(super) fn bank(&self) -> Option<u8> {
        match self.home {
            Home::Memory(site) if self.type_.target().is_none() => site.bank,
            _ => None,
        }
    }

    /// The memory that holds it.
    pub fn addresses(&self) -> Option<Range<u16>> {
        let (site, bytes) = match self.home {
            Home::Memory(site) => (site, self.type_.size().max(1)),
            Home::Bits(site, bits) => (site, bits.bytes.into()),
            _ => return None,
        };
        Some(site.address..site.address.saturating_add(bytes))
    }

    /// Of a number or a pointer. An array or a function gives its address, as in C.
    pub fn number(&self) -> Outcome<i64> {
        let stands_for_address =
            self.type_.elements().is_some() || self.type_.shape() == Some(&Shape::Function);
        if let Home::Memory(site) = self.home
            && stands_for_address
        {
            return Ok(site.address.into());
        }
        let Some(Number { bytes, .. }) = self.type_.as_number() else {
            return Err(format!("a `{}` is not a number", self.type_name()));
        };

        Ok(self.number_from(match self.home {
            Home::Memory(site) if !READS_SOURCE && (VIA..SYSTEM_ROM).contains(&site.address) => {
                return Err("that is in the VIA".into());
            }
            Home::Memory(site) => read_memory(self.probe, site, bytes),
            Home::Bits(site, field) => read_memory(self.probe, site, field.bytes.into()),
            Home::Register(_, value) => value.into(),
            Home::Nowhere(value) => value,
            Home::OptimisedOut | Home::Unused(_) => {
                return Err(format!("the value is {OPTIMISED_OUT} here"));
            }
        }))
    }

    /// What it would be if the bytes at its addresses made this number.
    pub(super) fn number_from(&self, bytes: i64) -> i64 {
        let Some(number) = self.type_.as_number() else {
            return bytes;
        };
        match self.home {
            Home::Bits(_, field) => {
                let lowered = bytes.unbounded_shr(field.shift.into());
                extend(lowered, field.width.into(), number.is_signed)
            }
            _ => extend(bytes, u32::from(number.bytes) * u8::BITS, number.is_signed),
        }
    }

    /// The piece of an array or a struct that lies this far into it.
    fn piece(&self, type_: Type<'a>, offset: i64, bits: Option<BitField>) -> Self {
        let whole = match self.home {
            Home::Memory(Site { bank, address }) => {
                let address = address.wrapping_add(offset as u16);
                let site = Site { bank, address };
                let home = bits.map_or(Home::Memory(site), |bits| Home::Bits(site, bits));
                return self.with(type_, home);
            }
            Home::Register(_, value) => value.into(),
            Home::Nowhere(value) => value,
            Home::Unused(ref bytes) => {
                let home = unused_piece(bytes, &type_, offset, bits);
                return self.with(type_, home.unwrap_or(Home::OptimisedOut));
            }
            Home::Bits(..) | Home::OptimisedOut => return self.with(type_, Home::OptimisedOut),
        };

        // A small struct may be held as a number.
        let bytes_after = i64::from(self.type_.size()) - offset - i64::from(type_.size());
        let home = match u32::try_from(bytes_after) {
            Ok(bytes) if bits.is_none() => Home::Nowhere(whole.unbounded_shr(bytes * u8::BITS)),
            _ => Home::OptimisedOut,
        };
        self.with(type_, home)
    }

    /// `array[index]` or `pointer[index]`. As in C, nothing keeps it within the array.
    pub(super) fn element(&self, index: i64) -> Outcome<Self> {
        if let Some((element, _)) = self.type_.elements() {
            let offset = index.wrapping_mul(element.size().into());
            return Ok(self.piece(element, offset, None));
        }

        // In a symbol file, an array of one number looks the same as the number.
        if index == 0
            && matches!(
                (&self.type_, &self.home),
                (Type::Number(_), Home::Memory(_))
            )
        {
            return Ok(self.clone());
        }
        let Some(target) = self.type_.target() else {
            let name = self.type_name();
            return Err(format!("a `{name}` is neither an array nor a pointer"));
        };

        let offset = index.wrapping_mul(target.size().into());
        let site = Site {
            bank: None,
            address: self.number()?.wrapping_add(offset) as u16,
        };
        Ok(self.with(target, Home::Memory(site)))
    }

    pub(super) fn member(&self, name: &str) -> Outcome<Self> {
        let members = self.type_.members();
        if let Some((member, type_)) = members.iter().find(|(member, _)| member.name == name) {
            return Ok(self.piece(type_.clone(), member.offset.into(), member.bits));
        }

        let hint = match self.type_ {
            _ if self.type_.target().is_some() => ": for a pointer, write `->`",
            Type::Declared(..) => "",
            _ => ": build with `vxcc -g` for the members of structs",
        };
        Err(format!(
            "a `{}` has no member `{name}`{hint}",
            self.type_name()
        ))
    }

    /// An array's elements or a struct's members, each with what follows a name to reach it. Those
    /// of a pointer are its target's.
    pub fn children(&self) -> Vec<(String, Value<'a>)> {
        if self.is_optimised_out() {
            return Vec::new();
        }

        let mut children = Vec::new();
        if let Some((_, length)) = self.type_.elements() {
            for index in 0..length {
                let element = self.element(index.into()).ok();
                children.extend(element.map(|element| (format!("[{index}]"), element)));
            }
        } else if let Some(target) = self.type_.target() {
            let Ok(pointed) = self.element(0) else {
                return children;
            };
            for (member, type_) in target.members() {
                let value = pointed.piece(type_, member.offset.into(), member.bits);
                children.push((format!("->{}", member.name), value));
            }
            if children.is_empty() && target.size() > 0 {
                children.push(("[0]".into(), pointed));
            }
        } else {
            for (member, type_) in self.type_.members() {
                let value = self.piece(type_, member.offset.into(), member.bits);
                children.push((format!(".{}", member.name), value));
            }
        }
        children
    }

    pub fn has_children(&self) -> bool {
        let points_to_something = self.type_.target().is_some_and(|target| target.size() > 0);
        let has_parts = self.type_.elements().is_some() || !self.type_.members().is_empty();
        (points_to_something || has_parts) && !self.is_optimised_out()
    }

    /// The number within it that has this byte, with what follows a name to reach that.
    pub fn number_at(&self, address: u16) -> (String, Value<'a>) {
        // No type is nested so deeply, unless a damaged one holds itself.
        const DEEPEST: usize = 64;

        let has_address =
            |value: &Value| value.addresses().is_some_and(|all| all.contains(&address));
        let mut path = String::new();
        let mut value = self.clone();
        for _ in 0..DEEPEST {
            if value.type_.as_number().is_some() {
                break;
            }
            let mut children = value.children().into_iter();
            let Some((step, child)) = children.find(|(_, child)| has_address(child)) else {
                break;
            };
            path += &step;
            value = child;
        }
        (path, value)
    }

    /// What to tell whoever sets it to a number that fits only with the other sign.
    pub fn wrap_warning(&self, number: i64) -> Option<String> {
        // A bare address or label has no sign of its own.
        let has_sign = self.is_signed() || self.type_.shape().is_some();
        let kept = match self.home {
            Home::Bits(_, field) => extend(number, field.width.into(), self.is_signed()),
            _ => self.number_from(number),
        };
        let name = self.type_name();
        (has_sign && kept != number)
            .then(|| format!("{number} does not fit in this `{name}`, and wraps round to {kept}"))
    }

    /// Fails unless it can be written, and the number fits it, with a sign or without.
    pub fn change_to(&self, number: i64) -> Outcome<Change> {
        let Some(Number { bytes, .. }) = self.type_.as_number() else {
            let name = self.type_name();
            return Err(format!(
                "a `{name}` cannot be set whole: name one part of it"
            ));
        };
        let bits = match self.home {
            Home::Bits(_, field) => field.width.into(),
            _ => u32::from(bytes) * u8::BITS,
        };
        if extend(number, bits, true) != number && extend(number, bits, false) != number {
            return Err(format!("{number} does not fit in {bits} bits"));
        }

        let (site, whole, bytes) = match self.home {
            Home::Memory(site) => (site, number, bytes),
            Home::Bits(site, field) => {
                let old = read_memory(self.probe, site, field.bytes.into());
                let in_place = |value| extend(value, bits, false).unbounded_shl(field.shift.into());
                (
                    site,
                    old & !in_place(-1) | in_place(number),
                    field.bytes.into(),
                )
            }
            Home::Register(register, _) => return Ok(Change::Register(register, number as u16)),
            Home::Nowhere(_) | Home::Unused(_) => {
                return Err("this has no one place in which to set it".into());
            }
            Home::OptimisedOut => return Err(format!("the variable is {OPTIMISED_OUT} here")),
        };
        if !(RAM..VIA).contains(&site.address) {
            return Err(format!("${:04X} is not in the console's RAM", site.address));
        }

        let all = whole.to_be_bytes();
        let start = all.len().saturating_sub(bytes.into());
        Ok(Change::Memory(site.address, all[start..].into()))
    }
}
