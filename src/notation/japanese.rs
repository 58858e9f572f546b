//! Japanese move notation.
