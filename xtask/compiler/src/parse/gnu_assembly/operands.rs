//! The operands of GNU's assembly. Each gets the first of these places that its constraint allows:
//!
//! | Place | Constraints | Its text |
//! |---|---|---|
//! | A constant | `i n s g` | `#5`, `#_table` |
//! | Memory | `m o g` | `_count`, `2,s`, or `[2,s]` for what a pointer leads to |
//! | A register | `r`; `q A B` for a byte; `d x` for D or B; `a v` for an index | `b`, `x` |
//! | That of an output | Its number | |
//!
//! A value that is not in memory goes by way of a hidden variable, and so does one in a register.

use crate::check::constant::{self, Constant};
use crate::check::tree::{Expression, Node, Statement};
use crate::check::types::Type;
use crate::ir::{AssemblyLine, Fragment, Object, Width};
use crate::parse::Parser;
use crate::preprocess::TokenKind;
use crate::register::Register::{self, A, B, D, U, X, Y};
use crate::register::Registers;
use crate::source::{Result, Span, error};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Output,
    Input,
}

/// An operand as the source has it.
pub struct Written {
    name: Option<Rc<str>>,
    constraint: String,
    value: Expression,
    direction: Direction,
}

impl Written {
    fn allows(&self, letters: &str) -> bool {
        self.constraint.contains(|letter| letters.contains(letter))
    }

    fn is_read(&self) -> bool {
        self.direction == Direction::Input || self.allows("+")
    }

    fn is_written(&self) -> bool {
        self.direction == Direction::Output
    }

    /// The output whose register it shares, if its constraint is that one's number.
    fn matched_output(&self) -> Option<usize> {
        self.constraint.parse().ok()
    }

    /// The registers that it may have, the best first.
    fn registers(&self) -> &'static [Register] {
        match self.value.ty.width() {
            Some(Width::Byte) if self.allows("rq") => &[B, A],
            Some(Width::Byte) if self.allows("Bdx") => &[B],
            Some(Width::Byte) if self.allows("A") => &[A],
            Some(Width::Word) if self.allows("r") => &[X, Y, U, D],
            Some(Width::Word) if self.allows("a") => &[X, Y, U],
            Some(Width::Word) if self.allows("v") => &[X],
            Some(Width::Word) if self.allows("dx") => &[D],
            _ => &[],
        }
    }
}

/// An operand that has its place.
pub struct Placed {
    pub name: Option<Rc<str>>,
    pub is_constant: bool,
    /// Without the `#` of a constant.
    pub text: Vec<Fragment>,
    register: Option<Register>,
}

/// The operands of one statement, and all that must be done around it for them.
#[derive(Default)]
pub struct Operands {
    pub placed: Vec<Placed>,
    pub before: Vec<Statement>,
    pub loads: Vec<AssemblyLine>,
    pub stores: Vec<AssemblyLine>,
    pub after: Vec<Statement>,
    /// All those that operands have.
    pub registers: Registers,
    /// An input and an output may share a register, so these two are kept apart.
    closed_to_inputs: Registers,
    closed_to_outputs: Registers,
    /// The numbers of the outputs whose registers are promised to an input.
    matched_outputs: Vec<usize>,
    span: Span,
}

impl Operands {
    pub fn new(written: &[Written], clobbers: Registers, span: Span) -> Operands {
        Operands {
            closed_to_inputs: clobbers,
            closed_to_outputs: clobbers,
            matched_outputs: written.iter().filter_map(Written::matched_output).collect(),
            span,
            ..Operands::default()
        }
    }

    fn take_register(&mut self, operand: &Written) -> Result<Register> {
        let closed = match operand.direction {
            Direction::Input => self.closed_to_inputs,
            Direction::Output => self.closed_to_outputs,
        };
        let mut candidates = operand.registers().iter();
        let Some(&register) = candidates.find(|&&register| !closed.overlaps(register)) else {
            let message = format!("no place is left that `\"{}\"` allows", operand.constraint);
            return error(operand.value.span, message);
        };

        // `&` says that an output is written before the inputs have been read.
        let is_matched = self.matched_outputs.contains(&self.placed.len());
        if operand.is_read() || operand.allows("&") || is_matched {
            self.closed_to_inputs |= register;
        }
        if operand.is_written() {
            self.closed_to_outputs |= register;
        }
        self.registers |= register;
        Ok(register)
    }

    /// The register of the output whose number an input has as its constraint.
    fn matching_register(&self, operand: &Written, number: usize) -> Result<Register> {
        let Some(register) = self.placed.get(number).and_then(|output| output.register) else {
            let message = format!("operand {number} must be an output in a register");
            return error(operand.value.span, message);
        };
        if !operand.value.ty.is_scalar() || operand.is_written() {
            let message = "only an input that is a number or a pointer can match an output";
            return error(operand.value.span, message);
        }
        Ok(register)
    }

    fn line(&self, operation: &str, register: Register, memory: &[Fragment]) -> AssemblyLine {
        let mut fragments = vec![Fragment::Text(format!("\t{operation}{} ", register.name()))];
        fragments.extend_from_slice(memory);
        AssemblyLine {
            span: self.span,
            fragments,
        }
    }
}

