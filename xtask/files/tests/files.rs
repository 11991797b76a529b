use std::fs;
use std::io::Write;

use rotor_files::{Output, decode, read, write};

#[test]
fn text_is_the_same_however_it_was_saved() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        Vec::from_iter("\u{FEFF}é\r\n\r\nb".encode_utf16().flat_map(unit))
    };
    for saved in [
        &b"\xC3\xA9\n\nb"[..],
        b"\xEF\xBB\xBF\xC3\xA9\r\n\r\nb",
        b"\xE9\r\rb\x1A",
        b"\xE9\r\r\n\r\r\nb",
        &utf16(u16::to_le_bytes),
        &utf16(u16::to_be_bytes),
    ] {
        assert_eq!(decode(saved), "é\n\nb", "{saved:?}");
    }
}

#[test]
fn a_file_may_fill_its_limit_but_not_pass_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big");
    write(&path, vec![0; 1 << 20]).unwrap();
    assert_eq!(read(&path, 1).unwrap().len(), 1 << 20);
    write(&path, vec![0; (1 << 20) + 1]).unwrap();
    assert!(
        read(&path, 1)
            .unwrap_err()
            .to_string()
            .ends_with("big is larger than 1 MiB")
    );
}

#[test]
fn an_abandoned_output_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    write(&path, "old").unwrap();
    Output::create(&path)
        .unwrap()
        .file()
        .unwrap()
        .write_all(b"new")
        .unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
}
