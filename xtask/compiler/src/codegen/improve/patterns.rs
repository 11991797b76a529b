//! Replaces a few instructions by fewer: auto-increment, pairs of bytes as words, and the like.

use super::dead::{Live, Liveness};
use crate::codegen::machine::{Alu, Immediate, Instruction, Mode, Opcode, Unary, flag};
use crate::codegen::realise::Code;
use crate::register::Register::{self, A, B, D};

/// How far apart two instructions may be and still be combined.
const REACH: usize = 12;

/// Instructions, each with what is live after it.
type Run = Vec<(Instruction, Live)>;

pub fn combine(code: &mut Code) {
    let liveness = Liveness::of(code);
    for id in code.blocks.ids() {
        let lives = liveness.after_each(code, id);
        let mut run = Run::new();
        for next in std::mem::take(&mut code.blocks[id].instructions)
            .into_iter()
            .zip(lives)
        {
            run.push(next);
            while join_last_two(&mut run)
                .or_else(|| update_in_place(&mut run))
                .or_else(|| step_while_accessing(&mut run))
                .or_else(|| keep_pushed(&mut run))
                .is_some()
            {}
        }
        code.blocks[id].instructions = run
            .into_iter()
            .map(|(instruction, _)| instruction)
            .collect();
    }
}

/// The accumulator and the operand of a byte load.
fn byte_load(instruction: &Instruction) -> Option<(Register, Mode)> {
    match instruction.opcode {
        Opcode::Alu(Alu::Load, register @ (A | B)) => Some((register, instruction.mode)),
        Opcode::Accumulator(Unary::Clear, register) => Some((register, Mode::number(0))),
        _ => None,
    }
}

/// One mode for the word whose bytes two modes give.
fn as_word(first: (Register, Mode), second: (Register, Mode)) -> Option<Mode> {
    let (((A, high), (B, low)) | ((B, low), (A, high))) = (first, second) else {
        return None;
    };
    match (high, low) {
        (Mode::Immediate(high), Mode::Immediate(low)) => Some(Mode::number(
            high.as_number()? << 8 | low.as_number()? & 0xFF,
        )),
        (Mode::PostIncrement(base, 1), _) if high == low && first.0 == A => {
            Some(Mode::PostIncrement(base, 2))
        }
        _ => (high.plus(1) == Some(low)).then_some(high),
    }
}

fn join_last_two(run: &mut Run) -> Option<()> {
    let [.., (first, _), (second, live)] = &run[..] else {
        return None;
    };
    if first.is_volatile || second.is_volatile {
        return None;
    }
    let is_dead = |register: Register| !live.registers.overlaps(register);
    let (opcode, mode) = match (&first.opcode, &second.opcode) {
        (&Opcode::MoveStack(a), &Opcode::MoveStack(b)) => {
            (Opcode::MoveStack(a.checked_add(b)?), Mode::Inherent)
        }
        (&Opcode::Push(a), &Opcode::Push(b)) if a.iter().next() > b.iter().last() => {
            (Opcode::Push(a | b), Mode::Inherent)
        }
        (&Opcode::Store(a), &Opcode::Store(b)) if live.flags == 0 => (
            Opcode::Store(D),
            as_word((a, first.mode), (b, second.mode))?,
        ),
        // A value that is loaded only to be moved on.
        (&Opcode::Alu(Alu::Load, loaded), &Opcode::Transfer { from, to })
            if loaded == from && is_dead(from) && !first.mode.has_side_effect() =>
        {
            (Opcode::Alu(Alu::Load, to), first.mode)
        }
        // `dec 1,s` has set the flags that a load into a dead register would.
        (Opcode::Memory(unary), &Opcode::Alu(Alu::Load, register @ (A | B)))
            if first.mode == second.mode
                && is_dead(register)
                && live.flags & flag::OVERFLOW == 0
                && !first.mode.has_side_effect() =>
        {
            (Opcode::Memory(*unary), first.mode)
        }
        (
            &Opcode::LoadAddress(register),
            Opcode::Alu(Alu::Load, _) | Opcode::Store(A | B | D) | Opcode::LoadAddress(_),
        ) if second.mode == Mode::Indexed(register, Immediate::ZERO)
            && (is_dead(register) || second.changes().overlaps(register))
            && (live.flags == 0 || !matches!(second.opcode, Opcode::LoadAddress(_))) =>
        {
            (second.opcode.clone(), first.mode)
        }
        _ if live.flags == 0 => (
            Opcode::Alu(Alu::Load, D),
            as_word(byte_load(first)?, byte_load(second)?)?,
        ),
        _ => return None,
    };
    let (joined, live) = (Instruction::new(opcode, mode, second.span), *live);
    (joined.cost().bytes <= first.cost().bytes + second.cost().bytes).then_some(())?;
    run.truncate(run.len() - 2);
    run.push((joined, live));
    Some(())
}

