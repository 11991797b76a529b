//! Big cartridges on the console, and in its tools.

use super::page;
use crate::support::{bios, build};
use vectrex_compiler::{Cartridge, Memory, Options};
use vectrex_harness::check::{Kind, Plan, check};
use vectrex_harness::emulator::Banking;
use vectrex_harness::{Controller, InstructionTrace, Player, Profile, Session, Step};

fn for_console(name: &str, source: &str, memory: Memory) -> Cartridge {
    let options = Options {
        memory,
        advice_is_error: true,
        warnings_are_errors: true,
        ..Options::default()
    };
    build(&[(name, source)], &options)
}

fn started(cartridge: &Cartridge, bios: &[u8]) -> Session {
    let mut session = Session::new(&cartridge.image, bios).unwrap();
    session.add_symbols(&cartridge.debug.to_string()).unwrap();
    session.boot().unwrap();
    session.run_frames(3);
    session
}

fn example(language: &str, memory: Memory) -> Cartridge {
    let page = page();
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    let (source, _) = rest.split_once("```").unwrap();
    for_console(&format!("rooms.{language}"), source, memory)
}

fn texts(session: &Session) -> Vec<&str> {
    session
        .texts()
        .map(|printed| printed.text.as_str())
        .collect()
}

#[test]
fn the_example_of_the_docs_plays_with_banks_and_at_48_kib() {
    for (memory, banking) in [
        (Memory::BANKED_CARTRIDGE, Banking::TwoBanks),
        (Memory::WIDE_CARTRIDGE, Banking::Flat),
    ] {
        let cartridge = example("c", memory);
        let mut session = started(&cartridge, bios());
        assert_eq!(session.console().banking(), banking);
        assert_eq!(texts(&session), ["THE ATTIC"]);
        session.tap(Controller::button(4));
        assert_eq!(texts(&session), ["THE CELLAR"]);
        session.tap(Controller::button(4));
        assert_eq!(texts(&session), ["THE ATTIC"]);
        assert_eq!(session.value("treasure").unwrap(), 42);

        let mut plan = Plan::default();
        plan.frames = Some(200);
        let report = check(&cartridge.image, bios(), &[], &plan).unwrap();
        assert_eq!(report.findings, []);

        let used = cartridge.banks.map(|banks| banks.used_bytes);
        assert_eq!(report.bank_bytes, used.map_or(Vec::new(), Vec::from));
        assert!(report.rom_bytes < 41_000);
    }

    let session = started(&example("asm", Memory::BANKED_CARTRIDGE), bios());
    assert_eq!(texts(&session), ["BANK 1", "BANK 0"]);
}

#[test]
fn the_tools_know_the_bank() {
    let cartridge = example("c", Memory::BANKED_CARTRIDGE);
    let mut session = started(&cartridge, bios());
    let cellar = session.address_of("visit_cellar").unwrap();
    assert_eq!(session.address_of("main").unwrap(), cellar);
    assert_eq!(session.bank_of("visit_cellar").unwrap(), Some(0));
    assert_eq!(session.bank_of("treasure").unwrap(), None);
    assert_eq!(session.describe(cellar), "main");
    assert_eq!(session.describe_in(Some(0), cellar), "visit_cellar");
    assert_eq!(
        session.source_line_in(Some(0), cellar),
        Some(("rooms.c", 22))
    );

    let script = "expect cellar_map[0] == 7\nexpect attic_map[7] == 42";
    let step = Player::new(script.parse().unwrap()).advance(&mut session);
    assert_eq!(step.unwrap(), Step::Done);

    // The symbol file has what shows at the start.
    assert!(cartridge.symbols.starts_with("vectrex-symbols 1\n"));
    assert!(cartridge.symbols.contains("_attic_map") && !cartridge.symbols.contains("_cellar_map"));

    session.hold(Controller::button(4));
    let mut lines = Vec::new();
    let mut traced = session.clone();
    let mut trace = InstructionTrace::new(&traced, &mut lines);
    traced.run_until(u64::MAX, Some(&mut trace));
    trace.finish().unwrap();
    let lines = String::from_utf8(lines).unwrap();
    assert!(lines.contains(&format!(" 0:{cellar:04X} visit_cellar ")));

    let mut profile = Profile::new(&session);
    session.run_until(u64::MAX, Some(&mut profile));
    profile.end_frame(&session);
    let routines = profile.routines();
    let named = |name| {
        routines
            .iter()
            .find(|routine| routine.name == name)
            .unwrap()
    };
    assert_eq!(
        (named("visit_cellar").bank, named("visit_cellar").calls),
        (Some(0), 1.0)
    );
    assert_eq!(named("main").bank, Some(1));
    assert_eq!(named("bank_switching").bank, None);
}

