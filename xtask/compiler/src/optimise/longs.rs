//! Does all 32-bit work in words, since the 6809 has no wider register.
//!
//! ```text
//! v2:Long = Add v0, v1        becomes     high    = the high words of v0 and v1, added
//!                                         carry   = Carry of their low words
//!                                         low     = their low words, added
//!                                         v2:Long = Join high + carry, low
//! ```
//!
//! Each long is redefined as a join of two words, and each use takes it apart again. The pass
//! relies on simplifying to cancel those, which leaves no longs. It also relies on lowering, which
//! passes and returns longs as words or through memory.

use super::Ranges;
use crate::ir::Operand::Constant;
use crate::ir::Operator::{
    Add, And, Borrow, Carry, Multiply, Or, ShiftLeft, ShiftRight, Subtract, Xor,
};
use crate::ir::Sign::{self, Unsigned};
use crate::ir::Width::{Long, Word};
use crate::ir::{
    Block, BlockId, Builder, Condition, Exit, Flow, Function, Instruction, Module, Op, Operand,
    Operator, PhiInputs, Test, input_from,
};
use crate::library::Routine;

const WORD_BITS: u32 = 16;
/// The 6809 is big-endian, so the low word comes second.
const LOW_WORD_OFFSET: Operand = Constant(2);

/// The runtime's routines take the address of two longs, and leave their result in the first.
const WORKSPACE_BYTES: u16 = 8;
const SECOND_LONG_OFFSET: Operand = Constant(4);

#[derive(Clone, Copy)]
struct Halves {
    high: Operand,
    low: Operand,
}

pub fn split(function: &mut Function, module: &Module) -> bool {
    if !has_longs(function) {
        return false;
    }

    let flow = Flow::of(function);
    let ranges = Ranges::of(function, &flow);

    for block in function.blocks.ids() {
        split_phis(function, block);
    }

    let mut workspace = None;
    for block in function.blocks.ids() {
        for instruction in function.take_instructions(block) {
            let mut splitter = Splitter {
                builder: Builder::new(function, block, instruction.span),
                module,
                ranges: &ranges,
                workspace: &mut workspace,
            };
            splitter.split_instruction(instruction);
        }
        split_branch(function, block);
    }
    true
}

fn has_longs(function: &Function) -> bool {
    let has_long_value = function.widths.values().any(|&width| width == Long);

    // A store of a constant has no value to show its width.
    let stores_long = |instruction: &Instruction| match instruction.op {
        Op::Store { width, .. } => width == Long,
        _ => false,
    };
    has_long_value || function.instructions().any(stores_long)
}

fn halves_of(builder: &mut Builder, long: Operand) -> Halves {
    Halves {
        high: builder.upper_half(Long, long),
        low: builder.lower_half(Long, long),
    }
}

/// A phi of longs becomes two of words, with their join after the block's last phi.
fn split_phis(function: &mut Function, block: BlockId) {
    let phi_count = function.blocks[block].phi_count();
    let old_phis = function.blocks[block].instructions[..phi_count].to_vec();

    let mut phis = Vec::new();
    let mut joins = Vec::new();
    for phi in old_phis {
        let (Op::Phi(inputs), Some(Long)) = (&phi.op, function.result_width(&phi)) else {
            phis.push(phi);
            continue;
        };

        let mut high_inputs = PhiInputs::new();
        let mut low_inputs = PhiInputs::new();
        for &(source, input) in inputs {
            let halves = halves_of(&mut Builder::before_exit(function, source), input);
            high_inputs.push((source, halves.high));
            low_inputs.push((source, halves.low));
        }

        let high = function.widths.push(Word);
        let low = function.widths.push(Word);
        phis.push(Instruction::defining(high, Op::Phi(high_inputs), phi.span));
        phis.push(Instruction::defining(low, Op::Phi(low_inputs), phi.span));

        let op = Op::Join(Operand::Value(high), Operand::Value(low));
        joins.push(Instruction { op, ..phi });
    }

    let instructions = &mut function.blocks[block].instructions;
    instructions.splice(..phi_count, phis.into_iter().chain(joins));
}

