//! The moves of a node: which to skip, how deep to search each, and what to learn from them.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::exchange::wins_at_least;
use super::history::Arrival;
use super::node::Node;
use super::picker::{Picker, checks_directly};
use super::table::Entry;
use super::value::{self, INFINITE, Value};
use super::{Bound, Searcher};
use crate::position::Position;
use crate::types::Move;

/// Reductions are summed in this fraction of a ply.
const PLY: i32 = 1024;

/// A move about to be searched.
struct Candidate {
    mv: Move,
    /// 1 for the node's first move.
    number: i32,
    captures: bool,
    history: i32,
    /// What its lateness alone would take off the depth, in [`PLY`] units.
    base_reduction: i32,
}

/// The reduction of the move of this `number`, in [`PLY`] units.
#[inline]
fn base_reduction(depth: i32, number: i32) -> i32 {
    static SCALED_LOGS: LazyLock<[i32; 128]> =
        LazyLock::new(|| std::array::from_fn(|n| (21.0 * (n.max(1) as f64).ln()) as i32));
    let scaled_log = |n: i32| SCALED_LOGS[n.clamp(0, 127) as usize];
    PLY / 2 + scaled_log(depth) * scaled_log(number)
}

/// The whole plies to take off a late quiet move at the root.
pub(super) fn root_reduction(depth: i32, number: i32) -> i32 {
    (base_reduction(depth, number) / PLY - 1).max(0)
}

