//! A console that is stepped frame by frame and watched.

use std::ops::ControlFlow;

use vectrex_emulator::cpu::Activity;
use vectrex_emulator::{
    CLOCK_HZ, Console, Controller, Drawing, Observer, Options, Probe, Stop, Stroke,
};
use vectrex_spec::memory::SYSTEM_ROM;

use crate::symbols::Symbols;
use crate::watch::{Both, Watch};
use crate::{Call, Error, LockUp, StrayJump, Text};

/// The original BIOS takes 13 s, and longer if the title tune is long.
pub(crate) const LONGEST_BOOT: u64 = 60 * CLOCK_HZ;
/// How long [`Session::tap`] and a script's `press` keep an input down, and then up.
pub(crate) const TAP_FRAMES: u32 = 2;

/// The time that one picture took. It runs from one restart of the frame timer, inside
/// `Wait_Recal`, to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Counted from 1 at power-on.
    pub number: u64,
    /// Its whole length.
    pub cycles: u64,
    /// Cycles until `Wait_Recal` was called, recalibration included. Over 30,000, the frame is
    /// late. For a program that waits in its own way, this is the whole length.
    pub busy_cycles: u64,
    /// False until the BIOS has started the cartridge, and for the frame in which it does.
    pub booted: bool,
}

struct Breakpoint<F> {
    test: F,
    hit: bool,
}

