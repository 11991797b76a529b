//! The definition of a function: reads its body, has it reviewed and lowered, and adds it to the
//! program.

use super::Parser;
use super::declaration::Declaration;
use super::declarator::Declared;
use super::jumps::Labels;
use super::switch::OpenSwitch;
use crate::check::Storage;
use crate::check::tree::{FunctionDefinition, LabelId, NamedLocal, Statement};
use crate::check::types::{Signature, Type};
use crate::ir::{
    AssemblyLine, Convention, Definition, Fragment, Frame, Function, Object, Style, SymbolId, Table,
};
use crate::lower::lower;
use crate::source::{Result, Span, error};
use std::collections::HashMap;
use std::rc::Rc;

/// What is known of the function whose body is being read. Between functions it is empty.
#[derive(Default)]
pub struct OpenFunction {
    pub name: Rc<str>,
    pub result: Option<Type>,
    pub is_variadic: bool,

    /// It holds CMOC's assembly or calls `setjmp`.
    pub needs_frame_pointer: bool,
    /// Its GNU assembly may take the arguments from where the convention puts them.
    pub may_read_arguments: bool,
    /// That defines a label which other code may use.
    pub has_shared_label: bool,
    /// The numbers and pointers that it declares without a value.
    pub unset_scalars: Vec<NamedLocal>,

    /// As in its `FunctionDefinition`.
    pub checked_arrays: HashMap<Span, SymbolId>,

    pub labels: Labels,
    /// Where a `break` at the present point would go.
    pub break_label: Option<LabelId>,
    /// Where a `continue` would go.
    pub continue_label: Option<LabelId>,
    /// The switches around the present point, outermost first.
    pub switches: Vec<OpenSwitch>,
}

impl Parser<'_, '_> {
    /// Whether a body follows the declarator of this function.
    pub(super) fn at_function_definition(&self, function: &Declaration) -> bool {
        let has_body = self.at("{") || self.at_parameter_declaration(function);
        has_body && self.checker.scopes.at_file_scope()
    }

    /// function-definition: parameter-declaration* block
    pub(super) fn function_definition(&mut self, mut declaration: Declaration) -> Result<()> {
        while self.at_parameter_declaration(&declaration) {
            self.parameter_declaration(&mut declaration.parameters)?;
        }
        let Some(signature) = declaration.ty.signature().cloned() else {
            return self.unexpected("`;`");
        };
        let span = declaration.span;

        // It is declared before its body is read, so that it can call itself.
        let symbol = self.declare_for_definition(&declaration)?;
        if !signature.result.is_void() {
            self.checker.require_size(&signature.result, span)?;
        }

        self.open_function(&declaration.name, &signature);
        self.checker.start_outline(&declaration.name, span);
        let (mut body, closing_brace) = self.function_body(&declaration.parameters)?;
        let function = std::mem::take(&mut self.function);

        // After an error the tree has gaps, and nothing will be built from it.
        if !self.errors.is_empty() {
            return Ok(());
        }
        function.labels.check_all_are_placed()?;
        self.apply_naked_attribute(&mut declaration, &body);
        self.check_can_be_built(&declaration, &signature, &body)?;

        let mut on_leaving = None;
        if let Some(bookkeeping) = self.checker.finish_variable_arrays(span)? {
            body = Statement::Block(vec![Statement::Expression(bookkeeping.on_entering), body]);
            on_leaving = Some(bookkeeping.on_leaving);
        }
        if function.has_shared_label {
            self.checker.keep(symbol);
        }

        let definition = FunctionDefinition {
            result: signature.result.clone(),
            locals: std::mem::take(&mut self.checker.locals),
            parameter_count: declaration.parameters.len(),
            label_count: function.labels.count,
            body,
            on_leaving,
            convention: signature.convention.clone(),
            frame: choose_frame(&declaration, &signature, &function),
            unset_scalars: function.unset_scalars,
            checked_arrays: function.checked_arrays,
            is_interrupt: self.checker.module.symbols[symbol].is_interrupt,
            is_library: self.checker.is_built_in(span),
            is_main: &*declaration.name == "main",
            span,
            closing_brace,
            outline: self.checker.outline.take(),
        };
        self.checker.review(&definition);
        self.add_to_program(symbol, &definition)
    }

    fn declare_for_definition(&mut self, function: &Declaration) -> Result<SymbolId> {
        // A plain `inline` definition may stand in a header, so each file keeps its own.
        let storage = match function.storage {
            Storage::Unsaid if function.modifiers.is_inline => Storage::Static,
            said => said,
        };

        let Declaration { name, ty, span, .. } = function;
        let symbol = self
            .checker
            .declare_global(name, ty.clone(), storage, *span)?;
        let symbol = self.checker.symbol_to_define(symbol, *span);
        self.apply_modifiers(symbol, function.modifiers);
        Ok(symbol)
    }

