//! Random uses of GNU's assembly and of floating constants, in every dialect.

use crate::random::seeds_or;
use crate::support::build;
use fastrand::Rng;
use rotor_compiler_tests::{LEVELS, build_texts, options, run};
use std::ops::Range;
use vectrex_compiler::{Dialect, Options};

const DIALECTS: [Dialect; 3] = [Dialect::Cmoc, Dialect::C99, Dialect::Gcc6809];
const BYTE: &str = "uint8_t";
const WORD: &str = "uint16_t";

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn random_options(random: &mut Rng) -> Options {
    options(pick(random, &DIALECTS), pick(random, &LEVELS))
}

/// A statement that stores each input where C can see it, and then sets each output.
#[derive(Default)]
struct Statement {
    globals: String,
    locals: String,
    outputs: Vec<String>,
    inputs: Vec<String>,
    reads: String,
    writes: String,
    checks: String,
    /// The number and the type of each output that an input may yet match.
    unmatched: Vec<(usize, &'static str)>,
}

impl Statement {
    fn next_number(&self) -> usize {
        self.outputs.len() + self.inputs.len()
    }

    /// Declares an object that holds `value`, and gives C that names it.
    fn object(&mut self, random: &mut Rng, ty: &str, value: u8) -> String {
        let name = format!("v{}", self.next_number());
        let (declarator, usage) = match random.u32(..3) {
            0 => (name.clone(), name),
            1 => (format!("{name}[1]"), format!("{name}[zero]")),
            _ => {
                self.globals += &format!("struct {{ char a; {ty} b; }} {name} = {{1, {value}}};\n");
                return format!("{name}.b");
            }
        };
        self.locals += &format!("{ty} {declarator} = {{{value} + zero}};\n");
        usage
    }

    fn expect(&mut self, object: &str, value: u8) {
        self.checks += &format!("if ({object} != {value}) return __LINE__;\n");
    }

    /// The next operand must arrive in its register with this value.
    fn expect_in_register(&mut self, ty: &str, value: u8) {
        let number = self.next_number();
        self.globals += &format!("{ty} seen{number};\n");
        self.reads += &format!("st%{number} _seen{number}\\n");
        self.expect(&format!("seen{number}"), value);
    }

    fn add_output(&mut self, random: &mut Rng) {
        let number = self.next_number();
        let ty = pick(random, &[BYTE, WORD]);
        let before = random.u8(1..100);
        let object = self.object(random, ty, before);

        let mut constraint = pick(random, &["=r", "=&r", "+r", "+m"]);
        if constraint == "+m" && ty == WORD {
            constraint = "=a";
        }
        match constraint {
            "+m" => self.writes += &format!("inc %{number}\\n"),
            _ => self.writes += &format!("ld%{number} #{}\\n", before + 1),
        }
        match constraint {
            "+r" => self.expect_in_register(ty, before),
            "+m" => {}
            _ => self.unmatched.push((number, ty)),
        }

        self.expect(&object, before + 1);
        self.outputs.push(format!("\"{constraint}\"({object})"));
    }

