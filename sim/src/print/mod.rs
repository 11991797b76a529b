//! `rotor print`: finds what a game has for its printed pieces, and writes them.

mod pack;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rotor_cart::{GAMES, PAPERS, Papers};
use rotor_print::{Design, Game, Kit, Manual, Pieces};

use crate::cartridge::{Cartridge, Machine, Origin, beside, load_bios};
use crate::files::{self, FileKind, Guard};
use crate::hardware::Hardware;
use crate::{overlay, tell};
use pack::Pack;

const EXAMPLES: &str = "\
Examples:
  rotor print rotor -o paper
  rotor print game.bin --overlay film.png -o paper

Beside game.bin it looks for game.png or game.overlay.toml, game.print.toml and game.md. Only the
overlay is needed. A print file adds a logo, cover art, words for the box and chosen pictures, and
the Markdown is the manual's text.";

/// What the bundled games' manuals and print files call their service screen.
const SERVICE_HEADING: &str = "Testing the cartridge";
const SERVICE_PICTURE: &str = "service";

/// How much of a cartridge a game is.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Whole,
    /// It then has no service screen of its own.
    InCollection,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled game's name, a ROM file, or levels to pack
    cart: PathBuf,
    /// The folder for overlay.pdf, label.pdf, box.pdf and manual.html
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The overlay, as a PNG or TOML file
    #[arg(long, value_name = "FILE")]
    overlay: Option<PathBuf>,
    /// The print file: words, colours, cover art and pictures, in TOML
    #[arg(long, value_name = "FILE")]
    design: Option<PathBuf>,
    /// The manual's text, in Markdown
    #[arg(long, value_name = "FILE")]
    manual: Option<PathBuf>,
    /// Lay the box out in one piece on A3, and not in two on A4 or US Letter
    #[arg(long)]
    one_piece: bool,
    /// Also write label.svg, with no bleed and no marks
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    hardware: Hardware,
}

/// The files that a game has. Where it has none, a bundled game's own are used.
#[derive(Default)]
struct Sources {
    overlay: Option<PathBuf>,
    design: Option<PathBuf>,
    manual: Option<PathBuf>,
}

