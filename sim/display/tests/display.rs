//! The picture, measured in its pixels.

use vectrex_display::{Image, Look, Overlay, SCREEN_UNITS, Sheet, Tube, lettering, strokes_to_svg};
use vectrex_emulator::{FRAME_CYCLES, Point, Stroke};

fn at(x: i32, y: i32) -> Point {
    Point { x, y }
}

/// A level line through the centre.
fn line(intensity: u8, duration: f32) -> Stroke {
    Stroke::new(at(-8000, 0), at(8000, 0), intensity, duration)
}

fn plain_tube(height: usize) -> Tube {
    Tube::with(
        height,
        Look {
            plain: true,
            ..Look::default()
        },
        None,
    )
}

fn colour(image: &Image, x: f32, y: f32) -> [u8; 3] {
    let [_, rgb @ ..] = image.pixels
        [(y * image.height as f32) as usize * image.width + (x * image.width as f32) as usize]
        .to_be_bytes();
    rgb
}

#[test]
fn brightness_rises_with_intensity_slowness_and_the_knob() {
    let peak = |stroke, brightness| {
        let mut tube = Tube::new(600);
        tube.set_look(Look {
            brightness,
            plain: false,
            ..Look::default()
        });
        tube.draw(&[stroke]).brightness_at(at(0, 0))
    };
    let by_intensity = [0, 31, 63, 95, 127].map(|intensity| peak(line(intensity, 200.0), 1.0));
    assert!(
        by_intensity[0] == 0 && by_intensity.windows(2).all(|pair| pair[1] - pair[0] > 15),
        "{by_intensity:?}"
    );
    assert!(peak(line(63, 2000.0), 1.0) > by_intensity[2] + 30);
    assert!(peak(line(63, 200.0), 2.0) > by_intensity[2] + 30);
}

#[test]
fn a_vertex_and_a_dot_are_brighter_than_the_line() {
    let (mut resting, mut dot) = (
        line(63, 200.0),
        Stroke::new(at(0, 9000), at(0, 9000), 63, 0.0),
    );
    (resting.rest_before, dot.rest_before) = (18.0, 35.0);
    let mut tube = Tube::new(1080);
    let [middle, vertex, dot] = [at(0, 0), resting.from, dot.from]
        .map(|place| tube.draw(&[resting, dot]).brightness_at(place));
    assert!(
        vertex > middle + 5 && dot > middle + 30,
        "{middle} {vertex} {dot}"
    );
}

#[test]
fn a_line_glows_unless_the_look_is_plain() {
    let beside = |mut tube: Tube| tube.draw(&[line(127, 200.0)]).brightness_at(at(0, 400));
    assert!(beside(Tube::new(1080)) > 20);
    assert_eq!(beside(plain_tube(1080)), 0);
}

#[test]
fn a_steady_picture_does_not_flicker_and_an_old_one_fades() {
    let mut tube = Tube::new(600);
    let first = tube.draw_after(FRAME_CYCLES, &[line(127, 200.0)]).clone();
    assert!(*tube.draw_after(FRAME_CYCLES, &[line(127, 200.0)]) == first);
    let [soon, later, _, gone] =
        [0; 4].map(|_| tube.draw_after(FRAME_CYCLES, &[]).brightness_at(at(0, 0)));
    assert!(
        (30..120).contains(&soon) && later < soon / 2 && gone == 0,
        "{soon} {later} {gone}"
    );
}

#[test]
fn a_sloping_line_in_two_strokes_is_even_all_along() {
    let halves = [(at(-8000, -700), at(0, 0)), (at(0, 0), at(8000, 700))]
        .map(|(from, to)| Stroke::new(from, to, 40, 100.0));
    for height in [400, 1080, 2160] {
        let mut tube = plain_tube(height);
        let image = tube.draw(&halves);
        let linear = |pixel: &u32| {
            ((f32::from(*pixel as u8) / 255.0 + 0.055) / 1.055).powf(2.4) * f32::from(*pixel != 0)
        };
        let column = |x: usize| {
            image.pixels[x..]
                .iter()
                .step_by(image.width)
                .map(linear)
                .sum::<f32>()
        };
        let light: Vec<_> = (image.width * 3 / 10..image.width * 7 / 10)
            .map(column)
            .collect();
        assert!(
            light.iter().all(|sum| (sum / light[0] - 1.0).abs() < 0.08),
            "{height}: {light:?}"
        );
    }
}

