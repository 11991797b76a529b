//! The game library, art and music, on the command line.

use std::fs;

use tempfile::TempDir;

use crate::{project, read, vxcc};

const SHIP: &str = "<svg xmlns='http://www.w3.org/2000/svg'><path d='M0 40L20 0 40 40'/></svg>";
const SHIP_GAME: &str = "#include <vectrex/game.h>\n#include \"assets.h\"\n\
    void input_read(void) {}\n\
    int main(void) { for (;;) { frame_next(); input_read(); draw_figure(0, 0, art_ship); } }\n";

fn ship_project() -> TempDir {
    let folder = project();
    fs::create_dir(folder.path().join("art")).unwrap();
    fs::write(folder.path().join("art/ship.svg"), SHIP).unwrap();
    fs::write(folder.path().join("ship.c"), SHIP_GAME).unwrap();
    fs::write(folder.path().join("logo.svg"), "not used, and so not read").unwrap();
    folder
}

#[test]
fn art_is_an_input_of_whole_builds_and_of_separate_ones() {
    let folder = ship_project();
    let said = vxcc(&folder, "ship.c art/ship.svg --verbose --deps -g", 0);
    assert!(
        said.contains("  art_ship: ") && said.contains("14 by 14 steps, in 3 lines"),
        "{said}"
    );

    let rule = String::from_utf8(read(&folder, "ship.d")).unwrap();
    assert_eq!(rule, "ship.bin: art/ship.svg ship.c\n");

    vxcc(&folder, "-c ship.c art/ship.svg", 0);
    assert!(vxcc(&folder, "ship.o art/ship.svg --verbose", 0).contains("art_ship"));
}

#[test]
fn faults_in_art_name_their_file() {
    let folder = ship_project();
    assert!(vxcc(&folder, "ship.c art/shop.svg", 2).contains("cannot read art/shop.svg"));

    fs::write(folder.path().join("Ship.svg"), "<svg").unwrap();
    assert!(vxcc(&folder, "ship.c", 1).contains("Ship.svg: it is not an SVG"));
    fs::write(folder.path().join("Ship.svg"), "<g>".repeat(100_000)).unwrap();
    assert!(vxcc(&folder, "ship.c", 1).contains("over 5000 nodes"));
    fs::write(folder.path().join("Ship.svg"), SHIP).unwrap();
    assert!(vxcc(&folder, "ship.c art/ship.svg", 1).contains("both give `art_ship`"));

    fs::write(folder.path().join("a.art.toml"), "version = 2\nnew = 1").unwrap();
    assert!(vxcc(&folder, "ship.c", 1).contains("a.art.toml: the file has format version 2"));
}

#[test]
fn headers_are_written_for_editors_but_never_over_the_users_own() {
    let folder = ship_project();
    for _ in 0..2 {
        vxcc(&folder, "ship.c art/ship.svg --headers made", 0);
    }
    let assets = String::from_utf8(read(&folder, "made/assets.h")).unwrap();
    assert!(assets.contains("art_ship[]") && assets.contains("art_logo[]"));

    assert_eq!(read(&folder, "made/string.h"), read(&folder, "made/cmoc.h"));

    vxcc(&folder, "-E game.c -std=gcc6809 --headers gcc", 0);
    assert_eq!(
        read(&folder, "gcc/vectrex.h"),
        read(&folder, "gcc/gcc6809/vectrex.h")
    );
    assert_ne!(
        read(&folder, "gcc/vectrex.h"),
        read(&folder, "made/vectrex.h")
    );
    assert!(!folder.path().join("gcc/vectrex/game.h").exists());

    fs::write(folder.path().join("cmoc.h"), "/* mine */").unwrap();
    assert!(vxcc(&folder, "game.c --headers .", 2).contains("cmoc.h was not written by vxcc"));
    assert_eq!(read(&folder, "cmoc.h"), b"/* mine */");
}

#[test]
fn the_librarys_header_is_suggested_where_it_is_missing_or_misspelt() {
    let folder = project();
    for (source, hint) in [
        (
            "int main(void) { frame_next(); }",
            "named `frame_next`; add `#include <vectrex/game.h>`",
        ),
        (
            "#include <vectrex/gmae.h>",
            "did you mean `vectrex/game.h`?",
        ),
        ("#include \"sise.h\"", "did you mean `size.h`?"),
    ] {
        fs::write(folder.path().join("a.c"), source).unwrap();
        let said = vxcc(&folder, "a.c", 1);
        assert!(said.contains(hint), "{said}");
    }
}
