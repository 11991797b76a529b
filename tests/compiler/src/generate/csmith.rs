//! Programs from Csmith, which must be on PATH. They are ISO C for a 16-bit `int`, so the host
//! cannot judge them. A few never end.

use std::process::Command;

const HEADER: &str = include_str!("csmith.h");

/// Csmith reads this from the folder that it runs in.
const PLATFORM: &str = "integer size = 2\npointer size = 2\n";

const FLAGS: &[&str] = &[
    "--concise",
    "--no-argc",
    // vxcc has no 64-bit types, and no padding to pack.
    "--no-longlong",
    "--no-math64",
    "--no-packed-struct",
    // What a union holds depends on the order of bytes, in which the 6809 and the AVR differ.
    "--no-unions",
];

/// These keep a program within a cartridge, even at -O0.
const LIMITS: [[&str; 2]; 6] = [
    ["--max-funcs", "4"],
    ["--max-block-depth", "3"],
    ["--max-expr-complexity", "6"],
    ["--max-array-dim", "2"],
    ["--max-array-len-per-dim", "4"],
    ["--max-struct-fields", "5"],
];

/// Defines `void run_SEED(void)`. All its global names hold the seed, so that many programs can
/// share a file.
pub fn program(seed: u64) -> String {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join("platform.info"), PLATFORM).expect("a temporary file");
    let output = Command::new("csmith")
        .args(["--seed", &seed.to_string()])
        .args(FLAGS)
        .args(LIMITS.concat())
        .current_dir(&folder)
        .output()
        .expect("csmith is on PATH");
    assert!(output.status.success(), "csmith failed with seed {seed}");

    let text = String::from_utf8_lossy(&output.stdout).replace("#include \"csmith.h\"", "");
    let text = adapt(&text, seed);
    format!("{HEADER}{text}void run_{seed}(void) {{ main_{seed}(); }}\n")
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Gives global names the seed, and turns the calls of Csmith's safe arithmetic into our macros.
fn adapt(text: &str, seed: u64) -> String {
    let mut adapted = String::new();
    for piece in text.split_inclusive(|character| !is_in_name(character)) {
        let name = piece.trim_end_matches(|character| !is_in_name(character));
        let separator = &piece[name.len()..];

        if let Some((operation, types)) = name.split_once("_func_") {
            let operation = operation.trim_start_matches("safe_");
            let (ty, _) = types.split_once("_t_").expect("a type such as int8_t");
            adapted += &format!("SAFE_{operation}({ty}_t, ");
        } else if is_global(name) {
            adapted += &format!("{name}_{seed}{separator}");
        } else {
            adapted += piece;
        }
    }
    adapted
}

fn is_global(name: &str) -> bool {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    matches!(stem, "g_" | "func_" | "S" | "main" | "__undefined")
}
