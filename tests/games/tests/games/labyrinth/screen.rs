//! Reading Labyrinth's picture.

use anyhow::{Context, Result};
use rotor_game_tests::Cabinet;
use rotor_game_tests::glyphs::Area;
use vectrex_harness::{Point, Stroke};

use super::model::{Picture, WAYS};

/// Whether a stroke passes within two page steps of this point of the page.
fn is_inked(strokes: &[Stroke], x: i32, y: i32) -> bool {
    let spot = Area::on_page(x - 2, x + 2, y - 2, y + 2);
    let along = |line: &Stroke, step: i32| Point {
        x: line.from.x + (line.to.x - line.from.x) * step / 128,
        y: line.from.y + (line.to.y - line.from.y) * step / 128,
    };
    let spans_its_height = |line: &&Stroke| {
        line.from.y.min(line.to.y) <= spot.top && line.from.y.max(line.to.y) >= spot.bottom
    };

    strokes
        .iter()
        .filter(spans_its_height)
        .any(|line| (0..=128).any(|step| spot.contains(along(line, step))))
}

pub fn read(cabinet: &Cabinet, rows: i32, columns: i32) -> Result<Picture> {
    let strokes = cabinet.session.strokes();
    let middle =
        |(row, column): (i32, i32)| (44 * column - 22 * (columns - 1), 22 * (rows - 1) - 44 * row);
    let inside = |cell, reach: i32| {
        let (x, y) = middle(cell);
        Area::on_page(x - reach, x + reach, y - reach, y + reach).strokes(strokes)
    };

    // A figure of many strokes in a corridor is the player, and one of four is a diamond.
    let tile = |cell| {
        let ((x, y), ink) = (middle(cell), inside(cell, 21));
        if ink.is_empty() {
            return ".".to_owned();
        }
        if is_inked(&ink, x + 18, y + 18) {
            return "#".to_owned();
        }
        let open = WAYS
            .iter()
            .filter(|&&(_, down, right)| !is_inked(&ink, x + 11 * right, y - 11 * down));
        open.map(|way| way.0)
            .chain((inside(cell, 9).len() == 4).then_some('*'))
            .collect()
    };

    let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let is_gap = |&(cell, (_, down, right)): &((i32, i32), (char, i32, i32))| {
        let (x, y) = middle(cell);
        !cells().any(|other| other == (cell.0 + down, cell.1 + right))
            && !is_inked(strokes, x + 24 * right, y - 24 * down)
    };
    let (exit, way) = cells()
        .flat_map(|cell| WAYS.map(|way| (cell, way)))
        .find(is_gap)
        .context("the wall has no gap")?;

    let counts = Area::on_page(-95, 0, 100, 120).read(strokes);
    let (taken, diamonds) = counts
        .split_once('/')
        .with_context(|| format!("the diamonds read {counts:?}"))?;

    Ok(Picture {
        tiles: (0..rows)
            .map(|row| (0..columns).map(|column| tile((row, column))).collect())
            .collect(),
        player: cells()
            .find(|&cell| inside(cell, 9).len() > 4)
            .context("the player is nowhere")?,
        exit: (exit, way.0),
        taken: taken.parse()?,
        diamonds: diamonds.parse()?,
        slides: Area::on_page(20, 100, 100, 120).read(strokes).parse()?,
    })
}

/// The large, bright stars of a row at this height.
pub fn stars(cabinet: &Cabinet, y: i32) -> usize {
    let is_lit = |&x: &i32| {
        let lines =
            Area::on_page(x - 16, x + 16, y - 16, y + 16).strokes(cabinet.session.strokes());
        lines
            .iter()
            .filter(|line| line.intensity >= 0x70 && line.duration > 30.0 && line.duration < 42.0)
            .count()
            >= 5
    };
    [-36, 0, 36].into_iter().filter(is_lit).count()
}
