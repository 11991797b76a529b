//! One shape of a description: its keys, their limits, and the path that they give.

use lyon::math::{Angle, Box2D, Point, Transform, Vector, point};
use lyon::path::builder::BorderRadii;
use lyon::path::{Path, Winding};
use serde::Deserialize;

use crate::font;

const MOST_POINTS: usize = 1000;
/// Of the text of `lines`, which is read again for each copy.
const MOST_BYTES: usize = 32 * MOST_POINTS;
const LARGEST_MM: f32 = 1000.0;
const USUAL_PEN: f32 = 0.5;
/// An arc is drawn as lines, one for each of this many degrees.
const ARC_STEP: f32 = 3.0;

/// A shape as it is written. docs/overlays.md has the keys.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// x, y, width, height.
    rect: Option<[f32; 4]>,
    /// x, y, radius.
    circle: Option<[f32; 3]>,
    polygon: Option<Vec<[f32; 2]>>,
    line: Option<Vec<[f32; 2]>>,
    pub(super) text: Option<String>,
    /// Where the shape's origin goes. That of a text is its centre.
    at: Option<[f32; 2]>,
    height: Option<f32>,
    /// Of the corners.
    #[serde(default)]
    radius: f32,
    /// Draws the outline with a pen this wide, and does not fill.
    pub(super) pen: Option<f32>,
    #[serde(alias = "color")]
    pub(super) colour: Option<String>,
    pub(super) opacity: Option<f32>,

    // The rest came with format 2.
    /// As in a game's art file: "0,0 4,0 / 2,0 2,6".
    lines: Option<String>,
    /// The radius, then the first and last angles, clockwise from the top.
    arc: Option<[f32; 3]>,
    pub(super) figure: Option<String>,
    /// A colour for the inside, under any outline.
    pub(super) fill: Option<String>,
    scale: Option<f32>,
    turn: Option<f32>,
    /// Takes y as up, as an art file does.
    flip: Option<bool>,
    copies: Option<u16>,
    /// How far each copy is moved from the last.
    step: Option<[f32; 2]>,
    /// How far each copy is turned from the last.
    spin: Option<f32>,
    /// How many times as large each copy is as the last.
    grow: Option<f32>,
    /// Draws it all again, reflected in the upright line at this x.
    mirror: Option<f32>,
}

/// What a shape that is no figure draws.
pub(super) struct Outline {
    pub path: Path,
    /// For a kind of shape that is not filled unless it is asked to be.
    pub usual_pen: Option<f32>,
}

impl Shape {
    /// A shape of format 1, as format 2 would have it.
    pub(super) fn upgraded(mut self) -> Result<Self, String> {
        let newer_keys = [
            ("lines", self.lines.is_some()),
            ("arc", self.arc.is_some()),
            ("figure", self.figure.is_some()),
            ("fill", self.fill.is_some()),
            ("scale", self.scale.is_some()),
            ("turn", self.turn.is_some()),
            ("flip", self.flip.is_some()),
            ("copies", self.copies.is_some()),
            ("step", self.step.is_some()),
            ("spin", self.spin.is_some()),
            ("grow", self.grow.is_some()),
            ("mirror", self.mirror.is_some()),
        ];
        if let Some((key, _)) = newer_keys.iter().find(|(_, is_given)| *is_given) {
            return Err(format!("`{key}` needs `format = 2` at the top of the file"));
        }

        // Format 1 ignores these two on other shapes.
        if self.text.is_none() {
            self.at = None;
        }
        if self.rect.is_none() {
            self.radius = 0.0;
        }
        Ok(self)
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        let kinds = [
            self.rect.is_some(),
            self.circle.is_some(),
            self.polygon.is_some(),
            self.line.is_some(),
            self.text.is_some(),
            self.lines.is_some(),
            self.arc.is_some(),
            self.figure.is_some(),
        ];
        if kinds.iter().filter(|is_given| **is_given).count() != 1 {
            return Err(
                "give exactly one of `rect`, `circle`, `polygon`, `line`, `text`, `lines`, `arc` \
                 and `figure`",
            );
        }
        if self.text.as_ref().map_or(0, String::len) > MOST_POINTS {
            return Err("the limit is 1,000 points or letters");
        }
        if !(0.0..=1.0).contains(&self.opacity.unwrap_or(1.0)) {
            return Err("`opacity` is from 0 to 1");
        }

        let [x, y, width, height] = self.rect.unwrap_or_default();
        let [centre_x, centre_y, radius] = self.circle.unwrap_or_default();
        check_coordinates(&[x, y, width, height, centre_x, centre_y, radius])?;
        check_coordinates(&self.at.unwrap_or_default())?;
        check_coordinates(&self.step.unwrap_or_default())?;
        check_coordinates(&self.arc.unwrap_or_default())?;
        check_coordinates(&[self.turn, self.spin, self.mirror].map(Option::unwrap_or_default))?;

        let optional =
            [self.height, self.pen, self.scale, self.grow].map(Option::unwrap_or_default);
        let mut sizes = [width, height, radius, self.radius]
            .into_iter()
            .chain(optional);
        if !sizes.all(|size| (0.0..=LARGEST_MM).contains(&size)) {
            return Err("a size is not from 0 to 1,000 mm");
        }
        Ok(())
    }

