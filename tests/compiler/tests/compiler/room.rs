//! What a build does to fit in ROM and RAM.

use crate::support::build;
use rotor_compiler_tests::{LEVELS, build_texts, options, run};
use std::path::Path;
use vectrex_compiler::{Dialect, InMemory, Optimisation, Options, Stage, translate};

/// programs/unwritten_tables.c has those that must not.
#[test]
fn tables_that_nothing_writes_stay_in_rom() {
    let source = "#include <vectrex.h>
        int8_t ship[500] = {0, 10, 10}, rock[500] = {0, 20, 20};
        int8_t *shapes[] = {ship, rock, ship};
        int8_t turned[5] = {0, 1, 1};
        uint8_t choice = 1;
        void draw(int8_t *shape) { turned[shape[0]] = shape[1]; Draw_VLc(shape); }
        int main(void) { draw(shapes[choice]); draw(ship); Rot_VL(rock, turned); }";

    for optimisation in LEVELS {
        let options = Options {
            optimisation,
            ..Options::default()
        };
        let cartridge = build(&[("a.c", source)], &options);
        assert_eq!(cartridge.ram_used, 5 + 1, "{optimisation:?}");
    }
}

#[test]
fn a_table_that_the_bios_writes_is_in_ram_and_an_error_names_the_largest() {
    let source = "#include <vectrex.h>
        char score[600] = \"     0\\x80\", cells[300];
        int main(void) { Add_Score_a(cells[Vec_Buttons], score); }";
    let failure = build_texts(&[("a.c", source)], &Options::default()).unwrap_err();
    let text = failure.to_string();
    assert!(text.contains("`score` 600, `cells` 300"), "{text}");
}

#[test]
fn what_a_header_defines_is_in_rom_once() {
    let header = "#include <vectrex.h>
        static const char waves[1000] = {1, 2, 3};
        static const char twin[1000] = {1, 2, 3};
        static char sum(const char *list, char count) {
            char total = 0;
            while (count--) total += list[count] * count + (total >> 1);
            if (total == 99) Wait_Recal();
            return total;
        }";
    let user = |name| {
        format!(
            "#include \"waves.h\"\nchar {name}(char n) {{ return sum(waves, n) + sum(twin, 2); }}"
        )
    };
    let main = "char a(char), b(char); volatile char n = 3; int main(void) { return a(n) + b(n); }";
    let files = [
        ("waves.h", header),
        ("a.c", &user("a")),
        ("b.c", &user("b")),
        ("main.c", main),
    ];

    let [separate, merged] = [Optimisation::Basic, Optimisation::Full]
        .map(|level| build(&files, &options(Dialect::C99, level)));
    assert_eq!(
        run(&merged.image).unwrap().result,
        run(&separate.image).unwrap().result
    );
    for name in ["_waves", "_twin", "_sum"] {
        let counts = [&separate, &merged].map(|one| one.symbols.matches(name).count());
        assert_eq!(counts, [2, 1], "{name}");
    }
}

#[test]
fn an_object_file_that_is_linked_alone_is_kept_whole() {
    let mut reader = InMemory::default();
    reader.insert("routines.c", "const char text[] = \"HELLO\";");
    let options = options(Dialect::Cmoc, Optimisation::Full);
    let object = translate(Path::new("routines.c"), Stage::Object, &options, &reader).unwrap();

    let cartridge = build(&[("routines.o", &object.text)], &options);
    assert_eq!(cartridge.image, b"HELLO\0");
}

#[test]
fn unused_parts_of_an_object_file_are_dropped() {
    let library = "#include <cmoc.h>
        char text[500], count;
        const char kept[] __attribute__((used)) = \"KEPT\";
        void missing(void);
        void unused(int number) { sprintf(text, \"%d\", number); missing(); }
        static char step(char number) { return number + count; }
        char (*const used)(char) = step;";
    let mut reader = InMemory::default();
    reader.insert("library.c", library);
    let main = "extern char (*const used)(char); int main(void) { return used(7); }";

    for debug_info in [false, true] {
        let options = Options {
            debug_info,
            ..options(Dialect::Cmoc, Optimisation::Full)
        };
        let object = translate(Path::new("library.c"), Stage::Object, &options, &reader).unwrap();
        let cartridge = build(&[("library.o", &object.text), ("main.c", main)], &options);

        assert_eq!(run(&cartridge.image).unwrap().result, 7);
        assert_eq!(cartridge.ram_used, 1);
        assert!(cartridge.image.len() < 100 && cartridge.symbols.contains("_kept"));
        assert!(
            cartridge.stack.to_string().starts_with("at most"),
            "{}",
            cartridge.stack
        );
    }
}
