//! `rotor print`: the pieces' sizes, their words, and what a stranger's game gets.

use std::io::Read;
use std::process::Command;

use crate::Folder;
use crate::run::film;

const DESIGN: &str = include_str!("../samples/print-1.toml");
const TITLE: &str = "Zoë & <Chips> (2)";
const MANUAL: &str = "# Counter\n\nIt counts. <script>alert(2)</script> [Go](javascript:x)\n\n\
                      ## Rules\n\n| A |\n|---|\n| 1 |\n\n## 遊び方\n\n![Far](pictures/far.png)\n";
const PIECES: [&str; 4] = ["box.pdf", "label.pdf", "manual.html", "overlay.pdf"];
const MM_PER_POINT: f64 = 25.4 / 72.0;

/// The counter, with an overlay and nothing else.
fn stranger() -> Folder {
    let folder = Folder::new();
    folder.write("counter.png", film([255, 0, 0]));
    folder
}

fn designed() -> Folder {
    let folder = stranger();
    folder.write("counter.print.toml", DESIGN);
    folder.write("counter.md", MANUAL);
    folder
}

/// The width and height of each page's box of this name, in millimetres.
fn sizes(pdf: &[u8], name: &str) -> Vec<[f64; 2]> {
    let text = String::from_utf8_lossy(pdf);
    let size = |rest: &str| {
        let numbers = rest.split(']').next().unwrap().split_whitespace();
        let edges: Vec<f64> = numbers.map(|number| number.parse().unwrap()).collect();
        [0, 1].map(|axis| ((edges[axis + 2] - edges[axis]) * MM_PER_POINT * 10.0).round() / 10.0)
    };
    let key = format!("/{name} [");
    text.split(&key).skip(1).map(size).collect()
}

/// Every compressed stream, one after another.
fn streams(pdf: &[u8]) -> Vec<u8> {
    const MARK: &[u8] = b">>\nstream\n";
    let mut all = Vec::new();
    for start in (0..pdf.len()).filter(|&start| pdf[start..].starts_with(MARK)) {
        let mut stream = flate2::read::ZlibDecoder::new(&pdf[start + MARK.len()..]);
        // The font's blank glyph is not compressed, and adds nothing.
        stream.read_to_end(&mut all).ok();
    }
    all
}

