//! Where the cycles of a frame go.
//!
//! The profile keeps its own copy of the call stack. Whenever the running routine changes, the
//! cycles since the last change are charged to it, and to every routine that is waiting for it. A
//! return is seen from the stack pointer and not from the opcode, since programs leave routines in
//! many ways.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;
use vectrex_emulator::cpu::Registers;
use vectrex_emulator::{Observer, Probe};
use vectrex_spec::entries::WAIT_RECAL;
use vectrex_spec::memory::{ADDRESSES, SYSTEM_ROM};
use vectrex_spec::symbols::SymbolKind;

use crate::inspect::MOST_CALLS;
use crate::symbols::{Site, Symbols};
use crate::{Frame, Session, opcode};

/// One function or BIOS routine in a [`Profile`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Routine {
    /// Its symbol, or its address if it has none.
    pub name: String,
    /// Whether it is in the system ROM. A BIOS entry is charged for all that it calls.
    pub bios: bool,
    /// Its bank, if the cartridge has banks and it is not known to be in each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank: Option<u8>,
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
    own_cycles: u64,
    cycles_with_callees: u64,
}

/// By where the routine starts.
type Tallies = BTreeMap<Site, Tally>;

/// A routine that has been called and has not returned.
struct Activation {
    routine: Site,
    /// On entry. The routine has returned once S is above this.
    stack_pointer: u16,
}

/// An observer that charges each busy cycle to a routine. Tell it when each frame ends.
///
/// A routine is a function in the symbols or, where there are none, whatever a JSR or BSR led to.
pub struct Profile {
    symbols: Symbols,
    /// By bank. For each address in a known function, where that function starts.
    function_starts: BTreeMap<Option<u8>, Vec<Option<Site>>>,

    call_stack: Vec<Activation>,
    /// The routine that is being charged.
    running: Site,
    /// None until the first instruction.
    charged_until: Option<u64>,
    last_was_call: bool,
    /// The CPU is in `Wait_Recal`, and the frame has not ended. That time is nobody's.
    is_waiting: bool,

    this_frame: Tallies,
    total: Tallies,
    frames: u64,
    worst_frame: Frame,
    in_worst_frame: Tallies,
}

impl Profile {
    /// Uses the session's symbols.
    pub fn new(session: &Session) -> Self {
        Profile {
            symbols: session.symbols.clone(),
            function_starts: BTreeMap::new(),
            call_stack: Vec::new(),
            running: Site::of(session.console().probe()),
            charged_until: None,
            last_was_call: false,
            is_waiting: false,
            this_frame: Tallies::new(),
            total: Tallies::new(),
            frames: 0,
            worst_frame: Frame::default(),
            in_worst_frame: Tallies::new(),
        }
    }

    /// Adds the session's last frame to the totals. Frames of the BIOS's title screen are left out.
    pub fn end_frame(&mut self, session: &Session) {
        self.charge_until(session.console().cycle());
        self.is_waiting = false;

        let frame = session.frame();
        let tallies = std::mem::take(&mut self.this_frame);
        if !frame.booted {
            return;
        }

        self.frames += 1;
        for (&routine, tally) in &tallies {
            let total = self.total.entry(routine).or_default();
            total.calls += tally.calls;
            total.own_cycles += tally.own_cycles;
            total.cycles_with_callees += tally.cycles_with_callees;
        }

        if frame.busy_cycles > self.worst_frame.busy_cycles {
            self.worst_frame = frame;
            self.in_worst_frame = tallies;
        }
    }

    /// How many frames the means cover.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The busiest of them.
    pub fn worst_frame(&self) -> Frame {
        self.worst_frame
    }

    /// Every routine that ran, the costliest first.
    pub fn routines(&self) -> Vec<Routine> {
        let per_frame = |total: u64| total as f64 / self.frames as f64;

        let mut routines = Vec::new();
        for (&start, total) in &self.total {
            let worst = self.in_worst_frame.get(&start);
            routines.push(Routine {
                name: self.symbols.seen_from(start).describe(start.address),
                bios: start.address >= SYSTEM_ROM,
                bank: start.bank,
                calls: per_frame(total.calls),
                mean: per_frame(total.own_cycles),
                mean_with_callees: per_frame(total.cycles_with_callees),
                worst: worst.map_or(0, |tally| tally.own_cycles),
            });
        }
        routines.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        routines
    }

    /// Starts the clock, at the first instruction that is seen.
    fn start(&mut self, probe: Probe<'_>) {
        self.charged_until = Some(probe.cycle());

        // A frame starts inside `Wait_Recal`, where the timer is restarted. Another entry may
        // have called it.
        let here = Site::of(probe);
        self.running = if here.address >= SYSTEM_ROM {
            Site {
                bank: None,
                address: entry_in_progress(probe).unwrap_or(WAIT_RECAL),
            }
        } else {
            self.function_at(here).unwrap_or(here)
        };
    }

