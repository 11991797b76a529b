//! Rebuilds each instruction in its simplest form, and computes nothing twice.

mod algebra;
mod exits;

use super::clean::replace;
use crate::ir::{
    BlockId, Flow, Function, Instruction, Module, Object, Op, Operand, Operator, Sign, Slot,
    SlotId, Table, Value, Width, big_endian,
};
use crate::source::Span;
use std::collections::HashMap;

/// The VIA. CMOC ignores `volatile`, so programs written for it reach the hardware without saying
/// so.
const HARDWARE: std::ops::Range<u32> = 0xD000..0xE000;

struct Simplifier<'a> {
    module: &'a Module,
    flow: &'a Flow,
    slots: &'a Table<SlotId, Slot>,
    widths: Table<Value, Width>,
    /// Of the arithmetic rebuilt so far.
    definitions: Table<Value, Option<Op>>,
    /// As they were before this pass.
    use_counts: Table<Value, u32>,
    computed: HashMap<(Width, Op), Vec<(BlockId, Value)>>,
    /// Not where assembly may jump past the first computation.
    reuses_values: bool,
    block: BlockId,
    span: Span,
    output: Vec<Instruction>,
}

pub fn simplify(function: &mut Function, module: &Module) {
    let flow = Flow::of(function);
    let (old_widths, old_counts) = (function.widths.clone(), function.use_counts());
    let mut simplifier = Simplifier {
        module,
        flow: &flow,
        slots: &function.slots,
        widths: Table::default(),
        definitions: Table::default(),
        use_counts: Table::default(),
        computed: HashMap::new(),
        reuses_values: !function.has_assembly(),
        block: flow.order[0],
        span: function.span,
        output: Vec::new(),
    };
    // Values are numbered afresh, which keeps their tables small.
    let mut renamed: Table<Value, Operand> = old_widths.alike(Operand::Constant(0));
    for &id in &flow.order {
        simplifier.block = id;
        for Instruction {
            result,
            mut op,
            span,
        } in std::mem::take(&mut function.blocks[id].instructions)
        {
            simplifier.span = span;
            if !op.is_phi() {
                op.operands_mut(|operand| rename(operand, &renamed));
            }
            let Some(old) = result else {
                simplifier.output.push(Instruction {
                    result,
                    op: mark_hardware(op),
                    span,
                });
                continue;
            };
            renamed[old] = simplifier.make(old_widths[old], mark_hardware(op));
            if let Some(value) = renamed[old].value() {
                simplifier.use_counts[value] += old_counts[old];
            }
        }
        let block = &mut function.blocks[id];
        simplifier.span = block.exit_span;
        block.exit.operands_mut(|operand| rename(operand, &renamed));
        block.exit = simplifier.exit(std::mem::take(&mut block.exit));
        block.instructions = std::mem::take(&mut simplifier.output);
    }
    function.widths = simplifier.widths;
    for (_, input) in function
        .blocks
        .values_mut()
        .flat_map(|block| block.phis_mut())
        .flatten()
    {
        rename(input, &renamed);
    }
    if drop_needless_phis(function) {
        super::clean::clean(function);
        simplify(function, module);
    }
}

fn rename(operand: &mut Operand, renamed: &Table<Value, Operand>) {
    *operand = operand.value().map_or(*operand, |old| renamed[old]);
}

fn mark_hardware(mut op: Op) -> Op {
    if let Op::Load {
        address: Operand::Constant(address),
        is_volatile,
    }
    | Op::Store {
        address: Operand::Constant(address),
        is_volatile,
        ..
    } = &mut op
    {
        *is_volatile |= HARDWARE.contains(address);
    }
    op
}

/// A phi is needless if it has one input besides itself, or repeats the one before it.
fn drop_needless_phis(function: &mut Function) -> bool {
    let (mut replacements, mut any) = (function.widths.alike(None), false);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for block in function.blocks.values_mut() {
            let mut seen = HashMap::new();
            block.instructions.retain_mut(|instruction| {
                let (Op::Phi(inputs), Some(value)) = (&mut instruction.op, instruction.result)
                else {
                    return true;
                };
                inputs
                    .iter_mut()
                    .for_each(|(_, input)| replace(input, &replacements));
                let mut others = inputs
                    .iter()
                    .map(|(_, input)| *input)
                    .filter(|&input| input != Operand::Value(value));
                let only = others
                    .next()
                    .filter(|&first| others.all(|input| input == first));
                let twin = *seen
                    .entry((function.widths[value], inputs.clone()))
                    .or_insert(value);
                replacements[value] = only.or((twin != value).then_some(Operand::Value(twin)));
                changed |= replacements[value].is_some();
                replacements[value].is_none()
            });
        }
        any |= changed;
    }
    function.operands_mut(|operand| replace(operand, &replacements));
    any
}

