//! Calls between banks, from C and from assembly.

use super::{banked, result_of};
use crate::random::{printed_by, with_main};
use crate::support::build;
use rayon::prelude::*;
use rotor_compiler_tests::{
    DIALECTS, LEVELS, c_files, folder, generate, options, run, usual_dialect,
};
use std::path::Path;
use vectrex_compiler::{Dialect, InMemory, Optimisation, Options, StackBound, Stage, translate};

#[test]
fn calls_of_every_kind_cross_between_banks() {
    let source = std::fs::read_to_string(folder("programs/banks.c")).unwrap();
    for level in LEVELS {
        let cartridge = build(&[("banks.c", &source)], &banked(Dialect::Cmoc, level));
        assert_eq!(
            result_of(&cartridge),
            0,
            "the line that failed at {level:?}"
        );
    }
}

/// Puts each function that starts a line in a random bank. A function with a string stays shared.
fn scattered(source: &str, random: &mut fastrand::Rng) -> String {
    let mut text = String::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        let is_function = line.starts_with(char::is_alphabetic) && line.contains(") {");
        if !is_function {
            text += &format!("{line}\n");
            continue;
        }

        let mut function = format!("{line}\n");
        while function.matches('{').count() > function.matches('}').count() {
            let Some(line) = lines.next() else { break };
            function += &format!("{line}\n");
        }
        let must_be_shared = ["\"", "const", "interrupt", "__func__"];
        let bank = if must_be_shared.iter().any(|sign| function.contains(sign)) {
            "both"
        } else {
            ["0", "1", "0", "1", "both"][random.usize(..5)]
        };
        text += &format!("#pragma vx_bank {bank}\n{function}#pragma vx_bank both\n");
    }
    text
}

#[test]
fn programs_pass_their_checks_with_their_functions_in_any_banks() {
    let files = c_files(&folder("programs"));
    let banks_used: Vec<[usize; 2]> = files
        .par_iter()
        // One has its own banks, and the other counts its lines.
        .filter(|path| !path.ends_with("banks.c") && !path.ends_with("preprocessor.c"))
        .map(|path| {
            let source = std::fs::read_to_string(path).unwrap();
            let mut random = fastrand::Rng::with_seed(source.len() as u64);
            let options = banked(usual_dialect(&source), Optimisation::Full);
            let cartridge = build(&[("a.c", &scattered(&source, &mut random))], &options);
            assert_eq!(result_of(&cartridge), 0, "{}", path.display());

            let banks = cartridge.banks.unwrap();
            banks
                .used_bytes
                .map(|used| used - usize::from(banks.shared_bytes))
        })
        .collect();

    let uses_both = |used: &&[usize; 2]| used[0] > 0 && used[1] > 0;
    assert!(
        banks_used.iter().filter(uses_both).count() >= 10,
        "{banks_used:?}"
    );
}

fn random_programs_print_the_same_in_banks(seeds: std::ops::Range<u64>) {
    seeds.into_par_iter().for_each(|seed| {
        let dialect = DIALECTS[seed as usize % 2];
        let level = LEVELS[(seed as usize / 2 % 4).min(2)];
        let source = with_main(seed, &generate::program(seed, dialect, false));
        let flat = build(&[("a.c", &source)], &options(dialect, level));

        let source = scattered(&source, &mut fastrand::Rng::with_seed(seed));
        let in_banks = build(&[("a.c", &source)], &banked(dialect, level));
        assert_eq!(result_of(&in_banks), 0);
        assert_eq!(
            printed_by(&in_banks.image),
            printed_by(&flat.image),
            "seed {seed}"
        );
    });
}

#[test]
fn random_programs_survive_banks() {
    random_programs_print_the_same_in_banks(0..6);
}

#[test]
#[ignore = "builds 800 programs"]
fn slow_random_programs_survive_banks() {
    random_programs_print_the_same_in_banks(6..406);
}

#[test]
fn object_files_keep_their_banks() {
    let sources = [
        "#pragma vx_bank 0\nconst int n[] = {5, 6};\n\
         int pick(int i, int (*f)(int)) { return f(n[i]) + n[0]; }",
        "int pick(int, int (*)(int));\n#pragma vx_bank 1\nconst int m[] = {100};\n\
         int add(int a) { return a + m[a - 6]; }\nint main(void) { return pick(1, add); }",
    ];
    let [first, second] = sources.map(|source| {
        let mut reader = InMemory::default();
        reader.insert("a.c", source);
        let object = translate(
            Path::new("a.c"),
            Stage::Object,
            &Options::default(),
            &reader,
        );
        object.unwrap().text
    });

    let options = banked(Dialect::Cmoc, Optimisation::Full);
    let cartridge = build(&[("a.o", &first), ("b.o", &second)], &options);
    assert_eq!(result_of(&cartridge), 111);
    assert_eq!(cartridge.stack.to_string(), "at most 16 bytes");
}

