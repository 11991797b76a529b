//! The errors of music files. `tests/games` plays what compiles.

use proptest::prelude::*;

use super::generate;

const PRELUDE: &str = "
    [instruments]
    flute = { volume = '12 10' }
    organ = { volume = '12' }
    snare = { volume = '12 0', noise = 6 }
    [patterns]
    short = 'C4 D4 E4 F4 | G4 A4 B4 |'
    low = 'A2:4'
    circle = 'C4 circle'
    empty = ''
    many = 'empty*255'
    more = 'many*255'
";

fn compile(text: &str) -> Result<String, String> {
    let [_, (_, assembly)] = generate("test", text, &|_| true)?;
    Ok(assembly)
}

fn tune(voices: &[&str]) -> String {
    format!("{PRELUDE}[tunes.song]\nstep = 6\nbar = 4\nloop = true\nvoices = {voices:?}")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let message = compile(text).unwrap_err();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_fault_is_given_the_line_of_its_word_or_else_of_its_entry() {
    let voices = "[tunes.a]\nstep = 1\nvoices = [\n'.',\n'''. ; H5:2\n.\n. H5:2''']";
    check(voices, "line 7: [tunes.a] voice 2: `H5:2` is not a note");
    check("\n[tunes.a]\nstep = 0\nvoices = []", "line 2: [tunes.a]");
    check("[patterns]\na = '.'\nb = 'X'", "line 3: [patterns] b");
    check("[sounds]\n\nzap = 'C4'", "line 3: [sounds] zap");
    check("\ninstruments.a.volume = '16'", "line 2: [instruments] a");
}

#[test]
fn a_bar_that_does_not_add_up_is_named_with_its_pattern() {
    check(
        &tune(&["flute C4:4", "flute C4:8 | short"]),
        "[tunes.song] voice 2, bar 4, in pattern short: there are 3 steps from here to the next \
         bar line, and a bar has 4",
    );
    check(&tune(&["flute C4:4 | D4:5"]), "bar 2: there are 5 steps");
}

#[test]
fn a_note_out_of_range_is_named_as_written_and_as_transposed() {
    check(
        &tune(&["flute low low-3"]),
        "voice 1, bar 2, in pattern low: A2, transposed by -3 to F#2, is out of range: notes go \
         from G2 to A7",
    );
    check(&tune(&["flute Bb7:4"]), "bar 1: A#7 is out of range");
}

#[test]
fn voices_must_loop_together() {
    check(
        &tune(&["flute C4:12", "flute C4:8"]),
        "voice 2: it lasts 2 bars, which does not go evenly into the longest voice's 3 bars",
    );
    assert!(compile(&tune(&["flute C4:12", "flute C4:4", ".:3 |: flute C4:12"])).is_ok());
}

#[test]
fn a_faulty_word_is_quoted() {
    for (line, expected) in [
        ("flute H4", "`H4` is not a note such as G4"),
        ("flute c4", "no instrument or pattern is named `c4`"),
        (
            "flute C4:0",
            "`C4:0` needs a number from 1 to 255 after its `:`",
        ),
        (
            "flute low+x",
            "`low+x`: transpose by semitones, as in low+5",
        ),
        ("flute low:4", "`low` is a pattern, which takes no length"),
        ("flute*2", "`flute` is an instrument, and only a pattern"),
        ("flute:2", "`flute` has no `noise`, so it takes no length"),
        ("C4:4", "name an instrument before the first note, C4"),
        (
            "- flute C4",
            "`-` holds the note before it, and there is none",
        ),
        ("flute |: C4:4 |: C4:4", "`|:` comes once in a voice"),
        ("flute C4:4 |:", "there is nothing to play"),
    ] {
        check(&tune(&[line]), expected);
    }
}

#[test]
fn patterns_cannot_go_on_for_ever() {
    check(&tune(&["flute circle"]), "`circle` is inside itself");
    check(&tune(&["more*255"]), "come to over 50000 words");

    let chain = String::from_iter((0..9).map(|link| format!("p{link} = 'p{}'\n", link + 1)));
    check(
        &format!("{PRELUDE}{chain}[sounds]\nzap = 'p0'"),
        "patterns nest at most 8 deep",
    );
}

#[test]
fn music_that_no_cartridge_holds_is_refused() {
    let wide = format!("flute {}", "low snare:4 ".repeat(6000));
    check(
        &tune(&[&wide]),
        "[tunes.song] takes the music past 32768 bytes",
    );
}

#[test]
fn faults_in_tables_name_the_table_and_the_key() {
    for (text, expected) in [
        (
            "version = 2\nswing = 1",
            "has format version 2, and these tools read 1",
        ),
        ("swing = 1", "unknown key `swing`"),
        (
            "instruments.a.volume = '16'",
            "[instruments] a: `16` is not a volume from 0 to 15",
        ),
        ("instruments.a.volume = ''", "`volume` has 0 levels"),
        ("instruments.a.volume = 9", "expected text in quotes"),
        (
            "instruments.a = { volume = '9', noise = 32 }",
            "`noise` is 32",
        ),
        (
            "instruments.a = { volume = '9', noise = 1, vibrato = true }",
            "cannot have vibrato",
        ),
        ("patterns.a = 'X'", "[patterns] a: `X` is not a note"),
        (
            "patterns.a = ''\ninstruments.a.volume = '9'",
            "an instrument has this name too",
        ),
        (
            "sounds.'a[]; int b' = '.'",
            "a name starts with a small letter",
        ),
        (
            "sounds.effect = '.'",
            "sound_effect is a function of the player",
        ),
        (
            "sounds.a = '. |'",
            "[sounds] a: `|` needs a tune with `bar`",
        ),
        (
            "tunes.a = { step = 0, voices = ['.'] }",
            "`step` is from 1 to 127",
        ),
        (
            "tunes.a = { step = 1, bar = 0, voices = ['.'] }",
            "`bar` is at least 1",
        ),
        (
            "tunes.a = { step = 1, voices = [] }",
            "has 0 voices, and needs from 1 to 3",
        ),
    ] {
        check(text, expected);
    }
    check(
        &format!("{PRELUDE}[sounds]\nzap = 'flute C4 organ C4'"),
        "[sounds] zap: an effect is one run of notes on one instrument",
    );
}

#[test]
fn a_pattern_played_again_costs_one_byte_in_any_key() {
    let lines = |line| compile(&tune(&[line])).unwrap().lines().count();
    assert_eq!(lines("flute low*2 low+7") - lines("flute low*2"), 1);
}

#[test]
fn the_same_voices_at_another_tempo_take_only_a_heading() {
    let slow = tune(&["flute low low+5", "organ low"]);
    let fast = "\n[tunes.fast]\nstep = 3\nloop = true\nvoices = ['flute low low+5', 'organ low']";
    let items = |text: &str| compile(text).unwrap().matches("\n f").count();

    // Its step, and the addresses of three voices.
    assert_eq!(items(&format!("{slow}{fast}")) - items(&slow), 4);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_line_assembles_or_is_refused_with_its_place(
        line in r"flute( ([A-H][#bé]?[1-8]|[-.|]|\|:|snare|organ|low[-+][0-9]|low\*2)(:[048])?){0,6}"
    ) {
        match compile(&tune(&[&line])) {
            Ok(assembly) => {
                let options = vectrex_asm::Options::default();
                let mut no_includes = |_: &str, _: &str| Err(String::new());
                let object = vectrex_asm::assemble("test", &assembly, &options, &mut no_includes);
                prop_assert!(object.is_ok());
            }
            Err(message) => prop_assert!(message.starts_with("line 17: [tunes.song] voice 1")),
        }
    }
}