    fn function_at(&mut self, site: Site) -> Option<Site> {
        let starts = self.function_starts.entry(site.bank);
        let starts = starts.or_insert_with(|| function_starts(&self.symbols, site.bank));
        starts[usize::from(site.address)]
    }

    /// Sees whether the next instruction belongs to another routine than the last.
    fn follow(&mut self, probe: Probe<'_>) {
        let Registers { pc, s, .. } = *probe.registers();
        let was_called = self.last_was_call;
        self.last_was_call = opcode::is_call(probe, pc);

        // The BIOS's own calls are part of the entry that the cartridge called.
        let in_bios = pc >= SYSTEM_ROM;
        let was_in_bios = self.running.address >= SYSTEM_ROM;
        let stays_in_bios = in_bios && was_in_bios;
        let starts_waiting = pc == WAIT_RECAL;
        if stays_in_bios && !starts_waiting {
            return;
        }

        let here = Site::of(probe);
        let known_routine = if in_bios {
            Some(here)
        } else {
            self.function_at(here)
        };
        let has_returned = self
            .call_stack
            .last()
            .is_some_and(|call| s > call.stack_pointer);
        let has_jumped_out =
            in_bios != was_in_bios || known_routine.is_some_and(|routine| routine != self.running);
        if !(was_called || has_returned || has_jumped_out || starts_waiting) {
            return;
        }

        self.charge_until(probe.cycle());
        self.is_waiting = starts_waiting;
        if stays_in_bios {
            return;
        }

        self.call_stack.retain(|call| s <= call.stack_pointer);
        if self.call_stack.len() < MOST_CALLS {
            let routine = known_routine.unwrap_or(here);
            // A jump into the BIOS is a tail call.
            if was_called || in_bios {
                self.push_call(routine, s);
                self.tally(routine).calls += 1;
            } else if self.call_stack.is_empty() {
                // The outermost routine was never called, and never returns.
                self.push_call(routine, u16::MAX);
            }
        }

        let innermost = self.call_stack.last().map(|call| call.routine);
        self.running = known_routine.or(innermost).unwrap_or(here);
    }

    fn push_call(&mut self, routine: Site, stack_pointer: u16) {
        self.call_stack.push(Activation {
            routine,
            stack_pointer,
        });
    }

    /// Charges the time since the last change of routine.
    fn charge_until(&mut self, now: u64) {
        let since = self.charged_until.replace(now).unwrap_or(now);
        let cycles = now.saturating_sub(since);
        if self.is_waiting {
            return;
        }
        self.tally(self.running).own_cycles += cycles;

        // A recursive routine is on the stack several times, and is charged once.
        let mut active: Vec<Site> = self.call_stack.iter().map(|call| call.routine).collect();
        active.push(self.running);
        active.sort_unstable();
        active.dedup();
        for routine in active {
            self.tally(routine).cycles_with_callees += cycles;
        }
    }

    fn tally(&mut self, routine: Site) -> &mut Tally {
        self.this_frame.entry(routine).or_default()
    }
}

impl Observer for Profile {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        if self.charged_until.is_none() {
            self.start(probe);
        }
        self.follow(probe);
        ControlFlow::Continue(())
    }
}

/// The BIOS entry that the cartridge called, by the return address near the top of the stack.
fn entry_in_progress(probe: Probe<'_>) -> Option<u16> {
    const JSR_EXTENDED: u8 = 0xBD;
    const DEEPEST: u16 = 16;
    let word_at = |at: u16| u16::from_be_bytes([probe.peek(at), probe.peek(at.wrapping_add(1))]);

    (0..DEEPEST).find_map(|depth| {
        let call = word_at(probe.registers().s.wrapping_add(depth)).checked_sub(3)?;
        let target = word_at(call + 1);
        let is_call = call < SYSTEM_ROM && probe.peek(call) == JSR_EXTENDED;
        (is_call && target >= SYSTEM_ROM).then_some(target)
    })
}

/// A table, because every instruction is looked up.
fn function_starts(symbols: &Symbols, bank: Option<u8>) -> Vec<Option<Site>> {
    let mut starts = vec![None; ADDRESSES];
    for part in symbols.parts().iter().filter(|part| part.shows_in(bank)) {
        let all = part.symbols.symbols().iter();
        for function in all.filter(|symbol| symbol.kind == SymbolKind::Code) {
            let start = usize::from(function.address);
            let end = ADDRESSES.min(start + usize::from(function.size));
            starts[start..end].fill(Some(Site {
                bank: part.bank,
                address: function.address,
            }));
        }
    }
    starts
}
