//! Settles what the C shares with the rest of a build: what it must show to assembly, what it needs
//! from the library, and what nothing defines.
//!
//! A symbol is *exposed* if code that the compiler cannot see may use it. It then keeps its label
//! and CMOC's calling convention. Anything else the optimiser is free to change, or to drop.

use super::{MAIN, Program, is_exported};
use crate::assembled::Assembled;
use crate::banks;
use crate::context::Context;
use crate::dialect::Rules;
use crate::header::Music;
use crate::hints;
use crate::ir::{Definition, Function};
use crate::limits;
use crate::sorted::SortedSet;
use crate::source::Problem;
use std::collections::{HashMap, HashSet};
use vectrex_asm::Object;

impl Program {
    /// For a file that is compiled alone, since any other may use what it exports.
    pub fn expose_all(&mut self, rules: &Rules) {
        let has_pragmas = self
            .header
            .as_ref()
            .is_some_and(|header| !header.pragmas.is_empty());
        self.has_header_elsewhere = !rules.main_brings_header && !has_pragmas;

        for symbol in self.module.symbols.values_mut() {
            if is_exported(symbol) {
                symbol.is_exposed = true;
            }
        }
        self.expose_to_start_up();
    }

    /// Exposes what assembly names, and reads the C library if anything is still missing.
    pub fn add_library(&mut self, context: &mut Context, assembled: &Assembled) {
        self.expose_to(assembled);
        self.has_header_elsewhere = assembled.objects.iter().any(Object::has_header);
        self.module.may_be_trimmed = assembled.has_object_files;

        // Parsing the library takes time, which a program that does not need it is spared.
        let defined = self.labels_defined_with(assembled);
        if !self.wants_more_than(&defined, assembled) {
            return;
        }

        context.defined_by_program = defined;
        for source in context.options.dialect.rules().library.c_sources() {
            let file = context.load_built_in(source);
            self.add(context, file);
        }

        // Assembly may name the library's functions too.
        self.expose_to(assembled);
    }

    /// gcc6809's library has labels for the BIOS, such as `_Vec_Buttons` and `___Wait_Recal`, which
    /// assembly uses. This gives assembly that defines those of them which the program wants.
    pub fn bios_labels(&self, assembled: &Assembled) -> String {
        let mut addresses = HashMap::new();
        let mut wanted: SortedSet<&str> = assembled.imports().collect();
        for symbol in self.module.symbols.values() {
            match symbol.definition {
                Definition::Fixed(address) => {
                    let prefix = if symbol.is_function { "___" } else { "_" };
                    addresses.insert(format!("{prefix}{}", symbol.name()), address);
                }
                Definition::Elsewhere => {
                    wanted.insert(&symbol.label);
                }
                Definition::Function(_) | Definition::Data(_) => {}
            }
        }

        let mut text = String::new();
        for label in wanted {
            if let Some(address) = addresses.get(label) {
                text += &format!(" export {label}\n{label} equ ${address:04X}\n");
            }
        }
        text
    }

    /// Reports the pointers that lead into a bank which is hidden where they are used.
    pub fn check_banks(&mut self, context: &mut Context, assembled: &Assembled) {
        let in_assembly = assembled.objects.iter().flat_map(Object::exports_in_banks);
        for (label, bank) in in_assembly {
            if let Some(id) = self.module.find(label)
                && !self.module.symbols[id].is_defined()
            {
                self.module.symbols[id].bank = Some(bank);
            }
        }

        let tune = self.header.as_ref().and_then(|header| match &header.music {
            Music::Label(label) => self.module.find(label),
            Music::Address(_) => None,
        });
        for problem in banks::check(&self.module, tune) {
            context.error(problem);
        }
    }

    /// Shows the first use of each name that nothing defines. The linker would find them too, but
    /// could not point into the C so well. `in_assembly` has the labels that assembly files define.
    pub fn report_missing(&self, context: &mut Context, in_assembly: &HashSet<&str>) {
        // Inline assembly might define any name, so the linker has the last word.
        if self.has_inline_assembly() {
            return;
        }

        let mut reported = HashSet::new();
        for user in self.used_symbols() {
            for (id, span) in user.places_of_references() {
                let symbol = &self.module.symbols[id];
                let is_missing = !symbol.is_defined() && !in_assembly.contains(&*symbol.label);
                if is_missing && reported.insert(id) {
                    let name = symbol.name();
                    let message = if symbol.is_only_called {
                        let may_hint = reported.len() <= limits::HINTS;
                        let hint = may_hint.then(|| hints::header(name, context.options));
                        let hint = hint.flatten().unwrap_or_default();
                        format!("no file defines a function named `{name}`{hint}")
                    } else {
                        format!("`{name}` is declared, but no file defines it")
                    };
                    context.error(Problem::new(span, message));
                }
            }
        }
    }

    fn has_inline_assembly(&self) -> bool {
        let used = self.used_symbols();
        let mut functions = used.iter().filter_map(|symbol| symbol.function());
        !self.module.assembly.is_empty() || functions.any(Function::has_any_assembly)
    }

    fn labels_defined_with(&self, assembled: &Assembled) -> HashSet<String> {
        let mut labels: HashSet<_> = assembled.exports().map(str::to_owned).collect();
        for symbol in self.module.symbols.values() {
            if is_exported(symbol) {
                labels.insert(symbol.label.clone());
            }
        }
        labels
    }

    /// Whether the C or the assembly uses a C name that is not among those `defined`.
    fn wants_more_than(&self, defined: &HashSet<String>, assembled: &Assembled) -> bool {
        let mut wanted: Vec<&str> = assembled.imports().collect();
        for symbol in self.used_symbols() {
            if !symbol.is_defined() {
                wanted.push(&symbol.label);
            }
        }

        // Only a label that starts with `_` can be defined in C.
        let is_missing = |label: &str| label.starts_with('_') && !defined.contains(label);
        wanted.into_iter().any(is_missing)
    }

    /// What assembly exports is exposed too, so that the linker sees a name that both define.
    fn expose_to(&mut self, assembled: &Assembled) {
        self.expose_to_start_up();
        for label in assembled.imports().chain(assembled.exports()) {
            if self.defines(label) {
                self.expose(label);
            }
        }
    }

    /// The start-up code names `main`, and the header may name a tune.
    fn expose_to_start_up(&mut self) {
        self.expose(MAIN);
        if let Some(header) = &self.header
            && let Music::Label(tune) = &header.music
        {
            self.expose(&tune.clone());
        }
    }

    fn expose(&mut self, label: &str) {
        if let Some(symbol) = self.module.find(label) {
            self.module.symbols[symbol].is_exposed = true;
        }
    }
}
