//! The mate solver: can the side to move force mate by checks alone?

mod checks;
mod futile;
mod guess;
mod hands;
mod history;
mod line;
mod loops;
mod node;
mod posing;
mod problem;
mod prover;
mod search;
mod solve;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use posing::problem_in;
pub(crate) use prover::Prover;
pub(crate) use solve::{Goal, Progress, Request, Solution, Verdict, solve};
