//! Checks what every pass may rely on: one definition of each value, before its uses, at the right
//! width.

use super::{BlockId, Exit, Flow, Function, Instruction, Op, Operand, Table, Value, Width};

pub fn validate(function: &Function) -> Result<(), String> {
    let flow = Flow::of(function);
    let mut checker = Checker {
        function,
        flow: &flow,
        defined_in: function.widths.alike(None),
    };
    for &id in &flow.order {
        let block = &function.blocks[id];
        for instruction in &block.instructions {
            checker.instruction(id, instruction)?;
            if let Some(value) = instruction
                .result
                .filter(|&value| checker.defined_in[value].replace(id).is_some())
            {
                return Err(format!("v{} is defined twice", value.0));
            }
        }
        if block.instructions[block.phi_count()..]
            .iter()
            .any(|late| late.op.is_phi())
        {
            return Err(format!("b{} has a phi after other instructions", id.0));
        }
        checker.exit(id, &block.exit)?;
    }
    flow.order.iter().try_for_each(|&id| checker.phis(id))
}

struct Checker<'a> {
    function: &'a Function,
    flow: &'a Flow,
    defined_in: Table<Value, Option<BlockId>>,
}

impl Checker<'_> {
    fn operand(&self, block: BlockId, operand: Operand, width: Width) -> Result<(), String> {
        let is_sound = match operand {
            Operand::Constant(bits) => bits <= width.mask(),
            Operand::Address(..) => width == Width::Word,
            Operand::Value(value) => {
                self.function.widths[value] == width
                    && self.defined_in[value].is_some_and(|home| self.flow.dominates(home, block))
            }
        };
        if is_sound {
            Ok(())
        } else {
            Err(format!(
                "{operand:?} is no {width:?} that b{} can use",
                block.0
            ))
        }
    }

    fn instruction(&self, block: BlockId, instruction: &Instruction) -> Result<(), String> {
        let width = instruction
            .result
            .map_or(Width::Word, |value| self.function.widths[value]);
        let check = |operand, width| self.operand(block, operand, width);
        match instruction.op {
            Op::Parameter(_) | Op::Assembly(_) | Op::Phi(_) => Ok(()),
            Op::Copy(source) => check(source, width),
            Op::Binary(operator, left, right) => check(left, width).and(check(
                right,
                if operator.is_shift() {
                    Width::Byte
                } else {
                    width
                },
            )),
            Op::Extend(_, from, source) if from < width => check(source, from),
            Op::Truncate(from, source) if from > width => check(source, from),
            Op::Extend(..) | Op::Truncate(..) => {
                Err(format!("{:?} does not give a {width:?}", instruction.op))
            }
            Op::High(source) => check(source, width.double()),
            Op::Join(high, low) => check(high, width.half()).and(check(low, width.half())),
            Op::Load { address, .. } => check(address, Width::Word),
            Op::Store {
                width,
                address,
                value,
                ..
            } => check(address, Width::Word).and(check(value, width)),
            Op::Call(ref call) => {
                check(call.target, Width::Word)?;
                call.arguments
                    .iter()
                    .try_for_each(|&(piece, argument)| check(argument, piece.width()))
            }
        }
    }

    fn exit(&self, block: BlockId, exit: &Exit) -> Result<(), String> {
        let check = |operand, width| self.operand(block, operand, width);
        match *exit {
            Exit::Branch { test, .. } => {
                check(test.left, test.width).and(check(test.right, test.width))
            }
            Exit::Switch { width, value, .. } => check(value, width),
            Exit::Table { index, .. } => check(index, Width::Byte),
            Exit::Return(Some(value)) => check(
                value,
                self.function
                    .result
                    .ok_or("a value is returned from no type")?,
            ),
            Exit::Jump(_) | Exit::Fork { .. } | Exit::Return(None) | Exit::Unreachable => Ok(()),
        }
    }

    fn phis(&self, block: BlockId) -> Result<(), String> {
        let predecessors = &self.flow.predecessors[block];
        for instruction in &self.function.blocks[block].instructions {
            let (Op::Phi(inputs), Some(value)) = (&instruction.op, instruction.result) else {
                break;
            };
            let is_complete = predecessors
                .iter()
                .all(|from| inputs.iter().any(|(source, _)| source == from));
            if inputs.len() != predecessors.len() || !is_complete {
                return Err(format!(
                    "the inputs of v{} are not the predecessors of b{}",
                    value.0, block.0
                ));
            }
            inputs.iter().try_for_each(|&(source, input)| {
                self.operand(source, input, self.function.widths[value])
            })?;
        }
        Ok(())
    }
}
