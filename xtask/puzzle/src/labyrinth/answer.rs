//! What `solve` says of a labyrinth, as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Action, Escape, Obstacle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub escape: Result<Escape, Obstacle>,
}

#[derive(Serialize)]
struct Json<'a> {
    solvable: bool,
    optimal: bool,
    slides: Option<usize>,
    moves: &'a [Action],
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = match &self.escape {
            Ok(escape) => Json {
                solvable: true,
                optimal: escape.optimal,
                slides: Some(escape.slides()),
                moves: &escape.actions,
                reason: None,
            },
            Err(obstacle) => Json {
                solvable: *obstacle == Obstacle::SearchTooShort,
                optimal: false,
                slides: None,
                moves: &[],
                reason: Some(obstacle.to_string()),
            },
        };
        json.serialize(serializer)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let escape = match &self.escape {
            Ok(escape) => escape,
            Err(obstacle @ Obstacle::SearchTooShort) => {
                return write!(formatter, "Not solved: {obstacle}.");
            }
            Err(obstacle) => return write!(formatter, "Unsolvable: {obstacle}."),
        };

        let count = match escape.slides() {
            1 => "1 slide".to_owned(),
            count => format!("{count} slides"),
        };
        let quality = if escape.optimal {
            "the fewest possible"
        } else {
            "perhaps not the fewest (the search was cut short)"
        };
        write!(formatter, "Out with every diamond in {count}, {quality}:")?;
        write_moves(&escape.actions, formatter)
    }
}

/// A numbered line for each slide, and a line for the steps between two.
fn write_moves(actions: &[Action], formatter: &mut fmt::Formatter) -> fmt::Result {
    let mut slides = 0;
    let mut is_walking = false;

    for action in actions {
        match action {
            Action::Slide(_) => {
                slides += 1;
                write!(formatter, "\n{slides:>3} {action}")?;
            }
            Action::Walk(_) if is_walking => write!(formatter, ", {}", action.way_in_words())?,
            Action::Walk(_) => write!(formatter, "\n    {action}")?,
        }
        is_walking = matches!(action, Action::Walk(_));
    }
    Ok(())
}
