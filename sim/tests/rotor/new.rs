//! `rotor new`, and the kit that its games are built with, from sources to what a console does.

use rotor_files::Disk;
use rotor_kit::Built;
use vectrex_compiler::{Options, Project, Warning};
use vectrex_harness::Session;

use crate::Folder;

const UNITS_PER_STEP: f64 = 163.0;
const RING: &str = "<svg xmlns='http://www.w3.org/2000/svg'>\
    <circle cx='50' cy='50' r='40' fill='none' stroke='black'/></svg>";
/// Version 5, of an Atari ST, packed by jlha. `sample_frame` has its registers.
const SONG: &[u8] = include_bytes!("../samples/jlha.ym");
const SONG_FRAMES: usize = 600;
const SONG_LOOP: usize = 100;

impl Folder {
    /// As `vxcc PROJECT -o game.bin -Wall -Werror=all` does.
    pub fn build_project(&self, project: &str) -> Built {
        let options = Options {
            warnings: vec![Warning::All],
            warnings_are_errors: true,
            advice_is_error: true,
            ..Options::default()
        };
        let sources = Project::read(&self.path(project), &Disk).unwrap().sources;
        let built = rotor_kit::build(&sources, &options, &Disk);
        let built = built.unwrap_or_else(|failure| panic!("{failure}"));

        self.write(&format!("{project}/game.bin"), &built.cartridge.image);
        self.write(&format!("{project}/game.sym"), &built.cartridge.symbols);
        built
    }

    /// A game of these statements, with the given files beside it.
    fn build_main(&self, body: &str) -> Built {
        let includes = "#include <vectrex/game.h>\n#include \"assets.h\"\n";
        self.write(
            "own/main.c",
            format!("{includes}int main(void) {{ {body} }}"),
        );
        self.build_project("own")
    }
}

fn booted(built: &Built) -> Session {
    let mut session = Session::new(&built.cartridge.image, rotor_cart::BIOS).unwrap();
    session.boot().unwrap();
    session
}

fn cycles_of_a_frame(session: &mut Session) -> u64 {
    session.run_frames(3);
    session.next_frame().busy_cycles
}

