//! Writes functions and data as assembly text.

use super::machine::{Alu, Blocks, Exit, Immediate, Instruction, Mode, Opcode, Unary, When};
use crate::ir::{
    AssemblyLine, BlockId, Condition, Data, Definition, Fragment, Module, Object, Sign, SymbolId,
};
use crate::register::{Register, Registers};
use crate::source::{FileId, Sources, Span};
use std::fmt::Write;
use vectrex_asm::NumberType;

pub struct Printer<'a> {
    pub text: String,
    module: &'a Module,
    sources: &'a Sources,
    place: Option<(FileId, usize)>,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, sources: &'a Sources) -> Self {
        Printer {
            text: String::new(),
            module,
            sources,
            place: None,
        }
    }

    pub fn line(&mut self, operation: &str, operand: impl std::fmt::Display) {
        let line = format!("        {operation:<7} {operand}");
        let _ = writeln!(self.text, "{}", line.trim_end());
    }

    fn label(&mut self, label: &str) {
        let _ = writeln!(self.text, "{label}");
    }

    /// Ties what follows to a line of C.
    fn locate(&mut self, span: Span) {
        let line = self.sources.line(span);
        match self.place.replace((span.file, line)) {
            Some(same) if same == (span.file, line) => {}
            Some((file, _)) if file == span.file => self.line(".loc", line),
            _ => {
                let name = self
                    .sources
                    .file(span.file)
                    .name()
                    .replace(char::is_control, "?");
                let name = name.replace('\\', "\\\\").replace('"', "\\\"");
                self.line(".loc", format_args!("{line},\"{name}\""));
            }
        }
    }

    fn immediate(&self, immediate: Immediate) -> String {
        let Some(symbol) = immediate.symbol.map(|symbol| &self.module.symbols[symbol]) else {
            return immediate.offset.to_string();
        };
        let name = match symbol.definition {
            Definition::Fixed(address) => format!("${address:04X}"),
            _ => symbol.label.clone(),
        };
        if immediate.offset == 0 {
            name
        } else {
            format!("{name}{:+}", immediate.offset)
        }
    }

    fn operand(&self, mode: Mode) -> String {
        let offset = |distance: i16| {
            if distance == 0 {
                String::new()
            } else {
                distance.to_string()
            }
        };
        match mode {
            Mode::Inherent | Mode::Frame(..) | Mode::FrameIndirect(_) => String::new(),
            Mode::Immediate(value) => format!("#{}", self.immediate(value)),
            // Always extended: the direct page belongs to the BIOS.
            Mode::Absolute(Immediate {
                symbol: None,
                offset,
            }) => format!(">${offset:04X}"),
            Mode::Absolute(address) => format!(">{}", self.immediate(address)),
            Mode::Stack(distance) => format!("{},s", offset(distance)),
            Mode::StackIndirect(distance) => format!("[{},s]", offset(distance)),
            Mode::Pop(bytes) => format!(",s{}", "+".repeat(bytes as usize)),
            Mode::Indexed(base, Immediate::ZERO) => format!(",{}", base.name()),
            Mode::Indexed(base, distance) => {
                format!("{},{}", self.immediate(distance), base.name())
            }
            Mode::Accumulator(index, base) => format!("{},{}", index.name(), base.name()),
            Mode::PostIncrement(base, bytes) => {
                format!(",{}{}", base.name(), "+".repeat(bytes as usize))
            }
            Mode::PreDecrement(base, bytes) => {
                format!(",{}{}", "-".repeat(bytes as usize), base.name())
            }
        }
    }

    /// A jump is left for the linker to shorten, and a BIOS entry is named beside its address.
    fn jump(&mut self, mnemonic: &str, mode: Mode) {
        let mut operand = self.operand(mode);
        if let Mode::Absolute(Immediate {
            symbol: Some(symbol),
            ..
        }) = mode
        {
            operand.remove(0);
            if let Definition::Fixed(_) = self.module.symbols[symbol].definition {
                operand += &format!(" ; {}", self.module.symbols[symbol].name());
            }
        }
        self.line(mnemonic, operand);
    }

    fn instruction(&mut self, instruction: &Instruction) {
        if !matches!(instruction.opcode, Opcode::Assembly(_)) {
            self.locate(instruction.span);
        }
        let mut with_mode = |stem: &str, register: Option<Register>| {
            self.line(
                &format!("{stem}{}", register.map_or("", Register::name)),
                self.operand(instruction.mode),
            );
        };
        match instruction.opcode {
            Opcode::Alu(alu, register) => with_mode(alu_stem(alu), Some(register)),
            Opcode::Store(register) => with_mode("st", Some(register)),
            Opcode::LoadAddress(register) => with_mode("lea", Some(register)),
            Opcode::Accumulator(unary, register) => with_mode(unary_stem(unary), Some(register)),
            Opcode::Memory(unary) => with_mode(unary_stem(unary), None),
            Opcode::ResetStack => with_mode("leas", None),
            Opcode::Multiply => with_mode("mul", None),
            Opcode::SignExtend => with_mode("sex", None),
            Opcode::AddBToX => with_mode("abx", None),
            Opcode::Transfer { from, to } => {
                self.line("tfr", format_args!("{},{}", from.name(), to.name()))
            }
            Opcode::ExchangeAccumulators => self.line("exg", "a,b"),
            Opcode::Push(registers) => self.line("pshs", registers),
            Opcode::Pull(registers) => self.line("puls", registers),
            Opcode::MoveStack(bytes) => self.line("leas", format_args!("{bytes},s")),
            Opcode::Call { .. } => self.jump("jsr", instruction.mode),
            Opcode::Assembly(ref lines) => self.assembly(lines),
        }
    }

    /// Inline assembly is taken as written: it may count its own bytes and cycles.
    pub fn assembly(&mut self, lines: &[AssemblyLine]) {
        self.text.push('\n');
        self.line("pragma", "noautojump,noautobranchlength");
        for line in lines {
            // The author cannot know how far away we put a C function.
            let is_branch = match &line.fragments[..] {
                [Fragment::Text(head), Fragment::Object(..), ..] => head
                    .split_whitespace()
                    .last()
                    .is_some_and(|operation| operation.starts_with(['b', 'B'])),
                _ => false,
            };
            if is_branch {
                self.line("pragma", "autobranchlength");
            }
            self.locate(line.span);
            for fragment in &line.fragments {
                let text = match *fragment {
                    Fragment::Text(ref text) => text.clone(),
                    Fragment::Object(Object::Symbol(symbol), offset) => self.immediate(Immediate {
                        symbol: Some(symbol),
                        offset: offset as i16,
                    }),
                    Fragment::Object(Object::Slot(_), _) => String::new(),
                };
                self.text.push_str(&text);
            }
            self.text.push('\n');
            if is_branch {
                self.line("pragma", "noautobranchlength");
            }
        }
        self.line("pragma", "autojump,autobranchlength");
    }

    pub fn function(&mut self, symbol: SymbolId, blocks: &Blocks, order: &[BlockId]) {
        let name = |block: BlockId| format!(".L{}_{}", symbol.0, block.0);
        let mut is_target = blocks.alike(false);
        let following = |position: usize| order.get(position + 1).copied();
        for (position, &id) in order.iter().enumerate() {
            let is_table = matches!(blocks[id].exit, Exit::Table(_));
            for target in blocks[id].exit.targets() {
                is_target[target] |= is_table || Some(target) != following(position);
            }
        }
        self.locate(self.module.symbols[symbol].span);
        self.label(&self.module.symbols[symbol].label);
        for (position, &id) in order.iter().enumerate() {
            let block = &blocks[id];
            if is_target[id] {
                self.label(&name(id));
            }
            block
                .instructions
                .iter()
                .for_each(|instruction| self.instruction(instruction));
            if !matches!(block.exit, Exit::Jump(next) if Some(next) == following(position)) {
                self.locate(block.exit_span);
            }
            let mut next = None;
            match block.exit {
                Exit::Jump(target) | Exit::Fork(target, _) => next = Some(target),
                Exit::Branch(when, yes, no) => {
                    let (when, taken, other) = if Some(yes) == following(position) {
                        (when.negated(), no, yes)
                    } else {
                        (when, yes, no)
                    };
                    self.line(branch_mnemonic(when), name(taken));
                    next = Some(other);
                }
                Exit::Table(ref targets) => self.table(
                    &format!("{}_table", name(id)),
                    targets.iter().map(|&target| name(target)).collect(),
                ),
                Exit::PullAndReturn(registers) | Exit::Return(registers) => {
                    self.pull_and_return(registers)
                }
                Exit::ReturnFromInterrupt => self.line("rti", ""),
                Exit::TailCall(mode) => self.jump("jmp", mode),
                Exit::None => {}
            }
            if let Some(target) = next.filter(|&next| Some(next) != following(position)) {
                // Returning is no longer than jumping to a return.
                match (&blocks[target].instructions[..], &blocks[target].exit) {
                    ([], &Exit::PullAndReturn(registers)) => self.pull_and_return(registers),
                    _ => self.line("jmp", name(target)),
                }
            }
        }
    }

    fn pull_and_return(&mut self, registers: Registers) {
        if registers.is_empty() {
            self.line("rts", "")
        } else {
            self.line("puls", format_args!("{registers},pc"))
        }
    }

    fn table(&mut self, label: &str, targets: Vec<String>) {
        self.line("ldx", format_args!("#{label}"));
        if targets.len() <= 64 {
            self.line("jmp", "[b,x]");
        } else {
            self.line("abx", "");
            self.line("jmp", "[,x]");
        }
        self.label(label);
        targets
            .chunks(8)
            .for_each(|row| self.line("fdb", row.join(",")));
    }

    pub fn data(&mut self, symbol: SymbolId, data: &Data, is_reserved_only: bool) {
        self.locate(self.module.symbols[symbol].span);
        let label = &self.module.symbols[symbol].label;
        if let Some((width, sign)) = data.element {
            let number_type = NumberType {
                bytes: width.size() as u8,
                is_signed: sign == Sign::Signed,
            };
            self.line(".type", format_args!("{label},{number_type}"));
        }
        self.label(label);
        if is_reserved_only {
            return self.line("rmb", data.bytes.len());
        }
        let mut start = 0;
        for (&position, pointer) in &data.pointers {
            self.bytes(&data.bytes[start.min(position)..position]);
            self.line(
                "fdb",
                self.immediate(Immediate {
                    symbol: Some(pointer.target),
                    offset: pointer.offset,
                }),
            );
            start = position + 2;
        }
        self.bytes(&data.bytes[start..]);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        bytes.chunks(16).for_each(|row| {
            self.line(
                "fcb",
                row.iter()
                    .map(|byte| format!("${byte:02X}"))
                    .collect::<Vec<_>>()
                    .join(","),
            )
        });
    }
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

fn branch_mnemonic(when: When) -> &'static str {
    let by_sign = |sign, signed, unsigned| {
        if sign == Sign::Signed {
            signed
        } else {
            unsigned
        }
    };
    match when {
        When::Negative(true) => "bmi",
        When::Negative(false) => "bpl",
        When::Ordered(Condition::Equal) => "beq",
        When::Ordered(Condition::NotEqual) => "bne",
        When::Ordered(Condition::Less(sign)) => by_sign(sign, "blt", "blo"),
        When::Ordered(Condition::LessOrEqual(sign)) => by_sign(sign, "ble", "bls"),
        When::Ordered(Condition::Greater(sign)) => by_sign(sign, "bgt", "bhi"),
        When::Ordered(Condition::GreaterOrEqual(sign)) => by_sign(sign, "bge", "bhs"),
    }
}
