//! The files that are packed into the pages. `sim/web/pages/src/common/parts.ts` reads them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rotor_designer::Games;
use rotor_files::Disk;
use rotor_levels::Game;
use rotor_rom::{COLLECTION, Style};
use serde_json::{Value, json};
use vectrex_harness::emulator::Banking;

use super::{Tools, manual};
use crate::build;
use crate::checkout::Checkout;
use crate::files::{self, project};

const MODULES: [&str; 3] = ["player", "designer", "compiler"];
const MOST_MODULE_MIB: u64 = 32;
/// Of a ROM, enough for its header.
const HEADER_BYTES: usize = 128;

pub struct Parts {
    files: BTreeMap<String, Vec<u8>>,
    pub games: Vec<Bundled>,
}

pub struct Bundled {
    pub name: String,
    pub rom: Vec<u8>,
    pub overlay: Option<String>,
    pub manual: Value,
    pub has_save_chip: bool,
}

impl Bundled {
    fn new(name: &str, rom: Vec<u8>) -> Result<Self> {
        let page = text_if_present(&format!("cart/{name}/manual.md"))?;
        Ok(Bundled {
            name: name.into(),
            rom,
            overlay: text_if_present(&format!("cart/{name}/overlay.toml"))?,
            manual: json!(page.map(|page| manual::excerpt(&page))),
            has_save_chip: name != COLLECTION,
        })
    }

    fn label(&self) -> Value {
        json!({ "name": self.name, "hasSaveChip": self.has_save_chip, "manual": self.manual })
    }
}

impl Parts {
    /// The BIOS, and the games with their levels.
    pub fn of_checkout() -> Result<Self> {
        let mut parts = Parts {
            files: BTreeMap::new(),
            games: Vec::new(),
        };
        parts.add("bios.bin", Checkout.bios()?);
        parts.add_games()?;
        parts.add_collection()?;

        for game in [Game::Rotor, Game::Labyrinth] {
            let files = Checkout.levels(game)?;
            let texts = Value::from_iter(files.iter().map(|file| rotor_files::decode(&file.bytes)));
            parts.add(&format!("{}.levels.json", game.name()), texts.to_string());
        }
        Ok(parts)
    }

    fn add_games(&mut self) -> Result<()> {
        let cart = project("cart");
        let mut labels = Vec::new();
        for name in build::games()? {
            let rom = rotor_rom::build_game(&build::gather(&cart, &name)?, Style::default())?;
            self.add(&format!("{name}.bin"), rom.image.clone());
            self.add(&format!("{name}.sym"), rom.symbols);

            let game = Bundled::new(&name, rom.image)?;
            labels.push(game.label());
            self.add_bundled(game);
        }
        self.add("games.json", Value::from(labels).to_string());
        Ok(())
    }

    /// The player has no room for its ROM, but knows it by its header.
    fn add_collection(&mut self) -> Result<()> {
        let cart = project("cart");
        let built = rotor_rom::build_collection(&Disk, &cart, Style::default(), Vec::new())?;

        let collection = Bundled::new(COLLECTION, built.rom.image)?;
        let boot_bank = Banking::detect(&collection.rom).boot_bank(&collection.rom);
        self.add(&format!("{COLLECTION}.bin"), &boot_bank[..HEADER_BYTES]);
        self.add("recognised.json", json!([collection.label()]).to_string());
        self.add_bundled(collection);
        Ok(())
    }

    fn add_bundled(&mut self, game: Bundled) {
        if let Some(description) = &game.overlay {
            self.add(&format!("{}.toml", game.name), description.clone());
        }
        self.games.push(game);
    }

    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), bytes.into());
    }

    pub fn add_modules(&mut self, tools: &Tools) -> Result<()> {
        let folder = tools.build_modules()?;
        for module in MODULES {
            let path = folder.join(format!("web-{module}.wasm"));
            self.add(
                &format!("{module}.wasm"),
                rotor_files::read(&path, MOST_MODULE_MIB)?,
            );
        }

        // For their licences.
        self.add("crates.json", tools.crates()?.to_string());
        Ok(())
    }

    /// Returns the folder that now holds these, and nothing else.
    pub fn store(&self) -> Result<PathBuf> {
        let folder = project("target/pages/parts");
        if folder.exists() {
            std::fs::remove_dir_all(&folder).context("cannot remove the earlier parts")?;
        }
        for (name, bytes) in &self.files {
            files::update(&folder.join(name), bytes)?;
        }
        Ok(folder)
    }
}

fn text_if_present(path: &str) -> Result<Option<String>> {
    let path = project(path);
    if !path.exists() {
        return Ok(None);
    }
    Ok(Some(rotor_files::decode(&files::read(&path)?)))
}
