//! The 1-Wire EEPROMs, driven by a program with the data sheets' timings.

use vectrex_emulator::{Console, Options, SaveChip};

use crate::{console_with, finish};

/// `reset` stores the line's level during the presence pulse; `exchange` sends B and returns what
/// the line carried.
const DRIVER: &str = "
    bra start
    reset: put ddrb,$DF | spend 760 | put ddrb,$9F | spend 96 | lda <orb | anda #$40 | sta ,u+ | \
    spend 640 | rts
    exchange: ldy #8
    slot: put ddrb,$DF | lsrb | bcc sample | put ddrb,$9F
    sample: lda <orb | anda #$40 | asla | pshs a | orb ,s+ | spend 72 | put ddrb,$9F | leay -1,y | \
    bne slot | rts
    start: nop";

fn send(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|byte| format!("ldb #{byte} | jsr exchange |"))
        .collect()
}

fn receive(count: usize) -> String {
    "ldb #$FF | jsr exchange | stb ,u+ |".repeat(count)
}

/// A reset, "skip ROM" and a memory command.
fn command(bytes: &[u8]) -> String {
    format!("jsr reset | leau -1,u | {}{}", send(&[0xCC]), send(bytes))
}

fn with_chip(chip: Option<SaveChip>, body: &str) -> Console {
    let mut options = Options::default();
    options.save_chip = chip;
    console_with(&format!("{DRIVER} | {body}"), &options)
}

fn write_row() -> String {
    command(&[0x0F, 0x10, 0, 1, 2, 3, 4, 5, 6, 7, 8]) + &command(&[0x55, 0x10, 0, 7])
}

#[test]
fn only_a_chip_answers_a_reset_and_it_names_its_family() {
    let body = format!("jsr reset | {}{}", send(&[0x33]), receive(1));
    for (chip, expected) in [
        (None, [0x40, 0xFF]),
        (Some(SaveChip::Ds2431), [0, 0x2D]),
        (Some(SaveChip::Ds2430a), [0, 0x14]),
    ] {
        assert_eq!(finish(&mut with_chip(chip, &body)), expected);
    }
}

#[test]
fn a_ds2431_copies_a_row_and_reads_it_back() {
    let body = format!(
        "{} spend 15200 | {}{}{}",
        write_row(),
        receive(1),
        command(&[0xF0, 0x0F, 0]),
        receive(3)
    );
    let mut console = with_chip(Some(SaveChip::Ds2431), &body);
    assert_eq!(finish(&mut console), [0xAA, 0xFF, 1, 2]);
    assert_eq!(
        console.save_memory().unwrap()[0x10..0x19],
        [1, 2, 3, 4, 5, 6, 7, 8, 0xFF]
    );
}

#[test]
fn the_scratchpad_comes_back_with_its_address_status_and_crc() {
    let body = command(&[0x0F, 0x10, 0, 1, 2, 3, 4, 5, 6, 7, 8]) + &command(&[0xAA]) + &receive(13);
    // The CRC is CRC-16/MAXIM of the command and all that follows it, low byte first.
    assert_eq!(
        finish(&mut with_chip(Some(SaveChip::Ds2431), &body)),
        [0x10, 0, 7, 1, 2, 3, 4, 5, 6, 7, 8, 0xE6, 0x12]
    );
}

#[test]
fn a_ds2431_refuses_a_wrong_key_and_a_partial_row() {
    let wrong_key = command(&[0x0F, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8]) + &command(&[0x55, 8, 0, 7]);
    for body in [
        wrong_key,
        command(&[0x0F, 0, 0, 1, 2]) + &command(&[0x55, 0, 0, 0x21]),
    ] {
        let mut console = with_chip(Some(SaveChip::Ds2431), &body);
        finish(&mut console);
        assert_eq!(console.save_memory().unwrap(), [0xFF; 144]);
    }
}

#[test]
fn a_ds2430a_wraps_its_address_and_copies_on_its_key() {
    let write = command(&[0x0F, 31, 7, 9]) + &command(&[0x55, 0xA5]);
    let body = format!(
        "{write} spend 15200 | {}{}",
        command(&[0xF0, 31]),
        receive(3)
    );
    assert_eq!(
        finish(&mut with_chip(Some(SaveChip::Ds2430a), &body)),
        [7, 9, 0xFF]
    );
}

#[test]
fn a_power_cut_tears_only_the_row_that_is_being_programmed() {
    let mut console = with_chip(Some(SaveChip::Ds2431), &write_row());
    console.save_memory_mut().unwrap().fill(0x55);
    finish(&mut console);
    let torn = console.save_memory_after_power_cut(1).unwrap();
    assert!(torn[0x10..0x18] != [0x55; 8] && torn != console.save_memory().unwrap());
    assert!(
        torn[..0x10]
            .iter()
            .chain(&torn[0x18..])
            .all(|&byte| byte == 0x55)
    );
    console.run(15_000);
    assert_eq!(
        console.save_memory_after_power_cut(1).as_deref(),
        console.save_memory()
    );
}

#[test]
fn pulling_the_line_low_too_soon_starves_the_chip() {
    let mut console = with_chip(
        Some(SaveChip::Ds2431),
        &format!("{} jsr reset", write_row()),
    );
    finish(&mut console);
    assert_ne!(
        console.save_memory().unwrap()[0x10..0x18],
        [1, 2, 3, 4, 5, 6, 7, 8]
    );
}
