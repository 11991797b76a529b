//! C's types. An integer is known by its width, whatever a dialect calls it, and nothing is padded.
//!
//! A *scalar* is a number or a pointer. A *record* is a struct or a union. A type is *incomplete*
//! while its size is not known, as with `void`, `int[]`, or a struct that is only declared.

use super::record::Record;
use crate::dialect::Rules;
use crate::ir::{Convention, Sign, Width};
use std::rc::Rc;

#[derive(Clone)]
pub struct Type {
    pub kind: TypeKind,
    pub qualifiers: Qualifiers,
    /// It comes from a dialect whose `int` is a byte, which matters only to its name.
    pub has_byte_int: bool,
    /// Only with `-g`.
    pub spelling: Option<Rc<Spelling>>,
}

/// How the source names a type, which matters only to a debugger.
#[derive(Clone, Default)]
pub struct Spelling {
    pub name: String,
    /// It is plain `char`.
    pub is_text: bool,
    pub enumerators: Vec<(String, i64)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
}

impl Qualifiers {
    pub const NONE: Qualifiers = Qualifiers {
        is_const: false,
        is_volatile: false,
    };
}

#[derive(Clone)]
pub enum TypeKind {
    Void,
    Bool,
    /// `short` is the same as `int`, and so is an enum that has a negative member.
    Integer(Width, Sign),
    /// An enum with no negative member. It is an `int`, except that as a bit-field it has no sign.
    NaturalEnum,
    /// That of a constant such as `0.5`. It has no size, since no variable can have it.
    Floating,
    Pointer(Rc<Type>),
    Array {
        element: Rc<Type>,
        length: Option<u32>,
    },
    Function(Rc<Signature>),
    Record(Rc<Record>),
}

#[derive(Clone)]
pub struct Signature {
    pub result: Type,
    /// `None` when the declaration leaves them unsaid, as `int f()` does: it has no *prototype*.
    pub parameters: Option<Vec<Type>>,
    /// The parameters end with `...`.
    pub is_variadic: bool,
    pub convention: Convention,
}

impl Signature {
    pub fn has_prototype(&self) -> bool {
        self.parameters.is_some()
    }

    /// None at all if it has no prototype.
    pub fn known_parameters(&self) -> &[Type] {
        self.parameters.as_deref().unwrap_or_default()
    }

    /// Whether the two can describe one function, if `is_same` says which types count as equal.
    pub fn agrees_with(&self, other: &Signature, is_same: fn(&Type, &Type) -> bool) -> bool {
        if self.convention != other.convention || !is_same(&self.result, &other.result) {
            return false;
        }

        let (Some(own), Some(others)) = (&self.parameters, &other.parameters) else {
            return true;
        };
        self.is_variadic == other.is_variadic
            && own.len() == others.len()
            && own.iter().zip(others).all(|(a, b)| is_same(a, b))
    }
}

/// Making types.
impl Type {
    pub const VOID: Type = Type::plain(TypeKind::Void);
    /// `unsigned char`
    pub const BYTE: Type = Type::integer(Width::Byte, Sign::Unsigned);
    /// This and the next two are named as with a 16-bit `int`. `Checker::int` is the dialect's.
    pub const INT: Type = Type::integer(Width::Word, Sign::Signed);
    pub const UNSIGNED: Type = Type::integer(Width::Word, Sign::Unsigned);
    pub const LONG: Type = Type::integer(Width::Long, Sign::Signed);

    /// A type with no qualifiers.
    pub const fn plain(kind: TypeKind) -> Type {
        let qualifiers = Qualifiers::NONE;
        Type {
            kind,
            qualifiers,
            has_byte_int: false,
            spelling: None,
        }
    }

    pub const fn integer(width: Width, sign: Sign) -> Type {
        Type::plain(TypeKind::Integer(width, sign))
    }

    pub fn named_as_in(mut self, rules: &Rules) -> Type {
        self.has_byte_int = rules.int_width() == Width::Byte;
        self
    }

