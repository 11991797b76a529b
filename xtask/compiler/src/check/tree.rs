//! The typed tree that the checker builds and lowering reads. Every conversion in it is explicit.

use super::types::{BitField, Type};
use crate::ir::{
    AssemblyLine, Condition, Convention, Frame, Operator, SlotId, SymbolId, Table, id,
};
use crate::source::Span;
use std::rc::Rc;

id!(LabelId);

#[derive(Clone, Debug)]
pub struct Expression {
    pub node: Node,
    pub ty: Type,
    pub span: Span,
    pub depth: u32,
}

#[derive(Clone, Debug)]
pub enum Node {
    /// `is_bare` when no cast has fixed its type, so that CMOC's dialect may count it as a byte.
    Integer {
        value: i64,
        is_bare: bool,
    },
    Global(SymbolId),
    Local(SlotId),
    Dereference(Box<Expression>),
    Member {
        record: Box<Expression>,
        offset: u32,
        bits: Option<BitField>,
    },
    AddressOf(Box<Expression>),
    /// `is_written` when the source has the cast.
    Cast {
        operand: Box<Expression>,
        is_written: bool,
    },
    Binary(Operator, Box<[Expression; 2]>),
    Compare(Condition, Box<[Expression; 2]>),
    And(Box<[Expression; 2]>),
    Or(Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    Comma(Box<[Expression; 2]>),
    /// Target and value. `+=` and `++` are assignments whose value holds a `Current`.
    Assign {
        sides: Box<[Expression; 2]>,
        gives_old_value: bool,
    },
    /// What the target of the nearest assignment holds.
    Current,
    Call {
        function: Box<Expression>,
        arguments: Vec<Expression>,
    },
    /// A compound literal.
    Initialised(SlotId, Vec<Initialiser>),
    /// GNU's `({ ... })`.
    Statements(Vec<Statement>, Option<Box<Expression>>),
    /// The address of the arguments that `...` took.
    FurtherArguments,
}

impl Expression {
    pub fn new(node: Node, ty: Type, span: Span) -> Expression {
        let deepest = |parts: &[Expression]| parts.iter().map(|part| part.depth).max().unwrap_or(0);
        let below = match &node {
            Node::Dereference(only) | Node::AddressOf(only) | Node::Member { record: only, .. } => {
                only.depth
            }
            Node::Cast { operand, .. } => operand.depth,
            Node::Binary(_, pair) | Node::Compare(_, pair) | Node::And(pair) | Node::Or(pair) => {
                deepest(&**pair)
            }
            Node::Comma(pair) | Node::Assign { sides: pair, .. } => deepest(&**pair),
            Node::Conditional(parts) => deepest(&**parts),
            Node::Call {
                function,
                arguments,
            } => function.depth.max(deepest(arguments)),
            _ => 0,
        };
        Expression {
            node,
            ty,
            span,
            depth: below + 1,
        }
    }

    /// Wraps `value` to fit `ty`.
    pub fn integer(value: i64, ty: Type, span: Span) -> Expression {
        Expression::new(
            Node::Integer {
                value: ty.wrap(value),
                is_bare: true,
            },
            ty,
            span,
        )
    }

    pub fn constant(&self) -> Option<i64> {
        if let Node::Integer { value, .. } = self.node {
            Some(value)
        } else {
            None
        }
    }

    pub fn is_bare_constant(&self) -> bool {
        matches!(self.node, Node::Integer { is_bare: true, .. })
    }

    pub fn is_bit_field(&self) -> bool {
        matches!(self.node, Node::Member { bits: Some(_), .. })
    }

    pub fn is_lvalue(&self) -> bool {
        match &self.node {
            Node::Global(_) | Node::Local(_) | Node::Dereference(_) | Node::Initialised(..) => true,
            Node::Member { record, .. } => record.is_lvalue(),
            // CMOC allows these three, as C++ does.
            Node::Assign {
                gives_old_value,
                sides,
            } => !gives_old_value && !sides[0].is_bit_field(),
            Node::Comma(sides) => sides[1].is_lvalue(),
            Node::Conditional(parts) => parts[1..]
                .iter()
                .all(|side| side.is_lvalue() && !side.is_bit_field()),
            _ => false,
        }
    }
}

/// One part of an object, and its first value.
#[derive(Clone, Debug)]
pub struct Initialiser {
    pub offset: u32,
    pub bits: Option<BitField>,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Expression(Expression),
    Block(Vec<Statement>),
    If(Expression, Box<Statement>, Option<Box<Statement>>),
    Loop(Box<LoopStatement>),
    Switch {
        value: Expression,
        cases: Vec<(i64, LabelId)>,
        default: LabelId,
        body: Box<Statement>,
    },
    Label(LabelId),
    /// `break` and `continue` too.
    Goto(LabelId, Span),
    Return(Option<Expression>, Span),
    Assembly(Rc<[AssemblyLine]>),
}

#[derive(Clone, Debug)]
pub struct LoopStatement {
    pub test: Option<Expression>,
    pub tests_first: bool,
    pub step: Option<Expression>,
    pub body: Statement,
    /// Where `continue` goes.
    pub next: LabelId,
}

pub struct FunctionDefinition {
    pub result: Type,
    /// The type of every variable, the parameters first.
    pub locals: Table<SlotId, Type>,
    /// The numbers and pointers among them that are declared without a value, with their names and
    /// places.
    pub unset_scalars: Vec<(SlotId, Rc<str>, Span)>,
    pub parameter_count: usize,
    pub label_count: usize,
    pub body: Statement,
    pub convention: Convention,
    pub frame: Frame,
    pub is_interrupt: bool,
    pub is_main: bool,
    pub is_library: bool,
    pub span: Span,
    pub closing_brace: Span,
}
