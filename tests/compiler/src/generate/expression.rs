//! Random expressions, each with the type that its dialect's rules give it.

use super::integer::{Integer, S8, S16, U8, integer};
use super::{Function, Generator, Shape, Variable};
use vectrex_compiler::Dialect;

#[derive(Clone)]
pub struct Typed {
    pub text: String,
    /// After any promotion.
    pub ty: Integer,
    /// A number from 0 to 127 without a cast, which CMOC fits to the other operand.
    is_small_number: bool,
    /// A constant that CMOC compares in 16 bits.
    pub is_negative_byte: bool,
}

pub fn is_shift(operator: &str) -> bool {
    matches!(operator, "<<" | ">>")
}

/// Written in hexadecimal, with a cast.
fn constant_text(ty: Integer, bits: u32) -> String {
    let suffix = if ty.bits == 32 { "UL" } else { "U" };
    format!("({ty}){bits:#x}{suffix}")
}

impl Generator {
    /// The dialect's `int`.
    fn int(&self) -> Integer {
        match self.dialect {
            Dialect::Gcc6809 => S8,
            Dialect::Cmoc | Dialect::C99 => S16,
        }
    }

    fn is_iso(&self) -> bool {
        self.dialect != Dialect::Cmoc
    }

    pub(super) fn number(&self, value: u32) -> Typed {
        Typed {
            text: value.to_string(),
            ty: self.int(),
            is_small_number: true,
            is_negative_byte: false,
        }
    }

    pub(super) fn number_among(&mut self, values: &[u32]) -> Typed {
        let value = self.pick(values);
        self.number(value)
    }

    pub(super) fn typed(&self, text: String, ty: Integer) -> Typed {
        Typed {
            text,
            ty: if self.dialect == Dialect::C99 && ty.bits == 8 {
                S16
            } else {
                ty
            },
            is_small_number: false,
            is_negative_byte: false,
        }
    }

    /// ISO C's usual arithmetic conversions, or CMOC's rule that the left operand gives the sign.
    pub(super) fn common(&self, left: &Typed, right: &Typed) -> Integer {
        let bits = left.ty.bits.max(right.ty.bits);
        if self.is_iso() || bits == 32 {
            return integer(
                bits,
                [left, right]
                    .iter()
                    .all(|side| side.ty.bits < bits || side.ty.is_signed),
            );
        }
        integer(
            if right.is_small_number {
                left.ty.bits
            } else {
                bits
            },
            left.ty.is_signed,
        )
    }

    pub(super) fn constant(&mut self, ty: Integer) -> String {
        constant_text(ty, self.constant_bits(ty))
    }

    /// Often at an edge of the type.
    fn constant_bits(&mut self, ty: Integer) -> u32 {
        let power = 1u32 << self.random.u32(..ty.bits);
        let (any, small) = (self.random.u32(..), self.random.u32(..20));
        let bits = self.pick(&[
            any,
            any,
            small,
            small,
            small.wrapping_neg(),
            power,
            power - 1,
            power.wrapping_neg(),
        ]);
        bits & (u32::MAX >> (32 - ty.bits))
    }

    /// An index below `length`.
    pub(super) fn index(&mut self, length: u32, depth: u32) -> String {
        let counters: Vec<_> = self
            .variables
            .iter()
            .filter_map(|variable| {
                Some((
                    variable.name.clone(),
                    variable.bound.filter(|&bound| bound <= length)?,
                ))
            })
            .collect();
        if !counters.is_empty() && !self.one_in(4) {
            let (name, bound) = self.pick(&counters);
            return if bound < length && self.one_in(2) {
                format!("{name} + {}", self.random.u32(1..=length - bound))
            } else {
                name
            };
        }
        match depth {
            0 => self.random.u32(..length).to_string(),
            _ if length.is_power_of_two() => {
                format!("{} & {}", self.expression(depth - 1).text, length - 1)
            }
            _ => format!("(u8){} % {length}", self.expression(depth - 1).text),
        }
    }

    /// An lvalue within the variable.
    pub(super) fn part_of(&mut self, variable: &Variable, depth: u32) -> Typed {
        let name = &variable.name;
        match variable.shape {
            Shape::Scalar => self.typed(name.clone(), variable.ty),
            Shape::Pointer => self.typed(format!("(*{name})"), variable.ty),
            Shape::Array(length) => {
                let index = self.index(length, depth);
                self.typed(format!("{name}[{index}]"), variable.ty)
            }
            Shape::Records(length) => {
                let (index, (member, ty, is_field)) =
                    (self.index(length, depth), self.pick(&self.members.clone()));
                self.typed(
                    format!("{name}[{index}].{member}"),
                    if is_field && self.is_iso() {
                        self.int()
                    } else {
                        ty
                    },
                )
            }
        }
    }

    /// Later variables are the more local, and are picked more often.
    pub(super) fn variable(&mut self, is_wanted: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let wanted: Vec<_> = self
            .variables
            .iter()
            .filter(|variable| is_wanted(variable))
            .collect();
        if wanted.is_empty() {
            return None;
        }
        let [first, second] = [(); 2].map(|()| self.random.usize(..wanted.len()));
        Some(wanted[first.max(second)].clone())
    }

    pub(super) fn operand(&mut self, depth: u32) -> Typed {
        let ty = self.any_type();
        match self.random.u32(..8) {
            0 | 1 => self.number_among(&[0, 1, 1, 2, 3, 4, 5, 7, 8, 10, 15, 16, 100, 127]),
            2 => {
                let bits = self.constant_bits(ty);
                Typed {
                    is_negative_byte: ty == S8 && bits >= 0x80,
                    ..self.typed(constant_text(ty, bits), ty)
                }
            }
            _ => self.expression(depth),
        }
    }

