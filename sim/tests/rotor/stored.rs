//! States, recordings and saves: they are exact, they outlive their ROM, and a bad one is left
//! alone.

use crate::{COUNTER, Folder};

const PLAY: &str = "wait until text \"READY\"\npress 4\npress 4\nhold 1";

#[test]
fn saving_loading_and_running_on_is_the_same_as_never_stopping() {
    let folder = Folder::new();
    let samples = |name| {
        hound::WavReader::open(folder.path(name))
            .unwrap()
            .into_samples::<i16>()
            .map(Result::unwrap)
    };
    let mut random = fastrand::Rng::with_seed(6);
    for cart in rotor_cart::GAMES
        .iter()
        .map(|game| game.name)
        .chain(["counter.bin"])
    {
        let input = |random: &mut fastrand::Rng| {
            let name = random
                .choice(["1", "3", "4", "4", "left", "right", "up", "down"])
                .unwrap();
            format!("press {name} for {}\n", random.u32(1..20))
        };
        let [before, after] = [random.usize(12..40), 8]
            .map(|count| (0..count).map(|_| input(&mut random)).collect::<String>());
        folder.script(
            &format!("{cart} --wav whole.wav --svg whole.svg --ram whole.ram"),
            &format!("{before}{after}"),
        );
        folder.script(&format!("{cart} --wav first.wav --state a.state"), &before);
        folder.script(
            "a.state --wav second.wav --svg second.svg --ram second.ram",
            &after,
        );
        assert!(
            samples("whole.wav").eq(samples("first.wav").chain(samples("second.wav"))),
            "{cart}"
        );
        assert!(samples("whole.wav").any(|sample| sample != 0), "{cart}");
        assert!(
            folder.read("whole.svg") == folder.read("second.svg")
                && folder.read("whole.ram") == folder.read("second.ram"),
            "{cart}"
        );
    }
}

#[test]
fn a_state_survives_being_saved_by_an_editor() {
    let folder = Folder::new();
    folder.write(
        "a.state",
        format!(
            "\u{FEFF}{}",
            include_str!("../samples/state-1.state").replace('\n', " \r\n\r\n")
        ),
    );
    folder.script("a.state", "expect presses == 2");
}

#[test]
fn a_users_bios_is_named_by_checksum_and_not_copied() {
    let folder = Folder::new();
    let mut bios = rotor_cart::BIOS.to_vec();
    bios[0] ^= 1;
    folder.write("mine.bin", &bios);
    folder.script("counter.bin --bios mine.bin --state a.state", PLAY);
    folder.fail(
        "run a.state --frames 1",
        2,
        &format!("needs the BIOS with CRC-32 {:08x}", crc32fast::hash(&bios)),
    );
    folder.script("a.state --bios mine.bin", "expect presses == 2");
}

#[test]
fn flags_that_a_state_overrules_are_named() {
    let folder = Folder::new();
    folder.write("a.state", include_str!("../samples/state-1.state"));
    folder.write("mine.bin", [0; 8192]);
    folder.fail(
        "run a.state --frames 1 --bios mine.bin",
        0,
        "a.state carries its own console, so --bios is ignored",
    );
    folder.fail("run a.state --frames 1 --drift", 0, "--drift is ignored");
}

#[test]
fn the_high_score_in_a_state_is_not_saved_until_the_game_changes_it() {
    let folder = Folder::new();
    folder.script("counter.bin --state a.state", PLAY);
    folder.script("a.state --saves a.json", "wait 5");
    assert!(!folder.path("a.json").exists());
    folder.script("a.state --saves a.json", "press 4");
    assert!(folder.text("a.json").contains("\"high_score\": 3"));
}

#[test]
fn a_damaged_or_newer_state_is_refused_by_name() {
    let folder = Folder::new();
    let good = include_str!("../samples/state-1.state");
    let mut flipped = good.as_bytes().to_vec();
    let letter = (2000..)
        .find(|&at| flipped[at].is_ascii_alphabetic())
        .unwrap();
    flipped[letter] ^= 0x20;
    for (bytes, cause) in [
        (&good.as_bytes()[..good.len() / 2], "a.state is damaged"),
        (&flipped, "a.state is damaged"),
        (
            good.replacen("state 1", "state 2", 1).as_bytes(),
            "a.state is from a newer release",
        ),
        (b"# Rotor recording 2", "a.state is from a newer release"),
    ] {
        folder.write("a.state", bytes);
        folder.fail("run a.state --frames 1", 2, cause);
    }
}

#[test]
fn a_high_score_outlives_a_restart_and_a_rebuild() {
    let folder = Folder::new();
    folder.script("counter.bin --saves a.json", PLAY);
    folder.build("rebuilt", &COUNTER.replace("READY", "READY TO GO"));
    folder.script("rebuilt.bin --saves a.json", PLAY);
    assert!(folder.text("a.json").contains("\"high_score\": 4"));
}

#[test]
fn a_damaged_newer_or_foreign_save_is_refused_by_name_and_left_alone() {
    let folder = Folder::new();
    folder.build("other", &COUNTER.replace("COUNTER", "OTHER"));
    let good = include_str!("../samples/save-1.json");
    for (cart, text, cause) in [
        ("counter.bin", &good[..40], "a.json is damaged"),
        (
            "counter.bin",
            &good.replace("\"high_score\": 2", "\"high_score\": 3"),
            "a.json is damaged: its checksum",
        ),
        (
            "counter.bin",
            "{\"rotor_save\": 2}",
            "a.json is from a newer release",
        ),
        (
            "other.bin",
            good,
            "a.json belongs to another cartridge, \"COUNTER\"",
        ),
        (
            "counter.bin --save-chip ds2430a",
            good,
            "a.json holds another kind of save chip",
        ),
    ] {
        folder.write("a.json", text);
        folder.fail(&format!("run {cart} --frames 200 --saves a.json"), 2, cause);
        assert_eq!(folder.text("a.json"), text);
    }
}