    pub fn function(signature: Signature) -> Type {
        Type::plain(TypeKind::Function(Rc::new(signature)))
    }

    /// A pointer to this type.
    pub fn pointer(&self) -> Type {
        Type::plain(TypeKind::Pointer(Rc::new(self.clone())))
    }

    /// An array of this type. An array always has the qualifiers of its elements.
    pub fn array(&self, length: Option<u32>) -> Type {
        let element = Rc::new(self.clone());
        Type {
            kind: TypeKind::Array { element, length },
            qualifiers: self.qualifiers,
            has_byte_int: false,
            spelling: None,
        }
    }

    pub fn unqualified(&self) -> Type {
        Type {
            qualifiers: Qualifiers::NONE,
            ..self.clone()
        }
    }

    /// This type, with more qualifiers besides its own.
    pub fn qualified(&self, more: Qualifiers) -> Type {
        if let TypeKind::Array { element, length } = &self.kind {
            return element.qualified(more).array(*length);
        }

        let mut ty = self.clone();
        ty.qualifiers.is_const |= more.is_const;
        ty.qualifiers.is_volatile |= more.is_volatile;
        ty
    }

    /// The pointer that an array or a function becomes as a value or a parameter. `None` for any
    /// other type.
    pub fn decayed(&self) -> Option<Type> {
        match &self.kind {
            TypeKind::Array { element, .. } => Some(element.pointer()),
            TypeKind::Function(_) => Some(self.pointer()),
            _ => None,
        }
    }
}

/// Telling types apart.
impl Type {
    pub fn is_const(&self) -> bool {
        self.qualifiers.is_const
    }

    pub fn is_volatile(&self) -> bool {
        self.qualifiers.is_volatile
    }

    pub fn is_void(&self) -> bool {
        matches!(self.kind, TypeKind::Void)
    }

    pub fn is_bool(&self) -> bool {
        matches!(self.kind, TypeKind::Bool)
    }

    pub fn is_integer(&self) -> bool {
        use TypeKind::{Bool, Integer, NaturalEnum};
        matches!(self.kind, Bool | Integer(..) | NaturalEnum)
    }

    pub fn is_floating(&self) -> bool {
        matches!(self.kind, TypeKind::Floating)
    }

    pub fn is_byte(&self) -> bool {
        self.width() == Some(Width::Byte)
    }

    pub fn is_signed(&self) -> bool {
        self.sign() == Sign::Signed
    }

    pub fn is_scalar(&self) -> bool {
        self.width().is_some()
    }

    pub fn is_pointer(&self) -> bool {
        self.pointee().is_some()
    }

    pub fn is_array(&self) -> bool {
        self.element().is_some()
    }

    /// Whether it is an array with nothing between its brackets.
    pub fn lacks_length(&self) -> bool {
        matches!(self.kind, TypeKind::Array { length: None, .. })
    }

    pub fn is_function(&self) -> bool {
        self.signature().is_some()
    }

    pub fn is_record(&self) -> bool {
        self.record().is_some()
    }

    /// What it points to, if it is a pointer.
    pub fn pointee(&self) -> Option<&Type> {
        match &self.kind {
            TypeKind::Pointer(pointee) => Some(pointee),
            _ => None,
        }
    }

    /// What it holds, if it is an array.
    pub fn element(&self) -> Option<&Type> {
        match &self.kind {
            TypeKind::Array { element, .. } => Some(element),
            _ => None,
        }
    }

    /// `char` for `char[2][3]`. A type that is no array gives itself.
    pub fn innermost_element(&self) -> &Type {
        match self.element() {
            Some(element) => element.innermost_element(),
            None => self,
        }
    }

    pub fn signature(&self) -> Option<&Rc<Signature>> {
        match &self.kind {
            TypeKind::Function(signature) => Some(signature),
            _ => None,
        }
    }

