//! Declarations of variables, types and functions.

use super::attributes::AttributesOf;
use super::declarator::Declared;
use super::initialiser::check_within;
use super::specifiers::Modifiers;
use super::statement::FunctionState;
use super::{Kind, Parser};
use crate::check::tree::{Expression, FunctionDefinition, Node, Statement};
use crate::check::{Meaning, Storage};
use crate::ir::{Definition, Fragment, Frame, Instruction, Op, SymbolId};
use crate::lower::{Lowered, lower};
use crate::source::{Result, error};
use std::rc::Rc;

impl Parser<'_, '_> {
    /// external-declaration: pragma | assembly | ";" | declaration
    pub(super) fn external_declaration(&mut self) -> Result<()> {
        if self.peek().kind == Kind::Pragma {
            self.pragma()
        } else if self.at_assembly() {
            let lines = self.assembly()?;
            self.checker.module.add_assembly(lines);
            Ok(())
        } else if self.eat(";") {
            Ok(())
        } else if self.peek().kind == Kind::Name {
            self.declaration().map(drop)
        } else {
            self.unexpected("a declaration")
        }
    }

    /// declaration: static-assert
    ///     | specifiers (declarator ("=" initialiser)?),* ";"
    ///     | specifiers declarator body
    ///
    /// Gives the statements that initialise local variables.
    pub(super) fn declaration(&mut self) -> Result<Statement> {
        let mut statements = Vec::new();
        if self.at("_Static_assert") {
            self.static_assert()?;
            return Ok(Statement::Block(statements));
        }

        let first_attribute = self.attributes.len();
        let mut specifiers = self.specifiers()?;
        let shared_attributes = first_attribute..self.attributes.len();
        if self.type_follows(0) && !self.at_identifier() {
            return self.unexpected("`;`");
        }

        while !self.at(";") {
            let first_attribute = self.attributes.len();
            let declared = self.declarator(&mut specifiers)?;
            let Some(name) = declared.name.clone() else {
                return self.unexpected("a name");
            };
            let attributes = AttributesOf {
                specifiers: shared_attributes.clone(),
                declarator: first_attribute..self.attributes.len(),
            };

            let storage = specifiers.storage;
            let is_function = declared.ty.signature().is_some();
            if storage == Storage::Typedef {
                self.checker
                    .bind(&name, Meaning::Typedef, declared.ty, declared.span)?;
            } else if self.eat("__at") {
                let address = self.constant()? as u16;
                self.checker
                    .declare_fixed(&name, declared.ty, address, declared.span)?;
            } else if is_function || self.at("__entry") {
                let mut modifiers = specifiers.modifiers;
                modifiers.never_returns |= self.claim_attribute(&attributes, "noreturn");
                modifiers.is_interrupt |= self.claim_attribute(&attributes, "interrupt");
                modifiers.is_kept = self.claim_attribute(&attributes, "used");

                let has_body = self.at("{") || self.at_old_parameters(&declared);
                if has_body && self.checker.at_file_scope() {
                    self.function_definition(&name, declared, storage, modifiers)?;
                    return Ok(Statement::Block(statements));
                }
                let symbol = self.function_declaration(&name, declared, storage)?;
                self.note_modifiers(symbol, modifiers);
            } else {
                statements.extend(self.variable(&name, declared, storage)?);
                self.apply_to_variable(&name, &attributes);
            }

            if !self.eat(",") {
                break;
            }
        }
        self.expect(";")?;
        Ok(Statement::Block(statements))
    }

    fn function_declaration(
        &mut self,
        name: &Rc<str>,
        mut declared: Declared,
        storage: Storage,
    ) -> Result<SymbolId> {
        if self.at("__entry") {
            let address = self.entry(&mut declared)?;
            self.checker
                .declare_fixed(name, declared.ty, address, declared.span)
        } else {
            self.checker
                .declare_global(name, declared.ty, storage, declared.span)
        }
    }

