//! The `info` lines of a search and of the mate solver.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use super::output::Output;
use crate::mate::Progress;
use crate::search::{Bound, Report, Score};
use crate::types::Move;

/// Prints as an `info` line.
pub(super) struct Info<'a> {
    pub report: &'a Report,
    /// For the fuseki GUI. Other hosts do not know the word.
    pub with_winrate: bool,
}

impl fmt::Display for Info<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Info { report, with_winrate } = *self;
        write!(f, "info depth {} seldepth {} multipv {}", report.depth, report.selective_depth, report.rank)?;
        match report.score {
            Score::Centipawns(value) => write!(f, " score cp {value}")?,
            Score::Win(plies) => write!(f, " score mate {plies}")?,
            // The sign stays on a zero, since hosts read `mate 0` as a win.
            Score::Loss(plies) => write!(f, " score mate -{plies}")?,
        }
        f.write_str(match report.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        })?;
        if with_winrate {
            write!(f, " winrate {:.3}", report.score.winning_chance())?;
        }
        write_tail(f, report.nodes, report.hash_permille, report.elapsed, &report.moves)
    }
}

/// Prints as an `info` line, which has a score once there is a mate.
pub(super) struct MateInfo<'a>(pub &'a Progress);

impl fmt::Display for MateInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The line being searched can have thousands of moves, and only its start holds still.
        const MOVES_SHOWN: usize = 30;
        let MateInfo(progress) = self;
        let mut moves = &progress.moves[..];
        write!(f, "info depth {}", moves.len())?;
        if progress.is_mate {
            write!(f, " score mate {}", moves.len())?;
        } else {
            moves = &moves[..moves.len().min(MOVES_SHOWN)];
        }
        write_tail(f, progress.nodes, progress.hash_permille, progress.elapsed, moves)
    }
}

fn write_tail(
    f: &mut fmt::Formatter<'_>,
    nodes: u64,
    permille: u32,
    elapsed: Duration,
    moves: &[Move],
) -> fmt::Result {
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    write!(f, " nodes {nodes} nps {speed} hashfull {permille} time {}", elapsed.as_millis())?;
    for (index, mv) in moves.iter().enumerate() {
        write!(f, "{} {mv}", if index == 0 { " pv" } else { "" })?;
    }
    Ok(())
}

/// Spaces out `info` lines. A report that comes too soon is kept until a newer one of its rank
/// replaces it, so a GUI is never left with an old line during a long iteration.
pub(super) struct Throttle {
    interval: Duration,
    next_update: Instant,
    waiting: BTreeMap<usize, String>,
}

impl Throttle {
    pub fn new(interval: Duration) -> Throttle {
        Throttle { interval, next_update: Instant::now(), waiting: BTreeMap::new() }
    }

    pub fn add(&mut self, rank: usize, line: String) {
        self.waiting.insert(rank, line);
    }

    /// When the waiting reports are to be sent, if there are any.
    pub fn due(&self) -> Option<Instant> {
        (!self.waiting.is_empty()).then_some(self.next_update)
    }

    pub fn send_if_due(&mut self, output: &mut Output) {
        let now = Instant::now();
        if self.due().is_some_and(|due| due <= now) {
            std::mem::take(&mut self.waiting).values().for_each(|line| output.send(line));
            self.next_update = now + self.interval;
        }
    }
}
