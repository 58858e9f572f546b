//! What a search tells its caller.

use std::time::Duration;

use super::value::Value;
use crate::eval::CENTIPAWNS_PER_LOGIT;
use crate::types::Move;

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in which 600 means a 73% share of the points.
    Centipawns(i32),
    /// A forced win in this many plies.
    Win(u32),
    /// A forced loss in this many plies.
    Loss(u32),
}

impl Score {
    /// The expected share of the points, from 0 to 1.
    pub fn winning_chance(self) -> f64 {
        match self {
            Score::Centipawns(value) => {
                1.0 / (1.0 + (-f64::from(value) / f64::from(CENTIPAWNS_PER_LOGIT)).exp())
            }
            Score::Win(_) => 1.0,
            Score::Loss(_) => 0.0,
        }
    }
}

/// How the true score relates to a reported one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is this score.
    Exact,
    /// It is at least this score.
    Lower,
    /// It is at most this score.
    Upper,
}

/// One line of play that the search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The iteration that found it.
    pub depth: u32,
    /// The most plies that the search looked ahead.
    pub selective_depth: u32,
    /// 1 for the best line, 2 for the next, and so on.
    pub rank: usize,
    /// The line's worth to the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The moves made so far by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hash_permille: u32,
    /// The expected moves. Empty only when the game is over or can be declared.
    pub moves: Vec<Move>,
}

/// What the side to move should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Make this move.
    Play(Move),
    /// Claim the win: by the entering-king declaration, or because the opponent's king is exposed.
    Declare,
    /// Give up, having no legal move.
    Resign,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// What to do.
    pub action: Action,
    /// The opponent's expected reply, if there is one to ponder on.
    pub ponder: Option<Move>,
    /// The final lines, all exact, and at least one. The first belongs to `action`.
    pub lines: Vec<Report>,
}

/// A [`Report`] as a search knows it, without the statistics.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub depth: u32,
    pub selective_depth: u32,
    pub value: Value,
    pub bound: Bound,
    pub moves: Vec<Move>,
}

impl Line {
    /// An exact line that looked as far ahead as it is deep or long.
    pub fn exact(depth: u32, value: Value, moves: Vec<Move>) -> Line {
        Line { depth, selective_depth: depth.max(moves.len() as u32), value, bound: Bound::Exact, moves }
    }
}
