//! minifb 0.29 reports no Alt key on Windows, and keeps Alt-F4 from closing the window.

const VK_MENU: i32 = 0x12;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetKeyState(key: i32) -> i16;
}

/// As it was when the key event that is being handled happened.
pub fn is_alt_down() -> bool {
    GetKeyState(VK_MENU) < 0
}
