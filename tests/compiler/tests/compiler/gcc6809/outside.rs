//! Other people's projects, beside what gcc6809 makes of them.
//!
//! `GCC6809_PROJECTS` names a folder of projects. Each holds gcc6809's build as `gcc6809.bin`.
//! Where that does not do what the source says, `gcc6809-mended.bin` does.

use crate::support::bios;
use rotor_compiler_tests::{build_files, outside_folder};
use rotor_files::{Disk, Reader};
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use vectrex_asm::SymbolFile;
use vectrex_compiler::{Cartridge, Options, Project};
use vectrex_harness::emulator::{Observer, Probe};
use vectrex_harness::{Call, Controller, Session};
use vectrex_spec::entries::{Argument, entry};
use vectrex_spec::memory::{SYSTEM_ROM, VIA};

const FRAMES: u64 = 6000;

/// The VIA's port A, through which every coordinate, brightness and sound passes.
const DAC: u16 = VIA + 1;

struct Meter {
    /// Those of the cartridge's instructions, by their addresses.
    cycles: Vec<u64>,
    /// The address of the last instruction, and when it began.
    last: Option<(usize, u64)>,
    dac: Vec<u8>,
}

impl Observer for Meter {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let next = (probe.registers().pc.into(), probe.cycle());
        if let Some((address, start)) = self.last.replace(next)
            && let Some(cycles) = self.cycles.get_mut(address)
        {
            *cycles += probe.cycle() - start;
        }
        ControlFlow::Continue(())
    }

    fn write(&mut self, _cycle: u64, address: u16, value: u8) {
        if address == DAC {
            self.dac.push(value);
        }
    }

    fn watches_polling(&self) -> bool {
        true
    }
}

/// A call without the addresses in it, which differ between builds. What they lead to shows at the
/// DAC.
fn describe(call: &Call) -> String {
    let registers = call.registers;
    let mut text = call
        .name
        .map_or(format!("${:04X}", registers.pc), str::to_owned);
    for argument in entry(registers.pc).map_or(&[][..], |entry| entry.arguments) {
        match argument {
            Argument::A(_) => text += &format!(" {}", registers.a),
            Argument::B(_) => text += &format!(" {}", registers.b),
            Argument::D(_) | Argument::Pair => text += &format!(" ${:04X}", registers.d()),
            Argument::Prints(_) => text += &format!(" {:?}", call.texts),
            Argument::X(_) | Argument::Y(_) | Argument::U(_) | Argument::PairAtX => {}
        }
    }
    text
}

struct Played {
    /// For each frame, its calls, and last how often it wrote to the DAC.
    frames: Vec<Vec<String>>,
    dac: Vec<u8>,
    cycles: Vec<u64>,
}

impl Played {
    /// The mean for a frame.
    fn cycles_outside_bios(&self) -> u64 {
        self.cycles.iter().sum::<u64>() / FRAMES
    }

    /// The mean in the project's own assembly, which is the same whoever compiles its C. That is
    /// the code whose label is neither C's nor the runtime's.
    fn cycles_in_assembly(&self, cartridge: &Cartridge) -> u64 {
        let symbols: SymbolFile = cartridge.symbols.parse().unwrap();
        let mut addresses = HashSet::new();
        for symbol in symbols.symbols() {
            if !symbol.name.starts_with('_') && !symbol.name.starts_with("vx.") {
                let start = usize::from(symbol.address);
                addresses.extend(start..start + usize::from(symbol.size));
            }
        }
        let cycles = addresses
            .into_iter()
            .filter_map(|address| self.cycles.get(address));
        cycles.sum::<u64>() / FRAMES
    }
}

