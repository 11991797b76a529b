//! The IR's text: what `--dump-ir` prints reads back as the same program, and bad text is refused.

use rayon::prelude::*;
use rotor_compiler_tests::generate::{self, loops};
use rotor_compiler_tests::{DIALECTS, c_files, folder, options, usual_dialect};
use std::collections::HashMap;
use std::path::Path;
use vectrex_compiler::testing::{optimise, run_passes};
use vectrex_compiler::{Dialect, InMemory, Optimisation, Stage, pass_names, translate};

const LEVEL: Optimisation = Optimisation::Full;

struct Program {
    name: String,
    source: String,
    dialect: Dialect,
}

impl Program {
    fn dump(&self, stage: Stage) -> String {
        let mut reader = InMemory::default();
        reader.insert("program.c", self.source.as_str());
        for header in ["check.h", "print.h"] {
            let path = folder("programs").join(header);
            reader.insert(&path, std::fs::read(&path).unwrap());
        }

        let options = options(self.dialect, LEVEL);
        let translation = translate(Path::new("program.c"), stage, &options, &reader);
        translation
            .unwrap_or_else(|failure| panic!("{}: {failure}", self.name))
            .text
    }
}

/// The written test programs, which have the rare things, and some random ones.
fn programs() -> Vec<Program> {
    let mut programs = Vec::new();
    for path in c_files(&folder("programs")) {
        let source = std::fs::read_to_string(&path).unwrap();
        let dialect = usual_dialect(&source);
        programs.push(Program {
            name: path.display().to_string(),
            source,
            dialect,
        });
    }

    for seed in 0..8 {
        let dialect = DIALECTS[seed as usize % 2];
        let body = match seed {
            0..4 => generate::program(seed, dialect, false),
            _ => loops::program(seed, dialect),
        };
        programs.push(Program {
            name: format!("seed {seed}"),
            source: crate::random::with_main(seed, &body),
            dialect,
        });
    }
    programs
}

fn assert_same_lines(name: &str, actual: &str, expected: &str) {
    for (actual, expected) in actual.lines().zip(expected.lines()) {
        assert_eq!(actual, expected, "{name}");
    }
    assert_eq!(actual.len(), expected.len(), "{name}");
}

#[test]
fn dumps_read_back_as_the_same_text() {
    let passes = pass_names(LEVEL);
    programs()
        .par_iter()
        .enumerate()
        .for_each(|(index, program)| {
            // The first and last have the widest choice of operations. The others take turns.
            for pass in ["lower", passes[index % passes.len()], "call-routines"] {
                let name = format!("{} after {pass}", program.name);
                let text = program.dump(Stage::AfterPass(pass));
                let read_back =
                    run_passes(&text, &[]).unwrap_or_else(|fault| panic!("{name}: {fault}"));
                assert_same_lines(&name, &read_back, &text);
            }
        });
}

/// Few C programs have these, so the dumps may miss them.
#[test]
fn rare_forms_read_back_as_the_same_text() {
    let text = r#"symbol _bios exposed at 61842
symbol _outside size 10
symbol _table exposed variable [0, 0, 7] pointer 0 &_outside-2
symbol _f exposed
assembly ["a \"quote\", a \\ and a ; stay text\t", &_table+1] ["\r\n"]

function _f[Byte(Signed), PackedByte, InnerWord] -> None
    convention Gcc
    frame NakedWithReturn
    interrupt
    library
    entry "side"
    slot s2 size 4 argument 6
b0:
    v0:Byte = RotateLeft 129, 1
    v1:Word = Borrow 1, &s2-1
    v2:Long = Join v1, 0
    VolatileStoreLong v1, v2
    Call v1 convention Registers[] -> Some(U) changes [A, Y]
    Fork b1 b2
b1:
    Table v0 b2 b2
b2:
    Unreachable
"#;
    assert_eq!(run_passes(text, &[]).as_deref(), Ok(text));
}

/// Numbers each function's blocks and slots in the order in which they appear. The text leaves out
/// unused ones, so those that a pass adds get other numbers once it has been read back.
fn renumbered(text: &str) -> String {
    let is_separator = |character: char| !character.is_alphanumeric();
    let mut numbers = HashMap::new();
    let mut output = String::new();

    for line in text.lines() {
        if line.starts_with("function") {
            numbers.clear();
        }

        for piece in with_letters_in_phi(line).split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            if is_block_or_slot(word) {
                let next = numbers.len();
                let number = *numbers.entry(word.to_owned()).or_insert(next);
                output += &piece.replace(word, &format!("#{number}"));
            } else {
                output += piece;
            }
        }
        output.push('\n');
    }
    output
}

/// Makes `Phi[b0, b1]` of `Phi[0, 1]`.
fn with_letters_in_phi(line: &str) -> String {
    let Some((before, rest)) = line.split_once("Phi[") else {
        return line.to_owned();
    };
    let (blocks, after) = rest.split_once(']').unwrap();
    format!("{before}Phi[b{}]{after}", blocks.replace(", ", ", b"))
}

