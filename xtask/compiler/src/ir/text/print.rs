//! Writes the IR as text.

use super::{ESCAPES, FRAME_NAMES};
use crate::ir::{
    Assembly, Block, BlockId, Call, Convention, Data, Definition, Exit, Flow, Fragment, Frame,
    Function, Instruction, Module, Object, Op, Operand, OuterAssembly, Style, Symbol,
};
use crate::sorted::{SortedSet, sort};

const INDENT: &str = "    ";

impl Module {
    /// All of the program that can be reached.
    pub fn text(&self) -> String {
        let used = self.reachable();

        // Passes sort addresses by their symbols, so those must be read back in the same order.
        let mut declared = used.clone();
        sort(&mut declared);

        let mut declarations = Vec::new();
        for symbol in declared {
            declarations.push(self.symbol_text(&self.symbols[symbol]));
        }
        for OuterAssembly { assembly, .. } in &self.assembly {
            declarations.push(format!("assembly{}", self.assembly_text(assembly)));
        }

        let mut paragraphs = vec![as_lines(&declarations)];
        for symbol in used {
            let symbol = &self.symbols[symbol];
            if let Some(function) = symbol.function() {
                paragraphs.push(self.function_text(&symbol.label, function));
            }
        }
        paragraphs.join("\n")
    }

    fn symbol_text(&self, symbol: &Symbol) -> String {
        let mut text = format!("symbol {}", symbol.label);
        if symbol.is_exposed {
            text += " exposed";
        }
        if symbol.is_never_inlined {
            text += " noinline";
        }
        if let Some(bank) = symbol.bank {
            text += &format!(" bank {bank}");
        }

        match (&symbol.definition, symbol.size) {
            (Definition::Data(data), _) => text += &self.data_text(data),
            (Definition::Fixed(address), _) => text += &format!(" at {address}"),
            (Definition::Elsewhere, Some(size)) => text += &format!(" size {size}"),
            (Definition::Elsewhere, None) | (Definition::Function(_), _) => {}
        }
        text
    }

    fn data_text(&self, data: &Data) -> String {
        let kind = if data.is_constant {
            "constant"
        } else {
            "variable"
        };
        let mut text = format!(" {kind}");

        if data.bytes.iter().all(|&byte| byte == 0) {
            text += &format!(" zeros {}", data.bytes.len());
        } else {
            text += &format!(" {:?}", data.bytes);
        }

        for (position, pointer) in data.pointers.iter() {
            let address = self.address_text(Object::Symbol(pointer.target), pointer.offset.into());
            text += &format!(" pointer {position} {address}");
        }
        text
    }

    pub fn function_text(&self, label: &str, function: &Function) -> String {
        let parameters = &function.parameters;
        let result = function.result;
        let mut lines = vec![format!("function {label}{parameters:?} -> {result:?}")];

        for property in properties(function) {
            lines.push(format!("{INDENT}{property}"));
        }

        for id in blocks_to_print(function) {
            let block = &function.blocks[id];
            lines.push(format!("b{}:", id.0));
            for instruction in &block.instructions {
                let text = self.instruction_text(function, instruction);
                lines.push(format!("{INDENT}{text}"));
            }
            lines.push(format!("{INDENT}{}", self.exit_text(&block.exit)));
        }
        as_lines(&lines)
    }

    fn instruction_text(&self, function: &Function, instruction: &Instruction) -> String {
        let op = self.op_text(&instruction.op);
        match instruction.result {
            Some(value) => format!("v{}:{:?} = {op}", value.0, function.widths[value]),
            None => op,
        }
    }

    fn op_text(&self, op: &Op) -> String {
        let prefix = |is_volatile: bool| if is_volatile { "Volatile" } else { "" };
        let name = match op {
            Op::Parameter(index) => return format!("Parameter {index}"),
            Op::Call(call) => return self.call_text(call),
            Op::Assembly(assembly) => return format!("Assembly{}", self.assembly_text(assembly)),
            Op::Nop => return "Nop".to_owned(),

            // The others are a name and a list of operands.
            Op::Copy(_) => "Copy".to_owned(),
            Op::Binary(operator, ..) => format!("{operator:?}"),
            Op::Extend(sign, from, _) => format!("Extend({sign:?}):{from:?}"),
            Op::Truncate(from, _) => format!("Truncate:{from:?}"),
            Op::High(_) => "High".to_owned(),
            Op::Join(..) => "Join".to_owned(),
            Op::Load { is_volatile, .. } => format!("{}Load", prefix(*is_volatile)),
            Op::Store {
                width, is_volatile, ..
            } => format!("{}Store{width:?}", prefix(*is_volatile)),
            Op::Phi(inputs) => {
                let sources: Vec<_> = inputs.iter().map(|(source, _)| source.0).collect();
                format!("Phi{sources:?}")
            }
        };

        let mut operands = Vec::new();
        op.operands(|operand| operands.push(self.operand_text(operand)));
        format!("{name} {}", operands.join(", "))
    }

