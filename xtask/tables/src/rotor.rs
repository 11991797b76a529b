//! Boards of rotors as the table that `cart/rotor/level.h` and `coach.c` describe.
//!
//! A level of its `Pack` is, in this order:
//!
//! | Part | Bytes |
//! |---|---|
//! | Heading | The sizes of the parts below, then the level's settings |
//! | Cells | y and x of each; then of each one's mark |
//! | Rotors | For each: its size, y, x, scale, the stick's four targets in two bytes, the rotors in its way, its cells |
//! | Deals | The gaps between their seeds, a nibble each |
//! | Name, lesson | Text for the BIOS |
//! | Coach | For each stage: its number, its own size, then a word for each cell |

use rotor_puzzle::{Direction, Numerals, Playable, Point, Stage, Turn};
use vectrex_spec::header::END_OF_TEXT;

use crate::{Summary, bios_text, texts_in};

/// The save chip's record has a byte for each.
pub const MOST_LEVELS: usize = 54;
/// Two stars allow half as many turns again, and that must fit a byte.
const MOST_STAR_TURNS: usize = 160;
/// Set in the last byte of a coach's word.
const LAST_IN_WORD: u8 = 0x80;
/// Set in a byte that holds two turns, of three bits each.
const TWO_TURNS: u8 = 0x40;
const LONG_GAP: u8 = 15;
/// A stage's number and its size.
const STAGE_HEADING: usize = 2;

/// The proof has checked that every count and setting fits a byte.
pub fn encode(level: &Playable) -> Result<Vec<u8>, String> {
    let name = bios_text(&level.name);
    let lesson = match level.lesson.as_str() {
        "" => vec![END_OF_TEXT],
        lesson => bios_text(lesson),
    };
    let rotors = level.board.rotors().len();
    let seeds = encode_seeds(&level.deals.seeds);

    // Three stars are for doing as well as the coach does on its longest deal, which a person who
    // has learnt its method can do on any.
    let [_, three_star_turns] = level.coach_turns();

    let mut bytes = vec![
        level.board.cells() as u8,
        rotors as u8,
        level.deals.seeds.len() as u8,
        seeds.len() as u8,
        level.seconds as u8,
        level.par as u8,
        level.deals.scramble as u8,
        level.deals.salt,
        three_star_turns.min(MOST_STAR_TURNS) as u8,
        first_numeral(level.numerals),
        level.plain_rotors.into(),
    ];
    for &point in level.layout.cells.iter().chain(&level.layout.home_marks) {
        bytes.extend(encode_point(point));
    }
    for rotor in 0..rotors {
        bytes.extend(encode_rotor(level, rotor));
    }

    bytes.extend(seeds);
    bytes.extend(name);
    bytes.extend(lesson);

    let mut placed = Vec::new();
    for stage in &level.coach.stages {
        placed.push(stage.number);
        bytes.extend(encode_stage(stage, &placed)?);
    }
    Ok(bytes)
}

/// Reads back what [`encode`] wrote.
pub fn summary(level: &[u8]) -> Option<Summary> {
    const HEADING: usize = 11;
    const CELL: usize = 4;
    const ROTOR_HEADING: usize = 7;

    let &[cells, rotors, _, seed_bytes, seconds, par] = level.first_chunk()?;
    let mut position = HEADING + CELL * usize::from(cells);
    for _ in 0..rotors {
        position += ROTOR_HEADING + usize::from(*level.get(position)?);
    }

    let mut texts = texts_in(level.get(position + usize::from(seed_bytes)..)?);
    Some(Summary {
        name: texts.next()?,
        lesson: texts.next()?,
        numbers: vec![("par", par.into()), ("seconds", seconds.into())],
    })
}

/// For [`Pack::puzzles`](crate::Pack::puzzles): the par, and the cells of each rotor.
pub fn puzzle(level: &Playable) -> Vec<u8> {
    let rotors = level.board.rotors();
    let mut bytes = vec![level.par as u8, rotors.len() as u8];
    for ring in rotors {
        bytes.push(ring.len() as u8);
        bytes.extend(ring.iter().map(|&cell| cell as u8));
    }
    bytes
}

/// Where a style starts among the figures of `rotor.art.toml`.
fn first_numeral(numerals: Numerals) -> u8 {
    match numerals {
        Numerals::Arabic => 0,
        Numerals::Roman => 16,
        Numerals::Dice => 24,
    }
}

/// In rising order. Each is the sum of the nibbles so far, and `LONG_GAP` is a nibble at which no
/// seed stands.
fn encode_seeds(seeds: &[u8]) -> Vec<u8> {
    let mut seeds = seeds.to_vec();
    seeds.sort_unstable();

    let mut nibbles = Vec::new();
    let mut previous = 0;
    for seed in seeds {
        let gap = seed - previous;
        nibbles.extend(std::iter::repeat_n(LONG_GAP, usize::from(gap / LONG_GAP)));
        nibbles.push(gap % LONG_GAP);
        previous = seed;
    }

    let byte = |pair: &[u8]| pair[0] << 4 | pair.get(1).unwrap_or(&0);
    nibbles.chunks(2).map(byte).collect()
}

fn encode_point(point: Point) -> [u8; 2] {
    [point.y, point.x].map(|part| (part as i8).cast_unsigned())
}

fn encode_rotor(level: &Playable, rotor: usize) -> Vec<u8> {
    let ring = &level.board.rotors()[rotor];
    let [up, down, left, right] = Direction::ALL.map(|way| level.navigation.step(rotor, way) as u8);

    let mut bytes = vec![ring.len() as u8];
    bytes.extend(encode_point(level.layout.centres[rotor]));
    bytes.push(level.layout.corner_scales[rotor]);
    bytes.push(up << 4 | down);
    bytes.push(left << 4 | right);

    let [early, late] = level.layout.in_the_way[rotor].to_le_bytes();
    bytes.push(early | late);
    bytes.extend(ring.iter().map(|&cell| cell as u8));
    bytes
}

/// The cells of the `placed` numbers, this stage's among them, need no word.
fn encode_stage(stage: &Stage, placed: &[usize]) -> Result<Vec<u8>, String> {
    let mut words = Vec::new();
    for (cell, word) in stage.words.iter().enumerate() {
        if !placed.contains(&cell) {
            words.extend(encode_word(word));
        }
    }

    let Ok(size) = u8::try_from(STAGE_HEADING + words.len()) else {
        let number = stage.number + 1;
        let most = usize::from(u8::MAX) - STAGE_HEADING;
        return Err(format!(
            "the coach's words for number {number} are over {most} turns in all"
        ));
    };
    Ok([vec![stage.number as u8, size], words].concat())
}

fn encode_word(word: &[Turn]) -> Vec<u8> {
    let codes: Vec<u8> = word
        .iter()
        .map(|turn| (turn.rotor as u8) << 1 | u8::from(turn.clockwise))
        .collect();

    let mut bytes = Vec::new();
    let mut rest = &codes[..];
    while let Some(&first) = rest.first() {
        let (byte, turns) = match rest.get(1) {
            Some(&second) if first < 8 && second < 8 => (TWO_TURNS | first << 3 | second, 2),
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[turns..];
    }

    // A cell that the number is never in still takes a byte, to keep the count.
    let last = bytes.pop().unwrap_or(0);
    bytes.push(last | LAST_IN_WORD);
    bytes
}
