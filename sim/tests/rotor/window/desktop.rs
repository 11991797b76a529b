//! Keyboard layouts, and the focus.

use std::process::Command;

use super::Window;
use crate::Folder;
use crate::process::wait_for;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_buttons_work_in_other_keyboard_layouts() {
    // X11's codes for the keys that a US keyboard marks 1, A and Z, which are button 1. On a French
    // one they are marked &, Q and W; its own A and Z, at 24 and 25, must work too.
    for (layout, keycodes) in [("fr", &[10, 38, 52, 24, 25][..]), ("ru", &[10, 38, 52])] {
        let folder = Folder::new();
        let window = Window::open(&folder, "counter.bin");
        // The server gives xdotool's keyboard a layout of its own when it is first used.
        window.keys("Shift_L");
        let mut setxkbmap = Command::new("setxkbmap");
        setxkbmap.args(["-display", &window.display, layout]);
        assert!(setxkbmap.status().unwrap().success());

        for keycode in keycodes {
            // $C80F has a bit for each button that is down.
            window.xdotool(&format!("keydown {keycode}"));
            window.wait_for_state("expect $C80F == 1");
            window.xdotool(&format!("keyup {keycode}"));
            window.wait_for_state("expect $C80F == 0");
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_stops_the_game_under_the_help_and_without_the_focus() {
    let folder = Folder::new();
    let window = Window::open(&folder, "counter.bin");
    let other = window.open_another("counter.bin");
    // Saves a state at once, and returns the frames that the game had drawn by then.
    let frames = || {
        let state = folder.path("states/counter.1.state");
        window.keys("F2");
        wait_for("the state", || state.exists());
        folder.succeed("run states/counter.1.state --frames 0 --ram now.ram");
        std::fs::remove_file(&state).unwrap();
        let ram = folder.read("now.ram");
        u16::from_be_bytes([ram[0x80], ram[0x81]])
    };

    window.focus();
    window.keys("F1");
    let under_help = frames();
    window.xdotool("sleep 0.5");
    assert_eq!(frames(), under_help);

    // The help is closed and the focus taken in one go, and given back with the help in another.
    let (this, that) = (&window.id, &other.id);
    window.xdotool(&format!(
        "key F1 windowfocus {that} sleep 4 windowfocus {this} key F1"
    ));
    let unfocused = frames() - under_help;
    assert!(unfocused < 50, "{unfocused} frames ran in 4 s");

    window.keys("F1");
    wait_for("the game to run on", || {
        frames() > under_help + unfocused + 5
    });
}
