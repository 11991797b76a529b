//! The typed tree that the checker builds and lowering reads.
//!
//! It is simpler than C. Every conversion is a node of its own, so the operands of an operator
//! already have the right types. `a[i]` is a dereference of a sum in bytes, `-a` is `0 - a`, and
//! `break` is a `goto`.

use super::record::BitField;
use super::types::Type;
use super::walk::Part;
use crate::ir::{
    Assembly, Condition, Convention, Frame, Operator, Outline, SlotId, SymbolId, Table, Width, id,
};
use crate::source::Span;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct Expression {
    pub node: Node,
    pub ty: Type,
    pub span: Span,
    /// How many nodes lie on the longest path down from this one. Whatever reads the tree does so
    /// by recursion, so the parser puts a limit on it.
    pub depth: u32,
}

#[derive(Clone)]
pub enum Node {
    Integer {
        value: i64,
        /// No cast has fixed its type, so that a dialect may count it as a byte.
        is_bare: bool,
    },
    /// It never gets further than a statement that ignores it.
    Floating(f32),
    /// A function, a string, or a variable that lasts as long as the program.
    Global(SymbolId),
    Local(SlotId),
    Dereference(Box<Expression>),
    Member {
        record: Box<Expression>,
        offset: u32,
        bits: Option<BitField>,
    },
    AddressOf(Box<Expression>),
    /// A conversion to the type of the expression.
    Cast {
        operand: Box<Expression>,
        /// The source has the cast, so the conversion is not one that C makes silently.
        is_written: bool,
    },
    Binary(Operator, Box<Operands>),
    Compare(Condition, Box<Operands>),
    Logical(Connective, Box<Operands>),
    Choice(Box<Choice>),
    Comma(Box<Operands>),
    Assign(Box<Assignment>),
    /// What the target of the nearest assignment holds. `a += b` is `a = TargetValue + b`, so that
    /// the place of `a` is worked out only once.
    TargetValue,
    Call {
        function: Box<Expression>,
        arguments: Vec<Expression>,
    },
    /// Gives a local variable its first value, and stands for that variable. It comes from a
    /// declaration or a compound literal.
    Initialised {
        slot: SlotId,
        parts: Vec<Initialiser>,
    },
    /// GNU's `({ statements; last; })`, which has the value of `last`.
    Statements {
        statements: Vec<Statement>,
        last: Option<Box<Expression>>,
    },
    /// The address of the arguments that `...` took.
    FurtherArguments,
}

#[derive(Clone)]
pub struct Operands {
    pub left: Expression,
    pub right: Expression,
}

impl Operands {
    pub fn boxed(left: Expression, right: Expression) -> Box<Operands> {
        Box::new(Operands { left, right })
    }

    pub fn both(&self) -> [&Expression; 2] {
        [&self.left, &self.right]
    }
}

/// `&&` or `||`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
}

impl Connective {
    /// The truth of a side that leaves the result to the other side.
    pub fn neutral(self) -> bool {
        self == Connective::And
    }
}

/// `test ? yes : no`
#[derive(Clone)]
pub struct Choice {
    pub test: Expression,
    pub yes: Expression,
    pub no: Expression,
}

#[derive(Clone)]
pub struct Assignment {
    pub target: Expression,
    pub value: Expression,
    pub gives: Gives,
}

/// The value that an assignment has as an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gives {
    NewValue,
    /// As `a++` and `a--` do.
    OldValue,
}

impl Expression {
    pub fn new(node: Node, ty: Type, span: Span) -> Expression {
        let depth = depth_below(&node) + 1;
        Expression {
            node,
            ty,
            span,
            depth,
        }
    }

    /// A bare constant. `value` is wrapped to fit `ty`.
    pub fn integer(value: i64, ty: Type, span: Span) -> Expression {
        let node = Node::Integer {
            value: ty.wrap(value),
            is_bare: true,
        };
        Expression::new(node, ty, span)
    }

    /// A constant that keeps its type in every dialect, as one with a cast does.
    pub fn typed_integer(value: i64, ty: Type, span: Span) -> Expression {
        let node = Node::Integer {
            value: ty.wrap(value),
            is_bare: false,
        };
        Expression::new(node, ty, span)
    }

