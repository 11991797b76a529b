//! The tables of a music file, as they are written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::notation;

const NEWEST_VERSION: u32 = 1;
/// `sound_effect`, `sound_effect_at` and `sound_advance` are the player's functions.
const RESERVED_SOUNDS: [&str; 3] = ["effect", "effect_at", "advance"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MusicFile {
    #[serde(default, rename = "version")]
    _version: u32,
    #[serde(default)]
    pub instruments: BTreeMap<String, InstrumentTable>,
    #[serde(default)]
    pub patterns: BTreeMap<String, String>,
    #[serde(default)]
    pub tunes: BTreeMap<String, TuneTable>,
    #[serde(default)]
    pub sounds: BTreeMap<String, String>,
    #[serde(skip)]
    text: String,
}

/// What a fault is in: a table of the file, and a name in that.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    table: &'a str,
    name: &'a str,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InstrumentTable {
    pub volume: String,
    #[serde(default)]
    pub vibrato: bool,
    pub noise: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TuneTable {
    /// In frames.
    pub step: u8,
    /// In steps.
    pub bar: Option<u8>,
    #[serde(default, rename = "loop")]
    pub loops: bool,
    pub voices: Vec<String>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

impl MusicFile {
    pub fn read(text: &str) -> Result<Self, String> {
        // The version comes first: a newer file's other keys may mean nothing here.
        let Versioned { version } = toml::from_str(text).map_err(rotor_wording::plain)?;
        if let Some(version) = version.filter(|&version| version != NEWEST_VERSION) {
            return Err(format!(
                "the file has format version {version}, and these tools read {NEWEST_VERSION}"
            ));
        }

        let mut file: Self = toml::from_str(text).map_err(rotor_wording::plain)?;
        file.text = text.to_owned();
        file.check_names()?;
        Ok(file)
    }

    /// Puts the line and the entry before a message. `voice` counts from 0.
    pub fn fault(&self, entry: Entry, voice: Option<usize>, message: &str) -> String {
        let line = match self.line_of(entry, voice, message) {
            Some(line) => format!("line {line}: "),
            None => String::new(),
        };
        match entry {
            Entry {
                table: "tunes",
                name,
            } => format!("{line}[tunes.{name}] {message}"),
            Entry { table, name } => format!("{line}[{table}] {name}: {message}"),
        }
    }

    /// That of the word which the message quotes, or else of the start of the value.
    fn line_of(&self, entry: Entry, voice: Option<usize>, message: &str) -> Option<usize> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let mut value = root.get(entry.table)?.get_ref().get(entry.name)?;
        if let Some(index) = voice {
            value = value.get_ref().get("voices")?.get_ref().get(index)?;
        }

        let span = value.span();
        let lines_before = self.text.get(..span.start)?.matches('\n').count();
        let quoted = message.split('`').nth(1);
        let has_quoted = |line: &str| {
            let music = line.split(';').next().unwrap_or_default();
            let mut words = music.split_whitespace();
            words.any(|word| Some(word.trim_matches(['"', '\''])) == quoted)
        };
        let lines_within = self.text.get(span)?.lines().position(has_quoted);
        Some(lines_before + lines_within.unwrap_or(0) + 1)
    }

    fn check_names(&self) -> Result<(), String> {
        self.check_spelling("instruments", self.instruments.keys())?;
        self.check_spelling("patterns", self.patterns.keys())?;
        self.check_spelling("tunes", self.tunes.keys())?;
        self.check_spelling("sounds", self.sounds.keys())?;

        for name in self.patterns.keys() {
            if self.instruments.contains_key(name) {
                let entry = Entry::new("patterns", name);
                return Err(self.fault(entry, None, "an instrument has this name too"));
            }
        }
        for name in RESERVED_SOUNDS {
            if self.sounds.contains_key(name) {
                let message = format!("sound_{name} is a function of the player");
                return Err(self.fault(Entry::new("sounds", name), None, &message));
            }
        }
        Ok(())
    }

    fn check_spelling<'a>(
        &self,
        table: &str,
        names: impl Iterator<Item = &'a String>,
    ) -> Result<(), String> {
        for name in names {
            if !notation::is_name(name) {
                let message = "a name starts with a small letter, and holds only small letters, \
                               digits and _";
                return Err(self.fault(Entry::new(table, name), None, message));
            }
        }
        Ok(())
    }
}

impl<'a> Entry<'a> {
    pub fn new(table: &'a str, name: &'a str) -> Self {
        Entry { table, name }
    }
}