#[test]
fn places_keep_their_proportions_at_every_size_and_off_screen_strokes_are_harmless() {
    let (right, top) = (
        (SCREEN_UNITS[0] / 4.0) as i32,
        (SCREEN_UNITS[1] / 4.0) as i32,
    );
    let strokes = [
        Stroke::new(at(right, top), at(38_400, top), 127, 300.0),
        Stroke::new(at(-38_400, -38_400), at(-38_400, 38_400), 127, 1.0),
    ];
    for height in [0, 17, 333, 1081] {
        let mut tube = Tube::new(height);
        let image = tube.draw(&strokes);
        assert!((image.width as f32 - image.height as f32 * 163.0 / 209.0).abs() <= 0.5);
        assert!(
            colour(image, 0.9, 0.25)[2] > 60
                && colour(image, 0.4, 0.25)[2] < 5
                && colour(image, 0.9, 0.75)[2] < 5,
            "{height}"
        );
    }
}

fn png(colour: png::ColorType, width: u32, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(colour);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(data)
        .unwrap();
    file
}

fn through(overlay: &Overlay) -> Image {
    let mut tube = plain_tube(1001);
    tube.set_overlay(Some(overlay));
    tube.draw(&[Stroke::new(at(-17_000, 0), at(17_000, 0), 127, 300.0)])
        .clone()
}

#[test]
fn a_png_far_wider_than_any_screen_is_thinned() {
    let file = png(png::ColorType::Grayscale, 1_000_000, &vec![9; 1_000_000]);
    let overlay = Overlay::from_png(&file).unwrap();
    let vectrex_display::Artwork::Bitmap(bitmap) = overlay.artwork() else {
        panic!("a PNG is a bitmap");
    };
    assert_eq!((bitmap.size, bitmap.pixels.len()), ([32_259, 1], 32_259));
}

#[test]
fn a_png_of_any_size_covers_the_screen_and_tints_hides_or_passes_the_beam() {
    let thirds = [[255, 0, 0, 110], [0, 0, 0, 0], [0, 0, 200, 255]];
    for width in [10, 1000, 100_000] {
        let data: Vec<u8> = thirds
            .iter()
            .flat_map(|pixel| pixel.repeat(width))
            .collect();
        let image = through(
            &Overlay::from_png(&png(png::ColorType::Rgba, 3 * width as u32, &data)).unwrap(),
        );
        let [red, clear, solid] = [0.3, 0.5, 0.7].map(|x| colour(&image, x, 0.5));
        assert!(
            red[0] > 200 && red[1] == 0 && clear[1] > 200 && solid == [0, 0, 200],
            "{red:?} {clear:?} {solid:?}"
        );
        assert!((20..80).contains(&colour(&image, 0.3, 0.9)[0]));
    }
    let opaque = through(&Overlay::from_png(&png(png::ColorType::Rgb, 1, &[0, 255, 0])).unwrap());
    assert!(colour(&opaque, 0.5, 0.5)[1] > colour(&opaque, 0.5, 0.9)[1] + 100);
    assert!(Overlay::from_png(b"\x89PNG nonsense").is_err());
}

