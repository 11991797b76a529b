//! Each kind of file, with each of its values made wrong in turn. The complaint must be in the
//! user's terms, and must say each thing once.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::Folder;

const RUST_WORDS: &str =
    "f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 struct enum variant sequence map";

/// Returns whether the command refused its input.
fn complains_plainly(folder: &Folder, command: &str) -> bool {
    let output = folder.command(command).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    let complaint = message.trim_end().lines().last().unwrap_or_default();
    for word in complaint.split(|sign: char| !sign.is_alphanumeric()) {
        assert!(!RUST_WORDS.split(' ').any(|rust| rust == word), "{message}");
    }
    let parts: Vec<_> = complaint.split(": ").collect();
    assert!(
        !parts.windows(2).any(|pair| pair[0].ends_with(pair[1])),
        "{message}"
    );
    output.status.code() == Some(2) && !message.contains("cannot open a window")
}

#[test]
fn an_over_long_line_is_quoted_only_in_part() {
    let folder = Folder::new();
    let long = "é".repeat(5000);
    let numbers = "[1, 2], ".repeat(900);
    let overlay = "overlay bad.toml -o a.svg";
    let script = "run counter.bin --script bad.toml";
    for (command, text, cause) in [
        (overlay, format!("format = '{long}'"), "expected a whole"),
        (
            overlay,
            format!("[[shape]]\nline = [{numbers}?, {numbers}]"),
            "2], ?, [1",
        ),
        (
            overlay,
            format!("[[shape]]\nrect = [1, 1, 1, 1]\ncolour = '{long}'"),
            "#RRGGBB",
        ),
        (
            "counter.bin --settings bad.toml",
            format!("'{long}' = 1"),
            "unknown key",
        ),
        (script, format!("wait {long}"), "bad.toml:1: "),
        (
            script,
            format!("wait 1\nexpect text \"{long}\""),
            "bad.toml:2: ",
        ),
    ] {
        folder.write("bad.toml", text);
        let output = folder.command(command).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{message}");
        assert!(message.chars().count() < 1000, "{message}");

        // The mark stays under the fault.
        if let Some((before, marks)) = message.split_once("?, ") {
            let column = before.lines().last().unwrap().chars().count();
            assert_eq!(marks.lines().nth(1).unwrap().find('^'), Some(column));
        }
    }
}

#[test]
fn an_overlay_that_is_too_much_work_is_refused() {
    let folder = Folder::new();
    let shape = "rect = [0, 0, 163, 209]\ncopies = 9999\ncolour = '#102030'";
    folder.write("big.toml", format!("format = 2\n[[shape]]\n{shape}"));
    folder.fail("overlay big.toml -o a.svg", 2, "the work of 1,500 shapes");
}

#[test]
fn bad_values_in_toml() {
    let folder = Folder::new();
    let settings = "format height brightness plain overlay volume dead_zone pause_without_focus \
                    keys pad keys.left";
    let shape = "rect circle polygon line text at height radius pen colour opacity";
    for (command, table, keys) in [
        ("counter.bin --settings bad.toml", "", settings),
        ("overlay bad.toml -o a.svg", "", "format shape"),
        ("overlay bad.toml -o a.svg", "[[shape]]", shape),
    ] {
        for key in keys.split(' ') {
            let mut refusals = 0;
            for value in [
                "'x'",
                "-1",
                "1.5",
                "true",
                "[3]",
                "[['x']]",
                "{ a = 1 }",
                "1979-05-27",
                "99999999999999999999",
            ] {
                folder.write("bad.toml", format!("{table}\n{key} = {value}"));
                refusals += u32::from(complains_plainly(&folder, command));
            }
            assert!(refusals >= 7, "{key}");
        }
    }
}

/// Copies of `good` in each of which one value, at any depth, is of a wrong kind.
fn spoilt(good: &Value) -> Vec<Value> {
    let mut copies = vec![if good.is_string() {
        json!(-1.5)
    } else {
        json!("x")
    }];
    for (key, value) in good.as_object().into_iter().flatten() {
        for bad in spoilt(value) {
            let mut copy = good.clone();
            copy[key] = bad;
            copies.push(copy);
        }
    }
    copies
}

#[test]
fn bad_values_in_a_save() {
    let folder = Folder::new();
    for bad in spoilt(&serde_json::from_str(include_str!("../samples/save-1.json")).unwrap()) {
        folder.write("bad.json", bad.to_string());
        assert!(complains_plainly(
            &folder,
            "run counter.bin --frames 1 --saves bad.json"
        ));
    }
}

#[test]
#[ignore = "starts rotor for each field"]
fn slow_bad_values_in_a_state() {
    let folder = Folder::new();
    let lines = include_str!("../samples/state-1.state").lines();
    let data: String = lines.filter_map(|line| line.strip_prefix("#= ")).collect();
    let mut bytes = Vec::new();
    let packed = BASE64_STANDARD.decode(data).unwrap();
    flate2::read::GzDecoder::new(&packed[..])
        .read_to_end(&mut bytes)
        .unwrap();
    let (json, roms) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap());

    let mut refusals = 0;
    for bad in spoilt(&serde_json::from_slice(json).unwrap()) {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
        packer
            .write_all(&[bad.to_string().as_bytes(), roms].concat())
            .unwrap();
        let data = BASE64_STANDARD.encode(packer.finish().unwrap());
        folder.write("bad.state", format!("# Rotor state 1\n#= {data}"));
        refusals += u32::from(complains_plainly(&folder, "run bad.state --frames 1"));
    }
    assert!(refusals > 50, "{refusals}");
}

#[test]
fn pictures_that_are_not_whole() {
    let folder = Folder::new();
    folder.succeed("run counter.bin --frames 1 --height 16 --png good.png");
    let good = folder.read("good.png");
    for bad in [
        &b"no picture at all"[..],
        &good[..4],
        &good[..30],
        &good[..good.len() - 20],
    ] {
        folder.write("bad.png", bad);
        assert!(complains_plainly(
            &folder,
            "run counter.bin --frames 1 --overlay bad.png"
        ));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk() {
    let folder = Folder::new();
    for flag in ["png", "svg", "gif", "wav", "ram", "state"] {
        let command = format!("run counter.bin --frames 9 --{flag} /dev/full");
        assert!(complains_plainly(&folder, &command));
    }
}
