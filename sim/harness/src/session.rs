//! A console that is stepped frame by frame and watched.
//!
//! This file runs it. What a session knows by name, from its symbols, is in `names.rs`.

use std::ops::ControlFlow;

use vectrex_emulator::cpu::Activity;
use vectrex_emulator::{
    CLOCK_HZ, Console, Controller, Drawing, Observer, Options, Probe, Stop, Stroke,
};
use vectrex_spec::memory::SYSTEM_ROM;

use crate::frame::busier;
use crate::symbols::{Site, Symbols};
use crate::watch::{Watch, WithWatch};
use crate::{Call, Error, Frame, LockUp, StrayJump, Text};

/// The original BIOS takes 13 s, and longer if the title tune is long.
pub(crate) const LONGEST_BOOT: u64 = 60 * CLOCK_HZ;
/// How long [`Session::tap`] and a script's `press` keep an input down, and then up.
pub(crate) const TAP_FRAMES: u32 = 2;

/// A running cartridge. Cloning one is cheap, and saves playing to the same point again.
#[derive(Clone)]
pub struct Session {
    console: Console,
    pub(crate) symbols: Symbols,
    watch: Watch,
    /// The cycle at which the watch last saw the console.
    watched_until: u64,
    drawing: Drawing,
    /// The last whole frame.
    frame: Frame,
    /// Its calls. The watch collects those of the frame in progress.
    calls: Vec<Call>,
    /// Whether the cartridge had started when the frame in progress began.
    booted_before_frame: bool,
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
            calls: Vec::new(),
            booted_before_frame: false,
        };
        session.update_viewpoint();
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
        self.watch.records_calls = on;
    }

    /// Presses the reset button.
    pub fn reset(&mut self) {
        self.console.reset();
        self.watch.reset();
        self.booted_before_frame = false;
        self.update_viewpoint();
    }

    fn update_viewpoint(&mut self) {
        self.symbols.look_from(Site {
            bank: self.console.probe().bank(),
            address: self.watch.latest_in_rom(self.console.registers().pc),
        });
    }

    /// Sets the first controller, which stays so until set again.
    pub fn hold(&mut self, controller: Controller) {
        let [_, second] = self.console.controllers();
        self.console.set_controllers([controller, second]);
    }

    /// Holds the first controller so for two frames, and at rest for two. Returns the busiest of
    /// them.
    pub fn tap(&mut self, controller: Controller) -> Frame {
        self.hold(controller);
        let pressed = self.run_frames(TAP_FRAMES);

        self.hold(Controller::REST);
        let released = self.run_frames(TAP_FRAMES);
        busier(pressed, released)
    }

    /// Runs to the end of the picture. Input that was set before is read in it, and drawn in it.
    pub fn next_frame(&mut self) -> Frame {
        self.run_until(u64::MAX, None);
        self.frame
    }

    /// Runs `count` frames, and returns the busiest.
    pub fn run_frames(&mut self, count: u32) -> Frame {
        let mut busiest = Frame::default();
        for _ in 0..count {
            busiest = busier(busiest, self.next_frame());
        }
        busiest
    }

    /// Like [`run_frames`](Self::run_frames), but faster: only the last frame's strokes and calls
    /// are collected.
    pub fn skip_frames(&mut self, count: u32) -> Frame {
        let drawing = self.drawing;
        let records_calls = self.watch.records_calls;

        self.set_drawing(Drawing::Off);
        let unseen = self.run_frames(count.saturating_sub(1));

        self.set_drawing(drawing);
        self.record_calls(records_calls);
        let seen = self.run_frames(count.min(1));
        busier(unseen, seen)
    }

    /// Runs until a picture ends, and returns its frame; or returns None at `cycle`, or when
    /// `observer` breaks.
    pub fn run_until(&mut self, cycle: u64, observer: Option<&mut dyn Observer>) -> Option<Frame> {
        self.run_with(cycle, observer)
    }

    /// The same, with one indirect call less at each instruction.
    pub(crate) fn run_with<O: Observer + ?Sized>(
        &mut self,
        cycle: u64,
        observer: Option<&mut O>,
    ) -> Option<Frame> {
        if self.console.cycle() != self.watched_until {
            self.watch.lose_track();
        }

        let watch = &mut self.watch;
        let mut stop = match observer {
            Some(observer) => self
                .console
                .run_until(cycle, &mut WithWatch { observer, watch }),
            None => self.console.run_until(cycle, watch),
        };

        // An observer can only look, so the watch leaves it to us to stop the CPU. Time goes on.
        if std::mem::take(&mut self.watch.wants_halt) {
            self.console.cpu_mut().lock_up();
            stop = self.console.run_until(cycle, &mut self.watch);
        }
        self.watched_until = self.console.cycle();
        self.update_viewpoint();

        if stop != Stop::Picture {
            return None;
        }
        self.end_frame();
        Some(self.frame)
    }

    fn end_frame(&mut self) {
        let picture = self.console.picture();
        let busy_until = self.watch.waiting_since.take().unwrap_or(picture.end);
        self.frame = Frame {
            number: picture.number,
            cycles: picture.end.saturating_sub(picture.start),
            busy_cycles: busy_until.saturating_sub(picture.start),
            booted: self.booted_before_frame,
        };
        self.booted_before_frame = self.watch.booted;

        // Swapping lets the two lists keep their memory from frame to frame.
        std::mem::swap(&mut self.calls, &mut self.watch.calls);
        self.watch.calls.clear();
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
        let has_started = self.run_to(LONGEST_BOOT, |probe| probe.registers().pc < SYSTEM_ROM);
        if !has_started {
            return Err(Error::Timeout(
                "the BIOS did not start the cartridge",
                LONGEST_BOOT,
            ));
        }
        Ok(())
    }

    /// Calls the routine at `address` with the registers as they are, and returns its cycles,
    /// without those of a JSR.
    pub fn call(&mut self, address: u16, most_cycles: u64) -> Result<u64, Error> {
        let start = self.console.cycle();
        let caller = *self.console.registers();

        // What a JSR would do, in no time.
        let stack_pointer = caller.s.wrapping_sub(2);
        self.console.poke(stack_pointer, &caller.pc.to_be_bytes());
        let registers = &mut self.console.cpu_mut().registers;
        registers.s = stack_pointer;
        registers.pc = address;

        // The routine may itself pass through the caller's address, but then with a deeper stack.
        let has_returned = self.run_to(most_cycles, |probe| {
            let now = probe.registers();
            now.pc == caller.pc && now.s >= caller.s
        });
        if !has_returned {
            return Err(Error::Timeout("the routine did not return", most_cycles));
        }
        Ok(self.console.cycle() - start)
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
        if self.console.cpu().activity() != Activity::LockedUp {
            return None;
        }
        Some(self.console.registers().pc.wrapping_sub(1))
    }

    /// Why the CPU has stopped for good, if it has.
    ///
    /// Under the free BIOS, a session stops it at any jump into the built-in game's space that is
    /// not to an entry.
    #[doc(hidden)]
    pub fn lock_up(&self) -> Option<LockUp> {
        let address = self.locked_up_at()?;
        Some(self.watch.explain_lock_up(self.console.probe(), address))
    }

    /// How the CPU came to run where the console has no memory for code, if it has. It may have
    /// found its way back, and so never lock up.
    #[doc(hidden)]
    pub fn runaway(&self) -> Option<LockUp> {
        let own_ram = self.console.cartridge_ram();
        match (self.watch.runaway?, own_ram) {
            (LockUp::PastRom(address), Some(ram)) if ram.contains(&address) => None,
            (runaway, _) => Some(runaway),
        }
    }

    /// The cartridge's first jump into the BIOS that was not to an entry. A return from an
    /// interrupt or from a routine does not count.
    #[doc(hidden)]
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
}

/// Stops the console before the first instruction at which `test` holds.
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
