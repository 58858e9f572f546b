//! Iterative deepening, aspiration windows and MultiPV.

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::node::Node;
use super::odds::NO_FLOOR;
use super::picker::Picker;
use super::value::{self, INFINITE, Value};
use super::{Bound, Line, Searcher};
use crate::movegen::declines_free_promotion;
use crate::position::Position;
use crate::types::Move;

/// More than any leader's, so that helpers go on until it stops.
const HELPER_EFFORT: f64 = 10.0;

/// The legal moves that a search may choose from, given the ones `wanted` by its caller.
pub(crate) fn root_moves(position: &Position, wanted: &[Move]) -> Vec<Move> {
    let mut moves = position.legal_moves();
    if moves.iter().any(|mv| wanted.contains(mv)) {
        moves.retain(|mv| wanted.contains(mv));
    }
    moves
}

/// What is wanted of a search, of the set-up or of play.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub line_count: usize,
    /// How much worse than the best a choice may be.
    pub variety: Value,
    pub seed: u64,
}

/// A thread's part in a search.
pub(crate) enum Role<'a> {
    /// Decides when to stop, and shows each line with its rank as it goes.
    Leader(&'a mut dyn FnMut(usize, &Line)),
    /// Searches in silence until the budget is spent or finished.
    Helper,
}

impl Role<'_> {
    fn show(&mut self, rank: usize, line: &Line) {
        if let Role::Leader(on_line) = self {
            on_line(rank, line);
        }
    }
}

struct RootMove {
    mv: Move,
    /// The last line in which this move was the best of those left.
    line: Line,
    /// What is added to its value, for variety's sake, when it is compared with another's.
    favour: Value,
    nodes: u64,
}

/// How settled the search's choice is, and so how much of its time it should use.
#[derive(Default)]
struct Stability {
    best: Option<(Move, Value)>,
    iterations: u32,
}

impl Stability {
    /// `share` is the part of all nodes that went to the best move.
    fn effort(&mut self, best: &RootMove, share: f64) -> f64 {
        let previous = self.best.replace((best.mv, best.line.value));
        self.iterations = if previous.is_some_and(|(mv, _)| mv == best.mv) { self.iterations + 1 } else { 0 };
        let fall = previous.map_or(0, |(_, value)| value - best.line.value);
        let by_move = 1.3 - 0.1 * f64::from(self.iterations.min(6));
        let by_score = (1.0 + f64::from(fall) / 300.0).clamp(0.85, 1.5);
        by_move * by_score * (1.45 - share)
    }
}

