//! Which addresses can be told apart.

use crate::ir::{Flow, Function, Object, Op, Operand, Operator, Table, Value, Width};

/// An address as a fixed distance from something.
#[derive(Clone, Copy, PartialEq)]
struct Location {
    /// The object that it lies in, if that is known.
    object: Option<Object>,
    /// `None` if the distance is from the start of the object, or from address 0.
    base: Option<Value>,
    offset: u16,
}

pub struct Aliases {
    locations: Table<Value, Location>,
}

impl Aliases {
    pub fn of(function: &Function) -> Aliases {
        let mut memory = Aliases {
            locations: function
                .widths
                .ids()
                .map(|value| Location {
                    object: None,
                    base: Some(value),
                    offset: 0,
                })
                .collect(),
        };
        for instruction in Flow::of(function)
            .order
            .iter()
            .flat_map(|&id| &function.blocks[id].instructions)
        {
            let (Some(value), &Op::Binary(Operator::Add, left, right)) =
                (instruction.result, &instruction.op)
            else {
                continue;
            };
            let (first, second) = (memory.locate(left), memory.locate(right));
            memory.locations[value] = match right {
                Operand::Constant(bits) => Location {
                    offset: first.offset.wrapping_add(bits as u16),
                    ..first
                },
                _ => Location {
                    object: first.object.xor(second.object),
                    base: Some(value),
                    offset: 0,
                },
            };
        }
        memory
    }

    fn locate(&self, address: Operand) -> Location {
        match address {
            Operand::Value(value) => self.locations[value],
            Operand::Address(object, offset) => Location {
                object: Some(object),
                base: None,
                offset: offset as u16,
            },
            Operand::Constant(bits) => Location {
                object: None,
                base: None,
                offset: bits as u16,
            },
        }
    }

    pub fn overlap(&self, first: (Operand, Width), second: (Operand, Width)) -> bool {
        let (a, b) = (self.locate(first.0), self.locate(second.0));
        if (a.object, a.base) == (b.object, b.base) {
            let distance = i32::from(b.offset.wrapping_sub(a.offset) as i16);
            return (1 - second.1.size()..first.1.size()).contains(&distance);
        }
        let is_known = |location: Location| location.object.is_some() || location.base.is_none();
        !(is_known(a) && is_known(b)) || a.object == b.object
    }

    /// For a read of at most a word.
    pub fn may_overlap(&self, written: Operand, width: Width, read: Operand) -> bool {
        self.overlap((written, width), (read, Width::Word))
    }

    /// It is a global or a slot, or a pointer plus a constant: as cheap to read again as a spilled
    /// copy would be.
    pub fn is_direct(&self, address: Operand, definitions: &Table<Value, Option<Op>>) -> bool {
        self.locate(address)
            .base
            .is_none_or(|base| !matches!(definitions[base], Some(Op::Binary(..))))
    }
}
