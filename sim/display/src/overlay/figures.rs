//! Named colours and figures, and how a shape that uses them becomes layers.

use std::collections::BTreeMap;

use lyon::math::Transform;

use super::layer::Layer;
use super::shape::Shape;
use super::work;

const DEEPEST: usize = 8;
/// Figures within figures could otherwise multiply without end.
const MOST_COPIES: usize = 10_000;
/// Enough for format 1's 1,000 shapes of 1,000 points.
const MOST_POINTS: usize = 1_100_000;
const LARGEST_SCALE: f32 = 1000.0;

/// The colours and figures that a description has named. A figure is a list of shapes.
#[derive(Clone, Default)]
pub struct Figures {
    colours: BTreeMap<String, String>,
    figures: BTreeMap<String, Vec<Shape>>,
}

/// How much of the limits one drawing has used.
#[derive(Default)]
pub(super) struct Budget {
    copies: usize,
    points: usize,
}

/// What a figure's shapes take from the shape that places it.
#[derive(Clone, Copy)]
struct Setting {
    transform: Transform,
    colour: Option<u32>,
    pen: Option<f32>,
    opacity: f32,
    depth: usize,
}

const OUTERMOST: Setting = Setting {
    transform: Transform::new(1.0, 0.0, 0.0, 1.0, 0.0, 0.0),
    colour: None,
    pen: None,
    opacity: 1.0,
    depth: 0,
};

impl Figures {
    /// Adds more, which replace any of the same names.
    pub fn extend(
        &mut self,
        mut colours: BTreeMap<String, String>,
        mut figures: BTreeMap<String, Vec<Shape>>,
    ) {
        self.colours.append(&mut colours);
        self.figures.append(&mut figures);
    }

    /// The same with those of another description.
    pub fn merge(&mut self, other: &Figures) {
        self.extend(other.colours.clone(), other.figures.clone());
    }

    /// The 0xRRGGBB of a name or of "#RRGGBB".
    pub fn colour(&self, name: &str) -> Result<u32, String> {
        let written = self.colours.get(name).map_or(name, String::as_str);
        let hex = written
            .strip_prefix('#')
            .filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
        hex.and_then(|hex| u32::from_str_radix(hex, 16).ok())
            .ok_or_else(|| {
                format!("write `colour` as \"#RRGGBB\" or a name in `colours`, not \"{written}\"")
            })
    }

    /// The figure of this name, about its own origin, if there is one.
    pub fn draw(&self, name: &str) -> Result<Option<Vec<Layer>>, String> {
        if !self.figures.contains_key(name) {
            return Ok(None);
        }
        let mut layers = Vec::new();
        self.add_figure(name, OUTERMOST, &mut Budget::default(), &mut layers)?;
        if work::is_too_much(&layers) {
            return Err(format!("figure `{name}`: {}", work::TOO_MUCH));
        }
        Ok(Some(layers))
    }

    pub(super) fn expand(&self, shape: &Shape, budget: &mut Budget) -> Result<Vec<Layer>, String> {
        let mut layers = Vec::new();
        self.add_shape(shape, OUTERMOST, budget, &mut layers)?;
        Ok(layers)
    }

    fn add_figure(
        &self,
        name: &str,
        setting: Setting,
        budget: &mut Budget,
        layers: &mut Vec<Layer>,
    ) -> Result<(), String> {
        let Some(shapes) = self.figures.get(name) else {
            return Err(format!("there is no figure `{name}`"));
        };
        if setting.depth > DEEPEST {
            return Err(format!("figures nest more than {DEEPEST} deep"));
        }
        for (number, shape) in (1..).zip(shapes) {
            self.add_shape(shape, setting, budget, layers)
                .map_err(|cause| format!("figure `{name}`, shape {number}: {cause}"))?;
        }
        Ok(())
    }

    fn add_shape(
        &self,
        shape: &Shape,
        outer: Setting,
        budget: &mut Budget,
        layers: &mut Vec<Layer>,
    ) -> Result<(), String> {
        shape.check()?;
        let colour = match &shape.colour {
            Some(name) => Some(self.colour(name)?),
            None => outer.colour,
        };

        let placings = shape.placings();
        budget.copies += placings.len().max(1);
        if budget.copies > MOST_COPIES {
            return Err("the limit is 10,000 shapes, with all their copies".into());
        }

        for placing in placings {
            let setting = Setting {
                transform: placing.then(&outer.transform),
                colour,
                pen: shape.pen.or(outer.pen),
                opacity: outer.opacity * shape.opacity.unwrap_or(1.0),
                depth: outer.depth + 1,
            };
            match &shape.figure {
                Some(name) => self.add_figure(name, setting, budget, layers)?,
                None => self.add_outline(shape, setting, budget, layers)?,
            }
        }
        Ok(())
    }

    fn add_outline(
        &self,
        shape: &Shape,
        setting: Setting,
        budget: &mut Budget,
        layers: &mut Vec<Layer>,
    ) -> Result<(), String> {
        let outline = shape.outline()?;
        let scale = setting.transform.determinant().abs().sqrt();
        if scale.is_nan() || scale > LARGEST_SCALE {
            return Err("its scales multiply to more than 1,000".into());
        }
        // A letter counts as one point.
        budget.points += match &shape.text {
            Some(text) => text.len(),
            None => outline.path.iter().count(),
        };
        if budget.points > MOST_POINTS {
            return Err("the limit is a million points, with all their copies".into());
        }

        let path = outline.path.transformed(&setting.transform);
        let mut add = |colour: u32, pen: Option<f32>| {
            layers.push(Layer {
                path: path.clone(),
                pen: pen.map(|pen| pen * scale),
                colour,
                opacity: setting.opacity,
                text: shape.text.clone(),
            });
        };

        // A filled shape has an outline only if it has a pen of its own.
        let mut pen = setting.pen.or(outline.usual_pen);
        if let Some(fill) = &shape.fill {
            add(self.colour(fill)?, None);
            pen = shape.pen;
            if pen.is_none() {
                return Ok(());
            }
        }
        add(setting.colour.ok_or("give it a `colour`")?, pen);
        Ok(())
    }
}
