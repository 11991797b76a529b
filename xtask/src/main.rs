//! `cargo xtask`: builds, proves and packages the cartridges.

fn main() {}
