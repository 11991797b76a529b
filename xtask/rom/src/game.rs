//! Compiling a game.

use std::path::Path;

use rotor_tables::Pack;
use rotor_text::Reader;
use vectrex_compiler::{Dialect, Optimisation, Options, Warning};

use crate::{Error, Rom, Sources};

/// The default is that of the bundled cartridges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub dialect: Dialect,
    pub optimisation: Optimisation,
}

/// The names of the folders of `cart` that hold a `main.c`.
pub fn games(reader: &dyn Reader, cart: &Path) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for folder in reader.list_by_ending(cart, "")? {
        if reader.is_file(&folder.join("main.c"))
            && let Some(name) = folder.file_name()
        {
            names.push(name.to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

/// The games stay within what real CMOC builds, so every warning is an error.
pub fn build_game(sources: &Sources, style: Style) -> Result<Rom, Error> {
    let options = Options {
        include_folders: sources.include_folders.clone(),
        header_room: sources.pack.as_ref().map_or(0, |_| Pack::HEADER_ROOM),
        warnings: vec![Warning::CmocPortability, Warning::All],
        warnings_are_errors: true,
        advice_is_error: true,
        dialect: style.dialect,
        optimisation: style.optimisation,
        ..Options::default()
    };
    let built = vectrex_compiler::build(&sources.files_without_pack(), &options, sources)
        .map_err(|failure| Error::Source(failure.to_string()))?;

    // The levels lie last, so that others of any size can take their place.
    let mut image = built.image;
    image.extend(sources.pack.iter().flat_map(Pack::bytes));
    if image.len() > options.memory.rom_size {
        return Err(Error::Source(format!(
            "the game and its levels take {} bytes, of {}; leave a level out",
            image.len(),
            options.memory.rom_size
        )));
    }

    Ok(Rom {
        image,
        symbols: built.symbols,
        listing: built.listing,
        ram_used: built.ram_used,
    })
}
