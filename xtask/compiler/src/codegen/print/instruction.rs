//! Writes single instructions, and inline assembly.

use super::{PREAMBLE, Printer};
use crate::Syntax;
use crate::codegen::machine::{Addressing, Alu, Immediate, Instruction, Opcode, Unary};
use crate::ir::{Assembly, AssemblyLine, Definition, Fragment, Object, Style};
use crate::register::Register;

impl Printer<'_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) {
        // Each line of inline assembly has a location of its own.
        if !instruction.is_assembly() {
            self.source_location(instruction.span);
        }
        self.operation(instruction);
    }

    pub(super) fn operation(&mut self, instruction: &Instruction) {
        let mode = instruction.mode;
        match instruction.opcode {
            Opcode::Alu(alu, register) => self.on_register(alu_stem(alu), register, mode),
            Opcode::Store(register) => self.on_register("st", register, mode),
            Opcode::LoadAddress(register) => self.on_register("lea", register, mode),
            Opcode::UnaryRegister(unary, register) => {
                self.on_register(unary_stem(unary), register, mode)
            }
            Opcode::UnaryMemory(unary) => self.line(unary_stem(unary), self.operand(mode)),
            Opcode::ResetStack => self.line("leas", self.operand(mode)),
            Opcode::MoveStack(bytes) => self.line("leas", format_args!("{bytes},s")),
            Opcode::Multiply => self.line("mul", ""),
            Opcode::SignExtend => self.line("sex", ""),
            Opcode::Nop => self.line("nop", ""),
            Opcode::AddBToX => self.line("abx", ""),
            Opcode::Transfer { from, to } => {
                self.line("tfr", format_args!("{},{}", from.name(), to.name()))
            }
            Opcode::ExchangeAccumulators => self.line("exg", "a,b"),
            Opcode::Push(registers) => self.line("pshs", registers),
            Opcode::Pull(registers) => self.line("puls", registers),
            Opcode::Call { .. } => self.call_or_jump("jsr", mode),
            Opcode::Assembly(ref assembly) => self.inline_assembly(assembly),
        }
    }

    /// An instruction whose mnemonic ends in its register's name, as `ldb` does.
    fn on_register(&mut self, stem: &str, register: Register, mode: Addressing) {
        let mnemonic = format!("{stem}{}", register.name());
        self.line(&mnemonic, self.operand(mode));
    }

    fn operand(&self, mode: Addressing) -> String {
        match mode {
            Addressing::Inherent => String::new(),
            // Building the frame has replaced these.
            Addressing::Frame(..) | Addressing::FrameIndirect(_) => String::new(),
            Addressing::Immediate(value) => format!("#{}", self.expression(value)),
            Addressing::Absolute(address) if self.is_in_direct_page(address) => {
                format!("<{}", self.expression(address))
            }
            // `>` asks for extended addressing, since the direct page belongs to the BIOS.
            Addressing::Absolute(address) => match address.as_number() {
                Some(number) => format!(">${number:04X}"),
                None => format!(">{}", self.expression(address)),
            },
            Addressing::Stack(0) => ",s".to_owned(),
            Addressing::Stack(offset) => format!("{offset},s"),
            Addressing::StackIndirect(offset) => {
                format!("[{}]", self.operand(Addressing::Stack(offset)))
            }
            Addressing::Pop(bytes) => format!(",s{}", "+".repeat(bytes as usize)),
            Addressing::Indexed(base, Immediate::ZERO) => format!(",{}", base.name()),
            Addressing::Indexed(base, offset) => {
                format!("{},{}", self.expression(offset), base.name())
            }
            Addressing::AccumulatorOffset { offset, base } => {
                format!("{},{}", offset.name(), base.name())
            }
            Addressing::PostIncrement(base, bytes) => {
                format!(",{}{}", base.name(), "+".repeat(bytes as usize))
            }
            Addressing::PreDecrement(base, bytes) => {
                format!(",{}{}", "-".repeat(bytes as usize), base.name())
            }
        }
    }

    fn is_in_direct_page(&self, address: Immediate) -> bool {
        let symbol = address.symbol.map(|id| &self.module.symbols[id]);
        symbol.is_some_and(|symbol| symbol.is_in_direct_page)
    }

    pub(super) fn call_or_jump(&mut self, mnemonic: &str, target: Addressing) {
        if let Addressing::Absolute(address) = target
            && let Some(id) = address.symbol
        {
            // Without the `>` of other operands, the linker may shorten it to a branch.
            let operand = self.expression(address);
            let symbol = &self.module.symbols[id];
            match symbol.definition {
                // A BIOS entry is written as a number, so its name goes beside it.
                Definition::Fixed(_) => {
                    self.line(mnemonic, format_args!("{operand} ; {}", symbol.name()))
                }
                _ => self.line(mnemonic, operand),
            }
        } else {
            self.line(mnemonic, self.operand(target));
        }
    }

    /// Inline assembly is taken as written, with no jump shortened or lengthened: it may count its
    /// own bytes and cycles.
    pub(super) fn inline_assembly(&mut self, assembly: &Assembly) {
        match assembly.style {
            Style::Cmoc => self.cmoc_assembly(&assembly.lines),
            Style::Gnu(_) => self.gnu_assembly(&assembly.lines),
        }
    }

    fn gnu_assembly(&mut self, lines: &[AssemblyLine]) {
        self.line(".syntax", Syntax::Asxxxx.name());
        for line in lines {
            self.assembly_line(line);
        }
        self.line(".syntax", Syntax::Lwasm.name());
        self.text.push_str(PREAMBLE);
    }

    fn cmoc_assembly(&mut self, lines: &[AssemblyLine]) {
        // A blank line starts a new scope for `@` labels.
        self.text.push('\n');
        self.line("pragma", "noautojump,noautobranchlength");

        for line in lines {
            // But the author cannot know how far away we put a C function.
            if branches_to_c_name(line) {
                self.line("pragma", "autobranchlength");
                self.assembly_line(line);
                self.line("pragma", "noautobranchlength");
            } else {
                self.assembly_line(line);
            }
        }
        self.line("pragma", "autojump,autobranchlength");
    }

    fn assembly_line(&mut self, line: &AssemblyLine) {
        self.source_location(line.span);
        for fragment in &line.fragments {
            match *fragment {
                Fragment::Text(ref text) => self.text.push_str(text),
                Fragment::Object(Object::Symbol(symbol), offset) => {
                    let address = self.expression(Immediate::address(symbol, offset as i16));
                    self.text.push_str(&address);
                }
                // Building the frame has turned these into text.
                Fragment::Object(Object::Slot(_), _) => {}
            }
        }
        self.text.push('\n');
    }
}

