//! One thread's state, and the bookkeeping of making and unmaking moves.

use std::sync::Arc;

use super::corrections::Likeness;
use super::history::{Arrival, History, Recent};
use super::proofs::Proof;
use super::sightings::Sighting;
use super::tuning::{Tuning, weighted};
use super::value::{self, MAX_PLY, Value};
use super::{Budget, Line, Report, Table};
use crate::eval::nnue::Network;
use crate::eval::policy::Policy;
use crate::eval::{Evaluator, MAX_EVALUATION};
use crate::game::{Footprint, Game};
use crate::mate::Prover;
use crate::memory::Paged;
use crate::position::{Phase, Position};
use crate::types::Move;

const PROVER_MEGABYTES: usize = 16;

/// What a thread keeps from one search to the next.
pub(crate) struct Worker {
    pub evaluator: Evaluator,
    /// The network whose policy orders the moves.
    guide: Arc<Network>,
    /// That policy, as the searches so far have corrected it.
    policy: Policy,
    history: Paged<History>,
    /// `None` if there was no memory for it.
    prover: Option<Prover>,
    pub tuning: Tuning,
}

impl Worker {
    /// The stack that a searching thread needs, with room to spare. Only what is used is mapped.
    pub const STACK_BYTES: usize = 16 << 20;

    pub fn new(network: Option<Arc<Network>>) -> Worker {
        let guide = Network::with_policy(network.as_ref());
        Worker {
            policy: guide.policy.clone(),
            guide,
            evaluator: Evaluator::new(network),
            history: Paged::zeroed(1),
            prover: Prover::new(PROVER_MEGABYTES).ok(),
            tuning: Tuning::DEFAULT,
        }
    }

    pub fn forget(&mut self) {
        self.history[0].clear();
        self.policy.clone_from(&self.guide.policy);
        self.prover.iter_mut().for_each(Prover::clear);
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
    pub recent: Recent,
    /// The move that led here, unless it was a pass.
    pub last_move: Option<Move>,
    /// The same if it was quiet; its number in its node; the plies taken off its search.
    pub last_quiet: Option<Move>,
    pub number: i32,
    pub reduction: i32,
    /// How many positions at this ply have been refuted since the one two plies up was reached.
    pub cuts: u32,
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
    pub(super) policy: &'a mut Policy,
    /// As it was before any search.
    pub(super) trained_policy: &'a Policy,
    pub(super) tuning: Tuning,
    pub(super) prover: Option<&'a mut Prover>,
    pub(super) proofs: Vec<Proof>,
    pub(super) frames: Vec<Frame>,
    /// `None` unless they are asked for.
    pub(super) sightings: Option<Vec<Sighting>>,
    /// The game's positions, then those of the current line.
    pub(super) footprints: Vec<Footprint>,
    pub(super) root_depth: i32,
    pub(super) selective_depth: usize,
    /// Past the horizon, a capture that is no recapture needs its ply and the moves tried before it to
    /// sum to less than this.
    pub(super) capture_reach: usize,
    pub(super) nodes: u64,
    booked_nodes: u64,
    next_poll: u64,
    aborted: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(context: Context<'a>, worker: &'a mut Worker) -> Searcher<'a> {
        let footprints = context.game.footprints().to_vec();
        let frame = Frame {
            recent: [Arrival::NONE; _],
            last_move: None,
            last_quiet: None,
            number: 0,
            reduction: 0,
            cuts: 0,
            evaluation: None,
            killer: None,
            plies_since_pass: footprints.len().saturating_sub(1),
            best_line: Vec::new(),
        };
        let mut frames = vec![frame; MAX_PLY + 2];
        frames[0].recent = last_arrivals(context.game);
        Searcher {
            context,
            evaluator: &mut worker.evaluator,
            history: &mut worker.history[0],
            policy: &mut worker.policy,
            trained_policy: &worker.guide.policy,
            tuning: worker.tuning,
            prover: worker.prover.as_mut(),
            proofs: Vec::new(),
            frames,
            sightings: None,
            footprints,
            root_depth: 0,
            selective_depth: 0,
            capture_reach: usize::MAX,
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

    /// As [`Self::opening_value`] at depth 0, but few exchanges are begun. Where two whole armies face
    /// each other, this takes a fifth of the nodes and is off by a tenth more.
    pub fn brief_opening_value(&mut self, position: &Position) -> Value {
        self.capture_reach = 2;
        let value = self.opening_value(position, 0, -value::INFINITE, value::INFINITE);
        self.capture_reach = usize::MAX;
        value
    }

    /// As [`Self::opening_value`], but with no search at all.
    pub fn static_opening_value(&mut self, position: &Position) -> Value {
        self.count_node();
        if position.phase() == Phase::Exposed { value::win_in(0) } else { self.evaluate(position) }
    }

    /// The static evaluation, before any correction.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> Value {
        self.evaluator.evaluate(position)
    }

    /// The static evaluation, which the table may have `known`, before and after correction.
    #[inline(always)]
    pub(super) fn evaluate_and_correct(
        &mut self,
        position: &Position,
        ply: usize,
        known: Option<Value>,
    ) -> (Value, Value) {
        let likeness = Likeness::of(position, self.frames[ply].recent);
        // The evaluation hides the correction's wait for memory.
        self.history.corrections.prefetch(likeness);
        let raw = known.unwrap_or_else(|| self.evaluate(position));
        if known.is_none() && self.sightings.is_some() {
            self.note_sighting(ply, raw);
        }
        let correction = weighted(self.history.corrections.of(likeness), self.tuning.correction_weight);
        (raw, (raw + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION))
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

    /// Extends the current line by a move, made on a copy of the position at `ply`: returning one would
    /// copy it twice more. [`Searcher::leave`] undoes it.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: &mut Position, mv: Move, ply: usize) {
        let (arrival, is_quiet) = (Arrival::of(position, mv), position.piece_at(mv.to()).is_none());
        position.apply(mv);
        self.count_node();
        self.push(position, arrival, self.frames[ply].plies_since_pass + 1, ply);
        let frame = &mut self.frames[ply + 1];
        (frame.last_move, frame.last_quiet) = (Some(mv), is_quiet.then_some(mv));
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
        let [last, second, third, _] = self.frames[ply].recent;
        let frame = &mut self.frames[ply + 1];
        (frame.recent, frame.plies_since_pass) = ([arrival, last, second, third], plies_since_pass);
        (frame.last_move, frame.last_quiet, frame.reduction) = (None, None, 0);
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

/// The game's last move, as far as the position still shows it.
fn last_arrivals(game: &Game) -> Recent {
    let position = game.position();
    let last = game
        .moves()
        .last()
        .filter(|_| game.footprints().len() > 1)
        .map(|mv| Arrival::new(!position.side_to_move(), position.kind_at(mv.to()).gait(), mv.to()));
    [last.unwrap_or(Arrival::NONE), Arrival::NONE, Arrival::NONE, Arrival::NONE]
}
