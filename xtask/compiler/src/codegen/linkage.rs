//! Calling conventions: where arguments and results go, and which registers a call changes.
//!
//! A function that unseen code may call has the standard linkage of its declared convention. Any
//! other gets a custom one: its arguments arrive wherever the allocator put its parameters, and its
//! callers learn exactly which registers it changes.
//!
//! ```text
//! f(5), standard:  ldd #5 / pshs d / jsr _f / leas 2,s      custom:  ldb #5 / jsr _f
//! ```

use super::call_graph::direct_callees;
use super::unreliable::Unreliable;
use crate::ir::{Convention, Function, Module, Piece, SymbolId, Table, Width};
use crate::register::{Register, Registers};

/// How one argument is passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Register(Register),
    /// Pushed as this piece.
    Stack(Piece),
    /// Not at all, since the function never reads it.
    Dropped,
}

#[derive(Clone)]
pub struct Linkage {
    pub parameters: Vec<Passing>,
    pub result: Option<Register>,
    pub changes: Registers,
}

impl Linkage {
    pub fn standard(convention: &Convention, pieces: &[Piece], result: Option<Width>) -> Linkage {
        match convention {
            Convention::Cmoc => Linkage {
                parameters: pieces.iter().copied().map(Passing::Stack).collect(),
                result: result_register(result, Register::D),
                changes: Registers::SCRATCH,
            },
            Convention::Gcc => Linkage {
                parameters: gcc_parameters(pieces),
                result: result_register(result, Register::X),
                changes: Registers::SCRATCH,
            },
            Convention::GccVariadic => Linkage {
                parameters: pieces.iter().copied().map(pushed_unpadded).collect(),
                result: result_register(result, Register::X),
                changes: Registers::SCRATCH,
            },
            Convention::Registers(fixed) => Linkage {
                parameters: fixed
                    .parameters
                    .iter()
                    .copied()
                    .map(Passing::Register)
                    .collect(),
                result: fixed.result,
                changes: fixed.changes,
            },
        }
    }
}

fn result_register(result: Option<Width>, for_word: Register) -> Option<Register> {
    match result? {
        Width::Byte => Some(Register::B),
        _ => Some(for_word),
    }
}

/// gcc6809 passes the first byte in B, the first word in X, and the rest on the stack, unpadded.
fn gcc_parameters(pieces: &[Piece]) -> Vec<Passing> {
    let mut for_byte = Some(Register::B);
    let mut for_word = Some(Register::X);

    let mut parameters = Vec::new();
    for &piece in pieces {
        let register = match piece {
            Piece::Byte(_) => for_byte.take(),
            Piece::Word => for_word.take(),
            Piece::InnerWord | Piece::PackedByte => None,
        };
        parameters.push(register.map_or(pushed_unpadded(piece), Passing::Register));
    }
    parameters
}

fn pushed_unpadded(piece: Piece) -> Passing {
    match piece {
        Piece::Byte(_) => Passing::Stack(Piece::PackedByte),
        _ => Passing::Stack(piece),
    }
}

/// The bytes that a piece takes on the stack.
pub fn pushed_size(piece: Piece) -> u16 {
    if piece == Piece::PackedByte { 1 } else { 2 }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkageChoice {
    Standard,
    /// Every call of the function is in sight and is compiled after it, so it may choose.
    Custom,
}

/// Which linkage each function gets, if they are compiled in this order.
pub fn choices(module: &Module, order: &[SymbolId]) -> Table<SymbolId, LinkageChoice> {
    let mut choices = module.symbols.alike(LinkageChoice::Standard);
    for (symbol, &is_only_called) in module.only_called_directly(order).iter() {
        if is_only_called {
            choices[symbol] = LinkageChoice::Custom;
        }
    }

    let mut is_compiled = module.symbols.alike(false);
    for &id in order {
        let caller = &module.symbols[id];
        // Such a caller has its frame pointer in U, which a custom linkage need not keep.
        let needs_u_kept = caller.function().is_some_and(Function::has_assembly);

        for callee in direct_callees(caller) {
            // Only recursion calls a function that has not been compiled yet.
            if needs_u_kept || !is_compiled[callee] {
                choices[callee] = LinkageChoice::Standard;
            }
        }
        is_compiled[id] = true;
    }
    choices
}

/// What a caller knows of the functions that it calls.
pub struct Callees {
    /// Filled in as the functions are compiled.
    pub custom_linkages: Table<SymbolId, Option<Linkage>>,
    pub unreliable: Unreliable,
}

impl Callees {
    /// `used` are the symbols that the program can reach.
    pub fn new(module: &Module, used: &[SymbolId]) -> Callees {
        Callees {
            custom_linkages: module.symbols.alike(None),
            unreliable: Unreliable::of(module, used),
        }
    }
}
