//! Declarators: the stars, brackets and parameter lists around a name.

use super::Parser;
use super::specifiers::{Modifiers, Specifiers};
use crate::check::types::{Kind, Signature, Type};
use crate::ir::{Convention, RegisterConvention};
use crate::limits;
use crate::register::{Register, Registers};
use crate::source::{Problem, Result, Span, error};
use std::rc::Rc;

#[derive(Clone)]
pub struct Declared {
    pub name: Option<Rc<str>>,
    pub ty: Type,
    pub span: Span,
    /// Those of the function that this declares, if it does.
    pub parameters: Vec<Declared>,
}

/// One step from a type to the type derived from it.
enum Step {
    Pointer {
        is_const: bool,
        is_volatile: bool,
    },
    Array(Option<u32>),
    Function {
        parameters: Vec<Declared>,
        is_prototype: bool,
        is_variadic: bool,
    },
}

impl Parser<'_, '_> {
    pub(super) fn type_name(&mut self) -> Result<Type> {
        let mut specifiers = self.specifiers()?;
        let declared = self.declarator(&mut specifiers)?;
        if declared.name.is_some() {
            error(declared.span, "expected a type without a name")
        } else {
            Ok(declared.ty)
        }
    }

    pub(super) fn declarator(&mut self, specifiers: &mut Specifiers) -> Result<Declared> {
        let mut declared = Declared {
            name: None,
            ty: specifiers.ty.clone(),
            span: self.peek().span,
            parameters: Vec::new(),
        };
        for step in self.steps(&mut declared, &mut specifiers.modifiers)? {
            let (ty, span) = (&declared.ty, declared.span);
            declared.ty = match step {
                Step::Pointer {
                    is_const,
                    is_volatile,
                } => {
                    if ty.is_array() {
                        self.checker
                            .unportable(span, "rejects a pointer to an array");
                    }
                    ty.pointer().qualified(is_const, is_volatile)
                }
                Step::Array(_) if ty.size().is_none() => {
                    return error(
                        span,
                        format!("an array cannot hold the incomplete type `{ty}`"),
                    );
                }
                Step::Array(length) => ty.array(length),
                Step::Function { .. } if ty.is_array() || ty.signature().is_some() => {
                    return error(span, "a function cannot return an array or a function");
                }
                Step::Function {
                    parameters,
                    is_prototype,
                    is_variadic,
                } => {
                    let types = is_prototype.then(|| {
                        parameters
                            .iter()
                            .map(|parameter| parameter.ty.clone())
                            .collect()
                    });
                    let convention = match self.conventions.last() {
                        _ if specifiers.modifiers.is_gcc_call => Convention::Gcc,
                        // The library is built without the program's pragmas.
                        Some(pushed)
                            if !is_variadic && !self.checker.context.sources.is_built_in(span) =>
                        {
                            pushed.clone()
                        }
                        _ => Convention::Cmoc,
                    };
                    declared.parameters = parameters;
                    Type::plain(Kind::Function(Rc::new(Signature {
                        result: ty.clone(),
                        parameters: types,
                        is_variadic,
                        convention,
                    })))
                }
            };
            self.check_size(&declared.ty, span)?;
        }
        Ok(declared)
    }

    pub(super) fn check_size(&self, ty: &Type, span: Span) -> Result<()> {
        if ty.depth() > limits::NESTING {
            return error(
                span,
                format!(
                    "this type is built from more than {} others",
                    limits::NESTING
                ),
            );
        }
        if ty.size() > Some(limits::OBJECT_BYTES) {
            return error(
                span,
                format!("this is larger than {} bytes", limits::OBJECT_BYTES),
            );
        }
        Ok(())
    }

