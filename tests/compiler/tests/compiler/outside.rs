//! Other people's tests of C compilers. They are not part of the project: an environment variable
//! names each.

use crate::random::{printed_by, with_main};
use rotor_compiler_tests::generate::program;
use rotor_compiler_tests::oracle::on_host;
use rotor_compiler_tests::{LEVELS, build_texts, c_files, options, outside_folder, run};
use std::process::Command;
use vectrex_compiler::Dialect;

/// What `main` returned and what it printed, at every level alike.
fn outcome(source: &str, dialect: Dialect) -> Result<(u16, String), String> {
    let mut outcomes = Vec::new();
    for level in LEVELS {
        let built = build_texts(
            &[("test.c", source), ("stdio.h", "#include <print.h>")],
            &options(dialect, level),
        );
        let first_error = |failure: vectrex_compiler::Failure| {
            failure
                .diagnostics
                .iter()
                .find(|one| one.is_error())
                .map(ToString::to_string)
                .unwrap_or_default()
        };
        let ran = run(&built.map_err(first_error)?.image)
            .map_err(|fault| format!("{level:?}: {fault}"))?;
        outcomes.push((
            ran.result,
            ran.output
                .iter()
                .map(|&byte| char::from(byte))
                .collect::<String>(),
        ));
    }
    outcomes.dedup_by(|a, b| a.1 == b.1 && (a.0 == b.0 || dialect == Dialect::Cmoc));
    if outcomes.len() == 1 {
        Ok(outcomes.remove(0))
    } else {
        Err(format!("the levels disagree: {outcomes:?}"))
    }
}

/// Each line of the file is the name of a test that is known to fail, a colon, and why.
fn assert_only_known_failures(failures: &[(String, String)], total: usize, known: &str) {
    let known: Vec<_> = known
        .lines()
        .filter_map(|line| Some(line.split_once(": ")?.0))
        .collect();
    for (name, fault) in failures
        .iter()
        .filter(|(name, _)| !known.contains(&name.as_str()))
    {
        eprintln!("--- {name}: {fault}");
    }
    assert!(total > 100, "only {total} tests were found");
    println!("{} of {total} pass", total - failures.len());
    assert_eq!(
        failures
            .iter()
            .map(|(name, _)| name.as_str())
            .collect::<Vec<_>>(),
        known
    );
}

#[test]
#[ignore = "needs a checkout of c-testsuite/c-testsuite in C_TESTSUITE"]
fn outside_c_testsuite() {
    let (mut failures, mut total) = (Vec::new(), 0);
    for path in c_files(&outside_folder("C_TESTSUITE").join("tests/single-exec")) {
        let source = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let is_plain = !["#include", "float", "double", "long long"]
            .iter()
            .any(|word| source.contains(word));
        let expected = std::fs::read_to_string(path.with_extension("c.expected")).unwrap();
        let source = if source.contains("printf") && is_plain {
            format!("#include <print.h>\n{source}")
        } else {
            source
        };
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        total += usize::from(is_plain);
        match is_plain.then(|| outcome(&source, Dialect::C99)) {
            Some(Ok(found)) if found != (0, expected) => {
                failures.push((name, format!("{found:?}")))
            }
            Some(Err(fault)) => failures.push((name, fault)),
            _ => {}
        }
    }
    assert_only_known_failures(&failures, total, "");
}

/// Has Perl evaluate the list of tests, and print each one's fields with NULs between.
const READ_CMOC_TESTS: &str = r#"local $/; my $script = <STDIN>;
    my ($list) = $script =~ /my \@testCaseList =\s*(\(.*?\n\);)/s;
    my ($preamble) = $script =~ /(<<__EOF__;\n#ifdef __GNUC__.*?\n__EOF__\n)/s;
    my ($helpers) = $script =~ /(# Subs that return C code.*?)\nsub usage/s; eval $helpers;
    $preamble = eval $preamble; my @tests = eval $list; die $@ if $@;
    print join("\0", $_->{compilerOptions} // "",
        ($_->{noPreamble} ? "" : $preamble) . $_->{program},
        $_->{expected} // "", "") for @tests;"#;

#[test]
#[ignore = "needs Perl, and a checkout of CMOC 0.1.98 in CMOC_SOURCE"]
fn outside_cmoc_run_tests() {
    let script =
        std::fs::File::open(outside_folder("CMOC_SOURCE").join("src/test-program-output.pl"))
            .unwrap();
    let listed = Command::new("perl")
        .args(["-e", READ_CMOC_TESTS])
        .stdin(script)
        .output()
        .expect("perl runs");
    let listed: String = listed.stdout.iter().map(|&byte| char::from(byte)).collect();
    let fields: Vec<_> = listed.split('\0').collect();
    let mut failures = Vec::new();
    for (number, test) in fields.chunks_exact(3).enumerate() {
        let source = format!("#include <print.h>\n#line 1\n{}", test[1]);
        match outcome(&source, Dialect::Cmoc) {
            Ok((_, printed)) if printed == test[2] => {}
            Ok((_, printed)) => failures.push((
                number.to_string(),
                format!("{} printed {printed:?}", test[0]),
            )),
            Err(fault) => failures.push((number.to_string(), fault)),
        }
    }
    assert_only_known_failures(
        &failures,
        fields.len() / 3,
        include_str!("../../cmoc_exceptions.txt"),
    );
}

/// The random programs' model of CMOC's arithmetic must be what CMOC does.
#[test]
#[ignore = "needs cmoc and lwasm on PATH"]
fn cmoc_agrees_with_the_model_of_its_dialect() {
    let programs: Vec<_> = (0..100)
        .map(|seed| (seed, program(seed, Dialect::Cmoc, true)))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let mut differing = Vec::new();
    for ((seed, text), expected) in programs.iter().zip(on_host(&programs)) {
        std::fs::write(folder.path().join("random.c"), with_main(*seed, text)).unwrap();
        let built = Command::new("cmoc")
            .args(["--vectrex", "-O0", "random.c"])
            .current_dir(&folder)
            .output()
            .expect("cmoc runs");
        if !built.status.success()
            || printed_by(&std::fs::read(folder.path().join("random.bin")).unwrap()) != Ok(expected)
        {
            std::fs::write(
                format!("{}/portable_{seed}.c", env!("CARGO_TARGET_TMPDIR")),
                with_main(*seed, text),
            )
            .unwrap();
            differing.push(*seed);
        }
    }
    assert_eq!(
        differing, [0u64; 0],
        "CMOC refused these seeds, or printed something else"
    );
}
