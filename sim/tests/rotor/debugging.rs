//! `--writes`, a crash's backtrace, and `rotor dap` as a program.

use std::io::Write;
use std::process::Stdio;

use rotor_files::Disk;
use serde_json::{Value, json};
use vectrex_asm::{Memory, Options, assemble, link, no_includes};

use crate::{COUNTER, Folder};

fn line_with(text: &str) -> usize {
    COUNTER
        .lines()
        .position(|line| line.contains(text))
        .unwrap()
        + 1
}

#[test]
fn each_write_is_listed_with_its_line_or_that_of_the_call_of_the_bios() {
    let folder = Folder::new();
    folder.write(
        "play.txt",
        "wait 140\npress 4\nprint presses\nset presses = 7\npress 4",
    );
    let run = "run counter.bin --script play.txt --from 135 --writes presses --writes $CBF0";

    let counted = format!("in listen (counter.asm:{})", line_with("inc     _presses"));
    let scored = format!(
        "(counter.asm:{}), through Add_Score_a",
        line_with("jsr     Add_Score_a")
    );
    let text = folder.succeed(run);
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| line.contains("presses"))
        .collect();
    assert_eq!(
        lines,
        [
            format!("frame 141: presses 0 -> 1 {counted}"),
            "presses = 1".into(),
            format!("frame 145: presses 7 -> 8 {counted}"),
        ]
    );
    assert!(text.contains(&scored), "{text}");

    let report = folder.json(run);
    assert_eq!(report["printed"], json!(["presses = 1"]));
    let first = &report["writes"][0];
    let fields = ["frame", "old", "new", "function", "file"].map(|name| first[name].clone());
    assert_eq!(json!(fields), json!([141, 0, 1, "listen", "counter.asm"]));

    folder.fail(
        "run counter.bin --frames 1 --writes nonesuch",
        2,
        "`nonesuch`",
    );
}

#[test]
fn a_crash_comes_with_a_backtrace() {
    let folder = Folder::new();
    folder.write("play.txt", "wait 140\npress 2");
    let expected = format!(
        "\n  in listen (counter.asm:{})\n  from main (counter.asm:{})\n",
        line_with("lbne    $E7B6"),
        line_with("bsr     _listen")
    );
    folder.fail("run counter.bin --script play.txt", 1, &expected);
}

/// As `vxcc` would write `game.bin` and `game.dbg` from `game.asm`.
fn build(folder: &Folder, source: &str, memory: &Memory, debug_info: bool) {
    let options = Options {
        debug_info,
        ..Options::default()
    };
    let object = assemble("game.asm", source, &options, &mut no_includes).unwrap();
    let mut program = link(&[object], memory).unwrap();
    if let Some(build) = &mut program.debug.build {
        build.rom_crc32 = crc32fast::hash(&program.image);
        build.folder = folder.path("").display().to_string();
        build.sources = vec![("game.asm".into(), crc32fast::hash(source.as_bytes()))];
    }
    folder.write("game.asm", source);
    folder.write("game.dbg", program.debug.to_string());
    folder.write("game.bin", program.image);
}

#[test]
fn a_call_to_where_there_is_no_code_is_a_crash_even_if_it_comes_back() {
    let folder = Folder::new();
    let backtrace = format!(
        ", where there is no code\n  in listen (game.asm:{})\n  from main (game.asm:{})\n",
        line_with("bita    #2"),
        line_with("bsr     _listen")
    );

    for debug_info in [false, true] {
        for (memory, target, place) in [
            (Memory::CARTRIDGE, "$9000", "$9000"),
            (Memory::BANKED_CARTRIDGE, "$6000", "$6000"),
            (Memory::CARTRIDGE, "_table", " (table)"),
        ] {
            // A slide ends in the first bytes of the RAM, which are made to hold RTS.
            let source = COUNTER
                .replace("jsr     Read_Btns", "bsr     _trap")
                .replace("bita    #2", &format!("jsr {target}"))
                .replace(
                    "_ready          fcc",
                    "_trap ldd #$3939\n std $C800\n std $C802\n rts\n_ready fcc",
                )
                .replace(
                    "$80\n                ENDSECTION",
                    "$80\n_table fcb $12,$12\n ENDSECTION\n SECTION rodata\n fcb $12\n ENDSECTION",
                );
            build(&folder, &source, &memory, debug_info);
            folder.fail(
                "run game.bin --frames 200",
                1,
                &format!("{place}{backtrace}"),
            );
        }
    }
}

#[test]
fn a_call_into_the_ram_is_named_and_not_where_it_ended() {
    let folder = Folder::new();
    // Two instructions that do nothing, and then one that locks the CPU up.
    let filling = "ldd #$1212\n std $C900\n ldb #$14\n stb $C902";
    let source = COUNTER.replace("bita    #2", &format!("{filling}\n jsr $C900"));
    build(&folder, &source, &Memory::CARTRIDGE, true);

    let line = line_with("bita    #2") + filling.lines().count();
    let expected = format!("it went to $C900, which is in the RAM\n  in listen (game.asm:{line})");
    folder.fail("run game.bin --frames 200", 1, &expected);
}

