//! From the typed tree to the IR. Each variable gets a slot and each use a load: making that fast
//! is for the optimiser.

mod call;
mod expression;
mod frame_pointer;
mod jumps;
mod place;
mod warnings;

use crate::check::tree::{FunctionDefinition, LabelId, LoopStatement, Statement};
use crate::check::types::Type;
use crate::ir::{
    AssemblyLine, Block, BlockId, ENTRY, Exit, Function, Instruction, Module, Op, Operand,
    Operator, Slot, Table, Width,
};
use crate::limits;
use crate::source::{Problem, Result, Span, error};
use std::collections::BTreeSet;

struct Builder<'a> {
    function: Function,
    definition: &'a FunctionDefinition,
    module: &'a Module,
    block: BlockId,
    span: Span,
    labels: Table<LabelId, BlockId>,
    /// The targets of the assignments being lowered, each with what it was found to hold.
    targets: Vec<(place::Place, Option<Operand>)>,
    /// Where the address for a long or struct result is kept.
    result_address: Option<Operand>,
    /// How many bytes of arguments the named parameters take.
    argument_bytes: u16,
    warnings_if_reached: Vec<(BlockId, Problem)>,
    /// How many `({ … })` are around the present statement.
    expression_depth: u32,
}

pub struct Lowered {
    pub function: Function,
    pub warnings: Vec<Problem>,
    pub can_return: bool,
}

pub fn lower(definition: &FunctionDefinition, module: &Module) -> Result<Lowered> {
    if definition.locals.len() > limits::VARIABLES {
        return error(
            definition.span,
            format!(
                "this function has more than {} variables",
                limits::VARIABLES
            ),
        );
    }
    let size = |ty: &Type| ty.size().unwrap_or(0) as u16;
    let mut function = Function {
        blocks: [Block::default()].into_iter().collect(),
        widths: Table::default(),
        slots: definition
            .locals
            .values()
            .map(|ty| Slot {
                size: size(ty),
                argument_offset: None,
            })
            .collect(),
        parameters: Vec::new(),
        result: definition
            .result
            .width()
            .filter(|_| !definition.result.is_returned_in_memory()),
        convention: definition.convention.clone(),
        frame: definition.frame,
        entry_labels: BTreeSet::new(),
        is_interrupt: definition.is_interrupt,
        is_library: definition.is_library,
        span: definition.span,
    };
    let labels = (0..definition.label_count)
        .map(|_| function.blocks.push(Block::default()))
        .collect();
    let mut builder = Builder {
        function,
        definition,
        module,
        block: ENTRY,
        span: definition.span,
        labels,
        targets: Vec::new(),
        result_address: None,
        argument_bytes: 0,
        warnings_if_reached: Vec::new(),
        expression_depth: 0,
    };
    builder.receive_parameters()?;
    builder.statement(&definition.body);
    builder.span = definition.closing_brace;
    let returns_zero =
        definition.is_main && builder.function.result.is_some() && !builder.function.has_assembly();
    builder.finish_block(Exit::Return(returns_zero.then_some(Operand::Constant(0))));
    if builder.function.instructions().count() + builder.function.blocks.len()
        > limits::FUNCTION_OPERATIONS
    {
        return error(
            definition.span,
            format!(
                "this function has more than {} operations",
                limits::FUNCTION_OPERATIONS
            ),
        );
    }
    jumps::check_nothing_is_skipped(&builder.function)?;
    let (warnings, can_return) = builder.review();
    Ok(Lowered {
        function: builder.function,
        warnings,
        can_return,
    })
}

impl Builder<'_> {
    fn new_block(&mut self) -> BlockId {
        self.function.blocks.push(Block::default())
    }

    fn finish_block(&mut self, exit: Exit) {
        let block = &mut self.function.blocks[self.block];
        (block.exit, block.exit_span) = (exit, self.span);
    }

    /// Ends this block and goes on in `next`.
    fn leave(&mut self, exit: Exit, next: BlockId) {
        self.finish_block(exit);
        self.block = next;
    }

    fn enter(&mut self, next: BlockId) {
        self.leave(Exit::Jump(next), next);
    }

    /// Ends this block with an exit that nothing follows.
    fn leave_for_good(&mut self, exit: Exit) {
        let unreached = self.new_block();
        self.leave(exit, unreached);
    }

    fn perform(&mut self, op: Op) {
        self.function.blocks[self.block]
            .instructions
            .push(Instruction {
                result: None,
                op,
                span: self.span,
            });
    }

    fn compute(&mut self, width: Width, op: Op) -> Operand {
        let value = self.function.widths.push(width);
        self.function.blocks[self.block]
            .instructions
            .push(Instruction {
                result: Some(value),
                op,
                span: self.span,
            });
        Operand::Value(value)
    }

    fn binary(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        right: Operand,
    ) -> Operand {
        self.compute(width, Op::Binary(operator, left, right))
    }

    fn temporary(&mut self, size: u32) -> Operand {
        Operand::slot(self.function.slots.push(Slot {
            size: size as u16,
            argument_offset: None,
        }))
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Expression(expression) => {
                self.span = expression.span;
                self.discard(expression);
            }
            Statement::Block(statements) => {
                statements.iter().for_each(|inner| self.statement(inner))
            }
            Statement::If(test, yes, no) => {
                let [yes_block, no_block, end] = [(); 3].map(|()| self.new_block());
                self.span = test.span;
                self.branch(test, yes_block, no_block);
                self.block = yes_block;
                self.statement(yes);
                self.leave(Exit::Jump(end), no_block);
                if let Some(no) = no {
                    self.statement(no);
                }
                self.enter(end);
            }
            Statement::Loop(repeated) => self.loop_statement(repeated),
            Statement::Switch {
                value,
                cases,
                default,
                body,
            } => {
                self.span = value.span;
                let width = value.ty.width().unwrap_or(Width::Word);
                let cases = cases
                    .iter()
                    .map(|&(case, label)| (width.wrap(case), self.labels[label]))
                    .collect();
                let value = self.value(value);
                self.leave_for_good(Exit::Switch {
                    width,
                    value,
                    cases,
                    default: self.labels[*default],
                });
                self.statement(body);
            }
            Statement::Label(label) => self.enter(self.labels[*label]),
            Statement::Goto(label, span) => {
                self.span = *span;
                self.leave_for_good(Exit::Jump(self.labels[*label]));
            }
            Statement::Return(value, span) => {
                self.span = *span;
                let result = value.as_ref().and_then(|value| self.give_result(value));
                self.leave_for_good(Exit::Return(result));
            }
            Statement::Assembly(lines) => {
                self.span = lines.first().map_or(self.span, |line| line.span);
                self.perform(Op::Assembly(lines.clone()));

                // Entering in mid-expression would skip the operands that come before.
                if self.expression_depth == 0 {
                    let labels = lines.iter().filter_map(AssemblyLine::label);
                    self.function.entry_labels.extend(labels.map(str::to_owned));
                }
            }
        }
    }

    fn loop_statement(&mut self, repeated: &LoopStatement) {
        let [head, body, end] = [(); 3].map(|()| self.new_block());
        self.enter(if repeated.tests_first { head } else { body });
        self.block = body;
        self.statement(&repeated.body);
        self.enter(self.labels[repeated.next]);
        if let Some(step) = &repeated.step {
            self.span = step.span;
            self.discard(step);
        }
        self.enter(head);
        match &repeated.test {
            Some(test) => {
                self.span = test.span;
                self.branch(test, body, end);
            }
            None => self.finish_block(Exit::Jump(body)),
        }
        self.block = end;
    }
}
