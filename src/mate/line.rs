//! From a proof to one line of play.
//!
//! A proof bounds the length of the mate only from above. Searches with a tighter limit then look
//! for quicker checks, which also shows which defence really lasts longest.

use super::node::{Edge, Node, defence_edge};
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
    node: Node,
    plies: Plies,
    mv: Option<Move>,
    is_exact: bool,
}

/// What the convention makes of the interposition that seemed to last longest.
enum Review {
    /// This defence lasts as long, and is not futile.
    Defence(Move),
    /// This one is not futile, and was not shown to be mated sooner.
    Likely(Move),
    /// Every defence is mated sooner than was thought.
    Shorter,
    /// Taking it mates, but later than against any other defence. So it is not futile after all.
    Prolongs(Move),
}

/// The line of a mate that is proved within `plies`, shortened for about `effort` nodes. `None` if
/// the search is stopped while it proves again a part that the table has lost, or, under the
/// convention, before it can tell what is futile.
pub(super) fn find(
    search: &mut Search,
    root: &Position,
    plies: Plies,
    effort: u64,
    poll: Poll,
) -> Option<Line> {
    let last_node = search.nodes.saturating_add(effort);
    let start = || (Node::new(root.clone()), plies);
    let mut steps: Vec<Step> = Vec::new();
    let (mut node, mut bound) = start();
    loop {
        let is_stopped = poll(search);
        let effort_left = if is_stopped { 0 } else { last_node.saturating_sub(search.nodes) };
        let attempt = effort_left.min(effort / ATTEMPTS);
        let mut step = best_step(search, node, bound, attempt, poll)?;
        if step.plies < bound
            && !is_stopped
            && let Some(previous) = steps.pop()
        {
            // The previous move was chosen for a length that no longer holds.
            (node, bound) = (previous.node, previous.plies);
            continue;
        }
        let Some(mut mv) = step.mv.filter(|_| step.plies > 0) else { break };
        let position = &step.node.position;
        if !search.problem().attacks(position) && defence_edge(search.problem(), position, mv) != Edge::Plain
        {
            match review(search, &step, attempt, poll)? {
                Review::Defence(defence) => mv = defence,
                Review::Likely(defence) => (mv, step.is_exact) = (defence, false),
                Review::Shorter => {
                    (node, bound) = (step.node, step.plies - 2);
                    continue;
                }
                Review::Prolongs(interposition) => {
                    search.count_as_real(position, interposition);
                    steps.clear();
                    (node, bound) = start();
                    continue;
                }
            }
        }
        step.mv = Some(mv);
        (node, bound) = (step.node.after(mv, Edge::Plain), step.plies - 1);
        if let Some(earlier) = steps.iter().position(|other| other.node.position.key() == position.key()) {
            steps.truncate(earlier);
        }
        steps.push(step);
    }
    let is_longest = steps.first().is_some_and(|first| usize::from(first.plies) == steps.len());
    let is_shortest = is_longest && steps.iter().all(|step| step.is_exact);
    Some(Line { moves: steps.iter().filter_map(|step| step.mv).collect(), is_shortest, is_longest })
}

fn best_step(search: &mut Search, node: Node, bound: Plies, effort: u64, poll: Poll) -> Option<Step> {
    let (Value::Mate { plies, .. }, mv) = search.run(&node, bound, u64::MAX, poll)? else { return None };
    let mut step = Step { node, plies, mv, is_exact: true };
    while step.plies >= 2 {
        match search.run(&step.node, step.plies - 2, effort, poll) {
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

/// Looks for a defence that lasts all of the step's plies without being futile. `None` if stopped.
fn review(search: &mut Search, step: &Step, effort: u64, poll: Poll) -> Option<Review> {
    let Step { node, plies, .. } = step;
    let edge = |mv| (mv, defence_edge(search.problem(), &node.position, mv));
    let mut defences = Vec::from_iter(node.position.legal_moves().into_iter().map(edge));
    defences.sort_by_key(|&(_, edge)| edge != Edge::Plain);
    let mut is_mated = |mv, edge: Edge, limit, effort| {
        Some(search.run(&node.after(mv, edge), edge.remainder(limit), effort, poll)?.0.is_won_by(true))
    };
    let mut review = Review::Shorter;
    for (mv, edge) in defences {
        if edge == Edge::Plain {
            match is_mated(mv, edge, plies - 2, effort) {
                Some(true) => {}
                Some(false) => return Some(Review::Defence(mv)),
                None => return Some(Review::Likely(mv)),
            }
        } else if !is_mated(mv, edge, plies - 2, u64::MAX)? {
            if is_mated(mv, Edge::Plain, *plies, u64::MAX)? {
                return Some(Review::Defence(mv));
            }
            review = Review::Prolongs(mv);
        }
    }
    Some(review)
}
