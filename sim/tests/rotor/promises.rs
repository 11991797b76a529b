//! What was released: its flags, its JSON fields and its files. Add to these tests, but never
//! weaken one.

use std::io::{BufRead, BufReader};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::{Value, json};
use vectrex_emulator::State;

use crate::Folder;
use crate::check::cartridge;
use crate::run::pitch;

const STATE_1: &str = include_str!("../samples/state-1.state");

#[test]
fn every_command_keeps_its_flags_and_shows_an_example() {
    let console = "bios banking save-chip ram-seed drift symbols";
    let exercise = format!("frames script seed power-ons {console}");
    let outputs = "png svg gif wav ram state saves height overlay plain";
    for (command, flags) in [
        (
            "",
            format!("overlay watch record script settings stats version {console}"),
        ),
        (
            "run",
            format!("frames script json trace profile from {outputs} {console}"),
        ),
        ("check", format!("json {exercise}")),
        ("image", "chip format banking output json".into()),
        ("burn", format!("chip device dry-run yes force {exercise}")),
        ("new", "help".into()),
        ("overlay", "output".into()),
        (
            "print",
            format!("output overlay design manual one-piece svg {console}"),
        ),
        ("settings", "help".into()),
        ("completions", "help".into()),
    ] {
        let help = Folder::new().succeed(&format!("{command} --help"));
        let (options, _) = help
            .split_once("\nExample")
            .unwrap_or_else(|| panic!("rotor {command} has no example"));
        for flag in flags.split(' ') {
            assert!(
                options
                    .split_whitespace()
                    .any(|word| word == format!("--{flag}")),
                "rotor {command} --{flag}"
            );
        }
    }
}

fn assert_fields(object: &Value, fields: &str) {
    fields
        .split(' ')
        .for_each(|field| assert!(object.get(field).is_some(), "no {field} in {object}"));
}

#[test]
fn json_keeps_its_fields() {
    let folder = Folder::new();
    let run = folder.json("run counter.bin --frames 150 --profile");
    assert_fields(
        &run,
        "cycles segments pictures worst_frame texts profile failure",
    );
    assert_fields(&run["worst_frame"], "number busy_cycles");
    assert_fields(&run["texts"][0], "text y x");
    assert_fields(&run["profile"], "frames worst_frame routines");
    assert_fields(
        &run["profile"]["routines"][0],
        "name bios calls mean mean_with_callees worst",
    );

    folder.write("fails.txt", "expect boot");
    let failed = folder
        .command("run counter.bin --script fails.txt --json")
        .output()
        .unwrap();
    assert_fields(
        &serde_json::from_slice::<Value>(&failed.stdout).unwrap()["failure"],
        "line message",
    );

    folder.build(
        "wide",
        &cartridge(" ldd #$7F\n stb $D004\n jsr $F312\n jsr $F312\n jsr $F2C5"),
    );
    let check = folder.json("check wide.bin --frames 5");
    assert_fields(
        &check,
        "frames worst_frame_cycles stack_bytes rom_bytes ram_bytes frames_without_intensity",
    );
    assert_fields(
        &check["findings"][0],
        "kind severity address message run frame count function file line",
    );
    assert_fields(&check["hardware_access"][0], "register name address count");

    assert_fields(
        &folder.json("image counter.bin --chip 2764 -o out.bin"),
        "chip bytes sum crc32",
    );
}

/// The JSON in a state file.
fn unpack(file: &str) -> Value {
    let packed: String = file
        .lines()
        .filter_map(|line| line.strip_prefix("#= "))
        .collect();
    let mut json = String::new();
    BufReader::new(GzDecoder::new(&BASE64_STANDARD.decode(packed).unwrap()[..]))
        .read_line(&mut json)
        .unwrap();
    serde_json::from_str(&json).unwrap()
}

/// `new` may have more fields.
fn assert_kept(old: &Value, new: Option<&Value>, place: &str) {
    let new = new.unwrap_or_else(|| panic!("{place} is lost"));
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, old)| {
                assert_kept(old, new.get(name), &format!("{place}/{name}"))
            });
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(at, old)| assert_kept(old, new.get(at), place)),
        _ => assert_eq!(old, new, "{place}"),
    }
}

