use proptest::prelude::*;
use rotor_puzzle::{
    Budget, Level, Numerals, Playable, ProblemKind, Search, Solver, prove, sheet, with_findings,
};

use crate::{HOUSE, seeded};

/// This sample of format 1 must always open.
const FORMAT_1: &[u8] = include_bytes!("level-format-1.toml");

fn report(level: &Level) -> rotor_puzzle::Report {
    prove(
        level,
        &mut Solver::new(&level.board, Budget::untimed()),
        Search::IfMissing,
    )
    .unwrap()
}

#[test]
fn format_1_opens_whole_and_its_deals_still_prove() {
    let level = Level::parse(FORMAT_1).unwrap();
    assert_eq!(
        (level.par, level.numerals, level.lesson.as_str()),
        (Some(5), Numerals::Roman, "Floor first")
    );
    assert_eq!(report(&level).problems, []);
    assert_eq!(Playable::from_stored(&level).unwrap().deals.seeds.len(), 32);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{FEFF}{HOUSE}").encode_utf16().flat_map(unit))
    };
    for variant in [
        format!("\u{FEFF}{HOUSE}").into_bytes(),
        HOUSE
            .replace('\n', "  \r\n\r\n")
            .replace(" = ", "\t=\t")
            .into_bytes(),
        HOUSE
            .trim_end()
            .replace("name", "Name")
            .replace("rotors", "ROTORS")
            .replace("40", "40.0")
            .into_bytes(),
        [b"# caf\xE9\n", HOUSE.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(Level::parse(&variant), Level::parse(HOUSE.as_bytes()));
    }
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    let many_cells = format!("cells = {:?} #", vec![[0, 0]; 10_000]);
    for (from, to, expected) in [
        ("seconds = 40", "seconds = ", "line 2: not valid TOML"),
        (
            "seconds",
            "secnods",
            "line 2: unknown key `secnods`: did you mean `seconds`?",
        ),
        (
            "rotors",
            "rotor",
            "line 4: unknown key `rotor`: did you mean `rotors`?",
        ),
        (
            "seconds",
            "time",
            "line 2: unknown key `time`: the keys are name, lesson",
        ),
        (
            "seconds = 40",
            "seconds = -4",
            "line 2: `seconds` is -4, but must be a whole number",
        ),
        (
            "seconds = 40",
            "NAME = 'x'",
            "line 2: `name` is given twice",
        ),
        (
            "seconds = 40",
            "version = 2\nnovelty = 1",
            "line 2: format version 2 is newer",
        ),
        (
            "seconds = 40",
            "numerals = 'greek'",
            "line 2: `numerals` is \"greek\"",
        ),
        (
            "40",
            "40.5",
            "line 2: `seconds` is 40.5, but must be a whole number from 20 to 90",
        ),
        (
            "40",
            "'40'",
            "line 2: `seconds` is '40', but must be a whole number from 20 to 90, w",
        ),
        (
            "\"House\"",
            "“House”",
            "line 1: not valid TOML: this line has curly quotes",
        ),
        (
            "\"House\"",
            "\"House”",
            "line 1: not valid TOML: this line has curly quotes",
        ),
        (
            "= 40",
            "=\u{A0}40",
            "line 2: not valid TOML: this line has a no-break",
        ),
        (
            "\"House\"",
            "“\0",
            "line 1: not valid TOML: this file is not text",
        ),
        ("\"House\"", "7", "line 1: `name` must be text"),
        (
            "[0, 0]",
            "[nan, 0]",
            "line 3: cell 2 is [nan, 0], but must be [x, y]",
        ),
        ("[0, 0]", "[0, 1e300]", "line 3: cell 2 is"),
        ("[0, 0]", "[0]", "line 3: cell 2 is [0]"),
        (
            "cells = ",
            &many_cells,
            "line 3: `cells` has 10000 entries, but takes 2 to 32",
        ),
        (
            "[1, 3, 2]",
            "[1, 3, 3]",
            "line 4: rotor 1 lists cell 3 twice",
        ),
        (
            "[1, 3, 2]",
            "[1, 6, 2]",
            "line 4: a cell of rotor 1 is 6, but must be a whole number from 1 to 5",
        ),
        ("[1, 3, 2]", "[0, 3, 2]", "line 4: a cell of rotor 1 is 0"),
        ("[1, 3, 2]", "[1]", "line 4: rotor 1 has 1 entries"),
        ("[1, 3, 2]", "1", "line 4: rotor 1 is 1, but must be a list"),
        ("[1, 3, 2]", &"[".repeat(100_000), "line 4: not valid TOML"),
        ("rotors", "# rotors", "the key `rotors` is missing"),
        (
            "5, 4]]",
            "5, 4]]\n[found]\npar = 5",
            "line 6: `par` has ended up inside [found]",
        ),
    ] {
        let problem = Level::parse(HOUSE.replacen(from, to, 1).as_bytes()).unwrap_err();
        assert_eq!(problem.kind, ProblemKind::Format);
        assert!(
            problem.message.starts_with(expected),
            "{problem}\nshould start {expected}"
        );
    }
}

