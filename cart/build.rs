//! Builds the BIOS and the games, and lists them for `src/lib.rs`. Cargo runs it again when
//! anything here changes.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;
use rotor_assets::art::Font;
use rotor_assets::{Bundle, HEADER_MARK, NoImporter};
use rotor_files::{Disk, Reader};
use rotor_game_library as library;
use rotor_rom::{COLLECTION, Dialect, Error, Guest, Recipe, Rom, Sources, Style};

/// The game that `rotor` opens when it is given none.
const FIRST_GAME: &str = "rotor";

/// The disk, with the library's package in the place of `lib`.
struct Cart;

impl Cart {
    fn on_disk(path: &Path) -> PathBuf {
        match path.strip_prefix(folder("CARGO_MANIFEST_DIR").join("lib")) {
            Ok(rest) => Path::new(library::FOLDER).join(rest),
            Err(_) => path.to_owned(),
        }
    }
}

impl Reader for Cart {
    fn read(&self, path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
        Disk.read(&Cart::on_disk(path), most_mib)
    }

    fn is_file(&self, path: &Path) -> bool {
        Disk.is_file(&Cart::on_disk(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Disk.list(&Cart::on_disk(folder))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(&Cart::on_disk(path))
    }
}

fn main() -> ExitCode {
    // Left to itself, cargo would not watch `lib`, which is another package.
    println!("cargo::rerun-if-changed=.");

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
    store(out, "bios", &rotor_rom::build_bios(&Cart, cart)?)?;

    let mut games = rotor_rom::games(&Cart, cart)?;
    games.sort_by_key(|game| game != FIRST_GAME);

    let build_one = |game: &str| build_game(cart, game, out);
    let names = games.par_iter().map(String::as_str).chain([COLLECTION]);
    let guests = names.map(build_one).collect::<Result<_, _>>()?;
    build_collection(cart, guests, out)?;

    let mut list = String::new();
    for game in &games {
        list += &format!("{},\n", line_for(cart, game)?);
    }
    rotor_files::update(&out.join("games.rs"), format!("&[\n{list}]"))?;
    rotor_files::update(&out.join("collection.rs"), line_for(cart, COLLECTION)?)?;
    rotor_files::update(&out.join("papers.rs"), papers(cart, &games))?;
    rotor_files::update(&out.join("template.rs"), template(cart)?)?;
    Ok(())
}

/// Stores the game's own cartridge, and returns its part of the collection. The menu has only that.
fn build_game(cart: &Path, game: &str, out: &Path) -> Result<Guest, Error> {
    let sources = Sources::gather(Recipe {
        reader: &Cart,
        cart,
        game,
    })?;
    for warning in &sources.warnings {
        println!("cargo::warning={warning}");
    }

    if game != COLLECTION {
        let rom = rotor_rom::build_game(&sources, Style::default())?;
        store(out, game, &rom)?;
    }
    Guest::compile(&sources, Style::default())
}

fn build_collection(cart: &Path, guests: Vec<Guest>, out: &Path) -> Result<(), Error> {
    let collection = rotor_rom::build_collection(&Cart, cart, Style::default(), guests)?;
    let rom = Rom {
        symbols: collection.debug,
        ..collection.rom
    };
    store(out, COLLECTION, &rom)
}

/// What `src/lib.rs` makes a `Game` from.
fn line_for(cart: &Path, game: &str) -> Result<String, Error> {
    let overlay = if cart.join(game).join("overlay.toml").is_file() {
        format!("Some(overlay!({game:?}))")
    } else {
        "None".into()
    };
    let levels = level_names(&cart.join(game).join("levels"))?;
    Ok(format!("game!({game:?}, {overlay}, {levels:?})"))
}

/// The list of the cartridges that have both a print file and a manual.
fn papers(cart: &Path, games: &[String]) -> String {
    let mut list = String::new();
    for name in games.iter().map(String::as_str).chain([COLLECTION]) {
        let has = |file: &str| cart.join(name).join(file).is_file();
        if has("print.toml") && has("manual.md") {
            list += &format!("papers!({name:?}),\n");
        }
    }
    format!("&[\n{list}]")
}

/// The list of a new project's files.
fn template(cart: &Path) -> Result<String, Error> {
    // These are hidden in the project, but are not to act on this repository.
    const HIDDEN: [&str; 3] = ["gitignore", "vscode/launch.json", "vscode/tasks.json"];

    let folder = cart.join("template/game");
    let mut paths = Disk.list_by_ending(&folder, "")?;
    paths.retain(|path| path.is_file() && !HIDDEN.iter().any(|name| path.ends_with(name)));

    let mut files = Vec::new();
    for path in &paths {
        files.push((name_of(path), text_of(path)?));
    }
    for name in HIDDEN {
        files.push((format!(".{name}"), text_of(&folder.join(name))?));
    }
    for (name, text) in headers(&paths)? {
        files.push((format!(".headers/{name}"), format!("{HEADER_MARK}\n{text}")));
    }
    Ok(format!("&{files:?}"))
}

/// What `vxcc --headers` would write for a project of these files.
fn headers(project: &[PathBuf]) -> Result<Vec<(&'static str, String)>, Error> {
    let font = Font::parse(library::FONT).map_err(Error::Source)?;
    let assets =
        Bundle::of(project, &Cart, &NoImporter, &font, &|_| false).map_err(Error::Source)?;

    let built_in = rotor_rom::headers(Dialect::Cmoc).map(|(name, text)| (name, text.to_owned()));
    let mut headers = Vec::from_iter(built_in);
    headers.push(("vectrex/game.h", library::HEADER.to_owned()));
    headers.push(("assets.h", assets.header()));
    Ok(headers)
}

fn text_of(path: &Path) -> Result<String, Error> {
    Ok(rotor_files::decode(&Cart.read(path, 1)?))
}

fn level_names(folder: &Path) -> Result<Vec<String>, Error> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let paths = Disk.list_by_ending(folder, ".toml")?;
    Ok(paths.iter().map(|path| name_of(path)).collect())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn store(out: &Path, name: &str, rom: &Rom) -> Result<(), Error> {
    rotor_files::update(&out.join(format!("{name}.bin")), &rom.image)?;
    rotor_files::update(&out.join(format!("{name}.sym")), &rom.symbols)?;
    Ok(())
}
