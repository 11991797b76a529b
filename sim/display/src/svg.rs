//! A picture's strokes as an SVG file, in the beam's own units.

use vectrex_emulator::Stroke;

use crate::{SCREEN_UNITS, SHEET_MM};

/// One `line` a stroke, in drawing order, each with its intensity and its cycles.
pub fn strokes_to_svg(strokes: &[Stroke]) -> String {
    let ([width, height], [width_mm, height_mm]) = (SCREEN_UNITS.map(f32::round), SHEET_MM);
    let (left, top) = (-width / 2.0, -height / 2.0);
    let line = |stroke: &Stroke| {
        let Stroke {
            from,
            to,
            intensity,
            ..
        } = *stroke;
        let (opacity, cycles) = (
            f32::from(intensity) / 127.0,
            stroke.rest_before + stroke.duration + stroke.rest_after,
        );
        format!(
            "<line x1=\"{}\" y1=\"{}\" x2=\"{}\" y2=\"{}\" stroke-opacity=\"{opacity:.2}\" \
             data-intensity=\"{intensity}\" data-cycles=\"{cycles}\"/>\n",
            from.x, from.y, to.x, to.y
        )
    };
    let lines: String = strokes.iter().map(line).collect();
    let size = format!(r#"width="{width_mm}mm" height="{height_mm}mm""#);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {width} {height}">
<rect x="{left}" y="{top}" width="{width}" height="{height}"/>
<g transform="scale(1 -1)" stroke="white" stroke-width="100" stroke-linecap="round">
{lines}</g>
</svg>
"#
    )
}
