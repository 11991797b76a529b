//! vxcc through its library interface, running what it builds.

mod bios;
mod diagnostics;
mod host;
mod hostile;
mod linking;
mod objects;
mod outside;
mod programs;
mod random;
