//! Lets tests reach single passes of the optimiser, through the IR's text, and single instructions.

pub use crate::codegen::machine::{Addressing, Alu, Immediate, Instruction, Opcode, Unary};
pub use crate::codegen::text_of;
pub use crate::register::{Register, Registers};

use crate::ir::Module;
use crate::library::Routine;
use crate::optimise;
use crate::options::Optimisation;

/// Reads IR, runs the named passes in order, and gives the IR that results.
pub fn run_passes(text: &str, passes: &[&str]) -> Result<String, String> {
    let mut module = read(text)?;
    for pass in passes {
        optimise::run_alone(&mut module, pass)?;
    }
    Ok(module.text())
}

/// Reads IR, optimises it as a build would, and gives the IR that results.
pub fn optimise(text: &str, level: Optimisation) -> Result<String, String> {
    let mut module = read(text)?;
    optimise::optimise(&mut module, level);
    Ok(module.text())
}

fn read(text: &str) -> Result<Module, String> {
    let mut module = Module::from_text(text)?;

    // A pass may add a call of any routine.
    Routine::declare_all(&mut module);
    Ok(module)
}