#[test]
fn findings_are_stored_beside_the_designers_own_text() {
    let original = format!("# Mine\n{HOUSE}").replace('\n', "\r\n");
    let found = report(&Level::parse(original.as_bytes()).unwrap())
        .playable
        .unwrap();
    let written = with_findings(original.as_bytes(), &found).unwrap();
    let written = String::from_utf8(written).unwrap();
    assert!(
        written.starts_with(&original) && !written.replace("\r\n", "").contains('\n'),
        "{written}"
    );
    let stored = Playable::from_stored(&Level::parse(written.as_bytes()).unwrap()).unwrap();
    assert_eq!(
        (stored.par, &stored.deals, &stored.coach),
        (found.par, &found.deals, &found.coach)
    );
    assert_eq!(
        with_findings(written.as_bytes(), &found).unwrap(),
        written.as_bytes()
    );
}

#[test]
fn renewing_findings_keeps_every_comment() {
    let found = report(&Level::parse(HOUSE.as_bytes()).unwrap())
        .playable
        .unwrap();
    let section = "# c1\n\n# c2\n[Found] # c3\nscramble = 9 # c4\n# c5\nsalt = 77 # c6\n# c7\n\
                   Deals = [ # c8\n1 # c9\n, 2, # cA\n] # cB\ncoach_order = [1]\n\
                   coach_words = [[ # cC\n'1+']]\n# cD\n";
    let inline = "# c1\nfound = { scramble = 9, deals = [ # c2\n1], coach_order = [], \
                  coach_words = [] } # c3\n";
    for stale in [section, inline] {
        let written = with_findings(format!("{HOUSE}{stale}").as_bytes(), &found).unwrap();
        let stored = Level::parse(&written).unwrap().found.unwrap();
        assert_eq!((&stored.deals, &stored.coach), (&found.deals, &found.coach));
        assert_eq!(with_findings(&written, &found).unwrap(), written);

        let comments =
            |text: &str| String::from_iter(text.split("# c").skip(1).map(|rest| &rest[..1]));
        assert_eq!(comments(str::from_utf8(&written).unwrap()), comments(stale));
    }
}

#[test]
fn a_file_is_written_back_in_the_form_that_it_was_saved_in() {
    // In UTF-16, one byte of the last letter is that of a carriage return.
    let original = format!("# \u{10D}\n{HOUSE}");
    let found = report(&Level::parse(HOUSE.as_bytes()).unwrap())
        .playable
        .unwrap();
    let plain = String::from_utf8(with_findings(original.as_bytes(), &found).unwrap()).unwrap();

    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for ending in ["\n", "\r\n", "\r"] {
            let saved = |text: &str| encode(format!("\u{FEFF}{}", text.replace('\n', ending)));
            assert_eq!(
                with_findings(&saved(&original), &found).unwrap(),
                saved(&plain)
            );
        }
    }
}

#[test]
fn storing_findings_keeps_the_bytes_of_a_code_page() {
    // In Windows-1252 this is "Naïve £5 – ½", which is too short to be guessed rightly.
    let original = [b"# Na\xEFve \xA35 \x96 \xBD\n", HOUSE.as_bytes()].concat();
    let found = report(&Level::parse(&original).unwrap()).playable.unwrap();
    assert!(
        with_findings(&original, &found)
            .unwrap()
            .starts_with(&original)
    );
}

#[test]
fn a_name_stays_text() {
    let report =
        report(&Level::parse(HOUSE.replace("\"House\"", "'<é & \"*/{'").as_bytes()).unwrap());
    assert_eq!(report.playable.as_ref().unwrap().name, "<E & \"*/(");
    assert!(sheet(&[report]).contains(">1 &lt;é &amp; \"*/{</text>"));
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Most edits are to digits, so that many of the files still parse and get as far as the proof.
    #[test]
    fn no_edit_of_a_level_file_panics(
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), "[0-9]|[0-9]|[0-9]|[-+.,\\[\\]\"= ]"),
            1..4,
        ),
        search in prop::sample::select(&[Search::IfMissing, Search::IfOutdated][..]),
    ) {
        let mut file = FORMAT_1.to_vec();
        let digits = Vec::from_iter((0..file.len()).filter(|&at| file[at].is_ascii_digit()));
        edits.iter().for_each(|(at, sign)| file[*at.get(&digits)] = sign.as_bytes()[0]);
        if let Ok(level) = Level::parse(&file) {
            let mut solver = Solver::new(&level.board, Budget::untimed());
            let report = prove(&level, &mut solver, search).unwrap();
            prop_assert!(report.playable.is_some() || !report.problems.is_empty());
            if report.problems.is_empty() && search == Search::IfMissing {
                prop_assert!(Playable::from_stored(&level).is_ok());
            }
        }
    }
}

#[test]
fn a_name_saved_by_windows_keeps_its_letters() {
    let file = b"name = \"Bob\x92s \x8Aip\"\r\ncells = [[0, 0], [1, 0]]\r\nrotors = [[1, 2]]\r\n";
    assert_eq!(Level::parse(file).unwrap().name.unwrap(), "Bob’s Šip");
}
