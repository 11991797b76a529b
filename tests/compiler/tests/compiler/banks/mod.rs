//! Cartridges of 48 and 64 KiB.

mod calls;
mod console;
mod pointers;

use rotor_compiler_tests::{folder, options, run};
use vectrex_compiler::{Cartridge, Dialect, Optimisation, Options, StackBound};

fn banked(dialect: Dialect, level: Optimisation) -> Options {
    let mut options = options(dialect, level);
    options.memory.has_banks = true;
    options
}

/// What `main` returns. The stack must keep within its bound, if it has one.
fn result_of(cartridge: &Cartridge) -> u16 {
    let ran = run(&cartridge.image).unwrap();
    if let StackBound::Bytes(bound) = cartridge.stack {
        assert!(bound >= ran.deepest_stack.into(), "{bound}, {ran:?}");
    }
    ran.result
}

fn page() -> String {
    std::fs::read_to_string(folder("../../docs/banks.md")).unwrap()
}
