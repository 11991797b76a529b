//! The free BIOS and the bundled cartridges, built from this folder's C and assembly by `build.rs`.
//!
//! Internal to Rotor. It holds bytes and nothing else, and knows nothing of what runs them.

pub const BIOS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bios.bin"));
pub const BIOS_SYMBOLS: &str = include_str!(concat!(env!("OUT_DIR"), "/bios.sym"));

#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// Its folder's name, and its name on the command line.
    pub name: &'static str,
    pub rom: &'static [u8],
    pub symbols: &'static str,
    /// The text of its `overlay.toml`, if it has one.
    pub overlay: Option<&'static str>,
    /// The name and the bytes of each file in its `levels`.
    pub levels: &'static [(&'static str, &'static [u8])],
}

macro_rules! game {
    ($name:literal, $overlay:expr, [$($level:literal),*]) => {
        Game {
            name: $name,
            rom: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin")),
            symbols: include_str!(concat!(env!("OUT_DIR"), "/", $name, ".sym")),
            overlay: $overlay,
            levels: &[$((
                $level,
                include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $name, "/levels/", $level)),
            )),*],
        }
    };
}

macro_rules! overlay {
    ($name:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/",
            $name,
            "/overlay.toml"
        ))
    };
}

/// ROTOR comes first.
pub const GAMES: &[Game] = include!(concat!(env!("OUT_DIR"), "/games.rs"));
