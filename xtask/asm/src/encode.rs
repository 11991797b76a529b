//! One parsed instruction: its possible sizes, and its bytes once the operand's value is known.

use crate::expr::Expr;
use vectrex_spec::opcodes::{Instruction, Mode};

/// How much room an operand's value gets. Each width holds every value that a narrower one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Nothing,
    FiveBits,
    Byte,
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Inherent,
    /// Registers, or an indexed mode without a value.
    Postbyte(Mode, u8),
    Immediate,
    /// Direct or extended. `direct_page` is what DP is declared to hold.
    Address {
        direct_page: Option<u8>,
    },
    /// `n,r`. `register` is in its postbyte position. `keep_zero` stops `0,x` from becoming `,x`.
    Offset {
        register: u8,
        indirect: bool,
        keep_zero: bool,
    },
    /// `n,pc`, or with `relative` `target,pcr`.
    ProgramCounter {
        relative: bool,
        indirect: bool,
    },
    /// `[address]`.
    Indirect,
    /// The operation's instruction is the short branch, and `far` the long branch or jump that can
    /// replace it.
    Branch {
        far: &'static Instruction,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Operation {
    pub instruction: &'static Instruction,
    pub form: Form,
    pub value: Option<Expr>,
    pub width: Width,
    /// The linker widens `width` until the value fits.
    pub flexible: bool,
}

/// Addresses wrap at 64 KiB, so a distance is taken modulo that.
fn distance(from: i32, to: i32) -> i32 {
    (to.wrapping_sub(from) as i16).into()
}

impl Operation {
    fn opcode(&self, width: Width) -> u16 {
        let wide = width == Width::Word;
        let (instruction, mode) = match self.form {
            Form::Inherent => (self.instruction, Mode::Inherent),
            Form::Postbyte(mode, _) => (self.instruction, mode),
            Form::Immediate => (
                self.instruction,
                if wide {
                    Mode::Immediate16
                } else {
                    Mode::Immediate8
                },
            ),
            Form::Address { .. } => (
                self.instruction,
                if wide { Mode::Extended } else { Mode::Direct },
            ),
            Form::Offset { .. } | Form::ProgramCounter { .. } | Form::Indirect => {
                (self.instruction, Mode::Indexed)
            }
            Form::Branch { far } if wide => (
                far,
                if far.has(Mode::Extended) {
                    Mode::Extended
                } else {
                    Mode::Relative16
                },
            ),
            Form::Branch { .. } => (self.instruction, Mode::Relative8),
        };
        instruction
            .opcode(mode)
            .expect("the parser only builds forms that the instruction has")
    }

    fn postbyte(&self, width: Width, value: i32) -> Option<u8> {
        let indirect_bit = |indirect: bool| u8::from(indirect) << 4;
        match self.form {
            Form::Postbyte(_, postbyte) => Some(postbyte),
            Form::Indirect => Some(0x9F),
            Form::ProgramCounter { indirect, .. } => {
                Some(0x8C | indirect_bit(indirect) | u8::from(width == Width::Word))
            }
            Form::Offset {
                register, indirect, ..
            } => Some(match width {
                Width::Nothing => register | indirect_bit(indirect) | 0x84,
                Width::FiveBits => register | value as u8 & 0x1F,
                Width::Byte => register | indirect_bit(indirect) | 0x88,
                Width::Word => register | indirect_bit(indirect) | 0x89,
            }),
            Form::Inherent | Form::Immediate | Form::Address { .. } | Form::Branch { .. } => None,
        }
    }

    pub fn size(&self, width: Width) -> i32 {
        let value_bytes = match width {
            Width::Nothing | Width::FiveBits => 0,
            Width::Byte => 1,
            Width::Word => 2,
        };
        1 + i32::from(self.opcode(width) > 0xFF)
            + i32::from(self.postbyte(width, 0).is_some())
            + value_bytes
    }

    pub fn is_relative(&self) -> bool {
        matches!(
            self.form,
            Form::Branch { .. } | Form::ProgramCounter { relative: true, .. }
        )
    }

    /// The least width that this form has.
    pub fn narrowest(&self) -> Width {
        match self.form {
            Form::Offset {
                keep_zero: false, ..
            } => Width::Nothing,
            Form::Offset {
                indirect: false, ..
            } => Width::FiveBits,
            _ => Width::Byte,
        }
    }

    /// The least width that holds `value` in an instruction at `address`.
    pub fn width_for(&self, value: i32, address: i32) -> Width {
        let value = if self.is_relative() {
            distance(address.wrapping_add(self.size(Width::Byte)), value)
        } else {
            value
        };
        match (self.form, value) {
            (Form::Address { direct_page }, _) if direct_page == Some((value >> 8) as u8) => {
                Width::Byte
            }
            (Form::Address { .. }, _) => Width::Word,
            (_, 0) => self.narrowest(),
            (
                Form::Offset {
                    indirect: false, ..
                },
                -16..16,
            ) => Width::FiveBits,
            (_, -128..128) => Width::Byte,
            _ => Width::Word,
        }
    }

    /// Appends the bytes. They have the right length even if the value does not fit, which is the
    /// error.
    pub fn encode(
        &self,
        width: Width,
        value: i32,
        address: i32,
        bytes: &mut Vec<u8>,
    ) -> Result<(), String> {
        let is_jump = matches!(self.form, Form::Branch { far } if width == Width::Word && far.has(Mode::Extended));
        let stored = if self.is_relative() && !is_jump {
            distance(address.wrapping_add(self.size(width)), value)
        } else {
            value
        };
        let [page, opcode] = self.opcode(width).to_be_bytes();
        bytes.extend((page != 0).then_some(page));
        bytes.push(opcode);
        bytes.extend(self.postbyte(width, stored));
        match width {
            Width::Nothing | Width::FiveBits => {}
            Width::Byte => bytes.push(stored as u8),
            Width::Word => bytes.extend((stored as u16).to_be_bytes()),
        }
        self.check_range(width, stored)
    }

    fn check_range(&self, width: Width, stored: i32) -> Result<(), String> {
        match (self.form, width) {
            (_, Width::Nothing | Width::Word) | (Form::Address { .. }, _) => Ok(()),
            (_, Width::FiveBits) if (-16..16).contains(&stored) => Ok(()),
            (_, Width::FiveBits) => Err(format!("offset {stored} does not fit in 5 bits")),
            (Form::Immediate, _)
                if self
                    .value
                    .as_ref()
                    .is_some_and(|expr| expr.fits_in_byte(stored)) =>
            {
                Ok(())
            }
            (Form::Immediate, _) => Err(format!("{stored} does not fit in 8 bits")),
            _ if (-128..128).contains(&stored) => Ok(()),
            (Form::Branch { far }, _) => Err(format!(
                "the target is {stored} bytes away, and a short branch reaches -128 to 127: use `{}`",
                far.mnemonic
            )),
            _ => Err(format!("offset {stored} does not fit in 8 bits")),
        }
    }
}