    pub fn record(&self) -> Option<&Rc<Record>> {
        match &self.kind {
            TypeKind::Record(record) => Some(record),
            _ => None,
        }
    }

    /// Whether they may be the same type, qualifiers aside. An array with no length matches one
    /// with any, and a function with no prototype matches one with any parameters.
    pub fn matches(&self, other: &Type) -> bool {
        use TypeKind::*;
        match (&self.kind, &other.kind) {
            (Void, Void) | (Bool, Bool) => true,
            (Integer(..) | NaturalEnum, Integer(..) | NaturalEnum) => {
                self.width() == other.width() && self.sign() == other.sign()
            }
            (Pointer(first), Pointer(second)) => first.matches(second),
            (
                Array { element: first, .. },
                Array {
                    element: second, ..
                },
            ) => first.matches(second) && self.length_agrees_with(other),
            (Record(first), Record(second)) => Rc::ptr_eq(first, second),
            (Function(first), Function(second)) => first.agrees_with(second, Type::matches),
            _ => false,
        }
    }

    /// False only for two arrays that state different lengths.
    pub fn length_agrees_with(&self, other: &Type) -> bool {
        match (self.length(), other.length()) {
            (Some(first), Some(second)) => first == second,
            _ => true,
        }
    }
}

/// Measuring types.
impl Type {
    /// In bytes. `None` for an incomplete type or a function.
    pub fn size(&self) -> Option<u32> {
        match &self.kind {
            TypeKind::Array { element, length } => Some(element.size()?.saturating_mul((*length)?)),
            TypeKind::Record(record) => record.size(),
            _ => Some(self.width()?.size() as u32),
        }
    }

    /// The number of its elements, if it is an array that states one.
    pub fn length(&self) -> Option<u32> {
        match self.kind {
            TypeKind::Array { length, .. } => length,
            _ => None,
        }
    }

    /// `None` unless it is a scalar.
    pub fn width(&self) -> Option<Width> {
        match self.kind {
            TypeKind::Bool => Some(Width::Byte),
            TypeKind::Integer(width, _) => Some(width),
            TypeKind::Pointer(_) | TypeKind::NaturalEnum => Some(Width::Word),
            _ => None,
        }
    }

    pub fn sign(&self) -> Sign {
        match self.kind {
            TypeKind::Integer(_, sign) => sign,
            TypeKind::NaturalEnum => Sign::Signed,
            _ => Sign::Unsigned,
        }
    }

    /// The number that `value` becomes in this type.
    pub fn wrap(&self, value: i64) -> i64 {
        match self.width() {
            Some(width) => width.read(value as u32, self.sign()),
            None => value,
        }
    }

    /// Whether `value` stays the same number in this type.
    pub fn can_hold(&self, value: i64) -> bool {
        self.wrap(value) == value
    }

    /// A function gives such a result through an address that its caller passes.
    pub fn is_returned_in_memory(&self) -> bool {
        self.is_record() || self.width() == Some(Width::Long)
    }

    /// How many types it is built from. This bounds the recursion and the work of comparing it.
    pub fn depth(&self) -> usize {
        let below = match &self.kind {
            // A struct may point to itself, and nothing looks through such a pointer.
            TypeKind::Pointer(pointee) if pointee.is_record() => 0,
            TypeKind::Pointer(pointee) => pointee.depth(),
            TypeKind::Array { element, .. } => element.depth(),
            // These are added up, since typedefs can double the size of a type again and again.
            TypeKind::Function(signature) => {
                let parameters = signature.known_parameters().iter().map(Type::depth);
                signature.result.depth() + parameters.sum::<usize>()
            }
            TypeKind::Record(record) => record.body.get().map_or(0, |body| body.depth),
            _ => 0,
        };
        below + 1
    }
}

/// Whether a number fits in a byte, with a sign or without: from -128 to 255.
pub fn fits_some_byte(value: i64) -> bool {
    i8::try_from(value).is_ok() || u8::try_from(value).is_ok()
}
