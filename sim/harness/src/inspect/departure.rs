//! Finds the moment at which a program that has crashed left its own code.

use std::ops::ControlFlow;

use vectrex_emulator::{Observer, Probe};

use super::{CallStack, CodeMap, Ground};
use crate::Session;

pub struct Departure {
    /// At the last instruction in the cartridge's code.
    pub stack: CallStack,
    pub to: u16,
    pub bank: Option<u8>,
}

/// It must see every instruction from its start on.
pub struct DepartureWatch {
    code: CodeMap,
    /// What has run since then says nothing of the cause.
    is_astray: bool,
    pub stack: CallStack,
    /// None while the CPU is in that code.
    pub departure: Option<Departure>,
}

impl DepartureWatch {
    pub fn new(session: &Session) -> Self {
        DepartureWatch {
            code: CodeMap::of(session),
            is_astray: false,
            stack: CallStack::of(session),
            departure: None,
        }
    }
}

impl Observer for DepartureWatch {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let ground = self.code.ground(probe);
        self.is_astray |= ground == Ground::Astray;
        if ground == Ground::Code && !self.is_astray {
            self.departure = None;
        } else if self.departure.is_none() {
            self.departure = Some(Departure {
                stack: self.stack.before_switching(),
                to: probe.registers().pc,
                bank: probe.bank(),
            });
        }
        self.stack.instruction(probe)
    }
}