#[test]
fn a_finding_names_its_own_bank() {
    let source = "#include <vectrex.h>
        #pragma vx_bank 0
        void in_0(void) { *(volatile char *)1 = 0; Intensity_5F(); Dot_d(0, 0); }
        #pragma vx_bank 1
        void in_1(void) { *(volatile char *)1 = 0; Intensity_5F(); Dot_d(0, 0); }
        #pragma vx_bank both
        int main(void) { for (;;) { Wait_Recal(); in_0(); in_1(); } }";
    let cartridge = for_console("a.c", source, Memory::BANKED_CARTRIDGE);
    let mut plan = Plan::default();
    plan.frames = Some(5);
    let report = check(
        &cartridge.image,
        bios(),
        &[&cartridge.debug.to_string()],
        &plan,
    )
    .unwrap();

    let writes = report
        .findings
        .iter()
        .filter(|finding| finding.kind == Kind::RomWrite);
    let places: Vec<_> = writes
        .map(|at| (at.bank, at.function.as_deref(), at.line))
        .collect();
    assert_eq!(
        places,
        [
            (Some(0), Some("in_0"), Some(3)),
            (Some(1), Some("in_1"), Some(5))
        ]
    );
}

#[test]
fn a_finding_in_the_library_is_at_the_line_that_called_it() {
    let source = "#include <cmoc.h>
        #include <vectrex.h>
        #pragma vx_bank 0
        void spoil(void) { sprintf((char *)2, \"%u\", 7); }
        #pragma vx_bank 1
        int main(void) { for (;;) { Wait_Recal(); Intensity_5F();
            spoil();
            print_str_c(0, 100, \"OFF THE SCREEN\");
            Reset0Ref(); print_str_c(0, 0, \"OK\");
        } }";
    for memory in [Memory::CARTRIDGE, Memory::BANKED_CARTRIDGE] {
        let cartridge = for_console("a.c", source, memory);
        let mut plan = Plan::default();
        plan.frames = Some(5);
        let symbols = cartridge.debug.to_string();
        let report = check(&cartridge.image, bios(), &[&symbols], &plan).unwrap();

        let findings = report.findings.iter();
        let places: Vec<_> = findings
            .map(|at| (at.kind, at.file.as_deref().unwrap(), at.line.unwrap()))
            .collect();
        assert_eq!(
            places,
            [(Kind::RomWrite, "a.c", 4), (Kind::OffScreen, "a.c", 8)]
        );
        assert!(report.findings[0].message.starts_with("the library call"));
    }
}

fn bank_0_outlasts_the_bios(bios: &[u8]) {
    let source = "#include <vectrex.h>
        volatile char one = 1, passed;
        static const int8_t list[] = {1, 10, 0, 0, 10};
        void reset_by_a_jump(void) { Init_VIA(); }
        #pragma vx_bank 0
        const char mark[] = {0, 1};
        #define TRY(call) call; passed += mark[one];
        void try_all(void) {
            TRY(Init_VIA()) TRY(Init_OS()) TRY(reset_by_a_jump()) TRY(Wait_Recal())
            TRY(Read_Btns()) TRY(Joy_Digital()) TRY(Joy_Analog()) TRY(Intensity_5F())
            TRY(Moveto_d(1, 1)) TRY(Draw_VLc(list)) TRY(Dot_d(1, 1)) TRY(Reset0Ref())
            TRY(Print_Str_d(0, 0, \"ABC\\x80\")) TRY(Sound_Byte(8, 0)) TRY(Clear_Sound())
        }
        #pragma vx_bank 1
        const char other[200] = {9, 9};
        int main(void) {
            Moveto_d(other[one], 1);
            try_all();
            for (;;) Wait_Recal();
        }";
    let mut session = started(&for_console("a.c", source, Memory::BANKED_CARTRIDGE), bios);
    session.run_frames(5);
    assert_eq!(session.value("passed").unwrap(), 15);
    assert_eq!(session.console().probe().bank(), Some(1));
}

#[test]
fn bank_0_outlasts_the_free_bios() {
    bank_0_outlasts_the_bios(bios());
}

#[test]
#[ignore = "needs ROTOR_ORIGINAL_BIOS"]
fn original_bios_leaves_bank_0_showing() {
    let path = std::env::var_os("ROTOR_ORIGINAL_BIOS").expect("set ROTOR_ORIGINAL_BIOS");
    bank_0_outlasts_the_bios(&std::fs::read(path).unwrap());
}

#[test]
fn an_interrupt_may_come_at_any_point_of_a_switch() {
    let source = "#include <vectrex.h>
        volatile unsigned char one = 1, wrong, period;
        volatile unsigned ticks, rounds;
        #pragma vx_bank 0
        const char zeros[] = {0, 0};
        char in_0(void) { return zeros[one]; }
        #pragma vx_bank 1
        const char ones[] = {1, 1};
        char in_1(void) { return ones[one] - in_0(); }
        #pragma vx_bank both
        interrupt void tick(void) {
            VIA_port_b++; VIA_port_b--;
            wrong |= in_0() | (in_1() ^ 1);
            ticks++;
            VIA_t2_lo = period++; VIA_t2_hi = 1;
        }
        int main(void) {
            *(char *)0xCBF8 = 0x7E; *(void **)0xCBF9 = tick;
            VIA_int_enable = 0xA0;
            asm { andcc #$EF }
            for (;; rounds++) wrong |= in_0() | (in_1() ^ 1);
        }";
    let mut session = started(
        &for_console("a.c", source, Memory::BANKED_CARTRIDGE),
        bios(),
    );
    session.console_mut().run(2_000_000);
    assert!(session.value("ticks").unwrap() > 1000 && session.value("rounds").unwrap() > 1000);
    assert_eq!(session.value("wrong").unwrap(), 0);
}
