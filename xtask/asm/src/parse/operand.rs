//! Instructions and their addressing modes.

use vectrex_spec::opcodes::{
    INDEX_REGISTERS, Instruction, Mode, TRANSFER_REGISTERS, stack_registers,
};

use super::cursor::Cursor;
use super::statement::Statement;
use super::{Assembler, Dialect, Fault, Parsed};
use crate::encode::{Form, Operation, Width};
use crate::expr::Expr;
use crate::object::ItemKind;

/// An operand as written. `width` is set if the instruction or a `<` or `>` prefix fixes it.
struct Operand {
    form: Form,
    value: Option<Expr>,
    width: Option<Width>,
}

impl Operand {
    fn without_value(form: Form) -> Self {
        Self {
            form,
            value: None,
            width: Some(Width::Nothing),
        }
    }
}

fn known(mnemonic: &str) -> &'static Instruction {
    Instruction::find(mnemonic).expect("every branch has both lengths")
}

impl Assembler<'_, '_> {
    pub(super) fn instruction(
        &mut self,
        mut instruction: &'static Instruction,
        statement: &mut Statement,
    ) -> Parsed {
        let cursor = &mut statement.operand;
        let start = cursor.position;
        if instruction.has(Mode::Inherent) {
            return self.inherent(instruction, statement);
        }
        let mut operand = if instruction.has(Mode::RegisterPair) {
            Operand::without_value(Form::Postbyte(Mode::RegisterPair, register_pair(cursor)?))
        } else if instruction.has(Mode::RegisterList) {
            Operand::without_value(Form::Postbyte(
                Mode::RegisterList,
                self.register_list(instruction, cursor)?,
            ))
        } else if instruction.has(Mode::Relative8) || instruction.has(Mode::Relative16) {
            self.branch(&mut instruction, cursor)?
        } else {
            self.memory_operand(instruction, cursor)?
        };
        self.shorten_jump(&mut instruction, &mut operand);
        let operation = self.choose_width(instruction, operand);
        self.emit(ItemKind::Operation(operation), cursor.since(start));
        Ok(())
    }

    fn inherent(&mut self, instruction: &'static Instruction, statement: &mut Statement) -> Parsed {
        let cursor = &mut statement.operand;
        let start = cursor.position;
        let kind =
            if self.dialect == Dialect::As09 && instruction.mnemonic == "nop" && !cursor.at_end() {
                let value = instruction
                    .opcode(Mode::Inherent)
                    .map(|opcode| Expr::number(opcode.into()));
                ItemKind::Fill {
                    count: self.expression(cursor)?,
                    value,
                }
            } else {
                self.check_after_inherent(*cursor);
                cursor.take_rest();
                ItemKind::Operation(
                    self.choose_width(instruction, Operand::without_value(Form::Inherent)),
                )
            };
        self.emit(
            kind,
            statement.operation.columns.start..cursor.position.min(start),
        );
        Ok(())
    }

    /// Leaves the short branch in `instruction`, whichever length was written.
    fn branch(
        &mut self,
        instruction: &mut &'static Instruction,
        cursor: &mut Cursor,
    ) -> Parsed<Operand> {
        let written_long = instruction.has(Mode::Relative16);
        *instruction = known(instruction.mnemonic.trim_start_matches('l'));
        let far = match instruction.mnemonic {
            "bra" if self.pragmas.auto_jump => known("jmp"),
            "bsr" if self.pragmas.auto_jump => known("jsr"),
            short => known(&format!("l{short}")),
        };
        let start = cursor.position;
        let forced = forced_width(cursor);
        let is_anonymous = forced.is_some()
            && cursor
                .peek()
                .is_none_or(|next| next.is_whitespace() || next == ';');
        let value = if is_anonymous {
            Expr(vec![
                self.anonymous(forced == Some(Width::Word), cursor.since(start)),
            ])
        } else {
            cursor.eat("#");
            self.expression(cursor)?
        };
        let width = match forced {
            Some(width) if !is_anonymous => Some(width.max(Width::Byte)),
            _ if self.pragmas.auto_branch_length => None,
            _ => Some(if written_long {
                Width::Word
            } else {
                Width::Byte
            }),
        };
        Ok(Operand {
            form: Form::Branch { far },
            value: Some(value),
            width,
        })
    }

