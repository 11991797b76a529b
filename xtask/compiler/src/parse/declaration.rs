//! Declarations: reads the list of names, and tells variables, types and functions apart.
//!
//! ```text
//! static const char   *name = "A",   table[4];
//! └── specifiers ──┘  └ declarator   └ declarator
//! ```

use super::Parser;
use super::attributes::AttributesOf;
use super::declarator::Declared;
use super::specifiers::{Modifiers, Specifiers};
use crate::check::tree::{Expression, Statement};
use crate::check::types::Type;
use crate::check::{Meaning, Storage};
use crate::ir::SymbolId;
use crate::preprocess::TokenKind;
use crate::source::{Result, Span, error};
use std::ops::Range;
use std::rc::Rc;

/// All that a declaration says of one name, before any value or body.
pub struct Declaration {
    pub name: Rc<str>,
    /// That of the name.
    pub span: Span,
    pub ty: Type,
    /// Those of the function that it declares, if it does.
    pub parameters: Vec<Declared>,
    /// That of the array that it declares, if that is not a constant.
    pub variable_length: Option<Expression>,
    pub storage: Storage,
    pub modifiers: Modifiers,
    pub attributes: AttributesOf,
}

impl Parser<'_, '_> {
    /// external-declaration: pragma | assembly | declaration | ";"
    pub(super) fn external_declaration(&mut self) -> Result<()> {
        if self.at_kind(TokenKind::Pragma) {
            self.pragma()?;
        } else if self.at_gnu_assembly() {
            self.outer_gnu_assembly()?;
        } else if self.at_assembly() {
            let assembly = self.assembly()?;
            self.checker.module.add_assembly(Rc::new(assembly));
        } else if self.at_kind(TokenKind::Name) {
            // Any name will do, since old C may leave out the `int` of `main() { ... }`.
            self.declaration()?;
        } else if !self.eat(";") {
            return self.unexpected("a declaration");
        }
        Ok(())
    }

    /// ```text
    /// declaration: static-assert
    ///            | specifiers (declarator (fixed-address | entry | "=" initialiser)?),* ";"
    ///            | specifiers declarator function-definition
    /// ```
    ///
    /// Gives the statements that initialise local variables.
    pub(super) fn declaration(&mut self) -> Result<Statement> {
        if self.at_static_assert() {
            self.static_assert()?;
            return Ok(Statement::EMPTY);
        }

        let first_attribute = self.attributes.len();
        let mut specifiers = self.specifiers()?;
        let shared_attributes = first_attribute..self.attributes.len();

        // A second type, as in `struct a { ... } int b;`, most likely starts the next declaration.
        if self.at_type() && !self.at_identifier() {
            return self.unexpected("`;`");
        }

        let mut statements = Vec::new();
        while !self.at(";") {
            let mut declaration = self.named_declarator(&mut specifiers, &shared_attributes)?;

            if declaration.storage == Storage::Typedef {
                self.declare_typedef(declaration)?;
            } else if self.at("__at") || self.at("__in_direct_page_at") {
                self.fixed_address(declaration)?;
            } else if declaration.ty.is_function() || self.at("__entry") {
                self.claim_function_attributes(&mut declaration);
                if self.at_function_definition(&declaration) {
                    self.function_definition(declaration)?;
                    return Ok(Statement::EMPTY);
                }
                self.declare_function(declaration)?;
            } else if let Some(initialisation) = self.variable(declaration)? {
                statements.push(initialisation);
            }

            if !self.eat(",") {
                break;
            }
        }

        self.expect(";")?;
        Ok(Statement::Block(statements))
    }

