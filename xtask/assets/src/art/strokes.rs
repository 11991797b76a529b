//! A figure as strokes, and the order in which the beam draws them soonest.

use std::collections::BTreeSet;

/// y first, as the BIOS has it.
pub type Point = [f64; 2];
/// Points with lines between them. A lone point is a dot.
pub type Stroke = Vec<Point>;

/// Far more than a frame has time to draw.
pub const MOST_POINTS: usize = 400;
/// The search keeps this many unfinished orders. It is exact for a letter or a numeral.
const KEPT_ORDERS: usize = 64;
/// Its time grows with the square of the strokes, so beyond this many it keeps fewer.
const MOST_STROKES_SEARCHED_FULLY: usize = 64;

/// Strokes with `/` between them, each of points `x,y`.
pub(super) fn parse(figure: &str) -> Result<Vec<Stroke>, String> {
    check_points(figure.matches(',').count())?;

    let mut strokes = Vec::new();
    for text in figure.split_terminator('/') {
        let points = text.split_whitespace().map(parse_point);
        let stroke: Stroke = points.collect::<Result<_, _>>()?;
        if stroke.is_empty() {
            return Err("a stroke has no points".into());
        }
        strokes.push(stroke);
    }
    Ok(strokes)
}

pub(super) fn check_points(count: usize) -> Result<(), String> {
    if count > MOST_POINTS {
        return Err(format!("a figure has at most {MOST_POINTS} points"));
    }
    Ok(())
}

pub(super) fn parse_point(text: &str) -> Result<Point, String> {
    let parsed = text
        .split_once(',')
        .and_then(|(x, y)| Some([y.parse().ok()?, x.parse().ok()?]));
    parsed.ok_or_else(|| format!("{text:?} is not a point x,y"))
}

/// Where the beam starts and must end, if that is fixed, and how far one vector reaches.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub start: Option<Point>,
    pub end: Option<Point>,
    pub reach: f64,
}

impl Route {
    fn dark_vectors(&self, from: Option<Point>, to: Option<Point>) -> usize {
        let (Some(from), Some(to)) = (from, to) else {
            return 0;
        };
        let longest = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        // A point that is off any screen is refused later, and must not overflow a sum before that.
        usize::from((longest / self.reach).ceil() as u16)
    }
}

#[derive(Clone)]
struct Order {
    dark_vectors: usize,
    /// A stroke's index, and which of its ways is taken.
    steps: Vec<(usize, usize)>,
    remaining: Vec<usize>,
    beam: Option<Point>,
}

/// The same picture with as few dark vectors as a beam search finds. Each costs as much as a line.
pub(super) fn quickest(strokes: &[Stroke], route: Route) -> Vec<Stroke> {
    let ways: Vec<Vec<Stroke>> = strokes.iter().map(ways_to_draw).collect();
    let mut orders = vec![Order {
        dark_vectors: 0,
        steps: Vec::new(),
        remaining: (0..strokes.len()).collect(),
        beam: route.start,
    }];

    let full_work = KEPT_ORDERS * MOST_STROKES_SEARCHED_FULLY.pow(2);
    let kept_orders = (full_work / strokes.len().max(1).pow(2)).clamp(1, KEPT_ORDERS);
    for _ in strokes {
        let mut continuations = Vec::new();
        for order in &orders {
            order.add_continuations(&ways, route, &mut continuations);
        }

        // The sort is stable, so among equals the artist's own order wins.
        continuations.sort_by_key(|continuation| continuation.dark_vectors);

        // Most are dropped, so only those that are reached become orders.
        let mut seen = BTreeSet::new();
        let longer = continuations.iter().map(Continuation::to_order);
        orders = longer
            .filter(|order| seen.insert((order.remaining.clone(), order.steps.last().copied())))
            .take(kept_orders)
            .collect();
    }

    let steps = orders[0].steps.iter();
    steps
        .map(|&(index, way)| ways[index][way].clone())
        .collect()
}

/// An order with one more stroke.
struct Continuation<'a> {
    order: &'a Order,
    step: (usize, usize),
    dark_vectors: usize,
    beam: Option<Point>,
}

impl Order {
    fn add_continuations<'a>(
        &'a self,
        ways: &[Vec<Stroke>],
        route: Route,
        all: &mut Vec<Continuation<'a>>,
    ) {
        let is_last = self.remaining.len() == 1;
        for &index in &self.remaining {
            for (way, stroke) in ways[index].iter().enumerate() {
                let beam = stroke.last().copied();
                let mut dark_vectors = self.dark_vectors;
                dark_vectors += route.dark_vectors(self.beam, stroke.first().copied());
                if is_last {
                    dark_vectors += route.dark_vectors(beam, route.end);
                }

                all.push(Continuation {
                    order: self,
                    step: (index, way),
                    dark_vectors,
                    beam,
                });
            }
        }
    }
}

impl Continuation<'_> {
    fn to_order(&self) -> Order {
        let (index, _) = self.step;
        let mut order = self.order.clone();
        order.steps.push(self.step);
        order.remaining.retain(|&other| other != index);
        order.dark_vectors = self.dark_vectors;
        order.beam = self.beam;
        order
    }
}

/// An open stroke can start at either end, and a closed one at any corner.
fn ways_to_draw(stroke: &Stroke) -> Vec<Stroke> {
    let is_closed = stroke.len() > 2 && stroke.first() == stroke.last();
    if !is_closed {
        return vec![stroke.clone(), stroke.iter().rev().copied().collect()];
    }

    let corners = stroke.len() - 1;
    let from = |first: usize| (first..=first + corners).map(|corner| stroke[corner % corners]);
    (0..corners).map(|first| from(first).collect()).collect()
}
