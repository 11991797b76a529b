//! What a game is compiled from: its own sources, those of `lib/`, and those generated from its
//! data files.
//!
//! | In the game's folder | Becomes |
//! |---|---|
//! | `NAME.art.toml`, also in `lib/` | `NAME_art.h` and its figures |
//! | `pages.toml` | `pages.h` and its pages |
//! | `NAME.music.toml`, also in `lib/` | `NAME_music.h`, and the tunes and effects that the sources name |
//! | `levels/*.toml` with `cells` or `tiles`, and `tutorial/*.toml` | The tables `pack` and `tutorial` |
//! | `twcfg.txt` | The table that `lib/pack.h` describes |

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use rotor_puzzle::labyrinth::Labyrinth;
use rotor_text::{InMemory, Reader};

use crate::art::Font;
use crate::generated::Generated;
use crate::{DataFile, Error, art, level_table, maze_table, music, pages, twcfg};

/// The compiler sees all files under these two names, so that its results are the same in any
/// checkout.
const CART: &str = "cart";
const GENERATED: &str = "generated";

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub reader: &'a dyn Reader,
    /// The folder that holds `lib/` and a folder for each game.
    pub cart: &'a Path,
    pub game: &'a str,
    /// Level files in place of the bundled ones, each complete with what its proof found.
    pub trial_levels: Option<&'a [DataFile]>,
}

pub struct Sources<'a> {
    recipe: Recipe<'a>,
    generated: InMemory,
    /// The C and assembly, in the order that they are linked.
    pub files: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    pub defines: Vec<String>,
    /// About data files.
    pub warnings: Vec<String>,
}

impl<'a> Sources<'a> {
    pub fn gather(recipe: Recipe<'a>) -> Result<Self, Error> {
        let own = Path::new(CART).join(recipe.game);
        let lib = Path::new(CART).join("lib");
        let mut sources = Self {
            recipe,
            generated: InMemory::default(),
            files: Vec::new(),
            include_folders: vec![own.clone(), lib.clone(), GENERATED.into()],
            defines: Vec::new(),
            warnings: Vec::new(),
        };
        if recipe.trial_levels.is_some() {
            sources.defines.push("TRIAL_LEVELS".into());
        }

        for folder in [&own, &lib] {
            for ending in [".c", ".asm"] {
                let paths = sources.list_by_ending(folder, ending)?;
                sources.files.extend(paths);
            }
        }

        sources.add_levels(&own)?;
        sources.add_settings(&own.join("twcfg.txt"))?;

        let font = DataFile::read(&sources, &lib.join("font.art.toml"))?;
        let font = Font::parse(&font.text()).map_err(|message| font.fault(message))?;
        sources.add_art(&own, &font)?;
        sources.add_art(&lib, &font)?;
        sources.add_pages(&own.join("pages.toml"))?;
        sources.add_music(&[&own, &lib])?;
        Ok(sources)
    }

    fn add_levels(&mut self, game: &Path) -> Result<(), Error> {
        let bundled = self.read_levels(&game.join("levels"))?;
        let Some(first) = bundled.first() else {
            return Ok(());
        };

        let trial = self.recipe.trial_levels;
        let tutorial = self.read_levels(&game.join("tutorial"))?;
        if Labyrinth::claims(&first.bytes) {
            self.add_generated(maze_table::generate(&tutorial, &bundled, trial)?);
        } else {
            self.add_generated(level_table::generate(&tutorial, &bundled, trial)?);
        }
        Ok(())
    }

    /// A game that lacks the folder has none.
    fn read_levels(&self, folder: &Path) -> Result<Vec<DataFile>, Error> {
        let paths = match self.list_by_ending(folder, ".toml") {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed?,
        };
        paths
            .iter()
            .map(|path| DataFile::read(self, path))
            .collect()
    }

    fn add_settings(&mut self, path: &Path) -> Result<(), Error> {
        if self.is_file(path) {
            let (pack, warnings) = twcfg::pack(&DataFile::read(self, path)?)?;
            self.add_generated([pack.source("pack")]);
            self.warnings.extend(warnings);
        }
        Ok(())
    }

