//! The words that a program cannot use as names.

use crate::preprocess::Token;

/// Whether this is a name that is not a keyword.
pub fn is_identifier(token: &Token) -> bool {
    token.is_name() && !starts_declaration(&token.text) && !is_other_keyword(&token.text)
}

/// Whether a declaration can start with this keyword.
pub fn starts_declaration(word: &str) -> bool {
    match word {
        _ if is_type_word(word) => true,
        // These are known only so that they can be refused clearly.
        "float" | "double" => true,
        "struct" | "union" | "enum" => true,
        "const" | "volatile" | "restrict" | "__attribute__" => true,
        "typedef" | "extern" | "static" | "auto" | "register" => true,
        "inline" | "_Noreturn" => true,
        // CMOC's own.
        "interrupt" | "__norts__" | "__gcccall" | "_CMOC_fpir_" => true,
        _ => false,
    }
}

/// Whether this is one of the words that make up a basic type, such as `unsigned long int`.
pub fn is_type_word(word: &str) -> bool {
    matches!(
        word,
        "void" | "_Bool" | "char" | "short" | "int" | "long" | "signed" | "unsigned"
    )
}

fn is_other_keyword(word: &str) -> bool {
    match word {
        "if" | "else" | "switch" | "case" | "default" => true,
        "while" | "do" | "for" => true,
        "break" | "continue" | "goto" | "return" => true,
        "sizeof" | "_Static_assert" => true,
        // CMOC's own.
        "asm" => true,
        _ => false,
    }
}
