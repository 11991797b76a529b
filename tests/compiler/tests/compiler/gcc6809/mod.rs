//! The dialect of gcc6809, and its projects. programs/ has its rules of C.

mod outside;

use crate::support::{bios, build};
use rotor_compiler_tests::{LEVELS, build_texts, folder, options, run};
use std::path::{Path, PathBuf};
use vectrex_compiler::{
    Cartridge, Dialect, InMemory, Optimisation, Options, Project, Stage, translate,
};
use vectrex_harness::{Controller, Session};
use vectrex_spec::entries::entry;

const HEADER: &str = r#"
    #include <vectrex.h>
    struct header {
        char copyright[11];
        const void *music;
        int height, width, y, x;
        char title[];
    };
    const struct header header __attribute__((section(".cartridge"), used)) =
        {"g GCE 2026\x80", &Vec_Music_1, -8, 80, 0, -40, "MINE\x80"};
"#;

fn for_console() -> Options {
    Options {
        dialect: Dialect::Gcc6809,
        warnings_are_errors: true,
        ..Options::default()
    }
}

/// What `main` returns, which must be the same at every level.
fn result_of(files: &[(&str, &str)]) -> u16 {
    let results = LEVELS.map(|level| {
        let cartridge = build(files, &options(Dialect::Gcc6809, level));
        run(&cartridge.image).unwrap().result
    });
    assert_eq!(results, [results[0]; 3]);
    results[0]
}

fn error_of(source: &str) -> String {
    let failure = build_texts(&[("a.c", source)], &for_console()).expect_err(source);
    failure.diagnostics[0].message.clone()
}

fn started(cartridge: &Cartridge) -> Session {
    let mut session = Session::new(&cartridge.image, bios()).unwrap();
    session.boot().unwrap();
    session.record_calls(true);
    session.run_frames(3);
    session
}

fn texts(session: &Session) -> Vec<&str> {
    session.texts().map(|text| text.text.trim()).collect()
}

fn in_memory(files: &[(&str, &str)]) -> InMemory {
    let mut reader = InMemory::default();
    for &(name, text) in files {
        reader.insert(name, text);
    }
    reader
}

#[test]
fn a_project_from_vide_builds_as_it_is() {
    let main = r#"
        #include <vectrex.h>
        #include <player.h>
        #include "utils\words.h"
        int main(void) {
            for (;;) {
                Wait_Recal();
                Joy_Digital();
                Print_Str_d(0, -60, Vec_Joy_1_X < 0 ? left : WORD);
                Draw_Line_d(0x0102);
                play();
            }
        }
    "#;
    let settings = "<CFLAGS>-O3 -D WORD=still -Wall</CFLAGS><IsCRumInlined>true</IsCRumInlined>";
    let reader = in_memory(&[
        ("game/gameProjectProperty.xml", settings),
        ("game/Source/cartridge.c", HEADER),
        ("game/Source/main.c", main),
        ("game/Source/main.s", "_main:: rts"),
        (
            "game/Source/utils/words.h",
            "extern const char left[], still[];",
        ),
        (
            "game/Source/utils/words.s",
            "_left:: .ascii \"LEFT\\200\"\n_still:: .ascii \"STILL\\200\"\nfar = _Vec_Pattern",
        ),
        (
            "game/include/player.h",
            "__INLINE void play(void) { asm(\"jsr play\"); }",
        ),
        (
            "game/lib/player.rel",
            "XH2\nS ___Intensity_7F Ref0000\nA .text size 3 flags 0\nS play Def0000\n\
             T 00 00 7E 00 00\nR 00 00 00 00 81 03 00 00\n",
        ),
        ("game/doc/notes.c", "not C"),
    ]);

    let project = Project::read(Path::new("game"), &reader).unwrap();
    let options = Options {
        dialect: project.dialect.unwrap(),
        include_folders: project.include_folders,
        defines: project.defines,
        ..for_console()
    };
    let cartridge = vectrex_compiler::build(&project.sources, &options, &reader)
        .unwrap_or_else(|failure| panic!("{failure}"));
    assert!(
        cartridge
            .image
            .starts_with(b"g GCE 2026\x80\xFD\x0D\xF8\x50\x00\xD8MINE\x80\0")
    );

    let mut session = started(&cartridge);
    assert_eq!(texts(&session), ["STILL"]);
    let names: Vec<_> = session
        .calls()
        .iter()
        .filter_map(|call| call.name)
        .collect();
    assert!(
        names.contains(&"Draw_Line_d") && names.contains(&"Intensity_7F"),
        "{names:?}"
    );

    session.hold(Controller::LEFT);
    session.run_frames(2);
    assert_eq!(texts(&session), ["LEFT"]);
}

