//! Declarators: the stars, brackets and parameter lists around a name.
//!
//! C writes a type inside out, so a declarator is read in two steps. The first collects its
//! *derivations* in the order in which they apply, and the second applies them to the base type:
//!
//! ```text
//! char *(*handlers[4])(int)    char, pointer to that, function giving that, pointer, array of 4
//! ```

use super::Parser;
use super::expression::require_constant;
use super::parameters::ParameterList;
use super::specifiers::{Modifiers, Specifiers};
use crate::check::tree::Expression;
use crate::check::types::{Qualifiers, Signature, Type};
use crate::ir::Convention;
use crate::limits;
use crate::source::{Problem, Result, Span, error};
use std::rc::Rc;

/// What a declarator says, together with its specifiers.
#[derive(Clone)]
pub struct Declared {
    /// A cast, a parameter or a bit-field may have none.
    pub name: Option<Rc<str>>,
    pub ty: Type,
    /// That of the name, or else of the first token.
    pub span: Span,
    /// Those of the function that this declares, if it does.
    pub parameters: Vec<Declared>,
    /// That of the array that this declares, if it is not a constant. The type then has none.
    pub variable_length: Option<Expression>,
}

impl Declared {
    pub fn require_fixed_length(&self) -> Result<()> {
        match &self.variable_length {
            Some(length) => {
                let message = "expected a constant length; only the first length of an array on \
                               the stack may vary";
                error(length.span, message)
            }
            None => Ok(()),
        }
    }
}

/// One step from a type to a type that is made from it.
enum Derivation {
    Pointer(Qualifiers),
    Array { length: Option<u32> },
    VariableArray { length: Expression },
    Function(ParameterList),
}

impl Parser<'_, '_> {
    /// type-name: specifiers declarator
    pub(super) fn type_name(&mut self) -> Result<Type> {
        let mut specifiers = self.specifiers()?;
        let declared = self.declarator(&mut specifiers)?;
        if declared.name.is_some() {
            return error(declared.span, "expected a type without a name");
        }
        Ok(declared.ty)
    }

    /// Reads a declarator and works out its type. A modifier within it, as in
    /// `char * __gcccall f(void)`, is added to the specifiers.
    pub(super) fn declarator(&mut self, specifiers: &mut Specifiers) -> Result<Declared> {
        let declared = self.declarator_of_any_length(specifiers)?;
        declared.require_fixed_length()?;
        Ok(declared)
    }

    /// The same, for where it may be that of an array of variable length.
    pub(super) fn declarator_of_any_length(
        &mut self,
        specifiers: &mut Specifiers,
    ) -> Result<Declared> {
        let mut declared = Declared {
            name: None,
            ty: specifiers.ty.clone(),
            span: self.peek().span,
            parameters: Vec::new(),
            variable_length: None,
        };
        let derivations = self.derivations(&mut declared, &mut specifiers.modifiers)?;

        for derivation in derivations {
            declared.require_fixed_length()?;
            self.derive(&mut declared, derivation, specifiers.modifiers)?;
            check_type_limits(&declared.ty, declared.span)?;
        }
        Ok(declared)
    }

    /// declarator: attribute* pointer* (name | "(" declarator ")")? suffix* attribute*
    ///
    /// Puts the name, if there is one, in `declared`.
    fn derivations(
        &mut self,
        declared: &mut Declared,
        modifiers: &mut Modifiers,
    ) -> Result<Vec<Derivation>> {
        self.attributes()?;
        let mut pointers = Vec::new();
        while self.at("*") {
            pointers.push(self.pointer(modifiers)?);
        }

        let mut inner = Vec::new();
        if self.at_inner_declarator() {
            self.expect("(")?;
            inner = self.nested(|parser| parser.derivations(declared, modifiers))?;
            self.expect(")")?;
        } else if self.at_identifier() {
            let name = self.advance();
            declared.name = Some(name.text.clone());
            declared.span = name.span;
        }

        let mut suffixes = Vec::new();
        while self.at("[") || self.at("(") {
            suffixes.push(self.suffix()?);
        }
        self.attributes()?;

        // What is furthest from the name applies first: `a[2][3]` is 2 arrays of 3.
        let mut derivations = pointers;
        derivations.extend(suffixes.into_iter().rev());
        derivations.extend(inner);
        Ok(derivations)
    }

    /// Tells the `(` of `int (*)` from that of `int (char)` or `int ()`, which opens parameters.
    fn at_inner_declarator(&self) -> bool {
        if !self.at("(") {
            return false;
        }
        let inside = self.peek_second();
        let starts_parameter = self.starts_type(self.position + 1) && !inside.is("__attribute__");
        !starts_parameter && !inside.is(")")
    }

