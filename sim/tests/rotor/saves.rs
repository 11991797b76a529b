//! No way of stopping, and no state, costs a player their records.

use crate::Folder;

/// A player who has won several of ROTOR's levels.
const RECORDS: &str = concat!(
    r#"{
  "rotor_save": 1,
  "title": "ROTOR REMAKE",
  "high_score": 149,
  "save_chip": ""#,
    "AJUHCAUAGAAAKQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
    "AAAAAAAAAABSAQ4AAABcDwCVBw4FABgAACkAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAUgENAAAAKHT/////////////////////",
    r#"",
  "crc32": 4063229155
}
"#
);

fn chip_in(folder: &Folder, name: &str) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&folder.text(name)).unwrap()["save_chip"].take()
}

#[test]
fn quitting_at_any_moment_of_a_save_lets_it_finish() {
    let folder = Folder::new();
    let start = "wait until boot\nwait 60\npress 4\n";
    // Button 2 is TimeWaste's boss key, which saves the game over the one before.
    folder.script(
        "timewaste --saves old.json",
        &format!("{start}wait 100\npress 2\nwait 300"),
    );
    let moves = "press right\npress 4\nwait 9\n".repeat(20);
    let play = format!("{start}wait 60\n{moves}wait 100\npress 2\n");
    let quit_after = |frames: u32| {
        folder.write("s.json", folder.read("old.json"));
        folder.script("timewaste --saves s.json", &format!("{play}wait {frames}"));
        chip_in(&folder, "s.json")
    };

    let finished = quit_after(300);
    assert_ne!(finished, chip_in(&folder, "old.json"));
    for frames in [0, 3, 10, 25, 40, 70] {
        assert_eq!(quit_after(frames), finished, "{frames}");
        folder.script(
            "timewaste --saves s.json",
            "wait until boot\nwait 60\nexpect text \"CONTINUE\"",
        );
    }
}

#[test]
fn finishing_a_save_changes_nothing_else_about_the_run() {
    let folder = Folder::new();
    folder.write(
        "boss.txt",
        "wait until boot\nwait 60\npress 4\nwait 100\npress 2\nwait 10",
    );
    let run = "run timewaste --script boss.txt";
    assert_eq!(
        folder.json(&format!("{run} --state a.state")),
        folder.json(&format!("{run} --state b.state --saves s.json"))
    );
    assert_eq!(folder.text("a.state"), folder.text("b.state"));

    // That state is from the middle of the stored save, so it may go on saving.
    let stored = chip_in(&folder, "s.json");
    folder.script("b.state --saves s.json", "wait 300");
    assert_eq!(chip_in(&folder, "s.json"), stored);
    assert!(!folder.path("s.json.unmerged").exists());
}

#[test]
fn a_state_without_the_players_records_does_not_replace_them() {
    let folder = Folder::new();
    folder.write("s.json", RECORDS);
    let records = chip_in(&folder, "s.json");
    folder.script(
        "rotor --state f.state",
        "wait until boot\nwait 60\npress 4\nwait 20\npress 4\nwait 10\npress 4\nwait 60",
    );

    folder.write(
        "music.txt",
        "# Switches the music off, which is saved.\npress 1 4\nwait 5\npress up\npress 4\nwait 200",
    );
    let report = folder.json("run f.state --script music.txt --saves s.json");
    assert_eq!(chip_in(&folder, "s.json"), records);

    // What the game wrote is kept too, as a save file in its own right.
    assert!(
        report["notes"][0]
            .as_str()
            .unwrap()
            .contains("s.json.unmerged")
    );
    assert_ne!(chip_in(&folder, "s.json.unmerged"), records);
    folder.succeed("run rotor --frames 200 --saves s.json.unmerged");

    // A later conflict does not simply replace it.
    let first = folder.text("s.json.unmerged");
    folder.succeed("run f.state --script music.txt --saves s.json");
    assert_eq!(folder.text("s.json.unmerged.bak"), first);
}

#[test]
fn the_save_from_before_the_last_change_is_kept_as_a_backup() {
    let folder = Folder::new();
    let play = "wait until text \"READY\"\npress 4\n";
    folder.script("counter.bin --saves s.json", play);
    let first = folder.text("s.json");
    folder.script("counter.bin --saves s.json", play);
    assert_ne!(folder.text("s.json"), first);
    // A run that changes nothing leaves the backup alone.
    folder.script("counter.bin --saves s.json", "wait 200");
    assert_eq!(folder.text("s.json.bak"), first);

    folder.write("s.json", "");
    folder.fail(
        "run counter.bin --frames 1 --saves s.json",
        2,
        "there is a backup in s.json.bak",
    );
}
