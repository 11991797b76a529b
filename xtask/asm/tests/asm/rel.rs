//! The object files of ASxxxx.

use vectrex_asm::{Diagnostic, Memory, Options, assemble, link, no_includes, rel_to_assembly};

const USER: &str = " section start\n import play\n export far\nfar jsr play\n endsection";

/// Written for this test, from the format. A `T` line has an address and bytes, and the `R` line
/// after it says which of them to relocate, and how.
///
/// ```text
///         .area .bss
///         .blkb 1
/// count:: .blkb 1
///         .area .text
/// play::  ldx #count
///         ldb #>count
///         stb *count
///         lbra far
///         bne far
/// ```
const REL: &str = "XH2
S far Ref0000
A .bss size 2 flags 0
S count Def0001
A .text size C flags 0
S play Def0000
T 00 00 8E 00 01 C6 00 01
R 00 00 00 01 01 03 00 00 0D 06 00 00
T 00 05 D7 00 01 16 00 00
R 00 00 00 01 20 03 00 00 C1 06 00 00
T 00 0A 26 00 00
R 00 00 00 01 C0 03 00 00
";

fn link_with(user: &str, rel: &str) -> Result<Vec<u8>, Vec<Diagnostic>> {
    let text = rel_to_assembly("player.rel", rel).map_err(|error| vec![*error])?;
    let as_library = Options {
        library: true,
        ..Options::default()
    };
    let objects = [
        assemble("user.asm", user, &Options::default(), &mut no_includes)?,
        assemble("player.rel", &text, &as_library, &mut no_includes)?,
    ];
    Ok(link(&objects, &Memory::CARTRIDGE)?.image)
}

#[test]
fn every_kind_of_relocation_is_applied() {
    // By the data sheet, with `play` at $0003 and `count` at $C881.
    let expected = [
        0xBD, 0x00, 0x03, 0x8E, 0xC8, 0x81, 0xC6, 0xC8, 0xD7, 0x81, 0x16, 0xFF, 0xF3, 0x26, 0xF1,
    ];
    assert_eq!(link_with(USER, REL).unwrap(), expected);
    assert_eq!(link_with(" rts", REL).unwrap(), [0x39]);
}

#[test]
fn a_file_that_has_lost_lines_of_code_is_refused() {
    let starts = REL.match_indices(['T', 'R']).map(|(start, _)| start);
    for length in starts.skip(1).chain([0]) {
        let errors = link_with(USER, &REL[..length]).unwrap_err();
        assert!(errors[0].message.contains("is cut short"), "{length}");
    }
}

#[test]
fn damage_is_an_error_at_its_line_and_never_a_panic() {
    let errors = link_with(USER, &REL.replace("size C", "size 2")).unwrap_err();
    assert!(errors[0].message.contains("damaged"), "{}", errors[0]);
    assert!(errors[0].place.as_ref().unwrap().text.starts_with("R "));

    for position in 0..REL.len() {
        for replacement in ["", "F", " ", "\n"] {
            let damaged = [&REL[..position], replacement, &REL[position + 1..]].concat();
            if let Err(errors) = link_with(USER, &damaged) {
                assert!(errors[0].is_error());
            }
        }
    }
}
