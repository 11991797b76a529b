//! From a game's folder to its ROM.
//!
//! Internal to Rotor: nothing here is a stable interface. It never searches and never runs a
//! cartridge, and it prints nothing. `cart/build.rs` and `cargo xtask build` both build through it.

mod art;
mod bios;
mod cmoc;
pub mod files;
mod game;
mod generated;
mod level_table;
mod maze_table;
mod twcfg;

pub use bios::build_bios;
pub use game::{Recipe, Toolchain, build_game, games};
pub use vectrex_cc::{Dialect, Memory, Optimisation};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A source or data file was read, and is wrong.
    #[error("{0}")]
    Source(String),
    /// A file or a program could not be used.
    #[error("{0}")]
    Unavailable(String),
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rom {
    pub image: Vec<u8>,
    pub symbols: String,
    pub listing: String,
    /// Variables, without the stack.
    pub ram_used: usize,
    /// About data files. In C and assembly, every warning is an error.
    pub warnings: Vec<String>,
}
