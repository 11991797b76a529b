//! The declaration of one variable, from the end of its declarator: where it lives, and its first
//! value.
//!
//! A variable is declared before its initialiser is read, since that may name it, as in
//! `struct node ring = { &ring };`.

use super::Parser;
use super::declaration::Declaration;
use super::initialiser::check_fits_on_stack;
use crate::check::Storage;
use crate::check::tree::{Expression, Initialiser, NamedLocal, Node, Statement};
use crate::ir::{Object, Section, SymbolId};
use crate::source::Result;

impl Parser<'_, '_> {
    /// variable: ("=" initialiser)?
    ///
    /// Gives the statement that initialises it, if that happens while the program runs.
    pub(super) fn variable(&mut self, variable: Declaration) -> Result<Option<Statement>> {
        if self.checker.scopes.at_file_scope() || variable.storage == Storage::Extern {
            self.global_variable(variable)?;
            Ok(None)
        } else if variable.storage == Storage::Static {
            self.static_local(variable)?;
            Ok(None)
        } else if let Some(length) = variable.variable_length {
            let Declaration { name, ty, span, .. } = variable;
            let statement = self
                .checker
                .declare_variable_array(&name, ty, length, span)?;
            Ok(Some(statement))
        } else {
            self.stack_variable(variable)
        }
    }

    fn global_variable(&mut self, mut variable: Declaration) -> Result<()> {
        let symbol = self.checker.declare_global(
            &variable.name,
            variable.ty.clone(),
            variable.storage,
            variable.span,
        )?;
        self.apply_attributes(symbol, &variable);

        if let Some(parts) = self.eat_initialiser(&mut variable)? {
            self.checker
                .define_data(symbol, &variable.ty, Some(&parts), variable.span)?;
        } else if variable.storage != Storage::Extern {
            self.checker.define_tentatively(&variable.name);
        }
        Ok(())
    }

    fn static_local(&mut self, mut variable: Declaration) -> Result<()> {
        let span = variable.span;
        let ty = variable.ty.clone();
        let symbol = self
            .checker
            .declare_static_local(&variable.name, ty, span)?;
        self.apply_attributes(symbol, &variable);

        let parts = self.eat_initialiser(&mut variable)?;
        self.checker
            .define_data(symbol, &variable.ty, parts.as_deref(), span)?;
        self.checker
            .note_local(&variable.name, &variable.ty, Object::Symbol(symbol));
        Ok(())
    }

    fn stack_variable(&mut self, mut variable: Declaration) -> Result<Option<Statement>> {
        let name = variable.name.clone();
        let span = variable.span;
        let slot = self
            .checker
            .declare_local(&name, variable.ty.clone(), span)?;

        let local = NamedLocal { slot, name, span };
        if !self.claim_attribute(&variable.attributes, "unused") {
            self.checker.expected_locals.push(local.clone());
        }

        let parts = self.eat_initialiser(&mut variable)?;
        let ty = variable.ty;
        self.checker.require_size(&ty, span)?;

        // A debugger shows it only once it has its first value.
        let span = self.checker.in_scope(span);
        self.checker
            .note_local(&local.name, &ty, Object::Slot(slot));

        let Some(parts) = parts else {
            // Lowering warns if such a variable is read before it is set.
            if ty.is_scalar() && !ty.is_volatile() {
                self.function.unset_scalars.push(local);
            }
            return Ok(None);
        };

        check_fits_on_stack(&ty, &parts)?;
        let initialisation = Expression::new(Node::Initialised { slot, parts }, ty, span);
        Ok(Some(Statement::Expression(initialisation)))
    }

    /// Reads `"=" initialiser` if it is there. That may complete the variable's type.
    fn eat_initialiser(&mut self, variable: &mut Declaration) -> Result<Option<Vec<Initialiser>>> {
        if !self.eat("=") {
            return Ok(None);
        }

        // An earlier declaration may have given the length that this one leaves out.
        if let Some(merged) = self.checker.scopes.lookup(&variable.name) {
            variable.ty = merged.ty.clone();
        }

        let parts = self.initialiser(&mut variable.ty)?;
        self.checker.complete_type(&variable.name, &variable.ty);
        Ok(Some(parts))
    }

    fn apply_attributes(&mut self, symbol: SymbolId, variable: &Declaration) {
        let mut section = self.claim_section(&variable.attributes);
        let may_give_way = !variable.ty.is_const() && !self.checker.rules.attributes_are_binding;
        if section == Section::Rom && may_give_way {
            section = Section::RomUnlessWritten;
        }
        if section != Section::Unsaid {
            self.checker.module.symbols[symbol].section = section;
        }
        if self.claim_attribute(&variable.attributes, "used") || section == Section::Header {
            self.checker.keep(symbol);
        }
    }
}
