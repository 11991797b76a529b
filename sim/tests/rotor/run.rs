//! `rotor run`, and the small commands.

use std::io::Cursor;

use serde_json::json;

use crate::Folder;
use crate::archives::zip;

/// The width, the height and the RGB bytes.
pub fn decode_png(bytes: &[u8]) -> (usize, usize, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    (info.width as usize, info.height as usize, pixels)
}

fn centre_of(png: &[u8]) -> Vec<u8> {
    let (width, height, pixels) = decode_png(png);
    pixels[3 * (height / 2 * width + width / 2)..][..3].to_vec()
}

/// A PNG of one pixel.
pub fn film(colour: [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&colour)
        .unwrap();
    file
}

/// Hertz, between the first and the last rise of the wave.
pub fn pitch(wav: &[u8]) -> f64 {
    let reader = hound::WavReader::new(wav).unwrap();
    let rate = f64::from(reader.spec().sample_rate);
    let samples = reader.into_samples::<i16>().map(Result::unwrap).enumerate();
    let loud: Vec<_> = samples
        .filter(|(_, sample)| sample.unsigned_abs() > 2000)
        .collect();
    let rises: Vec<_> = loud
        .windows(2)
        .filter(|pair| pair[0].1 < 0 && pair[1].1 > 0)
        .map(|pair| pair[1].0)
        .collect();
    (rises.len() - 1) as f64 * rate / (rises[rises.len() - 1] - rises[0]) as f64
}

#[test]
fn a_run_reports_and_writes_what_was_asked_for() {
    let folder = Folder::new();
    let report = folder.json("run counter.bin --frames 200 --png a.png --svg a.svg --ram a.ram");
    assert_eq!(
        (&report["cycles"], &report["failure"]),
        (&json!(6_000_000), &json!(null))
    );
    assert_eq!(
        report["texts"],
        json!([{ "text": "READY", "y": 64, "x": -32 }])
    );
    assert_eq!(
        report["segments"],
        folder.text("a.svg").matches("<line").count()
    );
    assert!(centre_of(&folder.read("a.png"))[1] > 200);
    let ram = folder.read("a.ram");
    assert!(ram.len() == 1024 && ram[0x3FE..] == [0x73, 0x21] && (50..100).contains(&ram[0x81]));
}

#[test]
fn a_rom_runs_the_same_under_any_extension_and_padding() {
    let folder = Folder::new();
    let expected = folder.json("run counter.bin --frames 150");
    for (name, size, fill, copies) in [
        ("A.BIN", 0x8000, 0xFF, 1),
        ("b.vec", 0x1000, 0, 1),
        ("c", 0x10000, 0xFF, 1),
        ("d", 0x8000, 0xFF, 4),
    ] {
        let mut rom = folder.read("counter.bin");
        rom.resize(size, fill);
        folder.write(name, rom.repeat(copies));
        assert_eq!(
            folder.json(&format!("run {name} --frames 150")),
            expected,
            "{name}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_rom_may_come_through_a_pipe() {
    let folder = Folder::new();
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, &folder.read("counter.bin")).unwrap();
    drop(writer);
    let output = folder
        .command("run /dev/stdin --frames 150 --json")
        .stdin(reader)
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("READY"),
        "{output:?}"
    );
}

#[test]
fn a_script_takes_screenshots_and_fails_with_its_line() {
    let folder = Folder::new();
    // Latin-1 and CRLF.
    folder.write(
        "a.txt",
        b"# caf\xE9\r\nwait until text \"READY\"\r\npress 4\r\nscreenshot \"a b.png\"\r\n\
          expect presses == 2",
    );
    folder.fail(
        "run counter.bin --script a.txt",
        1,
        "a.txt:5: expected presses == 2, but presses is 1",
    );
    assert!(centre_of(&folder.read("a b.png"))[1] > 200);
    folder.fail(
        "run counter.bin --script a.txt --frames 10",
        1,
        "a.txt:2: the time given with --frames ran out",
    );
    let output = folder
        .command("run counter.bin --script a.txt --json --trace")
        .output()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["failure"]["line"],
        5
    );
}

