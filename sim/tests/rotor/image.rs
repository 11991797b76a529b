//! `rotor image`.

use std::process::Command;

use crate::Folder;

const CHIPS: [(&str, usize); 12] = [
    ("2764", 8),
    ("27128", 16),
    ("27c256", 32),
    ("W27C512", 64),
    ("AT28C256", 32),
    ("SST39SF010A", 128),
    ("39sf020", 256),
    ("AT29C256", 32),
    ("27C010", 128),
    ("M27C2001", 256),
    ("27C040", 512),
    ("SST39SF040", 512),
];

/// A header, and bytes that do not repeat with any power of two.
fn rom(size: usize) -> Vec<u8> {
    b"g GCE 2026\x80\xFF\x8F\0"
        .iter()
        .copied()
        .chain((1..=251).cycle())
        .take(size)
        .collect()
}

#[test]
fn the_rom_is_padded_to_a_power_of_two_and_repeated() {
    let folder = Folder::new();
    folder.write("game.bin", rom(5000));
    let copy = [rom(5000), vec![0xFF; 8192 - 5000]].concat();
    for (chip, kib) in CHIPS {
        folder.succeed(&format!("image game.bin --chip {chip} -o out.bin"));
        assert!(folder.read("out.bin") == copy.repeat(kib / 8), "{chip}");
    }
}

#[test]
fn the_checksums_and_text_formats_are_the_usual_ones() {
    let folder = Folder::new();
    folder.write("game.bin", rom(16));
    // From Python's sum() and zlib.crc32().
    let report = folder.json("image game.bin --chip 2764 -o out.HEX");
    assert_eq!(
        (&report["sum"], &report["crc32"]),
        (&"0008A200".into(), &"FCDCAF44".into())
    );
    assert!(
        folder
            .text("out.HEX")
            .starts_with(":10000000672047434520323032368")
    );
    assert!(folder.text("out.HEX").ends_with("\n:00000001FF\n"));
    folder.succeed("image game.bin --chip 2764 --format srec -o out.txt");
    assert!(
        folder
            .text("out.txt")
            .ends_with("\nS5030200FA\nS9030000FC\n")
    );
}

#[test]
fn a_rom_that_does_not_fit_is_refused_with_the_chips_that_would_do() {
    let folder = Folder::new();
    folder.write("game.bin", rom(16_385));
    folder.fail(
        "image game.bin --chip 27128 -o out.bin",
        1,
        "fits these: 27C256, 27C512, 28C256, 29C256, 27C010, ",
    );
    assert!(!folder.path("out.bin").exists());
    folder.write("padded.bin", [rom(8192), vec![0xFF; 24_576]].concat());
    folder.succeed("image padded.bin --chip 2764 -o out.bin");
}

#[test]
fn a_banked_rom_keeps_its_banks_and_linker_padding_is_dropped() {
    let folder = Folder::new();
    let banked = [rom(32_768), rom(100), vec![0xFF; 32_668]].concat();
    folder.write("banked.bin", &banked);
    folder.succeed("image banked.bin --chip SST39SF010A -o out.bin");
    assert!(folder.read("out.bin") == banked.repeat(2));
    folder.write(
        "padded.bin",
        [rom(32_768), vec![0; 0x4880], vec![7; 10]].concat(),
    );
    folder.succeed("image padded.bin --chip 27C256 -o out.bin");
    assert!(folder.read("out.bin") == rom(32_768));
}

#[test]
fn image_and_burn_take_the_banking_that_the_error_suggests() {
    let folder = Folder::new();
    folder.write("game.bin", rom(0x10000));
    folder.fail(
        "image game.bin --chip 27C512 -o out.bin",
        1,
        "try --banking flat",
    );
    folder.succeed("image game.bin --chip 27C512 -o out.bin --banking flat");
    assert!(folder.read("out.bin").starts_with(&rom(0xC000)));
    folder.succeed(
        "burn game.bin --chip 27C512 --banking flat --dry-run --force --frames 1 --power-ons 1",
    );
}

#[test]
fn an_image_of_several_games_is_known_for_one() {
    let folder = Folder::new();
    folder.succeed("image rotor numeris timewaste labyrinth --chip 27C020 -o four.bin");

    let said = folder.succeed("image four.bin --chip 27C010 -o again.bin");
    assert!(
        said.contains("high  high  four.bin, bank 3") && !said.contains("PB6"),
        "{said}"
    );
    assert_eq!(folder.read("again.bin").repeat(2), folder.read("four.bin"));
    folder.fail("check four.bin", 2, "a chip's image of 4 games");
}

