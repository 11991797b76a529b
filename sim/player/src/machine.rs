//! A console, and what was put into it.

use anyhow::{Context, Result, ensure};
use vectrex_emulator::{Console, Options};
use vectrex_harness::{Header, LockUp, Script, Session};
use vectrex_spec::memory::BIOS;

use crate::known::blank_battery_ram;
use crate::{Bios, Cartridge, Snapshot};

/// For the game that starts when there is no cartridge.
const BUILT_IN_TITLE: &str = "BUILT-IN GAME";

pub struct Machine<Origin> {
    pub cartridge: Cartridge<Origin>,
    /// See [`title_of`](Self::title_of).
    pub title: String,
    pub bios: Bios,
    pub session: Session,
    /// Whether it came from a state or a recording, and not from power-on.
    pub resumed: bool,
    /// The input to play first: what a recording holds, or a script that the user gave.
    pub script: Option<Script>,
}

impl<Origin> Machine<Origin> {
    /// An empty ROM is no cartridge.
    pub fn power_on(cartridge: Cartridge<Origin>, bios: Bios, options: &Options) -> Result<Self> {
        let title = if cartridge.rom.is_empty() {
            ensure!(
                !bios.is_ours,
                "the free BIOS has no game of its own: give a console's BIOS with --bios FILE"
            );
            BUILT_IN_TITLE.into()
        } else {
            Self::title_of(&cartridge.header(options.banking)?)
        };
        let mut console = Console::new(&cartridge.rom, &bios.image, options)?;
        blank_battery_ram(&mut console);
        Ok(Machine {
            session: session_with_names(console, &cartridge, &bios)?,
            cartridge,
            title,
            bios,
            resumed: false,
            script: None,
        })
    }

    /// `name` is the file's, for messages. `bios` is the one that [`Snapshot::bios`] gives.
    pub fn resume(name: String, origin: Origin, snapshot: Snapshot, bios: Bios) -> Result<Self> {
        let console = Console::from_state(&snapshot.rom, &bios.image, snapshot.state)
            .with_context(|| format!("{name} is damaged"))?;
        let script = match snapshot.script {
            Some(text) => Some(text.parse().context(name.clone())?),
            None => None,
        };

        let cartridge = Cartridge {
            name,
            origin,
            rom: snapshot.rom,
            symbols: snapshot.symbols,
        };
        Ok(Machine {
            session: session_with_names(console, &cartridge, &bios)?,
            cartridge,
            title: snapshot.title,
            bios,
            resumed: true,
            script,
        })
    }

    /// The machine at this moment.
    pub fn snapshot(&self) -> Snapshot {
        let state = self.session.console().state();
        let Cartridge { rom, symbols, .. } = &self.cartridge;
        Snapshot::new(&self.title, rom, symbols.as_deref(), &self.bios, state)
    }

    /// The header's title lines, joined by single spaces.
    pub fn title_of(header: &Header) -> String {
        let words = header.title.iter().flat_map(|line| line.split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    /// What to tell the user if the cartridge has jumped into the middle of the free BIOS. It was
    /// written for the bytes that the original has there.
    pub fn stray_jump_note(&self) -> Option<String> {
        let jump = self.session.stray_jump()?;
        let is_named_by_lock_up = self.session.lock_up() == Some(LockUp::MissingEntry(jump.to));
        if !self.bios.is_ours || is_named_by_lock_up {
            return None;
        }
        Some(format!(
            "the cartridge jumped from {} to ${:04X}, which is not an entry of the BIOS, so the \
             free BIOS may not do what it expects; try --bios FILE",
            self.session.describe(jump.from),
            jump.to
        ))
    }

    pub fn lock_up(&self) -> Option<String> {
        lock_up_message(&self.session)
    }
}

/// Why the CPU has stopped for good, if it has.
pub fn lock_up_message(session: &Session) -> Option<String> {
    crash_message(session, session.lock_up()?)
}

/// What to tell the user of a lock-up, or of a runaway that may not have come to one.
pub fn crash_message(session: &Session, crash: LockUp) -> Option<String> {
    Some(match crash {
        LockUp::MissingEntry(address) => {
            let original = if address < BIOS {
                " (the original has Mine Storm there)"
            } else {
                ""
            };
            format!(
                "the cartridge jumped to ${address:04X} in the system ROM, which the free \
                 BIOS does not provide{original}; try --bios FILE"
            )
        }
        LockUp::PastRom(address) => format!(
            "the cartridge ran past the end of its ROM, at ${address:04X}, and crashed. \
             The ROM has {} bytes: a jump went astray, or the file is cut short",
            session.console().rom().len()
        ),
        LockUp::IndexOutsideArray => {
            vectrex_harness::index_outside_array(session.console().probe())
        }
        LockUp::PastRam => "the cartridge crashed: the CPU ran off the end of the RAM".into(),
        _ => format!(
            "the CPU locked up on an illegal opcode at {}",
            session.describe(session.locked_up_at()?)
        ),
    })
}

fn session_with_names<Origin>(
    console: Console,
    cartridge: &Cartridge<Origin>,
    bios: &Bios,
) -> Result<Session> {
    let mut session = Session::from(console);
    if let Some(symbols) = &cartridge.symbols {
        session
            .add_symbols(symbols)
            .with_context(|| format!("cannot read the symbols of {}", cartridge.name))?;
    }
    if let Some(symbols) = bios.symbols {
        session.add_symbols(symbols)?;
    }
    Ok(session)
}
