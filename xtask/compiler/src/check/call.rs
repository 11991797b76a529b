//! Calls: checks what is called, and converts the arguments.

use super::tree::{Expression, Node};
use super::types::{Signature, Type};
use super::{Checker, Storage, Wanted};
use crate::source::{Result, Span, error, wrong_argument_count};
use std::rc::Rc;

impl Checker<'_, '_> {
    /// `function(given...)`, where `function` may also be a pointer to one.
    pub fn call(
        &mut self,
        function: Expression,
        given: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        if let Node::Global(symbol) = function.node
            && self.module.symbols[symbol].is_interrupt
        {
            let message = "an `interrupt` function cannot be called, since it returns with `rti`";
            return error(span, message);
        }

        let function = function.decay();
        let Some(signature) = function.ty.pointee().and_then(Type::signature).cloned() else {
            let message = format!("expected a function, found `{}`", function.ty);
            return error(function.span, message);
        };
        check_argument_count(&signature, given.len(), span)?;

        let result = &signature.result;
        if result.size().is_none() && !result.is_void() {
            let message = format!("the size of the result, `{result}`, is not known here");
            return error(span, message);
        }

        let mut arguments = Vec::new();
        for (index, argument) in given.into_iter().enumerate() {
            let parameter = signature.known_parameters().get(index);
            arguments.push(self.argument(argument, parameter)?);
        }
        self.check_printed_text(&function, &arguments);
        self.check_format(&function, &arguments);

        let node = Node::Call {
            function: Box::new(function),
            arguments,
        };
        Ok(Expression::new(node, result.unqualified(), span))
    }

    /// `parameter` is `None` for an argument that `...` takes, or if there is no prototype.
    fn argument(&mut self, argument: Expression, parameter: Option<&Type>) -> Result<Expression> {
        let argument = argument.decay();
        if parameter.is_none() || !argument.ty.is_floating() {
            self.require_size(&argument.ty, argument.span)?;
        }

        match parameter {
            Some(ty) => self.convert_for_assignment(argument, ty),
            // In every dialect, a byte with no parameter to go by is passed as an `int`.
            None if argument.ty.is_byte() => Ok(self.convert(argument, &self.int())),
            None => Ok(argument),
        }
    }

    /// Old C takes an unknown name that is called for a function that gives an `int`.
    pub fn declare_by_calling(&mut self, name: &Rc<str>, span: Span) -> Result<()> {
        let hint = self.hint_for(name, Wanted::Function);
        self.warn(
            span,
            format!("`{name}` is called before it is declared{hint}"),
        );

        let ty = Type::function(Signature {
            result: self.int(),
            parameters: None,
            is_variadic: false,
            convention: self.usual_convention(false),
        });
        let symbol = self.declare_global(name, ty, Storage::Extern, span)?;
        self.module.symbols[symbol].is_only_called = true;
        Ok(())
    }
}

fn check_argument_count(signature: &Signature, given: usize, span: Span) -> Result<()> {
    let wanted = signature.known_parameters().len();
    let takes_more = signature.is_variadic || !signature.has_prototype();

    if given < wanted || (given > wanted && !takes_more) {
        let complaint = wrong_argument_count(wanted, given);
        return error(span, format!("this function {complaint}"));
    }
    Ok(())
}
