//! Pointers into the bank that is hidden.

use super::{banked, page, result_of};
use crate::support::build;
use rotor_compiler_tests::{LEVELS, build_texts};
use vectrex_compiler::{Dialect, Optimisation};

fn errors_in(files: &[(&str, &str)], level: Optimisation) -> Vec<String> {
    let diagnostics = match build_texts(files, &banked(Dialect::Cmoc, level)) {
        Ok(_) => Vec::new(),
        Err(failure) => failure.diagnostics,
    };
    let described = diagnostics.into_iter().map(|error| match error.place {
        Some(place) => format!("{}: {}", place.line, error.message),
        None => error.message,
    });
    described.collect()
}

#[test]
fn a_pointer_into_the_hidden_bank_is_an_error_at_every_level() {
    let cases = [
        (
            "#pragma vx_bank 0\nconst char map[] = {1, 2};\n#pragma vx_bank 1\n\
             int main(void) { return map[1]; }",
            "4: `map` is in bank 0, which bank 1 cannot see",
        ),
        (
            "#pragma vx_bank 0\nconst char map[] = {1, 2};\n#pragma vx_bank 1\n\
             const char *const maps[] = {map};\nchar i; int main(void) { return *maps[i]; }",
            "4: `map` is in bank 0, which bank 1 cannot see",
        ),
        (
            "#pragma vx_bank 0\nconst char map[] = {1, 2};\n#pragma vx_bank both\n\
             char i; int main(void) { return map[i]; }",
            "4: `map` is in bank 0, but this reads it from a function in no bank, so either \
             may show",
        ),
        (
            "#include <vectrex.h>\n#pragma vx_bank 1\n\
             void say(char *text) { print_str_c(0, 0, text); }\n\
             #pragma vx_bank 0\nint main(void) { say(\"WELL DONE\"); }",
            "5: the string is in bank 0, but `say` reads it while bank 1 shows",
        ),
        (
            "#pragma vx_bank 0\nchar i; const char *name(void) { return i ? \"A\" : \"B\"; }\n\
             #pragma vx_bank 1\nint main(void) { const char *p = name();\nreturn p[1]; }",
            "5: the string is in bank 0, but this reads it while bank 1 shows",
        ),
        (
            "#pragma vx_bank 1\nint first(const char *p) { return *p; }\n#pragma vx_bank both\n\
             int relay(const char *p) { return first(p + 1); }\n#pragma vx_bank 0\n\
             const struct { int n; const char *name; } all[] = {{1, \"AB\"}, {2, \"CD\"}};\n\
             char i; int main(void) { return relay(all[i].name); }",
            "7: the string is in bank 0, but `relay` reads it while bank 1 shows",
        ),
        (
            "struct { char n; const char *next; } song;\n\
             void start(const char *notes) { song.next = notes; }\n\
             #pragma vx_bank 1\nint play(void) { return *song.next++; }\n\
             #pragma vx_bank 0\nconst char tune[] = {1, 2};\n\
             int main(void) { start(tune); play(); song.next = 0; }",
            "4: `tune` is in bank 0, but this reads it while bank 1 shows",
        ),
        (
            "#pragma vx_bank 0\ninterrupt void tick(void) {}\nint main(void) { return (int)tick; }",
            "2: an interrupt can come while either bank shows, so put its handler under \
             `#pragma vx_bank both`",
        ),
        (
            "#pragma vx_music _tune\n#pragma vx_bank 0\nconst char tune[] = {1};\n\
             int main(void) {}",
            "3: the BIOS plays the title's tune while bank 1 shows",
        ),
        (
            "#pragma vx_bank 2\nint main(void) {}",
            "1: expected `0`, `1` or `both`, found `2`",
        ),
        (
            "#pragma vx_bank 0\nconst char map[33000] = {1};\n\
             int i; int main(void) { return map[i]; }",
            "bank 0 needs",
        ),
    ];
    for (source, expected) in cases {
        for level in LEVELS {
            let errors = errors_in(&[("a.c", source)], level);
            assert!(
                errors.len() == 1 && errors[0].starts_with(expected),
                "{errors:?} for\n{source}"
            );
        }
    }
}

