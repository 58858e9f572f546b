//! A node of the principal variation search, up to its moves: the ways to settle it without them.

use super::exchange::wins_at_least;
use super::odds::ln;
use super::picker::Picker;
use super::quiescence::refined;
use super::table::Entry;
use super::tuning::{PLY, weighted};
use super::value::{self, Value};
use super::{Bound, Searcher};
use crate::position::Position;
use crate::types::Move;

/// How much shallower than its node the search of a probable cut is.
const PROBCUT_REDUCTION: i32 = 4;

/// A position about to have its moves searched.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    /// Whether a fail high is expected.
    pub expects_cut: bool,
    /// The table's entry. Its move, if any, is legal.
    pub entry: Option<Entry>,
    /// Whether the position is or has been on a principal variation.
    pub was_pv: bool,
    /// The static evaluation, before and after correction. `None` in check.
    pub raw_evaluation: Option<Value>,
    pub evaluation: Option<Value>,
    /// Whether the evaluation has risen since our last move.
    pub improving: bool,
    /// A move to leave out, to learn whether any other is as good.
    pub excluded: Option<Move>,
}

impl Node<'_> {
    #[inline]
    pub fn table_move(&self) -> Option<Move> {
        self.entry?.mv
    }

    #[inline]
    pub fn captures(&self, mv: Move) -> bool {
        self.position.piece_at(mv.to()).is_some()
    }

    /// What the table is to hold for a search of this node.
    #[inline]
    pub fn result(&self, mv: Option<Move>, value: Value, bound: Bound) -> Entry {
        Entry { mv, value, bound, depth: self.depth, evaluation: self.raw_evaluation, was_pv: self.was_pv }
    }
}

