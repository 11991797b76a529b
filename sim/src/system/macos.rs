//! minifb 0.29 never reports lost focus on macOS, so this asks the window itself.

use std::ffi::{c_char, c_void};

use minifb::Window;

#[link(name = "objc")]
unsafe extern "C" {
    fn sel_registerName(name: *const c_char) -> *const c_void;
    /// Declared as for a method with no arguments that returns a `BOOL`.
    fn objc_msgSend(receiver: *mut c_void, selector: *const c_void) -> i8;
}

pub fn has_focus(window: &Window) -> bool {
    // SAFETY: minifb's handle is an `NSWindow`, whose `isKeyWindow` has the declared form. A
    // `Window` cannot leave the main thread, and the caller asks only while it is open.
    unsafe {
        let selector = sel_registerName(c"isKeyWindow".as_ptr());
        objc_msgSend(window.get_window_handle(), selector) != 0
    }
}
