//! C's types, with CMOC's sizes: no padding, 16-bit `int`, 32-bit `long`.

use crate::ir::{Convention, Sign, Width};
use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: Kind,
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Void,
    Bool,
    Integer(Width, Sign),
    /// An enum with no negative member. It is an `int`, except that as a bit-field it has no sign.
    NaturalEnum,
    Pointer(Rc<Type>),
    Array(Rc<Type>, Option<u32>),
    Function(Rc<Signature>),
    Record(Rc<Record>),
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub result: Type,
    /// `None` when the declaration leaves them unsaid: `int f()`.
    pub parameters: Option<Vec<Type>>,
    pub is_variadic: bool,
    pub convention: Convention,
}

/// A struct or a union.
#[derive(Debug)]
pub struct Record {
    /// As in messages: `struct board`.
    pub name: String,
    pub is_union: bool,
    pub layout: OnceCell<Layout>,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub members: Vec<Member>,
    pub size: u32,
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// `None` for an anonymous struct or union.
    pub name: Option<Rc<str>>,
    pub ty: Type,
    pub offset: u32,
    pub bits: Option<BitField>,
}

/// Some bits of the byte, word or long at a member's offset.
#[derive(Clone, Copy, Debug)]
pub struct BitField {
    pub unit: Width,
    pub shift: u32,
    pub count: u32,
}

impl BitField {
    pub fn mask(self) -> u32 {
        (u32::MAX >> (32 - self.count)) << self.shift
    }
}

impl Record {
    pub fn members(&self) -> &[Member] {
        self.layout.get().map_or(&[], |layout| &layout.members)
    }

    /// The positions of the members that lead to `name`, through anonymous ones.
    pub fn path_to(&self, name: &str) -> Option<Vec<usize>> {
        self.members()
            .iter()
            .enumerate()
            .find_map(|(index, member)| match (&member.name, &member.ty.kind) {
                (Some(own), _) => (**own == *name).then(|| vec![index]),
                (None, Kind::Record(inner)) => {
                    inner.path_to(name).map(|rest| [vec![index], rest].concat())
                }
                (None, _) => None,
            })
    }
}

impl Type {
    pub const VOID: Type = Type::plain(Kind::Void);
    pub const BYTE: Type = Type::integer(Width::Byte, Sign::Unsigned);
    pub const INT: Type = Type::integer(Width::Word, Sign::Signed);
    pub const UNSIGNED: Type = Type::integer(Width::Word, Sign::Unsigned);

    pub const fn plain(kind: Kind) -> Type {
        Type {
            kind,
            is_const: false,
            is_volatile: false,
        }
    }

    pub const fn integer(width: Width, sign: Sign) -> Type {
        Type::plain(Kind::Integer(width, sign))
    }

    pub fn pointer(&self) -> Type {
        Type::plain(Kind::Pointer(Rc::new(self.clone())))
    }

    pub fn array(&self, length: Option<u32>) -> Type {
        Type {
            kind: Kind::Array(Rc::new(self.clone()), length),
            ..*self
        }
    }

    pub fn unqualified(&self) -> Type {
        Type::plain(self.kind.clone())
    }

    /// An array shares its qualifiers with its elements.
    pub fn qualified(&self, is_const: bool, is_volatile: bool) -> Type {
        match &self.kind {
            Kind::Array(element, length) => element.qualified(is_const, is_volatile).array(*length),
            kind => Type {
                kind: kind.clone(),
                is_const: self.is_const || is_const,
                is_volatile: self.is_volatile || is_volatile,
            },
        }
    }

    /// `None` for an incomplete type.
    pub fn size(&self) -> Option<u32> {
        match &self.kind {
            Kind::Array(element, length) => Some(element.size()?.saturating_mul((*length)?)),
            Kind::Record(record) => record.layout.get().map(|layout| layout.size),
            _ => self.width().map(|width| width.size() as u32),
        }
    }

    /// `None` unless it is a number or a pointer.
    pub fn width(&self) -> Option<Width> {
        match self.kind {
            Kind::Bool => Some(Width::Byte),
            Kind::Integer(width, _) => Some(width),
            Kind::Pointer(_) | Kind::NaturalEnum => Some(Width::Word),
            _ => None,
        }
    }

    pub fn sign(&self) -> Sign {
        match self.kind {
            Kind::Integer(_, sign) => sign,
            Kind::NaturalEnum => Sign::Signed,
            _ => Sign::Unsigned,
        }
    }

