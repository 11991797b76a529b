//! Saving and loading the numbered states.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rotor_player::Snapshot;

use super::app::App;
use crate::files;

impl App {
    pub(super) fn save_state(&mut self) -> Result<()> {
        let path = self.game.shelf.slot_path(self.slot)?;
        if path.exists() {
            self.read_state(&path)
                .context("not saved: choose another slot")?;
        }
        files::create_parent(&path)?;
        files::write(&path, self.game.play.machine.snapshot().to_text()?)?;
        self.hud.say(format!("Saved slot {}", self.slot));
        Ok(())
    }

    pub(super) fn load_state(&mut self) -> Result<()> {
        let playing = &self.game.play.machine.cartridge;
        let mut path = self.game.shelf.slot_path(self.slot)?;
        if !path.exists() {
            // A state among those of a namesake is this game's if it has this very ROM.
            path = self.game.shelf.shared_slot_path(self.slot)?;
            let is_ours = self
                .read_state(&path)
                .is_ok_and(|state| state.rom == playing.rom);
            ensure!(is_ours, "slot {} is empty", self.slot);
        }

        let hardware = &self.args.hardware;
        let bios = crate::cartridge::load_bios(hardware.bios.as_deref())?;
        let mut machine = hardware.resume(&path, self.read_state(&path)?, &bios)?;
        machine.cartridge.origin = playing.origin.clone();
        let older = if machine.cartridge.rom == playing.rom {
            ""
        } else {
            ", with its own ROM"
        };
        self.hud.say(format!("Loaded slot {}{older}", self.slot));
        self.game.load(machine, &mut self.hud)
    }

    /// The state must be this cartridge's.
    fn read_state(&self, path: &Path) -> Result<Snapshot> {
        let name = path.display().to_string();
        let snapshot = Snapshot::parse(&name, &files::read(path)?)?
            .with_context(|| format!("{name} is damaged: it is not a state"))?;
        ensure!(
            snapshot.title == self.game.play.machine.title,
            "{name} belongs to another cartridge, {:?}",
            snapshot.title
        );
        Ok(snapshot)
    }
}
