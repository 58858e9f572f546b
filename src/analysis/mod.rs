//! The engine's opinion of a position, and of every move of a game.

mod analyst;
pub(crate) mod json;
pub(crate) mod page;
mod review;
pub(crate) mod text;

pub(crate) use analyst::{Analyst, Effort, Subject};
pub(crate) use review::Notation;