/// Every short branch has a mnemonic that starts with `b`. So has `bit`, but that does no harm.
fn branches_to_c_name(line: &AssemblyLine) -> bool {
    let [Fragment::Text(head), Fragment::Object(..), ..] = &line.fragments[..] else {
        return false;
    };
    let mnemonic = head.split_whitespace().last().unwrap_or_default();
    mnemonic.starts_with(['b', 'B'])
}

fn alu_stem(alu: Alu) -> &'static str {
    match alu {
        Alu::Load => "ld",
        Alu::Add => "add",
        Alu::AddWithCarry => "adc",
        Alu::Subtract => "sub",
        Alu::SubtractWithCarry => "sbc",
        Alu::And => "and",
        Alu::Or => "or",
        Alu::Xor => "eor",
        Alu::Compare => "cmp",
        Alu::Bit => "bit",
    }
}

fn unary_stem(unary: Unary) -> &'static str {
    match unary {
        Unary::Clear => "clr",
        Unary::Increment => "inc",
        Unary::Decrement => "dec",
        Unary::Negate => "neg",
        Unary::Complement => "com",
        Unary::ShiftLeft => "lsl",
        Unary::ShiftRight => "lsr",
        Unary::ShiftRightSigned => "asr",
        Unary::RotateLeft => "rol",
        Unary::RotateRight => "ror",
        Unary::Test => "tst",
    }
}