#[test]
fn each_setting_of_the_switches_shows_the_rom_that_is_printed_for_it() {
    let folder = Folder::new();
    for (name, size) in [("a.bin", 5000), ("b.bin", 32_768), ("c.bin", 20_000)] {
        folder.write(name, rom(size));
    }
    let command = "image a.bin b.bin c.bin --chip 27C040 -o out.bin";
    let said = folder.succeed(command);
    assert!(
        said.contains("join pin 3 (A15) to a switch") && said.contains("tie pin 31 (A18) high")
    );
    assert!(
        said.contains("A16   A15   starts") && said.contains("high  low   c.bin"),
        "{said}"
    );

    let report = folder.json(command);
    let image = folder.read("out.bin");
    let settings = report["switches"].as_array().unwrap();
    assert_eq!((image.len(), settings.len()), (512 * 1024, 4));
    for setting in settings {
        let weight = |line: u32| usize::from(setting[format!("A{line}")] == "high") << line;
        let expected = folder.read(setting["cartridge"].as_str().unwrap());
        for upper_lines in 0..4 {
            let start = (upper_lines << 17) + weight(16) + weight(15);
            assert!(image[start..].starts_with(&expected), "{setting}");
        }
    }

    folder.fail(
        "image a.bin b.bin c.bin --chip 27C512 -o x.bin",
        1,
        "fits these: 27C010, ",
    );
    folder.fail(
        "image a.bin collection --chip 27C040 -o x.bin",
        1,
        "needs a chip of its own",
    );
    folder.fail(
        "image a.bin b.bin --chip 27C512 -o b.bin",
        2,
        "is one of the inputs",
    );
}

#[test]
fn the_wiring_advice_suits_the_rom() {
    let folder = Folder::new();
    folder.write("plain.bin", rom(5000));
    folder.write("wide.bin", rom(40_000));
    let advice = |cart| folder.succeed(&format!("image {cart} --chip 27C512 -o out.bin"));

    assert!(advice("plain.bin").contains("tie pin 1 (A15) high"));
    assert!(advice("collection").contains("join pin 1 (A15) to connector pin 35 (PB6)"));
    assert!(advice("collection").contains("pull PB6 up to +5 V"));
    assert!(advice("collection").contains("the service screen sums only"));
    let wide = advice("wide.bin");
    assert!(wide.contains("join pin 1 (A15) to connector pin 16") && wide.contains("A14 AND A15"));
    assert!(!wide.contains("PB6") && !wide.contains("high"), "{wide}");
    assert!(folder.read("out.bin").starts_with(&rom(40_000)));
}

#[test]
fn bad_requests_name_their_cause() {
    let folder = Folder::new();
    folder.write("text.bin", "hello");
    folder.fail(
        "image text.bin --chip 2764 -o out.bin",
        1,
        "not a Vectrex cartridge",
    );
    folder.fail(
        "image counter.bin --chip 27C080 -o out.bin",
        2,
        "choose one of 2764, 27128",
    );
    folder.fail(
        "image counter.bin --chip 2764 -o ./counter.bin",
        2,
        "is one of the inputs",
    );
    folder.fail(
        "image counter.bin --chip 2764 -o missing/out.bin",
        2,
        "cannot write",
    );
}

#[test]
#[ignore = "needs srec_cat"]
fn srec_cat_reads_back_every_image() {
    let folder = Folder::new();
    folder.write("game.bin", rom(5000));
    for (chip, _) in CHIPS {
        folder.succeed(&format!("image game.bin --chip {chip} -o out.bin"));
        for (format, flag) in [
            ("hex", "-intel"),
            ("srec", "-motorola"),
            ("s37", "-motorola"),
        ] {
            folder.succeed(&format!("image game.bin --chip {chip} -o out.{format}"));
            let output = Command::new("srec_cat")
                .arg(folder.path(&format!("out.{format}")))
                .args([flag, "-o", "-", "-binary"])
                .output()
                .unwrap();
            assert_eq!(
                String::from_utf8_lossy(&output.stderr),
                "",
                "{chip} {format}"
            );
            assert!(output.stdout == folder.read("out.bin"), "{chip} {format}");
        }
    }
}
