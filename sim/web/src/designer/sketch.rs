//! What can be said of a draft at once, while it is being dragged: how the cartridge will draw it,
//! and what is wrong with its form.

use anyhow::{Result, anyhow};
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{Fix, Level, Point, ProblemKind, ScreenLayout, problems_of_form};
use serde::Serialize;

use super::draft::{Board, Draft};
use super::remark::Remark;

#[derive(Serialize)]
pub struct Sketch {
    /// With its cells in reading order, and its rotors clockwise.
    draft: Draft,
    /// Of a ROTOR board.
    layout: Option<Layout>,
    remarks: Vec<Remark>,
}

/// In the draft's own coordinates.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Layout {
    /// Where the screen's centre is.
    middle: [f64; 2],
    /// The length of one of the cartridge's steps, of which there are 128 to the screen's edge.
    step: f64,
    outlines: Vec<Vec<[f64; 2]>>,
}

/// Fails if the draft is no board at all, as when a rotor has one cell twice.
pub fn sketch(draft: Draft) -> Result<Sketch> {
    let file = draft.to_file();
    if let Draft::Labyrinth(_) = draft {
        let problem = Labyrinth::parse(file.as_bytes()).err();
        return Ok(Sketch {
            draft,
            layout: None,
            remarks: Vec::from_iter(problem.map(|problem| Remark::of_problem(&problem, &file))),
        });
    }

    let level = tidied(file.into_bytes())?;
    let layout = ScreenLayout::fit(&level);
    let mut problems = problems_of_form(&level, &layout);
    if level.seconds.is_none() {
        // The proof will suggest a time.
        problems.retain(|problem| problem.kind != ProblemKind::TimeRange);
    }
    Ok(Sketch {
        draft: Draft::Rotor(Board::of(&level)),
        layout: Some(Layout::of(&level, &layout)),
        remarks: Vec::from_iter(
            problems
                .iter()
                .map(|problem| Remark::of_problem(problem, "")),
        ),
    })
}

/// Renumbers the board as `levels --fix` does.
fn tidied(mut file: Vec<u8>) -> Result<Level> {
    let level = parse(&file)?;

    // The rotors come first, and are given in the old numbers of the cells.
    for problem in problems_of_form(&level, &ScreenLayout::fit(&level)) {
        if let Some(fix @ (Fix::Reorder { .. } | Fix::Renumber { .. })) = problem.fix.as_deref() {
            file = fix.apply(&file, "").unwrap_or(file);
        }
    }
    parse(&file)
}

fn parse(file: &[u8]) -> Result<Level> {
    Level::parse(file).map_err(|problem| anyhow!(problem.cause().to_owned()))
}

impl Layout {
    fn of(level: &Level, layout: &ScreenLayout) -> Self {
        let [left, right] = extent(level.cells.iter().map(|&[x, _]| x));
        let [top, bottom] = extent(level.cells.iter().map(|&[_, y]| y));
        let middle = [(left + right) / 2.0, (top + bottom) / 2.0];

        let [least_x, most_x] = extent(layout.cells.iter().map(|cell| cell.x));
        let [least_y, most_y] = extent(layout.cells.iter().map(|cell| cell.y));
        let steps = (most_x - least_x) + (most_y - least_y);
        let step = ((right - left) + (bottom - top)) / steps.max(1.0);

        let in_draft = |point: Point| [middle[0] + point.x * step, middle[1] - point.y * step];
        let outline = |rotor| layout.outline(rotor).into_iter().map(in_draft).collect();
        Layout {
            middle,
            step,
            outlines: (0..layout.centres.len()).map(outline).collect(),
        }
    }
}

/// The least and the greatest.
fn extent(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    [
        values.clone().fold(f64::INFINITY, f64::min),
        values.fold(f64::NEG_INFINITY, f64::max),
    ]
}