    /// Where each copy goes, within whatever holds the shape.
    pub(super) fn placings(&self) -> Vec<Transform> {
        let mut scale = self.scale.unwrap_or(1.0);
        let down = if self.flip == Some(true) { -1.0 } else { 1.0 };
        let at = Vector::from(self.at.unwrap_or_default());
        let step = Vector::from(self.step.unwrap_or_default());

        let mut placings = Vec::new();
        for copy in (0..self.copies.unwrap_or(1)).map(f32::from) {
            let degrees = self.turn.unwrap_or(0.0) + copy * self.spin.unwrap_or(0.0);
            let placing = Transform::scale(scale, scale * down)
                .then_rotate(Angle::degrees(degrees))
                .then_translate(at + step * copy);
            placings.push(placing);
            if let Some(x) = self.mirror {
                placings.push(placing.then(&Transform::new(-1.0, 0.0, 0.0, 1.0, 2.0 * x, 0.0)));
            }
            scale *= self.grow.unwrap_or(1.0);
        }
        placings
    }

    pub(super) fn outline(&self) -> Result<Outline, &'static str> {
        let mut path = Path::builder();
        if let Some([x, y, width, height]) = self.rect {
            let area = Box2D::new(point(x, y), point(x + width, y + height));
            path.add_rounded_rectangle(&area, &BorderRadii::new(self.radius), Winding::Positive);
        }
        if let Some([x, y, radius]) = self.circle {
            path.add_circle(point(x, y), radius, Winding::Positive);
        }

        let mut usual_pen = None;
        if let Some(points) = &self.polygon {
            check_points(points)?;
            add_polyline(&mut path, points, true, self.radius);
        }
        if let Some(points) = &self.line {
            check_points(points)?;
            add_polyline(&mut path, points, false, self.radius);
            usual_pen = Some(USUAL_PEN);
        }
        if let Some(arc) = self.arc {
            add_polyline(&mut path, &arc_points(arc), false, 0.0);
            usual_pen = Some(USUAL_PEN);
        }
        if let Some(text) = &self.lines {
            for line in parse_lines(text)? {
                match line.as_slice() {
                    [first, rest @ .., last] if first == last && !rest.is_empty() => {
                        add_polyline(&mut path, &line[1..], true, self.radius);
                    }
                    _ => add_polyline(&mut path, &line, false, self.radius),
                }
            }
            usual_pen = Some(USUAL_PEN);
        }
        if let Some(text) = &self.text {
            let height = self.at.and(self.height);
            let height = height.ok_or("`text` needs `at` and `height`")?;
            let middle = font::width(text) / 2.0;
            for mut line in font::polylines(text) {
                for [x, y] in &mut line {
                    *x = (*x - middle) * height;
                    *y = (0.5 - *y) * height;
                }
                add_polyline(&mut path, &line, false, self.radius);
            }
            usual_pen = Some(height / 7.0);
        }
        Ok(Outline {
            path: path.build(),
            usual_pen,
        })
    }
}

fn check_coordinates(values: &[f32]) -> Result<(), &'static str> {
    if !values.iter().all(|value| value.abs() <= LARGEST_MM) {
        return Err("a coordinate is not a number within 1,000 mm");
    }
    Ok(())
}

fn check_points(points: &[[f32; 2]]) -> Result<(), &'static str> {
    if points.len() > MOST_POINTS {
        return Err("the limit is 1,000 points or letters");
    }
    check_coordinates(points.as_flattened())
}

fn parse_lines(text: &str) -> Result<Vec<Vec<[f32; 2]>>, &'static str> {
    let parse_point = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    if text.len() > MOST_BYTES || text.split('/').count() > MOST_POINTS {
        return Err("the limit of `lines` is 1,000 points in 32,000 characters");
    }

    let mut lines = Vec::new();
    for line in text.split('/') {
        let points: Option<Vec<_>> = line.split_whitespace().map(parse_point).collect();
        lines.push(points.ok_or("write `lines` as \"x,y x,y / x,y x,y\"")?);
    }
    check_points(&lines.concat())?;
    Ok(lines)
}

fn arc_points([radius, first, last]: [f32; 3]) -> Vec<[f32; 2]> {
    let steps = ((last - first).abs() / ARC_STEP) as u16 + 1;
    let mut points = Vec::new();
    for step in 0..=steps {
        let degrees = first + (last - first) * f32::from(step) / f32::from(steps);
        let (sine, cosine) = degrees.to_radians().sin_cos();
        points.push([radius * sine, -radius * cosine]);
    }
    points
}

/// Adds lines through `points`. Each corner is rounded from `radius` before it to `radius` after
/// it, or from the middle of a shorter line.
pub fn add_polyline(
    path: &mut lyon::path::path::Builder,
    points: &[[f32; 2]],
    is_closed: bool,
    radius: f32,
) {
    let count = points.len();
    for (index, &corner) in points.iter().enumerate() {
        let corner = Point::from(corner);
        let is_end = !is_closed && (index == 0 || index == count - 1);
        let reach = if is_end { 0.0 } else { radius };
        let towards = |neighbour: usize| {
            let side = Point::from(points[neighbour % count]) - corner;
            corner + side * (reach / side.length().max(1e-6)).min(0.5)
        };

        let entry = towards(index + count - 1);
        if index == 0 {
            path.begin(entry);
        } else {
            path.line_to(entry);
        }
        if reach > 0.0 {
            path.quadratic_bezier_to(corner, towards(index + 1));
        }
    }
    if count > 0 {
        path.end(is_closed);
    }
}
