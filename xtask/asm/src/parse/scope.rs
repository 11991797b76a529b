//! Names to symbols: definitions, local and anonymous labels, `set` variables, imports and exports.

use std::collections::HashMap;
use std::ops::Range;

use super::cursor::Name;
use super::statement::Statement;
use super::{Assembler, Dialect, Fault, MAX_ERRORS, Parsed};
use crate::expr::{Expr, SymbolId, Term, Value};
use crate::link::is_linker_symbol;
use crate::object::{Definition, Item, ItemKind, Symbol};

/// What the parser knows of a symbol beyond what the object keeps.
#[derive(Clone, Default)]
struct Facts {
    value: Option<Value>,
    imported: bool,
    /// Defined by `set`. Each further `set` makes a new symbol, so that earlier uses keep their
    /// value.
    variable: bool,
}

#[derive(Default)]
pub(super) struct Scope {
    /// By name and local context, which is 0 for ordinary names.
    names: HashMap<(String, u32), SymbolId>,
    facts: Vec<Facts>,
    pub context: u32,
    contexts: u32,
    anonymous_labels: usize,
    /// The index of the current line's first item and its location, which is what `*` means.
    line_start: Option<(usize, Value)>,
    line_label: Option<SymbolId>,
}

impl Scope {
    pub fn start_local_context(&mut self) -> u32 {
        self.contexts += 1;
        self.context = self.contexts;
        self.context
    }

    pub fn start_line(&mut self, first_item: usize, location: Value) {
        self.line_start = Some((first_item, location));
        self.line_label = None;
    }
}

impl Assembler<'_, '_> {
    fn is_local(&self, name: &str) -> bool {
        self.dialect == Dialect::Lwasm
            && (name.contains(['@', '?']) || (self.pragmas.dollar_is_local && name.contains('$')))
    }

    fn key(&self, name: &str) -> (String, u32) {
        let folded = if self.pragmas.symbol_case {
            name.to_owned()
        } else {
            name.to_ascii_lowercase()
        };
        (
            folded,
            if self.is_local(name) {
                self.scope.context + 1
            } else {
                0
            },
        )
    }

    fn new_symbol(&mut self, name: &str, columns: Range<usize>) -> SymbolId {
        let listed = !self.is_local(name) && !name.starts_with(['.', '!', '*']);
        let span = self.span(columns);
        self.object.symbols.push(Symbol {
            name: name.to_owned(),
            definition: Definition::Elsewhere,
            span,
            exported: false,
            listed,
            number_type: None,
        });
        self.scope.facts.push(Facts::default());
        self.object.symbols.len() - 1
    }

    pub(super) fn symbol(&mut self, name: &Name) -> SymbolId {
        let key = self.key(name.text);
        self.scope.names.get(&key).copied().unwrap_or_else(|| {
            let symbol = self.new_symbol(name.text, name.columns.clone());
            self.scope.names.insert(key, symbol);
            symbol
        })
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        let symbol = self.scope.names.get(&self.key(name));
        symbol.is_some_and(|&symbol| self.object.symbols[symbol].is_defined())
    }

    pub(super) fn known_value(&self, expr: &Expr) -> Option<Value> {
        expr.evaluate(|symbol| self.scope.facts[symbol].value)
    }

    /// A use of `name`. Numbers are put in at once, so that the linker has less to look up.
    pub(super) fn reference(&mut self, name: &Name) -> Term {
        let symbol = self.symbol(name);
        self.scope.facts[symbol]
            .value
            .and_then(Value::as_number)
            .map_or(Term::Symbol(symbol), Term::Number)
    }

    /// `*`: the address at which the current line starts.
    pub(super) fn here(&mut self, columns: Range<usize>) -> Term {
        let items = self.object.blocks[self.block].items.len();
        let (first_item, location) = self.scope.line_start.unwrap_or((items, self.location()));
        if let Some(address) = location.as_number() {
            return Term::Number(address);
        }
        Term::Symbol(self.scope.line_label.unwrap_or_else(|| {
            let symbol = self.new_symbol("*", columns.clone());
            self.object.symbols[symbol].definition = Definition::Label { block: self.block };
            self.scope.facts[symbol].value = Some(location);
            self.scope.line_label = Some(symbol);
            let item = Item {
                span: self.span(columns),
                kind: ItemKind::Label(symbol),
            };
            self.object.blocks[self.block]
                .items
                .insert(first_item.min(items), item);
            symbol
        }))
    }

    /// `<` or `>`: the nearest `!` label before or after.
    pub(super) fn anonymous(&mut self, forward: bool, columns: Range<usize>) -> Term {
        let text = &format!("!{}", self.scope.anonymous_labels + usize::from(forward));
        self.reference(&Name { text, columns })
    }

