//! Claiming an output, whose name must not promise another kind of file.

use std::path::Path;

use anyhow::{Result, ensure};
use rotor_files::{FileKind, Guard, shown};

/// Emulators want ROMs under many names, so only those of Rotor's other files are refused.
const NOT_FOR_A_ROM: [&str; 16] = [
    "toml", "txt", "json", "svg", "png", "gif", "wav", "state", "rec", "sym", "hex", "srec", "s19",
    "zip", "html", "pdf",
];

pub(crate) fn claim_svg(mut guard: Guard, path: &Path) -> Result<()> {
    guard.claim(path, FileKind::Svg)?;
    ensure!(
        path.extension()
            .is_none_or(|extension| extension.eq_ignore_ascii_case("svg")),
        "a sheet is written as SVG, so {} must end in .svg",
        shown(path)
    );
    Ok(())
}

pub fn claim_rom(mut guard: Guard, path: &Path) -> Result<()> {
    guard.claim(path, FileKind::Rom)?;
    let extension = path.extension().unwrap_or_default();
    ensure!(
        !NOT_FOR_A_ROM
            .iter()
            .any(|other| extension.eq_ignore_ascii_case(other)),
        "this is written as a ROM, and {} names another kind of file: end it in .bin",
        shown(path)
    );
    Ok(())
}