#[test]
fn the_kind_of_a_project_is_told_by_what_it_holds() {
    let read = |files: &[(&str, &str)]| Project::read(Path::new("p"), &in_memory(files));

    let academy = read(&[
        ("p/source/z/a.c", HEADER),
        ("p/source/lib/print/B.c", ""),
        ("p/make_c.bat", "set ENABLE_C_DEBUGGING=no\r\n"),
    ]);
    let expected = Project {
        sources: ["p/source/z/a.c", "p/source/lib/print/B.c"]
            .map(PathBuf::from)
            .into(),
        include_folders: ["p/source", "p/source/lib", "p/source/lib/print"]
            .map(PathBuf::from)
            .into(),
        defines: vec!["NDEBUG".to_owned()],
        dialect: Some(Dialect::Gcc6809),
    };
    assert_eq!(academy.unwrap(), expected);

    let assembly = read(&[
        ("p/aProjectProperty.xml", "<MainFile>MAIN.asm</MainFile>"),
        ("p/main.asm", ""),
        ("p/part.asm", ""),
    ]);
    assert_eq!(assembly.unwrap().sources, [Path::new("p/main.asm")]);

    let plain = read(&[("p/main.c", ""), ("p/source/old.c", "")]).unwrap();
    assert_eq!(
        (plain.sources, plain.dialect),
        (vec!["p/main.c".into()], None)
    );

    let banked = read(&[
        ("p/source/bank0/a.c", HEADER),
        ("p/source/bank1/a.c", HEADER),
    ]);
    assert!(banked.unwrap_err().to_string().contains("two banks"));
}

#[test]
fn each_file_that_defines_a_global_has_its_own() {
    let shared = "int score = 1; int twice(void) { return 2 * score; }";
    let second = "extern int score; static int *const own = &score; void set(void) { *own = 20; }\n\
                  #include \"shared.h\"\nint second(void) { return twice(); }";
    let main = "extern int score; int first(void), second(void); void set(void);\n\
                int main(void) { set(); score = 3; return first() + second(); }";
    let files = [
        ("shared.h", shared),
        (
            "first.c",
            "#include \"shared.h\"\nint first(void) { return twice(); }",
        ),
        ("second.c", second),
        ("main.c", main),
    ];
    assert_eq!(result_of(&files), 6 + 40);

    let warnings = build(&files, &for_console()).warnings;
    assert!(warnings[0].message.contains("a variable of its own"));
    let failure = build_texts(&files, &Options::default()).unwrap_err();
    assert!(failure.to_string().contains("defined twice"));
}

#[test]
fn each_files_assembly_has_its_own_labels() {
    let counter = |name: &str, step: &str| {
        format!(
            "static int count;\n\
             int {name}(void) {{ asm(\"jsr step\"); return count; }}\n\
             asm(\"step: {step} _count\\n rts\");"
        )
    };
    let main = "int up(void), down(void); int main(void) { up(); return up() * 10 + down(); }";
    let (up, down) = (counter("up", "inc"), counter("down", "dec"));
    assert_eq!(
        result_of(&[("up.c", &up), ("down.c", &down), ("main.c", main)]),
        19
    );
}

#[test]
fn assembly_may_push_for_a_later_statement_to_pull() {
    let source = r#"int main(void) {
        volatile int kept = 5;
        asm volatile("pshs x,cc");
        kept++;
        asm volatile("inc %0" : "+m"(kept));
        asm volatile("puls x,cc");
        return kept;
    }"#;
    assert_eq!(result_of(&[("a.c", source)]), 7);
}

#[test]
fn a_stick_at_its_end_keeps_its_sign_through_a_negated_division() {
    let source = "volatile int x = -128; int main(void) { return -(x * -1 / 6 * -1) + -x / 64; }";
    assert_eq!(result_of(&[("a.c", source)]), 21 + 2);
}

#[test]
fn constants_in_a_row_make_one_list() {
    let source = r#"
        #include <vectrex.h>
        extern const char second[];
        const int y0 = 40, x0 = -60;
        const char first[] = "ONE\x80";
        __asm(". = . - 1\n\t");
        const int y1 = 10, x1 = -60;
        const char second[] = "TWO\x80";
        const char unused[] = "UNUSED";
        int main(void) { for (;;) { Wait_Recal(); Print_List((void *)&y0); } }
    "#;
    let cartridge = build(&[("a.c", source)], &for_console());
    assert_eq!(texts(&started(&cartridge)), ["ONE", "TWO"]);
    assert!(!cartridge.symbols.contains("_unused"));
}

#[test]
fn the_via_is_reached_through_the_direct_page_on_request() {
    let source = "#include <vectrex.h>\nint main(void) { dp_VIA_cntl = 0xCE; VIA_port_a = 0xCE; }";
    let image = build(&[("a.c", source)], &for_console()).image;
    let stores = [0xD7, 0x0C, 0xF7, 0xD0, 0x01];
    assert!(image.windows(stores.len()).any(|bytes| bytes == stores));
}

