//! The bytes and cycles that each file in programs/ takes, so that a pass that stops firing shows
//! even though the program still gives the right answers. `UPDATE_EXPECT=1` writes the figures.

use expect_test::expect_file;
use rayon::prelude::*;
use rotor_compiler_tests::{build_files, c_files, folder, options, run, usual_dialect};
use std::fmt::Display;
use std::path::PathBuf;
use vectrex_compiler::Optimisation;

fn row(program: &str, dialect: &str, figures: &[impl Display]) -> String {
    let mut row = format!("{program:<28}{dialect:<8}");
    for figure in figures {
        row += &format!("{figure:>12}");
    }
    row + "\n"
}

fn measure(path: &PathBuf) -> String {
    let source = std::fs::read_to_string(path).unwrap();
    let dialect = usual_dialect(&source);

    let mut figures = Vec::new();
    for level in [Optimisation::Basic, Optimisation::Full] {
        let built = build_files(std::slice::from_ref(path), &options(dialect, level));
        let image = built.unwrap_or_else(|failure| panic!("{failure}")).image;
        figures.push(image.len().to_string());
        figures.push(run(&image).unwrap().cycles.to_string());
    }

    let program = path.file_name().unwrap().to_str().unwrap();
    let dialect = format!("{dialect:?}").to_lowercase();
    row(program, &dialect, &figures)
}

#[test]
fn programs_take_the_bytes_and_cycles_on_record() {
    let columns = ["-O1 bytes", "-O1 cycles", "-O2 bytes", "-O2 cycles"];
    let heading = row("Program", "Dialect", &columns);
    let rows: String = c_files(&folder("programs"))
        .par_iter()
        .map(measure)
        .collect();

    expect_file![folder("programs").join("costs.txt")].assert_eq(&(heading + &rows));
}
