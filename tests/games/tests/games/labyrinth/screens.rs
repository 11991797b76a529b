//! The title, the story, the tutorial, the menus and a whole game.

use super::*;

const MENU: [&str; 4] = ["PLAY", "LEVELS", "TUTORIAL", "HELP"];
const STORY: [&str; 3] = [
    "THE LANDLORD CALLS",
    "BRING ME DIAMONDS!\"",
    "HOLD A BUTTON, PUSH",
];

fn is_at_title(cabinet: &Cabinet) -> bool {
    MENU[..3].iter().all(|item| cabinet.shows(item))
}

#[test]
fn a_whole_game_tells_the_story_once_and_pays_the_rent() -> Result<()> {
    let mut cabinet = Cabinet::with_checks("labyrinth")?;
    cabinet.pick(0);
    for line in STORY {
        assert!(cabinet.shows(line), "{:?}", cabinet.lines());
        cabinet.pick(0);
    }

    let mut total = 0;
    for index in 0..LEVELS {
        let level = level(index)?;
        cabinet.wait_for_line(5, &level.printable_lesson())?;
        cabinet.wait_until(150, "maze", |cabinet| cabinet.lines().is_empty())?;
        cabinet.wait(FRAMES_TO_SET_OUT);

        let mut pair = Pair::in_play(cabinet, level)?;
        pair.solve()?;
        total += pair.model.rating().score;
        cabinet = pair.cabinet;
        assert!(cabinet.shows("NEW BEST"));
        cabinet.press(1);
    }

    cabinet.wait(200);
    assert_eq!(cabinet.lines(), ["UNTIL NEXT MONTH", "NEW BEST"]);
    cabinet.wait_until(64, "heading", |cabinet| cabinet.reads("RENT PAID"))?;
    assert_eq!(cabinet.bios_high_score(), total.to_string());
    println!("worst frame: {} cycles", cabinet.worst_frame);
    cabinet.check_findings()?;

    let mut cabinet = Cabinet::with_saves("labyrinth", &cabinet.saves())?;
    assert!(cabinet.shows(&format!("BEST {total}")));
    cabinet.pick(0);
    assert!(cabinet.shows(&level(0)?.printable_lesson()));
    cabinet.check_frames()
}

#[test]
fn the_overlay_hides_the_screens_labels_and_not_their_numbers() -> Result<()> {
    // The sheet is 163 by 209 mm.
    let units_per_mm = f64::from(vectrex_display::SCREEN_UNITS[0]) / 163.0;

    let overlay: toml::Table =
        include_str!("../../../../../cart/labyrinth/overlay.toml").parse()?;
    let shapes = overlay["shape"].as_array().unwrap();
    let opaque = shapes
        .iter()
        .filter(|shape| shape.get("opacity").is_none() && shape.get("pen").is_none());
    let tabs: Vec<[f64; 4]> = opaque
        .filter_map(|shape| shape.get("rect")?.clone().try_into().ok())
        .collect();

    let pair = Pair::start(0)?;
    let strokes = pair.cabinet.session.strokes();
    for (left, right, is_label) in [
        (-90, -49, true),
        (-48, -30, false),
        (40, 63, true),
        (64, 90, false),
    ] {
        let part = rotor_game_tests::glyphs::Area::on_page(left, right, 98, 116).strokes(strokes);
        assert!(!part.is_empty());
        for point in part.iter().flat_map(|stroke| [stroke.from, stroke.to]) {
            let x = 81.5 + f64::from(point.x) / units_per_mm;
            let y = 104.5 - f64::from(point.y) / units_per_mm;
            let is_hidden = tabs.iter().any(|&[left, top, width, height]| {
                (left..left + width).contains(&x) && (top..top + height).contains(&y)
            });
            assert_eq!(is_hidden, is_label, "at {x:.1}, {y:.1} mm");
        }
    }
    Ok(())
}

#[test]
fn giving_up_after_a_level_ends_the_game_with_its_total() -> Result<()> {
    let mut cabinet = title()?;
    for _ in 0..2 + STORY.len() {
        cabinet.pick(0);
    }
    cabinet.wait(FRAMES_TO_SET_OUT);
    let mut pair = Pair::in_play(cabinet, level(0)?)?;
    pair.solve()?;

    let mut cabinet = pair.cabinet;
    cabinet.pick(0);
    cabinet.wait(10);
    assert!(cabinet.reads("LIFT"));
    cabinet.pick(0);
    cabinet.tap(chord(1, 4));
    cabinet.pick(4);
    cabinet.wait(30);
    assert!(cabinet.reads("EVICTED") && cabinet.shows("NEW BEST"));

    cabinet.pick(0);
    assert!(is_at_title(&cabinet) && cabinet.shows("BEST 640"));
    cabinet.check_frames()
}

