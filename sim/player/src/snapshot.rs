//! States and recordings. Both are scripts: a first line that names the kind and version, a
//! recording's input, then comment lines that carry the machine. That is gzip in base64: a line of
//! JSON, the ROM, and the BIOS if it is ours.

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use vectrex_emulator::State;
use vectrex_spec::header::MARK;

use crate::{Bios, explain, refuse_newer};

const VERSION: u32 = 1;
const STATE: &str = "# Rotor state ";
const RECORDING: &str = "# Rotor recording ";
const DATA: &str = "#= ";
const BYTES_A_LINE: usize = 75;
const MOST_UNPACKED: u64 = 32 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub title: String,
    rom_size: usize,
    bios_crc32: u32,
    pub symbols: Option<String>,
    pub state: State,
    #[serde(skip)]
    pub rom: Vec<u8>,
    /// Empty for a user's own BIOS, which may not be theirs to pass on.
    #[serde(skip)]
    our_bios: Vec<u8>,
    /// A recording's input, from `state` on.
    #[serde(skip)]
    pub script: Option<String>,
}

impl Snapshot {
    pub(crate) fn new(
        title: &str,
        rom: &[u8],
        symbols: Option<&str>,
        bios: &Bios,
        state: State,
    ) -> Self {
        let our_bios = if bios.is_ours { &bios.image[..] } else { &[] };
        Snapshot {
            title: title.into(),
            rom_size: rom.len(),
            bios_crc32: crc32fast::hash(&bios.image),
            symbols: symbols.map(only_names),
            state,
            rom: rom.into(),
            our_bios: our_bios.into(),
            script: None,
        }
    }

    /// The BIOS that it was made with: the one that it carries, or `offered` if that has the right
    /// checksum.
    pub fn bios(&self, offered: &Bios) -> Result<Bios> {
        if !self.our_bios.is_empty() {
            return Ok(Bios {
                image: self.our_bios.clone(),
                is_ours: true,
                symbols: None,
            });
        }
        let wanted = self.bios_crc32;
        ensure!(
            crc32fast::hash(&offered.image) == wanted,
            "it needs the BIOS with CRC-32 {wanted:08x}: give it with --bios"
        );
        Ok(offered.clone())
    }

    pub fn to_text(&self) -> Result<String> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let json = serde_json::to_vec(self)?;
        packer.write_all(&[&json[..], b"\n", &self.rom, &self.our_bios].concat())?;

        let mut text = match &self.script {
            Some(script) => format!("{RECORDING}{VERSION}\n{script}"),
            None => format!("{STATE}{VERSION}\n"),
        };
        for bytes in packer.finish()?.chunks(BYTES_A_LINE) {
            text += &format!("{DATA}{}\n", BASE64_STANDARD.encode(bytes));
        }
        Ok(text)
    }

    /// None if the file is something else, such as a ROM.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Option<Self>> {
        // Guessing the code page of a whole ROM would take longer than starting it.
        if contents.starts_with(MARK) {
            return Ok(None);
        }
        Self::from_text(name, &rotor_text::decode(contents))
    }

    /// The same, for a front end that has a decoder of its own.
    pub fn from_text(name: &str, text: &str) -> Result<Option<Self>> {
        let first = text.trim_start().lines().next().unwrap_or_default();
        let Some(version) = first.strip_prefix(STATE).or(first.strip_prefix(RECORDING)) else {
            return Ok(None);
        };
        let Ok(version) = version.trim().parse() else {
            bail!("{name} is damaged: its first line has no version");
        };
        refuse_newer(name, version, VERSION)?;
        let snapshot = unpack(text).with_context(|| format!("{name} is damaged"))?;
        Ok(Some(Snapshot {
            script: first.starts_with(RECORDING).then(|| text.to_owned()),
            ..snapshot
        }))
    }
}

/// Names are enough for scripts. Source lines would double the size, and give away paths.
fn only_names(symbols: &str) -> String {
    let is_name = |line: &&str| {
        let mut words = line.trim_start_matches('\u{FEFF}').split_whitespace();
        let keyword = words.next().unwrap_or_default();
        matches!(keyword, "symbol" | "part" | "end") || keyword.starts_with("vectrex-")
    };
    symbols.split_inclusive('\n').filter(is_name).collect()
}

fn unpack(text: &str) -> Result<Snapshot> {
    const UNREADABLE: &str = "its data is cut short or has been changed";

    let data: String = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix(DATA))
        .collect();
    let packed = BASE64_STANDARD.decode(data).ok().context(UNREADABLE)?;
    let mut bytes = Vec::new();
    let mut unpacker = GzDecoder::new(&packed[..]).take(MOST_UNPACKED);
    unpacker.read_to_end(&mut bytes).ok().context(UNREADABLE)?;

    let end = bytes.iter().position(|&byte| byte == b'\n');
    let end = end.context("the machine is missing")?;
    let snapshot: Snapshot = serde_json::from_slice(&bytes[..end]).map_err(explain)?;
    let (rom, bios) = bytes[end + 1..]
        .split_at_checked(snapshot.rom_size)
        .context("the ROM is cut short")?;
    Ok(Snapshot {
        rom: rom.into(),
        our_bios: bios.into(),
        ..snapshot
    })
}
