//! Takes a parsed program through the optimiser and the code generator, to assembly text.

use super::Program;
use super::start_up::{self, RamSections};
use crate::context::{Context, Failure};
use crate::ir::Section;
use crate::library::VARIABLE_ARRAYS_END;
use crate::source::Problem;
use crate::stack::CallGraph;
use crate::{codegen, optimise};

/// How much of the cartridge the C program is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Nothing but the runtime will be linked with it.
    Whole,
    /// Other files may add code and variables.
    Part,
}

pub struct Compiled {
    pub assembly: String,
    /// For working out a bound on the stack.
    pub call_graph: CallGraph,
}

impl Program {
    /// The module is left as the code generator was given it.
    pub fn compile(&mut self, context: &mut Context, extent: Extent) -> Result<Compiled, Failure> {
        for id in optimise::return_to_ram(&mut self.module) {
            let message = "the attribute `section` is ignored, since the program writes this";
            context.advise(Problem::new(self.module.symbols[id].span, message));
        }

        let level = context.options.optimisation;
        optimise::optimise(&mut self.module, level);

        let (code, call_graph) = match codegen::generate(&self.module, context) {
            Ok(generated) => generated,
            Err(problem) => {
                context.error(problem);
                return Err(context.failure());
            }
        };

        let mut assembly = String::from(codegen::PREAMBLE);
        if let Some(header) = &self.header {
            let header = (!self.has_own_header()).then_some(header);
            assembly += &start_up::assembly(header, context.options, self.ram_sections(extent));
        }
        assembly += &code;
        Ok(Compiled {
            assembly,
            call_graph,
        })
    }

    fn has_own_header(&self) -> bool {
        let mut symbols = self.module.symbols.values();
        self.has_header_elsewhere
            || symbols.any(|symbol| symbol.section == Section::Header && symbol.is_defined())
    }

    fn ram_sections(&self, extent: Extent) -> RamSections {
        let used = self.used_symbols();

        // Assembly can have variables that the compiler does not see, as the runtime does.
        let has_variable = |label: &str| label == "_sbrk" || label == VARIABLE_ARRAYS_END;
        let may_have_others = extent == Extent::Part
            || !self.module.assembly.is_empty()
            || used.iter().any(|symbol| has_variable(&symbol.label));

        let may_have = |section: &str| {
            let mut variables = used.iter().filter_map(|symbol| symbol.data());
            may_have_others || variables.any(|data| data.section() == section)
        };
        RamSections {
            initialised: may_have("rwdata"),
            zeroed: may_have("bss"),
        }
    }
}
