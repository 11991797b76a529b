//! The cartridges' rules, checked on the built ROMs.

mod labyrinth;
mod numeris;
mod rotor;
mod timewaste;
