//! Finding a cartridge's overlay, and `rotor overlay`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rotor_cart::{CARTRIDGES, GAMES};
use vectrex_display::{Overlay, Sheet, is_screenshot};
use vectrex_emulator::Banking;
use vectrex_harness::Header;

use crate::cartridge::{self, Cartridge, Machine, Origin, beside};
use crate::files::{self, FileKind, Guard, has_extension};
use crate::{archive, packs, tell};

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
    let is_svg = args.output.extension().is_none() || has_extension(&args.output, &["svg"]);
    ensure!(
        is_svg,
        "an overlay is written as SVG, so {output} must end in .svg"
    );
    let origin = Origin::of(&args.game)?;
    Guard::new(origin.path()).claim(&args.output, FileKind::Svg)?;
    let text = match origin {
        Origin::Bundled(index) => CARTRIDGES[index]
            .overlay
            .with_context(|| format!("{} has no overlay", CARTRIDGES[index].name))?
            .into(),
        Origin::Levels(path) if is_description(&path) => files::read_text(&path)?,
        other => description_for(&other.read()?).with_context(|| {
            format!("{game} is neither a bundled game nor an overlay's .toml file, nor a pack")
        })?,
    };
    let sheet = parse_sheet(&args.game, &text)?;
    Ok(files::write(&args.output, sheet.to_svg())?)
}

/// Levels and overlays are both TOML. An overlay's `text` or `star` can look like a level's key
/// with a slip in it, so its own tables count first.
pub fn is_description(path: &Path) -> bool {
    let Ok(file) = rotor_designer::read_any(path) else {
        return has_extension(path, &["toml"]);
    };
    let text = rotor_files::decode(&file.bytes);
    let has_shapes = text
        .lines()
        .any(|line| line.trim_start().starts_with("[[shape]]"));
    has_extension(path, &["toml"]) && (has_shapes || !file.is_level())
}

/// `path` is where the text came from, for messages.
fn parse_sheet(path: &Path, text: &str) -> Result<Sheet> {
    let sheet = Sheet::from_toml(text).with_context(|| unusable(path))?;
    sheet.check_work().with_context(|| unusable(path))?;
    for warning in sheet.warnings() {
        tell(format_args!("{}: warning: {warning}", path.display()));
    }
    Ok(sheet)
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

pub struct Chosen {
    pub overlay: Option<Arc<Overlay>>,
    /// Why the one that was found beside the ROM cannot be used.
    pub warning: Option<String>,
}

/// The same, but one that was only found beside the ROM does not keep the game from starting.
pub fn choose_for_play(choice: &Path, cartridge: &Cartridge) -> Result<Chosen> {
    match choose(choice, cartridge) {
        Ok(overlay) => Ok(Chosen {
            overlay: overlay.map(Arc::new),
            warning: None,
        }),
        Err(error) if choice == Path::new("auto") => Ok(Chosen {
            overlay: None,
            warning: Some(crate::describe(&error)),
        }),
        Err(error) => Err(error),
    }
}

/// What takes the place of that while one of the collection's games runs, as a player would change
/// the sheet.
pub fn of_running_game(choice: &Path, machine: &Machine) -> Option<Overlay> {
    let running = machine.session.program()?;
    let index = GAMES.iter().position(|game| game.name == running)?;
    if file(choice, &machine.cartridge).is_some() {
        return None;
    }
    choose(choice, &cartridge::load(Origin::Bundled(index)).ok()?).ok()?
}

/// The file that [`choose`] reads, if it reads one.
pub fn file(choice: &Path, cartridge: &Cartridge) -> Option<PathBuf> {
    match choice.to_str() {
        Some("none") => None,
        Some("auto") => named_alike(cartridge),
        _ => Some(choice.into()),
    }
}

/// `game.png` for `game.bin`, or else `game.overlay.toml`. One on the disk comes before one in the
/// ROM's ZIP file, so that a player can replace that.
pub fn named_alike(cartridge: &Cartridge) -> Option<PathBuf> {
    let Origin::File(rom) = &cartridge.origin else {
        return None;
    };

    // People give a screenshot the first name too, and as an overlay it would hide the game.
    let names = [("", "png"), ("overlays", "png"), ("", "overlay.toml")];
    let is_overlay = |path: &PathBuf| !archive::read_any(path).is_ok_and(|png| is_screenshot(&png));

    let on_disk = names
        .iter()
        .filter_map(|(folder, extension)| beside(rom, folder, extension));
    let in_zip = names
        .iter()
        .filter_map(|(folder, extension)| archive::beside(rom, folder, extension));
    on_disk.chain(in_zip).find(is_overlay)
}

/// The overlay of the bundled game that this is, or is a pack of.
pub fn bundled(cartridge: &Cartridge) -> Result<Option<Overlay>> {
    let sheet = description_for(&cartridge.rom).map(|text| Sheet::from_toml(&text));
    Ok(sheet.transpose()?.map(Overlay::from))
}

fn title_lines(rom: &[u8]) -> Option<Vec<String>> {
    let boot_bank = Banking::detect(rom).boot_bank(rom);
    Some(Header::parse(boot_bank).ok()?.title)
}

/// The bundled game with this ROM's title.
pub fn namesake(rom: &[u8]) -> Option<&'static rotor_cart::Game> {
    let lines = title_lines(rom)?;
    CARTRIDGES
        .iter()
        .find(|game| title_lines(game.rom).as_ref() == Some(&lines))
}

/// Any ROM with a bundled game's title gets its overlay, and a pack gets it with its own name.
fn description_for(rom: &[u8]) -> Option<String> {
    let lines = title_lines(rom)?;
    let description = namesake(rom).or(packs::family(rom))?.overlay?;
    Some(rotor_levels::pack_overlay(description, &lines))
}

pub fn read(path: &Path) -> Result<Overlay> {
    let bytes = archive::read_any(path)?;
    if has_extension(path, &["toml"]) {
        parse_sheet(path, &rotor_files::decode(&bytes)).map(Overlay::from)
    } else {
        Overlay::from_png(&bytes).with_context(|| unusable(path))
    }
}
