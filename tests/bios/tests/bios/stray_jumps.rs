//! A cartridge that goes where the free BIOS has nothing for it is told where it went.

use vectrex_emulator::FRAME_CYCLES;
use vectrex_harness::{Controller, LockUp, Session};

use crate::cases::build;
use crate::entries::ENTRIES;

const CODE: u16 = 0xC900;

fn cartridge(code: &str) -> Vec<u8> {
    build(&format!(" include \"head.inc\"\n{code}"))
}

fn played(rom: &[u8]) -> Session {
    let mut session = Session::new(rom, rotor_cart::BIOS).unwrap();
    session.boot().unwrap();
    session.run_frames(20);
    session
}

fn lock_up(rom: &[u8]) -> Option<LockUp> {
    played(rom).lock_up()
}

#[test]
fn an_interrupt_that_returns_into_the_bios_is_no_stray_jump() {
    for back in ["rti", "puls cc,a,b,dp,x,y,u,pc"] {
        // Timer 1 interrupts every 1,000 cycles, nearly always in Delay_b.
        let session = played(&cartridge(&format!(
            " clr $C880
 lda #$7E
 ldx #handler
 sta $CBF8
 stx $CBF9
 lda #$40
 sta $D00B
 lda #$C0
 sta $D00E
 ldd #$E803
 std $D004
 andcc #$EF
again ldb #$7F
 jsr $F57A
 bra again
handler lda $D004
 lda 10,s
 cmpa #$F0
 blo back
 sta $C880
back {back}"
        )));
        let interrupted_page = session.console().ram()[0x80];
        assert!(interrupted_page >= 0xF0, "{back}");
        assert_eq!(session.stray_jump(), None, "{back}");
    }
}

#[test]
fn the_bundled_games_make_no_stray_jump() {
    for game in rotor_cart::GAMES {
        let mut session = played(game.rom);
        for _ in 0..20 {
            session.tap(Controller::button(4));
        }
        assert_eq!(session.stray_jump(), None, "{}", game.name);
    }
}

#[test]
fn a_jump_to_any_address_of_the_built_in_game_that_is_no_entry_names_that_address() {
    let mut booted = Session::new(&cartridge(" jmp $C900"), rotor_cart::BIOS).unwrap();
    booted.boot().unwrap();
    for address in 0xE000..0xF000u16 {
        let [high, low] = address.to_be_bytes();
        let mut session = booted.clone();
        session.console_mut().poke(CODE, &[0xBD, high, low]);
        session.run_to(20, |_| false);

        let is_entry = ENTRIES.iter().any(|entry| entry.address == address);
        let expected = (!is_entry).then_some(LockUp::MissingEntry(address));
        assert_eq!(session.lock_up(), expected, "${address:04X}");
    }
}

#[test]
fn the_console_alone_halts_if_the_built_in_game_is_started() {
    let mut rig = crate::rig();
    assert!(rig.try_call(0xE000, FRAME_CYCLES).is_none());
    assert_eq!(rig.registers().pc, 0xE001);
}

#[test]
fn a_jump_into_the_middle_of_a_bios_routine_is_named_if_it_ends_in_a_halt() {
    // The RTS that ends DP_to_D0, with the address of a halt on the stack.
    let rom = cartridge(" ldx #$E010\n pshs x\n jmp $F1AE");
    assert_eq!(lock_up(&rom), Some(LockUp::MissingEntry(0xF1AE)));
}

#[test]
fn a_timers_routine_may_return_into_the_built_in_game() {
    for back in ["rts", "pshs a\n puls a,pc"] {
        let rom = cartridge(&format!(
            " ldx #fired\n stx $C89D\n inc $C89C\n jsr $EAF0\n fcb $14\nfired {back}"
        ));
        let after_the_call = rom.iter().rposition(|&byte| byte == 0x14).unwrap() as u16;
        assert_eq!(lock_up(&rom), Some(LockUp::IllegalOpcode(after_the_call)));
    }
}

#[test]
fn a_console_that_has_run_unwatched_is_not_taken_to_have_jumped() {
    let rom = cartridge("again jsr $EACF\n bra again");
    let mut session = Session::new(&rom, rotor_cart::BIOS).unwrap();
    session.boot().unwrap();
    session.run_to(100, |probe| probe.registers().pc == 0xEACF);
    // Back from the first routine that it calls.
    while session.console().registers().pc != 0xEAD2 {
        session.console_mut().run(1);
    }
    session.next_frame();
    assert_eq!(session.lock_up(), None);
}

#[test]
fn a_rom_that_is_cut_short_is_not_blamed_on_the_system_rom() {
    let code = "again jsr $F192\n jsr draw\n bra again\ndraw jsr $F2A9\n jsr $EACF\n rts";
    let (header, whole) = (cartridge(""), cartridge(code));
    assert_eq!(lock_up(&whole), None);
    for length in header.len()..whole.len() {
        let session = played(&whole[..length]);
        assert_eq!(session.stray_jump(), None, "{length} bytes");

        let cause = session.lock_up();
        assert!(
            matches!(cause, Some(LockUp::PastRom(_))),
            "{length} bytes: {cause:?}"
        );
    }
}

#[test]
fn running_off_the_end_of_the_ram_is_not_blamed_on_the_system_rom() {
    let rom = cartridge(" lda #$12\n sta $CFFF\n jmp $CFFF");
    assert_eq!(lock_up(&rom), Some(LockUp::PastRam));
}
