//! `go perft`: a count that `stop` can cut short.

use rayon::prelude::*;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use crate::position::Position;
use crate::search::Control;
use crate::types::Move;

/// About as many sequences as one core counts in a few seconds.
const QUICK_COUNT: f64 = 2e9;

/// Whether the count looks short enough to wait for, going by the first two plies.
pub(super) fn is_quick(position: &Position, depth: u32) -> bool {
    (position.perft(2) as f64).powf(f64::from(depth) / 2.0) <= QUICK_COUNT
}

/// The count after each first move, or `None` if stopped. `depth` is at least 1.
pub(super) fn by_move(
    position: &Position,
    depth: u32,
    threads: usize,
    control: &Control,
) -> Result<Option<Vec<(Move, u64)>>, ThreadPoolBuildError> {
    let after = |mv| Some((mv, count(&position.after(mv), depth - 1, control)?));
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    Ok(pool.install(|| position.legal_moves().into_par_iter().map(after).collect()))
}

fn count(position: &Position, depth: u32, control: &Control) -> Option<u64> {
    match depth {
        _ if control.is_stopped() => None,
        ..=2 => Some(position.perft(depth)),
        _ => position.move_list().iter().map(|&mv| count(&position.after(mv), depth - 1, control)).sum(),
    }
}
