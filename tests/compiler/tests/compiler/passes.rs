//! Each pass of the optimiser, run alone on the file in passes/ that has its name.
//!
//! A file holds IR, then a line that starts `; ====`, then what the pass makes of that IR.
//! `UPDATE_EXPECT=1` writes the second part. A first line of `; then: PASS` runs one more pass.
//!
//! A function whose comment starts `; Unchanged` shows where the pass must hold back, and has to
//! come out as it went in.

use expect_test::expect_file;
use rotor_compiler_tests::folder;
use std::path::PathBuf;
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
    pass: &'static str,
    path: PathBuf,
    input: String,
}

impl Example {
    fn read(pass: &'static str) -> Example {
        let path = folder("passes").join(format!("{pass}.ir"));
        let text = std::fs::read_to_string(&path)
            .unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
            .replace("\r\n", "\n");

        let input = text.split(DIVIDER).next().unwrap().to_owned();
        Example { pass, path, input }
    }

    /// What these passes make of the input, followed by any that the first line asks for.
    fn after(&self, passes: &[&str]) -> String {
        let first_line = self.input.lines().next().unwrap_or_default();
        let mut passes = passes.to_vec();
        passes.extend(first_line.strip_prefix("; then: "));

        run_passes(&self.input, &passes)
            .unwrap_or_else(|fault| panic!("{}: {fault}", self.path.display()))
    }

    fn assert_pass_did_something(&self, output: &str) {
        let pass = self.pass;
        assert_ne!(output, self.after(&[]), "`{pass}` did nothing");

        // Tidying follows any pass that claims a change, so it is not counted as that pass's work.
        if pass != "simplify" {
            let only_tidied = self.after(&["simplify"]);
            assert_ne!(output, only_tidied, "`{pass}` only tidied");
        }
    }

    fn assert_pass_held_back(&self, output: &str) {
        let pass = self.pass;
        for paragraph in self.input.split("\n\n") {
            if paragraph.starts_with("; Unchanged") {
                let function = &paragraph[paragraph.find("\nfunction ").unwrap()..];
                assert!(output.contains(function), "`{pass}` changed{function}");
            }
        }
    }
}

/// The IR that each pass's file starts with.
pub fn inputs() -> Vec<String> {
    let examples = passes().into_iter().map(Example::read);
    examples.map(|example| example.input).collect()
}

#[test]
fn each_pass_gives_what_its_file_expects() {
    for pass in passes() {
        let example = Example::read(pass);
        let output = example.after(&[pass]);

        // These come first, so that a refresh cannot record a pass that does nothing, or too much.
        example.assert_pass_did_something(&output);
        example.assert_pass_held_back(&output);

        let Example { path, input, .. } = example;
        expect_file![path].assert_eq(&format!("{input}{DIVIDER}{output}"));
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
