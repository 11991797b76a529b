//! Tells games apart, and gives each the name under which its files are kept.
//!
//! A title is not enough, since games share titles, and neither is the ROM, since every rebuild
//! changes it. So the catalogue remembers each game's ROMs, and the places that they came from.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::{explain, refuse_newer};

const VERSION: u32 = 1;
/// What C compilers put in the header when the program names no title.
const COMPILERS_TITLE: &str = "CMOC";
/// Older builds of a game are forgotten.
const MOST_ROMS: usize = 200;

#[derive(Deserialize)]
struct Version {
    rotor_games: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    rotor_games: u32,
    games: Vec<Game>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Game {
    name: String,
    title: String,
    places: Vec<String>,
    /// The CRC-32 of each build, oldest first.
    roms: Vec<u32>,
    /// The save that every game of this title shared before the catalogue knew any of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shared_save: Option<String>,
}

/// A cartridge that is about to be played.
pub struct Sighting<'a> {
    pub title: &'a str,
    pub rom: &'a [u8],
    /// Where it came from, spelt the same way each time.
    pub place: &'a str,
}

impl Default for Catalogue {
    fn default() -> Self {
        Catalogue {
            rotor_games: VERSION,
            games: Vec::new(),
        }
    }
}

impl Catalogue {
    /// `name` is the file's, for messages.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let damaged = || format!("{name} is damaged");
        let version: Version = serde_json::from_str(text)
            .map_err(explain)
            .with_context(damaged)?;
        refuse_newer(name, version.rotor_games, VERSION)?;
        serde_json::from_str(text)
            .map_err(explain)
            .with_context(damaged)
    }

    pub fn to_text(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// Finds the game or adds it, and returns its name. `is_gone` says whether a place is now
    /// empty.
    pub fn enter(&mut self, sighting: &Sighting, is_gone: impl Fn(&str) -> bool) -> String {
        let Sighting { title, rom, place } = *sighting;
        let crc = crc32fast::hash(rom);

        let same_rom = self.find(title, |game| game.roms.contains(&crc));
        let rebuilt = || self.find(title, |game| game.places.iter().any(|known| known == place));
        // A title that somebody chose is evidence enough once its old file has gone.
        let moved = || {
            self.find(title, |game| {
                is_chosen(title) && game.places.iter().all(|known| is_gone(known))
            })
        };
        let index = match same_rom.or_else(rebuilt).or_else(moved) {
            Some(index) => index,
            None => self.add(title, rom),
        };

        // A place holds one game of a title at a time.
        for (other, game) in self.games.iter_mut().enumerate() {
            if other != index && game.title == title {
                game.places.retain(|known| known != place);
            }
        }
        let game = &mut self.games[index];
        if !game.places.iter().any(|known| known == place) {
            game.places.push(place.into());
        }
        if !game.roms.contains(&crc) {
            game.roms.push(crc);
        }
        if game.roms.len() > MOST_ROMS {
            game.roms.remove(0);
        }
        game.name.clone()
    }

    /// The name for the ROM in a state or a recording. That has no place, so it is not entered.
    pub fn look_up(&self, title: &str, rom: &[u8]) -> String {
        let crc = crc32fast::hash(rom);
        match self.find(title, |game| game.roms.contains(&crc)) {
            Some(index) => self.games[index].name.clone(),
            None if title == COMPILERS_TITLE && self.knows_title(title) => {
                format!("{}~{crc:08x}", title_name(title, rom))
            }
            None => title_name(title, rom),
        }
    }

    pub fn knows_name(&self, name: &str) -> bool {
        self.games.iter().any(|game| game.name == name)
    }

    pub fn knows_title(&self, title: &str) -> bool {
        self.find(title, |_| true).is_some()
    }

    /// What a game starts with if it has no save of its own. Any game of its title may have been
    /// the one that earned it.
    pub fn shared_save(&self, title: &str) -> Option<&str> {
        let first = self.find(title, |_| true)?;
        self.games[first].shared_save.as_deref()
    }

    pub fn set_shared_save(&mut self, title: &str, text: String) {
        if let Some(first) = self.find(title, |_| true) {
            self.games[first].shared_save = Some(text);
        }
    }

    fn find(&self, title: &str, test: impl Fn(&Game) -> bool) -> Option<usize> {
        self.games
            .iter()
            .position(|game| game.title == title && test(game))
    }

    /// The first game of a title is named by that alone, and later ones get a number.
    fn add(&mut self, title: &str, rom: &[u8]) -> usize {
        let mut name = title_name(title, rom);
        let mut number = 1;
        while self.knows_name(&name) {
            number += 1;
            name = format!("{}~{number}", title_name(title, rom));
        }
        self.games.push(Game {
            name,
            title: title.into(),
            places: Vec::new(),
            roms: Vec::new(),
            shared_save: None,
        });
        self.games.len() - 1
    }
}