#[test]
fn letters_that_the_font_lacks_are_capitals_or_gaps() {
    let folder = Folder::new();
    let ends_of_strokes = |text: &str| {
        let draw = format!("draw_light(NORMAL); draw_letters(0, -100, PLAIN_LETTERS, {text});");
        let built = folder.build_main(&format!("for (;;) {{ frame_next(); {draw} }}"));
        let mut session = booted(&built);
        session.run_frames(30);
        Vec::from_iter(session.strokes().iter().map(|stroke| stroke.to))
    };

    let expected = ends_of_strokes(r#"TEXT("AZ 09:   Z  A")"#);
    assert!(expected.len() > 15);
    assert_eq!(ends_of_strokes(r#"TEXT("az!09:;@[Z\xE9{a")"#), expected);
    assert_eq!(ends_of_strokes(r#""AZ 09:   Z  A""#), expected);
}

#[test]
fn a_project_in_place_of_its_rom_is_told_how_to_be_built() {
    let folder = Folder::new();
    folder.succeed("new moth");
    folder.write("vide/source/main.c", "");
    for command in ["run moth", "check moth", "print moth -o p"] {
        folder.fail(command, 2, "`vxcc moth -o game.bin`");
    }
    folder.fail("run vide", 2, "`vxcc vide -o game.bin`");
    folder.fail("run moth/main.c", 2, "`vxcc moth/main.c -o game.bin`");
}

#[test]
fn a_new_game_builds_and_passes_its_test_and_is_checked_and_printed() {
    // The longest title, with letters that cost much to draw.
    let name = "bäb_\"8\"-bakba.bo.bby".replace('"', if cfg!(windows) { "'" } else { "\"" });
    let folder = Folder::new();
    let said = folder.succeed(&format!("new {name}"));
    assert!(said.contains("BAB 8 BAKBA BO,"), "{said}");

    folder.build_project(&name);
    folder.succeed(&format!("run {name}/game.bin --script {name}/test.txt"));
    let report = folder.json(&format!(
        "check {name}/game.bin --frames 1000 --power-ons 1"
    ));
    assert_eq!(report["findings"], serde_json::json!([]));

    folder.succeed(&format!("print {name}/game.bin -o paper"));
    let manual = folder.text("paper/manual.html");
    assert!(manual.contains("BAB 8 BAKBA BO") && manual.contains("Every third star"));
}

#[test]
fn a_new_game_with_the_costliest_title_has_time_for_a_ym_song() {
    let name = "8".repeat(14);
    let folder = Folder::new();
    folder.succeed(&format!("new {name}"));
    let main = format!("{name}/main.c");
    folder.write(&main, folder.text(&main).replace("tune_waltz", "tune_song"));
    folder.write(&format!("{name}/song.ym"), SONG);

    folder.build_project(&name);
    folder.succeed(&format!("run {name}/game.bin --script {name}/test.txt"));
}

#[test]
fn a_new_game_has_what_an_editor_needs_and_replaces_nothing() {
    let folder = Folder::new();
    folder.succeed("new mine");

    assert!(folder.text("mine/.headers/assets.h").contains("art_moon[]"));
    for header in ["vectrex.h", "vectrex/game.h", "stdint.h", "string.h"] {
        assert!(folder.path("mine/.headers").join(header).is_file());
    }
    let json = |name| serde_json::from_slice::<serde_json::Value>(&folder.read(name)).unwrap();
    assert_eq!(
        json("mine/.vscode/launch.json")["configurations"][0]["preLaunchTask"],
        json("mine/.vscode/tasks.json")["tasks"][0]["label"]
    );

    folder.write("mine/main.c", "my work");
    folder.fail("new mine", 2, "mine is already there");
    folder.fail("new counter.bin", 2, "counter.bin is already there");
    assert_eq!(folder.text("mine/main.c"), "my work");
}

#[test]
fn a_saved_record_may_grow_and_belongs_to_one_game() {
    let folder = Folder::new();
    let play = |name: &str, first_values: &str, script: &str| {
        folder.write(
            "own/main.c",
            format!(
                "#include <vectrex/game.h>
                 uint8_t record[] = {{{first_values}}};
                 volatile uint8_t has_loaded;
                 int main(void) {{
                     has_loaded = save_load(\"{name}\", record, sizeof record);
                     record[0]++;
                     save_store();
                     for (;;) frame_next();
                 }}"
            ),
        );
        folder.build_project("own");
        folder.write("script.txt", format!("wait until boot\nwait 3s\n{script}"));
        folder.succeed("run own/game.bin --saves saves.json --script script.txt");
    };

    play(
        "MINE",
        "7, 0",
        "expect has_loaded == 0\nexpect record[0] == 8",
    );
    play(
        "MINE",
        "1, 2, 3",
        "expect has_loaded == 1 && record[0] == 9 && record[2] == 0",
    );

    // As released, with the first game's record.
    folder.write("saves.json", include_str!("../samples/record-1.json"));
    play("MINE", "1, 0", "expect has_loaded == 1 && record[0] == 9");
    play("YOURS", "1, 0", "expect text \"OTHER RECORDS\"");
}

#[test]
fn a_drawing_is_on_the_screen_within_its_tolerance_and_its_stated_cost() {
    let folder = Folder::new();
    folder.write("own/ring.svg", RING);
    folder.write("own/a.art.toml", include_str!("../samples/art-1.art.toml"));

    let game = |drawing| format!("for (;;) {{ frame_next(); draw_light(BRIGHT); {drawing} }}");
    let idle_cycles = cycles_of_a_frame(&mut booted(&folder.build_main(&game(""))));
    let built = folder.build_main(&game("draw_figure(0, 0, art_ring);"));
    let mut session = booted(&built);
    let cycles = cycles_of_a_frame(&mut session) - idle_cycles;

    let stated: u64 = built.report[0].split(' ').nth(1).unwrap().parse().unwrap();
    assert!(
        (stated * 8 / 10..=stated).contains(&cycles),
        "{cycles} of {stated}"
    );

    let mut length = 0.0;
    for stroke in session.strokes() {
        let ends = [stroke.from, stroke.to];
        let [from, to] =
            ends.map(|end| [end.x, end.y].map(|part| f64::from(part) / UNITS_PER_STEP));
        let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
        for [x, y] in [from, middle, to] {
            // Rounding to the beam's steps comes on top of the tolerance.
            assert!((x.hypot(y) - 80.0).abs() < 0.25 + 0.75, "{x}, {y}");
        }
        length += (to[0] - from[0]).hypot(to[1] - from[1]);
    }
    assert!(
        (length / (std::f64::consts::TAU * 80.0) - 1.0).abs() < 0.02,
        "{length}"
    );
}

/// The three periods at the Atari's clock, and the first channel's volume.
fn sample_frame(frame: usize) -> ([usize; 3], u8) {
    let note = [0, 3, 7, 3, 0, 5, 9, 5][frame / 6 % 8] + frame / 192;
    let periods = [
        400 - 20 * note,
        1200 + 40 * (frame / 96 % 3),
        240 + 4 * (frame * frame % 23),
    ];
    (periods, 15 - (frame % 6) as u8)
}

#[test]
fn a_packed_ym_file_plays_in_tune_and_loops_and_lends_a_channel_to_effects() {
    const EFFECT: std::ops::Range<usize> = 300..320;

    let folder = Folder::new();
    folder.write("own/My Song.YM", SONG);
    folder.write(
        "own/music.toml",
        "instruments.flat.volume = '13'\nsounds.beep = 'flat A4:20'",
    );
    let built = folder.build_main(
        "music_play(tune_my_song);
         for (;;) { frame_next(); if (frame_count == 300) sound_effect(sound_beep); }",
    );

    let mut session = booted(&built);
    let registers = |session: &Session| *session.console().probe().psg_registers();
    for _ in 0..3 {
        if registers(&session)[8] == 0 {
            session.next_frame();
        }
    }

    for frame in 0..2 * SONG_FRAMES {
        let place = match frame.checked_sub(SONG_FRAMES) {
            Some(past_end) => SONG_LOOP + past_end % (SONG_FRAMES - SONG_LOOP),
            None => frame,
        };
        let (atari_periods, volume) = sample_frame(place);
        let mut expected = (
            atari_periods.map(|period| period * 3 / 4),
            [volume, 16, 9],
            0x18,
        );
        if EFFECT.contains(&frame) {
            // 440 Hz, without the song's noise.
            expected.0[2] = 213;
            expected.1[2] = 13;
            expected.2 = 0x38;
        }

        let now = registers(&session);
        let periods = [0, 2, 4].map(|low| u16::from_le_bytes([now[low], now[low + 1]]).into());
        let found = (periods, [now[8], now[9], now[10]], now[7]);
        assert_eq!((found, now[13]), (expected, 10), "frame {frame}");
        session.next_frame();
    }
}