#[test]
fn a_write_by_code_that_two_lines_share_names_both() {
    let folder = Folder::new();
    folder.write(
        "game.c",
        "volatile unsigned char port, state, count;
         static void lose(void) { port = 1; port = 2;
             count = 0; state = 9; }
         int main(void) {
             if (port) { port = 7;
                 count = 0; state = 9;
             } else lose();
             state = 3;
             for (;;) {}
         }",
    );
    let options = vectrex_compiler::Options {
        debug_info: true,
        ..Default::default()
    };
    let built = vectrex_compiler::build(&[folder.path("game.c")], &options, &Disk).unwrap();
    folder.write("game.bin", &built.image);
    folder.write("game.sym", &built.symbols);

    let run = "run game.bin --frames 200 --writes state";
    let said = folder.command(run).output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("vxcc -g"));

    folder.write("game.dbg", built.debug.to_string());
    let writes = folder.json(run)["writes"].take();
    let mut places = [&writes[0], &writes[0]["twins"][0]]
        .map(|place| format!("{} {}", place["function"], place["line"]));
    places.sort();
    assert_eq!(places, ["\"lose\" 3", "\"main\" 6"]);
    assert_eq!(
        (&writes[1]["line"], writes[1].get("twins")),
        (&json!(8), None)
    );
    assert!(folder.succeed(run).contains(") or "));
}

#[test]
fn check_blames_the_jump_into_padding() {
    let folder = Folder::new();
    let source = COUNTER.replace("bita    #2", "jsr $6000");
    build(&folder, &source, &Memory::BANKED_CARTRIDGE, false);

    let mut check = folder.command("check game.bin --frames 5 --power-ons 1 --json");
    let report: Value = serde_json::from_slice(&check.output().unwrap().stdout).unwrap();
    let finding = &report["findings"][0];
    assert_eq!(
        finding["message"],
        "after this the CPU runs $6000, where the ROM is blank"
    );
    assert_eq!(finding["line"], line_with("bita    #2"));
}

#[test]
fn a_crash_after_a_state_has_the_calls_from_before_it() {
    let folder = Folder::new();
    let source = COUNTER
        .replace(".frame          jsr     Wait_Recal", ".frame bsr _wait")
        .replace(
            "bra     .frame\n",
            "bra .frame\n_wait jsr Wait_Recal\n tst _stick\n lbne $E7B6\n rts\n",
        );
    build(&folder, &source, &Memory::CARTRIDGE, true);
    folder.write("wait.txt", "wait 140");
    folder.succeed("run game.bin --script wait.txt --state game.state");

    folder.write("spoil.txt", "set stick = 1\nwait 5");
    let caller = format!(
        "\n  from main (game.asm:{})\n",
        line_with(".frame          jsr")
    );
    let run = "run game.state --script spoil.txt";
    folder.fail(&format!("{run} --symbols game.dbg"), 1, &caller);

    // The state itself keeps only the debug file's names.
    folder.fail(run, 1, "\n  from main ($");
}

#[test]
fn a_source_that_has_changed_gets_a_warning_and_a_cut_debug_file_an_error() {
    let folder = Folder::new();
    let source = COUNTER.replace("lbne    $E7B6", "nop");
    build(&folder, &source, &Memory::CARTRIDGE, true);
    let commands = [
        "run game.bin --frames 1",
        "check game.bin --frames 1 --power-ons 1",
    ];
    let warnings = || {
        commands.map(|command| {
            let output = folder.command(command).output().unwrap();
            assert!(output.status.success());
            String::from_utf8(output.stderr).unwrap()
        })
    };
    assert_eq!(warnings(), ["", ""]);

    folder.write("game.asm", format!("; A new line.\n{source}"));
    let warning =
        "warning: game.asm has changed since the ROM was built, so its lines may be wrong\n";
    assert_eq!(warnings(), [warning, warning]);

    std::fs::remove_file(folder.path("game.asm")).unwrap();
    assert_eq!(warnings(), ["", ""]);

    let whole = folder.text("game.dbg");
    for length in [whole.rfind("statement").unwrap(), 10, 0] {
        folder.write("game.dbg", &whole[..length]);
        for command in commands {
            folder.fail(command, 2, "the debug file is cut short");
        }
    }
}

#[test]
fn writes_begin_with_the_program_and_are_not_for_code() {
    let folder = Folder::new();
    let report = folder.json("run counter.bin --frames 140 --writes $C80F --writes presses");
    let writes = report["writes"].as_array().unwrap();
    assert_eq!(writes[0]["name"], "presses");
    assert!(writes.iter().all(|write| write["file"] == "counter.asm"));

    let run = "run counter.bin --frames 1 --writes main";
    folder.fail(run, 2, "`main` is a function or a label of code");
}

