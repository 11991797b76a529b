//! One shape of an overlay in one ink, as triangles to print or as an SVG path.

use lyon::math::{Point, point};
use lyon::path::{Event, Path};
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex};
use lyon::tessellation::{LineCap, LineJoin, StrokeOptions, StrokeTessellator, StrokeVertex};

use crate::SHEET_MM;
use crate::scan::Mesh;

const TOLERANCE_MM: f32 = 0.01;

pub(super) struct Layer {
    /// In millimetres from the sheet's top left corner.
    pub path: Path,
    /// The width of the outline. Without one, the path is filled.
    pub pen: Option<f32>,
    /// 0xRRGGBB.
    pub colour: u32,
    pub opacity: f32,
}

impl Layer {
    /// The triangles that cover it, on a sheet that is `size` samples wide and high.
    pub fn tessellate(&self, size: [usize; 2]) -> Mesh {
        let scale = |at: Point| {
            point(
                at.x * size[0] as f32 / SHEET_MM[0],
                at.y * size[1] as f32 / SHEET_MM[1],
            )
        };
        let mut mesh = Mesh::new();
        let outcome = if let Some(pen) = self.pen {
            let options = StrokeOptions::tolerance(TOLERANCE_MM).with_line_width(pen);
            let options = options
                .with_line_cap(LineCap::Round)
                .with_line_join(LineJoin::Round);
            let output = &mut BuffersBuilder::new(&mut mesh, |vertex: StrokeVertex| {
                scale(vertex.position())
            });
            StrokeTessellator::new().tessellate_path(&self.path, &options, output)
        } else {
            let output =
                &mut BuffersBuilder::new(&mut mesh, |vertex: FillVertex| scale(vertex.position()));
            FillTessellator::new().tessellate_path(
                &self.path,
                &FillOptions::tolerance(TOLERANCE_MM),
                output,
            )
        };
        // lyon refuses only degenerate shapes, which cover nothing.
        outcome.map_or_else(|_| Mesh::new(), |()| mesh)
    }

    pub fn to_svg(&self) -> String {
        let xy = |at: Point| format!("{:.2} {:.2}", at.x, at.y);
        let step = |event| match event {
            Event::Begin { at } => format!("M{}", xy(at)),
            Event::Line { to, .. } => format!("L{}", xy(to)),
            Event::Quadratic { ctrl, to, .. } => format!("Q{} {}", xy(ctrl), xy(to)),
            Event::Cubic {
                ctrl1, ctrl2, to, ..
            } => format!("C{} {} {}", xy(ctrl1), xy(ctrl2), xy(to)),
            Event::End { close, .. } => if close { "Z" } else { "" }.into(),
        };
        let Layer {
            colour, opacity, ..
        } = self;
        let paint = match self.pen {
            Some(pen) => format!(
                "fill=\"none\" stroke-width=\"{pen:.2}\" stroke-opacity=\"{opacity}\" stroke"
            ),
            None => format!("fill-opacity=\"{opacity}\" fill"),
        };
        format!(
            "<path d=\"{}\" {paint}=\"#{colour:06X}\"/>\n",
            self.path.iter().map(step).collect::<String>()
        )
    }
}