impl Searcher<'_> {
    /// Fail-soft alpha-beta. Outside the principal variation, `beta` is `alpha + 1`.
    pub(super) fn search<const PV: bool>(
        &mut self,
        position: &Position,
        alpha: Value,
        beta: Value,
        depth: i32,
        ply: usize,
        expects_cut: bool,
    ) -> Value {
        if depth <= 0 {
            return self.quiescence::<PV>(position, alpha, beta, ply);
        }
        if let Some(value) = self.ending(position, ply) {
            return value;
        }
        // No mate from here can be quicker than one already found.
        let (alpha, beta) = (alpha.max(value::loss_in(ply)), beta.min(value::win_in(ply + 1)));
        if alpha >= beta {
            return alpha;
        }

        let entry = self.context.table.probe(position.key(), ply);
        let is_enough =
            |entry: &Entry| entry.depth >= depth + i32::from(entry.value >= beta) && entry.settles(beta);
        if let Some(entry) = entry.filter(|entry| !PV && is_enough(entry)) {
            self.learn_from_table_cut(position, entry, beta, depth, ply);
            return entry.value;
        }

        let mut node = self.node(position, (alpha, beta), depth, ply, entry);
        (node.expects_cut, node.was_pv) = (expects_cut, node.was_pv || PV);
        self.learn_from_evaluation(&node);
        node.depth += self.hindsight(&node);
        if !PV && let Some(value) = self.prune_whole_node(&node) {
            return value;
        }
        node.improving |= node.evaluation.is_some_and(|evaluation| evaluation >= beta);
        // Without a move from the table the ordering is poor; a shallower search will supply one.
        if (PV || expects_cut) && node.depth >= 5 && node.table_move().is_none() {
            node.depth -= 1;
        }
        self.search_moves::<PV>(&node)
    }

    /// Evaluates a position, and gathers what its moves will need to know.
    #[inline(always)]
    pub(super) fn node<'p>(
        &mut self,
        position: &'p Position,
        (alpha, beta): (Value, Value),
        depth: i32,
        ply: usize,
        entry: Option<Entry>,
    ) -> Node<'p> {
        let known = entry.and_then(|entry| entry.evaluation);
        let (raw_evaluation, evaluation) =
            (!position.in_check()).then(|| self.evaluate_and_correct(position, ply, known)).unzip();
        if entry.is_none() && raw_evaluation.is_some() {
            self.context.table.store(position.key(), ply, Entry::unsearched(raw_evaluation, ply));
        }
        let earlier = |plies| ply.checked_sub(plies).and_then(|ply| self.frames[ply].evaluation);
        let improving = evaluation > earlier(2).or_else(|| earlier(4));
        self.frames[ply].evaluation = evaluation;
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cuts = 0;
        Node {
            position,
            ply,
            depth,
            alpha,
            beta,
            expects_cut: false,
            entry: entry.map(|entry| Entry { mv: entry.mv.filter(|&mv| position.is_legal(mv)), ..entry }),
            was_pv: entry.is_some_and(|entry| entry.was_pv),
            raw_evaluation,
            evaluation,
            improving,
            excluded: None,
        }
    }

    /// How much the last move raised the evaluation for the side that made it.
    #[inline]
    pub(super) fn last_gain(&self, node: &Node) -> Option<Value> {
        Some(-node.evaluation? - self.frames[node.ply.checked_sub(1)?].evaluation?)
    }

    /// A ply back for a much reduced move that turns out well, and one more off if it turns out badly.
    #[inline]
    fn hindsight(&self, node: &Node) -> i32 {
        match (self.frames[node.ply].reduction, self.last_gain(node)) {
            (3.., Some(0..)) => 1,
            (2.., Some(..-180)) if node.depth >= 2 => -1,
            _ => 0,
        }
    }

    #[inline]
    fn prune_whole_node(&mut self, node: &Node) -> Option<Value> {
        if value::is_decisive(node.beta) {
            return None;
        }
        let by_evaluation = node.evaluation.and_then(|evaluation| {
            let estimate = refined(evaluation, node.entry);
            self.reverse_futility(node, estimate)
                .or_else(|| self.mate_on_first_visit(node))
                .or_else(|| self.razor(node, estimate))
                .or_else(|| self.null_move(node, evaluation))
                .or_else(|| self.probcut(node, evaluation))
        });
        by_evaluation.or_else(|| self.table_cut(node))
    }

    /// So likely to hold that the plies left are not worth searching.
    #[inline]
    fn reverse_futility(&self, node: &Node, estimate: Value) -> Option<Value> {
        let enough = self.tuning.sure_base + weighted(ln(node.depth), self.tuning.sure_by_depth);
        let applies = estimate >= node.beta && node.depth < 13 && !node.was_pv;
        (applies && self.odds_of_holding(node, estimate - node.beta) >= enough)
            .then_some((2 * estimate + node.beta) / 3)
    }

    /// Pruning would often skip the mating move.
    #[inline]
    fn mate_on_first_visit(&mut self, node: &Node) -> Option<Value> {
        let is_first = node.entry.is_none_or(|entry| entry.depth <= 0 && entry.mv.is_none());
        is_first.then(|| self.mate_at_once(node.position, node.ply))?
    }

    /// So far behind that only a capture could help.
    #[inline]
    fn razor(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let margin = self.tuning.razor_base + self.tuning.razor_per_depth_squared * node.depth * node.depth;
        (estimate + margin < node.alpha)
            .then(|| self.quiescence::<false>(node.position, node.alpha, node.beta, node.ply))
    }

    /// Still ahead after passing. Zugzwang hardly exists where pieces can be dropped.
    #[inline]
    fn null_move(&mut self, node: &Node, evaluation: Value) -> Option<Value> {
        let &Node { position, ply, depth, beta, .. } = node;
        let margin = self.tuning.null_margin - self.tuning.null_margin_per_depth * depth;
        if !node.expects_cut || evaluation < beta + margin || self.frames[ply].plies_since_pass == 0 {
            return None;
        }
        let reduction = (self.tuning.null_reduction + PLY * depth / 3) / PLY;
        let child = self.enter_pass(position, ply);
        let value = -self.search::<false>(&child, -beta, -beta + 1, depth - reduction, ply + 1, false);
        self.leave();
        (value >= beta).then_some(if value::is_decisive(value) { beta } else { value })
    }

    /// A capture that beats beta by far in a shallow search would beat it in a full one.
    fn probcut(&mut self, node: &Node, evaluation: Value) -> Option<Value> {
        let &Node { position, ply, depth, .. } = node;
        let bar = node.beta + self.tuning.probcut_margin;
        if depth < 3 || node.entry.is_some_and(|entry| entry.depth >= 0 && entry.value < bar) {
            return None;
        }
        let mut picker = Picker::new(node.table_move().filter(|&mv| node.captures(mv)));
        picker.skip_quiets();
        while let Some(mv) = picker.next(self, position, ply).filter(|_| !picker.reached_bad_captures()) {
            if !wins_at_least(position, mv, bar - evaluation) {
                continue;
            }
            let mut child = position.clone();
            self.enter(&mut child, mv, ply);
            let mut value = -self.quiescence::<false>(&child, -bar, -bar + 1, ply + 1);
            let depth = (depth - PROBCUT_REDUCTION).max(0);
            if value >= bar && depth > 0 {
                value = -self.search::<false>(&child, -bar, -bar + 1, depth, ply + 1, !node.expects_cut);
            }
            self.leave();
            if self.is_aborted() {
                return Some(0);
            } else if value >= bar {
                let entry = Entry { depth: depth + 1, ..node.result(Some(mv), value, Bound::Lower) };
                self.context.table.store(position.key(), ply, entry);
                return Some(if value::is_decisive(value) { value } else { value - (bar - node.beta) });
            }
        }
        None
    }

    /// The same, where the table already holds the shallow search.
    #[inline]
    fn table_cut(&self, node: &Node) -> Option<Value> {
        let (entry, bar) = (node.entry?, node.beta + self.tuning.table_cut_margin);
        let is_deep_enough = entry.depth >= node.depth - PROBCUT_REDUCTION;
        (is_deep_enough && entry.value >= bar && entry.settles(bar) && !value::is_decisive(entry.value))
            .then_some(bar)
    }
}
