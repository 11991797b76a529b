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
    /// The text of its symbol file, or of its debug file if it has banks.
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

/// Those games behind a menu, on one cartridge of two banks.
pub const COLLECTION: Game = include!(concat!(env!("OUT_DIR"), "/collection.rs"));

/// The games, and then the collection.
pub const CARTRIDGES: [Game; GAMES.len() + 1] = {
    let mut all = [COLLECTION; GAMES.len() + 1];
    all.split_at_mut(GAMES.len()).0.copy_from_slice(GAMES);
    all
};

/// What `rotor print` needs of a cartridge. It is apart from [`Game`], so that a program that only
/// plays does not carry it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Papers {
    pub name: &'static str,
    /// The texts of its `print.toml` and its `manual.md`.
    pub design: &'static str,
    pub manual: &'static str,
}

macro_rules! papers {
    ($name:literal) => {
        Papers {
            name: $name,
            design: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/",
                $name,
                "/print.toml"
            )),
            manual: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/",
                $name,
                "/manual.md"
            )),
        }
    };
}

pub const PAPERS: &[Papers] = include!(concat!(env!("OUT_DIR"), "/papers.rs"));

/// What `rotor new` writes: the path and the text of each file of `template/game`, and of the
/// headers that an editor needs for it.
pub const TEMPLATE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/template.rs"));
