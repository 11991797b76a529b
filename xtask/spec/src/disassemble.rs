//! Bytes back to lwasm text, with their cost.

use crate::opcodes::{INDEX_REGISTERS, Instruction, Mode, TRANSFER_REGISTERS, stack_registers};

/// One decoded instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    pub mnemonic: &'static str,
    /// In a form that assembles to the same instruction.
    pub operand: String,
    pub mode: Mode,
    pub length: usize,
    /// The least that it costs: a taken long conditional branch adds 1, and `rti` with a whole
    /// frame 9.
    pub cycles: u8,
    /// The address that a branch, an extended operand or a `,pcr` operand names.
    pub target: Option<u16>,
}

impl std::fmt::Display for Disassembly {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(format!("{:<5} {}", self.mnemonic, self.operand).trim_end())
    }
}

/// Decodes the instruction at the start of `bytes`. `None` means that it is undocumented or cut
/// short.
pub fn disassemble(bytes: &[u8], address: u16) -> Option<Disassembly> {
    let mut reader = Reader {
        bytes,
        address,
        length: 0,
        extra_cycles: 0,
        target: None,
    };
    let opcode = match reader.byte()? {
        page @ (0x10 | 0x11) => u16::from_be_bytes([page, reader.byte()?]),
        opcode => opcode.into(),
    };
    let (instruction, mode) = Instruction::decode(opcode)?;
    let operand = reader.operand(instruction, mode)?;
    let cycles = instruction.cycles(mode)? + reader.extra_cycles;
    Some(Disassembly {
        mnemonic: instruction.mnemonic,
        operand,
        mode,
        length: reader.length,
        cycles,
        target: reader.target,
    })
}

struct Reader<'a> {
    bytes: &'a [u8],
    address: u16,
    length: usize,
    extra_cycles: u8,
    target: Option<u16>,
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.length += 1;
        self.bytes.get(self.length - 1).copied()
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes([self.byte()?, self.byte()?]))
    }

    fn absolute(&mut self) -> Option<u16> {
        self.target = Some(self.word()?);
        self.target
    }

    fn relative_byte(&mut self) -> Option<u16> {
        let offset = self.byte()?.cast_signed();
        Some(self.target_at(offset.into()))
    }

    fn relative_word(&mut self) -> Option<u16> {
        let offset = self.word()?.cast_signed();
        Some(self.target_at(offset))
    }

    /// An offset is the last part of its instruction, and counts from the next.
    fn target_at(&mut self, offset: i16) -> u16 {
        let next = self.address.wrapping_add(self.length as u16);
        *self.target.insert(next.wrapping_add_signed(offset))
    }

    fn operand(&mut self, instruction: &Instruction, mode: Mode) -> Option<String> {
        Some(match mode {
            Mode::Inherent => String::new(),
            Mode::Immediate8 => format!("#${:02X}", self.byte()?),
            Mode::Immediate16 => format!("#${:04X}", self.word()?),
            Mode::Direct => format!("<${:02X}", self.byte()?),
            // Without its `>`, a low address would assemble as a direct one.
            Mode::Extended => match self.absolute()? {
                address @ ..0x100 => format!(">${address:04X}"),
                address => format!("${address:04X}"),
            },
            Mode::Relative8 => format!("${:04X}", self.relative_byte()?),
            Mode::Relative16 => format!("${:04X}", self.relative_word()?),
            Mode::Indexed => self.indexed()?,
            Mode::RegisterPair => self.register_pair()?,
            Mode::RegisterList => self.register_list(instruction)?,
        })
    }

    fn register_pair(&mut self) -> Option<String> {
        let name_of = |wanted: u8| {
            let (name, _) = TRANSFER_REGISTERS
                .iter()
                .find(|(_, code)| *code == wanted)?;
            Some(name)
        };
        let pair = self.byte()?;
        Some(format!("{},{}", name_of(pair >> 4)?, name_of(pair & 15)?))
    }

    fn register_list(&mut self, instruction: &Instruction) -> Option<String> {
        let list = self.byte()?;
        if list == 0 {
            return Some("#0".to_owned());
        }

        // Each byte takes a cycle, and the upper four registers have two.
        self.extra_cycles = (list.count_ones() + (list >> 4).count_ones()) as u8;

        let mut names = Vec::new();
        for (bit, name) in stack_registers(instruction).into_iter().enumerate() {
            if list & (1 << bit) != 0 {
                names.push(name);
            }
        }
        Some(names.join(","))
    }

    /// The postbyte is `0RRnnnnn` for a 5-bit offset, and otherwise `1RRImmmm`: a register, whether
    /// it is indirect, and the form.
    fn indexed(&mut self) -> Option<String> {
        const INDIRECT_CYCLES: u8 = 3;

        let postbyte = self.byte()?;
        let register = INDEX_REGISTERS[usize::from(postbyte >> 5 & 3)];
        if postbyte < 0x80 {
            // Shifting up and back spreads the sign.
            let offset = (postbyte << 3).cast_signed() >> 3;
            self.extra_cycles = 1;
            return Some(format!("{offset},{register}"));
        }

        // `<` and `>` keep the width where the assembler would choose a narrower one.
        let indirect = postbyte & 0x10 != 0;
        let (text, cycles) = match postbyte & 15 {
            0 if !indirect => (format!(",{register}+"), 2),
            1 => (format!(",{register}++"), 3),
            2 if !indirect => (format!(",-{register}"), 2),
            3 => (format!(",--{register}"), 3),
            4 => (format!(",{register}"), 0),
            5 => (format!("b,{register}"), 1),
            6 => (format!("a,{register}"), 1),
            8 => match self.byte()? as i8 {
                offset @ -16..16 => (format!("<{offset},{register}"), 1),
                offset => (format!("{offset},{register}"), 1),
            },
            9 => match self.word()? {
                offset @ ..0x80 => (format!(">${offset:04X},{register}"), 4),
                offset => (format!("${offset:04X},{register}"), 4),
            },
            11 => (format!("d,{register}"), 4),
            12 => (format!("<${:04X},pcr", self.relative_byte()?), 1),
            13 => (format!(">${:04X},pcr", self.relative_word()?), 5),
            15 if indirect => (format!("${:04X}", self.absolute()?), 2),
            _ => return None,
        };

        self.extra_cycles = cycles;
        if !indirect {
            return Some(text);
        }
        self.extra_cycles += INDIRECT_CYCLES;
        Some(format!("[{text}]"))
    }
}
