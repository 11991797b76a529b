use std::fs;
use std::io::Write;

use rotor_files::{Output, read, write};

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
