//! The `shapes` of a level file.

use toml_edit::{Item, TableLike, Value};

use super::shapes::{Assembly, Shape};
use crate::board::MAX_ROTORS;
use crate::position::MAX_CELLS;
use crate::reader::{Reader, Result, Span};
use crate::sorting::{sort, sort_by};

const SIZES: std::ops::RangeInclusive<usize> = 2..=6;
/// Clockwise from straight up.
const PLACES: [&str; 8] = [
    "top",
    "top right",
    "right",
    "bottom right",
    "bottom",
    "bottom left",
    "left",
    "top left",
];
const DEGREES_BETWEEN_PLACES: f64 = 45.0;
/// A place names the nearest corner or edge, if every other is this many degrees farther off.
const PLAINLY_NEAREST: f64 = 1.0;

impl Reader {
    pub(super) fn shapes(&self, item: &Item) -> Result<Assembly> {
        let tables = self.shape_tables(item)?;
        if !(1..=MAX_ROTORS).contains(&tables.len()) {
            let count = tables.len();
            let message = format!("`shapes` has {count} entries, but takes 1 to {MAX_ROTORS}");
            return Err(self.error(item.span(), message));
        }

        let mut shapes = Vec::new();
        for (table, span) in tables {
            shapes.push(self.shape(table, span, &shapes)?);
        }

        let assembly = Assembly::of(&shapes);
        if assembly.cells.len() > MAX_CELLS {
            let count = assembly.cells.len();
            let message =
                format!("the shapes make {count} cells, but a board has up to {MAX_CELLS}");
            return Err(self.error(item.span(), message));
        }
        Ok(assembly)
    }

    /// They may be written as a list, or as a [[shapes]] section each.
    fn shape_tables<'t>(&self, item: &'t Item) -> Result<Vec<(&'t dyn TableLike, Span)>> {
        let mut tables: Vec<(&dyn TableLike, Span)> = Vec::new();
        if let Some(sections) = item.as_array_of_tables() {
            for section in sections {
                tables.push((section, section.span()));
            }
            return Ok(tables);
        }

        let list = self.required(Some(item), "shapes")?;
        for entry in self.list(list, "`shapes`", 0..=usize::MAX)? {
            let Some(table) = entry.as_inline_table() else {
                let shown = self.excerpt(entry);
                let message = format!("a shape is {shown}, but must be like {{ size = 3 }}");
                return Err(self.error(entry.span(), message));
            };
            tables.push((table, entry.span()));
        }
        Ok(tables)
    }

    fn shape(&self, table: &dyn TableLike, span: Span, earlier: &[Shape]) -> Result<Shape> {
        let number = earlier.len() + 1;
        let fault = |fault: &str| self.error(span.clone(), format!("shape {number} {fault}"));

        let [size, on, corner, edge, turn] =
            self.fields(table, ["size", "on", "corner", "edge", "turn"])?;
        let size = self
            .optional(size, "size")?
            .ok_or_else(|| fault("has no `size`"))?;
        let size = self.whole(size, "`size`", SIZES)?;
        let corner = self.optional(corner, "corner")?;
        let edge = self.optional(edge, "edge")?;
        let degrees = self.degrees(turn)?;

        if earlier.is_empty() {
            if on.is_some() || corner.is_some() || edge.is_some() {
                return Err(fault(
                    "has nothing to be joined to: give it only `size` and `turn`",
                ));
            }
            return Ok(Shape::first(size, degrees));
        }

        let base_number = match self.optional(on, "on")? {
            Some(on) => self.whole(on, "`on`", 1..=earlier.len())?,
            None => earlier.len(),
        };
        let base = earlier[base_number - 1];
        match (corner, edge) {
            (Some(place), None) => {
                let bearing =
                    self.bearing(place, "corner", base_number, &base.corner_bearings())?;
                Ok(base.at_corner(bearing, size, degrees))
            }
            (None, Some(_)) if turn.is_some() => Err(fault("shares an edge, so it cannot `turn`")),
            (None, Some(place)) => {
                let bearing = self.bearing(place, "edge", base_number, &base.edge_bearings())?;
                Ok(base.at_edge(bearing, size))
            }
            _ => Err(fault(
                r#"needs either `corner` or `edge`, such as `edge = "right"`"#,
            )),
        }
    }

    fn degrees(&self, turn: Option<&Item>) -> Result<f64> {
        let Some(value) = self.optional(turn, "turn")? else {
            return Ok(0.0);
        };
        let degrees = value
            .as_float()
            .or(value.as_integer().map(|whole| whole as f64));
        degrees
            .filter(|degrees| degrees.abs() <= 360.0)
            .ok_or_else(|| {
                let shown = self.excerpt(value);
                let message = format!("`turn` is {shown}, but must be from -360 to 360 degrees");
                self.error(value.span(), message)
            })
    }

    /// Which of a shape's corners or edges a place such as "top left" names.
    fn bearing(&self, place: &Value, part: &str, shape: usize, bearings: &[f64]) -> Result<f64> {
        let written = self.string(place, part)?;
        let words = written.to_lowercase().replace(['-', '_'], " ");
        if let Some(index) = PLACES.iter().position(|&known| known == words)
            && let Some(bearing) = nearest(bearings, DEGREES_BETWEEN_PLACES * index as f64)
        {
            return Ok(bearing);
        }

        let mut places = Vec::from_iter(bearings.iter().map(|&bearing| place_of(bearing)));
        sort(&mut places);
        let names = Vec::from_iter(places.iter().map(|&place| format!("{:?}", PLACES[place])));
        let message = format!(
            "shape {shape} has no {part} at {written:?}; choose from {}",
            names.join(", ")
        );
        Err(self.error(place.span(), message))
    }
}

/// `None` if two are as near, or none lies that way.
fn nearest(bearings: &[f64], wanted: f64) -> Option<f64> {
    let off = |bearing: f64| ((bearing - wanted + 180.0).rem_euclid(360.0) - 180.0).abs();
    let mut bearings = bearings.to_vec();
    sort_by(&mut bearings, |&a, &b| off(a).total_cmp(&off(b)));

    let is_plain = off(bearings[0]) + PLAINLY_NEAREST <= off(bearings[1]);
    let lies_that_way = off(bearings[0]) < DEGREES_BETWEEN_PLACES + PLAINLY_NEAREST;
    (is_plain && lies_that_way).then_some(bearings[0])
}

/// An index of `PLACES`.
fn place_of(bearing: f64) -> usize {
    (bearing.rem_euclid(360.0) / DEGREES_BETWEEN_PLACES).round() as usize % PLACES.len()
}
