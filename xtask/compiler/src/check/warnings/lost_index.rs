//! Recognises a comparison of two bytes that CMOC 0.1.98 gets wrong, such as `byte == array[i]`.
//!
//! It loads the left byte into B while D, of which B is half, still holds the index of the right
//! one. The forms that it does this for follow no rule: they were found by reading its output.

use crate::check::tree::{Expression, Node};
use crate::ir::Operator;

pub fn loses_index(left: &Expression, right: &Expression) -> bool {
    let are_bytes = left.ty.is_byte() && right.ty.is_byte();
    are_bytes && is_loaded_at_once(left) && is_indexed_by_d(right)
}

/// `pointer[index]`, as the tree has it.
struct Element<'t> {
    pointer: &'t Expression,
    /// The index times the size of an element.
    distance: &'t Expression,
}

fn as_element(object: &Expression) -> Option<Element<'_>> {
    let Node::Dereference(address) = &object.node else {
        return None;
    };
    let Node::Binary(Operator::Add, sum) = &address.node else {
        return None;
    };
    Some(Element {
        pointer: &sum.left,
        distance: &sum.right,
    })
}

/// Whether CMOC thinks this simple enough to load last, without saving D first.
fn is_loaded_at_once(object: &Expression) -> bool {
    match &object.node {
        Node::Global(_) | Node::Local(_) => true,
        Node::Member { record, .. } => is_loaded_at_once(record),
        Node::Dereference(_) => match as_element(object) {
            Some(element) => element.distance.is_constant(),
            None => true,
        },
        _ => false,
    }
}

/// Whether CMOC keeps this object's index in D. It adds a byte to a plain array or pointer with
/// `abx` instead, and that does no harm.
fn is_indexed_by_d(object: &Expression) -> bool {
    let is_member = matches!(object.node, Node::Member { .. });
    let element = match &object.node {
        Node::Member { record, .. } => as_element(record),
        _ => as_element(object),
    };
    let Some(element) = element else {
        return false;
    };

    // A constant index has left no product.
    let Node::Binary(Operator::Multiply, product) = &element.distance.node else {
        return false;
    };
    let has_byte_index = match &product.left.node {
        Node::Cast { operand, .. } => operand.ty.is_byte(),
        _ => false,
    };

    match &element.pointer.node {
        // `array[word]`, or `array[any].member`
        Node::AddressOf(array) if array.is_name() => is_member || !has_byte_index,
        // `record.array[byte]`, or `array[2][byte]`
        Node::AddressOf(array) => has_byte_index && has_fixed_place(array),
        // `pointer[word]`
        _ => !is_member && !has_byte_index,
    }
}

/// Whether this is a variable, or a part of one that is reached by members and constant indices.
fn has_fixed_place(object: &Expression) -> bool {
    if let Node::Member { record, .. } = &object.node {
        return has_fixed_place(record);
    }
    if let Some(element) = as_element(object)
        && let Node::AddressOf(array) = &element.pointer.node
    {
        return element.distance.is_constant() && has_fixed_place(array);
    }
    object.is_name()
}
