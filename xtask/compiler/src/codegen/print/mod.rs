//! Writes a compiled program as assembly text, in lwasm's syntax.
//!
//! ```text
//!         export  _main
//!         section code
//!         .loc    3,"main.c"
//! _main
//!         inc     >_count
//!         rts
//!         endsection
//! ```
//!
//! Every jump is written in one form, and the assembler and the linker pick the shortest that
//! reaches.

mod data;
mod function;
mod instruction;

use super::CompiledFunction;
use super::machine::Immediate;
use crate::ir::{Definition, Module, SymbolId};
use crate::source::{FileId, Sources, Span};
use std::fmt::Display;

/// `used` are the symbols that the program can reach, and `functions` has callees first.
pub fn program(
    module: &Module,
    sources: &Sources,
    used: &[SymbolId],
    functions: &[CompiledFunction],
) -> String {
    let mut printer = Printer::new(module, sources);
    printer.exports(used);
    printer.code_section(functions);
    printer.data_sections(used);
    printer.text
}

pub struct Printer<'a> {
    pub text: String,
    module: &'a Module,
    sources: &'a Sources,
    /// What the last `.loc` said.
    location: Option<SourceLine>,
}

#[derive(Clone, Copy, PartialEq)]
struct SourceLine {
    file: FileId,
    line: usize,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, sources: &'a Sources) -> Self {
        Printer {
            text: String::new(),
            module,
            sources,
            location: None,
        }
    }

    fn exports(&mut self, used: &[SymbolId]) {
        for &id in used {
            let symbol = &self.module.symbols[id];
            if symbol.is_exposed && symbol.is_external && symbol.is_defined() {
                self.line("export", &symbol.label);
            }
        }
    }

    fn code_section(&mut self, functions: &[CompiledFunction]) {
        let module = self.module;
        self.line("section", "code");

        // Callees come just before their callers, within reach of `bsr`.
        let mut with_assembly = Vec::new();
        for function in functions {
            if function.has_assembly {
                with_assembly.push(function);
            } else {
                self.function(function.symbol, &function.blocks, &function.order);
            }
        }

        // Assembly keeps the order of the source, whether it is in a function or between two, since
        // it may use a macro from, or run on into, what comes before it.
        let source_position = |function: &CompiledFunction| module.symbols[function.symbol].serial;
        with_assembly.sort_by_key(|function| source_position(function));
        let mut outside_functions = module.assembly.iter().peekable();
        for function in with_assembly {
            let position = source_position(function);
            while let Some((_, lines)) = outside_functions.next_if(|(after, _)| *after < position) {
                self.inline_assembly(lines);
            }
            self.function(function.symbol, &function.blocks, &function.order);
        }
        for (_, lines) in outside_functions {
            self.inline_assembly(lines);
        }

        self.line("endsection", "");
    }

    fn line(&mut self, operation: &str, operand: impl Display) {
        let line = format!("        {operation:<7} {operand}");
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    fn label(&mut self, label: &str) {
        self.text.push_str(label);
        self.text.push('\n');
    }

    /// Ties what follows to a line of C. The file is named only when it changes.
    fn source_location(&mut self, span: Span) {
        let line = self.sources.line(span);
        let location = SourceLine {
            file: span.file,
            line,
        };
        match self.location {
            Some(last) if last == location => {}
            Some(last) if last.file == span.file => self.line(".loc", line),
            _ => {
                let name = quoted(&self.sources.file(span.file).name());
                self.line(".loc", format_args!("{line},{name}"));
            }
        }
        self.location = Some(location);
    }

    /// Such as `5`, `_table` or `_table+2`.
    fn expression(&self, value: Immediate) -> String {
        let Some(id) = value.symbol else {
            return value.offset.to_string();
        };
        let symbol = &self.module.symbols[id];
        let name = match symbol.definition {
            Definition::Fixed(address) => format!("${address:04X}"),
            _ => symbol.label.clone(),
        };
        match value.offset {
            0 => name,
            offset => format!("{name}{offset:+}"),
        }
    }
}

/// A string for the assembler, from which no file name can break out.
fn quoted(text: &str) -> String {
    let escaped = text
        .replace(char::is_control, "?")
        .replace('\\', "\\\\")
        .replace('"', "\\\"");
    format!("\"{escaped}\"")
}