impl Simplifier<'_> {
    fn definition(&self, operand: Operand) -> Option<Op> {
        self.definitions[operand.value()?].clone()
    }

    fn is_used_once(&self, operand: Operand) -> bool {
        operand
            .value()
            .is_some_and(|value| self.use_counts[value] <= 1)
    }

    fn make(&mut self, width: Width, op: Op) -> Operand {
        let simpler = match op {
            Op::Copy(source) => Some(source),
            Op::Binary(operator, left, right) if operator.commutes() && left > right => {
                Some(self.binary(operator, width, right, left))
            }
            Op::Binary(operator, left, right) => self.algebra(operator, width, left, right),
            Op::Extend(sign, from, source) => self.extension(sign, from, width, source),
            Op::Truncate(from, source) => self.truncation(from, width, source),
            Op::High(source) => self.high_half(width, source),
            Op::Join(high, low) => self.joined(width, high, low),
            Op::Load {
                address,
                is_volatile: false,
            } => self.constant_at(address, width),
            _ => None,
        };
        simpler.unwrap_or_else(|| Operand::Value(self.append(width, op)))
    }

    fn append(&mut self, width: Width, op: Op) -> Value {
        let key = op.is_arithmetic().then(|| (width, op.clone()));
        let earlier = key
            .as_ref()
            .and_then(|key| self.computed.get(key))
            .into_iter()
            .flatten();
        if let Some(&(_, value)) = earlier
            .rev()
            .take(8)
            .find(|(block, _)| self.flow.dominates(*block, self.block))
        {
            return value;
        }
        let value = self.widths.push(width);
        self.definitions.push(key.as_ref().map(|_| op.clone()));
        self.use_counts.push(0);
        if let Some(key) = key
            && self.reuses_values
        {
            self.computed
                .entry(key)
                .or_default()
                .push((self.block, value));
        }
        self.output.push(Instruction {
            result: Some(value),
            op,
            span: self.span,
        });
        value
    }

    fn binary(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        right: Operand,
    ) -> Operand {
        self.make(width, Op::Binary(operator, left, right))
    }

    fn resize(&mut self, sign: Sign, from: Width, to: Width, source: Operand) -> Operand {
        match from.cmp(&to) {
            std::cmp::Ordering::Less => self.make(to, Op::Extend(sign, from, source)),
            std::cmp::Ordering::Equal => source,
            std::cmp::Ordering::Greater => self.make(to, Op::Truncate(from, source)),
        }
    }

    fn extension(
        &mut self,
        sign: Sign,
        from: Width,
        to: Width,
        source: Operand,
    ) -> Option<Operand> {
        match (source, self.definition(source)) {
            (Operand::Constant(bits), _) => Some(Operand::Constant(to.wrap(from.read(bits, sign)))),
            (_, Some(Op::Extend(inner, narrowest, original)))
                if inner == sign || inner == Sign::Unsigned =>
            {
                Some(self.resize(inner, narrowest, to, original))
            }
            _ => None,
        }
    }

    fn truncation(&mut self, from: Width, to: Width, source: Operand) -> Option<Operand> {
        Some(match (source, self.definition(source)) {
            (Operand::Constant(bits), _) => Operand::Constant(bits & to.mask()),
            (_, Some(Op::Extend(sign, narrowest, original))) => {
                self.resize(sign, narrowest, to, original)
            }
            (_, Some(Op::Join(_, low))) => self.resize(Sign::Unsigned, from.half(), to, low),
            // Halving step by step lets the other rules meet each half.
            _ if to != from.half() => {
                let half = self.resize(Sign::Unsigned, from, from.half(), source);
                self.resize(Sign::Unsigned, from.half(), to, half)
            }
            _ => return None,
        })
    }

    fn high_half(&mut self, width: Width, source: Operand) -> Option<Operand> {
        Some(match (source, self.definition(source)) {
            (Operand::Constant(bits), _) => Operand::Constant(bits >> width.bits()),
            (_, Some(Op::Join(high, _))) => high,
            (_, Some(Op::Extend(Sign::Unsigned, ..))) => Operand::Constant(0),
            (_, Some(Op::Extend(Sign::Signed, from, original))) => {
                let signs = self.binary(
                    Operator::ShiftRight(Sign::Signed),
                    from,
                    original,
                    Operand::Constant(from.bits() - 1),
                );
                self.resize(Sign::Signed, from, width, signs)
            }
            _ => return None,
        })
    }

    fn joined(&mut self, width: Width, high: Operand, low: Operand) -> Option<Operand> {
        match (high, low, self.definition(high), self.definition(low)) {
            (Operand::Constant(high), Operand::Constant(low), ..) => {
                Some(Operand::Constant(high << width.half().bits() | low))
            }
            (Operand::Constant(0), ..) => {
                Some(self.resize(Sign::Unsigned, width.half(), width, low))
            }
            (.., Some(Op::High(whole)), Some(Op::Truncate(_, same))) if whole == same => {
                Some(whole)
            }
            _ => None,
        }
    }

    /// What constant data holds at a fixed address.
    fn constant_at(&self, address: Operand, width: Width) -> Option<Operand> {
        let Operand::Address(Object::Symbol(symbol), offset) = address else {
            return None;
        };
        let data = self.module.symbols[symbol]
            .data()
            .filter(|data| data.is_constant)?;
        let start = usize::try_from(offset).ok()?;
        let end = start + width.size() as usize;
        match data.pointers.range(start.saturating_sub(1)..end).next() {
            Some((&at, pointer)) => (at == start && width == Width::Word).then_some(
                Operand::Address(Object::Symbol(pointer.target), pointer.offset),
            ),
            None => Some(Operand::Constant(big_endian(data.bytes.get(start..end)?))),
        }
    }
}
