//! Other compilers, which say what random programs should print.
//!
//! Each takes programs with their seeds, and builds them all into one, since starting a compiler
//! costs more than a program does. What a program prints is given in hexadecimal.

mod avr;
mod host;

pub use avr::on_avr;
pub use host::on_host;

use std::process::{Command, Output};

/// Runs a tool that must succeed.
fn output_of(command: &mut Command) -> Output {
    let tool = command.get_program().display().to_string();
    let output = command
        .output()
        .unwrap_or_else(|cause| panic!("cannot run {tool}: {cause}"));
    assert!(
        output.status.success(),
        "{tool} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
}