impl Searcher<'_> {
    /// Searches the game's position, which must have a legal move, until the budget is spent.
    /// Returns the best lines.
    pub fn deepen(&mut self, request: Request, mut role: Role) -> Vec<Line> {
        let (position, budget) = (self.context.game.position(), self.context.budget);
        let mut moves = self.ordered_root_moves(position, request);
        let line_count = request.line_count.min(moves.len());
        let (mut stability, mut consulted) = (Stability::default(), 0);

        for depth in 1.. {
            self.root_depth = depth as i32;
            if depth > 1 && matches!(role, Role::Leader(_)) && !value::is_decisive(moves[0].line.value) {
                self.consult_solver(moves[0].mv, self.nodes - consulted);
                consulted = self.nodes;
            }
            for index in 0..line_count {
                self.selective_depth = 0;
                self.aspirate(position, &mut moves[index..], &mut |line| role.show(index + 1, line));
                if self.is_aborted() {
                    break;
                }
                moves[..=index].sort_by_key(|root| -root.line.value);
            }
            self.book_nodes();
            if moves[line_count - 1].line.depth == depth {
                moves[..line_count].iter().zip(1..).for_each(|(root, rank)| role.show(rank, &root.line));
            }
            // Pruning can hide a shorter mate, so look well past the one found.
            let is_proved = |root: &RootMove| {
                value::plies_to_mate(root.line.value).is_some_and(|plies| depth >= 2 * plies + 4)
            };
            let effort = stability.effort(&moves[0], moves[0].nodes as f64 / self.nodes.max(1) as f64);
            let effort = if matches!(role, Role::Helper) { HELPER_EFFORT } else { effort };
            let is_forced = moves.len() == 1 && depth >= 4 && budget.is_on_the_clock();
            if self.is_aborted()
                || is_forced
                || moves[..line_count].iter().all(is_proved)
                || !budget.allows_iteration_after(depth, effort)
            {
                break;
            }
        }
        moves.truncate(line_count);
        // Where an iteration was cut short, a later line's older value may have been overtaken.
        for index in 1..line_count {
            moves[index].line.value = moves[index].line.value.min(moves[index - 1].line.value);
        }
        // A move that has only just failed high still needs a reply to ponder on.
        if let [mv] = moves[0].line.moves[..] {
            let child = position.after(mv);
            let reply = self.context.table.probe(child.key(), 1).and_then(|entry| entry.mv);
            moves[0].line.moves.extend(reply.filter(|&reply| child.is_legal(reply)));
        }
        moves.into_iter().map(|root| Line { bound: Bound::Exact, ..root.line }).collect()
    }

    /// Gives the mate solver its share of `nodes`, those of the last iteration. The next one uses
    /// what it proves, starting with a mating move.
    fn consult_solver(&mut self, best: Move, nodes: u64) {
        let share = |weight: i32| nodes.saturating_mul(weight as u64) / 1024;
        self.seek_mate(share(self.tuning.solver_attack_weight));
        if self.proved_mate().is_none() {
            self.seek_refutation(best, share(self.tuning.solver_defence_weight));
        }
    }

    /// The moves in the picker's order, each with the static evaluation until it has been searched.
    fn ordered_root_moves(&mut self, position: &Position, request: Request) -> Vec<RootMove> {
        let allowed = root_moves(position, &self.context.budget.limits().search_moves);
        let table_move = self.context.table.probe(position.key(), 0).and_then(|entry| entry.mv);
        let mut picker = Picker::new(table_move.filter(|mv| allowed.contains(mv)));
        let mut moves: Vec<Move> = std::iter::from_fn(|| picker.next(self, position, 0)).collect();
        if !self.context.budget.limits().search_moves.is_empty() || moves.len() < request.line_count {
            moves.retain(|mv| allowed.contains(mv) && !declines_free_promotion(position, *mv));
            moves.extend(allowed.iter().filter(|&&mv| declines_free_promotion(position, mv)));
        }
        let evaluation = self.evaluate(position);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(request.seed ^ position.key());
        let unsearched = |mv| {
            let favour = random.random_range(0..=request.variety);
            RootMove { mv, line: Line::exact(0, evaluation, vec![mv]), favour, nodes: 0 }
        };
        moves.into_iter().map(unsearched).collect()
    }

    /// Brings the best of `moves` to the front, searching a window around its last value first.
    fn aspirate(&mut self, position: &Position, moves: &mut [RootMove], on_bound: &mut dyn FnMut(&Line)) {
        let guess = moves[0].line.value;
        let mut width = if self.root_depth < 4 || value::is_decisive(guess) {
            2 * INFINITE
        } else {
            self.tuning.window + guess.abs() / 16
        };
        let (mut alpha, mut beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        let mut depth = self.root_depth;
        loop {
            let value = self.search_root(position, moves, alpha, beta, depth);
            if self.is_aborted() || (alpha < value && value < beta) {
                return;
            }
            width += width / 2;
            let bound = if value <= alpha {
                (alpha, beta, depth) = ((value - width).max(-INFINITE), (alpha + beta) / 2, self.root_depth);
                Bound::Upper
            } else {
                // A move that keeps failing high needs less proof.
                (beta, depth) = ((value + width).min(INFINITE), (depth - 1).max(self.root_depth - 3).max(1));
                Bound::Lower
            };
            on_bound(&Line { depth: self.root_depth as u32, value, bound, ..moves[0].line.clone() });
        }
    }

    fn search_root(
        &mut self,
        position: &Position,
        moves: &mut [RootMove],
        mut alpha: Value,
        beta: Value,
        depth: i32,
    ) -> Value {
        let node = Node { was_pv: true, ..self.node(position, (alpha, beta), depth, 0, None) };
        // The order is made afresh, from what the histories have learned by now.
        let mate = self.proved_mate().map(|(mv, _)| mv).filter(|_| !value::is_decisive(moves[0].line.value));
        let mut picker = Picker::new(mate.or(Some(moves[0].mv)));
        let mut order: Vec<Move> = std::iter::from_fn(|| picker.next(self, position, 0)).collect();
        let is_unlisted = |&mv: &Move| declines_free_promotion(position, mv) && mv != order[0];
        order.extend(moves.iter().map(|root| root.mv).filter(is_unlisted).collect::<Vec<_>>());
        let (mut best_value, mut number, first_favour) = (-INFINITE, 0, moves[0].favour);
        for mv in order {
            let Some(index) = moves.iter().position(|root| root.mv == mv) else { continue };
            number += 1;
            let candidate = self.candidate(&node, &picker, (mv, number), alpha, NO_FLOOR);
            let nodes_before = self.nodes;
            // The window is for the move that was best so far.
            let lead = moves[index].favour - first_favour;
            let shifted = Node { beta: value::shifted(beta, -lead), ..node };
            let bounds = (value::shifted(alpha, -lead), best_value);
            let own_value = self.search_move::<true>(&shifted, &candidate, bounds, depth - 1);
            let value = value::shifted(own_value, lead);
            moves[index].nodes += self.nodes - nodes_before;
            if self.is_aborted() {
                break;
            }
            best_value = best_value.max(value);
            if value > alpha {
                self.adopt_line(mv, 0);
                // A fail high shows no reply, so keep those known from before.
                if self.frames[0].best_line.len() == 1 && value >= beta {
                    self.frames[0].best_line.clone_from(&moves[index].line.moves);
                }
                let mut line =
                    Line::exact(self.root_depth as u32, own_value, self.frames[0].best_line.clone());
                line.selective_depth = line.selective_depth.max(self.selective_depth as u32);
                moves[index].line = line;
                moves[..=index].rotate_right(1);
                if value >= beta {
                    break;
                }
                alpha = value;
            }
        }
        best_value
    }
}
