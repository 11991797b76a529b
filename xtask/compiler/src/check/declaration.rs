//! Binds names, and keeps the declarations of one thing in agreement across scopes and files.

use super::agreement::SharedName;
use super::types::{Kind, Type};
use super::{Binding, Checker, Meaning};
use crate::ir::{Definition, SlotId, SymbolId};
use crate::source::{Problem, Result, Span, error};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Unsaid,
    Typedef,
    Extern,
    Static,
}

impl Checker<'_, '_> {
    /// The user's names take the place of those in vxcc's headers, which declare the names of two
    /// libraries at once.
    fn earlier_in_scope(&mut self, name: &str, span: Span) -> Option<Binding> {
        let earlier = self.scope().names.get(name).cloned()?;
        let sources = &self.context.sources;
        (!sources.is_built_in(earlier.span) || sources.is_built_in(span)).then_some(earlier)
    }

    fn gives_way(&self, earlier: &Binding, span: Span) -> bool {
        self.context.sources.is_built_in(span) && !self.context.sources.is_built_in(earlier.span)
    }

    pub fn bind(&mut self, name: &Rc<str>, meaning: Meaning, ty: Type, span: Span) -> Result<()> {
        if let Some(earlier) = self.earlier_in_scope(name, span) {
            let repeats_typedef = matches!(
                (&earlier.meaning, &meaning),
                (Meaning::Typedef, Meaning::Typedef)
            );
            if repeats_typedef && earlier.ty.matches(&ty) || self.gives_way(&earlier, span) {
                return Ok(());
            }
            return Err(Problem::new(span, format!("`{name}` is declared twice"))
                .see(earlier.span, "first here"));
        }
        let is_own_typedef = |outer: &Binding| {
            matches!(outer.meaning, Meaning::Typedef)
                && !self.context.sources.is_built_in(outer.span)
        };
        if self.lookup(name).is_some_and(is_own_typedef) && !matches!(meaning, Meaning::Typedef) {
            self.unportable(span, "rejects a name that hides a typedef");
        }
        self.scope()
            .names
            .insert(name.clone(), Binding { meaning, ty, span });
        Ok(())
    }

    pub fn declare_local(&mut self, name: &Rc<str>, ty: Type, span: Span) -> Result<SlotId> {
        let slot = self.locals.push(ty.clone());
        self.bind(name, Meaning::Local(slot), ty, span)
            .map(|()| slot)
    }

    pub fn declare_static_local(
        &mut self,
        name: &Rc<str>,
        ty: Type,
        span: Span,
    ) -> Result<SymbolId> {
        let symbol = self.module.private(&format!("_{name}"), span);
        self.bind(name, Meaning::Global(symbol), ty, span)
            .map(|()| symbol)
    }

    /// Gives an array the length that its initialiser showed.
    pub fn complete(&mut self, name: &str, ty: &Type) {
        let Some(binding) = self.scope().names.get_mut(name) else {
            return;
        };
        binding.ty = ty.clone();
        if let Meaning::Local(slot) = binding.meaning {
            self.locals[slot] = ty.clone();
        }
    }

    /// Declares a function, a variable outside any function, or an `extern` one inside.
    pub fn declare_global(
        &mut self,
        name: &Rc<str>,
        mut ty: Type,
        storage: Storage,
        span: Span,
    ) -> Result<SymbolId> {
        let mut label = format!("_{name}");
        if self.is_library && self.context.defined_by_program.contains(&label) {
            // The rest of the library must still reach its own function, not the program's of the
            // same name.
            label.push_str(".library");
        }
        let earlier = self.earlier_in_scope(name, span).or_else(|| {
            let outside = self.scopes[0]
                .names
                .get(name)
                .filter(|_| !self.at_file_scope());
            outside
                .filter(|binding| matches!(binding.meaning, Meaning::Global(_)))
                .cloned()
        });
        let symbol = match earlier {
            Some(earlier) if self.gives_way(&earlier, span) => {
                return Ok(self.module.private(&label, span));
            }
            Some(Binding {
                meaning: Meaning::Global(symbol),
                ty: earlier_type,
                ..
            }) if earlier_type.matches(&ty) => {
                let says_less = matches!(ty.kind, Kind::Array(_, None))
                    || ty.signature().is_some_and(|own| own.parameters.is_none());
                if says_less {
                    ty = earlier_type;
                }
                symbol
            }
            Some(earlier) => {
                let problem = Problem::new(
                    span,
                    format!("`{name}` is declared as `{ty}`, but was something else before"),
                );
                return Err(problem.see(
                    earlier.span,
                    &format!("declared here with type `{}`", earlier.ty),
                ));
            }
            None if storage == Storage::Static => self.module.private(&label, span),
            None => self.module.external(&label, span),
        };
        let declared = &mut self.module.symbols[symbol];
        (declared.is_function, declared.size) =
            (ty.signature().is_some(), declared.size.max(ty.size()));
        self.scope().names.insert(
            name.clone(),
            Binding {
                meaning: Meaning::Global(symbol),
                ty,
                span,
            },
        );
        Ok(symbol)
    }

    pub fn define(&mut self, symbol: SymbolId, definition: Definition, span: Span) -> Result<()> {
        let earlier = &self.module.symbols[symbol];
        if earlier.is_defined() {
            return Err(
                Problem::new(span, format!("`{}` is defined twice", earlier.name()))
                    .see(earlier.span, "first here"),
            );
        }
        let binding = self.lookup(earlier.name()).cloned();
        if let Some(binding) = binding.filter(|_| earlier.is_external) {
            self.relied_on.insert(symbol, Binding { span, ..binding });
        }
        self.defined_here.insert(symbol);
        self.module.define(symbol, definition, span);
        Ok(())
    }

    /// Has it stay in the ROM, if this file defines it, even where nothing uses it.
    pub fn keep(&mut self, symbol: SymbolId) {
        self.kept.push(symbol);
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
        names.sort_by_key(|name| name.symbol);
        names
    }

    /// A BIOS entry or variable is known by its address, so each file keeps its own symbol for it.
    pub fn declare_fixed(
        &mut self,
        name: &Rc<str>,
        ty: Type,
        address: u16,
        span: Span,
    ) -> Result<SymbolId> {
        let symbol = self.declare_global(name, ty, Storage::Static, span)?;
        self.module.symbols[symbol].definition = Definition::Fixed(address);
        Ok(symbol)
    }

    pub fn define_tentatively(&mut self, name: &Rc<str>) {
        self.tentative.push(name.clone());
    }

    pub fn finish_file(&mut self) -> Result<()> {
        for name in std::mem::take(&mut self.tentative) {
            let Some(Binding {
                meaning: Meaning::Global(symbol),
                ty,
                span,
            }) = self.lookup(&name).cloned()
            else {
                continue;
            };
            if self.defined_here.contains(&symbol) {
                continue;
            }
            let ty = match &ty.kind {
                Kind::Array(element, None) => element.array(Some(1)),
                _ if ty.size().is_none() => {
                    return error(span, format!("`{name}` has the incomplete type `{ty}`"));
                }
                _ => ty,
            };
            self.define_data(symbol, &ty, None, span)?;
        }

        for &symbol in &self.kept {
            self.module.symbols[symbol].is_exposed |= self.defined_here.contains(&symbol);
        }
        Ok(())
    }
}
