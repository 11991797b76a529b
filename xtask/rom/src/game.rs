//! Building a game: its own sources, those of `lib/`, and those generated from its data files.

use std::path::{Path, PathBuf};

use vectrex_cc::{Dialect, Optimisation};

use crate::generated::Generated;
use crate::{Error, Rom, art, cmoc, files, level_table, maze_table, twcfg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    Vxcc {
        dialect: Dialect,
        optimisation: Optimisation,
    },
    /// Real CMOC and lwasm, found on `PATH`.
    Cmoc,
}

impl Default for Toolchain {
    fn default() -> Self {
        Self::Vxcc {
            dialect: Dialect::default(),
            optimisation: Optimisation::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Recipe<'a> {
    /// The folder that holds `lib/` and a folder for each game.
    pub cart: &'a Path,
    pub game: &'a str,
    pub toolchain: Toolchain,
    /// Where generated sources go.
    pub work: &'a Path,
    /// Level files in place of the bundled ones: ROTOR's, with their deals, or Labyrinth's.
    pub trial_levels: Option<&'a [PathBuf]>,
}

/// What a toolchain is given.
pub(crate) struct Sources {
    pub files: Vec<PathBuf>,
    pub include_folders: [PathBuf; 3],
    pub defines: Vec<&'static str>,
}

/// The folders of `cart` that hold a `main.c`, ROTOR first.
pub fn games(cart: &Path) -> Result<Vec<String>, Error> {
    let folders = files::list(cart, "")?
        .into_iter()
        .filter(|folder| folder.join("main.c").is_file());
    let mut names =
        Vec::from_iter(folders.filter_map(|folder| Some(folder.file_name()?.to_str()?.to_owned())));
    names.sort_by_key(|name| name != "rotor");
    Ok(names)
}

pub fn build_game(recipe: &Recipe) -> Result<Rom, Error> {
    let (own, lib) = (recipe.cart.join(recipe.game), recipe.cart.join("lib"));
    let mut sources = Sources {
        files: Vec::new(),
        include_folders: [own.clone(), lib.clone(), recipe.work.to_owned()],
        defines: Vec::from_iter(recipe.trial_levels.map(|_| "TRIAL_LEVELS")),
    };
    let mut warnings = Vec::new();
    let mut generated = data_tables(recipe, &own, &mut warnings)?;
    for folder in [&own, &lib] {
        sources.files.extend(
            files::list(folder, ".c")?
                .into_iter()
                .chain(files::list(folder, ".asm")?),
        );
        for path in files::list(folder, ".art.toml")? {
            let stem = path.file_prefix().unwrap_or_default().to_string_lossy();
            let figures = art::generate(&stem, &files::read_text(&path)?);
            generated.extend(
                figures.map_err(|message| {
                    Error::Source(format!("{}: {message}", files::shown(&path)))
                })?,
            );
        }
    }
    for (name, text) in generated {
        files::write(&recipe.work.join(&name), text)?;
        sources
            .files
            .extend((!name.ends_with(".h")).then(|| recipe.work.join(name)));
    }
    let rom = match recipe.toolchain {
        Toolchain::Vxcc {
            dialect,
            optimisation,
        } => compile(&sources, dialect, optimisation)?,
        Toolchain::Cmoc => {
            sources
                .files
                .extend(files::list(&lib.join("cmoc"), ".asm")?);
            cmoc::build(&sources, recipe.work)?
        }
    };
    // So that the results are the same in any checkout.
    let anywhere = |text: &str| {
        text.replace(&*recipe.work.to_string_lossy(), "generated")
            .replace(&*recipe.cart.to_string_lossy(), "cart")
    };
    Ok(Rom {
        symbols: anywhere(&rom.symbols),
        listing: anywhere(&rom.listing),
        warnings,
        ..rom
    })
}

/// The games stay within what real CMOC builds, so every warning is an error.
fn compile(sources: &Sources, dialect: Dialect, optimisation: Optimisation) -> Result<Rom, Error> {
    let options = vectrex_cc::Options {
        include_folders: sources.include_folders.to_vec(),
        defines: sources
            .defines
            .iter()
            .map(|&name| name.to_owned())
            .collect(),
        warnings: vec![
            vectrex_cc::Warning::CmocPortability,
            vectrex_cc::Warning::All,
        ],
        warnings_are_errors: true,
        advice_is_error: true,
        dialect,
        optimisation,
        ..Default::default()
    };
    let built = vectrex_cc::build(&sources.files, &options)
        .map_err(|failure| Error::Source(failure.to_string()))?;
    Ok(Rom {
        image: built.image,
        symbols: built.symbols,
        listing: built.listing,
        ram_used: built.ram_used,
        ..Rom::default()
    })
}

/// The tables that only one game has.
fn data_tables(
    recipe: &Recipe,
    folder: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<Generated>, Error> {
    Ok(match (recipe.game, recipe.trial_levels) {
        ("rotor", Some(levels)) => level_table::generate(levels)?.into(),
        ("rotor", None) => {
            level_table::generate(&files::list(&folder.join("levels"), ".toml")?)?.into()
        }
        ("labyrinth", trial) => {
            maze_table::generate(&files::list(&folder.join("levels"), ".toml")?, trial)?.into()
        }
        ("timewaste", _) => {
            let (sources, cautions) = twcfg::generate(&folder.join("twcfg.txt"))?;
            warnings.extend(cautions);
            sources.into()
        }
        _ => Vec::new(),
    })
}