impl<F: FnMut(Probe<'_>) -> bool> Observer for Breakpoint<F> {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        self.hit = (self.test)(probe);
        if self.hit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// A running cartridge. Cloning one is cheap, and saves playing to the same point again.
#[derive(Clone)]
pub struct Session {
    console: Console,
    pub(crate) symbols: Symbols,
    watch: Watch,
    /// The cycle at which the watch last saw the console.
    watched_until: u64,
    drawing: Drawing,
    frame: Frame,
    booted_before_frame: bool,
    calls: Vec<Call>,
}

impl From<Console> for Session {
    fn from(console: Console) -> Self {
        let mut session = Session {
            watch: Watch::new(&console),
            watched_until: console.cycle(),
            console,
            symbols: Symbols::default(),
            drawing: Drawing::Lit,
            frame: Frame::default(),
            booted_before_frame: false,
            calls: Vec::new(),
        };
        session.record_calls(true);
        session
    }
}

impl Session {
    /// Powers on, with the default [`Options`].
    pub fn new(rom: &[u8], bios: &[u8]) -> Result<Self, Error> {
        Self::with_options(rom, bios, &Options::default())
    }

    /// Powers on.
    pub fn with_options(rom: &[u8], bios: &[u8], options: &Options) -> Result<Self, Error> {
        Ok(Console::new(rom, bios, options)?.into())
    }

    /// Learns the names in a symbol file: the cartridge's, the BIOS's, or each in turn.
    pub fn add_symbols(&mut self, text: &str) -> Result<(), Error> {
        self.symbols.add(text)
    }

    /// The console, for its RAM, registers, picture and save chip.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The console, to poke it or take its sound. Time that it runs by itself is not watched.
    pub fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    /// Chooses what is kept of each frame. [`Drawing::Off`] keeps no BIOS calls either.
    pub fn set_drawing(&mut self, drawing: Drawing) {
        self.drawing = drawing;
        self.console.set_drawing(drawing);
        self.record_calls(drawing != Drawing::Off);
    }

    /// Chooses whether BIOS calls and printed text are kept. They are at first.
    pub fn record_calls(&mut self, on: bool) {
        self.watch.recording = on;
    }

    /// Presses the reset button.
    pub fn reset(&mut self) {
        self.console.reset();
        self.watch.reset();
        self.booted_before_frame = false;
    }

    /// Sets the first controller, which stays so until set again.
    pub fn hold(&mut self, controller: Controller) {
        self.console
            .set_controllers([controller, self.console.controllers()[1]]);
    }

    /// Holds the first controller so for two frames, and at rest for two. Returns the busiest of
    /// them.
    pub fn tap(&mut self, controller: Controller) -> Frame {
        self.hold(controller);
        let down = self.run_frames(TAP_FRAMES);
        self.hold(Controller::REST);
        busier(down, self.run_frames(TAP_FRAMES))
    }

    /// Runs to the end of the picture. Input that was set before is read in it, and drawn in it.
    pub fn next_frame(&mut self) -> Frame {
        self.run_until(u64::MAX, None);
        self.frame
    }

    /// Runs `count` frames, and returns the busiest.
    pub fn run_frames(&mut self, count: u32) -> Frame {
        (0..count)
            .map(|_| self.next_frame())
            .fold(Frame::default(), busier)
    }

    /// Like [`run_frames`](Self::run_frames), but faster: only the last frame's strokes and calls
    /// are collected.
    pub fn skip_frames(&mut self, count: u32) -> Frame {
        let (drawing, recording) = (self.drawing, self.watch.recording);
        self.set_drawing(Drawing::Off);
        let unseen = self.run_frames(count.saturating_sub(1));
        self.set_drawing(drawing);
        self.record_calls(recording);
        busier(unseen, self.run_frames(count.min(1)))
    }

    /// Runs until a picture ends, and returns its frame; or returns None at `cycle`, or when
    /// `observer` breaks.
    pub fn run_until(&mut self, cycle: u64, observer: Option<&mut dyn Observer>) -> Option<Frame> {
        if self.console.cycle() != self.watched_until {
            self.watch.lose_track();
        }
        let mut stop = match observer {
            Some(observer) => self
                .console
                .run_until(cycle, &mut Both(observer, &mut self.watch)),
            None => self.console.run_until(cycle, &mut self.watch),
        };
        if std::mem::take(&mut self.watch.wants_halt) {
            self.console.cpu_mut().lock_up();
            stop = self.console.run_until(cycle, &mut self.watch);
        }
        self.watched_until = self.console.cycle();
        (stop == Stop::Picture).then(|| self.end_frame())
    }

    fn end_frame(&mut self) -> Frame {
        let picture = self.console.picture();
        let busy_until = self.watch.waiting_since.take().unwrap_or(picture.end);
        self.frame = Frame {
            number: picture.number,
            cycles: picture.end.saturating_sub(picture.start),
            busy_cycles: busy_until.saturating_sub(picture.start),
            booted: std::mem::replace(&mut self.booted_before_frame, self.watch.booted),
        };
        std::mem::swap(&mut self.calls, &mut self.watch.calls);
        self.watch.calls.clear();
        self.frame
    }

    /// Runs until `test` holds before an instruction, and says whether it did so within `cycles`.
    pub fn run_to(&mut self, cycles: u64, test: impl FnMut(Probe<'_>) -> bool) -> bool {
        let end = self.console.cycle().saturating_add(cycles);
        let mut breakpoint = Breakpoint { test, hit: false };
        while self.run_until(end, Some(&mut breakpoint)).is_some() {}
        breakpoint.hit
    }

    /// Runs through the BIOS's title screen, and stops before the cartridge's first instruction.
    pub fn boot(&mut self) -> Result<(), Error> {
        let started = self.run_to(LONGEST_BOOT, |probe| probe.registers().pc < SYSTEM_ROM);
        started.then_some(()).ok_or(Error::Timeout(
            "the BIOS did not start the cartridge",
            LONGEST_BOOT,
        ))
    }

    /// Calls the routine at `address` with the registers as they are, and returns its cycles,
    /// without those of a JSR.
    pub fn call(&mut self, address: u16, most_cycles: u64) -> Result<u64, Error> {
        let (start, before) = (self.console.cycle(), *self.console.registers());
        let stack = before.s.wrapping_sub(2);
        self.console.poke(stack, &before.pc.to_be_bytes());
        let registers = &mut self.console.cpu_mut().registers;
        (registers.pc, registers.s) = (address, stack);
        let returned = self.run_to(most_cycles, |probe| {
            let now = probe.registers();
            now.pc == before.pc && now.s >= before.s
        });
        returned
            .then(|| self.console.cycle() - start)
            .ok_or(Error::Timeout("the routine did not return", most_cycles))
    }

    /// The last whole frame.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Whether the cartridge has run an instruction since power-on or reset.
    pub fn has_booted(&self) -> bool {
        self.watch.booted
    }

    /// The address of the opcode that has stopped the CPU for good, if one has.
    pub fn locked_up_at(&self) -> Option<u16> {
        (self.console.cpu().activity() == Activity::LockedUp)
            .then(|| self.console.registers().pc.wrapping_sub(1))
    }

    /// Why the CPU has stopped for good, if it has.
    ///
    /// Under the free BIOS, a session stops it at any jump into the built-in game's space that is
    /// not to an entry.
    pub fn lock_up(&self) -> Option<LockUp> {
        let address = self.locked_up_at()?;
        Some(self.watch.explain_lock_up(self.console.probe(), address))
    }

    /// The cartridge's first jump into the BIOS that was not to an entry. A return from an
    /// interrupt or from a routine does not count.
    pub fn stray_jump(&self) -> Option<StrayJump> {
        self.watch.first_stray_jump
    }

    /// The lit strokes of the last whole frame, in drawing order.
    pub fn strokes(&self) -> &[Stroke] {
        &self.console.picture().strokes
    }

    /// The cartridge's calls into the BIOS in the last whole frame.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// What those calls printed.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.calls.iter().flat_map(|call| &call.texts)
    }

    /// A call with its arguments decoded, and with names for the addresses among them.
    pub fn describe_call(&self, call: &Call) -> String {
        let mut text = String::new();
        call.write(&mut text, &self.symbols)
            .expect("a String takes any text");
        text
    }

    /// An address by name, as `main+12`, or else as `$0123`.
    pub fn describe(&self, address: u16) -> String {
        self.symbols.describe(address)
    }

    /// The source file and line of the instruction at `address`.
    pub fn source_line(&self, address: u16) -> Option<(&str, u32)> {
        self.symbols.line_at(address)
    }

    /// The address of a C variable or function, or of an assembly label.
    pub fn address_of(&self, name: &str) -> Result<u16, Error> {
        Ok(self.symbols.get(name)?.address)
    }

    /// The bytes of a variable or a table.
    pub fn variable(&self, name: &str) -> Result<Vec<u8>, Error> {
        let symbol = self.symbols.get(name)?;
        Ok(self.bytes(symbol.address, symbol.size.max(1)).collect())
    }

    pub(crate) fn bytes(&self, address: u16, count: u16) -> impl Iterator<Item = u8> {
        (0..count).map(move |offset| self.console.probe().peek(address.wrapping_add(offset)))
    }

    /// A variable of up to four bytes, as an unsigned number.
    pub fn value(&self, name: &str) -> Result<u32, Error> {
        match self.variable(name)? {
            bytes if bytes.len() <= 4 => Ok(bytes
                .iter()
                .fold(0, |value, &byte| (value << 8) | u32::from(byte))),
            bytes => Err(Error::Size(name.into(), bytes.len())),
        }
    }

    /// Overwrites the start of a variable. Numbers are big-endian.
    pub fn set_variable(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let symbol = self.symbols.get(name)?;
        if bytes.len() > symbol.size.max(1).into() {
            return Err(Error::Size(name.into(), symbol.size.into()));
        }
        self.console.poke(symbol.address, bytes);
        Ok(())
    }
}

pub(crate) fn busier(first: Frame, second: Frame) -> Frame {
    if second.busy_cycles > first.busy_cycles {
        second
    } else {
        first
    }
}
