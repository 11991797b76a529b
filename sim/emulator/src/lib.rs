//! A Vectrex core.
#![warn(missing_docs)]
pub mod cpu;
