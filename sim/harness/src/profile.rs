//! Where the cycles of a frame go.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;
use vectrex_emulator::{Observer, Probe};
use vectrex_spec::entries::WAIT_RECAL;
use vectrex_spec::memory::SYSTEM_ROM;
use vectrex_spec::symbols::SymbolKind;

use crate::symbols::Symbols;
use crate::{Frame, Session};

/// Deeper than the RAM allows, so only a runaway stack reaches it.
const DEEPEST: usize = 512;
/// The opcodes of LBSR, BSR and JSR.
const CALLS: [u8; 5] = [0x17, 0x8D, 0x9D, 0xAD, 0xBD];

/// One function or BIOS routine in a [`Profile`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Routine {
    /// Its symbol, or its address if it has none.
    pub name: String,
    /// Whether it is in the system ROM. A BIOS entry is charged for all that it calls.
    pub bios: bool,
    /// Calls in the mean frame.
    pub calls: f64,
    /// Its own cycles in the mean frame.
    pub mean: f64,
    /// The same, with those of the routines that it calls.
    pub mean_with_callees: f64,
    /// Its own cycles in the worst frame.
    pub worst: u64,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    calls: u64,
    own: u64,
    with_callees: u64,
}

/// By the routine's address.
type Tallies = BTreeMap<u16, Tally>;

/// A routine that has been called and has not returned.
struct Active {
    routine: u16,
    /// The stack pointer on entry.
    s: u16,
}

/// An observer that charges each busy cycle to a routine. Tell it when each frame ends.
///
/// A routine is a function in the symbols or, where there are none, whatever a JSR or BSR led to.
pub struct Profile {
    symbols: Symbols,
    /// For each address in a known function, where that function starts.
    starts: Vec<Option<u16>>,
    stack: Vec<Active>,
    running: u16,
    since: Option<u64>,
    just_called: bool,
    waiting: bool,
    this_frame: Tallies,
    total: Tallies,
    frames: u64,
    worst: (Frame, Tallies),
}

impl Profile {
    /// Uses the session's symbols.
    pub fn new(session: &Session) -> Self {
        let mut starts = vec![None; 0x10000];
        for symbol in session
            .symbols
            .all()
            .filter(|symbol| symbol.kind == SymbolKind::Code)
        {
            let addresses = starts
                .iter_mut()
                .skip(symbol.address.into())
                .take(symbol.size.into());
            addresses.for_each(|start| *start = Some(symbol.address));
        }
        Profile {
            symbols: session.symbols.clone(),
            starts,
            stack: Vec::new(),
            running: session.console().registers().pc,
            since: None,
            just_called: false,
            waiting: false,
            this_frame: Tallies::new(),
            total: Tallies::new(),
            frames: 0,
            worst: (Frame::default(), Tallies::new()),
        }
    }

    /// Closes the books on the session's last frame. Frames of the BIOS's title screen are left
    /// out.
    pub fn end_frame(&mut self, session: &Session) {
        self.charge(session.console().cycle());
        self.waiting = false;
        let (frame, tallies) = (session.frame(), std::mem::take(&mut self.this_frame));
        if !frame.booted {
            return;
        }
        self.frames += 1;
        for (&routine, tally) in &tallies {
            let total = self.total.entry(routine).or_default();
            total.calls += tally.calls;
            total.own += tally.own;
            total.with_callees += tally.with_callees;
        }
        if frame.busy_cycles > self.worst.0.busy_cycles {
            self.worst = (frame, tallies);
        }
    }

    /// How many frames the means cover.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The busiest of them.
    pub fn worst_frame(&self) -> Frame {
        self.worst.0
    }

    /// Every routine that ran, the costliest first.
    pub fn routines(&self) -> Vec<Routine> {
        let mean = |total: u64| total as f64 / self.frames as f64;
        let routine = |(&address, tally): (&u16, &Tally)| Routine {
            name: self.symbols.describe(address),
            bios: address >= SYSTEM_ROM,
            calls: mean(tally.calls),
            mean: mean(tally.own),
            mean_with_callees: mean(tally.with_callees),
            worst: self.worst.1.get(&address).map_or(0, |tally| tally.own),
        };
        let mut routines: Vec<_> = self.total.iter().map(routine).collect();
        routines.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        routines
    }

    /// Charges the time since the last change of routine.
    fn charge(&mut self, now: u64) {
        let cycles = now.saturating_sub(self.since.replace(now).unwrap_or(now));
        if self.waiting {
            return;
        }
        self.this_frame.entry(self.running).or_default().own += cycles;
        let mut active: Vec<u16> = self
            .stack
            .iter()
            .map(|call| call.routine)
            .chain([self.running])
            .collect();
        active.sort_unstable();
        active.dedup();
        active
            .into_iter()
            .for_each(|routine| self.this_frame.entry(routine).or_default().with_callees += cycles);
    }
}

impl Observer for Profile {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let (pc, s) = (probe.registers().pc, probe.registers().s);
        let called = std::mem::replace(&mut self.just_called, CALLS.contains(&probe.peek(pc)));
        let (in_bios, was_in_bios) = (pc >= SYSTEM_ROM, self.running >= SYSTEM_ROM);
        let (within_bios, starts_waiting) = (in_bios && was_in_bios, pc == WAIT_RECAL);
        if within_bios && !starts_waiting {
            return ControlFlow::Continue(());
        }
        let known = if in_bios {
            Some(pc)
        } else {
            self.starts[usize::from(pc)]
        };
        let returned = self.stack.last().is_some_and(|call| s > call.s);
        let jumped_out =
            in_bios != was_in_bios || known.is_some_and(|routine| routine != self.running);
        if !(called || returned || jumped_out || starts_waiting) {
            return ControlFlow::Continue(());
        }
        self.charge(probe.cycle());
        self.waiting = starts_waiting;
        self.stack.retain(|call| s <= call.s);
        if !within_bios && self.stack.len() < DEEPEST {
            let routine = known.unwrap_or(pc);
            if called || in_bios {
                self.stack.push(Active { routine, s });
                self.this_frame.entry(routine).or_default().calls += 1;
            } else if self.stack.is_empty() {
                // The outermost routine was never called, and never returns.
                self.stack.push(Active {
                    routine,
                    s: u16::MAX,
                });
            }
        }
        self.running = known
            .or(self.stack.last().map(|call| call.routine))
            .unwrap_or(pc);
        ControlFlow::Continue(())
    }
}