#[test]
fn a_game_with_only_an_overlay_gets_every_piece_at_true_size() {
    let folder = stranger();
    folder.succeed("print counter.bin -o out/new");
    assert_eq!(folder.names_in("out/new"), PIECES);

    let a4 = [210.0, 297.0];
    for (file, trim, bleed) in [
        ("overlay", [163.0, 209.0], [169.0, 215.0]),
        ("label", [73.0, 42.0], [79.0, 48.0]),
    ] {
        let pdf = folder.read(&format!("out/new/{file}.pdf"));
        assert_eq!(sizes(&pdf, "MediaBox"), [a4]);
        assert_eq!(sizes(&pdf, "TrimBox"), [trim]);
        assert_eq!(sizes(&pdf, "BleedBox"), [bleed]);
    }

    // Two halves and the cradle. Each leaves 5 mm round it on both A4 and US Letter.
    let pdf = folder.read("out/new/box.pdf");
    assert_eq!(sizes(&pdf, "MediaBox"), [a4; 3]);
    let pieces = [[197.0, 261.0], [197.0, 261.0], [200.0, 247.0]];
    assert_eq!(sizes(&pdf, "TrimBox"), pieces);

    folder.succeed("print counter.bin -o out/new --one-piece --svg");
    let pdf = folder.read("out/new/box.pdf");
    assert_eq!(sizes(&pdf, "MediaBox")[0], [420.0, 297.0]);
    assert_eq!(sizes(&pdf, "TrimBox")[0], [386.0, 283.0]);
    let label = folder.text("out/new/label.svg");
    assert!(label.contains(r#"width="73mm" height="42mm""#));
}

#[test]
fn nothing_passes_for_a_publishers_own() {
    let folder = stranger();
    folder.succeed("print counter.bin -o .");
    let words = |file| String::from_utf8_lossy(&streams(&folder.read(file))).into_owned();
    assert!(words("box.pdf").contains("(HOMEBREW CARTRIDGE FOR THE VECTREX)"));
    assert!(words("box.pdf").contains("home-made"));
    assert!(folder.text("manual.html").contains("home-made"));
}

#[test]
fn a_print_file_of_format_1_and_a_manual_are_found_and_stay_text() {
    let folder = designed();
    folder.succeed("print counter.bin -o . --svg");

    let manual = folder.text("manual.html");
    let in_order = [
        "<title>Zoë &amp; &lt;Chips&gt; (2)</title>",
        "#ABCDEF",
        "It counts. &lt;script&gt;alert(2)&lt;/script&gt; Go",
        ">Counting<",
        "<strong>rise</strong>",
        "Step 3",
        ">Rules<",
        "<td>1</td>",
        "<h2>遊び方</h2>",
        "<p>Far</p>",
        ">Controls<",
        "&lt;i&gt;Here",
        "All wrongs reversed.",
    ];
    let mut rest = manual.as_str();
    for part in in_order {
        rest = rest.split_once(part).expect(part).1;
    }
    for markup in ["<script>alert", "javascript:", "<img", "<i>", "<Chips>"] {
        assert!(!manual.contains(markup), "{markup}");
    }
    assert!(folder.text("label.svg").contains(">By Ёж \\ O"));

    // A PDF has text that is not ASCII in UTF-16.
    let hex: String = TITLE.encode_utf16().map(|it| format!("{it:04X}")).collect();
    let content = streams(&folder.read("label.pdf"));
    assert!(String::from_utf8_lossy(&content).contains(&format!("/ActualText <FEFF{hex}>")));
}

#[test]
fn a_toml_overlay_beside_the_rom_is_found_and_its_solid_ink_gets_a_backing() {
    let folder = Folder::new();
    folder.fail("print counter.bin -o .", 2, "counter.bin has no overlay");

    let overlay = "[[shape]]\nrect = [0, 0, 163, 20]\ncolour = '#FF0000'\n";
    for (opacity, pages) in [("opacity = 0.3", 1), ("", 2)] {
        folder.write("counter.overlay.toml", format!("{overlay}{opacity}"));
        folder.succeed("print counter.bin -o .");
        assert_eq!(sizes(&folder.read("overlay.pdf"), "TrimBox").len(), pages);
    }
}

#[test]
fn a_bad_print_file_names_its_place_and_nothing_is_written() {
    let folder = stranger();
    let picture = "[[picture]]\nname = 'a'\n";
    for (design, cause) in [
        ("format = 2\nnovelty = 1".into(), "has format 2"),
        ("games = ['collection']".into(), "which is not bundled"),
        ("titel = 'A'".into(), "unknown key `titel`"),
        (format!("title = '{}'", "A".repeat(81)), "the limit is 80"),
        ("[colours]\nground = 'blue'".into(), "colour `ground`"),
        ("figures.logo = [{ figure = 'b' }]".into(), "no figure `b`"),
        ("back = [{ picture = 'b' }]".into(), "has the name `b`"),
        ("[[plate]]\ncolumns = 0".into(), "plate 1: `columns`"),
        ("[[plate]]\ncrop = [0, 0, 0, nan]".into(), "plate 1: `crop`"),
        ("[[plate]]\nbefore = 'Rules'".into(), "no such heading"),
        (format!("{picture}script = 'jump'"), "`a`: `script`: line 1"),
        (format!("{picture}script = ''\nfrom = 'a'"), "before it"),
        (format!("{picture}script = ''\ncount = 201"), "200 pictures"),
        (format!("{picture}script = 'screenshot a.png'"), "has no `s"),
    ] {
        folder.write("counter.print.toml", design);
        folder.fail("print counter.bin -o out", 2, cause);
        folder.fail("print counter.bin -o out", 2, "counter.print.toml");
    }
    assert!(!folder.path("out").exists());
}

#[test]
fn a_bundled_game_keeps_its_art_with_another_overlay() {
    let folder = stranger();
    folder.succeed("print numeris --overlay counter.png -o out");
    assert_eq!(folder.names_in("out"), PIECES);
}

#[test]
fn a_manual_past_its_limits_is_refused() {
    let folder = stranger();
    for (text, cause) in [
        ("a".repeat(200_001), "200 kB"),
        ("## a\n".repeat(201), "200 headings"),
    ] {
        folder.write("counter.md", text);
        let message = format!("counter.md as a manual: the limit is {cause}");
        folder.fail("print counter.bin -o .", 2, &message);
    }
}

#[test]
fn a_manual_in_another_format_is_refused() {
    let folder = stranger();
    folder.succeed("print counter.bin -o out");
    folder.write("a.rtf", "{\\rtf1\\ansi Rules}");
    for file in ["out/label.pdf", "out/manual.html", "counter.png", "a.rtf"] {
        let command = format!("print counter.bin -o . --manual {file}");
        folder.fail(&command, 2, "as a manual: it is not Markdown");
    }
}

#[test]
#[ignore = "prints three finely detailed overlays"]
fn slow_an_overlay_of_another_shape_gets_a_warning() {
    let folder = Folder::new();
    for (width, height, is_warned_of) in [(21, 16, true), (8, 21, true), (16, 21, false)] {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, width, height)
            .write_header()
            .unwrap();
        let greys: Vec<u8> = (0..width * height).map(|place| place as u8).collect();
        writer.write_image_data(&greys).unwrap();
        writer.finish().unwrap();
        folder.write("counter.png", file);

        let output = folder.command("print counter.bin -o .").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(said.contains("out of shape"), is_warned_of, "{said}");
    }
}

#[test]
fn somebodys_own_manual_is_not_replaced() {
    let folder = stranger();
    folder.write("out/manual.html", "<!doctype html>\n<p>Mine");
    folder.fail("print counter.bin -o out", 2, "so it is not overwritten");
    assert_eq!(folder.names_in("out"), ["manual.html"]);
}

#[test]
fn letters_that_cannot_be_drawn_get_a_warning() {
    let folder = stranger();
    folder.write("counter.print.toml", "title = 'すし'");
    let output = folder.command("print counter.bin -o .").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("\"すし\" as \"susi\""));
    assert!(folder.text("manual.html").contains("<title>すし</title>"));
}

