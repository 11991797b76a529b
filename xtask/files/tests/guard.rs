use std::fs;

use rotor_files::{FileKind, Guard};

const KINDS: [FileKind; 12] = [
    FileKind::Rom,
    FileKind::Ram,
    FileKind::Png,
    FileKind::Gif,
    FileKind::Wav,
    FileKind::Svg,
    FileKind::State,
    FileKind::Recording,
    FileKind::Object,
    FileKind::Symbols,
    FileKind::Assembly,
    FileKind::Text,
];

#[test]
fn a_file_is_replaced_only_by_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let cases: &[(&str, &[u8], &[FileKind])] = &[
        ("empty.c", b"", &KINDS),
        ("b2.c", b"int main(void);\n", &[]),
        ("wide.h", b"\xFF\xFEi\0n\0t\0", &[]),
        ("LEVEL.TOML", b"name = \"A\"\n", &[]),
        ("save.json", b"{\"rotor_save\": 1}", &[]),
        ("games.bin", b"PK\x03\x04\0\0", &[]),
        ("notes", b"Some caf\xE9\r\n", &[FileKind::Text]),
        ("draw.asm", b" rts\n", &[]),
        ("Makefile", b"all: game.bin\n", &[]),
        ("game.png", b"g GCE 2026\x80", &[FileKind::Rom]),
        ("bios.bin", &[0; 8192], &[FileKind::Rom]),
        ("dump.bin", &[0; 1024], &[FileKind::Rom, FileKind::Ram]),
        ("chip.mot", b"S00A000056454354524558D4\n", &[FileKind::Rom]),
        ("shot", b"\x89PNG\r\n\x1A\n", &[FileKind::Png]),
        ("damaged.gif", b"\0\0", &[FileKind::Rom, FileKind::Gif]),
        (
            "best.state",
            b"# Rotor recording 1\n",
            &[FileKind::Recording],
        ),
    ];
    for (name, contents, expected) in cases {
        let path = folder.path().join(name);
        fs::write(&path, contents).unwrap();
        let mut admitted = KINDS.to_vec();
        admitted.retain(|&kind| Guard::default().claim(&path, kind).is_ok());
        assert_eq!(admitted, *expected, "{name}");
    }
}

#[test]
fn an_input_is_known_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("a.png");
    fs::write(&input, b"\x89PNG").unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    let mut names = vec!["a.png", "sub/../a.png"];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&input, folder.path().join("link.png")).unwrap();
    names.extend(cfg!(unix).then_some("link.png"));

    for name in names {
        let outcome = Guard::new([&input]).write(&folder.path().join(name), FileKind::Png, "new");
        assert!(
            outcome
                .unwrap_err()
                .to_string()
                .contains("one of the inputs")
        );
    }
    assert_eq!(fs::read(&input).unwrap(), b"\x89PNG");
}

#[test]
fn two_kinds_of_output_cannot_share_a_new_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut guard = Guard::default();
    let path = folder.path().join("out");
    guard.claim(&path, FileKind::Png).unwrap();
    guard.claim(&path, FileKind::Png).unwrap();
    let error = guard.claim(&path, FileKind::Svg).unwrap_err();
    assert!(error.to_string().contains("named for two outputs"));
}
