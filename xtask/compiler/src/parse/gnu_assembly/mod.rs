//! GNU's inline assembly: strings of ASxxxx text, with operands and the registers that it changes.
//!
//! ```c
//! asm volatile("ldu %[tune]\n\tjsr play" : : [tune] "g"(&song) : "d", "x", "u");
//! ```
//!
//! Unlike CMOC's, it leaves the function around it to be optimised. `operands` turns each operand
//! into text, `template` makes lines of the whole, and `labels` keeps the labels of one file apart
//! from another's.

mod labels;
mod operands;
mod template;

pub use labels::Labels;

use super::Parser;
use crate::check::tree::Statement;
use crate::dialect::Rules;
use crate::ir::{Assembly, AssemblyLine, RegisterUse};
use crate::preprocess::{Token, TokenKind, literal};
use crate::register::{Register, Registers};
use crate::source::{Result, Span, error};
use operands::{Direction, Operands};
use rotor_text::Encoding;
use std::rc::Rc;

/// A statement may say that it changes these. All assembly is taken to change memory and the flags,
/// and compiled code has no say in the others.
const IGNORED_CLOBBERS: [&str; 4] = ["memory", "cc", "dp", "s"];

/// The tokens after `asm` and any qualifiers.
fn after_qualifiers(tokens: &[Token]) -> &[Token] {
    let is_qualifier = |token: &&Token| token.is("volatile") || token.is("inline");
    let count = tokens.iter().skip(1).take_while(is_qualifier).count();
    &tokens[1 + count..]
}

/// The strings of a statement, and the token after them. `tokens` start with `asm`.
fn strings_of(tokens: &[Token]) -> Option<(&[Token], &Token)> {
    let (bracket, rest) = after_qualifiers(tokens).split_first()?;
    let is_string = |token: &&Token| token.kind == TokenKind::String;
    let count = rest.iter().take_while(is_string).count();
    if !bracket.is("(") {
        return None;
    }
    Some((&rest[..count], rest.get(count)?))
}

/// A string that is faulty is left out. It is reported when it is parsed.
fn text_of(strings: &[Token]) -> String {
    let mut bytes = Vec::new();
    for string in strings {
        if let Ok(quoted) = literal::quoted(string, Encoding::UTF_8, &Rules::ISO) {
            bytes.extend(quoted.bytes);
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

impl Parser<'_, '_> {
    /// CMOC has `asm("nop")` too, so outside gcc6809's dialect something more must show it.
    pub(super) fn at_gnu_assembly(&self) -> bool {
        if !self.at("asm") {
            return false;
        }
        let Some((strings, next)) = strings_of(&self.tokens[self.position..]) else {
            return false;
        };

        let has_qualifier = !self.peek_second().is("(");
        let has_lines = text_of(strings).trim().contains('\n');
        let is_gnu = self.checker.rules.assembly_is_gnu || has_qualifier || has_lines;
        next.is(":") || is_gnu && !next.is(",")
    }

    /// gnu-assembly: template-start (":" outputs (":" inputs (":" clobbers)?)?)? ")" ";"
    pub(super) fn gnu_assembly_statement(&mut self) -> Result<Statement> {
        let (text, keyword) = self.template_start()?;
        let has_operands = self.at(":");

        let mut written = Vec::new();
        for direction in [Direction::Output, Direction::Input] {
            if self.eat(":") {
                written.extend(self.written_operands(direction)?);
            }
        }
        let clobbers = self.clobbers()?;
        self.expect(")")?;
        self.expect(";")?;

        let span = self.checker.in_scope(keyword);
        let mut operands = Operands::new(&written, clobbers, span);
        for operand in written {
            self.place_operand(operand, &mut operands)?;
        }

        let placed = has_operands.then_some(&operands.placed[..]);
        let own_lines = self.lines_of_template(&text, placed, span)?;
        self.function.may_read_arguments |= !template::leaves_registers_alone(&own_lines);
        self.function.has_shared_label |= self.assembly_labels.any_is_shared(&own_lines);

        let registers = register_use(&own_lines, clobbers | operands.registers);
        let lines = [operands.loads, own_lines, operands.stores].concat();
        let assembly = Rc::new(Assembly::gnu(lines, registers));

        let mut statements = operands.before;
        statements.push(Statement::Assembly(assembly));
        statements.extend(operands.after);
        Ok(Statement::Block(statements))
    }

    /// outer-gnu-assembly: template-start ")" ";"
    pub(super) fn outer_gnu_assembly(&mut self) -> Result<()> {
        let (text, keyword) = self.template_start()?;
        self.expect(")")?;
        self.expect(";")?;

        if let Some(count) = template::distance_moved_back(&text) {
            return self.checker.shorten_last_constant(count, keyword);
        }
        let lines = self.lines_of_template(&text, None, keyword)?;
        let assembly = Assembly::gnu(lines, RegisterUse::default());
        self.checker.module.add_assembly(Rc::new(assembly));
        Ok(())
    }

    /// template-start: "asm" ("volatile" | "inline")* "(" strings
    fn template_start(&mut self) -> Result<(String, Span)> {
        let keyword = self.expect("asm")?;
        self.checker
            .unportable(keyword, "has no assembly in GNU's form");
        while self.eat("volatile") || self.eat("inline") {}

        self.expect("(")?;
        let text = String::from_utf8_lossy(&self.string_bytes()?).into_owned();
        Ok((text, keyword))
    }

    /// clobbers: strings,*
    fn clobbers(&mut self) -> Result<Registers> {
        let mut clobbers = Registers::NONE;
        if !self.eat(":") {
            return Ok(clobbers);
        }

        while !self.at(")") {
            let start = self.peek().span;
            let name = String::from_utf8_lossy(&self.string_bytes()?).to_ascii_lowercase();
            if let Some(register) = Register::named(&name) {
                clobbers |= register;
            } else if !IGNORED_CLOBBERS.contains(&name.as_str()) {
                let message = "expected a, b, d, x, y, u, s, dp, cc or memory";
                return error(self.since(start), message);
            }

            if !self.eat(",") {
                break;
            }
        }
        Ok(clobbers)
    }
}

/// Programs say less than they change, and get away with it since gcc6809 keeps little in
/// registers. So the lines are looked at too.
fn register_use(lines: &[AssemblyLine], declared: Registers) -> RegisterUse {
    if template::leaves_registers_alone(lines) {
        return RegisterUse {
            changes: declared,
            unreliable: Registers::NONE,
        };
    }

    let kept = [Register::Y, Register::U].into_iter();
    let suspects: Registers = kept
        .filter(|&register| template::may_change(lines, register))
        .collect();
    RegisterUse {
        changes: declared | Registers::SCRATCH,
        unreliable: suspects - declared,
    }
}
