//! Writes a [`Source`] as records, one to a line. `docs/assembler.md` has their grammar.

use std::fmt::{self, Display, Formatter};

use super::{Piece, Place, Register, Scope, ScopeKind, Shape, Source, Type};
use crate::debug::on_one_line;

const INITIAL_BYTES_PER_LINE: usize = 40;

impl Display for Source {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for type_ in &self.types {
            write_type(type_, out)?;
        }

        for global in &self.globals {
            write!(out, "global {} {} ", global.name, global.type_id)?;
            match &global.place {
                Some(place) => write!(out, "{place}")?,
                None => write!(out, "-")?,
            }
            writeln!(out, " {}", on_one_line(&global.file))?;
            write_initial(&global.initial, out)?;
        }

        for scope in &self.scopes {
            write_scope(scope, out)?;
        }
        for address in &self.statements {
            writeln!(out, "statement {address:04X}")?;
        }
        Ok(())
    }
}

fn write_type(type_: &Type, out: &mut Formatter) -> fmt::Result {
    let sign = |is_signed: &bool| if *is_signed { "signed" } else { "unsigned" };

    write!(out, "type {} ", type_.size)?;
    match &type_.shape {
        Shape::Opaque => write!(out, "opaque"),
        Shape::Function => write!(out, "function"),
        Shape::Integer { is_signed } => write!(out, "integer {}", sign(is_signed)),
        Shape::Character { is_signed } => write!(out, "character {}", sign(is_signed)),
        Shape::Enumeration { is_signed, .. } => write!(out, "enumeration {}", sign(is_signed)),
        Shape::Pointer(target) => write!(out, "pointer {target}"),
        Shape::Array { element, length } => write!(out, "array {element} {length}"),
        Shape::Record(_) => write!(out, "record"),
    }?;
    writeln!(out, " {}", type_.name)?;

    if let Shape::Enumeration { names, .. } = &type_.shape {
        for (name, value) in names {
            writeln!(out, "enumerator {name} {value}")?;
        }
    }
    if let Shape::Record(members) = &type_.shape {
        for member in members {
            write!(
                out,
                "member {} {} {}",
                member.name, member.type_id, member.offset
            )?;
            if let Some(bits) = member.bits {
                write!(out, " {} {} {}", bits.bytes, bits.shift, bits.width)?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}

fn write_initial(initial: &[Option<u8>], out: &mut Formatter) -> fmt::Result {
    for row in initial.chunks(INITIAL_BYTES_PER_LINE) {
        write!(out, "initial ")?;
        for byte in row {
            match byte {
                Some(byte) => write!(out, "{byte:02X}")?,
                None => write!(out, "--")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_scope(scope: &Scope, out: &mut Formatter) -> fmt::Result {
    match scope.parent {
        Some(parent) => write!(out, "scope {parent} ")?,
        None => write!(out, "scope - ")?,
    }
    match &scope.kind {
        ScopeKind::Function { name } => writeln!(out, "function {name}")?,
        ScopeKind::Inlined {
            name,
            call_file,
            call_line,
        } => writeln!(out, "inlined {name} {call_line} {}", on_one_line(call_file))?,
        ScopeKind::Block => writeln!(out, "block")?,
    }

    for code in &scope.code {
        writeln!(out, "code {:04X} {}", code.start, code.len())?;
    }
    for twin in &scope.twins {
        write!(out, "twin {:04X} {} ", twin.code.start, twin.code.len())?;
        let file = on_one_line(&twin.file);
        writeln!(out, "{} {} {file}", twin.function, twin.line)?;
    }
    for local in &scope.variables {
        writeln!(out, "local {} {}", local.name, local.type_id)?;
        write_initial(&local.initial, out)?;
        for (code, place) in &local.places {
            writeln!(out, "place {:04X} {} {place}", code.start, code.len())?;
        }
    }
    Ok(())
}

impl Display for Place {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Place::Memory(address) => write!(out, "memory:{address:04X}"),
            Place::Stack(offset) => write!(out, "stack:{offset}"),
            Place::Frame(offset) => write!(out, "frame:{offset}"),
            Place::Pieces {
                pieces,
                extends_sign,
            } => {
                let keyword = if *extends_sign { "signed" } else { "value" };
                let pieces: Vec<_> = pieces.iter().map(Piece::to_string).collect();
                write!(out, "{keyword}:{}", pieces.join(","))
            }
        }
    }
}

impl Display for Piece {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match *self {
            Piece::Register(register) => {
                let named = Register::NAMES.iter().find(|(_, known)| *known == register);
                out.write_str(named.ok_or(fmt::Error)?.0)
            }
            Piece::Stack { offset, bytes } => write!(out, "stack:{offset}:{bytes}"),
            Piece::Constant { value, bytes } => write!(out, "constant:{value}:{bytes}"),
            Piece::StackAddress(offset) => write!(out, "above:{offset}"),
            Piece::Address(address) => write!(out, "address:{address:04X}"),
        }
    }
}
