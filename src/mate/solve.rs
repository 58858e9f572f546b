//! One problem, from its proof to the best line that there is time for.

use std::time::Duration;

use super::line::{self, Line};
use super::node::Node;
use super::search::Search;
use super::value::{Plies, UNLIMITED, Value};
use crate::game::Game;
use crate::limits::Control;
use crate::position::Position;
use crate::types::Move;

/// The nodes between two reports of progress.
const NODES_PER_REPORT: u64 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub goal: Goal,
    pub hash_megabytes: usize,
    pub time: Option<Duration>,
}

/// How hard to look for a quicker mate once one is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// For a moment, or a part of the time that the proof took.
    AnyMate,
    /// Until there is none, or the time is up. Every defence counts.
    StrictlyShortest,
    /// The same, but without futile interpositions, as in the answer to a mate problem.
    ConventionallyShortest,
}

/// The mate solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The side to move mates by checks. This is one line, to its end.
    Mate(Vec<Move>),
    /// It is proved that no series of checks forces mate.
    NoMate,
    /// The search ended before it could tell.
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub verdict: Verdict,
    /// Whether the line is proved to be best play by both sides.
    pub is_shortest: bool,
    /// As it stood at the end.
    pub progress: Progress,
}

/// How a search stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// The best mate so far, or while there is none, the line being searched.
    pub moves: Vec<Move>,
    pub is_mate: bool,
    pub nodes: u64,
    pub hash_permille: u32,
    pub elapsed: Duration,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a hash table of {0} MB")]
pub(crate) struct OutOfMemory(usize);

/// Searches until it has an answer, the time has passed or `control` stops it.
pub(crate) fn solve(
    game: &Game,
    request: Request,
    control: &Control,
    on_progress: impl FnMut(&Progress),
) -> Result<Solution, OutOfMemory> {
    let Request { goal, hash_megabytes, time } = request;
    let search =
        &mut Search::new(hash_megabytes.saturating_mul(1 << 20)).or(Err(OutOfMemory(hash_megabytes)))?;
    search.begin(game);
    let mut watch = Watch { control, time, on_progress, is_proved: false, progress: Progress::default() };
    let root = game.position();

    let proof = search.run(&Node::new(root.clone()), UNLIMITED, u64::MAX, &mut |search| watch.poll(search));
    let mut best = None;
    if let Some((Value::Mate { plies, .. }, _)) = proof {
        watch.is_proved = true;
        let effort = shortening_nodes(search.nodes);
        best = line::find(search, root, plies, effort, &mut |search| watch.poll(search));
        if let Some(line) = &mut best {
            if goal == Goal::ConventionallyShortest {
                search.adopt_convention();
                line.is_shortest = false;
                // The proof that nothing is quicker may never end, so the whole line gets a share first.
                watch.improve(line, search, root, plies, effort);
            }
            if goal != Goal::AnyMate {
                watch.improve(line, search, root, plies, u64::MAX);
            }
        }
    }
    watch.update(search, best.as_ref());

    let is_shortest = best.as_ref().is_some_and(|line| line.is_shortest);
    let verdict = match best {
        Some(line) => Verdict::Mate(line.moves),
        None if proof.is_some_and(|(value, _)| value.is_won_by(false)) => Verdict::NoMate,
        None => Verdict::Unknown,
    };
    Ok(Solution { verdict, is_shortest, progress: watch.progress })
}

/// A few milliseconds' work takes most detours out of a line. A larger proof has more of them, but
/// nobody wants to wait as long again for the answer.
fn shortening_nodes(proof_nodes: u64) -> u64 {
    20_000 + proof_nodes.min(50_000) + proof_nodes / 8
}

/// Keeps the time, and tells the caller how the search stands.
struct Watch<'a, F> {
    control: &'a Control,
    time: Option<Duration>,
    on_progress: F,
    /// From then on, searches start anywhere along the line, and their paths mean nothing to the caller.
    is_proved: bool,
    progress: Progress,
}

impl<F: FnMut(&Progress)> Watch<'_, F> {
    fn elapsed(&self) -> Duration {
        self.control.turn().map_or(Duration::ZERO, |(start, _)| start.elapsed())
    }

    /// Whether the search must stop.
    fn poll(&mut self, search: &Search) -> bool {
        if search.nodes >= self.progress.nodes + NODES_PER_REPORT {
            self.report(search, None);
        }
        self.control.is_stopped() || self.time.is_some_and(|time| self.elapsed() >= time)
    }

    /// Replaces the line of a mate within `plies`, if a better one is found.
    fn improve(&mut self, line: &mut Line, search: &mut Search, root: &Position, plies: Plies, effort: u64) {
        if line.is_shortest {
            return;
        }
        self.report(search, Some(line));
        if let Some(other) = line::find(search, root, plies, effort, &mut |search| self.poll(search))
            && (other.is_shortest || other.is_longest && other.moves.len() < line.moves.len())
        {
            *line = other;
        }
    }

    fn report(&mut self, search: &Search, mate: Option<&Line>) {
        self.update(search, mate);
        (self.on_progress)(&self.progress);
    }

    fn update(&mut self, search: &Search, mate: Option<&Line>) {
        let elapsed = self.elapsed();
        let progress = &mut self.progress;
        match mate {
            Some(line) => (progress.moves, progress.is_mate) = (line.moves.clone(), true),
            None if progress.is_mate => {}
            None if self.is_proved => progress.moves.clear(),
            None => progress.moves = search.current_line().collect(),
        }
        (progress.nodes, progress.hash_permille, progress.elapsed) =
            (search.nodes, search.permille_full(), elapsed);
    }
}
