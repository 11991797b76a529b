//! The calls that are in progress, followed as they are made.
//!
//! That needs no symbols, so it goes through assembly, the BIOS and ROMs that have no source. A
//! return is seen from the stack pointer and not from the opcode, since programs leave routines in
//! many ways. With symbols, a function that ends by jumping to another still counts as its caller.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vectrex_emulator::cpu::{Registers, flag};
use vectrex_emulator::{Observer, Probe};
use vectrex_spec::debug::BANK_SWITCHING;
use vectrex_spec::entries::ENTRIES;
use vectrex_spec::memory::{ADDRESSES, SYSTEM_ROM};
use vectrex_spec::symbols::SymbolKind;

use super::{Names, earlier_calls};
use crate::{Session, opcode};

/// Deeper than the RAM allows, so only a runaway stack reaches it.
pub(crate) const MOST_CALLS: usize = 512;

/// Each holds the address that the processor goes to.
const INTERRUPT_VECTORS: [u16; 3] = [0xFFF8, 0xFFF6, 0xFFFC];
pub(super) const RETURN_ADDRESS_BYTES: u16 = 2;

// What is known of an address. Each of the low bits says that a function starts there in one bank.
const STARTS_IN_ANY_BANK: u8 = 0x0F;
const SWITCHES_BANKS: u8 = 0x80;

/// The processor just before an instruction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moment {
    pub registers: Registers,
    pub bank: Option<u8>,
}

