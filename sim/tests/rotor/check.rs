//! `rotor check`. What it finds is tested in the harness.

use serde_json::Value;

use crate::Folder;

/// A cartridge whose frame runs `body`, which is on line 5.
pub fn cartridge(body: &str) -> String {
    format!(
        " fcc \"g GCE 2026\"\n fcb $80,$FF,$8F,0\n_main jsr $F192\n jsr $F2A5\n{body}\n bra _main\n"
    )
}

#[test]
fn a_fault_is_shown_with_its_place_and_exits_1() {
    let folder = Folder::new();
    folder.build("bad", &cartridge(" sta >$10"));
    let output = folder.command("check bad.bin --frames 5").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    for part in [
        "fault[rom-write]",
        "at $0014 in main (counter.asm:5), 20 times, first in frame",
        "bad.bin: 1 fault,",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let json: Value = serde_json::from_slice(
        &folder
            .command("check bad.bin --frames 5 --json")
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    let finding = &json["findings"][0];
    assert_eq!(
        (&finding["kind"], &finding["address"], &finding["line"]),
        (&"rom-write".into(), &0x14.into(), &5.into())
    );
}

#[test]
fn advice_and_a_clean_cartridge_exit_0() {
    let folder = Folder::new();
    folder.build("clean", &cartridge(""));
    assert!(
        folder
            .succeed("check clean.bin --frames 5")
            .ends_with("clean.bin: no findings\n")
    );
    folder.build("wide", &cartridge(" ldd #$7F\n jsr $F312\n jsr $F2C5"));
    assert_eq!(
        folder.json("check wide.bin --frames 5")["findings"][0]["kind"],
        "off-screen"
    );
}

#[test]
fn a_missing_header_is_a_finding_and_an_unreadable_file_is_not() {
    let folder = Folder::new();
    folder.write("text.bin", "not a cartridge");
    let output = folder.command("check text.bin").output().unwrap();
    assert!(output.status.code() == Some(1) && output.stdout.starts_with(b"fault[header]"));
    folder.write("empty.bin", "");
    folder.fail("check empty.bin", 2, "is empty");
    folder.fail("check missing.bin", 2, "no such file");
}

#[test]
fn every_bundled_game_has_no_findings() {
    for game in rotor_cart::GAMES {
        let report =
            Folder::new().json(&format!("check {} --power-ons 1 --frames 1000", game.name));
        assert_eq!(
            report["findings"],
            Value::Array(Vec::new()),
            "{}",
            game.name
        );
    }
}
