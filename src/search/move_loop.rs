//! The moves of a node: which to skip, and how deep to search each.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::exchange::immediate_gain;
use super::node::Node;
use super::odds::{Candidate, NO_FLOOR, Verdict, ln};
use super::picker::Picker;
use super::table::Entry;
use super::tuning::{PLY, weighted};
use super::value::{self, INFINITE, Value};
use super::{Bound, Searcher};
use crate::position::Position;
use crate::types::Move;

impl Searcher<'_> {
    pub(super) fn search_moves<const PV: bool>(&mut self, node: &Node) -> Value {
        let &Node { position, ply, mut depth, mut alpha, beta, .. } = node;
        let mut picker = Picker::new(node.table_move());
        let (mut best_value, mut best_move) = (-INFINITE, None);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut number, mut has_skipped) = (0, false);
        if !PV && let Some(hope) = self.frontier_hope(node) {
            picker.keep_to_forcing();
            best_value = hope;
        }

        while let Some(mv) = picker.next(self, position, ply) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            // Judging the move hides the wait for its entry. But once one is skipped, so are most others.
            if !has_skipped {
                self.context.table.prefetch(position.key_after(mv));
            }
            // Nothing is pruned until some move has avoided a loss.
            let floor = if best_value > -value::WINNING { self.floor::<PV>(depth) } else { NO_FLOOR };
            let candidate = self.candidate(node, &picker, (mv, number), alpha, floor);
            if candidate.verdict != Verdict::Search {
                if candidate.verdict == Verdict::SkipQuiets && ply > 0 {
                    picker.skip_quiets();
                }
                best_value = best_value.max(self.hope_of_skipped(node, mv, alpha).unwrap_or(-INFINITE));
                has_skipped = true;
                continue;
            }
            let extension = match Some(mv) == node.table_move() {
                true => match self.singular_extension::<PV>(node) {
                    ControlFlow::Continue(extension) => extension,
                    ControlFlow::Break(value) => return value,
                },
                false => 0,
            };

            let value = self.search_move::<PV>(node, &candidate, (alpha, best_value), depth - 1 + extension);
            if self.is_aborted() {
                return 0;
            }
            self.learn_from_move(node, &candidate, value > alpha);
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
                if PV {
                    self.adopt_line(mv, ply);
                }
                if value >= beta {
                    self.frames[ply].cuts += 1;
                    break;
                }
                // With one good move in hand, a second is less likely.
                if (3..13).contains(&depth) && !value::is_decisive(value) {
                    depth -= 1;
                }
            } else if !failures.is_full() {
                failures.push(mv);
            }
        }

        if node.excluded.is_some() {
            return if number == 0 { alpha } else { best_value };
        }
        // A shallow search overstates by how much it beats beta.
        if best_value >= beta && !value::is_decisive(best_value) && !value::is_decisive(beta) {
            best_value = (best_value * depth + beta) / (depth + 1);
        }
        let best_value = best_value.max(value::loss_in(ply));
        self.learn(node, best_value, best_move, &failures);
        best_value
    }

    /// The most that a calm move could give near the horizon, if that falls short of alpha.
    #[inline]
    fn frontier_hope(&self, node: &Node) -> Option<Value> {
        let hope =
            node.evaluation? + self.tuning.frontier_base + self.tuning.frontier_per_depth * (node.depth - 1);
        (node.depth <= 4 && hope <= node.alpha && node.table_move().is_none()).then_some(hope)
    }

    /// The odds below which a move is not worth making.
    #[inline]
    fn floor<const PV: bool>(&self, depth: i32) -> i32 {
        -self.tuning.doubt_base - self.tuning.doubt_per_depth * depth - self.tuning.doubt_pv * i32::from(PV)
    }

    /// The most that a skipped move is taken to give, if that falls short of alpha.
    #[inline]
    fn hope_of_skipped(&self, node: &Node, mv: Move, alpha: Value) -> Option<Value> {
        Some(node.evaluation? + self.tuning.skipped_hope + immediate_gain(node.position, mv))
            .filter(|&hope| hope <= alpha)
    }

    /// Extends the table's move if no other comes near it. If another also beats beta, the node is
    /// settled with that value.
    #[inline]
    fn singular_extension<const PV: bool>(&mut self, node: &Node) -> ControlFlow<Value, i32> {
        let trusted = |entry: &Entry| {
            entry.depth >= node.depth - 3 && entry.bound != Bound::Upper && !value::is_decisive(entry.value)
        };
        let in_range = node.depth >= 6 && (1..2 * self.root_depth).contains(&(node.ply as i32));
        let Some(entry) = node.entry.filter(|entry| in_range && trusted(entry)) else {
            return ControlFlow::Continue(0);
        };
        let bar = entry.value - weighted(node.depth, self.tuning.singular_margin);
        let others =
            Node { depth: (node.depth - 1) / 2, alpha: bar - 1, beta: bar, excluded: entry.mv, ..*node };
        let value = self.search_moves::<false>(&others);
        if value < bar {
            let margins = [self.tuning.double_extension_margin, self.tuning.triple_extension_margin];
            let may_stack = !PV && (node.ply as i32) < self.root_depth;
            ControlFlow::Continue(
                1 + margins.iter().filter(|&margin| may_stack && value < bar - margin).count() as i32,
            )
        } else if !PV && value >= node.beta && !value::is_decisive(value) {
            ControlFlow::Break(value)
        } else {
            ControlFlow::Continue(if entry.value >= node.beta || node.expects_cut { -2 } else { 0 })
        }
    }

    /// Makes a move. Tries to refute a late one cheaply, and searches it to `depth` only if that fails.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        (alpha, best_value): (Value, Value),
        mut depth: i32,
    ) -> Value {
        let (mut child, ply) = (node.position.clone(), node.ply + 1);
        self.enter(&mut child, candidate.mv, node.ply);
        self.frames[ply].number = candidate.number;
        let scout = |searcher: &mut Self, depth, expects_cut| {
            -searcher.search::<false>(&child, -alpha - 1, -alpha, depth, ply, expects_cut)
        };
        let mut value = INFINITE;
        if node.depth >= 2 && candidate.number > 1 {
            let reduced = (depth - self.reduction::<PV>(node, candidate, &child)).clamp(1, depth.max(1));
            self.frames[ply].reduction = depth - reduced;
            value = scout(self, reduced, true);
            self.frames[ply].reduction = 0;
            if value > alpha && reduced < depth {
                depth += i32::from(value > best_value + self.tuning.deeper_margin && node.ply > 0);
                value = scout(self, depth, !node.expects_cut);
            }
        } else if !PV || candidate.number > 1 {
            value = scout(self, depth, !node.expects_cut);
        }
        if PV && value > alpha {
            value = -self.search::<true>(&child, -node.beta, -alpha, depth, ply, false);
        }
        self.leave();
        if PV && node.ply == 0 && !self.proofs.is_empty() {
            self.by_proofs(candidate.mv, value)
        } else {
            value
        }
    }

    /// The plies to take off a late move's first search.
    #[inline]
    fn reduction<const PV: bool>(&self, node: &Node, candidate: &Candidate, child: &Position) -> i32 {
        let tuning = &self.tuning;
        let terms = [
            (node.expects_cut, tuning.reduction_expecting_cut),
            (node.expects_cut && node.table_move().is_none(), tuning.reduction_without_table_move),
            (node.table_move().is_some_and(|mv| node.captures(mv)), tuning.reduction_under_table_capture),
            (self.frames[node.ply + 1].cuts > 2, tuning.reduction_after_cuts),
            (node.was_pv, -tuning.relief_was_pv),
            (PV, -tuning.relief_pv),
            (child.in_check(), -tuning.relief_check),
        ];
        let sum: i32 = terms.into_iter().map(|(applies, term)| i32::from(applies) * term).sum();
        let slope = tuning.reduction_by_odds + weighted(ln(node.depth), tuning.reduction_by_odds_and_depth);
        (sum + weighted(tuning.unreduced_odds - candidate.merit, slope)) / PLY
    }
}
