//! Follows the bytes of a plan's variables through the finished code, from the instructions that
//! give them to every register and byte of the stack that they are copied to.

use super::sites::{Site, Sites, Way};
use crate::codegen::frame::Framed;
use crate::codegen::machine::{Addressing, Alu, Block, Instruction, Opcode, flow_of};
use crate::codegen::operand::Variable;
use crate::ir::{BlockId, ENTRY, SlotId, Table};
use crate::register::Register::{self, A, B, D, X};
use crate::register::Registers;
use crate::sorted::SortedSet;
use crate::source::Mark;
use std::ops::Range;

/// A place for one byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    /// Any but D, and which of its bytes, counted from the lowest.
    Register(Register, u8),
    /// This far above where S was as the function started.
    Stack(i32),
}

/// High byte first.
pub fn cells_of(register: Register) -> Vec<Cell> {
    match register {
        A | B => vec![Cell::Register(register, 0)],
        D => vec![Cell::Register(A, 0), Cell::Register(B, 0)],
        _ => vec![Cell::Register(register, 1), Cell::Register(register, 0)],
    }
}

/// In the order that `pshs` leaves them in memory.
fn cells_of_all(registers: Registers) -> Vec<Cell> {
    registers.iter().flat_map(cells_of).collect()
}

fn stack_cells(start: i32, count: i32) -> Vec<Cell> {
    (start..start + count).map(Cell::Stack).collect()
}

/// How far above where S was as the function started.
pub fn slot_address(framed: &Framed, slot: SlotId) -> i32 {
    framed.layout.offsets[slot] + frame_bottom(framed)
}

pub fn frame_bottom(framed: &Framed) -> i32 {
    -(framed.layout.size() + framed.layout.saved.size())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fact {
    variable: Variable,
    byte: u8,
    cell: Cell,
}

#[derive(Clone, Default, PartialEq)]
pub struct Contents {
    /// Where S is, counted as cells are.
    pub stack_top: i32,
    facts: SortedSet<Fact>,
}

impl Contents {
    /// Registers come first.
    pub fn cells_holding(&self, variable: Variable, byte: u8) -> impl Iterator<Item = Cell> {
        let holds = move |fact: &&Fact| fact.variable == variable && fact.byte == byte;
        self.facts.iter().filter(holds).map(|fact| fact.cell)
    }

    fn forget(&mut self, variables: &[Variable]) {
        self.facts
            .retain(|fact| !variables.contains(&fact.variable));
    }

    fn overwrite(&mut self, cells: &[Cell]) {
        self.facts.retain(|fact| !cells.contains(&fact.cell));
    }

    fn forget_stack_below(&mut self, bottom: i32) {
        self.facts
            .retain(|fact| !matches!(fact.cell, Cell::Stack(address) if address < bottom));
    }

    /// Where the bytes of the stack that an instruction names begin.
    fn stack_address(&self, instruction: &Instruction) -> Option<i32> {
        match instruction.mode {
            Addressing::Stack(offset) => Some(self.stack_top + i32::from(offset)),
            Addressing::Pop(_) => Some(self.stack_top),
            _ => None,
        }
    }

    /// The cells that an instruction copies, and where to.
    fn copies(&self, instruction: &Instruction) -> (Vec<Cell>, Vec<Cell>) {
        let top = self.stack_top;
        match (&instruction.opcode, self.stack_address(instruction)) {
            (&Opcode::Alu(Alu::Load, to), Some(from)) => {
                (stack_cells(from, to.size()), cells_of(to))
            }
            (&Opcode::Store(from), Some(to)) => (cells_of(from), stack_cells(to, from.size())),
            (&Opcode::Transfer { from, to }, _) if from.size() == to.size() => {
                (cells_of(from), cells_of(to))
            }
            (Opcode::ExchangeAccumulators, _) => (cells_of(D), [cells_of(B), cells_of(A)].concat()),
            (&Opcode::Push(from), _) => (
                cells_of_all(from),
                stack_cells(top - from.size(), from.size()),
            ),
            (&Opcode::Pull(to), _) => (stack_cells(top, to.size()), cells_of_all(to)),
            _ => Default::default(),
        }
    }
}

pub struct Follower<'a> {
    sites: &'a Sites,
    framed: &'a Framed,
    /// The parts of the stack that a pointer may write to.
    reachable: Vec<Range<i32>>,
}

impl<'a> Follower<'a> {
    pub fn new(sites: &'a Sites, framed: &'a Framed) -> Self {
        let mut reachable = Vec::new();
        for &slot in &framed.layout.in_frame {
            if slot < framed.first_spill_slot {
                let start = slot_address(framed, slot);
                reachable.push(start..start + i32::from(framed.slots[slot].size));
            }
        }
        Follower {
            sites,
            framed,
            reachable,
        }
    }

