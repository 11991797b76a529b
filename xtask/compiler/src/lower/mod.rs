//! Lowering: from the typed tree of one function to the IR.
//!
//! It makes the plainest code that is right. Each variable gets a slot of the frame, each use of
//! one is a load, and each assignment is a store. Making that fast is for the optimiser.
//!
//! ```text
//! n = n + 1;    becomes    load n's slot; add 1; store in n's slot
//! ```
//!
//! The checker has refused all bad C by now, so only a few limits can still fail here.

mod aggregate;
mod bit_field;
mod bounds;
mod branch;
mod call;
mod emit;
mod expression;
mod jumps;
mod notes;
mod parameters;
mod place;
mod statement;
mod warnings;

use crate::check::tree::{FunctionDefinition, LabelId};
use crate::ir::{Block, BlockId, ENTRY, Exit, Function, Module, Operand, Slot, Table};
use crate::source::{Mark, Problem, Result, Span, error};
use crate::{Optimisation, limits};
use bounds::Bounds;
use expression::OpenUpdate;
use std::collections::HashSet;
use warnings::WarningIfReached;

/// One function while it is being lowered.
struct Lowering<'a> {
    definition: &'a FunctionDefinition,
    module: &'a Module,
    level: Optimisation,

    function: Function,
    /// The block that instructions are added to.
    block: BlockId,
    /// The C that they are said to come from.
    span: Span,
    /// With `-g`, that of the present statement.
    statement_mark: Mark,
    /// The block that each label starts.
    labels: Table<LabelId, BlockId>,

    /// The slot that keeps the address to which a long or a struct is returned.
    result_address: Option<Operand>,
    /// How many bytes of the caller's stack the named parameters take.
    argument_bytes: u16,

    /// The `+=`s and their kind whose values are being lowered, outermost first.
    open_updates: Vec<OpenUpdate>,
    /// How many `({ ... })` are around the present statement.
    open_statement_expressions: u32,
    warnings_if_reached: Vec<WarningIfReached>,
    bounds: Bounds,
}

pub struct Lowered {
    pub function: Function,
    pub warnings: Vec<Problem>,
    /// False if every path loops for ever, or calls something that does.
    pub can_return: bool,
}

pub fn lower(
    definition: &FunctionDefinition,
    module: &Module,
    level: Optimisation,
) -> Result<Lowered> {
    let variables = definition.locals.len();
    check_limit(variables, limits::VARIABLES, "variables", definition)?;

    let mut lowering = Lowering::new(definition, module, level);
    lowering.receive_parameters();
    lowering.prepare_bounds();
    lowering.statement(&definition.body);
    lowering.return_at_closing_brace();

    let function = &lowering.function;
    let operations = function.instructions().count() + function.blocks.len();
    check_limit(
        operations,
        limits::FUNCTION_OPERATIONS,
        "operations",
        definition,
    )?;
    jumps::check_nothing_is_skipped(function)?;

    let review = lowering.review();
    Ok(Lowered {
        function: lowering.function,
        warnings: review.warnings,
        can_return: review.can_return,
    })
}

fn check_limit(
    count: usize,
    limit: usize,
    what: &str,
    function: &FunctionDefinition,
) -> Result<()> {
    if count > limit {
        let message = format!("this function has more than {limit} {what}");
        return error(function.span, message);
    }
    Ok(())
}

impl<'a> Lowering<'a> {
    fn new(
        definition: &'a FunctionDefinition,
        module: &'a Module,
        level: Optimisation,
    ) -> Lowering<'a> {
        let mut function = empty_function(definition);

        // A jump may come before its label, so every label gets its block now.
        let mut labels = Table::default();
        for _ in 0..definition.label_count {
            labels.push(function.blocks.push(Block::default()));
        }

        Lowering {
            definition,
            module,
            level,
            function,
            block: ENTRY,
            span: definition.span,
            statement_mark: Mark::NONE,
            labels,
            result_address: None,
            argument_bytes: 0,
            open_updates: Vec::new(),
            open_statement_expressions: 0,
            warnings_if_reached: Vec::new(),
            bounds: Bounds::default(),
        }
    }

    fn return_at_closing_brace(&mut self) {
        self.begin_statement(self.definition.closing_brace);

        // C has `main` return 0 here. Assembly may have left a result of its own in D.
        let returns_zero = self.definition.is_main
            && self.function.result.is_some()
            && !self.function.has_assembly();
        let result = returns_zero.then_some(Operand::Constant(0));
        self.prepare_to_leave();
        self.end_block(Exit::Return(result));
    }
}

/// A function with an entry block, a slot for each variable, and no code.
fn empty_function(definition: &FunctionDefinition) -> Function {
    let mut blocks = Table::default();
    blocks.push(Block::default());

    let mut slots = Table::default();
    for ty in definition.locals.values() {
        slots.push(Slot {
            size: ty.size().unwrap_or(0) as u16,
            argument_offset: None,
        });
    }

    let result = if definition.result.is_returned_in_memory() {
        None
    } else {
        definition.result.width()
    };

    Function {
        blocks,
        widths: Table::default(),
        slots,
        parameters: Vec::new(),
        result,
        convention: definition.convention.clone(),
        frame: definition.frame,
        entry_labels: HashSet::new(),
        is_interrupt: definition.is_interrupt,
        is_library: definition.is_library,
        span: definition.span,
        outline: definition.outline.clone(),
    }
}