    /// An operator, and a right operand for which it is defined.
    pub(super) fn operation(&mut self, left: &Typed, depth: u32) -> (&'static str, Typed) {
        let operator = self.pick(&[
            "+", "+", "+", "-", "-", "*", "&", "&", "|", "^", "/", "%", "<<", ">>", ">>",
        ]);
        let right = match operator {
            "<<" | ">>" if self.one_in(4) => {
                let count = self.expression(depth);
                self.combine(&count, "&", &self.number(left.ty.bits - 1))
            }
            "<<" | ">>" => {
                let count = self.random.u32(..left.ty.bits);
                self.number(count)
            }
            "/" | "%" if self.one_in(2) => self.number_among(&[1, 2, 3, 4, 6, 7, 8, 10, 64, 100]),
            "/" | "%" => {
                let divisor = self.expression(depth);
                self.combine(&divisor, "|", &self.number(1))
            }
            _ => self.operand(depth),
        };
        // CMOC gets the high byte wrong when a byte meets a wider operand in a bitwise operator.
        let is_mixed =
            "&|^".contains(operator) && left.ty.bits != right.ty.bits && !right.is_small_number;
        if self.is_portable && is_mixed {
            let cast = format!("({}){}", left.ty, right.text);
            return (operator, self.typed(cast, left.ty));
        }
        (operator, right)
    }

    pub(super) fn combine(&self, left: &Typed, operator: &str, right: &Typed) -> Typed {
        let (name, ty) = if is_shift(operator) {
            ("SHIFT", left.ty)
        } else {
            ("OP", self.common(left, right))
        };

        // There a negation that overflows is defined to wrap only once a cast has taken its result.
        let mut left_text = left.text.clone();
        if operator == "/" && self.dialect == Dialect::Gcc6809 {
            left_text = format!("({}){left_text}", left.ty);
        }
        self.typed(
            format!("{name}({ty}, {left_text}, {operator}, {})", right.text),
            ty,
        )
    }

    pub(super) fn test(&mut self, depth: u32) -> String {
        match self.random.u32(..8) {
            0 if depth > 0 => {
                format!(
                    "({} {} {})",
                    self.test(depth - 1),
                    self.pick(&["&&", "||"]),
                    self.test(depth - 1)
                )
            }
            1 => format!("(!{})", self.expression(depth).text),
            _ => {
                let (left, right) = (self.expression(depth), self.operand(depth));
                let mut ty = self.common(&left, &right);
                ty.is_signed &= self.is_iso() || left.ty.is_signed && right.ty.is_signed;
                if right.is_negative_byte && self.dialect != Dialect::Gcc6809 {
                    ty.bits = ty.bits.max(16);
                }
                format!(
                    "TEST({ty}, {}, {}, {})",
                    left.text,
                    self.pick(&["==", "!=", "<", "<=", ">", ">="]),
                    right.text
                )
            }
        }
    }

    pub(super) fn call(&mut self, function: &Function, depth: u32) -> String {
        let arguments: Vec<_> = function
            .parameters
            .iter()
            .map(|ty| format!("({ty}){}", self.operand(depth).text))
            .collect();
        format!("{}({})", function.name, arguments.join(", "))
    }

    pub(super) fn expression(&mut self, depth: u32) -> Typed {
        let pure: Vec<_> = self
            .functions
            .iter()
            .filter(|function| function.is_pure)
            .cloned()
            .collect();
        let (text, ty) = match if depth == 0 { 0 } else { self.random.u32(..16) } {
            0..=3 => {
                let variable = self.variable(|_| true).expect("there are globals");
                return self.part_of(&variable, depth);
            }
            4 | 5 => {
                let ty = self.any_type();
                (format!("(({ty}){})", self.expression(depth - 1).text), ty)
            }
            6 => {
                let (operand, operator) = (self.expression(depth - 1), self.pick(&["-", "~"]));
                let gains_sign =
                    operator == "-" && self.dialect == Dialect::Cmoc && operand.ty.bits < 32;
                let ty = integer(operand.ty.bits, operand.ty.is_signed || gains_sign);
                (format!("UNARY({ty}, {operator}, {})", operand.text), ty)
            }
            7 if self.is_iso() => (self.test(depth - 1), self.int()),
            7 => (self.test(depth - 1), U8),
            8 => {
                let (test, yes, no) = (
                    self.test(depth - 1),
                    self.expression(depth - 1),
                    self.operand(depth - 1),
                );
                let no = if self.is_portable && (yes.ty.bits == 32) != (no.ty.bits == 32) {
                    self.typed(format!("({}){}", yes.ty, no.text), yes.ty)
                } else {
                    no
                };
                let is_wider = no.ty.bits > yes.ty.bits && !no.is_small_number;
                let ty = if self.is_iso() {
                    self.common(&yes, &no)
                } else {
                    [yes.ty, no.ty][usize::from(is_wider)]
                };
                (
                    format!("CHOOSE({ty}, {test}, {}, {})", yes.text, no.text),
                    ty,
                )
            }
            9 if !pure.is_empty() && self.loop_depth < 2 => {
                let function = self.pick(&pure);
                (self.call(&function, depth - 1), function.result)
            }
            _ => {
                let left = self.expression(depth - 1);
                let (operator, right) = self.operation(&left, depth - 1);
                return self.combine(&left, operator, &right);
            }
        };
        self.typed(text, ty)
    }
}