/// Their scripts wait for what each picture should show, so a change to a game that outdates one
/// fails here.
#[test]
fn every_bundled_game_prints_with_no_warning_and_a_chart_of_its_levels() {
    let folder = Folder::new();
    for game in rotor_cart::GAMES {
        let command = format!("print {} -o .", game.name);
        let output = folder.command(&command).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");

        let manual = folder.text("manual.html");
        assert!(manual.contains("A worked example") && manual.contains("unofficial"));
        for (number, (_, level)) in (1..).zip(game.levels) {
            let level: toml::Table = toml::from_slice(level).unwrap();
            let caption = format!("<strong>{number} {}<", level["name"].as_str().unwrap());
            assert!(manual.contains(&caption), "{caption}");
        }
    }
}

#[test]
#[ignore = "prints all four games again"]
fn slow_the_collections_manual_has_each_games_after_its_own() {
    let folder = Folder::new();
    folder.succeed("print collection -o .");
    let manual = folder.text("manual.html");
    let mut rest = manual.as_str();
    for part in [
        "no save chip",
        "48 Clockwork",
        "NIBBLE",
        "Red tape",
        "12 Vault",
    ] {
        rest = rest.split_once(part).expect(part).1;
    }
    assert_eq!(manual.matches(">Testing the cartridge<").count(), 1);
    assert_eq!(manual.matches("BAD here means").count(), 1);
    assert!(!manual.contains("SAVE FAILED"));
}

