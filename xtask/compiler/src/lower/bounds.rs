//! `-fsanitize=bounds`: checks each index of an array whose length is known.
//!
//! C allows the address just past an array's end, but not a read or a write there. So a local
//! pointer that is given `&array[index]` remembers that, and is checked when it is followed:
//!
//! ```text
//! Thing *shot = &shots[next];    stops if next > 3
//! shot->alive = 1;               stops if next was 3
//! ```

use super::Lowering;
use super::place::Reach;
use crate::check::tree::{Expression, FunctionDefinition, Node};
use crate::check::types::Type;
use crate::check::walk::Part;
use crate::ir::{Condition, Exit, Object, Operand, Operator, Sign, SlotId, SymbolId, Test, Width};
use crate::library::Routine;
use crate::sorted::{SortedMap, SortedSet};

/// The words that the runtime takes: an index, its array's length, and the array's name.
type Element = [Operand; 3];

/// For a pointer that came from no array. It passes every check.
const UNKNOWN: Element = [
    Operand::Constant(0),
    Operand::Constant(1),
    Operand::Constant(0),
];

#[derive(Default)]
pub struct Bounds {
    /// For each pointer that remembers its element, the slots that have the words.
    memories: SortedMap<SlotId, Element>,
    last_checked: Option<Element>,
}

/// `array[index]`, which the tree has as `*(&array + distance)`.
struct Subscript<'t> {
    array: &'t Expression,
    distance: &'t Expression,
    length: u32,
    name: SymbolId,
}

fn as_subscript<'t>(
    pointer: &'t Expression,
    function: &FunctionDefinition,
) -> Option<Subscript<'t>> {
    if let Node::Binary(Operator::Add, sum) = &pointer.node
        && let Node::AddressOf(array) = &sum.left.node
    {
        return Some(Subscript {
            array,
            distance: &sum.right,
            length: array.checkable_length()?,
            name: *function.checked_arrays.get(&array.span)?,
        });
    }
    None
}

/// Whether this is `&array[index]`, for an array that is checked.
fn is_element_address(value: &Expression, function: &FunctionDefinition) -> bool {
    match &value.node {
        Node::Cast { operand, .. } => {
            operand.ty.is_pointer() && is_element_address(operand, function)
        }
        Node::AddressOf(element) => match &element.node {
            Node::Dereference(pointer) => as_subscript(pointer, function).is_some(),
            _ => false,
        },
        _ => false,
    }
}

/// The variable that an expression sets as a whole, and the value that it gives it.
fn as_setting(expression: &Expression) -> Option<(SlotId, &Expression)> {
    match &expression.node {
        Node::Initialised { slot, parts } => Some((*slot, &parts.first()?.value)),
        Node::Assign(assignment) => match assignment.target.node {
            Node::Local(slot) => Some((slot, &assignment.value)),
            _ => None,
        },
        _ => None,
    }
}

fn expressions_in(part: Part<'_>) -> impl Iterator<Item = &Expression> {
    part.descendants().filter_map(|part| match part {
        Part::Expression(expression) => Some(expression),
        Part::Statement(_) => None,
    })
}

/// Those that are given an element's address somewhere, and that can be changed only by name.
fn pointers_to_follow(function: &FunctionDefinition) -> SortedSet<SlotId> {
    let mut given = SortedSet::new();
    let mut escaped = SortedSet::new();

    for expression in expressions_in(Part::Statement(&function.body)) {
        if let Some((slot, value)) = as_setting(expression)
            && function.locals[slot].is_pointer()
            && is_element_address(value, function)
        {
            given.insert(slot);
        }

        let exposed = match &expression.node {
            Node::AddressOf(object) => object,
            Node::Assign(assignment) if !assignment.target.is_name() => &assignment.target,
            _ => continue,
        };
        if !matches!(exposed.node, Node::Dereference(_) | Node::Member { .. }) {
            for inner in expressions_in(Part::Expression(exposed)) {
                if let Node::Local(slot) | Node::Initialised { slot, .. } = inner.node {
                    escaped.insert(slot);
                }
            }
        }
    }
    given.retain(|slot| !escaped.contains(slot));
    given
}

