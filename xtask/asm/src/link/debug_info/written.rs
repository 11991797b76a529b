//! Describes assembly that no compiler has described. Each line is a statement, and each use of a
//! macro is an inlined call.

use std::collections::HashMap;

use vectrex_spec::source::{Scope, ScopeKind, Source, add_range};

use super::Located;
use crate::object::Object;

/// The line that an instruction of this one is said to come from.
pub(super) fn line_shown(object: &Object, line: usize) -> usize {
    // In generated assembly, `.loc` cannot point into a macro.
    if object.debug_info && object.lines[line].origin.is_none() {
        line
    } else {
        object.outermost(line)
    }
}

pub(super) fn describe(object: &Object, instructions: &[Located], source: &mut Source) {
    let mut scopes_by_call = HashMap::new();
    let mut previous = None;

    for instruction in instructions {
        let line = &object.lines[line_shown(object, instruction.line)];
        let statement = Some((line.source(), line.caller));
        if statement != previous {
            source.statements.push(instruction.start);
        }
        previous = statement;

        let callers = std::iter::successors(line.caller, |&call| object.lines[call].caller);
        let mut parent = None;
        for call in callers.collect::<Vec<_>>().into_iter().rev() {
            let index = *scopes_by_call.entry(call).or_insert_with(|| {
                source.scopes.push(scope_of_call(object, call, parent));
                source.scopes.len() - 1
            });
            add_range(
                &mut source.scopes[index].code,
                instruction.start..instruction.end,
            );
            parent = Some(index);
        }
    }
}

fn scope_of_call(object: &Object, call: usize, parent: Option<usize>) -> Scope {
    let line = &object.lines[call];
    Scope {
        kind: ScopeKind::Inlined {
            name: line.called_macro.as_deref().unwrap_or("macro").to_owned(),
            call_file: line.position.file.clone(),
            call_line: line.position.line,
        },
        parent,
        code: Vec::new(),
        variables: Vec::new(),
        twins: Vec::new(),
    }
}
