//! How tightly each binary operator binds, for both `#if` and the parser of C.

/// The precedence of `||`. Reading operators from this one up reads them all.
pub const WEAKEST: u8 = 1;

/// Higher binds tighter. `None` for a token that is no binary operator.
pub fn of(operator: &str) -> Option<u8> {
    let precedence = match operator {
        "||" => WEAKEST,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => return None,
    };
    Some(precedence)
}
