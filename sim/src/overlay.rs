//! Finding a cartridge's overlay, and `rotor overlay`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rotor_cart::GAMES;
use vectrex_display::{Overlay, Sheet, is_screenshot};
use vectrex_harness::Header;

use crate::cartridge::{Cartridge, Origin, beside};
use crate::files::{self, FileKind, Guard};
use crate::{packs, tell};

/// Along the top of a pack's overlay, above anything that the games draw.
const NAME_PLATE: &str = "\n[[shape]]\nrect = [2, 0, 159, 9]\nradius = 4\ncolour = '#0B1A33'\n";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  rotor overlay rotor -o overlay.svg")]
pub struct Args {
    /// A bundled game's name, a pack's ROM or its levels, or an overlay.toml file
    game: PathBuf,
    /// The SVG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn write_svg(args: &Args) -> Result<()> {
    let (game, output) = (args.game.display(), args.output.display());
    let is_svg = args.output.extension().is_none() || has_extension(&args.output, "svg");
    ensure!(
        is_svg,
        "an overlay is written as SVG, so {output} must end in .svg"
    );
    let origin = Origin::of(&args.game)?;
    Guard::new(origin.path()).claim(&args.output, FileKind::Svg)?;
    let text = match origin {
        Origin::Bundled(index) => GAMES[index]
            .overlay
            .with_context(|| format!("{} has no overlay", GAMES[index].name))?
            .into(),
        Origin::Levels(path) if is_description(&path) => files::read_text(&path)?,
        other => description_for(&other.read()?).with_context(|| {
            format!("{game} is neither a bundled game nor an overlay's .toml file, nor a pack")
        })?,
    };
    let sheet = parse_sheet(&args.game, &text)?;
    Ok(files::write(&args.output, sheet.to_svg())?)
}

/// Levels and overlays are both TOML.
fn is_description(path: &Path) -> bool {
    let is_level = rotor_designer::read_any(path).is_ok_and(|file| file.is_level());
    has_extension(path, "toml") && !is_level
}

/// `path` is where the text came from, for messages.
fn parse_sheet(path: &Path, text: &str) -> Result<Sheet> {
    let sheet = Sheet::from_toml(text).with_context(|| unusable(path))?;
    for warning in sheet.warnings() {
        tell(format_args!("{}: warning: {warning}", path.display()));
    }
    Ok(sheet)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn unusable(path: &Path) -> String {
    format!("cannot use {} as an overlay", path.display())
}

/// What `--overlay` asks for: `none`, `auto`, or a PNG or TOML file.
pub fn choose(choice: &Path, cartridge: &Cartridge) -> Result<Option<Overlay>> {
    match file(choice, cartridge) {
        Some(path) => read(&path).map(Some),
        None if choice == Path::new("auto") => bundled(cartridge),
        None => Ok(None),
    }
}

/// The file that [`choose`] reads, if it reads one.
pub fn file(choice: &Path, cartridge: &Cartridge) -> Option<PathBuf> {
    match choice.to_str() {
        Some("none") => None,
        Some("auto") => named_alike(cartridge),
        _ => Some(choice.into()),
    }
}

/// `game.png` for `game.bin`. People give a screenshot that name too, and as an overlay it would
/// hide the game.
pub fn named_alike(cartridge: &Cartridge) -> Option<PathBuf> {
    let Origin::File(rom) = &cartridge.origin else {
        return None;
    };
    let mut pictures = ["", "overlays"]
        .into_iter()
        .filter_map(|folder| beside(rom, folder, "png"));
    pictures.find(|path| !files::read(path).is_ok_and(|bytes| is_screenshot(&bytes)))
}

fn bundled(cartridge: &Cartridge) -> Result<Option<Overlay>> {
    let sheet = description_for(&cartridge.rom).map(|text| Sheet::from_toml(&text));
    Ok(sheet.transpose()?.map(Overlay::from))
}

/// Any ROM with a bundled game's title gets its overlay, and a pack gets it with its own name.
fn description_for(rom: &[u8]) -> Option<String> {
    let title = |rom| Some(Header::parse(rom).ok()?.title);
    let lines = title(rom)?;
    let namesake = GAMES
        .iter()
        .find(|game| title(game.rom).as_ref() == Some(&lines));
    let mut description = namesake.or(packs::family(rom))?.overlay?.to_owned();
    if lines.len() > 1 {
        description += NAME_PLATE;
    }

    // The title goes to the left of the finger notch, and the author to its right.
    for (line, x) in lines.iter().skip(1).zip([37, 126]) {
        let text = toml::Value::from(line.trim());
        description +=
            &format!("[[shape]]\ntext = {text}\nat = [{x}, 5]\nheight = 2.8\ncolour = '#FFFFFF'\n");
    }
    Some(description)
}

fn read(path: &Path) -> Result<Overlay> {
    if has_extension(path, "toml") {
        parse_sheet(path, &files::read_text(path)?).map(Overlay::from)
    } else {
        Overlay::from_png(&files::read(path)?).with_context(|| unusable(path))
    }
}