    fn add_input(&mut self, random: &mut Rng) {
        let ty = pick(random, &[BYTE, WORD]);
        let value = random.u8(1..100);
        let object = self.object(random, ty, value);
        let expression = match random.u32(..3) {
            0 => format!("({ty}){value}"),
            1 => format!("({ty})({object} + zero)"),
            _ => object,
        };

        let mut constraint = pick(random, &["r", "r", "d"]).to_owned();
        let mut type_in_register = ty;
        if let Some((output, ty)) = self.unmatched.pop_if(|_| random.bool()) {
            constraint = output.to_string();
            type_in_register = ty;
        }
        self.expect_in_register(type_in_register, value);
        self.inputs.push(format!("\"{constraint}\"({expression})"));
    }
}

/// Its `main` also keeps a value across the statement, and may have a frame pointer.
fn program_with_assembly(random: &mut Rng) -> String {
    let mut statement = Statement::default();
    for _ in 0..random.u32(..3) {
        statement.add_output(random);
    }
    for _ in 0..random.u32(..4) {
        statement.add_input(random);
    }

    let outputs = statement.outputs.join(", ");
    let inputs = statement.inputs.join(", ");
    let clobbers = pick(random, &["", "", "\"x\"", "\"y\", \"memory\"", "\"a\""]);
    let first = pick(random, &["", "", "", "asm { nop }"]);
    let Statement {
        globals,
        locals,
        reads,
        writes,
        checks,
        ..
    } = statement;
    format!(
        "#include <stdint.h>\nvolatile uint8_t zero;\n{globals}\
         int main(void) {{\n{first}\n{locals}uint16_t kept = zero + 77;\n\
         asm volatile(\"{reads}{writes}\" : {outputs} : {inputs} : {clobbers});\n\
         {checks}return kept - 77;\n}}"
    )
}

fn try_operands(seeds: Range<u64>) {
    let mut built = 0;
    for seed in seeds.clone() {
        let mut random = Rng::with_seed(seed);
        let source = program_with_assembly(&mut random);

        match build_texts(&[("a.c", &source)], &random_options(&mut random)) {
            Ok(cartridge) => {
                let line = run(&cartridge.image).map(|ran| ran.result);
                assert_eq!(line, Ok(0), "seed {seed}:\n{source}");
                built += 1;
            }
            Err(failure) => {
                let message = &failure.diagnostics[0].message;
                let lacks_register = message.contains("no place") || message.contains("needs U");
                assert!(lacks_register, "seed {seed}: {failure}\n{source}");
            }
        }
    }
    assert!(built > seeds.count() / 3, "only {built} were built");
}

#[test]
fn operands_of_assembly_arrive_and_leave() {
    try_operands(0..50);
}

#[test]
#[ignore = "takes a while"]
fn slow_operands_of_assembly_arrive_and_leave() {
    try_operands(seeds_or(50..300));
}

fn try_any_template_and_constraint(seeds: Range<u64>) {
    const PIECES: [&str; 32] = [
        "%",
        "%%",
        "%0",
        "%1",
        "%c0",
        "%=",
        "%[",
        "%[n]",
        "]",
        "ldb ",
        "pshs ",
        "puls ",
        "u",
        ",",
        "\\n",
        "\\n",
        ";",
        "'",
        "\\\"",
        ":",
        "::",
        "=",
        ".",
        " . = . - 1",
        "_n",
        "_",
        "1$",
        "x",
        ".globl ",
        "é",
        "\\0",
        "\\xFF",
    ];
    const CONSTRAINTS: [&str; 12] = [
        "",
        "=",
        "=r",
        "+m",
        "=g",
        "r",
        "i",
        "m",
        "g",
        "0",
        "1",
        "99999999999999999999",
    ];
    const VALUES: [&str; 12] = [
        "n",
        "0.5",
        "&n",
        "main",
        "s",
        "s.b",
        "s.a",
        "*(void *)1",
        "\"a\"",
        "1L",
        "n++",
        "(void)n",
    ];

    for seed in seeds {
        let random = &mut Rng::with_seed(seed);
        let length = random.u32(..6);
        let mut text: String = (0..length).map(|_| pick(random, &PIECES)).collect();
        text.push('"');
        for _ in 0..random.u32(..3) {
            let constraint = pick(random, &CONSTRAINTS);
            text += &format!(" : [n] \"{constraint}\"({})", pick(random, &VALUES));
        }

        let statement = format!("asm volatile(\"{text});");
        let (outside, inside) = match random.u32(..4) {
            0 => (&*statement, ""),
            _ => ("", &*statement),
        };
        let source = format!(
            "const char n0 = 1; {outside}\nchar n;\n\
             int main(void) {{ struct {{ char a[3]; unsigned b : 3; }} s; {inside} }}"
        );
        if let Err(failure) = build_texts(&[("a.c", &source)], &random_options(random)) {
            assert!(!failure.to_string().contains("internal"), "{source}");
        }
    }
}

#[test]
fn odd_assembly_builds_or_gives_an_error() {
    try_any_template_and_constraint(0..100);
}

#[test]
#[ignore = "takes a while"]
fn slow_odd_assembly_builds_or_gives_an_error() {
    try_any_template_and_constraint(seeds_or(100..400));
}

/// C for a floating expression, and what Rust makes of the same.
fn floating(random: &mut Rng, depth: u32) -> (String, f32) {
    if depth == 0 {
        let value = random.u32(..4000) as f32 / 100.0;
        let text = match random.u32(..4) {
            0 => format!("{value:?}"),
            1 => format!("{value:?}F"),
            2 => format!("{value:e}"),
            _ => return (format!("(double){}", value as u8), value.trunc()),
        };
        return (text, value);
    }

    let (left, first) = floating(random, depth - 1);
    let right_depth = random.u32(..depth);
    let (right, second) = floating(random, right_depth);
    match random.u32(..6) {
        0 => (format!("({left} + {right})"), first + second),
        1 => (format!("({left} - {right})"), first - second),
        2 => (format!("({left} * {right})"), first * second),
        3 if second != 0.0 => (format!("({left} / {right})"), first / second),
        4 => (format!("(-{left})"), -first),
        _ => (
            format!("({left} < {right} ? {left} : {right})"),
            first.min(second),
        ),
    }
}

#[test]
fn floating_constants_have_the_values_of_32_bits() {
    let mut random = Rng::with_seed(1);
    let mut source = String::from("#include <stdint.h>\nint main(void) { return 0; }\n");
    for _ in 0..200 {
        let (text, value) = floating(&mut random, 3);
        let whole = (value * 64.0) as i32;
        if whole != i32::MIN && whole != i32::MAX {
            source += &format!("static_assert((int32_t)({text} * 64) == (int32_t){whole}L);\n");
        }
    }

    for dialect in DIALECTS {
        build(&[("a.c", &source)], &options(dialect, LEVELS[0]));
    }
}