    /// Under `autojump`, lets the linker turn `jmp` and `jsr` into short branches. as09 leaves
    /// `jsr` alone.
    fn shorten_jump(&self, instruction: &mut &'static Instruction, operand: &mut Operand) {
        let Operand {
            form: Form::Address { direct_page },
            value: Some(target),
            width: None,
        } = operand
        else {
            return;
        };
        let short = match instruction.mnemonic {
            "jmp" => "bra",
            "jsr" if self.dialect == Dialect::Lwasm => "bsr",
            _ => return,
        };
        let is_direct = self
            .known_number(target)
            .is_some_and(|target| Some((target >> 8) as u8) == *direct_page);
        if self.pragmas.auto_jump && !is_direct {
            operand.form = Form::Branch { far: instruction };
            *instruction = known(short);
        }
    }

    /// Like lwasm, gives the widest form to a value that is not known yet, unless the linker is
    /// asked to choose.
    fn choose_width(
        &self,
        instruction: &'static Instruction,
        Operand { form, value, width }: Operand,
    ) -> Operation {
        let mut operation = Operation {
            instruction,
            form,
            value,
            width: width.unwrap_or(Width::Word),
            flexible: false,
        };
        if width.is_some() {
            return operation;
        }
        let here = self.location();
        let anchor = if operation.is_relative() {
            here.anchor
        } else {
            None
        };
        match operation
            .value
            .as_ref()
            .and_then(|value| self.known_value(value))
        {
            Some(value) if value.anchor == anchor => {
                operation.width = operation.width_for(value.offset, here.offset)
            }
            _ if matches!(form, Form::Address { direct_page: None }) => {}
            _ if matches!(form, Form::Branch { .. })
                || !self.pragmas.forward_reference_is_widest =>
            {
                operation.width = operation.narrowest();
                operation.flexible = true;
            }
            _ => {}
        }
        operation
    }

    fn memory_operand(
        &mut self,
        instruction: &Instruction,
        cursor: &mut Cursor,
    ) -> Parsed<Operand> {
        let start = cursor.position;
        let operand = if cursor.eat("#") {
            let width = if instruction.has(Mode::Immediate16) {
                Width::Word
            } else {
                Width::Byte
            };
            Operand {
                form: Form::Immediate,
                value: Some(self.expression(cursor)?),
                width: Some(width),
            }
        } else if cursor.eat("[") {
            let operand = self.addressed(cursor, true)?;
            cursor.expect("]")?;
            operand
        } else {
            self.addressed(cursor, false)?
        };
        let (available, name) = match operand.form {
            Form::Immediate => (
                instruction.has(Mode::Immediate8) || instruction.has(Mode::Immediate16),
                "an immediate value",
            ),
            Form::Address { .. } => (instruction.has(Mode::Extended), "a plain address"),
            _ => (instruction.has(Mode::Indexed), "an indexed operand"),
        };
        if !available {
            return Err(Fault::new(
                format!("`{}` cannot take {name}", instruction.mnemonic),
                cursor.since(start),
            ));
        }
        Ok(operand)
    }

