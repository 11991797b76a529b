//! Checks a constant format of `sprintf` against what the library knows, and against the
//! arguments that follow it.

use super::Checker;
use super::tree::Expression;
use crate::ir::Width;

const FLAGS: &[u8] = b"-+ #0";
const CONVERSIONS: &[u8] = b"cdiopsuxX";

/// One `%` of a format, with what follows it.
struct Directive {
    text: String,
    /// The arguments that it takes, or `None` if the library does not know it.
    arguments: Option<Vec<Width>>,
}

impl Checker<'_, '_> {
    pub(super) fn check_format(&mut self, function: &Expression, arguments: &[Expression]) {
        let sees_arguments = match self.library_function(function) {
            Some("sprintf") => true,
            Some("vsprintf") => false,
            _ => return,
        };
        let [_, format, arguments @ ..] = arguments else {
            return;
        };
        let Some(directives) = self.constant_bytes_at(format).map(directives) else {
            return;
        };

        let mut arguments = arguments.iter();
        for Directive {
            text,
            arguments: wanted,
        } in directives
        {
            let Some(wanted) = wanted else {
                let message = format!("`sprintf` does not know `{text}`, and prints it as it is");
                return self.warn(format.span, message);
            };
            if !sees_arguments {
                continue;
            }

            for width in wanted {
                let Some(argument) = arguments.next() else {
                    return self.warn(format.span, format!("`{text}` has no argument"));
                };
                if argument.ty.size() != Some(width.size() as u32) {
                    let size = if width == Width::Long {
                        "a `long`"
                    } else {
                        "16 bits"
                    };
                    let message = format!("`{text}` takes {size}, but this is `{}`", argument.ty);
                    return self.warn(argument.span, message);
                }
            }
        }

        if let Some(spare) = arguments.next().filter(|_| sees_arguments) {
            self.advise(spare.span, "the format does not print this");
        }
    }
}

fn directives(bytes: &[u8]) -> Vec<Directive> {
    let mut rest = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut directives = Vec::new();
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        let start = &rest[percent..];
        rest = &start[1..];
        // A `%` at the very end is printed, as it was meant to be.
        if rest.is_empty() {
            break;
        }

        let arguments = directive(&mut rest);
        let text = start[..start.len() - rest.len()].escape_ascii().to_string();
        directives.push(Directive { text, arguments });
    }
    directives
}

/// directive: flag* count? ("." count?)? length? conversion
fn directive(rest: &mut &[u8]) -> Option<Vec<Width>> {
    let mut arguments = Vec::new();
    while eat(rest, FLAGS) {}
    count(rest, &mut arguments);
    if eat(rest, b".") {
        count(rest, &mut arguments);
    }

    let is_long = eat(rest, b"l");
    if !is_long {
        while eat(rest, b"hzt") {}
    }

    match *rest.split_off_first()? {
        b'%' => {}
        known if !CONVERSIONS.contains(&known) => return None,
        _ if is_long => arguments.push(Width::Long),
        _ => arguments.push(Width::Word),
    }
    Some(arguments)
}

/// count: "*" | digit*
fn count(rest: &mut &[u8], arguments: &mut Vec<Width>) {
    if eat(rest, b"*") {
        arguments.push(Width::Word);
    } else {
        while eat(rest, b"0123456789") {}
    }
}

/// Passes the next byte if it is one of these.
fn eat(rest: &mut &[u8], wanted: &[u8]) -> bool {
    let is_found = rest.first().is_some_and(|next| wanted.contains(next));
    if is_found {
        *rest = &rest[1..];
    }
    is_found
}
