//! What several files of tests need.

use rayon::prelude::*;
use rotor_compiler_tests::{build_texts, folder};
use rotor_files::Disk;
use rotor_rom::{Recipe, Sources};
use std::sync::LazyLock;
use vectrex_compiler::{Cartridge, Options};

/// Builds files, given as names and texts, that must have no errors.
pub fn build(files: &[(&str, &str)], options: &Options) -> Cartridge {
    build_texts(files, options).unwrap_or_else(|failure| panic!("{failure}"))
}

/// The free BIOS.
pub fn bios() -> &'static [u8] {
    static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let built = rotor_rom::build_bios(&Disk, &folder("../../cart"));
        built.unwrap().image
    });
    &IMAGE
}

/// Calls `test` with the name and the sources of each of Rotor's games.
pub fn with_each_game(test: impl Fn(&str, &Sources) + Sync) {
    let cart = folder("../../cart");
    let games = rotor_rom::games(&Disk, &cart).unwrap();
    assert!(games.len() >= 4);

    games.par_iter().for_each(|game| {
        let recipe = Recipe {
            reader: &Disk,
            cart: &cart,
            game,
        };
        test(game, &Sources::gather(recipe).unwrap());
    });
}
