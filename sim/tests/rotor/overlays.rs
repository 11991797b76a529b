//! The bundled overlays over real play.

use std::collections::BTreeSet;

use vectrex_display::{Overlay, Sheet, UNITS_PER_MM};
use vectrex_harness::{Player, Point, Session, Step};

const FRAMES_BETWEEN_LOOKS: u32 = 7;
/// Of 255, in the colour that the ink passes best.
const DIMMEST: u8 = 100;

/// Where each game draws labels that its overlay covers with its own: left, top, right, bottom.
fn labels(game: &str) -> &'static [[usize; 4]] {
    match game {
        "rotor" => &[
            [11, 10, 35, 17],
            [133, 10, 152, 17],
            [11, 189, 35, 197],
            [136, 189, 152, 197],
        ],
        "timewaste" => &[[14, 13, 153, 21]],
        "labyrinth" => &[[15, 18, 45, 28], [112, 18, 130, 28]],
        _ => &[],
    }
}

/// Starts from each item of the title, and from the last level, and presses anything.
fn random_play() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut script = String::new();
    for start in ["", "down", "down down", "up", "4 3", "down 4 up up"] {
        script += "reset\nwait until boot\nwait 30\n";
        for input in start.split_whitespace() {
            script += &format!("press {input}\nwait 20\n");
        }
        for _ in 0..40 {
            let input = random.choice(["4", "4", "4", "3", "left", "right", "up", "down"]);
            script += &format!("press {}\nwait 10\n", input.unwrap());
        }
    }
    script
}

fn millimetres(point: Point) -> [usize; 2] {
    let x = 81.5 + point.x as f32 / UNITS_PER_MM;
    let y = 104.5 - point.y as f32 / UNITS_PER_MM;
    [(x as usize).min(162), (y as usize).min(208)]
}

/// One for each millimetre.
fn tints(overlay: Option<&str>) -> Vec<u32> {
    Overlay::from(Sheet::from_toml(overlay.unwrap()).unwrap()).tints([163, 209])
}

fn hides(tints: &[u32], x: usize, y: usize) -> bool {
    let channels = tints[y * 163 + x].to_be_bytes();
    channels.iter().all(|&passed| passed < DIMMEST)
}

#[test]
fn no_ink_hides_or_dims_the_play() {
    let mut hidden = BTreeSet::new();
    for game in rotor_cart::GAMES {
        let own = tints(game.overlay);
        // The collection's has no labels, and may stay on for every game.
        let shared = tints(rotor_cart::COLLECTION.overlay);
        let mut session = Session::new(game.rom, rotor_cart::BIOS).unwrap();
        let mut player = Player::new(random_play().parse().unwrap());

        let mut seen = 0;
        for frame in 0.. {
            if player.advance(&mut session).unwrap() == Step::Done {
                break;
            }
            session.next_frame();
            if frame % FRAMES_BETWEEN_LOOKS != 0 || !session.has_booted() {
                continue;
            }

            for stroke in session.strokes() {
                let [x, y] = millimetres(stroke.to);
                let is_label = labels(game.name).iter().any(|&[left, top, right, bottom]| {
                    (left..=right).contains(&x) && (top..=bottom).contains(&y)
                });
                if !is_label && hides(&own, x, y) {
                    hidden.insert((game.name, x, y));
                }
                if hides(&shared, x, y) {
                    hidden.insert(("collection", x, y));
                }
                seen += 1;
            }
        }
        assert!(seen > 20_000, "{} drew only {seen} strokes", game.name);
    }
    assert!(hidden.is_empty(), "hidden, in mm: {hidden:?}");
}
