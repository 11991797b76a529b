//! The back end: from optimised IR to 6809 assembly text.
//!
//! Each function goes through these stages, in `FunctionCompiler::compile`:
//!
//! | Stage         | Does                                                                 |
//! |---------------|----------------------------------------------------------------------|
//! | `select`      | Instruction selection: turns the IR into `steps`                     |
//! | `coalesce`    | Merges variables that are only copies of each other                  |
//! | `allocate`    | Register allocation: gives each variable a register, or spills it    |
//! | `emit`        | Turns the steps into `machine` instructions                          |
//! | `peephole`    | Drops and combines instructions across the borders of steps          |
//! | `frame`       | Lays out the stack frame, and adds the prologue and the epilogues    |
//! | `tail_merge`  | Lets blocks that end alike share one ending                          |
//! | `block_order` | Orders the blocks so that most jumps fall through                    |
//!
//! `expand` finds the cheapest instructions for one step. `allocate` asks it for prices, and `emit`
//! for the instructions themselves. Last, `print` writes the whole program as text. With
//! `-g`, `trace` follows the statements and variables of the source through all of that.
//!
//! At `-O2`, `versions` takes each function through these stages several times, and keeps the best.
//!
//! Functions are compiled before their callers, so that each call knows which registers the callee
//! wants and changes.
//!
//! # Words
//!
//! - A *step* is one operation whose operands are not yet tied to registers, such as
//!   `v1 = v2 + table[v3]`. A *plan* is a function made of steps.
//! - A *variable* is a virtual register. Unlike a value of the IR, it may be assigned many times.
//! - Something is *live* where its present value may still be read. Two variables *interfere* if
//!   one is assigned while the other is live, so that they cannot share a register.
//! - A *slot* is a piece of the stack frame. A variable that gets no register is *spilled*: it
//!   lives in a *spill slot* for the whole function.
//! - A *linkage* says where a function's arguments and result go, and which registers it changes.
//! - A block's *frequency* is a guess at how often it runs. A *cost* is bytes and cycles, which
//!   are weighed into one figure by the frequency.

mod allocate;
mod block_order;
mod call_graph;
mod coalesce;
mod emit;
mod expand;
mod frame;
mod jumps;
mod linkage;
mod liveness;
pub mod machine;
mod operand;
mod peephole;
mod print;
mod select;
mod steps;
mod tail_merge;
mod trace;
mod unreliable;
mod versions;

pub use print::{PREAMBLE, text_of};

use crate::context::Context;
use crate::ir::{BlockId, Module, SymbolId};
use crate::register::Register;
use crate::source::Result;
use crate::stack::CallGraph;
use crate::{Optimisation, optimise};
use allocate::PriceList;
use linkage::{Callees, Linkage, LinkageChoice};
use machine::Blocks;
use trace::{Trace, Tracer};
use versions::Version;

/// How many times, at most, the allocator reconsiders every variable when optimising fully.
const REFINING_ROUNDS: usize = 3;

/// Why a version of a function is compiled.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// To learn its cost.
    Trial,
    /// With `-g`, it is traced as well.
    Final,
}

struct CompiledFunction {
    symbol: SymbolId,
    has_assembly: bool,
    blocks: Blocks,
    /// The reachable blocks, in the order in which to print them.
    order: Vec<BlockId>,
    linkage: Linkage,
    /// Bytes and cycles as one figure, for comparing two versions of the function.
    cost: i64,
    trace: Option<Trace>,
}

/// Gives the program's assembly text, and what is needed to find a bound on its stack.
pub fn generate(module: &Module, context: &Context) -> Result<(String, CallGraph)> {
    let level = context.options.optimisation;

    // Callees come before their callers in this list.
    let used = module.reachable();
    let linkage_choices = linkage::choices(module, &used);
    let mut callees = Callees::new(module, &used);

    let mut prices = PriceList::default();
    let mut functions = Vec::new();
    for &symbol in &used {
        let Some(function) = module.symbols[symbol].function() else {
            continue;
        };
        let mut compiler = FunctionCompiler {
            module,
            symbol,
            callees: &callees,
            linkage_choice: linkage_choices[symbol],
            level,
            prices: &mut prices,
        };
        let compiled = compiler.compile_cheapest_version(function)?;

        if linkage_choices[symbol] == LinkageChoice::Custom {
            callees.custom_linkages[symbol] = Some(compiled.linkage.clone());
        }
        functions.push(compiled);
    }

    let text = print::program(module, context, &used, &functions);
    let graph = call_graph::build(module, &used, &functions);
    Ok((text, graph))
}

struct FunctionCompiler<'a> {
    module: &'a Module,
    symbol: SymbolId,
    callees: &'a Callees,
    linkage_choice: LinkageChoice,
    level: Optimisation,
    prices: &'a mut PriceList,
}

impl FunctionCompiler<'_> {
    fn compile(&mut self, version: &Version, purpose: Purpose) -> Result<CompiledFunction> {
        let function = &*version.function;
        let has_assembly = function.has_assembly();
        // Inline assembly may count on anything about the code around it.
        let may_rearrange = self.level != Optimisation::None && !has_assembly;
        let refining_rounds = match self.level {
            Optimisation::Full => REFINING_ROUNDS,
            _ => 0,
        };
        let mut linkage =
            Linkage::standard(&function.convention, &function.parameters, function.result);
        if version.returns_in_x {
            linkage.result = Some(Register::X);
        }

        // From the IR to steps.
        let mut legalised = function.clone();
        optimise::legalise(&mut legalised, self.module, self.level);
        let mut plan = select::select(
            legalised,
            self.module,
            self.callees,
            &linkage,
            self.linkage_choice,
        );
        let outline = plan.outline.take().filter(|_| purpose == Purpose::Final);
        let mut tracer = outline.map(|outline| Tracer::new(*outline, &mut plan));
        let leaders = coalesce::coalesce(&mut plan);

        // From steps to instructions.
        let allocation = allocate::allocate(&plan, version.priority, refining_rounds, self.prices);
        let mut emitted = emit::emit(&plan, &allocation, function.span)?;
        if let Some(tracer) = &mut tracer {
            tracer.follow_emission(&plan, &leaders, &allocation, &mut emitted);
        }
        if may_rearrange {
            peephole::optimise(&mut emitted.code);
        }
        let mut framed = frame::build(emitted.code, function, plan.callee_saved, self.level);

        if may_rearrange {
            let merges = tail_merge::merge_tails(&mut framed.blocks);
            if let Some(tracer) = &mut tracer {
                tracer.follow_merges(&merges);
            }
        }
        let order = block_order::order(&framed.blocks);
        let cost = machine::function_cost(&framed.blocks, &order, self.module);

        if self.linkage_choice == LinkageChoice::Custom {
            linkage.parameters = emitted.parameters;
            linkage.changes = framed.changes;
        }

        Ok(CompiledFunction {
            symbol: self.symbol,
            has_assembly: function.has_any_assembly(),
            trace: tracer.map(|tracer| tracer.finish(self.module, function, &framed)),
            order,
            blocks: framed.blocks,
            linkage,
            cost,
        })
    }
}
