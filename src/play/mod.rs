//! Games in the terminal.