impl Sources {
    fn find(args: &Args, cartridge: &Cartridge) -> Self {
        let named_alike = |extension| match &cartridge.origin {
            Origin::File(rom) => beside(rom, "", extension),
            _ => None,
        };
        let overlay = args.overlay.clone();
        Sources {
            overlay: overlay.or_else(|| overlay::named_alike(cartridge)),
            design: args.design.clone().or_else(|| named_alike("print.toml")),
            manual: args.manual.clone().or_else(|| named_alike("md")),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let cartridge = args.hardware.cartridge(Origin::of(&args.cart)?)?;
    let sources = Sources::find(args, &cartridge);
    let inputs = [&sources.overlay, &sources.design, &sources.manual];
    let inputs = inputs.into_iter().flatten().cloned();
    let mut guard = Guard::new(
        inputs
            .chain(args.hardware.inputs())
            .chain([args.cart.clone()]),
    );

    let kit = gather(cartridge, &sources, &args.hardware, Role::Whole)?;
    for warning in kit.warnings() {
        tell(format_args!("warning: {warning}"));
    }

    let pieces = if args.one_piece {
        Pieces::One
    } else {
        Pieces::Two
    };
    let mut outputs = vec![
        ("overlay.pdf", FileKind::Pdf, kit.overlay_pdf()),
        ("label.pdf", FileKind::Pdf, kit.label_pdf()),
        ("box.pdf", FileKind::Pdf, kit.box_pdf(pieces)),
        ("manual.html", FileKind::Manual, kit.manual_html().into()),
    ];
    if args.svg {
        outputs.push(("label.svg", FileKind::Svg, kit.label_svg().into()));
    }

    // Nothing is written unless all of it may be.
    for (name, kind, _) in &outputs {
        guard.claim(&args.output.join(name), *kind)?;
    }
    for (name, _, bytes) in &outputs {
        let path = args.output.join(name);
        files::create_parent(&path)?;
        files::write(&path, bytes)?;
    }

    let names: Vec<_> = outputs.iter().map(|(name, ..)| *name).collect();
    let (folder, names) = (args.output.display(), names.join(", "));
    Ok(files::print(format!(
        "{folder}: {names}\nPrint them at 100%, not fitted to the page.\n"
    ))?)
}

fn gather(cartridge: Cartridge, sources: &Sources, hardware: &Hardware, role: Role) -> Result<Kit> {
    let options = hardware.options(&cartridge);
    let header = cartridge.header(options.banking)?;
    let name = cartridge.name.clone();

    let overlay = match &sources.overlay {
        Some(path) => overlay::read(path)?,
        None => overlay::bundled(&cartridge)?.with_context(|| {
            let png = Path::new(&name).with_extension("png");
            let png = png.display();
            format!(
                "{name} has no overlay: put one at {png}, or name a PNG or TOML file with --overlay"
            )
        })?,
    };

    // A pack has its game's look, but other levels and so other pictures.
    let bundled = overlay::namesake(&cartridge.rom);
    let pack = Pack::of(&cartridge.rom, &header.title).filter(|_| bundled.is_none());
    let mut design = Design::from_toml(papers(bundled).design)?;
    if let Some(path) = &sources.design {
        design = Design::from_toml(&files::read_text(path)?).with_context(|| unusable(path))?;
        if pack.is_some() && sources.overlay.is_none() {
            design.disown_logo();
        }
    } else if let Some(pack) = &pack {
        design = pack.design()?;
    }
    if sources.overlay.is_some()
        && sources.design.is_none()
        && let Some(usual) = overlay::bundled(&cartridge)?
    {
        design.borrow_from(&usual);
    }

    let mut manual = match (&sources.manual, &pack) {
        (Some(path), _) => Manual::from_markdown(&files::read_text(path)?)
            .with_context(|| format!("cannot use {} as a manual", path.display()))?,
        (None, Some(pack)) => pack.manual()?,
        (None, None) => Manual::from_markdown(papers(bundled).manual)?,
    };
    if sources.manual.is_some() && sources.design.is_none() {
        design.put_plates_last();
    }
    if role == Role::InCollection {
        manual.leave_out(SERVICE_HEADING);
        design.leave_out(SERVICE_PICTURE);
    }

    let mut levels = pack.map(|pack| pack.levels).unwrap_or_default();
    for (_, bytes) in bundled.map_or(&[][..], |game| game.levels) {
        levels.push(toml::from_slice(bytes)?);
    }

    let in_design = || match &sources.design {
        Some(path) => unusable(path),
        None => format!("cannot print {name}"),
    };
    let parts = collected_games(&design, hardware).with_context(in_design)?;

    let bios = load_bios(hardware.bios.as_deref())?;
    let machine = Machine::power_on(cartridge, bios, &options)?;
    let kit = Kit::new(Game {
        title: title(&header.title, &name),
        session: machine.session,
        overlay,
        design,
        manual,
        levels,
        parts,
    });
    kit.with_context(in_design)
}

/// Blank for any other game.
fn papers(game: Option<&rotor_cart::Game>) -> Papers {
    let name = game.map_or("", |game| game.name);
    let found = PAPERS.iter().find(|papers| papers.name == name);
    found.copied().unwrap_or_default()
}

fn collected_games(design: &Design, hardware: &Hardware) -> Result<Vec<Kit>> {
    let hardware = hardware.for_another_cartridge();
    let mut kits = Vec::new();
    for name in design.games() {
        let index = GAMES.iter().position(|game| game.name == name);
        let index = index.with_context(|| format!("`games` has {name}, which is not bundled"))?;
        let cartridge = hardware.cartridge(Origin::Bundled(index))?;
        kits.push(gather(
            cartridge,
            &Sources::default(),
            &hardware,
            Role::InCollection,
        )?);
    }
    Ok(kits)
}

/// The header's words, or failing those the file's name. The BIOS has icons for small letters.
fn title(lines: &[String], file: &str) -> String {
    const MOST_LETTERS: usize = 80;
    let is_icon = |character: char| !(' '..='_').contains(&character);
    let text = lines.join(" ").replace(is_icon, " ");
    let words: Vec<_> = text.split_whitespace().collect();
    if words.is_empty() {
        let stem = Path::new(file).file_stem().unwrap_or_default();
        return stem.to_string_lossy().into();
    }
    words.join(" ").chars().take(MOST_LETTERS).collect()
}

fn unusable(path: &Path) -> String {
    format!("cannot use {} as a print file", path.display())
}
