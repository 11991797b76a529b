//! Cartridges in ZIP files.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::{COUNTER, Folder};

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in files {
        let file = archive.new_file(*name);
        let file = file.compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(contents).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// Changes the first file's record in the archive's directory.
fn with_field(archive: &[u8], offset: usize, value: &[u8]) -> Vec<u8> {
    let record = archive.windows(4).position(|mark| mark == b"PK\x01\x02");
    let mut changed = archive.to_vec();
    changed[record.unwrap() + offset..][..value.len()].copy_from_slice(value);
    changed
}

#[test]
fn every_command_takes_the_rom_in_a_zip_file() {
    let folder = Folder::new();
    let rom = rotor_cart::GAMES[0].rom;
    let files = [
        ("read me.txt", &b"Have fun"[..]),
        ("Game/GAME.VEC", rom),
        ("__MACOSX/Game/._GAME.VEC", b"Finder"),
    ];
    folder.write("game.zip", zip(&files));

    folder.script("game.zip", "wait until text \"PRESS 4\"");
    folder.succeed("check game.zip --frames 300");
    folder.succeed("overlay game.zip -o overlay.svg");
    folder.succeed("image game.zip --chip 27C256 -o chip.bin");
    assert!(folder.read("chip.bin").starts_with(rom));

    folder.write(
        "counter.zip",
        zip(&[("a.bin", &folder.read("counter.bin"))]),
    );
    folder.write(
        "plain.toml",
        "[[shape]]\nrect = [0, 0, 163, 3]\ncolour = '#FF0000'",
    );
    folder.succeed("print counter.zip --overlay plain.toml -o paper");
}

#[test]
fn another_programs_zip_file_opens_stored_or_deflated() {
    let folder = Folder::new();
    folder.write("two.zip", include_bytes!("../samples/info-zip.zip"));
    for name in ["stored.bin", "deflated.bin"] {
        folder.script(&format!("two.zip/{name}"), "wait until text \"READY\"");
    }
}

#[test]
fn one_of_several_roms_must_be_named() {
    let folder = Folder::new();
    folder.build("other", &COUNTER.replace("READY", "OTHER"));
    let roms = [folder.read("counter.bin"), folder.read("other.bin")];
    let archive = zip(&[("a.bin", &roms[0]), ("more/b.bin", &roms[1])]);
    folder.write("all.zip", &archive);

    let advice = "holds 2 ROMs (a.bin, more/b.bin): name one, as in \"all.zip/a.bin\"";
    folder.fail("run all.zip", 2, advice);
    folder.fail("run all.zip/c.bin", 2, "all.zip has no c.bin");
    for name in ["all.zip/more/b.bin", "all.zip/More/B.BIN"] {
        folder.script(name, "wait until text \"OTHER\"");
    }

    folder.fail(
        "image all.zip/a.bin --chip 27C256 -o all.zip",
        2,
        "one of the inputs",
    );
    assert_eq!(folder.read("all.zip"), archive);
}

#[test]
fn a_bad_zip_file_is_refused_with_its_cause() {
    const FLAGS: usize = 8;
    const METHOD: usize = 10;
    const CRC: usize = 16;
    const SIZE: usize = 24;

    let folder = Folder::new();
    let good = zip(&[("a.bin", &folder.read("counter.bin"))]);
    let huge = zip(&[("a.bin", &vec![0; 1 << 20])]);
    for (archive, cause) in [
        (zip(&[]), "holds no ROM"),
        (zip(&[("inner.zip", &good)]), "holds no ROM"),
        (good[..good.len() / 2].to_vec(), "is a damaged ZIP archive"),
        (with_field(&good, FLAGS, &[1]), "needs a password"),
        (with_field(&good, METHOD, &[14]), "only Deflate"),
        (
            with_field(&good, CRC, &[0; 4]),
            "a.bin from bad.zip: it is damaged",
        ),
        (with_field(&huge, SIZE, &[0, 1, 0, 0]), "it is damaged"),
        (b"7z\xBC\xAF\x27\x1C\0\x04".into(), "is a 7-Zip archive"),
        (huge, "it has 1048576 bytes"),
    ] {
        folder.write("bad.zip", archive);
        folder.fail("run bad.zip", 2, cause);
    }
}
