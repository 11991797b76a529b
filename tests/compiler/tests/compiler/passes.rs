//! Each pass of the optimiser, run alone on the file in passes/ that has its name.
//!
//! A file holds IR, then a line that starts `; ====`, then what the pass makes of that IR.
//! `UPDATE_EXPECT=1` writes the second part. A first line of `; then: PASS` runs one more pass.
//!
//! A function whose comment starts `; Unchanged` shows where the pass must hold back, and has to
//! come out as it went in.

use expect_test::expect_file;
use rotor_compiler_tests::folder;
use vectrex_compiler::testing::run_passes;
use vectrex_compiler::{Optimisation, pass_names};

const DIVIDER: &str = "\n; ==== After the pass ====\n\n";

/// All but `lower`, which reads C.
fn passes() -> Vec<&'static str> {
    let mut names = pass_names(Optimisation::Full);
    names.retain(|&name| name != "lower");
    names
}

struct Example {
    input: String,
    output: String,
}

fn run_example(pass: &str) -> Example {
    let path = folder("passes").join(format!("{pass}.ir"));
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
        .replace("\r\n", "\n");
    let input = text.split(DIVIDER).next().unwrap().to_owned();

    let mut passes = vec![pass];
    let first_line = input.lines().next().unwrap_or_default();
    passes.extend(first_line.strip_prefix("; then: "));

    let output =
        run_passes(&input, &passes).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
    Example { input, output }
}

#[test]
fn each_pass_gives_what_its_file_expects() {
    for pass in passes() {
        let Example { input, output } = run_example(pass);
        let path = folder("passes").join(format!("{pass}.ir"));
        expect_file![path].assert_eq(&format!("{input}{DIVIDER}{output}"));
    }
}

/// Refreshing the files would otherwise accept a pass that does nothing, or too much.
#[test]
fn each_pass_changes_something_and_holds_back_where_it_must() {
    for pass in passes() {
        let Example { input, output } = run_example(pass);

        // Tidying follows every pass, so it is not counted as that pass's work.
        let without_pass = match pass {
            "simplify" => run_passes(&input, &[]),
            _ => run_passes(&input, &["simplify"]),
        };
        assert_ne!(output, without_pass.unwrap(), "`{pass}` did nothing");

        for paragraph in input.split("\n\n") {
            if paragraph.starts_with("; Unchanged") {
                let function = &paragraph[paragraph.find("\nfunction ").unwrap()..];
                assert!(output.contains(function), "`{pass}` changed{function}");
            }
        }
    }
}

#[test]
fn each_file_is_of_a_pass() {
    let passes = passes();
    for entry in std::fs::read_dir(folder("passes")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(passes.contains(&name), "no pass reads {}", path.display());
    }
}
