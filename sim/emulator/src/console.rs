//! The whole console, and the loop that runs it.

use std::ops::Range;

use crate::beam::Beam;
use crate::board::{Chips, MainBoard, Observed};
use crate::cpu::{Activity, Cpu, Registers};
use crate::memory::AddressSpace;
use crate::psg::Psg;
use crate::save_chip::Eeprom;
use crate::state::{State, v1};
use crate::wiring::Wiring;
use crate::{
    Banking, Controller, Drawing, Error, Observer, Picture, Probe, RAM_SIZE, SaveChip, random_bytes,
};

/// The BIOS never sets the seed of its random numbers, which stay at zero if it is zero.
const RANDOM_SEED: Range<u16> = 0xC87E..0xC880;

/// What differs between one cartridge or console and another. Start from the default and set
/// fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// None follows [`Banking::detect`].
    pub banking: Option<Banking>,
    /// The cartridge's save chip, which starts erased.
    pub save_chip: Option<SaveChip>,
    /// Fills RAM with noise at power-on. None gives zeros, except for a seed for the BIOS's random
    /// numbers.
    pub ram_seed: Option<u64>,
    /// Lets the beam creep while it is not zeroed, and zeroes it more slowly, as on a worn console.
    pub drift: bool,
}

/// Why [`Console::run_until`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The cycle was reached.
    Time,
    /// A picture has ended.
    Picture,
    /// The observer asked for it.
    Observer,
}

/// A Vectrex with a cartridge in it. A clone runs on exactly as the original does.
#[derive(Clone)]
pub struct Console {
    cpu: Cpu,
    board: MainBoard,
}

impl Console {
    /// Powers on. An empty `rom` is no cartridge.
    pub fn new(rom: &[u8], bios: &[u8], options: &Options) -> Result<Self, Error> {
        let mut memory = AddressSpace::new(
            rom,
            bios,
            options.banking.unwrap_or_else(|| Banking::detect(rom)),
        )?;
        match options.ram_seed {
            Some(seed) => memory.fill_ram(std::iter::repeat_with(random_bytes(seed))),
            None => {
                memory.fill_ram(std::iter::repeat(0));
                RANDOM_SEED.for_each(|address| memory.write_ram(address, 0x5B));
            }
        }
        let wiring = Wiring::new(Beam::new(options.drift), options.save_chip.map(Eeprom::new));
        let mut console = Console {
            cpu: Cpu::default(),
            board: MainBoard {
                memory,
                chips: Chips::new(wiring),
                deadline: 0,
            },
        };
        console.reset();
        Ok(console)
    }

    /// Presses the reset button. RAM keeps its contents.
    pub fn reset(&mut self) {
        let Chips {
            cycle, via, wiring, ..
        } = &mut self.board.chips;
        via.reset(*cycle, wiring);
        wiring.speaker.catch_up(*cycle, &mut wiring.psg);
        wiring.psg = Psg::default();
        self.board.catch_up();
        self.cpu.reset(&mut Observed {
            board: &mut self.board,
            observer: &mut (),
        });
    }

    /// Runs for `cycles`, and on to the end of the instruction.
    pub fn run(&mut self, cycles: u64) {
        let end = self.cycle().saturating_add(cycles);
        while self.run_until(end, &mut ()) != Stop::Time {}
    }

    /// Runs whole instructions until `cycle` is reached, a picture ends or the observer stops it.
    /// How a run is cut into calls makes no difference to it.
    pub fn run_until<O: Observer>(&mut self, cycle: u64, observer: &mut O) -> Stop {
        let Console { cpu, board } = self;
        let picture = board.chips.picture.number;
        board.deadline = 0;
        let bus = &mut Observed { board, observer };
        loop {
            if bus.board.chips.cycle >= bus.board.deadline {
                std::hint::cold_path();
                if let Some(stop) = plan(cpu, bus.board, cycle, picture) {
                    return stop;
                }
                if cpu.attend(bus) {
                    pass_idle_time(cpu, bus.board);
                    continue;
                }
            }
            if bus
                .observer
                .instruction(Probe {
                    registers: &cpu.registers,
                    board: bus.board,
                })
                .is_break()
            {
                return Stop::Observer;
            }
            cpu.execute(bus);
        }
    }

    /// Cycles since power-on.
    pub fn cycle(&self) -> u64 {
        self.board.chips.cycle
    }

    /// The last whole picture.
    pub fn picture(&self) -> &Picture {
        &self.board.chips.picture
    }

    /// Chooses what pictures hold from now on.
    pub fn set_drawing(&mut self, drawing: Drawing) {
        self.board.catch_up();
        self.board
            .chips
            .wiring
            .beam
            .set_drawing(2 * self.board.chips.cycle, drawing);
    }

    /// Starts or stops making samples. It is off at power-on. While it is on, they pile up until
    /// taken.
    pub fn set_sound(&mut self, on: bool) {
        let Chips { cycle, wiring, .. } = &mut self.board.chips;
        wiring.speaker.switch(*cycle, on, &mut wiring.psg);
    }

