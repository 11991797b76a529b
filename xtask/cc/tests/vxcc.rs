//! The `vxcc` program as people run it.

#[path = "vxcc/assembly.rs"]
mod assembly;
#[path = "vxcc/kit.rs"]
mod kit;

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

const GAME: &str = "#include \"size.h\"\n/* caf\u{E9} */\n#define TWICE(x) \\\n    (2 * (x))\n\
                    int main(void) {\n    asm {\n        nop\n    }\n    return TWICE(SIZE);\n}\n";

fn project() -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("mon jeu \u{E9} ")
        .tempdir()
        .unwrap();
    fs::write(folder.path().join("game.c"), GAME).unwrap();
    fs::write(
        folder.path().join("size.h"),
        "#ifndef SIZE\n#define SIZE 21\n#endif\n",
    )
    .unwrap();
    fs::write(folder.path().join("size.inc"), "SIZE equ 21\n").unwrap();
    folder
}

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vxcc"));
    command.args(line.split_whitespace()).current_dir(folder);
    command
}

/// Gives all that it printed.
fn vxcc(folder: &TempDir, line: &str, status: i32) -> String {
    let Output {
        status: found,
        stdout,
        stderr,
    } = command(folder, line).output().unwrap();
    let printed = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    assert_eq!(found.code(), Some(status), "vxcc {line}: {printed}");
    printed
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn version_and_help_with_examples() {
    let folder = project();
    assert_eq!(
        vxcc(&folder, "--version", 0),
        format!("vxcc {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(vxcc(&folder, "--help", 0).contains("vxcc game.asm -o game.bin"));
}

#[test]
fn the_intermediate_code_can_be_seen_after_any_pass() {
    let folder = project();
    let source = "int twice(int n) { return 2 * n; }\n";
    fs::write(folder.path().join("twice.c"), source).unwrap();

    assert!(vxcc(&folder, "--dump-ir twice.c", 0).contains("ShiftLeft v0, 1"));
    assert!(vxcc(&folder, "--dump-ir=lower twice.c", 0).contains("Multiply"));
    assert!(vxcc(&folder, "--dump-ir=simplify twice.c", 0).contains("Load &s0"));
    assert!(!vxcc(&folder, "--dump-ir=promote twice.c", 0).contains("Load"));

    assert!(vxcc(&folder, "--dump-ir=fold twice.c", 2).contains("the passes are lower, "));
    assert!(vxcc(&folder, "-O1 --dump-ir=inline twice.c", 2).contains("at this level"));
}

#[test]
fn cmocs_usual_command_line_builds() {
    let folder = project();
    let printed = vxcc(
        &folder,
        "--vectrex -I . -L . --verbose --intermediate --intdir=work -O2 -Werror \
         -fomit-frame-pointer --deps -o out.bin game.c",
        0,
    );
    assert!(
        printed.contains("of 32768 bytes") && printed.contains("stack at most"),
        "{printed}"
    );
    assert!(read(&folder, "out.bin").starts_with(b"g GCE "));
    assert!(
        ["out.sym", "work/out.lst", "work/out.s"]
            .iter()
            .all(|name| !read(&folder, name).is_empty())
    );
    assert_eq!(read(&folder, "out.d"), b"out.bin: game.c size.h\n");
    assert!(vxcc(&folder, "-V -Wshadow -Wno-printf game.c", 0).contains("of 32768 bytes"));
    assert!(vxcc(&folder, "-DSIZE=1/0 game.c", 0).contains("division by zero"));
    assert_eq!(vxcc(&folder, "-w -DSIZE=1/0 game.c", 0), "");
    assert!(vxcc(&folder, "-E -DSIZE=5 -std=c99 game.c", 0).contains("return (2 * (5));"));
}

/// Builds `text` as it is, then as other editors and systems would have saved it.
fn check_saved_forms(ending: &str, text: &str) {
    let folder = project();
    let build = |bytes: &[u8]| {
        let path = folder
            .path()
            .join("jeu \u{E9}t\u{E9}")
            .with_extension(ending);
        fs::write(&path, bytes).unwrap();
        let output = command(&folder, "-Werror -o saved.bin")
            .arg(path)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        read(&folder, "saved.bin")
    };
    let variants: [Vec<u8>; 7] = [
        format!("\u{FEFF}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', " \t\n").replace("    ", "\t").into(),
        format!("\n\n{}", text.trim_end()).into(),
        text.replace("size.", "SIZE.").into(),
        text.chars().map(|character| character as u8).collect(),
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    let expected = build(text.as_bytes());
    for (number, bytes) in variants.iter().enumerate() {
        assert_eq!(build(bytes), expected, "variant {number}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_cartridge() {
    check_saved_forms("C", GAME);
    check_saved_forms(
        "ASM",
        "    include size.inc\n; caf\u{E9}\n    fcc \"g GCE 2026\"\n    fcb $80,SIZE\n",
    );
}

#[test]
fn backslashes_in_a_path_reach_the_symbol_file() {
    let folder = project();
    // A folder and a file on Windows, and one name elsewhere.
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(
        folder.path().join("src\\new.c"),
        "int main(void) { return 0; }",
    )
    .unwrap();
    vxcc(&folder, "src\\new.c -o new.bin", 0);
    assert!(
        String::from_utf8(read(&folder, "new.sym"))
            .unwrap()
            .contains("file src\\new.c\n")
    );
}

#[test]
fn types_reach_the_symbol_file_however_the_program_is_built() {
    let folder = project();
    let source = "signed char across; unsigned long total = 1; const int times[2][2] = {{1}};
        char *name; struct { char a, b; } pair;
        int main(void) {
            static unsigned char at;
            return times[at++][across++] + total++ + *name++ + pair.a++;
        }";
    fs::write(folder.path().join("a.c"), source).unwrap();
    vxcc(&folder, "-c a.c", 0);
    vxcc(&folder, "-S a.c -o a.s", 0);
    for input in ["a.c", "a.o", "a.s"] {
        vxcc(&folder, &format!("{input} -o typed.bin"), 0);
        let symbols = String::from_utf8(read(&folder, "typed.sym")).unwrap();
        for ending in [
            "_across int8",
            "_total uint32",
            "_times int16",
            "_name uint16",
            "_at uint8",
            "_pair",
        ] {
            assert!(
                symbols.lines().any(|line| line.ends_with(ending)),
                "{input}: no {ending} in {symbols}"
            );
        }
    }
}

#[test]
fn objects_and_archives_link() {
    let folder = project();
    fs::write(
        folder.path().join("main.c"),
        "int triple(int);\nint main(void) { return triple(2); }",
    )
    .unwrap();
    fs::copy(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/version_1.o"),
        folder.path().join("triple.o"),
    )
    .unwrap();
    vxcc(&folder, "-c main.c", 0);
    vxcc(&folder, "main.o triple.o -o objects.bin", 0);
    let member = read(&folder, "triple.o");
    let archive = [
        b"LWAR1Vtriple.o\0",
        &(member.len() as u32).to_be_bytes()[..],
        &member,
    ]
    .concat();
    fs::write(folder.path().join("libsums.a"), archive).unwrap();
    vxcc(&folder, "main.o -L. -lsums -o archive.bin", 0);
    assert_eq!(read(&folder, "archive.bin"), read(&folder, "objects.bin"));
    fs::write(folder.path().join("newer.o"), "; vxcc object 2\n").unwrap();
    assert!(vxcc(&folder, "newer.o", 2).contains("needs a newer vxcc"));
    fs::write(folder.path().join("theirs.o"), "LWOBJ16\0").unwrap();
    assert!(vxcc(&folder, "theirs.o", 2).contains("build it again from its source"));
}

#[test]
fn a_missing_export_is_named_and_generated_text_never_passes_for_c() {
    let folder = project();
    fs::write(
        folder.path().join("main.c"),
        "int twice(int);\nint main(void) { return twice(2) + 1; }",
    )
    .unwrap();
    fs::write(
        folder.path().join("twice.asm"),
        " section code\n_twice rts\n",
    )
    .unwrap();
    let printed = vxcc(&folder, "main.c twice.asm", 1);
    for part in [
        "twice.asm defines `_twice`",
        "add `export _twice`",
        "twice.asm:2:1",
        "main.c:2:25",
        "twice(2) + 1",
    ] {
        assert!(
            printed.contains(part) && !printed.contains("jsr"),
            "no {part} in {printed}"
        );
    }
    vxcc(&folder, "-c main.c", 0);
    let printed = vxcc(&folder, "main.o twice.asm", 1);
    assert!(
        printed.contains("--> main.o:") && printed.contains("comes from main.c:2"),
        "{printed}"
    );
    fs::write(
        folder.path().join("main.asm"),
        " section code\n export _main\n_main rts\n",
    )
    .unwrap();
    assert!(vxcc(&folder, "main.asm main.c twice.asm", 1).contains("main.c:2:5"));
}

#[test]
fn failures_have_their_status_and_lose_nothing() {
    let folder = project();
    vxcc(&folder, "game.c", 0);
    let built = read(&folder, "game.bin");
    assert!(vxcc(&folder, "game.c -DSIZE=oops", 1).contains("`oops` is not declared"));
    assert!(vxcc(&folder, "absent.c", 2).contains("cannot read absent.c"));
    assert!(vxcc(&folder, "-S size.asm", 2).contains("is not C"));
    assert!(vxcc(&folder, "game.c --frob", 2).contains("--frob"));
    assert!(vxcc(&folder, "game.c -o absent/game.bin", 2).contains("cannot write absent/game.bin"));
    assert!(vxcc(&folder, "game.c -o game.c", 2).contains("not overwritten"));
    assert_eq!(
        (read(&folder, "game.bin"), read(&folder, "game.c")),
        (built, GAME.into())
    );
}

#[test]
fn no_stage_writes_over_another_source() {
    let folder = project();
    fs::write(folder.path().join("b2.c"), "int two;\n").unwrap();
    for stage in ["", "-c ", "-S ", "-E "] {
        let printed = vxcc(&folder, &format!("{stage}-o b2.c game.c"), 2);
        assert!(printed.contains("b2.c exists and is not"), "{printed}");

        // Its own output is replaced, whatever it is named.
        let again = format!("{stage}-o out{} game.c", stage.trim());
        vxcc(&folder, &again, 0);
        vxcc(&folder, &again, 0);
    }
    assert_eq!(read(&folder, "b2.c"), b"int two;\n");
}

#[test]
fn assembly_is_replaced_only_if_the_compiler_wrote_it() {
    let folder = project();
    vxcc(&folder, "--intermediate game.c", 0);
    vxcc(&folder, "-S game.c", 0);
    vxcc(&folder, "--intermediate game.c", 0);

    fs::write(folder.path().join("game.s"), " nop\n").unwrap();
    for line in ["--intermediate game.c", "-S game.c"] {
        assert!(vxcc(&folder, line, 2).contains("game.s exists"));
    }
    assert_eq!(read(&folder, "game.s"), b" nop\n");
}

#[test]
fn two_sources_may_not_share_an_output() {
    let folder = project();
    fs::create_dir(folder.path().join("old")).unwrap();
    fs::write(folder.path().join("old/game.c"), "int one;\n").unwrap();
    for line in ["-c game.c old/game.c", "-S game.c old/game.c"] {
        assert!(vxcc(&folder, line, 2).contains("game.c and old/game.c"));
    }
}

#[test]
fn a_name_for_hex_records_gets_them() {
    let folder = project();
    // `g GCE ` is 67 20 47 43 45 20.
    for (name, record) in [
        ("x.s37", "S31500000000672047434520"),
        ("x.HEX", ":10000000672047434520"),
    ] {
        vxcc(&folder, &format!("game.c -o {name}"), 0);
        assert!(
            String::from_utf8(read(&folder, name))
                .unwrap()
                .contains(record)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let folder = project();
    assert!(vxcc(&folder, "game.c -o /dev/full", 2).contains("No space left"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&folder, "-E game.c")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn werror_fails_on_what_is_wrong_but_not_on_advice() {
    let folder = project();
    let advised = "unsigned n; int main(void) { int spare; return n < 0; }";
    fs::write(folder.path().join("advised.c"), advised).unwrap();
    let wrong = "int *f(void) { int n = 0; return &n; } int main(void) { return *f(); }";
    fs::write(folder.path().join("wrong.c"), wrong).unwrap();

    let plain = vxcc(&folder, "-Werror advised.c", 0);
    assert!(plain.contains("warning: this is never true") && !plain.contains("`spare`"));
    assert!(vxcc(&folder, "-Wall -Werror advised.c", 0).contains("`spare` is never used"));
    assert!(vxcc(&folder, "-Werror=all advised.c", 1).contains("error: this is never true"));
    assert!(vxcc(&folder, "-Werror wrong.c", 1).contains("address of a local"));
}

#[test]
fn a_string_has_the_bytes_that_its_file_has() {
    let folder = project();
    for text in [
        &b"Bob\x92s caf\xE9\x80"[..],
        "Bob’s café".as_bytes(),
        b"\xCA\xE0\xF0\xF3\xF1",
    ] {
        let source = [
            b"const char *p = \"",
            text,
            b"\"; int main(void) { return (int)p; }",
        ];
        fs::write(folder.path().join("text.c"), source.concat()).unwrap();
        vxcc(&folder, "text.c -o text.bin", 0);
        let rom = read(&folder, "text.bin");
        assert!(
            rom.windows(text.len()).any(|bytes| bytes == text),
            "{text:?}"
        );
    }
}

#[test]
fn the_example_with_banks_needs_a_larger_cartridge_and_gets_a_debug_file() {
    let folder = project();
    let page = include_str!("../../../docs/banks.md");
    let (_, rest) = page.split_once("```c\n").unwrap();
    fs::write(
        folder.path().join("rooms.c"),
        rest.split_once("```").unwrap().0,
    )
    .unwrap();

    assert!(vxcc(&folder, "rooms.c", 1).contains("--rom-size 48k"));
    assert!(vxcc(&folder, "--rom-size 128k rooms.c", 2).contains("32k, 48k, 64k"));

    let summary = vxcc(&folder, "--rom-size 64k --verbose rooms.c -o rooms.bin", 0);
    assert!(page.contains(&summary), "{summary}");
    assert_eq!(read(&folder, "rooms.bin").len(), 0x1_0000);
    assert!(read(&folder, "rooms.dbg").starts_with(b"vectrex-debug 2\n"));

    // `rotor` would prefer the old debug file to the new symbols.
    vxcc(&folder, "--rom-size 48K rooms.c", 0);
    assert!((40_000..41_000).contains(&read(&folder, "rooms.bin").len()));
    assert!(!folder.path().join("rooms.dbg").exists());
}

#[test]
fn g_writes_a_debug_file_and_leaves_the_rom_alone() {
    let folder = project();
    let other = "struct pair { char low, high; } pair;\n\
                 __attribute__((used)) int first(int n) { return pair.low + n; }\n";
    fs::write(folder.path().join("other.c"), other).unwrap();
    let debug_file = || String::from_utf8(read(&folder, "game.dbg")).unwrap();

    for size in ["32k", "48k", "64k"] {
        vxcc(&folder, &format!("--rom-size {size} game.c"), 0);
        let plain = read(&folder, "game.bin");
        vxcc(&folder, &format!("-g --rom-size {size} game.c"), 0);
        assert!(read(&folder, "game.bin") == plain);
        assert!(debug_file().contains("\nscope - function main\n"));
    }
    let name = folder.path().file_name().unwrap().to_str().unwrap();
    assert!(debug_file().lines().nth(1).unwrap().ends_with(name));
    assert!(debug_file().contains(" size.h\n"));

    // An object file carries its own, in comments.
    vxcc(&folder, "-g -c game.c other.c", 0);
    assert!(read(&folder, "other.o").starts_with(b"; vxcc object 1\n"));
    vxcc(&folder, "game.o other.o", 0);
    for record in [
        "function main",
        "function first",
        "member high",
        "local n",
        " size.h",
    ] {
        assert!(debug_file().contains(record), "{record}");
    }

    let object = String::from_utf8(read(&folder, "other.o")).unwrap();
    fs::write(
        folder.path().join("other.o"),
        object.replace("local n ", "local n 9"),
    )
    .unwrap();
    assert!(vxcc(&folder, "game.o other.o", 1).contains("debug information is damaged"));

    vxcc(&folder, "game.c", 0);
    assert!(!folder.path().join("game.dbg").exists());
}

#[test]
fn a_folder_is_built_as_its_sources_are() {
    let folder = project();
    let game = folder.path().join("v1.2");
    fs::create_dir_all(game.join("old")).unwrap();
    for (name, text) in [
        (
            "main.c",
            "#include <n.h>\nextern char n; int main(void) { return n + N; }",
        ),
        ("n.h", "#define N 3"),
        (
            "n.asm",
            " section rodata\n export _n\n_n fcb 4\n endsection",
        ),
        (".#main.c", "an editor's lock"),
        ("old/main.c", "int main;"),
    ] {
        fs::write(game.join(name), text).unwrap();
    }

    vxcc(&folder, "v1.2", 0);
    vxcc(&folder, "-I v1.2 v1.2/main.c v1.2/n.asm -o files.bin", 0);
    assert_eq!(read(&folder, "v1.2.bin"), read(&folder, "files.bin"));

    fs::create_dir(folder.path().join("empty")).unwrap();
    assert!(vxcc(&folder, "empty", 2).contains("empty holds no .c or .asm file"));

    fs::create_dir(folder.path().join("empty/source")).unwrap();
    assert!(vxcc(&folder, "empty", 2).contains("its header is missing"));

    let header = "char header __attribute__((section(\".cartridge\")));";
    fs::write(folder.path().join("empty/source/cartridge.c"), header).unwrap();
    assert!(vxcc(&folder, "empty/source", 2).contains("that holds it: vxcc empty\n"));
}

#[test]
fn the_usual_flags_of_gcc_are_taken() {
    let folder = project();
    let text = "A B VECTREX __STDC_VERSION__";
    fs::write(folder.path().join("macros.c"), text).unwrap();

    let printed = vxcc(
        &folder,
        "-E -DA=1 -UA -UB -DB=2 -UVECTREX -std=gnu99 -O macros.c",
        0,
    );
    assert_eq!(printed.trim(), "A 2 VECTREX 199901L");
    vxcc(&folder, "-std=c11 -Os game.c", 0);
}

#[test]
fn a_level_may_be_a_word_of_its_own() {
    let folder = project();
    let rom = |line: &str| {
        vxcc(&folder, line, 0);
        read(&folder, "game.bin")
    };
    assert_eq!(rom("-O 0 game.c"), rom("-O0 game.c"));
    assert_eq!(rom("game.c -O 2"), rom("game.c"));
    assert_eq!(rom("-O game.c"), rom("-O1 game.c"));
}

#[test]
fn a_section_named_cartridge_does_not_replace_the_header() {
    let folder = project();
    let source = " section cartridge\n fcb 1,2\n endsection";
    fs::write(folder.path().join("own.asm"), source).unwrap();
    vxcc(&folder, "game.c own.asm", 0);
    assert!(read(&folder, "game.bin").starts_with(b"g GCE "));
}

#[test]
fn an_objects_sources_are_named_from_where_it_is_linked() {
    let folder = project();
    let inner = folder.path().join("parts");
    fs::create_dir(&inner).unwrap();
    let source = "int count;\nstatic void bump(void) { count++; }\n\
                  int main(void) { bump(); return 1; }\n";
    fs::write(inner.join("main.c"), source).unwrap();
    let mut compile = command(&folder, "-g -c main.c");
    assert!(compile.current_dir(&inner).status().unwrap().success());

    let kinds_naming = |ending: &str| {
        let text = String::from_utf8(read(&folder, "game.dbg")).unwrap();
        let records = text.lines().filter(|line| line.ends_with(ending));
        let mut kinds: Vec<_> = records.map(|line| line[..4].to_owned()).collect();
        kinds.dedup();
        kinds
    };
    let all_kinds = ["sour", "file", "glob", "scop"];
    vxcc(&folder, "parts/main.o -o game.bin", 0);
    let name = Path::new("parts").join("main.c");
    assert_eq!(kinds_naming(&format!(" {}", name.display())), all_kinds);

    // Once its folder has gone, the link's is the best guess.
    fs::rename(&inner, folder.path().join("moved")).unwrap();
    vxcc(&folder, "moved/main.o -o game.bin", 0);
    assert_eq!(kinds_naming(" main.c"), all_kinds);
}

#[test]
fn files_of_a_project_for_gcc6809_that_fail_alone_get_one_hint() {
    let folder = project();
    let source = folder.path().join("source");
    fs::create_dir_all(source.join("utils")).unwrap();
    fs::write(source.join("cartridge.c"), "/* .cartridge */").unwrap();
    fs::write(source.join("utils/a.c"), "int f(void) { return oops; }").unwrap();

    for line in ["source/cartridge.c source/utils/a.c", "-c source/utils/a.c"] {
        let said = vxcc(&folder, line, 1);
        assert!(
            said.contains("holds it: vxcc .") && !said.contains("oops"),
            "{said}"
        );
    }
    assert!(vxcc(&folder, "-std=gcc6809 source/utils/a.c", 1).contains("oops"));
    vxcc(&folder, "-c source/cartridge.c", 0);
}
