//! A game's own level files as its tables. A build never searches, so each file must hold what its
//! proof found.

use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{Level, Playable, Problem};
use rotor_tables::{Pack, labyrinth, rotor};

use crate::{DataFile, Error};

pub(crate) struct Tables {
    pub pack: Pack,
    /// It stays in the ROM when another pack takes the place of this one.
    pub tutorial: Vec<u8>,
}

pub(crate) fn tables(levels: &[DataFile], tutorial: &[DataFile]) -> Result<Tables, Error> {
    if !levels.iter().any(|file| Labyrinth::claims(&file.bytes)) {
        return Ok(Tables {
            pack: pack(levels, rotor::MOST_LEVELS, board)?,
            tutorial: pack(tutorial, rotor::MOST_LEVELS, board)?.bytes(),
        });
    }

    let [tutorial] = tutorial else {
        let message = "the folder `tutorial` must hold one labyrinth";
        return Err(Error::Source(message.into()));
    };
    Ok(Tables {
        pack: pack(levels, labyrinth::MOST_LEVELS, maze)?,
        tutorial: maze(tutorial)?,
    })
}

type Encoder = fn(&DataFile) -> Result<Vec<u8>, Error>;

fn pack(files: &[DataFile], most: usize, encode: Encoder) -> Result<Pack, Error> {
    let count = files.len();
    if !(1..=most).contains(&count) {
        let message = format!("{count} levels, but the cartridge takes 1 to {most}");
        return Err(Error::Source(message));
    }

    Ok(Pack {
        levels: files.iter().map(encode).collect::<Result<_, _>>()?,
        ..Pack::default()
    })
}

fn board(file: &DataFile) -> Result<Vec<u8>, Error> {
    let fault = |problem: Problem| file.fault(problem);
    let level = Level::parse(&file.bytes).map_err(fault)?;
    let level = Playable::from_stored(&level).map_err(fault)?;
    rotor::encode(&level).map_err(|message| file.fault(message))
}

fn maze(file: &DataFile) -> Result<Vec<u8>, Error> {
    let level = Labyrinth::parse(&file.bytes).map_err(|problem| file.fault(problem))?;
    if level.par.is_none() {
        let advice = "the level has no par yet; run `cargo xtask levels --write` on this file";
        return Err(file.fault(advice));
    }
    Ok(labyrinth::encode(&level))
}