#[test]
fn a_pointer_may_pass_through_where_it_is_not_read() {
    let source = "
        #pragma vx_bank 0
        const struct { int index; const char *name; } all[] = {{1, \"AB\"}, {0, \"CD\"}};
        const char map[] = {7, 9};
        int read(const char *p) { return p[1]; }
        int look_up(const char *p, int index);
        int hand_back(const char *p);
        char ram[2] = {20, 30}, i;
        int from_0(void) { return look_up(ram, all[i].index) + hand_back(map); }
        #pragma vx_bank 1
        int look_up(const char *p, int index) { return p[index]; }
        int hand_back(const char *p) { return read(p); }
        #pragma vx_bank both
        int main(void) { return read(map) + from_0(); }";
    for level in LEVELS {
        let cartridge = build(&[("a.c", source)], &banked(Dialect::Cmoc, level));
        assert_eq!(result_of(&cartridge), 9 + 30 + 9);
    }
}

const LEVELS_IN_TWO_BANKS: &str = "#pragma vx_bank 0
    const char zero[] = {1};
    #pragma vx_bank 1
    const char one[] = {10};
    #pragma vx_bank both
    const char both[] = {100};
    const char *const mixed[] = {zero, one}, *const late[] = {0, both, zero};
    const struct Level { char n; const char *name, *map; } all[] = {{1, both, both}, {2, both, zero}},
        first = {1, both, zero}, second = {2, both, one}, *const linked[] = {&first, &second};
    int peek(const char *p) { return *p; }
    char i = 1;
";

#[test]
fn a_shared_function_may_not_read_through_a_table_that_leads_into_a_bank() {
    for read in [
        "return mixed[i][0];",
        "return mixed[1][i];",
        "return *late[i];",
        "return peek(mixed[i]);",
        "return *all[i].map;",
        "return *linked[i]->map;",
        "const struct Level *p = all; while (p->n < 2) p++; return *p->map;",
    ] {
        let source = format!("{LEVELS_IN_TWO_BANKS} int main(void) {{ {read} }}");
        for level in LEVELS {
            let errors = errors_in(&[("a.c", &source)], level);
            assert!(
                errors.len() == 1 && errors[0].contains("from a function in no bank"),
                "{errors:?} for {read}"
            );
        }
    }
}

#[test]
fn a_table_into_both_banks_may_be_read_where_that_can_be_right() {
    for (bank, read, result) in [
        ("1", "mixed[i][0]", 10),
        ("1", "peek(mixed[i])", 10),
        ("1", "*late[i]", 100),
        ("1", "*linked[i]->map", 10),
        ("both", "*late[1]", 100),
        ("both", "*all[i].name + all[i].n", 102),
        ("both", "*linked[i]->name", 100),
    ] {
        let main = format!("#pragma vx_bank {bank}\nint main(void) {{ return {read}; }}");
        let source = format!("{LEVELS_IN_TWO_BANKS}{main}");
        for level in LEVELS {
            let cartridge = build(&[("a.c", &source)], &banked(Dialect::Cmoc, level));
            assert_eq!(result_of(&cartridge), result, "{read}");
        }
    }
}

#[test]
fn the_docs_pattern_reads_levels_from_both_banks() {
    let page = page();
    let (_, rest) = page.split_once("### Levels in two banks").unwrap();
    let (_, rest) = rest.split_once("```c\n").unwrap();
    let (pattern, _) = rest.split_once("```").unwrap();
    let main = "int main(void) { return tile(0, 1) * 10 + tile(1, 1); }";
    let source = format!("#include <stdint.h>\n{pattern}{main}");
    for level in LEVELS {
        let cartridge = build(&[("a.c", &source)], &banked(Dialect::Cmoc, level));
        assert_eq!(result_of(&cartridge), 12 * 10 + 22);
    }
}

#[test]
fn a_global_pointer_may_serve_each_bank_in_turn() {
    let source = "
        const char *either, *also_ram, *escaped, *only_0;
        char ram[] = {100};
        void point(const char **pointer) { *pointer = ram; }
        int shared(void) { return only_0 ? *only_0 : 0; }
        #pragma vx_bank 0
        const char zero[] = {1};
        int in_0(void) {
            either = also_ram = escaped = only_0 = zero;
            int sum = *either + shared();
            only_0 = 0;
            return sum;
        }
        #pragma vx_bank 1
        const char one[] = {10};
        int main(void) {
            int sum = in_0();
            either = one;
            also_ram = ram;
            point(&escaped);
            return sum + *either + *also_ram + *escaped + shared();
        }";
    for level in LEVELS {
        let cartridge = build(&[("a.c", source)], &banked(Dialect::Cmoc, level));
        assert_eq!(result_of(&cartridge), 212);
    }
}

#[test]
fn assembly_may_not_use_the_other_banks_data() {
    let errors = |section: &str, line: &str| {
        let source =
            format!(" section {section}\n {line}\n section bank0\ntable fcb 1\nend_ equ *");
        errors_in(&[("a.asm", &source)], Optimisation::Full)
    };
    for line in [
        "lda table+1",
        "ldx #table",
        "fdb table",
        "leax table,pcr",
        "lda table,x",
    ] {
        assert_eq!(
            errors("bank1", line),
            ["2: `table` is in bank 0, which bank 1 cannot see"]
        );
    }
    assert_eq!(
        errors("code", "lda table"),
        ["2: `table` is in bank 0, and this may run while the other bank shows"]
    );
    assert!(errors("code", "ldx #table").is_empty());
    assert!(errors("bank1", "ldx #end_-table").is_empty());
    assert!(errors("code", "endsection\n pragma placeorg\n org $7000\n nop")[0].contains("past $"));
    assert!(errors("bank1", "rti")[0].contains("handler must be in both"));

    let from_c = "extern const char map[];\n#pragma vx_bank 1\nint main(void) { return (int)map; }";
    let files = [
        ("a.c", from_c),
        ("b.asm", " export _map\n section bank0\n_map fcb 1"),
    ];
    assert_eq!(
        errors_in(&files, Optimisation::Full),
        ["3: `map` is in bank 0, which bank 1 cannot see"]
    );
}
