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
mod debug_info;
mod function;
mod instruction;
mod types;

use super::CompiledFunction;
use super::machine::{Immediate, Instruction};
use crate::context::Context;
use crate::declarations::Declarations;
use crate::ir::{Definition, Module, OuterAssembly, Style, SymbolId};
use crate::sorted::sort_by_key;
use crate::source::{FileId, Sources, Span};
use debug_info::Description;
use std::fmt::Display;
use vectrex_asm::section_of_bank;

/// The assembler is to choose the length of each branch and jump, and to look for unknown names in
/// other files. DP belongs to the BIOS, so `setdp` stops it from reaching a label in the first page
/// of ROM by direct addressing.
pub const PREAMBLE: &str = "        pragma  autobranchlength,autojump,noforwardrefmax,undefextern
        setdp   -1
";

/// `used` are the symbols that the program can reach, and `functions` has callees first.
pub fn program(
    module: &Module,
    context: &Context,
    used: &[SymbolId],
    functions: &[CompiledFunction],
) -> String {
    let mut printer = Printer::new(module, &context.sources, &context.declarations);
    printer.description.used.extend(used);
    printer.exports(used);
    printer.code_section(functions);
    printer.data_sections(used);
    if context.options.debug_info {
        printer.describe_program();
    }
    printer.text
}

/// The line of an instruction that names no symbol.
pub fn text_of(instruction: &Instruction) -> String {
    let module = Module::default();
    let sources = Sources::default();
    let declarations = Declarations::default();

    let mut printer = Printer::new(&module, &sources, &declarations);
    printer.operation(instruction);
    printer.text
}

struct Printer<'a> {
    text: String,
    module: &'a Module,
    sources: &'a Sources,
    declarations: &'a Declarations,
    description: Description,
    /// What the last `.loc` said.
    location: Option<SourceLine>,
    open_section: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
struct SourceLine {
    file: FileId,
    line: usize,
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module, sources: &'a Sources, declarations: &'a Declarations) -> Self {
        Printer {
            text: String::new(),
            module,
            sources,
            declarations,
            description: Description::default(),
            location: None,
            open_section: None,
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
        self.enter_section(None, "code");

        // Callees come just before their callers, within reach of `bsr`.
        let mut with_assembly = Vec::new();
        for function in functions {
            if function.has_assembly {
                with_assembly.push(function);
            } else if self.is_optional(function.symbol) {
                self.start_optional_section(function.symbol, "code");
                self.print_function(function);
                self.end_section();
            } else {
                self.compiled_function(function);
            }
        }

        // Assembly keeps the order of the source, whether it is in a function or between two, since
        // it may use a macro from, or run on into, what comes before it.
        let source_position = |function: &CompiledFunction| module.symbols[function.symbol].serial;
        sort_by_key(&mut with_assembly, |function| source_position(function));
        let mut outside_functions = module.assembly.iter().peekable();
        for function in with_assembly {
            let position = source_position(function);
            let comes_first = |outer: &&OuterAssembly| outer.definitions_before < position;
            while let Some(outer) = outside_functions.next_if(comes_first) {
                self.outer_assembly(outer);
            }
            self.compiled_function(function);
        }
        for outer in outside_functions {
            self.outer_assembly(outer);
        }

        self.end_section();
    }

    fn compiled_function(&mut self, function: &CompiledFunction) {
        self.enter_section(self.module.symbols[function.symbol].bank, "code");
        self.print_function(function);
    }

    fn print_function(&mut self, function: &CompiledFunction) {
        self.function(
            function.symbol,
            &function.blocks,
            &function.order,
            function.trace.as_ref(),
        );
    }

    fn outer_assembly(&mut self, outer: &OuterAssembly) {
        self.enter_section(outer.bank, "code");
        self.inline_assembly(&outer.assembly);

        // GNU's may have gone on to another area.
        if outer.assembly.style != Style::Cmoc {
            self.end_section();
        }
    }

    /// Goes on in a bank's section, or else in the `usual` one.
    fn enter_section(&mut self, bank: Option<u8>, usual: &'static str) {
        let name = bank.map_or(usual, section_of_bank);
        if self.open_section != Some(name) {
            self.end_section();
            self.line("section", name);
            self.open_section = Some(name);
        }
    }

    /// Whether the linker is to drop a symbol that nothing names.
    fn is_optional(&self, symbol: SymbolId) -> bool {
        self.module.may_be_trimmed && !self.module.symbols[symbol].is_kept
    }

    fn start_optional_section(&mut self, symbol: SymbolId, usual: &'static str) {
        let name = self.module.symbols[symbol]
            .bank
            .map_or(usual, section_of_bank);
        self.end_section();
        self.line("section", format_args!("{name},optional"));
        self.open_section = Some(name);
    }

    fn end_section(&mut self) {
        if self.open_section.take().is_some() {
            self.line("endsection", "");
        }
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
