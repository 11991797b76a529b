//! ROTOR on our CPU and on MAME's, instruction by instruction: every register and every cycle count
//! must agree.
//!
//! One difference is allowed, and checked each time. The 6522's data sheet sets a timer's flag N +
//! 1.5 cycles after it is loaded, so a read at N + 2 sees it. In MAME a read first sees it at N +
//! 4. A polling loop may therefore take another turn there, which leaves MAME a little later in the
//! frame.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Command;

use vectrex_emulator::cpu::Registers;
use vectrex_emulator::{Console, Controller, Observer, Options};

use crate::Folder;

/// From the end of the title screen into a level. MAME traces about 9 frames a second.
const FIRST_FRAME: u64 = 124;
const LAST_FRAME: u64 = 224;
const OUR_DELAY: u64 = 2;
const MAME_DELAY: u64 = 4;

const TIMER_1_LOW: u16 = 0xD004;
const TIMER_2_HIGH: u16 = 0xD009;
const FLAGS: u16 = 0xD00D;

fn trace_in_mame(
    folder: &Folder,
    rom: &[u8],
    seed: u16,
) -> impl Iterator<Item = (u64, Registers)> + use<> {
    folder.write("rotor.bin", rom);
    folder.write("roms/vectrex/exec_rom.bin", rotor_cart::BIOS);
    folder.write("trace.lua", include_str!("trace.lua"));
    let flags = "vectrex -noreadconfig -video none -sound none -nothrottle -skip_gameinfo \
                 -rompath roms -cart rotor.bin -seconds_to_run 20 -debug -debugger none \
                 -autoboot_script trace.lua";
    let mut mame = Command::new("mame");
    mame.env(
        "PATH",
        format!("{}:/usr/games", std::env::var("PATH").unwrap()),
    )
    .current_dir(folder.path(""));
    mame.env("SDL_VIDEODRIVER", "dummy")
        .env("SDL_AUDIODRIVER", "dummy")
        .args(flags.split_whitespace());
    mame.envs(
        [
            ("SEED", seed.into()),
            ("FIRST_FRAME", FIRST_FRAME),
            ("LAST_FRAME", LAST_FRAME),
        ]
        .map(|(name, value)| (name, value.to_string())),
    );
    let output = mame.output().expect("mame is not installed");
    let trace =
        File::open(folder.path("trace.txt")).unwrap_or_else(|_| panic!("no trace: {output:?}"));
    BufReader::new(trace).lines().map(|line| {
        let line = line.unwrap();
        let mut fields = line
            .split(' ')
            .map(|field| u64::from_str_radix(field, 16).unwrap());
        let cycle = fields.next().unwrap();
        let [a, b, x, y, u, s, pc, dp, cc] = std::array::from_fn(|_| fields.next().unwrap() as u16);
        (
            cycle,
            Registers {
                a: a as u8,
                b: b as u8,
                x,
                y,
                u,
                s,
                pc,
                dp: dp as u8,
                cc: cc as u8,
            },
        )
    })
}

/// What the last instruction did with the timers.
#[derive(Default)]
struct Timers {
    counts: [[u8; 2]; 2],
    loaded: Option<usize>,
    read: Option<u16>,
}

impl Observer for Timers {
    fn read(&mut self, _: u64, address: u16, _: u8) {
        self.read = self
            .read
            .or(Some(address).filter(|address| [FLAGS, TIMER_2_HIGH].contains(address)));
    }

    fn write(&mut self, _: u64, address: u16, value: u8) {
        if let offset @ (0 | 1 | 4 | 5) = usize::from(address.wrapping_sub(TIMER_1_LOW)) {
            self.counts[offset / 4][offset % 2] = value;
            self.loaded = (offset % 2 == 1).then_some(offset / 4);
        }
    }
}

fn step(console: &mut Console, timers: &mut Timers) -> (u64, Registers) {
    let pressed = console.picture().number % 12 < 3;
    console.set_controllers([
        if pressed {
            Controller::button(4)
        } else {
            Controller::REST
        },
        Controller::REST,
    ]);
    (timers.loaded, timers.read) = (None, None);
    console.run_until(console.cycle() + 1, timers);
    (console.cycle(), *console.registers())
}

/// Follows one side to the end of a BIT, BEQ loop, checking that it sees the flag exactly when it
/// is `due`.
fn finish_polling(
    mut state: (u64, Registers),
    due: u64,
    mut next: impl FnMut() -> (u64, Registers),
) -> (u64, Registers) {
    loop {
        let seen = state.1.cc & vectrex_emulator::cpu::flag::Z == 0;
        assert_eq!(
            seen,
            state.0 >= due,
            "the flag was due at {due}: {state:X?}"
        );
        if seen {
            return state;
        }
        next();
        state = next();
    }
}

#[test]
#[ignore = "needs MAME"]
fn mame_runs_rotor_with_the_same_registers_and_cycles() {
    let (folder, rom) = (Folder::new(), rotor_cart::GAMES[0].rom);
    let mut console = Console::new(rom, rotor_cart::BIOS, &Options::default()).unwrap();
    let mut mame = trace_in_mame(&folder, rom, console.probe().peek16(0xC87E));
    let (mut timers, mut ours) = (Timers::default(), (0, Registers::default()));
    while console.picture().number < FIRST_FRAME {
        ours = step(&mut console, &mut timers);
    }
    let mut theirs = mame.next().unwrap();
    let mut loaded_at = [[ours.0, theirs.0]; 2];
    let (mut instructions, mut late_flags) = (0, 0);
    while console.picture().number < LAST_FRAME {
        assert_eq!(
            ours.1,
            theirs.1,
            "after {instructions} instructions, in frame {}",
            console.picture().number
        );
        let before = (ours.0, theirs.0, ours.1.pc);
        (ours, theirs) = (step(&mut console, &mut timers), mame.next().unwrap());
        assert_eq!(
            ours.0 - before.0,
            theirs.0 - before.1,
            "cycles of the instruction at ${:04X}",
            before.2
        );
        instructions += 1;
        timers
            .loaded
            .inspect(|&timer| loaded_at[timer] = [ours.0, theirs.0]);
        match timers.read.filter(|_| ours.1 != theirs.1) {
            Some(FLAGS) => {
                let tested = if console.probe().peek(before.2) & 0x40 == 0 {
                    ours.1.a
                } else {
                    ours.1.b
                };
                let timer = usize::from(tested == 0x20);
                let due = loaded_at[timer]
                    .map(|cycle| cycle + u64::from(u16::from_le_bytes(timers.counts[timer])));
                ours = finish_polling(ours, due[0] + OUR_DELAY, || step(&mut console, &mut timers));
                theirs = finish_polling(theirs, due[1] + MAME_DELAY, || mame.next().unwrap());
                late_flags += 1;
            }
            Some(_) => {
                // The game has asked how much of the frame is left. Go on with MAME's answer.
                let lag = (theirs.0 - loaded_at[1][1]) - (ours.0 - loaded_at[1][0]);
                let difference = ours.1.a.abs_diff(theirs.1.a) + ours.1.b.abs_diff(theirs.1.b);
                assert!(
                    u64::from(difference) <= lag / 256 + 1,
                    "{ours:X?} {theirs:X?}"
                );
                (ours.1, console.cpu_mut().registers) = (theirs.1, theirs.1);
            }
            None => {}
        }
    }
    println!("{instructions} instructions agree; {late_flags} waits differ by MAME's later flag");
    assert!(instructions > 300_000);
}
