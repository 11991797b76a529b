//! The Vectrex headers and libraries, on the console with the free BIOS.

use crate::support::{bios, build};
use rotor_compiler_tests::folder;
use vectrex_compiler::Options;
use vectrex_harness::{Controller, Session};

/// Runs `frame` once a frame, until the second has been drawn.
fn start(globals: &str, frame: &str) -> Session {
    let source = format!(
        "#include <vectrex.h>\n{globals}\nint main(void) {{ for (;;) {{ Wait_Recal(); {frame} }} }}"
    );
    session_for(&source)
}

fn session_for(source: &str) -> Session {
    let options = Options {
        warnings_are_errors: true,
        ..Options::default()
    };
    let cartridge = build(&[("a.c", source)], &options);
    let mut session = Session::new(&cartridge.image, bios()).unwrap();
    session.add_symbols(&cartridge.symbols).unwrap();
    session.boot().unwrap();
    session.run_frames(3);
    session
}

#[test]
fn each_declared_entry_is_at_the_address_of_its_name() {
    let symbols: vectrex_asm::SymbolFile =
        rotor_rom::build_bios(&rotor_files::Disk, &folder("../../cart"))
            .unwrap()
            .symbols
            .parse()
            .unwrap();
    let header =
        std::fs::read_to_string(folder("../../xtask/compiler/include/vectrex/entries.h")).unwrap();
    let declared: Vec<_> = header
        .split(';')
        .filter_map(|declaration| declaration.split_once("__entry(0x"))
        .collect();
    assert!(declared.len() > 120);
    for (prototype, rest) in declared {
        let name = prototype
            .rsplit_once('(')
            .unwrap()
            .0
            .rsplit(' ')
            .next()
            .unwrap();
        let name = if name == "Init_Music_x" {
            "Init_Music_dft"
        } else {
            name
        };
        assert_eq!(
            symbols.get(name).map(|symbol| symbol.address),
            u16::from_str_radix(&rest[..4], 16).ok(),
            "{name}"
        );
    }
}

#[test]
fn counts_are_of_lines_and_dots() {
    let list = "const int8_t pairs[] = {10, 0, 0, 10, -10, 0, 0, -10};";
    let strokes = |drawing| {
        start(
            list,
            &format!("intensity(100); set_scale(50); move(5, 5); {drawing}"),
        )
        .strokes()
        .len()
    };
    assert_eq!(
        [
            strokes("lines(3, pairs);"),
            strokes("dots(3, pairs);"),
            strokes("lines(0, pairs);"),
            strokes("line(9, 9);")
        ],
        [3, 3, 0, 1]
    );
}

#[test]
fn c_strings_print_and_short_ones_are_padded() {
    let session = start(
        "",
        "intensity_a(100); print_str_c(0, 0, \"HELLO\"); print_str_c(-20, 0, \"7\");",
    );
    assert_eq!(
        session
            .texts()
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>(),
        ["HELLO", "7 "]
    );
}

#[test]
fn a_long_c_string_stops_at_63_characters() {
    let frame = format!(
        "intensity_a(100); set_text_size(-4, 20); print_str_c(0, -128, \"{}\");",
        "A".repeat(70)
    );
    assert_eq!(
        start("", &frame)
            .texts()
            .map(|line| line.text.len())
            .collect::<Vec<_>>(),
        [63]
    );
}

#[test]
fn the_stick_and_buttons_read_as_named() {
    let frame = "ways = read_joystick(1); controller_check_buttons(); held = \
                 controller_button_1_3_held(); edges += controller_joystick_1_leftChange();";
    let mut session = start("uint8_t ways, held, edges;", frame);
    session.hold(
        Controller::LEFT
            .with(Controller::UP)
            .with(Controller::button(3)),
    );
    session.run_frames(5);
    assert_eq!(
        ["ways", "held", "edges"].map(|name| session.value(name).unwrap()),
        [4 | 1, 4, 1]
    );
}

#[test]
fn music_leaves_the_direct_page_and_the_callers_variables_alone() {
    let frame = "uint8_t at; if (!played++) play_music(vx_music_1); for (at = 0; at < 2; at++) { \
                 update_audio(); do_sound(); Intensity_7F(); Moveto_d(9, 9); Dot_here(); }";
    let session = start("uint8_t played;", frame);
    assert_eq!(
        (session.strokes().len(), session.console().ram()[0x56]),
        (2, 0x80)
    );
}

#[test]
fn seed_refresh_and_hits_reach_the_bios() {
    let frame = "random_seed(0x12, 0x34, 0x56); first = random(); set_refresh(0x7654);
                 inside = Obj_Hit(5, 5, 0x0A0A, 0x0C0E); outside = Obj_Hit(5, 5, 0x0A0A, 0x0C10);";
    let session = start("uint8_t first, inside, outside;", frame);
    assert_eq!(
        ["first", "inside", "outside"].map(|name| session.value(name).unwrap()),
        [0x25, 1, 0]
    );
    assert_eq!(session.console().ram()[0x3D..0x3F], [0x54, 0x76]);
}

#[test]
fn a_program_may_reuse_the_librarys_names() {
    let session = start(
        "int line; enum { noise = 9 }; static int move(int by) { return by + noise; }",
        "line = move(1);",
    );
    assert_eq!(session.value("line").unwrap(), 10);
}

#[test]
fn the_first_cartridge_of_the_docs_draws_and_moves() {
    let page = std::fs::read_to_string(folder("../../docs/first-cartridge.md")).unwrap();
    let block = |language: &str| {
        page.split_once(&format!("```{language}\n"))
            .unwrap()
            .1
            .split_once("```")
            .unwrap()
            .0
    };
    let mut session = session_for(block("c"));
    assert_eq!(session.strokes().len(), 4);
    let before = session.strokes()[0].from.x;
    session.hold(Controller::RIGHT);
    session.run_frames(10);
    assert!(session.strokes()[0].from.x > before);
}
