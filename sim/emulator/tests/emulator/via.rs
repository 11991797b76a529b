//! Timers, shift register and ports. A direct load or store touches the VIA in the last of its 4
//! cycles.

use vectrex_emulator::{BIOS_SIZE, Console, Controller};

use crate::{console, finish, output, strokes};

#[test]
fn timer_1_reads_its_count_in_the_cycle_after_loading_then_counts_down() {
    assert_eq!(
        output("put t1cl,100 | put t1ch,0 | lda <t1cl | ldb <t1cl | std ,u++"),
        [97, 93]
    );
}

#[test]
fn a_timer_sets_its_flag_a_cycle_and_a_half_after_the_count() {
    for (timer, flag) in [("t1", 0x40), ("t2", 0x20)] {
        let flags_after_4_cycles = |count| {
            output(&format!(
                "put {timer}cl,{count} | put {timer}ch,0 | lda <ifr | sta ,u+"
            ))
        };
        assert_eq!(
            [flags_after_4_cycles(2), flags_after_4_cycles(3)],
            [[flag], [0]],
            "{timer}"
        );
    }
}

#[test]
fn reading_the_low_count_clears_the_flag_and_a_one_shot_does_not_set_it_again() {
    for timer in ["t1", "t2"] {
        let body = format!(
            "put {timer}cl,9 | put {timer}ch,0 | spend 80 | lda <{timer}cl | spend 80000 | \
             lda <ifr | sta ,u+"
        );
        assert_eq!(output(&body), [0], "{timer}");
    }
}

#[test]
fn reading_a_timer_does_not_stop_it() {
    let body = "put t1cl,50 | put t1ch,0 | put t2cl,50 | put t2ch,0 | lda <t1cl | lda <t2cl | \
                spend 80 | lda <ifr | sta ,u+";
    assert_eq!(output(body), [0x60]);
}

#[test]
fn timer_2_wraps_through_ffff() {
    assert_eq!(
        output("put t2cl,1 | put t2ch,0 | lda <t2cl | ldb <t2ch | std ,u++"),
        [0xFE, 0xFF]
    );
}

#[test]
fn free_running_timer_1_has_a_period_of_its_count_plus_2_and_toggles_pb7() {
    // Each read and store takes 10 cycles, which is one period.
    let read = "lda <orb | sta ,u+ |".repeat(4);
    let levels: Vec<_> = output(&format!("put acr,$C0 | put t1cl,8 | put t1ch,0 | {read}"))
        .iter()
        .map(|b| b >> 7)
        .collect();
    assert_eq!(levels, [0, 1, 0, 1]);
    let counts = output(&format!(
        "put acr,$40 | put t1cl,8 | put t1ch,0 | {}",
        "lda <t1cl | sta ,u+ |".repeat(3)
    ));
    assert_eq!(counts, [5, 5, 5]);
}

#[test]
fn writing_the_latches_leaves_the_count_alone() {
    assert_eq!(
        output(
            "put t1cl,100 | put t1ch,0 | put t1ll,7 | put t1lh,9 | lda <t1cl | ldb <t1lh | std ,u++"
        ),
        [85, 9]
    );
}

// In the next tests a `put` comes 6 cycles after the load, which is when a count of 4 expires. The
// expected results were measured on a real 6522 by the authors of jsbeeb.

#[test]
fn a_one_shot_that_has_expired_stays_spent_when_switched_to_free_run() {
    let flag_after_switching = |count, then| {
        output(&format!(
            "put t1cl,{count} | put t1ch,0 | put acr,$C0 | {then} | put ifr,$40 | spend 80
             lda <ifr | anda #$40 | sta ,u+"
        ))[0]
    };
    assert_eq!(flag_after_switching(3, "nop"), 0);
    assert_eq!(flag_after_switching(4, "nop"), 0);
    assert_eq!(flag_after_switching(5, "nop"), 0x40);
    assert_eq!(flag_after_switching(4, "put t1ch,0 | spend 80"), 0x40);

    let read_pb7 = "lda <orb | anda #$80 | sta ,u+ | nop |".repeat(6);
    let levels = output(&format!(
        "put t1cl,4 | put t1ch,0 | put acr,$C0 | {read_pb7}"
    ));
    assert_eq!(levels, [0x80; 6]);
}

#[test]
fn a_free_running_timer_runs_on_in_a_state_that_does_not_say_whether_it_is_spent() {
    let body = "put acr,$40 | put t1cl,50 | put t1ch,0 | spend 1600
                put ifr,$40 | spend 80 | lda <ifr | sta ,u+";
    let mut running = console(body);
    running.run(1000);
    let json = serde_json::to_string(&running.state()).unwrap();
    let as_released = json.replace("\"spent\":false,", "");
    assert_ne!(as_released, json);

    let state = serde_json::from_str(&as_released).unwrap();
    let mut loaded = Console::from_state(running.rom(), &[0; BIOS_SIZE], state).unwrap();
    assert_eq!(finish(&mut loaded), [0x40]);
}

