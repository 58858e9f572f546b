//! Boards and moves as people read and write them.

pub(crate) mod board;
pub(crate) mod japanese;
pub(crate) mod tokens;
pub(crate) mod typed;
pub(crate) mod written;
