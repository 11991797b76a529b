//! One operation on every pair of ways to reach an operand. Two addresses and a destination compete
//! for the 6809's few registers, and random programs seldom meet the hardest pairs.

use std::fmt::Write;

const TYPES: [&str; 5] = ["u8", "s8", "u16", "s16", "u32"];

const LEFT_OPERANDS: [&str; 8] = [
    "left[word]",
    "left[word + 1]",
    "left[byte]",
    "left[signed_byte]",
    "local[word]",
    "VALUES[word]",
    "*left",
    "value",
];

const RIGHT_OPERANDS: [&str; 11] = [
    "right[other_word]",
    "right[word]",
    "right[byte]",
    "right[signed_byte]",
    "local[other_word]",
    "local[other_word & 3]",
    "VALUES[other_word]",
    "right[2]",
    "(TYPE)bytes[other_word]",
    "(TYPE)*bytes",
    "value",
];

/// The casts make each mean the same with any size of `int`.
const OPERATIONS: [&str; 18] = [
    "(TYPE)(LEFT * RIGHT)",
    "(u16)((u16)LEFT * (u16)RIGHT)",
    "(u32)LEFT * (u32)RIGHT",
    "(u16)((u16)LEFT << 8 | (u16)RIGHT)",
    "(u16)((u16)LEFT + (u16)RIGHT)",
    "(TYPE)(LEFT + RIGHT)",
    "(TYPE)(LEFT - RIGHT)",
    "(TYPE)(RIGHT - LEFT)",
    "(TYPE)(LEFT ^ RIGHT)",
    "(TYPE)(LEFT / RIGHT)",
    "(TYPE)(LEFT >> (RIGHT & 7))",
    "(LEFT < RIGHT)",
    "((LEFT & RIGHT) != 0)",
    "(TYPE)(LEFT * 11)",
    "(TYPE)(LEFT << 3)",
    "(TYPE)(LEFT >> 5)",
    "(TYPE)(LEFT | 9)",
    "(TYPE)(0 - LEFT)",
];

const STATEMENTS: [&str; 5] = [
    "return RESULT;",
    "LEFT = RESULT; return local[byte - 3];",
    "LEFT = RESULT; return LEFT;",
    "left[other_word] = RESULT; return value;",
    "return (u16)((u16)(RESULT) + word + other_word + byte);",
];

const PARAMETERS: &str = "TYPE *left, TYPE *right, const u8 *bytes, u16 word, u16 other_word, \
                          u8 byte, s8 signed_byte, TYPE value";

/// No value is 0 or -1, so any may divide. The volatile table keeps each function whole.
const DRIVER: &str = "
static void fill_SEED(TYPE *values, u8 count) {
    u32 next = 0x9E3779B9UL;
    while (count--) {
        next += 0x7F4A7C15UL;
        *values++ = (next | 4) & ~2UL;
    }
}

FUNCTIONS
static u32 (*volatile cases_SEED[])(PARAMETERS) = {NAMES};

void run_SEED(void) {
    static const u8 bytes[4] = {201, 13, 77, 150};
    u8 index;
    u8 slot;
    for (index = 0; index < sizeof cases_SEED / sizeof *cases_SEED; index++) {
        fill_SEED(VALUES, 8);
        emit_long(cases_SEED[index](VALUES + 2, VALUES + 3, bytes, 1, 3, 4, -2, 77));
        for (slot = 0; slot < 8; slot++)
            emit_long(VALUES[slot]);
    }
}
";

/// So many seeds in a row make every program once.
pub const PROGRAMS: u64 = (TYPES.len() * OPERATIONS.len() * STATEMENTS.len()) as u64;

/// Defines `void run_SEED(void)`.
pub fn program(seed: u64) -> String {
    // The seed also picks the dialect and the level, so each round starts one case further on.
    let round = seed / PROGRAMS;
    let case = ((seed + round) % PROGRAMS) as usize;
    let statement = STATEMENTS[case % STATEMENTS.len()];
    let case = case / STATEMENTS.len();
    let operation = OPERATIONS[case % OPERATIONS.len()];
    let ty = TYPES[case / OPERATIONS.len()];
    let statement = statement.replace("RESULT", operation);

    let mut bodies = Vec::new();
    for left in LEFT_OPERANDS {
        for right in RIGHT_OPERANDS {
            bodies.push(statement.replace("LEFT", left).replace("RIGHT", right));
        }
    }
    // Some operations have no right operand.
    bodies.dedup();

    let mut text = String::from("TYPE VALUES[8];\n");
    let mut names = Vec::new();
    for body in bodies {
        let name = format!("case_{seed}_{}", names.len());
        let local = if body.contains("local") {
            "TYPE local[4]; fill_SEED(local, 4);"
        } else {
            ""
        };
        writeln!(text, "u32 {name}({PARAMETERS}) {{ {local} {body} }}").unwrap();
        names.push(name);
    }

    DRIVER
        .replace("FUNCTIONS", &text)
        .replace("NAMES", &names.join(", "))
        .replace("PARAMETERS", PARAMETERS)
        .replace("VALUES", "values_SEED")
        .replace("SEED", &seed.to_string())
        .replace("TYPE", ty)
}
