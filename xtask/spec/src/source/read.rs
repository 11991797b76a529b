//! Reads the records of a [`Source`], and refuses any that its users could trip over.
//!
//! A record may name only the types and scopes before it, so nothing can contain itself. A pointer
//! alone may name a later type.

use std::ops::Range;
use std::str::FromStr;

use super::{
    BitField, Global, Local, Member, Piece, Place, Register, Scope, ScopeKind, Shape, Source, Twin,
    Type, TypeId,
};

/// How deep arrays and structs may lie within each other. Showing a value takes recursion.
const DEEPEST_TYPE: usize = 512;
const NUMBER_SIZES: [u16; 3] = [1, 2, 4];
const POINTER_SIZE: u16 = 2;

/// In all that it does, `None` means that the text is damaged.
#[derive(Default)]
pub struct SourceReader {
    source: Source,
    /// Of each type.
    depths: Vec<usize>,
}

/// What is left of a line.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.0.split_once(' ').unwrap_or((self.0, ""));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    fn is_signed(&mut self) -> Option<bool> {
        match self.word()? {
            "signed" => Some(true),
            "unsigned" => Some(false),
            _ => None,
        }
    }

    fn code(&mut self) -> Option<Range<u16>> {
        let start = address(self.word()?)?;
        Some(start..start.checked_add(self.number()?)?)
    }

    /// A name that may have spaces.
    fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }
}

impl SourceReader {
    pub fn read(&mut self, line: &str) -> Option<()> {
        let mut fields = Fields(line);
        match fields.word()? {
            "type" => self.read_type(&mut fields)?,
            "enumerator" => self.read_enumerator(&mut fields)?,
            "member" => self.read_member(&mut fields)?,
            "global" => self.read_global(&mut fields)?,
            "scope" => self.read_scope(&mut fields)?,
            "code" => self.source.scopes.last_mut()?.code.push(fields.code()?),
            "twin" => self.read_twin(&mut fields)?,
            "local" => self.read_local(&mut fields)?,
            "place" => {
                let local = self.source.scopes.last_mut()?.variables.last_mut()?;
                local.places.push((fields.code()?, place(fields.word()?)?));
            }
            "initial" => self.read_initial(fields.word()?)?,
            "statement" => self.source.statements.push(address(fields.word()?)?),
            _ => return None,
        }
        fields.rest().is_empty().then_some(())
    }

    pub fn finish(mut self) -> Option<Source> {
        let types = &self.source.types;
        for type_ in types {
            if let Shape::Pointer(target) = type_.shape {
                types.get(target)?;
            }
        }
        self.source.statements.sort_unstable();
        Some(self.source)
    }

    fn type_id(&self, fields: &mut Fields) -> Option<TypeId> {
        fields.number().filter(|&id| id < self.source.types.len())
    }

    fn read_type(&mut self, fields: &mut Fields) -> Option<()> {
        let size = fields.number()?;
        let shape = match fields.word()? {
            "opaque" => Shape::Opaque,
            "function" => Shape::Function,
            "integer" => Shape::Integer {
                is_signed: fields.is_signed()?,
            },
            "character" => Shape::Character {
                is_signed: fields.is_signed()?,
            },
            "enumeration" => Shape::Enumeration {
                is_signed: fields.is_signed()?,
                names: Vec::new(),
            },
            "pointer" => Shape::Pointer(fields.number()?),
            "array" => Shape::Array {
                element: self.type_id(fields)?,
                length: fields.number()?,
            },
            "record" => Shape::Record(Vec::new()),
            _ => return None,
        };

        let mut depth = 0;
        let has_right_size = match shape {
            Shape::Opaque | Shape::Function => size == 0,
            Shape::Integer { .. } | Shape::Enumeration { .. } => NUMBER_SIZES.contains(&size),
            Shape::Character { .. } => size == 1,
            Shape::Pointer(_) => size == POINTER_SIZE,
            Shape::Array { element, length } => {
                depth = self.depths[element] + 1;
                size == self.source.types[element].size.saturating_mul(length)
            }
            Shape::Record(_) => true,
        };
        if !has_right_size || depth > DEEPEST_TYPE {
            return None;
        }

        let name = fields.rest().to_owned();
        self.source.types.push(Type { name, size, shape });
        self.depths.push(depth);
        Some(())
    }

    fn read_enumerator(&mut self, fields: &mut Fields) -> Option<()> {
        let Shape::Enumeration { names, .. } = &mut self.source.types.last_mut()?.shape else {
            return None;
        };
        names.push((fields.word()?.to_owned(), fields.number()?));
        Some(())
    }