fn play(rom: &[u8], bios: &[u8]) -> Played {
    let mut session = Session::new(rom, bios).unwrap();
    session.boot().unwrap();
    session.record_calls(true);

    let mut random = fastrand::Rng::with_seed(7);
    let mut meter = Meter {
        cycles: vec![0; SYSTEM_ROM.into()],
        last: None,
        dac: Vec::new(),
    };
    let mut frames = Vec::new();
    for frame in 0..FRAMES {
        if frame % 12 == 0 {
            let sticks = [
                Controller::LEFT,
                Controller::RIGHT,
                Controller::UP,
                Controller::DOWN,
            ];
            let button = Controller::button(random.u8(1..=4));
            session.hold(sticks[random.usize(..sticks.len())].with(button));
        } else if frame % 12 == 8 {
            session.hold(Controller::REST);
        }
        session.run_until(u64::MAX, Some(&mut meter));

        let mut events: Vec<_> = session.calls().iter().map(describe).collect();
        events.push(format!("{} writes to the DAC so far", meter.dac.len()));
        frames.push(events);
    }

    Played {
        frames,
        dac: meter.dac,
        cycles: meter.cycles,
    }
}

fn first_difference(ours: &Played, theirs: &Played) -> Option<String> {
    let pairs = ours.frames.iter().zip(&theirs.frames);
    let (frame, (own, other)) = pairs.enumerate().find(|(_, (own, other))| own != other)?;
    let (own, other) = own.iter().zip(other).find(|(own, other)| own != other)?;
    Some(format!(
        "in frame {frame}, vxcc's has\n{own}\nand gcc6809's\n{other}"
    ))
}

fn build(folder: &Path) -> Cartridge {
    let project = Project::read(folder, &Disk).unwrap();
    let options = Options {
        dialect: project.dialect.expect("a project for gcc6809"),
        include_folders: project.include_folders,
        defines: project.defines,
        ..Options::default()
    };
    let built = build_files(&project.sources, &options);
    built.unwrap_or_else(|failure| panic!("{failure}"))
}

#[test]
#[ignore = "needs GCC6809_PROJECTS"]
fn outside_projects_do_what_gcc6809s_builds_do() {
    let projects = Disk
        .list_by_ending(&outside_folder("GCC6809_PROJECTS"), "")
        .unwrap();
    assert!(!projects.is_empty());

    println!("vxcc / gcc6809: bytes; cycles outside the BIOS; those without its own assembly");
    let mut totals = [[0; 2]; 3];
    let mut differences = Vec::new();
    for project in projects {
        let name = project.file_name().unwrap().display();
        let ours = build(&project);
        let theirs = std::fs::read(project.join("gcc6809.bin")).unwrap();
        let roms = [&ours.image, &theirs];
        let runs = roms.map(|rom| play(rom, bios()));

        let cycles = runs.each_ref().map(Played::cycles_outside_bios);
        let in_assembly = runs[0].cycles_in_assembly(&ours);
        let figures = [
            roms.map(|rom| rom.len() as u64),
            cycles,
            cycles.map(|all| all - in_assembly),
        ];
        print_row(&name.to_string(), figures);
        for (total, figure) in totals
            .as_flattened_mut()
            .iter_mut()
            .zip(figures.as_flattened())
        {
            *total += figure;
        }

        let mended = std::fs::read(project.join("gcc6809-mended.bin")).ok();
        let mended = mended.map(|rom| play(&rom, bios()));
        let expected = mended.as_ref().unwrap_or(&runs[1]);

        // A program that reads past the end of a list finds other bytes there in each build.
        let values = runs[0].dac.iter().zip(&expected.dac);
        let unequal = values.filter(|(own, other)| own != other).count();
        if unequal > 0 {
            println!(
                "{unequal} of its {} writes to the DAC differ",
                expected.dac.len()
            );
        }
        if let Some(difference) = first_difference(&runs[0], expected) {
            differences.push(format!("{name}: {difference}"));
        }
    }

    print_row("Together", totals);
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn print_row(name: &str, figures: [[u64; 2]; 3]) {
    let cells = figures
        .map(|[ours, theirs]| format!("{ours} / {theirs} = {:.2}", ours as f64 / theirs as f64));
    println!("| {name} | {} |", cells.join(" | "));
}