#[test]
fn a_failed_assertion_shows_its_place_in_every_dialect() {
    let source = "#include <assert.h>\nvolatile char lives;\nint main(void) { assert(lives > 0); }";
    for dialect in [Dialect::Cmoc, Dialect::C99, Dialect::Gcc6809] {
        let mut options = Options {
            dialect,
            ..for_console()
        };
        let session = started(&build(&[("rules.c", source)], &options));
        assert_eq!(
            texts(&session),
            ["ASSERTION FAILED", "RULES.C", "LINE     3"]
        );

        options.defines.push("NDEBUG".to_owned());
        assert!(
            !build(&[("rules.c", source)], &options)
                .symbols
                .contains("assert")
        );
    }
}

#[test]
fn files_compiled_alone_make_the_same_program() {
    let main = "long twice(int, long); int main(void) { return twice(1, 20); }";
    let twice = "long twice(int byte, long word) { asm(\"nop\"); return 2 * word + byte; }";
    let reader = in_memory(&[
        ("cartridge.c", HEADER),
        ("main.c", main),
        ("twice.c", twice),
    ]);
    let options = options(Dialect::Gcc6809, Optimisation::Full);
    let translated = |name, stage| {
        translate(Path::new(name), stage, &options, &reader)
            .unwrap()
            .text
    };

    let files = [
        ("main.o", &*translated("main.c", Stage::Object)),
        ("twice.s", &*translated("twice.c", Stage::Assembly)),
        ("cartridge.o", &*translated("cartridge.c", Stage::Object)),
    ];
    assert_eq!(result_of(&files), 41);
    assert!(build(&files, &options).image.starts_with(b"g GCE 2026"));
}

#[test]
fn the_debug_file_has_the_dialects_types() {
    let source = "enum pen { UP, DOWN = 255 } pen; unsigned long score; int lives;\n\
                  int main(void) { char row[lives]; asm(\"nop\"); row[0] = pen; return ++score; }";
    let plain = build(&[("a.c", source)], &for_console());
    let options = Options {
        debug_info: true,
        ..for_console()
    };
    let described = build(&[("a.c", source)], &options);
    assert_eq!(plain.image, described.image);

    let text = described.debug.to_string();
    for record in [
        "type 1 enumeration unsigned enum pen",
        "type 2 integer unsigned unsigned long",
        "type 1 integer signed int",
        "local row",
    ] {
        assert!(text.contains(record), "no `{record}` in\n{text}");
    }
}

#[test]
fn what_cannot_be_built_is_named() {
    for (statement, expected) in [
        ("static char row[n];", "expected a constant length"),
        ("char rows[2][n];", "only the first length"),
        ("void f(int m, char rows[m][m]);", "only the first length"),
        ("n = n * 0.5;", "floating point works only on constants"),
        (
            "float half;",
            "floating point works only in constant expressions",
        ),
        (
            "n = (int)200.5;",
            "200.5 does not fit in `int`, and becomes 127",
        ),
        ("switch (2.5) {}", "`switch` needs an integer"),
        ("long *word = &n;", "`int *` is used as `long *`"),
        (r#"asm("ldb %1" : : "g"(n));"#, "`%1` names no operand"),
        (r#"asm("ldb %0" : : "i"(n));"#, "this must be a constant"),
        (r#"asm("" : : "B"(n) : "d");"#, "no place is left"),
        (r#"asm("" : "=m"(1));"#, "this cannot be assigned to"),
        (r#"asm { nop } asm("" : : : "u");"#, "this needs U"),
        (r#"asm("" : : : "r0");"#, "expected a, b, d"),
        (
            r#"asm("frob #1");"#,
            "unknown instruction or directive `frob`",
        ),
    ] {
        let error = error_of(&format!(
            "int main(void) {{ int n = 1; {statement} return 0; }}"
        ));
        assert!(error.contains(expected), "{statement}: {error}");
    }
    assert!(error_of("asm(\". = . - 1\"); int main(void) {}").contains("moved back only"));
}

#[test]
fn the_headers_agree_with_the_table_of_entries_and_with_cmocs() {
    let read = |name| std::fs::read_to_string(folder("../../xtask/compiler/include").join(name));
    let address = |text: &str| u16::from_str_radix(&text[..4], 16).unwrap();

    let entries = read("gcc6809/vectrex.h").unwrap();
    let addresses: Vec<_> = entries.split("__entry(0x").skip(1).map(address).collect();
    assert!(addresses.len() > 30);
    for address in addresses {
        assert!(entry(address).is_some(), "${address:04X}");
    }

    let own = read("gcc6809/variables.h").unwrap();
    let cmocs = read("vectrex/variables.h").unwrap();
    let mut shared = 0;
    for (before, after) in cmocs.lines().filter_map(|line| line.split_once(" __at(0x")) {
        let name = before.rsplit(' ').next().unwrap();
        if let Some((_, rest)) = own.split_once(&format!(" {name}, 0x")) {
            assert_eq!(address(rest), address(after), "{name}");
            shared += 1;
        }
    }
    assert!(shared > 90);
}
