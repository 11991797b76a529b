//! Builds the BIOS and the games, and lists them for `src/lib.rs`. Cargo runs it again when
//! anything here changes.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rotor_rom::{Error, Recipe, Rom, Toolchain, files};

fn store(out: &Path, name: &str, rom: &Rom) -> Result<(), Error> {
    rom.warnings
        .iter()
        .for_each(|warning| println!("cargo::warning={warning}"));
    files::write(&out.join(format!("{name}.bin")), &rom.image)?;
    files::write(&out.join(format!("{name}.sym")), &rom.symbols)
}

fn build(cart: &Path, out: &Path) -> Result<(), Error> {
    store(out, "bios", &rotor_rom::build_bios(cart)?)?;
    let mut list = String::new();
    for game in &rotor_rom::games(cart)? {
        let recipe = Recipe {
            cart,
            game,
            toolchain: Toolchain::default(),
            work: &out.join(game),
            trial_levels: None,
        };
        store(out, game, &rotor_rom::build_game(&recipe)?)?;
        let has_overlay = cart.join(game).join("overlay.toml").is_file();
        let overlay = if has_overlay {
            format!("Some(overlay!({game:?}))")
        } else {
            "None".into()
        };
        list += &format!("game!({game:?}, {overlay}),\n");
    }
    files::write(&out.join("games.rs"), format!("&[\n{list}]"))
}

fn main() -> ExitCode {
    let folder = |variable| {
        PathBuf::from(std::env::var_os(variable).expect("cargo sets it for a build script"))
    };
    match build(&folder("CARGO_MANIFEST_DIR"), &folder("OUT_DIR")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
