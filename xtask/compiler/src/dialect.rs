//! The two dialects of C that vxcc compiles, each as one table of rules.
//!
//! They share their syntax and the sizes of their types, and differ mostly in the type that an
//! expression has. The rest of the compiler never asks which dialect it is compiling: it asks
//! whether a rule holds. To add a difference, add a field to [`Rules`] and fill it in both tables.

/// What `-std` chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// That of the CMOC compiler, where arithmetic on bytes gives bytes.
    #[default]
    Cmoc,
    /// ISO C with a 16-bit `int`.
    C99,
}

impl Dialect {
    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Dialect::Cmoc => &Rules::CMOC,
            Dialect::C99 => &Rules::ISO,
        }
    }
}

/// Everything in which the dialects differ. The examples use these variables:
///
/// ```c
/// unsigned char a = 200, b = 100;
/// signed char s = -1;
/// int i = -2;
/// ```
pub struct Rules {
    /// The integer promotions: a byte, a character constant, or a bit-field of under 16 bits
    /// becomes an `int` before any arithmetic. `a + b` is 300 with them, and 44 without.
    pub promotes_to_int: bool,

    /// Beside a byte, a constant from -128 to 255 counts as a byte, unless it has a cast.
    /// `a * 2` is 144, not 400.
    pub small_constant_is_byte: bool,

    /// Arithmetic on bytes and words has the sign of its left operand, so `i / 2u` is -1. Otherwise
    /// it has no sign if one of its widest operands has none, which gives 32767.
    pub left_operand_gives_sign: bool,

    /// Negating a byte or a word gives it a sign. `(long)-(unsigned)a` is -200, not 65336.
    pub negation_gives_sign: bool,

    /// A comparison has no sign if either side lacks one, however narrow that side is. `s < a` is
    /// 0, not 1.
    pub either_side_makes_comparison_unsigned: bool,

    /// A small constant to the right of a signed byte variable is compared as a signed byte, even
    /// if that changes it. `s == 255` is 1, not 0.
    pub signed_variable_narrows_constant: bool,

    /// `?:` has the type of its wider side, or of the first if they are as wide, and a small
    /// constant counts as a byte there. `a ? 200 : 1` is -56, not 200. Otherwise its sides are
    /// converted as those of `+` are.
    pub choice_has_type_of_one_side: bool,

    /// A comparison, `!`, `&&` and `||` give an unsigned byte, not an `int`.
    pub truth_is_byte: bool,

    /// A decimal number from 32768 to 65535 is an `unsigned`, not a `long`.
    pub decimal_may_be_unsigned: bool,

    /// A member of an enum that is given an `unsigned` value, as in `A = 1u`, has that type even
    /// if an `int` could hold it.
    pub enumerator_keeps_unsigned: bool,

    /// The `0` that starts an octal escape is a prefix, and not one of its three digits. `"\0101"`
    /// is `"A"`, not a backspace and a `1`.
    pub octal_escape_has_zero_prefix: bool,

    /// The value of the macro `__STDC_VERSION__`, if it is defined.
    pub standard_version: Option<&'static str>,
}

impl Rules {
    const CMOC: Rules = Rules {
        promotes_to_int: false,
        small_constant_is_byte: true,
        left_operand_gives_sign: true,
        negation_gives_sign: true,
        either_side_makes_comparison_unsigned: true,
        signed_variable_narrows_constant: true,
        choice_has_type_of_one_side: true,
        truth_is_byte: true,
        decimal_may_be_unsigned: true,
        enumerator_keeps_unsigned: true,
        octal_escape_has_zero_prefix: true,
        standard_version: None,
    };

    /// vxcc's own library and the expression of an `#if` follow these, whatever `-std` says.
    pub const ISO: Rules = Rules {
        promotes_to_int: true,
        small_constant_is_byte: false,
        left_operand_gives_sign: false,
        negation_gives_sign: false,
        either_side_makes_comparison_unsigned: false,
        signed_variable_narrows_constant: false,
        choice_has_type_of_one_side: false,
        truth_is_byte: false,
        decimal_may_be_unsigned: false,
        enumerator_keeps_unsigned: false,
        octal_escape_has_zero_prefix: false,
        standard_version: Some("199901L"),
    };
}