    fn read_member(&mut self, fields: &mut Fields) -> Option<()> {
        let name = fields.word()?.to_owned();
        let type_id = self.type_id(fields)?;
        let offset: u16 = fields.number()?;
        let bits = match fields.0 {
            "" => None,
            _ => Some(bit_field(fields)?),
        };

        let (record, earlier) = self.source.types.split_last_mut()?;
        let member_size = earlier.get(type_id)?.size;
        let least_size = if bits.is_some() { 1 } else { member_size };
        let depth = self.depths[type_id] + 1;
        if offset.saturating_add(least_size) > record.size || depth > DEEPEST_TYPE {
            return None;
        }
        let record_depth = self.depths.last_mut()?;
        *record_depth = depth.max(*record_depth);

        let Shape::Record(members) = &mut record.shape else {
            return None;
        };
        members.push(Member {
            name,
            type_id,
            offset,
            bits,
        });
        Some(())
    }

    fn read_global(&mut self, fields: &mut Fields) -> Option<()> {
        let global = Global {
            name: fields.word()?.to_owned(),
            type_id: self.type_id(fields)?,
            place: match fields.word()? {
                "-" => None,
                word => Some(place(word)?),
            },
            file: fields.rest().into(),
            initial: Vec::new(),
        };
        self.source.globals.push(global);
        Some(())
    }

    /// It belongs to the last variable. The globals come before the scopes.
    fn read_initial(&mut self, digits: &str) -> Option<()> {
        let initial = match self.source.scopes.last_mut() {
            Some(scope) => &mut scope.variables.last_mut()?.initial,
            None => &mut self.source.globals.last_mut()?.initial,
        };
        for start in (0..digits.len()).step_by(2) {
            initial.push(match digits.get(start..start + 2)? {
                "--" => None,
                pair => Some(u8::from_str_radix(pair, 16).ok()?),
            });
        }
        Some(())
    }

    fn read_scope(&mut self, fields: &mut Fields) -> Option<()> {
        let earlier = self.source.scopes.len();
        let parent = match fields.word()? {
            "-" => None,
            word => Some(word.parse().ok().filter(|&parent| parent < earlier)?),
        };
        let kind = match fields.word()? {
            "function" => ScopeKind::Function {
                name: fields.word()?.to_owned(),
            },
            "inlined" => ScopeKind::Inlined {
                name: fields.word()?.to_owned(),
                call_line: fields.number()?,
                call_file: fields.rest().into(),
            },
            "block" => ScopeKind::Block,
            _ => return None,
        };

        self.source.scopes.push(Scope {
            kind,
            parent,
            code: Vec::new(),
            variables: Vec::new(),
            twins: Vec::new(),
        });
        Some(())
    }

    fn read_twin(&mut self, fields: &mut Fields) -> Option<()> {
        let twin = Twin {
            code: fields.code()?,
            function: fields.word()?.to_owned(),
            line: fields.number()?,
            file: fields.rest().into(),
        };
        self.source.scopes.last_mut()?.twins.push(twin);
        Some(())
    }

    fn read_local(&mut self, fields: &mut Fields) -> Option<()> {
        let local = Local {
            name: fields.word()?.to_owned(),
            type_id: self.type_id(fields)?,
            places: Vec::new(),
            initial: Vec::new(),
        };
        self.source.scopes.last_mut()?.variables.push(local);
        Some(())
    }
}

fn address(word: &str) -> Option<u16> {
    u16::from_str_radix(word, 16).ok()
}

fn bit_field(fields: &mut Fields) -> Option<BitField> {
    let bits = BitField {
        bytes: fields.number()?,
        shift: fields.number()?,
        width: fields.number()?,
    };
    let top = u16::from(bits.shift) + u16::from(bits.width);
    let bytes = u16::from(bits.bytes);
    (NUMBER_SIZES.contains(&bytes) && bits.width > 0 && top <= 8 * bytes).then_some(bits)
}

fn place(word: &str) -> Option<Place> {
    let (keyword, rest) = word.split_once(':')?;
    match keyword {
        "memory" => Some(Place::Memory(address(rest)?)),
        "stack" => Some(Place::Stack(rest.parse().ok()?)),
        "frame" => Some(Place::Frame(rest.parse().ok()?)),
        "value" | "signed" => {
            let pieces: Vec<_> = rest.split(',').map(piece).collect::<Option<_>>()?;
            let bytes: usize = pieces.iter().map(|piece| usize::from(piece.bytes())).sum();
            (bytes <= size_of::<u32>()).then_some(Place::Pieces {
                pieces,
                extends_sign: keyword == "signed",
            })
        }
        _ => None,
    }
}

fn piece(word: &str) -> Option<Piece> {
    let piece = match word.split(':').collect::<Vec<_>>()[..] {
        ["stack", offset, bytes] => Piece::Stack {
            offset: offset.parse().ok()?,
            bytes: bytes.parse().ok()?,
        },
        ["constant", value, bytes] => Piece::Constant {
            value: value.parse().ok()?,
            bytes: bytes.parse().ok()?,
        },
        ["above", offset] => Piece::StackAddress(offset.parse().ok()?),
        ["address", digits] => Piece::Address(address(digits)?),
        [name] => Piece::Register(Register::NAMES.iter().find(|(known, _)| *known == name)?.1),
        _ => return None,
    };
    (piece.bytes() > 0).then_some(piece)
}
