//! Turning bytes into text.