fn is_block_or_slot(word: &str) -> bool {
    let digits = word.strip_prefix(['b', 's']);
    digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
}

/// Printing and reading could agree with each other and still both leave something out.
#[test]
fn the_text_holds_all_that_the_optimiser_needs() {
    programs().par_iter().for_each(|program| {
        let lowered = program.dump(Stage::AfterPass("lower"));
        let by_way_of_text = optimise(&lowered, LEVEL).unwrap();
        let directly = program.dump(Stage::Optimised);
        assert_same_lines(
            &program.name,
            &renumbered(&by_way_of_text),
            &renumbered(&directly),
        );
    });
}

#[test]
fn bad_text_is_refused_with_its_line() {
    let cases = [
        (
            "v1:Word = Plus v0, 1",
            "expected an operation such as `Add`, but found `Plus`",
        ),
        ("v1:Word = Add v0", "expected `,`, but the line ends"),
        (
            "v1:Word = Add v0, 1 2",
            "expected the end of the line, but found `2`",
        ),
        ("v1:Wide = Copy 1", "expected a width, but found `Wide`"),
        ("v1:Word = Copy v7", "v7 is not defined"),
        ("v0:Word = Copy 1", "v0 is defined twice"),
        ("v1:Word = Copy v1", "v1 is not defined on every path here"),
        ("v1:Byte = Copy v0", "v0 is a Word, not a Byte"),
        ("v1:Byte = Copy 256", "256 does not fit in a Byte"),
        ("v1:Word = Copy 9999999999", "9999999999 is too large here"),
        (
            "v999999:Word = Copy 1",
            "999999 is past the limit of 250000",
        ),
        ("v1:Word = Parameter 1", "the function has no parameter 1"),
        ("v1:Word = Load &_x+0", "`_x` has no `symbol` line"),
        ("v1:Word = Load &s0+0", "s0 has no `slot` line"),
        ("v1:Word = Load &_f+40000", "the offset 40000 is too large"),
        ("v1:Word = Phi[3] 1", "b3 is not defined"),
        ("v1:Long = High 1", "a Long is half of nothing"),
        ("v1:Byte = Join 1, 2", "a Byte has no halves"),
        (
            "Add v0, 1",
            "this operation needs a result, such as `v0:Word =`",
        ),
        ("v1:Word = StoreWord v0, 1", "this operation has no result"),
        ("Assembly [\"nop]", "the text has no closing quote"),
    ];
    for (line, message) in cases {
        let text = format!(
            "symbol _f\n\nfunction _f[Word] -> None\nb0:\nv0:Word = Parameter 0\n{line}\nReturn\n"
        );
        assert_eq!(run_passes(&text, &[]), Err(format!("line 6: {message}")));
    }

    let wholes = [
        (
            "int x;",
            "line 1: expected `symbol`, `assembly` or `function`, but found `int`",
        ),
        ("symbol _f\r\nsymbol _f", "line 2: `_f` is declared twice"),
        (
            "symbol _f\nfunction _f[] -> None",
            "line 2: the function has no b0 to start in",
        ),
        (
            "symbol _f\nfunction _f[] -> None\nb0:",
            "line 3: b0 has no exit",
        ),
        (
            "symbol _f\nfunction _f[] -> None\nb0:\nv0:Byte = Phi[]\nReturn",
            "line 4: the entry, b0, cannot have a phi",
        ),
        (
            "symbol _f\nfunction _f[] -> None\nb0:\nSwitch[256]:Byte 1 b1 b1\nb1:\nReturn",
            "line 4: 256 does not fit in a Byte",
        ),
        (
            "symbol _f\nfunction _f[] -> None\nb0:\nJump b0",
            "line 4: no block may lead back to the entry, b0",
        ),
        (
            "symbol _p constant [0] pointer 0 &_p+0",
            "line 1: a pointer at 0 ends outside the data",
        ),
    ];
    for (text, message) in wholes {
        assert_eq!(run_passes(text, &[]), Err(message.to_owned()));
    }
}

#[test]
fn damaged_text_is_refused_or_can_be_optimised() {
    let mut random = fastrand::Rng::with_seed(1);
    for input in crate::passes::inputs() {
        let words: Vec<_> = input.split_inclusive([' ', '\n']).collect();

        for _ in 0..30 {
            let mut damaged = words.clone();
            damaged[random.usize(..words.len())] = random.choice(&words).unwrap();
            let damaged = damaged.concat();

            match run_passes(&damaged, &[]) {
                Ok(text) => {
                    assert_eq!(run_passes(&text, &[]).as_ref(), Ok(&text));
                    optimise(&text, LEVEL).unwrap();
                }
                Err(fault) => assert!(fault.starts_with("line "), "{fault}"),
            }
        }
    }
}
