//! The keys that type a character, whose meaning X11 leaves to the keyboard's layout.

use minifb::Key;

use crate::system::x11::RawKey;
use crate::window::controls::KeyEvent;

/// X11's symbols for keys that type nothing, such as arrows. These are the same in every layout.
const FUNCTION_KEYSYMS: std::ops::RangeInclusive<u32> = 0xFF00..=0xFFFF;

/// Neighbouring keys of a US keyboard.
struct Row {
    first_keycode: u32,
    characters: &'static [u8],
    keys: &'static [Key],
}

#[rustfmt::skip]
const ROWS: &[Row] = {
    use Key::*;
    &[
        Row {
            first_keycode: 10,
            characters: b"1234567890-=",
            keys: &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal],
        },
        Row {
            first_keycode: 24,
            characters: b"qwertyuiop[]",
            keys: &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket],
        },
        Row {
            first_keycode: 38,
            characters: b"asdfghjkl;'`",
            keys: &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote],
        },
        Row {
            first_keycode: 51,
            characters: b"\\zxcvbnm,./",
            keys: &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash],
        },
    ]
};

pub fn types_a_character(key: Key) -> bool {
    ROWS.iter().any(|row| row.keys.contains(&key))
}

/// None for a key that minifb gets right by itself, or that has no name.
pub fn translate(raw: &RawKey) -> Option<KeyEvent> {
    if FUNCTION_KEYSYMS.contains(&raw.keysym) {
        return None;
    }
    let mut by_character = None;
    let mut by_place = None;
    for row in ROWS {
        for (index, (&key, &character)) in row.keys.iter().zip(row.characters).enumerate() {
            if raw.keysym == u32::from(character) {
                by_character = Some(key);
            }
            if raw.keycode == row.first_keycode + index as u32 {
                by_place = Some(key);
            }
        }
    }
    Some(KeyEvent {
        fallback: by_place,
        ..KeyEvent::new(by_character.or(by_place)?, raw.down)
    })
}
