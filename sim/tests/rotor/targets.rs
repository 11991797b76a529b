//! What is built for other systems.

use std::process::Command;

#[test]
#[ignore = "runs cargo for each target"]
fn slow_the_sound_library_is_left_out_where_it_cannot_be_built() {
    // maudio-sys 0.1.9 has a file of bindings for each target that it supports.
    for (target, has_bindings) in [
        ("x86_64-unknown-linux-gnu", true),
        ("aarch64-unknown-linux-gnu", true),
        ("aarch64-unknown-linux-musl", true),
        ("i686-unknown-linux-gnu", true),
        ("x86_64-unknown-linux-musl", false),
        ("armv7-unknown-linux-gnueabihf", false),
        ("arm-unknown-linux-musleabihf", false),
        ("riscv64gc-unknown-linux-gnu", false),
    ] {
        let output = Command::new(env!("CARGO"))
            .args("tree --frozen --package rotor-sim --depth 1 --target".split(' '))
            .arg(target)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let tree = String::from_utf8(output.stdout).unwrap();
        assert_eq!(tree.contains("maudio"), has_bindings, "{target}");
    }
}