#[test]
fn doing_what_the_tutorial_says_gets_the_player_out_and_nothing_else_moves() -> Result<()> {
    let mut cabinet = Cabinet::with_checks("labyrinth")?;
    cabinet.pick(2);
    cabinet.wait(FRAMES_TO_SET_OUT);

    let mut hints = Vec::new();
    while Rating::read(cabinet.session.strokes()).is_none() {
        let lines = cabinet.lines();
        cabinet.tap(input(Walk(Left)));
        cabinet.tap(input(Slide(Right)));
        assert_eq!(cabinet.lines(), lines);

        cabinet.tap(match lines[1].as_str() {
            "PUSH RIGHT" => input(Walk(Right)),
            "BUTTON + STICK UP" => input(Slide(Up)),
            "BUTTON + STICK DOWN" => input(Slide(Down)),
            "BUTTONS 2 + 3" => chord(2, 3),
            other => panic!("the hint is {other}"),
        });
        cabinet.wait(FRAMES_TO_RATE);
        hints.push(lines[0].clone());
        ensure!(hints.len() < 10, "{hints:?}");
    }

    assert!(hints.contains(&"RIDE YOUR ROOM".into()) && hints.contains(&"UNDO A SLIDE".into()));
    let rating = Rating::read(cabinet.session.strokes()).unwrap();
    assert_eq!((rating.stars, rating.slides, rating.par), (3, 2, 2));
    cabinet.pick(0);
    assert!(is_at_title(&cabinet));
    cabinet.check_findings()
}

#[test]
fn left_alone_it_tells_its_story_and_plays_the_tutorial_until_a_button_is_pressed() -> Result<()> {
    let mut cabinet = Cabinet::with_checks("labyrinth")?;
    for line in STORY
        .into_iter()
        .chain(["RIDE YOUR ROOM", "OUT WITH THE RENT!"])
    {
        cabinet.wait_for_line(800, line)?;
        let mut woken = cabinet.clone();
        woken.pick(0);
        assert!(is_at_title(&woken), "after {line}: {:?}", woken.lines());
    }

    cabinet.wait_until(200, "title", is_at_title)?;
    cabinet.wait(1);
    assert_eq!(cabinet.lines(), MENU, "the demonstration sets no best");
    cabinet.check_findings()
}

#[test]
fn the_pause_menu_resumes_helps_restarts_and_quits() -> Result<()> {
    let pick = |pair: &mut Pair, item| {
        pair.cabinet.tap(chord(1, 4));
        pair.cabinet.pick(item);
    };
    let mut pair = Pair::start(0)?;
    pair.act(Slide(Up))?;
    pick(&mut pair, 0);
    pair.compare()?;

    pick(&mut pair, 2);
    for line in [
        "REACH THE EXIT",
        "2+3: UNDO",
        "SLIDES DIVIDE IT",
        "DESIGNED BY",
    ] {
        assert!(pair.cabinet.shows(line), "{:?}", pair.cabinet.lines());
        pair.cabinet.pick(0);
    }

    // Up from HELP is RESTART, after which there is nothing to undo.
    pair.cabinet.tap(Controller::UP);
    pair.cabinet.pick(0);
    pair.cabinet.wait(FRAMES_TO_SET_OUT);
    let mut pair = Pair::in_play(pair.cabinet, pair.level)?;
    pair.undo()?;

    pick(&mut pair, 4);
    pair.cabinet.wait_for_line(2, "BEST")?;
    pair.cabinet.check_frames()
}

#[test]
fn the_music_plays_until_it_is_switched_off_and_that_is_saved() -> Result<()> {
    /// The sound chip's three volumes, in the BIOS's copy of its registers.
    fn sounding_frames(cabinet: &mut Cabinet) -> usize {
        let sounds = |_: &u32| {
            cabinet.wait(1);
            cabinet.session.console().ram()[8..11] != [0; 3]
        };
        (0..200).filter(sounds).count()
    }

    let mut cabinet = Cabinet::with_saves("labyrinth", &[])?;
    assert!(sounding_frames(&mut cabinet) > 160);
    enter_level(&mut cabinet, 0);
    assert!(sounding_frames(&mut cabinet) > 160);

    cabinet.tap(chord(1, 4));
    cabinet.pick(3);
    cabinet.wait(100);
    assert!(cabinet.shows("MUSIC OFF"));
    assert_eq!(sounding_frames(&mut cabinet), 0);

    let mut cabinet = Cabinet::with_saves("labyrinth", &cabinet.saves())?;
    assert_eq!(sounding_frames(&mut cabinet), 0);
    Ok(())
}

#[test]
fn a_pack_shows_its_title_and_author_and_each_level_once() -> Result<()> {
    let mut long_winded = level(5)?;
    long_winded.name = "Émile's #1".into();
    long_winded.lesson = "W".repeat(22);
    let mut pack = pack_of(&[long_winded, level(1)?]);
    pack.title = "T".repeat(Pack::LONGEST_TEXT);
    pack.author = "A".repeat(Pack::LONGEST_TEXT);

    let mut title = Cabinet::with_pack("labyrinth", &pack, &[])?;
    title.wait(200);
    assert!(title.shows(&pack.title) && title.shows(&pack.author));

    let mut cabinet = title.clone();
    cabinet.pick(1);
    assert!(cabinet.shows("EMILE'S #1"));
    cabinet.pick(2);
    cabinet.wait_until(2, "title", is_at_title)?;

    cabinet.pick(0);
    for index in [5, 1] {
        cabinet.wait(150);
        let mut pair = Pair::in_play(cabinet, level(index)?)?;
        pair.solve()?;
        cabinet = pair.cabinet;
        cabinet.press(1);
    }
    cabinet.wait_for_line(5, "UNTIL NEXT MONTH")?;
    cabinet.check_frames()
}