    /// declarator: ("*" qualifier*)* (name | "(" declarator ")")? ("[" constant? "]" | "("
    /// parameters ")")*
    ///
    /// Gives the steps in the order in which they apply to the base type.
    fn steps(&mut self, declared: &mut Declared, modifiers: &mut Modifiers) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        self.attributes()?;
        while self.eat("*") {
            let (mut is_const, mut is_volatile) = (false, false);
            while self.qualifier(&mut is_const, &mut is_volatile)? || self.modifier(modifiers) {}
            steps.push(Step::Pointer {
                is_const,
                is_volatile,
            });
        }
        let mut inner = Vec::new();
        let opens_parameters =
            self.type_follows(1) && !self.peek_at(1).is("__attribute__") || self.peek_at(1).is(")");
        if self.at("(") && !opens_parameters {
            self.advance();
            inner = self.nested(|parser| parser.steps(declared, modifiers))?;
            self.expect(")")?;
        } else if self.at_identifier() {
            let name = self.advance();
            (declared.name, declared.span) = (Some(name.text.clone()), name.span);
        }
        let mut suffixes = Vec::new();
        while self.at("[") || self.at("(") {
            suffixes.push(if self.advance().is("[") {
                self.array_length()?
            } else {
                self.nested(Self::parameters)?
            });
        }
        self.attributes()?;
        steps.extend(suffixes.into_iter().rev().chain(inner));
        Ok(steps)
    }

    fn array_length(&mut self) -> Result<Step> {
        while self.eat("static") || self.qualifier(&mut false, &mut false)? {}
        if self.at("*") && self.peek_at(1).is("]") {
            self.advance();
        }
        let start = self.peek().span;
        let explain = |mut problem: Problem| {
            problem.message = problem.message.replace(
                "a constant integer",
                "a constant length; arrays of variable length are not supported",
            );
            problem
        };
        let length = if self.at("]") {
            None
        } else {
            Some(self.constant().map_err(explain)?)
        };
        let Ok(length) = length.map(u32::try_from).transpose() else {
            return error(self.since(start), "an array cannot have a negative length");
        };
        self.expect("]").map(|_| Step::Array(length))
    }

    /// parameters: "void" | name,* | (specifiers declarator),* ("," "...")?
    fn parameters(&mut self) -> Result<Step> {
        let is_void = self.at("void") && self.peek_at(1).is(")") && self.eat("void");
        let is_prototype =
            is_void || self.type_follows(0) || self.at_unknown_type() || self.at("...");
        let (mut parameters, mut is_variadic) = (Vec::new(), false);
        while !self.at(")") {
            if self.eat("...") {
                is_variadic = true;
                break;
            }
            if is_prototype && !self.type_follows(0) && !self.at_identifier()
                || !is_prototype && !self.at_identifier()
            {
                return self.unexpected("a parameter");
            }
            let mut specifiers = self.specifiers()?;
            parameters.push(self.parameter(&mut specifiers)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")").map(|_| Step::Function {
            parameters,
            is_prototype,
            is_variadic,
        })
    }

    pub(super) fn parameter(&mut self, specifiers: &mut Specifiers) -> Result<Declared> {
        let mut parameter = self.declarator(specifiers)?;
        parameter.ty = match &parameter.ty.kind {
            Kind::Array(element, _) => element.pointer(),
            Kind::Function(_) => parameter.ty.pointer(),
            Kind::Void => return error(parameter.span, "a parameter cannot be `void`"),
            _ => parameter.ty,
        };
        Ok(parameter)
    }

    /// entry: "__entry" "(" address "," "\"registers in\"" "," "\"register out\"" "," "\"registers
    /// changed\"" ")"
    ///
    /// Follows the declaration of a routine at a fixed address, and gives that address.
    pub(super) fn entry(&mut self, declared: &mut Declared) -> Result<u16> {
        let start = self.expect("__entry")?;
        self.expect("(")?;
        let address = self.constant()? as u16;
        let mut lists = [Vec::new(), Vec::new(), Vec::new()];
        for list in &mut lists {
            self.expect(",")?;
            let text = String::from_utf8_lossy(&self.string_bytes()?).into_owned();
            let Some(registers) = text.split_whitespace().map(Register::named).collect() else {
                return error(
                    self.since(start),
                    "the registers are a, b, d, x, y and u, with spaces between them",
                );
            };
            *list = registers;
        }
        self.expect(")")?;
        let [parameters, result, changes] = lists;
        let sizes = |registers: &[Register]| {
            registers
                .iter()
                .map(|register| Some(register.size() as u32))
                .collect::<Vec<_>>()
        };
        let fits = |signature: &&Rc<Signature>| {
            let types = signature.parameters.iter().flatten();
            let are_distinct = parameters.iter().copied().collect::<Registers>().size()
                == parameters.iter().map(|one| one.size()).sum();
            signature.parameters.is_some()
                && !signature.is_variadic
                && are_distinct
                && types.clone().all(|ty| ty.width().is_some())
                && !signature.result.is_record()
                && types.map(Type::size).eq(sizes(&parameters))
                && signature
                    .result
                    .size()
                    .into_iter()
                    .map(Some)
                    .eq(sizes(&result))
        };
        let Some(signature) = declared.ty.signature().filter(fits) else {
            return error(
                self.since(start),
                "each parameter and the result need one register of their own size",
            );
        };
        let changes = changes.iter().chain(&result).copied().collect();
        let convention = Convention::Registers(Rc::new(RegisterConvention {
            parameters,
            result: result.first().copied(),
            changes,
        }));
        declared.ty = Type::plain(Kind::Function(Rc::new(Signature {
            convention,
            ..(**signature).clone()
        })));
        Ok(address)
    }
}
