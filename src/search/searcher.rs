//! One thread's state, and the bookkeeping of making and unmaking moves.

use std::sync::Arc;

use super::history::{Arrival, History, Recent};
use super::value::{self, MAX_PLY, Value};
use super::{Budget, Line, Report, Table};
use crate::eval::nnue::Network;
use crate::eval::{Evaluator, MAX_EVALUATION};
use crate::game::{Footprint, Game};
use crate::position::{Phase, Position};
use crate::types::Move;

/// What a thread keeps from one search to the next.
pub(crate) struct Worker {
    evaluator: Evaluator,
    history: Box<History>,
}

impl Worker {
    /// The stack that a searching thread needs, with room to spare. Only what is used is mapped.
    pub const STACK_BYTES: usize = 16 << 20;

    pub fn new(network: Option<Arc<Network>>) -> Worker {
        Worker { evaluator: Evaluator::new(network), history: History::new() }
    }

    pub fn forget(&mut self) {
        self.history.clear();
    }
}

/// What the threads of one search share.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub game: &'a Game,
    pub table: &'a Table,
    pub budget: &'a Budget,
}

impl Context<'_> {
    pub fn report(&self, rank: usize, line: &Line) -> Report {
        Report {
            depth: line.depth,
            selective_depth: line.selective_depth,
            rank,
            score: value::to_score(line.value),
            bound: line.bound,
            nodes: self.budget.nodes(),
            elapsed: self.budget.elapsed(),
            hash_permille: self.table.permille_full(),
            moves: line.moves.clone(),
        }
    }
}

/// What the search knows about one ply of the current line.
#[derive(Clone)]
pub(super) struct Frame {
    /// The two moves that led here.
    pub recent: Recent,
    /// `None` in check.
    pub evaluation: Option<Value>,
    /// The quiet move that last refuted a position at this ply.
    pub killer: Option<Move>,
    /// How many earlier positions this one could repeat: none from before a pass.
    pub plies_since_pass: usize,
    pub best_line: Vec<Move>,
}

/// One thread's search.
pub(crate) struct Searcher<'a> {
    pub(super) context: Context<'a>,
    evaluator: &'a mut Evaluator,
    pub(super) history: &'a mut History,
    pub(super) frames: Vec<Frame>,
    /// The game's positions, then those of the current line.
    pub(super) footprints: Vec<Footprint>,
    pub(super) root_depth: i32,
    pub(super) selective_depth: usize,
    pub(super) nodes: u64,
    booked_nodes: u64,
    next_poll: u64,
    aborted: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(context: Context<'a>, worker: &'a mut Worker) -> Searcher<'a> {
        let footprints = context.game.footprints().to_vec();
        let frame = Frame {
            recent: [Arrival::NONE; 2],
            evaluation: None,
            killer: None,
            plies_since_pass: footprints.len().saturating_sub(1),
            best_line: Vec::new(),
        };
        Searcher {
            context,
            evaluator: &mut worker.evaluator,
            history: &mut worker.history,
            frames: vec![frame; MAX_PLY + 2],
            footprints,
            root_depth: 0,
            selective_depth: 0,
            nodes: 0,
            booked_nodes: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    /// Whether the budget ran out. Every value returned since then is meaningless.
    #[inline]
    pub fn is_aborted(&self) -> bool {
        self.aborted
    }

    /// The value of a position in which play begins, for a search of the set-up.
    pub fn opening_value(&mut self, position: &Position, depth: i32, alpha: Value, beta: Value) -> Value {
        self.count_node();
        if position.phase() == Phase::Exposed {
            return value::win_in(0);
        }
        self.footprints.clear();
        self.footprints.push(Footprint::of(position));
        self.frames[0].plies_since_pass = 0;
        self.root_depth = depth;
        self.search::<true>(position, alpha, beta, depth, 0, false)
    }

    /// The static evaluation, before any correction.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> Value {
        self.evaluator.evaluate(position)
    }

    #[inline]
    pub(super) fn corrected(&self, position: &Position, evaluation: Value) -> Value {
        (evaluation + self.history.correction(position)).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Adds the nodes searched since the last call to the budget's count.
    pub fn book_nodes(&mut self) {
        self.context.budget.spend(self.nodes - self.booked_nodes);
        self.booked_nodes = self.nodes;
    }

    #[cold]
    fn poll(&mut self) {
        self.book_nodes();
        let allowed = self.context.budget.nodes_until_poll();
        self.next_poll = self.nodes + allowed;
        self.aborted |= allowed == 0;
    }

    /// Extends the current line by a move from the position at `ply`. [`Searcher::leave`] undoes it.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: &Position, mv: Move, ply: usize) -> Position {
        let child = position.after(mv);
        self.context.table.prefetch(child.key());
        self.count_node();
        self.push(&child, Arrival::of(position, mv), self.frames[ply].plies_since_pass + 1, ply);
        child
    }

    pub(super) fn enter_pass(&mut self, position: &Position, ply: usize) -> Position {
        let child = position.after_pass();
        self.context.table.prefetch(child.key());
        self.push(&child, Arrival::NONE, 0, ply);
        child
    }

    #[inline(always)]
    fn push(&mut self, child: &Position, arrival: Arrival, plies_since_pass: usize, ply: usize) {
        self.footprints.push(Footprint::of(child));
        let recent = [arrival, self.frames[ply].recent[0]];
        let frame = &mut self.frames[ply + 1];
        (frame.recent, frame.plies_since_pass) = (recent, plies_since_pass);
        frame.best_line.clear();
    }

    #[inline(always)]
    pub(super) fn leave(&mut self) {
        self.footprints.pop();
    }

    /// Makes `mv`, and the best line after it, the best line at `ply`.
    pub(super) fn adopt_line(&mut self, mv: Move, ply: usize) {
        let (earlier, later) = self.frames.split_at_mut(ply + 1);
        let line = &mut earlier[ply].best_line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&later[0].best_line);
    }
}
