//! Making a pack: a game's ROM with other levels, and with their title in its header.
//!
//! The build leaves room after the header, and puts the table of levels last. So this needs no
//! compiler.

use anyhow::{Context, Result, anyhow, ensure};
use rotor_tables::{Pack, Summary, labyrinth, rotor, timewaste};
use vectrex_emulator::Banking;
use vectrex_spec::header::{END_OF_TEXT, FIRST_TITLE_LINE, LINE_HEADING, TUNE};
use vectrex_spec::memory::PLAIN_ROM_SIZE;
use vectrex_spec::symbols::SymbolFile;

use crate::proof::{Game, LevelFile, Proof};

/// What the room after the header is filled with.
const NOP: u8 = 0x12;
const BEFORE_AUTHOR: &str = "BY ";

/// How the BIOS is to write a line of its title screen.
struct Lettering {
    height: i8,
    width: i8,
    y: i8,
}

const TITLE: Lettering = Lettering {
    height: -6,
    width: 56,
    y: 8,
};
const AUTHOR: Lettering = Lettering {
    height: -5,
    width: 48,
    y: -10,
};
/// A letter's advance, in steps of position, is its width divided by this.
const WIDTH_PER_STEP: f64 = 6.2;

/// A pack's title and author, in the BIOS's font.
#[derive(Clone, Debug)]
pub struct Credits {
    title: String,
    author: String,
}

impl Credits {
    /// The author may be empty.
    pub fn new(title: &str, author: &str) -> Result<Self> {
        let credits = Self {
            title: line_of_text(title, "title")?,
            author: line_of_text(author, "author")?,
        };
        ensure!(!credits.title.is_empty(), "the title is empty");
        Ok(credits)
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn author(&self) -> &str {
        &self.author
    }
}

fn line_of_text(text: &str, what: &str) -> Result<String> {
    let line = rotor_puzzle::printable(text).trim().to_owned();
    ensure!(
        line.len() <= Pack::LONGEST_TEXT,
        "the {what} {line:?} has {} characters, but a cartridge shows at most {}",
        line.len(),
        Pack::LONGEST_TEXT
    );
    Ok(line)
}

impl Game {
    /// Fails if its cartridge cannot keep the records of so many levels.
    pub fn check_level_count(self, count: usize) -> Result<()> {
        let most = match self {
            Game::Rotor => rotor::MOST_LEVELS,
            Game::Labyrinth => labyrinth::MOST_LEVELS,
            Game::TimeWaste => timewaste::MOST_LEVELS as usize,
        };
        ensure!(
            count <= most,
            "{count} levels, but the cartridge takes 1 to {most}"
        );
        Ok(())
    }
}

/// A game as vxcc builds it.
#[derive(Clone, Debug)]
pub struct Prebuilt {
    pub image: Vec<u8>,
    pub symbols: String,
}

impl Prebuilt {
    /// The proofs are all of this game's levels, and have no problem.
    pub fn with_levels(self, proofs: &[&Proof], credits: &Credits) -> Result<Self> {
        let mut pack = Pack::default();
        for proof in proofs {
            add_level(&mut pack, proof).map_err(|error| anyhow!("{}: {error}", proof.name))?;
        }

        if let Some(first) = proofs.first() {
            first.game.check_level_count(proofs.len())?;
        }
        self.with_pack(pack, credits)
    }

    /// For TimeWaste. It also gives warnings about the file.
    pub fn with_settings(self, file: &LevelFile, credits: &Credits) -> Result<(Self, Vec<String>)> {
        let (pack, warnings) =
            rotor_tables::timewaste::pack(&file.name, &file.bytes).map_err(anyhow::Error::msg)?;
        Ok((self.with_pack(pack, credits)?, warnings))
    }