    /// `,r` with its steps, `a,r`, `n,r`, `n,pc`, `target,pcr` or an address.
    fn addressed(&mut self, cursor: &mut Cursor, indirect: bool) -> Parsed<Operand> {
        let postbyte = |bits: u8| {
            Operand::without_value(Form::Postbyte(
                Mode::Indexed,
                bits | u8::from(indirect) << 4,
            ))
        };
        if cursor.eat_comma() {
            return stepped_register(cursor, indirect).map(postbyte);
        }
        let mut ahead = *cursor;
        let first = ahead.word().to_ascii_lowercase();
        if let Some((_, bits)) = [("a", 0x86), ("b", 0x85), ("d", 0x8B)]
            .into_iter()
            .find(|(name, _)| *name == first)
            && ahead.eat_comma()
        {
            *cursor = ahead;
            return Ok(postbyte(bits | index_register(cursor)?));
        }
        let start = cursor.position;
        let width = forced_width(cursor);
        let written_zero = cursor.rest().starts_with("0,");
        let value = Some(self.expression(cursor)?);
        let form = if cursor.eat_comma() {
            let mut ahead = *cursor;
            let register = ahead.word().to_ascii_lowercase();
            if register == "pc" || register == "pcr" {
                *cursor = ahead;
                Form::ProgramCounter {
                    relative: register == "pcr" || self.pragmas.pc_as_pcr,
                    indirect,
                }
            } else {
                let keep_zero = !self.pragmas.drop_zero_offset
                    || (written_zero && self.dialect == Dialect::Lwasm);
                Form::Offset {
                    register: index_register(cursor)?,
                    indirect,
                    keep_zero,
                }
            }
        } else if indirect {
            return Ok(Operand {
                form: Form::Indirect,
                value,
                width: Some(Width::Word),
            });
        } else {
            Form::Address {
                direct_page: self.direct_page,
            }
        };
        if width == Some(Width::FiveBits)
            && !matches!(
                form,
                Form::Offset {
                    indirect: false,
                    ..
                }
            )
        {
            return Err(Fault::new(
                "this mode has no 5-bit offset",
                cursor.since(start),
            ));
        }
        Ok(Operand { form, value, width })
    }

    fn register_list(&mut self, instruction: &Instruction, cursor: &mut Cursor) -> Parsed<u8> {
        if cursor.eat("#") {
            return Ok(self.constant(cursor)? as u8);
        }
        let (names, mut list) = (stack_registers(instruction), 0);
        loop {
            let name = cursor.name()?;
            list |= match names
                .iter()
                .position(|register| name.text.eq_ignore_ascii_case(register))
            {
                Some(bit) => 1 << bit,
                None if name.text.eq_ignore_ascii_case("d") => 0b110,
                None => {
                    return Err(name.fault(format!(
                        "`{}` cannot move `{}`",
                        instruction.mnemonic, name.text
                    )));
                }
            };
            if !cursor.eat_comma() {
                return Ok(list);
            }
        }
    }
}

fn forced_width(cursor: &mut Cursor) -> Option<Width> {
    let prefixes = [
        ("<<", Width::FiveBits),
        ("<", Width::Byte),
        (">", Width::Word),
    ];
    prefixes
        .into_iter()
        .find(|(prefix, _)| cursor.eat(prefix))
        .map(|(_, width)| width)
}

/// The register's bits in a postbyte.
fn index_register(cursor: &mut Cursor) -> Parsed<u8> {
    let name = cursor.name()?;
    let text = if name.text.eq_ignore_ascii_case("sp") {
        "s"
    } else {
        name.text
    };
    let index = INDEX_REGISTERS
        .iter()
        .position(|register| text.eq_ignore_ascii_case(register));
    index
        .map(|index| (index as u8) << 5)
        .ok_or_else(|| name.fault("expected an index register: x, y, u or s"))
}

/// `r`, `r+`, `r++`, `-r` or `--r`.
fn stepped_register(cursor: &mut Cursor, indirect: bool) -> Parsed<u8> {
    let start = cursor.position;
    let before = cursor.take_while(|character| character == '-');
    let register = index_register(cursor)?;
    let mode = match (before, cursor.take_while(|character| character == '+')) {
        ("", "") => 0x84,
        ("", "++") => 0x81,
        ("--", "") => 0x83,
        ("", "+") if !indirect => 0x80,
        ("-", "") if !indirect => 0x82,
        _ => {
            return Err(Fault::new(
                "a register steps as `r+`, `r++`, `-r` or `--r`, and only by two in brackets",
                cursor.since(start),
            ));
        }
    };
    Ok(register | mode)
}

fn register_pair(cursor: &mut Cursor) -> Parsed<u8> {
    let register = |cursor: &mut Cursor| {
        let name = cursor.name()?;
        let found = TRANSFER_REGISTERS
            .iter()
            .find(|(register, _)| name.text.eq_ignore_ascii_case(register));
        found
            .map(|&(_, code)| code)
            .ok_or_else(|| name.fault(format!("`{}` is not a 6809 register", name.text)))
    };
    let source = register(cursor)?;
    cursor.expect_comma()?;
    Ok(source << 4 | register(cursor)?)
}