    fn call_text(&self, call: &Call) -> String {
        let mut text = format!("Call {}", self.operand_text(call.target));
        for &(piece, argument) in &call.arguments {
            text += &format!(", {piece:?} {}", self.operand_text(argument));
        }

        if let Some(convention) = convention_text(&call.convention) {
            text += &format!(" {convention}");
        }
        text
    }

    fn assembly_text(&self, assembly: &Assembly) -> String {
        let mut text = String::new();
        if let Style::Gnu(registers) = assembly.style {
            let changes: Vec<_> = registers.changes.iter().collect();
            let unreliable: Vec<_> = registers.unreliable.iter().collect();
            text += &format!(" gnu {changes:?} {unreliable:?}");
        }

        for line in &assembly.lines {
            let mut fragments = Vec::new();
            for fragment in &line.fragments {
                fragments.push(match fragment {
                    Fragment::Text(words) => quoted(words),
                    Fragment::Object(object, offset) => self.address_text(*object, *offset),
                });
            }
            text += &format!(" [{}]", fragments.join(", "));
        }
        text
    }

    fn exit_text(&self, exit: &Exit) -> String {
        let mut text = match exit {
            Exit::Jump(_) => "Jump".to_owned(),
            Exit::Branch { test, .. } => format!("Branch {:?}:{:?}", test.condition, test.width),
            Exit::Switch { width, cases, .. } => {
                let constants: Vec<_> = cases.iter().map(|&(constant, _)| constant).collect();
                format!("Switch{constants:?}:{width:?}")
            }
            Exit::Table { .. } => "Table".to_owned(),
            Exit::OnCarry { .. } => "OnCarry".to_owned(),
            Exit::Fork { .. } => "Fork".to_owned(),
            Exit::Return(_) => "Return".to_owned(),
            Exit::Unreachable => "Unreachable".to_owned(),
        };

        exit.operands(|operand| text += &format!(" {}", self.operand_text(operand)));

        // `targets` would leave out repeats, which a switch and a table need.
        let mut copy = exit.clone();
        copy.targets_mut(|target| text += &format!(" b{}", target.0));
        text
    }

    fn operand_text(&self, operand: Operand) -> String {
        match operand {
            Operand::Value(value) => format!("v{}", value.0),
            Operand::Constant(bits) => bits.to_string(),
            Operand::Address(object, offset) => self.address_text(object, offset.into()),
        }
    }

    fn address_text(&self, object: Object, offset: i32) -> String {
        match object {
            Object::Symbol(symbol) => format!("&{}{offset:+}", self.symbols[symbol].label),
            Object::Slot(slot) => format!("&s{}{offset:+}", slot.0),
        }
    }
}

/// A line for each way in which a function is not the plainest, and one for each slot that it uses.
fn properties(function: &Function) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(convention_text(&function.convention));
    for (name, frame) in FRAME_NAMES {
        if frame == function.frame && frame != Frame::Free {
            lines.push(format!("frame {name}"));
        }
    }
    if function.is_interrupt {
        lines.push("interrupt".to_owned());
    }
    if function.is_library {
        lines.push("library".to_owned());
    }
    for label in SortedSet::from_iter(function.entry_labels.iter().map(String::as_str)) {
        lines.push(format!("entry {}", quoted(label)));
    }

    let use_counts = function.slot_use_counts();
    for (id, slot) in function.slots.iter() {
        if use_counts[id] == 0 {
            continue;
        }

        let mut line = format!("slot s{} size {}", id.0, slot.size);
        if let Some(offset) = slot.argument_offset {
            line += &format!(" argument {offset}");
        }
        lines.push(line);
    }
    lines
}

/// `None` for CMOC's, which goes without saying.
fn convention_text(convention: &Convention) -> Option<String> {
    match convention {
        Convention::Cmoc => None,
        Convention::Gcc => Some("convention Gcc".to_owned()),
        Convention::GccVariadic => Some("convention GccVariadic".to_owned()),
        Convention::Registers(registers) => {
            let changes: Vec<_> = registers.changes.iter().collect();
            let mut text = format!(
                "convention Registers{:?} -> {:?} changes {changes:?}",
                registers.parameters, registers.result
            );
            if !registers.writes_through.is_empty() {
                let pointers: Vec<_> = registers.writes_through.iter().collect();
                text += &format!(" writes {pointers:?}");
            }
            Some(text)
        }
    }
}

/// The blocks that can be reached, in order. Then come any others that are not empty, which only a
/// function that has not been cleaned has, and the empty ones that those lead to.
fn blocks_to_print(function: &Function) -> Vec<BlockId> {
    let flow = Flow::of(function);

    let mut is_target = function.blocks.alike(false);
    for &target in flow.successors.values().flatten() {
        is_target[target] = true;
    }

    let is_empty = |block: &Block| block.instructions.is_empty() && block.exit == Exit::Unreachable;
    let mut blocks = flow.order.clone();
    for (id, block) in function.blocks.iter() {
        if !flow.is_reachable(id) && (is_target[id] || !is_empty(block)) {
            blocks.push(id);
        }
    }
    blocks
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match ESCAPES.iter().find(|&&(special, _)| special == character) {
            Some(&(_, letter)) => quoted.extend(['\\', letter]),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}

fn as_lines(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}
