//! Expected points are worked out from the SVG specification.

use kurbo::{Line, ParamCurveNearest, Point};
use proptest::prelude::*;

use super::*;

/// One unit is one page step.
fn page(body: &str) -> String {
    let side = 200.0 * MM_PER_STEP;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
         width='{side}mm' height='{side}mm' viewBox='0 0 200 200'>{body}</svg>"
    )
}

/// As an art file would have it.
fn figure(svg: &str, fit: Fit) -> String {
    let point = |&[y, x]: &[f64; 2]| format!("{},{}", x.round() + 0.0, y.round() + 0.0);
    let stroke = |stroke: &Stroke| Vec::from_iter(stroke.iter().map(point)).join(" ");
    let strokes = import(svg, fit).unwrap().content;
    Vec::from_iter(strokes.iter().map(stroke)).join(" / ")
}

#[test]
fn shapes_groups_and_references_land_where_the_specification_says() {
    for (body, expected) in [
        (
            "<rect x='10' y='10' width='20' height='10'/>",
            "-10,5 10,5 10,-5 -10,-5 -10,5",
        ),
        ("<path d='M0 0h20v10'/>", "-10,5 10,5 10,-5 -10,5"),
        (
            "<path d='M0 0h10h10v10' fill='none' stroke='red'/>",
            "-10,5 10,5 10,-5",
        ),
        (
            "<g transform='translate(50 50) rotate(90)'><g transform='scale(2 1)'>\
             <polyline points='0,0 10,0 10,10' style='stroke:#000'/></g></g>",
            "5,10 5,-10 -5,-10",
        ),
        (
            "<defs><line id='a' x2='10' stroke='red'/></defs>\
             <use xlink:href='#a'/><use xlink:href='#a' x='10' y='20'/>",
            "-10,10 0,10 / 0,-10 10,-10",
        ),
        (
            "<style>.st0{fill:none;stroke:#000}.st1{display:none}</style>\
             <rect width='100%' height='100%' fill='white'/><circle class='st1' r='9'/>\
             <rect width='9' height='9' fill='none'/><path class='st0' d='M0,0l20,0'/>",
            "-10,0 10,0",
        ),
    ] {
        assert_eq!(figure(&page(body), Fit::default()), expected, "{body}");
    }
}

#[test]
fn a_drawing_has_its_true_size_unless_it_is_too_large_or_given_one() {
    let line = |inches| {
        format!(
            "<!DOCTYPE svg [<!ENTITY ns_svg 'http://www.w3.org/2000/svg'>]>\
             <svg xmlns='&ns_svg;'><line x2='{inches}in' y2='{inches}in' stroke='red'/></svg>"
        )
    };
    let height = |steps| Fit {
        height: Some(steps),
        ..Fit::default()
    };

    // 3 inches are 76.2 mm, and 100 steps are 75.9.
    assert_eq!(figure(&line(3), Fit::default()), "-50,50 50,-50");
    assert_eq!(figure(&line(30), Fit::default()), "-100,100 100,-100");
    assert_eq!(figure(&line(3), height(20.0)), "-10,10 10,-10");
    assert_eq!(
        import(&line(3), height(240.0)).err().unwrap(),
        "it would be 240 by 240 steps, and the screen has 200 by 250"
    );
}

#[test]
fn what_a_beam_cannot_draw_is_named() {
    let body = "<text>HI</text><image xlink:href='a.png' width='9' height='9'/>";
    assert_eq!(
        import(&page(body), Fit::default()).err().unwrap(),
        "it has no visible path or shape; its text is left out; convert that to paths; \
         its bitmap is left out; trace that to paths"
    );

    let with_shape = import(&page(&format!("{body}<circle r='9'/>")), Fit::default());
    assert_eq!(with_shape.unwrap().warnings.len(), 2);
}

#[test]
fn drawings_past_the_limits_are_refused() {
    let many: String = (0..100)
        .map(|x| format!("<circle cx='{x}' r='9'/>"))
        .collect();
    let cases = [
        (page(&many), "no frame has time for over 400"),
        ("GIF89a".to_owned(), "it is not an SVG"),
    ];

    for (svg, expected) in cases {
        let message = import(&svg, Fit::default()).err().unwrap();
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_drawing_is_refused_or_fits_the_screen(place in 0..1000_usize) {
        let whole = page(
            "<defs><path id='a' d='M2 2C9 40 60 7 80 80A9 5 30 1 1 3 9z' stroke='red'/></defs>\
             <g transform='rotate(20)scale(2)'><use xlink:href='#a' x='5'/><circle r='7'/></g>",
        );
        let (before, after) = whole.split_at(place % whole.len());

        for damage in ["", "0", "-", "e9", "e38", "'", "<", "é"] {
            let damaged = [before, damage, &after[1..]].concat();
            if let Ok(imported) = import(&damaged, Fit::default()) {
                let mut points = imported.content.iter().flatten();
                prop_assert!(points.all(|[y, x]| y.abs() < 126.0 && x.abs() < 101.0), "{damaged}");
            }
        }
    }

    #[test]
    fn an_ellipse_stays_within_the_tolerance(
        across in 3.0..95.0_f64,
        up in 3.0..95.0_f64,
        tolerance in 0.2..2.0_f64,
    ) {
        let svg = page(&format!("<ellipse cx='100' cy='100' rx='{across}' ry='{up}'/>"));
        let fit = Fit { tolerance: Some(tolerance), ..Fit::default() };
        let stroke = &import(&svg, fit).unwrap().content[0];

        for degrees in 0..360 {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            let exact = Point::new(up * sine, across * cosine);
            let distance = |ends: &[[f64; 2]]| {
                let line = Line::new((ends[0][0], ends[0][1]), (ends[1][0], ends[1][1]));
                line.nearest(exact, 0.0).distance_sq.sqrt()
            };
            let nearest = stroke.windows(2).map(distance).fold(f64::MAX, f64::min);
            // SVG readers make an ellipse of four Bézier curves, which are out by 0.03%.
            prop_assert!(nearest <= tolerance + 0.03, "{nearest} at {degrees}");
        }
    }
}

#[test]
fn a_damaged_path_or_transform_is_refused_with_its_line() {
    for (damaged, expected) in [
        (
            "<path d='M0 0h9c6,6 zz,14'/>",
            "`d` of the path on its line 2",
        ),
        (
            "<g transform='matrix(1 0 0 1 5)'/>",
            "`transform` of the g on its line 2",
        ),
    ] {
        let svg = page(&format!("<path d='M0 0h20v10'/>\n{damaged}"));
        let error = import(&svg, Fit::default()).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
}
