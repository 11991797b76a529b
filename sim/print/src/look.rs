//! A game's colours and figures. Any that its files do not name are made from its title and its
//! overlay.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use lyon::math::Box2D;
use vectrex_display::{Artwork, Figures, Overlay};

use crate::design::Design;
use crate::drawing::{BLACK, Colour, Drawing, Item, WHITE};
use crate::drawing::{channels, fitting, from_channels, lines, mix, moved, polygon, rectangle};
use crate::lettering::Type;

/// For an overlay with no colour in it: the phosphor's.
const USUAL_ACCENT: Colour = 0x5CC8FF;
const HUES: usize = 12;
/// A longer title is set on two lines.
const MOST_LETTERS_ON_ONE_LINE: usize = 14;

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    /// Dark, and behind everything.
    pub ground: Colour,
    pub accent: Colour,
    pub second: Colour,
    /// For text on the ground.
    pub light: Colour,
}

pub(crate) struct Look {
    pub palette: Palette,
    pub logo: Rc<Drawing>,
    /// The logo on one line, for the spines and the lids.
    pub wide_logo: Rc<Drawing>,
    /// A small sign, for the spine and for lists.
    pub emblem: Rc<Drawing>,
    /// One unit of a strip of ornament.
    border: Rc<Drawing>,
    /// The art behind the words on the front of the box, and on the label.
    pub cover: Option<Rc<Drawing>>,
    pub label: Option<Rc<Drawing>>,
}

impl Look {
    pub fn new(title: &str, design: &Design, overlay: &Overlay) -> Result<Self> {
        let mut figures = design.borrowed.clone();
        if let Artwork::Sheet(sheet) = overlay.artwork() {
            figures.merge(sheet.figures());
        }
        figures.extend(design.colours.clone(), design.figures.clone());
        for name in design.colours.keys() {
            let colour = figures.colour(name);
            colour.map_err(|cause| anyhow!("colour `{name}`: {cause}"))?;
        }

        let palette = palette(&figures, overlay);
        let figure = |name: &str| -> Result<_> {
            let layers = figures.draw(name).map_err(|cause| anyhow!(cause))?;
            Ok(layers.map(|layers| Rc::new(Drawing::of_layers(&layers))))
        };
        let logo = match figure("logo")? {
            Some(logo) if !design.lacks_logo => captioned(&logo, title),
            _ => usual_logo(title, palette),
        };
        let wide_logo = match figure("wide_logo")? {
            // On a shelf, a pack must be told from its game.
            _ if design.is_pack || design.lacks_logo => usual_logo(title, palette),
            Some(wide_logo) => captioned(&wide_logo, title),
            None => logo.clone(),
        };
        Ok(Look {
            palette,
            wide_logo: wide_logo.into(),
            logo: logo.into(),
            emblem: figure("emblem")?.unwrap_or_else(|| usual_emblem(palette).into()),
            border: figure("border")?.unwrap_or_else(|| usual_border(palette).into()),
            cover: figure("cover")?,
            label: figure("label")?,
        })
    }

    /// Fills a level strip with the border's unit, side by side.
    pub fn add_border(&self, drawing: &mut Drawing, strip: Box2D) {
        let bounds = self.border.bounds();
        let shape = (bounds.width() / bounds.height().max(0.01)).clamp(0.5, 100.0);
        let pitch = shape * strip.height();
        let count = (strip.width() / pitch).ceil();

        let mut row = Drawing::default();
        let left = strip.center().x - count * pitch / 2.0;
        let first = crate::drawing::area(left, strip.min.y, pitch, strip.height());
        for unit in (0..count as u16).map(f32::from) {
            let placing = fitting(bounds, first).then(&moved(unit * pitch, 0.0));
            row.place(self.border.clone(), placing);
        }
        drawing.place_within(row, moved(0.0, 0.0), rectangle(strip.inflate(0.0, 1.0)));
    }
}

