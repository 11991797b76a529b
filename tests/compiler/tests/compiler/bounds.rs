//! `-fsanitize=bounds` must stop at each index outside its array, and at nothing else.

use crate::random::{printed_by, seeds_or, with_main};
use crate::support::{bios, with_each_game};
use rayon::prelude::*;
use rotor_compiler_tests::generate::{self, loops};
use rotor_compiler_tests::{DIALECTS, LEVELS, build_texts, options};
use std::ops::Range;
use vectrex_compiler::{Cartridge, Memory, Options, StackBound};
use vectrex_harness::check::{Finding, Kind, Plan, Report, check};
use vectrex_harness::{LockUp, Session, index_outside_array};

/// Each case takes the place of `CASE`, on line 10.
const FRAME: &str = "#include <vectrex.h>
typedef struct { char y, name[2]; } Thing;
Thing shots[3], after[2];
int grid[2][4];
struct { char count, items[1]; char more[8]; } old;
volatile int three = 3, sink;
void move(Thing **pointer) { --*pointer; }
int main(void) {
    char own[5]; Thing *shot, *other;
    CASE
    for (;;) Wait_Recal();
}";

fn checked() -> Options {
    Options {
        checks_bounds: true,
        ..Options::default()
    }
}

fn report(cartridge: &Cartridge, frames: u32) -> Report {
    let mut plan = Plan::default();
    plan.frames = Some(frames);
    plan.power_ons = 1;
    check(
        &cartridge.image,
        bios(),
        &[&cartridge.debug.to_string()],
        &plan,
    )
    .unwrap()
}

fn outside(report: Report) -> Option<Finding> {
    report
        .findings
        .into_iter()
        .find(|finding| finding.kind == Kind::OutOfBounds)
}

/// What is found, which must be the same at every level.
fn message_for(case: &str) -> Option<String> {
    let source = FRAME.replace("CASE", case);
    let messages = LEVELS.map(|optimisation| {
        let options = Options {
            optimisation,
            ..checked()
        };
        let finding = outside(report(
            &build_texts(&[("game.c", &source)], &options).unwrap(),
            2,
        ))?;
        assert_eq!(finding.line, Some(10), "{case}");
        Some(finding.message)
    });
    assert!(
        messages.iter().all(|message| *message == messages[0]),
        "{case}: {messages:?}"
    );
    messages[0].clone()
}

#[test]
fn an_index_outside_its_array_is_named() {
    let cases = [
        ("shots[three].y = 1;", 3, "shots", 3),
        ("sink = shots[2 - three].y;", -1, "shots", 3),
        ("sink = shots[2u - three].y;", 65535, "shots", 3),
        ("sink = shots[(unsigned char)-three].y;", 253, "shots", 3),
        ("sink = shots[(signed char)-three].y;", -3, "shots", 3),
        ("sink = shots[7].y;", 7, "shots", 3),
        ("own[three + 2]++;", 5, "own", 5),
        ("shots[1].name[three] = 0;", 3, "shots[1].name", 2),
        ("grid[three - 1][0] = 0;", 2, "grid", 2),
        ("grid[0][three + 1] = 0;", 4, "grid[0]", 4),
        ("grid[0][three + 0x7FFD] = 0;", -32768, "grid[0]", 4),
        ("after[0] = shots[three];", 3, "shots", 3),
        ("shot = &shots[three + 1];", 4, "shots", 3),
        ("Thing *new = &shots[three]; new->y = 1;", 3, "shots", 3),
        (
            "shot = &shots[0]; shot->y = 1; shot = &after[three - 1]; after[0] = *shot;",
            2,
            "after",
            2,
        ),
    ];
    cases
        .into_par_iter()
        .for_each(|(case, index, array, length)| {
            let expected = format!("index {index} is outside `{array}`, whose length is {length}");
            assert_eq!(message_for(case), Some(expected), "{case}");
        });
}

#[test]
fn what_c_allows_passes() {
    let cases = [
        "for (shot = &shots[0]; shot != &shots[three]; shot++) shot->y = 1;",
        "shot = &shots[three]; shot[-1].y = 1; (--shot)->y = 2; shot->y = 3;",
        "shot = &shots[three]; shot = after; shot->y = 1;",
        "shot = &shots[three]; move(&shot); shot->y = 1;",
        "shot = &shots[three]; (three ? shot : other) = after; shot->y = 1;",
        "shot = &shots[three]; sink = (int)&shot->y + (int)shot->name + sizeof *shot;",
        "sink = grid[three - 1] - grid[0] + sizeof shots[9];",
        "old.items[three] = 1;",
    ];
    cases
        .into_par_iter()
        .for_each(|case| assert_eq!(message_for(case), None, "{case}"));
}

#[test]
fn a_plain_run_knows_why_it_has_stopped_even_in_a_bank() {
    let source = "
        char table[4];
        #pragma vx_bank 0
        void fill(char count) { while (count--) table[count] = 1; }
        #pragma vx_bank 1
        volatile char five = 5;
        int main(void) { fill(five); return 0; }";
    let options = Options {
        memory: Memory::BANKED_CARTRIDGE,
        ..checked()
    };
    let cartridge = build_texts(&[("game.c", source)], &options).unwrap();

    assert!(matches!(cartridge.stack, StackBound::Bytes(_)));

    let mut session = Session::new(&cartridge.image, bios()).unwrap();
    session.boot().unwrap();
    session.run_frames(2);
    assert_eq!(session.lock_up(), Some(LockUp::IndexOutsideArray));
    let message = index_outside_array(session.console().probe());
    assert_eq!(message, "index 4 is outside `table`, whose length is 4");
}

fn compare_random(seeds: Range<u64>) {
    seeds.into_par_iter().for_each(|seed| {
        let dialect = DIALECTS[seed as usize / 2 % 2];
        let text = match seed % 2 {
            0 => generate::program(seed, dialect, false),
            _ => loops::program(seed, dialect),
        };
        let source = with_main(seed, &text);

        let [plain, checked] = [false, true].map(|checks_bounds| {
            let options = Options {
                checks_bounds,
                ..options(dialect, LEVELS[seed as usize % 3])
            };
            printed_by(
                &build_texts(&[("random.c", &source)], &options)
                    .unwrap()
                    .image,
            )
        });
        assert_eq!(Ok(plain.unwrap()), checked, "seed {seed}");
    });
}

#[test]
fn random_programs_print_the_same() {
    compare_random(0..6);
}

#[test]
#[ignore = "takes a while"]
fn slow_random_programs_print_the_same() {
    compare_random(seeds_or(6..24));
}

#[test]
#[ignore = "takes a while"]
fn slow_the_games_keep_within_their_arrays() {
    with_each_game(|game, sources| {
        let options = Options {
            include_folders: sources.include_folders.clone(),
            memory: Memory::WIDE_CARTRIDGE,
            ..checked()
        };
        let cartridge = vectrex_compiler::build(&sources.files, &options, sources).unwrap();
        assert!(cartridge.assembly.contains("vx.index_outside"));

        let report = report(&cartridge, 3000);
        assert!(report.frames > 2000, "{game} has stopped");
        assert_eq!(outside(report), None, "{game}");
    });
}
