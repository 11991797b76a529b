//! The cartridges' rules, checked on the built ROMs.

mod labyrinth;
mod long_play;
mod music;
mod numeris;
mod rotor;
mod sizes;
mod timewaste;
