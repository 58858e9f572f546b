//! The configuration that every command reads.
