//! Cartridges in ZIP files. One that holds a single ROM stands for it, and `games.zip/pong.bin`
//! names one of several. An overlay may be in there with it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};
use vectrex_emulator::MAX_ROM_SIZE;

use crate::files;

pub const ROM_EXTENSIONS: [&str; 4] = ["bin", "vec", "gam", "rom"];
const MOST_ENTRIES: usize = 10_000;
/// How many ROMs a message names.
const MOST_NAMED: usize = 5;

/// How the other kinds of archive that ROMs come in start.
const OTHER_ARCHIVES: [(&[u8], &str); 3] = [
    (b"7z\xBC\xAF\x27\x1C", "7-Zip"),
    (b"Rar!\x1A\x07", "RAR"),
    (b"\x1F\x8B\x08", "gzip"),
];

type Archive<'a> = ZipSliceArchive<&'a [u8]>;

struct Member<'a> {
    /// With `/` between folders.
    name: String,
    record: ZipFileHeaderRecord<'a>,
}

impl Member<'_> {
    fn path(&self) -> &Path {
        Path::new(&self.name)
    }

    fn failure(&self, file: &Path) -> String {
        format!("cannot unpack {} from {}", self.name, file.display())
    }
}

/// The file on the disk that a path names, or leads into.
pub fn file_of(path: &Path) -> &Path {
    let nearest = path.ancestors().find(|ancestor| ancestor.exists());
    nearest.filter(|found| found.is_file()).unwrap_or(path)
}

/// Like [`Path::exists`], but it takes on trust what is said to be in a ZIP file.
pub fn exists(path: &Path) -> bool {
    let file = file_of(path);
    path.exists() || (file.exists() && files::has_extension(file, &["zip"]))
}

/// Like [`Path::canonicalize`], for a path that may lead into a ZIP file.
pub fn full_path(path: &Path) -> PathBuf {
    let file = file_of(path);
    let mut full = file.canonicalize().unwrap_or_else(|_| file.into());
    full.extend(path.components().skip(file.components().count()));
    full
}

/// The file's bytes, or else those of the ROM in it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let file = file_of(path);
    let bytes = files::read(file)?;
    if file == path && !is_zip(&bytes) {
        if let Some((_, kind)) = OTHER_ARCHIVES
            .iter()
            .find(|(mark, _)| bytes.starts_with(mark))
        {
            bail!("{} is a {kind} archive: unpack it first", path.display());
        }
        return Ok(bytes);
    }

    let archive = open(file, &bytes)?;
    let members = roms_in(file, &archive)?;
    let member = choose(file, &members, path.strip_prefix(file)?)?;
    unpack(&archive, &member.record, MAX_ROM_SIZE as u64).with_context(|| member.failure(file))
}

/// The bytes of a file of any kind, on the disk or in a ZIP file.
pub fn read_any(path: &Path) -> Result<Vec<u8>> {
    let file = file_of(path);
    if file == path || !exists(path) {
        return files::read(path);
    }

    let bytes = files::read(file)?;
    let archive = open(file, &bytes)?;
    let members = files_in(file, &archive)?;
    let wanted = path.strip_prefix(file)?;
    let member = members.iter().find(|member| member.path() == wanted);
    let member =
        member.with_context(|| format!("{} has no {}", file.display(), wanted.display()))?;
    unpack(&archive, &member.record, files::MOST_MIB << 20).with_context(|| member.failure(file))
}

/// If `rom` is in a ZIP file, the file in there that is named like it but for its extension, in
/// `folder` under the ROM's own. Letter case does not matter.
pub fn beside(rom: &Path, folder: &str, extension: &str) -> Option<PathBuf> {
    // A pipe can be read only once.
    let file = Some(file_of(rom)).filter(|file| file.is_file())?;
    let bytes = files::read(file).ok().filter(|bytes| is_zip(bytes))?;
    let archive = open(file, &bytes).ok()?;

    let roms = roms_in(file, &archive).ok()?;
    let rom = choose(file, &roms, rom.strip_prefix(file).ok()?).ok()?;
    let name = format!("{}.{extension}", rom.path().file_stem()?.display());
    let wanted = rom.path().parent()?.join(folder).join(name);
    let wanted = wanted.to_string_lossy().replace('\\', "/");

    let members = files_in(file, &archive).ok()?;
    let is_wanted = |member: &&Member| member.name.eq_ignore_ascii_case(&wanted);
    Some(file.join(members.iter().find(is_wanted)?.path()))
}

/// The names of the ROMs in a ZIP file.
pub fn list(file: &Path) -> Result<Vec<String>> {
    let bytes = files::read(file)?;
    let archive = open(file, &bytes)?;
    let members = roms_in(file, &archive)?;
    Ok(members.into_iter().map(|member| member.name).collect())
}

fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn damaged(file: &Path) -> String {
    format!("{} is a damaged ZIP archive", file.display())
}

fn open<'a>(file: &Path, bytes: &'a [u8]) -> Result<Archive<'a>> {
    ZipArchive::from_slice(bytes).with_context(|| damaged(file))
}

fn roms_in<'a>(file: &Path, archive: &'a Archive) -> Result<Vec<Member<'a>>> {
    let mut members = files_in(file, archive)?;
    members.retain(|member| files::has_extension(member.path(), &ROM_EXTENSIONS));
    Ok(members)
}

fn files_in<'a>(file: &Path, archive: &'a Archive) -> Result<Vec<Member<'a>>> {
    let mut members = Vec::new();
    for (index, record) in archive.entries().enumerate() {
        ensure!(
            index < MOST_ENTRIES,
            "{} holds more than the limit of {MOST_ENTRIES} files",
            file.display()
        );
        let record = record.with_context(|| damaged(file))?;
        let name = rotor_files::decode(record.file_path().as_bytes()).replace('\\', "/");
        let name = name.trim_start_matches("./").trim_start_matches('/');

        // macOS adds a hidden namesake of each file.
        let is_hidden = name.split('/').any(|part| part.starts_with('.'));
        if !is_hidden && !record.is_dir() {
            let name = name.into();
            members.push(Member { name, record });
        }
    }
    Ok(members)
}

/// `wanted` is empty if the user named only the ZIP file.
fn choose<'a>(file: &Path, members: &'a [Member], wanted: &Path) -> Result<&'a Member<'a>> {
    let shown = file.display();
    let Some(first) = members.first() else {
        bail!("{shown} holds no ROM: no name in it ends in .bin, .vec, .gam or .rom");
    };

    let mut names: Vec<&str> = members.iter().map(|member| &*member.name).collect();
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED.., ["..."]);
    }
    let names = names.join(", ");

    if wanted.as_os_str().is_empty() {
        ensure!(
            members.len() == 1,
            "{shown} holds {} ROMs ({names}): name one, as in \"{shown}/{}\"",
            members.len(),
            first.name
        );
        return Ok(first);
    }

    // Windows and macOS have taught people that letter case does not matter.
    let lower_case = |path: &Path| PathBuf::from(path.as_os_str().to_ascii_lowercase());
    let is_alike = |rom: &&Member| lower_case(rom.path()) == lower_case(wanted);
    let exact = members.iter().find(|rom| rom.path() == wanted);
    let named = exact.or_else(|| members.iter().find(is_alike));
    named.with_context(|| format!("{shown} has no {}: it holds {names}", wanted.display()))
}

fn unpack(archive: &Archive, record: &ZipFileHeaderRecord, most_bytes: u64) -> Result<Vec<u8>> {
    ensure!(!record.flags().is_encrypted(), "it needs a password");
    let size = record.uncompressed_size_hint();
    ensure!(
        size <= most_bytes,
        "it has {size} bytes, and the limit for such a file is {most_bytes}"
    );

    let entry = archive.get_entry(record.wayfinder())?;
    let unpacker: Box<dyn Read> = match record.compression_method() {
        CompressionMethod::STORE => Box::new(entry.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
        other => bail!("it is packed by method {other}, and only Deflate is read"),
    };

    // The size may be a lie. One byte more is enough for the check to find that out.
    let mut bytes = Vec::new();
    let mut checked = entry.verifying_reader(unpacker.take(size + 1));
    checked.read_to_end(&mut bytes).context("it is damaged")?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roms_of(bytes: &[u8]) -> Result<Vec<Vec<u8>>> {
        let file = Path::new("two.zip");
        let archive = open(file, bytes)?;
        let mut roms = Vec::new();
        for member in roms_in(file, &archive)? {
            roms.push(unpack(&archive, &member.record, MAX_ROM_SIZE as u64)?);
        }
        Ok(roms)
    }

    #[test]
    fn a_damaged_archive_gives_an_error_or_a_true_rom() {
        let good = include_bytes!("../tests/samples/info-zip.zip");
        let true_roms = roms_of(good).unwrap();

        let mut random = fastrand::Rng::with_seed(1);
        let mut refusals = 0;
        for round in 0..2000 {
            let mut bytes = good.to_vec();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..good.len())] = [0, 0xFF, random.u8(..)][random.usize(..3)];
            }
            match roms_of(&bytes) {
                Ok(roms) => assert!(roms.iter().all(|rom| true_roms.contains(rom)), "{round}"),
                Err(_) => refusals += 1,
            }
        }
        assert!(refusals > 500, "{refusals}");
    }
}
