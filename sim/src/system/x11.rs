//! Mends for minifb 0.29 under X11: input methods, keyboard layouts and destroyed windows.

use std::ffi::c_int;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use minifb::Window;
use x11_dl::xlib::{self, Display, XErrorEvent, XEvent, Xlib};

static WINDOW_IS_GONE: AtomicBool = AtomicBool::new(false);

/// minifb crashes if the input method that `XMODIFIERS` names is not running. A game needs none.
///
/// This must be called before the program starts a thread.
pub fn disable_input_method() {
    // SAFETY: there is no other thread to read the environment meanwhile.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
}

/// Whether another program has destroyed the window.
pub fn window_is_gone() -> bool {
    WINDOW_IS_GONE.load(Ordering::Relaxed)
}

/// Xlib's own handler would end the program at the first error.
unsafe extern "C" fn on_error(_display: *mut Display, error: *mut XErrorEvent) -> c_int {
    // SAFETY: Xlib passes a valid event.
    let code = unsafe { (*error).error_code };
    if matches!(code, xlib::BadWindow | xlib::BadDrawable) {
        WINDOW_IS_GONE.store(true, Ordering::Relaxed);
    } else {
        crate::tell(format_args!("warning: the X server reports error {code}"));
    }
    0
}

/// A press or a release, as the X server has it.
pub struct RawKey {
    /// Where the key is on the keyboard.
    pub keycode: u32,
    /// What it types without Shift, in the first layout.
    pub keysym: u32,
    pub down: bool,
}

/// A second connection that listens to the window's keys. minifb passes on only those whose symbol
/// is on a US keyboard, and never says where a key is.
pub struct Connection {
    xlib: Xlib,
    display: *mut Display,
}

impl Connection {
    pub fn open(window: &Window) -> Option<Self> {
        let xlib = Xlib::open().ok()?;
        let id = window.get_window_handle() as xlib::Window;
        // SAFETY: null names the default display, and the result is checked before it is used.
        unsafe {
            let display = (xlib.XOpenDisplay)(ptr::null());
            if display.is_null() {
                return None;
            }
            (xlib.XSetErrorHandler)(Some(on_error));
            // Otherwise a held key repeats its release too.
            (xlib.XkbSetDetectableAutoRepeat)(display, xlib::True, ptr::null_mut());
            (xlib.XSelectInput)(display, id, xlib::KeyPressMask | xlib::KeyReleaseMask);
            (xlib.XSync)(display, xlib::False);
            Some(Connection { xlib, display })
        }
    }

    pub fn take_keys(&self) -> Vec<RawKey> {
        let mut keys = Vec::new();
        // SAFETY: the display is open, zeros are a valid event, and `key` is read only from events
        // of that kind.
        unsafe {
            while (self.xlib.XPending)(self.display) > 0 {
                let mut event: XEvent = std::mem::zeroed();
                (self.xlib.XNextEvent)(self.display, &mut event);
                match event.get_type() {
                    kind @ (xlib::KeyPress | xlib::KeyRelease) => keys.push(RawKey {
                        keycode: event.key.keycode,
                        keysym: (self.xlib.XLookupKeysym)(&mut event.key, 0) as u32,
                        down: kind == xlib::KeyPress,
                    }),
                    xlib::MappingNotify => {
                        (self.xlib.XRefreshKeyboardMapping)(&mut event.mapping);
                    }
                    _ => {}
                }
            }
        }
        keys
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
