//! Where each game's saves, states and captures are, in the player's data folder.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rotor_cart::GAMES;
use rotor_player::{Catalogue, Sighting, title_name};
use vectrex_harness::Header;

use crate::cartridge::{Machine, Origin};
use crate::{archive, files};

/// What the place of a bundled game starts with, in the catalogue.
const BUNDLED: &str = "bundled:";

/// One game's part of the data folder.
pub struct Shelf {
    name: String,
    /// The name of the first game with this title. Its slots may hold states from a time when all
    /// such games shared them.
    title_name: String,
}

impl Shelf {
    /// Goes by the title alone, for when the catalogue cannot be used.
    pub fn by_title(machine: &Machine) -> Self {
        let name = title_name(&machine.title, &machine.cartridge.rom);
        Shelf {
            title_name: name.clone(),
            name,
        }
    }

    /// Finds the game in the catalogue, or enters it.
    pub fn find(machine: &Machine) -> Result<Self> {
        let path = files::data_path("", "games.json")?;
        files::create_parent(&path)?;
        let _lock = files::lock_folder_of(&path);
        let before = if path.exists() {
            Catalogue::parse(&path.display().to_string(), &files::read_text(&path)?)?
        } else {
            Catalogue::default()
        };

        let (title, rom) = (&machine.title, &machine.cartridge.rom);
        let mut shelf = Shelf::by_title(machine);
        if machine.resumed {
            shelf.name = before.look_up(title, rom);
            return Ok(shelf);
        }

        let mut catalogue = before.clone();
        let shared_save = shelf.save_path()?;
        shelf.name = enter(&mut catalogue, machine);

        // A save from before the catalogue may be any namesake's, so each new one gets a copy.
        if !before.knows_title(title) && !title.is_empty() && shared_save.exists() {
            catalogue.set_shared_save(title, files::read_text(&shared_save)?);
        }
        if let Some(text) = catalogue.shared_save(title)
            && !before.knows_name(&shelf.name)
            && !shelf.save_path()?.exists()
        {
            files::create_parent(&shared_save)?;
            files::write(&shelf.save_path()?, text)?;
        }

        if catalogue != before {
            files::write(&path, catalogue.to_text()?)?;
        }
        Ok(shelf)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn save_path(&self) -> Result<PathBuf> {
        files::data_path("saves", &format!("{}.json", self.name))
    }

    pub fn slot_path(&self, slot: u8) -> Result<PathBuf> {
        files::data_path("states", &format!("{}.{slot}.state", self.name))
    }

    /// The same slot of the first game with this title.
    pub fn shared_slot_path(&self, slot: u8) -> Result<PathBuf> {
        files::data_path("states", &format!("{}.{slot}.state", self.title_name))
    }

    /// Where a capture is written. It gets its [number](number_capture) only when it is complete,
    /// so that two windows cannot choose the same.
    pub fn draft_path(&self, extension: &str) -> Result<PathBuf> {
        let name = format!("{}.new-{}.{extension}", self.name, std::process::id());
        let path = files::data_path("captures", &name)?;
        files::create_parent(&path)?;
        Ok(path)
    }
}

/// Renames a finished draft to the first numbered name that is free.
pub fn number_capture(draft: PathBuf) -> Result<PathBuf> {
    let _lock = files::lock_folder_of(&draft);
    let extension = draft.extension().unwrap_or_default().display();
    let stem = draft.with_extension("");
    let path = (1..u32::MAX)
        .map(|number| stem.with_extension(format!("{number:03}.{extension}")))
        .find(|path| !path.exists())
        .context("the folder of captures is full")?;
    fs::rename(&draft, &path).map_err(rotor_files::cannot("rename", &draft))?;
    Ok(path)
}

/// Returns the game's name.
fn enter(catalogue: &mut Catalogue, machine: &Machine) -> String {
    let title = &machine.title;
    let is_gone = |place: &str| !place.starts_with(BUNDLED) && !archive::exists(place.as_ref());

    // A bundled game keeps its title's own name, even if a namesake is played first.
    let bundled = GAMES.iter().find(|game| {
        Header::parse(game.rom).is_ok_and(|header| Machine::title_of(&header) == *title)
    });
    let bundled_place = bundled.map(|game| format!("{BUNDLED}{}", game.name));
    if let (Some(game), Some(place)) = (bundled, &bundled_place) {
        let rom = game.rom;
        catalogue.enter(&Sighting { title, rom, place }, is_gone);
    }

    let place = match &machine.cartridge.origin {
        // `rotor.bin`, with ROTOR's title, is a build of ROTOR.
        Origin::File(path) | Origin::Levels(path)
            if path.file_stem() != bundled.map(|game| game.name.as_ref()) =>
        {
            archive::full_path(path).display().to_string()
        }
        _ => bundled_place.unwrap_or_default(),
    };
    let sighting = Sighting {
        title,
        rom: &machine.cartridge.rom,
        place: &place,
    };
    catalogue.enter(&sighting, is_gone)
}