impl Moment {
    #[inline]
    pub fn of(probe: Probe<'_>) -> Self {
        Moment {
            registers: *probe.registers(),
            bank: probe.bank(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    /// At the calling instruction, or at the one that an interrupt came before.
    pub caller: Moment,
    /// Of a call that was not seen, it is known only if the instruction names it.
    pub target: Option<u16>,
    pub target_bank: Option<u8>,
    /// On entry. The routine has returned once S is above this.
    pub stack_pointer: u16,
    /// The cycle on entry. None if it was not seen, and then the caller has only its S, U and PC.
    pub began: Option<u64>,
}

/// Tells one call from every other, even of the same function with the same stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallId {
    index: usize,
    began: Option<u64>,
}

/// It must see every instruction. Seeing one twice does no harm.
#[derive(Clone, Debug)]
pub struct CallStack {
    /// The outermost comes first.
    pub(super) calls: Vec<Call>,
    pub(super) latest: Moment,
    marks: Arc<[u8; ADDRESSES]>,
    /// The jump into the linker's code for switching banks, which calls on the jumper's behalf.
    jump_to_switch: Option<Moment>,
}

fn bit_of(bank: Option<u8>) -> u8 {
    bank.map_or(STARTS_IN_ANY_BANK, |bank| 1 << (bank % 4))
}

impl CallStack {
    /// With the calls that are in progress already, as they are after a state has been loaded.
    pub fn of(session: &Session) -> Self {
        CallStack {
            calls: earlier_calls::find(session),
            latest: Moment::of(session.console().probe()),
            ..CallStack::new(&Names::of(session))
        }
    }

    /// With no call in progress.
    pub fn new(names: &Names) -> Self {
        let mut marks = [0; ADDRESSES];
        for entry in ENTRIES {
            marks[usize::from(entry.address)] = STARTS_IN_ANY_BANK;
        }

        // Any label of assembly may be that of a loop, so only C's functions count.
        for part in names.parts() {
            for symbol in part.symbols.symbols() {
                let from_start = &mut marks[symbol.address.into()..];
                if symbol.name == BANK_SWITCHING {
                    for mark in from_start.iter_mut().take(symbol.size.into()) {
                        *mark |= SWITCHES_BANKS;
                    }
                } else if symbol.kind == SymbolKind::Code && symbol.name.starts_with('_') {
                    from_start[0] |= bit_of(part.bank);
                }
            }
        }

        CallStack {
            calls: Vec::new(),
            latest: Moment::default(),
            marks: marks.into(),
            jump_to_switch: None,
        }
    }

    /// At the instruction that was seen last.
    pub fn depth(&self) -> usize {
        self.calls.len()
    }

    /// As it was at the last instruction, or at the one on whose behalf banks were being switched.
    pub fn before_switching(&self) -> Self {
        CallStack {
            latest: self.caller().unwrap_or(self.latest),
            ..self.clone()
        }
    }

    pub(super) fn id_of(&self, index: usize) -> CallId {
        let began = self.calls[index].began;
        CallId { index, began }
    }

    /// Whether this call still has its variables: it has neither returned, nor ended in a jump.
    pub fn has_frame_of(&self, id: CallId) -> bool {
        let Some([call, later @ ..]) = self.calls.get(id.index..) else {
            return false;
        };
        let is_jump = |next: &Call| next.stack_pointer == call.stack_pointer;
        call.began == id.began && !later.first().is_some_and(is_jump)
    }

    #[inline]
    pub fn follow(&mut self, probe: Probe<'_>) {
        let now = Moment::of(probe);
        if now.registers.s != self.latest.registers.s {
            self.follow_stack_pointer(probe, now);
        } else if self.marks[usize::from(now.registers.pc)] != 0 {
            self.follow_jump(probe, now);
        }
        self.latest = now;
    }

    /// Whether [`follow`](Self::follow) has more to do at this address than [`pass`](Self::pass).
    pub(crate) fn is_landmark(&self, address: u16) -> bool {
        self.marks[usize::from(address)] != 0
    }

    /// In place of `follow`, if S and the bank have not changed and the address is no landmark. The
    /// other registers go stale, which matters only to the values of variables.
    #[inline]
    pub(crate) fn pass(&mut self, address: u16) {
        self.latest.registers.pc = address;
    }

    /// Whether the instruction that was seen last is in the linker's code for that.
    #[inline]
    pub fn is_switching_banks(&self) -> bool {
        self.switches_banks(self.latest)
    }

    fn switches_banks(&self, moment: Moment) -> bool {
        self.marks[usize::from(moment.registers.pc)] & SWITCHES_BANKS != 0
    }

    /// The last instruction, or the one on whose behalf it ran.
    fn caller(&self) -> Option<Moment> {
        if self.switches_banks(self.latest) {
            return self.jump_to_switch;
        }
        Some(self.latest)
    }

    fn follow_jump(&mut self, probe: Probe<'_>, now: Moment) {
        if self.switches_banks(now) {
            self.jump_to_switch = self.caller();
            return;
        }

        // The BIOS's entries run on into one another.
        let Registers { pc, s, .. } = now.registers;
        let is_start = self.marks[usize::from(pc)] & bit_of(now.bank) != 0;
        let from = self.latest.registers.pc;
        if !is_start || from == pc || from >= SYSTEM_ROM {
            return;
        }

        // Functions may jump round in a ring for ever, and a loop may be all of one.
        let is_repeat = |call: &Call| {
            (call.stack_pointer, call.target, call.target_bank) == (s, Some(pc), now.bank)
        };
        if let Some(index) = self.calls.iter().rposition(is_repeat) {
            self.calls.truncate(index + 1);
        } else if let Some(caller) = self.caller() {
            self.push(caller, now, probe.cycle());
        }
    }

    fn follow_stack_pointer(&mut self, probe: Probe<'_>, now: Moment) {
        let is_handler = |&vector: &u16| probe.peek16(vector) == now.registers.pc;
        let has_grown = now.registers.s < self.latest.registers.s;
        if !has_grown || !INTERRUPT_VECTORS.iter().any(is_handler) {
            return self.follow_call_or_return(probe, now);
        }

        // The instruction before the interrupt may have been a call or a return too.
        let interrupted = Moment {
            registers: stacked_registers(probe),
            ..now
        };
        self.follow_call_or_return(probe, interrupted);
        self.push(interrupted, now, probe.cycle());
    }

    fn follow_call_or_return(&mut self, probe: Probe<'_>, now: Moment) {
        let before = self.latest.registers;
        let has_pushed_a_word = before.s.wrapping_sub(now.registers.s) == RETURN_ADDRESS_BYTES;
        if has_pushed_a_word && opcode::is_call(probe, before.pc) {
            self.push(self.caller().unwrap_or(self.latest), now, probe.cycle());
            self.jump_to_switch = None;
            return;
        }

        let has_returned = |call: &mut Call| call.stack_pointer < now.registers.s;
        while let Some(call) = self.calls.pop_if(has_returned) {
            self.jump_to_switch = Some(call.caller).filter(|&caller| !self.switches_banks(caller));
        }
    }

    fn push(&mut self, caller: Moment, on_entry: Moment, cycle: u64) {
        if self.calls.len() < MOST_CALLS {
            self.calls.push(Call {
                caller,
                target: Some(on_entry.registers.pc),
                target_bank: on_entry.bank,
                stack_pointer: on_entry.registers.s,
                began: Some(cycle),
            });
        }
    }
}

/// What RTI would restore at the start of an interrupt's handler, which has changed nothing else.
fn stacked_registers(probe: Probe<'_>) -> Registers {
    let mut registers = *probe.registers();
    registers.cc = probe.peek(registers.s);

    let stacked_bytes = if registers.cc & flag::E != 0 { 12 } else { 3 };
    registers.s = registers.s.wrapping_add(stacked_bytes);
    registers.pc = probe.peek16(registers.s.wrapping_sub(RETURN_ADDRESS_BYTES));
    registers
}

impl Observer for CallStack {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        self.follow(probe);
        ControlFlow::Continue(())
    }
}
