//! What `vxcc -g` lets the debugger show.

use serde_json::json;
use vectrex_compiler::Optimisation;

use crate::client::{Client, Program};

const VARIABLES: &str = include_str!("variables.c");

const INLINING: &str = "
unsigned char shots[4], next;
volatile unsigned char port;
static void fire(unsigned char speed) {
    unsigned char *shot = &shots[next];
    unsigned char unused = port * 3;
    *shot = speed; /* store */
    port = *shot + speed; /* last */
}
int main(void) {
    unsigned char round;
    for (round = 0; round < 9; round++) {
        next = round & 3; /* before */
        fire(round + 5); /* call */
        port = round; /* after */
    }
    for (;;) {}
}";

const MACROS: &str = r#"
 fcc "g GCE 2026"
 fcb $80,$FF,$8F,0
bump macro
 inca ; bump
 endm
twice macro
 bump ; first
 bump ; second
 endm
main clra ; start
 twice ; use
stay bra stay ; stay
"#;

fn described(name: &'static str, source: &str, level: Optimisation) -> Client {
    Client::new(Program::build(name, source, |options| {
        options.optimisation = level;
        options.debug_info = true;
    }))
}

fn at(word: &str) -> Client {
    let mut client = described("variables.c", VARIABLES, Optimisation::None);
    client.run_to(word);
    client
}

#[test]
fn globals_have_their_types() {
    let mut client = at("refuel");
    let expected = [
        ("fleet[0].x", "-2"),
        ("fleet[0].fuel", "9"),
        ("fleet[0].tilt", "-3"),
        ("fleet[0].score", "4660"),
        ("fleet[0].digits", "{18, 52}"),
        ("fleet[0].next->x", "6"),
        ("fleet[1].next", "NULL"),
        ("mode", "FLYING"),
        ("mode != LOST", "1"),
        ("MOST_FUEL", "15"),
        ("name", "\"ROTOR\""),
        ("grid", "{{1, 2, 3}, {4, 5, -6}}"),
    ];
    for (expression, value) in expected {
        assert_eq!(client.value(expression), value, "{expression}");
    }

    for (expression, type_) in [
        ("fleet", "Ship[2]"),
        ("grid", "int8_t[2][3]"),
        ("ship", "Ship *"),
    ] {
        let answer = client.ask("evaluate", json!({ "expression": expression }));
        assert_eq!(answer["type"], type_);
    }
}

#[test]
fn parameters_locals_and_statics_are_listed_in_order() {
    let mut client = at("refuel");
    let expected = [
        "amount = 12",
        "bonus = -100000",
        "calls = 1",
        "sum = -99988",
    ];
    let locals = client.scope(0, "Locals");
    assert!(locals[0].starts_with("ship = $") && locals[0].ends_with("<fleet>"));
    assert_eq!(locals[1..], expected);
    assert!(client.scope(1, "Locals")[0].starts_with("spare = {y = 7, x = 8, fuel = 0"));
}

#[test]
fn each_waiting_caller_has_its_own_variables() {
    let mut client = at("bottom");
    for (frame, depth) in [0, 1, 2].into_iter().enumerate() {
        let expected = [format!("depth = {depth}"), format!("twice = {}", 2 * depth)];
        assert_eq!(client.scope(frame, "Locals"), expected);
    }
    client.run_to("returned");
    assert_eq!(client.value("depth"), "77");
}

#[test]
fn a_variable_hides_another_from_its_declaration_to_the_end_of_its_block() {
    let mut client = at("outer");
    assert_eq!(client.scope(0, "Locals"), ["level = 1"]);
    client.run_to("inner");
    assert_eq!(client.scope(0, "Locals"), ["level = 98 'b'"]);
    client.run_to("after");
    assert_eq!(client.scope(0, "Locals"), ["level = 1"]);
}

#[test]
fn what_is_set_is_what_the_program_goes_on_with() {
    let mut client = at("sum");
    client.value("sum = 70000");
    client.value("ship->tilt = 2");
    client.run_to("returned");
    assert_eq!(client.value("result"), "70001");
    assert_eq!(client.value("fleet[0].tilt"), "2");
    assert_eq!(client.value("fleet[0].fuel"), "12");
}

#[test]
fn inline_assembly_may_move_the_stack() {
    let mut client = at("pushed");
    assert_eq!(client.scope(0, "Locals"), ["given = 3", "own = -300"]);
}

#[test]
fn an_inlined_call_is_a_frame_with_variables_of_its_own() {
    let mut client = described("game.c", INLINING, Optimisation::Full);
    client.break_at(&[("store", "next == 2")]);
    assert_eq!(client.go("continue"), "store");
    client.break_at(&[]);

    assert_eq!(client.calls(), ["fire:store", "main:call"]);
    assert_eq!(client.value("unused"), "<optimised out>");
    assert_eq!(client.scope(1, "Locals"), ["round = 2"]);

    assert_eq!(client.go("next"), "last");
    assert_eq!(client.value("speed"), "7");
    assert_eq!(client.go("stepOut"), "after");
}