    fn define(
        &mut self,
        name: &Name,
        definition: Definition,
        value: Option<Value>,
        variable: bool,
    ) -> Parsed<SymbolId> {
        let mut symbol = self.symbol(name);
        let earlier = &self.object.symbols[symbol];
        if earlier.is_defined() {
            let is_equate = matches!(definition, Definition::Equate(_));
            if self.dialect == Dialect::As09
                && is_equate
                && value.is_some()
                && value == self.scope.facts[symbol].value
            {
                return Ok(symbol);
            }
            if !(variable && self.scope.facts[symbol].variable) {
                let note = Some(("first defined here", earlier.span.clone()));
                return Err(Fault {
                    note,
                    ..name.fault(format!("`{}` is defined twice", name.text))
                });
            }
            symbol = self.new_symbol(name.text, name.columns.clone());
            self.scope.names.insert(self.key(name.text), symbol);
        }
        let span = self.span(name.columns.clone());
        let defined = &mut self.object.symbols[symbol];
        defined.definition = definition;
        defined.span = span;
        defined.listed &= !variable;
        self.scope.facts[symbol] = Facts {
            value,
            variable,
            imported: false,
        };
        Ok(symbol)
    }

    /// Defines the statement's label, if it still has one, as the current location.
    pub(super) fn label(&mut self, statement: &mut Statement) -> Parsed {
        let Some(name) = statement.label.take() else {
            return Ok(());
        };
        if self.open_struct.is_some() {
            return self.struct_field(&name);
        }
        let text = &if name.text == "!" {
            self.scope.anonymous_labels += 1;
            format!("!{}", self.scope.anonymous_labels)
        } else {
            name.text.to_owned()
        };
        let name = Name { text, ..name };
        // The Vide IDE's mark on a label that is defined again on purpose.
        let may_repeat =
            self.dialect == Dialect::As09 && statement.operand.rest().contains("#noDoubleWarn");
        let symbol = self.define(
            &name,
            Definition::Label { block: self.block },
            Some(self.location()),
            may_repeat,
        )?;
        self.emit(ItemKind::Label(symbol), name.columns);
        Ok(())
    }

    pub(super) fn equate(&mut self, name: &Name, expr: Expr, variable: bool) -> Parsed {
        let value = self.known_value(&expr);
        let expr = value.and_then(Value::as_number).map_or(expr, Expr::number);
        self.define(name, Definition::Equate(expr), value, variable)
            .map(drop)
    }

    pub(super) fn predefine(&mut self, text: &str, value: i32) {
        if let Err(fault) = self.equate(
            &Name {
                text,
                columns: 0..0,
            },
            Expr::number(value),
            true,
        ) {
            self.report(fault);
        }
    }

    pub(super) fn import(&mut self, name: &Name) {
        let symbol = self.symbol(name);
        self.scope.facts[symbol].imported = true;
    }

    /// Returns whether the symbol is undefined, which then becomes an error only if the program
    /// uses its value.
    pub(super) fn forgive_if_undefined(&mut self, symbol: SymbolId) -> bool {
        let undefined = !self.object.symbols[symbol].is_defined();
        self.scope.facts[symbol].imported |= undefined;
        undefined
    }

    pub(super) fn export(&mut self, name: &Name) {
        let symbol = self.symbol(name);
        self.object.symbols[symbol].exported = true;
    }

    /// Reports what was used and never defined or imported.
    pub(super) fn close_scope(&mut self) {
        for (symbol, facts) in self.object.symbols.iter().zip(&self.scope.facts) {
            let name = &symbol.name;
            let external =
                facts.imported || self.pragmas.undefined_is_external || is_linker_symbol(name);
            if symbol.is_defined() || (external && symbol.listed) {
                continue;
            }
            if self.errors.len() == MAX_ERRORS {
                break;
            }
            if name.starts_with('!') {
                self.errors.push(
                    self.object
                        .error("there is no `!` label in that direction", &symbol.span),
                );
                continue;
            }
            let mut error = self
                .object
                .error(format!("`{name}` is not defined"), &symbol.span);
            let mut defined = self
                .object
                .symbols
                .iter()
                .filter(|other| other.is_defined());
            if let Some(other) = defined.find(|other| other.name.eq_ignore_ascii_case(name)) {
                let why = if other.name == *name {
                    "a local label ends at the next blank line"
                } else {
                    "letter case matters in names"
                };
                error = error.with_note(why, self.object.place(&other.span));
            }
            self.errors.push(error);
        }
    }
}