#[test]
fn a_latch_written_in_the_expiry_cycle_is_used_by_that_reload() {
    for acr in [0x00, 0x40] {
        let count_after_writing = |count, latch| {
            output(&format!(
                "put acr,{acr} | put t1cl,{count} | put t1ch,0 | put {latch},100
                 ldd <t1cl | std ,u++"
            ))
        };
        assert_eq!(count_after_writing(4, "t1ll"), [97, 0]);
        assert_eq!(count_after_writing(4, "t1lh"), [1, 100]);
        assert_eq!(count_after_writing(5, "t1ll"), [98, 0]);
        // A cycle too late: the old count runs out once more first.
        assert_eq!(count_after_writing(3, "t1ll"), [0xFF, 0]);
    }
}

#[test]
fn a_flag_cleared_in_the_expiry_cycle_ends_up_set() {
    for (timer, flag, clear) in [
        ("t1", 0x40, "put ifr,$40"),
        ("t1", 0x40, "nop | lda <t1cl"),
        ("t1", 0x40, "put t1lh,9"),
        ("t1", 0x40, "put t1ch,9"),
        ("t2", 0x20, "put ifr,$20"),
        ("t2", 0x20, "nop | lda <t2cl"),
        ("t2", 0x20, "put t2ch,9"),
    ] {
        let flags = |count| {
            output(&format!(
                "put {timer}cl,{count} | put {timer}ch,0 | {clear} | lda <ifr | sta ,u+"
            ))
        };
        assert_eq!([flags(3), flags(4)], [[0], [flag]], "{clear}");
    }
}

#[test]
fn timer_2_counts_once_more_after_it_is_switched_to_pulses() {
    // It reads 95 in the cycle of the switch.
    let body = "put t2cl,100 | put t2ch,0 | put acr,$20 | spend 80 | lda <t2cl | sta ,u+";
    assert_eq!(output(body), [94]);
}

#[test]
fn timer_2_can_count_pulses_on_pb6() {
    let pulse = "put ddrb,$DF | put ddrb,$9F | lda <ifr | sta ,u+ |".repeat(3);
    assert_eq!(
        output(&format!(
            "put acr,$20 | put t2cl,3 | put t2ch,0 | spend 80 | {pulse}"
        )),
        [0, 0, 0x20]
    );
}

#[test]
fn the_enable_register_sets_and_clears_by_its_top_bit_and_gates_the_summary_flag() {
    let body =
        "put t2cl,0 | put t2ch,0 | put ier,$E0 | put ier,$40 | lda <ier | ldb <ifr | std ,u++
                put ifr,$20 | lda <ifr | sta ,u+";
    assert_eq!(output(body), [0xA0, 0xA0, 0]);
}

#[test]
fn a_byte_takes_18_cycles_to_shift_out_and_comes_round_again() {
    let flags_after = |wait| {
        output(&format!(
            "put sr,$A5 | {wait} | lda <ifr | ldb <sr | std ,u++"
        ))
    };
    assert_eq!(flags_after("mul | nop"), [0, 0xA5]);
    assert_eq!(flags_after("mul | brn *"), [4, 0xA5]);
}

#[test]
fn shifting_in_takes_the_level_of_cb2() {
    for (acr, pcr, byte) in [(0x08, 0xEE, 0xFF), (0x08, 0xCE, 0), (0x04, 0xEE, 0xFF)] {
        let body = format!(
            "put pcr_,{pcr} | put acr,{acr} | put sr,$5A | spend 80 | lda <ifr | ldb <sr | std ,u++"
        );
        assert_eq!(output(&body), [4, byte]);
    }
}

#[test]
fn nothing_clocks_the_external_modes() {
    for acr in [0x00, 0x0C, 0x1C] {
        assert_eq!(
            output(&format!(
                "put acr,{acr} | put sr,$5A | spend 800 | lda <ifr | ldb <sr | std ,u++"
            )),
            [0, 0x5A]
        );
    }
}

#[test]
fn timer_2_sets_the_shift_rate_and_the_free_running_mode_repeats() {
    // A bit lasts 2 x (3 + 2) cycles, and the beam is at rest, so each lit pair of bits is a dot of
    // 20 cycles.
    let dots = |acr| -> Vec<f32> {
        let body = format!("put t2cl,3 | put acr,{acr} | put sr,$C0 | spend 200 | put acr,$98");
        strokes(&body).iter().map(|dot| dot.rest_before).collect()
    };
    assert_eq!(dots(0x94), [20.0]);
    assert_eq!(dots(0x90), [20.0; 3]);
}

#[test]
fn button_4_of_the_second_controller_strobes_ca1_and_latches_port_a() {
    let mut console = console(
        "put acr,1 | put ora,$11 | wait: lda <ifr | beq wait | put $D00F,$22
         sta ,u+ | lda <ora | ldb <ora | std ,u++ | lda <ifr | sta ,u+",
    );
    console.run(1000);
    console.set_controllers([Controller::REST, Controller::button(4)]);
    assert_eq!(finish(&mut console), [0x22, 0x11, 0x22, 0]);
}

#[test]
fn ram_and_the_via_are_mirrored_and_both_answer_at_d800() {
    let body = "lda #7 | sta $CD00 | sta $D7F6 | ldb $C900 | lda <t1ll | std ,u++
                lda #9 | sta $D906 | ldb $C906 | lda <t1ll | std ,u++";
    assert_eq!(output(body), [7, 7, 9, 9]);
}
