//! Ctrl-C, SIGTERM and a closed terminal as a request to stop, so that no file is left half
//! written.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

/// Holds the number of the signal that has come, or 0. The default listens for none.
#[derive(Default)]
pub struct Interrupt(Arc<AtomicUsize>);

/// An error that unwinds a command, and so removes its unfinished files.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted(c_int);

impl Interrupt {
    /// From now on these signals do not end the program, which must [`check`](Self::check) often.
    pub fn catch() -> Result<Self> {
        let interrupt = Interrupt::default();
        for signal in signals() {
            signal_hook::flag::register_usize(signal, interrupt.0.clone(), signal as usize)
                .context("cannot listen for Ctrl-C")?;
        }
        Ok(interrupt)
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(Interrupted(signal as c_int)),
        }
    }
}

fn signals() -> Vec<c_int> {
    #[cfg(unix)]
    if !crate::system::unix::is_ignored(signal_hook::consts::SIGHUP) {
        return vec![SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    }
    vec![SIGINT, SIGTERM]
}

impl Interrupted {
    /// Ends the program by the signal after all, which tells a shell to leave its loop.
    pub fn pass_on(&self) {
        signal_hook::low_level::emulate_default_handler(self.0).ok();
    }
}
