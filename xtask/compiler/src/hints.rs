//! Endings for messages about an unknown name: the header that has it, or the name that was meant.

use crate::Options;
use crate::library::Library;

/// No longer name is compared with others, since that takes time in proportion to its square.
const LONGEST_NAME: usize = 64;

/// The headers that are recommended. One that another includes comes before it.
const USUAL_HEADERS: [&str; 9] = [
    "assert.h",
    "limits.h",
    "setjmp.h",
    "stdarg.h",
    "stdbool.h",
    "stddef.h",
    "stdint.h",
    "vectrex.h",
    "cmoc.h",
];

/// Names the nearest of `known`, if no more than a third of the letters of `written` are wrong.
/// Letter case counts for nothing.
pub fn spelling<'k>(written: &str, known: impl Iterator<Item = &'k str>) -> Option<String> {
    if written.len() > LONGEST_NAME {
        return None;
    }
    let most_slips = written.len() / 3;
    let lowered = written.to_lowercase();

    let mut nearest = None;
    for name in known {
        if name == written || name.len().abs_diff(written.len()) > most_slips {
            continue;
        }
        // Of two that are as near, the first in the alphabet wins, whatever their order.
        let slips = strsim::osa_distance(&lowered, &name.to_lowercase());
        if slips <= most_slips && nearest.is_none_or(|best| (slips, name) < best) {
            nearest = Some((slips, name));
        }
    }
    nearest.map(|(_, name)| format!("; did you mean `{name}`?"))
}

/// Names the header of vxcc's that declares `name`.
pub fn header(name: &str, options: &Options) -> Option<String> {
    let library = options.dialect.rules().library;
    let usual = USUAL_HEADERS
        .into_iter()
        .filter_map(|header| Some((header, library.header(header)?.text)));

    let mut headers = usual.chain(options.other_headers.iter().copied());
    let (header, _) = headers.find(|(_, text)| declares(text, name, library))?;
    Some(format!("; add `#include <{header}>`"))
}

/// vxcc's headers are plain enough that a name outside comments and round brackets is declared.
fn declares(header: &str, name: &str, library: Library) -> bool {
    let mut code = String::new();
    for piece in header.split("*/") {
        code += piece.split("/*").next().unwrap_or_default();
    }

    let is_in_a_name = |sign: char| sign.is_ascii_alphanumeric() || sign == '_';
    let mut depth = 0;
    for line in code.lines() {
        if let Some(included) = line.strip_prefix("#include <") {
            let included = library.header(included.trim_end().trim_end_matches('>'));
            if included.is_some_and(|file| declares(file.text, name, library)) {
                return true;
            }
        } else if let Some(definition) = line.strip_prefix("#define ") {
            if definition.split(|sign| !is_in_a_name(sign)).next() == Some(name) {
                return true;
            }
        } else if !line.starts_with('#') {
            for piece in line.split_inclusive(|sign| !is_in_a_name(sign)) {
                if depth == 0 && piece.trim_end_matches(|sign| !is_in_a_name(sign)) == name {
                    return true;
                }
                depth += i32::from(piece.ends_with('(')) - i32::from(piece.ends_with(')'));
            }
        }
    }
    false
}