impl Lowering<'_> {
    /// Comes before the function's body.
    pub(super) fn prepare_bounds(&mut self) {
        // Assembly may change any variable.
        if self.definition.checked_arrays.is_empty() || self.function.has_assembly() {
            return;
        }

        for pointer in pointers_to_follow(self.definition) {
            let memory = UNKNOWN.map(|_| self.function.add_temporary(Width::Word.size() as u16));
            self.bounds.memories.insert(pointer, memory);
            self.remember(pointer, UNKNOWN);
        }
    }

    /// The value of a pointer that is about to be followed.
    pub(super) fn checked_pointer(&mut self, pointer: &Expression, reach: Reach) -> Operand {
        if let Some(subscript) = as_subscript(pointer, self.definition) {
            return self.checked_subscript(&subscript, reach);
        }

        if let Node::Local(slot) = pointer.node
            && let Some(&memory) = self.bounds.memories.get(&slot)
            && reach == Reach::Contents
        {
            let element = memory.map(|address| self.load(Width::Word, address, false));
            self.check(element, reach);
        }
        self.value(pointer)
    }

    fn checked_subscript(&mut self, subscript: &Subscript, reach: Reach) -> Operand {
        let (index, distance) = self.index_and_distance(subscript);
        let start = self.place_for(subscript.array, reach).address;

        let element = [
            index,
            Operand::Constant(subscript.length),
            Operand::symbol(subscript.name),
        ];
        self.check(element, reach);
        self.bounds.last_checked = Some(element);
        self.binary(Operator::Add, Width::Word, start, distance)
    }

    /// The distance may wrap round, so the index is taken from before it is scaled.
    fn index_and_distance(&mut self, subscript: &Subscript) -> (Operand, Operand) {
        if let Node::Binary(Operator::Multiply, factors) = &subscript.distance.node {
            let index = self.value(&factors.left);
            let size = self.value(&factors.right);
            let distance = self.binary(Operator::Multiply, Width::Word, index, size);
            return (index, distance);
        }

        // A constant index has been scaled already.
        let array = &subscript.array.ty;
        let element_size = array.element().and_then(Type::size).unwrap_or(1);
        let size = Operand::Constant(element_size.max(1));
        let sign = if array.size() >= Some(Width::Word.sign_bit()) {
            Sign::Unsigned
        } else {
            Sign::Signed
        };

        let distance = self.value(subscript.distance);
        let index = self.binary(Operator::Divide(sign), Width::Word, distance, size);
        (index, distance)
    }

    fn check(&mut self, element: Element, reach: Reach) {
        // Without its sign, a negative index is too large as well.
        let condition = match reach {
            Reach::Contents => Condition::Less(Sign::Unsigned),
            Reach::Address => Condition::LessOrEqual(Sign::Unsigned),
        };
        let [index, length, _] = element;
        let test = Test::new(condition, Width::Word, index, length);
        let (yes, no) = (self.new_block(), self.new_block());
        self.end_block(Exit::Branch { test, yes, no });

        self.block = no;
        self.perform(Routine::IndexOutside.call(self.module, &element));
        self.end_block(Exit::Unreachable);
        self.block = yes;
    }

    /// Follows every write.
    pub(super) fn forget_element(&mut self, written: Operand) {
        if let Operand::Address(Object::Slot(slot), _) = written {
            self.remember(slot, UNKNOWN);
        }
    }

    /// Follows each assignment and declaration.
    pub(super) fn remember_element(&mut self, expression: &Expression) {
        if let Some(element) = self.bounds.last_checked
            && let Some((slot, value)) = as_setting(expression)
            && is_element_address(value, self.definition)
        {
            self.remember(slot, element);
        }
    }

    fn remember(&mut self, pointer: SlotId, element: Element) {
        if let Some(&memory) = self.bounds.memories.get(&pointer) {
            for (address, word) in memory.into_iter().zip(element) {
                self.store(Width::Word, address, word, false);
            }
        }
    }
}
