//! What format 2 of an overlay adds, and that format 1 is as it was.

use vectrex_display::{Look, Overlay, Sheet, Tube};

const BLACK: u32 = 0;
const RED: u32 = 0xFF0000;
const GREEN: u32 = 0x00FF00;
const BLUE: u32 = 0x0000FF;

/// The colour of an unlit screen at each place, in millimetres.
fn colours<const N: usize>(text: &str, places: [[usize; 2]; N]) -> [u32; N] {
    let overlay = Sheet::from_toml(text).unwrap().into();
    let mut tube = Tube::with(4 * 209, Look::default(), Some(&overlay));
    let image = tube.draw(&[]);
    places.map(|[x, y]| image.pixels[4 * y * image.width + 4 * x])
}

fn refusal(text: &str) -> String {
    Sheet::from_toml(text).err().expect(text).to_string()
}

#[test]
fn a_sheet_of_format_2_places_its_figures_and_copies() {
    let at = |places| colours::<4>(include_str!("overlay-2.toml"), places);

    // A pole, a flag, and the same in the next copy, then in the mirror.
    let flags = [RED, GREEN, RED, GREEN];
    assert_eq!(at([[20, 35], [30, 24], [20, 65], [30, 54]]), flags);
    assert_eq!(at([[143, 35], [133, 24], [143, 65], [133, 54]]), flags);
    assert_eq!(at([[22, 35], [18, 24], [20, 45], [20, 95]]), [BLACK; 4]);

    // The square turns clockwise about its origin, and doubles.
    let squares = [BLUE, BLUE, BLACK, BLACK];
    assert_eq!(at([[80, 150], [57, 143], [90, 140], [80, 130]]), squares);

    // An arc starts at the top, and a polygon's corners are rounded.
    let curves = [RED, BLACK, GREEN, BLACK];
    assert_eq!(at([[37, 173], [23, 173], [121, 175], [121, 161]]), curves);
}

#[test]
fn format_1_still_ignores_at_and_radius_on_a_polygon() {
    let text = "[[shape]]\npolygon = [[10, 10], [40, 10], [40, 40], [10, 40]]\n\
                at = [50, 50]\nradius = 15\ncolour = '#FF0000'";
    assert_eq!(colours(text, [[11, 11], [75, 75]]), [RED, BLACK]);

    let newer = format!("format = 2\n{text}");
    assert_eq!(colours(&newer, [[11, 11], [75, 75]]), [BLACK, RED]);
}

#[test]
fn a_newer_key_in_format_1_says_what_it_needs() {
    for text in ["[[shape]]\nlines = '0,0 1,1'", "[colours]\na = '#000000'"] {
        assert!(refusal(text).contains("`format = 2`"), "{text}");
    }
}

#[test]
fn a_bad_figure_is_refused_with_its_place() {
    for (figures, cause) in [
        ("b = []", "shape 1: there is no figure `a`"),
        ("a = [{ figure = 'a' }]", "nest more than 8 deep"),
        ("a = [{ lines = '0,0 1' }]", "figure `a`, shape 1: write"),
        ("a = [{ lines = '0,0 1,inf' }]", "not a number"),
        ("a = [{ circle = [0, 0, 1] }]", "give it a `colour`"),
        ("a = [{ circle = [0, 0, 1], fill = 'puce' }]", "\"puce\""),
        (
            "a = [{ figure = 'b', copies = 9000 }]\nb = [{ figure = 'c', copies = 9000 }]\nc = []",
            "the limit is 10,000 shapes",
        ),
        (
            "a = [{ circle = [0, 0, 1], fill = '#000000', copies = 99, grow = 9 }]",
            "scales multiply",
        ),
        (
            "a = [{ arc = [1, -999, 999], fill = '#000000', copies = 9000 }]",
            "a million points",
        ),
    ] {
        let message = refusal(&format!(
            "format = 2\n[figures]\n{figures}\n[[shape]]\nfigure = 'a'"
        ));
        assert!(message.contains(cause), "{figures}: {message}");
    }
}

#[test]
fn a_sheet_or_a_figure_that_is_too_much_work_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let tangle = Vec::from_iter((0..250).map(|_| [random.f32(), random.f32()]));
    let whole_sheet = "rect = [0, 0, 163, 209]";
    for (shape, copies, is_too_much) in [
        (whole_sheet, 1500, false),
        (whole_sheet, 9999, true),
        ("circle = [80, 100, 3], pen = 1", 9999, false),
        (
            "text = 'WIDE', at = [80, 99], height = 9, pen = 999",
            999,
            true,
        ),
        (&format!("polygon = {tangle:?}"), 1, false),
        (&format!("polygon = {tangle:?}"), 999, true),
    ] {
        let text = format!(
            "format = 2\nfigures.a = [{{ {shape}, copies = {copies}, colour = '#102030' }}]\n\
             [[shape]]\nfigure = 'a'"
        );
        let sheet = Sheet::from_toml(&text).unwrap();
        assert_eq!(sheet.check_work().is_err(), is_too_much, "{shape:.40}");
        assert_eq!(sheet.figures().draw("a").is_err(), is_too_much);
    }
}

#[test]
fn lines_that_are_mostly_padding_are_refused() {
    for padding in [" ".repeat(40_000), "/".repeat(2000)] {
        let text = format!("format = 2\n[[shape]]\nlines = '0,0 1,1{padding}'");
        assert!(refusal(&text).contains("the limit of `lines`"));
    }
}

#[test]
fn a_sheet_with_any_numbers_is_refused_or_drawn() {
    let extremes = [
        "0", "-1", "1e-30", "999", "-999", "1000", "65535", "nan", "inf",
    ];
    let is_in_number = |character: char| character.is_ascii_digit();
    let sample = include_str!("overlay-2.toml");
    let pieces: Vec<&str> = sample.split_inclusive([' ', ',', '[', ']', '\n']).collect();

    let mut random = fastrand::Rng::with_seed(1);
    let mut drawn = 0;
    for _ in 0..200 {
        let mut text = String::new();
        for piece in &pieces {
            if piece.starts_with(is_in_number) && random.u8(..16) == 0 {
                text += random.choice(extremes).unwrap();
                text += &piece[piece.len() - 1..];
            } else {
                text += piece;
            }
        }

        if let Ok(sheet) = Sheet::from_toml(&text) {
            let svg = sheet.to_svg();
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{text}");
            assert_eq!(Overlay::from(sheet).tints([16, 21]).len(), 16 * 21);
            drawn += 1;
        }
    }
    assert!((20..180).contains(&drawn), "{drawn}");
}
