//! The warnings that need more than a line or two. Nothing here changes the program.
//!
//! Those that depend on where control can go are found later, in `lower/warnings`.

pub mod agreement;
mod foregone;
mod format;
mod gives_byte;
mod lost_index;
mod mistakes;
mod portability;
mod text;

use super::Checker;
use super::tree::{Expression, Node};

impl Checker<'_, '_> {
    /// The name of what is called, if that is a function of vxcc's own headers. A program's own
    /// function of the same name may do anything.
    fn library_function(&self, called: &Expression) -> Option<&str> {
        let Node::AddressOf(function) = &called.node else {
            return None;
        };
        let Node::Global(symbol) = function.node else {
            return None;
        };

        let name = self.module.symbols[symbol].name();
        let declaration = self.scopes.lookup(name)?;
        self.is_built_in(declaration.span).then_some(name)
    }
}