    /// pointer: "*" (qualifier | modifier)*
    fn pointer(&mut self, modifiers: &mut Modifiers) -> Result<Derivation> {
        self.expect("*")?;
        let mut qualifiers = Qualifiers::NONE;
        while self.eat_qualifier(&mut qualifiers)? || self.eat_modifier(modifiers) {}
        Ok(Derivation::Pointer(qualifiers))
    }

    /// suffix: "[" array-length "]" | "(" parameters ")"
    fn suffix(&mut self) -> Result<Derivation> {
        if self.eat("[") {
            let array = self.array_length()?;
            self.expect("]")?;
            return Ok(array);
        }

        self.expect("(")?;
        let parameters = self.nested(Self::parameters)?;
        self.expect(")")?;
        Ok(Derivation::Function(parameters))
    }

    /// array-length: ("static" | qualifier)* ("*" | conditional)?
    fn array_length(&mut self) -> Result<Derivation> {
        // C99 allows these in a parameter, where they change nothing that vxcc does.
        let mut ignored = Qualifiers::NONE;
        while self.eat("static") || self.eat_qualifier(&mut ignored)? {}
        if self.at("*") && self.peek_second().is("]") {
            self.advance();
        }
        if self.at("]") {
            return Ok(Derivation::Array { length: None });
        }

        let start = self.peek().span;
        if self.checker.rules.has_variable_arrays && self.eat_length_from_parameter() {
            let length = Expression::integer(1, self.checker.int(), self.since(start));
            return Ok(Derivation::VariableArray { length });
        }

        let length = self.nested(Self::conditional)?;
        if self.checker.rules.has_variable_arrays && !length.is_constant() {
            return Ok(Derivation::VariableArray { length });
        }

        let length = require_constant(&length).map_err(explain_variable_length)?;
        match u32::try_from(length) {
            Ok(length) => Ok(Derivation::Array {
                length: Some(length),
            }),
            Err(_) => error(self.since(start), "an array cannot have a negative length"),
        }
    }

    /// Replaces the type of `declared` by the one that `derivation` makes from it.
    fn derive(
        &mut self,
        declared: &mut Declared,
        derivation: Derivation,
        modifiers: Modifiers,
    ) -> Result<()> {
        let base = &declared.ty;
        let span = declared.span;

        match derivation {
            Derivation::Pointer(qualifiers) => {
                if base.is_array() {
                    self.checker
                        .unportable(span, "rejects a pointer to an array");
                }
                declared.ty = base.pointer().qualified(qualifiers);
            }
            Derivation::Array { length } => {
                if base.size().is_none() {
                    let message = format!("an array cannot hold the incomplete type `{base}`");
                    return error(span, message);
                }
                declared.ty = base.array(length);
            }
            Derivation::VariableArray { length } => {
                self.derive(declared, Derivation::Array { length: None }, modifiers)?;
                declared.variable_length = Some(length);
            }
            Derivation::Function(list) => {
                if base.is_array() || base.is_function() {
                    return error(span, "a function cannot return an array or a function");
                }
                declared.ty = Type::function(Signature {
                    result: base.clone(),
                    parameters: list.prototype(),
                    is_variadic: list.is_variadic,
                    convention: self.convention_for(&list, modifiers, span),
                });
                declared.parameters = list.parameters;
            }
        }
        Ok(())
    }

    fn convention_for(&self, list: &ParameterList, modifiers: Modifiers, span: Span) -> Convention {
        if modifiers.is_gcc_call {
            return Convention::Gcc;
        }
        if modifiers.is_cmoc_call {
            return Convention::Cmoc;
        }

        // `...` needs its arguments on the stack, and the library is built without the program's
        // pragmas.
        let obeys_pragma = !list.is_variadic && !self.checker.is_built_in(span);
        match self.conventions.last() {
            Some(pushed) if obeys_pragma => pushed.clone(),
            _ => self.checker.usual_convention(list.is_variadic),
        }
    }
}

/// Refuses a type that is too deep for the compiler, or too large for the 6809.
pub fn check_type_limits(ty: &Type, span: Span) -> Result<()> {
    if ty.depth() > limits::NESTING {
        let limit = limits::NESTING;
        let message = format!("this type is built from more than {limit} others");
        return error(span, message);
    }
    if ty.size().is_some_and(|size| size > limits::OBJECT_BYTES) {
        let message = format!("this is larger than {} bytes", limits::OBJECT_BYTES);
        return error(span, message);
    }
    Ok(())
}

/// `char row[n]` is sound C99, so its author is told more than that `n` is no constant.
fn explain_variable_length(mut problem: Problem) -> Problem {
    let explanation = "a constant length; only -std=gcc6809 has arrays of variable length";
    problem.message = problem.message.replace("a constant integer", explanation);
    problem
}
