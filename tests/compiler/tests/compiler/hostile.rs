//! No input makes the compiler panic or hang: it builds, or says why not.

use rotor_compiler_tests::{DIALECTS, LEVELS, build_texts, c_files, folder, options};
use std::ops::Range;
use vectrex_compiler::{Dialect, Options};

#[test]
fn runaway_sources_meet_a_stated_limit() {
    let doubling = |first: &str, step: &dyn Fn(u32) -> String| {
        first.to_owned() + &(1..40).map(step).collect::<String>()
    };
    let in_main = |body: String| format!("int x; int main(void) {{ {body} }}");
    // Each chain is within the limit, but starts with brackets that hold another.
    let chains_within = |open: &str, close: &str| {
        let close_and_chain = format!("{close}{}", " + x".repeat(1000));
        in_main(format!(
            "return {}x{};",
            open.repeat(60),
            close_and_chain.repeat(60)
        ))
    };
    let cases = [
        ("#include \"a.c\"".to_owned(), "nested more than 64"),
        (
            doubling("#define M0 x x\n", &|n| {
                format!("#define M{n} M{0} M{0}\n", n - 1)
            }) + "M39",
            "more than 4000000 tokens",
        ),
        (
            format!("#define D(x) x x\n{}1{}", "D(".repeat(40), ")".repeat(40)),
            "more than 4000000 tokens",
        ),
        (
            format!(
                "#define P(x) x##x\n#define Q(x) P(x)\n{}a{}",
                "Q(".repeat(40),
                ")".repeat(40)
            ),
            "more than 4000000 tokens",
        ),
        (
            format!("#define I(x) x\n{}1{}", "I(".repeat(300), ")".repeat(300)),
            "nested more than 256",
        ),
        (
            format!("#if {}1\n#endif", "(".repeat(100_000)),
            "nested more than 256",
        ),
        (in_main("(".repeat(100_000)), "nested more than 256"),
        (in_main("{".repeat(100_000)), "nested more than 256"),
        (in_main("-".repeat(100_000)), "nested more than 256"),
        (
            in_main("if (x) ; else ".repeat(1000) + ";"),
            "nested more than 256",
        ),
        (
            in_main("x + ".repeat(100_000) + "1;"),
            "more than 1024 operators",
        ),
        (chains_within("({ ", "; })"), "more than 1024 operators"),
        (
            chains_within("({ if (x) x = ", "; 1; })"),
            "more than 1024 operators",
        ),
        (chains_within("(int){ ", " }"), "more than 1024 operators"),
        (in_main("x++;".repeat(50_000)), "more than 40000 operations"),
        (
            in_main("{ int y; }".repeat(2000)),
            "more than 1024 variables",
        ),
        (
            format!("int {}x;", "*".repeat(100_000)),
            "more than 256 others",
        ),
        ("struct { ".repeat(100_000), "nested more than 256"),
        (
            format!("int x = {}", "{".repeat(100_000)),
            "nested more than 256",
        ),
        (
            doubling("typedef void T0(void);", &|n| {
                format!("typedef void T{n}(T{0} *, T{0} *);", n - 1)
            }),
            "more than 256 others",
        ),
        (
            "char x[] = {[2000000000] = 1};".to_owned(),
            "no such member or element",
        ),
        (" ".repeat(5 << 20), "larger than 4 MiB"),
    ];
    for (source, limit) in cases {
        let failure = build_texts(&[("a.c", &source)], &Options::default()).unwrap_err();
        assert!(
            failure.diagnostics[0].message.contains(limit),
            "{}: {}",
            &source[..source.len().min(60)],
            failure.diagnostics[0].message
        );
    }
}

/// Roughly the tokens, with the spaces and line ends as pieces too.
fn pieces(text: &str) -> Vec<&str> {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let runs = text
        .as_bytes()
        .chunk_by(|&a, &b| is_in_word(a) && is_in_word(b) || a == b' ' && b == b' ');
    runs.map(|run| std::str::from_utf8(run).unwrap()).collect()
}

/// Deletes, repeats and swaps pieces of good programs. Swapping like for like often leaves a
/// program that compiles.
fn damage(seeds: Range<u64>) {
    const ODD: [&str; 14] = [
        "#", "##", "\\\n", "\"", "'", "/*", "é", "\0", "0x", "65535", "-32768", "asm", "...",
        "void",
    ];
    let texts: Vec<_> = ["programs", "errors"]
        .iter()
        .flat_map(|name| c_files(&folder(name)))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    let (mut built, mut panicked) = (0, Vec::new());
    for seed in seeds.clone() {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = pieces(&texts[random.usize(..texts.len())]);
        for _ in 0..random.u32(1..4) {
            let (at, other) = (random.usize(..text.len()), random.usize(..text.len()));
            let class = |piece: &str| {
                piece.chars().next().map(|first| {
                    (
                        first.is_alphabetic(),
                        first.is_numeric(),
                        "+-*/%&|^<>".contains(first),
                    )
                })
            };
            match random.u32(..8) {
                0 => drop(text.drain(at..(at + random.usize(1..8)).min(text.len() - 1))),
                1 => text.insert(at, text[other]),
                2 => text.insert(at, ODD[random.usize(..ODD.len())]),
                _ => {
                    text[at] = text[other..]
                        .iter()
                        .copied()
                        .find(|piece| class(piece) == class(text[at]))
                        .unwrap_or(text[at])
                }
            }
        }
        let source = text.concat();
        let mut dialect = DIALECTS[random.usize(..2)];
        if source.contains("gcc6809") {
            dialect = Dialect::Gcc6809;
        }
        let options = options(dialect, LEVELS[random.usize(..3)]);
        match std::panic::catch_unwind(|| {
            build_texts(&[("a.c", &source)], &options).map_err(|failure| failure.to_string())
        }) {
            Ok(Ok(_)) => built += 1,
            Ok(Err(message)) if !message.is_empty() && !message.contains("internal error") => {}
            _ => {
                std::fs::write(
                    format!("{}/damaged_{seed}.c", env!("CARGO_TARGET_TMPDIR")),
                    source,
                )
                .unwrap();
                panicked.push(seed);
            }
        }
    }
    assert_eq!(panicked, [0u64; 0]);
    assert!(
        built > (seeds.end - seeds.start) / 20,
        "too few reach the optimiser"
    );
}

#[test]
fn damaged_programs_build_or_give_errors() {
    damage(0..150);
}

#[test]
#[ignore = "takes about a minute"]
fn slow_damaged_programs_build_or_give_errors() {
    damage(crate::random::seeds_or(150..6000));
}