    /// The mono samples since the last call, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn take_samples(&mut self) -> Vec<i16> {
        let Chips { cycle, wiring, .. } = &mut self.board.chips;
        wiring.speaker.take_samples(*cycle, &mut wiring.psg)
    }

    /// Sets both controllers, which stay so until set again.
    pub fn set_controllers(&mut self, controllers: [Controller; 2]) {
        let Chips {
            cycle, via, wiring, ..
        } = &mut self.board.chips;
        wiring.controllers = controllers;
        // The second controller's button 4 also reaches CA1, for the light pen and the 3D imager.
        via.set_ca1(
            *cycle,
            wiring.psg.port(wiring.button_lines()) & 0x80 != 0,
            wiring,
        );
    }

    /// Both controllers.
    pub fn controllers(&self) -> [Controller; 2] {
        self.board.chips.wiring.controllers
    }

    /// The processor, for its registers and activity.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The processor, to set registers or to drive FIRQ and NMI. The VIA drives IRQ.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    /// The processor's registers.
    pub fn registers(&self) -> &Registers {
        &self.cpu.registers
    }

    /// The same view that an observer gets: memory, registers and the sound chip.
    pub fn probe(&self) -> Probe<'_> {
        Probe {
            registers: &self.cpu.registers,
            board: &self.board,
        }
    }

    /// $C800-$CBFF.
    pub fn ram(&self) -> &[u8] {
        self.board.memory.ram()
    }

    /// How the cartridge is wired: as the options said, or as was detected.
    pub fn banking(&self) -> Banking {
        self.board.memory.banking
    }

    /// The cartridge's whole ROM, as it was given.
    pub fn rom(&self) -> &[u8] {
        &self.board.memory.rom
    }

    /// Writes to RAM or the VIA from `address` up, as the CPU would but in no time.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.board.store(address.wrapping_add(offset as u16), byte);
        }
        self.board.catch_up();
    }

    /// The contents of the save chip, if there is one. A row that is being programmed already shows
    /// its new bytes.
    pub fn save_memory(&self) -> Option<&[u8]> {
        self.eeprom().map(|eeprom| &eeprom.memory[..])
    }

    /// The contents of the save chip, to load them.
    pub fn save_memory_mut(&mut self) -> Option<&mut [u8]> {
        self.board
            .chips
            .wiring
            .eeprom
            .as_mut()
            .map(|eeprom| &mut eeprom.memory[..])
    }

    /// What the save chip would hold if the power failed now. A row takes 10 ms to program, and in
    /// that time is torn: by `seed`, each of its bytes is old, new, erased or arbitrary.
    pub fn save_memory_after_power_cut(&self, seed: u64) -> Option<Vec<u8>> {
        let mut eeprom = self.eeprom()?.clone();
        eeprom.lose_power(self.cycle(), seed);
        Some(eeprom.memory)
    }

    fn eeprom(&self) -> Option<&Eeprom> {
        self.board.chips.wiring.eeprom.as_ref()
    }

    /// A copy of everything that changes.
    pub fn state(&self) -> State {
        let MainBoard { memory, chips, .. } = &self.board;
        State(v1::State {
            banking: memory.banking.into(),
            cpu: self.cpu.clone().into(),
            ram: memory.ram().to_vec(),
            chips: chips.clone().into(),
        })
    }

    /// The console that had this state, given the same ROMs.
    pub fn from_state(rom: &[u8], bios: &[u8], state: State) -> Result<Self, Error> {
        let State(stored) = state;
        let chips = Chips::from(stored.chips);
        if stored.ram.len() != RAM_SIZE || !chips.is_consistent() {
            return Err(Error::ImpossibleState);
        }

        let mut memory = AddressSpace::new(rom, bios, stored.banking.into())?;
        memory.fill_ram(stored.ram);
        let mut board = MainBoard {
            memory,
            chips,
            deadline: 0,
        };
        board.catch_up();
        Ok(Console {
            cpu: stored.cpu.into(),
            board,
        })
    }
}

/// Brings the board up to date, and either gives a reason to stop or works out how long the CPU can
/// be left alone.
fn plan(cpu: &mut Cpu, board: &mut MainBoard, end: u64, picture: u64) -> Option<Stop> {
    board.catch_up();
    board.end_overdue_picture();
    let Chips {
        cycle,
        via,
        picture_ends_by,
        ..
    } = &board.chips;
    if board.chips.picture.number != picture {
        return Some(Stop::Picture);
    }
    if *cycle >= end {
        return Some(Stop::Time);
    }
    cpu.set_irq(via.irq());
    board.deadline = end.min(*picture_ends_by);
    if via.interrupts_enabled() {
        board.deadline = board.deadline.min(via.next_event());
    }
    // Any instruction may unmask a waiting interrupt.
    if cpu.any_line_asserted() && cpu.activity() == Activity::Running {
        board.deadline = 0;
    }
    None
}

/// Nothing can wake a waiting CPU before the deadline.
fn pass_idle_time(cpu: &Cpu, board: &mut MainBoard) {
    if cpu.activity() != Activity::Running {
        board.chips.cycle = board.chips.cycle.max(board.deadline);
    }
    board.deadline = 0;
}
