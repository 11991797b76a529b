//! The 6809 instruction set, described once for the assembler, the disassembler and cycle costs.
//! The compiler's estimates are tested against it.
//!
//! Opcodes and cycles are those of the MC6809E data sheet. An opcode above $FF includes its page
//! prefix.

use std::collections::HashMap;
use std::sync::LazyLock;

/// An addressing mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Inherent,
    Immediate8,
    Immediate16,
    Direct,
    Indexed,
    Extended,
    Relative8,
    Relative16,
    RegisterPair,
    RegisterList,
}

/// Which modes an instruction has. Within a family, one opcode and one cost give all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Only(Mode),
    /// Immediate byte, direct, indexed and extended.
    Read8,
    /// Immediate word, direct, indexed and extended.
    Read16,
    /// Direct, indexed and extended: the stores and `jsr`.
    Store,
    /// The same modes in rows 0, 6 and 7: the read-modify-write instructions and `jmp`.
    Modify,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Instruction {
    pub mnemonic: &'static str,
    family: Family,
    /// Of the only mode, or else of the direct one; so is `cycles`.
    opcode: u16,
    cycles: u8,
}

const MODES: [Mode; 10] = {
    use Mode::*;
    [
        Inherent,
        Immediate8,
        Immediate16,
        Direct,
        Indexed,
        Extended,
        Relative8,
        Relative16,
        RegisterPair,
        RegisterList,
    ]
};

impl Instruction {
    /// Looks up a lower-case mnemonic.
    pub fn find(mnemonic: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<HashMap<&str, &Instruction>> = LazyLock::new(|| {
            let pairs = INSTRUCTIONS.iter().map(|known| (known.mnemonic, known));
            pairs.collect()
        });
        BY_NAME.get(mnemonic).copied()
    }

    /// The instruction that a documented opcode stands for.
    pub fn decode(opcode: u16) -> Option<(&'static Self, Mode)> {
        static BY_OPCODE: LazyLock<HashMap<u16, (&Instruction, Mode)>> = LazyLock::new(|| {
            let mut forms = HashMap::new();
            for instruction in INSTRUCTIONS {
                for mode in MODES {
                    // Of two names for one opcode, the first is kept.
                    if let Some(opcode) = instruction.opcode(mode) {
                        forms.entry(opcode).or_insert((instruction, mode));
                    }
                }
            }
            forms
        });
        BY_OPCODE.get(&opcode).copied()
    }

    /// In the data sheet's map, the modes of one instruction lie in a column, $10 to a row.
    pub fn opcode(&self, mode: Mode) -> Option<u16> {
        match (self.family, mode) {
            (Family::Only(only), _) => (only == mode).then_some(self.opcode),
            (Family::Read8, Mode::Immediate8) | (Family::Read16, Mode::Immediate16) => {
                Some(self.opcode - 0x10)
            }
            (_, Mode::Direct) => Some(self.opcode),
            (Family::Modify, Mode::Indexed) => Some(self.opcode + 0x60),
            (Family::Modify, Mode::Extended) => Some(self.opcode + 0x70),
            (_, Mode::Indexed) => Some(self.opcode + 0x10),
            (_, Mode::Extended) => Some(self.opcode + 0x20),
            _ => None,
        }
    }

    /// The cost before what an index postbyte, a register list or a taken long branch adds.
    pub fn cycles(&self, mode: Mode) -> Option<u8> {
        self.opcode(mode)?;
        Some(match (self.family, mode) {
            (Family::Only(_), _) => self.cycles,
            (_, Mode::Immediate8 | Mode::Immediate16) => self.cycles - 2,
            (_, Mode::Extended) => self.cycles + 1,
            _ => self.cycles,
        })
    }

    pub fn has(&self, mode: Mode) -> bool {
        self.opcode(mode).is_some()
    }
}

/// Register names by their code in `tfr` and `exg`.
pub const TRANSFER_REGISTERS: [(&str, u8); 10] = [
    ("d", 0),
    ("x", 1),
    ("y", 2),
    ("u", 3),
    ("s", 4),
    ("pc", 5),
    ("a", 8),
    ("b", 9),
    ("cc", 10),
    ("dp", 11),
];

/// Index registers by bits 6-5 of the postbyte.
pub const INDEX_REGISTERS: [&str; 4] = ["x", "y", "u", "s"];

/// Register names by their bit in the list of a push or pull. Bit 6 is the other stack pointer.
pub fn stack_registers(instruction: &Instruction) -> [&'static str; 8] {
    let other = if instruction.mnemonic.ends_with('s') {
        "u"
    } else {
        "s"
    };
    ["cc", "a", "b", "dp", "x", "y", other, "pc"]
}

