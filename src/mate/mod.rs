//! The mate solver: can the side to move force mate by checks alone?

mod checks;
mod guess;
mod hands;
mod line;
mod loops;
mod node;
mod prover;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod value;

use std::collections::TryReserveError;
use std::time::Duration;

#[allow(unused_imports)]
pub(crate) use self::prover::Prover;
use self::search::Search;
use self::value::{UNLIMITED, Value};
use crate::game::Game;
use crate::search::Control;
use crate::types::Move;

/// A few milliseconds' work, which takes most detours out of a line.
const LEAST_SHORTENING_NODES: u64 = 20_000;

/// The mate solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The side to move mates by checks. This is one line, to its end.
    Mate(Vec<Move>),
    /// It is proved that no series of checks forces mate.
    NoMate,
    /// The search ended before it could tell.
    Unknown,
}

/// How hard to look for a quicker mate once one is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// For about as long as the proof took.
    AnyMate,
    /// Until there is none, or the time is up.
    ShortestMate,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub verdict: Verdict,
    /// Whether the line is proved to be best play by both sides.
    pub is_shortest: bool,
    pub nodes: u64,
}

/// Searches until it has an answer, `time` has passed or `control` stops it.
pub(crate) fn solve(
    game: &Game,
    hash_megabytes: usize,
    time: Option<Duration>,
    control: &Control,
) -> Result<Verdict, TryReserveError> {
    Ok(solve_for(Goal::AnyMate, game, hash_megabytes, time, control)?.verdict)
}

/// [`solve`], with a choice of goal and more to tell.
pub(crate) fn solve_for(
    goal: Goal,
    game: &Game,
    hash_megabytes: usize,
    time: Option<Duration>,
    control: &Control,
) -> Result<Solution, TryReserveError> {
    let mut search = Search::new(hash_megabytes.saturating_mul(1 << 20))?;
    search.begin(game);
    let poll = &mut |_: &Search| {
        let elapsed = control.turn().map(|(start, _)| start.elapsed());
        control.is_stopped() || time.zip(elapsed).is_some_and(|(time, elapsed)| elapsed >= time)
    };
    let (verdict, is_shortest) = match search.run(game.position(), UNLIMITED, u64::MAX, poll) {
        Some((Value::Mate { plies, .. }, _)) => {
            let effort = match goal {
                Goal::AnyMate => LEAST_SHORTENING_NODES + search.nodes,
                Goal::ShortestMate => u64::MAX,
            };
            line::find(&mut search, game.position(), plies, effort, poll)
                .map_or((Verdict::Unknown, false), |line| (Verdict::Mate(line.moves), line.is_shortest))
        }
        Some(_) => (Verdict::NoMate, false),
        None => (Verdict::Unknown, false),
    };
    Ok(Solution { verdict, is_shortest, nodes: search.nodes })
}
