//! vxcc through its library interface, running what it builds.

mod banks;
mod bios;
mod bounds;
mod costs;
mod debug_info;
mod diagnostics;
mod extensions;
mod first_release;
mod gcc6809;
mod host;
mod hostile;
mod ir_text;
mod linking;
mod objects;
mod outside;
mod passes;
mod programs;
mod random;
mod room;
mod snapshots;
mod support;
