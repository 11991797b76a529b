//! A contact sheet of levels, as SVG.

use crate::layout::Point;
use crate::proof::Report;

const COLUMNS: usize = 6;
const CARD: Point = Point { x: 290.0, y: 370.0 };
const STYLE: &str = "text{font:20px monospace;fill:#9ab;text-anchor:middle}.n{font-size:26px;fill:#fff}\
                     .t{font-weight:bold;fill:#fff}.s{font-size:17px}polygon{fill:none;stroke:#5bd;stroke-width:2}";

/// One card for each level that has deals, numbered by its place in `reports`.
pub fn sheet(reports: &[Report]) -> String {
    let width = CARD.x * reports.len().min(COLUMNS) as f64;
    let height = CARD.y * reports.len().div_ceil(COLUMNS) as f64;
    let cards: String = reports
        .iter()
        .enumerate()
        .filter_map(|(index, report)| card(index, report))
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\">\n<style>{STYLE}</style>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#0b1016\"/>\n{cards}</svg>\n"
    )
}

fn card(index: usize, report: &Report) -> Option<String> {
    let level = report.playable.as_ref()?;
    let (x, y) = (
        CARD.x * ((index % COLUMNS) as f64 + 0.5),
        CARD.y * (index / COLUMNS) as f64 + 160.0,
    );
    let text = |class: &str, x: f64, y: f64, text: &str| {
        format!(
            "<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>",
            escaped(text)
        )
    };
    let mut card = format!("<g transform=\"translate({x} {y})\">");
    card += &text(
        "t",
        0.0,
        -128.0,
        &format!("{} {}", index + 1, report.name.as_deref()?),
    );
    for rotor in 0..level.layout.centres.len() {
        let corners = level
            .layout
            .outline(rotor)
            .into_iter()
            .map(|at| format!("{:.1},{:.1}", at.x, 0.0 - at.y));
        card += &format!(
            "<polygon points=\"{}\"/>",
            Vec::from_iter(corners).join(" ")
        );
    }
    for (cell, at) in level.layout.cells.iter().enumerate() {
        card += &text("n", at.x, 9.0 - at.y, &(cell + 1).to_string());
    }
    let diameter = report
        .diameter
        .map(|diameter| format!("diameter {diameter}, "))
        .unwrap_or_default();
    card += &text("t s", 0.0, 136.0, &level.lesson);
    card += &text(
        "s",
        0.0,
        158.0,
        &format!("order {}", report.order.as_deref()?),
    );
    card += &text(
        "s",
        0.0,
        180.0,
        &format!("{diameter}par {}, {} s", level.par, level.seconds),
    );
    Some(card + "</g>\n")
}

fn escaped(text: &str) -> String {
    let escape = |sign: char| match sign {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        _ if sign.is_control() || matches!(sign, '\u{FFFE}' | '\u{FFFF}') => " ".to_owned(),
        _ => sign.to_string(),
    };
    text.chars().map(escape).collect()
}
