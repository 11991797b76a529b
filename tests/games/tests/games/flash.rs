//! Boards on which PB6 chooses a bank, as on flash cartridges.

use std::ops::ControlFlow;

use rotor_game_tests::mame::{Mame, SECOND};
use rotor_game_tests::{Cabinet, TestCabinet, bios, project};
use rotor_rom::{Edition, Style};
use vectrex_compiler::{InMemory, Memory};
use vectrex_harness::emulator::{Banking, Observer, Probe};
use vectrex_harness::{Controller, Options, Session};

const BANK: usize = 0x8000;

fn padded(rom: &[u8]) -> Vec<u8> {
    let mut bank = rom.to_vec();
    bank.resize(BANK, 0xFF);
    bank
}

/// In the bank that shows at the start, with the other one erased.
fn one_copy(rom: &[u8]) -> Vec<u8> {
    [padded(&[]), padded(rom)].concat()
}

/// Notes whether PB6 was ever low.
#[derive(Default)]
struct BankWatch {
    saw_bank_0: bool,
}

impl Observer for BankWatch {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        self.saw_bank_0 |= probe.bank() == Some(0);
        ControlFlow::Continue(())
    }
}

/// Whether it reaches its title and plays on, and whether it touches PB6.
fn try_on_banked_board(image: &[u8]) -> (bool, bool) {
    let mut options = Cabinet::with_noise(Options::default());
    options.banking = Some(Banking::TwoBanks);
    let mut session = Session::with_options(image, &bios().unwrap(), &options).unwrap();
    session.boot().unwrap();

    let mut watch = BankWatch::default();
    let mut has_title = false;
    for frame in 0..300 {
        let is_pressing = frame > 50 && frame % 20 == 0;
        session.hold(if is_pressing {
            Controller::button(4)
        } else {
            Controller::REST
        });
        session.run_until(u64::MAX, Some(&mut watch));
        has_title |= frame == 50 && session.texts().count() > 0;
    }
    (has_title && !session.strokes().is_empty(), watch.saw_bank_0)
}

#[test]
fn a_game_needs_a_copy_in_each_bank() {
    for game in rotor_cart::GAMES {
        assert_eq!(
            try_on_banked_board(&one_copy(game.rom)),
            (false, true),
            "{}",
            game.name
        );
        assert_eq!(
            try_on_banked_board(&padded(game.rom).repeat(2)),
            (true, true),
            "{}",
            game.name
        );
    }
}

fn plays_without_pb6(game: &str) {
    let rom = rotor_game_tests::build(game, Style::default(), Edition::NoSaveChip).unwrap();

    assert_eq!(
        try_on_banked_board(&one_copy(&rom.image)),
        (true, false),
        "{game}"
    );
    Cabinet::start(&rom.image, Options::default()).unwrap();
}

#[test]
fn a_build_with_no_save_chip_needs_only_one() {
    plays_without_pb6("numeris");
}

#[test]
#[ignore = "compiles every game"]
fn slow_every_game_builds_with_no_save_chip() {
    for game in rotor_cart::GAMES {
        plays_without_pb6(game.name);
    }
}

/// The compiler's own test of calls between banks, which checks itself.
#[test]
#[ignore = "needs MAME"]
fn mame_follows_compiled_calls_between_banks() {
    let programs = project("tests/compiler/programs");
    let mut files = InMemory::default();
    for name in ["banks.c", "check.h"] {
        files.insert(name, std::fs::read(programs.join(name)).unwrap());
    }
    files.insert(
        "main.c",
        "#define main test\n#include \"banks.c\"\n#undef main\n#include <vectrex.h>\n\
         unsigned passes, failed_line;\n\
         int main(void) { for (;;) {\n\
             Wait_Recal(); Intensity_5F(); Moveto_d(9, 9);\n\
             failed_line |= test(); passes++; } }",
    );
    let options = vectrex_compiler::Options {
        memory: Memory::BANKED_CARTRIDGE,
        ..Default::default()
    };
    let built = vectrex_compiler::build(&["main.c".into()], &options, &files).unwrap();

    let mut mame = Mame::with_rom(&built.image, &built.symbols).unwrap();
    mame.wait(16 * SECOND).unwrap();
    let before = mame.word("passes").unwrap();
    mame.wait(2 * SECOND).unwrap();
    assert!((99..=101).contains(&(mame.word("passes").unwrap() - before)));
    assert_eq!(mame.word("failed_line").unwrap(), 0);
}
