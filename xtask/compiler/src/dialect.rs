//! The dialects of C that vxcc compiles, each as one table of rules.
//!
//! They share their syntax, and differ mostly in the sizes of their types and in the type that an
//! expression has. The rest of the compiler never asks which dialect it is compiling: it asks
//! whether a rule holds. To add a difference, add a field to [`Rules`] and fill it in each table.

use crate::ir::Width;
use crate::library::Library;

/// What `-std` chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// That of the CMOC compiler, where arithmetic on bytes gives bytes.
    #[default]
    Cmoc,
    /// ISO C with a 16-bit `int`.
    C99,
    /// That of gcc6809 with `-mint8`, as Vide and the Vectrex Academy use it: ISO C with an 8-bit
    /// `int`.
    Gcc6809,
}

impl Dialect {
    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Dialect::Cmoc => &Rules::CMOC,
            Dialect::C99 => &Rules::ISO,
            Dialect::Gcc6809 => &Rules::GCC6809,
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
    /// The widths of `int`, of `long` and, if there is one, of `long long`. A `short` is an `int`.
    pub integers: &'static [Width],

    /// Plain `char` has no sign, unless a flag says otherwise.
    pub char_is_unsigned: bool,

    /// An enum is a byte if that holds its members, and has a sign only if one needs it. Otherwise
    /// it is an `int`.
    pub enum_is_smallest: bool,

    /// A bit-field starts at the next bit even if that takes it past the end of its type.
    pub bit_field_crosses_bytes: bool,

    /// The integer promotions: a character constant, or a number or a bit-field that is narrower
    /// than an `int`, becomes one before any arithmetic. With a 16-bit `int`, `a + b` is 300 with
    /// them, and 44 without.
    pub promotes_to_int: bool,

    /// Beside a byte, a constant from -128 to 255 counts as a byte, unless it has a cast.
    /// `a * 2` is 144, not 400.
    pub small_constant_is_byte: bool,

    /// Arithmetic on bytes and words has the sign of its left operand, so `i / 2u` is -1. Otherwise
    /// it has no sign if one of its widest operands has none, which gives 32767.
    pub left_operand_gives_sign: bool,

    /// Negating a byte or a word gives it a sign. `(long)-(unsigned)a` is -200, not 65336.
    pub negation_gives_sign: bool,

    /// `-i / 6` and `i * -1 / 6` are `-(i / 6)`. That differs only where the negation overflows, as
    /// it does for a joystick at -128. gcc6809's programs write so to get round its wrong division
    /// of negative numbers, and then get a positive result.
    pub divides_before_negating: bool,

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

    /// `char row[n]` may be a local variable.
    pub has_variable_arrays: bool,

    /// `asm("...")` is GNU's, and holds lines for ASxxxx, as a `.s` file does. Otherwise it is
    /// CMOC's, and holds one instruction.
    pub assembly_is_gnu: bool,

    /// `section(".text")` holds even for a variable that is written. A `naked` function gets no
    /// `rts`, and cannot hold C. Otherwise programs that count on the first release, which ignored
    /// both attributes, still work.
    pub attributes_are_binding: bool,

    /// Functions have gcc6809's calling convention, not CMOC's.
    pub passes_in_registers: bool,

    /// Several files may define one global. Each then has its own.
    pub global_may_repeat: bool,

    /// A program may read on from one constant into the next.
    pub constants_keep_their_order: bool,

    /// When `main` returns, the console starts again. Otherwise it stops.
    pub restarts_after_main: bool,

    /// An object file with `main` in it has a header even if no pragma describes one.
    pub main_brings_header: bool,

    /// The headers and functions that come with the compiler.
    pub library: Library,

    /// Its predefined macros, each as `-D` takes it.
    pub macros: &'static [&'static str],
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
        macros: &["_CMOC_VERSION_=1098", "_CMOC_NO_RELOCATE_=1"],
        ..Rules::ISO
    };

    /// vxcc's own library and the expression of an `#if` follow these, whatever `-std` says.
    pub const ISO: Rules = Rules {
        integers: &[Width::Word, Width::Long],
        char_is_unsigned: false,
        enum_is_smallest: false,
        bit_field_crosses_bytes: false,
        promotes_to_int: true,
        small_constant_is_byte: false,
        left_operand_gives_sign: false,
        negation_gives_sign: false,
        divides_before_negating: false,
        either_side_makes_comparison_unsigned: false,
        signed_variable_narrows_constant: false,
        choice_has_type_of_one_side: false,
        truth_is_byte: false,
        decimal_may_be_unsigned: false,
        enumerator_keeps_unsigned: false,
        octal_escape_has_zero_prefix: false,
        has_variable_arrays: false,
        assembly_is_gnu: false,
        attributes_are_binding: false,
        passes_in_registers: false,
        global_may_repeat: false,
        constants_keep_their_order: false,
        restarts_after_main: false,
        main_brings_header: true,
        library: Library::Cmoc,
        macros: &[
            "__STDC_VERSION__=199901L",
            "_CMOC_VERSION_=1098",
            "_CMOC_NO_RELOCATE_=1",
        ],
    };

    const GCC6809: Rules = Rules {
        integers: &[Width::Byte, Width::Word, Width::Long],
        char_is_unsigned: true,
        enum_is_smallest: true,
        bit_field_crosses_bytes: true,
        divides_before_negating: true,
        has_variable_arrays: true,
        assembly_is_gnu: true,
        attributes_are_binding: true,
        passes_in_registers: true,
        global_may_repeat: true,
        constants_keep_their_order: true,
        restarts_after_main: true,
        main_brings_header: false,
        library: Library::Gcc6809,
        macros: &[
            "__STDC_VERSION__=199901L",
            "__GNUC__=4",
            "__GNUC_MINOR__=3",
            "__GNUC_STDC_INLINE__=1",
            "__m6809__=1",
            "__M6809__=1",
            "__int8__=1",
            "__ABI_BX__=1",
            // Vide's name for it. By this its players' headers know that operands go by S.
            "OMMIT_FRAMEPOINTER=1",
        ],
        ..Rules::ISO
    };

    pub fn int_width(&self) -> Width {
        self.integers[0]
    }
}
