//! Writes a function: the labels of its blocks, and the jumps, branches and returns that end them.

use super::Printer;
use crate::codegen::machine::{Blocks, BranchCondition, Exit};
use crate::codegen::trace::Trace;
use crate::ir::{BlockId, Condition, Sign, SymbolId, Table};
use crate::register::Registers;

/// The offset in `jmp [b,x]` is signed, so it reaches this many entries of two bytes.
const MOST_ENTRIES_FOR_SIGNED_OFFSET: usize = 64;
const TABLE_ENTRIES_PER_LINE: usize = 8;

/// A block in its place in the printed function.
struct PlacedBlock<'a> {
    function: SymbolId,
    blocks: &'a Blocks,
    id: BlockId,
    /// The block that is printed next, which needs no jump.
    following: Option<BlockId>,
}

impl PlacedBlock<'_> {
    /// The label of any block of the same function.
    fn label_of(&self, block: BlockId) -> String {
        format!(".L{}_{}", self.function.0, block.0)
    }
}

impl Printer<'_> {
    pub(super) fn function(
        &mut self,
        function: SymbolId,
        blocks: &Blocks,
        order: &[BlockId],
        trace: Option<&Trace>,
    ) {
        let symbol = &self.module.symbols[function];
        self.source_location(symbol.span);
        self.label(&symbol.label);
        if let Some(trace) = trace {
            self.begin_trace(trace);
        }

        let needs_label = jump_targets(blocks, order);
        for (position, &id) in order.iter().enumerate() {
            let following = order.get(position + 1).copied();
            let placed = PlacedBlock {
                function,
                blocks,
                id,
                following,
            };

            if needs_label[id] {
                self.label(&placed.label_of(id));
            }
            for (index, instruction) in blocks[id].instructions.iter().enumerate() {
                if let Some(trace) = trace {
                    let point = &trace.points[id][index];
                    self.point(trace, point, instruction.span, instruction.is_assembly());
                }
                self.instruction(instruction);
            }
            if let Some(trace) = trace {
                let point = &trace.points[id][blocks[id].instructions.len()];
                self.point(trace, point, blocks[id].exit_span, false);
            }
            self.exit(&placed);
        }

        if trace.is_some() {
            self.end_trace();
        }
    }

    fn exit(&mut self, placed: &PlacedBlock) {
        let block = &placed.blocks[placed.id];
        let falls_through =
            matches!(block.exit, Exit::Jump(target) if Some(target) == placed.following);
        if falls_through {
            return;
        }

        self.source_location(block.exit_span);
        match block.exit {
            Exit::Jump(target) | Exit::Fork { next: target, .. } => self.go_to(target, placed),
            Exit::Branch { condition, yes, no } if Some(yes) == placed.following => {
                self.line(branch_mnemonic(condition.negated()), placed.label_of(no));
            }
            Exit::Branch { condition, yes, no } => {
                self.line(branch_mnemonic(condition), placed.label_of(yes));
                self.go_to(no, placed);
            }
            Exit::Table(ref targets) => self.jump_table(targets, placed),
            Exit::PullAndReturn(registers) | Exit::Return(registers) => {
                self.pull_and_return(registers)
            }
            Exit::ReturnFromInterrupt => self.line("rti", ""),
            Exit::TailCall(target) => self.call_or_jump("jmp", target),
            Exit::None => {}
        }
    }

    fn go_to(&mut self, target: BlockId, placed: &PlacedBlock) {
        if Some(target) == placed.following {
            return;
        }
        let block = &placed.blocks[target];
        match block.exit {
            // Returning is no longer than jumping to a return.
            Exit::PullAndReturn(registers) if block.instructions.is_empty() => {
                self.pull_and_return(registers)
            }
            _ => self.line("jmp", placed.label_of(target)),
        }
    }

    fn pull_and_return(&mut self, registers: Registers) {
        if registers.is_empty() {
            self.line("rts", "");
        } else {
            self.line("puls", format_args!("{registers},pc"));
        }
    }

    /// B holds the offset of the entry.
    fn jump_table(&mut self, targets: &[BlockId], placed: &PlacedBlock) {
        let table = format!("{}_table", placed.label_of(placed.id));
        self.line("ldx", format_args!("#{table}"));
        if targets.len() <= MOST_ENTRIES_FOR_SIGNED_OFFSET {
            self.line("jmp", "[b,x]");
        } else {
            self.line("abx", "");
            self.line("jmp", "[,x]");
        }

        self.label(&table);
        for row in targets.chunks(TABLE_ENTRIES_PER_LINE) {
            let labels: Vec<_> = row.iter().map(|&target| placed.label_of(target)).collect();
            self.line("fdb", labels.join(","));
        }
    }
}

/// The blocks that are reached other than by falling through.
fn jump_targets(blocks: &Blocks, order: &[BlockId]) -> Table<BlockId, bool> {
    let mut is_target = blocks.alike(false);
    for (position, &id) in order.iter().enumerate() {
        let exit = &blocks[id].exit;
        for target in exit.targets() {
            if exit.is_table() || order.get(position + 1) != Some(&target) {
                is_target[target] = true;
            }
        }
    }
    is_target
}

fn branch_mnemonic(condition: BranchCondition) -> &'static str {
    match condition {
        BranchCondition::Negative => "bmi",
        BranchCondition::NotNegative => "bpl",
        BranchCondition::Compared(condition) => match condition {
            Condition::Equal => "beq",
            Condition::NotEqual => "bne",
            Condition::Less(Sign::Signed) => "blt",
            Condition::Less(Sign::Unsigned) => "blo",
            Condition::LessOrEqual(Sign::Signed) => "ble",
            Condition::LessOrEqual(Sign::Unsigned) => "bls",
            Condition::Greater(Sign::Signed) => "bgt",
            Condition::Greater(Sign::Unsigned) => "bhi",
            Condition::GreaterOrEqual(Sign::Signed) => "bge",
            Condition::GreaterOrEqual(Sign::Unsigned) => "bhs",
        },
    }
}
