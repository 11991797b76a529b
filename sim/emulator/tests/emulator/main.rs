//! The core, through its public interface.

mod cpu_vectors;
