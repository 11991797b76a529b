//! Says what may have been meant by a name that is not declared.

use super::{Checker, Meaning};
use crate::{hints, limits};

/// What the place of an unknown name calls for.
#[derive(Clone, Copy)]
pub enum Wanted {
    Value,
    Function,
    Type,
}

impl Checker<'_, '_> {
    /// The end of a message about `name`. It is empty if there is nothing to suggest.
    pub fn hint_for(&mut self, name: &str, wanted: Wanted) -> String {
        if !self.hints.contains_key(name) && self.hints.len() < limits::HINTS {
            let hint = hints::header(name, self.context.options);
            let hint = hint.or_else(|| self.spelling_hint(name, wanted));
            self.hints.insert(name.to_owned(), hint.unwrap_or_default());
        }
        self.hints.get(name).cloned().unwrap_or_default()
    }

    fn spelling_hint(&self, written: &str, wanted: Wanted) -> Option<String> {
        let mut known: Vec<&str> = Vec::new();
        for (name, binding) in self.scopes.all_names() {
            let is_type = binding.meaning == Meaning::Typedef;
            let fits = match wanted {
                Wanted::Value => !is_type,
                Wanted::Function => !is_type && binding.ty.is_function(),
                Wanted::Type => is_type,
            };

            // A function that has only been called may be a slip itself.
            let is_doubtful = matches!(binding.meaning,
                Meaning::Global(symbol) if self.module.symbols[symbol].is_only_called);
            if fits && !is_doubtful {
                known.push(name);
            }
        }

        known.extend(self.context.macro_names.iter().map(|name| &**name));
        hints::spelling(written, known.into_iter())
    }
}
