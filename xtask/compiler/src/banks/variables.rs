//! What the program stores in its global pointers.
//!
//! This takes no notice of the order of stores. So it says where a pointer leads only if all of
//! them lead into one bank.

use super::bank_of_constant;
use super::pointers::Origin;
use crate::ir::{Module, Object, Op, Operand, SymbolId};
use crate::sorted::{SortedMap, SortedSet};

/// A global variable, or the member of one at this offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable {
    symbol: SymbolId,
    offset: i16,
}

#[derive(Clone, PartialEq)]
pub struct Variables {
    /// Those whose every store is in sight.
    followed: SortedSet<SymbolId>,
    /// `None` stands for a value that could not be followed.
    stored: SortedMap<Variable, SortedSet<Option<Origin>>>,
}

impl Variables {
    /// `operations` are those of all the `used` functions.
    pub fn new<'a>(
        module: &Module,
        used: &[SymbolId],
        operations: impl Iterator<Item = &'a Op>,
    ) -> Self {
        let mut variables = Variables {
            followed: SortedSet::new(),
            stored: SortedMap::new(),
        };
        let mut escaped = SortedSet::new();

        for &symbol in used {
            let Some(data) = module.symbols[symbol].data() else {
                continue;
            };
            if !data.is_constant && !module.symbols[symbol].is_exposed {
                variables.followed.insert(symbol);
            }
            for (&offset, pointer) in data.pointers.iter() {
                let offset = offset as i16;
                variables.store(
                    Variable { symbol, offset },
                    Some(Origin::Symbol(pointer.target)),
                );
                escaped.insert(pointer.target);
            }
        }

        // Once its address is a value, anything may be stored through that.
        let mut escape = |operand| {
            if let Operand::Address(Object::Symbol(symbol), _) = operand {
                escaped.insert(symbol);
            }
        };
        for op in operations {
            match op {
                Op::Load { .. } => {}
                Op::Store { value, .. } => escape(*value),
                _ => op.operands(&mut escape),
            }
        }

        variables
            .followed
            .retain(|symbol| !escaped.contains(symbol));
        variables
    }

    /// The one that a load or a store names, if it is followed.
    pub fn at(&self, address: Operand) -> Option<Variable> {
        match address {
            Operand::Address(Object::Symbol(symbol), offset) if self.followed.contains(&symbol) => {
                Some(Variable { symbol, offset })
            }
            _ => None,
        }
    }

    pub fn store(&mut self, variable: Variable, origin: Option<Origin>) {
        let origins = self.stored.get_or_insert(variable, SortedSet::new());
        origins.insert(origin);
    }

    /// One of the constants that it points into, if it is always null or in one bank.
    pub fn constant_in(&self, variable: Variable, module: &Module) -> Option<SymbolId> {
        let mut by_bank = SortedMap::new();
        let mut seen = SortedSet::from(variable);
        let mut pending = vec![variable];
        while let Some(variable) = pending.pop() {
            for origin in self.stored.get(&variable)? {
                match (*origin)? {
                    Origin::Symbol(id) | Origin::Entry(id) => {
                        by_bank.insert(bank_of_constant(&module.symbols[id])?, id);
                    }
                    Origin::Variable(other) if seen.insert(other) => pending.push(other),
                    Origin::Variable(_) => {}
                    Origin::Parameter(_) => return None,
                }
            }
        }

        match by_bank.values().as_slice() {
            &[constant] => Some(constant),
            _ => None,
        }
    }
}
