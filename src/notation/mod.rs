//! Boards and moves as people read them.

pub(crate) mod board;
pub(crate) mod japanese;