#[test]
fn assembly_keeps_its_registers_and_flags_across_banks() {
    let assembly = "
        export  _run
        section bank0
_run    pshs    y,u
        ldx     #1
        ldy     #2
        ldu     #3
        ldd     #4
        orcc    #1
        bsr     hop
        adcb    sixty
        ldx     #routine
        jsr     ,x
        addb    sixty
        puls    y,u,pc
hop     lbcs    add_all
        rts
sixty   fcb     60
        endsection

        section bank1
add_all pshs    x,y,u
        adcb    1,s
        addb    3,s
        addb    5,s
        leas    6,s
        orcc    #1
        rts
routine addb    eight
        rts
eight   fcb     8
        endsection";
    let files = [
        ("a.c", "int run(void); int main(void) { return run(); }"),
        ("b.asm", assembly),
    ];
    let cartridge = build(&files, &banked(Dialect::Cmoc, Optimisation::Full));
    assert_eq!(
        result_of(&cartridge),
        (4 + 1 + 1 + 2 + 3) + (1 + 60) + 8 + 60
    );
    assert!(
        matches!(cartridge.stack, StackBound::Bytes(_)),
        "{}",
        cartridge.stack
    );
}

/// Routines in random banks that reach later ones in every way. Each prints a byte of its own bank
/// before and after.
fn random_assembly(seed: u64) -> String {
    const ROUTINES: usize = 8;
    const CALLS: [&str; 7] = [
        " jsr NEXT",
        " lbsr NEXT",
        " jsr NEXT,pcr",
        " ldx #NEXT\n jsr ,x",
        " leax NEXT,pcr\n pshs x\n jsr [,s++]",
        " jsr [to_NEXT]",
        " nop",
    ];
    const ENDINGS: [&str; 6] = [
        " rts",
        " jmp NEXT",
        " lbra NEXT",
        " orcc #1\n lbcs NEXT\n rts",
        " jmp [to_NEXT]",
        " ldx #NEXT\n tfr x,pc",
    ];

    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = String::from(" setdp -1\n export _run\n section code\n_run jmp r0\n");
    for routine in 0..ROUTINES {
        let section = ["bank0", "bank1", "code"][random.usize(..3)];
        let print = format!(" lda mark{routine}\n sta $D7FF\n");
        text += &format!(" section {section}\nmark{routine} fcb {routine}\nr{routine}\n{print}");

        for choices in [&CALLS[..], &CALLS, &ENDINGS] {
            let next = format!("r{}", random.usize(routine + 1..=ROUTINES));
            let line = choices[random.usize(..choices.len())].replace("NEXT", &next);
            text += &format!("{line}\n{print}");
        }
    }

    text += &format!(" section code\nr{ROUTINES} ldd #0\n rts\n");
    for routine in 1..=ROUTINES {
        text += &format!("to_r{routine} fdb r{routine}\n");
    }
    text
}

#[test]
fn random_assembly_does_the_same_in_banks() {
    for seed in 0..100 {
        let assembly = random_assembly(seed);
        let files = [
            ("a.c", "void run(void); int main(void) { run(); return 0; }"),
            ("b.asm", &assembly),
        ];
        let flat = build(&files, &options(Dialect::Cmoc, Optimisation::None));
        let in_banks = build(&files, &banked(Dialect::Cmoc, Optimisation::None));

        assert_eq!(
            printed_by(&in_banks.image),
            printed_by(&flat.image),
            "{assembly}"
        );
        assert_eq!(result_of(&in_banks), 0);
    }
}

#[test]
fn a_call_costs_what_the_docs_say() {
    let cost = |caller: &str, callee: &str, call: &str| {
        let source = format!(
            "#pragma vx_bank {callee}\nvolatile char n;\nvoid f(void) {{ n++; }}\n\
             void (*volatile p)(void) = f;\n#pragma vx_bank {caller}\n\
             void g(void) {{ {call} n++; }}\n#pragma vx_bank 1\nint main(void) {{ g(); return 0; }}"
        );
        let cycles = |options| {
            run(&build(&[("a.c", &source)], &options).image)
                .unwrap()
                .cycles
        };
        let level = Optimisation::None;
        cycles(banked(Dialect::Cmoc, level)) as i64 - cycles(options(Dialect::Cmoc, level)) as i64
    };
    let added = |caller, callee, call| cost(caller, callee, call) - cost(caller, callee, "");

    let found = [
        added("1", "1", "f();"),
        added("1", "0", "f();"),
        added("both", "1", "f();"),
        added("both", "0", "f();"),
        added("0", "0", "p();"),
    ];
    assert_eq!(found, [0, 86, 13, 90, 104]);
}
