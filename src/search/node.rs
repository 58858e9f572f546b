//! A node of the principal variation search, up to its moves: the ways to settle it without them.

use super::Searcher;
use super::history::Arrival;
use super::quiescence::refined;
use super::table::Entry;
use super::value::{self, Value};
use crate::position::Position;
use crate::types::Move;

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
        if let Some(entry) = entry.filter(|entry| !PV && entry.depth >= depth && entry.settles(beta)) {
            return entry.value;
        }

        let mut node = self.node(position, (alpha, beta), depth, ply, entry);
        (node.expects_cut, node.was_pv) = (expects_cut, node.was_pv || PV);
        if !PV && let Some(value) = self.prune_whole_node(&node) {
            return value;
        }
        // Without a move from the table the ordering is poor; a shallower search will supply one.
        if (PV || expects_cut) && depth >= 4 && node.entry.is_none_or(|entry| entry.mv.is_none()) {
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
        let raw_evaluation = (!position.in_check())
            .then(|| entry.and_then(|entry| entry.evaluation).unwrap_or_else(|| self.evaluate(position)));
        let evaluation = raw_evaluation.map(|raw| self.corrected(position, raw));
        self.frames[ply].evaluation = evaluation;
        self.frames[ply + 1].killer = None;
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
            improving: evaluation.is_some() && (ply < 2 || evaluation > self.frames[ply - 2].evaluation),
            excluded: None,
        }
    }

    #[inline]
    fn prune_whole_node(&mut self, node: &Node) -> Option<Value> {
        let estimate = refined(node.evaluation?, node.entry);
        if value::is_decisive(node.beta) {
            return None;
        }
        reverse_futility(node, estimate)
            .or_else(|| self.razor(node, estimate))
            .or_else(|| self.null_move(node, estimate))
    }

    /// So far behind that only a capture could help.
    #[inline]
    fn razor(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let hopeless = estimate + 600 + 350 * node.depth * node.depth < node.alpha;
        hopeless.then(|| self.quiescence::<false>(node.position, node.alpha, node.beta, node.ply))
    }

    /// Still ahead after passing. Zugzwang hardly exists where pieces can be dropped.
    #[inline]
    fn null_move(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let &Node { position, ply, depth, beta, .. } = node;
        if depth < 2 || estimate < beta || self.frames[ply].recent[0] == Arrival::NONE {
            return None;
        }
        let reduction = 4 + depth / 3 + ((estimate - beta) / 300).min(3);
        let child = self.enter_pass(position, ply);
        let value =
            -self.search::<false>(&child, -beta, -beta + 1, depth - reduction, ply + 1, !node.expects_cut);
        self.leave();
        (value >= beta).then_some(if value::is_decisive(value) { beta } else { value })
    }
}

/// So far ahead that the plies left will not change it.
#[inline]
fn reverse_futility(node: &Node, estimate: Value) -> Option<Value> {
    let margin = 110 * node.depth - 70 * i32::from(node.improving);
    (node.depth <= 8 && estimate - margin >= node.beta).then_some((estimate + node.beta) / 2)
}
