//! What ends a search: its limits, and another thread.

mod control;

use std::time::Duration;

pub use control::Control;

use crate::types::Move;

/// When a search ends. It stops at the first limit that it meets; with none, only when it is
/// [stopped](crate::Control::stop) or has nothing left to find.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration to run.
    pub depth: Option<u32>,
    /// The number of moves to make, over all threads.
    pub nodes: Option<u64>,
    /// A fixed time to think.
    pub move_time: Option<Duration>,
    /// The clock of the side to move, from which the engine takes a share.
    pub clock: Option<Clock>,
    /// The only moves to consider. Illegal ones are ignored; if none is left, all are considered.
    pub search_moves: Vec<Move>,
}

impl Limits {
    /// Search to this depth.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// Search this many nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Search for this long.
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }
}

/// One side's clock, in milliseconds. A move may take the sum of the three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The main time, without this move's increment. It may be negative.
    pub remaining_ms: i64,
    /// Added for each move, this one included.
    pub increment_ms: i64,
    /// Allowed for each move once the main time has run out.
    pub byoyomi_ms: i64,
}
