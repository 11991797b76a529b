//! The real window, under an Xvfb of the test's own, with key presses from xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::process::{Process, wait_for};
use crate::run::{decode_png, pitch};
use crate::{COUNTER, Folder};

const SCREEN: usize = 900;
/// A small window keeps the tests quick. Its picture is 312 wide.
const SETTINGS: &str = "height = 400\n[keys]\nbutton_4 = 'Space'";

struct Window<'a> {
    folder: &'a Folder,
    display: String,
    id: String,
    rotor: Process,
    _xvfb: Process,
}

impl<'a> Window<'a> {
    /// Returns when the counter's line is on the screen.
    fn open(folder: &'a Folder, arguments: &str) -> Self {
        folder.write("settings.toml", SETTINGS);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(
            format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {SCREEN}x{SCREEN}x24 -fbdir")
                .split(' '),
        );
        xvfb.arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut xvfb = Process(xvfb.spawn().expect("Xvfb is not installed"));
        let display = format!(
            ":{}",
            BufReader::new(xvfb.0.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        );
        let log = std::fs::File::create(folder.path("log")).unwrap();
        let rotor = Process(
            folder
                .command(arguments)
                .env("DISPLAY", &display)
                .stderr(log)
                .spawn()
                .unwrap(),
        );
        let mut window = Window {
            folder,
            display,
            id: String::new(),
            rotor,
            _xvfb: xvfb,
        };
        wait_for("the window", || {
            window.id = window.xdotool("search --onlyvisible --name COUNTER");
            !window.id.is_empty()
        });
        window.xdotool(&format!(
            "windowmove {0} 0 0 windowfocus --sync {0}",
            window.id
        ));
        window.wait_for_line(200, 82..229);
        window
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("xdotool is not installed").stdout)
            .unwrap()
            .trim()
            .into()
    }

    /// Each is pressed and released at once, far faster than a finger could.
    fn keys(&self, keys: &str) {
        self.xdotool(&format!("key --delay 0 {keys}"));
    }

    /// The green of each pixel. Xvfb keeps its screen at the end of this file.
    fn row(&self, y: usize) -> Vec<u8> {
        let dump = self.folder.read("Xvfb_screen0");
        dump[dump.len() - 4 * SCREEN * (SCREEN - y)..]
            .iter()
            .skip(1)
            .step_by(4)
            .take(SCREEN)
            .copied()
            .collect()
    }

    fn wait_for_line(&self, y: usize, columns: std::ops::Range<usize>) {
        wait_for(&format!("a line at {columns:?}"), || {
            let lit: Vec<_> = (0..)
                .zip(self.row(y))
                .filter(|pixel| pixel.1 > 120)
                .map(|pixel| pixel.0)
                .collect();
            lit.len().abs_diff(columns.len()) <= 6 && columns.start.abs_diff(lit[0]) <= 3
        });
    }

    /// Saves states until one meets the script's expectations, and returns its RAM.
    fn wait_for_state(&self, script: &str) -> Vec<u8> {
        self.folder.write("expected.txt", script);
        let state = "states/counter.1.state";
        wait_for(script, || {
            self.keys("F2");
            self.folder
                .command(&format!(
                    "run {state} --script expected.txt --ram state.ram"
                ))
                .output()
                .unwrap()
                .status
                .success()
        });
        self.folder.read("state.ram")
    }

    fn wait_for_message(&self, text: &str) {
        wait_for(text, || self.folder.text("log").contains(text));
    }

