//! The sources in `cart/lib`, which `vxcc` builds into users' games. Internal to Rotor.
//!
//! They are a package of their own so that installing `vxcc` does not build the bundled games.

/// For the build of those games. Once packaged, their folder is no longer inside `cart`.
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

pub struct Source {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(Source {
            name: $name,
            text: include_str!(concat!("../", $name)),
        }),*]
    };
}

pub const HEADER: &str = include_str!("../vectrex/game.h");
pub const FONT: &str = include_str!("../font.art.toml");
pub const MENU_SOUNDS: &str = include_str!("../menu.music.toml");

/// The compiler drops whatever of these the program does not reach.
pub const ALWAYS: &[Source] = embed![
    "bios.h",
    "draw.c",
    "draw.h",
    "frame.c",
    "frame.h",
    "input.c",
    "input.h",
    "kit/letters.c",
    "kit/number.c",
    "kit/record.c",
    "letters.h",
    "menu.c",
    "menu.h",
    "random.c",
    "save.h",
    "sound.c",
    "sound.h",
    "timer.h",
];

/// `frame_next` reaches these, so they are left out unless they have work to do.
pub const CHIP_DRIVER: &[Source] = embed![
    "one_wire.asm",
    "one_wire.h",
    "save.c",
    "save_notices.c",
    "save_notices.h",
];
pub const NO_CHIP_DRIVER: &[Source] = embed!["no_chip/save.c"];
pub const RECORDINGS: &[Source] = embed!["kit/recording.c", "kit/recording.h"];
