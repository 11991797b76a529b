//! Where arguments and results go, and what a call changes.

use crate::ir::{Convention, Module, Object, Op, Operand, Piece, SymbolId, Table, Width};
use crate::register::{Register, Registers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Register(Register),
    /// Pushed as this piece.
    Stack(Piece),
    /// The function never reads it.
    Dropped,
}

#[derive(Clone, Debug)]
pub struct Linkage {
    pub parameters: Vec<Passing>,
    pub result: Option<Register>,
    pub changes: Registers,
}

impl Linkage {
    pub fn of(convention: &Convention, pieces: &[Piece], result: Option<Width>) -> Linkage {
        let result_in = |word| {
            result.map(|width| {
                if width == Width::Byte {
                    Register::B
                } else {
                    word
                }
            })
        };
        match convention {
            Convention::Cmoc => {
                let parameters = pieces.iter().map(|&piece| Passing::Stack(piece)).collect();
                Linkage {
                    parameters,
                    result: result_in(Register::D),
                    changes: Registers::SCRATCH,
                }
            }
            Convention::Gcc => {
                let (mut byte, mut word) = (Some(Register::B), Some(Register::X));
                let pass = |&piece: &Piece| match piece {
                    Piece::Word => word.take().map_or(Passing::Stack(piece), Passing::Register),
                    Piece::InnerWord | Piece::PackedByte => Passing::Stack(piece),
                    Piece::Byte(_) => byte
                        .take()
                        .map_or(Passing::Stack(Piece::PackedByte), Passing::Register),
                };
                Linkage {
                    parameters: pieces.iter().map(pass).collect(),
                    result: result_in(Register::X),
                    changes: Registers::SCRATCH,
                }
            }
            Convention::Registers(fixed) => {
                let parameters = fixed
                    .parameters
                    .iter()
                    .map(|&register| Passing::Register(register))
                    .collect();
                Linkage {
                    parameters,
                    result: fixed.result,
                    changes: fixed.changes,
                }
            }
        }
    }
}

/// The bytes that a piece takes on the stack.
pub fn pushed_size(piece: Piece) -> u16 {
    if piece == Piece::PackedByte { 1 } else { 2 }
}

/// The functions that may choose their own linkage, because each call of them is in sight and is
/// compiled later.
pub fn free_functions(module: &Module, order: &[SymbolId]) -> Table<SymbolId, bool> {
    let mut is_free = module.only_called_directly(order);
    let mut is_compiled = module.symbols.alike(false);
    for &caller in order {
        let needs_u_kept = module.symbols[caller]
            .function()
            .is_some_and(|function| function.has_assembly());
        for instruction in module.symbols[caller]
            .function()
            .iter()
            .flat_map(|function| function.instructions())
        {
            if let Op::Call(call) = &instruction.op
                && let Operand::Address(Object::Symbol(callee), _) = call.target
            {
                is_free[callee] &= is_compiled[callee] && !needs_u_kept;
            }
        }
        is_compiled[caller] = true;
    }
    is_free
}
