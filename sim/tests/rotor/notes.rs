//! What is no failure, but should not pass in silence.

use crate::{COUNTER, Folder};

/// Has `game.bin`, a counter that turns to this code when button 2 is pressed, and `go.txt`, which
/// presses it.
fn turning_to(code: &str, seconds: u32) -> Folder {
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
    folder
}

fn notes_after(code: &str, seconds: u32) -> String {
    turning_to(code, seconds).json("run game.bin --script go.txt")["notes"].to_string()
}

#[test]
fn a_jump_into_the_middle_of_the_free_bios_is_noted_once_with_its_address() {
    // These are the RTS of DP_to_D0, and that of DP_to_C8.
    let folder = turning_to(" jsr $F1AE\n jsr $F1B3\n rts", 1);
    let run = "run game.bin --script go.txt";
    let report = folder.json(run);
    assert_eq!(report["notes"].as_array().unwrap().len(), 1, "{report}");
    folder.fail(
        run,
        0,
        "note: the cartridge jumped from elsewhere to $F1AE,",
    );

    let mut bios = rotor_cart::BIOS.to_vec();
    bios[1] ^= 1;
    folder.write("mine.bin", bios);
    let report = folder.json(&format!("{run} --bios mine.bin"));
    assert_eq!(report["notes"].to_string(), "[]");
}

#[test]
fn a_jump_that_the_error_names_is_not_noted_as_well() {
    // The RTS of DP_to_D0 leads to a halt.
    let folder = turning_to(" ldx #$E010\n pshs x\n jmp $F1AE", 1);
    let output = folder
        .command("run game.bin --script go.txt")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(message.matches("$F1AE").count(), 1, "{message}");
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
    let own_loop = " ldd #$3075\n std $D008\n jsr _draw\n ldb #$20\n.poll bitb $D00D\n beq .poll\n \
                    bra _elsewhere";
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

#[test]
fn a_surplus_number_in_an_overlay_is_warned_of() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "[[shape]]\nrect = [0, 0, 9, 9, 2]\ncolour = '#FF0000'",
    );
    let warning = "a.toml: warning: shape 1: `rect` has 5 numbers";
    folder.fail("overlay a.toml -o a.svg", 0, warning);
    folder.fail("run counter.bin --frames 1 --overlay a.toml", 0, warning);
}