#[test]
fn all_that_is_said_of_a_script_starts_with_its_line() {
    let folder = Folder::new();
    let source = COUNTER.replace(
        "_stick          rmb     1",
        "_stick rmb 1\n .type _stick,int8",
    );
    folder.build("game", &source);

    for (script, status, message) in [
        ("leap", 2, "`leap` is not a command"),
        ("print nonesuch", 1, "no variable or label"),
        (
            "set stick = 200",
            0,
            "warning: 200 does not fit in this `int8_t`, and wraps round to -56",
        ),
    ] {
        folder.write("a.txt", format!("wait 1\n{script}"));
        let output = folder
            .command("run game.bin --script a.txt")
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.starts_with(&format!("a.txt:2: {message}")), "{said}");
        assert_eq!(output.status.code(), Some(status));
    }
}

#[test]
fn a_finding_comes_with_a_backtrace_even_if_it_is_of_the_picture() {
    let folder = Folder::new();
    let source = COUNTER
        .replace(
            "ldd     #$007F",
            "ldd     #$7F7F\n jsr Draw_Line_d\n ldd #$7F7F",
        )
        .replace(
            "_draw           jsr     Intensity_7F",
            "_draw stb >_ready\n jsr Intensity_7F",
        );
    folder.build("faulty", &source);

    let mut check = folder.command("check faulty.bin --frames 5 --power-ons 1");
    let report = String::from_utf8(check.output().unwrap().stdout).unwrap();
    let caller = format!("\n  from main (counter.asm:{})", line_with("bsr     _draw"));
    for kind in ["[rom-write]", "[off-screen]"] {
        let finding = report.split("\n\n").find(|text| text.contains(kind));
        assert!(finding.unwrap().ends_with(&caller), "{report}");
    }
}

fn framed(content: impl ToString) -> String {
    let content = content.to_string();
    format!("Content-Length: {}\r\n\r\n{content}", content.len())
}

fn request(command: &str, arguments: Value) -> String {
    framed(json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments }))
}

/// Each response's error, or `ok`; and each line of output.
fn converse(folder: &Folder, input: &[String]) -> Vec<String> {
    let mut command = folder.command("dap");
    let mut adapter = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = adapter.stdin.take().unwrap();
    pipe.write_all(input.concat().as_bytes()).unwrap();
    drop(pipe);
    let output = adapter.wait_with_output().unwrap();
    assert!(output.status.success());

    let mut said = Vec::new();
    for piece in String::from_utf8(output.stdout)
        .unwrap()
        .split("Content-Length: ")
        .skip(1)
    {
        let (length, content) = piece.split_once("\r\n\r\n").unwrap();
        assert_eq!(length.parse(), Ok(content.len()));
        let message: Value = serde_json::from_str(content).unwrap();
        match message["body"]["output"].as_str() {
            Some(line) => said.push(line.into()),
            None if message["type"] == "response" => {
                said.push(message["message"].as_str().unwrap_or("ok").into())
            }
            None => {}
        }
    }
    said
}

#[test]
fn the_adapter_outlives_bad_framing_and_bad_launches() {
    let folder = Folder::new();
    let exchanges = [
        ("Content-Type: x\r\n\r\n".into(), "no Content-Length"),
        (framed("x".repeat(1 << 21)), "up to 1048576 bytes"),
        ("Content-Length: 1\r\n\r\n{}".into(), "not JSON"),
        (request("launch", json!({})), "program"),
        (
            request("launch", json!({ "program": "nonesuch.bin" })),
            "no such file",
        ),
        (
            request("launch", json!({ "program": "rotor", "args": ["--fly"] })),
            "--fly",
        ),
        (request("launch", json!({ "program": "counter.bin" })), "ok"),
        (String::new(), "cannot find the source counter.asm"),
        (String::new(), "vxcc -g"),
        (String::new(), "without the game's window"),
        (
            request("evaluate", json!({ "expression": "presses + 2" })),
            "ok",
        ),
        (request("disconnect", json!({})), "ok"),
    ];

    let (input, expected): (Vec<String>, Vec<&str>) = exchanges.into_iter().unzip();
    let said = converse(&folder, &input);
    assert_eq!(said.len(), expected.len(), "{said:#?}");
    for (line, expected) in said.iter().zip(expected) {
        assert!(line.contains(expected), "{line}");
    }
}

#[test]
fn a_written_pointer_is_shown_by_name_and_stays_a_number_in_json() {
    let folder = Folder::new();
    folder.write(
        "game.c",
        "int frog, *volatile shown; int main(void) { shown = &frog; for (;;) {} }",
    );
    let options = vectrex_compiler::Options {
        debug_info: true,
        ..Default::default()
    };
    let built = vectrex_compiler::build(&[folder.path("game.c")], &options, &Disk).unwrap();
    folder.write("game.bin", &built.image);
    folder.write("game.dbg", built.debug.to_string());

    let run = "run game.bin --frames 200 --writes shown";
    let address = folder.json(run)["writes"][0]["new"].as_u64().unwrap();
    let text = folder.succeed(run);
    let expected = format!("shown NULL -> ${address:04X} <frog> in main");
    assert!(text.contains(&expected), "{text}");
}
