//! What is no failure, but should not pass in silence.

use crate::{COUNTER, Folder};

/// The notes of a run of the counter, which turns to this code when button 2 is pressed.
fn notes_after(code: &str, seconds: u32) -> String {
    let folder = Folder::new();
    let source = COUNTER.replace("$E7B6", "_elsewhere").replace(
        "_ready          fcc",
        &format!("_elsewhere\n{code}\n_ready fcc"),
    );
    folder.build("game", &source);
    folder.write(
        "go.txt",
        format!("wait until text \"READY\"\nwait 5\npress 2\nwait {seconds}s"),
    );
    folder.json("run game.bin --script go.txt")["notes"].to_string()
}

#[test]
fn a_cartridge_that_stops_is_noted_with_its_place() {
    let hang = " bra _elsewhere";
    let notes = notes_after(hang, 8);
    assert!(
        notes.contains("stopped drawing frames 8 s before the end, and is at elsewhere"),
        "{notes}"
    );
    assert_eq!(notes_after(hang, 3), "[]");

    let notes = notes_after(" jsr _draw\n bra _elsewhere", 8);
    assert!(notes.contains("stopped drawing frames"), "{notes}");
    let notes = notes_after(" jsr Wait_Recal\n bra _elsewhere", 8);
    assert!(notes.contains("the screen went dark"), "{notes}");
}

#[test]
fn a_cartridge_that_turns_to_timing_its_own_frames_has_not_stopped() {
    let own_loop = " ldd #$3075\n std $D008\n jsr _draw\n ldb #$20\n.poll bitb $D00D\n beq .poll\n bra _elsewhere";
    assert_eq!(notes_after(own_loop, 8), "[]");
}

#[test]
fn a_check_that_played_nothing_says_so() {
    let folder = Folder::new();
    let verdict = folder.succeed("check counter.bin --frames 0");
    assert!(verdict.contains("only the header was checked") && !verdict.contains("no findings"));
    folder.fail(
        "check counter.bin --frames 0 --json",
        0,
        "only the header was checked",
    );
}

#[test]
fn text_that_could_never_be_printed_is_warned_of() {
    let folder = Folder::new();
    for (line, is_warned_of) in [
        ("expect no text \"play\"", true),
        ("expect no text \"Game\"", true),
        ("wait until no text \"CAF\u{C9}\"", true),
        ("expect no text \"PLAY\"", false),
        // A row of the BIOS's spaceships.
        ("expect no text \"LIVES hhh\"", false),
    ] {
        folder.write("a.txt", format!("wait 1\n{line}"));
        let output = folder
            .command("run counter.bin --script a.txt")
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success());
        assert_eq!(
            message.contains("a.txt:2: warning:"),
            is_warned_of,
            "{line}"
        );
    }
}