impl Parser<'_, '_> {
    /// operands: (("[" name "]")? strings "(" expression ")"),*
    pub(super) fn written_operands(&mut self, direction: Direction) -> Result<Vec<Written>> {
        let mut operands = Vec::new();
        while self.at("[") || self.at_kind(TokenKind::String) {
            let mut name = None;
            if self.eat("[") {
                name = Some(self.expect_identifier()?.text.clone());
                self.expect("]")?;
            }
            let constraint = String::from_utf8_lossy(&self.string_bytes()?).into_owned();

            self.expect("(")?;
            let value = self.nested(Self::expression)?;
            self.expect(")")?;
            operands.push(Written {
                name,
                constraint,
                value,
                direction,
            });

            if !self.eat(",") {
                break;
            }
        }
        Ok(operands)
    }

    pub(super) fn place_operand(&mut self, mut operand: Written, all: &mut Operands) -> Result<()> {
        // Only an operand that must be in memory is the array itself, and not its address.
        if operand.allows("gins") || !operand.allows("mo") {
            operand.value = operand.value.decay();
        }
        if operand.is_written() && !operand.value.is_lvalue() {
            return error(operand.value.span, "this cannot be assigned to");
        }

        let mut placed = Placed {
            name: operand.name.clone(),
            is_constant: false,
            text: Vec::new(),
            register: None,
        };
        if operand.allows("gins")
            && !operand.is_written()
            && let Some(constant) = constant::evaluate(&operand.value, self.checker.module)
        {
            placed.is_constant = true;
            placed.text = vec![as_fragment(constant)];
        } else if operand.allows("gmo") {
            placed.text = self.in_memory(&operand, all)?;
        } else if operand
            .constraint
            .chars()
            .all(|letter| "ins".contains(letter))
        {
            let message =
                "this must be a constant; a parameter is none, even in an inline function";
            return error(operand.value.span, message);
        } else {
            let register = self.in_register(operand, all)?;
            placed.text = vec![Fragment::Text(register.name().to_owned())];
            placed.register = Some(register);
        }
        all.placed.push(placed);
        Ok(())
    }

    fn in_register(&mut self, mut operand: Written, all: &mut Operands) -> Result<Register> {
        let register = match operand.matched_output() {
            Some(number) => all.matching_register(&operand, number)?,
            None => all.take_register(&operand)?,
        };

        // An input that matches an output need not have its size.
        let width = register.width();
        if operand.value.width() != width {
            let ty = Type::integer(width, operand.value.ty.sign());
            operand.value = self.checker.convert(operand.value, &ty);
        }

        let memory = self.in_memory(&operand, all)?;
        if operand.is_read() {
            all.loads.push(all.line("ld", register, &memory));
        }
        if operand.is_written() {
            all.stores.push(all.line("st", register, &memory));
        }
        Ok(register)
    }

    fn in_memory(&mut self, operand: &Written, all: &mut Operands) -> Result<Vec<Fragment>> {
        let value = operand.value.clone();
        if let Some(fragment) = self.named_place(&value) {
            return Ok(vec![fragment]);
        }

        if value.is_lvalue() && !value.is_bit_field() {
            let address = self.checker.address_of(value, all.span)?;
            let (pointer, place) = self.hidden_variable(&address.ty, all.span)?;
            let assignment = self.checker.assign(pointer, address)?;
            all.before.push(Statement::Expression(assignment));

            let text = |part: &str| Fragment::Text(part.to_owned());
            return Ok(vec![text("["), place, text("]")]);
        }

        let (copy, place) = self.hidden_variable(&value.ty, all.span)?;
        if operand.is_read() {
            let assignment = self.checker.assign(copy.clone(), value.clone())?;
            all.before.push(Statement::Expression(assignment));
        }
        if operand.is_written() {
            let assignment = self.checker.assign(value, copy)?;
            all.after.push(Statement::Expression(assignment));
        }
        Ok(vec![place])
    }

    /// Where an object is, if an instruction can name that with no help from a register.
    fn named_place(&self, object: &Expression) -> Option<Fragment> {
        match &object.node {
            Node::Local(slot) => Some(Fragment::Object(Object::Slot(*slot), 0)),
            Node::Member { record, offset, .. } if !object.is_bit_field() => {
                match self.named_place(record)? {
                    Fragment::Object(whole, start) => {
                        Some(Fragment::Object(whole, start + *offset as i32))
                    }
                    Fragment::Text(address) => Some(Fragment::Text(format!("{address}+{offset}"))),
                }
            }
            _ => constant::address_of(object, self.checker.module).map(as_fragment),
        }
    }

    /// Gives it as C and as assembly.
    fn hidden_variable(&mut self, ty: &Type, span: Span) -> Result<(Expression, Fragment)> {
        self.checker.require_size(ty, span)?;
        let slot = self.checker.locals.push(ty.unqualified());
        let variable = Expression::new(Node::Local(slot), ty.unqualified(), span);
        Ok((variable, Fragment::Object(Object::Slot(slot), 0)))
    }
}

fn as_fragment(constant: Constant) -> Fragment {
    match constant.base {
        Some(symbol) => Fragment::Object(Object::Symbol(symbol), constant.number as i32),
        None => Fragment::Text(constant.number.to_string()),
    }
}