    fn close(mut self) {
        self.keys("Escape");
        assert!(
            self.rotor.wait_for_end().success(),
            "{}",
            self.folder.text("log")
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_keys_reach_the_game_a_state_loads_and_closing_saves() {
    let folder = Folder::new();
    let window = Window::open(&folder, "counter.bin");
    window.keys("space space Left 0");
    window.wait_for_state("expect presses == 2\nexpect stick == -64");
    window.keys("F3 F2 F3 F3 F3 F3 F3 F3 F3 F3 space");
    window.wait_for_state("expect presses == 3");
    window.keys("F3 F4 F3 F3 F3 F3 F3 F3 F3 F3");
    window.wait_for_state("expect presses == 2");
    window.keys("space space space");
    window.wait_for_state("expect presses == 5");
    window.close();
    assert!(
        folder
            .text("saves/counter.json")
            .contains("\"high_score\": 5")
    );
    Window::open(&folder, "counter.bin").wait_for_state("expect presses == 0\nexpect $CBF0 == $35");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_resizing_keeps_the_aspect() {
    let folder = Folder::new();
    let window = Window::open(&folder, "counter.bin");
    // The line runs from 8,320 units left of the centre to 8,190 right of it, and the screen is
    // 35,000 wide.
    window.xdotool(&format!("windowsize {} 900 600", window.id));
    window.wait_for_line(300, 339..559);
    window.xdotool(&format!("windowsize {} 330 800", window.id));
    window.wait_for_line(400, 87..241);
    window.xdotool(&format!(
        "windowsize --sync {0} 1 1 sleep 0.1 windowsize {0} 312 400",
        window.id
    ));
    window.wait_for_line(200, 82..229);
    window.close();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_a_recording_replays_exactly_even_after_a_rewind() {
    let folder = Folder::new();
    let window = Window::open(&folder, "counter.bin --record game.rec");
    window.keys("Right space");
    window.wait_for_state("expect presses == 1");
    window.xdotool("sleep 1.5 key space sleep 0.2 key p keydown r sleep 0.5 keyup r");
    window.wait_for_state("expect presses == 1");
    window.xdotool("key p keydown Tab key space space keyup Tab");
    window.wait_for_state("expect presses == 3");
    window.xdotool("key p sleep 0.3 key F2 sleep 0.3");
    let paused = window.wait_for_state("wait 0");
    let frames = u16::from_be_bytes([paused[0x80], paused[0x81]]);
    window.keys("n");
    let stepped = window.wait_for_state(&format!("expect frames == {}", frames + 1));
    window.close();
    std::fs::remove_file(folder.path("counter.bin")).unwrap();
    folder.succeed("run game.rec --ram replayed.ram");
    assert!(folder.read("replayed.ram") == stepped);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_goes_round_the_bundled_games_and_back_to_the_file() {
    let folder = Folder::new();
    let window = Window::open(&folder, "counter.bin");
    let bundled = rotor_cart::GAMES
        .iter()
        .map(|game| vectrex_harness::Header::parse(game.rom).unwrap().title[0].clone());
    for title in bundled.chain(["COUNTER".into()]) {
        window.keys("Next");
        wait_for(&title, || {
            window
                .xdotool(&format!("getwindowname {}", window.id))
                .starts_with(title.trim())
        });
    }
    window.wait_for_line(200, 82..229);
    window.close();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_captures_pictures_and_sound() {
    let folder = Folder::new();
    let window = Window::open(&folder, "counter.bin");
    window.xdotool("key F8 F6 F7 keydown a sleep 1 keyup a key F6");
    window.wait_for_message("counter.001.gif");
    window.close();
    assert_eq!(decode_png(&folder.read("captures/counter.001.png")).1, 1254);
    assert!(
        folder
            .read("captures/counter.001.gif")
            .starts_with(b"GIF89a")
    );
    assert!((pitch(&folder.read("captures/counter.001.wav")) - 440.14).abs() < 1.0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_watches_the_rom_and_leaves_bad_files_alone() {
    let folder = Folder::new();
    let bad_files = ["saves/counter.json", "states/counter.2.state"];
    bad_files
        .iter()
        .for_each(|name| folder.write(name, "scribble"));
    let window = Window::open(&folder, "counter.bin --watch");
    window.wait_for_message("counter.json is damaged");
    window.keys("space F3 F2");
    window.wait_for_message("counter.2.state is damaged");
    folder.write("counter.bin", "half a build");
    window.wait_for_message("counter.bin is not a Vectrex cartridge");
    folder.build("counter", &COUNTER.replace("#$007F", "#$0040"));
    window.wait_for_line(200, 82..156);
    window.close();
    assert_eq!(bad_files.map(|name| folder.text(name)), ["scribble"; 2]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_closes_as_cleanly_on_ctrl_c_or_sigterm_as_on_escape() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let mut window = Window::open(&folder, "counter.bin --record game.rec");
        window.xdotool("key F6 F7 keydown a sleep 0.5 key space");
        window.wait_for_state("expect presses == 1");
        window.rotor.signal(signal);
        assert!(
            window.rotor.wait_for_end().success(),
            "{}",
            folder.text("log")
        );
        assert!(
            folder
                .text("saves/counter.json")
                .contains("\"high_score\": 1")
        );
        assert_eq!(
            folder.names_in("captures"),
            ["counter.001.gif", "counter.001.wav"]
        );
        assert!((pitch(&folder.read("captures/counter.001.wav")) - 440.14).abs() < 2.0);
        folder.succeed("run game.rec --state end.state");
        folder.script("end.state", "expect presses == 1");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_writes_a_save_even_while_paused() {
    let folder = Folder::new();
    let window = Window::open(&folder, "counter.bin");
    window.xdotool("key p space sleep 0.2 key n");
    wait_for("the save", || folder.path("saves/counter.json").exists());
    assert!(
        folder
            .text("saves/counter.json")
            .contains("\"high_score\": 1")
    );
}
