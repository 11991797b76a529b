//! Declarations: gives names their meanings, and keeps the declarations of one thing in agreement.
//!
//! vxcc's headers declare the names of two libraries at once, so a program may well use one of them
//! for something of its own. Where the two clash the program's declaration wins, in silence,
//! whichever comes first.

use super::Checker;
use super::scope::{Binding, Meaning};
use super::types::Type;
use crate::ir::{Definition, SlotId, SymbolId};
use crate::source::{Problem, Result, Span};
use std::rc::Rc;

/// The storage class of a declaration. `auto` and `register` change nothing, so they are `Unsaid`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Unsaid,
    Typedef,
    Extern,
    Static,
}

impl Checker<'_, '_> {
    /// Declares a name that may be declared only once in its scope.
    pub fn bind(&mut self, name: &Rc<str>, meaning: Meaning, ty: Type, span: Span) -> Result<()> {
        let is_typedef = meaning == Meaning::Typedef;

        if let Some(earlier) = self.earlier_in_scope(name, span) {
            let repeats_typedef =
                is_typedef && earlier.meaning == Meaning::Typedef && earlier.ty.matches(&ty);
            if repeats_typedef || self.outranks(earlier.span, span) {
                return Ok(());
            }
            let message = format!("`{name}` is declared twice");
            return Err(Problem::new(span, message).see(earlier.span, "first here"));
        }

        if !is_typedef
            && let Some(hidden) = self.scopes.lookup(name)
            && hidden.meaning == Meaning::Typedef
            && !self.is_built_in(hidden.span)
        {
            self.unportable(span, "rejects a name that hides a typedef");
        }

        self.scopes.insert(name, Binding { meaning, ty, span });
        Ok(())
    }

    /// Declares a parameter, or a variable on the stack.
    pub fn declare_local(&mut self, name: &Rc<str>, ty: Type, span: Span) -> Result<SlotId> {
        let slot = self.locals.push(ty.clone());
        self.bind(name, Meaning::Local(slot), ty, span)?;
        Ok(slot)
    }

    /// Declares a `static` variable inside a function.
    pub fn declare_static_local(
        &mut self,
        name: &Rc<str>,
        ty: Type,
        span: Span,
    ) -> Result<SymbolId> {
        let symbol = self.module.private(&format!("_{name}"), span);
        self.bind(name, Meaning::Global(symbol), ty, span)?;
        Ok(symbol)
    }

    /// Declares a function, a variable outside any function, or an `extern` one inside. These may
    /// be declared many times, as long as the types agree.
    pub fn declare_global(
        &mut self,
        name: &Rc<str>,
        mut ty: Type,
        storage: Storage,
        span: Span,
    ) -> Result<SymbolId> {
        let label = self.label_for(name);
        let mut earlier = self.earlier_global(name, span).cloned();

        // gcc6809's <vectrex.h> gives some of the BIOS's entries other types than they had.
        earlier.take_if(|earlier| {
            self.is_built_in(earlier.span) && self.is_built_in(span) && !earlier.ty.matches(&ty)
        });

        let symbol = match earlier {
            // The header's declaration gets a symbol that no name leads to.
            Some(earlier) if self.outranks(earlier.span, span) => {
                return Ok(self.module.private(&label, span));
            }
            Some(earlier) => {
                let symbol = redeclared_symbol(name, &earlier, &ty, span)?;
                if leaves_something_unsaid(&ty) {
                    ty = earlier.ty;
                }
                symbol
            }
            None if storage == Storage::Static => self.module.private(&label, span),
            None => self.module.external(&label, span),
        };

        let declared = &mut self.module.symbols[symbol];
        declared.is_function = ty.is_function();
        declared.is_only_called = false;
        declared.size = declared.size.max(ty.size());

        let meaning = Meaning::Global(symbol);
        self.scopes.insert(name, Binding { meaning, ty, span });
        Ok(symbol)
    }

    /// Declares an entry or a variable of the BIOS. It is known by its address, so each file keeps
    /// its own symbol for it.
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

    /// Gives what was just declared its final type, such as an array's with the length that its
    /// initialiser showed.
    pub fn complete_type(&mut self, name: &str, ty: &Type) {
        let Some(binding) = self.scopes.innermost_mut().names.get_mut(name) else {
            return;
        };
        binding.ty = ty.clone();
        if let Meaning::Local(slot) = binding.meaning {
            self.locals[slot] = ty.clone();
        }
    }

    /// The name that a global has in assembly.
    fn label_for(&self, name: &str) -> String {
        let label = format!("_{name}");

        // The rest of the library must still reach its own function, not the program's of the same
        // name.
        if self.is_library && self.context.defined_by_program.contains(&label) {
            return format!("{label}.library");
        }
        label
    }

    /// The declaration in the innermost scope that a new one at `span` has to reckon with.
    fn earlier_in_scope(&self, name: &str, span: Span) -> Option<&Binding> {
        let earlier = self.scopes.innermost().names.get(name)?;
        if self.outranks(span, earlier.span) {
            return None;
        }
        Some(earlier)
    }

    /// The same for a global, which inside a function also means the file's global of that name.
    fn earlier_global(&self, name: &str, span: Span) -> Option<&Binding> {
        let in_scope = self.earlier_in_scope(name, span);
        if in_scope.is_some() || self.scopes.at_file_scope() {
            return in_scope;
        }

        let outside = self.scopes.file().names.get(name)?;
        match outside.meaning {
            Meaning::Global(_) if !self.outranks(span, outside.span) => Some(outside),
            _ => None,
        }
    }

    /// Whether the first declaration is the program's, and the second is in one of vxcc's headers.
    fn outranks(&self, first: Span, second: Span) -> bool {
        !self.is_built_in(first) && self.is_built_in(second)
    }
}

/// The symbol that a global was declared as before. Fails if the two cannot be the same thing.
fn redeclared_symbol(name: &str, earlier: &Binding, ty: &Type, span: Span) -> Result<SymbolId> {
    if let Meaning::Global(symbol) = earlier.meaning
        && earlier.ty.matches(ty)
    {
        return Ok(symbol);
    }

    let message = format!("`{name}` is declared as `{ty}`, but was something else before");
    let note = format!("declared here with type `{}`", earlier.ty);
    Err(Problem::new(span, message).see(earlier.span, &note))
}

/// `int a[]` and `int f()` must not undo what an earlier declaration said.
fn leaves_something_unsaid(ty: &Type) -> bool {
    match ty.signature() {
        Some(signature) => !signature.has_prototype(),
        None => ty.lacks_length(),
    }
}
