//! Each file in `cases/` is a test. Its comments give the expected result of their line:
//! `; bytes: 86 7F`, `; error: text` or `; warning: text`. lwasm gives the same bytes for the files
//! named `lwasm_*`.

use vectrex_asm::Diagnostic;

fn cases() -> Vec<(String, String)> {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/asm/cases")).unwrap();
    let read = |entry: std::fs::DirEntry| {
        (
            entry.file_name().into_string().unwrap(),
            std::fs::read_to_string(entry.path()).unwrap(),
        )
    };
    let cases: Vec<_> = folder.map(Result::unwrap).map(read).collect();
    assert!(!cases.is_empty());
    cases
}

fn expectations<'a>(source: &'a str, marker: &str) -> Vec<(u32, &'a str)> {
    (1..)
        .zip(source.lines())
        .filter_map(|(line, text)| {
            Some((line, text.split_once(marker)?.1.split(';').next()?.trim()))
        })
        .collect()
}

fn check_diagnostics(name: &str, found: &[Diagnostic], expected: &[(u32, &str)]) {
    let rendered: Vec<String> = found.iter().map(ToString::to_string).collect();
    assert_eq!(
        found.len(),
        expected.len(),
        "{name}:\n{}",
        rendered.join("\n")
    );
    for (line, text) in expected {
        let matches = |found: &Diagnostic| {
            found.place.as_ref().unwrap().line == *line && found.message.contains(text)
        };
        assert!(
            found.iter().any(matches),
            "{name}:{line}: no `{text}` in\n{}",
            rendered.join("\n")
        );
    }
}

fn check(name: &str, source: &str) {
    let program = match crate::build(source) {
        Ok(program) => program,
        Err(errors) => return check_diagnostics(name, &errors, &expectations(source, "; error:")),
    };
    check_diagnostics(name, &[], &expectations(source, "; error:"));
    check_diagnostics(name, &program.warnings, &expectations(source, "; warning:"));
    let mut image = program.image.iter().copied();
    for (line, text) in expectations(source, "; bytes:") {
        let expected: Vec<u8> = text
            .split_whitespace()
            .map(|byte| u8::from_str_radix(byte, 16).unwrap())
            .collect();
        let found: Vec<u8> = image.by_ref().take(expected.len()).collect();
        assert!(found == expected, "{name}:{line}: got {found:02X?}");
    }
    assert_eq!(image.len(), 0, "{name}: bytes left over");
}

#[test]
fn every_case_gives_what_its_comments_say() {
    for (name, source) in cases() {
        check(&name, &source);
    }
}

#[test]
fn cases_survive_being_saved_by_other_editors() {
    for (name, source) in cases() {
        let windows = format!(
            "\u{FEFF}{}",
            source
                .trim_end()
                .replace('\n', " \r\n")
                .replace("        ", "\t")
        );
        check(&name, &windows);
    }
}

#[test]
#[ignore = "needs lwasm"]
fn cmoc_lwasm_gives_the_same_bytes_for_the_cases() {
    for (name, source) in cases()
        .iter()
        .filter(|(name, _)| name.starts_with("lwasm_"))
    {
        assert_eq!(crate::lwasm(source), Ok(crate::image(source)), "{name}");
    }
}
