//! Builds the BIOS and the games, and lists them for `src/lib.rs`. Cargo runs it again when
//! anything here changes.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rotor_files::{Disk, Reader};
use rotor_rom::{Error, Recipe, Rom, Sources, Style};

/// The game that `rotor` opens when it is given none.
const FIRST_GAME: &str = "rotor";

fn main() -> ExitCode {
    match build(&folder("CARGO_MANIFEST_DIR"), &folder("OUT_DIR")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn folder(variable: &str) -> PathBuf {
    let value = std::env::var_os(variable);
    value.expect("cargo sets it for a build script").into()
}

fn build(cart: &Path, out: &Path) -> Result<(), Error> {
    store(out, "bios", &rotor_rom::build_bios(&Disk, cart)?)?;

    let mut games = rotor_rom::games(&Disk, cart)?;
    games.sort_by_key(|game| game != FIRST_GAME);

    let mut list = String::new();
    for game in &games {
        let sources = Sources::gather(Recipe {
            reader: &Disk,
            cart,
            game,
        })?;
        for warning in &sources.warnings {
            println!("cargo::warning={warning}");
        }
        store(
            out,
            game,
            &rotor_rom::build_game(&sources, Style::default())?,
        )?;

        let overlay = if cart.join(game).join("overlay.toml").is_file() {
            format!("Some(overlay!({game:?}))")
        } else {
            "None".into()
        };
        let levels = level_names(&cart.join(game).join("levels"))?;
        list += &format!("game!({game:?}, {overlay}, {levels:?}),\n");
    }
    rotor_files::update(&out.join("games.rs"), format!("&[\n{list}]"))?;
    Ok(())
}

fn level_names(folder: &Path) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    if folder.is_dir() {
        for path in Disk.list_by_ending(folder, ".toml")? {
            names.extend(
                path.file_name()
                    .map(|name| name.to_string_lossy().into_owned()),
            );
        }
    }
    Ok(names)
}

fn store(out: &Path, name: &str, rom: &Rom) -> Result<(), Error> {
    rotor_files::update(&out.join(format!("{name}.bin")), &rom.image)?;
    rotor_files::update(&out.join(format!("{name}.sym")), &rom.symbols)?;
    Ok(())
}