/// A drawn logo is the title too, to whoever searches for it.
fn captioned(logo: &Drawing, title: &str) -> Drawing {
    let mut logo = logo.clone();
    logo.items.retain(|item| !matches!(item, Item::Words(..)));
    logo.items.push(Item::Words(title.into(), logo.bounds()));
    logo
}

fn palette(figures: &Figures, overlay: &Overlay) -> Palette {
    let named = |name: &str| figures.colour(name).ok();
    let tints = main_tints(overlay);
    let accent = named("accent").or(tints.first().copied());
    let accent = accent.unwrap_or(USUAL_ACCENT);
    let [red, green, blue] = channels(accent);
    let second = named("second").or(tints.get(1).copied());
    Palette {
        ground: named("ground").unwrap_or(mix(accent, 0x06060E, 0.9)),
        accent,
        second: second.unwrap_or(from_channels([blue, red, green])),
        light: named("light").unwrap_or(mix(accent, WHITE, 0.88)),
    }
}

/// The colours that the overlay gives the beam, the commonest first, with no two of like hue. Each
/// is pale enough to read on a dark ground.
fn main_tints(overlay: &Overlay) -> Vec<Colour> {
    let mut hues = [(0, BLACK); HUES];
    for tint in overlay.tints([40, 50]) {
        let [red, green, blue] = channels(tint);
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        if most - least < 0.15 {
            continue;
        }
        let angle = f32::atan2(3f32.sqrt() * (green - blue), 2.0 * red - green - blue);
        let hue = (angle / std::f32::consts::TAU + 1.0) * HUES as f32;
        let vivid = from_channels([red, green, blue].map(|value| (value - least) / (most - least)));
        let (count, colour) = &mut hues[hue.round() as usize % HUES];
        *count += 1;
        *colour = mix(vivid, WHITE, 0.3);
    }

    let mut tints = Vec::new();
    while let Some(hue) = (0..HUES).max_by_key(|&hue| hues[hue].0)
        && hues[hue].0 > 0
    {
        tints.push(hues[hue].1);
        for neighbour in [HUES - 1, 0, 1] {
            hues[(hue + neighbour) % HUES].0 = 0;
        }
    }
    tints
}

/// The title as a neon sign.
fn usual_logo(title: &str, palette: Palette) -> Drawing {
    let capitals = title.to_uppercase();
    let spaces = capitals.match_indices(' ').map(|(index, _)| index);
    let middle = spaces.min_by_key(|index| index.abs_diff(capitals.len() / 2));
    let rows = match middle {
        Some(index) if title.chars().count() > MOST_LETTERS_ON_ONE_LINE => {
            vec![&capitals[..index], &capitals[index + 1..]]
        }
        _ => vec![capitals.as_str()],
    };

    let mut logo = Drawing::default();
    let style = Type::bold(10.0, palette.accent).spaced().centred();
    for (row, y) in rows.into_iter().zip([0.0, 15.5]) {
        let (path, _) = style.path(row, 0.0, y);
        let (shadow, _) = style.path(row, 0.6, y + 0.6);
        logo.stroke(shadow, 2.9, palette.second);
        logo.stroke(path.clone(), 3.0, palette.ground);
        logo.stroke(path.clone(), 2.2, palette.accent);
        logo.stroke(path, 0.6, WHITE);
    }
    captioned(&logo, title)
}

fn usual_emblem(palette: Palette) -> Drawing {
    let lozenge = |size: f32| polygon(&[[-size, 0.0], [0.0, -size], [size, 0.0], [0.0, size]]);
    let mut emblem = Drawing::default();
    emblem.stroke(lozenge(5.0), 1.1, palette.accent);
    emblem.fill(lozenge(2.2), palette.second);
    emblem
}

fn usual_border(palette: Palette) -> Drawing {
    let mut border = Drawing::default();
    for (y, colour) in [(0.0, palette.accent), (2.2, palette.second)] {
        let zigzag = [[0.0, y + 2.0], [4.0, y], [8.0, y + 2.0]];
        border.stroke(lines([zigzag]), 0.7, colour);
    }
    border
}
