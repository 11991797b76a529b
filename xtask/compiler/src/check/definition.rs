//! Definitions: gives globals their bodies and values, and settles what is left at a file's end.

use super::Checker;
use super::agreement::SharedName;
use super::scope::{Binding, Meaning};
use crate::ir::{Definition, SymbolId};
use crate::sorted::sort_by_key;
use crate::source::{Problem, Result, Span, error};
use std::rc::Rc;

impl Checker<'_, '_> {
    /// A symbol may be defined only once in the whole program.
    pub fn define(&mut self, id: SymbolId, definition: Definition, span: Span) -> Result<()> {
        let symbol = &self.module.symbols[id];
        if symbol.is_defined() {
            let message = format!("`{}` is defined twice", symbol.name());
            return Err(Problem::new(span, message).see(symbol.span, "first here"));
        }

        // `relied_on` has the type that this file counts on for each name that it shares. Other
        // files' declarations will be compared with it.
        if symbol.is_external
            && let Some(binding) = self.scopes.lookup(symbol.name())
        {
            let mut binding = binding.clone();
            binding.span = span;
            self.relied_on.insert(id, binding);
        }

        self.defined_here.insert(id);
        self.module.define(id, definition, span);
        Ok(())
    }

    /// Notes a declaration such as `int count;` outside any function. C calls it a tentative
    /// definition: it defines the variable as zero, unless the file gives it a value elsewhere.
    pub fn define_tentatively(&mut self, name: &Rc<str>) {
        self.tentative.push(name.clone());
    }

    /// Has a symbol stay in the ROM, if this file defines it, even where nothing uses it. This is
    /// the attribute `used`.
    pub fn keep(&mut self, symbol: SymbolId) {
        self.kept.push(symbol);
    }

    pub fn finish_file(&mut self) -> Result<()> {
        for name in std::mem::take(&mut self.tentative) {
            self.settle_tentative(&name)?;
        }

        self.use_own_copies();

        // The optimiser never drops an exposed symbol: code that it cannot see may use it.
        for symbol in &self.kept {
            let symbol = *self.own_copies.get(symbol).unwrap_or(symbol);
            if self.defined_here.contains(&symbol) {
                self.module.symbols[symbol].is_exposed = true;
                self.module.symbols[symbol].is_kept = true;
            }
        }
        Ok(())
    }

    fn settle_tentative(&mut self, name: &str) -> Result<()> {
        // The name is looked up again, since a later declaration may have completed its type.
        let Some(Binding { meaning, ty, span }) = self.scopes.lookup(name).cloned() else {
            return Ok(());
        };
        let Meaning::Global(symbol) = meaning else {
            return Ok(());
        };
        if self.defined_here.contains(&symbol) {
            return Ok(());
        }

        // C gives an array one element if its length was never said.
        let ty = match ty.element() {
            Some(element) if ty.lacks_length() => element.array(Some(1)),
            _ => ty,
        };
        if ty.size().is_none() {
            return error(span, format!("`{name}` has the incomplete type `{ty}`"));
        }
        self.define_data(symbol, &ty, None, span)
    }

    /// The names that other files can see too, as this one knows them.
    pub fn shared_names(self) -> Vec<SharedName> {
        let mut names = Vec::new();
        for (symbol, binding) in self.relied_on {
            if self.module.symbols[symbol].is_external {
                names.push(SharedName {
                    symbol,
                    ty: binding.ty,
                    span: binding.span,
                    is_definition: self.defined_here.contains(&symbol),
                });
            }
        }
        sort_by_key(&mut names, |name| name.symbol);
        names
    }
}
