//! The cartridges' rules, checked on the built ROMs.

mod rotor;
