//! The debug files of whole builds, and what is done with damaged ones.

use crate::support::with_each_game;
use rotor_compiler_tests::{LEVELS, build_texts, c_files, folder, options, usual_dialect};
use vectrex_compiler::{Cartridge, Dialect, Memory, Optimisation, Options};
use vectrex_spec::debug::{DebugFile, DebugFileError};
use vectrex_spec::source::{Place, ScopeKind, Shape};

const VERSION_1: &str = include_str!("debug-1-g.dbg");
const SAMPLE: &str = include_str!("debug-2-g.dbg");

/// Builds with and without `-g`, and gives the debug file as it reads back.
fn described(options: &Options, build: impl Fn(&Options) -> Cartridge) -> DebugFile {
    let plain = build(options);
    let described = build(&Options {
        debug_info: true,
        ..options.clone()
    });
    assert!(plain.image == described.image, "-g has changed the ROM");
    assert_eq!(plain.debug.build, None);

    let file: DebugFile = described.debug.to_string().parse().unwrap();
    assert!(file == described.debug);
    file
}

#[test]
#[ignore = "takes a while"]
fn slow_the_games_are_the_same_with_debug_info() {
    with_each_game(|game, sources| {
        for optimisation in LEVELS {
            let options = Options {
                include_folders: sources.include_folders.clone(),
                optimisation,
                memory: Memory::WIDE_CARTRIDGE,
                ..Options::default()
            };
            let file = described(&options, |options| {
                vectrex_compiler::build(&sources.files, options, sources).unwrap()
            });
            assert!(file.parts[0].source.statements.len() > 100, "{game}");
        }
    });
}

fn describe_test_programs(level: Optimisation) {
    for path in c_files(&folder("programs")) {
        let source = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        described(&options(usual_dialect(&source), level), |options| {
            build_texts(&[("program.c", &source)], options).unwrap()
        });
    }
}

#[test]
fn the_test_programs_are_the_same_with_debug_info() {
    describe_test_programs(Optimisation::Full);
}

#[test]
#[ignore = "takes a while"]
fn slow_the_test_programs_are_the_same_with_debug_info_at_lower_levels() {
    describe_test_programs(Optimisation::None);
    describe_test_programs(Optimisation::Basic);
}

#[test]
fn each_bank_has_its_own_functions_and_tables() {
    let source = "
        int total;
        #pragma vx_bank 0
        const char steps[] = {1, 2, 3};
        int low(int n) { int sum = steps[n]; return total += sum; }
        #pragma vx_bank 1
        int main(void) { int got = low(total); return got + low(1); }";
    let options = Options {
        memory: Memory::BANKED_CARTRIDGE,
        ..options(Dialect::Cmoc, Optimisation::None)
    };
    let file = described(&options, |options| {
        build_texts(&[("game.c", source)], options).unwrap()
    });

    let mut contents = Vec::new();
    for part in &file.parts {
        let mut names: Vec<_> = part
            .source
            .globals
            .iter()
            .map(|global| &*global.name)
            .collect();
        for scope in &part.source.scopes {
            if let ScopeKind::Function { name } = &scope.kind {
                let symbol = part.symbols.get(&format!("_{name}")).unwrap();
                assert_eq!(
                    scope.code,
                    vec![symbol.address..symbol.address + symbol.size; 1]
                );
                names.push(name);
            }
            names.extend(scope.variables.iter().map(|local| &*local.name));
        }
        contents.push((part.bank, names.join(" ")));
    }
    let expected = [
        (None, "total"),
        (Some(0), "steps low n sum"),
        (Some(1), "main got"),
    ];
    assert_eq!(
        contents,
        expected.map(|(bank, names)| (bank, names.to_owned()))
    );
}

#[test]
fn one_store_for_two_lines_has_both() {
    let source = "struct point { char x, y; } a, b; volatile char port;
        __attribute__((noinline)) void put(struct point *p, char y, char x) {
            p->y = y;
            p->x = x;
        }
        int main(void) { put(&a, port, port); put(&b, port, port); return a.y + a.x + b.y + b.x; }";
    let file = described(&options(Dialect::Cmoc, Optimisation::Full), |options| {
        build_texts(&[("game.c", source)], options).unwrap()
    });

    let part = &file.parts[0];
    let mut twins = part.source.scopes.iter().flat_map(|scope| &scope.twins);
    let twin = twins.find(|twin| twin.function == "put").unwrap();
    let own = part.symbols.line_at(twin.code.start);
    assert_eq!((own, twin.line), (Some(("game.c", 3)), 4));
}