/// `ldb 1,x`, `decb`, `stb 1,x` is `dec 1,x`, if B is not wanted afterwards.
fn update_in_place(run: &mut Run) -> Option<()> {
    let [.., (load, _), (change, _), (store, live)] = &run[..] else {
        return None;
    };
    let Opcode::Accumulator(unary, register) = change.opcode else {
        return None;
    };
    let is_round_trip = (&load.opcode, &store.opcode)
        == (&Opcode::Alu(Alu::Load, register), &Opcode::Store(register))
        && load.mode == store.mode;
    let is_plain = !load.is_volatile
        && !store.is_volatile
        && !load.mode.has_side_effect()
        && !load.mode.registers().overlaps(register);
    (is_round_trip
        && is_plain
        && !live.registers.overlaps(register)
        && live.flags & flag::OVERFLOW == 0)
        .then_some(())?;
    let joined = (
        Instruction::new(Opcode::Memory(unary), store.mode, store.span),
        *live,
    );
    run.splice(run.len() - 3.., [joined]);
    Some(())
}

/// `ldb ,x` then `leax 1,x` is `ldb ,x+`; `ldb -1,x` then `leax -1,x` is `ldb ,-x`, and so is the
/// other order.
fn step_while_accessing(run: &mut Run) -> Option<()> {
    let step_of =
        |(instruction, live): &(Instruction, Live)| match (&instruction.opcode, instruction.mode) {
            (&Opcode::LoadAddress(register), Mode::Indexed(base, step))
                if base == register && live.flags & instruction.flags_changed() == 0 =>
            {
                step.as_number()
                    .filter(|step| matches!(step, -2 | -1 | 1 | 2))
                    .map(|step| (register, step))
            }
            _ => None,
        };
    let last = run.len().checked_sub(1)?;
    let register = run[last]
        .0
        .mode
        .registers()
        .iter()
        .next()
        .filter(|register| register.is_index())?;
    let earlier = (last.saturating_sub(REACH)..last)
        .rev()
        .find(|&at| (run[at].0.reads() | run[at].0.changes()).overlaps(register))?;
    let (stepper, access, (stepped, step)) = match (step_of(&run[last]), step_of(&run[earlier])) {
        (Some(found), _) => (last, earlier, found),
        (_, found) => (earlier, last, found?),
    };
    // Where the access points, measured from the register before the step.
    let Mode::Indexed(
        base,
        Immediate {
            symbol: None,
            offset,
        },
    ) = run[access].0.mode
    else {
        return None;
    };
    let mode = match offset.wrapping_add(if stepper < access { step } else { 0 }) {
        0 if step > 0 => Mode::PostIncrement(register, step),
        reached if reached == step && step < 0 => Mode::PreDecrement(register, -step),
        _ => return None,
    };
    let bare = Instruction {
        mode: Mode::Inherent,
        ..run[access].0.clone()
    };
    let is_plain_access = matches!(
        bare.opcode,
        Opcode::Alu(..) | Opcode::Store(_) | Opcode::Memory(_)
    );
    if base != register
        || stepped != register
        || !is_plain_access
        || (bare.reads() | bare.changes()).overlaps(register)
    {
        return None;
    }
    run[access].0.mode = mode;
    run[earlier..]
        .iter_mut()
        .for_each(|(_, live)| live.registers |= register);
    run.remove(stepper);
    Some(())
}

/// A register that is pulled only to be pushed again can stay on the stack.
fn keep_pushed(run: &mut Run) -> Option<()> {
    let last = run.len().checked_sub(1)?;
    let (Opcode::Push(pushed), live) = (&run[last].0.opcode, run[last].1) else {
        return None;
    };
    let is_involved = |instruction: &Instruction| {
        instruction.stack_growth() != 0
            || (instruction.reads() | instruction.changes()).overlaps(*pushed)
    };
    let earlier = (last.saturating_sub(REACH)..last)
        .rev()
        .find(|&at| is_involved(&run[at].0))?;
    (run[earlier].0.opcode == Opcode::Pull(*pushed) && !live.registers.overlaps(*pushed))
        .then_some(())?;
    run.pop();
    run.remove(earlier);
    Some(())
}
