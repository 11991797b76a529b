//! Does all 32-bit work in words. Each long is redefined as a join of two, and simplifying then
//! removes the joins.

use crate::ir::Operand::Constant;
use crate::ir::Width::{Long, Word};
use crate::ir::{
    Block, BlockId, Condition, Exit, Function, Instruction, Module, Op, Operand, Operator, Sign,
    Slot, Test, input_from,
};
use crate::library::Routine;

/// The high word, then the low.
type Halves = [Operand; 2];

struct Splitter<'a> {
    function: &'a mut Function,
    module: &'a Module,
    block: BlockId,
    /// Where the runtime's routines take their operands.
    workspace: Option<Operand>,
}

pub fn split(function: &mut Function, module: &Module) -> bool {
    let stores_long = |one: &Instruction| matches!(one.op, Op::Store { width: Long, .. });
    if !function.widths.values().any(|&width| width == Long)
        && !function.instructions().any(stores_long)
    {
        return false;
    }
    let mut splitter = Splitter {
        block: BlockId(0),
        function,
        module,
        workspace: None,
    };
    for id in splitter.function.blocks.ids() {
        splitter.phis(id);
    }
    for id in splitter.function.blocks.ids() {
        splitter.block = id;
        let exit_span = splitter.function.blocks[id].exit_span;
        for instruction in std::mem::take(&mut splitter.function.blocks[id].instructions) {
            splitter.function.blocks[id].exit_span = instruction.span;
            splitter.instruction(instruction);
        }
        splitter.function.blocks[id].exit_span = exit_span;
        splitter.branch();
    }
    true
}

