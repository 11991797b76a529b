//! Turns a switch whose cases differ only in their constants into a look-up in a table.
//!
//! ```text
//! switch (n) {                                    if (n <= 2)
//! case 0: return 4;                                   return table[n];
//! case 1: return 9;                   becomes     else
//! case 2: return 1;                                   return 0;
//! default: return 0; }
//! ```
//!
//! A case may store one constant, and then return one or bring some to the phis of a block.
//!
//! It relies on cleaning to have removed the blocks that only jump.

use super::Rom;
use crate::ir::Condition::LessOrEqual;
use crate::ir::Operand::{Address, Constant};
use crate::ir::Operator::{Add, Multiply, Subtract};
use crate::ir::Sign::Unsigned;
use crate::ir::Width::{Byte, Word};
use crate::ir::{
    Block, BlockId, Builder, Data, Exit, Function, Object, Op, Operand, Pointer, Test, Width,
    input_from,
};

/// Two tests are as short as a look-up.
const FEWEST_CASES: usize = 3;
/// An entry between the cases holds what the default gives. A case's code takes about this many bytes.
const MOST_ENTRIES_PER_CASE: usize = 4;
/// The index is a byte.
const MOST_ENTRIES: usize = 256;

/// What a case does, but for the operands that it does it with.
#[derive(Clone, Copy, PartialEq)]
struct Action {
    stores_at: Option<(Operand, Width)>,
    /// `None` if it returns.
    goes_to: Option<BlockId>,
}

struct Case {
    action: Action,
    /// What it stores, and then what it returns or gives to each phi.
    operands: Vec<(Width, Operand)>,
}

pub fn look_up_switches(function: &mut Function, rom: &mut Rom) -> bool {
    let mut changed = false;
    for block in function.blocks.ids() {
        if let Some(rows) = Rows::of(function, block) {
            rows.replace_switch(function, block, rom);
            changed = true;
        }
    }
    changed
}

/// A switch as a table, with a row for each number from its first case to its last.
struct Rows {
    width: Width,
    value: Operand,
    first: u32,
    default: BlockId,
    cases: Vec<Case>,
}

impl Rows {
    /// `None` unless the block ends in a switch that suits a table.
    fn of(function: &Function, block: BlockId) -> Option<Rows> {
        let Exit::Switch {
            width,
            value,
            ref cases,
            default,
        } = function.blocks[block].exit
        else {
            return None;
        };
        let first = cases.iter().map(|&(constant, _)| constant).min()?;
        let last = cases.iter().map(|&(constant, _)| constant).max()?;
        let most_entries = MOST_ENTRIES.min(MOST_ENTRIES_PER_CASE * cases.len());
        if cases.len() < FEWEST_CASES || (last - first) as usize >= most_entries {
            return None;
        }

        let mut targets = vec![default; (last - first) as usize + 1];
        for &(constant, target) in cases {
            targets[(constant - first) as usize] = target;
        }
        let cases = targets
            .iter()
            .map(|&target| Case::of(function, block, target));
        let rows = Rows {
            width,
            value,
            first,
            default,
            cases: cases.collect::<Option<_>>()?,
        };

        let model = &rows.cases[0];
        let is_alike = |case: &Case| {
            case.action == model.action && case.operands.len() == model.operands.len()
        };
        let has_form =
            |column| rows.common_operand(column).is_some() || rows.table(column).is_some();
        let suits = rows.cases.iter().all(is_alike) && (0..model.operands.len()).all(has_form);
        suits.then_some(rows)
    }

    /// The operand of a column, if every row has the same.
    fn common_operand(&self, column: usize) -> Option<Operand> {
        let (_, first) = self.cases[0].operands[column];
        let is_common = self
            .cases
            .iter()
            .all(|case| case.operands[column].1 == first);
        is_common.then_some(first)
    }