    fn with_pack(mut self, mut pack: Pack, credits: &Credits) -> Result<Self> {
        let symbols: SymbolFile = self.symbols.parse()?;
        let table = symbols
            .get("_pack")
            .context("this build of the game takes no other levels")?;
        let start = usize::from(table.address);

        pack.title.clone_from(&credits.title);
        pack.author.clone_from(&credits.author);
        let table = pack.bytes();
        let room = PLAIN_ROM_SIZE - start;
        ensure!(
            table.len() <= room,
            "the levels take {} bytes, and the cartridge has room for {room}; leave one out",
            table.len()
        );

        self.image.truncate(start);
        self.image.extend(table);
        self.add_to_header(credits)?;
        if let Some(seal) = symbols.get(rotor_tables::SEAL) {
            rotor_tables::seal(&mut self.image, seal.address);
        }
        Ok(self)
    }

    /// The game's own line stays first, and tells which game it is.
    fn add_to_header(&mut self, credits: &Credits) -> Result<()> {
        let mut lines = TITLE.line(&credits.title);
        if !credits.author.is_empty() {
            lines.extend(AUTHOR.line(&format!("{BEFORE_AUTHOR}{}", credits.author)));
        }
        lines.push(0);

        let start = FIRST_TITLE_LINE + first_line(&self.image).map_or(0, <[u8]>::len);
        let room = self.image.get(start + 1..=start + Pack::HEADER_ROOM);
        ensure!(
            room == Some(&[NOP; Pack::HEADER_ROOM]),
            "this build of the game has no room for a title"
        );
        self.image[start..][..lines.len()].copy_from_slice(&lines);
        Ok(())
    }
}

fn add_level(pack: &mut Pack, proof: &Proof) -> Result<()> {
    if let Some(findings) = &proof.report.labyrinth {
        pack.levels.push(labyrinth::encode(&findings.level));
        pack.puzzles.push(labyrinth::puzzle(&findings.level));
    } else {
        let level = proof.report.playable.as_ref().context("it has no deals")?;
        pack.levels
            .push(rotor::encode(level).map_err(anyhow::Error::msg)?);
        pack.puzzles.push(rotor::puzzle(level));
    }
    Ok(())
}

/// Reads them back from its ROM. `title` and `author` are lines of the header.
pub fn levels_of_pack(game: Game, rom: &[u8], title: &str, author: &str) -> Option<Vec<Summary>> {
    let summary = match game {
        Game::Rotor => rotor::summary,
        Game::Labyrinth => labyrinth::summary,
        Game::TimeWaste => timewaste::summary,
    };
    let author = author.strip_prefix(BEFORE_AUTHOR).unwrap_or(author);
    let levels = Pack::levels_in(rom, title, author)?;
    levels.into_iter().map(summary).collect()
}

impl Lettering {
    /// Centred.
    fn line(&self, text: &str) -> Vec<u8> {
        let text = rotor_tables::bios_text(text);
        let letters = (text.len() - 1) as f64;
        let x = (-letters * f64::from(self.width) / WIDTH_PER_STEP / 2.0) as i8;

        let heading = [self.height, self.width, self.y, x];
        [&heading.map(i8::cast_unsigned)[..], &text].concat()
    }
}

/// Of the header's title, with its heading and its end.
fn first_line(rom: &[u8]) -> Option<&[u8]> {
    let line = rom.get(FIRST_TITLE_LINE..)?;
    let text = line.get(LINE_HEADING..)?;
    let length = text.iter().position(|&byte| byte == END_OF_TEXT)?;
    Some(&line[..=LINE_HEADING + length])
}

/// Whether `other` is a build or a pack of the game in `rom`: it has the same year, and the same
/// first line of its title in the same place.
pub fn is_same_game(rom: &[u8], other: &[u8]) -> bool {
    // The collection's other bank starts with a game's header too.
    let [rom, other] = [rom, other].map(|image| Banking::detect(image).boot_bank(image));
    rom.get(..TUNE) == other.get(..TUNE) && first_line(rom) == first_line(other)
}