fn is_chosen(title: &str) -> bool {
    !title.is_empty() && title != COMPILERS_TITLE
}

/// A title in characters that every file system takes and keeps apart. Existing files are found by
/// this name, so it must never change.
pub fn title_name(title: &str, rom: &[u8]) -> String {
    if title.is_empty() {
        return format!("untitled_{:08x}", crc32fast::hash(rom));
    }
    let safe = |character: char| match character {
        'A'..='Z' | '0'..='9' => character.to_ascii_lowercase().to_string(),
        ' ' => "-".into(),
        _ => format!("_{:02x}", u32::from(character)),
    };
    title.chars().take(64).map(safe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A place whose name starts with `gone` no longer holds a file.
    fn enter(catalogue: &mut Catalogue, title: &str, rom: &str, place: &str) -> String {
        let rom = rom.as_bytes();
        catalogue.enter(&Sighting { title, rom, place }, |place| {
            place.starts_with("gone")
        })
    }

    #[test]
    fn files_keep_the_names_that_version_1_gave_them() {
        assert_eq!(title_name("NUMERIS OCT 2", &[]), "numeris-oct-2");
        assert_eq!(title_name("../a-B", &[]), "_2e_2e_2f_61_2db");
        assert_eq!(title_name(&"A".repeat(65), &[]), "a".repeat(64));
        // CRC-32's published check value.
        assert_eq!(title_name("", b"123456789"), "untitled_cbf43926");
    }

    #[test]
    fn a_game_is_followed_through_rebuilds_copies_and_moves() {
        let mut catalogue = Catalogue::default();
        for (title, rom, place, name) in [
            ("PONG", "one", "a/game.bin", "pong"),
            ("PONG", "another", "b/game.bin", "pong~2"),
            ("PONG", "one, rebuilt", "a/game.bin", "pong"),
            ("PONG", "another", "copy.bin", "pong~2"),
            ("PONG", "another, rebuilt", "copy.bin", "pong~2"),
            ("MAZE", "same place, new title", "a/game.bin", "maze"),
            ("SNAKE", "first release", "gone/v1.bin", "snake"),
            ("SNAKE", "second release", "v2.bin", "snake"),
            ("CMOC", "an experiment", "gone/game.bin", "cmoc"),
            ("CMOC", "the next", "c/game.bin", "cmoc~2"),
            ("", "123456789", "d.bin", "untitled_cbf43926"),
            ("", "rebuilt", "d.bin", "untitled_cbf43926"),
        ] {
            assert_eq!(enter(&mut catalogue, title, rom, place), name, "{rom}");
        }
        assert_eq!(catalogue.look_up("PONG", b"another"), "pong~2");
        assert_eq!(catalogue.look_up("PONG", b"a build long ago"), "pong");
        assert_eq!(catalogue.look_up("CMOC", b"123456789"), "cmoc~cbf43926");
    }

    #[test]
    fn version_1_still_opens_and_a_newer_one_is_refused() {
        let text = include_str!("../../tests/samples/games-1.json");
        let mut catalogue = Catalogue::parse("games.json", text).unwrap();
        assert_eq!(catalogue.look_up("CMOC", b"123456789"), "cmoc~2");
        assert_eq!(
            enter(&mut catalogue, "CMOC", "new", "/games/other.bin"),
            "cmoc~2"
        );
        assert!(catalogue.shared_save("CMOC").unwrap().contains("900"));

        let error = Catalogue::parse("games.json", r#"{"rotor_games": 2}"#).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("games.json is from a newer release")
        );
    }
}
