//! Recognises a comparison that CMOC 0.1.98 gets wrong: it loads the left byte into B while D still
//! holds the index of the right one. The forms were found by reading its output.

use super::tree::{Expression, Node};
use crate::ir::Operator;

pub fn loses_index(left: &Expression, right: &Expression) -> bool {
    left.ty.is_byte() && right.ty.is_byte() && is_loaded_at_once(left) && is_indexed_by_d(right)
}

/// The pointer and the distance in bytes of `pointer[index]`.
fn element(object: &Expression) -> Option<&[Expression; 2]> {
    let Node::Dereference(address) = &object.node else {
        return None;
    };
    if let Node::Binary(Operator::Add, sides) = &address.node {
        Some(sides)
    } else {
        None
    }
}

fn is_loaded_at_once(object: &Expression) -> bool {
    match &object.node {
        Node::Global(_) | Node::Local(_) => true,
        Node::Member { record, .. } => is_loaded_at_once(record),
        Node::Dereference(_) => {
            element(object).is_none_or(|[_, distance]| distance.constant().is_some())
        }
        _ => false,
    }
}

/// CMOC adds a byte to a plain array or pointer with `abx`, and that does no harm.
fn is_indexed_by_d(object: &Expression) -> bool {
    let (object, is_member) = match &object.node {
        Node::Member { record, .. } => (&**record, true),
        _ => (object, false),
    };
    let Some([base, distance]) = element(object) else {
        return false;
    };
    let Node::Binary(Operator::Multiply, factors) = &distance.node else {
        return false;
    };
    let is_byte_index =
        matches!(&factors[0].node, Node::Cast { operand, .. } if operand.ty.is_byte());
    match &base.node {
        Node::AddressOf(array) if !matches!(array.node, Node::Global(_) | Node::Local(_)) => {
            is_byte_index && has_fixed_place(array)
        }
        Node::AddressOf(_) => is_member || !is_byte_index,
        _ => !is_member && !is_byte_index,
    }
}

fn has_fixed_place(object: &Expression) -> bool {
    match (&object.node, element(object)) {
        (Node::Global(_) | Node::Local(_), _) => true,
        (Node::Member { record, .. }, _) => has_fixed_place(record),
        (
            _,
            Some(
                [
                    Expression {
                        node: Node::AddressOf(array),
                        ..
                    },
                    distance,
                ],
            ),
        ) => distance.constant().is_some() && has_fixed_place(array),
        _ => false,
    }
}
