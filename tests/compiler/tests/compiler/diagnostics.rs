//! Each file in errors/ says, in a comment on the line concerned, every error and warning that it
//! must give.

use rotor_compiler_tests::{build_texts, c_files, folder};
use vectrex_asm::Severity;
use vectrex_compiler::{Options, Warning};

#[test]
fn errors_and_warnings_name_their_cause_and_line() {
    for path in c_files(&folder("errors")) {
        let warnings = match path.file_stem().unwrap().to_str() {
            Some("portability") => vec![Warning::CmocPortability],
            Some("gives_byte") => vec![Warning::GivesByte],
            Some("taste") => vec![Warning::All],
            _ => Vec::new(),
        };
        let built = rotor_compiler_tests::build_files(
            std::slice::from_ref(&path),
            &Options {
                warnings,
                ..Options::default()
            },
        );
        let mut given = built.map_or_else(
            |failure| failure.diagnostics,
            |cartridge| cartridge.warnings,
        );
        for (line, text) in (1..).zip(std::fs::read_to_string(&path).unwrap().lines()) {
            let comments = text.split("// ").skip(1);
            for (severity, message) in comments.filter_map(|comment| comment.split_once(": ")) {
                let found = given.iter().position(|one| {
                    let is_here = one.place.as_ref().is_some_and(|place| {
                        place.line == line && place.file == path.display().to_string()
                    });
                    is_here
                        && one.is_error() == (severity == "error")
                        && one.message.contains(message.trim())
                });
                given.remove(found.unwrap_or_else(|| {
                    panic!(
                        "{}:{line}: no {severity} \"{message}\" among {given:#?}",
                        path.display()
                    )
                }));
            }
        }
        assert!(given.is_empty(), "{} also gave {given:#?}", path.display());
    }
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let failure = build_texts(
        &[("a.c", "int main(void) {\n    return lifes;\n}\n")],
        &Options::default(),
    )
    .unwrap_err();
    let text = failure.to_string();
    assert!(
        text.contains("a.c:2:12") && text.contains("2 |     return lifes;\n  |            ^^^^^"),
        "{text}"
    );
}

#[test]
fn too_much_rom_or_ram_is_an_error_with_the_figures() {
    let refusal = |source: &str| {
        build_texts(&[("a.c", source)], &Options::default())
            .unwrap_err()
            .to_string()
    };
    let ram = refusal("char big[875]; int main(void) { return big[1]; }");
    assert!(ram.contains("875") && ram.contains("874"), "{ram}");
    let rom = refusal(
        "const char big[40000] = {1}; volatile char at; int main(void) { return big[at]; }",
    );
    assert!(rom.contains("400") && rom.contains("32768"), "{rom}");
}

#[test]
fn matters_of_taste_are_not_shown_unasked() {
    let cartridge =
        rotor_compiler_tests::build_files(&[folder("errors").join("taste.c")], &Options::default());
    assert_eq!(cartridge.unwrap().warnings, []);
}

/// The warnings of a program whose `main.c` declares and uses what `data.c` defines.
fn disagreements(declaration: &str, usage: &str, definition: &str) -> Vec<(Severity, String)> {
    let main = format!("{declaration}\nint main(void) {{ return {usage}; }}");
    let files = [("main.c", main.as_str()), ("data.c", definition)];
    let cartridge = build_texts(&files, &Options::default()).unwrap();
    let warnings = cartridge.warnings.into_iter();
    warnings.map(|one| (one.severity, one.message)).collect()
}

#[test]
fn files_that_disagree_on_a_type_get_a_warning() {
    for (declaration, usage, definition, severity, words) in [
        (
            "extern char *a;",
            "a[1]",
            "char a[4];",
            Severity::Warning,
            "`a` is `char *` here",
        ),
        (
            "extern char a;",
            "a",
            "int a;",
            Severity::Warning,
            "defines it as `int`",
        ),
        (
            "int f(char);",
            "f(1)",
            "int f(long v) { return (int)v; }",
            Severity::Warning,
            "`f`",
        ),
        (
            "int f(void);",
            "f()",
            "char f(void) { return 1; }",
            Severity::Warning,
            "`f`",
        ),
        (
            "extern unsigned a;",
            "a",
            "int a;",
            Severity::Advice,
            "defines it as `int`",
        ),
        (
            "extern char a[5];",
            "a[1]",
            "char a[4];",
            Severity::Advice,
            "`a`",
        ),
        (
            "extern struct P { char x, y; } a;",
            "a.x",
            "struct P { char y, x; } a;",
            Severity::Advice,
            "means something else",
        ),
    ] {
        let found = disagreements(declaration, usage, definition);
        assert!(
            matches!(&found[..], [(given, message)]
                if *given == severity && message.contains(words)),
            "{declaration} {found:?}"
        );
    }
}

#[test]
fn files_that_agree_get_none() {
    for (declaration, usage, definition) in [
        ("extern char a[];", "a[1]", "char a[4];"),
        ("int f();", "f(1)", "int f(int v) { return v; }"),
        (
            "extern struct P *a;",
            "!a",
            "struct P { struct P *next; } *a;",
        ),
        ("extern long a;", "0", "char a;"),
        ("static long a;", "!a", "char a;"),
    ] {
        assert_eq!(
            disagreements(declaration, usage, definition),
            [],
            "{declaration}"
        );
    }
}

#[test]
fn a_header_pragma_outside_the_file_of_main_gets_a_warning() {
    let found = disagreements("", "0", "#pragma vx_title \"LOST\"\n");
    assert!(
        found[0].1.contains("the file that defines `main`"),
        "{found:?}"
    );
}

#[test]
fn a_parameter_or_a_comment_in_a_header_is_no_reason_to_suggest_it() {
    for name in ["level", "Everything", "once"] {
        let source = format!("int main(void) {{ return {name}; }}");
        let failure = build_texts(&[("a.c", &source)], &Options::default()).unwrap_err();
        let message = &failure.diagnostics[0].message;
        assert_eq!(*message, format!("`{name}` is not declared"));
    }
}
