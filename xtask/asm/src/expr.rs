//! Expressions, kept in postfix order so that no length of expression can exhaust the stack.

/// An index into the symbols of one object.
pub(crate) type SymbolId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Complement,
    Not,
    /// The upper byte of a word.
    High,
    /// The lower byte of a word.
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
    LogicalAnd,
    LogicalOr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Number(i32),
    Symbol(SymbolId),
    Unary(Unary),
    Binary(Binary),
}

/// A number, or an offset from an address that only the linker will know. Two labels with nothing
/// of unknown size between them share an anchor, so their distance is known while the source is
/// still being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub anchor: Option<u32>,
    pub offset: i32,
}

impl Value {
    pub const fn number(offset: i32) -> Self {
        Self {
            anchor: None,
            offset,
        }
    }

    pub fn as_number(self) -> Option<i32> {
        self.anchor.is_none().then_some(self.offset)
    }

    pub fn plus(self, amount: i32) -> Self {
        Self {
            offset: self.offset.wrapping_add(amount),
            ..self
        }
    }
}

/// `2 * (a + 1)` is `[2, a, 1, +, *]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Expr(pub Vec<Term>);

impl Expr {
    pub fn number(value: i32) -> Self {
        Self(vec![Term::Number(value)])
    }

    /// `self operator amount`
    pub fn with(mut self, operator: Binary, amount: i32) -> Self {
        self.0.push(Term::Number(amount));
        self.0.push(Term::Binary(operator));
        self
    }

    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.0.iter().filter_map(|term| match term {
            Term::Symbol(symbol) => Some(*symbol),
            _ => None,
        })
    }

    /// `None` if a symbol is unknown, the result depends on an anchor's address, or a divisor is
    /// zero.
    pub fn evaluate(&self, lookup: impl Fn(SymbolId) -> Option<Value>) -> Option<Value> {
        // Most are a single term, which needs no stack.
        match self.0[..] {
            [Term::Number(number)] => return Some(Value::number(number)),
            [Term::Symbol(symbol)] => return lookup(symbol),
            _ => {}
        }

        let mut stack: Vec<Value> = Vec::new();
        for term in &self.0 {
            let value = match *term {
                Term::Number(number) => Value::number(number),
                Term::Symbol(symbol) => lookup(symbol)?,
                Term::Unary(operator) => {
                    let operand = stack.pop()?.as_number()?;
                    Value::number(operator.apply(operand))
                }
                Term::Binary(operator) => {
                    let right = stack.pop()?;
                    let left = stack.pop()?;
                    operator.combine(left, right)?
                }
            };
            stack.push(value);
        }
        stack.pop()
    }

    /// Whether `value`, this expression's, can stand for a byte. `~$80` can, although it is -129.
    pub fn fits_in_byte(&self, value: i32) -> bool {
        let least = if self.0.contains(&Term::Unary(Unary::Complement)) {
            -256
        } else {
            -128
        };
        (least..256).contains(&value)
    }
}

impl Unary {
    fn apply(self, value: i32) -> i32 {
        match self {
            Self::Negate => value.wrapping_neg(),
            Self::Complement => !value,
            Self::Not => (value == 0).into(),
            Self::High => value >> 8 & 0xFF,
            Self::Low => value & 0xFF,
        }
    }
}

impl Binary {
    /// An anchor survives adding a number, and cancels against itself. Anything else needs its
    /// address.
    fn combine(self, left: Value, right: Value) -> Option<Value> {
        let anchor = match (self, left.anchor, right.anchor) {
            (_, None, None) => None,
            (Self::Add | Self::Subtract, anchor, None) | (Self::Add, None, anchor) => anchor,
            (Self::Subtract, first, second) if first == second => None,
            _ => return None,
        };
        Some(Value {
            anchor,
            offset: self.apply(left.offset, right.offset)?,
        })
    }

    fn apply(self, left: i32, right: i32) -> Option<i32> {
        Some(match self {
            Self::Divide | Self::Remainder if right == 0 => return None,
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
            Self::ShiftLeft => left.unbounded_shl(right as u32),
            Self::ShiftRight => left.unbounded_shr(right as u32),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::LogicalAnd => (left != 0 && right != 0).into(),
            Self::LogicalOr => (left != 0 || right != 0).into(),
        })
    }
}
