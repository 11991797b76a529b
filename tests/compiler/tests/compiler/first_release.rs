//! Programs that the first release built, and that use a name or a form which has since come to
//! mean something. Each gave 0 there, and must still.

use crate::support::build;
use rotor_compiler_tests::{DIALECTS, options, run};
use vectrex_compiler::{Optimisation, Options};

fn assert_files_give_zero(files: &[(&str, &str)]) {
    for dialect in DIALECTS {
        for level in [Optimisation::None, Optimisation::Full] {
            let cartridge = build(files, &options(dialect, level));
            let result = run(&cartridge.image).map(|ran| ran.result);
            assert_eq!(result, Ok(0), "{files:?} ({dialect:?}, {level:?})");
        }
    }
}

fn assert_each_gives_zero(sources: &[&str]) {
    for source in sources {
        assert_files_give_zero(&[("a.c", source)]);
    }
}

#[test]
fn later_keywords_may_be_names() {
    assert_each_gives_zero(&[
        "int typeof = 3, static_assert = 3; int main(void) { return typeof - static_assert; }",
        "int main(void) { int (typeof) = 3; return typeof - 3; }",
        "int main(void) { goto typeof; return 1; typeof: static_assert: return 0; }",
        "f(typeof) int typeof; { return typeof; } int main(void) { return f(0); }",
        "int main(void) { static_assert(0); return typeof(0); }
         typeof(x) { return x; }
         static_assert(x) { return x; }",
    ]);
}

#[test]
fn later_names_of_the_library_may_be_the_programs() {
    assert_each_gives_zero(&[
        "#include <cmoc.h>
         int main(void) { return div(6, 3) - isprint(1, 2); }
         int div(int a, int b) { return a / b; }
         int isprint(int a, int b) { return b; }",
        "#include <cmoc.h>
         int main(void) { extern char div; int strncat(int); return div + strncat(0); }
         char div;
         int strncat(int n) { return abs(n); }",
        "enum { div_t, div };
         #include <cmoc.h>
         int main(void) { return abs(div_t); }",
        "#include <cmoc.h>
         typedef struct { long quot, rem; } div_t;
         char vsnprintf = '2';
         void assert(int holds) {}
         int main(void) {
             char text[sizeof(div_t)];
             assert(0);
             sprintf(text, \"%d\", 10 - sizeof text);
             return text[0] - vsnprintf;
         }",
    ]);
}

#[test]
fn attributes_that_were_ignored_give_way() {
    assert_each_gives_zero(&[
        r#"__attribute__((section(".text"))) char count = 1;
           int main(void) { count++; return *(volatile char *)&count - 2; }"#,
        r#"__attribute__((section(".text"))) char row[8];
           void set(char *place) { place[1] = 2; }
           int main(void) { set(row); return *(volatile char *)(row + 1) - 2; }"#,
        r#"__attribute__((section(".text"))) struct row { char bytes[20]; } copy;
           const struct row model = {{2}};
           int main(void) { copy = model; return *(volatile char *)&copy - 2; }"#,
        "__attribute__((naked)) int zero(void) { return 0; } int main(void) { return zero(); }",
        "__attribute__((naked)) void wait(void) { asm { nop } } int main(void) { wait(); }",
    ]);
}

#[test]
fn a_section_holds_for_what_is_only_read() {
    let source = r#"__attribute__((section(".text"))) char row[2] = {1, 2};
                    int main(void) { asm { ldx #:row } return *(volatile char *)row; }"#;
    let cartridge = build(&[("a.c", source)], &Options::default());
    assert_eq!((cartridge.ram_used, cartridge.warnings), (0, Vec::new()));
}

#[test]
fn one_line_of_assembly_is_cmocs_even_with_a_newline() {
    assert_each_gives_zero(&[
        r#"int same(int n) { asm("ldd 4,u\n"); } int main(void) { return same(7) - 7; }"#,
        r#"char n; int main(void) { asm("ldb #%101\n\t"); asm("stb", n); return n - 5; }"#,
    ]);
}

#[test]
fn a_table_stays_in_ram_if_assembly_has_its_label() {
    let table = "char table[6] = {1, 2, 3, 4, 5, 6}; volatile char at;
                 int main(void) { clear(); return table[at]; }";
    for clear in [
        r#"void clear(void) { asm("clr", "_table"); }"#,
        "void clear(void) { asm { clr _table } }",
        "void clear(void) { asm { include \"clear.h\" } }",
        "void clear(void); asm {\n_clear clr _table\n rts\n}",
    ] {
        let source = format!("{clear}\n{table}");
        assert_files_give_zero(&[("a.c", &source), ("clear.h", " clr _table\n")]);
    }
}