    /// What holds along every way into each block. `None` for one that cannot be reached.
    pub fn contents_at_starts(&self) -> Table<BlockId, Option<Contents>> {
        let blocks = &self.framed.blocks;
        let mut at_starts = blocks.alike(None);
        at_starts[ENTRY] = Some(self.contents_on_entry());

        let order = flow_of(blocks).order;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &id in &order {
                let mut contents: Contents = at_starts[id].clone().unwrap_or_default();
                for instruction in &blocks[id].instructions {
                    self.arrive(&mut contents, instruction.span.mark, instruction.is_call());
                    self.step_over(&mut contents, instruction);
                }
                self.arrive_at_exit(&mut contents, &blocks[id]);

                for target in blocks[id].exit.targets() {
                    let mut common = at_starts[target].clone().unwrap_or(contents.clone());
                    common.facts.retain(|fact| contents.facts.contains(fact));
                    changed |= at_starts[target].as_ref() != Some(&common);
                    at_starts[target] = Some(common);
                }
            }
        }
        at_starts
    }

    fn contents_on_entry(&self) -> Contents {
        let mut contents = Contents::default();
        for arrival in &self.sites.arrivals {
            let size = self.framed.slots[arrival.slot].size;
            let cells = match arrival.register {
                Some(register) => cells_of(register),
                None => stack_cells(slot_address(self.framed, arrival.slot), size.into()),
            };
            for (cell, byte) in cells.into_iter().rev().zip(0..) {
                self.learn(&mut contents, arrival.variable, byte, cell);
            }
        }
        contents
    }

    fn learn(&self, contents: &mut Contents, variable: Variable, byte: u8, cell: Cell) {
        if let Cell::Stack(address) = cell
            && self.reachable.iter().any(|slot| slot.contains(&address))
        {
            return;
        }
        contents.facts.insert(Fact {
            variable,
            byte,
            cell,
        });
    }

    fn site(&self, mark: Mark) -> Option<&Site> {
        Some(&self.sites.all[mark.exact_index()?])
    }

    /// Brings the contents to what may be said while an instruction is next, or its call runs.
    pub fn arrive(&self, contents: &mut Contents, mark: Mark, is_call: bool) {
        if let Some(site) = self.site(mark) {
            contents.forget(&site.lost_before);
        }
        // A callee may change its arguments.
        if is_call {
            contents.forget_stack_below(frame_bottom(self.framed));
        }
    }

    pub fn arrive_at_exit(&self, contents: &mut Contents, block: &Block) {
        self.arrive(contents, block.exit_span.mark, false);
        if block.exit.is_table() {
            contents.overwrite(&cells_of(X));
        }
    }

    pub fn step_over(&self, contents: &mut Contents, instruction: &Instruction) {
        let address = contents.stack_address(instruction);
        let (sources, targets) = contents.copies(instruction);
        let before = contents.facts.clone();

        contents.overwrite(&cells_of_all(instruction.changes()));
        if let Some(address) = address {
            contents.overwrite(&stack_cells(address, instruction.bytes_written().into()));
        }
        for (&source, &target) in sources.iter().zip(&targets) {
            for fact in before.iter().filter(|fact| fact.cell == source) {
                self.learn(contents, fact.variable, fact.byte, target);
            }
        }

        contents.stack_top -= instruction.stack_growth();
        if instruction.opcode == Opcode::ResetStack {
            contents.stack_top = -self.framed.layout.saved.size();
        }
        contents.forget_stack_below(contents.stack_top);

        if let Some(site) = self.site(instruction.span.mark) {
            self.take_gifts(contents, site, address, &sources);
            contents.forget(&site.lost_after);
        }
    }

    /// The site's instruction has just run. It may have stored `sources` at `address`.
    fn take_gifts(
        &self,
        contents: &mut Contents,
        site: &Site,
        address: Option<i32>,
        sources: &[Cell],
    ) {
        let Some(assignment) = self.sites.assignments.get(&site.moment) else {
            return;
        };
        let variable = assignment.variable;
        let before = contents.facts.clone();

        for gift in &site.gives {
            contents
                .facts
                .retain(|fact| (fact.variable, fact.byte) != (variable, gift.byte));
            let mut cells = Vec::new();
            match gift.way {
                Way::Computed(_, cell) => cells.push(cell),
                Way::Stored { offset, .. } => {
                    cells.extend(address.map(|start| Cell::Stack(start + i32::from(offset))));
                    cells.extend(sources.get(offset as usize));
                }
                // What put it there may have been dropped since.
                Way::Found(cell) => {
                    let is_operand = |fact: &Fact| {
                        fact.cell == cell && assignment.reads.contains(&fact.variable)
                    };
                    cells.extend(before.iter().any(is_operand).then_some(cell));
                }
            }
            for cell in cells {
                self.learn(contents, variable, gift.byte, cell);
            }
        }
    }
}
