//! What vxcc tells the assembler about a file.

use std::fs;

use crate::{project, read, vxcc};

#[test]
fn numbers_from_the_command_line_reach_assembly_but_give_way_to_its_own() {
    let folder = project();
    let source = "OWN equ 9\n fcb LIVES,MASK,FAST,DOWN,OWN\n ifdef GONE\n fcb 1\n endc\n";
    fs::write(folder.path().join("a.asm"), source).unwrap();

    let flags =
        "-DLIVES=5 -DMASK=0x1F -DFAST -DDOWN=-2 -DOWN=1 -DGONE -UGONE -DTEXT=\"A\" -DF(x)=1";
    vxcc(&folder, &format!("a.asm {flags}"), 0);
    assert_eq!(read(&folder, "a.bin"), [5, 0x1F, 1, 0xFE, 9]);

    vxcc(&folder, &format!("-c a.asm {flags}"), 0);
    vxcc(&folder, "a.o -o b.bin -DLIVES=6", 0);
    assert_eq!(read(&folder, "b.bin"), read(&folder, "a.bin"));
}

#[test]
fn an_include_is_found_through_folders_in_any_letter_case() {
    let folder = project();
    fs::create_dir_all(folder.path().join("Tunes/Old")).unwrap();
    fs::write(folder.path().join("Tunes/Old/ONE.I"), " fcb 7\n").unwrap();
    fs::write(
        folder.path().join("a.asm"),
        " include \"tunes/../TUNES/old/one.i\"\n",
    )
    .unwrap();

    vxcc(&folder, "a.asm", 0);
    assert_eq!(read(&folder, "a.bin"), [7]);
}

#[test]
fn a_files_name_and_folder_tell_its_syntax_unless_a_flag_does() {
    let folder = project();
    let bytes_of = |name: &str, flags: &str| {
        fs::write(folder.path().join(name), " lda $10\n lda $D000\n").unwrap();
        vxcc(&folder, &format!("{name} -o a.bin {flags}"), 0);
        read(&folder, "a.bin")
    };
    let lwasm = [0x96, 0x10, 0xB6, 0xD0, 0];

    assert_eq!(bytes_of("a.asm", ""), lwasm);
    assert_eq!(bytes_of("a.AS9", ""), [0xB6, 0, 0x10, 0xB6, 0xD0, 0]);

    fs::write(folder.path().join("GameProjectProperty.xml"), "").unwrap();
    assert_eq!(bytes_of("a.asm", ""), [0xB6, 0, 0x10, 0x96, 0]);
    assert_eq!(bytes_of("a.asm", "--syntax lwasm"), lwasm);
}

#[test]
fn a_source_that_only_another_syntax_takes_is_refused_with_advice() {
    let folder = project();
    fs::write(folder.path().join("a.asm"), "twice nop\ntwice rts\n").unwrap();

    assert!(vxcc(&folder, "a.asm", 1).contains("give --syntax as09"));
    assert!(vxcc(&folder, "a.asm --syntax as09", 0).contains("warning: `twice` is defined twice"));
}

#[test]
fn ram_is_counted_only_where_it_is_reserved() {
    let folder = project();
    for (variable, expected) in [
        ("lives equ $C880", "RAM not counted"),
        (" org $C880\nlives rmb 3", "RAM 3 of 874 bytes"),
    ] {
        let source = format!("{variable}\n org 0\n lda lives\n");
        fs::write(folder.path().join("a.asm"), source).unwrap();
        let said = vxcc(&folder, "-V a.asm", 0);
        assert!(said.contains(expected), "{said}");
    }
}
