//! Searching suspected mistakes again, deeper, before they are named.
//!
//! The first pass depends on the clock and on the threads' timing. The second does not: each suspect
//! gets one thread, an empty table and a count of nodes. So two runs that suspect a move agree on it.

use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

use super::examiner::Examiner;
use super::review::{Assessment, Review, Verdict};
use super::stop::Stop;
use crate::game::Game;
use crate::search::{Limits, Score};

/// Fixed, so that verdicts do not depend on the configured size.
pub(super) const HASH_MEGABYTES: usize = 32;
/// The loss of winning chance that makes a move suspect. It is well below that of an inaccuracy,
/// since the first pass may be far off.
const SUSPICIOUS_LOSS: f64 = 0.01;
/// The searches of so many later positions see further, and may refute a move that looked best.
const PLIES_OF_HINDSIGHT: usize = 2;

const NODE_FACTOR: u64 = 4;
const EXTRA_DEPTH: u32 = 3;
/// About `NODE_FACTOR` times what one thread searches in a millisecond.
const NODES_PER_MILLISECOND: u64 = 3000;

/// The limits for one thread that go deeper than `threads` do under `first`.
pub(super) fn limits(first: &Limits, threads: usize) -> Limits {
    let by_time =
        first.move_time.map(|time| time.as_millis() as u64 * NODES_PER_MILLISECOND * threads as u64);
    let by_nodes = first.nodes.map(|nodes| nodes.saturating_mul(NODE_FACTOR));
    Limits {
        nodes: by_time.into_iter().chain(by_nodes).min(),
        depth: first.depth.map(|depth| depth + EXTRA_DEPTH),
        ..Limits::default()
    }
}

/// The indices of the moves that deserve a second look.
pub(super) fn suspects(review: &Review) -> Vec<usize> {
    let is_suspect = |&index: &usize| {
        let (before, verdict) = (&review.assessments[index], &review.verdicts[index]);
        let mover = before.position.side_to_move();
        let chance = |assessment: &Assessment| assessment.score_for(mover).map(Score::winning_chance);
        let later = review.assessments[index + 1..].iter().take(PLIES_OF_HINDSIGHT);
        let loss =
            later.filter_map(|after| Some(chance(before)? - chance(after)?)).fold(verdict.loss(), f64::max);
        let had_choice = !before.position.is_placers_turn() && before.position.move_list().len() > 1;
        had_choice && (loss >= SUSPICIOUS_LOSS || verdict.lets_mate_slip())
    };
    (0..review.verdicts.len()).filter(is_suspect).collect()
}

/// Has the `examiners` share the suspects of `game`, and hands each finding to `on_finding`.
pub(super) fn examine(
    examiners: &mut [Examiner],
    game: &Game,
    suspects: &[usize],
    stop: &Stop,
    mut on_finding: impl FnMut(usize, Assessment, Verdict),
) {
    let queue = Mutex::new(suspects.iter().copied());
    let next = || queue.lock().expect("no thread panics").next().filter(|_| !stop.is_stopped());
    thread::scope(|scope| {
        let (sender, findings) = channel();
        for examiner in examiners.iter_mut().take(suspects.len()) {
            let sender = sender.clone();
            scope.spawn(move || {
                while let Some(index) = next() {
                    examiner.engine.new_game();
                    let so_far = game.truncated(index);
                    let assessment = examiner.assess(&so_far, stop, |_| {});
                    let verdict = examiner.judge(&so_far, &assessment.lines, game.moves()[index], stop);
                    // It fails only if the receiver has panicked.
                    let _ = sender.send((index, assessment, verdict.confirmed()));
                }
            });
        }
        drop(sender);
        for (index, assessment, verdict) in findings.into_iter().filter(|_| !stop.is_stopped()) {
            on_finding(index, assessment, verdict);
        }
    });
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_second_look_is_deeper_and_knows_no_clock() {
        let timed = Limits::move_time(Duration::from_millis(100));
        assert_eq!(limits(&timed, 2), Limits::nodes(600_000));
        assert_eq!(limits(&Limits { nodes: Some(500), ..timed }, 2), Limits::nodes(2000));
        assert_eq!(limits(&Limits::depth(5), 2), Limits::depth(8));
    }
}