impl Searcher<'_> {
    pub(super) fn search_moves<const PV: bool>(&mut self, node: &Node) -> Value {
        let &Node { position, ply, depth, mut alpha, beta, .. } = node;
        let table_move = node.entry.and_then(|entry| entry.mv);
        let mut picker = Picker::new(table_move, self.frames[ply].killer, self.frames[ply].recent);
        let (mut best_value, mut best_move) = (-INFINITE, None);
        let mut failures = ArrayVec::<Move, 32>::new();
        let mut number = 0;

        while let Some(mv) = picker.next(position, self.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node, mv, number);
            // Nothing is pruned until some move has avoided a loss.
            if best_value > -value::WINNING {
                if number >= (4 + depth * depth) * (2 + i32::from(node.improving)) {
                    picker.skip_quiets();
                }
                if is_hopeless(node, &candidate, alpha) {
                    continue;
                }
            }
            let extension = match Some(mv) == table_move {
                true => match self.singular_extension::<PV>(node) {
                    ControlFlow::Continue(extension) => extension,
                    ControlFlow::Break(value) => return value,
                },
                false => 0,
            };

            let child = self.enter(position, mv, ply);
            let value = self.search_child::<PV>(node, &candidate, &child, alpha, depth - 1 + extension);
            self.leave();
            if self.is_aborted() {
                return 0;
            }
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
                if PV {
                    self.adopt_line(mv, ply);
                }
                if value >= beta {
                    break;
                }
            } else if !failures.is_full() {
                failures.push(mv);
            }
        }

        if node.excluded.is_some() {
            return if number == 0 { alpha } else { best_value };
        }
        let best_value = best_value.max(value::loss_in(ply));
        self.learn(node, best_value, best_move, &failures);
        best_value
    }

    #[inline]
    fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let position = node.position;
        let captures = position.piece_at(mv.to()).is_some();
        let history = if captures {
            self.history.capture_score(position, mv)
        } else {
            self.history.quiet_scores(position.side_to_move(), self.frames[node.ply].recent)(
                mv,
                Arrival::of(position, mv),
            )
        };
        Candidate { mv, number, captures, history, base_reduction: base_reduction(node.depth, number) }
    }

    /// Extends the table's move if no other comes near it. If another also beats beta, the node is
    /// settled with that value.
    #[inline]
    fn singular_extension<const PV: bool>(&mut self, node: &Node) -> ControlFlow<Value, i32> {
        let trusted = |entry: &Entry| {
            entry.depth >= node.depth - 3 && entry.bound != Bound::Upper && !value::is_decisive(entry.value)
        };
        let in_range = node.depth >= 6 && (node.ply as i32) < 2 * self.root_depth;
        let Some(entry) = node.entry.filter(|entry| in_range && trusted(entry)) else {
            return ControlFlow::Continue(0);
        };
        let bar = entry.value - 3 * node.depth;
        let others =
            Node { depth: (node.depth - 1) / 2, alpha: bar - 1, beta: bar, excluded: entry.mv, ..*node };
        let value = self.search_moves::<false>(&others);
        if value < bar {
            ControlFlow::Continue(
                1 + i32::from(!PV && value < bar - 60 && (node.ply as i32) < self.root_depth),
            )
        } else if !PV && value >= node.beta && !value::is_decisive(value) {
            ControlFlow::Break(value)
        } else {
            ControlFlow::Continue(-i32::from(entry.value >= node.beta || node.expects_cut))
        }
    }

    /// Tries to refute a late move cheaply, and searches it in full only if that fails.
    #[inline]
    fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        alpha: Value,
        depth: i32,
    ) -> Value {
        let ply = node.ply + 1;
        if !PV || candidate.number > 1 {
            let reduced = depth - reduction::<PV>(node, candidate, child).clamp(0, (depth - 1).max(0));
            let expects_cut = reduced < depth || !node.expects_cut;
            let mut value = -self.search::<false>(child, -alpha - 1, -alpha, reduced, ply, expects_cut);
            if value > alpha && reduced < depth {
                value = -self.search::<false>(child, -alpha - 1, -alpha, depth, ply, !node.expects_cut);
            }
            if !PV || value <= alpha {
                return value;
            }
        }
        -self.search::<true>(child, -node.beta, -alpha, depth, ply, false)
    }

    /// Updates the histories and the table with a node's result.
    fn learn(&mut self, node: &Node, value: Value, best_move: Option<Move>, failures: &[Move]) {
        let &Node { position, ply, depth, .. } = node;
        let is_quiet = |mv: Move| position.piece_at(mv.to()).is_none();
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if value >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        if let Some(best) = best_move {
            let (recent, bonus) = (self.frames[ply].recent, (170 * depth - 60).min(1500));
            self.history.reward(position, recent, best, bonus);
            // That a capture was best says nothing against the quiet moves.
            for &mv in failures.iter().filter(|&&mv| is_quiet(best) || !is_quiet(mv)) {
                self.history.reward(position, recent, mv, -bonus);
            }
            if is_quiet(best) {
                self.frames[ply].killer = best_move;
            }
        }
        let entry = Entry {
            mv: best_move,
            value,
            bound,
            depth,
            evaluation: node.raw_evaluation,
            was_pv: node.was_pv,
        };
        if let Some(evaluation) = node.evaluation
            && best_move.is_none_or(is_quiet)
            && entry.settles(evaluation)
            && !value::is_decisive(value)
        {
            self.history.correct(position, value - evaluation, depth);
        }
        self.context.table.store(position.key(), ply, entry);
    }
}

/// Whether a move is too unlikely to raise alpha to be worth making.
#[inline]
fn is_hopeless(node: &Node, candidate: &Candidate, alpha: Value) -> bool {
    let (position, mv) = (node.position, candidate.mv);
    if candidate.captures || checks_directly(position, mv) {
        return !wins_at_least(position, mv, -300 * node.depth);
    }
    let depth = (node.depth - 1 - candidate.base_reduction / PLY + candidate.history / 4000).max(0);
    let futile = depth < 8
        && !mv.promotes()
        && node.evaluation.is_some_and(|value| value + 160 + 140 * depth <= alpha);
    futile || candidate.history < -2500 * node.depth || !wins_at_least(position, mv, -50 * depth * depth)
}

/// The plies to take off a move's first search.
#[inline]
fn reduction<const PV: bool>(node: &Node, candidate: &Candidate, child: &Position) -> i32 {
    if node.depth < 2 || candidate.number == 1 {
        return 0;
    }
    let plies = i32::from(node.expects_cut) + i32::from(!node.improving)
        - i32::from(node.was_pv)
        - i32::from(candidate.captures)
        - i32::from(child.in_check());
    (candidate.base_reduction + PLY * plies - candidate.history / 6) / PLY
}