    /// Its value, if it is a constant.
    pub fn constant(&self) -> Option<i64> {
        match self.node {
            Node::Integer { value, .. } => Some(value),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        self.constant().is_some()
    }

    pub fn is_bare_constant(&self) -> bool {
        matches!(self.node, Node::Integer { is_bare: true, .. })
    }

    /// Whether it is just the name of a variable or a function.
    pub fn is_name(&self) -> bool {
        matches!(self.node, Node::Global(_) | Node::Local(_))
    }

    pub fn bit_field(&self) -> Option<BitField> {
        match self.node {
            Node::Member { bits, .. } => bits,
            _ => None,
        }
    }

    pub fn is_bit_field(&self) -> bool {
        self.bit_field().is_some()
    }

    /// Its length, if it is an array that is meant to end there.
    pub fn checkable_length(&self) -> Option<u32> {
        // Older C ends a struct with `items[1]` where C99 has `items[]`.
        let is_member = matches!(self.node, Node::Member { .. });
        self.ty.length().filter(|&length| !is_member || length > 1)
    }

    /// The width of its value. An array or a struct is handled by its address, which is a word.
    pub fn width(&self) -> Width {
        self.ty.width().unwrap_or(Width::Word)
    }

    /// Whether it stands for an object in memory, and not only for a value.
    pub fn is_lvalue(&self) -> bool {
        let has_address = |object: &Expression| object.is_lvalue() && !object.is_bit_field();
        match &self.node {
            Node::Global(_) | Node::Local(_) | Node::Dereference(_) => true,
            Node::Initialised { .. } => true,
            Node::Member { record, .. } => record.is_lvalue(),

            // CMOC allows these three, as C++ does.
            Node::Assign(assignment) => {
                assignment.gives == Gives::NewValue && !assignment.target.is_bit_field()
            }
            Node::Comma(operands) => operands.right.is_lvalue(),
            Node::Choice(choice) => has_address(&choice.yes) && has_address(&choice.no),
            _ => false,
        }
    }
}

fn depth_below(node: &Node) -> u32 {
    match node {
        Node::Dereference(operand) | Node::AddressOf(operand) | Node::Cast { operand, .. } => {
            operand.depth
        }
        Node::Member { record, .. } => record.depth,
        Node::Binary(_, operands)
        | Node::Compare(_, operands)
        | Node::Logical(_, operands)
        | Node::Comma(operands) => deepest(operands.both()),
        Node::Choice(choice) => deepest([&choice.test, &choice.yes, &choice.no]),
        Node::Assign(assignment) => deepest([&assignment.target, &assignment.value]),
        Node::Call {
            function,
            arguments,
        } => function.depth.max(deepest(arguments)),
        Node::Initialised { parts, .. } => deepest(parts.iter().map(|part| &part.value)),
        Node::Statements { statements, last } => {
            deepest_within(statements).max(deepest(last.as_deref()))
        }
        Node::Integer { .. }
        | Node::Floating(_)
        | Node::Global(_)
        | Node::Local(_)
        | Node::TargetValue
        | Node::FurtherArguments => 0,
    }
}

/// The depth of the deepest expression that these statements hold.
fn deepest_within(statements: &[Statement]) -> u32 {
    let mut depth = 0;
    let mut pending: Vec<_> = statements.iter().map(Part::Statement).collect();
    while let Some(part) = pending.pop() {
        match part {
            Part::Statement(_) => pending.extend(part.children()),
            Part::Expression(expression) => depth = depth.max(expression.depth),
        }
    }
    depth
}

fn deepest<'t>(expressions: impl IntoIterator<Item = &'t Expression>) -> u32 {
    let depths = expressions.into_iter().map(|expression| expression.depth);
    depths.max().unwrap_or(0)
}

/// One part of an object, and its first value.
#[derive(Clone)]
pub struct Initialiser {
    /// In bytes, from the start of the object.
    pub offset: u32,
    pub bits: Option<BitField>,
    pub value: Expression,
}

impl Initialiser {
    /// How many bytes it touches. A bit-field shares them with its neighbours.
    pub fn size(&self) -> u32 {
        match self.bits {
            Some(bits) => bits.unit.size() as u32,
            None => self.value.ty.size().unwrap_or(0),
        }
    }
}

id! {
    /// A place in a function that can be jumped to. Those of a function are numbered from 0.
    LabelId
}

#[derive(Clone)]
pub enum Statement {
    Expression(Expression),
    Block(Vec<Statement>),
    If(Box<If>),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    /// A named label, a `case`, or the place that `break` goes to.
    Label(LabelId),
    /// `break` and `continue` too.
    Goto(LabelId, Span),
    Return(Option<Expression>, Span),
    Assembly(Rc<Assembly>),
}

impl Statement {
    /// The statement that does nothing.
    pub const EMPTY: Statement = Statement::Block(Vec::new());
}

#[derive(Clone)]
pub struct If {
    pub test: Expression,
    pub yes: Statement,
    pub no: Option<Statement>,
}

/// A `while`, a `do`, or a `for` without its first clause.
#[derive(Clone)]
pub struct Loop {
    /// `None` for a loop that goes on until something jumps out.
    pub test: Option<Expression>,
    /// False for a `do`, which runs its body before the first test.
    pub tests_first: bool,
    /// The last clause of a `for`.
    pub step: Option<Expression>,
    pub body: Statement,
    /// Stands between the body and the step.
    pub continue_label: LabelId,
}

#[derive(Clone)]
pub struct Switch {
    pub value: Expression,
    /// In the order of their values. Their labels stand in the body.
    pub cases: Vec<Case>,
    pub default: LabelId,
    pub body: Statement,
}

#[derive(Clone)]
pub struct Case {
    pub value: i64,
    pub label: LabelId,
}

/// A local variable, with what a warning needs to speak of it.
#[derive(Clone)]
pub struct NamedLocal {
    pub slot: SlotId,
    pub name: Rc<str>,
    /// Where it is declared.
    pub span: Span,
}

pub struct FunctionDefinition {
    pub result: Type,
    /// The type of every variable, the parameters first.
    pub locals: Table<SlotId, Type>,
    /// The numbers and pointers among them that are declared without a value.
    pub unset_scalars: Vec<NamedLocal>,
    pub parameter_count: usize,
    pub label_count: usize,
    pub body: Statement,
    /// What is done before each return, once the result is known.
    pub on_leaving: Option<Expression>,
    pub convention: Convention,
    pub frame: Frame,
    pub is_interrupt: bool,
    pub is_main: bool,
    /// Its source is vxcc's own.
    pub is_library: bool,
    /// That of its name.
    pub span: Span,
    pub closing_brace: Span,
    /// Only with `-g`. The mark in each statement's span then gives its scope.
    pub outline: Option<Box<Outline>>,
    /// The arrays whose indices are to be checked, by their spans, each with its name as a string.
    pub checked_arrays: HashMap<Span, SymbolId>,
}
