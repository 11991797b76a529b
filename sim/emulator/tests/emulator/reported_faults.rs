//! Each kind of fault that users of other Vectrex emulators report, where it concerns the core.

use vectrex_emulator::{BIOS_SIZE, Banking, Console, Controller, Options};

use crate::{console, finish, output, program, samples, strokes, waves};

/// The program at the start of each bank, and the bank's number at `marker` within it.
fn banked_output(
    body: &str,
    bank_size: usize,
    banks: usize,
    marker: usize,
    banking: Option<Banking>,
) -> Vec<u8> {
    let code = program(body).image;
    let bank = |number: usize| {
        let mut bank = code.clone();
        bank.resize(bank_size, 0xFF);
        bank[marker] = number as u8;
        bank
    };
    let mut options = Options::default();
    options.banking = banking;
    finish(
        &mut Console::new(
            &(0..banks).flat_map(bank).collect::<Vec<_>>(),
            &[0; BIOS_SIZE],
            &options,
        )
        .unwrap(),
    )
}

const SWITCH_BY_PB6: &str =
    "lda $7000 | sta ,u+ | put ddrb,$DF | lda $7000 | sta ,u+ | put orb,$C1 | lda $7000 | sta ,u+";

#[test]
fn blanking_through_the_pcr_draws_with_the_shift_register_off() {
    let drawn = strokes(
        "put acr,0 | put ora,10 | put pcr_,$EE | put orb,$01 | spend 80 | put orb,$81 | spend 24 | \
         put pcr_,$CE",
    );
    assert_eq!((drawn.len(), drawn[0].to.x), (1, 10 * (3 + 80 + 6)));
}

#[test]
fn unusual_via_modes_and_stray_writes_stop_nothing() {
    let body = "put acr,$B6 | put sr,$55 | ldx #0 | stray: stb ,x | leax 61,x | cmpx #$C700 | \
                blo stray | stb $F000
                every: stb <acr | stb <pcr_ | stb <sr | stb <t1ch | stb <ddrb | stb <orb | \
                stb <ora | incb | bne every
                lda 0 | ldb $F000 | std ,u++";
    assert_eq!(output(body), [0x10, 0]);
}

#[test]
fn a_small_rom_may_do_what_it_likes_with_pb6() {
    assert_eq!(
        banked_output(SWITCH_BY_PB6, 0x8000, 1, 0x7000, None),
        [0, 0, 0]
    );
}

#[test]
fn a_64k_rom_starts_in_its_upper_bank_and_follows_the_pin() {
    assert_eq!(
        banked_output(SWITCH_BY_PB6, 0x8000, 2, 0x7000, None),
        [1, 0, 1]
    );
    assert_eq!(
        banked_output(SWITCH_BY_PB6, 0x8000, 2, 0x7000, Some(Banking::Flat)),
        [0, 0, 0]
    );
}

#[test]
fn a_48k_rom_loads_whole() {
    assert_eq!(
        banked_output("lda $BFFE | ldb $BFFF | std ,u++", 0xC000, 1, 0xBFFF, None),
        [0xFF, 0]
    );
}

#[test]
fn a_256k_rom_takes_its_second_bank_line_from_irq() {
    let look = "lda $BFFF | sta ,u+";
    let body = format!(
        "{look} | put ddrb,$DF | {look} | put ier,$C0 | put t1cl,20 | put t1ch,0 | {look} | \
         spend 24 | {look}
         put ddrb,$9F | {look} | lda <t1cl | {look} | fcb $14"
    );
    assert_eq!(
        banked_output(&body, 0x10000, 4, 0xBFFF, None),
        [3, 2, 2, 0, 1, 3]
    );
}

#[test]
fn a_flat_rom_that_was_padded_to_a_chip_is_not_taken_for_banked() {
    let mut rom = b"g GCE 2026\x80".to_vec();
    for size in [0x10000, 0x20000, 0x40000] {
        rom.resize(size, 0xFF);
        assert_eq!(Banking::detect(&rom), Banking::Flat);
    }
    rom[0xC880] = 0;
    assert_eq!(Banking::detect(&rom[..0xC900]), Banking::Flat);
    assert_eq!(Banking::detect(&rom[..0x8000].repeat(2)), Banking::TwoBanks);
}

#[test]
fn samples_through_the_dac_are_heard() {
    // Each half of the wave is 6 + 3 + 736 + 3 or 6 + 3 + 736 cycles.
    let body =
        "put orb,$86 | again: put ora,100 | spend 736 | put ora,-100 | spend 736 | bra again";
    assert!(waves(&samples(body, 1_500_000)).abs_diff(1_500_000 / 1493) <= 1);
}

#[test]
fn no_buzz_remains_from_a_held_level_an_inaudible_tone_or_a_finished_envelope() {
    for body in [
        "hold 3,127 | psg 7,$3F | psg 8,15",
        "psg 0,1 | psg 7,$3E | psg 8,15",
        "psg 0,90 | psg 8,16 | psg 12,1 | psg 13,0",
    ] {
        let loudest = samples(body, 750_000)[12_000..]
            .iter()
            .map(|sample| sample.unsigned_abs())
            .max()
            .unwrap();
        assert!(loudest < 20, "{body}: {loudest}");
    }
}

#[test]
fn text_has_2_cycles_to_a_dot() {
    // 21 cycles with the load, which leaves a gap of 3.
    let character = "put sr,$B0 | mul | nop | nop |";
    let drawn = strokes(&format!(
        "put ora,80 | put t1cl,200 | put t1ch,0 | spend 16 | {}",
        character.repeat(2)
    ));
    let spans: Vec<_> = drawn
        .iter()
        .map(|stroke| [stroke.from.x, stroke.to.x].map(|x| (x - drawn[0].from.x) / 80))
        .collect();
    assert_eq!(spans, [[0, 2], [4, 8], [21, 23], [25, 29]]);
}

#[test]
fn sticks_are_analog_and_not_inverted() {
    // For each axis, find the lowest DAC value that it is not above.
    let axis = |select: u8| {
        format!(
            "put orb,{select} | ldb #127 | up{select}: incb | stb <ora | lda <orb | bita #$20 | \
             bne up{select} | stb ,u+ |"
        )
    };
    let mut console = console(&[0x81, 0x83, 0x85, 0x87].map(axis).concat());
    console.set_controllers([
        Controller::RIGHT.with(Controller::DOWN),
        Controller {
            x: -37,
            y: 64,
            buttons: 0,
        },
    ]);
    assert_eq!(
        finish(&mut console),
        [127, -128, -37, 64].map(|value: i8| value as u8)
    );
}

#[test]
fn buttons_read_low_unless_the_port_is_an_output() {
    let read =
        "psg 14,$FF | put ddra,0 | put orb,$89 | lda <ora | sta ,u+ | put orb,$81 | put ddra,$FF";
    let mut console = console(&format!("{read} | psg 7,$40 | {read}"));
    console.set_controllers([Controller::button(1), Controller::button(3)]);
    assert_eq!(finish(&mut console), [0b1011_1110, 0xFF]);
}

#[test]
fn reading_past_the_rom_gives_a_byte_that_ends_a_vector_list() {
    assert_eq!(output("lda $7FFF | ldb $C000 | std ,u++"), [0x01, 0xFF]);
}