    fn add_art(&mut self, folder: &Path, font: &Font) -> Result<(), Error> {
        for path in self.list_by_ending(folder, ".art.toml")? {
            let file = DataFile::read(self, &path)?;
            let stem = path.file_prefix().unwrap_or_default().to_string_lossy();
            let figures =
                art::generate(&stem, &file.text(), font).map_err(|message| file.fault(message))?;
            self.add_generated(figures);
        }
        Ok(())
    }

    /// A game with no pages still gets the header, since `lib/page.c` reads it.
    fn add_pages(&mut self, path: &Path) -> Result<(), Error> {
        let file = if self.is_file(path) {
            DataFile::read(self, path)?
        } else {
            DataFile::default()
        };
        let pages = pages::generate(&file.text()).map_err(|message| file.fault(message))?;
        self.add_generated(pages);
        Ok(())
    }

    fn add_music(&mut self, folders: &[&Path]) -> Result<(), Error> {
        let words = self.words_in_sources(folders)?;
        for folder in folders {
            for path in self.list_by_ending(folder, ".music.toml")? {
                let file = DataFile::read(self, &path)?;
                let stem = path.file_prefix().unwrap_or_default().to_string_lossy();
                let tunes = music::generate(&stem, &file.text(), &|name| words.contains(name))
                    .map_err(|message| file.fault(message))?;
                self.add_generated(tunes);
            }
        }
        Ok(())
    }

    /// Every word that could be a name in these folders' C.
    fn words_in_sources(&self, folders: &[&Path]) -> Result<HashSet<String>, Error> {
        let is_separator = |sign: char| !sign.is_ascii_alphanumeric() && sign != '_';
        let mut words = HashSet::new();
        for folder in folders {
            for ending in [".c", ".h"] {
                for path in self.list_by_ending(folder, ending)? {
                    let text = DataFile::read(self, &path)?.text();
                    words.extend(text.split(is_separator).map(str::to_owned));
                }
            }
        }
        Ok(words)
    }

    fn add_generated(&mut self, files: impl IntoIterator<Item = Generated>) {
        for (name, text) in files {
            let path = Path::new(GENERATED).join(&name);
            self.generated.insert(&path, text);
            if !name.ends_with(".h") {
                self.files.push(path);
            }
        }
    }

    /// The name and the contents of each generated file, for a tool that needs them on a disk.
    pub fn generated_files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let files = self.generated.iter();
        files.map(|(path, bytes)| (path.strip_prefix(GENERATED).unwrap_or(path), bytes))
    }

    /// Where such a tool finds one of `files` or `include_folders`, if the generated ones are in
    /// `work`.
    pub fn real_path(&self, path: &Path, work: &Path) -> PathBuf {
        match path.strip_prefix(GENERATED) {
            Ok(name) => work.join(name),
            Err(_) => self.route(path).1,
        }
    }

    /// The reader that has a file, and the path that it knows it by.
    fn route(&self, path: &Path) -> (&dyn Reader, PathBuf) {
        if path.starts_with(GENERATED) {
            return (&self.generated, path.to_owned());
        }
        match path.strip_prefix(CART) {
            Ok(rest) => (self.recipe.reader, self.recipe.cart.join(rest)),
            Err(_) => (self.recipe.reader, path.to_owned()),
        }
    }
}

impl Reader for Sources<'_> {
    fn read(&self, path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
        let (reader, path) = self.route(path);
        reader.read(&path, most_mib)
    }

    fn is_file(&self, path: &Path) -> bool {
        let (reader, path) = self.route(path);
        reader.is_file(&path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let (reader, real_folder) = self.route(folder);
        let entries = reader.list(&real_folder)?;
        let names = entries.iter().filter_map(|path| path.file_name());
        Ok(names.map(|name| folder.join(name)).collect())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let (reader, path) = self.route(path);
        reader.identity(&path)
    }
}
