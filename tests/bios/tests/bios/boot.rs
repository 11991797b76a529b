//! From power-on to the cartridge.

use rotor_bios_tests::{CARTRIDGE, IDLE, Rig, STACK_TOP, via};
use vectrex_emulator::{FRAME_CYCLES, Options};

const BOOT_LIMIT: u64 = 150 * FRAME_CYCLES;

fn power_on(cartridge: &[u8]) -> Rig {
    let mut options = Options::default();
    options.ram_seed = Some(7);
    Rig::power_on(cartridge, rotor_cart::BIOS, &options)
}

#[test]
fn the_cartridge_starts_in_the_documented_state() {
    let mut rig = power_on(CARTRIDGE);
    let noise = rig.peek(0xC880, 0x350);
    assert!(rig.run_to(IDLE, BOOT_LIMIT));
    let r = *rig.registers();
    assert_eq!(
        (r.s, r.dp, r.cc & 0x50, r.d(), r.u, r.x, r.y),
        (STACK_TOP, 0xD0, 0x50, 1, IDLE - 1, 126, 0xFEE8)
    );
    let registers = [
        via::DDR_A,
        via::DDR_B,
        via::PORT_A,
        via::PORT_B,
        via::ACR,
        via::PCR,
        via::SCALE,
    ];
    assert_eq!(
        registers.map(|register| rig.via(register)),
        [0xFF, 0x9F, 0, 1, 0x98, 0xCC, 0x7F]
    );
    assert_eq!(rig.console.probe().psg_registers()[7..11], [0x3F, 0, 0, 0]);
    assert_eq!(rig.peek(0xCBEB, 7), b"     0\x80");
    assert_eq!(
        rig.peek(0xC880, 0x350),
        noise,
        "the cartridge's RAM was written"
    );
}

#[test]
fn the_high_score_survives_a_reset() {
    let mut rig = Rig::booted(rotor_cart::BIOS);
    rig.poke(0xCBEB, b"  1250");
    rig.console.reset();
    assert!(rig.run_to(IDLE, BOOT_LIMIT));
    assert_eq!(rig.peek(0xCBEB, 7), b"  1250\xFF");
}

#[test]
fn a_long_tune_and_a_long_title_do_not_delay_the_start() {
    let line = [&b"\xF8\x50\x20\x90"[..], &[b'W'; 20], b"\x80"].concat();
    let header = [&b"g GCE 2026\x80\xFE\x38"[..], &line.repeat(6), b"\0"].concat();
    let mut rig = power_on(&[&header[..], b"\x20\xFE"].concat());
    assert!(rig.run_to(header.len() as u16, BOOT_LIMIT));
    assert_eq!(rig.console.probe().psg_registers()[7..11], [0x3F, 0, 0, 0]);
}

#[test]
fn a_wrong_header_shows_a_message_and_never_starts() {
    for offset in [0, 5, 10] {
        let mut cartridge = CARTRIDGE.to_vec();
        cartridge[offset] ^= 1;
        let mut rig = power_on(&cartridge);
        assert!(!rig.run_to(IDLE, BOOT_LIMIT));
        assert!(rig.console.picture().strokes.len() > 100);
    }
}

#[test]
fn a_cartridge_that_tests_for_the_first_revision_finds_it() {
    assert_eq!(crate::rig().peek(0xFFA1, 1), [0x20]);
}

#[test]
fn a_frame_lasts_30_015_cycles() {
    // jsr Wait_Recal, then bra back to it.
    let mut rig = crate::rig();
    rig.poke(crate::DATA, &[0xBD, 0xF1, 0x92, 0x20, 0xFB]);
    rig.registers().pc = crate::DATA;
    rig.console.run(5 * FRAME_CYCLES);
    let picture = rig.console.picture();
    assert!(
        (picture.end - picture.start).abs_diff(30_015) <= 7,
        "{}",
        picture.end - picture.start
    );
}
