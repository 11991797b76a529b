//! The intermediate representation: a whole program of functions in static single assignment form.
//!
//! Lowering keeps every variable in a stack slot, and the optimiser turns slots into values. Constants and addresses
//! are operands, not values, because the 6809 takes them in the instruction.

mod arithmetic;
mod flow;
mod module;
mod table;
mod text;
mod validate;

pub use arithmetic::{Condition, Operator, Sign, Width};
pub use flow::{Flow, Loop};
pub use module::{Data, Definition, Module, Pointer, SymbolId};
pub(crate) use table::id;
pub use table::{Id, Table};
pub use validate::validate;

use crate::register::{Register, Registers};
use crate::source::Span;
use std::rc::Rc;

id!(Value);
id!(BlockId);
id!(SlotId);

pub const ENTRY: BlockId = BlockId(0);

/// Something that has an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Object {
    Symbol(SymbolId),
    Slot(SlotId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operand {
    Value(Value),
    /// The address of an object, plus an offset.
    Address(Object, i16),
    /// Holds no bits beyond the width at which it is used.
    Constant(u32),
}

impl Operand {
    pub fn value(self) -> Option<Value> {
        if let Operand::Value(value) = self { Some(value) } else { None }
    }

    pub fn constant(self) -> Option<u32> {
        if let Operand::Constant(bits) = self { Some(bits) } else { None }
    }

    pub fn symbol(symbol: SymbolId) -> Operand {
        Operand::Address(Object::Symbol(symbol), 0)
    }

    pub fn slot(slot: SlotId) -> Operand {
        Operand::Address(Object::Slot(slot), 0)
    }
}

/// How a function takes its arguments and what it may change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// CMOC's. The code generator may choose a better one for a function whose every call it sees.
    Cmoc,
    /// gcc6809's: the first byte in B, the first word in X, a word result in X.
    Gcc,
    /// That of a BIOS entry or a routine of the runtime.
    Registers(Rc<RegisterConvention>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RegisterConvention {
    pub parameters: Vec<Register>,
    pub result: Option<Register>,
    pub changes: Registers,
}

/// What an argument is. Longs and structs travel as several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// On the stack, it is extended to two bytes.
    Byte(Sign),
    /// The odd byte of a struct, which takes one.
    PackedByte,
    Word,
    /// Of a long or a struct.
    InnerWord,
}

impl Piece {
    pub fn width(self) -> Width {
        if matches!(self, Piece::Word | Piece::InnerWord) { Width::Word } else { Width::Byte }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub target: Operand,
    pub arguments: Vec<(Piece, Operand)>,
    pub convention: Convention,
}

/// Part of a line of inline assembly.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fragment {
    Text(String),
    /// A C name: a label, or a place in the frame.
    Object(Object, i32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AssemblyLine {
    pub span: Span,
    pub fragments: Vec<Fragment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Parameter(usize),
    Copy(Operand),
    Binary(Operator, Operand, Operand),
    /// From the given narrower width.
    Extend(Sign, Width, Operand),
    /// From the given wider width.
    Truncate(Width, Operand),
    /// The upper half of something twice as wide.
    High(Operand),
    /// From an upper and a lower half.
    Join(Operand, Operand),
    Load {
        address: Operand,
        is_volatile: bool,
    },
    Store {
        width: Width,
        address: Operand,
        value: Operand,
        is_volatile: bool,
    },
    Call(Box<Call>),
    /// One operand for each predecessor. Phis come first in their block.
    Phi(Vec<(BlockId, Operand)>),
    Assembly(Rc<[AssemblyLine]>),
}

impl Op {
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Op::Parameter(_) | Op::Assembly(_) => {}
            Op::Copy(only)
            | Op::Extend(_, _, only)
            | Op::Truncate(_, only)
            | Op::High(only)
            | Op::Load { address: only, .. } => visit(only),
            Op::Binary(_, first, second)
            | Op::Join(first, second)
            | Op::Store { address: first, value: second, .. } => {
                visit(first);
                visit(second);
            }
            Op::Call(call) => {
                visit(&mut call.target);
                call.arguments.iter_mut().for_each(|(_, argument)| visit(argument));
            }
            Op::Phi(inputs) => inputs.iter_mut().for_each(|(_, input)| visit(input)),
        }
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        match self {
            Op::Parameter(_) => {}
            Op::Assembly(lines) => named_objects(lines).for_each(|object| visit(Operand::Address(object, 0))),
            Op::Copy(only)
            | Op::Extend(_, _, only)
            | Op::Truncate(_, only)
            | Op::High(only)
            | Op::Load { address: only, .. } => visit(*only),
            Op::Binary(_, first, second)
            | Op::Join(first, second)
            | Op::Store { address: first, value: second, .. } => {
                visit(*first);
                visit(*second);
            }
            Op::Call(call) => {
                visit(call.target);
                call.arguments.iter().for_each(|(_, argument)| visit(*argument));
            }
            Op::Phi(inputs) => inputs.iter().for_each(|(_, input)| visit(*input)),
        }
    }

    /// It must happen even if nothing uses its result.
    pub fn has_effect(&self) -> bool {
        matches!(self, Op::Store { .. } | Op::Call(_) | Op::Assembly(_) | Op::Load { is_volatile: true, .. })
    }

    /// Its result depends on its operands alone.
    pub fn is_arithmetic(&self) -> bool {
        matches!(self, Op::Copy(_) | Op::Binary(..) | Op::Extend(..) | Op::Truncate(..) | Op::High(_) | Op::Join(..))
    }

    pub fn is_phi(&self) -> bool {
        matches!(self, Op::Phi(_))
    }
}

pub fn named_objects(lines: &[AssemblyLine]) -> impl Iterator<Item = Object> {
    lines.iter().flat_map(|line| &line.fragments).filter_map(|fragment| match fragment {
        Fragment::Object(object, _) => Some(*object),
        Fragment::Text(_) => None,
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub result: Option<Value>,
    pub op: Op,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub condition: Condition,
    pub width: Width,
    pub left: Operand,
    pub right: Operand,
}

/// How a block ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Exit {
    Jump(BlockId),
    Branch {
        test: Test,
        yes: BlockId,
        no: BlockId,
    },
    Switch {
        width: Width,
        value: Operand,
        cases: Vec<(u32, BlockId)>,
        default: BlockId,
    },
    /// Goes to the target that a byte numbers. The byte is known to be in range.
    Table {
        index: Operand,
        targets: Vec<BlockId>,
    },
    Return(Option<Operand>),
    #[default]
    Unreachable,
}

impl Exit {
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Exit::Branch { test, .. } => {
                visit(&mut test.left);
                visit(&mut test.right);
            }
            Exit::Switch { value, .. } | Exit::Table { index: value, .. } | Exit::Return(Some(value)) => visit(value),
            Exit::Jump(_) | Exit::Return(None) | Exit::Unreachable => {}
        }
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        self.clone().operands_mut(|operand| visit(*operand));
    }

    pub fn targets_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        match self {
            Exit::Jump(target) => visit(target),
            Exit::Branch { yes, no, .. } => [yes, no].into_iter().for_each(visit),
            Exit::Switch { cases, default, .. } => {
                cases.iter_mut().map(|(_, target)| target).chain([default]).for_each(visit)
            }
            Exit::Table { targets, .. } => targets.iter_mut().for_each(visit),
            Exit::Return(_) | Exit::Unreachable => {}
        }
    }

    /// Each one once.
    pub fn targets(&self) -> Vec<BlockId> {
        let mut targets = Vec::new();
        self.clone().targets_mut(|target| {
            if !targets.contains(target) {
                targets.push(*target);
            }
        });
        targets
    }

    pub fn retarget(&mut self, from: BlockId, to: BlockId) {
        self.targets_mut(|target| *target = if *target == from { to } else { *target });
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    pub exit_span: Span,
}