#[test]
fn a_sheet_of_format_1_is_placed_in_millimetres() {
    let sheet = || Sheet::from_toml(include_str!("overlay-1.toml")).unwrap();
    let image = through(&sheet().into());
    let colour_at = |x: f32, y: f32| colour(&image, x / 163.0, y / 209.0);
    assert_eq!(
        [
            colour_at(10.5, 25.0),
            colour_at(9.5, 25.0),
            colour_at(10.2, 20.2)
        ],
        [[255, 0, 0], [0; 3], [0; 3]]
    );
    assert_eq!(
        [colour_at(100.0, 50.0), colour_at(110.0, 50.0)],
        [[0; 3], [0, 255, 0]]
    );
    assert_eq!(
        [colour_at(80.0, 180.0), colour_at(50.0, 150.0)],
        [[255; 3], [0, 0, 255]]
    );
    // Half-opaque grey, with the usual pen.
    assert!((28..37).contains(&colour_at(80.0, 200.0)[0]) && colour_at(80.0, 200.6) == [0; 3]);
    let svg = sheet().to_svg();
    assert!(
        svg.contains(r#"width="163mm" height="209mm""#)
            && svg.matches("<path").count() == 6
            && !svg.contains("<T>")
    );
}

#[test]
fn a_bad_sheet_names_the_shape_and_the_cause() {
    for (shape, cause) in [
        (
            "colour = 'red'\ncircle = [1, 1, 1]",
            "shape 1: write `colour`",
        ),
        ("colour = '#000000'", "exactly one"),
        ("colour = '#000000'\ncircle = [1, nan, 1]", "not a number"),
        ("colour = '#000000'\ncircle = [1, 1, -1]", "a size"),
        ("colour = '#000000'\ntext = 'A'", "needs `at`"),
        ("colour = '#000000'\nline = []\nopacity = 30", "`opacity`"),
        (
            "colour = '#000000'\ncirle = [1, 1, 1]",
            "unknown key `cirle`",
        ),
    ] {
        let message = Sheet::from_toml(&format!("[[shape]]\n{shape}"))
            .err()
            .unwrap()
            .to_string();
        assert!(message.contains(cause), "{shape}: {message}");
    }
    assert!(
        Sheet::from_toml("format = 3\nnovelty = 1")
            .err()
            .unwrap()
            .to_string()
            .contains("format 3")
    );
}

#[test]
fn a_list_that_is_too_long_is_read_as_its_start_with_a_warning() {
    for (shape, warning) in [
        (
            "rect = [1, 2, 3, 4@]",
            "`rect` has 5 numbers, and only the first 4",
        ),
        ("circle = [1, 2, 3@]", "`circle` has 4"),
        ("text = 'A'\nheight = 5\nat = [1, 2@]", "`at` has 3"),
        ("line = [[1, 2], [3, 4@]]", "a point of `line` has 3"),
        (
            "polygon = [[1, 2@], [3, 4], [0, 9]]",
            "a point of `polygon` has 3",
        ),
    ] {
        let [exact, long] = ["", ", 9"].map(|surplus| {
            let shape = shape.replace('@', surplus);
            Sheet::from_toml(&format!("[[shape]]\ncolour = '#FFFFFF'\n{shape}")).unwrap()
        });
        assert_eq!(long.to_svg(), exact.to_svg());
        assert!(exact.warnings().is_empty(), "{shape}");
        assert!(
            matches!(long.warnings(), [only] if only.contains(warning)),
            "{:?}",
            long.warnings()
        );
    }
}

#[test]
fn empty_shapes_draw_nothing() {
    let shapes = [
        "line = []",
        "polygon = [[1, 1]]",
        "rect = [1, 1, 0, 0]\nradius = 9",
        "circle = [1, 1, 0]\npen = 0",
        "text = ''\nat = [1, 1]\nheight = 0",
    ];
    let text = shapes
        .map(|shape| format!("[[shape]]\ncolour = '#FFFFFF'\n{shape}\n"))
        .concat();
    assert!(
        through(&Sheet::from_toml(&text).unwrap().into()).pixels[..100_000]
            .iter()
            .all(|&pixel| pixel == 0)
    );
}

#[test]
fn an_svg_has_a_line_for_each_stroke() {
    let svg = strokes_to_svg(&lettering("L", at(100, 200), 0.0, 600.0, 127));
    assert!(
        svg.matches("<line").count() == 2 && svg.contains(r#"x1="100" y1="800" x2="100" y2="200""#),
        "{svg}"
    );
}
