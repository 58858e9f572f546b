//! Drawing a position as text.