impl Block {
    pub fn phi_count(&self) -> usize {
        self.instructions.iter().take_while(|instruction| instruction.op.is_phi()).count()
    }

    pub fn phis_mut(&mut self) -> impl Iterator<Item = &mut Vec<(BlockId, Operand)>> {
        self.instructions.iter_mut().filter_map(|instruction| match &mut instruction.op {
            Op::Phi(inputs) => Some(inputs),
            _ => None,
        })
    }

    pub fn rename_predecessor(&mut self, from: BlockId, to: BlockId) {
        self.phis_mut().flatten().filter(|(source, _)| *source == from).for_each(|(source, _)| *source = to);
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        self.instructions.iter().for_each(|instruction| instruction.op.operands(&mut visit));
        self.exit.operands(visit);
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        self.instructions.iter_mut().for_each(|instruction| instruction.op.operands_mut(&mut visit));
        self.exit.operands_mut(visit);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub size: u16,
    /// Set for a place among the arguments that the caller pushed: how far it is past the first.
    pub argument_offset: Option<u16>,
}

/// What a function's entry and exit must look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Frame {
    #[default]
    Free,
    /// It reads its arguments where the caller pushed them, as one with `...` does.
    StackArguments,
    /// It holds inline assembly, which expects CMOC's frame with U pointing at it.
    Pointer,
    /// An `asm` function: nothing is added but the return, if that.
    Naked { returns: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub blocks: Table<BlockId, Block>,
    pub widths: Table<Value, Width>,
    pub slots: Table<SlotId, Slot>,
    pub parameters: Vec<Piece>,
    pub result: Option<Width>,
    pub convention: Convention,
    pub frame: Frame,
    pub is_interrupt: bool,
    /// Its source is vxcc's own, which users cannot open.
    pub is_library: bool,
    pub span: Span,
}

impl Function {
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.values().flat_map(|block| &block.instructions)
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        self.blocks.values().for_each(|block| block.operands(&mut visit));
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        self.blocks.values_mut().for_each(|block| block.operands_mut(&mut visit));
    }

