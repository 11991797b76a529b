//! Scripts: what they mean, and what they say when they fail.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vectrex_harness::{Controller, Player, Script, ScriptError, Session, Step};

use crate::{playing, powered_on};

/// Returns the controllers of each frame.
fn play(session: &mut Session, text: &str) -> Result<Vec<[Controller; 2]>, ScriptError> {
    let (mut player, mut inputs) = (Player::new(text.parse()?), Vec::new());
    while player.advance(session)? != Step::Done {
        inputs.push(session.console().controllers());
        session.next_frame();
    }
    Ok(inputs)
}

#[test]
fn a_script_of_format_1_that_uses_everything_passes() {
    assert_eq!(
        play(&mut powered_on(), include_str!("script-1.txt")).err(),
        None
    );
}

#[test]
fn holding_an_axis_at_0_centres_it() {
    let inputs = play(&mut playing(), "hold left y=20\nwait 1\nhold x=0\nwait 1").unwrap();
    assert_eq!(
        inputs
            .iter()
            .map(|both| (both[0].x, both[0].y))
            .collect::<Vec<_>>(),
        [(-128, 20), (0, 20)]
    );
}

#[test]
fn press_is_two_frames_down_and_two_up() {
    let buttons: Vec<_> = play(&mut playing(), "hold 1\npress 4\nrelease\nwait 1")
        .unwrap()
        .iter()
        .map(|both| both[0].buttons)
        .collect();
    assert_eq!(buttons, [9, 9, 1, 1, 0]);
}

#[test]
fn a_failure_names_the_line_and_shows_expected_and_actual() {
    let session = playing();
    for (script, expected) in [
        (
            "press 4\n\nexpect presses == 5",
            "line 3: expected presses == 5, but presses is 1",
        ),
        (
            "expect text \"OVER\"",
            "line 1: expected text \"OVER\", but the frame printed [\"PLAY\", \"QUIT\"]",
        ),
        ("expect no text \"QUIT\"", "expected no text \"QUIT\", but"),
        (
            "wait until delay > 1 within 3",
            "after 3 frames, expected delay > 1, but delay is 1",
        ),
        (
            "wait 1\nexpect budget 500",
            "line 2: expected at most 500 cycles a frame, but frame 1",
        ),
        ("expect lives == 3", "no variable or label is named `lives`"),
        ("expect table == 3", "`table` has 6 bytes"),
        ("expect table[3]:2 == 3", "outside the variable"),
        ("jump", "`jump` is not a command"),
        ("press 5", "`5` is not an input"),
        ("hold x=200", "not between -128 and 127"),
        ("wait", "is not a time"),
        ("wait -1s", "is not a time"),
        ("wait 99999999999", "up to a day"),
        ("expect text \"A", "closing quote"),
        ("expect presses", "not a condition"),
        (
            "format 2",
            "the script has format `2`, and this release reads only format 1",
        ),
    ] {
        let message = play(&mut session.clone(), script).unwrap_err().to_string();
        assert!(message.contains(expected), "{script}: {message}");
    }
}

#[test]
fn a_value_without_a_type_has_a_sign_where_the_comparison_asks_for_one() {
    let session = playing();
    for (condition, holds) in [
        ("< 0", true),
        (">= 0", false),
        ("== -1", true),
        ("> 0", true),
        ("<= 0", false),
        ("== 255", true),
    ] {
        assert_eq!(
            play(
                &mut session.clone(),
                &format!("expect table[4] {condition}")
            )
            .is_ok(),
            holds,
            "{condition}"
        );
    }
}

#[test]
fn a_value_with_a_type_has_its_sign_and_width() {
    let mut session = playing();
    let table = session.address_of("table").unwrap();
    let symbols = format!(
        "vectrex-symbols 1\nsymbol {table:04X} 6 data _words int16\n\
         symbol {table:04X} 6 data _bytes uint8\n\
         symbol {:04X} 1 data _small int8\n",
        table + 5
    );
    session.add_symbols(&symbols).unwrap();
    let holding = "expect small < 0\nexpect small <= 80\nexpect words[1] == $0304\n\
                   expect words[2] < 1\n\
                   expect words[2]:2 < 1\nexpect words[5]:1 == 254\nexpect bytes[4] >= 0\n\
                   expect bytes:2 == $0102";
    assert_eq!(play(&mut session, holding).err(), None);
    for (script, expected) in [
        ("expect small > 0", "but small is -2"),
        ("expect bytes[4] < 0", "but bytes[4] is 255"),
        ("expect small != $FE", "holds -128 to 127, and never 254"),
        ("expect bytes[4] == -1", "holds 0 to 255, and never -1"),
        ("expect words == 1", "name one element"),
        ("expect words[3] == 1", "outside the variable"),
    ] {
        let message = play(&mut session, script).unwrap_err().to_string();
        assert!(message.contains(expected), "{script}: {message}");
    }
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let plain = "press 4\nwait 2\nexpect text \"A\"\n";
    for variant in [
        "\u{FEFF}press\t4 \r\nwait 2 # caf\u{E9}\r\nexpect text \"A\"",
        "Press 4\rWait 2\rExpect Text \"A\"\r\r",
    ] {
        assert_eq!(variant.parse::<Script>(), plain.parse());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_parses_or_names_one_of_its_lines(
        lines in prop::collection::vec(
            "(press|hold|release|wait|wait until|expect|screenshot)\
             ( (for|within|text|no|budget|p2\\.|x=|\"|\\[|\\]|:|==|\\$|[0-9]{1,20}|\\PC))*",
            1..10,
        ),
    ) {
        let squeezed = |line: &String| line.replace(' ', "").replacen("t", "t ", 1);
        for line in lines.iter().flat_map(|line| [line.clone(), squeezed(line)]) {
            prop_assert!(line.parse::<Script>().err().is_none_or(|error| error.line == 1));
        }
    }
}