/// Merely opening the sample would miss a renamed variant that it lacks, or a renamed field that
/// may be absent.
#[test]
fn every_name_that_a_state_of_version_1_can_hold_is_still_read() {
    let sample = unpack(STATE_1)["state"].take();
    for (place, values) in [
        ("/banking", json!(["Flat", "TwoBanks", "FourBanks"])),
        (
            "/cpu/activity",
            json!(["Running", "Syncing", "Waiting", "LockedUp"]),
        ),
        ("/chips/via/timer2/pulses", json!([7])),
        (
            "/chips/wiring/beam/drawing",
            json!(["Off", "Lit", "WithDarkMoves"]),
        ),
        ("/chips/wiring/eeprom", json!([null])),
        ("/chips/wiring/eeprom/kind", json!(["Ds2431", "Ds2430a"])),
        ("/chips/wiring/eeprom/outgoing", json!([[true, false]])),
        (
            "/chips/wiring/eeprom/phase",
            json!(["Idle", "RomCommand", { "Search": 5 }, "MemoryCommand", "Copied"]),
        ),
        (
            "/chips/wiring/eeprom/programming",
            json!([{ "address": 8, "old": [1, 2], "ends": 9 }]),
        ),
    ] {
        for value in values.as_array().unwrap() {
            let mut old = sample.clone();
            *old.pointer_mut(place).unwrap() = value.clone();
            let state: State = serde_json::from_value(old.clone()).unwrap();
            assert_kept(&old, Some(&serde_json::to_value(state).unwrap()), "");
        }
    }
}

#[test]
fn a_state_of_version_1_runs_on_in_time_and_in_tune() {
    let folder = Folder::new();
    folder.write("old.state", STATE_1);
    folder.script(
        "old.state",
        "expect frames == 12\nexpect presses == 2\npress 4\nexpect presses == 3",
    );
    folder.write("tone.txt", "hold 1");
    let report = folder.json("run old.state --frames 50 --script tone.txt --wav a.wav");
    assert_eq!(
        (&report["pictures"], &report["texts"][0]["text"]),
        (&json!(49), &json!("READY"))
    );
    assert!((pitch(&folder.read("a.wav")) - 440.14).abs() < 0.5);
}

#[test]
fn a_recording_of_version_1_replays() {
    let folder = Folder::new();
    folder.write("old.rec", include_str!("../samples/recording-1.rec"));
    assert_eq!(folder.json("run old.rec --state end.state")["pictures"], 13);
    folder.script("end.state", "expect presses == 4\nexpect stick == -64");
}

#[test]
fn a_save_of_version_1_gives_back_its_score_and_its_chip() {
    let folder = Folder::new();
    folder.write("old.json", include_str!("../samples/save-1.json"));
    let cart = "counter.bin --saves old.json --save-chip ds2431 --state a.state";
    folder.script(cart, "wait until boot\nexpect $CBEF:2 == $2032");
    let console = &unpack(&folder.text("a.state"))["state"];
    assert_eq!(
        console["chips"]["wiring"]["eeprom"]["memory"],
        Value::from_iter(0..144)
    );
}

/// A player's saves and states are found by the title.
#[test]
fn the_bundled_games_keep_their_titles() {
    let folder = Folder::new();
    let titles = [
        ("rotor", "ROTOR REMAKE"),
        ("labyrinth", "LABYRINTH"),
        ("numeris", "NUMERIS OCT"),
        ("timewaste", "TIMEWASTE"),
    ];
    for (game, title) in titles {
        folder.succeed(&format!("run {game} --frames 0 --state a.state"));
        assert_eq!(unpack(&folder.text("a.state"))["title"], title);
    }
}

/// That is what gives it its save chip, its overlay and its printed manual.
#[test]
fn a_pack_of_version_1_is_known_as_its_games_and_its_levels_are_read() {
    let packs: toml::Table = include_str!("../samples/packs-1.toml").parse().unwrap();
    for (name, count, number) in [
        ("rotor", 1, ("par", 4)),
        ("labyrinth", 1, ("diamonds", 5)),
        ("timewaste", 2, ("pieces", 5)),
    ] {
        let part = |key: &str| BASE64_STANDARD.decode(packs[name][key].as_str().unwrap());
        let rom = [part("header").unwrap(), part("table").unwrap()].concat();

        let mut games = rotor_cart::GAMES.iter();
        let family = games.find(|game| rotor_levels::is_same_game(game.rom, &rom));
        assert_eq!(family.unwrap().name, name);

        let game = rotor_levels::Game::named(name).unwrap();
        let levels = rotor_levels::levels_of_pack(game, &rom, "MINE", "BY ANN").unwrap();
        assert_eq!(levels.len(), count, "{name}");
        assert!(levels[0].numbers.contains(&number), "{levels:?}");
    }
}
