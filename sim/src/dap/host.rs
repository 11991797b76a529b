//! The files that the debugger needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Parser;
use rotor_debugger::{Host, LaunchArguments, Launched};
use vectrex_display::Overlay;
use vectrex_spec::debug::Build;

use crate::cartridge::Origin;
use crate::hardware::Hardware;
use crate::{overlay, sources};

/// What a launch's `args` may hold.
#[derive(Parser)]
#[command(name = "args", no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[arg(long, default_value = "auto")]
    overlay: PathBuf,
    #[command(flatten)]
    hardware: Hardware,
}

/// What the window shows beside the game itself.
pub struct Dressing {
    pub title: String,
    pub overlay: Option<Arc<Overlay>>,
}

#[derive(Default)]
pub struct Disk {
    rom: PathBuf,
    /// From a launch that asked for a window, until that is opened.
    pub wants_window: Option<Dressing>,
}

impl Host for Disk {
    fn launch(&mut self, arguments: &LaunchArguments) -> Result<Launched> {
        let mut flags = Flags::try_parse_from(&arguments.args).map_err(|error| {
            let message = error.to_string();
            let cause = message.lines().next().unwrap_or_default();
            anyhow!(
                "`args` cannot be used: {}",
                cause.trim_start_matches("error: ")
            )
        })?;
        if let Some(bios) = &arguments.bios {
            flags.hardware.bios = Some(bios.into());
        }

        self.rom = PathBuf::from(&arguments.program);
        let script = arguments.script.as_deref().map(Path::new);
        let mut machine = flags.hardware.start(Origin::of(&self.rom)?, script)?;

        let has_window = arguments.window.unwrap_or(true);
        machine.session.console_mut().set_sound(has_window);
        if has_window {
            let chosen = overlay::choose_for_play(&flags.overlay, &machine.cartridge)?;
            self.wants_window = Some(Dressing {
                overlay: chosen.overlay,
                title: machine.title,
            });
        }
        Ok(Launched {
            session: machine.session,
            script: machine.script,
            is_at_power_on: !machine.resumed,
        })
    }

    fn find_source(&self, name: &str, build: Option<&Build>) -> Result<String> {
        let path = sources::find(name, &self.rom, build)?;
        if let Some(build) = build {
            sources::ensure_unchanged(name, &path, build)?;
        }
        Ok(self.canonical(&path.to_string_lossy()))
    }

    fn canonical(&self, path: &str) -> String {
        let full = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());

        // No editor knows the form that Windows gives.
        full.to_string_lossy().trim_start_matches(r"\\?\").into()
    }
}