    fn open_function(&mut self, name: &Rc<str>, signature: &Signature) {
        self.function = OpenFunction {
            name: name.clone(),
            result: Some(signature.result.clone()),
            is_variadic: signature.is_variadic,
            ..OpenFunction::default()
        };
        self.checker.locals = Table::default();
        self.checker.expected_locals.clear();
        self.checker.used_locals.clear();
        self.checker.variable_arrays = Default::default();
    }

    /// The parameters are the first local variables, and share the scope of the outermost block.
    /// Also gives the span of the closing brace.
    fn function_body(&mut self, parameters: &[Declared]) -> Result<(Statement, Span)> {
        self.checker.scopes.enter();
        for Declared { name, ty, span, .. } in parameters {
            self.checker.require_size(ty, *span)?;
            if let Some(name) = name {
                let slot = self.checker.declare_local(name, ty.clone(), *span)?;
                self.checker.note_local(name, ty, Object::Slot(slot));
            } else {
                self.checker.locals.push(ty.clone());
            }
        }

        let statements = self.block_in_same_scope()?;
        let closing_brace = self.checker.in_scope(self.previous().span);
        self.checker.scopes.leave();
        Ok((Statement::Block(statements), closing_brace))
    }

    fn add_to_program(&mut self, id: SymbolId, definition: &FunctionDefinition) -> Result<()> {
        let level = self.checker.context.options.optimisation;
        let lowered = lower(definition, self.checker.module, level)?;
        for warning in lowered.warnings {
            self.checker.context.warn(warning);
        }

        let symbol = &mut self.checker.module.symbols[id];
        symbol.never_returns |= !lowered.can_return;
        symbol.is_exposed |= has_names_for_other_assembly(&lowered.function);

        let function = Definition::Function(Box::new(lowered.function));
        self.checker.define(id, function, definition.span)
    }

    fn apply_naked_attribute(&mut self, function: &mut Declaration, body: &Statement) {
        if !function.modifiers.has_naked_attribute {
            return;
        }
        let is_binding = self.checker.rules.attributes_are_binding;
        if is_binding || is_only_assembly(body) {
            function.modifiers.is_naked = true;
            function.modifiers.omits_return |= is_binding;
        } else {
            let message = "the attribute `naked` is ignored, since this function holds C";
            self.checker.advise(function.span, message);
        }
    }

    /// Refuses what the function's modifiers or its convention rule out.
    fn check_can_be_built(
        &self,
        function: &Declaration,
        signature: &Signature,
        body: &Statement,
    ) -> Result<()> {
        if function.modifiers.is_naked {
            if !is_only_assembly(body) {
                return error(
                    function.span,
                    "an `asm` function can hold only `asm` blocks",
                );
            }
            return Ok(());
        }

        let is_unusual = signature.convention == Convention::Gcc
            && self.checker.usual_convention(signature.is_variadic) != Convention::Gcc;
        if is_unusual && (signature.is_variadic || takes_record(function)) {
            let message = "a `__gcccall` function cannot take a struct or `...`";
            return error(function.span, message);
        }
        Ok(())
    }
}

fn takes_record(function: &Declaration) -> bool {
    function.parameters.iter().any(|one| one.ty.is_record())
}

fn choose_frame(
    declaration: &Declaration,
    signature: &Signature,
    function: &OpenFunction,
) -> Frame {
    // What `...` takes is read where the caller pushed it. So is a struct, in CMOC's convention.
    let reads_stack = signature.is_variadic
        || signature.convention == Convention::Cmoc && takes_record(declaration);

    if declaration.modifiers.is_naked {
        let returns = !declaration.modifiers.omits_return;
        Frame::Naked { returns }
    } else if function.needs_frame_pointer {
        Frame::Pointer
    } else if reads_stack {
        Frame::StackArguments
    } else if function.may_read_arguments && !declaration.modifiers.is_inline {
        Frame::Declared
    } else {
        Frame::Free
    }
}

fn is_only_assembly(statement: &Statement) -> bool {
    match statement {
        Statement::Block(inner) => inner.iter().all(is_only_assembly),
        Statement::Assembly(_) => true,
        _ => false,
    }
}

/// Assembly elsewhere may use a label or an `equ` from such a function, so it must stay in the
/// program even if nothing calls it.
fn has_names_for_other_assembly(function: &Function) -> bool {
    let mut blocks = function.assemblies().filter(|one| one.style == Style::Cmoc);
    blocks.any(|block| block.lines.iter().any(may_define_global_name))
}

fn may_define_global_name(line: &AssemblyLine) -> bool {
    let Some(Fragment::Text(head)) = line.fragments.first() else {
        return false;
    };

    // A line with no label starts with a tab, and a label with an `@` is local to its block.
    let has_global_label = !head.starts_with('\t') && !head.contains('@');
    has_global_label || head.trim().eq_ignore_ascii_case("include")
}
