//! ROTOR's levels as the C table that `cart/rotor/level.h` and `coach.c` describe.

use std::path::PathBuf;

use rotor_puzzle::{Direction, Level, Playable, Point, Turn};

use crate::generated::{Generated, bios_text, c_array, c_source, header};
use crate::{Error, files};

/// The save chip's record has a byte for each.
const MOST_LEVELS: usize = 54;
/// What real CMOC's larger code leaves of the cartridge.
const MOST_BYTES: usize = 12 * 1024;
/// Where each style starts in `rotor.art.toml`.
const FIRST_NUMERALS: [u8; 3] = [0, 16, 24];
const LAST_IN_WORD: u8 = 0x80;

pub(crate) fn generate(paths: &[PathBuf]) -> Result<[Generated; 2], Error> {
    if !(1..=MOST_LEVELS).contains(&paths.len()) {
        return Err(Error::Source(format!(
            "{} levels, but the cartridge takes 1 to {MOST_LEVELS}",
            paths.len()
        )));
    }
    let (mut bytes, mut starts) = (Vec::new(), Vec::new());
    for path in paths {
        let fault = |message: String| Error::Source(format!("{}: {message}", files::shown(path)));
        let level =
            Level::parse(&files::read(path)?).and_then(|level| Playable::from_stored(&level));
        starts.push(bytes.len());
        bytes.extend(encode(&level.map_err(|problem| fault(problem.message))?).map_err(fault)?);
    }
    let size = bytes.len() + 2 * starts.len();
    if size > MOST_BYTES {
        return Err(Error::Source(format!(
            "the levels take {size} bytes, of {MOST_BYTES}; leave one out"
        )));
    }
    let declarations = format!(
        "#define LEVEL_COUNT {}\n\nextern const uint8_t level_bytes[];\nextern const uint16_t level_starts[];\n",
        paths.len()
    );
    let tables = c_array("const uint8_t level_bytes[]", &bytes)
        + &c_array("const uint16_t level_starts[]", &starts);
    Ok([
        header("level_table", &declarations),
        c_source("level_table", &tables),
    ])
}

fn encode(level: &Playable) -> Result<Vec<u8>, String> {
    let (name, lesson) = (
        bios_text(&level.name),
        if level.lesson.is_empty() {
            Vec::new()
        } else {
            bios_text(&level.lesson)
        },
    );
    let (board, deals) = (&level.board, &level.deals);
    let counts = [
        board.cells(),
        board.rotors().len(),
        deals.seeds.len(),
        name.len(),
        lesson.len(),
    ];
    let mut bytes = Vec::from_iter(
        counts
            .iter()
            .chain(&[level.seconds, level.par, deals.scramble])
            .map(|&n| n as u8),
    );
    bytes.extend([
        FIRST_NUMERALS[level.numerals as usize],
        level.plain_rotors.into(),
    ]);
    bytes.extend(level.layout.cells.iter().flat_map(point));
    for (rotor, ring) in board.rotors().iter().enumerate() {
        let [up, down, left, right] =
            Direction::ALL.map(|way| level.navigation.step(rotor, way) as u8);
        bytes.push(ring.len() as u8);
        bytes.extend(point(&level.layout.centres[rotor]));
        bytes.extend([
            level.layout.corner_scales[rotor],
            up << 4 | down,
            left << 4 | right,
        ]);
        bytes.extend(ring.iter().map(|&cell| cell as u8));
    }
    bytes.extend([&deals.seeds[..], &name, &lesson].concat());
    bytes.extend(coach(level)?);
    Ok(bytes)
}

fn coach(level: &Playable) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut without_word = Vec::new();
    for stage in &level.coach.stages {
        without_word.push(stage.number);
        let mut words = Vec::new();
        for (_, word) in stage
            .words
            .iter()
            .enumerate()
            .filter(|(cell, _)| !without_word.contains(cell))
        {
            let code = |turn: &Turn| (turn.rotor as u8) << 1 | u8::from(turn.clockwise);
            // A cell that the number is never in still takes a byte, to keep the count.
            let (last, others) = word
                .split_last()
                .map_or((0, &[][..]), |(last, others)| (code(last), others));
            words.extend(others.iter().map(code).chain([last | LAST_IN_WORD]));
        }
        let too_long = |_| {
            format!(
                "the coach's words for number {} are over 253 turns in all",
                stage.number + 1
            )
        };
        bytes.extend([
            stage.number as u8,
            u8::try_from(words.len() + 2).map_err(too_long)?,
        ]);
        bytes.extend(words);
    }
    Ok(bytes)
}

fn point(point: &Point) -> [u8; 2] {
    [point.y, point.x].map(|part| part as i8 as u8)
}
