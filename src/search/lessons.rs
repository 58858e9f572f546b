//! What the histories, the policy and the table learn from a node.

use super::corrections::Likeness;
use super::node::Node;
use super::odds::{Candidate, ONE, chance};
use super::table::Entry;
use super::tuning::weighted;
use super::value::{self, Value};
use super::{Bound, Searcher};
use crate::position::Position;
use crate::types::Move;

impl Searcher<'_> {
    /// From a search of its moves. `failures` were tried and did not raise alpha.
    pub(super) fn learn(&mut self, node: &Node, value: Value, best_move: Option<Move>, failures: &[Move]) {
        let &Node { position, ply, depth, .. } = node;
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if value >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        if let Some(best) = best_move {
            let recent = self.frames[ply].recent;
            let malus = (self.tuning.malus_per_depth * depth - 200).clamp(0, self.tuning.malus_limit);
            self.history.reward(position, recent, best, self.bonus(depth));
            // That a capture was best says nothing against the quiet moves.
            for &mv in failures.iter().filter(|&&mv| !node.captures(best) || node.captures(mv)) {
                self.history.reward(position, recent, mv, -malus);
            }
            if !node.captures(best) {
                self.frames[ply].killer = best_move;
            }
            self.blame_first_choice(position, ply, malus / 2);
        } else {
            // The later it was tried, the more the order has to learn.
            let surprise = 1 + i32::from(self.frames[ply].number > 4) + i32::from(depth > 4);
            let bonus = weighted(self.bonus(depth) * surprise, self.tuning.refutation_bonus_weight);
            self.reward_last_move(position, ply, bonus);
        }
        let entry = node.result(best_move, value, bound);
        if let Some(evaluation) = node.evaluation
            && best_move.is_none_or(|mv| !node.captures(mv))
            && entry.settles(evaluation)
            && !value::is_decisive(value)
        {
            let tuning = &self.tuning;
            let error = (value - evaluation).clamp(-tuning.correction_limit, tuning.correction_limit);
            let step =
                weighted(error, tuning.correction_rate + tuning.correction_rate_per_depth * depth.min(8));
            self.history.corrections.add(Likeness::of(position, self.frames[ply].recent), step);
        }
        self.context.table.store(position.key(), ply, entry);
    }

    /// The policy learns by how much a quiet move did better or worse than its odds.
    #[inline(always)]
    pub(super) fn learn_from_move(&mut self, node: &Node, candidate: &Candidate, raised_alpha: bool) {
        let Some(signs) = &candidate.signs else { return };
        let surprise = ONE * i32::from(raised_alpha) - chance(candidate.odds);
        let rate = self.tuning.lesson_base + self.tuning.lesson_by_depth * node.depth.min(8) / 4;
        let step = (surprise * rate + ONE / 2).div_euclid(ONE);
        self.policy.nudge(self.trained_policy, signs, step);
    }

    /// A move that the table says refutes is as good as one found by search.
    #[inline]
    pub(super) fn learn_from_table_cut(
        &mut self,
        position: &Position,
        entry: Entry,
        beta: Value,
        depth: i32,
        ply: usize,
    ) {
        let is_quiet = |&mv: &Move| position.piece_at(mv.to()).is_none() && position.is_legal(mv);
        if let Some(mv) = entry.mv.filter(|mv| entry.value >= beta && is_quiet(mv)) {
            self.history.reward(position, self.frames[ply].recent, mv, self.bonus(depth));
            self.blame_first_choice(position, ply, self.bonus(depth));
        }
    }

    /// A quiet move that raises the evaluation here is likely to do so elsewhere.
    #[inline]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node) {
        if let (Some(mv), Some(gain)) = (self.frames[node.ply].last_quiet, self.last_gain(node)) {
            let bonus = (gain + 60).clamp(-200, 200) * self.tuning.evaluation_bonus;
            self.history.reward_anywhere(!node.position.side_to_move(), mv, bonus);
        }
    }

    #[inline]
    fn bonus(&self, depth: i32) -> i32 {
        (self.tuning.bonus_per_depth * depth - 50).min(self.tuning.bonus_limit)
    }

    /// The last move was refuted, though it came early in the order.
    #[inline]
    fn blame_first_choice(&mut self, position: &Position, ply: usize, malus: i32) {
        if self.frames[ply].number <= 2 {
            self.reward_last_move(position, ply, -malus);
        }
    }

    #[inline]
    fn reward_last_move(&mut self, position: &Position, ply: usize, bonus: i32) {
        if let Some(mv) = self.frames[ply].last_quiet {
            let (before, arrival) = (self.frames[ply - 1].recent, self.frames[ply].recent[0]);
            self.history.reward_quiet(!position.side_to_move(), before, mv, arrival, bonus);
        }
    }
}