#[test]
fn traces_and_the_profile_use_the_symbols() {
    let folder = Folder::new();
    let calls = folder.succeed("run counter.bin --frames 200 --from 198 --trace");
    let line = calls
        .lines()
        .find(|line| line.contains(r#"Print_Str_d y=64 x=-32 "READY""#))
        .unwrap();
    assert!(
        line.contains("from draw+")
            && line.contains("(counter.asm:")
            && calls.matches("busy for").count() <= 3,
        "{calls}"
    );
    assert!(
        folder
            .succeed("run counter.bin --frames 200 --from 198 --trace instructions")
            .contains("; listen")
    );
    let profile = &folder.json("run counter.bin --frames 200 --profile")["profile"];
    assert_eq!(profile["routines"][0]["name"], "Print_Str_d");
    assert!(
        folder
            .succeed("run counter.bin --frames 200 --profile")
            .contains("1.0  listen")
    );
}

#[test]
fn a_recorded_tone_has_the_pitch_that_its_period_gives() {
    let folder = Folder::new();
    folder.script(
        "counter.bin --wav a.wav --from 160",
        "wait until boot\nhold 1 for 3s",
    );
    let hertz = pitch(&folder.read("a.wav"));
    assert!((hertz - 1_500_000.0 / 16.0 / 213.0).abs() < 0.05, "{hertz}");
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_ends_on_its_last_picture() {
    let folder = Folder::new();
    folder.succeed("run counter.bin --frames 200 --from 100 --height 200 --gif a.gif --png a.png");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (width, _, expected) = decode_png(&folder.read("a.png"));
    let (mut canvas, mut hundredths) = (vec![0; expected.len()], 0);
    for frame in options
        .read_info(Cursor::new(folder.read("a.gif")))
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
    {
        hundredths += frame.delay;
        for (index, pixel) in frame
            .buffer
            .chunks(4)
            .enumerate()
            .filter(|(_, pixel)| pixel[3] != 0)
        {
            let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
            canvas[3 * ((top + index / across) * width + left + index % across)..][..3]
                .copy_from_slice(&pixel[..3]);
        }
    }
    assert!((194..=202).contains(&hundredths), "{hundredths}");
    assert!(
        canvas
            .iter()
            .zip(&expected)
            .all(|(shown, wanted)| shown.abs_diff(*wanted) < 16)
    );
}

#[test]
fn an_overlay_is_found_by_the_roms_name_beside_it_or_in_overlays() {
    let folder = Folder::new();
    let centre = |choice| {
        folder.succeed(&format!(
            "run counter.bin --frames 150 --height 200 --png out.png --overlay {choice}"
        ));
        centre_of(&folder.read("out.png"))
            .iter()
            .map(|&level| level > 100)
            .collect::<Vec<_>>()
    };
    // A screenshot is no overlay, whatever its name.
    folder.succeed("run counter.bin --frames 1 --png counter.png");
    assert_eq!(centre("auto"), [true; 3]);
    folder.write("overlays/COUNTER.PNG", film([255, 0, 0]));
    assert_eq!(centre("auto"), [true, false, false]);
    folder.write("counter.png", film([0, 255, 0]));
    let screenshot = "run counter.bin --frames 1 --png counter.png";
    folder.fail(screenshot, 2, "not overwritten");
    assert_eq!(
        (centre("auto"), centre("none")),
        (vec![false, true, false], vec![true; 3])
    );
}

#[test]
fn an_overlay_is_found_in_the_roms_zip_file_unless_one_is_beside_that() {
    let folder = Folder::new();
    let centre = |cart| {
        folder.succeed(&format!(
            "run {cart} --frames 150 --height 200 --png out.png --overlay auto"
        ));
        Vec::from_iter(
            centre_of(&folder.read("out.png"))
                .iter()
                .map(|&level| level > 100),
        )
    };
    let rom = folder.read("counter.bin");
    let red = film([255, 0, 0]);
    let blue = b"[[shape]]\nrect = [0, 0, 163, 209]\ncolour = '#0000FF'";

    folder.write(
        "one.zip",
        zip(&[("Game/a.bin", &rom), ("Game/A.PNG", &red)]),
    );
    assert_eq!(centre("one.zip"), [true, false, false]);
    folder.write("one.png", film([0, 255, 0]));
    assert_eq!(centre("one.zip"), [false, true, false]);

    let files: [(&str, &[u8]); 7] = [
        ("a.bin", &rom),
        ("overlays/a.png", &red),
        ("b.bin", &rom),
        ("b.overlay.toml", blue),
        ("more/a.bin", &rom),
        ("bad.bin", &rom),
        ("bad.png", b"no picture"),
    ];
    folder.write("all.zip", zip(&files));
    assert_eq!(centre("all.zip/a.bin"), [true, false, false]);
    assert_eq!(centre("all.zip/b.bin"), [false, false, true]);
    assert_eq!(centre("all.zip/more/a.bin"), [true; 3]);
    folder.fail(
        "run all.zip/bad.bin --frames 1 --overlay auto --png out.png",
        2,
        "cannot use all.zip/bad.png as an overlay",
    );
}

#[test]
fn every_bundled_game_draws_and_its_overlay_prints() {
    let folder = Folder::new();
    for game in rotor_cart::GAMES {
        let report = folder.json(&format!(
            "run {} --frames 200 --overlay auto --png a.png",
            game.name.to_uppercase()
        ));
        assert!(
            report["segments"].as_u64().unwrap() > 20 && report["worst_frame"].is_object(),
            "{}",
            game.name
        );
        if game.overlay.is_some() {
            folder.succeed(&format!("overlay {} -o a.svg", game.name));
            assert!(folder.text("a.svg").contains(r#"width="163mm""#));
        }
    }
}

#[test]
fn an_overlay_with_a_key_like_a_levels_is_still_an_overlay() {
    let folder = Folder::new();
    let star = "format = 2\n[figures]\nstar = [{ lines = '0,0 1,1' }]\n\
                [[shape]]\nfigure = 'star'\ncolour = '#FFD25A'";
    let text = "[[shape]]\ntext = 'EXIT'\nat = [9, 9]\nheight = 5\ncolour = '#FFD25A'";
    for overlay in [star, text] {
        folder.write("a.toml", overlay);
        folder.succeed("overlay a.toml -o a.svg");
        assert!(folder.text("a.svg").contains("#FFD25A"));
    }
}

#[test]
fn the_program_describes_itself() {
    let folder = Folder::new();
    assert_eq!(
        folder.succeed("--version"),
        format!("rotor {}\n", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            folder
                .succeed(&format!("completions {shell}"))
                .contains("save-chip")
        );
    }
    assert!(
        folder
            .succeed("settings")
            .contains("settings.toml\nformat = 1")
    );
}

#[test]
fn a_game_of_the_collection_has_its_own_overlay_and_its_own_names() {
    let folder = Folder::new();
    let title = "wait until frame_count == 20\nscreenshot";
    let script = "wait until text \"TURN TO SORT\"\npress right\npress 4\nwait until text \"HELP\"";
    folder.write(
        "a.txt",
        format!("{script}\nexpect well[0] == 0\n{title} inside.png"),
    );
    folder.write(
        "b.txt",
        format!("wait until text \"HELP\"\n{title} alone.png"),
    );

    // A copy of the ROM does as well, with no debug file beside it.
    folder.write("copy.bin", rotor_cart::COLLECTION.rom);
    folder.succeed("run copy.bin --script a.txt --overlay auto --height 200");
    folder.succeed("run numeris --script b.txt --overlay auto --height 200");
    assert!(folder.read("inside.png") == folder.read("alone.png"));

    folder.write("c.txt", format!("{script}\nexpect chosen == 1"));
    folder.fail(
        "run collection --script c.txt",
        1,
        "`chosen` in `numeris`, which is running",
    );
}
