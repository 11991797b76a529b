//! `rotor new`: a folder with a small game in it, to make one's own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files;

const EXAMPLE: &str = "\
Example:
  rotor new star-catcher
  cd star-catcher
  vxcc . -o game.bin && rotor game.bin";

/// The template has this wherever the game's title goes.
const TEMPLATE_TITLE: &str = "MOON MOTH";
/// As many letters as the title screen has time to draw.
const LONGEST_TITLE: usize = 14;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// The folder to make. Its name is the game's title
    #[arg(value_name = "NAME")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = &args.folder;
    let name = rotor_files::shown(folder);
    let is_free = match fs::read_dir(folder) {
        Ok(mut entries) => entries.next().is_none(),
        Err(_) => !folder.exists(),
    };
    ensure!(
        is_free,
        "{name} is already there; choose another name, or an empty folder"
    );

    fs::create_dir_all(folder).with_context(|| format!("cannot make {name}"))?;
    let title = title_for(&folder.canonicalize()?);
    for (file, text) in rotor_cart::TEMPLATE {
        let path = folder.join(file);
        rotor_files::create_parent(&path)?;
        rotor_files::write(&path, text.replace(TEMPLATE_TITLE, &title))?;
    }

    Ok(files::print(format!(
        "{name} now holds {title}, a small game to make your own. In that folder:\n\n  \
         vxcc . -o game.bin\n  rotor game.bin\n\nIts README.md says what is where.\n"
    ))?)
}

/// In the stroke font's capitals, digits and spaces. So it is also safe in C, TOML and Markdown.
fn title_for(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let latin = deunicode::deunicode(&name).to_ascii_uppercase();
    let latin = latin.replace('\'', "");
    let mut words = latin
        .split(|sign: char| !sign.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());

    // Only a first word that is too long by itself is cut.
    let mut title = words.next().unwrap_or(TEMPLATE_TITLE).to_owned();
    title.truncate(LONGEST_TITLE);
    for word in words {
        let longer = format!("{title} {word}");
        if longer.len() > LONGEST_TITLE {
            break;
        }
        title = longer;
    }
    title
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_has_as_many_whole_words_as_fit() {
        for (name, title) in [
            ("games/star-catcher", "STAR CATCHER"),
            ("asteroid_miners_of_mars", "ASTEROID"),
            ("Zoë's \"Quest\"", "ZOES QUEST"),
            ("Don’t Fall", "DONT FALL"),
            ("Supercalifragilistic", "SUPERCALIFRAGI"),
            ("---", "MOON MOTH"),
        ] {
            assert_eq!(title_for(Path::new(name)), title);
        }
    }
}
