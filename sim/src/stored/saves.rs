//! What outlives the power switch: the save chip's contents, and the BIOS's high score.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use vectrex_emulator::Console;

use super::refuse_newer;
use crate::files;
use crate::machine::Machine;

const VERSION: u32 = 1;
const HIGH_SCORE: u16 = 0xCBEB;
/// The BIOS keeps the high score through a reset if it finds this mark.
const WARM_MARK: (u16, u16) = (0xCBFE, 0x7321);

#[derive(Deserialize)]
struct Version {
    rotor_save: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Record {
    rotor_save: u32,
    title: String,
    high_score: u32,
    /// In base64. Its length tells the kind of chip.
    save_chip: String,
    crc32: u32,
}

impl Record {
    fn checksum(&self) -> u32 {
        crc32fast::hash(
            format!("{}\n{}\n{}", self.title, self.high_score, self.save_chip).as_bytes(),
        )
    }

    fn read(path: &Path, title: &str) -> Result<Self> {
        let (name, text) = (path.display(), files::read_text(path)?);
        let damaged = || format!("{name} is damaged");
        refuse_newer(
            path,
            serde_json::from_str::<Version>(&text)
                .with_context(damaged)?
                .rotor_save,
            VERSION,
        )?;
        let record: Record = serde_json::from_str(&text).with_context(damaged)?;
        ensure!(
            record.crc32 == record.checksum(),
            "{name} is damaged: its checksum is wrong"
        );
        ensure!(
            record.title == title,
            "{name} belongs to another cartridge, {:?}",
            record.title
        );
        Ok(record)
    }
}

/// One cartridge's save file. A file that cannot be read gives no `Saves`, so nothing overwrites
/// it.
pub struct Saves {
    path: PathBuf,
    record: Record,
    on_disk: Record,
    /// What was last seen, to tell what the game wrote from what a loaded state brought.
    last_chip: Vec<u8>,
    last_score: Option<u32>,
}

impl Saves {
    /// Reads the file if it exists. A console that has just been powered on gets its contents.
    pub fn open(path: PathBuf, machine: &mut Machine) -> Result<Self> {
        let title = machine.title.clone();
        let record = match path.try_exists() {
            Ok(false) => Record {
                rotor_save: VERSION,
                title,
                high_score: 0,
                save_chip: String::new(),
                crc32: 0,
            },
            _ => Record::read(&path, &title)?,
        };
        let name = path.display();
        let contents = BASE64_STANDARD
            .decode(&record.save_chip)
            .with_context(|| format!("{name} is damaged"))?;
        let console = machine.session.console_mut();
        if let Some(memory) = console.save_memory_mut().filter(|_| !contents.is_empty()) {
            ensure!(
                memory.len() == contents.len(),
                "{name} holds another kind of save chip"
            );
            if !machine.resumed {
                memory.copy_from_slice(&contents);
            }
        }
        if record.high_score > 0 && !machine.resumed {
            console.poke(
                HIGH_SCORE,
                &[
                    format!("{:6}", record.high_score % 1_000_000).as_bytes(),
                    &[0x80],
                ]
                .concat(),
            );
            console.poke(WARM_MARK.0, &WARM_MARK.1.to_be_bytes());
        }
        let mut saves = Saves {
            path,
            on_disk: record.clone(),
            record,
            last_chip: Vec::new(),
            last_score: None,
        };
        saves.ignore_jump(console);
        Ok(saves)
    }

    /// Call after a state is loaded: a jump in time does not by itself change what is saved.
    pub fn ignore_jump(&mut self, console: &Console) {
        self.last_chip = console.save_memory().unwrap_or_default().into();
        self.last_score = high_score(console);
    }

    /// Call after each frame.
    pub fn notice(&mut self, console: &Console) {
        if let Some(memory) = console
            .save_memory()
            .filter(|&memory| memory != self.last_chip)
        {
            self.record.save_chip = BASE64_STANDARD.encode(memory);
            self.last_chip = memory.into();
        }
        if let Some(score) = high_score(console).filter(|&score| Some(score) != self.last_score) {
            self.record.high_score = self.record.high_score.max(score);
            self.last_score = Some(score);
        }
    }

    /// Writes the file if anything has changed.
    pub fn flush(&mut self) -> Result<()> {
        if self.record != self.on_disk {
            self.record.crc32 = self.record.checksum();
            files::create_parent(&self.path)?;
            files::write(
                &self.path,
                serde_json::to_string_pretty(&self.record)? + "\n",
            )?;
            self.on_disk = self.record.clone();
        }
        Ok(())
    }
}

/// None if a game is using that RAM for something else.
fn high_score(console: &Console) -> Option<u32> {
    let probe = console.probe();
    let digits: String = (0..6)
        .map(|offset| char::from(probe.peek(HIGH_SCORE + offset)))
        .collect();
    let intact = probe.peek16(WARM_MARK.0) == WARM_MARK.1 && probe.peek(HIGH_SCORE + 6) >= 0x80;
    digits
        .trim_start_matches(' ')
        .parse()
        .ok()
        .filter(|_| intact)
}
