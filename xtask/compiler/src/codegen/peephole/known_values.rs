//! What the registers and the flags are known to hold at one point, and how each instruction
//! changes that.
//!
//! ```text
//! ldb 2,x     B holds what is at 2,x, and the flags describe B
//! tfr b,a     A holds that too, and A and B each hold what the other does
//! leax 1,x    2,x is now another byte, so only the last is still known. The zero flag describes X
//! ```

use super::liveness::Live;
use crate::codegen::machine::{Addressing, Alu, Exit, Instruction, Opcode, Unary, flag};
use crate::ir::SlotId;
use crate::register::Register::{self, A, B, D};
use crate::register::Registers;

/// A value, described by where else it can be had.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// A constant, or what memory holds there.
    Operand(Addressing),
    /// What `lea` would give.
    AddressOf(Addressing),
    /// What that register holds.
    Register(Register),
}

impl Content {
    pub const ZERO: Content = Content::Operand(Addressing::ZERO);

    /// The description means something else once any of these has changed.
    fn registers(self) -> Registers {
        match self {
            Content::Operand(mode) | Content::AddressOf(mode) => mode.registers(),
            Content::Register(register) => register.set(),
        }
    }

    /// The high and the low byte of a word.
    fn halves(self) -> Option<[Content; 2]> {
        match self {
            Content::Operand(mode) => Some(mode.halves()?.map(Content::Operand)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct RegisterFact {
    register: Register,
    content: Content,
}

/// The value that the flags were last set from.
#[derive(Clone, Copy, PartialEq)]
struct FlagFact {
    content: Content,
    size: i32,
}

#[derive(Clone, Default, PartialEq)]
pub struct KnownValues {
    /// A register may have several. D is known by its halves where it can be.
    registers: Vec<RegisterFact>,
    flags: Option<FlagFact>,
    /// The flags that are as a test of that value would leave them.
    valid_flags: u8,
}

/// A load, a store, a test or a logical operation also clears the overflow flag.
const FLAGS_AFTER_TEST: u8 = flag::ALL_BUT_CARRY;
const FLAGS_AFTER_ARITHMETIC: u8 = flag::ZERO | flag::NEGATIVE;

impl KnownValues {
    pub fn holds(&self, register: Register, content: Content) -> bool {
        if register == D
            && let Some([high, low]) = content.halves()
        {
            return self.holds(A, high) && self.holds(B, low);
        }
        self.registers.contains(&RegisterFact { register, content })
    }

    /// Whether the live flags are already as a test of `content` would leave them.
    pub fn is_tested(&self, content: Content, size: i32, live: Live) -> bool {
        // A test leaves the carry alone.
        let wanted = live.flags & flag::ALL_BUT_CARRY;
        if wanted == flag::NONE {
            return true;
        }
        let Some(fact) = self.flags else {
            return false;
        };

        let is_same_value = fact.content == content
            || matches!(fact.content, Content::Register(register) if self.holds(register, content));
        is_same_value && fact.size == size && wanted & !self.valid_flags == flag::NONE
    }

    pub fn is_register_tested(&self, register: Register, live: Live) -> bool {
        self.is_tested(Content::Register(register), register.size(), live)
    }

    /// What both know.
    pub fn intersection(mut self, other: &KnownValues) -> KnownValues {
        self.registers.retain(|fact| other.registers.contains(fact));
        if self.flags != other.flags {
            self.flags = None;
        }
        self.valid_flags &= other.valid_flags;
        self
    }

    pub fn step_over_exit(&mut self, exit: &Exit) {
        if exit.is_table() {
            self.forget_registers(Register::X.set());
        }
        // Flags are not followed between blocks, since what sets them may be dropped.
        self.flags = None;
    }

    /// Turns what is known before an instruction into what is known after it.
    pub fn step_over(&mut self, instruction: &Instruction, first_spill_slot: SlotId) {
        self.forget_registers(instruction.changes());
        if instruction.bytes_written() > 0 || instruction.may_write_anywhere() {
            self.forget_memory(instruction, first_spill_slot);
        }
        if instruction.flags_changed() != flag::NONE {
            self.flags = None;
        }

        self.learn_registers(instruction);
        self.learn_flags(instruction);
    }

    fn forget_registers(&mut self, changed: Registers) {
        self.registers
            .retain(|fact| !changed.overlaps(fact.content.registers() | fact.register));
        self.flags
            .take_if(|fact| changed.overlaps(fact.content.registers()));
    }

    fn forget_memory(&mut self, writer: &Instruction, first_spill_slot: SlotId) {
        let is_lost = |content: Content, size: i32| match content {
            Content::Operand(mode) => may_overwrite(writer, mode, size, first_spill_slot),
            Content::AddressOf(_) | Content::Register(_) => false,
        };
        self.registers
            .retain(|fact| !is_lost(fact.content, fact.register.size()));
        self.flags.take_if(|fact| is_lost(fact.content, fact.size));
    }

    fn learn_registers(&mut self, instruction: &Instruction) {
        let mode = instruction.mode;
        match instruction.opcode {
            Opcode::Alu(Alu::Load, register) | Opcode::Store(register)
                if has_stable_operand(instruction) =>
            {
                self.add(register, Content::Operand(mode));
            }
            Opcode::LoadAddress(register) if has_stable_operand(instruction) => {
                self.add(register, Content::AddressOf(mode));
            }
            Opcode::UnaryRegister(Unary::Clear, register) => self.add(register, Content::ZERO),
            Opcode::Transfer { from, to } => {
                for fact in self.registers.clone() {
                    if fact.register == from {
                        self.add(to, fact.content);
                    }
                }
                self.add(from, Content::Register(to));
                self.add(to, Content::Register(from));
            }
            _ => {}
        }
    }

    fn add(&mut self, register: Register, content: Content) {
        if register == D
            && let Some([high, low]) = content.halves()
        {
            self.add(A, high);
            self.add(B, low);
        } else if !self.holds(register, content) {
            self.registers.push(RegisterFact { register, content });
        }
    }

    fn learn_flags(&mut self, instruction: &Instruction) {
        match instruction.opcode {
            Opcode::Alu(Alu::Compare, register) if instruction.mode == Addressing::ZERO => {
                self.flags_describe(register, FLAGS_AFTER_TEST);
            }
            // Their result is in no register.
            Opcode::Alu(Alu::Compare | Alu::Bit, _) => {}
            Opcode::Alu(Alu::Load | Alu::And | Alu::Or | Alu::Xor, register)
            | Opcode::Store(register)
            | Opcode::UnaryRegister(Unary::Clear | Unary::Test | Unary::Complement, register) => {
                self.flags_describe(register, FLAGS_AFTER_TEST);
            }
            Opcode::Alu(_, register) | Opcode::UnaryRegister(_, register) => {
                self.flags_describe(register, FLAGS_AFTER_ARITHMETIC);
            }
            Opcode::UnaryMemory(_) if has_stable_operand(instruction) => {
                self.flags = Some(FlagFact {
                    content: Content::Operand(instruction.mode),
                    size: 1,
                });
                self.valid_flags = FLAGS_AFTER_ARITHMETIC;
            }
            Opcode::LoadAddress(register @ (Register::X | Register::Y)) => {
                self.flags_describe(register, flag::ZERO);
            }
            _ => {}
        }
    }

    fn flags_describe(&mut self, register: Register, valid_flags: u8) {
        self.flags = Some(FlagFact {
            content: Content::Register(register),
            size: register.size(),
        });
        self.valid_flags = valid_flags;
    }
}

/// Whether the instruction's addressing mode would give the same value again afterwards.
fn has_stable_operand(instruction: &Instruction) -> bool {
    let mode = instruction.mode;
    // An indirect mode depends on two places in memory, and only one would be watched.
    let is_indirect = matches!(mode, Addressing::FrameIndirect(_));
    let changes_address =
        mode.has_side_effect() || instruction.changes().overlaps(mode.registers());
    !instruction.is_volatile && !is_indirect && !changes_address
}

/// Alias analysis: whether a call, or an instruction that writes memory, may change the `size`
/// bytes at `operand`.
fn may_overwrite(
    writer: &Instruction,
    operand: Addressing,
    size: i32,
    first_spill_slot: SlotId,
) -> bool {
    let is_spill_slot =
        |mode| matches!(mode, Addressing::Frame(slot, _) if slot >= first_spill_slot);
    if !operand.is_memory() {
        return false;
    }
    if writer.may_write_anywhere() {
        return !is_spill_slot(operand);
    }

    let overlap = |offset: i16, written_offset: i16| {
        let distance = i32::from(written_offset.wrapping_sub(offset));
        -i32::from(writer.bytes_written()) < distance && distance < size
    };
    match (operand, writer.mode) {
        (Addressing::Frame(slot, offset), Addressing::Frame(written_slot, written_offset)) => {
            slot == written_slot && overlap(offset, written_offset)
        }
        (Addressing::Absolute(address), Addressing::Absolute(written)) => {
            address.symbol == written.symbol && overlap(address.offset, written.offset)
        }
        (Addressing::Frame(..), Addressing::Absolute(_))
        | (Addressing::Absolute(_), Addressing::Frame(..)) => false,
        // Two pointers may be equal, so only offsets from the same one can be told apart.
        (Addressing::Indexed(base, offset), Addressing::Indexed(written_base, written)) => {
            base != written_base
                || offset.symbol != written.symbol
                || overlap(offset.offset, written.offset)
        }
        _ => !is_spill_slot(operand) && !is_spill_slot(writer.mode),
    }
}
