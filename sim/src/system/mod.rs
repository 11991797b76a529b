//! What our libraries leave out, asked of the operating system directly. All of the program's
//! unsafe code is here.

#![allow(unsafe_code)]

#[cfg(target_os = "macos")]
pub mod macos;
#[cfg(unix)]
pub mod unix;
#[cfg(windows)]
pub mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
pub mod x11;
