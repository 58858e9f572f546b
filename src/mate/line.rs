//! From a proof to one line of play.
//!
//! A proof bounds the length of the mate only from above. Searches with a tighter limit then look
//! for quicker checks, which also shows which defence really lasts longest.

use super::search::{Poll, Search};
use super::value::{Plies, Value};
use crate::position::Position;
use crate::types::Move;

/// Each attempt at a quicker mate may take this fraction of the effort, so that the first few,
/// which are the hardest, leave some for the end of the line.
const ATTEMPTS: u64 = 8;

pub(super) struct Line {
    pub moves: Vec<Move>,
    /// Whether it is proved that the attacker cannot mate sooner, nor the defender last longer.
    pub is_shortest: bool,
    /// Whether it is proved that the defender cannot last longer.
    pub is_longest: bool,
}

/// A position of the line, from which the attacker mates in at most `plies`.
struct Step {
    position: Position,
    plies: Plies,
    mv: Option<Move>,
    is_exact: bool,
}

/// The line of a mate that is proved within `plies`, shortened for about `effort` nodes. `None` if
/// the search is stopped while it proves again a part that the table has lost.
pub(super) fn find(
    search: &mut Search,
    root: &Position,
    plies: Plies,
    effort: u64,
    poll: Poll,
) -> Option<Line> {
    let last_node = search.nodes.saturating_add(effort);
    let mut steps: Vec<Step> = Vec::new();
    let (mut position, mut bound) = (root.clone(), plies);
    loop {
        let is_stopped = poll(search);
        let effort_left = if is_stopped { 0 } else { last_node.saturating_sub(search.nodes) };
        let step = best_step(search, position, bound, effort_left.min(effort / ATTEMPTS), poll)?;
        if step.plies < bound
            && !is_stopped
            && (effort == 0 || effort_left > 0)
            && let Some(previous) = steps.pop()
        {
            // The previous move was chosen for a length that no longer holds.
            (position, bound) = (previous.position, previous.plies);
            continue;
        }
        let Some(mv) = step.mv else { break };
        (position, bound) = (step.position.after(mv), step.plies - 1);
        if let Some(earlier) = steps.iter().position(|other| other.position.key() == step.position.key()) {
            steps.truncate(earlier);
        }
        steps.push(step);
    }
    let is_shortest = steps.iter().all(|step| step.is_exact);
    let is_longest = usize::from(steps[0].plies) == steps.len();
    Some(Line { moves: steps.iter().filter_map(|step| step.mv).collect(), is_shortest, is_longest })
}

fn best_step(search: &mut Search, position: Position, bound: Plies, effort: u64, poll: Poll) -> Option<Step> {
    let (Value::Mate { plies, .. }, mv) = search.run(&position, bound, u64::MAX, poll)? else { return None };
    let mut step = Step { position, plies, mv, is_exact: true };
    // Against a mate in two plies every defence is as good as another.
    while step.plies > 2 {
        match search.run(&step.position, step.plies - 2, effort, poll) {
            Some((Value::Mate { plies, .. }, mv)) => (step.plies, step.mv) = (plies, mv),
            Some((_, longest_defence)) if step.plies.is_multiple_of(2) => {
                return Some(Step { mv: longest_defence, ..step });
            }
            Some(_) => break,
            None => return Some(Step { is_exact: false, ..step }),
        }
    }
    Some(step)
}
