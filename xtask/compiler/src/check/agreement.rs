//! Compares what the files of one program take a shared name to be.
//!
//! A linker sees only names, so `extern char *cells` beside `char cells[4]` would build in silence
//! and then read the array's bytes as an address.

use super::types::{Kind, Record, Signature, Type};
use crate::context::Context;
use crate::ir::{Module, SymbolId, Width};
use crate::source::{Problem, Span};
use std::collections::HashMap;

/// A function or a variable that one file uses or defines, and that others can see.
pub struct SharedName {
    pub symbol: SymbolId,
    pub ty: Type,
    pub span: Span,
    pub is_definition: bool,
}

pub fn compare(names: &[SharedName], module: &Module, context: &mut Context) {
    // Where C does not define a name, its first declaration stands for the truth.
    let mut truths: HashMap<SymbolId, &SharedName> = HashMap::new();
    for name in names {
        if name.is_definition || !truths.contains_key(&name.symbol) {
            truths.insert(name.symbol, name);
        }
    }

    for name in names {
        let truth = truths[&name.symbol];
        if is_same(&name.ty, &truth.ty) {
            continue;
        }

        let problem = describe(module.symbols[name.symbol].name(), name, truth, context);
        let is_library = [name, truth]
            .iter()
            .any(|one| context.sources.is_built_in(one.span));
        if cannot_work(&name.ty, &truth.ty) {
            context.warn(problem);
        } else if !is_library {
            // Programs declare the library's functions with slightly other types, to no harm.
            context.advise(problem);
        }
    }
}

fn describe(name: &str, user: &SharedName, truth: &SharedName, context: &Context) -> Problem {
    // The warning must lie in the program's own source.
    let (here, there) = if context.sources.is_built_in(user.span) {
        (truth, user)
    } else {
        (user, truth)
    };
    let verb = if there.is_definition {
        "defines"
    } else {
        "declares"
    };
    let (own_type, other_type) = (here.ty.to_string(), there.ty.to_string());

    let message = if own_type == other_type {
        format!("`{name}` is `{own_type}` here, but that means something else in another file")
    } else {
        format!("`{name}` is `{own_type}` here, but another file {verb} it as `{other_type}`")
    };
    Problem::new(here.span, message).see(there.span, "this is the other")
}

/// Like [`Type::matches`], but for types of two files, which share no struct.
fn is_same(first: &Type, second: &Type) -> bool {
    match (&first.kind, &second.kind) {
        (Kind::Pointer(first), Kind::Pointer(second)) => is_same(first, second),
        (Kind::Array(first, first_length), Kind::Array(second, second_length)) => {
            let lengths = first_length.zip(*second_length);
            is_same(first, second) && lengths.is_none_or(|(first, second)| first == second)
        }
        (Kind::Record(first), Kind::Record(second)) => is_same_record(first, second),
        (Kind::Function(first), Kind::Function(second)) => is_same_signature(first, second),
        _ => first.matches(second),
    }
}

/// It does not look into the members' own types, which may lead back to the record.
fn is_same_record(first: &Record, second: &Record) -> bool {
    let outline = |record: &Record| -> Vec<_> {
        let members = record.members().iter();
        members
            .map(|member| (member.name.clone(), member.offset, member.ty.size()))
            .collect()
    };
    let is_opaque = first.layout.get().is_none() || second.layout.get().is_none();
    is_opaque || outline(first) == outline(second)
}

fn is_same_signature(first: &Signature, second: &Signature) -> bool {
    let parameters_agree = match (&first.parameters, &second.parameters) {
        (Some(own), Some(other)) => {
            first.is_variadic == second.is_variadic
                && own.len() == other.len()
                && own
                    .iter()
                    .zip(other)
                    .all(|(own, other)| is_same(own, other))
        }
        _ => true,
    };
    parameters_agree
        && first.convention == second.convention
        && is_same(&first.result, &second.result)
}

/// Whether code that believes in `declared` reaches other bytes than those of `actual`.
fn cannot_work(declared: &Type, actual: &Type) -> bool {
    match (&declared.kind, &actual.kind) {
        (Kind::Function(declared), Kind::Function(actual)) => call_cannot_work(declared, actual),
        (Kind::Pointer(_), Kind::Array(..) | Kind::Function(_)) => true,
        (Kind::Function(_), Kind::Pointer(_)) => true,
        (Kind::Array(..), Kind::Pointer(_)) => true,
        _ => match (declared.width(), actual.width()) {
            (Some(declared), Some(actual)) => declared != actual,
            _ => false,
        },
    }
}

fn call_cannot_work(declared: &Signature, actual: &Signature) -> bool {
    // Such a result adds a hidden first argument, which moves all the others.
    let shifts_arguments =
        declared.result.is_returned_in_memory() != actual.result.is_returned_in_memory();

    // A byte comes back in B, so A holds anything.
    let reads_stale_byte = declared.result.width() == Some(Width::Word) && actual.result.is_byte();

    // A byte takes two on the stack, so it passes for a word.
    let stack_size = |ty: &Type| ty.size().map(|size| size.max(2));
    let given = declared.parameters.iter().flatten().map(stack_size);
    let taken = actual.parameters.iter().flatten().map(stack_size);
    let misplaces_argument = given.zip(taken).any(|(given, taken)| given != taken);

    // A call with no prototype takes the result for an `int`, and mostly drops it.
    let has_prototype = declared.parameters.is_some();
    shifts_arguments || misplaces_argument || (reads_stale_byte && has_prototype)
}