    /// Assembly may jump between its blocks and keep values in registers, so such a function is left as written.
    pub fn has_assembly(&self) -> bool {
        matches!(self.frame, Frame::Pointer | Frame::Naked { .. })
    }

    pub fn use_counts(&self) -> Table<Value, u32> {
        let mut counts = self.widths.alike(0);
        self.operands(|operand| operand.value().into_iter().for_each(|value| counts[value] += 1));
        counts
    }

    /// The block that defines each value.
    pub fn homes(&self) -> Table<Value, BlockId> {
        let mut homes = self.widths.alike(ENTRY);
        for (id, block) in self.blocks.iter() {
            block.instructions.iter().filter_map(|instruction| instruction.result).for_each(|value| homes[value] = id);
        }
        homes
    }

    pub fn definitions(&self) -> Table<Value, Option<Op>> {
        let mut definitions = self.widths.alike(None);
        for instruction in self.instructions() {
            if let Some(value) = instruction.result {
                definitions[value] = Some(instruction.op.clone());
            }
        }
        definitions
    }

    /// Adds an instruction to the end of `block`, and gives its result.
    pub fn append(&mut self, block: BlockId, width: Width, op: Op) -> Operand {
        let (value, span) = (self.widths.push(width), self.blocks[block].exit_span);
        self.blocks[block].instructions.push(Instruction { result: Some(value), op, span });
        Operand::Value(value)
    }

    /// Puts an empty block on the edge between two blocks.
    pub fn split_edge(&mut self, from: BlockId, to: BlockId) -> BlockId {
        let exit_span = self.blocks[from].exit_span;
        let middle = self.blocks.push(Block { instructions: Vec::new(), exit: Exit::Jump(to), exit_span });
        self.blocks[from].exit.retarget(to, middle);
        self.blocks[to].rename_predecessor(from, middle);
        middle
    }
}

/// The operand that a phi takes on coming from `block`.
pub fn input_from(inputs: &[(BlockId, Operand)], block: BlockId) -> Operand {
    inputs.iter().find(|(source, _)| *source == block).expect("a phi has an input for each predecessor").1
}
