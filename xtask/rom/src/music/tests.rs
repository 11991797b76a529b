//! The errors of music files.