/// In a comparison of longs the high words decide, unless they are equal.
fn split_branch(function: &mut Function, block: BlockId) {
    let Exit::Branch { test, yes, no } = function.blocks[block].exit else {
        return;
    };
    if test.width != Long {
        return;
    }

    let mut builder = Builder::before_exit(function, block);
    let left = halves_of(&mut builder, test.left);
    let right = halves_of(&mut builder, test.right);

    let if_high_words_differ = match test.condition {
        Condition::Equal => Exit::Jump(no),
        Condition::NotEqual => Exit::Jump(yes),
        ordering => {
            let test = Test::new(ordering, Word, left.high, right.high);
            Exit::Branch { test, yes, no }
        }
    };

    // Only the high word has a sign.
    let low_condition = test.condition.with_sign(Unsigned);
    let if_high_words_agree = Exit::Branch {
        test: Test::new(low_condition, Word, left.low, right.low),
        yes,
        no,
    };

    let span = function.blocks[block].exit_span;
    let mut add_block = |exit| function.blocks.push(Block::empty(exit, span));
    let by_high_words = add_block(if_high_words_differ);
    let by_low_words = add_block(if_high_words_agree);

    // Cleaning drops the inputs for edges that do not exist.
    for target in function.blocks[block].exit.targets() {
        for inputs in function.blocks[target].phis_mut() {
            let input = input_from(inputs, block);
            inputs.push((by_high_words, input));
            inputs.push((by_low_words, input));
        }
    }

    function.blocks[block].exit = Exit::Branch {
        test: Test::new(Condition::Equal, Word, left.high, right.high),
        yes: by_low_words,
        no: by_high_words,
    };
}

/// Builds the words that take the place of one instruction.
struct Splitter<'a> {
    builder: Builder<'a>,
    module: &'a Module,
    ranges: &'a Ranges<'a>,
    /// The address of the slot that all the function's calls of the runtime share, once it has one.
    workspace: &'a mut Option<Operand>,
}

