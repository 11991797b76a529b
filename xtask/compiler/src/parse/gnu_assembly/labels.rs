//! The labels that a file's GNU assembly defines.
//!
//! gcc assembles each file by itself, so two files may both have a `loop:`. Here they all become
//! one text, in which the later file's label gets a number. A label may be used before the
//! statement that defines it, so they are all found before the file is parsed.

use super::template::{code_of, label_of};
use super::{strings_of, text_of};
use crate::ir::{AssemblyLine, Module, is_in_word};
use crate::preprocess::Token;
use crate::sorted::SortedSet;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Labels {
    /// From each as it is written, to its name in the program.
    names: HashMap<String, String>,
    /// By their names in the program, those that code outside their own statement may use.
    shared: HashSet<String>,
}

impl Labels {
    pub fn of_file(tokens: &[Token], module: &mut Module) -> Labels {
        let mut defined = Vec::new();
        let mut exported = HashSet::new();
        let mut used_outside = HashSet::new();

        for text in templates(tokens) {
            let lines: Vec<_> = text.lines().map(code_of).collect();
            let own: HashSet<_> = lines.iter().filter_map(|code| label_of(code)).collect();
            defined.extend(own.iter().map(|&label| label.to_owned()));

            for code in lines {
                let words = code.split(|character| !is_in_word(character));
                if code.to_ascii_lowercase().starts_with(".globl") {
                    exported.extend(words.map(str::to_owned));
                    continue;
                }
                if code.contains("::") {
                    exported.extend(label_of(code).map(str::to_owned));
                }
                used_outside.extend(words.filter(|word| !own.contains(word)).map(str::to_owned));
            }
        }

        let mut labels = Labels::default();
        let defined = SortedSet::from_iter(defined);
        // The assembler keeps one `1$` apart from another.
        for written in defined.into_iter().filter(|label| !label.ends_with('$')) {
            // C may know one that starts with `_`.
            let is_global = exported.contains(&written) || written.starts_with('_');
            let name = if is_global {
                written.clone()
            } else {
                module.label_for_assembly(&written)
            };

            if is_global || used_outside.contains(&written) {
                labels.shared.insert(name.clone());
            }
            labels.names.insert(written, name);
        }
        labels
    }

    pub fn is_defined(&self, word: &str) -> bool {
        self.names.contains_key(word)
    }

    /// A word of the file's assembly, as the program is to have it.
    pub fn renamed<'a>(&'a self, word: &'a str) -> &'a str {
        self.names.get(word).map_or(word, String::as_str)
    }

    /// Whether the lines define a label that other code may use.
    pub fn any_is_shared(&self, lines: &[AssemblyLine]) -> bool {
        let mut labels = lines.iter().filter_map(AssemblyLine::label);
        labels.any(|label| self.shared.contains(label))
    }
}

/// The text of each `asm(...)`.
fn templates(tokens: &[Token]) -> Vec<String> {
    let mut templates = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        if token.is("asm")
            && let Some((strings, _)) = strings_of(&tokens[position..])
        {
            templates.push(text_of(strings));
        }
    }
    templates
}
