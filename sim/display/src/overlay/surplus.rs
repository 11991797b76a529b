//! Finds lists in an overlay's description that are too long, such as a `rect` of five numbers.
//!
//! The TOML reader drops the surplus in silence. Format 1 has therefore always allowed it, and it
//! gets a warning, not an error.

use serde::Deserialize;
use serde::de::IgnoredAny;

/// Only its length matters.
type List = Vec<IgnoredAny>;

#[derive(Deserialize)]
struct Description {
    #[serde(default)]
    shape: Vec<Shape>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shape {
    rect: List,
    circle: List,
    at: List,
    polygon: Vec<List>,
    line: Vec<List>,
}

pub(super) fn warnings(text: &str) -> Result<Vec<String>, toml::de::Error> {
    let description: Description = toml::from_str(text)?;
    let longest = |points: &[List]| points.iter().map(Vec::len).max().unwrap_or(0);

    let mut warnings = Vec::new();
    for (number, shape) in (1..).zip(&description.shape) {
        for (list, given, used) in [
            ("`rect`", shape.rect.len(), 4),
            ("`circle`", shape.circle.len(), 3),
            ("`at`", shape.at.len(), 2),
            ("a point of `polygon`", longest(&shape.polygon), 2),
            ("a point of `line`", longest(&shape.line), 2),
        ] {
            if given > used {
                warnings.push(format!(
                    "shape {number}: {list} has {given} numbers, and only the first {used} are used"
                ));
            }
        }
    }
    Ok(warnings)
}
