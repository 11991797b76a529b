//! Moves a local array to ROM if it is filled with constants and then only read.
//!
//! ```text
//! char sizes[] = {4, 9, 16};      becomes     static const char sizes[] = {4, 9, 16};
//! return sizes[n];                            return sizes[n];
//! ```
//!
//! It need not be `const`. But its address must go nowhere except into loads, since other code
//! could write through it, compare it, or read it while another bank shows.
//!
//! It relies on promotion to have taken the arrays that only constants index.

use super::Rom;
use crate::ir::Operand::{Address, Constant};
use crate::ir::{
    BlockId, Call, Data, Flow, Function, Module, Object, Op, Operand, Operator, Pointer, SlotId,
    Table, Value,
};
use crate::library::Routine;

/// About what the code for one store or call takes. A table may be as large as the code was.
const BYTES_PER_WRITE: usize = 8;

/// What is known so far of a slot that may become a table.
#[derive(Clone, Default)]
struct Candidate {
    data: Data,
    /// All its writes must be in this block, with no read between them.
    filled_in: Option<BlockId>,
    is_read_since_filling: bool,
    /// The ROM that the filling takes.
    bytes_saved: usize,
}

/// Constants that are written to a fixed place in a slot.
struct Write {
    slot: SlotId,
    offset: i16,
    bytes: Vec<u8>,
    /// Set if the two bytes stand for this address.
    pointer: Option<Pointer>,
    bytes_saved: usize,
}

pub fn move_local_tables(function: &mut Function, rom: &mut Rom) -> bool {
    let mut tables = function.slots.alike(None);
    for (slot, candidate) in find_candidates(function, rom.module).iter() {
        if let Some(candidate) = candidate
            && candidate.filled_in.is_some()
            && candidate.data.bytes.len() <= candidate.bytes_saved
        {
            tables[slot] = Some(rom.add(candidate.data.clone()));
        }
    }
    if tables.values().all(Option::is_none) {
        return false;
    }

    for block in function.blocks.values_mut() {
        block.instructions.retain(|instruction| {
            let write = as_write(&instruction.op, rom.module);
            write.is_none_or(|write| tables[write.slot].is_none())
        });
    }

    let redirect = |operand: &mut Operand| {
        if let Address(Object::Slot(slot), offset) = *operand
            && let Some(Address(table, _)) = tables[slot]
        {
            *operand = Address(table, offset);
        }
    };
    function.operands_mut(redirect);
    function.noted_operands_mut(redirect);
    true
}

/// `None` for a slot that has to stay on the stack.
fn find_candidates(function: &Function, module: &Module) -> Table<SlotId, Option<Candidate>> {
    let mut candidates = function.slots.alike(None);
    for (id, slot) in function.slots.iter() {
        if slot.argument_offset.is_none() {
            let mut candidate = Candidate::default();
            candidate.data.bytes.resize(slot.size.into(), 0);
            candidates[id] = Some(candidate);
        }
    }

    let flow = Flow::of(function);
    let origins = find_origins(function, &flow);
    let mut escaped = Vec::new();
    let mut note_escape = |operand| escaped.extend(origin_of(operand, &origins));

    for &block in &flow.order {
        for instruction in &function.blocks[block].instructions {
            let op = &instruction.op;
            if let Some(write) = as_write(op, module) {
                let candidate = candidates[write.slot].take();
                candidates[write.slot] = candidate.and_then(|one| one.after(&write, block));
            } else if let Some(address) = op.plain_load_address() {
                if let Some(slot) = origin_of(address, &origins)
                    && let Some(candidate) = &mut candidates[slot]
                {
                    candidate.is_read_since_filling = candidate.filled_in.is_some();
                }
            } else if instruction.result.is_none_or(|sum| origins[sum].is_none()) {
                op.operands(&mut note_escape);
            }
        }
        function.blocks[block].exit.operands(&mut note_escape);
    }

    for slot in escaped {
        candidates[slot] = None;
    }
    candidates
}

/// For each sum of an index and an address in a slot, that slot.
fn find_origins(function: &Function, flow: &Flow) -> Table<Value, Option<SlotId>> {
    let mut origins = function.widths.alike(None);
    for &block in &flow.order {
        for instruction in &function.blocks[block].instructions {
            if let Op::Binary(Operator::Add, left, right) = instruction.op
                && let Some(sum) = instruction.result
            {
                origins[sum] = origin_of(left, &origins).xor(origin_of(right, &origins));
            }
        }
    }
    origins
}

fn origin_of(address: Operand, origins: &Table<Value, Option<SlotId>>) -> Option<SlotId> {
    match address {
        Address(Object::Slot(slot), _) => Some(slot),
        Operand::Value(value) => origins[value],
        _ => None,
    }
}

fn as_write(op: &Op, module: &Module) -> Option<Write> {
    match *op {
        Op::Store {
            width,
            address: Address(Object::Slot(slot), offset),
            value,
            is_volatile: false,
        } => {
            let (number, pointer) = match value {
                Constant(number) => (number, None),
                Address(Object::Symbol(target), offset) => (0, Some(Pointer { target, offset })),
                _ => return None,
            };
            Some(Write {
                slot,
                offset,
                bytes: width.bytes_of(number),
                pointer,
                bytes_saved: BYTES_PER_WRITE,
            })
        }
        Op::Call(ref call) => as_write_by_routine(call, module),
        _ => None,
    }
}

/// An initialiser leaves long runs of zeros, and long strings, to the runtime.
fn as_write_by_routine(call: &Call, module: &Module) -> Option<Write> {
    let &(_, Address(Object::Slot(slot), offset)) = call.arguments.first()? else {
        return None;
    };

    let mut bytes_saved = BYTES_PER_WRITE;
    let bytes = match call.arguments[1..] {
        [(_, Constant(count))] if Routine::Clear.is_called_by(call, module) => {
            vec![0; count as usize]
        }
        [
            (_, Address(Object::Symbol(source), 0)),
            (_, Constant(count)),
        ] if Routine::Copy.is_called_by(call, module) => {
            let source = module.symbols[source].data()?;
            if !source.is_constant || !source.pointers.is_empty() {
                return None;
            }
            bytes_saved += count as usize;
            source.bytes.get(..count as usize)?.to_vec()
        }
        _ => return None,
    };
    Some(Write {
        slot,
        offset,
        bytes,
        pointer: None,
        bytes_saved,
    })
}

impl Candidate {
    /// `None` if it cannot be a table after all.
    fn after(mut self, write: &Write, block: BlockId) -> Option<Candidate> {
        if self.is_read_since_filling || *self.filled_in.get_or_insert(block) != block {
            return None;
        }

        let start = usize::try_from(write.offset).ok()?;
        let end = start + write.bytes.len();
        // Only the linker knows what would be left of a pointer.
        let mut pointers_hit = self.data.pointers.range(start.saturating_sub(1)..end);
        if pointers_hit.next().is_some() {
            return None;
        }

        self.data
            .bytes
            .get_mut(start..end)?
            .copy_from_slice(&write.bytes);
        if let Some(pointer) = write.pointer {
            self.data.pointers.insert(start, pointer);
        }
        self.bytes_saved += write.bytes_saved;
        Some(self)
    }
}