#[test]
fn version_1_opens_with_all_that_g_adds() {
    let file: DebugFile = VERSION_1.parse().unwrap();
    let as_version_2 = VERSION_1.replace("debug 1", "debug 2") + "end\n";
    assert_eq!(file.to_string(), as_version_2.replace("\r\n", "\n"));

    let build = file.build.unwrap();
    assert_eq!(
        (build.rom_crc32, &*build.folder),
        (0x1C29_1CA3, "/home/ann/my game")
    );
    assert_eq!(build.sources, [("big game.c".to_owned(), 0xCBF4_3926)]);

    let source = &file.parts[0].source;
    let ship = &source.globals[0];
    assert_eq!(
        (&*ship.name, &ship.place),
        ("ship", &Some(Place::Memory(0xC880)))
    );
    let Shape::Record(members) = &source.types[ship.type_id].shape else {
        panic!("{ship:?}");
    };
    assert_eq!(
        source.types[members[0].type_id].shape,
        Shape::Pointer(ship.type_id)
    );
    assert_eq!(
        source.scopes[1].variables[0].places[0],
        (0x24..0x28, Place::Stack(2))
    );
}

#[test]
fn version_2_opens_with_the_values_of_unused_variables_and_with_twins() {
    let file: DebugFile = SAMPLE.parse().unwrap();
    assert_eq!(file.to_string(), SAMPLE.replace("\r\n", "\n"));

    let source = &file.parts[0].source;
    assert_eq!(source.globals[1].initial, [Some(42)]);
    let unused = &source.scopes[1].variables[1];
    assert_eq!(unused.initial[..3], [None, None, Some(0x30)]);

    let twin = &source.scopes[2].twins[0];
    assert_eq!((&*twin.function, twin.line), ("reload", 9));
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for length in "vectrex-debug".len()..SAMPLE.trim_end().len() {
        let outcome = SAMPLE[..length].parse::<DebugFile>();
        assert_eq!(outcome, Err(DebugFileError::CutShort), "{length}");
    }
}

#[test]
fn records_that_would_trip_a_debugger_are_refused() {
    let damage = [
        ("pointer 5", "pointer 99"),
        ("array 1 4", "array 4 4"),
        ("array 1 4", "array 1 5"),
        ("member name 4", "member name 5"),
        ("member name 4 3", "member name 4 4"),
        ("member fuel 0 2 1 4 4", "member fuel 0 2 1 5 4"),
        ("member fuel 0 2 1 4 4", "member fuel 0 2 1 4 0"),
        ("type 1 integer", "type 0 integer"),
        ("global ship 5", "global ship 8"),
        ("scope 0 block", "scope 1 block"),
        ("local n 2", "local n 8"),
        ("value:A,constant:7:1", "value:D,X,A"),
        ("value:A,constant:7:1", "value:constant:7:0"),
        ("initial 2A", "initial 2"),
        ("code 0020 32", "code FFFF 32"),
    ];
    for (sound, damaged) in damage {
        assert!(SAMPLE.contains(sound), "{sound}");
        let outcome = SAMPLE.replacen(sound, damaged, 1).parse::<DebugFile>();
        assert!(
            matches!(outcome, Err(DebugFileError::Damaged(_))),
            "{damaged}"
        );
    }

    let mut deep = String::from("vectrex-debug 1\npart\ntype 1 integer signed char\n");
    for element in 0..1000 {
        deep += &format!("type 1 array {element} 1 char[1]\n");
    }
    assert!(deep.parse::<DebugFile>().is_err());
}

#[test]
fn what_is_read_of_any_damaged_file_can_be_written_again() {
    let mut random = fastrand::Rng::with_seed(1);
    let words: Vec<_> = SAMPLE.split_inclusive([' ', '\n', ':']).collect();
    let mut opened = 0;

    for _ in 0..5000 {
        let mut changed = words.clone();
        changed[random.usize(..words.len())] = words[random.usize(..words.len())];
        if let Ok(file) = changed.concat().parse::<DebugFile>() {
            assert!(file.to_string().parse::<DebugFile>().is_ok(), "{file}");
            opened += 1;
        }
    }
    assert!((100..4900).contains(&opened));
}
