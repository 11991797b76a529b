//! A contact sheet of levels, as SVG.

use crate::labyrinth::Findings;
use crate::point::Point;
use crate::proof::{Playable, Report};

const COLUMNS: usize = 6;
const CARD: Point = Point { x: 290.0, y: 370.0 };
const STYLE: &str = "text{font:20px monospace;fill:#9ab;text-anchor:middle}\
                     .n{font-size:26px;fill:#fff}\
                     .m{font-size:13px;fill:#789}\
                     .r{font-size:13px;font-weight:bold;fill:#8df;\
                     stroke:#0b1016;stroke-width:5;paint-order:stroke}\
                     .t{font-weight:bold;fill:#fff}\
                     .s{font-size:17px}\
                     polygon{fill:none;stroke:#5bd;stroke-width:2}";

/// From the top of a card to the middle of its board.
const BOARD_Y: f64 = 160.0;
/// The baselines of a card's text, below the middle of its board.
const TITLE_Y: f64 = -128.0;
const LESSON_Y: f64 = 136.0;
const ORDER_Y: f64 = 158.0;
const PAR_Y: f64 = 180.0;
/// Of a number of two digits.
const NUMERAL_SIZE: Point = Point { x: 21.0, y: 18.0 };

/// One card for each level that could be read, sound or not, numbered by its place in `reports`.
pub fn sheet(reports: &[Report]) -> String {
    let width = CARD.x * reports.len().min(COLUMNS) as f64;
    let height = CARD.y * reports.len().div_ceil(COLUMNS) as f64;

    let mut cards = String::new();
    for (index, report) in reports.iter().enumerate() {
        cards.extend(card(index, report));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\">\n\
         <style>{STYLE}</style>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#0b1016\"/>\n\
         {cards}</svg>\n"
    )
}

fn card(index: usize, report: &Report) -> Option<String> {
    if let Some(findings) = &report.labyrinth {
        return Some(labyrinth_card(index, findings));
    }

    let layout = report.layout.as_ref()?;
    let name = report.name.as_deref().unwrap_or_default();
    let mut card = begin_card(index, &format!("{} {name}", index + 1));

    for outline in layout.outlines() {
        card += &polygon(&outline);
    }
    for (number, &at) in (1..).zip(&layout.cells) {
        card += &numeral("n", at, NUMERAL_SIZE, number);
    }
    for (number, &at) in (1..).zip(&layout.home_marks) {
        card += &numeral("m", at, NUMERAL_SIZE * 0.5, number);
    }
    for (number, &centre) in (1..).zip(&layout.centres) {
        card += &numeral("r", centre, NUMERAL_SIZE * 0.5, number);
    }

    card += &match &report.playable {
        Some(level) => caption(level, report),
        None => text("t s", 0.0, LESSON_Y, "NOT PROVED"),
    };
    Some(card + "</g>\n")
}

fn caption(level: &Playable, report: &Report) -> String {
    let mut order = format!("order {}", report.order.as_deref().unwrap_or_default());
    if let Some(rating) = report.rating {
        order += &format!(", rating {rating}");
    }
    let mut par = format!("par {}, {} s", level.par, level.seconds);
    if let Some(diameter) = report.diameter {
        par = format!("diameter {diameter}, {par}");
    }

    let mut caption = text("t s", 0.0, LESSON_Y, &level.lesson);
    caption += &text("s", 0.0, ORDER_Y, &order);
    caption + &text("s", 0.0, PAR_Y, &par)
}

fn labyrinth_card(index: usize, Findings { level, figures, .. }: &Findings) -> String {
    let mut card = begin_card(index, &format!("{} {}", index + 1, level.name));
    card += &level.picture();
    card += &text("t s", 0.0, LESSON_Y, &level.printable_lesson());

    if let (Some(par), Some(exit)) = (level.par, figures.exit_slides) {
        card += &text("s", 0.0, ORDER_Y, &format!("par {par}, out in {exit}"));
    }
    if let Some(score) = figures.best_score {
        card += &text("s", 0.0, PAR_Y, &format!("best score {score}"));
    }
    card + "</g>\n"
}

/// What follows is drawn about the middle of the card's board.
fn begin_card(index: usize, title: &str) -> String {
    let x = CARD.x * ((index % COLUMNS) as f64 + 0.5);
    let y = CARD.y * (index / COLUMNS) as f64 + BOARD_Y;
    let title = text("t", 0.0, TITLE_Y, title);
    format!("<g transform=\"translate({x} {y})\">{title}")
}

fn polygon(corners: &[Point]) -> String {
    // SVG's y points down. Negating it would turn 0 into -0.
    let points: Vec<String> = corners
        .iter()
        .map(|at| format!("{:.1},{:.1}", at.x, 0.0 - at.y))
        .collect();
    format!("<polygon points=\"{}\"/>", points.join(" "))
}

/// Two digits are squeezed, as they are on the cartridge.
fn numeral(class: &str, middle: Point, size: Point, number: usize) -> String {
    let baseline = size.y / 2.0 - middle.y;
    let mut attributes = format!("class=\"{class}\" x=\"{}\" y=\"{baseline}\"", middle.x);
    if number >= 10 {
        attributes += &format!(
            " textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\"",
            size.x
        );
    }
    format!("<text {attributes}>{number}</text>")
}

fn text(class: &str, x: f64, y: f64, words: &str) -> String {
    let words = escaped(words);
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{words}</text>")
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
