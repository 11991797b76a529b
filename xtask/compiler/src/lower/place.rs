//! Places: where an object is in memory, and how it is read and written there.

use super::Lowering;
use crate::check::record::BitField;
use crate::check::tree::{Choice, Expression, Node};
use crate::check::types::Type;
use crate::ir::Operand;

/// An object whose address has been worked out, but which has not been read.
pub struct Place {
    pub address: Operand,
    pub ty: Type,
    /// For a bit-field, which bits at that address it has.
    pub bits: Option<BitField>,
}

/// What is wanted of an object.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Contents,
    /// It may then lie just past the end of an array.
    Address,
}

impl Place {
    /// An object that takes whole bytes.
    pub fn new(address: Operand, ty: Type) -> Place {
        Place {
            address,
            ty,
            bits: None,
        }
    }
}

impl Lowering<'_> {
    /// For an lvalue, or for any expression that gives a struct.
    pub(super) fn place(&mut self, object: &Expression) -> Place {
        self.place_for(object, Reach::Contents)
    }

    pub(super) fn place_for(&mut self, object: &Expression, reach: Reach) -> Place {
        let address = match &object.node {
            Node::Global(symbol) => Operand::symbol(*symbol),
            Node::Local(slot) => Operand::slot(*slot),
            Node::Dereference(pointer) => self.checked_pointer(pointer, reach),
            Node::Member { record, offset, .. } => {
                let start = self.place_for(record, reach).address;
                self.add_offset(start, *offset)
            }
            Node::Initialised { slot, parts } => {
                let address = Operand::slot(*slot);
                self.initialise(address, &object.ty, parts);
                self.remember_element(object);
                address
            }

            // CMOC allows these three as lvalues.
            Node::Assign(assignment) => return self.assign(assignment).target,
            Node::Comma(operands) => {
                self.discard(&operands.left);
                return self.place_for(&operands.right, reach);
            }
            Node::Choice(choice) if !object.ty.is_record() => self.choose_address(choice, object),

            // The value of a struct is its address.
            _ => self.value(object),
        };

        Place {
            address,
            ty: object.ty.clone(),
            bits: object.bit_field(),
        }
    }

    /// The address of `test ? a : b` is `test ? &a : &b`.
    fn choose_address(&mut self, choice: &Choice, whole: &Expression) -> Operand {
        let address_of = |side: &Expression| {
            let node = Node::AddressOf(Box::new(side.clone()));
            Expression::new(node, whole.ty.pointer(), whole.span)
        };
        let yes = address_of(&choice.yes);
        let no = address_of(&choice.no);
        self.choose(&choice.test, &yes, &no)
    }

    /// Gives the value of the object. For an array or a struct, that is an address.
    pub(super) fn read(&mut self, place: &Place) -> Operand {
        if let Some(bits) = place.bits {
            return self.read_bit_field(place, bits);
        }
        match place.ty.width() {
            Some(width) => self.load(width, place.address, place.ty.is_volatile()),
            None => self.read_aggregate(place),
        }
    }

    /// Gives the value that the object then has, without reading it back.
    pub(super) fn write(&mut self, place: &Place, value: Operand) -> Operand {
        if let Some(bits) = place.bits {
            return self.write_bit_field(place, bits, value);
        }
        match place.ty.width() {
            Some(width) => {
                self.store(width, place.address, value, place.ty.is_volatile());
                self.forget_element(place.address);
                value
            }
            None => {
                self.copy(place, &Place::new(value, place.ty.clone()));
                place.address
            }
        }
    }
}