    fn apply_to_variable(&mut self, name: &str, attributes: &AttributesOf) {
        let meaning = self
            .checker
            .lookup(name)
            .map(|binding| binding.meaning.clone());
        match meaning {
            Some(Meaning::Global(symbol)) if self.claim_attribute(attributes, "used") => {
                self.checker.keep(symbol);
            }
            Some(Meaning::Local(slot)) if self.claim_attribute(attributes, "unused") => {
                self.checker.unused_locals.remove(&slot);
            }
            _ => {}
        }
    }

    fn note_modifiers(&mut self, function: SymbolId, modifiers: Modifiers) {
        let symbol = &mut self.checker.module.symbols[function];
        symbol.is_interrupt |= modifiers.is_interrupt;
        symbol.never_returns |= modifiers.never_returns;
        if modifiers.is_kept {
            self.checker.keep(function);
        }
    }

    fn variable(
        &mut self,
        name: &Rc<str>,
        declared: Declared,
        storage: Storage,
    ) -> Result<Option<Statement>> {
        let Declared { mut ty, span, .. } = declared;
        let is_global = self.checker.at_file_scope() || storage == Storage::Extern;
        let meaning = match storage {
            _ if is_global => {
                Meaning::Global(
                    self.checker
                        .declare_global(name, ty.clone(), storage, span)?,
                )
            }
            Storage::Static => {
                Meaning::Global(self.checker.declare_static_local(name, ty.clone(), span)?)
            }
            _ => {
                let slot = self.checker.declare_local(name, ty.clone(), span)?;
                self.checker
                    .unused_locals
                    .insert(slot, (name.clone(), span));
                Meaning::Local(slot)
            }
        };
        let mut parts = None;
        if self.eat("=") {
            ty = self
                .checker
                .lookup(name)
                .map_or(ty, |merged| merged.ty.clone());
            parts = Some(self.initialiser(&mut ty)?);
            self.checker.complete(name, &ty);
        } else if is_global {
            if storage != Storage::Extern {
                self.checker.define_tentatively(name);
            }
            return Ok(None);
        }
        self.checker.size_of(&ty, span)?;
        match meaning {
            Meaning::Global(symbol) => self
                .checker
                .define_data(symbol, &ty, parts.as_deref(), span)
                .map(|()| None),
            Meaning::Local(slot) => {
                check_within(&ty, parts.as_deref().unwrap_or_default())?;
                if parts.is_none() && ty.width().is_some() && !ty.is_volatile {
                    self.function.unset_scalars.push((slot, name.clone(), span));
                }
                Ok(parts.map(|parts| {
                    Statement::Expression(Expression::new(Node::Initialised(slot, parts), ty, span))
                }))
            }
            Meaning::Typedef | Meaning::Enumerator(_) => Ok(None),
        }
    }

    /// static-assert: "_Static_assert" "(" constant "," string ")" ";"
    fn static_assert(&mut self) -> Result<()> {
        let keyword = self.advance();
        self.checker
            .unportable(keyword.span, "has no `_Static_assert`");
        self.expect("(")?;
        let holds = self.constant()? != 0;
        let message = if self.eat(",") {
            self.string_bytes()?
        } else {
            Vec::new()
        };
        let span = keyword.span.to(self.expect(")")?);
        if !holds {
            return error(
                span,
                format!(
                    "static assertion failed: {}",
                    String::from_utf8_lossy(&message)
                ),
            );
        }
        self.expect(";").map(drop)
    }

    fn at_old_parameters(&self, function: &Declared) -> bool {
        let has_prototype = function
            .ty
            .signature()
            .is_some_and(|signature| signature.parameters.is_some());
        !has_prototype && !function.parameters.is_empty() && self.type_follows(0)
    }

    /// old-parameters: (specifiers declarator,+ ";")*
    fn old_parameters(&mut self, function: &mut Declared) -> Result<()> {
        while self.at_old_parameters(function) {
            let mut specifiers = self.specifiers()?;
            loop {
                let typed = self.parameter(&mut specifiers)?;
                match function
                    .parameters
                    .iter_mut()
                    .find(|listed| listed.name == typed.name)
                {
                    Some(listed) => *listed = typed,
                    None => return error(typed.span, "this is not in the list of parameters"),
                }
                if !self.eat(",") {
                    break;
                }
            }
            self.expect(";")?;
        }
        Ok(())
    }

