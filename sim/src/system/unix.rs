//! How a process ends.

use std::ffi::c_int;

/// Has `handler` called if anything, even a C library, calls `exit`.
pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: the handler is a plain function, which lives as long as the program.
    unsafe { libc::atexit(handler) };
}

/// Whether whoever started the program, such as `nohup`, asked for this signal to be ignored.
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only reads the old
    // one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
