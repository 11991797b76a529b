//! The host's C compiler. Its `int` is wider than the 6809's, so a program must mean the same with
//! either.

use super::output_of;
use crate::generate::PRELUDE;
use std::process::Command;

pub fn on_host(programs: &[(u64, String)]) -> Vec<String> {
    let mut text = PRELUDE.to_owned();
    let mut calls = String::new();
    for (seed, program) in programs {
        text += program;
        calls += &format!("run_{seed}(); puts(\"\");\n");
    }
    text += &format!("int main(void) {{\n{calls}return 0; }}\n");

    let folder = tempfile::tempdir().expect("a temporary folder");
    let source = folder.path().join("batch.c");
    let binary = folder.path().join("batch");
    std::fs::write(&source, text).expect("a temporary file");
    output_of(
        Command::new("cc")
            .args(["-w", "-fwrapv", "-o"])
            .args([&binary, &source]),
    );

    let printed = output_of(&mut Command::new(&binary)).stdout;
    String::from_utf8_lossy(&printed)
        .lines()
        .map(str::to_owned)
        .collect()
}
