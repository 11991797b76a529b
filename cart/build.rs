//! Builds the BIOS and the games, and lists them for `src/lib.rs`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rotor_rom::{Error, Rom, files};

fn store(out: &Path, name: &str, rom: &Rom) -> Result<(), Error> {
    for input in &rom.inputs {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    files::write(&out.join(format!("{name}.bin")), &rom.image)?;
    files::write(&out.join(format!("{name}.sym")), &rom.symbols)
}

fn build(cart: &Path, out: &Path) -> Result<(), Error> {
    store(out, "bios", &rotor_rom::build_bios(cart)?)?;
    files::write(&out.join("games.rs"), "&[]")
}

fn main() -> ExitCode {
    let folder = |variable| PathBuf::from(std::env::var_os(variable).expect("cargo sets it for a build script"));
    match build(&folder("CARGO_MANIFEST_DIR"), &folder("OUT_DIR")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