macro_rules! instructions {
    ($($family:expr => [$($mnemonic:ident $opcode:literal $cycles:literal),* $(,)?])*) => {
        &[$($(Instruction {
            mnemonic: stringify!($mnemonic),
            family: $family,
            opcode: $opcode,
            cycles: $cycles,
        },)*)*]
    };
}

static INSTRUCTIONS: &[Instruction] = instructions! {
    Family::Only(Mode::Inherent) => [
        nop 0x12 2, sync 0x13 4, daa 0x19 2, sex 0x1D 2, rts 0x39 5, abx 0x3A 3, rti 0x3B 6,
        mul 0x3D 11, swi 0x3F 19, swi2 0x103F 20, swi3 0x113F 20, nega 0x40 2, coma 0x43 2,
        lsra 0x44 2, rora 0x46 2, asra 0x47 2, lsla 0x48 2, asla 0x48 2, rola 0x49 2, deca 0x4A 2,
        inca 0x4C 2, tsta 0x4D 2, clra 0x4F 2, negb 0x50 2, comb 0x53 2, lsrb 0x54 2, rorb 0x56 2,
        asrb 0x57 2, lslb 0x58 2, aslb 0x58 2, rolb 0x59 2, decb 0x5A 2, incb 0x5C 2, tstb 0x5D 2,
        clrb 0x5F 2,
    ]
    Family::Only(Mode::Immediate8) => [orcc 0x1A 3, andcc 0x1C 3, cwai 0x3C 20]
    Family::Only(Mode::RegisterPair) => [exg 0x1E 8, tfr 0x1F 6]
    Family::Only(Mode::RegisterList) => [pshs 0x34 5, puls 0x35 5, pshu 0x36 5, pulu 0x37 5]
    Family::Only(Mode::Indexed) => [leax 0x30 4, leay 0x31 4, leas 0x32 4, leau 0x33 4]
    Family::Only(Mode::Relative8) => [
        bra 0x20 3, brn 0x21 3, bhi 0x22 3, bls 0x23 3, bcc 0x24 3, bhs 0x24 3, bcs 0x25 3,
        blo 0x25 3, bne 0x26 3, beq 0x27 3, bvc 0x28 3, bvs 0x29 3, bpl 0x2A 3, bmi 0x2B 3,
        bge 0x2C 3, blt 0x2D 3, bgt 0x2E 3, ble 0x2F 3, bsr 0x8D 7,
    ]
    Family::Only(Mode::Relative16) => [
        lbra 0x16 5, lbrn 0x1021 5, lbhi 0x1022 5, lbls 0x1023 5, lbcc 0x1024 5, lbhs 0x1024 5,
        lbcs 0x1025 5, lblo 0x1025 5, lbne 0x1026 5, lbeq 0x1027 5, lbvc 0x1028 5, lbvs 0x1029 5,
        lbpl 0x102A 5, lbmi 0x102B 5, lbge 0x102C 5, lblt 0x102D 5, lbgt 0x102E 5, lble 0x102F 5,
        lbsr 0x17 9,
    ]
    Family::Modify => [
        neg 0x00 6, com 0x03 6, lsr 0x04 6, ror 0x06 6, asr 0x07 6, lsl 0x08 6, asl 0x08 6,
        rol 0x09 6, dec 0x0A 6, inc 0x0C 6, tst 0x0D 6, jmp 0x0E 3, clr 0x0F 6,
    ]
    Family::Read8 => [
        suba 0x90 4, cmpa 0x91 4, sbca 0x92 4, anda 0x94 4, bita 0x95 4, lda 0x96 4, eora 0x98 4,
        adca 0x99 4, ora 0x9A 4, adda 0x9B 4, subb 0xD0 4, cmpb 0xD1 4, sbcb 0xD2 4, andb 0xD4 4,
        bitb 0xD5 4, ldb 0xD6 4, eorb 0xD8 4, adcb 0xD9 4, orb 0xDA 4, addb 0xDB 4,
    ]
    Family::Read16 => [
        subd 0x93 6, addd 0xD3 6, ldd 0xDC 5, ldx 0x9E 5, ldy 0x109E 6, ldu 0xDE 5, lds 0x10DE 6,
        cmpd 0x1093 7, cmpx 0x9C 6, cmpy 0x109C 7, cmpu 0x1193 7, cmps 0x119C 7,
    ]
    Family::Store => [
        sta 0x97 4, stb 0xD7 4, std 0xDD 5, stx 0x9F 5, sty 0x109F 6, stu 0xDF 5, sts 0x10DF 6,
        jsr 0x9D 7,
    ]
};
