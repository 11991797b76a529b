//! The back end: from optimised IR to 6809 assembly text.
//!
//! Functions are compiled before their callers, so that each call knows which registers the callee
//! wants and changes.

mod allocate;
mod calls;
mod expand;
mod frame;
mod improve;
mod layout;
mod linkage;
mod liveness;
mod machine;
mod print;
mod realise;
mod select;
mod steps;
mod unreliable;

use crate::ir::{BlockId, Function, Module, SymbolId, Table};
use crate::source::{Result, Sources};
use crate::stack::CallGraph;
use crate::{Optimisation, optimise};
use linkage::Linkage;
use print::Printer;
use unreliable::Unreliable;

struct Compiled {
    blocks: machine::Blocks,
    order: Vec<BlockId>,
    linkage: Linkage,
    cost: i64,
}

pub fn generate(
    module: &Module,
    sources: &Sources,
    level: Optimisation,
) -> Result<(String, CallGraph)> {
    let order = module.reachable();
    let is_free = linkage::free_functions(module, &order);
    let unreliable = Unreliable::of(module, &order);
    let (mut linkages, mut functions) = (module.symbols.alike(None), Vec::new());
    for (symbol, function) in order
        .iter()
        .filter_map(|&symbol| Some((symbol, module.symbols[symbol].function()?)))
    {
        let compiled = Job {
            module,
            linkages: &linkages,
            unreliable: &unreliable,
            is_free: is_free[symbol],
            level,
        }
        .best_of(function)?;
        linkages[symbol] = Some(compiled.linkage.clone()).filter(|_| is_free[symbol]);
        functions.push((
            symbol,
            function
                .has_assembly()
                .then_some(module.symbols[symbol].serial),
            compiled,
        ));
    }
    // Callees come just before their callers, within reach of `bsr`. Assembly keeps the order of
    // the source, since it may use a macro from, or run on into, what comes before it.
    functions.sort_by_key(|&(_, serial, _)| serial);
    let mut printer = Printer::new(module, sources);
    for symbol in order
        .iter()
        .map(|&symbol| &module.symbols[symbol])
        .filter(|symbol| symbol.is_exposed && symbol.is_external && symbol.is_defined())
    {
        printer.line("export", &symbol.label);
    }
    printer.line("section", "code");
    let mut blocks = module.assembly.iter().peekable();
    for (symbol, serial, compiled) in &functions {
        while let Some((_, lines)) = blocks.next_if(|(after, _)| Some(*after) < *serial) {
            printer.assembly(lines);
        }
        printer.function(*symbol, &compiled.blocks, &compiled.order);
    }
    blocks.for_each(|(_, lines)| printer.assembly(lines));
    printer.line("endsection", "");
    let mut variables: Vec<_> = order
        .iter()
        .filter_map(|&symbol| Some((symbol, module.symbols[symbol].data()?)))
        .collect();
    variables.sort_by_key(|&(symbol, _)| symbol);
    for section in ["rodata", "rwdata", "bss"] {
        printer.line("section", section);
        for &(symbol, data) in variables
            .iter()
            .filter(|(_, data)| data.section() == section)
        {
            printer.data(symbol, data, section == "bss");
        }
        printer.line("endsection", "");
    }
    let label = |symbol: SymbolId| module.symbols[symbol].label.clone();
    let is_interrupt = |symbol: &SymbolId| module.symbols[*symbol].is_interrupt;
    let without_assembly = functions.iter().filter(|(_, serial, _)| serial.is_none());
    let graph = CallGraph {
        functions: without_assembly
            .map(|(symbol, _, compiled)| {
                (label(*symbol), calls::stack_use(&compiled.blocks, module))
            })
            .collect(),
        address_taken: calls::address_taken(module, &order)
            .into_iter()
            .map(label)
            .collect(),
        interrupts: order
            .iter()
            .copied()
            .filter(is_interrupt)
            .map(label)
            .collect(),
    };
    Ok((printer.text, graph))
}

/// The compiling of one function.
struct Job<'a> {
    module: &'a Module,
    linkages: &'a Table<SymbolId, Option<Linkage>>,
    unreliable: &'a Unreliable,
    is_free: bool,
    level: Optimisation,
}

impl Job<'_> {
    /// Compiles the function as it is and after each gamble in turn, keeping those that pay.
    fn best_of(&self, function: &Function) -> Result<Compiled> {
        let (mut function, mut best) = (function.clone(), self.compile(function)?);
        if self.level != Optimisation::Full {
            return Ok(best);
        }
        for pass in optimise::SPECULATIVE_PASSES {
            if let Some(changed) = optimise::speculate(pass, &function, self.module) {
                let compiled = self.compile(&changed)?;
                if compiled.cost < best.cost {
                    (function, best) = (changed, compiled);
                }
            }
        }
        Ok(best)
    }

    fn compile(&self, function: &Function) -> Result<Compiled> {
        let mut finished = function.clone();
        optimise::legalise(&mut finished, self.module, self.level);
        let mut linkage = Linkage::of(&function.convention, &function.parameters, function.result);
        let mut plan = select::select(
            finished,
            self.module,
            self.linkages,
            self.unreliable,
            &linkage,
            self.is_free,
        );
        liveness::coalesce(&mut plan);
        let allocation = allocate::allocate(
            &plan,
            if self.level == Optimisation::Full {
                3
            } else {
                0
            },
        );
        let (mut code, passings) = realise::realise(&plan, &allocation, function.span)?;
        let may_rearrange = self.level != Optimisation::None && !function.has_assembly();
        if may_rearrange {
            improve::improve(&mut code);
        }
        let frame::Framed {
            mut blocks,
            changes,
        } = frame::build(code, function, plan.kept);
        let cost = layout::cost(&blocks);
        if may_rearrange {
            layout::share_endings(&mut blocks);
        }
        if self.is_free {
            (linkage.parameters, linkage.changes) = (passings, changes);
        }
        Ok(Compiled {
            order: layout::order(&blocks),
            blocks,
            linkage,
            cost,
        })
    }
}
