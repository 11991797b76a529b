//! Calls, and the steps that push their arguments.

use super::{Abandoned, Attempt, Emitter};
use crate::codegen::machine::{Addressing, Opcode};
use crate::codegen::operand::{Extension, Place, Source};
use crate::codegen::steps::{CallStep, RegisterLoad};
use crate::ir::{Piece, Sign, Width};
use crate::register::Register::{self, A, B, D};
use crate::register::Registers;
use crate::sorted::sort_by_key;
use std::cmp::Reverse;

impl Emitter<'_> {
    pub(super) fn push_argument(&mut self, piece: Piece, source: Source) -> Attempt {
        let (source, width) = match piece {
            // CMOC's convention passes a byte as a word.
            Piece::Byte(sign) => (widened(source, sign)?, Width::Word),
            _ => (source, piece.width()),
        };
        let register = self.register_for(source, width);
        self.load_source(register, source)?;
        self.emit_inherent(Opcode::Push(register.set()))
    }

    pub(super) fn call(&mut self, call: &CallStep) -> Attempt {
        let reads: Registers = call
            .arguments
            .iter()
            .map(|argument| argument.register)
            .collect();
        self.load_arguments(&call.arguments)?;

        let arguments_loaded = self.mark();
        let target = self.mode_for_target(call.target)?;
        self.require_unchanged(reads, arguments_loaded)?;

        let jsr = Opcode::Call {
            reads,
            changes: call.changes,
            unreliable: call.unreliable,
        };
        self.emit(jsr, target)?;
        if call.stack_bytes != 0 {
            self.emit_inherent(Opcode::MoveStack(call.stack_bytes))?;
        }
        if let Some(result) = call.result {
            self.store(result.register, result.to)?;
        }
        Ok(())
    }

    fn mode_for_target(&mut self, target: Place) -> Attempt<Addressing> {
        match target {
            Place::Constant(address) => Ok(Addressing::Absolute(address)),
            Place::Variable(pointer, _) if !self.is_in_register(target) => Ok(
                Addressing::FrameIndirect(self.context.plan.spill_slot(pointer)),
            ),
            _ => {
                let register = self.load_index_register(Source::Plain(target))?;
                Ok(Addressing::at(register))
            }
        }
    }

    /// A parallel move: no register is loaded while another argument still has to be read from it.
    /// This gives up on a cycle, so the allocator avoids making one.
    fn load_arguments(&mut self, arguments: &[RegisterLoad]) -> Attempt {
        // The index registers come first, since loading one may go through D.
        let mut pending = arguments.to_vec();
        sort_by_key(&mut pending, |argument| Reverse(argument.register));

        // As the halves of D, A and B can be exchanged.
        if let [.., for_b, for_a] = pending[..]
            && for_a.register == A
            && for_b.register == B
        {
            let high = for_a.source.plain().ok_or(Abandoned)?;
            let low = for_b.source.plain().ok_or(Abandoned)?;
            pending.truncate(pending.len() - 2);
            pending.push(RegisterLoad::new(D, Source::Pair { high, low }));
        }

        let mut loaded = Vec::new();
        while !pending.is_empty() {
            let next = pending
                .iter()
                .position(|argument| !self.is_read_by_others(argument.register, &pending))
                .ok_or(Abandoned)?;
            let argument = pending.remove(next);
            self.load_source(argument.register, argument.source)?;
            loaded.push((argument.register, self.mark()));
        }

        // A later load may have worked in a register that was already filled.
        for (register, since) in loaded {
            self.require_unchanged(register, since)?;
        }
        Ok(())
    }

    /// Whether an argument that is bound for another register comes from this one.
    fn is_read_by_others(&self, register: Register, pending: &[RegisterLoad]) -> bool {
        pending.iter().any(|other| {
            other.register != register && self.registers_holding(other.source).overlaps(register)
        })
    }

    fn registers_holding(&self, mut source: Source) -> Registers {
        let mut registers = Registers::NONE;
        source.places_mut(|place| {
            if let Some(register) = self.register_of(*place) {
                registers |= register;
            }
        });
        registers
    }
}

fn widened(byte: Source, sign: Sign) -> Attempt<Source> {
    if let Some(number) = byte.as_number() {
        let word = Width::Byte.read(number as u32, sign) as i16;
        return Ok(Source::Plain(Place::number(word)));
    }
    let extension = match sign {
        Sign::Signed => Extension::Signed,
        Sign::Unsigned => Extension::Unsigned,
    };
    Ok(Source::Extended(extension, byte.plain().ok_or(Abandoned)?))
}
