//! The TOML that describes an overlay: shapes in millimetres from the sheet's top left corner.

use lyon::math::{Box2D, point};
use lyon::path::builder::BorderRadii;
use lyon::path::{Path, Polygon, Winding};
use serde::Deserialize;

use super::OverlayError;
use super::layer::Layer;
use crate::font;

const MOST_SHAPES: usize = 1000;
const MOST_POINTS: usize = 1000;
const LARGEST_MM: f32 = 1000.0;

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Description {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    shape: Vec<Shape>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    /// x, y, width, height.
    rect: Option<[f32; 4]>,
    /// x, y, radius.
    circle: Option<[f32; 3]>,
    polygon: Option<Vec<[f32; 2]>>,
    line: Option<Vec<[f32; 2]>>,
    text: Option<String>,
    /// The centre of the text.
    at: Option<[f32; 2]>,
    height: Option<f32>,
    /// Of a rectangle's corners.
    #[serde(default)]
    radius: f32,
    /// Draws the outline with a pen this wide, and does not fill.
    pen: Option<f32>,
    #[serde(alias = "color")]
    colour: String,
    opacity: Option<f32>,
}

pub(super) fn parse(text: &str) -> Result<Vec<Layer>, OverlayError> {
    if let Some(format @ (0 | 2..)) = toml::from_str::<Version>(text)?.format {
        return Err(OverlayError::Format(format));
    }
    let layer = |(number, shape): (usize, &Shape)| {
        let layer = if number > MOST_SHAPES {
            Err("the limit is 1,000 shapes")
        } else {
            shape.layer()
        };
        layer.map_err(|cause| OverlayError::Shape(number, cause))
    };
    (1..)
        .zip(&toml::from_str::<Description>(text)?.shape)
        .map(layer)
        .collect()
}

impl Shape {
    fn layer(&self) -> Result<Layer, &'static str> {
        self.check_sizes()?;
        let hex = self
            .colour
            .strip_prefix('#')
            .filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
        let colour = hex
            .and_then(|hex| u32::from_str_radix(hex, 16).ok())
            .ok_or("write `colour` as \"#RRGGBB\"")?;
        let opacity =
            Some(self.opacity.unwrap_or(1.0)).filter(|opacity| (0.0..=1.0).contains(opacity));
        let (path, usual_pen) = self.path()?;
        Ok(Layer {
            path,
            pen: self.pen.or(usual_pen),
            colour,
            opacity: opacity.ok_or("`opacity` is from 0 to 1")?,
        })
    }

    fn check_sizes(&self) -> Result<(), &'static str> {
        let points: Vec<_> = self
            .polygon
            .iter()
            .chain(&self.line)
            .flatten()
            .chain(&self.at)
            .collect();
        if points.len().max(self.text.as_ref().map_or(0, String::len)) > MOST_POINTS {
            return Err("the limit is 1,000 points or letters");
        }
        let boxes = self
            .rect
            .iter()
            .flatten()
            .chain(self.circle.iter().flatten());
        if !points
            .into_iter()
            .flatten()
            .chain(boxes)
            .all(|value| value.abs() <= LARGEST_MM)
        {
            return Err("a coordinate is not a number within 1,000 mm");
        }
        let extents = self
            .rect
            .iter()
            .flat_map(|rect| &rect[2..])
            .chain(self.circle.iter().map(|circle| &circle[2]));
        let mut sizes = extents
            .chain(&self.height)
            .chain(&self.pen)
            .chain([&self.radius]);
        sizes
            .all(|size| (0.0..=LARGEST_MM).contains(size))
            .then_some(())
            .ok_or("a size is not from 0 to 1,000 mm")
    }

    /// The path, and a pen for a kind of shape that cannot be filled.
    fn path(&self) -> Result<(Path, Option<f32>), &'static str> {
        let mut path = Path::builder();
        let mut join = |points: &[[f32; 2]], closed: bool| {
            let points: Vec<_> = points.iter().map(|&[x, y]| point(x, y)).collect();
            path.add_polygon(Polygon {
                points: &points,
                closed,
            });
        };
        let mut pen = None;
        match (
            self.rect,
            self.circle,
            &self.polygon,
            &self.line,
            &self.text,
        ) {
            (Some([x, y, width, height]), None, None, None, None) => {
                let area = Box2D::new(point(x, y), point(x + width, y + height));
                path.add_rounded_rectangle(
                    &area,
                    &BorderRadii::new(self.radius),
                    Winding::Positive,
                );
            }
            (None, Some([x, y, radius]), None, None, None) => {
                path.add_circle(point(x, y), radius, Winding::Positive)
            }
            (None, None, Some(points), None, None) => join(points, true),
            (None, None, None, Some(points), None) => {
                join(points, false);
                pen = Some(0.5);
            }
            (None, None, None, None, Some(text)) => {
                let ([x, y], height) = self
                    .at
                    .zip(self.height)
                    .ok_or("`text` needs `at` and `height`")?;
                let middle = font::width(text) / 2.0;
                let place = |&[right, up]: &[f32; 2]| {
                    [x + (right - middle) * height, y + (0.5 - up) * height]
                };
                for line in font::polylines(text) {
                    join(&line.iter().map(place).collect::<Vec<_>>(), false);
                }
                pen = Some(height / 7.0);
            }
            _ => return Err("give exactly one of `rect`, `circle`, `polygon`, `line` and `text`"),
        }
        Ok((path.build(), pen))
    }
}
