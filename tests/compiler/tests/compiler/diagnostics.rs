//! Each file in errors/ says, in a comment on the line concerned, every error and warning that it
//! must give.

use rotor_compiler_tests::{build_texts, c_files, folder};
use vectrex_cc::{Options, Warning};

#[test]
fn errors_and_warnings_name_their_cause_and_line() {
    for path in c_files(&folder("errors")) {
        let warnings = match path.file_stem().unwrap().to_str() {
            Some("portability") => vec![Warning::CmocPortability],
            Some("gives_byte") => vec![Warning::GivesByte],
            _ => Vec::new(),
        };
        let built = vectrex_cc::build(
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
            let Some((severity, message)) = text
                .split_once("// ")
                .and_then(|(_, comment)| comment.split_once(": "))
            else {
                continue;
            };
            let found = given.iter().position(|one| {
                let is_here = one.place.as_ref().is_some_and(|place| {
                    place.line == line && place.file == path.display().to_string()
                });
                is_here && one.is_error() == (severity == "error") && one.message.contains(message)
            });
            given.remove(found.unwrap_or_else(|| {
                panic!(
                    "{}:{line}: no {severity} \"{message}\" among {given:#?}",
                    path.display()
                )
            }));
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
