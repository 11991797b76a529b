//! The analog path. A ramp from timer 1 lasts its count plus 3 cycles, as measured in MAME.

use vectrex_emulator::{Drawing, Options, Point, Stroke};

use crate::{console, finish, strokes, strokes_with};

/// Moves by (`x`, `y`) for 200 + 3 cycles, and waits until the beam has stopped.
fn ramp(x: i8, y: i8) -> String {
    format!("hold 0,{y} | put ora,{x} | put t1cl,200 | put t1ch,0 | spend 240")
}

fn lit(body: &str) -> String {
    format!("put sr,$FF | {body} | put sr,0 | spend 24")
}

fn ends(stroke: &Stroke) -> [(i32, i32); 2] {
    [stroke.from, stroke.to].map(|Point { x, y }| (x, y))
}

#[test]
fn a_vector_is_one_stroke_of_value_times_time_with_its_rests() {
    let drawn = strokes(&format!(
        "{} | hold 2,90 | {}",
        ramp(-10, 20),
        lit(&ramp(40, -2))
    ));
    let [stroke] = &drawn[..] else {
        panic!("{drawn:?}")
    };
    assert_eq!(
        (ends(stroke), stroke.intensity, stroke.duration),
        ([(-2030, 4060), (6090, 3654)], 90, 203.0)
    );
    assert!(
        stroke.rest_before > 30.0 && stroke.rest_after > 30.0,
        "{stroke:?}"
    );
}

#[test]
fn the_zero_reference_is_subtracted_and_negative_brightness_is_dark() {
    assert_eq!(
        ends(&strokes(&format!("hold 1,10 | {}", lit(&ramp(12, 10))))[0]),
        [(0, 0), (406, 0)]
    );
    assert_eq!(strokes(&format!("hold 2,-1 | {}", lit(&ramp(12, 10)))), []);
}

#[test]
fn motion_lags_blanking_by_8_microseconds() {
    // The ramp starts 6 cycles after the light, and the light ends 24 cycles after that.
    let body = "put acr,$80 | put ora,100 | put t1cl,200 | put pcr_,$EE | put t1ch,0 | mul | nop | \
                nop | brn * | put pcr_,$CE";
    let stroke = strokes(body)[0];
    assert_eq!(
        (stroke.rest_before, stroke.duration, stroke.to.x),
        (6.0 + 12.5, 24.0 - 12.5, 1150)
    );
}

#[test]
fn changing_the_dac_during_a_ramp_bends_the_line() {
    let bend =
        "hold 0,50 | put t1cl,200 | put t1ch,0 | put ora,40 | put ora,20 | put ora,-20 | spend 240";
    let drawn = strokes(&lit(bend));
    let slopes: Vec<_> = drawn
        .iter()
        .map(|stroke| ((stroke.to.x - stroke.from.x) as f32 / stroke.duration) as i32)
        .collect();
    assert_eq!(slopes, [50, 40, 20, -20]);
    assert!(drawn.windows(2).all(|pair| pair[0].to == pair[1].from));
}

#[test]
fn zeroing_takes_time_and_a_lit_beam_draws_on_its_way() {
    let left_after = |wait| {
        strokes(&format!(
            "{} | put pcr_,$CC | {wait} | put pcr_,$CE | spend 24 | {}",
            ramp(100, 0),
            lit("nop")
        ))[0]
            .to
            .x
    };
    // 8 cycles, at a time constant of 3.3, leave 8.9% of 20,300.
    assert!((1750..1850).contains(&left_after("nop")));
    assert_eq!(left_after("spend 80"), 0);
    let retrace = strokes(&format!(
        "{} | {}",
        ramp(100, 0),
        lit("put pcr_,$CC | spend 80")
    ));
    assert_eq!(ends(&retrace[0]), [(20_300, 0), (0, 0)]);
}

#[test]
fn an_integrator_stops_at_its_rail_without_bending_the_line_before_it() {
    let drawn = strokes(&lit(
        "hold 0,10 | put ora,100 | put t1cl,0 | put t1ch,4 | spend 1100",
    ));
    assert_eq!(
        drawn.iter().map(ends).collect::<Vec<_>>(),
        [[(0, 0), (38_400, 3840)], [(38_400, 3840), (38_400, 10_270)]]
    );
}

#[test]
fn drift_is_optional_and_grows_with_time_since_zeroing() {
    let mut options = Options::default();
    let body = format!("spend 10000 | {}", lit("nop"));
    assert_eq!(strokes_with(&body, &options)[0].to, Point { x: 0, y: 0 });
    options.drift = true;
    let Point { x, y } = strokes_with(&body, &options)[0].to;
    assert!(
        (880..960).contains(&x) && (380..420).contains(&y),
        "{x} {y}"
    );
}

#[test]
fn dark_moves_are_kept_only_on_request() {
    for (drawing, expected) in [
        (Drawing::Off, (0, 0)),
        (Drawing::Lit, (1, 0)),
        (Drawing::WithDarkMoves, (1, 1)),
    ] {
        let mut console = console(&format!(
            "{} | {} | put t2ch,$75",
            ramp(1, 1),
            lit(&ramp(1, 1))
        ));
        console.set_drawing(drawing);
        finish(&mut console);
        assert_eq!(
            (
                console.picture().strokes.len(),
                console.picture().dark_moves.len()
            ),
            expected
        );
    }
}

#[test]
fn a_program_that_never_restarts_the_frame_timer_still_gets_pictures_of_bounded_size() {
    // Nor does a fast timer 2, as for samples, end pictures.
    let mut console = console("put t2cl,50 | again: put sr,$AA | put t2ch,0 | mul | bra again");
    console.run(3_000_100);
    let picture = console.picture();
    assert!((95..=97).contains(&picture.number), "{}", picture.number);
    assert!(
        (4000..5000).contains(&picture.strokes.len()),
        "{}",
        picture.strokes.len()
    );
}