impl Splitter<'_> {
    fn split_instruction(&mut self, instruction: Instruction) {
        let gives_long = self.builder.function.result_width(&instruction) == Some(Long);

        let result = match instruction.op {
            Op::Store {
                width: Long,
                address,
                value,
                is_volatile,
            } => {
                self.store(address, value, is_volatile);
                return;
            }
            Op::Load {
                address,
                is_volatile,
            } if gives_long => self.load(address, is_volatile),
            Op::Binary(operator, left, right) if gives_long => self.compute(operator, left, right),
            // That leaves extensions, both of whose halves simplifying already knows.
            _ => {
                self.builder.push(instruction);
                return;
            }
        };

        let op = Op::Join(result.high, result.low);
        self.builder.push(Instruction { op, ..instruction });
    }

    fn word(&mut self, operator: Operator, left: Operand, right: Operand) -> Operand {
        self.builder.binary(operator, Word, left, right)
    }

    fn load(&mut self, address: Operand, is_volatile: bool) -> Halves {
        let load = |address| Op::Load {
            address,
            is_volatile,
        };

        let low_address = self.word(Add, address, LOW_WORD_OFFSET);
        Halves {
            high: self.builder.compute(Word, load(address)),
            low: self.builder.compute(Word, load(low_address)),
        }
    }

    fn store(&mut self, address: Operand, long: Operand, is_volatile: bool) {
        let store = |address, value| Op::Store {
            width: Word,
            address,
            value,
            is_volatile,
        };

        let low_address = self.word(Add, address, LOW_WORD_OFFSET);
        let halves = halves_of(&mut self.builder, long);
        self.builder.perform(store(address, halves.high));
        self.builder.perform(store(low_address, halves.low));
    }

    fn compute(&mut self, operator: Operator, left: Operand, right: Operand) -> Halves {
        let halves = halves_of(&mut self.builder, left);

        // Simplifying has already turned a shift by a word or more into one of a single half.
        match (operator, right) {
            (Add | Subtract | And | Or | Xor, _) => self.word_by_word(operator, halves, right),
            (ShiftLeft, Constant(count @ 1..WORD_BITS)) => self.shift_left(halves, count),
            (ShiftRight(_), Constant(count @ 1..WORD_BITS)) => {
                self.shift_right(operator, halves, count)
            }
            (Multiply, _) => match self.sign_as_words([left, right]) {
                Some(sign) => self.multiply_words(sign, halves.low, right),
                None => self.call_routine(operator, left, right),
            },
            _ => self.call_routine(operator, left, right),
        }
    }

    fn word_by_word(&mut self, operator: Operator, left: Halves, right: Operand) -> Halves {
        let right = halves_of(&mut self.builder, right);

        let mut high = self.word(operator, left.high, right.high);
        if matches!(operator, Add | Subtract) {
            let overflow = if operator == Add { Carry } else { Borrow };
            let carried = self.word(overflow, left.low, right.low);
            high = self.word(operator, high, carried);
        }

        let low = self.word(operator, left.low, right.low);
        Halves { high, low }
    }

    /// The top bits of the low word cross into the high word.
    fn shift_left(&mut self, long: Halves, count: u32) -> Halves {
        let kept = self.word(ShiftLeft, long.high, Constant(count));
        let crossing = self.word(ShiftRight(Unsigned), long.low, Constant(WORD_BITS - count));
        Halves {
            high: self.word(Or, kept, crossing),
            low: self.word(ShiftLeft, long.low, Constant(count)),
        }
    }

    /// The bottom bits of the high word cross into the low word.
    fn shift_right(&mut self, shift: Operator, long: Halves, count: u32) -> Halves {
        let kept = self.word(ShiftRight(Unsigned), long.low, Constant(count));
        let crossing = self.word(ShiftLeft, long.high, Constant(WORD_BITS - count));
        Halves {
            high: self.word(shift, long.high, Constant(count)),
            low: self.word(Or, kept, crossing),
        }
    }

    /// A sign with which both longs are extensions of words.
    fn sign_as_words(&self, longs: [Operand; 2]) -> Option<Sign> {
        let ranges = longs.map(|long| self.ranges.at(long, Long, self.builder.block));
        let mut signs = Sign::BOTH.into_iter();
        signs.find(|&sign| ranges.iter().all(|range| range.fits(Word, sign)))
    }

    /// That takes four products of bytes, where whole longs take ten.
    fn multiply_words(&mut self, sign: Sign, word: Operand, long: Operand) -> Halves {
        let workspace = self.workspace();
        let is_volatile = false;

        let address = self.word(Add, workspace, LOW_WORD_OFFSET);
        let value = self.builder.lower_half(Long, long);
        self.builder.perform(Op::store(Word, address, value));

        let call = Routine::MultiplyWordsToLong(sign).call(self.module, &[workspace, word]);
        self.builder.perform(call);
        let product = self.word(Add, workspace, SECOND_LONG_OFFSET);
        self.load(product, is_volatile)
    }

    fn workspace(&mut self) -> Operand {
        let add_workspace = || self.builder.function.add_temporary(WORKSPACE_BYTES);
        *self.workspace.get_or_insert_with(add_workspace)
    }

    fn call_routine(&mut self, operator: Operator, left: Operand, right: Operand) -> Halves {
        let workspace = self.workspace();
        let is_volatile = false;

        let mut arguments = vec![workspace];
        self.store(workspace, left, is_volatile);
        if operator.is_shift() {
            // A count is a byte, and goes in a register.
            arguments.push(right);
        } else {
            let second = self.word(Add, workspace, SECOND_LONG_OFFSET);
            self.store(second, right, is_volatile);
        }

        let call = Routine::Arithmetic(operator, Long).call(self.module, &arguments);
        self.builder.perform(call);
        self.load(workspace, is_volatile)
    }
}
