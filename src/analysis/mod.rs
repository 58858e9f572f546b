//! The engine's opinion of a position, and of every move of a game.

mod analyst;
mod annotate;
mod examiner;
pub(crate) mod json;
mod review;
mod second_look;
mod statistics;
mod stop;
pub(crate) mod text;

pub(crate) use analyst::{Analyst, Effort, Progress, Subject};
pub(crate) use annotate::annotate;
pub(crate) use review::{Assessment, Judgement, Notation, Review, Verdict};
pub(crate) use statistics::Players;
pub(crate) use stop::Stop;
