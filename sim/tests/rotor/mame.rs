//! ROTOR on our CPU and on MAME's, instruction by instruction.
