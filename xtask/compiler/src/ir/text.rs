//! The IR as text, for `--dump-ir` and for reports of a broken pass.

use super::{Exit, Flow, Function, Module, Object, Op, Operand};
use std::fmt::Write;

impl Module {
    pub fn function_text(&self, label: &str, function: &Function) -> String {
        let mut text = format!(
            "function {label}{:?} -> {:?}\n",
            function.parameters, function.result
        );
        for id in Flow::of(function).order {
            let block = &function.blocks[id];
            let _ = writeln!(text, "b{}:", id.0);
            for instruction in &block.instructions {
                let result = instruction
                    .result
                    .map(|value| format!("v{}:{:?} = ", value.0, function.widths[value]));
                let _ = writeln!(
                    text,
                    "    {}{}",
                    result.unwrap_or_default(),
                    self.op_text(&instruction.op)
                );
            }
            let _ = writeln!(text, "    {}", self.exit_text(&block.exit));
        }
        text
    }

    fn operand_text(&self, operand: Operand) -> String {
        match operand {
            Operand::Value(value) => format!("v{}", value.0),
            Operand::Constant(bits) => bits.to_string(),
            Operand::Address(Object::Symbol(symbol), offset) => {
                format!("&{}{offset:+}", self.symbols[symbol].label)
            }
            Operand::Address(Object::Slot(slot), offset) => format!("&s{}{offset:+}", slot.0),
        }
    }

    fn op_text(&self, op: &Op) -> String {
        let volatile = |is_volatile: bool| if is_volatile { "Volatile" } else { "" };
        let name = match op {
            Op::Parameter(index) => format!("Parameter {index}"),
            Op::Copy(_) => "Copy".to_owned(),
            Op::Binary(operator, ..) => format!("{operator:?}"),
            Op::Extend(sign, ..) => format!("Extend({sign:?})"),
            Op::Truncate(..) => "Truncate".to_owned(),
            Op::High(_) => "High".to_owned(),
            Op::Join(..) => "Join".to_owned(),
            Op::Load { is_volatile, .. } => format!("{}Load", volatile(*is_volatile)),
            Op::Store {
                width, is_volatile, ..
            } => format!("{}Store{width:?}", volatile(*is_volatile)),
            Op::Call(_) => "Call".to_owned(),
            Op::Phi(inputs) => format!(
                "Phi{:?}",
                inputs.iter().map(|(block, _)| block.0).collect::<Vec<_>>()
            ),
            Op::Assembly(_) => "Assembly".to_owned(),
        };
        let mut operands = Vec::new();
        op.operands(|operand| operands.push(self.operand_text(operand)));
        format!("{name} {}", operands.join(", "))
    }

    fn exit_text(&self, exit: &Exit) -> String {
        let mut text = match exit {
            Exit::Jump(_) => "Jump".to_owned(),
            Exit::Branch { test, .. } => format!("Branch {:?}:{:?}", test.condition, test.width),
            Exit::Switch { cases, .. } => format!(
                "Switch{:?}",
                cases.iter().map(|case| case.0).collect::<Vec<_>>()
            ),
            Exit::Table { .. } => "Table".to_owned(),
            Exit::Fork { .. } => "Fork".to_owned(),
            Exit::Return(_) => "Return".to_owned(),
            Exit::Unreachable => "Unreachable".to_owned(),
        };
        exit.operands(|operand| text += &format!(" {}", self.operand_text(operand)));
        exit.clone()
            .targets_mut(|target| text += &format!(" b{}", target.0));
        text
    }
}