    /// Reads a declarator that must have a name. The `shared_attributes` are the specifiers'.
    fn named_declarator(
        &mut self,
        specifiers: &mut Specifiers,
        shared_attributes: &Range<usize>,
    ) -> Result<Declaration> {
        let first_attribute = self.attributes.len();
        let declared = self.declarator_of_any_length(specifiers)?;
        let is_on_stack =
            specifiers.storage == Storage::Unsaid && !self.checker.scopes.at_file_scope();
        if !is_on_stack {
            declared.require_fixed_length()?;
        }
        let Some(name) = declared.name else {
            return self.unexpected("a name");
        };

        Ok(Declaration {
            name,
            span: declared.span,
            ty: declared.ty,
            parameters: declared.parameters,
            variable_length: declared.variable_length,
            storage: specifiers.storage,
            modifiers: specifiers.modifiers,
            attributes: AttributesOf {
                specifiers: shared_attributes.clone(),
                declarator: first_attribute..self.attributes.len(),
            },
        })
    }

    fn declare_typedef(&mut self, declaration: Declaration) -> Result<()> {
        let Declaration { name, ty, span, .. } = declaration;
        let ty = self
            .checker
            .spelled(ty, |spelling| spelling.name = name.to_string());
        self.checker.bind(&name, Meaning::Typedef, ty, span)
    }

    /// fixed-address: ("__at" | "__in_direct_page_at") constant
    ///
    /// This is how vxcc's headers declare the BIOS's variables.
    fn fixed_address(&mut self, declaration: Declaration) -> Result<()> {
        let is_in_direct_page = !self.advance().is("__at");
        let address = self.constant()? as u16;

        let Declaration { name, ty, span, .. } = declaration;
        let symbol = self.checker.declare_fixed(&name, ty, address, span)?;
        self.checker.module.symbols[symbol].is_in_direct_page = is_in_direct_page;
        Ok(())
    }

    /// Some attributes say the same as a modifier.
    fn claim_function_attributes(&mut self, function: &mut Declaration) {
        let attributes = &function.attributes;
        function.modifiers.never_returns |= self.claim_attribute(attributes, "noreturn");
        function.modifiers.is_interrupt |= self.claim_attribute(attributes, "interrupt");
        function.modifiers.is_kept |= self.claim_attribute(attributes, "used");
        function.modifiers.is_never_inlined |= self.claim_attribute(attributes, "noinline");

        function.modifiers.has_naked_attribute = self.claim_attribute(attributes, "naked");

        // Code is in ROM anyway, and a function is inlined wherever that pays.
        self.claim_attribute(attributes, "always_inline");
        self.claim_section(attributes);
    }

    /// For a function with no body.
    fn declare_function(&mut self, function: Declaration) -> Result<()> {
        let Declaration { name, ty, span, .. } = function;
        if self.checker.is_built_in(span) && self.own_functions.contains(&&*name) {
            return Ok(());
        }

        let symbol = if self.at("__entry") {
            let entry = self.entry(&ty)?;
            self.checker
                .declare_fixed(&name, entry.ty, entry.address, span)?
        } else {
            self.checker
                .declare_global(&name, ty, function.storage, span)?
        };

        self.apply_modifiers(symbol, function.modifiers);
        Ok(())
    }

    /// What any one declaration of a function says holds for them all.
    pub(super) fn apply_modifiers(&mut self, function: SymbolId, modifiers: Modifiers) {
        let symbol = &mut self.checker.module.symbols[function];
        symbol.is_interrupt |= modifiers.is_interrupt;
        symbol.never_returns |= modifiers.never_returns;
        symbol.is_never_inlined |= modifiers.is_never_inlined;
        if modifiers.is_kept {
            self.checker.keep(function);
        }
    }

    /// static-assert: ("_Static_assert" | "static_assert") "(" constant ("," strings)? ")" ";"
    fn static_assert(&mut self) -> Result<()> {
        let keyword = self.advance().span;
        self.checker.unportable(keyword, "has no `_Static_assert`");

        self.expect("(")?;
        let holds = self.constant()? != 0;
        let mut reason = Vec::new();
        if self.eat(",") {
            reason = self.string_bytes()?;
        }
        self.expect(")")?;

        if !holds {
            let reason = String::from_utf8_lossy(&reason);
            let message = format!("static assertion failed: {reason}");
            return error(self.since(keyword), message);
        }
        self.expect(";")?;
        Ok(())
    }
}
