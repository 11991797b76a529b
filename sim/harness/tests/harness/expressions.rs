//! C expressions in scripts, with no more than a symbol file, and the addresses in a trace.

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vectrex_emulator::{Observer, Probe};
use vectrex_harness::inspect::Expression;
use vectrex_harness::{InstructionTrace, Player, Script, Session, Step};

use crate::playing;

/// Returns what it printed.
fn run(script: &str) -> Result<String, String> {
    let mut session = playing();
    let script: Script = script.parse().map_err(|error| format!("{error}"))?;
    let mut player = Player::new(script);
    let mut printed = Vec::new();
    loop {
        match player
            .advance(&mut session)
            .map_err(|error| error.message)?
        {
            Step::Print(line) => printed.push(line),
            Step::Frame => drop(session.next_frame()),
            _ => return Ok(printed.join("; ")),
        }
    }
}

/// The host's compiler says what each should be.
macro_rules! as_rust_does {
    ($($expression:expr),* $(,)?) => {
        [$((stringify!($expression), $expression as i64)),*]
    };
}

#[test]
#[allow(
    clippy::precedence,
    clippy::overly_complex_bool_expr,
    clippy::nonminimal_bool
)]
fn operators_bind_and_work_as_in_c() {
    // Rust and C agree on these.
    let shared = as_rust_does![
        2 + 3 * 4,
        (2 + 3) * 4,
        20 - 5 - 3,
        -7 / 2,
        -7 % 2,
        1 << 2 + 3,
        6 & 3 | 8,
        6 ^ 3 & 5,
        -16 >> 2,
        3 < 4 && 5 >= 6 || 2 != 3,
        0x1F + 0b11,
    ];
    let only_in_c = [
        ("1 & 3 == 3", 1),
        ("~5 + !5 + !0", -5),
        ("'A' + $10 + 2u", 83),
        (
            "(int8_t)200 + (unsigned char)-1 + (unsigned)-1",
            -56 + 255 + 65535,
        ),
        ("0 && 1 / 0", 0),
        ("(delay) * 3 + (delay * *table) - (delay)", 3),
    ];
    for (expression, expected) in shared.into_iter().chain(only_in_c) {
        let printed = run(&format!("print ({expression}) + 0")).unwrap();
        assert!(printed.ends_with(&format!("= {expected}")), "{printed}");
    }
}

#[test]
fn print_set_and_expect_take_variables_addresses_and_pointers() {
    let printed = run("
        set presses = 2
        set delay = table[presses] * 100
        print delay
        print table
        print *(int16_t *)&table[4]
        print $C880
        print &delay
        expect delay / 100 == table[presses] && presses > 1
        wait until presses + 1 == 3 within 1");
    let expected = "delay = 300; table = {1, 2, 3, 4, 255, 254}; *(int16_t *)&table[4] = -2; \
                    $C880 = 2; &delay = $C881 <delay>";
    assert_eq!(printed.unwrap(), expected);
}

#[test]
fn a_variable_of_one_number_may_be_an_array_of_one() {
    let script = "set presses[0] = 5\nexpect presses[0] + delay[0] == 6\nprint presses[0]";
    assert_eq!(run(script).unwrap(), "presses[0] = 5");
    assert!(run("print presses[1]").is_err());
}

#[test]
fn a_failure_gives_the_operands_and_a_mistake_its_cause() {
    for (script, cause) in [
        (
            "expect table[presses] > delay",
            "but table[presses] is 1, delay is 1",
        ),
        ("expect table.x == 1", "build with `vxcc -g`"),
        ("print nonesuch", "no variable or label is named `nonesuch`"),
        ("print delay.2", "is named `delay.2`"),
        ("set VIA_port_a = 1", "not in the console's RAM"),
        ("print (Ship *)$C880", "no variable of type `Ship`"),
        ("print 1 / presses", "divides by zero"),
        ("print think()", "a function cannot be called"),
        ("print (1", "a `)` is missing"),
        ("print 1 +", "ends too soon"),
        ("set table[0] = 1", "not in the console's RAM"),
        ("set table = 1", "cannot be set whole"),
        ("set presses", "as in `set lives = 9`"),
        (&format!("print {}1", "-".repeat(65)), "nested 64 deep"),
        (&format!("print 1{}", "+1".repeat(500)), "up to 1000 bytes"),
    ] {
        let error = run(script).unwrap_err();
        assert!(error.contains(cause), "{script}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_makes_an_expression_panic(
        text in r"(table|delay|PC|%|[0-9]{1,10}|\(long \*?\)|<<|->|[-+*/%&|!~\[\]().'\u{E9}]){1,9}"
    ) {
        thread_local!(static SESSION: Session = playing());
        if let Ok(expression) = text.parse::<Expression>() {
            SESSION.with(|session| {
                let names = vectrex_harness::inspect::Names::of(session);
                let view = names.view(session.console().probe(), &[]);
                let shown = view.evaluate(&expression).map(|value| view.show(&value));
                assert!(!shown.unwrap_or_else(|error| error).is_empty());
            });
        }
    }
}

/// Stops after one instruction, and notes the last byte that it read.
#[derive(Default)]
struct OneInstruction {
    has_begun: bool,
    last_read: u16,
}

impl Observer for OneInstruction {
    fn instruction(&mut self, _probe: Probe<'_>) -> ControlFlow<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn read(&mut self, _cycle: u64, address: u16, _value: u8) {
        self.last_read = address;
    }
}

#[test]
fn the_trace_gives_the_address_that_the_processor_then_reads() {
    const LDA_INDEXED: u8 = 0xA6;
    const CODE: u16 = 0xC900;

    let mut random = fastrand::Rng::with_seed(1);
    let start = playing();
    let mut tried = 0;
    for postbyte in 0..=u8::MAX {
        let code = [LDA_INDEXED, postbyte, random.u8(..2), random.u8(..)];
        if vectrex_spec::disassemble(&code, CODE).is_none() {
            continue;
        }
        let mut session = start.clone();
        session.console_mut().poke(CODE, &code);
        let registers = &mut session.console_mut().cpu_mut().registers;
        [registers.x, registers.y, registers.u, registers.s] =
            [(); 4].map(|()| random.u16(..0x4000));
        [registers.a, registers.b] = [random.u8(..), random.u8(..)];
        registers.pc = CODE;

        let mut text = Vec::new();
        let mut trace = InstructionTrace::new(&session, &mut text);
        session
            .clone()
            .run_until(session.console().cycle() + 1, Some(&mut trace));
        let mut seen = OneInstruction::default();
        session.run_until(u64::MAX, Some(&mut seen));

        let text = String::from_utf8(text).unwrap();
        assert!(
            text.contains(&format!("; ${:04X}", seen.last_read)),
            "{text}"
        );
        tried += 1;
    }
    assert!(tried > 200);
}