    fn function_definition(
        &mut self,
        name: &Rc<str>,
        mut declared: Declared,
        storage: Storage,
        modifiers: Modifiers,
    ) -> Result<()> {
        self.old_parameters(&mut declared)?;
        let span = declared.span;
        let Some(signature) = declared.ty.signature().cloned() else {
            return self.unexpected("`;`");
        };
        // A plain `inline` definition may stand in a header, so each file keeps its own.
        let storage = if modifiers.is_inline && storage == Storage::Unsaid {
            Storage::Static
        } else {
            storage
        };
        let symbol = self
            .checker
            .declare_global(name, declared.ty.clone(), storage, span)?;
        self.note_modifiers(symbol, modifiers);
        if !signature.result.is_void() {
            self.checker.size_of(&signature.result, span)?;
        }
        self.function = FunctionState::new(name.clone(), &signature);
        self.checker.locals = Default::default();
        self.checker.unused_locals.clear();
        self.checker.enter_scope();
        for parameter in &declared.parameters {
            self.checker.size_of(&parameter.ty, parameter.span)?;
            match &parameter.name {
                Some(name) => {
                    self.checker
                        .declare_local(name, parameter.ty.clone(), parameter.span)?
                }
                None => self.checker.locals.push(parameter.ty.clone()),
            };
        }
        let body = Statement::Block(self.block_items()?);
        self.checker.leave_scope();
        let state = std::mem::take(&mut self.function);
        if !self.errors.is_empty() {
            return Ok(());
        }
        state.check_labels()?;
        let takes_record = declared
            .parameters
            .iter()
            .any(|parameter| parameter.ty.is_record());
        let frame = if modifiers.is_naked {
            Frame::Naked {
                returns: !modifiers.omits_return,
            }
        } else if state.needs_frame_pointer {
            Frame::Pointer
        } else if signature.is_variadic || takes_record {
            Frame::StackArguments
        } else {
            Frame::Free
        };
        if modifiers.is_naked && !is_only_assembly(&body) {
            return error(span, "an `asm` function can hold only `asm` blocks");
        }
        let definition = FunctionDefinition {
            result: signature.result.clone(),
            locals: std::mem::take(&mut self.checker.locals),
            unset_scalars: state.unset_scalars,
            parameter_count: declared.parameters.len(),
            label_count: state.label_count,
            body,
            convention: signature.convention.clone(),
            frame,
            is_interrupt: self.checker.module.symbols[symbol].is_interrupt,
            is_library: self.checker.context.sources.is_built_in(span),
            is_main: &**name == "main",
            span,
            closing_brace: self.tokens[self.position - 1].span,
        };
        self.checker.review(&definition);

        let Lowered {
            function,
            warnings,
            can_return,
        } = lower(&definition, self.checker.module)?;
        warnings
            .into_iter()
            .for_each(|warning| self.checker.context.warn(warning));
        self.checker.module.symbols[symbol].never_returns |= !can_return;
        // Assembly elsewhere may use a label or an `equ` from this function, even if nothing calls
        // it.
        self.checker.module.symbols[symbol].is_exposed |=
            function.instructions().any(defines_for_others);
        self.checker
            .define(symbol, Definition::Function(Box::new(function)), span)
    }
}

fn defines_for_others(instruction: &Instruction) -> bool {
    let Op::Assembly(lines) = &instruction.op else {
        return false;
    };
    lines.iter().any(|line| match line.fragments.first() {
        Some(Fragment::Text(head)) => {
            !head.starts_with('\t') && !head.contains('@')
                || head.trim().eq_ignore_ascii_case("include")
        }
        _ => false,
    })
}

fn is_only_assembly(statement: &Statement) -> bool {
    match statement {
        Statement::Block(inner) => inner.iter().all(is_only_assembly),
        other => matches!(other, Statement::Assembly(_)),
    }
}