#[test]
fn steps_stop_at_a_line_that_only_calls_an_inlined_function() {
    let source = "
        volatile unsigned char port;
        static void beep(void) {
            do port = 1; while (port == 5); /* beep */
            port = 2; /* beep again */
        }
        static void flash(void) {
            port = 3; /* flash */
            port = 4; /* flash again */
        }
        int main(void) {
            port = 0; /* start */
            beep(); /* first */
            flash(); /* second */
            port = 9; /* end */
            for (;;) {}
        }";
    let mut client = described("game.c", source, Optimisation::Full);

    for (command, expected) in [
        ("next", "main:first"),
        ("next", "main:second"),
        ("next", "main:end"),
        ("stepBack", "main:second"),
        ("stepBack", "main:first"),
        ("stepIn", "beep:beep main:first"),
        ("stepOut", "main:second"),
        ("stepBack", "main:first"),
        ("stepIn", "beep:beep main:first"),
        ("next", "beep:beep again main:first"),
        ("next", "main:second"),
        ("stepIn", "flash:flash main:second"),
    ] {
        client.go(command);
        assert_eq!(client.calls().join(" "), expected, "{command}");
    }
}

#[test]
fn a_step_off_the_end_of_a_callback_comes_to_its_next_call() {
    let source = r#"
 fcc "g GCE 2026"
 fcb $80,$FF,$8F,0
 bra library
callback inca ; first
 rts ; last
 .loc 1,"<library.c>"
library bsr callback
 bra library"#;
    let mut client = described("game.asm", source, Optimisation::Full);
    client.run_to("last");
    assert_eq!(client.go("next"), "first");
}

#[test]
fn a_macro_is_stepped_into_like_a_call() {
    let mut client = described("game.asm", MACROS, Optimisation::Full);
    assert_eq!(client.go("stepIn"), "bump");
    assert_eq!(client.calls(), ["bump:bump", "twice:first", "main:use"]);
    client.go_by("stepIn", "instruction");
    assert_eq!(client.calls(), ["bump:bump", "twice:second", "main:use"]);
    assert_eq!(client.go("stepOut"), "stay");
}

#[test]
fn a_breakpoint_on_the_use_of_a_macro_stops_in_its_body() {
    let mut client = described("game.asm", MACROS, Optimisation::Full);
    client.break_at(&[("second", "")]);
    client.go("continue");
    assert_eq!(client.calls(), ["bump:bump", "twice:second", "main:use"]);
}

#[test]
fn a_function_breakpoint_sees_the_parameters() {
    let mut client = described("variables.c", VARIABLES, Optimisation::None);
    let breakpoint = json!({ "name": "descend", "condition": "depth == 1" });
    client.ask(
        "setFunctionBreakpoints",
        json!({ "breakpoints": [breakpoint] }),
    );
    client.go("continue");
    assert_eq!(client.scope(0, "Locals"), ["depth = 1"]);
}

#[test]
fn an_index_outside_its_array_stops_the_program_at_its_line() {
    let source = INLINING.replace("round & 3", "round");
    let mut client = Client::new(Program::build("game.c", &source, |options| {
        options.debug_info = true;
        options.checks_bounds = true;
    }));
    assert_eq!(client.go("continue"), "store");
    assert_eq!(
        client.description(),
        "out-of-bounds: index 4 is outside `shots`, whose length is 4"
    );
    assert_eq!(client.value("next"), "4");
}

#[test]
fn a_cast_may_name_the_programs_own_types() {
    let mut client = at("refuel");
    let address = client.value("(unsigned)&fleet[1]");
    for (expression, value) in [
        (&*format!("((Ship *){address})->x"), "6"),
        (&*format!("(*(const struct ship *){address}).y"), "5"),
        ("((Ship *)&fleet + 1)->y", "5"),
        ("(Mode)4", "FLYING"),
        ("(amount) * (amount)", "144"),
    ] {
        assert_eq!(client.value(expression), value, "{expression}");
    }

    let error = client.try_value("(Ship)3").unwrap_err();
    assert!(error.contains("cast an address to `Ship *`"), "{error}");
}

#[test]
fn a_number_that_wraps_round_gets_a_warning() {
    let mut client = at("refuel");
    client.value("ship->x = -100");
    client.value("*$C880 = -1");
    assert!(!client.output.contains("warning"), "{}", client.output);

    for (assignment, warning) in [
        ("ship->x = 200", "`int8_t`, and wraps round to -56"),
        ("amount = -1", "`uint8_t`, and wraps round to 255"),
        ("ship->tilt = 7", "wraps round to -1"),
    ] {
        client.value(assignment);
        assert!(client.output.contains(warning), "{}", client.output);
    }
}

#[test]
fn a_data_breakpoint_on_a_local_lasts_as_long_as_its_call() {
    let source = "
        #include <vectrex.h>
        void add(int *to) {
            static int calls;
            calls++; /* count */
            *to += 1; /* add */
        }
        void count(int given) {
            int sum = given;
            add(&sum); /* call */
            given = sum; /* keep */
        }
        int main(void) {
            for (;;) {
                Wait_Recal();
                count(1);
            }
        }";
    let start = |word: &str, name: &str| {
        let mut client = described("game.c", source, Optimisation::None);
        client.run_to(word);
        client.watch(name, "write", "");
        client
    };

    for (word, name, writer) in [
        ("call", "sum", "add"),
        ("call", "given", "keep"),
        ("count", "*to", "add"),
    ] {
        let mut client = start(word, name);
        assert_eq!(client.go("continue"), writer);
        let written_at = client.cycle();

        client.play(5);
        client.go("reverseContinue");
        assert_eq!(client.cycle(), written_at, "{name}");
    }

    let mut client = start("add", "calls");
    assert_eq!(client.go("continue"), "count");
}