#[test]
fn a_pack_has_its_own_title_and_none_of_its_games_levels() {
    let folder = Folder::new();
    folder.write("a.toml", rotor_cart::GAMES[0].levels[1].1);
    folder.succeed("pack a.toml --title Nights --author Ann -o a.bin");
    folder.succeed("print a.bin -o .");
    let manual = folder.text("manual.html");
    assert!(manual.contains("<title>NIGHTS</title>") && manual.contains("ANN<"));
    assert!(manual.contains("Johannsen") && !manual.contains("48 levels"));
    for part in [
        "Put the numbers in order",
        "<td>1 CROSSROADS</td>",
        "<strong>1 CROSSROADS<",
    ] {
        assert!(manual.contains(part), "{part}");
    }

    folder.write("a.md", "My own words.");
    folder.succeed("print a.bin -o .");
    assert!(folder.text("manual.html").contains("<strong>1 CROSSROADS<"));
}

#[test]
fn a_packs_print_file_replaces_its_games_logo_with_its_title() {
    let folder = Folder::new();
    folder.write("a.toml", rotor_cart::GAMES[0].levels[1].1);
    folder.succeed("pack a.toml -o a.bin");

    // Without the unseen text, only what is drawn can differ.
    let ink = |title: &str| {
        folder.write("a.print.toml", format!("title = '{title}'"));
        folder.succeed("print a.bin --svg -o .");
        folder.text("label.svg").replace(title, "")
    };
    assert_ne!(ink("Moon Moth"), ink("Star Bats"));
}

#[test]
fn packs_of_the_other_games_have_their_rules_and_their_own_levels() {
    let folder = Folder::new();
    let lift = include_str!("../../../cart/labyrinth/levels/02-lift.toml");
    folder.write("a.toml", lift.replace("Lift", "*Up*"));
    folder.write(
        "twcfg.txt",
        include_str!("../../../cart/timewaste/twcfg.txt"),
    );
    for (levels, rule, row) in [
        (
            "a.toml",
            "A crate",
            "<td>1 *UP*</td><td>RIDE YOUR ROOM</td><td>5</td><td>2</td>",
        ),
        (
            "twcfg.txt",
            "Five or more",
            "<td>3 RED TAPE</td><td>9</td><td>5</td><td>40</td><td>10</td>",
        ),
    ] {
        folder.succeed(&format!("pack {levels} --title Mine -o a.bin"));
        folder.succeed("print a.bin -o .");
        let manual = folder.text("manual.html");
        assert!(manual.contains(rule) && manual.contains(row), "{levels}");
        assert!(!manual.contains("Porch") && !manual.contains("Tea break"));
    }
}

#[test]
fn a_packs_name_plates_hide_none_of_the_overlays_labels() {
    let number = |value: &toml::Value| value.clone().try_into::<f64>().unwrap();
    let added = rotor_levels::pack_overlay("", &["GAME".into(), "MINE".into()]);
    let added: toml::Table = added.parse().unwrap();
    let [width, height] = [2, 3].map(|index| number(&added["shape"][0]["rect"][index]));

    let mut level_with_plates = 0;
    for game in rotor_cart::GAMES {
        if rotor_levels::Game::named(game.name).is_none() {
            continue;
        }
        let overlay: toml::Table = game.overlay.unwrap().parse().unwrap();
        let figures = overlay["figures"].as_table().unwrap().values();
        for shape in figures.flat_map(|figure| figure.as_array().unwrap()) {
            let Some(text) = shape.get("text").and_then(toml::Value::as_str) else {
                continue;
            };
            let [x, y] = [0, 1].map(|axis| number(&shape["at"][axis]));
            let size = number(&shape["height"]);
            if y - size / 2.0 < height {
                let reach = (x - 81.5).abs() + size * text.len() as f64 / 2.0;
                assert!(reach < 81.5 - width, "{text} in {}", game.name);
                level_with_plates += 1;
            }
        }
    }
    assert!(level_with_plates > 0);
}

#[test]
#[ignore = "needs Chromium and poppler-utils"]
fn poppler_finds_that_every_manual_folds_into_a_booklet() {
    let folder = stranger();
    folder.succeed("new mine");
    folder.build_project("mine");

    for cart in ["counter.bin", "mine/game.bin", "rotor", "collection"] {
        folder.succeed(&format!("print {cart} -o ."));
        let mut browser = Command::new("chromium");
        browser.args(["--headless", "--no-sandbox", "--no-pdf-header-footer"]);
        browser.args([
            "--user-data-dir=profile",
            "--print-to-pdf=manual.pdf",
            "manual.html",
        ]);
        let output = browser.current_dir(folder.path("")).output();
        assert!(output.expect("Chromium is installed").status.success());

        let text = poppler(&folder, "pdftotext manual.pdf -");
        let pages = text.iter().filter(|&&byte| byte == b'\x0C').count();
        assert!(pages > 0 && pages % 4 == 0, "{cart} has {pages} pages");
        assert!(pages == 4 || cart != "mine/game.bin", "{pages} pages");
    }
}

