//! No code: only the dependencies in `Cargo.toml` matter.
//!
//! Cargo works out a dependency's features anew for each program, and apart for build scripts.
//! Where they differ, it builds that dependency again, and with it every crate above it, the
//! compiler among them. So each program, and `cart/build.rs`, depends on this crate, which asks for
//! all the features that any of them needs. `.ci/run` fails when one is missing here; `cargo tree
//! -e features -i NAME` shows who wants it.