    /// The number that `value` becomes in this type.
    pub fn wrap(&self, value: i64) -> i64 {
        self.width()
            .map_or(value, |width| width.read(value as u32, self.sign()))
    }

    pub fn is_void(&self) -> bool {
        matches!(self.kind, Kind::Void)
    }

    pub fn is_integer(&self) -> bool {
        matches!(
            self.kind,
            Kind::Bool | Kind::Integer(..) | Kind::NaturalEnum
        )
    }

    pub fn is_byte(&self) -> bool {
        self.width() == Some(Width::Byte)
    }

    pub fn is_array(&self) -> bool {
        matches!(self.kind, Kind::Array(..))
    }

    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }

    pub fn pointee(&self) -> Option<&Type> {
        if let Kind::Pointer(target) = &self.kind {
            Some(target)
        } else {
            None
        }
    }

    /// The type itself, unless it is an array.
    pub fn innermost_element(&self) -> &Type {
        if let Kind::Array(element, _) = &self.kind {
            element.innermost_element()
        } else {
            self
        }
    }

    pub fn signature(&self) -> Option<&Rc<Signature>> {
        if let Kind::Function(signature) = &self.kind {
            Some(signature)
        } else {
            None
        }
    }

    /// A function gives such a result through an address that its caller passes.
    pub fn is_returned_in_memory(&self) -> bool {
        self.is_record() || self.width() == Some(Width::Long)
    }

    /// How many types are nested on the longest path through this one.
    pub fn depth(&self) -> usize {
        1 + match &self.kind {
            Kind::Pointer(inner) if inner.is_record() => 0,
            Kind::Pointer(inner) | Kind::Array(inner, _) => inner.depth(),
            // Added up, to bound the work of comparing types that typedefs have doubled again and
            // again.
            Kind::Function(own) => {
                own.result.depth()
                    + own
                        .parameters
                        .iter()
                        .flatten()
                        .map(Type::depth)
                        .sum::<usize>()
            }
            Kind::Record(record) => record.layout.get().map_or(0, |layout| layout.depth),
            _ => 0,
        }
    }

    /// They may be the same type, qualifiers aside.
    pub fn matches(&self, other: &Type) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Void, Kind::Void) | (Kind::Bool, Kind::Bool) => true,
            (Kind::Integer(width, sign), Kind::Integer(other_width, other_sign)) => {
                (width, sign) == (other_width, other_sign)
            }
            (Kind::NaturalEnum, _) => Type::INT.matches(other),
            (_, Kind::NaturalEnum) => self.matches(&Type::INT),
            (Kind::Pointer(a), Kind::Pointer(b)) => a.matches(b),
            (Kind::Array(a, m), Kind::Array(b, n)) => {
                a.matches(b) && (m.is_none() || n.is_none() || m == n)
            }
            (Kind::Record(a), Kind::Record(b)) => Rc::ptr_eq(a, b),
            (Kind::Function(a), Kind::Function(b)) => {
                let parameters_match =
                    a.parameters
                        .as_ref()
                        .zip(b.parameters.as_ref())
                        .is_none_or(|(x, y)| {
                            a.is_variadic == b.is_variadic
                                && x.len() == y.len()
                                && x.iter().zip(y).all(|(x, y)| x.matches(y))
                        });
                a.result.matches(&b.result) && a.convention == b.convention && parameters_match
            }
            _ => false,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_const && !self.is_array() && self.pointee().is_none() {
            out.write_str("const ")?;
        }
        match &self.kind {
            Kind::Void => out.write_str("void"),
            Kind::NaturalEnum => out.write_str("int"),
            Kind::Bool => out.write_str("_Bool"),
            Kind::Integer(width, sign) => {
                let prefix = if *sign == Sign::Unsigned {
                    "unsigned "
                } else {
                    ""
                };
                write!(out, "{prefix}{}", ["char", "int", "long"][*width as usize])
            }
            Kind::Pointer(target) => write!(out, "{target} *"),
            Kind::Array(element, length) => {
                write!(
                    out,
                    "{element}[{}]",
                    length.map(|n| n.to_string()).unwrap_or_default()
                )
            }
            Kind::Record(record) => out.write_str(&record.name),
            Kind::Function(signature) => {
                let parameters: Vec<_> = signature
                    .parameters
                    .iter()
                    .flatten()
                    .map(Type::to_string)
                    .collect();
                write!(out, "{} ({})", signature.result, parameters.join(", "))
            }
        }
    }
}