fn poppler(folder: &Folder, command: &str) -> Vec<u8> {
    let mut words = command.split(' ');
    let mut program = Command::new(words.next().unwrap());
    let output = program.args(words).current_dir(folder.path("")).output();
    let output = output.expect("poppler-utils is installed");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");
    output.stdout
}

/// The first page, as rows of grey at ten pixels to the millimetre.
fn rendered(folder: &Folder, file: &str) -> Vec<Vec<u8>> {
    let image = poppler(folder, &format!("pdftoppm -r 254 -l 1 -gray {file}"));
    let parts: Vec<_> = image.splitn(5, u8::is_ascii_whitespace).collect();
    let width = str::from_utf8(parts[1]).unwrap().parse().unwrap();
    parts[4].chunks(width).map(<[u8]>::to_vec).collect()
}

/// Where each run of ink starts and ends along a row or a column, in millimetres.
fn runs(pixels: impl Iterator<Item = u8>) -> Vec<[f64; 2]> {
    let is_inked: Vec<bool> = pixels.map(|grey| grey < 235).collect();
    let edges = (1..is_inked.len()).filter(|&at| is_inked[at] != is_inked[at - 1]);
    let edges: Vec<f64> = edges.map(|at| at as f64 / 10.0).collect();
    edges.as_chunks().0.to_vec()
}

#[test]
#[ignore = "needs poppler-utils"]
fn poppler_measures_the_ink_and_the_cut_marks() {
    let folder = designed();
    folder.succeed("print counter.bin -o .");
    let assert_near = |found: f64, wanted: f64| {
        assert!((found - wanted).abs() <= 0.25, "{found} mm, not {wanted}");
    };

    for (file, [width, height]) in [("overlay.pdf", [163.0, 209.0]), ("label.pdf", [73.0, 42.0])] {
        let page = rendered(&folder, file);
        let row = |y: f64| runs(page[(y * 10.0) as usize].iter().copied());
        let column = |x: f64| runs(page.iter().map(|row| row[(x * 10.0) as usize]));

        let across = row(148.5);
        assert_near(across.last().unwrap()[1] - across[0][0], width + 6.0);

        // The marks under the piece, and those to its right.
        let below = row((297.0 + height) / 2.0 + 7.0);
        assert_near(below[1][0] - below[0][0], width);
        let beside = column((210.0 + width) / 2.0 + 7.0);
        let [.., top, bottom] = *beside
            .iter()
            .filter(|run| run[1] - run[0] < 0.4 && run[0] < 149.0 + height / 2.0)
            .collect::<Vec<_>>()
        else {
            panic!("{beside:?}");
        };
        assert_near(bottom[0] - top[0], height);
    }

    // Across a half of the box: the bleed, the face, the spine and the tab.
    let across = runs(rendered(&folder, "box.pdf")[400].iter().copied());
    let whole = across.last().unwrap()[1] - across[0][0];
    assert_near(whole, 3.0 + 166.0 + 23.0 + 8.0);
}

#[test]
#[ignore = "needs poppler-utils"]
fn poppler_reads_the_words_back() {
    let folder = designed();
    folder.succeed("print counter.bin -o .");
    for (file, words) in [
        ("overlay.pdf", TITLE),
        ("label.pdf", TITLE),
        ("label.pdf", "By Ёж \\ O'Brien"),
        ("box.pdf", "</svg><script>alert(1)</script>"),
    ] {
        let text = poppler(&folder, &format!("pdftotext -enc UTF-8 {file} -"));
        assert!(String::from_utf8_lossy(&text).contains(words), "{words}");
    }
}