    /// The operands of a column as data, if all are known before the program runs.
    fn table(&self, column: usize) -> Option<Data> {
        let mut data = Data::default();
        for case in &self.cases {
            let (width, operand) = case.operands[column];
            let number = match operand {
                Constant(number) => number,
                Address(Object::Symbol(target), offset) => {
                    data.pointers
                        .insert(data.bytes.len(), Pointer { target, offset });
                    0
                }
                _ => return None,
            };
            data.bytes.extend(width.bytes_of(number));
        }
        Some(data)
    }

    fn replace_switch(&self, function: &mut Function, block: BlockId, rom: &mut Rom) {
        let span = function.blocks[block].exit_span;
        let look_up = function.blocks.push(Block::empty(Exit::Unreachable, span));

        // A value below the first case wraps round to a large position, so one test is enough.
        let subtraction = Op::Binary(Subtract, self.value, Constant(self.first));
        let position = function.append(block, self.width, subtraction);
        let last = Constant(self.cases.len() as u32 - 1);
        function.blocks[block].exit = Exit::Branch {
            test: Test::new(LessOrEqual(Unsigned), self.width, position, last),
            yes: look_up,
            no: self.default,
        };

        let mut builder = Builder::before_exit(function, look_up);
        let mut operands = self.load_row(&mut builder, position, rom).into_iter();

        let action = self.cases[0].action;
        if let Some((address, width)) = action.stores_at
            && let Some(value) = operands.next()
        {
            builder.perform(Op::store(width, address, value));
        }
        let Some(next) = action.goes_to else {
            function.blocks[look_up].exit = Exit::Return(operands.next());
            return;
        };
        for (inputs, operand) in function.blocks[next].phis_mut().zip(operands) {
            inputs.push((look_up, operand));
        }
        function.blocks[look_up].exit = Exit::Jump(next);
    }

    /// Gives the operands of the case at `position`.
    fn load_row(&self, builder: &mut Builder, position: Operand, rom: &mut Rom) -> Vec<Operand> {
        let byte = match self.width {
            Byte => position,
            wider => builder.compute(Byte, Op::Truncate(wider, position)),
        };
        let index = builder.extend_byte(Unsigned, byte);

        let mut row = Vec::new();
        for (column, &(width, first)) in self.cases[0].operands.iter().enumerate() {
            let varies = self.common_operand(column).is_none();
            let Some(table) = self.table(column).filter(|_| varies) else {
                row.push(first);
                continue;
            };
            let offset = builder.binary(Multiply, Word, index, Constant(width.size() as u32));
            let address = builder.binary(Add, Word, offset, rom.add(table));
            row.push(builder.compute(width, Op::load(address)));
        }
        row
    }
}

impl Case {
    /// What happens on going from `switch` to `target`. `None` if that is too much for a table.
    fn of(function: &Function, switch: BlockId, target: BlockId) -> Option<Case> {
        let mut case = Case {
            action: Action {
                stores_at: None,
                goes_to: None,
            },
            operands: Vec::new(),
        };

        // Cleaning has sent one case straight to the block where all meet.
        let block = &function.blocks[target];
        if block.phi_count() > 0 {
            case.go_to(function, switch, target);
            return Some(case);
        }

        match &block.instructions[..] {
            [] => {}
            [only] => {
                let Op::Store {
                    width,
                    address,
                    value,
                    is_volatile: false,
                } = only.op
                else {
                    return None;
                };
                case.action.stores_at = Some((address, width));
                case.operands.push((width, value));
            }
            _ => return None,
        }

        match block.exit {
            Exit::Jump(next) => case.go_to(function, target, next),
            Exit::Return(None) => {}
            Exit::Return(Some(result)) => case.operands.push((function.result?, result)),
            _ => return None,
        }
        Some(case)
    }

    fn go_to(&mut self, function: &Function, from: BlockId, to: BlockId) {
        self.action.goes_to = Some(to);
        for instruction in &function.blocks[to].instructions {
            if let (Op::Phi(inputs), Some(phi)) = (&instruction.op, instruction.result) {
                self.operands
                    .push((function.widths[phi], input_from(inputs, from)));
            }
        }
    }
}