impl Splitter<'_> {
    fn word(&mut self, op: Op) -> Operand {
        self.function.append(self.block, Word, op)
    }

    fn binary(&mut self, operator: Operator, left: Operand, right: Operand) -> Operand {
        self.word(Op::Binary(operator, left, right))
    }

    fn perform(&mut self, op: Op) {
        let block = &mut self.function.blocks[self.block];
        block.instructions.push(Instruction {
            result: None,
            op,
            span: block.exit_span,
        });
    }

    fn halves(&mut self, long: Operand) -> Halves {
        [
            self.word(Op::High(long)),
            self.word(Op::Truncate(Long, long)),
        ]
    }

    fn phis(&mut self, id: BlockId) {
        let (mut phis, mut joins, count) =
            (Vec::new(), Vec::new(), self.function.blocks[id].phi_count());
        let old_phis = self.function.blocks[id].instructions[..count].to_vec();
        for phi in old_phis {
            let (Op::Phi(inputs), Some(Long)) =
                (&phi.op, phi.result.map(|value| self.function.widths[value]))
            else {
                phis.push(phi);
                continue;
            };
            let mut split_input = |&(source, input): &(BlockId, Operand)| {
                self.block = source;
                self.halves(input).map(|half| (source, half))
            };
            let inputs: Vec<_> = inputs.iter().map(&mut split_input).collect();
            let [high, low] = [0, 1].map(|half| {
                let value = self.function.widths.push(Word);
                phis.push(Instruction {
                    result: Some(value),
                    op: Op::Phi(inputs.iter().map(|both| both[half]).collect()),
                    span: phi.span,
                });
                Operand::Value(value)
            });
            joins.push(Instruction {
                op: Op::Join(high, low),
                ..phi
            });
        }
        self.function.blocks[id]
            .instructions
            .splice(..count, [phis, joins].concat());
    }

    fn instruction(&mut self, mut instruction: Instruction) {
        let gives_long = instruction
            .result
            .is_some_and(|value| self.function.widths[value] == Long);
        let halves = match instruction.op {
            Op::Store {
                width: Long,
                address,
                value,
                is_volatile,
            } => return self.store(address, value, is_volatile),
            Op::Load {
                address,
                is_volatile,
            } if gives_long => Some(self.load(address, is_volatile)),
            Op::Binary(operator, left, right) if gives_long => {
                Some(self.arithmetic(operator, left, right))
            }
            // Simplifying already knows both halves of an extension.
            _ => None,
        };
        if let Some([high, low]) = halves {
            instruction.op = Op::Join(high, low);
        }
        self.function.blocks[self.block]
            .instructions
            .push(instruction);
    }

    fn load(&mut self, address: Operand, is_volatile: bool) -> Halves {
        [address, self.binary(Operator::Add, address, Constant(2))].map(|address| {
            self.word(Op::Load {
                address,
                is_volatile,
            })
        })
    }

    fn store(&mut self, address: Operand, long: Operand, is_volatile: bool) {
        for (address, value) in [address, self.binary(Operator::Add, address, Constant(2))]
            .into_iter()
            .zip(self.halves(long))
        {
            self.perform(Op::Store {
                width: Word,
                address,
                value,
                is_volatile,
            });
        }
    }

    fn arithmetic(&mut self, operator: Operator, left: Operand, right: Operand) -> Halves {
        use Operator::{Add, And, Borrow, Carry, Or, ShiftLeft, ShiftRight, Subtract, Xor};
        let [high, low] = self.halves(left);
        match (operator, right) {
            (And | Or | Xor | Add | Subtract, _) => {
                let [other_high, other_low] = self.halves(right);
                let mut upper = self.binary(operator, high, other_high);
                if matches!(operator, Add | Subtract) {
                    let carried =
                        self.binary(if operator == Add { Carry } else { Borrow }, low, other_low);
                    upper = self.binary(operator, upper, carried);
                }
                [upper, self.binary(operator, low, other_low)]
            }
            (ShiftLeft, Constant(count @ 1..16)) => {
                let (kept, crossing) = (
                    self.binary(ShiftLeft, high, right),
                    self.binary(ShiftRight(Sign::Unsigned), low, Constant(16 - count)),
                );
                [
                    self.binary(Or, kept, crossing),
                    self.binary(ShiftLeft, low, right),
                ]
            }
            (ShiftRight(_), Constant(count @ 1..16)) => {
                let (kept, crossing) = (
                    self.binary(ShiftRight(Sign::Unsigned), low, right),
                    self.binary(ShiftLeft, high, Constant(16 - count)),
                );
                [
                    self.binary(operator, high, right),
                    self.binary(Or, kept, crossing),
                ]
            }
            _ => {
                let slots = &mut self.function.slots;
                let workspace = *self.workspace.get_or_insert_with(|| {
                    Operand::slot(slots.push(Slot {
                        size: 8,
                        argument_offset: None,
                    }))
                });
                self.store(workspace, left, false);
                if !operator.is_shift() {
                    let second = self.binary(Add, workspace, Constant(4));
                    self.store(second, right, false);
                }
                let arguments = [workspace, right];
                self.perform(Routine::Arithmetic(operator, Long).call(
                    self.module,
                    &arguments[..if operator.is_shift() { 2 } else { 1 }],
                ));
                self.load(workspace, false)
            }
        }
    }

    /// The high words decide, unless they are equal.
    fn branch(&mut self) {
        let id = self.block;
        let Exit::Branch {
            test:
                Test {
                    condition,
                    width: Long,
                    left,
                    right,
                },
            yes,
            no,
        } = self.function.blocks[id].exit
        else {
            return;
        };
        let (left, right, exit_span) = (
            self.halves(left),
            self.halves(right),
            self.function.blocks[id].exit_span,
        );
        let test = |condition, half: usize| Test {
            condition,
            width: Word,
            left: left[half],
            right: right[half],
        };
        let by_high = match condition.sign() {
            Some(_) => Exit::Branch {
                test: test(condition, 0),
                yes,
                no,
            },
            None => Exit::Jump(if condition == Condition::Equal {
                no
            } else {
                yes
            }),
        };
        let by_low = Exit::Branch {
            test: test(condition.with_sign(Sign::Unsigned), 1),
            yes,
            no,
        };
        let [by_high, by_low] = [by_high, by_low].map(|exit| {
            self.function.blocks.push(Block {
                instructions: Vec::new(),
                exit,
                exit_span,
            })
        });
        for target in self.function.blocks[id].exit.targets() {
            for inputs in self.function.blocks[target].phis_mut() {
                inputs.extend([by_high, by_low].map(|source| (source, input_from(inputs, id))));
            }
        }
        self.function.blocks[id].exit = Exit::Branch {
            test: test(Condition::Equal, 0),
            yes: by_low,
            no: by_high,
        };
    }
}
